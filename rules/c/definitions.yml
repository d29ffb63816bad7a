# int main(int argc, char **argv) { … }
# A function's declarator may lie under any number of pointers, so these rules match it and then step out.
id: c-main
language: c
rule:
  kind: function_declarator
  regex: '^(w?main|w?WinMain|_tmain|DllMain|app_main|LLVMFuzzerTestOneInput|JNI_OnLoad|Java_\w+|PyInit_\w+)\s*\('
  inside: { kind: function_definition, stopBy: { any: [{ kind: function_definition }, { kind: declaration }, { kind: field_declaration }, { kind: parameter_declaration }, { kind: type_definition }] } }
metadata:
  fact: def
  kind: function
  flags: [entry]
  each: ^function_definition.^.@template_parameter_list.^ | ^function_definition
  fields:
    NAME: /declarator.name | /declarator.@identifier | /declarator
    PARAMS: /parameters.* + /parameters
    TYPE: /@trailing_return_type.0 | /^function_definition.type
    BODY: /^function_definition.@field_initializer_list | /^function_definition.body
---
# static char *trim(char *text) { … }
id: c-static-function
language: c
rule:
  kind: function_declarator
  not: { has: { field: declarator, regex: '^\([^)]*[*&]' } }
  inside:
    kind: function_definition
    has: { kind: storage_class_specifier, regex: static }
    stopBy: { any: [{ kind: function_definition }, { kind: declaration }, { kind: field_declaration }, { kind: parameter_declaration }, { kind: type_definition }] }
metadata:
  fact: def
  kind: function
  flags: [private]
  each: ^function_definition.^.@template_parameter_list.^ | ^function_definition
  fields:
    NAME: /declarator.name | /declarator.@identifier | /declarator
    PARAMS: /parameters.* + /parameters
    TYPE: /@trailing_return_type.0 | /^function_definition.type
    BODY: /^function_definition.@field_initializer_list | /^function_definition.body
---
# char *trim(char *text) { … }
id: c-function
language: c
rule:
  kind: function_declarator
  not: { has: { field: declarator, regex: '^\([^)]*[*&]' } }
  inside:
    kind: function_definition
    not: { inside: { kind: compound_statement } }
    stopBy: { any: [{ kind: function_definition }, { kind: declaration }, { kind: field_declaration }, { kind: parameter_declaration }, { kind: type_definition }] }
metadata:
  fact: def
  kind: function
  each: ^function_definition.^.@template_parameter_list.^ | ^function_definition
  fields:
    NAME: /declarator.name | /declarator.@identifier | /declarator
    PARAMS: /parameters.* + /parameters
    TYPE: /@trailing_return_type.0 | /^function_definition.type
    BODY: /^function_definition.@field_initializer_list | /^function_definition.body
---
# COMMAND(save) { … }, where a macro writes the signature
id: c-macro-made-function
language: c
rule:
  kind: function_definition
  has: { field: declarator, kind: parenthesized_declarator }
  not: { inside: { kind: compound_statement, stopBy: end } }
metadata:
  fact: def
  kind: function
  flags: [unbound]
  fields: { NAME: declarator.0, QUALIFIER: type, BODY: body }
---
# static char *trim(char *text);
id: c-static-prototype
language: c
rule:
  kind: function_declarator
  not: { has: { field: declarator, regex: '^\([^)]*[*&]' } }
  inside:
    kind: declaration
    has: { kind: storage_class_specifier, regex: static }
    not: { inside: { kind: compound_statement } }
    stopBy: { any: [{ kind: function_definition }, { kind: declaration }, { kind: field_declaration }, { kind: parameter_declaration }, { kind: type_definition }] }
metadata:
  fact: def
  kind: function
  flags: [prototype, private]
  each: ^.^.@template_parameter_list.^ | ^.^.^.@template_parameter_list.^ | .
  fields:
    NAME: /declarator.@identifier | /declarator
    PARAMS: /parameters.* + /parameters
    TYPE: /@trailing_return_type.0 | /^.type | /^.^.type | /^.^.^.type
---
# char *trim(char *text);
id: c-prototype
language: c
rule:
  kind: function_declarator
  not: { has: { field: declarator, regex: '^\([^)]*[*&]' } }
  inside:
    kind: declaration
    not: { inside: { kind: compound_statement, stopBy: end } }
    stopBy: { any: [{ kind: function_definition }, { kind: declaration }, { kind: field_declaration }, { kind: parameter_declaration }, { kind: type_definition }] }
metadata:
  fact: def
  kind: function
  flags: [prototype]
  each: ^.^.@template_parameter_list.^ | ^.^.^.@template_parameter_list.^ | .
  fields:
    NAME: /declarator.@identifier | /declarator
    PARAMS: /parameters.* + /parameters
    TYPE: /@trailing_return_type.0 | /^.type | /^.^.type | /^.^.^.type
---
# #define MAX(a, b) …
id: c-function-macro
language: c
rule: { kind: preproc_function_def }
metadata:
  fact: def
  kind: function
  flags: [private, hoisted, macro]
  fields: { NAME: name, PARAMS: parameters.*, BODY: value }
---
# #define ROW_FIELDS \
#   int id;
id: c-long-macro
language: c
rule: { kind: preproc_def, regex: '\\\r?\n' }
metadata:
  fact: def
  kind: variable
  flags: [private, throughout]
  fields: { NAME: name, BODY: value }
---
# #define LIMIT 10, but not the guard of a header
id: c-macro
language: c
rule: { kind: preproc_def, not: { regex: '^#\s*define\s+\w*(_H|_HH|_HPP|_h|INCLUDED)_*\s*$' } }
metadata:
  fact: def
  kind: variable
  flags: [private, throughout, macro]
  fields: { NAME: name }
---
# typedef struct row { … } row;   The name and the tag are one definition when they are spelt alike.
id: c-struct-typedef
language: c
rule: { kind: type_definition, has: { field: type, any: [{ kind: struct_specifier }, { kind: union_specifier }], has: { kind: field_declaration_list } } }
metadata:
  fact: def
  kind: struct
  flags: [signature]
  each: declarator*
  fields: { NAME: ., VALUE: /type, BODY: /type.body, EXTENT: / }
---
# typedef enum { RED } colour;
id: c-enum-typedef
language: c
rule: { kind: type_definition, has: { field: type, kind: enum_specifier, has: { kind: enumerator_list } } }
metadata:
  fact: def
  kind: enum
  flags: [signature]
  each: declarator*
  fields: { NAME: ., VALUE: /type, BODY: /type.body, EXTENT: / }
---
# typedef struct row *row_ref;   An empty VALUE keeps it from being a type with members of its own.
id: c-typedef
language: c
rule: { kind: type_definition }
metadata:
  fact: def
  kind: type
  each: declarator*
  fields: { NAME: ., TYPE: /type, VALUE: value, EXTENT: / }
---
# struct row { … }   union cell { … }
id: c-struct
language: c
rule: { any: [{ kind: struct_specifier }, { kind: union_specifier }], all: [{ has: { kind: field_declaration_list } }, { has: { kind: type_identifier } }] }
metadata:
  fact: def
  kind: struct
  fields: { NAME: name, BODY: body }
---
# enum colour { RED }
id: c-enum
language: c
rule: { kind: enum_specifier, all: [{ has: { kind: enumerator_list } }, { has: { field: name, kind: type_identifier } }] }
metadata:
  fact: def
  kind: enum
  fields: { NAME: name, BODY: body }
---
# enum class Color { Red }
id: c-scoped-enumerator
language: c
rule: { kind: enumerator, inside: { inside: { regex: '^enum\s+(class|struct)\b' } } }
metadata:
  fact: def
  kind: variable
  flags: [throughout]
  fields: { NAME: name, TYPE: ^.^.name }
---
# RED
id: c-enumerator
language: c
rule: { kind: enumerator }
metadata:
  fact: def
  kind: variable
  flags: [throughout, unscoped]
  fields: { NAME: name, TYPE: ^.^.name }
---
# int id, *ids;   void (*on_save)(struct row *);
id: c-field
language: c
rule: { kind: field_declaration }
metadata:
  fact: def
  kind: field
  flags: [throughout]
  each: declarator*
  fields: { NAME: ., TYPE: /type, EXTENT: / }
---
# extern int verbose;
id: c-extern-variable
language: c
rule: { kind: declaration, regex: '^extern\s' }
metadata:
  fact: def
  kind: variable
  flags: [prototype]
  each: declarator*
  fields: { NAME: ., TYPE: /type, VALUE: value | /value, EXTENT: / }
---
# static int count;
id: c-static-variable
language: c
rule: { kind: declaration, regex: '^((const|_Thread_local|thread_local)\s+)?static\s' }
metadata:
  fact: def
  kind: variable
  flags: [private, recursive]
  each: declarator*
  fields: { NAME: ., TYPE: /type, VALUE: value | /value, EXTENT: / }
---
# struct row *row = first();
id: c-variable
language: c
rule: { kind: declaration }
metadata:
  fact: def
  kind: variable
  flags: [recursive]
  each: declarator*
  fields: { NAME: ., TYPE: /type, VALUE: value | /value, EXTENT: / }
