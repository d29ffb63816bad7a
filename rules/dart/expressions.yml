# store.save(row). A chain is a flat list of steps, so each step stands for the chain up to itself.
id: dart-call
language: dart
rule: { kind: selector, has: { kind: argument_part }, not: { inside: { kind: switch_label } } }
metadata:
  fact: expr
  kind: call
  fields: { OF: "<", ARGS: 0.@arguments.* }
---
# Store()..save(row)
id: dart-cascade-call
language: dart
rule: { kind: cascade_section, regex: '^\??\.\.\w+\(' }
metadata:
  fact: expr
  kind: call
  fields: { OF: ^.@cascade_section.<, NAME: "0.0", ARGS: 1.@arguments.* }
---
# Cache() : super(rows)
id: dart-base-constructor
language: dart
rule: { kind: initializer_list_entry, regex: '^super\(' }
metadata:
  fact: expr
  kind: call
  fields: { ARGS: "@arguments.*" }
  set: { OF: super }
---
# const Store.empty()   new Store.open(path)
id: dart-named-new
language: dart
rule: { any: [{ kind: new_expression }, { kind: const_object_expression }], regex: '^\w+\s+[\w$]+\.[\w$]+\(' }
metadata:
  fact: expr
  kind: call
  fields: { OF: "@type_identifier", NAME: "@arguments.<", ARGS: "@arguments.*" }
---
# const Store()   new Store(rows)
id: dart-new
language: dart
rule: { any: [{ kind: new_expression }, { kind: const_object_expression }] }
metadata:
  fact: expr
  kind: new
  fields: { OF: "@type_identifier", ARGS: "@arguments.*" }
---
# store.rows   store?.rows   super.rows
id: dart-member
language: dart
rule: { any: [{ kind: selector }, { kind: unconditional_assignable_selector }, { kind: conditional_assignable_selector }], regex: '^\??\.' }
metadata:
  fact: expr
  kind: member
  fields: { OF: "<", NAME: "@identifier | 0.@identifier" }
---
# rows[0]
id: dart-index
language: dart
rule: { kind: selector, regex: '^\??\[' }
metadata:
  fact: expr
  kind: item
  fields: { OF: "<" }
---
# store!
id: dart-asserted
language: dart
rule: { kind: selector, regex: "^!$" }
metadata:
  fact: expr
  kind: same
  fields: { OF: "<" }
---
# grow(by: 1)
id: dart-named-argument
language: dart
rule: { kind: named_argument }
metadata:
  fact: expr
  kind: named
  fields: { NAME: '0.0', OF: '@cascade_section.< | -1' }
---
# box..size = 1
id: dart-cascade-member
language: dart
rule: { kind: cascade_selector, regex: '^\w' }
metadata:
  fact: expr
  kind: member
  fields: { OF: ^.^.@cascade_section.<, NAME: 0 }
---
# shop.Box, as a type or an annotation
id: dart-prefixed-name
language: dart
rule: { any: [{ kind: type_identifier }, { kind: identifier }], follows: { regex: '^\.$', follows: { any: [{ kind: type_identifier }, { kind: identifier }, { kind: scoped_identifier }] } } }
metadata:
  fact: expr
  kind: member
  fields: { OF: <, NAME: . }
---
# size   Box
id: dart-name
language: dart
rule: { any: [{ kind: identifier }, { kind: type_identifier }, { kind: identifier_dollar_escaped }] }
metadata:
  fact: expr
  kind: name
---
# x as Box
id: dart-cast
language: dart
rule: { kind: type_cast_expression }
metadata:
  fact: expr
  kind: instance
  fields: { TYPE: '@type_cast.@type_identifier' }
---
# await open()   (store)   an argument
id: dart-last
language: dart
rule:
  {
    any:
      [
        {
          any:
            [
              { kind: await_expression },
              { kind: parenthesized_expression },
              { kind: argument },
            ],
        },
        { kind: unary_expression, regex: '^await\b' },
      ],
  }
metadata:
  fact: expr
  kind: same
  fields: { OF: "@cascade_section.< | -1" }
---
# super
id: dart-super
language: dart
rule: { kind: super }
metadata:
  fact: expr
  kind: super
