# None   Shape::Point   1..=5   "text"   ..
id: rust-constant-pattern
language: rust
rule:
  any:
    - { kind: identifier, regex: "^[A-Z]", not: { inside: { any: [{ kind: const_item }, { kind: static_item }, { kind: enum_variant }] } } }
    - any: [{ kind: scoped_identifier }, { kind: range_pattern }, { kind: remaining_field_pattern }, { kind: macro_invocation }, { kind: const_block }, { kind: generic_pattern }]
    - any: [{ kind: string_literal }, { kind: raw_string_literal }, { kind: char_literal }, { kind: boolean_literal }, { kind: integer_literal }, { kind: float_literal }, { kind: negative_literal }]
metadata:
  fact: pattern
  kind: ignore
---
# rest @ .., which holds a slice
id: rust-rest-pattern
language: rust
rule: { kind: captured_pattern, regex: '@\s*\.\.$' }
metadata:
  fact: pattern
  kind: opaque
  fields: { OF: "0" }
---
# (first, .., last)
id: rust-gapped-pattern
language: rust
rule: { any: [{ kind: tuple_pattern }, { kind: tuple_struct_pattern }], regex: '\.\.\s*,' }
metadata:
  fact: pattern
  kind: opaque
  fields: { OF: ",*" }
---
# Shape::Circle(radius)   Err(error)
id: rust-variant-pattern
language: rust
rule: { kind: tuple_struct_pattern, regex: '^((\w+::)*[A-Z]\w*::\w+|Err)\(' }
metadata:
  fact: pattern
  kind: tuple
  fields: { NAME: type.name | type, ITEMS: ",*" }
---
# Circle(radius), in a file that imports an enum's variants
id: rust-imported-variant-pattern
language: rust
rule: { kind: tuple_struct_pattern, regex: '^\w+\(', not: { regex: '^(Some|Ok)\(' } }
metadata:
  fact: pattern
  kind: tuple
  needs: '\buse (\w+::)*[A-Z]\w*::[*{]'
  fields: { NAME: type, ITEMS: ",*" }
---
# (a, _, b)   Some(row)   [first, second]
id: rust-tuple-pattern
language: rust
rule: { any: [{ kind: tuple_pattern }, { kind: tuple_struct_pattern }, { kind: slice_pattern }] }
metadata:
  fact: pattern
  kind: tuple
  fields: { ITEMS: ",*" }
---
# Shape::Square { side }
id: rust-struct-variant-pattern
language: rust
rule: { kind: struct_pattern, regex: '^(\w+::)*[A-Z]\w*::' }
metadata:
  fact: pattern
  kind: key
  fields: { VARIANT: type.name, OF: "@field_pattern*" }
  set: { NAME: "{VARIANT}" }
---
# Row { id, name: title }
id: rust-struct-pattern
language: rust
rule: { kind: struct_pattern }
metadata:
  fact: pattern
  kind: same
  fields: { OF: "@field_pattern*" }
---
# ref id   name: title
id: rust-field-pattern
language: rust
rule: { kind: field_pattern }
metadata:
  fact: pattern
  kind: key
  fields: { NAME: name, OF: pattern | name }
---
# &row   mut row   ref row
id: rust-borrowed-pattern
language: rust
rule: { any: [{ kind: reference_pattern }, { kind: mut_pattern }, { kind: ref_pattern }] }
metadata:
  fact: pattern
  kind: same
  fields: { OF: "-1" }
---
# A(x) | B(x)   whole @ Some(_)
id: rust-joint-pattern
language: rust
rule: { any: [{ kind: or_pattern }, { kind: captured_pattern }] }
metadata:
  fact: pattern
  kind: same
  fields: { OF: "*" }
