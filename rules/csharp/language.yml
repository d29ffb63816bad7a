extensions: [cs, csx]
interpreters: [dotnet-script]
grammar: { package: csharp }
testFiles: ["**/*{Test,Tests}.cs", "**/*{.Test,Tests}/**"]
public: '\bpublic\b'
declares:
  comments: ["/* */", "//"]
  top: '\b(class|struct|interface|enum|record|namespace)\s+NAME|\bdelegate\s[^(;]*\sNAME'
  member: '(?=NAME\s*[(<])(?<=(?:[\w\]?*)]|[^=]>)\s+(?:[\w.<>]+\.)?|>\.)(?<!\b(?:return|new|else|throw|await)\s+(?:[\w.<>]+\.)?)'
  receiverBlock: '\bextension ?[<(]'
  receiver: 'NAME\s*(<[^()]*>)?\s*\(\s*(\[[^\]]*\]\s*|(ref|in|scoped)\s+)*this\s'
naming:
  reserved: >
    abstract as base bool break byte case catch char checked class const continue decimal default delegate do double
    else enum event explicit extern false finally fixed float for foreach goto if implicit in int interface internal
    is lock long namespace new null object operator out override params private protected public readonly ref return
    sbyte sealed short sizeof stackalloc static string struct switch this throw true try typeof uint ulong unchecked
    unsafe ushort using virtual void volatile while
  shorthand: KEY = VALUE
  optionalSuffix: Attribute
  distinctLocals: true
  methodsHideTypes: true
  shims: true
  implicitMembers: Main|Deconstruct|GetEnumerator|GetAsyncEnumerator|GetAwaiter
  foundByName: '\bclass \w+Controller\b'
  plainDecorators: 'Obsolete|Pure|MethodImpl|SuppressMessage|Debugger\w+'
  filledByName: '\[(Http(Get|Post|Put|Patch|Delete)|Route)\b'
  customaryMembers: Add|MoveNext|MoveNextAsync|Current|Dispose|DisposeAsync|GetResult|IsCompleted
  override: '\boverride\b'
  neverOverride: '^[^(=]*\b(private|protected|internal|const)\b'
syntax:
  patternContexts: ["class A { A() { return PATTERN; } }", ["class A { A() { PATTERN } }", "class A { PATTERN }"], "PATTERN"]
  strings: [string_literal_content, verbatim_string_literal, raw_string_content, string_content]
  messageMethods: ToString
  sample: "class A { int F(T a) { /* é */ return a.b(1) } }"
  mayBeEmpty: [identifier, raw_string_content]
  branches: [block, switch_section]
  keywords: [base, this, "null", "true", "false", var, default]
  self: this
  preprocessor: true
  fragments:
    # The start of a directive
    hash: '[ \t]*#[ \t]*'
  repairs:
    # rows = [];
    - { find: '\[\](?=\s*[;,):}\]])(?<=(?:(?:[=(,?:]|=>|\breturn)\s{1,40}|[(=])\[\])', put: "_0", eager: true }
    # params List<Row> rows
    - { find: '\bparams(?=\s+[\w.]+<[^\[;{]{1,200}\))', put: "[Rest]" }
    # class Marker : Base;
    - { find: ';\s(?<=^[ \t]*(?:\w+ ){0,4}(?:class|struct|interface) [^{};=]{1,400};\s)', put: "{}" }
    # row?.Id = 1;
    - { find: '\?(?=(?:\??\.\w+|\??\[[^\[\]\n]{1,80}\]|\([^()\n]{0,80}\)){1,9}\s*(?:[-+*/|&]|\?\?)?=[^=>])(?<=[\w)\]]\?)' }
    # extension(Row row) { … }, which definitions.yml knows by that name
    - { find: '\bextension(?<=(?:^[ \t]+|[{}] )extension)(?= ?[<(][^;{}=]{1,400}\{)', put: "class _Ex", eager: true }
    # #if around part of a declaration: the first branch is read
    - find:
        - '^<<hash>>el(?:se|if)\b.*\r?\n(?:(?![ \t]*#).*\r?\n){0,3}'
        - '(?![ \t]*#)'
        - '(?:.*[^;}\s]|[ \t]*(?:=>.*|;))\r?\n'
        - '(?=<<hash>>e)'
    # … and around the end of a statement
    - find: '^<<hash>>else\b.*\r?\n(?<=(?:=>|=|\breturn)\s+#[ \t]*if\b.*\n(?:(?![ \t]*#).*\n){1,8}.*\n)(?:(?![ \t]*#).*\r?\n){1,8}'
    - find: '^<<hash>>(?:if|elif|else|endif|pragma|region|endregion|nullable)\b.*'
    # #:package Name@1.0   #r "nuget: Name"
    - { find: "^#(?::|r |load ).*" }
    # Save([type]), where the grammar sees the target of an attribute
    - { find: '\b(?=(?:method|type|field|event|param|property|module|assembly)[\],.])\w(?<=\[\s{0,80}\w)', put: _ }
    # if (async), where that is a variable
    - { find: '\basync(?=\s*(?:[),;:?.]|&&|\|\||=[^>]))', put: _sync }
    # operator +=(Row row)
    - { find: '=(?<=\boperator (?:checked )?(?:[-+*/%&|^]|<<|>>>?)=)(?= ?\()' }
    # (text, out row) => …
    - { find: '\b(?:out|ref|in|scoped) (?<=[(,]\s?\w+ )(?=\w+(?:,[\w ,]{1,200})?\) ?=>)' }
    # where T : allows ref struct
    - { find: '\ballows ref struct\b', put: class }
    # row with { Id = 1, }
    - { find: ',(?=\s*\})(?<=\bwith\s*\{(?:[^{}]|\{[^{}]{0,400}\}){1,2000})' }
    # *(int*)address = 1;   *next++ = 1;
    - { find: '\*(?<=[;{}]\s{1,80}\*)(\([^=;\n]{1,160}|\w+(?:\+\+|--)) [-+|&^]?=(?= )', put: "_=$1+" }
    # rows is [first, .. var rest]
    - { find: '\.\.(?<=[\[,]\s{0,80}\.\.)(?= ?(?:var \w|[\[{]))' }
    # ref partial struct Reader
    - { find: '\bref partial(?= struct\b)', put: partial ref }
hooks: csharp
traits:
  visibility: namespace
  implicitSelf: true
  separateNames: methods
  functionValues: true
  overloads: true
  delegates: true
  constructorsApart: true
  namespaces: nested
  extensionFunctions: true
specialMembers:
  item: this
