# //go:build linux   //nolint   a cgo preamble   the package's documentation
id: go-kept-comment
language: go
rule:
  kind: comment
  any:
    - regex: '^//(go:|line |export |extern |nolint|lint:| \+build| Code generated| SPDX)'
    - precedes: { stopBy: { not: { kind: comment } }, any: [{ kind: package_clause }, { kind: import_declaration, regex: '^import "C"' }] }
metadata:
  fact: comment
  flags: [keep]
---
# // plain
id: go-comment
language: go
rule: { kind: comment }
metadata:
  fact: comment
---
# log.Debugf("…")
id: go-debug-statement
language: go
rule:
  kind: expression_statement
  regex: '^(\w+\.)?(log|logger|slog|klog)\.Debug\w*\('
  has: { kind: call_expression, has: { field: function, regex: '^[\w.]+$' } }
  inside: { kind: statement_list }
metadata:
  fact: noise
