# Box.made, self.size = 1, 2
id: lua-written
language: lua
rule: { kind: assignment_statement }
metadata:
  fact: occurrence
  kind: write
  fields: { OF: 0.* }
---
# ::retry::   goto retry   local size <const>
id: lua-no-symbol
language: lua
rule: { any: [{ kind: label_statement }, { kind: goto_statement }, { kind: attribute }] }
metadata:
  fact: occurrence
  kind: other
  fields: { OF: . }
