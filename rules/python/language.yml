extensions: [py, pyi, pyw]
interpreters: [python, pypy, uv]
grammar: { package: python }
modules: python
testFiles: ["**/test_*.py", "**/*_test.py", "**/conftest.py", "**/tests.py"]
public: "^(async )?(def|class) (?!_)"
declares:
  comments: ["#"]
  top: '(def|class)\s+NAME|NAME\s*=\s*lambda'
  member: '(def|class)\s+NAME|NAME\s*=\s*lambda'
naming:
  reserved: >
    False None True and as assert async await break class continue def del elif else except finally for from global if
    import in is lambda nonlocal not or pass raise return try while with yield
  hidden: { name: '^__', outside: type }
  implicitMembers: __\w+__|_missing_|_generate_next_value_|_fields_
  implicitNames: __\w+__|pytest_\w+|pytestmark|setUpModule|tearDownModule|(setup|teardown)_(module|function)|load_tests
  customaryMembers: read|readline|readinto|write|flush|seek|tell|fileno|isatty|close|keys|(setup|teardown)_(method|class)
  typeName: __name__
  override: '@(\w+\.)?override\b'
  neverOverride: '^(@\S+ )*(async )?(def |self\.)?__'
  foundByName: '@(\w+\.)*(fixture|command|group|task|shared_task)\b|^class (Meta|Config|Media)\b'
  plainDecorators: 'staticmethod|classmethod|(cached_)?property|[gs]etter|deleter|abstract\w+|override|overload|final|(lru_)?cache|wraps|(async)?contextmanager|deprecated'
  filledByName: '@(\w+\.)*(fixture|command|group|route|get|post|put|patch|delete)\b|\bdef test'
syntax:
  looseResults: true
  setter: '@[\w.]+\.setter\b'
  # self.size = 1   self.size: int   and one of several targets that is all of its line
  mayDeclare: 'NAME(?=\s*(?::|=(?!=))|,?$(?<=^\s*\w+\.\w+,?))'
  fieldParameters: '@(\w+\.)*(dataclass|define|frozen)\b|\((\w+\.)*(BaseModel|NamedTuple|TypedDict)\b'
  signatureDecorators: '^@(\w+\.)*((cached_)?property|(async)?contextmanager)\b'
  sample: "def f(a): # é\n  return a.b(1)\ndef g(: pass"
  mayBeEmpty: [block]
  wrappers: [decorated_definition, expression_statement]
  outerHeaders: true
  strings: [string_content]
  messageCalls: 'print|log|debug|info|warn|warning|error|exception|critical|\w*(Error|Exception|Warning)'
  messageMethods: __repr__|__str__
  branches: [block]
  loops: { for_statement: body, while_statement: condition }
  keywords: ["None", "True", "False", __class__]
  fragments:
    brackets: '\[(?:[^\[\]]|\[[^\[\]]{0,200}\]){0,200}\]'
    # Code on one line, without a comment
    line: '(?:[^#"''\n]|"[^"\n]*"|''[^''\n]*''){0,400}'
  repairs:
    # class Box[T = int, *Ts = *tuple[int]]
    - find:
        - '=(?<=\b(?:class|def|type) \w+\[(?:[^\[\]]|<<brackets>>){1,400}=)'
        - '(?:[^\[\],]|<<brackets>>){1,200}'
    # lazy import json
    - { find: '\blazy (import|from)(?<=^[ \t]*lazy \w+)(?= )', put: $1 }
    # [*row for row in rows]   {**row for row in rows}
    - { find: '\*(?<=[\[({]\s{0,80}\*)(?=[^*,\n]{1,200} for )' }
    - { find: '\*\*(?<=\{\s{0,80}\*\*)(?=[^,\n]{1,200} for )', put: "0:" }
    # Inside brackets, a line that is indented less than its statement. After an operator the grammar ends the block there.
    - find:
        - '(?:#[^\n]*)?\n'
        - '(?<=^<<line>>(?:[-+/%&|^<>=~@]|(?<![.\d])\.|(?<!import )\*|\b(?:and|or|not|if|else|in|is|for))[ \t]*(?:#[^\n]*)?\n)'
        - '(?:[ \t]*(?:#[^\n]*)?\n){0,20}'
        - '(?=(?:[^()\[\]{}]|[(\[{](?:[^()\[\]{}]|[(\[{][^()\[\]{}]{0,400}[)\]}]){0,400}[)\]}]){0,400}[)\]}])'
      fill: " "
    # A comment between a decorator and its definition, indented less than they are
    - { find: '#(?<=^[ \t]+@[^\n]*\n(?:[ \t]*#[^\n]*\n){0,20}[ \t]*#)[^\n]*' }
    # f"{title:=^20}", where the grammar sees an assignment
    - { find: '=(?<=:=)(?=[<>^][\w{])', put: _ }
hooks: python
traits:
  dynamic: true
  typesAreValues: true
specialMembers:
  construct: __init__
  call: __call__
  item: __getitem__
  each: __iter__
  missing: [__getattr__, __getattribute__]
  assign: __setattr__
  adding: [append, insert, extend, add, update]
