# box.size = 1   size++
id: dart-written
language: dart
rule: { kind: assignable_expression }
metadata:
  fact: occurrence
  kind: write
  fields: { OF: . }
---
# Box(this.size) : label = 'a'
id: dart-initialised-field
language: dart
rule: { any: [{ kind: constructor_param }, { kind: field_initializer }] }
metadata:
  fact: occurrence
  kind: member
  flags: [written]
  fields: { NAME: '@identifier' }
  set: { OF: self }
---
# Crate({super.label})
id: dart-passed-field
language: dart
rule: { kind: super_formal_parameter }
metadata:
  fact: occurrence
  kind: member
  flags: [written]
  fields: { NAME: '@identifier' }
  set: { OF: super }
---
# x is Box   List<Box>
id: dart-type-name
language: dart
rule: { kind: type_identifier }
metadata:
  fact: occurrence
  kind: type
  fields: { OF: . }
---
# break outer;   void Function(int size)   library shop;
id: dart-no-symbol
language: dart
rule: { kind: identifier, inside: { any: [{ kind: break_statement }, { kind: continue_statement }, { kind: typed_identifier }, { kind: dotted_identifier_list }] } }
metadata:
  fact: occurrence
  kind: other
  fields: { OF: . }
