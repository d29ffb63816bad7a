# --- doc   ---@param row Row   -- luacheck: ignore
id: lua-kept-comment
language: lua
rule: { kind: comment, regex: '^--(-[^-]|-$|\s*(luacheck:|selene:|stylua:|luacov:|SPDX))' }
metadata:
  fact: comment
  flags: [keep]
---
# -- plain
id: lua-comment
language: lua
rule: { kind: comment }
metadata:
  fact: comment
---
# log.debug("…")
id: lua-debug-statement
language: lua
rule:
  kind: function_call
  has: { field: name, regex: "^(log|logger)[.:](debug|trace)$" }
  inside: { kind: block }
metadata:
  fact: noise
