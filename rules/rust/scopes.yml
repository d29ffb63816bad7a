# impl<T> Saver for Store<T> { … }
id: rust-impl
language: rust
rule: { kind: impl_item }
metadata:
  fact: scope
  kind: extension
  fields: { OWNER: type, IMPLEMENTS: trait }
---
# |row| row.id()
id: rust-closure
language: rust
rule: { kind: closure_expression }
metadata:
  fact: scope
  kind: function
  fields: { PARAMS: "parameters.,*", TYPE: return_type, RESULT: body }
---
# { … }   Some(row) => …   if let Some(a) = b && c { … }
id: rust-block
language: rust
rule: { any: [{ kind: block }, { kind: match_arm }, { any: [{ kind: if_expression }, { kind: while_expression }], has: { field: condition, kind: let_chain } }] }
metadata:
  fact: scope
  kind: block
  fields: { OUTSIDE: alternative }
---
# &self   self: Box<Self>   #[attribute]
id: rust-no-parameter
language: rust
rule: { any: [{ kind: self_parameter }, { kind: attribute_item }, { kind: parameter, has: { field: pattern, kind: self } }] }
metadata:
  fact: param
---
# row: &Row
id: rust-parameter
language: rust
rule: { kind: parameter }
metadata:
  fact: param
  fields: { NAME: pattern, TYPE: type }
---
# |row, &(a, b), _|
id: rust-closure-parameter
language: rust
rule:
  any: [{ kind: identifier }, { kind: reference_pattern }, { kind: tuple_pattern }, { kind: mut_pattern }, { kind: ref_pattern }, { kind: struct_pattern }, { kind: tuple_struct_pattern }, { kind: slice_pattern }]
metadata:
  fact: param
  fields: { NAME: . }
---
# Radius, in Circle(Radius) and in Fn(Radius)
id: rust-unnamed-parameter
language: rust
rule:
  any: [{ kind: type_identifier }, { kind: primitive_type }, { kind: generic_type }, { kind: scoped_type_identifier }, { kind: reference_type }, { kind: pointer_type }, { kind: array_type }, { kind: tuple_type }, { kind: unit_type }, { kind: function_type }, { kind: dynamic_type }]
metadata:
  fact: param
  fields: { TYPE: . }
---
# |_, row|
id: rust-placeholder-parameter
language: rust
rule: { regex: "^_$" }
metadata:
  fact: param
  fields: { NAME: . }
