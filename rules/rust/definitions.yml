# fn deref(&self) -> &Self::Target
# Its result is read from the `type Target` beside it, where the type's arguments are still known.
id: rust-deref
language: rust
rule: { kind: function_item, regex: '^fn deref\(', inside: { has: { kind: type_item } } }
metadata:
  fact: def
  kind: function
  fields: { NAME: name, TYPE: ^.@type_item.type, BODY: body }
---
# fn open<T>(path: &str) -> Store { … }
id: rust-function
language: rust
rule: { kind: function_item }
metadata:
  fact: def
  kind: function
  fields: { NAME: name, PARAMS: parameters.*, TYPE: return_type, BODY: body }
---
# fn save(&self);   in a trait or an extern block
id: rust-signature
language: rust
rule: { kind: function_signature_item }
metadata:
  fact: def
  kind: function
  flags: [abstract]
  fields: { NAME: name, PARAMS: parameters.*, TYPE: return_type }
---
# macro_rules! retry { … }
id: rust-macro
language: rust
rule: { kind: macro_definition }
metadata:
  fact: def
  kind: function
  flags: [macro, unbound]
  fields: { NAME: name, BODY: "@macro_rule" }
---
# struct Store { … }   struct Id(u32);
id: rust-struct
language: rust
rule: { any: [{ kind: struct_item }, { kind: union_item }] }
metadata:
  fact: def
  kind: struct
  fields: { NAME: name, PARAMS: "@ordered_field_declaration_list.type*", BODY: "@field_declaration_list" }
  set: { TYPE: $derived<this> }
---
# enum Shape { … }
id: rust-enum
language: rust
rule: { kind: enum_item }
metadata:
  fact: def
  kind: enum
  fields: { NAME: name, BODY: body }
  set: { TYPE: $derived<this> }
---
# Circle(Radius)   Square { side: Length }
# A variant with fields is a struct that stands for its enum.
id: rust-variant
language: rust
rule: { kind: enum_variant, has: { field: body, regex: '^[({]' } }
metadata:
  fact: def
  kind: struct
  fields: { NAME: name, TYPE: ^.^.name, PARAMS: "@ordered_field_declaration_list.type*", BODY: "@field_declaration_list" }
---
# Point, in an enum
id: rust-unit-variant
language: rust
rule: { kind: enum_variant }
metadata:
  fact: def
  kind: field
  flags: [throughout]
  fields: { NAME: name }
  set: { TYPE: selftype }
---
# trait Saver: Named { … }
id: rust-trait
language: rust
rule: { kind: trait_item }
metadata:
  fact: def
  kind: interface
  fields: { NAME: name, EXTENDS: bounds.@type_identifier* + bounds.@scoped_type_identifier* + bounds.@generic_type*, BODY: body }
---
# type Rows = Vec<Row>;   type Item: Named;
id: rust-type
language: rust
rule: { any: [{ kind: type_item }, { kind: associated_type }] }
metadata:
  fact: def
  kind: type
  fields: { NAME: name, TYPE: type | bounds }
---
# <'a, T: Saver, U = Row>
# Lifetimes do not count, since a use may leave them out.
id: rust-type-parameter
language: rust
rule: { any: [{ kind: type_identifier }, { kind: constrained_type_parameter }, { kind: optional_type_parameter }, { kind: const_parameter }], regex: "^[^']", inside: { kind: type_parameters } }
metadata:
  fact: def
  kind: type_parameter
  fields: { NAME: name.left | left | name | ., TYPE: bounds | name.bounds, DEFAULT: default_type }
---
# where T: Saver
id: rust-where
language: rust
rule: { kind: where_predicate, has: { field: left, kind: type_identifier } }
metadata:
  fact: def
  kind: type_parameter
  flags: [narrows]
  fields: { NAME: left, TYPE: bounds }
---
# rows: Vec<Row>, in a struct
id: rust-field
language: rust
rule: { kind: field_declaration }
metadata:
  fact: def
  kind: field
  flags: [throughout]
  fields: { NAME: name, TYPE: type }
---
# const LIMIT: usize = 5;   static STORE: Store = …;
id: rust-constant
language: rust
rule: { any: [{ kind: const_item }, { kind: static_item }] }
metadata:
  fact: def
  kind: variable
  flags: [throughout, virtual]
  fields: { NAME: name, TYPE: type, VALUE: value }
---
# let save = |row| …;
id: rust-closure-variable
language: rust
rule: { kind: let_declaration, all: [{ has: { field: value, kind: closure_expression } }, { has: { field: pattern, kind: identifier } }] }
metadata:
  fact: def
  kind: function
  flags: [onward]
  fields: { NAME: pattern, VALUE: value, BODY: value.body }
---
# let (a, b): Pair = pair;
id: rust-let
language: rust
rule: { kind: let_declaration }
metadata:
  fact: def
  kind: variable
  fields: { NAME: pattern, TYPE: type, VALUE: value }
---
# if let Some(row) = a && row.ok()
id: rust-chained-let
language: rust
rule: { kind: let_condition, inside: { any: [{ kind: let_chain }, { kind: match_pattern }] } }
metadata:
  fact: def
  kind: variable
  fields: { NAME: pattern, VALUE: value }
---
# if let Some(row) = found { … }   while let …
id: rust-conditional-let
language: rust
rule: { kind: let_condition }
metadata:
  fact: def
  kind: variable
  fields: { NAME: pattern, VALUE: value, WITHIN: ^.consequence | ^.body }
---
# for row in rows { … }
id: rust-loop-variable
language: rust
rule: { kind: for_expression }
metadata:
  fact: def
  kind: variable
  fields: { NAME: pattern, EACH: value, WITHIN: body }
---
# Shape::Circle(radius) if … => …
id: rust-arm-variable
language: rust
rule: { kind: match_pattern, regex: '^[^_]|^_\w' }
metadata:
  fact: def
  kind: variable
  each: "0"
  fields: { NAME: ., VALUE: /^.^.^.value }
