# namespace app::store { … }   An inline namespace adds nothing to the names in it.
id: cpp-namespace
language: cpp
rule: { kind: namespace_definition, regex: '^namespace\s+\w' }
metadata:
  fact: def
  kind: namespace
  fields: { NAME: name, BODY: body }
---
# template <> struct hash<Row> { … }   Uses of the name mean the primary template.
id: cpp-specialisation
language: cpp
rule:
  any: [{ kind: class_specifier }, { kind: struct_specifier }, { kind: union_specifier }]
  all: [{ has: { kind: field_declaration_list } }, { has: { field: name, regex: ">$" } }]
metadata:
  fact: def
  kind: struct
  flags: [unbound]
  each: ^.@template_parameter_list.^ | .
  fields: { NAME: /name.name.name | /name.name, EXTENDS: /@base_class_clause.*, BODY: /body }
---
# class Store : public Base { … }   class Store::Cursor { … }
id: cpp-class
language: cpp
rule: { kind: class_specifier, all: [{ has: { kind: field_declaration_list } }, { has: { field: name, regex: . } }] }
metadata:
  fact: def
  kind: class
  each: ^.@template_parameter_list.^ | .
  fields:
    NAME: /name.name.name | /name.name | /name
    OWNER: /name.name.scope | /name.scope
    EXTENDS: /@base_class_clause.@type_identifier* + /@base_class_clause.@qualified_identifier* + /@base_class_clause.@template_type*
    BODY: /body
---
# struct Row : Base { … }
id: cpp-struct
language: cpp
rule: { any: [{ kind: struct_specifier }, { kind: union_specifier }], all: [{ has: { kind: field_declaration_list } }, { has: { field: name, regex: . } }] }
metadata:
  fact: def
  kind: struct
  each: ^.@template_parameter_list.^ | .
  fields:
    NAME: /name.name.name | /name.name | /name
    OWNER: /name.name.scope | /name.scope
    EXTENDS: /@base_class_clause.@type_identifier* + /@base_class_clause.@qualified_identifier* + /@base_class_clause.@template_type*
    BODY: /body
---
# enum class Store::Mode { … }
id: cpp-outside-enum
language: cpp
rule: { kind: enum_specifier, all: [{ has: { kind: enumerator_list } }, { has: { field: name, kind: qualified_identifier } }] }
metadata:
  fact: def
  kind: enum
  fields: { NAME: name.name, OWNER: name.scope, BODY: body }
---
# template <class T> using Rows = std::vector<T>;   template <class T> concept Saved = …;
id: cpp-template-alias
language: cpp
rule: { kind: template_declaration, has: { any: [{ kind: alias_declaration }, { kind: concept_definition }] } }
metadata:
  fact: def
  kind: type
  fields: { NAME: -1.name, TYPE: -1.type }
---
# using Rows = std::vector<Row>;
id: cpp-alias
language: cpp
rule: { kind: alias_declaration, not: { inside: { kind: template_declaration } } }
metadata:
  fact: def
  kind: type
  fields: { NAME: name, TYPE: type, VALUE: value }
---
# template <class T, int N>, unless it only repeats those of a class before Box<T, N>::get()
id: cpp-type-parameter
language: cpp
rule:
  kind: template_parameter_list
  inside:
    kind: template_declaration
    any: [{ not: { regex: '^[^({]*>::(\w+::)*[~\w][^\s(]*\(' } }, { inside: { kind: template_declaration } }]
metadata:
  fact: def
  kind: type_parameter
  each: "*"
  fields: { NAME: "name | declarator | @type_identifier" }
---
# int Store::count = 0;
id: cpp-outside-field
language: cpp
rule:
  kind: declaration
  regex: '^[^=(]*::\w+\s*(\[\w*\]\s*)?[=;{]'
  not: { inside: { kind: compound_statement } }
metadata:
  fact: def
  kind: field
  each: declarator.declarator.declarator | declarator.declarator | declarator
  fields: { NAME: name.name | name, OWNER: name.scope | scope, TYPE: /type, VALUE: /declarator.value, EXTENT: / }
---
# auto store = std::make_unique<Store>();   The call stands for the constructor, and the variable for the pointer.
id: cpp-made-pointer
language: cpp
rule: { kind: declaration, regex: '^(const\s+)?auto\s+\w+\s*=\s*(\w+::)?make_(unique|shared|optional)<', has: { kind: init_declarator } }
metadata:
  fact: def
  kind: variable
  needs: make_
  fields: { NAME: declarator, TYPE: declarator.value.function }
---
# for (auto &row : rows)
id: cpp-loop-variable
language: cpp
rule: { kind: for_range_loop }
metadata:
  fact: def
  kind: variable
  fields: { NAME: declarator, TYPE: type, EACH: right, WITHIN: body }
---
# catch (const Failure &failure)
id: cpp-caught-variable
language: cpp
rule: { kind: catch_clause }
metadata:
  fact: def
  kind: variable
  fields: { NAME: parameters.0.declarator, TYPE: parameters.0.type, WITHIN: body }
---
# [store = open()] { … }
id: cpp-captured-variable
language: cpp
rule: { kind: lambda_capture_initializer }
metadata:
  fact: def
  kind: variable
  fields: { NAME: left, VALUE: right }
