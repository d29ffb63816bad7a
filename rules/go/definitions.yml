# func main()
id: go-main
language: go
rule: { kind: function_declaration, regex: '^func main\(' }
metadata:
  fact: def
  kind: function
  flags: [entry]
  fields: { NAME: name, BODY: body }
---
# func init(), which no code can name
id: go-init
language: go
rule: { kind: function_declaration, regex: '^func init\(' }
metadata:
  fact: def
  kind: function
  flags: [unbound]
  fields: { NAME: name, BODY: body }
---
# func Open(path string) (*Store, error)
id: go-function
language: go
rule: { kind: function_declaration }
metadata:
  fact: def
  kind: function
  fields: { NAME: name, PARAMS: parameters.*, TYPE: result, BODY: body }
---
# func (s *Store) Save(row Row) error
# A method stands outside its type, so the receiver names the owner.
id: go-method
language: go
rule: { kind: method_declaration }
metadata:
  fact: def
  kind: method
  fields: { NAME: name, OWNER: receiver.0.type, SELF: receiver.0.name, PARAMS: parameters.*, TYPE: result, BODY: body }
---
# Save(row Row) error, in an interface
id: go-interface-method
language: go
rule: { kind: method_elem }
metadata:
  fact: def
  kind: method
  flags: [abstract]
  fields: { NAME: name, PARAMS: parameters.*, TYPE: result }
---
# type Store struct { … }
id: go-struct
language: go
rule: { kind: type_spec, has: { field: type, kind: struct_type } }
metadata:
  fact: def
  kind: struct
  fields: { NAME: name, BODY: type.0 }
---
# type Saver interface { … }
id: go-interface
language: go
rule: { kind: type_spec, has: { field: type, kind: interface_type } }
metadata:
  fact: def
  kind: interface
  fields: { NAME: name, EXTENDS: type.@type_elem*, BODY: type.0 }
---
# type Handler func(*Context)   type Id = string
id: go-type
language: go
rule: { any: [{ kind: type_spec }, { kind: type_alias }] }
metadata:
  fact: def
  kind: type
  fields: { NAME: name, TYPE: type }
---
# [T Row]
id: go-type-parameter
language: go
rule: { kind: type_parameter_declaration }
metadata:
  fact: def
  kind: type_parameter
  fields: { NAME: name*, TYPE: type }
---
# rows []Row, in a struct
id: go-field
language: go
rule: { kind: field_declaration, has: { field: name, kind: field_identifier } }
metadata:
  fact: def
  kind: field
  flags: [throughout]
  fields: { NAME: name*, TYPE: type }
---
# *Base, in a struct: a field with its type's name
id: go-embedded-field
language: go
rule: { kind: field_declaration }
metadata:
  fact: def
  kind: field
  flags: [hidden, throughout]
  fields: { NAME: type.name | type.type.name | type.type | type, TYPE: type }
---
# … whose methods the struct gains
id: go-embedding
language: go
rule: { kind: field_declaration, not: { has: { field: name, kind: field_identifier } } }
metadata:
  fact: base
  fields: { TYPE: type }
---
# save := func() {}   var save = func() {}
id: go-function-variable
language: go
rule:
  {
    any: [{ kind: short_var_declaration }, { kind: var_spec }],
    regex: '^\w+\s*:?=\s*func\(',
    has: { kind: expression_list, has: { kind: func_literal } },
  }
metadata:
  fact: def
  kind: function
  flags: [onward]
  fields: { NAME: left.0 | name, VALUE: right.0 | value.0, BODY: right.0.body | value.0.body }
---
# var a, b Row = x, y   const limit = 5
id: go-variable
language: go
rule: { any: [{ kind: var_spec }, { kind: const_spec }] }
metadata:
  fact: def
  kind: variable
  fields: { NAME: name*, TYPE: type, VALUE: value.* }
---
# store, err := Open()
id: go-short-variable
language: go
rule: { kind: short_var_declaration }
metadata:
  fact: def
  kind: variable
  fields: { NAME: left.*, VALUE: right.* }
---
# for i, row := range rows
id: go-range-variables
language: go
rule: { kind: range_clause, has: { regex: "^:=$" } }
metadata:
  fact: def
  kind: variable
  fields: { NAME: left, EACH: right }
---
# switch v := x.(type) { case *Store: … }
id: go-narrowed
language: go
rule: { kind: type_case, regex: "^case [^,:]+:" }
metadata:
  fact: def
  kind: variable
  fields: { NAME: ^.alias.0, TYPE: type, WITHIN: . }
---
# … and in its other cases
id: go-switched
language: go
rule: { kind: type_switch_statement }
metadata:
  fact: def
  kind: variable
  fields: { NAME: alias.0, VALUE: value, WITHIN: ., OUTSIDE: initializer + alias + value }
---
# case row := <-rows:
id: go-received
language: go
rule: { kind: receive_statement, has: { regex: "^:=$" } }
metadata:
  fact: def
  kind: variable
  fields: { NAME: left.*, VALUE: right }
