extensions: [java]
grammar: { package: java }
testFiles: ["**/*{Test,Tests,IT}.java"]
public: '\bpublic\b'
declares:
  comments: ["/* */", "//"]
  top: '(class|interface|enum|record)\s+NAME'
  member: '(?<!\b(return|new|else|throw))(?<=[\w\]]|[^-]>)\s+NAME\s*\(|(\[\]|[\w>]>)NAME\s*\('
naming:
  name: '[\p{L}_$][\p{L}\p{N}\p{M}_$]*'
  reserved: >
    abstract assert boolean break byte case catch char class const continue default do double else enum extends false
    final finally float for goto if implements import instanceof int interface long native new null package private
    protected public return short static strictfp super switch synchronized this throw throws transient true try void
    volatile while _
  namesFile: true
  fieldBesideMethod: true
  distinctLocals: true
  implicitMembers: main|toString|equals|hashCode|clone|finalize|serialVersionUID|serialPersistentFields|(read|write)Object|readResolve|writeReplace
  unspokenMembers: { name: value, ofType: '@interface\b' }
  foundByName: '@Bean\b'
  plainDecorators: 'Override|Deprecated|SuppressWarnings|SafeVarargs|Nullable|No[nt]Null|Nonnull|VisibleForTesting'
  filledByName: '@((Get|Post|Put|Patch|Delete|Request)Mapping|Query)\b'
  accessorPrefixes: [get, set, is]
  derivesMembers: '@(lombok\.)?(Data|Getter|Setter|With|Value(?!\(")|(Super)?Builder)\b|@(Entity|Embeddable|MappedSuperclass|Document)\b'
  derivedPrefixes: [get, set, is, with]
  override: '@Override\b'
  neverOverride: '^[^(]*\b(private|static)\b'
syntax:
  # @Tag("a"), and not @Tag(value = "a")
  positionalUse: '(?<=@[\w.]*)NAME(?=\s*\((?:\s|//.*\n|/\*[^*]*\*/)*(?![\s)/]|[\p{L}\p{N}_$]+\s*(?:=(?!=)|/[/*])))'
  patternContexts: ["class A { A() { return PATTERN; } }", ["PATTERN", "class A { PATTERN }"]]
  sample: "class A { int f(T a) { /* é */ return a.b(1) } }"
  strings: [string_fragment, multiline_string_fragment]
  messageCalls: 'print(f|ln)?|log([A-Z]\w*)?|trace|debug|info|warn|warning|error|severe|\w*(Error|Exception)'
  messageMethods: toString
  branches: [block, if_statement, switch_block_statement_group]
  keywords: [super, class, this, "null", "true", "false", var]
  self: this
  plainTypes: true
  repairs:
    # import module java.base;
    - { find: '(?<=^import )module (?=[\w.]+;)' }
    # case Kind.Card(String last) ->
    - find: '\b(?:\w+\.)+(?=[A-Z]\w*(?:<[^()]{0,200}>)?\()(?<=\b(?:case|instanceof) (?:(?:[\w.]+(?:<[^()]{0,200}>)?\(|[\w.<>?\[\]]+ \w+\)*,|_\)*,)\s*)*[\w.]+)'
    # case Card _, Cash(_) ->   case final Card card ->
    - find: '(?<=\bcase )(?:final |(?:[\w. ]+(?:<[^()]{0,200}>)?(?: _|\((?:[^()]|\([^()]{0,200}\)){0,200}\)),\s*)+)'
    # Statements before super(…) or this(…). The call becomes one of a method.
    - { find: '\b(?:super|this)(?=\()(?<=[;}](?:\s|//[^\n]*\n){1,400}\w+)', put: _, fill: _ }
    # String @Nullable ... names
    - { find: '@[\w.]+(?= ?\.\.\.)' }
hooks: java
traits:
  declaresFirst: true
  visibility: namespace
  implicitSelf: true
  separateNames: methods
  overloads: true
  constructorsApart: true
