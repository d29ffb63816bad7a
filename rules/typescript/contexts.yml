# { … } as Row   { … } satisfies Row
id: ts-asserted
language: typescript
rule: { any: [{ kind: as_expression }, { kind: satisfies_expression }], not: { regex: '\sas\s+const$' } }
metadata:
  fact: expected
  fields: { VALUE: 0, TYPE: -1 }
---
# <Row>{ … }
id: ts-prefix-asserted
language: typescript
rule: { kind: type_assertion, not: { regex: "^<const>" } }
metadata:
  fact: expected
  fields: { VALUE: 1, TYPE: "0.0" }
---
# store.options = { … }, but for module.exports, which wants no type
id: ts-assigned
language: typescript
rule:
  any: [{ kind: assignment_expression }, { kind: augmented_assignment_expression }]
  regex: '\{|=>'
  not: { regex: '^module\.exports\s*=' }
metadata:
  fact: expected
  fields: { VALUE: right, OF: left }
---
# function open(options: Options = { … })
id: ts-default-argument
language: typescript
rule: { kind: required_parameter, has: { field: value, regex: '\{|=>' } }
metadata:
  fact: expected
  fields: { VALUE: value, TYPE: type }
