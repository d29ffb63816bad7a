# hooks->save = on_save
id: c-assigned-callback
language: c
rule: { kind: assignment_expression, regex: '^[\w.>-]+[.>]\w+ = &?[a-z_]\w*$', not: { regex: '= (true|false|nullptr)$' } }
metadata:
  fact: hop
  kind: callee
  fields: { HOLDER: left, HANDLER: right }
---
# struct hooks hooks = { .save = on_save }
id: c-stored-callback
language: c
rule:
  kind: initializer_pair
  regex: '^\.\w+\s*=\s*&?[a-z_]\w*$'
  inside: { inside: { kind: init_declarator, regex: '^\w+\s*=' } }
metadata:
  fact: hop
  kind: callee
  fields: { VARIABLE: ^.^.declarator, FIELD: designator.0, HANDLER: value }
  set: { HOLDER: "{VARIABLE}.{FIELD}" }
