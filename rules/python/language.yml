extensions: [py, pyi, pyw]
interpreters: [python, pypy, uv]
grammar: { package: python }
modules: python
testFiles: ["**/test_*.py", "**/*_test.py", "**/conftest.py", "**/tests.py"]
public: "^(async )?(def|class) (?!_)"
declares:
  top: '(def|class)\s+NAME'
  member: '(def|class)\s+NAME'
syntax:
  sample: "def f(a): # é\n  return a.b(1)\ndef g(: pass"
  mayBeEmpty: [block]
  wrappers: [decorated_definition, expression_statement]
  strings: [string_content]
  branches: [block]
  keywords: ["None", "True", "False"]
  repairs:
    # class A[T = int]
    - { find: '(?<=^\s*(?:class|def|type) \w+\[[^\]\n=]{1,80})=\s*[\w.]+' }
hooks: python
traits:
  dynamic: true
  typesAreValues: true
specialMembers:
  call: __call__
  item: __getitem__
  each: __iter__
