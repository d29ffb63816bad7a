# function (Row $row) use ($store) { … }
id: php-closure
language: php
rule: { kind: anonymous_function }
metadata:
  fact: scope
  kind: function
  flags: [sealed]
  fields: { PARAMS: parameters.*, TYPE: return_type, OUTSIDE: "@anonymous_function_use_clause" }
---
# global $size;
id: php-global
language: php
rule: { kind: global_declaration }
metadata:
  fact: outer
  kind: file
  each: "@variable_name*"
  fields: { NAME: . }
---
# fn (Row $row) => $row->id()
id: php-arrow-function
language: php
rule: { kind: arrow_function }
metadata:
  fact: scope
  kind: function
  fields: { PARAMS: parameters.*, TYPE: return_type, RESULT: body }
---
# new class extends Base { … }
id: php-unnamed-class
language: php
rule: { kind: anonymous_class }
metadata:
  fact: scope
  kind: type
  fields:
    EXTENDS: "body.@use_declaration*.@name* + @base_clause.*"
    IMPLEMENTS: "@class_interface_clause.*"
---
# Row ...$rows
id: php-rest-parameter
language: php
rule: { kind: variadic_parameter }
metadata:
  fact: param
  flags: [rest]
  fields: { NAME: name, TYPE: type }
---
# Row $row = null   private Store $store
id: php-parameter
language: php
rule: { any: [{ kind: simple_parameter }, { kind: property_promotion_parameter }] }
metadata:
  fact: param
  fields: { NAME: name, TYPE: type, VALUE: default_value }
---
# namespace App\Store;
id: php-package
language: php
rule: { kind: namespace_definition, regex: ";$", not: { follows: { kind: namespace_definition, stopBy: end } } }
metadata:
  fact: package
  fields: { NAME: name }
---
# use App\{Store, Rows\Row as Line};
id: php-grouped-import
language: php
rule: { kind: namespace_use_declaration, has: { field: body, kind: namespace_use_group } }
metadata:
  fact: import
  each: body.*
  fields: { PATH: /@namespace_name + 0, ALIAS: alias }
---
# use App\Store as Shelf;   use function App\open;
id: php-import
language: php
rule: { kind: namespace_use_declaration }
metadata:
  fact: import
  each: "@namespace_use_clause*"
  fields: { PATH: 0, ALIAS: alias }
---
# require __DIR__ . '/store.php';   include('store.php');
id: php-include
language: php
rule:
  any: [{ kind: require_expression }, { kind: require_once_expression }, { kind: include_expression }, { kind: include_once_expression }]
  regex: '^\w+[\s(]*((__DIR__|dirname\(__FILE__\))\s*\.\s*)?[''"][^''"$]*\.\w+[''"][\s)]*$'
metadata:
  fact: import
  fields: { MODULE: 0 }
  cut: { MODULE: '[^''"]+(?=[''"]?[\s)]*$)' }
---
# return $store;
id: php-return
language: php
rule: { kind: return_statement }
metadata:
  fact: return
  fields: { VALUE: 0 }
