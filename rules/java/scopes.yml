# { … }   for (int i = 0; …)
id: java-block
language: java
rule:
  {
    any:
      [
        { kind: block },
        { kind: for_statement },
        { kind: switch_block },
        { kind: switch_rule },
      ],
  }
metadata:
  fact: scope
  kind: block
---
# try (Store store = open()) { … }
id: java-resources
language: java
rule: { kind: try_with_resources_statement }
metadata:
  fact: scope
  kind: block
  fields: { OUTSIDE: "@catch_clause* + @finally_clause" }
---
# boolean open = x instanceof Store store && store.isOpen();   while (x instanceof Store store) …
id: java-pattern-scope
language: java
rule:
  any:
    - { kind: while_statement, has: { field: condition, regex: '^[^!]*\binstanceof\b' } }
    - any: [{ kind: binary_expression }, { kind: ternary_expression }]
      regex: '\binstanceof\b'
      inside: { any: [{ kind: variable_declarator }, { kind: assignment_expression }, { kind: argument_list }] }
metadata:
  fact: scope
  kind: block
  needs: instanceof
---
# row -> { … }
id: java-lambda
language: java
rule: { kind: lambda_expression, has: { field: body, kind: block } }
metadata:
  fact: scope
  kind: function
  fields: { PARAMS: parameters.* | parameters }
---
# row -> row.id()
id: java-short-lambda
language: java
rule: { kind: lambda_expression }
metadata:
  fact: scope
  kind: function
  fields: { PARAMS: parameters.* | parameters, RESULT: body }
---
# new Saver() { … }
id: java-unnamed-class
language: java
rule: { kind: class_body, inside: { kind: object_creation_expression } }
metadata:
  fact: scope
  kind: type
---
# RED { … }
id: java-constant-body
language: java
rule: { kind: class_body, inside: { kind: enum_constant } }
metadata:
  fact: scope
  kind: type
  fields: { EXTENDS: ^.^.^.name }
---
# () -> …
id: java-no-parameters
language: java
rule: { kind: formal_parameters }
metadata:
  fact: param
---
# Row... rows
id: java-rest-parameter
language: java
rule: { kind: spread_parameter }
metadata:
  fact: param
  flags: [rest]
  fields: { NAME: -1.name, TYPE: -2 }
---
# Row row   row
id: java-parameter
language: java
rule: { any: [{ kind: formal_parameter }, { kind: identifier }] }
metadata:
  fact: param
  fields: { NAME: name | ., TYPE: dimensions | type }
---
# package app.store;
id: java-package
language: java
rule: { kind: package_declaration }
metadata:
  fact: package
  fields: { NAME: -1 }
---
# import app.store.*;
id: java-wildcard-import
language: java
rule: { kind: import_declaration, has: { kind: asterisk } }
metadata:
  fact: import
  flags: [wildcard]
  fields: { PATH: 0 }
---
# import app.store.Store;   import static app.Rows.empty;
id: java-import
language: java
rule: { kind: import_declaration }
metadata:
  fact: import
  fields: { PATH: 0 }
---
# return store;   in a lambda, which has no written result, and   return row -> …;   which takes its types from one
id: java-return
language: java
rule:
  kind: return_statement
  any:
    - inside: { kind: block, inside: { kind: lambda_expression } }
    - has: { kind: lambda_expression }
    - has: { kind: ternary_expression, has: { kind: lambda_expression } }
metadata:
  fact: return
  fields: { VALUE: 0 }
