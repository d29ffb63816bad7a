# interface Saver : Closeable   fun interface Check
id: kotlin-interface
language: kotlin
rule: { kind: class_declaration, has: { regex: "^interface$" } }
metadata:
  fact: def
  kind: interface
  fields: { NAME: "@type_identifier", EXTENDS: "@delegation_specifier*", BODY: "@class_body" }
---
# enum class Colour(val code: Int) : Named { … }
id: kotlin-enum
language: kotlin
rule: { kind: class_declaration, has: { kind: enum_class_body } }
metadata:
  fact: def
  kind: enum
  fields:
    {
      NAME: "@type_identifier",
      PARAMS: "@primary_constructor.@class_parameter*",
      EXTENDS: "@delegation_specifier*",
      BODY: "@enum_class_body",
    }
---
# class Store(val db: Db) : Base(db), Saver by db   object Registry
id: kotlin-class
language: kotlin
rule: { any: [{ kind: class_declaration }, { kind: object_declaration }] }
metadata:
  fact: def
  kind: class
  fields:
    NAME: "@type_identifier"
    PARAMS: "@primary_constructor.@class_parameter*"
    EXTENDS: "@delegation_specifier*.@constructor_invocation.0 + @delegation_specifier*.@user_type + @delegation_specifier*.@explicit_delegation.0"
    BODY: "@class_body"
---
# companion object Factory { … }, whose members count as those of the class around it
id: kotlin-named-companion
language: kotlin
rule: { kind: companion_object, has: { kind: type_identifier } }
metadata:
  fact: def
  kind: class
  flags: [transparent]
  fields: { NAME: "@type_identifier", BODY: "@class_body" }
  set: { VALUE: selftype }
---
# companion object { … }
id: kotlin-companion
language: kotlin
rule: { kind: companion_object }
metadata:
  fact: def
  kind: class
  flags: [transparent]
  fields: { BODY: "@class_body" }
  set: { NAME: Companion, VALUE: selftype }
---
# RED(1)
id: kotlin-enum-entry
language: kotlin
rule: { kind: enum_entry }
metadata:
  fact: def
  kind: field
  flags: [throughout]
  fields: { NAME: "@simple_identifier", TYPE: ^.^.@type_identifier, BODY: "@class_body" }
---
# typealias Check = (Row) -> Boolean
id: kotlin-type-alias
language: kotlin
rule: { kind: type_alias }
metadata:
  fact: def
  kind: type
  fields: { NAME: "@type_identifier", TYPE: -1 }
---
# <T : Row>
id: kotlin-type-parameter
language: kotlin
rule: { kind: type_parameter }
metadata:
  fact: def
  kind: type_parameter
  fields: { NAME: "@type_identifier", TYPE: "@type_identifier.>" }
---
# constructor(path: String) : this(open(path))
id: kotlin-constructor
language: kotlin
rule: { kind: secondary_constructor }
metadata:
  fact: def
  kind: method
  flags: [constructs]
  fields: { PARAMS: "@function_value_parameters.@parameter*", BODY: "@constructor_delegation_call | @statements" }
  set: { NAME: constructor }
---
# fun main(args: Array<String>)
id: kotlin-main
language: kotlin
rule:
  kind: function_declaration
  has: { kind: simple_identifier, regex: "^main$" }
  any: [{ inside: { kind: source_file } }, { has: { kind: modifiers, regex: JvmStatic } }]
metadata:
  fact: def
  kind: function
  flags: [entry]
  needs: '\bfun\s+main\b'
  fields:
    NAME: "@simple_identifier"
    PARAMS: "@function_value_parameters.@parameter*"
    TYPE: "@function_value_parameters.>"
    BODY: "@function_body"
---
# private fun Row.describe(): String
id: kotlin-private-extension
language: kotlin
rule:
  kind: function_declaration
  regex: '^(@[\w.:]+(\([^)]*\))?\s+|\w+\s+)*private\s'
  has:
    {
      kind: simple_identifier,
      follows: { any: [{ kind: user_type }, { kind: nullable_type }, { kind: parenthesized_type }], stopBy: end },
    }
metadata:
  fact: def
  kind: function
  flags: [static, private]
  fields:
    RECEIVER: "@simple_identifier.<"
    NAME: "@simple_identifier"
    PARAMS: "@function_value_parameters.@parameter*"
    TYPE: "@function_value_parameters.>"
    BODY: "@function_body"
---
# fun Row.describe(): String
id: kotlin-extension
language: kotlin
rule:
  kind: function_declaration
  has:
    {
      kind: simple_identifier,
      follows: { any: [{ kind: user_type }, { kind: nullable_type }, { kind: parenthesized_type }], stopBy: end },
    }
metadata:
  fact: def
  kind: function
  flags: [static]
  fields:
    RECEIVER: "@simple_identifier.<"
    NAME: "@simple_identifier"
    PARAMS: "@function_value_parameters.@parameter*"
    TYPE: "@function_value_parameters.>"
    BODY: "@function_body"
---
# private fun flush()
id: kotlin-private-function
language: kotlin
rule: { kind: function_declaration, regex: '^(@[\w.:]+(\([^)]*\))?\s+|\w+\s+)*private\s' }
metadata:
  fact: def
  kind: function
  flags: [private]
  fields:
    NAME: "@simple_identifier"
    PARAMS: "@function_value_parameters.@parameter*"
    TYPE: "@function_value_parameters.>"
    BODY: "@function_body"
---
# fun save(row: Row): Id
id: kotlin-abstract-function
language: kotlin
rule: { kind: function_declaration, not: { has: { kind: function_body } } }
metadata:
  fact: def
  kind: function
  flags: [abstract]
  fields:
    NAME: "@simple_identifier"
    PARAMS: "@function_value_parameters.@parameter*"
    TYPE: "@function_value_parameters.>"
    BODY: "@function_body"
---
# fun save(row: Row): Id { … }
id: kotlin-function
language: kotlin
rule: { kind: function_declaration }
metadata:
  fact: def
  kind: function
  fields:
    NAME: "@simple_identifier"
    PARAMS: "@function_value_parameters.@parameter*"
    TYPE: "@function_value_parameters.>"
    BODY: "@function_body"
---
# val store = open()   val (id, row) = next(), in a function
id: kotlin-variable
language: kotlin
rule: { kind: property_declaration, inside: { kind: statements } }
metadata:
  fact: def
  kind: variable
  fields:
    NAME: "@variable_declaration.0 | @multi_variable_declaration"
    TYPE: "@variable_declaration.1"
    VALUE: "@variable_declaration.> | @multi_variable_declaration.>"
---
# val String.slug: String get() = …
id: kotlin-extension-property
language: kotlin
rule:
  kind: property_declaration
  has: { kind: variable_declaration, follows: { any: [{ kind: user_type }, { kind: nullable_type }, { kind: parenthesized_type }], stopBy: end } }
  any:
    - precedes: { kind: getter, precedes: { kind: setter, pattern: $LAST } }
    - precedes: { any: [{ kind: getter }, { kind: setter }], pattern: $LAST }
    - pattern: $LAST
metadata:
  fact: def
  kind: variable
  flags: [throughout, extension]
  fields: { RECEIVER: "@variable_declaration.<", NAME: "@variable_declaration.0", TYPE: "@variable_declaration.1" }
---
# var size = 0, and on the lines below it get() = … and set(value) { … }
id: kotlin-two-accessor-property
language: kotlin
rule:
  {
    kind: property_declaration,
    precedes: { any: [{ kind: getter }, { kind: setter }], precedes: { any: [{ kind: getter }, { kind: setter }] } },
  }
metadata:
  fact: def
  kind: variable
  flags: [virtual, throughout]
  fields:
    NAME: "@variable_declaration.0"
    TYPE: "@variable_declaration.1"
    VALUE: "@variable_declaration.>"
    LAST: ">.>"
---
# val size: Int, and on the line below it get() = …
id: kotlin-one-accessor-property
language: kotlin
rule: { kind: property_declaration, precedes: { any: [{ kind: getter }, { kind: setter }] } }
metadata:
  fact: def
  kind: variable
  flags: [virtual, throughout]
  fields:
    NAME: "@variable_declaration.0"
    TYPE: "@variable_declaration.1"
    VALUE: "@variable_declaration.> | >.@function_body.0"
    BODY: "@variable_declaration.> | >"
    LAST: ">"
---
# val store: Store = open()
id: kotlin-property
language: kotlin
rule: { kind: property_declaration }
metadata:
  fact: def
  kind: variable
  flags: [virtual, throughout]
  fields:
    NAME: "@variable_declaration.0"
    TYPE: "@variable_declaration.1"
    VALUE: "@getter.@function_body.0 | @variable_declaration.>"
    BODY: "@variable_declaration.>"
---
# for (row in rows)
id: kotlin-loop-variable
language: kotlin
rule: { kind: for_statement, has: { kind: control_structure_body } }
metadata:
  fact: def
  kind: variable
  fields: { NAME: "@variable_declaration.0 | 0", TYPE: "@variable_declaration.1", EACH: -2, WITHIN: -1 }
---
# when (val row = next())
id: kotlin-subject-variable
language: kotlin
rule: { kind: when_subject, has: { kind: variable_declaration } }
metadata:
  fact: def
  kind: variable
  flags: [hidden]
  fields: { NAME: "0.0", TYPE: "0.1", VALUE: -1 }
---
# catch (failure: Failure) { … }
id: kotlin-caught-variable
language: kotlin
rule: { kind: catch_block, has: { kind: statements } }
metadata:
  fact: def
  kind: variable
  fields: { NAME: "@simple_identifier", TYPE: "@user_type", WITHIN: "@statements" }
---
# (id, row)
id: kotlin-tuple-pattern
language: kotlin
rule: { kind: multi_variable_declaration }
metadata:
  fact: pattern
  kind: tuple
  fields: { ITEMS: "*.0" }
