# function Store:save(row) … end
id: lua-method
language: lua
rule: { kind: function_declaration, has: { field: name, kind: method_index_expression } }
metadata:
  fact: def
  kind: method
  fields: { NAME: name.method, OWNER: name.table, PARAMS: parameters.*, BODY: body }
---
# function M.open(path) … end
id: lua-table-function
language: lua
rule: { kind: function_declaration, has: { field: name, kind: dot_index_expression } }
metadata:
  fact: def
  kind: function
  fields: { NAME: name.field, OWNER: name.table, PARAMS: parameters.*, BODY: body }
---
# local function open(path) … end
id: lua-local-function
language: lua
rule: { kind: function_declaration, regex: '^local\b' }
metadata:
  fact: def
  kind: function
  flags: [private]
  fields: { NAME: name, PARAMS: parameters.*, BODY: body }
---
# function open(path) … end, which outlives the block that it stands in
id: lua-function
language: lua
rule: { kind: function_declaration }
metadata:
  fact: def
  kind: function
  flags: [hoisted]
  fields: { NAME: name, PARAMS: parameters.*, BODY: body }
---
# M.open = function(path) … end
id: lua-assigned-table-function
language: lua
rule: { kind: assignment_statement, regex: '^\w+(\.\w+)+\s*=\s*function\b' }
metadata:
  fact: def
  kind: function
  fields: { NAME: 0.0.field, OWNER: 0.0.table, VALUE: "-1.0", BODY: -1.0.body }
---
# local open = function(path) … end
id: lua-local-assigned-function
language: lua
rule: { kind: assignment_statement, regex: '^\w+\s*=\s*function\b', inside: { kind: variable_declaration } }
metadata:
  fact: def
  kind: function
  flags: [private]
  fields: { NAME: "0.0", VALUE: "-1.0", BODY: -1.0.body }
---
# open = function(path) … end
id: lua-assigned-function
language: lua
rule: { kind: assignment_statement, regex: '^\w+\s*=\s*function\b' }
metadata:
  fact: def
  kind: function
  flags: [hoisted]
  fields: { NAME: "0.0", VALUE: "-1.0", BODY: -1.0.body }
---
# local Store = Base:extend()   local Store = class("Store", Base), as class libraries have it
id: lua-class
language: lua
rule: { kind: assignment_statement, regex: '^\w+\s*=\s*([cC]lass|[\w.]+:(extend|subclass))\s*[({"'']' }
metadata:
  fact: def
  kind: class
  fields: { NAME: "0.0", EXTENDS: -1.0.name.table | -1.0.arguments.@identifier* }
---
# local store = require("app.store")
id: lua-required
language: lua
rule: { kind: assignment_statement, regex: '^\w+\s*=\s*require\b', inside: { kind: variable_declaration } }
metadata:
  fact: def
  kind: variable
  flags: [hidden]
  fields: { NAME: "0.0", VALUE: "-1.0" }
---
# local a, b = 1, 2   limit = 5, at the top of a file
id: lua-variable
language: lua
rule:
  {
    kind: assignment_statement,
    regex: '^[\w\s,<>]+=',
    inside: { any: [{ kind: variable_declaration }, { kind: chunk }] },
  }
metadata:
  fact: def
  kind: variable
  fields: { NAME: 0.name*, VALUE: -1.* }
---
# local store
id: lua-declared
language: lua
rule: { kind: variable_list, inside: { kind: variable_declaration } }
metadata:
  fact: def
  kind: variable
  flags: [hidden]
  fields: { NAME: name* }
---
# store = open()
id: lua-assignment
language: lua
rule: { kind: assignment_statement, regex: '^[\w\s,]+=' }
metadata:
  fact: def
  kind: variable
  flags: [assigns]
  fields: { NAME: 0.name*, VALUE: -1.* }
---
# M.limit = 5, at the top of a file
id: lua-table-field
language: lua
rule: { kind: assignment_statement, regex: '^\w+(\.\w+)+\s*=', inside: { kind: chunk } }
metadata:
  fact: def
  kind: field
  fields: { NAME: 0.0.field, OWNER: 0.0.table, VALUE: "-1.0" }
---
# { open = function(path) … end }
id: lua-field-function
language: lua
rule: { kind: field, regex: '^\w+\s*=\s*function\b' }
metadata:
  fact: def
  kind: function
  fields: { NAME: name, VALUE: value, BODY: value.body }
---
# { open = open }
id: lua-field
language: lua
rule: { kind: field, regex: '^\w+\s*=\s*[A-Za-z_{]' }
metadata:
  fact: def
  kind: variable
  fields: { NAME: name, VALUE: value }
---
# { limit = 3 }
id: lua-plain-field
language: lua
rule: { kind: field, regex: '^\w+\s*=' }
metadata:
  fact: def
  kind: variable
  flags: [hidden]
  fields: { NAME: name, VALUE: value }
---
# for key, row in pairs(rows) do … end
id: lua-loop-variables
language: lua
rule: { any: [{ kind: for_generic_clause }, { kind: for_numeric_clause }] }
metadata:
  fact: def
  kind: variable
  fields: { NAME: "@variable_list.name* | name", EACH: "-1" }
---
# describe("a store", function() … end), in Busted
id: lua-test
language: lua
rule:
  {
    kind: function_call,
    regex: '^(describe|context|it)\(\s*["'']',
    has: { field: arguments, has: { kind: function_definition } },
  }
metadata:
  fact: def
  kind: function
  flags: [unbound, test]
  fields: { NAME: arguments.0, VALUE: arguments.-1, BODY: arguments.-1.body }
