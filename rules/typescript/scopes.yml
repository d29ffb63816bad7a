# { … }   for (let i = 0; …)
# A namespace's body is the namespace itself, and a block that declares nothing needs no scope.
id: ts-block
language: typescript
rule:
  any: [{ kind: statement_block }, { kind: for_statement }, { kind: switch_body }]
  regex: '\b(let|const|class|function|using)\b|\b(enum|interface|type) [\w$]'
  not: { inside: { any: [{ kind: internal_module }, { kind: module }, { kind: ambient_declaration }] } }
metadata:
  fact: scope
  kind: block
---
# (a) => { … }
id: ts-arrow
language: typescript
rule: { kind: arrow_function, has: { field: body, kind: statement_block } }
metadata:
  fact: scope
  kind: function
  fields: { PARAMS: parameters.* | parameter, TYPE: return_type }
---
# (a) => a.b
id: ts-short-arrow
language: typescript
rule: { kind: arrow_function }
metadata:
  fact: scope
  kind: function
  fields: { PARAMS: parameters.* | parameter, TYPE: return_type, RESULT: body }
---
# function (a) { … }
id: ts-function-expression
language: typescript
rule: { any: [{ kind: function_expression }, { kind: generator_function }] }
metadata:
  fact: scope
  kind: function
  flags: [own-self]
  fields: { PARAMS: parameters.*, TYPE: return_type }
---
# (Base) => class extends Base {}
# A mixin's base may be any class, the project's too.
id: ts-mixin
language: typescript
rule:
  kind: class
  has: { kind: class_heritage, has: { kind: extends_clause, has: { field: value, pattern: $BASE } } }
  inside: { stopBy: end, any: [{ has: { field: parameter, pattern: $BASE } }, { has: { field: parameters, has: { has: { field: pattern, pattern: $BASE } } } }] }
metadata:
  fact: scope
  kind: type
  fields: { IMPLEMENTS: "@class_heritage.@implements_clause.*" }
---
# class extends Base {}
id: ts-class-expression
language: typescript
rule: { kind: class }
metadata:
  fact: scope
  kind: type
  fields: { EXTENDS: "@class_heritage.@extends_clause", IMPLEMENTS: "@class_heritage.@implements_clause.*" }
---
# { a: 1 }   { a: number }
id: ts-object
language: typescript
rule: { any: [{ kind: object }, { kind: object_type }] }
metadata:
  fact: scope
  kind: object
---
# { ...defaults }
id: ts-spread-members
language: typescript
rule: { kind: spread_element, inside: { kind: object } }
metadata:
  fact: base
  fields: { TYPE: . }
---
# return store
id: ts-return
language: typescript
rule: { kind: return_statement }
metadata:
  fact: return
  fields: { VALUE: 0 }
---
# function f(this: Store)
id: ts-this-parameter
language: typescript
rule: { kind: required_parameter, regex: '^this\b' }
metadata:
  fact: param
  flags: [own-self]
  fields: { TYPE: type }
---
# ...rows: Row[]
id: ts-rest-parameter
language: typescript
rule: { kind: required_parameter, regex: '^\.\.\.' }
metadata:
  fact: param
  flags: [rest, collected]
  fields: { NAME: pattern.0, TYPE: type }
---
# store?: Store
id: ts-optional-parameter
language: typescript
rule: { kind: optional_parameter }
metadata:
  fact: param
  flags: [optional]
  fields: { NAME: pattern, TYPE: type }
---
# store: Store = open()
id: ts-parameter
language: typescript
rule: { kind: required_parameter }
metadata:
  fact: param
  fields: { NAME: pattern, TYPE: type, VALUE: value }
---
# row => …
id: ts-bare-parameter
language: typescript
rule: { kind: identifier }
metadata:
  fact: param
  fields: { NAME: . }
---
# const { a, b } = …
id: ts-object-pattern
language: typescript
rule: { kind: object_pattern }
metadata:
  fact: pattern
  kind: object
  fields: { ITEMS: "*" }
---
# const [a, b] = …
id: ts-array-pattern
language: typescript
rule: { kind: array_pattern }
metadata:
  fact: pattern
  kind: tuple
  fields: { ITEMS: "*" }
---
# { a: b }
id: ts-renamed-pattern
language: typescript
rule: { kind: pair_pattern }
metadata:
  fact: pattern
  kind: key
  fields: { NAME: key, OF: value }
---
# { a = 1 }
id: ts-defaulted-key
language: typescript
rule: { kind: object_assignment_pattern }
metadata:
  fact: pattern
  kind: key
  fields: { NAME: left, OF: left }
---
# [a = 1]
id: ts-defaulted-pattern
language: typescript
rule: { kind: assignment_pattern }
metadata:
  fact: pattern
  kind: same
  fields: { OF: left }
---
# [box.size] = pair
id: ts-member-pattern
language: typescript
rule: { any: [{ kind: member_expression }, { kind: subscript_expression }] }
metadata:
  fact: pattern
  kind: ignore
---
# { ...rest }
id: ts-other-keys
language: typescript
rule: { kind: rest_pattern, inside: { kind: object_pattern } }
metadata:
  fact: pattern
  kind: same
  fields: { OF: 0 }
---
# [...rest]
id: ts-rest-pattern
language: typescript
rule: { kind: rest_pattern }
metadata:
  fact: pattern
  kind: opaque
  fields: { OF: 0 }
