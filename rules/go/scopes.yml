# { … }   if x := f(); x != nil { … }
# A function's body shares the scope of its parameters and results, so `n, err := f()` there assigns to a result `err`.
id: go-block
language: go
rule:
  any:
    - kind: block
      not: { inside: { any: [{ kind: function_declaration }, { kind: method_declaration }, { kind: func_literal }] } }
    - kind: if_statement
    - kind: for_statement
    - kind: expression_switch_statement
    - { kind: type_switch_statement, has: { field: initializer, kind: short_var_declaration } }
    - kind: expression_case
    - kind: type_case
    - kind: default_case
    - kind: communication_case
  regex: ':=|\b(var|const|type)\b'
metadata:
  fact: scope
  kind: block
---
# func(row Row) error { … }
id: go-literal
language: go
rule: { kind: func_literal }
metadata:
  fact: scope
  kind: function
  fields: { PARAMS: parameters.*, TYPE: result }
---
# struct { … }   interface { … }, without a name
id: go-unnamed-type
language: go
rule: { any: [{ kind: struct_type }, { kind: interface_type }], not: { inside: { kind: type_spec } } }
metadata:
  fact: scope
  kind: object
---
# rows ...Row
id: go-rest-parameter
language: go
rule: { kind: variadic_parameter_declaration }
metadata:
  fact: param
  flags: [rest]
  fields: { NAME: name, TYPE: type }
---
# a, b Row
id: go-parameter
language: go
rule: { kind: parameter_declaration }
metadata:
  fact: param
  fields: { NAME: name*, TYPE: type }
---
# func f() (store *Store, err error)
id: go-named-result
language: go
rule:
  {
    kind: parameter_declaration,
    regex: '^\w+(, \w+)* \S',
    inside:
      {
        kind: parameter_list,
        inside:
          {
            field: result,
            any: [{ kind: function_declaration }, { kind: method_declaration }, { kind: func_literal }],
          },
      },
  }
metadata:
  fact: def
  kind: variable
  flags: [throughout]
  fields: { NAME: name*, TYPE: type }
---
# i, row := range …
id: go-names
language: go
rule: { kind: expression_list }
metadata:
  fact: pattern
  kind: tuple
  fields: { ITEMS: "*" }
---
# package store
id: go-package
language: go
rule: { kind: package_clause }
metadata:
  fact: package
  fields: { NAME: 0 }
---
# import . "x"
id: go-dot-import
language: go
rule: { kind: import_spec, regex: '^\.' }
metadata:
  fact: import
  flags: [wildcard]
  fields: { MODULE: path }
---
# import store "example.org/app/store"
id: go-import
language: go
rule: { kind: import_spec }
metadata:
  fact: import
  flags: [own-name]
  fields: { MODULE: path, ALIAS: name }
---
# return store
id: go-return
language: go
rule: { kind: return_statement }
metadata:
  fact: return
  fields: { VALUE: 0.0 }
