extensions: [go]
grammar: { package: go }
modules: go
testFiles: ["**/*_test.go"]
public: '^(func (\([^)]*\) )?|type |var |const )?\p{Lu}'
declares:
  comments: ["/* */", "//"]
  member: '\)\s*NAME\s*[(\[]|[\n{;]\s*NAME\('
naming:
  reserved: >
    break case chan const continue default defer else fallthrough for func go goto if import interface map package
    range return select struct switch type var _
  hidden: { name: '^\P{Lu}', outside: folder }
  satisfyingMembers: '\p{Lu}\w*'
  implicitNames: main|init|TestMain
syntax:
  # Point{1, 2} and []Point{{1, 2}} where a value can begin, and neither with keys nor empty
  positionalUse:
    - 'NAME(?='
    - '(?<=(?:[=(,\{:&\n]|\b(?:return|range)\s|(?<!chan\s*)<-)[ \t]*(?:(?:map)?\[[\w.]*\]\*?)?[\p{L}\p{N}_.]+)'
    - '(?:(?<!\]\*?[\p{L}\p{N}_.]+)(?:\[[^\]\n]*\])?'
    - '|(?<=(?<!map)\[[\w.]*\]\*?[\p{L}\p{N}_.]+)\{(?:\s|//.*\n)*'
    - '|(?<=\]\*?[\p{L}\p{N}_.]+)\{(?:\s|//.*\n)*[\w".]+:\s*)'
    - '\{(?:\s|//.*\n|/\*[^*]*\*/)*(?![\s\}/]|[\p{L}\p{N}_]+\s*(?::|/\*)))'
  # An embedded field: *store.Base
  mayDeclare: 'NAME(?= *\}|$(?<=^\s*[*\w.]+))'
  patternContexts: ["func f() { return PATTERN }", "PATTERN\n", "func f() { PATTERN }"]
  # A line break ends the statement after a name, a literal or a closing bracket.
  significantSpace: '^(return|break|continue)\n[^}]|[\w)\]}"'']\n[-+*&^(<]'
  sample: "func f(a T) { /* é */ a.b(1 }"
  mayBeEmpty: ["", raw_string_literal_content]
  wrappers: [type_declaration, var_declaration, const_declaration]
  strings: [interpreted_string_literal_content, raw_string_literal_content]
  messageCalls: 'panic|(Print|Fatal|Panic|Log|Debug|Info|Warn|Error)(f|ln)?'
  messageMethods: String|GoString|Error
  branches: [block, expression_case, type_case, default_case]
  keywords: [nil, "true", "false", iota]
  plainDocComments: true
  repairs:
    # new(limit())   new("text"), where the grammar wants a type
    - { find: '\bnew(?=\((?!(?:[\w.*]|\[[\w., *\[\]]*\]|(?<=struct|interface)\{\})+\)(?<!\(\d\w*\))|chan |func\())', put: _ew }
    # func (s *Store) Map[T any](…)
    - { find: '\[(?<=^func \([^()\n]+\) \w+\[)(?:[^\[\]]|\[[^\[\]]{0,200}\]){1,400}\](?=\()' }
hooks: go
traits:
  convertsStructs: true
  declaresFirst: true
  visibility: namespace
  extensions: directory
  destructuring: results
