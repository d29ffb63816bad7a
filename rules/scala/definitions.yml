# class Store(rows: Rows) extends Base with Saver { … }
id: scala-class
language: scala
rule: { kind: class_definition }
metadata:
  fact: def
  kind: class
  fields:
    {
      NAME: name,
      EXTENDS: "extend.@type_identifier* + extend.@generic_type* + extend.@stable_type_identifier*",
      BODY: body,
    }
---
# object Store { … }, which is one type with its companion class
id: scala-object
language: scala
rule: { kind: object_definition }
metadata:
  fact: def
  kind: class
  fields:
    {
      NAME: name,
      EXTENDS: "extend.@type_identifier* + extend.@generic_type* + extend.@stable_type_identifier*",
      BODY: body,
    }
---
# trait Saver { … }
id: scala-trait
language: scala
rule: { kind: trait_definition }
metadata:
  fact: def
  kind: interface
  fields:
    {
      NAME: name,
      EXTENDS: "extend.@type_identifier* + extend.@generic_type* + extend.@stable_type_identifier*",
      BODY: body,
    }
---
# enum Shape: …
id: scala-enum
language: scala
rule: { kind: enum_definition }
metadata:
  fact: def
  kind: enum
  fields:
    {
      NAME: name,
      EXTENDS: "extend.@type_identifier* + extend.@generic_type* + extend.@stable_type_identifier*",
      BODY: body,
    }
---
# case Circle(radius: Int)
id: scala-enum-class
language: scala
rule: { kind: full_enum_case }
metadata:
  fact: def
  kind: class
  fields: { NAME: name, EXTENDS: ^enum_definition.name }
---
# case Point
id: scala-enum-value
language: scala
rule: { kind: simple_enum_case }
metadata:
  fact: def
  kind: field
  fields: { NAME: name }
---
# package object app { … }   package app { … }
id: scala-namespace
language: scala
rule: { any: [{ kind: package_object }, { kind: package_clause, has: { kind: template_body } }] }
metadata:
  fact: def
  kind: namespace
  fields: { NAME: name, BODY: body }
---
# given rowOrder: Ordering[Row] with …, named for its type where it has no name
id: scala-given-instance
language: scala
rule: { kind: given_definition, has: { any: [{ kind: with_template_body }, { kind: template_body }] } }
metadata:
  fact: def
  kind: class
  fields: { NAME: name | return_type, IMPLEMENTS: return_type, BODY: body }
---
# given limit: Int = 5
id: scala-given
language: scala
rule: { kind: given_definition }
metadata:
  fact: def
  kind: variable
  flags: [throughout]
  fields: { NAME: name | return_type, TYPE: return_type, BODY: body }
---
# type Id = String
id: scala-type
language: scala
rule: { kind: type_definition }
metadata:
  fact: def
  kind: type
  fields: { NAME: name, TYPE: type }
---
# [T, +U]
id: scala-type-parameter
language: scala
rule: { kind: type_parameters }
metadata:
  fact: def
  kind: type_parameter
  each: "name* + *.name"
  fields: { NAME: . }
---
# def this() = this(0), which no code can name
id: scala-constructor
language: scala
rule: { kind: function_definition, has: { field: name, regex: "^this$" } }
metadata:
  fact: def
  kind: method
  flags: [unbound]
  fields: { NAME: name, PARAMS: "@parameters*.*", BODY: body }
---
# extension (row: Row) def show = …
id: scala-extension-method
language: scala
rule: { kind: function_definition, inside: { kind: extension_definition } }
metadata:
  fact: def
  kind: function
  flags: [hoisted]
  fields:
    { NAME: name, RECEIVER: ^.@parameters.0.type, PARAMS: "@parameters.*", TYPE: return_type, RESULT: body, BODY: body }
---
# def size: Int = …, which is read like a field
id: scala-getter
language: scala
rule: { any: [{ kind: function_definition }, { kind: function_declaration }], not: { has: { kind: parameters } } }
metadata:
  fact: def
  kind: function
  flags: [getter]
  fields: { NAME: name, TYPE: return_type, RESULT: body, BODY: body }
---
# def save(row: Row): Unit, in a trait
id: scala-abstract-method
language: scala
rule: { kind: function_declaration }
metadata:
  fact: def
  kind: function
  flags: [abstract]
  fields: { NAME: name, PARAMS: "@parameters.*", TYPE: return_type }
---
# def save(row: Row): Unit = …
id: scala-function
language: scala
rule: { kind: function_definition }
metadata:
  fact: def
  kind: function
  fields: { NAME: name, PARAMS: "@parameters.*", TYPE: return_type, RESULT: body, BODY: body }
---
# val store: Store = open()   var (a, b) = pair
id: scala-variable
language: scala
rule:
  { any: [{ kind: val_definition }, { kind: var_definition }, { kind: val_declaration }, { kind: var_declaration }] }
metadata:
  fact: def
  kind: variable
  fields: { NAME: pattern | name*, TYPE: type, VALUE: value }
---
# class Store(rows: Rows)
id: scala-class-parameter
language: scala
rule: { kind: class_parameter }
metadata:
  fact: def
  kind: field
  flags: [hidden, throughout]
  fields: { NAME: name, TYPE: type }
---
# def save(row: Row)(using log: Log)   extension (row: Row), beyond the list that tells overloads apart
id: scala-later-parameter
language: scala
rule:
  {
    kind: parameter,
    inside:
      {
        kind: parameters,
        any:
          [
            { follows: { kind: parameters } },
            { inside: { any: [{ kind: extension_definition }, { kind: given_definition }] } },
          ],
      },
  }
metadata:
  fact: def
  kind: variable
  flags: [hidden, throughout]
  fields: { NAME: name, TYPE: type }
---
# case Row(id) => …
id: scala-matched
language: scala
rule: { kind: case_clause, not: { has: { field: pattern, kind: typed_pattern } } }
metadata:
  fact: def
  kind: variable
  flags: [hidden]
  fields: { NAME: pattern, WITHIN: . }
---
# case row: Row => …
id: scala-narrowed
language: scala
rule: { kind: typed_pattern, inside: { kind: case_clause } }
metadata:
  fact: def
  kind: variable
  flags: [hidden]
  fields: { NAME: pattern, TYPE: type, WITHIN: ^ }
---
# for (row <- rows) …
id: scala-enumerated
language: scala
rule: { kind: enumerator, regex: "^[^=]*<-" }
metadata:
  fact: def
  kind: variable
  flags: [hidden]
  fields: { NAME: "0", EACH: "1" }
---
# for (…; id = row.id) …
id: scala-enumerated-value
language: scala
rule: { kind: enumerator, regex: '^\w+\s*=' }
metadata:
  fact: def
  kind: variable
  flags: [hidden]
  fields: { NAME: "0", VALUE: "1" }
---
# @main def run()   def main(args: Array[String])   object Tool extends App
id: scala-main
language: scala
rule:
  any:
    - { kind: function_definition, any: [{ regex: '^@main\b' }, { has: { field: name, regex: "^main$" } }] }
    - { kind: object_definition, has: { field: extend, regex: '^extends (App|IOApp|ZIOAppDefault)\b' } }
metadata:
  fact: entry
---
# test("saves") { … }, in MUnit, uTest and ScalaTest
id: scala-test
language: scala
rule:
  {
    kind: call_expression,
    regex: '^(test|it|describe|property)\("',
    has: { field: arguments, any: [{ kind: block }, { kind: colon_argument }] },
  }
metadata:
  fact: def
  kind: function
  flags: [unbound, test]
  fields: { NAME: function.arguments.0, BODY: arguments }
