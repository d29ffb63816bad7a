# @overload
id: py-overload
language: python
rule:
  kind: function_definition
  inside: { kind: decorated_definition, has: { kind: decorator, regex: '^@(\w+\.)?overload\b' } }
metadata:
  fact: def
  kind: function
  flags: [signature, receiver]
  needs: overload
  fields: { NAME: name, PARAMS: parameters.*, TYPE: return_type, BODY: body }
---
# def __init__(self)
id: py-constructor
language: python
rule: { kind: function_definition, regex: '^def __init__\(' }
metadata:
  fact: def
  kind: function
  flags: [constructs, receiver]
  fields: { NAME: name, PARAMS: parameters.*, BODY: body }
---
# @classmethod
id: py-class-method
language: python
rule: { kind: function_definition, regex: '^(async )?def \w+\(\s*(cls|mcs)\b' }
metadata:
  fact: def
  kind: function
  flags: [static, receiver]
  fields: { NAME: name, PARAMS: parameters.*, TYPE: return_type, BODY: body }
---
# @property
id: py-getter
language: python
rule:
  kind: function_definition
  inside: { kind: decorated_definition, has: { kind: decorator, regex: '^@[\w.]*([pP]roperty|\.setter|\.deleter)\b' } }
metadata:
  fact: def
  kind: function
  flags: [getter, receiver]
  needs: '@[\w.]*[pP]roperty'
  fields: { NAME: name, PARAMS: parameters.*, TYPE: return_type, BODY: body }
---
# def save(self)
id: py-method
language: python
rule: { kind: function_definition, regex: '^(async )?def \w+(\[[^\]]*\])?\(\s*self\b' }
metadata:
  fact: def
  kind: function
  flags: [receiver]
  fields: { NAME: name, PARAMS: parameters.*, TYPE: return_type, BODY: body }
---
# def save(row: Row) -> Id
id: py-function
language: python
rule: { kind: function_definition }
metadata:
  fact: def
  kind: function
  fields: { NAME: name, PARAMS: parameters.*, TYPE: return_type, BODY: body }
---
# class Store(Base)
id: py-class
language: python
rule: { kind: class_definition }
metadata:
  fact: def
  kind: class
  fields: { NAME: name, EXTENDS: superclasses.*, BODY: body }
---
# type Id = int
id: py-type-alias
language: python
rule: { kind: type_alias_statement }
metadata:
  fact: def
  kind: type
  fields: { NAME: left.0.@identifier | left.0, TYPE: right, BODY: right }
---
# T = TypeVar("T", bound=Row)
id: py-type-variable
language: python
rule: { kind: assignment, regex: '^\w+\s*=\s*(\w+\.)?TypeVar\(' }
metadata:
  fact: def
  kind: type_parameter
  needs: TypeVar
  fields: { NAME: left, TYPE: right.arguments.@keyword_argument.value }
---
# save = lambda row: …
id: py-lambda-variable
language: python
rule: { kind: assignment, regex: '^\w+\s*=\s*lambda\b' }
metadata:
  fact: def
  kind: function
  fields: { NAME: left, VALUE: right, BODY: right.body }
---
# store: Store = open()
id: py-annotated-variable
language: python
rule: { kind: assignment, regex: '^[\w.]+\s*:' }
metadata:
  fact: def
  kind: variable
  fields: { NAME: left, TYPE: type, VALUE: right }
---
# store = open()   self.store = open()   a, b = pair
id: py-variable
language: python
rule: { kind: assignment }
metadata:
  fact: def
  kind: variable
  fields: { NAME: left, VALUE: right }
---
# (store := open())
id: py-inline-variable
language: python
rule: { kind: named_expression }
metadata:
  fact: def
  kind: variable
  flags: [hoisted, hidden]
  fields: { NAME: name, VALUE: value }
---
# for row in rows
id: py-loop-variable
language: python
rule: { kind: for_statement }
metadata:
  fact: def
  kind: variable
  flags: [hidden]
  fields: { NAME: left, EACH: right }
---
# [… for row in rows]
id: py-comprehension-variable
language: python
rule: { kind: for_in_clause }
metadata:
  fact: def
  kind: variable
  fields: { NAME: left, EACH: right, WITHIN: ^ }
---
# except Error as error
id: py-caught-variable
language: python
rule: { kind: as_pattern, inside: { kind: except_clause } }
metadata:
  fact: def
  kind: variable
  flags: [hidden]
  fields: { NAME: alias.0, TYPE: 0 }
---
# with open() as store
id: py-context-variable
language: python
rule: { kind: as_pattern, inside: { kind: with_item } }
metadata:
  fact: def
  kind: variable
  flags: [hidden]
  fields: { NAME: alias.0, VALUE: 0 }
---
# if isinstance(x, Store):
id: py-narrowed
language: python
rule: { any: [{ kind: if_statement }, { kind: elif_clause }], regex: '^(el)?if isinstance\(\w+, [\w.]+\):' }
metadata:
  fact: def
  kind: variable
  needs: 'if isinstance\('
  fields: { NAME: condition.arguments.0, TYPE: condition.arguments.1, WITHIN: consequence }
