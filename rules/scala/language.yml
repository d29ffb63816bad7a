extensions: [scala, sc, sbt]
interpreters: [scala, scala-cli]
grammar: { package: scala }
modules: scala
testFiles: ["**/*{Test,Tests,Spec,Suite}.scala"]
public: '^(?!(\w+ )*(private|protected)\b)'
declares:
  comments: ["/* */", "//"]
  top: '(class|object|trait|enum|def|type|given)\s+`?NAME|\bva[lr]\s[^=:]*\bNAME'
  member: '(class|object|trait|enum|def|va[lr]|type|given)\s+`?NAME'
  receiver: '\bdef\s+`?NAME'
naming:
  reserved: >
    abstract case catch class def do else enum export extends false final finally for forSome given if implicit import
    lazy match new null object override package private protected return sealed super then this throw trait true try
    type val var while with yield _
  shorthand: KEY = VALUE
  implicitMembers: main|apply|unapply|unapplySeq|update|toString|equals|hashCode|unary_\w*
  customaryMembers: map|flatMap|withFilter|foreach
  override: '\boverride\b'
  neverOverride: '^[^(]*\bprivate\b'
syntax:
  # A line break ends the statement after return, and before what could start another.
  significantSpace: '^(return|break|continue)\n[^;}]|[\w)\]}"'']\n[-+(\[]'
  strings: [string, interpolated_string]
  messageMethods: toString
  sample: "def f(a: T) = { /* é */ a.b(1 }"
  mayBeEmpty: [identifier, type_identifier]
  wrappers: [enum_case_definitions]
  keywords: [super, this, "null", "true", "false"]
  self: this
  closer: 'end (?:\w+|[-+*/<>=!&|^%:]+$)'
  repairs:
    # private enum State. The keyword takes the modifier's place, so that the definition starts where it did.
    - { find: '\b(?:private|protected)(?:\[\w+\])? enum\b', put: enum, eager: true }
    # end - start, where end is a variable
    - { find: '\bend(?= [-+*/<>=])', put: _nd }
    # A comma that ends a list
    - { find: ',(?=[ \t]*(?://[^\n]*)?\n\s*[)\]}])' }
    # given rows: [A: Ord] => Ord[List[A]]
    - { find: ':(?<=\bgiven \w+:)(?= \[[^=\n]{1,200}\] =>)' }
    # given [A: Ord] => Ord[List[A]]
    - { find: '=>(?<=\bgiven (?:\w+ +)?\[[^=\n]{1,200}\] =>)', put: ":" }
    # import store.given Ord   class Row(tracked val id: Id)
    - { find: ' (?<=^[ \t]*import [\w.]+\.given )[\w.\[\]?, ]+$|\btracked(?= val )|\binto(?= (?:trait|class|enum) )' }
    # () => cancel(), as a block's result, which would be taken for arguments of the line above
    - { find: '\(\)(?<=[)\]\w]\n\s*\(\))(?= =>)', put: _ }
    # An argument that is a function, whose body is a chain of calls on the lines below
    - { find: '\n(?<==>\n)(?=[^\n]{1,200}(?:\n[ \t]*\.[^\n]{1,200}){1,20},$)', fill: " " }
    # forAll { row: Row => …, with declarations below
    - { find: ':(?<=\{ \w+:)(?<!this:|self:) [\w.\[\], ]{1,200}(?= =>$)' }
traits:
  visibility: namespace
  implicitSelf: true
  overloads: true
  constructorsApart: true
  openTypes: true
  scopedImports: true
  extensionFunctions: true
specialMembers:
  call: apply
