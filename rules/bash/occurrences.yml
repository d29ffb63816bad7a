# LIMIT=4 run
id: bash-written
language: bash
rule: { kind: variable_assignment }
metadata:
  fact: occurrence
  kind: write
  fields: { OF: name }
---
# A string that is run is no prose.
# trap 'clean up' EXIT
id: bash-script
language: bash
rule: { kind: command, regex: '^(trap|eval|alias|(ba)?sh\s+-c)\s' }
metadata:
  fact: occurrence
  kind: possible
  fields: { OF: '@raw_string* + @string*.@string_content*' }
  cut: { OF: '\S+(?=\s+\S)|(?<=\s)\S+' }
