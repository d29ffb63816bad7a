# if (auto row = first()) …
id: cpp-condition
language: cpp
rule: { any: [{ kind: if_statement }, { kind: while_statement }, { kind: switch_statement }], has: { field: condition, has: { any: [{ kind: declaration }, { kind: init_statement }] } } }
metadata:
  fact: scope
  kind: block
---
# [&](Row row) -> Id { … }
id: cpp-lambda
language: cpp
rule: { kind: lambda_expression }
metadata:
  fact: scope
  kind: function
  fields: { PARAMS: declarator.parameters.*, TYPE: declarator.@trailing_return_type.0 }
---
# int limit = 10
id: cpp-optional-parameter
language: cpp
rule: { kind: optional_parameter_declaration }
metadata:
  fact: param
  flags: [optional]
  fields: { NAME: declarator, TYPE: type, VALUE: default_value }
---
# Args &&...args
id: cpp-parameter-pack
language: cpp
rule: { kind: variadic_parameter_declaration }
metadata:
  fact: param
  flags: [rest]
  fields: { NAME: declarator, TYPE: type }
---
# Lock lock(mutex);   In a function this is a variable, though the grammar reads a prototype.
id: cpp-constructed-variable
language: cpp
rule:
  kind: function_declarator
  inside: { kind: declaration, inside: { any: [{ kind: compound_statement }, { kind: case_statement }] } }
  has: { field: parameters, regex: '^\(\s*[\w:]+(\[\w+\]|\(\))?\s*(,\s*[\w:]+(\[\w+\]|\(\))?\s*)*\)$', not: { regex: '\b(void|int|char|bool|double)\b' } }
metadata:
  fact: pattern
  kind: same
  fields: { OF: declarator }
---
# &row   ...args
id: cpp-reference
language: cpp
rule: { any: [{ kind: reference_declarator }, { kind: variadic_declarator }] }
metadata:
  fact: pattern
  kind: same
  fields: { OF: 0 }
---
# auto [key, row] = entry
id: cpp-structured-binding
language: cpp
rule: { kind: structured_binding_declarator }
metadata:
  fact: pattern
  kind: tuple
  fields: { ITEMS: "*" }
---
# the & of a parameter without a name   operator bool()   Store::count
id: cpp-no-name
language: cpp
rule: { any: [{ kind: abstract_reference_declarator }, { kind: operator_cast }, { kind: qualified_identifier }] }
metadata:
  fact: pattern
  kind: ignore
---
# using namespace app::store;
id: cpp-using-namespace
language: cpp
rule: { kind: using_declaration, regex: '^using\s+namespace\s' }
metadata:
  fact: import
  flags: [wildcard]
  fields: { PATH: 0 }
---
# using app::Store;   In a class it only lifts inherited members, which are found anyway.
id: cpp-using
language: cpp
rule: { kind: using_declaration, regex: '\w::', not: { inside: { kind: field_declaration_list } } }
metadata:
  fact: import
  fields: { PATH: 0 }
---
# namespace fs = std::filesystem;
id: cpp-namespace-alias
language: cpp
rule: { kind: namespace_alias_definition }
metadata:
  fact: import
  fields: { ALIAS: name, PATH: -1 }
