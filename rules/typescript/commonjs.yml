# Object.defineProperty(exports, "save", { value: function () {} })
id: ts-defined-function
language: typescript
rule:
  kind: pair
  regex: '^value\s*:'
  has: { field: value, any: [{ kind: arrow_function }, { kind: function_expression }] }
  inside: { kind: object, inside: { kind: arguments, regex: '^\(\s*(module\.)?exports\s*,\s*["'']', inside: { regex: '^Object\.defineProperty\(' } } }
metadata:
  fact: def
  kind: function
  flags: [unbound, exported]
  needs: 'defineProperty\(\s*(module\.)?exports'
  fields: { NAME: ^.^.1.0, VALUE: value, BODY: value.body, EXTENT: ^.^.^ }
---
# Object.defineProperty(exports, "save", { get: function () { return save; } })
id: ts-defined-export
language: typescript
rule:
  any: [{ kind: pair }, { kind: method_definition }]
  regex: '^(value|get)\b'
  inside: { kind: object, inside: { kind: arguments, regex: '^\(\s*(module\.)?exports\s*,\s*["'']', inside: { regex: '^Object\.defineProperty\(' } } }
metadata:
  fact: def
  kind: variable
  flags: [unbound, exported, hidden]
  needs: 'defineProperty\(\s*(module\.)?exports'
  fields:
    NAME: ^.^.1.0
    VALUE: body.@return_statement.0 | value.body.@return_statement.0 | value.body | value
---
# Object.assign(exports, { save, load: read })
id: ts-assigned-exports
language: typescript
rule: { kind: call_expression, regex: '^Object\.assign\(\s*(module\.)?exports\s*,' }
metadata:
  fact: export
  needs: 'assign\(\s*(module\.)?exports'
  each: arguments.@object*.*
  fields: { VALUE: value | ., ALIAS: key | name | . }
---
# Object.assign(exports, require("x"))   __exportStar(require("x"), exports)
id: ts-required-exports
language: typescript
rule:
  kind: call_expression
  regex: '^(Object\.assign\(\s*(module\.)?exports\s*,|([\w$]+\.)?__exportStar\()\s*require\(["''][^()]*\)(,\s*exports)?\s*\)$'
metadata:
  fact: import
  flags: [exported]
  needs: 'assign\(\s*(module\.)?exports|__exportStar'
  fields: { MODULE: arguments.@call_expression.arguments.0 }
  set: { LOADER: require }
---
# exports.save(), in the module itself
id: ts-own-export
language: typescript
rule: { kind: member_expression, regex: '^(module\.)?exports\.[\w$]+$' }
metadata:
  fact: expr
  kind: member
  fields: { NAME: property }
  set: { OF: 'import(":self")' }
---
# const api = module.exports
id: ts-own-module
language: typescript
rule:
  any: [{ kind: member_expression }, { kind: identifier }]
  regex: '^(module\.)?exports$'
  inside: { kind: variable_declarator, field: value, inside: { inside: { kind: program } } }
metadata:
  fact: expr
  kind: same
  set: { OF: 'import(":self")' }
---
# const api = exports, in a function, which may have an `exports` of its own
id: ts-doubtful-module
language: typescript
rule:
  any: [{ kind: member_expression }, { kind: identifier }]
  regex: '^(module\.)?exports$'
  inside: { kind: variable_declarator, field: value }
metadata:
  fact: expr
  kind: unknown
---
# Store.prototype = { save: function () {} }
id: ts-prototype-property
language: typescript
rule:
  kind: pair
  has: { field: value, any: [{ kind: arrow_function }, { kind: function_expression }] }
  inside:
    kind: object
    inside:
      any:
        - { kind: assignment_expression, regex: '^[\w$.]+\.prototype\s*=' }
        - { kind: arguments, regex: '^\(\s*[\w$.]+\.prototype\s*,', inside: { regex: '^Object\.assign\(' } }
metadata:
  fact: def
  kind: method
  needs: '\.prototype\s*[=,]'
  fields: { NAME: key, OWNER: ^.^.0.object, VALUE: value, BODY: value.body }
---
# Object.assign(Store.prototype, { save() {} })
id: ts-prototype-shorthand
language: typescript
rule:
  kind: method_definition
  not: { regex: '^[gs]et [\w$]' }
  inside:
    kind: object
    inside:
      any:
        - { kind: assignment_expression, regex: '^[\w$.]+\.prototype\s*=' }
        - { kind: arguments, regex: '^\(\s*[\w$.]+\.prototype\s*,', inside: { regex: '^Object\.assign\(' } }
metadata:
  fact: def
  kind: method
  needs: '\.prototype\s*[=,]'
  fields: { NAME: name, OWNER: ^.^.0.object, PARAMS: parameters.*, BODY: body }
