# isinstance(x, Store)   isinstance(x, (Store, Cache))
id: py-type-test
language: python
rule: { kind: call, regex: '^isinstance\(' }
metadata:
  fact: narrowing
  kind: test
  needs: 'isinstance\('
  fields: { OF: arguments.0, TYPE: arguments.@tuple.* | arguments.1 }
---
# type(x) is Store
id: py-exact-type-test
language: python
rule: { kind: comparison_operator, regex: '^type\([\w.]+\) (is|==) [\w.]+$' }
metadata:
  fact: narrowing
  kind: test
  needs: 'type\([\w.]+\) (is|==) '
  fields: { OF: 0.arguments.0, TYPE: 1 }
---
# match x: case Store():
id: py-case-type-test
language: python
rule: { kind: case_clause, regex: '^case [\w.]+\([^|\n]*:' }
metadata:
  fact: narrowing
  kind: test
  fields: { OF: ^.^.subject, TYPE: 0.@class_pattern.0 | 0.0.0.0.0, WITHIN: consequence }
---
# not ok
id: py-not
language: python
rule: { kind: not_operator }
metadata:
  fact: narrowing
  kind: not
---
# a and b
id: py-and
language: python
rule: { kind: boolean_operator, has: { field: operator, regex: '^and$' } }
metadata:
  fact: narrowing
  kind: and
---
# a or b
id: py-or
language: python
rule: { kind: boolean_operator }
metadata:
  fact: narrowing
  kind: or
---
# (ok)
id: py-bracketed-test
language: python
rule: { kind: parenthesized_expression }
metadata:
  fact: narrowing
  kind: same
---
# if ok: … else: …   while ok: …
id: py-if
language: python
rule: { any: [{ kind: if_statement }, { kind: elif_clause }, { kind: while_statement }] }
metadata:
  fact: narrowing
  kind: branch
  fields: { TEST: condition, THEN: consequence | body, ELSE: alternative* }
---
# a if ok else b
id: py-choice
language: python
rule: { kind: conditional_expression }
metadata:
  fact: narrowing
  kind: branch
  fields: { TEST: 1, THEN: 0, ELSE: 2 }
---
# [a for a in rows if ok]
id: py-comprehension-test
language: python
rule: { kind: if_clause, not: { inside: { kind: case_clause } } }
metadata:
  fact: narrowing
  kind: branch
  fields: { TEST: 0, THEN: ^.body }
---
# assert ok
id: py-assertion
language: python
rule: { kind: assert_statement }
metadata:
  fact: narrowing
  kind: assertion
  fields: { TEST: 0 }
---
# return   continue   raise Failure
id: py-exit
language: python
rule: { any: [{ kind: return_statement }, { kind: continue_statement }, { kind: break_statement }, { kind: raise_statement }] }
metadata:
  fact: narrowing
  kind: exit
---
# …; return
id: py-exiting-block
language: python
rule: { any: [{ kind: block }, { kind: else_clause }] }
metadata:
  fact: narrowing
  kind: exit
  fields: { OF: -1 }
