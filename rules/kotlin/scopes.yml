# do { val row = … } while (row != null)
id: kotlin-repeated-block
language: kotlin
rule: { kind: statements, inside: { inside: { kind: do_while_statement } }, has: { kind: property_declaration } }
metadata:
  fact: scope
  kind: block
  fields: { LAST: ^.> }
---
# { val row = … }   when (val row = …) { … }
id: kotlin-block
language: kotlin
rule:
  any:
    - {
        kind: statements,
        has: { any: [{ kind: property_declaration }, { kind: function_declaration }, { kind: class_declaration }] },
      }
    - { kind: when_expression, regex: '^when\s*\(val\s' }
metadata:
  fact: scope
  kind: block
---
# rows.map { it.id }
id: kotlin-trailing-lambda
language: kotlin
rule: { kind: lambda_literal, inside: { kind: annotated_lambda } }
metadata:
  fact: scope
  kind: function
  flags: [trailing]
  fields: { PARAMS: "@lambda_parameters.* | .", RESULT: "@statements.-1" }
---
# { row -> row.id }   { it.id }
id: kotlin-lambda
language: kotlin
rule: { kind: lambda_literal }
metadata:
  fact: scope
  kind: function
  fields: { PARAMS: "@lambda_parameters.* | .", RESULT: "@statements.-1" }
---
# val Box.area get() = size * size
id: kotlin-extension-accessor
language: kotlin
rule:
  any: [{ kind: getter }, { kind: setter }]
  all:
    - any:
        - inside: { matches: extending }
        - follows: { matches: extending, stopBy: { not: { any: [{ kind: getter }, { kind: setter }] } } }
utils:
  extending:
    kind: property_declaration
    has: { kind: variable_declaration, follows: { any: [{ kind: user_type }, { kind: nullable_type }], pattern: $RECEIVER, stopBy: end } }
metadata:
  fact: scope
  kind: function
  flags: [getter]
  fields: { PARAMS: "@parameter_with_optional_type" }
---
# get() = …   set(value) { … }
id: kotlin-accessor
language: kotlin
rule: { any: [{ kind: getter }, { kind: setter }] }
metadata:
  fact: scope
  kind: function
  flags: [getter]
  fields: { PARAMS: "@parameter_with_optional_type" }
---
# fun(row: Row) { … }   init { … }
id: kotlin-unnamed-function
language: kotlin
rule: { any: [{ kind: anonymous_function }, { kind: anonymous_initializer }] }
metadata:
  fact: scope
  kind: function
  fields: { PARAMS: "@function_value_parameters.@parameter*" }
---
# object : Saver { … }
id: kotlin-unnamed-class
language: kotlin
rule: { kind: class_body, inside: { kind: object_literal } }
metadata:
  fact: scope
  kind: type
  fields: { EXTENDS: ^.@delegation_specifier*.@constructor_invocation.0 + ^.@delegation_specifier*.@user_type }
---
# RED { … }
id: kotlin-entry-body
language: kotlin
rule: { kind: class_body, inside: { kind: enum_entry } }
metadata:
  fact: scope
  kind: type
  fields: { EXTENDS: ^.^.^.@type_identifier }
---
# { it.id }, unless the function that takes it is known to pass nothing
id: kotlin-it
language: kotlin
rule:
  kind: lambda_literal
  regex: '\bit\b'
  not:
    {
      inside:
        {
          inside:
            {
              follows: { regex: '(^|\.)(apply|run|lazy|launch|async|runCatching)$|^(with|withContext|synchronized)\(' },
            },
        },
    }
metadata:
  fact: param
  flags: [optional]
  set: { NAME: it }
---
# { save() }, which may be given one argument or none
id: kotlin-unused-it
language: kotlin
rule: { kind: lambda_literal }
metadata:
  fact: param
  flags: [optional]
  set: { TYPE: Any }
---
# class Row(vararg val cells: Int)
id: kotlin-rest-property-parameter
language: kotlin
rule: { kind: class_parameter, all: [{ has: { kind: binding_pattern_kind } }, { has: { kind: modifiers, regex: '\bvararg\b' } }] }
metadata:
  fact: param
  flags: [rest, virtual]
  fields: { NAME: "@simple_identifier", TYPE: "-1" }
---
# vararg rows: Row
id: kotlin-rest-parameter
language: kotlin
rule:
  any:
    - { kind: parameter, follows: { kind: parameter_modifiers, regex: '\bvararg\b' } }
    - { kind: class_parameter, has: { kind: modifiers, regex: '\bvararg\b' } }
metadata:
  fact: param
  flags: [rest]
  fields: { NAME: "@simple_identifier", TYPE: -1 }
---
# class Box(val size: Int = 0)
id: kotlin-optional-property-parameter
language: kotlin
rule: { kind: class_parameter, all: [{ has: { kind: binding_pattern_kind } }, { has: { regex: ^=$ } }] }
metadata:
  fact: param
  flags: [optional, virtual]
  fields: { NAME: "@simple_identifier", TYPE: "@function_type | @simple_identifier.>" }
---
# class Box(val size: Int)
id: kotlin-property-parameter
language: kotlin
rule: { kind: class_parameter, has: { kind: binding_pattern_kind } }
metadata:
  fact: param
  flags: [virtual]
  fields: { NAME: "@simple_identifier", TYPE: "@function_type | @simple_identifier.>" }
---
# size: Int = 1
id: kotlin-optional-parameter
language: kotlin
rule:
  any:
    - { kind: parameter, precedes: { regex: "^=$" } }
    - { kind: class_parameter, has: { regex: "^=$" } }
metadata:
  fact: param
  flags: [optional]
  fields: { NAME: "@simple_identifier", TYPE: "@function_type | @simple_identifier.>" }
---
# row: Row   val row: Row   row ->   (id, row) ->
id: kotlin-parameter
language: kotlin
rule:
  {
    any:
      [
        { kind: parameter },
        { kind: class_parameter },
        { kind: parameter_with_optional_type },
        { kind: variable_declaration },
        { kind: multi_variable_declaration },
      ],
  }
metadata:
  fact: param
  fields: { NAME: "@simple_identifier | .", TYPE: "@function_type | @simple_identifier.>" }
---
# package app.store
id: kotlin-package
language: kotlin
rule: { kind: package_header }
metadata:
  fact: package
  fields: { NAME: "@identifier" }
---
# import app.store.*
id: kotlin-wildcard-import
language: kotlin
rule: { kind: import_header, has: { kind: wildcard_import } }
metadata:
  fact: import
  flags: [wildcard]
  fields: { PATH: "@identifier" }
---
# import app.store.Store   import app.store.open as openStore
id: kotlin-import
language: kotlin
rule: { kind: import_header }
metadata:
  fact: import
  fields: { PATH: "@identifier", ALIAS: "@import_alias.0" }
---
# fun open() = Store()
id: kotlin-expression-body
language: kotlin
rule: { kind: function_body, regex: "^=" }
metadata:
  fact: return
  fields: { VALUE: 0 }
