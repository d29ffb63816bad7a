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
---
# (row: Row, ...rest: Row[]) => void   [row: Row]   { [key: string]: Row }
id: ts-described-parameter
language: typescript
rule:
  any:
    - kind: index_signature
    - any: [{ kind: required_parameter }, { kind: optional_parameter }]
      inside:
        any:
          - kind: tuple_type
          - inside: { any: [{ kind: function_type }, { kind: constructor_type }, { kind: call_signature }, { kind: construct_signature }] }
      regex: '^(\.\.\.)?[\w$]+\??\s*:'
metadata:
  fact: occurrence
  kind: other
  fields: { OF: name | pattern }
---
# Api["save"]
id: ts-indexed-key
language: typescript
rule: { kind: lookup_type, regex: '["'']\]$' }
metadata:
  fact: occurrence
  kind: member
  fields: { NAME: 1, TYPE: 0 }
  cut: { NAME: '["'']([\w$]+)["'']' }
---
# Pick<Box, "size" | "colour">
id: ts-picked-key
language: typescript
rule: { kind: generic_type, regex: '^(Pick|Omit)<', has: { field: type_arguments, has: { nthChild: 2, regex: '^[\s|]*(["''][\w$]+["''][\s|]*)+$' } } }
metadata:
  fact: occurrence
  kind: member
  fields: { NAME: type_arguments.1, TYPE: type_arguments.0 }
  cut: { NAME: '["'']([\w$]+)["'']' }
---
# error instanceof Failure
id: ts-tested-class
language: typescript
rule: { kind: binary_expression, has: { field: operator, regex: "^instanceof$" } }
metadata:
  fact: occurrence
  kind: value
  needs: instanceof
  fields: { OF: right }
---
# interface Tagged { [tag]: string }
id: ts-computed-key
language: typescript
rule: { kind: computed_property_name }
metadata:
  fact: occurrence
  kind: value
  fields: { OF: 0 }
---
# this.name = "TimeoutError"   Button.displayName = "Button"
id: ts-display-name
language: typescript
rule:
  kind: string
  inside:
    kind: assignment_expression
    regex: '^(this\.name\s*=\s*["''][A-Z]\w*(Error|Exception)|[\w$.]+\.displayName\s*=\s*["''][\w$.]+)["'']$'
metadata:
  fact: occurrence
  kind: prose
  fields: { OF: . }
---
# (row: unknown) => row is Row
id: ts-described-predicate
language: typescript
rule: { kind: type_predicate, inside: { kind: function_type } }
metadata:
  fact: occurrence
  kind: other
  fields: { OF: name }
