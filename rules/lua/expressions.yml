# require("app.store")   require "app.store"
id: lua-require
language: lua
rule: { kind: function_call, regex: '^require\s*\(?\s*["''][^"'']+["'']\s*\)?$' }
metadata:
  fact: expr
  kind: module
  fields: { MODULE: arguments.0 }
---
# setmetatable(store, Store), which gives its first argument back
id: lua-setmetatable
language: lua
rule: { kind: function_call, has: { field: name, regex: "^setmetatable$" } }
metadata:
  fact: expr
  kind: same
  fields: { OF: arguments.0 }
---
# open(path)   store:save(row)
id: lua-call
language: lua
rule: { kind: function_call }
metadata:
  fact: expr
  kind: call
  fields: { OF: name, ARGS: arguments.* }
---
# open().rows   store:save
id: lua-member
language: lua
rule: { any: [{ kind: dot_index_expression }, { kind: method_index_expression }] }
metadata:
  fact: expr
  kind: member
  fields: { OF: table, NAME: field | method }
---
# size
id: lua-name
language: lua
rule: { kind: identifier }
metadata:
  fact: expr
  kind: name
---
# (store)
id: lua-parenthesized
language: lua
rule: { kind: parenthesized_expression }
metadata:
  fact: expr
  kind: same
  fields: { OF: 0 }
---
# Store or {}
id: lua-either
language: lua
rule: { kind: binary_expression, has: { field: operator, regex: "^or$" } }
metadata:
  fact: expr
  kind: union
  fields: { ITEMS: left + right }
---
# "text"
id: lua-string
language: lua
rule: { kind: string }
metadata:
  fact: expr
  kind: builtin
  set: { NAME: string }
---
# { save, [key] = save }   hooks.saved = save
id: lua-stored
language: lua
rule: { any: [{ kind: field }, { kind: assignment_statement }] }
metadata:
  fact: use
  fields: { VALUE: "value | @expression_list.*" }
