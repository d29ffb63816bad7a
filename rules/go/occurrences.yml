# s.size = 1   size++
id: go-written
language: go
rule: { any: [{ kind: assignment_statement }, { kind: inc_statement }, { kind: dec_statement }] }
metadata:
  fact: occurrence
  kind: write
  fields: { OF: left.* | 0 }
---
# Config{Size: 1}, where Size is a variable if Config is a map
id: go-key
language: go
rule: { kind: keyed_element, regex: '^\w+\s*:' }
metadata:
  fact: occurrence
  kind: member
  flags: [written, or-name]
  fields: { NAME: 0.@identifier, OF: ^ }
---
# x.(*Store)   store.Row, as a type
id: go-type-name
language: go
rule: { any: [{ kind: type_identifier }, { kind: qualified_type }] }
metadata:
  fact: occurrence
  kind: type
  fields: { OF: . }
---
# outer: for { break outer }
id: go-label
language: go
rule: { kind: label_name }
metadata:
  fact: occurrence
  kind: other
  fields: { OF: . }
---
# type Visit func(row Row)
id: go-described-parameter
language: go
rule: { kind: parameter_list, inside: { kind: function_type } }
metadata:
  fact: occurrence
  kind: other
  fields: { OF: "*.name*" }
