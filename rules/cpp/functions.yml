# Store::Store(Path path) { … }
id: cpp-outside-constructor
language: cpp
rule:
  kind: function_declarator
  has: { field: declarator, kind: qualified_identifier, regex: '::\s*\w+$' }
  inside: { kind: function_definition, not: { has: { field: type, regex: . } } }
metadata:
  fact: def
  kind: method
  flags: [constructs]
  each: ^function_definition.^.@template_parameter_list.^ | ^function_definition
  fields:
    NAME: /declarator.name.name.name.name | /declarator.name.name.name | /declarator.name.name | /declarator.name
    OWNER: /declarator.name.name.name.scope | /declarator.name.name.scope | /declarator.name.scope | /declarator.scope
    QUALIFIER: /declarator.scope.name | /declarator.scope + /declarator.name.scope.name | /declarator.name.scope + /declarator.name.name.scope + /declarator.name.name.name.scope
    PARAMS: /parameters.* + /parameters
    TYPE: /@trailing_return_type.0 | /^function_definition.type
    BODY: /^function_definition.@field_initializer_list | /^function_definition.body
---
# Row *Store::first() { … }   Store::~Store() { … }
id: cpp-outside-method
language: cpp
rule:
  kind: function_declarator
  has: { field: declarator, kind: qualified_identifier }
  inside: { kind: function_definition, stopBy: { any: [{ kind: function_definition }, { kind: declaration }, { kind: field_declaration }, { kind: parameter_declaration }, { kind: type_definition }] } }
metadata:
  fact: def
  kind: method
  each: ^function_definition.^.@template_parameter_list.^ | ^function_definition
  fields:
    NAME: /declarator.name.name.name.name | /declarator.name.name.name | /declarator.name.name | /declarator.name
    OWNER: /declarator.name.name.name.scope | /declarator.name.name.scope | /declarator.name.scope | /declarator.scope
    QUALIFIER: /declarator.scope.name | /declarator.scope + /declarator.name.scope.name | /declarator.name.scope + /declarator.name.name.scope + /declarator.name.name.name.scope
    PARAMS: /parameters.* + /parameters
    TYPE: /@trailing_return_type.0 | /^function_definition.type
    BODY: /^function_definition.@field_initializer_list | /^function_definition.body
---
# friend void Log::flush();   template void Store::put<int>(int);   Neither declares anything new.
id: cpp-mention
language: cpp
rule:
  kind: function_declarator
  any:
    - has: { field: declarator, any: [{ kind: qualified_identifier }, { kind: template_function }] }
    - inside: { kind: friend_declaration, stopBy: { any: [{ kind: field_declaration_list }, { kind: compound_statement }, { kind: declaration_list }] } }
  inside: { any: [{ kind: declaration }, { kind: field_declaration }], stopBy: { any: [{ kind: function_definition }, { kind: declaration }, { kind: field_declaration }, { kind: parameter_declaration }, { kind: type_definition }] } }
metadata:
  fact: def
  kind: function
  flags: [hidden, unbound, prototype]
  fields: { NAME: declarator, PARAMS: parameters.* + parameters }
---
# ~Store() { … }
id: cpp-destructor
language: cpp
rule: { kind: function_declarator, regex: ^~, inside: { kind: function_definition } }
metadata:
  fact: def
  kind: method
  each: ^
  fields: { NAME: /declarator, BODY: body }
---
# ~Store();
id: cpp-destructor-prototype
language: cpp
rule: { kind: function_declarator, regex: ^~ }
metadata:
  fact: def
  kind: method
  flags: [prototype]
  fields: { NAME: declarator }
---
# operator bool() const { … }   Store::operator bool() const { … }
id: cpp-conversion
language: cpp
rule: { kind: operator_cast, inside: { kind: function_definition, stopBy: { any: [{ kind: function_definition }, { kind: declaration }, { kind: field_declaration }, { kind: parameter_declaration }, { kind: type_definition }] } } }
metadata:
  fact: def
  kind: method
  each: ^function_definition
  fields: { TO: /type, OWNER: declarator.name.scope | declarator.scope, BODY: body }
  set: { NAME: "operator {TO}" }
---
# operator bool() const;
id: cpp-conversion-prototype
language: cpp
rule: { kind: operator_cast }
metadata:
  fact: def
  kind: method
  flags: [prototype]
  fields: { TO: type }
  set: { NAME: "operator {TO}" }
---
# explicit Store(Path path) : path_(path) { … }
id: cpp-constructor
language: cpp
rule:
  kind: function_declarator
  inside:
    kind: function_definition
    not: { has: { field: type, regex: . } }
    inside: { kind: field_declaration_list, stopBy: { any: [{ kind: compound_statement }, { kind: declaration_list }] } }
metadata:
  fact: def
  kind: method
  flags: [constructs]
  each: ^function_definition.^.@template_parameter_list.^ | ^function_definition
  fields:
    NAME: /declarator.name | /declarator.@identifier | /declarator
    PARAMS: /parameters.* + /parameters
    TYPE: /@trailing_return_type.0 | /^function_definition.type
    BODY: /^function_definition.@field_initializer_list | /^function_definition.body
---
# explicit Store(Path path);
id: cpp-constructor-prototype
language: cpp
rule:
  kind: function_declarator
  not: { regex: '^[A-Z][A-Z0-9]*_[A-Z0-9_]*\s*\(' }
  inside: { kind: declaration, not: { has: { field: type, regex: . } } }
metadata:
  fact: def
  kind: method
  flags: [constructs, prototype]
  each: ^.^.@template_parameter_list.^ | ^.^.^.@template_parameter_list.^ | .
  fields:
    NAME: /declarator.@identifier | /declarator
    PARAMS: /parameters.* + /parameters
    TYPE: /@trailing_return_type.0 | /^.type | /^.^.type | /^.^.^.type
---
# virtual void save(Row row) = 0;
id: cpp-pure-method
language: cpp
rule:
  kind: function_declarator
  not: { has: { field: declarator, regex: '^\([^)]*[*&]' } }
  inside: { kind: field_declaration, regex: '=\s*0\s*;$', stopBy: { any: [{ kind: function_definition }, { kind: declaration }, { kind: field_declaration }, { kind: parameter_declaration }, { kind: type_definition }] } }
metadata:
  fact: def
  kind: method
  flags: [abstract]
  each: ^.^.@template_parameter_list.^ | ^.^.^.@template_parameter_list.^ | .
  fields:
    NAME: /declarator.@identifier | /declarator
    PARAMS: /parameters.* + /parameters
    TYPE: /@trailing_return_type.0 | /^.type | /^.^.type | /^.^.^.type
---
# Row *first() const;
id: cpp-method-prototype
language: cpp
rule:
  kind: function_declarator
  not: { has: { field: declarator, regex: '^\([^)]*[*&]' } }
  inside: { kind: field_declaration, stopBy: { any: [{ kind: function_definition }, { kind: declaration }, { kind: field_declaration }, { kind: parameter_declaration }, { kind: type_definition }] } }
metadata:
  fact: def
  kind: method
  flags: [prototype]
  each: ^.^.@template_parameter_list.^ | ^.^.^.@template_parameter_list.^ | .
  fields:
    NAME: /declarator.@identifier | /declarator
    PARAMS: /parameters.* + /parameters
    TYPE: /@trailing_return_type.0 | /^.type | /^.^.type | /^.^.^.type
---
# Row &first() { … }   const Row &first() const { … }   Side by side, they are one accessor and one symbol.
id: cpp-accessor-pair
language: cpp
rule:
  kind: function_declarator
  regex: '^\w+\(\)'
  inside:
    kind: function_definition
    inside: { kind: field_declaration_list }
    any:
      - precedes: { kind: function_definition, stopBy: { not: { kind: comment } } }
      - follows: { kind: function_definition, stopBy: { not: { kind: comment } } }
    stopBy: { any: [{ kind: function_definition }, { kind: declaration }, { kind: field_declaration }, { kind: parameter_declaration }, { kind: type_definition }] }
metadata:
  fact: def
  kind: method
  flags: [clause]
  each: ^function_definition.^.@template_parameter_list.^ | ^function_definition
  fields:
    NAME: /declarator.name | /declarator.@identifier | /declarator
    PARAMS: /parameters.* + /parameters
    TYPE: /@trailing_return_type.0 | /^function_definition.type
    BODY: /^function_definition.@field_initializer_list | /^function_definition.body
---
# static Store open() { … }, where `static` hides nothing
id: cpp-method
language: cpp
rule:
  kind: function_declarator
  not: { has: { field: declarator, regex: '^\([^)]*[*&]' } }
  inside:
    kind: function_definition
    inside: { kind: field_declaration_list, stopBy: { any: [{ kind: compound_statement }, { kind: declaration_list }] } }
    stopBy: { any: [{ kind: function_definition }, { kind: declaration }, { kind: field_declaration }, { kind: parameter_declaration }, { kind: type_definition }] }
metadata:
  fact: def
  kind: method
  each: ^function_definition.^.@template_parameter_list.^ | ^function_definition
  fields:
    NAME: /declarator.name | /declarator.@identifier | /declarator
    PARAMS: /parameters.* + /parameters
    TYPE: /@trailing_return_type.0 | /^function_definition.type
    BODY: /^function_definition.@field_initializer_list | /^function_definition.body
---
# template <class T> static T make();
id: cpp-template-method-prototype
language: cpp
rule:
  kind: function_declarator
  not: { has: { field: declarator, regex: '^\([^)]*[*&]' } }
  inside:
    kind: declaration
    inside: { kind: field_declaration_list, stopBy: { any: [{ kind: compound_statement }, { kind: declaration_list }] } }
    stopBy: { any: [{ kind: function_definition }, { kind: declaration }, { kind: field_declaration }, { kind: parameter_declaration }, { kind: type_definition }] }
metadata:
  fact: def
  kind: method
  flags: [prototype]
  each: ^.^.@template_parameter_list.^ | ^.^.^.@template_parameter_list.^ | .
  fields:
    NAME: /declarator.@identifier | /declarator
    PARAMS: /parameters.* + /parameters
    TYPE: /@trailing_return_type.0 | /^.type | /^.^.type | /^.^.^.type
---
# namespace { Row parse(Text text) { … } }
id: cpp-unshared-function
language: cpp
rule:
  kind: function_declarator
  not: { has: { field: declarator, regex: '^\([^)]*[*&]' } }
  inside:
    kind: function_definition
    has: { field: type, regex: . }
    inside: { kind: namespace_definition, not: { has: { field: name, regex: . } }, stopBy: end }
    stopBy: { any: [{ kind: function_definition }, { kind: declaration }, { kind: field_declaration }, { kind: parameter_declaration }, { kind: type_definition }] }
metadata:
  fact: def
  kind: function
  flags: [private]
  needs: 'namespace\s*\{'
  each: ^function_definition.^.@template_parameter_list.^ | ^function_definition
  fields:
    NAME: /declarator.name | /declarator.@identifier | /declarator
    PARAMS: /parameters.* + /parameters
    TYPE: /@trailing_return_type.0 | /^function_definition.type
    BODY: /^function_definition.@field_initializer_list | /^function_definition.body
