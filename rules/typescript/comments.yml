# /** doc */   // @ts-expect-error   /// <reference …>   /*! licence */
id: ts-kept-comment
language: typescript
rule:
  kind: comment
  regex: '^(/\*[*!]|///|/[/*]\s*([@#]|eslint|prettier-|biome-|oxlint|tslint|deno-|istanbul|c8 |v8 |global |webpack|SPDX))'
metadata:
  fact: comment
  flags: [keep]
---
# // plain
id: ts-comment
language: typescript
rule: { kind: comment }
metadata:
  fact: comment
---
# @Injectable()
id: ts-decorator
language: typescript
rule: { kind: decorator }
metadata:
  fact: decorator
---
# console.log(x);
# Only as a whole statement of a block, so that no branch loses its body.
id: ts-debug-statement
language: typescript
rule:
  kind: expression_statement
  regex: '^console\.(log|debug|trace|dir)\('
  has: { kind: call_expression, has: { field: function, regex: '^console\.\w+$' } }
  inside: { any: [{ kind: statement_block }, { kind: program }, { kind: switch_case }, { kind: switch_default }] }
metadata:
  fact: noise
