# Saver.super.save(row)
id: java-interface-super-call
language: java
rule: { kind: method_invocation, regex: '^[\w.]+\.super\.\w+\(', has: { kind: super } }
metadata:
  fact: expr
  kind: call
  fields: { NAME: name, ARGS: arguments.* }
  set: { OF: super }
---
# store.save(row)
id: java-call
language: java
rule: { kind: method_invocation }
metadata:
  fact: expr
  kind: call
  fields: { OF: object, NAME: name, ARGS: arguments.*, TYPE_ARGS: type_arguments.* }
---
# this(path)   super(path)
id: java-constructor-call
language: java
rule: { kind: explicit_constructor_invocation }
metadata:
  fact: expr
  kind: call
  fields: { OF: constructor, ARGS: arguments.* }
---
# new Store<>(path) { … }
id: java-new
language: java
rule: { kind: object_creation_expression }
metadata:
  fact: expr
  kind: new
  fields: { OF: type, ARGS: arguments.*, BODY: "@class_body" }
---
# Outer.this
id: java-outer-self
language: java
rule: { kind: field_access, has: { field: field, kind: this } }
metadata:
  fact: expr
  kind: instance
  fields: { TYPE: object }
---
# open().rows   Map.Entry
id: java-member
language: java
rule: { any: [{ kind: field_access }, { kind: scoped_type_identifier }] }
metadata:
  fact: expr
  kind: member
  fields: { OF: 0, NAME: -1 }
---
# var
id: java-inferred-type
language: java
rule: { kind: type_identifier, regex: "^var$" }
metadata:
  fact: expr
  kind: unknown
---
# $size
id: java-name
language: java
rule: { any: [{ kind: identifier }, { kind: type_identifier }] }
metadata:
  fact: expr
  kind: name
---
# super.save()
id: java-super
language: java
rule: { kind: super }
metadata:
  fact: expr
  kind: super
---
# (Store) x
id: java-cast
language: java
rule: { kind: cast_expression }
metadata:
  fact: expr
  kind: instance
  fields: { TYPE: type }
---
# a == b   !a   x instanceof Y   true
id: java-boolean
language: java
rule:
  any:
    - { kind: binary_expression, has: { field: operator, regex: '^([=!<>]=|[<>]|&&|\|\|)$' } }
    - { kind: unary_expression, regex: "^!" }
    - kind: instanceof_expression
    - kind: "true"
    - kind: "false"
metadata:
  fact: expr
  kind: builtin
  set: { NAME: boolean }
---
# -size   ~mask
id: java-signed
language: java
rule: { kind: unary_expression }
metadata:
  fact: expr
  kind: arithmetic
  fields: { ITEMS: operand }
---
# "a"   "a" + b
id: java-string
language: java
rule:
  any:
    - kind: string_literal
    - { kind: binary_expression, regex: '^"|"$|"\s*\+|\+\s*"' }
metadata:
  fact: expr
  kind: builtin
  set: { NAME: String }
---
# a + b
id: java-arithmetic
language: java
rule: { kind: binary_expression, has: { field: operator, regex: '^[-+*/%&|^]$' } }
metadata:
  fact: expr
  kind: arithmetic
  fields: { ITEMS: left + right }
---
# a << b   a ? b : c   A | B, in a catch
id: java-either
language: java
rule: { any: [{ kind: binary_expression }, { kind: ternary_expression }, { kind: catch_type }] }
metadata:
  fact: expr
  kind: union
  fields: { ITEMS: consequence | 0 + -1 }
---
# switch (x) { case 1 -> a; default -> b; }
id: java-switched
language: java
rule: { kind: switch_expression }
metadata:
  fact: expr
  kind: union
  fields: { ITEMS: body.@switch_rule*.@expression_statement.0 }
---
# (x)   a = b   a++   ? extends Row
id: java-unchanged
language: java
rule:
  {
    any:
      [
        { kind: parenthesized_expression },
        { kind: assignment_expression },
        { kind: update_expression },
        { kind: wildcard },
      ],
  }
metadata:
  fact: expr
  kind: same
  fields: { OF: left | -1 }
---
# 1L
id: java-long
language: java
rule:
  {
    any:
      [
        { kind: decimal_integer_literal },
        { kind: hex_integer_literal },
        { kind: octal_integer_literal },
        { kind: binary_integer_literal },
      ],
    regex: "[lL]$",
  }
metadata:
  fact: expr
  kind: builtin
  set: { NAME: long }
---
# 1
id: java-int
language: java
rule:
  {
    any:
      [
        { kind: decimal_integer_literal },
        { kind: hex_integer_literal },
        { kind: octal_integer_literal },
        { kind: binary_integer_literal },
      ],
  }
metadata:
  fact: expr
  kind: builtin
  set: { NAME: int }
---
# 1.5f
id: java-float
language: java
rule: { kind: decimal_floating_point_literal, regex: "[fF]$" }
metadata:
  fact: expr
  kind: builtin
  set: { NAME: float }
---
# 1.5
id: java-double
language: java
rule: { kind: decimal_floating_point_literal }
metadata:
  fact: expr
  kind: builtin
  set: { NAME: double }
---
# 'a'
id: java-char
language: java
rule: { kind: character_literal }
metadata:
  fact: expr
  kind: builtin
  set: { NAME: char }
---
# null
id: java-null
language: java
rule: { kind: null_literal }
metadata:
  fact: expr
  kind: builtin
  set: { NAME: "null" }
---
# Store.class
id: java-class-literal
language: java
rule: { kind: class_literal }
metadata:
  fact: expr
  kind: instance
  fields: { CLASS: 0 }
  set: { TYPE: "Class<{CLASS}>" }
---
# Store::new
id: java-constructor-value
language: java
rule: { kind: method_reference, regex: "::new$" }
metadata:
  fact: expr
  kind: instance
  fields: { CLASS: 0 }
  set: { TYPE: "() => {CLASS}" }
---
# Store::save
id: java-method-value
language: java
rule: { kind: method_reference }
metadata:
  fact: expr
  kind: method
  fields: { OF: 0, NAME: -1 }
---
# rows[i]
id: java-subscript
language: java
rule: { kind: array_access }
metadata:
  fact: expr
  kind: item
  fields: { OF: array }
---
# List<? extends Row>
id: java-generic
language: java
rule: { kind: generic_type }
metadata:
  fact: expr
  kind: item
  fields: { OF: 0, ITEMS: -1.* }
---
# List<?>[]
id: java-array-type
language: java
rule: { kind: array_type }
metadata:
  fact: expr
  kind: list
  fields: { ITEMS: element }
---
# new Row[3]
id: java-new-array
language: java
rule: { kind: array_creation_expression }
metadata:
  fact: expr
  kind: instance
  fields: { ELEMENT: type }
  set: { TYPE: "{ELEMENT}[]" }
---
# Store::new
id: java-constructor-reference
language: java
rule: { kind: method_reference, regex: "::new$" }
metadata:
  fact: use
  fields: { VALUE: 0 }
---
# Store::save
id: java-method-reference
language: java
rule: { kind: method_reference }
metadata:
  fact: use
  fields: { OF: 0, NAME: -1 }
---
# this.format = row -> …
id: java-assigned-function
language: java
rule: { kind: lambda_expression, inside: { kind: assignment_expression } }
metadata:
  fact: expected
  fields: { VALUE: ., OF: ^.left }
---
# (Format) row -> …
id: java-cast-function
language: java
rule: { kind: lambda_expression, inside: { kind: cast_expression } }
metadata:
  fact: expected
  fields: { VALUE: ., TYPE: ^.type }
