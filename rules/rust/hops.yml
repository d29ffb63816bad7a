# Hooks { save: on_save }
id: rust-stored-callback
language: rust
rule: { kind: field_initializer, regex: '^\w+: [a-z_][\w:]*$' }
metadata:
  fact: hop
  kind: callee
  fields: { STRUCT: ^.^.name, FIELD: field, HANDLER: value }
  set: { HOLDER: "{STRUCT}.{FIELD}" }
---
# (self.save)(row)
id: rust-called-callback
language: rust
rule: { kind: call_expression, has: { field: function, regex: '^\([\w.]+\)$' } }
metadata:
  fact: hop
  kind: call
  fields: { HOLDER: function.0 }
