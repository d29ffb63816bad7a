# namespace App\Store { … }
id: php-namespace
language: php
rule: { kind: namespace_definition, all: [{ has: { field: name, kind: namespace_name } }, { has: { field: body, kind: compound_statement } }] }
metadata:
  fact: def
  kind: namespace
  fields: { NAME: name, BODY: body }
---
# class Store extends Base implements Saver { use Logs; }   trait Logs { … }
# A trait's methods hide those of the parent, so traits are the first bases.
id: php-class
language: php
rule: { any: [{ kind: class_declaration }, { kind: trait_declaration }] }
metadata:
  fact: def
  kind: class
  fields:
    NAME: name
    EXTENDS: "body.@use_declaration*.@name* + body.@use_declaration*.@qualified_name* + @base_clause.*"
    IMPLEMENTS: "@class_interface_clause.*"
    BODY: body
---
# interface Saver extends Closes
id: php-interface
language: php
rule: { kind: interface_declaration }
metadata:
  fact: def
  kind: interface
  fields: { NAME: name, EXTENDS: "@base_clause.*", BODY: body }
---
# enum Suit: string implements Labelled
id: php-enum
language: php
rule: { kind: enum_declaration }
metadata:
  fact: def
  kind: enum
  fields:
    NAME: name
    EXTENDS: "body.@use_declaration*.@name* + body.@use_declaration*.@qualified_name*"
    IMPLEMENTS: "@class_interface_clause.*"
    BODY: body
---
# case Hearts = 'h';
id: php-enum-case
language: php
rule: { kind: enum_case }
metadata:
  fact: def
  kind: field
  flags: [static, throughout]
  fields: { NAME: name, TYPE: ^.^.name }
---
# public function __construct(Path $path)
id: php-constructor
language: php
rule: { kind: method_declaration, has: { field: name, regex: "^__construct$" } }
metadata:
  fact: def
  kind: method
  flags: [constructs, sealed]
  fields: { NAME: name, PARAMS: parameters.*, BODY: body }
---
# public static function open(): static
id: php-static-method
language: php
rule: { kind: method_declaration, has: { kind: static_modifier } }
metadata:
  fact: def
  kind: method
  flags: [static, sealed]
  fields: { NAME: name, PARAMS: parameters.*, TYPE: return_type, BODY: body }
---
# public function save(Row $row): Id;
id: php-abstract-method
language: php
rule: { kind: method_declaration, regex: ";$" }
metadata:
  fact: def
  kind: method
  flags: [abstract]
  fields: { NAME: name, PARAMS: parameters.*, TYPE: return_type }
---
# function save(Row $row): Id { … }
id: php-method
language: php
rule: { kind: method_declaration }
metadata:
  fact: def
  kind: method
  flags: [sealed]
  fields: { NAME: name, PARAMS: parameters.*, TYPE: return_type, BODY: body }
---
# function open(string $path): Store { … }
id: php-function
language: php
rule: { kind: function_definition }
metadata:
  fact: def
  kind: function
  flags: [sealed]
  fields: { NAME: name, PARAMS: parameters.*, TYPE: return_type, BODY: body }
---
# private ?Store $store = null;
id: php-property
language: php
rule: { kind: property_declaration }
metadata:
  fact: def
  kind: field
  flags: [throughout, virtual]
  each: "@property_element*"
  fields: { NAME: name.0, TYPE: /type, VALUE: default_value, BODY: default_value | /@property_hook_list, EXTENT: / }
---
# __construct(private Store $store)
# The value is the parameter, which a doc comment may give a type.
id: php-promoted-property
language: php
rule: { kind: property_promotion_parameter }
metadata:
  fact: def
  kind: field
  flags: [hidden, member, throughout, virtual]
  fields: { NAME: name.0.0 | name.0, TYPE: type, VALUE: name }
---
# class Store { const LIMIT = 5; }
id: php-class-constant
language: php
rule: { kind: const_declaration, inside: { any: [{ kind: declaration_list }, { kind: enum_declaration_list }] } }
metadata:
  fact: def
  kind: variable
  flags: [throughout, virtual]
  each: "@const_element*"
  fields: { NAME: 0, VALUE: 1, EXTENT: / }
---
# const LIMIT = 5;
id: php-constant
language: php
rule: { kind: const_declaration }
metadata:
  fact: def
  kind: variable
  flags: [throughout]
  each: "@const_element*"
  fields: { NAME: 0, VALUE: 1, EXTENT: / }
---
# $store = open();   $this->store ??= $store;   [$a, $b] = pair();
id: php-assignment
language: php
rule:
  any:
    - any: [{ kind: assignment_expression }, { kind: reference_assignment_expression }]
    - { kind: augmented_assignment_expression, has: { field: operator, regex: '^\?\?=$' } }
  has: { field: left, any: [{ kind: variable_name }, { kind: list_literal }, { kind: member_access_expression, regex: '^\$this->\w+$' }] }
metadata:
  fact: def
  kind: variable
  flags: [hidden]
  fields: { NAME: left, VALUE: right }
---
# foreach ($rows as $key => $row)
id: php-loop-variable
language: php
rule: { kind: foreach_statement }
metadata:
  fact: def
  kind: variable
  flags: [hidden]
  fields: { NAME: "@pair.1 | 1", EACH: 0 }
---
# function () use ($size) { … }
id: php-captured-variable
language: php
rule: { kind: anonymous_function_use_clause }
metadata:
  fact: def
  kind: variable
  flags: [hidden, reuses]
  each: '@variable_name* + @by_ref*.0'
  fields: { NAME: ., VALUE: . }
---
# static $count = 0;
id: php-static-variable
language: php
rule: { kind: static_variable_declaration }
metadata:
  fact: def
  kind: variable
  flags: [hidden]
  fields: { NAME: name, VALUE: value }
---
# $key, in foreach ($rows as $key => $row)
id: php-loop-key
language: php
rule: { kind: pair }
metadata:
  fact: def
  kind: variable
  flags: [hidden]
  fields: { NAME: 0, VALUE: . }
---
# catch (Failure $failure)
id: php-caught-variable
language: php
rule: { kind: catch_clause, has: { field: name, kind: variable_name } }
metadata:
  fact: def
  kind: variable
  flags: [hidden]
  each: name
  fields: { NAME: ., VALUE: / }
---
# [$a, $b]
id: php-list-pattern
language: php
rule: { kind: list_literal, not: { regex: '=>|[\[(,]\s*,' } }
metadata:
  fact: pattern
  kind: tuple
  fields: { ITEMS: "*" }
---
# ['id' => $id]   [, $b]
id: php-keyed-pattern
language: php
rule: { kind: list_literal }
metadata:
  fact: pattern
  kind: opaque
  fields: { OF: "@variable_name* + @list_literal*" }
---
# &$row
id: php-reference-pattern
language: php
rule: { kind: by_ref }
metadata:
  fact: pattern
  kind: same
  fields: { OF: 0 }
---
# $this->store
id: php-property-pattern
language: php
rule: { kind: member_access_expression }
metadata:
  fact: pattern
  kind: member
  fields: { OF: object, NAME: name }
