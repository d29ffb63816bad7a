# rows[0], which the grammar takes for a call
id: swift-subscripted
language: swift
rule: { kind: call_expression, regex: '\]$', has: { kind: call_suffix, regex: '^\[' } }
metadata:
  fact: expr
  kind: item
  fields: { OF: "0" }
---
# defer { … }   load(path) { … }, where the grammar parts the closure from its call
id: swift-closure-after
language: swift
rule:
  kind: call_expression
  regex: '\}$'
  has: { kind: call_suffix, regex: '^\{', follows: { any: [{ kind: call_expression }, { regex: "^defer$" }] } }
metadata:
  fact: expr
  kind: same
  fields: { OF: "0" }
---
# box.grow(by:), which names a method and does not call it
id: swift-labelled-name
language: swift
rule: { kind: call_expression, regex: '\((\w+:)+\)$' }
metadata:
  fact: expr
  kind: same
  fields: { OF: 0 }
---
# self.init(path: path)   super.init()   Store.init()
id: swift-initialiser-call
language: swift
rule: { kind: call_expression, regex: '\.init\b', has: { kind: navigation_expression, regex: '\.init$' } }
metadata:
  fact: expr
  kind: call
  fields: { OF: 0.target, ARGS: "@call_suffix.@value_arguments.* + @call_suffix.@lambda_literal* + ^.@call_suffix.@lambda_literal*" }
---
# Store(path: path)
id: swift-construction
language: swift
rule: { kind: call_expression, regex: '^[A-Z]\w*\(', has: { kind: simple_identifier, not: { regex: "^XCT" } } }
metadata:
  fact: expr
  kind: new
  fields: { OF: "0", ARGS: "@call_suffix.@value_arguments.* + @call_suffix.@lambda_literal* + ^.@call_suffix.@lambda_literal*" }
---
# store.save(row, to: path) { … }
# In `a + f(b)` and `!f(b)` the grammar takes all that is left of the brackets for the callee.
id: swift-call
language: swift
rule: { kind: call_expression }
metadata:
  fact: expr
  kind: call
  fields: { OF: 0.rhs | 0, ARGS: "@call_suffix.@value_arguments.* + @call_suffix.@lambda_literal* + ^.@call_suffix.@lambda_literal*" }
---
# Box<Row>(row)
id: swift-generic-construction
language: swift
rule: { kind: constructor_expression }
metadata:
  fact: expr
  kind: new
  fields: { OF: constructed_type, ARGS: "@constructor_suffix.@value_arguments.* + @constructor_suffix.@lambda_literal*" }
---
# #stringify(1)
id: swift-macro-call
language: swift
rule: { kind: macro_invocation }
metadata:
  fact: expr
  kind: call
  flags: [macro]
  fields: { OF: "0", ARGS: "@call_suffix.@value_arguments.*" }
---
# to: path
id: swift-labelled
language: swift
rule: { kind: value_argument, has: { kind: value_argument_label } }
metadata:
  fact: expr
  kind: named
  fields: { NAME: name, OF: value }
---
# self
id: swift-self
language: swift
rule: { kind: self_expression }
metadata:
  fact: expr
  kind: self
---
# super
id: swift-super
language: swift
rule: { kind: super_expression }
metadata:
  fact: expr
  kind: super
---
# Self
id: swift-self-type
language: swift
rule: { any: [{ kind: simple_identifier }, { kind: type_identifier }], regex: "^Self$" }
metadata:
  fact: expr
  kind: selftype
---
# Row, in Store.Row
id: swift-nested-type
language: swift
rule: { kind: type_identifier, follows: { regex: '^\.$' } }
metadata:
  fact: expr
  kind: member
  fields: { OF: "<", NAME: . }
---
# row   Row
id: swift-name
language: swift
rule: { any: [{ kind: simple_identifier }, { kind: type_identifier }] }
metadata:
  fact: expr
  kind: name
---
# Row.self
id: swift-type-value
language: swift
rule: { kind: navigation_expression, regex: '\.self$' }
metadata:
  fact: expr
  kind: same
  fields: { OF: target }
---
# pair.0
id: swift-position
language: swift
rule: { kind: navigation_expression, regex: '\.\d$' }
metadata:
  fact: expr
  kind: item
  fields: { OF: target, ITEMS: suffix.suffix }
---
# store.rows   store?.rows
id: swift-member
language: swift
rule: { kind: navigation_expression }
metadata:
  fact: expr
  kind: member
  fields: { OF: target.rhs | target, NAME: suffix.suffix }
---
# .standard, a member of whatever type is wanted there
id: swift-implicit-member
language: swift
rule: { kind: prefix_expression, regex: '^\.\w' }
metadata:
  fact: expr
  kind: member
  fields: { NAME: target }
  set: { OF: expected }
---
# try await load()   row!   &row   (row)   return row
id: swift-unchanged
language: swift
rule:
  any:
    - any: [{ kind: try_expression }, { kind: await_expression }, { kind: postfix_expression }, { kind: prefix_expression }, { kind: value_argument }, { kind: control_transfer_statement }]
    - { kind: tuple_expression, not: { has: { regex: "^,$" } } }
metadata:
  fact: expr
  kind: same
  fields: { OF: expr | target | value | result }
---
# \Box.size   box.color = …
id: swift-holder
language: swift
rule: { any: [{ kind: key_path_expression }, { kind: directly_assignable_expression }] }
metadata:
  fact: expr
  kind: same
  fields: { OF: 0 }
---
# Row.Type
id: swift-metatype
language: swift
rule: { kind: user_type, regex: '\.Type$' }
metadata:
  fact: expr
  kind: item
  fields: { ITEMS: "-2" }
  set: { OF: $metatype }
---
# Box<Row>
id: swift-generic
language: swift
rule: { kind: user_type, regex: ">$" }
metadata:
  fact: expr
  kind: item
  fields: { OF: "-2", ITEMS: "-1.*" }
---
# Store.Row   Row?   some Saver   any Saver   (Row)
id: swift-unchanged-type
language: swift
rule:
  any:
    - any: [{ kind: user_type }, { kind: optional_type }, { kind: opaque_type }, { kind: existential_type }, { kind: type_annotation }, { kind: tuple_type_item }]
    - { kind: tuple_type, not: { has: { regex: "^,$" } } }
metadata:
  fact: expr
  kind: same
  fields: { OF: "-1" }
---
# value as? Row
id: swift-cast
language: swift
rule: { kind: as_expression }
metadata:
  fact: expr
  kind: instance
  fields: { TYPE: "-1" }
---
# found ?? fallback   ok ? a : b
id: swift-either
language: swift
rule: { any: [{ kind: nil_coalescing_expression }, { kind: ternary_expression }] }
metadata:
  fact: expr
  kind: union
  fields: { ITEMS: value + if_nil + if_true + if_false }
---
# Saver & Named
id: swift-composition
language: swift
rule: { kind: protocol_composition_type }
metadata:
  fact: expr
  kind: union
  fields: { ITEMS: "*" }
---
# (a, b)   (Row, Int)
id: swift-tuple
language: swift
rule: { any: [{ kind: tuple_expression }, { kind: tuple_type }] }
metadata:
  fact: expr
  kind: tuple
  fields: { ITEMS: value* | element* }
---
# [Row]   [a, b]
id: swift-array
language: swift
rule: { any: [{ kind: array_type }, { kind: array_literal }] }
metadata:
  fact: expr
  kind: list
  fields: { ITEMS: "0" }
---
# [Id: Row]
id: swift-dictionary
language: swift
rule: { kind: dictionary_type }
metadata:
  fact: expr
  kind: item
  fields: { ITEMS: "*" }
  set: { OF: Dictionary }
---
# (Row) throws -> Id
id: swift-function-type
language: swift
rule: { kind: function_type }
metadata:
  fact: expr
  kind: function
  fields: { PARAMS: "@tuple_type.*", TYPE: "-1" }
---
# "text"
id: swift-string
language: swift
rule: { any: [{ kind: line_string_literal }, { kind: multi_line_string_literal }, { kind: raw_string_literal }] }
metadata:
  fact: expr
  kind: builtin
  set: { NAME: String }
---
# 1
id: swift-integer
language: swift
rule: { kind: integer_literal }
metadata:
  fact: expr
  kind: builtin
  set: { NAME: Int }
---
# true
id: swift-boolean
language: swift
rule: { kind: boolean_literal }
metadata:
  fact: expr
  kind: builtin
  set: { NAME: Bool }
---
# self.hook = save   #selector(save)
id: swift-stored
language: swift
rule: { any: [{ kind: assignment }, { kind: selector_expression }] }
metadata:
  fact: use
  fields: { VALUE: result | 0 }
