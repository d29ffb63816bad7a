# class Store: Base, Saver { … }   actor Cache { … }
id: swift-class
language: swift
rule: { kind: class_declaration, has: { field: declaration_kind, regex: "^(class|actor)$" } }
metadata:
  fact: def
  kind: class
  fields: { NAME: name, EXTENDS: "@inheritance_specifier*.0", BODY: body }
---
# struct Row { … }
id: swift-struct
language: swift
rule: { kind: class_declaration, has: { field: declaration_kind, regex: "^struct$" } }
metadata:
  fact: def
  kind: struct
  fields: { NAME: name, EXTENDS: "@inheritance_specifier*.0", BODY: body }
---
# enum Shape { … }
id: swift-enum
language: swift
rule: { kind: class_declaration, has: { field: declaration_kind, regex: "^enum$" } }
metadata:
  fact: def
  kind: enum
  fields: { NAME: name, EXTENDS: "@inheritance_specifier*.0", BODY: body }
---
# protocol Saver: Named { … }
id: swift-protocol
language: swift
rule: { kind: protocol_declaration }
metadata:
  fact: def
  kind: interface
  fields: { NAME: name, EXTENDS: "@inheritance_specifier*.0", BODY: body }
---
# typealias Rows = [Row]
id: swift-alias
language: swift
rule: { kind: typealias_declaration }
metadata:
  fact: def
  kind: type
  fields: { NAME: name, TYPE: value }
---
# associatedtype Item: Named
id: swift-associated-type
language: swift
rule: { kind: associatedtype_declaration }
metadata:
  fact: def
  kind: type
  fields: { NAME: name, TYPE: must_inherit }
---
# <T: Saver>
id: swift-type-parameter
language: swift
rule: { kind: type_parameter }
metadata:
  fact: def
  kind: type_parameter
  fields: { NAME: "0", TYPE: "1" }
---
# func save<T>(_ row: T) where T: Named
id: swift-where
language: swift
rule: { kind: inheritance_constraint, regex: '^\w+\s*:', not: { regex: '^Self\b' }, inside: { inside: { inside: { any: [{ kind: function_declaration }, { kind: init_declaration }] } } } }
metadata:
  fact: def
  kind: type_parameter
  flags: [narrows]
  fields: { NAME: "0", TYPE: "1" }
---
# case circle(radius: Length)
# A case with values is a struct that stands for its enum.
id: swift-case-with-values
language: swift
rule: { kind: enum_entry, has: { kind: enum_type_parameters }, not: { has: { regex: "^,$" } } }
metadata:
  fact: def
  kind: struct
  fields: { NAME: name, TYPE: ^.^.name, PARAMS: "@enum_type_parameters.name*" }
---
# case point, line
id: swift-case
language: swift
rule: { kind: enum_entry }
metadata:
  fact: def
  kind: field
  flags: [throughout]
  fields: { NAME: "@simple_identifier*" }
  set: { TYPE: selftype }
---
# private func check() { … }
id: swift-private-function
language: swift
rule: { kind: function_declaration, has: { kind: modifiers, regex: '\b(file)?private\b' } }
metadata:
  fact: def
  kind: function
  flags: [private]
  fields: { NAME: name, PARAMS: "@parameter*", TYPE: return_type, BODY: body }
---
# func save(_ row: Row, to path: String) -> Id { … }
id: swift-function
language: swift
rule: { kind: function_declaration }
metadata:
  fact: def
  kind: function
  fields: { NAME: name, PARAMS: "@parameter*", TYPE: return_type, BODY: body }
---
# func save(_ row: Row), in a protocol
id: swift-requirement
language: swift
rule: { kind: protocol_function_declaration }
metadata:
  fact: def
  kind: method
  flags: [abstract]
  fields: { NAME: name, PARAMS: "@parameter*", TYPE: return_type }
---
# macro stringify(_ value: Int) -> String = #externalMacro(…)
id: swift-macro
language: swift
rule: { kind: macro_declaration }
metadata:
  fact: def
  kind: function
  flags: [macro, unbound]
  fields: { NAME: "@simple_identifier", PARAMS: "@parameter*", BODY: definition }
---
# init(path: String) { … }
id: swift-initialiser
language: swift
rule: { kind: init_declaration }
metadata:
  fact: def
  kind: method
  flags: [constructs]
  fields: { PARAMS: "@parameter*", BODY: body }
  set: { NAME: init }
---
# deinit { … }
id: swift-deinitialiser
language: swift
rule: { kind: deinit_declaration }
metadata:
  fact: def
  kind: method
  fields: { BODY: body }
  set: { NAME: deinit }
---
# subscript(id: Id) -> Row { … }
id: swift-subscript
language: swift
rule: { kind: subscript_declaration }
metadata:
  fact: def
  kind: method
  fields: { PARAMS: "@parameter*", TYPE: return_type, BODY: "@computed_property" }
  set: { NAME: subscript }
---
# var rows: [Row] = []   var first: Row { … }, in a type
id: swift-property
language: swift
rule: { any: [{ kind: property_declaration }, { kind: protocol_property_declaration }], inside: { any: [{ kind: class_body }, { kind: enum_class_body }, { kind: protocol_body }] } }
metadata:
  fact: def
  kind: variable
  flags: [throughout]
  fields:
    NAME: "@pattern*"
    TYPE: "@type_annotation"
    VALUE: value*
    BODY: "value | computed_value | @willset_didset_block | @protocol_property_requirements"
---
# let (a, b) = pair
id: swift-variable
language: swift
rule: { kind: property_declaration }
metadata:
  fact: def
  kind: variable
  fields: { NAME: "@pattern*", TYPE: "@type_annotation", VALUE: value*, BODY: value | computed_value }
---
# if let row = found   guard let row = found
# The grammar lays these out flat. Starting at the value keeps the new name out of it.
id: swift-unwrapped
language: swift
rule: { kind: value_binding_pattern, precedes: { kind: simple_identifier, precedes: { regex: "^=$" } }, inside: { any: [{ kind: if_statement }, { kind: guard_statement }, { kind: while_statement }] } }
metadata:
  fact: def
  kind: variable
  each: ">.>"
  fields: { NAME: "/>", VALUE: . }
---
# if let row: Row = found
id: swift-typed-unwrapped
language: swift
rule: { kind: value_binding_pattern, precedes: { kind: simple_identifier, precedes: { kind: type_annotation } }, inside: { any: [{ kind: if_statement }, { kind: guard_statement }, { kind: while_statement }] } }
metadata:
  fact: def
  kind: variable
  each: ">.>.>"
  fields: { NAME: "/>", TYPE: "<" }
---
# case let store as Store:   catch let error as Failure
id: swift-cast-variable
language: swift
rule: { kind: pattern, regex: '^(let|var) \w+ as ', has: { kind: pattern } }
metadata:
  fact: def
  kind: variable
  fields: { NAME: "@pattern", TYPE: "-1" }
---
# if case .circle(let radius) = shape
id: swift-matched-variable
language: swift
rule: { kind: pattern, inside: { any: [{ kind: if_statement }, { kind: guard_statement }, { kind: while_statement }] } }
metadata:
  fact: def
  kind: variable
  fields: { NAME: . }
---
# case .circle(let radius):
id: swift-case-variable
language: swift
rule: { kind: switch_pattern, regex: '\b(let|var)\b' }
metadata:
  fact: def
  kind: variable
  fields: { NAME: "0", VALUE: ^.^.expr }
---
# catch let failure   catch Failure.missing(let id)
id: swift-caught-variable
language: swift
rule: { kind: pattern, regex: '\b(let|var)\b', inside: { kind: catch_block } }
metadata:
  fact: def
  kind: variable
  fields: { NAME: . }
---
# { [store = open()] in … }
id: swift-captured-variable
language: swift
rule: { kind: capture_list_item, has: { regex: "^=$" } }
metadata:
  fact: def
  kind: variable
  fields: { NAME: "@simple_identifier", VALUE: -1 }
---
# set(size) { … }   willSet(size) { … }
id: swift-accessor-parameter
language: swift
rule: { any: [{ kind: computed_setter }, { kind: willset_clause }, { kind: didset_clause }], has: { kind: simple_identifier } }
metadata:
  fact: def
  kind: variable
  fields: { NAME: "@simple_identifier", WITHIN: . }
---
# catch { … }
id: swift-caught
language: swift
rule: { kind: catch_block, not: { has: { kind: pattern } } }
metadata:
  fact: def
  kind: variable
  flags: [throughout]
  fields: { WITHIN: . }
  set: { NAME: error }
---
# for row in rows { … }
id: swift-loop-variable
language: swift
rule: { kind: for_statement }
metadata:
  fact: def
  kind: variable
  fields: { NAME: item, EACH: collection }
