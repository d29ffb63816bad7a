# { … }   for (…) …
id: scala-block
language: scala
rule: { any: [{ kind: block }, { kind: indented_block }, { kind: for_expression }] }
metadata:
  fact: scope
  kind: block
---
# extension (row: Row) …, whose methods belong to the code around it
id: scala-extension
language: scala
rule: { kind: extension_definition }
metadata:
  fact: scope
  kind: block
---
# row => …
id: scala-lambda
language: scala
rule: { kind: lambda_expression }
metadata:
  fact: scope
  kind: function
  fields: { PARAMS: "@bindings.* | parameters", RESULT: "-1" }
---
# new Saver { … }
id: scala-unnamed-class
language: scala
rule: { kind: template_body, inside: { kind: instance_expression } }
metadata:
  fact: scope
  kind: type
---
# rows: Row*
id: scala-rest-parameter
language: scala
rule: { kind: parameter, has: { kind: repeated_parameter_type } }
metadata:
  fact: param
  flags: [rest]
  fields: { NAME: name, TYPE: type.type }
---
# row: Row = empty   row
id: scala-parameter
language: scala
rule: { any: [{ kind: parameter }, { kind: binding }, { kind: identifier }, { kind: wildcard }] }
metadata:
  fact: param
  fields: { NAME: name | ., TYPE: type, VALUE: default_value }
---
# (a, b)
id: scala-tuple-pattern
language: scala
rule: { kind: tuple_pattern }
metadata:
  fact: pattern
  kind: tuple
  fields: { ITEMS: "*" }
---
# a, b   head :: tail   Row(id)   row @ Row(_)   id: Int
id: scala-inner-pattern
language: scala
rule:
  {
    any:
      [
        { kind: identifiers },
        { kind: infix_pattern },
        { kind: case_class_pattern },
        { kind: capture_pattern },
        { kind: typed_pattern },
      ],
  }
metadata:
  fact: pattern
  kind: opaque
  fields: { OF: "name + left + right + pattern* | @identifier*" }
---
# _   None   "text"   Shape.Point   `limit`
id: scala-constant-pattern
language: scala
rule:
  any:
    - {
        any:
          [
            { kind: wildcard },
            { kind: stable_identifier },
            { kind: alternative_pattern },
            { kind: string },
            { kind: integer_literal },
            { kind: boolean_literal },
          ],
      }
    - {
        kind: identifier,
        regex: '^\p{Lu}',
        inside: { any: [{ kind: case_clause }, { kind: case_class_pattern }, { kind: infix_pattern }] },
      }
    - { kind: identifier, regex: "^`", inside: { kind: case_clause, field: pattern, stopBy: end } }
metadata:
  fact: pattern
  kind: ignore
---
# package app.store
id: scala-package
language: scala
rule: { kind: package_clause, not: { has: { kind: template_body } } }
metadata:
  fact: package
  fields: { NAME: name }
---
# package app, followed by package store, which leaves the names of app in scope
id: scala-outer-package
language: scala
rule:
  {
    kind: package_clause,
    precedes: { kind: package_clause },
    not: { any: [{ has: { kind: template_body } }, { follows: { kind: package_clause } }] },
  }
metadata:
  fact: import
  flags: [wildcard]
  fields: { PATH: name }
---
# import app.store._   import app.store.*
id: scala-wildcard-import
language: scala
rule:
  {
    kind: namespace_wildcard,
    regex: "^[_*]$",
    inside: { any: [{ kind: import_declaration }, { kind: namespace_selectors }] },
  }
metadata:
  fact: import
  flags: [wildcard]
  fields: { PATH: ^import_declaration.@identifier* }
---
# import app.{Store => Db}   import app.Store as Db
id: scala-renaming-import
language: scala
rule: { any: [{ kind: arrow_renamed_identifier }, { kind: as_renamed_identifier }] }
metadata:
  fact: import
  fields: { PATH: ^import_declaration.@identifier*, NAME: name, ALIAS: alias }
---
# import app.{Row, Store}
id: scala-selected-import
language: scala
rule: { kind: namespace_selectors }
metadata:
  fact: import
  each: "@identifier*"
  fields: { PATH: ^import_declaration.@identifier*, NAME: . }
---
# import app.Store
id: scala-import
language: scala
rule: { kind: import_declaration, regex: '^import\s+[^\s,{*]+$', not: { has: { kind: namespace_wildcard } } }
metadata:
  fact: import
  fields: { PATH: "@identifier*" }
