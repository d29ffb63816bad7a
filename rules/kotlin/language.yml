joins: java
extensions: [kt, kts]
interpreters: [kotlin]
grammar: { package: kotlin }
testFiles: ["**/*{Test,Tests,Spec,IT}.kt", "**/src/*Test/**"]
public: '^(?!(\w+\s+)*(private|internal|protected)\s)'
declares:
  top: '\b(class|interface|object|typealias)\s+NAME|\b(fun|val|var)\b[^(=\n]*[\s.]NAME|\)\.NAME\s*\('
  member: '\b(fun|val|var)\b[^(=\n]*[\s.]NAME|\)\.NAME\s*\('
  receiver: '\bfun\b[^=\n]*\.NAME\s*\('
syntax:
  branches: [statements, control_structure_body]
  keywords: [super, this, class, "null", "true", "false"]
  self: this
  plainTypes: true
  repairs:
    # fun interface Check: to the grammar, the first word becomes an annotation
    - { find: '\bfun(?=\s+interface\s)', put: "@Fn", eager: true }
    # class Store : Saver by db { … }, whose body would be read as a lambda
    - { find: ' by (?!lazy\b)[\w.]+(?=\s*\{)(?<!\bva[lr] [\w.]+(?::[^=\n)]{1,120})? by [\w.]+)', eager: true }
    # open().size = 1
    - { find: '=(?=\s)(?<=\)[?!]{0,2}\.[\w.]{1,80} =)(?<=^[ \t]*[\w.?!<>]+\(.{0,200}=)', put: "-", eager: true }
    # a primary constructor, or a cast, on a line of its own
    - find: '\r?\n(?=(?:[ \t]*(?:@[\w.]+(?:\([^()]*\))?|public|internal|protected|private)\s+){0,6}[ \t]*constructor\b)(?<=\bclass \w+(?:<.{1,200}>)?(?:\s+(?:@[\w.]+(?:\([^()]*\))?|public|internal|protected|private)){0,6}\r?\n)'
      put: "  "
      eager: true
    - { find: '\r?\n(?=[ \t]*as\?? )(?<!//.{0,200}\r?\n)', put: "  " }
    # LOW -> if (a) b else c, which would run on into the next branch
    - { find: '\n(?=[ \t]*[\w.]+ ->)(?<=-> if .{1,200} else .{1,200}\r?\n)', put: ";" }
    # """a "quote""""
    - { find: '(?<!")"(?="""(?!"))' }
    # Outer.Inner.() -> Unit
    - { find: '\b\w+\.(?=[\w.]{1,80}\.\()' }
    # 0..<size
    - { find: '(?<=\.\.)<' }
    # open(path), and other names that are also modifiers
    - find: '\b(?=(?:open|inner|final|sealed|enum|annotation|external|operator|infix|inline|internal|override|const|abstract|public|private|protected|vararg)(?:[(.,)?!\[]|\s*[:=]))\w'
      put: _
    # is Row if row.id > 0 ->
    - { find: '(?<=^[ \t]*(?:!?is [\w.<>]+|else) )if [^\n{]*(?= ->)' }
    # context(log: Log)
    - { find: '(?<=^[ \t]*)context\([^()\n]*\)(?=\s+(?:@|(?:\w+ )*(?:fun|val|var|class) ))' }
    # $$"…"
    - { find: '\$\$+(?=")' }
traits:
  visibility: namespace
  implicitSelf: true
  fieldsApart: true
  overloads: true
  lambdaReceivers: true
  callMember: invoke
  itemMember: get
  eachMember: iterator
