# /** doc */   // NOSONAR
id: java-kept-comment
language: java
rule: { any: [{ kind: line_comment }, { kind: block_comment }], regex: '^(/\*\*|///|/[/*]\s*(NOSONAR|NOPMD|CHECKSTYLE|noinspection|@formatter|SPDX))' }
metadata:
  fact: comment
  flags: [keep]
---
# // plain
id: java-comment
language: java
rule: { any: [{ kind: line_comment }, { kind: block_comment }] }
metadata:
  fact: comment
---
# @Override
id: java-annotation
language: java
rule: { any: [{ kind: marker_annotation }, { kind: annotation }] }
metadata:
  fact: decorator
---
# log.debug("…");
id: java-debug-statement
language: java
rule:
  kind: expression_statement
  regex: '^(log|logger|LOG|LOGGER)\.(debug|trace)\('
  has: { kind: method_invocation, has: { field: object, kind: identifier } }
  inside: { any: [{ kind: block }, { kind: constructor_body }] }
metadata:
  fact: noise
