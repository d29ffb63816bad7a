# main() { … }
id: bash-main
language: bash
rule: { kind: function_definition, has: { field: name, regex: "^main$" } }
metadata:
  fact: def
  kind: function
  flags: [entry]
  fields: { NAME: name, BODY: body }
---
# deploy() { … }   function log::info { … }
id: bash-function
language: bash
rule: { kind: function_definition }
metadata:
  fact: def
  kind: function
  fields: { NAME: name, BODY: body }
---
# LIMIT=5   readonly LIMIT=5, at the top of a file
id: bash-variable
language: bash
rule:
  kind: variable_assignment
  has: { field: name, kind: variable_name }
  inside: { any: [{ kind: program }, { kind: declaration_command, inside: { kind: program } }] }
metadata:
  fact: def
  kind: variable
  flags: [reuses]
  fields: { NAME: name, BODY: value }
---
# local size=$1 other
id: bash-local
language: bash
rule: { kind: declaration_command, regex: '^(local|declare|typeset)\s', not: { regex: '^\w+\s+-\w*g' }, inside: { kind: function_definition, stopBy: end } }
metadata:
  fact: def
  kind: variable
  flags: [hidden]
  each: '@variable_assignment* + @variable_name*'
  fields: { NAME: name | . }
---
# size=0, or for size in …, inside a function
id: bash-assignment
language: bash
rule:
  any: [{ kind: variable_assignment }, { kind: for_statement }]
  inside: { kind: function_definition, stopBy: end }
  not: { inside: { any: [{ kind: command }, { kind: declaration_command, regex: '^(local|declare|typeset)\s' }] } }
metadata:
  fact: def
  kind: variable
  flags: [assigns]
  fields: { NAME: '@variable_name' }
---
# The same inside an if or a loop of the script itself.
id: bash-script-variable
language: bash
rule:
  any: [{ kind: variable_assignment }, { kind: for_statement }]
  not: { any: [{ inside: { kind: command } }, { inside: { kind: function_definition, stopBy: end } }] }
metadata:
  fact: def
  kind: variable
  flags: [hidden, throughout, reuses]
  fields: { NAME: '@variable_name' }
---
# #!/bin/sh, which makes the file a program
id: bash-script
language: bash
rule: { kind: comment, regex: "^#!", nthChild: 1, inside: { kind: program } }
metadata:
  fact: entry
