# operator fun invoke(limit: Int), which runs when an instance is called
id: kotlin-invoke
language: kotlin
rule:
  kind: simple_identifier
  regex: '^invoke$'
  inside: { kind: function_declaration, has: { kind: modifiers, regex: '\b(operator|override)\b' }, inside: { kind: class_body } }
metadata:
  fact: hop
  kind: callee
  needs: '\bfun +(<[^(]*> *)?invoke\b'
  set: { OF: selftype }
---
# button.onClick = ::save
id: kotlin-assigned-callback
language: kotlin
rule: { kind: assignment, regex: '^[\w.]+ = ([a-z]\w*|[\w.]*::\w+)$', not: { regex: '= (null|true|false)$' } }
metadata:
  fact: hop
  kind: callee
  fields: { HOLDER: 0, HANDLER: -1 }
---
# onClick?.invoke(row)
id: kotlin-called-callback
language: kotlin
rule: { kind: call_expression, regex: '^[\w.]+\??\.invoke\([^()]*\)$' }
metadata:
  fact: hop
  kind: call
  fields: { HOLDER: "0.0" }
