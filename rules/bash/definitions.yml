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
  fields: { NAME: name, BODY: value }
---
# #!/bin/sh, which makes the file a program
id: bash-script
language: bash
rule: { kind: comment, regex: "^#!", nthChild: 1, inside: { kind: program } }
metadata:
  fact: entry
