# box.size = 1
id: swift-written
language: swift
rule: { kind: assignment }
metadata:
  fact: occurrence
  kind: write
  fields: { OF: target }
---
# var color: Color = .red
id: swift-declared-case
language: swift
rule: { kind: prefix_expression, regex: '^\.\w+$', inside: { kind: property_declaration, has: { kind: type_annotation } } }
metadata:
  fact: occurrence
  kind: member
  fields: { NAME: target, TYPE: ^.@type_annotation }
---
# color = .red   color == .red
id: swift-compared-case
language: swift
rule: { kind: prefix_expression, regex: '^\.\w+$', inside: { any: [{ kind: assignment }, { kind: equality_expression }] } }
metadata:
  fact: occurrence
  kind: member
  fields: { NAME: target, OF: < }
---
# switch color { case .red: … }
id: swift-matched-case
language: swift
rule: { kind: pattern, regex: '^((let|var) +)?\.\w', inside: { kind: switch_pattern } }
metadata:
  fact: occurrence
  kind: member
  fields: { NAME: '@simple_identifier', OF: ^switch_statement.expr }
---
# x as Box   @Clamped
id: swift-type-name
language: swift
rule: { kind: user_type }
metadata:
  fact: occurrence
  kind: type
  fields: { OF: . }
---
# Labels of parameters, tuples, cases and statements.
# func grow(by amount: Int)   (size: 1, 2)   case .mixed(size: let n)   outer: for … { break outer }
id: swift-label
language: swift
rule:
  any:
    - { kind: statement_label }
    - { kind: value_argument, regex: '^(\w+:)+$' }
    - kind: simple_identifier
      any:
        - { inside: { any: [{ kind: parameter }, { kind: lambda_parameter }] }, precedes: { kind: simple_identifier } }
        - { inside: { any: [{ kind: tuple_expression }, { kind: pattern }, { kind: enum_type_parameters }, { kind: attribute }] }, precedes: { regex: '^:$' } }
        - inside: { kind: tuple_type_item }
        - inside: { kind: control_transfer_statement, regex: '^(break|continue)\b' }
metadata:
  fact: occurrence
  kind: other
  fields: { OF: . }
---
# $level, which a wrapped property level gives
id: swift-projection
language: swift
rule: { kind: simple_identifier, regex: '^\$[A-Za-z_]' }
metadata:
  fact: occurrence
  kind: possible
  fields: { OF: . }
