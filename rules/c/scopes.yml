# { … }   for (int i = 0; …)
id: c-block
language: c
rule: { any: [{ kind: compound_statement }, { kind: for_statement }] }
metadata:
  fact: scope
  kind: block
---
# struct { … } pair;   Without a name after it, its members are those of the type around it.
id: c-unnamed-type
language: c
rule:
  any: [{ kind: struct_specifier }, { kind: union_specifier }, { kind: enum_specifier }]
  regex: '^\w+\s*\{'
  inside: { has: { field: declarator, regex: . } }
metadata:
  fact: scope
  kind: type
---
# (void)
id: c-no-parameters
language: c
rule: { kind: parameter_declaration, regex: ^void$ }
metadata:
  fact: param
---
# (const char *format, ...)   The dots are no node in every grammar, so the list stands for them.
id: c-rest-parameter
language: c
rule: { kind: parameter_list, regex: '[(,]\s*\.\.\.\s*\)$' }
metadata:
  fact: param
  flags: [rest]
  fields: { NAME: name }
---
# struct row *row   the bare name of an old-style definition
id: c-parameter
language: c
rule: { any: [{ kind: parameter_declaration }, { kind: identifier }] }
metadata:
  fact: param
  fields: { NAME: declarator | ., TYPE: type }
---
# trim(char *text), which declares a function and no variable
id: c-function-declarator
language: c
rule:
  kind: function_declarator
  not: { has: { field: declarator, regex: '^\([^)]*[*&]' } }
  inside: { any: [{ kind: declaration }, { kind: field_declaration }], stopBy: { any: [{ kind: function_definition }, { kind: declaration }, { kind: field_declaration }, { kind: parameter_declaration }, { kind: type_definition }] } }
metadata:
  fact: pattern
  kind: ignore
---
# *rows   rows[4]   (*save)(void)   row = first()
id: c-declarator
language: c
rule: { any: [{ kind: pointer_declarator }, { kind: array_declarator }, { kind: function_declarator }, { kind: parenthesized_declarator }, { kind: init_declarator }, { kind: attributed_declarator }] }
metadata:
  fact: pattern
  kind: same
  fields: { OF: "declarator | @identifier | @field_identifier | -1" }
---
# the * of a parameter without a name   a whole parameter that is only a type
id: c-no-name
language: c
rule: { any: [{ kind: abstract_pointer_declarator }, { kind: abstract_array_declarator }, { kind: abstract_function_declarator }, { kind: parameter_declaration }] }
metadata:
  fact: pattern
  kind: ignore
---
# #include "store.h"   #include <stdio.h>
id: c-include
language: c
rule: { kind: preproc_include, has: { any: [{ kind: string_literal }, { kind: system_lib_string }] } }
metadata:
  fact: import
  fields: { MODULE: path }
---
# return on_save;
id: c-return
language: c
rule: { kind: return_statement }
metadata:
  fact: return
  fields: { VALUE: 0 }
---
# hooks.save = on_save
id: c-assigned-function
language: c
rule: { kind: assignment_expression }
metadata:
  fact: use
  fields: { VALUE: right }
---
# { on_save, .load = on_load }
id: c-listed-function
language: c
rule: { kind: initializer_list }
metadata:
  fact: use
  fields: { VALUE: "@identifier* + @pointer_expression* + @cast_expression*.value + @initializer_pair*.value" }
---
# (hook) on_save   quick ? on_save : on_load
id: c-chosen-function
language: c
rule: { any: [{ kind: cast_expression }, { kind: conditional_expression }] }
metadata:
  fact: use
  fields: { VALUE: value + consequence + alternative }
