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
rule:
  kind: function_definition
  any:
    - regex: '^(async )?def \w+\(\s*(cls|mcs)\b'
    - inside: { kind: decorated_definition, has: { kind: decorator, regex: '^@classmethod\b' } }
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
# def save(self), whatever the receiver is called
id: py-method
language: python
rule:
  kind: function_definition
  any:
    - regex: '^(async )?def \w+(\[[^\]]*\])?\(\s*self\b'
    - inside: { kind: block, inside: { kind: class_definition } }
      not: { inside: { kind: block, regex: '=\s*(static|class)method\(' } }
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
  fields: { NAME: name, EXTENDS: superclasses.*, OUTSIDE: superclasses, BODY: body }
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
# class Box[T: Row]
id: py-type-parameters
language: python
rule:
  {
    kind: type_parameter,
    inside: { field: type_parameters, any: [{ kind: class_definition }, { kind: function_definition }] },
  }
metadata:
  fact: def
  kind: type_parameter
  each: "*"
  fields: { NAME: "@constrained_type.0 | @identifier", TYPE: "@constrained_type.1" }
---
# first = second = open()
id: py-chained-variable
language: python
rule: { kind: assignment, inside: { kind: assignment } }
metadata:
  fact: def
  kind: variable
  fields: { NAME: left, VALUE: right, EXTENT: ^expression_statement }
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
  fields: { NAME: left, EACH: right, WITHIN: ^, OUTSIDE: ^.@for_in_clause + . }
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
  fields: { NAME: alias.0, VALUE: . }
---
# case Store() as store:
id: py-matched-alias
language: python
rule: { kind: as_pattern, inside: { kind: case_pattern } }
metadata:
  fact: def
  kind: variable
  flags: [hidden]
  fields: { NAME: -1, TYPE: 0.@class_pattern.0 }
---
# case [first, Row(id=second)]:
id: py-matched-part
language: python
rule: { kind: dotted_name, regex: '^\w+$', inside: { any: [{ kind: case_pattern }, { kind: keyword_pattern }] } }
metadata:
  fact: def
  kind: variable
  flags: [hidden]
  needs: '^\s+case '
  fields: { NAME: . }
---
# case [first, *rest]:   case {"id": 1, **rest}:
id: py-matched-rest
language: python
rule: { kind: splat_pattern }
metadata:
  fact: def
  kind: variable
  flags: [hidden]
  fields: { NAME: "@identifier" }
