# box.label = "a"
id: scala-written
language: scala
rule: { kind: assignment_expression }
metadata:
  fact: occurrence
  kind: write
  fields: { OF: left }
---
# x: Box   @mark
id: scala-type-name
language: scala
rule: { any: [{ kind: type_identifier }, { kind: stable_type_identifier }] }
metadata:
  fact: occurrence
  kind: type
  fields: { OF: . }
---
# What stands before a dot in a type is a value.
# Box.Id
id: scala-type-holder
language: scala
rule: { any: [{ kind: identifier }, { kind: stable_identifier }], inside: { kind: stable_type_identifier } }
metadata:
  fact: occurrence
  kind: value
  fields: { OF: . }
---
# rows toList
id: scala-postfix
language: scala
rule: { kind: postfix_expression }
metadata:
  fact: occurrence
  kind: member
  fields: { OF: 0, NAME: 1 }
---
# s"…", which is no use of a variable s
id: scala-interpolator
language: scala
rule: { kind: interpolated_string_expression }
metadata:
  fact: occurrence
  kind: member
  fields: { NAME: 0 }
  set: { TYPE: StringContext }
