# source lib/log.sh   . "$DIR/log.sh"
id: bash-source
language: bash
rule: { kind: command, has: { field: name, regex: '^(source|\\?\.)$' } }
metadata:
  fact: import
  flags: [wildcard]
  fields: { MODULE: argument }
---
# deploy prod
id: bash-call
language: bash
rule: { kind: command, has: { field: name, regex: '^[\p{L}_][^\s$"''`/\\]*$', not: { regex: "^source$" } } }
metadata:
  fact: expr
  kind: call
  fields: { NAME: name }
---
# trap cleanup EXIT
id: bash-trap
language: bash
rule: { kind: command, regex: '^trap\s+[\w:.-]+\s' }
metadata:
  fact: use
  fields: { NAME: argument }
---
# trap "cleanup" EXIT
id: bash-quoted-trap
language: bash
rule: { kind: command, regex: '^trap\s+"[\w:.-]+"\s' }
metadata:
  fact: use
  fields: { NAME: argument.0 }
---
# $size   ${size:-0}   $((size + 1))
id: bash-name
language: bash
rule: { kind: variable_name }
metadata:
  fact: expr
  kind: name
