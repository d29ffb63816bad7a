# require("x")   import("x")
id: ts-required-module
language: typescript
rule: { kind: call_expression, regex: '^(require|import)\(\s*(["''][^"'']*["'']|`[^`$]*`)\s*\)$' }
metadata:
  fact: expr
  kind: module
  fields: { MODULE: arguments.0, LOADER: function }
---
# save.bind(this)
id: ts-bound
language: typescript
rule: { kind: call_expression, regex: '^[\w$.#]+\.bind\([^()]*\)$' }
metadata:
  fact: expr
  kind: same
  fields: { OF: function.object }
---
# save.call(this, row)
id: ts-indirect-call
language: typescript
rule: { kind: call_expression, regex: '^[\w$.#]+\.(call|apply)\((this|null|undefined|void 0)\b', has: { field: function, regex: '\.(call|apply)$' } }
metadata:
  fact: expr
  kind: call
  fields: { OF: function.object }
---
# store.save(row)
id: ts-call
language: typescript
rule: { kind: call_expression }
metadata:
  fact: expr
  kind: call
  fields: { OF: function, TYPE_ARGS: type_arguments.*, ARGS: arguments.* }
---
# new Store<Row>(path)
id: ts-new
language: typescript
rule: { kind: new_expression }
metadata:
  fact: expr
  kind: new
  fields: { OF: constructor, TYPE_ARGS: type_arguments.*, ARGS: arguments.* }
---
# @Injectable
id: ts-bare-decorator
language: typescript
rule: { kind: decorator, regex: '^@[\w$.]+$' }
metadata:
  fact: expr
  kind: call
  fields: { OF: 0 }
---
# a?.b   Shapes.Circle
id: ts-member
language: typescript
rule: { any: [{ kind: member_expression }, { kind: nested_identifier }, { kind: nested_type_identifier }] }
metadata:
  fact: expr
  kind: member
  fields: { OF: object | module, NAME: property | name }
---
# $store   größe
id: ts-name
language: typescript
rule: { any: [{ kind: identifier }, { kind: type_identifier }, { kind: shorthand_property_identifier }] }
metadata:
  fact: expr
  kind: name
---
# import.meta
id: ts-module-metadata
language: typescript
rule: { kind: meta_property, regex: ^import }
metadata:
  fact: expr
  kind: instance
  set: { TYPE: ImportMeta }
---
# super.save()
id: ts-super
language: typescript
rule: { kind: super }
metadata:
  fact: expr
  kind: super
---
# x as const
id: ts-constant-assertion
language: typescript
rule: { kind: as_expression, regex: '\sas\s+const$' }
metadata:
  fact: expr
  kind: same
  fields: { OF: 0 }
---
# x as Store
id: ts-assertion
language: typescript
rule: { kind: as_expression }
metadata:
  fact: expr
  kind: instance
  fields: { TYPE: -1 }
---
# <Store>x
id: ts-prefix-assertion
language: typescript
rule: { kind: type_assertion, not: { regex: "^<const>" } }
metadata:
  fact: expr
  kind: instance
  fields: { TYPE: "0.0" }
---
# 1 + row!.size
# The grammar puts all of the operation before the `!`, which belongs to its last operand.
id: ts-asserted-operand
language: typescript
rule: { kind: non_null_expression, has: { any: [{ kind: binary_expression }, { kind: unary_expression }] } }
metadata:
  fact: expr
  kind: same
  fields: { OF: 0.right.right | 0.right.argument | 0.right | 0.argument }
---
# (x)   await x   x!   x satisfies T   : T
id: ts-unchanged
language: typescript
rule:
  any:
    - kind: parenthesized_expression
    - kind: await_expression
    - kind: non_null_expression
    - kind: satisfies_expression
    - kind: instantiation_expression
    - kind: type_annotation
    - kind: type_predicate_annotation
    - kind: opting_type_annotation
    - kind: omitting_type_annotation
    - kind: adding_type_annotation
    - kind: optional_type
    - kind: parenthesized_type
    - kind: readonly_type
    - kind: literal_type
metadata:
  fact: expr
  kind: same
  fields: { OF: 0 }
---
# (a = b)   (a, b)
id: ts-last-value
language: typescript
rule: { any: [{ kind: assignment_expression }, { kind: augmented_assignment_expression }, { kind: sequence_expression }] }
metadata:
  fact: expr
  kind: same
  fields: { OF: -1 }
---
# a ? b : c
id: ts-choice
language: typescript
rule: { kind: ternary_expression }
metadata:
  fact: expr
  kind: union
  fields: { ITEMS: consequence + alternative }
---
# a ?? b   a || b
id: ts-fallback
language: typescript
rule: { kind: binary_expression, has: { field: operator, regex: '^(\?\?|\|\|)$' } }
metadata:
  fact: expr
  kind: union
  fields: { ITEMS: left + right }
---
# a && b
id: ts-guarded
language: typescript
rule: { kind: binary_expression, has: { field: operator, regex: "^&&$" } }
metadata:
  fact: expr
  kind: same
  fields: { OF: right }
---
# Promise.all([a, b])
id: ts-awaited-together
language: typescript
rule:
  kind: array
  inside: { kind: arguments, inside: { regex: '^Promise\.all\(' } }
  not: { has: { kind: spread_element } }
metadata:
  fact: expr
  kind: tuple
  fields: { ITEMS: "*" }
---
# [store, setStore] as const   const [a, b] = [first, second]
id: ts-written-tuple
language: typescript
rule:
  kind: array
  inside: { any: [{ kind: as_expression, regex: '\sas\s+const$' }, { kind: variable_declarator, regex: '^\[' }] }
  not: { any: [{ has: { kind: spread_element } }, { has: { nthChild: 9 } }, { regex: '^\[\s*[,\]"'']|,\s*,' }] }
metadata:
  fact: expr
  kind: tuple
  fields: { ITEMS: "*" }
---
# [...rows]
id: ts-spread-items
language: typescript
rule: { kind: spread_element, inside: { kind: array } }
metadata:
  fact: expr
  kind: each
  where: value
  fields: { OF: 0 }
---
# store["save"]
id: ts-quoted-member
language: typescript
rule: { kind: subscript_expression, has: { field: index, kind: string, regex: '^.[A-Za-z_$][\w$]*.$' } }
metadata:
  fact: expr
  kind: member
  fields: { OF: object, NAME: index }
---
# [a, b]   Row[]
id: ts-list
language: typescript
rule: { any: [{ kind: array }, { kind: array_type }] }
metadata:
  fact: expr
  kind: list
  fields: { ITEMS: "*" }
---
# rows[i]
id: ts-subscript
language: typescript
rule: { kind: subscript_expression }
metadata:
  fact: expr
  kind: item
  fields: { OF: object, ITEMS: index }
---
# { ...defaults }
id: ts-spread-object
language: typescript
rule: { kind: spread_element }
metadata:
  fact: expr
  kind: typeof
  where: type
  fields: { OF: 0 }
---
# f(...rows)
id: ts-spread
language: typescript
rule: { kind: spread_element }
metadata:
  fact: expr
  kind: spread
---
# "a"   `a`
id: ts-string
language: typescript
rule: { any: [{ kind: string }, { kind: template_string }, { kind: template_literal_type }] }
metadata:
  fact: expr
  kind: builtin
  fields: { TEXT: . }
  set: { NAME: string }
---
# 1
id: ts-number
language: typescript
rule: { kind: number }
metadata:
  fact: expr
  kind: builtin
  where: type
  fields: { TEXT: . }
  set: { NAME: number }
---
# true
id: ts-boolean
language: typescript
rule: { any: [{ kind: "true" }, { kind: "false" }] }
metadata:
  fact: expr
  kind: builtin
  fields: { TEXT: . }
  set: { NAME: boolean }
---
# null   undefined
id: ts-null
language: typescript
rule: { any: [{ kind: "null" }, { kind: undefined }] }
metadata:
  fact: expr
  kind: builtin
  set: { NAME: "null" }
---
# /a/
id: ts-regex
language: typescript
rule: { kind: regex }
metadata:
  fact: expr
  kind: builtin
  set: { NAME: RegExp }
---
# Store<Row>
id: ts-generic
language: typescript
rule: { any: [{ kind: generic_type }, { kind: extends_clause }] }
metadata:
  fact: expr
  kind: item
  fields: { OF: name | value, ITEMS: type_arguments.* }
---
# row is Row
# The result of a guard has the type that it tests for as its argument.
id: ts-predicate
language: typescript
rule: { kind: type_predicate, has: { field: name, kind: identifier } }
metadata:
  fact: expr
  kind: item
  fields: { ITEMS: type }
  set: { OF: boolean }
---
# A & B
id: ts-intersection
language: typescript
rule: { kind: intersection_type }
metadata:
  fact: expr
  kind: intersection
  fields: { ITEMS: "*" }
---
# keyof Row
id: ts-keys
language: typescript
rule: { kind: index_type_query }
metadata:
  fact: expr
  kind: keyof
  fields: { OF: 0 }
---
# Api["save"]
id: ts-indexed-type
language: typescript
rule: { kind: lookup_type }
metadata:
  fact: expr
  kind: indexed
  fields: { OF: 0, KEY: 1 }
---
# T extends Row ? A : B
id: ts-conditional-type
language: typescript
rule: { kind: conditional_type }
metadata:
  fact: expr
  kind: conditional
  fields: { OF: left, PATTERN: right, THEN: consequence, ELSE: alternative }
---
# infer Item
id: ts-infer
language: typescript
rule: { kind: infer_type }
metadata:
  fact: expr
  kind: infer
  fields: { NAME: 0 }
---
# [row: Row]
id: ts-named-item
language: typescript
rule: { any: [{ kind: required_parameter }, { kind: optional_parameter }], inside: { kind: tuple_type }, not: { regex: '^\.\.\.' } }
metadata:
  fact: expr
  kind: same
  fields: { OF: type }
---
# A | B
id: ts-union
language: typescript
rule: { kind: union_type }
metadata:
  fact: expr
  kind: union
  fields: { ITEMS: "*" }
---
# [...Rows]
id: ts-spread-tuple
language: typescript
rule: { kind: tuple_type, regex: '^\[\s*\.\.\.', has: { kind: rest_type }, not: { has: { nthChild: 2 } } }
metadata:
  fact: expr
  kind: same
  fields: { OF: "0.0" }
---
# [A, B]
id: ts-tuple
language: typescript
rule: { kind: tuple_type }
metadata:
  fact: expr
  kind: tuple
  fields: { ITEMS: "*" }
---
# typeof store
id: ts-type-query
language: typescript
rule: { kind: type_query }
metadata:
  fact: expr
  kind: typeof
  fields: { OF: 0 }
---
# <T>(row: T) => U
id: ts-function-type
language: typescript
rule: { any: [{ kind: function_type }, { kind: call_signature }] }
metadata:
  fact: expr
  kind: function
  fields: { PARAMS: parameters.*, TYPE: return_type, TYPE_PARAMS: type_parameters.*.name }
---
# table.onSave = save   handlers[name] = save
id: ts-stored
language: typescript
rule: { kind: assignment_expression, regex: '=\s*[\w$.]+$' }
metadata:
  fact: use
  fields: { VALUE: right }
---
# save.bind(this)
id: ts-bound-function
language: typescript
rule: { kind: call_expression, regex: '^[\w$.#]+\.bind\([^()]*\)$' }
metadata:
  fact: use
  fields: { VALUE: function.object }
