# #!/bin/sh   # shellcheck disable=SC2086   #SBATCH --nodes=2
id: bash-kept-comment
language: bash
rule: { kind: comment, regex: '^#(!|\s*(shellcheck |SPDX)|SBATCH|PBS|compdef)' }
metadata:
  fact: comment
  flags: [keep]
---
# # plain
id: bash-comment
language: bash
rule: { kind: comment }
metadata:
  fact: comment
