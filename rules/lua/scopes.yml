# do … end   for … do … end
id: lua-block
language: lua
rule:
  {
    any:
      [
        { kind: for_statement },
        { kind: repeat_statement },
        {
          kind: block,
          not:
            {
              inside:
                { any: [{ kind: function_declaration }, { kind: function_definition }, { kind: repeat_statement }] },
            },
        },
      ],
  }
metadata:
  fact: scope
  kind: block
---
# function(self, row) … end
id: lua-method-literal
language: lua
rule: { kind: function_definition, regex: '^function\s*\(\s*self\b' }
metadata:
  fact: scope
  kind: function
  flags: [own-self]
  fields: { PARAMS: parameters.* }
---
# function(row) … end
id: lua-literal
language: lua
rule: { kind: function_definition }
metadata:
  fact: scope
  kind: function
  fields: { PARAMS: parameters.* }
---
# setmetatable({}, Store)   setmetatable({}, { __index = Store })
id: lua-derived-table
language: lua
rule:
  {
    kind: table_constructor,
    nthChild: 1,
    inside: { kind: arguments, inside: { kind: function_call, regex: '^setmetatable\s*\(' } },
  }
metadata:
  fact: scope
  kind: object
  fields: { EXTENDS: ">.@field.value | >" }
---
# { … }
id: lua-table
language: lua
rule: { kind: table_constructor }
metadata:
  fact: scope
  kind: object
---
# row
id: lua-parameter
language: lua
rule: { kind: identifier }
metadata:
  fact: param
  fields: { NAME: . }
---
# return M, at the end of a file
id: lua-module
language: lua
rule: { kind: return_statement, inside: { kind: chunk } }
metadata:
  fact: export
  fields: { VALUE: "0.0" }
  set: { ALIAS: "=" }
---
# return store
id: lua-return
language: lua
rule: { kind: return_statement }
metadata:
  fact: return
  fields: { VALUE: "0.0" }
