# Order = 1, in [Route(Order = 1)]
id: csharp-attribute-key
language: csharp
rule: { kind: assignment_expression, inside: { kind: attribute_argument } }
metadata:
  fact: occurrence
  kind: member
  flags: [written]
  fields: { NAME: left, ATTRIBUTE: ^attribute.name }
  set: { TYPE: '{ATTRIBUTE}$attribute' }
---
# box.Size = 1   Size++
id: csharp-written
language: csharp
rule:
  any:
    - { kind: assignment_expression }
    - { any: [{ kind: postfix_unary_expression }, { kind: prefix_unary_expression }], regex: '^(\+\+|--)|(\+\+|--)$' }
metadata:
  fact: occurrence
  kind: write
  fields: { OF: 0 }
---
# point with { X = 1 }
id: csharp-changed-member
language: csharp
rule: { kind: with_initializer }
metadata:
  fact: occurrence
  kind: member
  flags: [written]
  fields: { NAME: 0, OF: ^.0 }
---
# [Route], for the class RouteAttribute
id: csharp-attribute-name
language: csharp
rule: { kind: attribute }
metadata:
  fact: occurrence
  kind: name
  fields: { NAME: name.name.0 | name.name | name.0 | name, ATTRIBUTE: name }
  cut: { ATTRIBUTE: '[\w.]+(?=<|$)' }
  set: { TYPE: '{ATTRIBUTE}$attribute' }
---
# A static constructor is named after its type.
# static Box() {}
id: csharp-static-constructor-name
language: csharp
rule: { kind: constructor_declaration, has: { kind: modifier, regex: ^static$ } }
metadata:
  fact: occurrence
  kind: name
  fields: { NAME: name, TYPE: name }
---
# The members of a tuple or an unnamed type, and a delegate's parameters, are bound to nothing.
# (Size: 1, Count: 2)   new { Size = 1 }   (int Size, int Count)
id: csharp-own-key
language: csharp
rule:
  kind: identifier
  any:
    - { precedes: { regex: '^:$' }, inside: { kind: argument, inside: { kind: tuple_expression } } }
    - { precedes: { regex: '^=$' }, inside: { kind: anonymous_object_creation_expression } }
    - inside: { kind: tuple_element, field: name }
    - inside: { kind: parameter, field: name, inside: { inside: { kind: delegate_declaration } } }
metadata:
  fact: occurrence
  kind: other
  fields: { OF: . }
---
# [Route(order: 1)]   box is { Inner.Size: 1 }
id: csharp-unbound-key
language: csharp
rule:
  any:
    - { kind: attribute_argument, regex: '^\w+\s*:[^:]' }
    - { kind: subpattern, regex: '^\w+\.[\w.]+\s*:' }
    - { kind: subpattern, regex: '^\w+\s*:', inside: { kind: positional_pattern_clause } }
metadata:
  fact: occurrence
  kind: possible
  fields: { OF: 0 }
---
# retry: …   goto retry;
id: csharp-label
language: csharp
rule: { any: [{ kind: labeled_statement }, { kind: goto_statement }], not: { regex: '^goto\s+case\b' } }
metadata:
  fact: occurrence
  kind: other
  fields: { OF: '@identifier' }
---
# #if DEBUG
id: csharp-condition
language: csharp
rule: { any: [{ kind: preproc_if }, { kind: preproc_elif }] }
metadata:
  fact: occurrence
  kind: other
  fields: { OF: condition }
---
# #region Saving rows
id: csharp-region
language: csharp
rule: { any: [{ kind: preproc_region }, { kind: preproc_endregion }] }
metadata:
  fact: occurrence
  kind: prose
  fields: { OF: . }
---
# Color.Red, where a property may be named after its type
id: csharp-holder
language: csharp
rule: { kind: member_access_expression, regex: '^[A-Z]\w*\s*\.', has: { field: expression, kind: identifier } }
metadata:
  fact: occurrence
  kind: name
  fields: { NAME: expression, MEMBER: name.0 | name }
---
# x is Box, where a constant could stand too
id: csharp-type-or-constant
language: csharp
rule: { kind: constant_pattern, regex: '^\w+$', has: { kind: identifier }, not: { inside: { kind: switch_section } } }
metadata:
  fact: occurrence
  kind: name
  fields: { NAME: 0 }
  set: { TYPE: '{NAME}$pattern' }
---
# new Box[Size]
id: csharp-array-length
language: csharp
rule: { kind: array_rank_specifier }
metadata:
  fact: occurrence
  kind: value
  fields: { OF: . }
---
# typeof(Box)   sizeof(Box)   List<Box>   where T : Box   void ISized.Grow()   x is Box
id: csharp-type-position
language: csharp
rule: { any: [{ kind: typeof_expression }, { kind: sizeof_expression }, { kind: type_argument_list }, { kind: type_parameter_constraints_clause }, { kind: explicit_interface_specifier }, { kind: type_pattern }] }
metadata:
  fact: occurrence
  kind: type
  fields: { OF: . }
---
# (Box)x   x as Box   Box box
id: csharp-written-type
language: csharp
rule: { any: [{ kind: cast_expression }, { kind: as_expression }, { kind: is_expression }, { kind: default_expression }, { kind: array_creation_expression }, { kind: declaration_pattern }, { kind: recursive_pattern }, { kind: declaration_expression }, { kind: catch_declaration }, { kind: variable_declaration }, { kind: parameter }, { kind: tuple_element }] }
metadata:
  fact: occurrence
  kind: type
  fields: { OF: type | right }
