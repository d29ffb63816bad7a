# $store->save(...)   Store::open(...)
id: php-method-closure
language: php
rule: { any: [{ kind: member_call_expression }, { kind: scoped_call_expression }, { kind: function_call_expression }], regex: '\(\.\.\.\)$' }
metadata:
  fact: expr
  kind: unknown
---
# $store->save($row)   $store?->save($row)   Store::open($path)
id: php-method-call
language: php
rule: { any: [{ kind: member_call_expression }, { kind: nullsafe_member_call_expression }, { kind: scoped_call_expression }], has: { field: name, kind: name } }
metadata:
  fact: expr
  kind: call
  fields: { OF: object | scope, NAME: name, ARGS: arguments.* }
---
# open($path)   Store\open($path)   $handler($request)
id: php-function-call
language: php
rule: { kind: function_call_expression, has: { field: function, any: [{ kind: name }, { kind: qualified_name }, { kind: relative_name }, { kind: variable_name }] } }
metadata:
  fact: expr
  kind: call
  fields: { OF: function, ARGS: arguments.* }
---
# new class { … }
id: php-new-unnamed
language: php
rule: { kind: object_creation_expression, has: { kind: anonymous_class } }
metadata:
  fact: expr
  kind: instance
  fields: { TYPE: "@anonymous_class" }
---
# new Store($path)   #[Route('/users')]
id: php-new
language: php
rule: { any: [{ kind: object_creation_expression }, { kind: attribute }], has: { nthChild: 1, any: [{ kind: name }, { kind: qualified_name }, { kind: relative_name }, { kind: variable_name }] } }
metadata:
  fact: expr
  kind: new
  fields: { OF: 0, ARGS: "@arguments.*" }
---
# grow(by: 1)
id: php-named-argument
language: php
rule: { kind: argument, has: { field: name, kind: name } }
metadata:
  fact: expr
  kind: named
  fields: { NAME: name, OF: -1 }
---
# grow(1)
id: php-argument
language: php
rule: { kind: argument }
metadata:
  fact: expr
  kind: same
  fields: { OF: -1 }
---
# $this
id: php-this
language: php
rule: { kind: variable_name, regex: '^\$this$' }
metadata:
  fact: expr
  kind: self
---
# parent::save()
# Unlike `super`, it passes over the traits of the class.
id: php-parent
language: php
rule: { kind: relative_scope, regex: "^parent$" }
metadata:
  fact: expr
  kind: same
  fields: { OF: ^declaration_list.^.@base_clause.0 }
---
# self::open()   new static
id: php-own-class
language: php
rule: { any: [{ kind: relative_scope }, { kind: name, regex: "^(self|static)$" }] }
metadata:
  fact: expr
  kind: selftype
---
# $store   Store
id: php-name
language: php
rule: { any: [{ kind: variable_name }, { kind: name }] }
metadata:
  fact: expr
  kind: name
---
# namespace\open
id: php-relative-name
language: php
rule: { kind: relative_name, not: { has: { kind: namespace_name } } }
metadata:
  fact: expr
  kind: name
  fields: { NAME: -1 }
---
# \App\Store
id: php-absolute-name
language: php
rule: { kind: qualified_name, regex: '^\\' }
metadata:
  fact: expr
  kind: same
  fields: { PARTS: "@namespace_name.* + -1" }
  set: { OF: 'import("").{PARTS}' }
---
# Rows\Row
id: php-qualified-name
language: php
rule: { kind: qualified_name }
metadata:
  fact: expr
  kind: quoted
  fields: { OF: . }
---
# Store::class
id: php-class-name
language: php
rule: { kind: class_constant_access_expression, regex: "::class$" }
metadata:
  fact: expr
  kind: same
  fields: { OF: 0 }
---
# $store->rows   Suit::Hearts
id: php-member
language: php
rule: { any: [{ kind: member_access_expression }, { kind: nullsafe_member_access_expression }, { kind: class_constant_access_expression }], regex: '(->|::)\s*\w+$' }
metadata:
  fact: expr
  kind: member
  fields: { OF: 0, NAME: -1 }
---
# self::$instance
id: php-static-property
language: php
rule: { kind: scoped_property_access_expression }
metadata:
  fact: expr
  kind: member
  fields: { OF: scope, NAME: name.0 }
---
# $rows[$id]
id: php-subscript
language: php
rule: { kind: subscript_expression }
metadata:
  fact: expr
  kind: item
  fields: { OF: 0 }
---
# [$first, $second]
id: php-array
language: php
rule: { kind: array_creation_expression }
metadata:
  fact: expr
  kind: list
  fields: { ITEMS: "*.-1" }
---
# $a ?? $b   $c ? $a : $b
id: php-either
language: php
rule: { any: [{ kind: binary_expression, has: { field: operator, regex: '^\?\?$' } }, { kind: conditional_expression }] }
metadata:
  fact: expr
  kind: union
  fields: { ITEMS: -2 + -1 }
---
# Row|Draft   Saver&Closes
id: php-union-type
language: php
rule: { any: [{ kind: union_type }, { kind: intersection_type }, { kind: type_list }] }
metadata:
  fact: expr
  kind: union
  fields: { ITEMS: "*" }
---
# match ($kind) { 1 => $a, default => $b }
id: php-match
language: php
rule: { kind: match_expression }
metadata:
  fact: expr
  kind: union
  fields: { ITEMS: body.*.return_expression }
---
# ($a)   $a = $b   clone $a   ?Row
id: php-unchanged
language: php
rule: { any: [{ kind: parenthesized_expression }, { kind: assignment_expression }, { kind: augmented_assignment_expression }, { kind: clone_expression }, { kind: optional_type }, { kind: named_type }] }
metadata:
  fact: expr
  kind: same
  fields: { OF: -1 }
---
# string   null
# `array`, `iterable` and `mixed` have no rule, which leaves a doc comment to say more.
id: php-primitive
language: php
rule: { any: [{ kind: primitive_type, regex: "^(string|int|float|bool|void|null|false)$" }, { kind: "null", regex: "^null$" }] }
metadata:
  fact: expr
  kind: builtin
---
# [$this, 'save']   [Store::class, 'open']
id: php-callable-array
language: php
rule: { kind: array_creation_expression, regex: '^(\[|array\()\s*(\$[\w>-]+|[\w\\]+::class)\s*,\s*[''"]\w+[''"][\s,]*[\])]$' }
metadata:
  fact: use
  fields: { OF: "0.0", NAME: 1.0.0 }
---
# $store->save(...)   open(...)
id: php-closure-reference
language: php
rule: { any: [{ kind: member_call_expression }, { kind: scoped_call_expression }, { kind: function_call_expression }], regex: '\(\.\.\.\)$' }
metadata:
  fact: use
  fields: { OF: object | scope, NAME: name | function }
---
# $row instanceof Draft
id: php-tested-class
language: php
rule: { kind: binary_expression, has: { field: operator, regex: "^instanceof$" } }
metadata:
  fact: use
  fields: { VALUE: right }
---
# What catch (Failure $failure) gives to its variable
id: php-caught
language: php
rule: { kind: catch_clause }
metadata:
  fact: expr
  kind: instance
  fields: { TYPE: type }
