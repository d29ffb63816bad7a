# size.width = 1   count++   { .width = 1 }
id: c-written
language: c
rule: { any: [{ kind: assignment_expression }, { kind: update_expression }, { kind: initializer_pair }] }
metadata:
  fact: occurrence
  kind: write
  fields: { OF: left | argument | value.< }
---
# offsetof(struct Size, width)
id: c-offset
language: c
rule: { kind: offsetof_expression }
metadata:
  fact: occurrence
  kind: member
  fields: { NAME: member, TYPE: type }
---
# Size, unless it may be an argument, as in C++'s Box box(n);
id: c-type-name
language: c
rule: { kind: type_identifier, not: { inside: { kind: parameter_declaration, regex: '^\w+$' } } }
metadata:
  fact: occurrence
  kind: type
  fields: { OF: . }
---
# The values inside a type that is written in place.
# struct { char name[LIMIT]; } row;
id: c-type-body
language: c
rule: { any: [{ kind: field_declaration_list }, { kind: enumerator_list }, { kind: abstract_array_declarator }] }
metadata:
  fact: occurrence
  kind: value
  fields: { OF: . }
---
# retry: …   goto retry;
id: c-label
language: c
rule: { kind: statement_identifier }
metadata:
  fact: occurrence
  kind: other
  fields: { OF: . }
---
# int (*draw)(int count), whose parameter is in no scope
id: c-unused-parameter
language: c
rule:
  kind: identifier
  inside:
    kind: parameter_declaration
    stopBy: { not: { any: [{ kind: pointer_declarator }, { kind: reference_declarator }, { kind: parenthesized_declarator }, { kind: function_declarator }] } }
metadata:
  fact: occurrence
  kind: other
  fields: { OF: . }
---
# #undef LIMIT
id: c-undefined
language: c
rule: { kind: preproc_call, regex: '^#\s*undef\b' }
metadata:
  fact: occurrence
  kind: name
  fields: { NAME: argument }
  cut: { NAME: '^\s*(\w+)' }
---
# A macro's body is only text. Its bare names are looked up where it is defined; members and pasted names stay possible.
# #define TWICE(n) (total(n) + LIMIT)
id: c-macro-body
language: c
rule: { any: [{ kind: preproc_def }, { kind: preproc_function_def }] }
metadata:
  fact: occurrence
  kind: name
  fields: { NAME: value }
  cut: { NAME: '"(?:\\.|[^"\\])*"|''(?:\\.|[^''\\])*''|/\*[^]*?\*/|//.*|\b(?<!(?:\.|->|::|##)[\s\\]*)([A-Za-z_]\w*)\b(?![\s\\]*##)' }
