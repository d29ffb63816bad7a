joins: java
extensions: [kt, kts]
interpreters: [kotlin]
grammar: { package: kotlin }
testFiles: ["**/*{Test,Tests,Spec,IT}.kt", "**/src/*Test/**"]
public: '^(?!(\w+\s+)*(private|internal|protected)\s)'
declares:
  comments: ["/* */", "//"]
  top: '\b(class|interface|object|typealias)\s+`?NAME|\b(fun|val|var)\b(\s*<[^(=]*>)?\s*[^(=\n]{0,300}[\s.`]NAME|\)\.NAME\s*\('
  member: '\b(fun|val|var)\b(\s*<[^(=]*>)?\s*[^(=\n]{0,300}[\s.`]NAME|\)\.NAME\s*\('
  receiver: '\bfun\b(\s*<[^(=]*>)?\s*[^=\n]{0,300}\.`?NAME`?\s*\('
naming:
  perPlatform: '\b(expect|actual) (\w+ )*(class|interface|object|fun|va[lr]|typealias)\b'
  reserved: >
    as break class continue do else false for fun if in interface is null object package return super this throw true
    try typealias typeof val var when while
  fieldBesideMethod: true
  implicitMembers: main|serialVersionUID
  implicitNames: main
  foundByName: '@Bean\b'
  plainDecorators: 'Deprecated|Suppress|Jvm\w+|Throws|OptIn|PublishedApi|Composable'
  filledByName: '@((Get|Post|Put|Patch|Delete|Request)Mapping|Query)\b'
  accessorPrefixes: [get, set]
  fileClass: { suffix: Kt, named: '^@file:\s*JvmName\("(\w+)"\)' }
  override: '\b(override|operator)\b'
  neverOverride: "^"
syntax:
  # A line break ends the statement after return, and before what could start another.
  significantSpace: '^(return|break|continue)\n[^;}]|[\w)\]}"'']\n[-+(\[]'
  strings: [string_content]
  messageMethods: toString
  sample: "fun T.f(a: T) { /* é */ if (a) b(1 }"
  noFields: true
  mayBeEmpty: [simple_identifier, type_identifier, string_content]
  branches: [statements, control_structure_body]
  keywords: [super, this, class, "null", "true", "false"]
  self: this
  plainTypes: true
  fragments:
    visibility: "public|internal|protected|private"
    # A modifier that can also be a name
    modifier: "(?:open|inner|final|sealed|enum|annotation|external|operator|infix|inline|internal|override|const|abstract|public|private|protected|vararg|actual|expect)"
    # (log: Log, done: () -> Unit)
    arguments: '\((?:[^()]|\([^()]{0,200}\)){1,400}\)'
    # @Serializable, but not @file:JvmName
    annotation-name: '@(?!file:)[\w.]{2,}'
  repairs:
    # fun interface Check: to the grammar, the first word becomes an annotation
    - { find: '\bfun(?=\s+interface\s)', put: "@Fn", eager: true }
    # class Store : Saver by db { … }, whose body would be read as a lambda
    - { find: ' by (?!lazy\b)[\w.]+(?=\s*\{)(?<!\bva[lr] [\w.]+(?::[^=\n)]{1,120})? by [\w.]+)', eager: true }
    - {
        find: ' by (?<=\b(?:object|class)\b[^=\n]{0,200}: [\w.<>, ()]{1,200} by )[\w.]+\([^()\n]*\)(?= \{)',
        eager: true,
      }
    # id eq 1   elseBranch.run(), where the scanner looks for `else` and ends the statement, or fails to
    - find: 'e(?:(?<=[\w)\]}"''>!?] e)(?!(?:lse|num|xpect|xternal)\b)(?=\w* +[\w("''{!-])|(?<=^[ \t]*e)(?=lse\w))'
      put: _
      eager: true
    # open().size = 1
    - { find: '=(?=\s)(?<=\)[?!]{0,2}\.[\w.]{1,80} =)(?<=^[ \t]*[\w.?!<>]+\(.{0,200}=)', put: "-", eager: true }
    # (row as Draft).save(), which would be read as the arguments of the line above, unless that ends in an infix call
    - find:
        - '^(?=([ \t]+)\()[ \t]'
        - '(?<=^\1[ \t]*(?![ \t*@])(?:[^\n/]|/(?![/*])){0,400}'
        - '(?:[)\]}"'']|!!|\+\+|--|\w(?<![\w)\]"''] (?<!\b(?:return|throw|else|as|is) )[a-z]\w*|\b(?:else|do|class \w+)))'
        - '(?:[ \t]*(?://[^\n]*)?\r?\n){1,10}[ \t])'
      put: ';'
      eager: true
    # A comment between a class and its primary constructor
    - find:
        - '\n[ \t]*\/(?<=\bclass \w+(?:<.{1,200}>)?\s{1,80}\/)(?:\/[^\n]*(?:\s+\/\/[^\n]*){0,20}|\*(?:[^*]|\*(?!\/)){0,4000}\*\/)\s+'
        - '(?=(?:(?:@[\w.]+|<<visibility>>|actual)\s+){0,6}constructor\b)'
      fill: " "
      eager: true
    # a primary constructor, a cast or a constraint on a line of its own
    - find:
        - '\r?\n'
        - '(?=[ \t]{0,80}(?:(?:@[\w.]+(?:\([^()]{0,400}\))?|<<visibility>>|actual)\s{1,80}){0,6}constructor\b)'
        - '(?<=\bclass \w+(?:<.{1,200}>)?(?:\s{1,80}(?:@[\w.]+(?:\([^()]*\))?|<<visibility>>|actual)){0,6}\r?\n)'
      put: "  "
      eager: true
    - { find: '\r?\n(?=[ \t]*(?:as\?? |where \w+ ?:))(?<!//.{0,200}\r?\n)', put: "  " }
    # LOW -> if (a) b else c, where `else` would start a branch
    - { find: ' else (?<=-> if \(.{1,200} else )(?![{-])', put: " ?:" }
    # in 1..2 ->, which would continue the line above
    - { find: '\n(?=[ \t]*!?i[ns] .{1,80} ->)(?<= -> [^/\n]{0,200}[\w")\]'']\r?\n)', put: ";" }
    # An annotated declaration at the top of a file may be read as an expression, with no error. So its annotations
    # become comments that start with a backtick, which comments.yml knows.
    - find: '^<<annotation-name>>(?!.*\) (?:\w+ ){0,4}(?:fun|val|var|class|object) )(?:\(.*\))?(?=[ \t]*$)'
      put: "//`"
      eager: true
    - find: '^<<annotation-name>>\(\r?(?:\n[ \t].*\r?){1,100}(?=\n\))'
      put: "/*`"
      eager: true
    - { find: '\n\)(?<=^/\*`\s+\))', put: "*/", eager: true }
    - { find: '\bdata(?= object )(?<=^@\w+ data)', put: "@Fn", eager: true }
    # Row?.() -> Unit
    - { find: '\?(?=\.\()' }
    # Outer.Inner.() -> Unit
    - { find: '\b\w+\.(?=[\w.]{1,80}\.\()' }
    - { find: '\((?<=: \()(\w+)\)(?=\.\()', put: " $1" }
    # Map<A, B,>   LOW, -> …   val (a, b,) = …
    - { find: ',(?=(?:\s|//[^\n]*\n){0,200}(?:-?>|\]|\) (?:->|=|in) ))|,(?<=\bcatch \([^()]{1,200},)(?=\s*\))' }
    # class Task : suspend () -> Unit
    - { find: '\bsuspend(?<=\b(?:class|interface|object)\b[^\n={]{0,200} : suspend)' }
    # 0..<size
    - { find: '(?<=\.\.)<' }
    # open(path), and other names that are also modifiers
    - find: '\b(?=<<modifier>>(?:[(.,)?!\[]|\s*(?:[:=]|->)))\w'
      put: "_"
    - { find: '\bs(?<=(?:\bfun (?:<[^()]{1,80}> )?|\.)s)(?=uspend\()', put: _ }
    # is Row if row.id > 0 ->
    - { find: 'if (?<=(?:\bis [\w.<>*, ]{1,80}|^[ \t]*(?:in )?[\w.]+) if )(?<!return if )[^\n{]{1,200}?(?= ->)' }
    - { find: 'if (?<=\bis [\w.<>*, ]{1,80} if )\((?:[^(){}]|<<arguments>>|\(\)){1,600}\)(?= ->)', fill: " " }
    # context(log: Log) before a declaration, to which it belongs as an annotation does; and before a function type
    - find: '\bcontext(?<=^[ \t]*context)<<arguments>>(?=\s+(?:@|(?:[a-z]+ )*(?:fun|val|var|class) ))'
      put: "@Context"
      eager: true
    - { find: '\bcontext<<arguments>>(?= [\w.]*\()' }
    # return !isEmpty(), where the grammar sees the operator !is
    - { find: '!i(?=[ns]\w)', put: "!_", eager: true }
    # 0b0101   KClass<*>::name   Row?::id
    - { find: '\b0[bB](?=[01])', put: "0x" }
    - { find: '(?:<[\w*?, <>.]{1,80}>\??|\?)(?=::\w)' }
    # @all:Json   an explicit backing field
    - { find: "all:(?<=@all:)", put: "get:" }
    - { find: '\bfield(?<=\bval [^=\n]{1,200}\s+field)(?::[^=\n]{1,200})?(?= =)', put: "get()" }
    # val [id, name] = row   (val id, val name) = row
    - { find: '\[(?<=(?:\bva[lr] |\bfor \()\[)([\w, ]{1,200})\]', put: "($1)" }
    - { find: '\(val (?<=^[ \t]*\(val )(\w+)[\w, =]{0,200}\)(?= =)', put: "val ($1)" }
    # if (ready) save(); else wait()
    - { find: ';(?=\s*else (?!->))' }
    # rows()["id"] = 1   last().rows[id] = 1   copy { }.id = 1
    - { find: '=(?= )(?<=(?:[)}][\w.?!]{0,80}\[[^\[\]\n]{1,80}\]|\}\.\w+) =)', put: "-" }
    # $$"…"
    - { find: '\${2,9}(?=")' }
    # class Store actual constructor(actual val path: Path)
    - {
        find: '\bactual(?<=[(,](?:\s|//[^\n]*\n|/\*(?:[^*]|\*(?!/)){0,2000}\*/|@[\w.:]+(?:\([^()]*\))?|\b[a-z]+ ){0,400}actual)(?= (?:[a-z]+ )*va[lr] )',
        put: final,
      }
hooks: kotlin
traits:
  visibility: namespace
  implicitSelf: true
  separateNames: fields
  overloads: true
  constructorsApart: true
  extensionFunctions: true
  singletons: true
  declaresFirst: true
  spreadsIntoRest: true
specialMembers:
  construct: constructor
  call: invoke
  item: get
  each: iterator
