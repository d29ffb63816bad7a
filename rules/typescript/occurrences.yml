# size = 1   box.size += 1   size++
id: ts-written
language: typescript
rule: { any: [{ kind: assignment_expression }, { kind: augmented_assignment_expression }, { kind: update_expression }] }
metadata:
  fact: occurrence
  kind: write
  fields: { OF: left | argument }
---
# x as Store   Shapes.Circle, as a type
id: ts-type-name
language: typescript
rule: { any: [{ kind: type_identifier }, { kind: nested_type_identifier }] }
metadata:
  fact: occurrence
  kind: type
  fields: { OF: . }
---
# outer: for (…) break outer
id: ts-label
language: typescript
rule: { kind: statement_identifier }
metadata:
  fact: occurrence
  kind: other
  fields: { OF: . }
