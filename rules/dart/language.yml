extensions: [dart]
interpreters: [dart]
grammar: { package: dart }
modules: dart
testFiles: ["**/*_test.dart", "**/integration_test/**"]
public: '^(?![^(]*[ .]_\w*(<[^(]*>)?\(|.*\b(class|mixin|enum|extension|get) _|_\w*[(.])'
naming:
  name: '[\p{L}_$][\p{L}\p{N}\p{M}_$]*'
  reserved: >
    assert await break case catch class const continue default do else enum extends false final finally for if in is
    new null rethrow return super switch this throw true try var void while with yield
  hidden: { name: '^_', outside: file }
  implicitMembers: call|toString|hashCode|noSuchMethod|toJson
  implicitNames: main
  override: '@override\b'
  neverOverride: '^[^(=]*\b_\w+\s*([(=;<]|$)|^static\b'
syntax:
  patternContexts: ["f() { return PATTERN; }", "f() { PATTERN }", "PATTERN"]
  strings: [string_literal]
  messageMethods: toString
  sample: "int f(T a) { /* é */ return a.b(1) }"
  keywords: [super, this, "null", "true", "false"]
  self: this
  # The grammar is that of Dart 2.12. A keyword that stands in for several takes the first one's place, so that the
  # definition starts where it did.
  repairer: dart
  repairs:
    # sealed class   abstract interface class   base mixin
    - { find: '^(?:abstract )?(?:(?:sealed|base|final|interface|mixin) ){1,2}class\b', put: class, eager: true }
    - { find: '^base mixin\b', put: mixin, eager: true }
    # library;
    - { find: "^library;", eager: true }
    # extension type Id(int value) { … }   class Point(final int x) { … }
    - find: '(?:\.[\w$]+)?\((?<=^(?:extension type|class) +(?:const )?[\w$<>, ?.]{1,200}\()(?:[^()]|\([^()]{0,200}\)){0,2000}\)'
    - { find: "^(?:extension type (?:const )?|class const )", put: class }
    # typedef Command = ({String name, void Function() run});
    - { find: '=(?<=^typedef [\w$]+(?:<[^=;]{1,200}>)?\s+=)\s*\((?:[^();]|\([^();]{0,200}\)){1,2000}\)\??(?=;)', put: "()" }
    # typedef Rows = List<Row>;
    - { find: '=(?<=^typedef [\w$]+(?:<[^=;]{1,200}>)?\s+=)(?![^;]{0,2000}\bFunction\b)[^;]{1,2000}', put: "()" }
    # abstract final Uri url;   external int size;
    - { find: '\b(?:abstract|external(?: static)?)(?<=^[ \t]*[a-z ]+)(?= (?!class\b)[\w$?. ]{1,200}(?:<[^;{}]{1,2000}>\??\s+[\w$]+)?;)(?![^;]*\sget )', put: late }
    # @Native<Int Function()>()
    - { find: '<(?<=^[ \t]*@[\w$.]+<)[^;@]{1,2000}?>(?=\()' }
    # Invocation.method(#[], rows)
    - { find: '#(?:\[\]=?|==|[-+*<>])(?=[,)])', put: "0" }
    # [?row]   align: .center   get('/rows')   set = rows
    - { find: '\?(?=\w)(?<=[:,\[{]\s{0,40}\?)' }
    - { find: '\.(?=[a-z_])(?<=(?:[:,=] |=> |return |await |[(\[]|[,(\[]\s{1,80})\.)', put: _ }
    - { find: '\b[gs]et(?=[(;.,)]| =)', put: _et }
    # enum Reply<T> {
    - { find: '<(?<=^enum \w+<)[^{}]{1,200}>' }
    # A label before a loop
    - { find: '^[ \t]*(?!default)\w+:(?=\s+(?:for|while|do|await for)\b)' }
traits:
  visibility: exports
  implicitSelf: true
  constructorsApart: true
  extensions: project
specialMembers:
  call: call
