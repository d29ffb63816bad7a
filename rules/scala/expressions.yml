# store.save(row)   rows.foreach { … }
id: scala-call
language: scala
rule: { kind: call_expression }
metadata:
  fact: expr
  kind: call
  fields: { OF: function, ARGS: "@arguments.* + @block + @case_block + @colon_argument" }
---
# store save row
id: scala-infix-call
language: scala
rule: { kind: infix_expression, has: { field: operator, kind: identifier } }
metadata:
  fact: expr
  kind: call
  fields: { OF: left, NAME: operator, ARGS: right }
---
# new Store(rows)   new Saver { … }
id: scala-new
language: scala
rule: { kind: instance_expression }
metadata:
  fact: expr
  kind: new
  fields: { OF: "@compound_type.base | 0", ARGS: arguments.*, BODY: "@template_body" }
---
# super.save
id: scala-super
language: scala
rule: { kind: identifier, regex: "^super$" }
metadata:
  fact: expr
  kind: super
---
# size   Box
id: scala-name
language: scala
rule: { any: [{ kind: identifier }, { kind: type_identifier }] }
metadata:
  fact: expr
  kind: name
---
# open().rows   app.Store
id: scala-member
language: scala
rule: { any: [{ kind: field_expression }, { kind: stable_type_identifier }, { kind: stable_identifier }] }
metadata:
  fact: expr
  kind: member
  fields: { OF: "0", NAME: "-1" }
---
# open[Row]   => Row
id: scala-first
language: scala
rule: { any: [{ kind: generic_function }, { kind: lazy_parameter_type }] }
metadata:
  fact: expr
  kind: same
  fields: { OF: "0" }
---
# { …; store }   (store)
id: scala-last
language: scala
rule: { any: [{ kind: block }, { kind: indented_block }, { kind: parenthesized_expression }] }
metadata:
  fact: expr
  kind: same
  fields: { OF: "-1" }
---
# List[Row]
id: scala-generic
language: scala
rule: { kind: generic_type }
metadata:
  fact: expr
  kind: item
  fields: { OF: type, ITEMS: type_arguments.* }
---
# Row => Unit
id: scala-function-type
language: scala
rule: { kind: function_type }
metadata:
  fact: expr
  kind: function
  fields: { PARAMS: parameter_types.*, TYPE: return_type }
---
# limit = 5, as an argument
id: scala-named
language: scala
rule: { kind: assignment_expression, inside: { kind: arguments } }
metadata:
  fact: expr
  kind: named
  fields: { NAME: left, OF: right }
---
# "text"   s"$text"
id: scala-string
language: scala
rule: { any: [{ kind: string }, { kind: interpolated_string_expression }] }
metadata:
  fact: expr
  kind: builtin
  set: { NAME: String }
---
# 5
id: scala-integer
language: scala
rule: { kind: integer_literal }
metadata:
  fact: expr
  kind: builtin
  set: { NAME: Int }
---
# store.size, which runs a method that has no parameter list
id: scala-selection
language: scala
rule:
  {
    kind: field_expression,
    not: { inside: { field: function, any: [{ kind: call_expression }, { kind: generic_function }] } },
  }
metadata:
  fact: use
  fields: { OF: value, NAME: field }
