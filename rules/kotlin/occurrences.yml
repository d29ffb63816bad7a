# box.size = 1   size++
id: kotlin-written
language: kotlin
rule:
  any:
    - { kind: assignment }
    - { any: [{ kind: postfix_expression }, { kind: prefix_expression }], regex: '^(\+\+|--)|(\+\+|--)$' }
metadata:
  fact: occurrence
  kind: write
  fields: { OF: 0 }
---
# "$size"
id: kotlin-interpolated
language: kotlin
rule: { kind: interpolated_identifier }
metadata:
  fact: occurrence
  kind: name
  fields: { NAME: . }
---
# shop.Box.Lid
id: kotlin-qualified-type
language: kotlin
rule: { kind: user_type, regex: '^\w+\.' }
metadata:
  fact: occurrence
  kind: quoted
  fields: { OF: . }
---
# x is Box   List<Box>   @Mark
id: kotlin-type-name
language: kotlin
rule: { kind: user_type }
metadata:
  fact: occurrence
  kind: type
  fields: { OF: . }
---
# The body stands where a result's type would.
# fun save() { … }
id: kotlin-body
language: kotlin
rule: { kind: function_body }
metadata:
  fact: occurrence
  kind: value
  fields: { OF: . }
---
# outer@ for (…) break@outer   set(value) { field = value }
id: kotlin-no-symbol
language: kotlin
rule:
  any:
    - { kind: label }
    - { kind: simple_identifier, regex: ^field$, not: { inside: { kind: navigation_suffix } }, inside: { any: [{ kind: getter }, { kind: setter }], stopBy: end } }
    - { kind: simple_identifier, inside: { kind: parameter, inside: { kind: function_type_parameters } } }
metadata:
  fact: occurrence
  kind: other
  fields: { OF: . }
