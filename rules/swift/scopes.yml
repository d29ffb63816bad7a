# extension [Row] { … }
id: swift-array-extension
language: swift
rule: { kind: class_declaration, has: { field: name, kind: array_type } }
metadata:
  fact: scope
  kind: extension
  fields: { IMPLEMENTS: "@inheritance_specifier*.0" }
  set: { OWNER: Array }
---
# extension Store: Saver { … }
id: swift-extension
language: swift
rule: { kind: class_declaration, has: { field: declaration_kind, regex: "^extension$" } }
metadata:
  fact: scope
  kind: extension
  fields: { OWNER: name, IMPLEMENTS: "@inheritance_specifier*.0" }
---
# { row in row.id }
id: swift-closure
language: swift
rule: { kind: lambda_literal, has: { kind: lambda_function_type } }
metadata:
  fact: scope
  kind: function
  fields: { PARAMS: type.@lambda_function_type_parameters.*, TYPE: type.return_type, RESULT: "@statements.-1" }
---
# { $0.id < $1.id }
id: swift-short-closure
language: swift
rule: { kind: lambda_literal }
metadata:
  fact: scope
  kind: function
  fields: { PARAMS: . + @statements, RESULT: "@statements.-1" }
---
# guard let row = found else { … }
id: swift-guard-else
language: swift
rule: { kind: statements, inside: { kind: guard_statement } }
metadata:
  fact: scope
  kind: block
  fields: { AS_OF: ^ }
---
# if let row = found { … } else { … }
id: swift-if
language: swift
rule: { kind: if_statement }
metadata:
  fact: scope
  kind: block
  fields: { OUTSIDE: "@else.>" }
---
# A body, and the statements that declare names for one
id: swift-block
language: swift
rule: { any: [{ kind: statements, not: { matches: only-if } }, { kind: while_statement }, { kind: for_statement }, { kind: switch_entry }, { kind: catch_block }] }
utils:
  only-if: { has: { kind: if_statement, all: [{ nthChild: 1 }, { nthChild: { position: 1, reverse: true } }] } }
metadata:
  fact: scope
  kind: block
---
# $0
id: swift-first-argument
language: swift
rule: { kind: lambda_literal }
metadata:
  fact: param
  flags: [optional]
  set: { NAME: $0 }
---
# $1
id: swift-second-argument
language: swift
rule: { kind: statements }
metadata:
  fact: param
  flags: [optional]
  set: { NAME: $1 }
---
# _ rows: Row...
id: swift-rest-parameter
language: swift
rule: { kind: parameter, regex: '\.\.\.$' }
metadata:
  fact: param
  flags: [rest]
  fields: { LABEL: "@simple_identifier", NAME: name, TYPE: "-1" }
---
# to path: String = "rows"
id: swift-optional-parameter
language: swift
rule: { kind: parameter, precedes: { regex: "^=$" } }
metadata:
  fact: param
  flags: [optional]
  fields: { LABEL: "@simple_identifier", NAME: name, TYPE: "-1" }
---
# to path: String
id: swift-parameter
language: swift
rule: { kind: parameter }
metadata:
  fact: param
  fields: { LABEL: "@simple_identifier", NAME: name, TYPE: "-1" }
---
# { (row: Row) in … }
id: swift-closure-parameter
language: swift
rule: { kind: lambda_parameter }
metadata:
  fact: param
  fields: { NAME: name, TYPE: type }
---
# radius: Length, in a case
id: swift-labelled-case-value
language: swift
rule:
  any: [{ kind: user_type }, { kind: optional_type }, { kind: array_type }, { kind: dictionary_type }, { kind: tuple_type }, { kind: function_type }, { kind: existential_type }]
  follows: { regex: "^:$" }
metadata:
  fact: param
  fields: { LABEL: "<", TYPE: . }
---
# Length, in case circle(Length)
id: swift-case-value
language: swift
rule: { any: [{ kind: user_type }, { kind: optional_type }, { kind: array_type }, { kind: dictionary_type }, { kind: tuple_type }, { kind: function_type }, { kind: existential_type }, { kind: metatype }] }
metadata:
  fact: param
  fields: { TYPE: . }
---
# .circle(let radius)   let .circle(radius)
id: swift-case-pattern
language: swift
rule: { kind: pattern, regex: '^(case )?((let|var) )?[\w.]*\.\w+\(' }
metadata:
  fact: pattern
  kind: tuple
  fields: { NAME: "@simple_identifier", ITEMS: "@pattern*" }
---
# (a, b)
id: swift-tuple-pattern
language: swift
rule: { kind: pattern, regex: '^(case )?((let|var) )?\(' }
metadata:
  fact: pattern
  kind: tuple
  fields: { ITEMS: "@pattern*" }
---
# row   let row
id: swift-name-pattern
language: swift
rule: { kind: pattern, regex: '^((case +)?(let|var) +)?[^\s.(]+$' }
metadata:
  fact: pattern
  kind: same
  fields: { OF: "@simple_identifier" }
---
# .point   1...5   is Store
id: swift-other-pattern
language: swift
rule: { kind: pattern }
metadata:
  fact: pattern
  kind: ignore
---
# import Foundation
id: swift-import
language: swift
rule: { kind: import_declaration }
metadata:
  fact: import
  fields: { MODULE: "@identifier.0" }
---
# return row
id: swift-return
language: swift
rule: { kind: control_transfer_statement, regex: '^return\b' }
metadata:
  fact: return
  fields: { VALUE: result }
