extensions: [ts, mts, cts]
interpreters: [deno, tsx, ts-node]
grammar: { builtin: TypeScript }
modules: node
hooks: typescript
testFiles: ["**/*.{test,spec,cy}.*", "**/*-{test,spec}.*"]
declares:
  comments: ["/* */", "//"]
  member: '(?<![.\w$])NAME["''?!]?\s*[(<:=]|\.NAME\s*=[^=]'
  ambient: '\b(?:interface|var|let|const|function|type|class|namespace|enum)\s+NAME'
  ambientFiles: { path: '\.d\.[cm]?ts$', word: declare, text: '\bdeclare\s+(?:global|module)\b' }
naming:
  typeName: constructor.name
  name: '[\p{L}_$][\p{L}\p{N}\p{M}_$]*'
  sigils: ["#NAME"]
  reserved: >
    arguments await break case catch class const continue debugger default delete do else enum eval export extends
    false finally for function if implements import in instanceof interface let new null package private protected
    public return static super switch this throw true try typeof undefined var void while with yield
  reservedMembers: true
  implicitMembers: constructor|prototype|__proto__|toString|toLocaleString|valueOf|toJSON
  implicitNames: default
  plainDecorators: 'deprecated|override'
  customaryMembers: then|next|handleEvent
  blindCalls: Boolean|assert|ok|ifError|(not)?[sS]trictEqual|is(Array|Frozen|NaN)?|set(Timeout|Interval|Immediate)|nextTick|WeakRef|captureStackTrace|[gs]etPrototypeOf|preventExtensions|reject
  customaryExports: GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS|middleware|proxy|handler?|config|metadata|dynamic|revalidate|runtime|get(ServerSide|Static)(Props|Paths)|generate[A-Z]\w+|loader|load|actions?|meta|links
  override: '\boverride\b'
  neverOverride: '^(@\S+ )*(private\b|(\w+ )*#)'
syntax:
  setter: '(?:^| )set [^\s(]+ ?\('
  # size = 1   "size": 1   size?: number   { size, label }   and a shorthand that is all of its line
  mayDeclare: 'NAME(?=["''?!]?\s*(?::|=(?!=))|(?:, *\w+){0,40},? *\}|,?$(?<=^\s*[\w.]+,?))'
  patternContexts: ["PATTERN", "class A { PATTERN }"]
  wrappedParameters: '^[^=]*=\s*(?:\w+\.)?(?:memo|memoize|cache|debounce|throttle|once|use(?:Debounced|Throttled)Callback|useEffectEvent)(?:<[^()]*>)?\(\s*(?:async\s*)?(?:function\b[\w\s]*)?(\((?:[^()]|\([^()]*\))*\))'
  # A line break ends the statement after return, and before ++.
  significantSpace: '^(return|yield|break|continue|async|get|set|static)\n[^;}]|^[^;{}]+\n(\+\+|--)$|^(\+\+|--)\n[^;})]'
  sample: "function f(a: T) { /* é */ return a.b(1 }"
  wrappers: [export_statement, ambient_declaration, lexical_declaration, variable_declaration, expression_statement]
  strings: [string_fragment]
  messageCalls: 'log|debug|info|warn|error|trace|\w*(Error|Exception)'
  messageMethods: toString
  branches: [statement_block, if_statement, else_clause, switch_case, switch_default, arrow_function, binary_expression, ternary_expression]
  loops: { for_statement: condition, for_in_statement: body, while_statement: condition, do_statement: body }
  keywords: [super, exports, import, "null", undefined, "true", "false"]
  self: this
  plainTypes: true
  looseResults: true
  fragments:
    line-comment: '\/\/[^\n]*'
    block-comment: '\/\*(?:[^*]|\*(?!\/)){0,9000}\*\/'
    # Any character that does not start a comment
    code-character: '(?:[^\/\n]|\/(?![\/*]))'
    # import("x")
    import-type: 'import\(["''][^"''\n]*["'']\)'
  repairs:
    # interface Effect<out A, in E>
    - { find: '\b(?:in out|in|out) (?=[A-Z_]\w*\s*(?:[,>=]|extends\b))(?<=(?:[<,]|\*\/|\/\/[^\n]{0,200}\n)\s{0,40}[a-z ]+)', eager: true }
    # Generic call signatures that only a line break parts
    - find:
        - ' <'
        - '(?=(?:\n\s*)?(?:const )?[A-Z]\w*\s*(?:,|>\(|extends\b|=))'
        - '(?<=\n<<code-character>>{0,400}(?:[\w\])}"]|[^=]>)(?: *<<line-comment>>)?\n'
        - '(?: {0,40}(?:<<line-comment>>|<<block-comment>>)?\n){0,9} {1,41}<)'
      put: ';<'
      eager: true
    # static accessor size
    - { find: '(?<=\b(?:static|abstract|override) )accessor (?=[\w$#])', eager: true }
    # import("x").Row<T>[]   keyof import("x").Row
    - find: '\b<<import-type>>(?:(?=(?:\.[\w$]+){1,9}(?:[<>]|\[\]|\s*[&|]))|(?<=\b(?:keyof|readonly) <<import-type>>))'
      put: '_'
    # export type * from "x"
    - { find: '(?<=\bexport )type (?=\*)' }
    # import defer * as x   import source wasm
    - { find: '(?<=\bimport )(?:defer (?=\*)|source (?=[\w$]+ from\b))' }
    # f<typeof import("x")>()
    - find: '\btypeof <<import-type>>(?<=[<,]\s{0,40}typeof <<import-type>>)'
      put: 'any'
    # in_stock: boolean, at the start of a line, where the grammar takes it for the operator
    - { find: '\bi(?<=^[ \t]*i)(?=n(?:stanceof)?(?:[\d_$]|\??:))', put: _, eager: true }
    # abstract: string   let satisfies = 1
    - { find: '\b(?:a(?=bstract\??:)|s(?=atisfies(?:\s*=|[(.,;)])))', put: _ }
    # join(using: Table), as the word is a keyword only before a name on its line
    - { find: '\bu(?=sing\b(?![ \t]+(?!(?:as|in|of|instanceof|satisfies)\b)[\w$\x80-\uffff]))', put: _ }
    # export * from "x" with { type: "json" }
    - { find: '\bwith(?<=\bexport [^;"'']{1,2000} from ["''][^"''\n]*["''] with) ?\{[^{}]*\}' }
    # import.defer("x")
    - { find: '\.(?<=\bimport\.)(?:defer|source)(?=\()' }
    # for (await using row of rows)
    - { find: '\b(?:await )?using(?<=\bfor (?:await )?\([a-z ]+)(?= [\w$]+ of )', put: const }
    # declare module "x" { global { … } }
    - { find: '\bglobal(?<=^[ \t]+global)(?= \{)' }
    # sql<Row[]>`select`
    - { find: '<(?<=[\w)]<)[\w$\[\]{}:;,.|?<> ]{1,200}>(?=`)(?<!`[^`\n]{0,200})', lastResort: true }
    # [first, last as Row] = rows
    - { find: '\bas (?<=[\[,] ?[\w$.]{1,80} as )[\w$.]{1,80}(?=[\w$., ]{0,200}\] =[^=>])', lastResort: true }
    # type Line = `${string}\n`
    - { find: '\\.(?<=`[^\n]{0,400})', lastResort: true }
    # abstract override size: number
    - { find: '\boverride(?<=\babstract override)(?= (?:readonly )?[\w$]+\??:)' }
    # load<<T>(row: T) => void>()
    - { find: '<(?<=\w<<)[\w, ]{1,80}>(?=\()' }
traits:
  dynamic: true
  structural: true
  visibility: exports
specialMembers:
  construct: constructor
  instance: prototype
  adding: [push, unshift, splice, add]
  item: "[]"
