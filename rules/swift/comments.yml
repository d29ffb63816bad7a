# /// doc   // swift-tools-version:5.9   // swiftlint:disable
id: swift-kept-comment
language: swift
rule: { any: [{ kind: comment }, { kind: multiline_comment }], regex: '^(///|/\*\*|//\s*(swift-tools-version|swift-format-ignore|swiftlint:|swiftformat:|sourcery:|SPDX))' }
metadata:
  fact: comment
  flags: [keep]
---
# // plain
id: swift-comment
language: swift
rule: { any: [{ kind: comment }, { kind: multiline_comment }] }
metadata:
  fact: comment
---
# @MainActor
id: swift-attribute
language: swift
rule: { kind: attribute, inside: { kind: modifiers } }
metadata:
  fact: decorator
---
# debugPrint(row)   logger.debug("…")
id: swift-debug-statement
language: swift
rule:
  kind: call_expression
  regex: '^(debugPrint|(self\.)?(log|logger)\.(debug|trace))\('
  has: { nthChild: 1, any: [{ kind: simple_identifier }, { kind: navigation_expression }], regex: '^[\w.]+$' }
  inside: { kind: statements }
  not: { precedes: { regex: "^;$" } }
metadata:
  fact: noise
