# x instanceof Store
id: ts-type-test
language: typescript
rule: { kind: binary_expression, has: { field: operator, regex: '^instanceof$' } }
metadata:
  fact: narrowing
  kind: test
  needs: instanceof
  fields: { OF: left, TYPE: right }
---
# shape.kind === "circle"
id: ts-tag-test
language: typescript
rule: { kind: binary_expression, regex: '^[\w$]+\??\.[\w$]+ ===? ["''][^"'']*["'']$' }
metadata:
  fact: narrowing
  kind: test
  fields: { OF: left.object, TAG: left.property, TEXT: right }
---
# shape.kind !== "circle"
id: ts-other-tag-test
language: typescript
rule: { kind: binary_expression, regex: '^[\w$]+\??\.[\w$]+ !==? ["''][^"'']*["'']$' }
metadata:
  fact: narrowing
  kind: test
  flags: [negated]
  fields: { OF: left.object, TAG: left.property, TEXT: right }
---
# switch (shape.kind) { case "circle": … }
id: ts-tag-case
language: typescript
rule:
  kind: switch_case
  has: { field: value, kind: string }
  inside: { inside: { has: { field: value, regex: '^\([\w$]+\??\.[\w$]+\)$' } } }
metadata:
  fact: narrowing
  kind: test
  fields: { OF: ^.^.value.0.object, TAG: ^.^.value.0.property, TEXT: value, WITHIN: . }
---
# isStore(x)
id: ts-guard-call
language: typescript
rule:
  kind: call_expression
  inside: { any: [{ kind: parenthesized_expression }, { kind: unary_expression }, { kind: binary_expression }, { kind: ternary_expression }] }
  regex: '^[\w$.]+\([\w$.]+\)$'
metadata:
  fact: narrowing
  kind: test
  fields: { OF: arguments.0, GUARD: . }
---
# !ok
id: ts-not
language: typescript
rule: { kind: unary_expression, regex: '^!' }
metadata:
  fact: narrowing
  kind: not
---
# a && b
id: ts-and
language: typescript
rule: { kind: binary_expression, has: { field: operator, regex: '^&&$' } }
metadata:
  fact: narrowing
  kind: and
---
# a || b
id: ts-or
language: typescript
rule: { kind: binary_expression, has: { field: operator, regex: '^\|\|$' } }
metadata:
  fact: narrowing
  kind: or
---
# (ok)
id: ts-bracketed-test
language: typescript
rule: { kind: parenthesized_expression }
metadata:
  fact: narrowing
  kind: same
---
# if (ok) … else …   ok ? a : b
id: ts-branch
language: typescript
rule: { any: [{ kind: if_statement }, { kind: ternary_expression }] }
metadata:
  fact: narrowing
  kind: branch
  fields: { TEST: condition, THEN: consequence, ELSE: alternative }
---
# while (ok) …, whose body may break, and so says nothing of the code after it
id: ts-loop-branch
language: typescript
rule: { kind: while_statement }
metadata:
  fact: narrowing
  kind: branch
  fields: { TEST: condition, THEN: body, EXTENT: body }
---
# return;   continue;   throw failure;
id: ts-exit
language: typescript
rule: { any: [{ kind: return_statement }, { kind: continue_statement }, { kind: break_statement }, { kind: throw_statement }] }
metadata:
  fact: narrowing
  kind: exit
---
# { …; return; }
id: ts-exiting-block
language: typescript
rule: { any: [{ kind: statement_block }, { kind: else_clause }] }
metadata:
  fact: narrowing
  kind: exit
  fields: { OF: -1 }
