# rows.fold(0) { … }, where the inner call takes the lambda
id: kotlin-call-with-lambda
language: kotlin
rule:
  {
    kind: call_expression,
    has: { kind: call_expression },
    all: [{ has: { kind: call_suffix, regex: '^(\w+@\s*)?\{' } }],
  }
metadata:
  fact: expr
  kind: same
  fields: { OF: 0 }
---
# store.save(row)   store?.let { … }
id: kotlin-member-call
language: kotlin
rule: { kind: call_expression, has: { kind: navigation_expression } }
metadata:
  fact: expr
  kind: call
  fields:
    OF: "0.0"
    NAME: 0.-1.0
    TYPE_ARGS: "@call_suffix.@type_arguments.*"
    ARGS: "@call_suffix.@value_arguments.* + @call_suffix.@annotated_lambda.@lambda_literal + >.@annotated_lambda.@lambda_literal"
---
# save(row)   Store<Row>(path)
id: kotlin-call
language: kotlin
rule: { kind: call_expression, has: { kind: simple_identifier } }
metadata:
  fact: expr
  kind: call
  fields:
    NAME: 0
    TYPE_ARGS: "@call_suffix.@type_arguments.*"
    ARGS: "@call_suffix.@value_arguments.* + @call_suffix.@annotated_lambda.@lambda_literal + >.@annotated_lambda.@lambda_literal"
---
# 1 + size<Row>()   a ?: store.load<Row>(), where the grammar takes the whole operation for the callee
id: kotlin-operand-call
language: kotlin
rule: { kind: call_expression, has: { nthChild: 1, regex: '[\s!-][\w.?]*\w$' } }
metadata:
  fact: expr
  kind: call
  fields:
    OF: 0.-1.@navigation_suffix.<
    NAME: 0.-1.@navigation_suffix.0 | 0.-1
    TYPE_ARGS: "@call_suffix.@type_arguments.*"
    ARGS: "@call_suffix.@value_arguments.* + @call_suffix.@annotated_lambda.@lambda_literal + >.@annotated_lambda.@lambda_literal"
---
# store holds row
id: kotlin-infix-call
language: kotlin
rule: { kind: infix_expression }
metadata:
  fact: expr
  kind: call
  fields: { OF: 0, NAME: 1, ARGS: 2 }
---
# : this(path)
id: kotlin-own-constructor-call
language: kotlin
rule: { kind: constructor_delegation_call, regex: "^this" }
metadata:
  fact: expr
  kind: call
  fields: { ARGS: 0.* }
  set: { OF: self }
---
# : super(path)
id: kotlin-base-constructor-call
language: kotlin
rule: { kind: constructor_delegation_call }
metadata:
  fact: expr
  kind: call
  fields: { ARGS: 0.* }
  set: { OF: super }
---
# class Store : Base(db)
id: kotlin-base-call
language: kotlin
rule: { kind: constructor_invocation, inside: { kind: delegation_specifier } }
metadata:
  fact: expr
  kind: new
  fields: { OF: 0, ARGS: 1.* }
---
# store!!   (x)   by lazy { … }   Row?   out Row
id: kotlin-unchanged
language: kotlin
rule:
  any:
    - { kind: property_delegate, regex: '^by\s+lazy\b' }
    - kind: postfix_expression
    - kind: parenthesized_expression
    - kind: nullable_type
    - kind: parenthesized_type
    - kind: type_projection
    - kind: delegation_specifier
metadata:
  fact: expr
  kind: same
  fields: { OF: "@user_type | @function_type | 0" }
---
# Store::class.java
id: kotlin-java-class-literal
language: kotlin
rule: { kind: navigation_expression, regex: '::class\.java$' }
metadata:
  fact: expr
  kind: builtin
  set: { NAME: Class }
---
# Store::class
id: kotlin-class-literal
language: kotlin
rule: { any: [{ kind: callable_reference }, { kind: navigation_expression }], regex: '::class$' }
metadata:
  fact: expr
  kind: builtin
  set: { NAME: KClass }
---
# ::save   store::save
id: kotlin-function-value
language: kotlin
rule: { any: [{ kind: callable_reference }, { kind: navigation_expression }], regex: '::\w+$' }
metadata:
  fact: expr
  kind: instance
  set: { TYPE: () => Any }
---
# open().rows   store?.rows
id: kotlin-member
language: kotlin
rule: { kind: navigation_expression }
metadata:
  fact: expr
  kind: member
  fields: { OF: 0, NAME: "-1.0" }
---
# box.size = 1
id: kotlin-assigned-member
language: kotlin
rule: { kind: navigation_suffix, inside: { kind: directly_assignable_expression } }
metadata:
  fact: expr
  kind: member
  fields: { OF: <, NAME: 0 }
---
# größe   `in`
id: kotlin-name
language: kotlin
rule: { any: [{ kind: simple_identifier }, { kind: type_identifier }] }
metadata:
  fact: expr
  kind: name
  fields: { NAME: . }
---
# this@Store
id: kotlin-outer-self
language: kotlin
rule: { kind: this_expression, regex: "^this@[A-Z]" }
metadata:
  fact: expr
  kind: instance
  fields: { TYPE: 0 }
---
# this@describe, in fun Row.describe()
id: kotlin-labelled-self
language: kotlin
rule:
  kind: this_expression
  has: { kind: type_identifier, pattern: $LABEL }
  inside:
    kind: function_declaration
    stopBy: end
    has:
      kind: simple_identifier
      pattern: $LABEL
      follows: { any: [{ kind: user_type }, { kind: nullable_type }], pattern: $TYPE, stopBy: end }
metadata:
  fact: expr
  kind: instance
---
# super   super<Saver>
id: kotlin-super
language: kotlin
rule: { kind: super_expression, regex: "^super$" }
metadata:
  fact: expr
  kind: super
---
# thing as? Row   object : Saver { … }   super<Saver>
id: kotlin-cast
language: kotlin
rule: { any: [{ kind: as_expression }, { kind: object_literal }, { kind: super_expression }] }
metadata:
  fact: expr
  kind: instance
  fields: { TYPE: -1 }
---
# save(null)
id: kotlin-null
language: kotlin
rule: { kind: value_argument, regex: "^null$" }
metadata:
  fact: expr
  kind: builtin
  set: { NAME: "null" }
---
# save(*rows)
id: kotlin-spread
language: kotlin
rule: { kind: value_argument, regex: '^\*' }
metadata:
  fact: expr
  kind: spread
---
# save(size = 1)
id: kotlin-named-argument
language: kotlin
rule: { kind: value_argument, regex: '^\w+\s*=[^=]' }
metadata:
  fact: expr
  kind: named
  fields: { NAME: 0, OF: 1 }
---
# save(1)
id: kotlin-argument
language: kotlin
rule: { kind: value_argument }
metadata:
  fact: expr
  kind: same
  fields: { OF: -1 }
---
# a ?: b   if (c) a else b   when { c -> a }
id: kotlin-either
language: kotlin
rule: { any: [{ kind: elvis_expression }, { kind: if_expression }, { kind: when_expression }] }
metadata:
  fact: expr
  kind: union
  fields: { ITEMS: "@when_entry*.-1.0 | @control_structure_body*.0 | *" }
---
# try { a } catch (failure: Failure) { b }
id: kotlin-attempt
language: kotlin
rule: { kind: try_expression }
metadata:
  fact: expr
  kind: union
  fields: { ITEMS: "@statements.-1 + @catch_block*.@statements.-1" }
---
# coroutineContext[Job], whose key is the companion of the type that it finds
id: kotlin-context-element
language: kotlin
rule: { kind: indexing_expression, regex: '[cC]ontext\[[A-Z]\w*[a-z]\]$' }
metadata:
  fact: expr
  kind: instance
  fields: { TYPE: "-1.0" }
---
# rows[i]
id: kotlin-subscript
language: kotlin
rule: { kind: indexing_expression }
metadata:
  fact: expr
  kind: item
  fields: { OF: 0 }
---
# List<Row?>
id: kotlin-generic
language: kotlin
rule: { kind: user_type, regex: '^\w+<' }
metadata:
  fact: expr
  kind: item
  fields: { OF: 0, ITEMS: "@type_arguments.*" }
---
# Box.Builder<*>
id: kotlin-qualified-generic
language: kotlin
rule: { kind: user_type, regex: '^\w+(\.\w+)+<[^\n]*>$' }
metadata:
  fact: expr
  kind: item
  fields: { PATH: "@type_identifier*", ITEMS: "@type_arguments.*" }
  set: { OF: "{PATH}" }
---
# the Box<Row> of Box<Row>.() -> Unit, which has no node of its own
id: kotlin-generic-receiver
language: kotlin
rule: { kind: type_arguments, inside: { kind: function_type } }
metadata:
  fact: expr
  kind: item
  fields: { OF: <, ITEMS: "*" }
---
# Row.(Int) -> Unit
id: kotlin-function-type
language: kotlin
rule: { kind: function_type }
metadata:
  fact: expr
  kind: function
  fields: { RECEIVER: "@function_type_parameters.<", PARAMS: "@function_type_parameters.*", TYPE: -1 }
---
# a == b   !a   x is Row   true
id: kotlin-boolean
language: kotlin
rule:
  any:
    - { kind: prefix_expression, regex: "^!" }
    - kind: boolean_literal
    - kind: equality_expression
    - kind: comparison_expression
    - kind: conjunction_expression
    - kind: disjunction_expression
    - kind: check_expression
metadata:
  fact: expr
  kind: builtin
  set: { NAME: Boolean }
---
# "a"   "a" + b
id: kotlin-string
language: kotlin
rule: { any: [{ kind: string_literal }, { kind: additive_expression }], regex: '^"' }
metadata:
  fact: expr
  kind: builtin
  set: { NAME: String }
---
# 1..5
id: kotlin-range
language: kotlin
rule: { kind: range_expression, regex: '^\d+\.\.<?\d+$' }
metadata:
  fact: expr
  kind: builtin
  set: { NAME: IntRange }
---
# 'a'
id: kotlin-character
language: kotlin
rule: { kind: character_literal }
metadata:
  fact: expr
  kind: builtin
  set: { NAME: Char }
---
# 1L
id: kotlin-long
language: kotlin
rule: { kind: long_literal }
metadata:
  fact: expr
  kind: builtin
  set: { NAME: Long }
---
# 1
id: kotlin-int
language: kotlin
rule: { kind: integer_literal }
metadata:
  fact: expr
  kind: builtin
  set: { NAME: Int }
---
# 1.5f
id: kotlin-float
language: kotlin
rule: { kind: real_literal, regex: "[fF]$" }
metadata:
  fact: expr
  kind: builtin
  set: { NAME: Float }
---
# 1.5
id: kotlin-double
language: kotlin
rule: { kind: real_literal }
metadata:
  fact: expr
  kind: builtin
  set: { NAME: Double }
---
# ::save   Store::save   this::save
id: kotlin-function-reference
language: kotlin
rule:
  { any: [{ kind: callable_reference }, { kind: navigation_expression }], regex: '::\w+$', not: { regex: "::class$" } }
metadata:
  fact: use
  needs: "::"
  fields: { OF: -1.<, NAME: -1.0 | -1 }
