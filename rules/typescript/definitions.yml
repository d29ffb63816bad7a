# function f(a: A): B {}
id: ts-function
language: typescript
rule: { any: [{ kind: function_declaration }, { kind: generator_function_declaration }] }
metadata:
  fact: def
  kind: function
  flags: [own-self]
  fields: { NAME: name, PARAMS: parameters.*, TYPE: return_type, BODY: body }
---
# function f(a: A): B;
id: ts-function-signature
language: typescript
rule: { kind: function_signature }
metadata:
  fact: def
  kind: function
  flags: [signature]
  fields: { NAME: name, PARAMS: parameters.*, TYPE: return_type }
---
# constructor(a: A) {}
id: ts-constructor
language: typescript
rule: { kind: method_definition, regex: '^(\w+ )?constructor\b' }
metadata:
  fact: def
  kind: method
  flags: [constructs]
  fields: { NAME: name, PARAMS: parameters.*, OUTSIDE: "parameters.*.@decorator*", BODY: body }
---
# static get size() {}
id: ts-static-getter
language: typescript
rule: { kind: method_definition, regex: '^(\w+ )?static (override )?get [^(<]' }
metadata:
  fact: def
  kind: method
  flags: [static, getter]
  fields: { NAME: name, PARAMS: parameters.*, TYPE: return_type, BODY: body }
---
# get size() {}
id: ts-getter
language: typescript
rule: { kind: method_definition, regex: '^(\w+ )*get [^(<]' }
metadata:
  fact: def
  kind: method
  flags: [getter]
  fields: { NAME: name, PARAMS: parameters.*, TYPE: return_type, BODY: body }
---
# static create() {}
id: ts-static-method
language: typescript
rule: { kind: method_definition, regex: '^(\w+ )?static [^(<]' }
metadata:
  fact: def
  kind: method
  flags: [static]
  fields: { NAME: name, PARAMS: parameters.*, TYPE: return_type, OUTSIDE: "@computed_property_name + parameters.*.@decorator*", BODY: body }
---
# save(a: A): B {}
id: ts-method
language: typescript
rule: { kind: method_definition }
metadata:
  fact: def
  kind: method
  fields: { NAME: name, PARAMS: parameters.*, TYPE: return_type, OUTSIDE: "@computed_property_name + parameters.*.@decorator*", BODY: body }
---
# save(a: A): B;
id: ts-method-signature
language: typescript
rule: { any: [{ kind: method_signature }, { kind: abstract_method_signature }] }
metadata:
  fact: def
  kind: method
  flags: [signature]
  fields: { NAME: name, PARAMS: parameters.*, TYPE: return_type, REQUIRED: . }
  cut: { REQUIRED: '^[\w$ ]+[(<]' }
---
# interface Handler { (request: Request): Response }
id: ts-call-signature
language: typescript
rule: { kind: call_signature }
metadata:
  fact: def
  kind: field
  flags: [hidden]
  fields: { TYPE: . }
  set: { NAME: "()" }
---
# { [key: string]: Row }   { [K in keyof Row]: Row[K] }
id: ts-index-signature
language: typescript
rule: { kind: index_signature }
metadata:
  fact: def
  kind: method
  flags: [hidden, signature]
  fields: { TYPE: type }
  set: { NAME: "[]" }
---
# K in keyof Row
id: ts-mapped-key
language: typescript
rule: { kind: mapped_type_clause }
metadata:
  fact: def
  kind: type_parameter
  fields: { NAME: name, TYPE: type }
---
# T extends Array<infer Item> ? Item : never
id: ts-inferred-parameter
language: typescript
rule: { kind: infer_type }
metadata:
  fact: def
  kind: type_parameter
  fields: { NAME: 0, TYPE: 1, WITHIN: ^conditional_type, OUTSIDE: ^conditional_type.alternative }
---
# class Store extends Base implements Saves {}
id: ts-class
language: typescript
rule: { any: [{ kind: class_declaration }, { kind: abstract_class_declaration }] }
metadata:
  fact: def
  kind: class
  fields:
    NAME: name
    EXTENDS: "@class_heritage.@extends_clause"
    IMPLEMENTS: "@class_heritage.@implements_clause.*"
    BODY: body
---
# interface Store extends Base {}
id: ts-interface
language: typescript
rule: { kind: interface_declaration }
metadata:
  fact: def
  kind: interface
  fields: { NAME: name, EXTENDS: "@extends_type_clause.*", BODY: body }
---
# type Id = string
id: ts-type-alias
language: typescript
rule: { kind: type_alias_declaration }
metadata:
  fact: def
  kind: type
  fields: { NAME: name, TYPE: value, BODY: value }
---
# enum Colour { Red }
id: ts-enum
language: typescript
rule: { kind: enum_declaration }
metadata:
  fact: def
  kind: enum
  fields: { NAME: name, BODY: body }
---
# Red   Red = 1, in an enum
id: ts-enum-member
language: typescript
rule: { kind: enum_body }
metadata:
  fact: def
  kind: field
  flags: [throughout]
  each: "*"
  fields: { NAME: name | ., TYPE: /^.name }
---
# declare module "x" {}
id: ts-ambient-module
language: typescript
rule: { kind: module, has: { field: name, kind: string }, regex: '\}$' }
metadata:
  fact: def
  kind: namespace
  flags: [partial]
  fields: { NAME: name, BODY: body }
---
# namespace Shapes {}   namespace Shapes.Flat {}
id: ts-namespace
language: typescript
rule: { any: [{ kind: internal_module }, { kind: module }], has: { field: body, kind: statement_block } }
metadata:
  fact: def
  kind: namespace
  fields: { NAME: name.property | name, OWNER: name.object, BODY: body }
---
# declare global {}
id: ts-global
language: typescript
rule: { kind: ambient_declaration, regex: '^declare\s+global\b' }
metadata:
  fact: def
  kind: namespace
  flags: [partial]
  fields: { BODY: 0 }
  set: { NAME: global }
---
# import Circle = Shapes.Circle
id: ts-import-alias
language: typescript
rule: { kind: import_alias }
metadata:
  fact: def
  kind: variable
  flags: [hidden, throughout]
  fields: { NAME: 0, VALUE: 1 }
---
# class Store<T extends Row>
id: ts-type-parameter
language: typescript
rule:
  kind: type_parameters
  not: { inside: { any: [{ kind: function_type }, { kind: constructor_type }, { kind: call_signature }, { kind: construct_signature }] } }
metadata:
  fact: def
  kind: type_parameter
  flags: [hoisted]
  each: "*"
  fields: { NAME: name, TYPE: constraint.0, DEFAULT: value.0 }
---
# static create = () => {}
id: ts-static-function-field
language: typescript
rule: { kind: public_field_definition, regex: '^(\w+ )?static ', has: { field: value, any: [{ kind: arrow_function }, { kind: function_expression }] } }
metadata:
  fact: def
  kind: method
  flags: [static]
  fields: { NAME: name, TYPE: type, VALUE: value, BODY: value.body }
---
# onClick = () => {}
id: ts-function-field
language: typescript
rule: { kind: public_field_definition, has: { field: value, any: [{ kind: arrow_function }, { kind: function_expression }] } }
metadata:
  fact: def
  kind: method
  fields: { NAME: name, TYPE: type, VALUE: value, BODY: value.body }
---
# type Box = { size: number }   type Box = Base & { size: number }
id: ts-alias-field
language: typescript
rule:
  kind: property_signature
  inside:
    kind: object_type
    inside:
      kind: type_alias_declaration
      stopBy:
        not:
          any:
            - kind: union_type
            - kind: intersection_type
            - kind: parenthesized_type
            - kind: type_arguments
            - { kind: generic_type, regex: '^(Readonly|Partial|Required)<' }
metadata:
  fact: def
  kind: field
  flags: [throughout, outlined]
  fields: { NAME: name, TYPE: type, REQUIRED: . }
  cut: { REQUIRED: '^[\w$ ]+:' }
---
# static shared: Store = new Store()
id: ts-static-field
language: typescript
rule: { kind: public_field_definition, regex: '^(\w+ )?static [^=:?]' }
metadata:
  fact: def
  kind: field
  flags: [static, throughout]
  fields: { NAME: name, TYPE: type, VALUE: value }
---
# store: Store = new Store()
id: ts-field
language: typescript
rule: { any: [{ kind: public_field_definition }, { kind: property_signature }] }
metadata:
  fact: def
  kind: field
  flags: [throughout]
  fields: { NAME: name, TYPE: type, VALUE: value, REQUIRED: . }
  cut: { REQUIRED: '^[\w$ ]+:' }
---
# constructor(private store: Store)
id: ts-parameter-field
language: typescript
rule:
  any: [{ kind: required_parameter }, { kind: optional_parameter }]
  regex: '^(@[^\n]*\s+)?(private|protected|public|readonly)\s'
metadata:
  fact: def
  kind: field
  flags: [member, hidden, throughout]
  needs: '\bconstructor\s*\('
  fields: { NAME: pattern, TYPE: type, VALUE: value }
---
# var { a } = require("x")
id: ts-required-var
language: typescript
rule: { kind: variable_declarator, inside: { kind: variable_declaration }, regex: '=\s*(await\s+)?(require|import)\([^()]*\)[\w$.]*$', has: { field: value, regex: '^(await\s+)?(require|import)\(' } }
metadata:
  fact: def
  kind: variable
  flags: [hidden, hoisted, throughout]
  needs: '\b(require|import)\('
  fields: { NAME: name, VALUE: value }
---
# const { a } = require("x")
id: ts-required
language: typescript
rule: { kind: variable_declarator, regex: '=\s*(await\s+)?(require|import)\([^()]*\)[\w$.]*$', has: { field: value, regex: '^(await\s+)?(require|import)\(' } }
metadata:
  fact: def
  kind: variable
  flags: [hidden, throughout]
  needs: '\b(require|import)\('
  fields: { NAME: name, VALUE: value }
---
# const f = () => {}
id: ts-function-variable
language: typescript
rule:
  kind: variable_declarator
  has: { field: value, any: [{ kind: arrow_function }, { kind: function_expression }, { kind: generator_function }] }
metadata:
  fact: def
  kind: function
  fields: { NAME: name, TYPE: type, VALUE: value, BODY: value.body }
---
# const save = useCallback(() => {}, [])
id: ts-callback-variable
language: typescript
rule:
  kind: variable_declarator
  has: { field: value, regex: '^(React\.)?useCallback\b', has: { field: arguments, has: { any: [{ kind: arrow_function }, { kind: function_expression }] } } }
metadata:
  fact: def
  kind: function
  needs: useCallback
  fields: { NAME: name, TYPE: type, VALUE: value.arguments.0, BODY: value.arguments.0.body }
---
# import("x").then((loaded) => { … })
id: ts-imported-later
language: typescript
rule: { kind: call_expression, has: { field: function, regex: '^import\([^()]*\)\s*\.then$' } }
metadata:
  fact: def
  kind: variable
  needs: '\bimport\('
  fields:
    NAME: arguments.0.parameters.0.pattern | arguments.0.parameter
    VALUE: function.object
    WITHIN: arguments.0.body
---
# const Store = class {}
id: ts-class-variable
language: typescript
rule: { kind: variable_declarator, has: { field: value, kind: class } }
metadata:
  fact: def
  kind: class
  fields: { NAME: name, VALUE: value, BODY: value.body }
---
# var store
id: ts-var
language: typescript
rule: { kind: variable_declarator, inside: { kind: variable_declaration } }
metadata:
  fact: def
  kind: variable
  flags: [hoisted, throughout]
  needs: '\bvar\s'
  fields: { NAME: name, TYPE: type, VALUE: value }
---
# const store: Store = open()
id: ts-variable
language: typescript
rule: { kind: variable_declarator }
metadata:
  fact: def
  kind: variable
  fields: { NAME: name, TYPE: type, VALUE: value }
---
# for (var row of rows)
id: ts-loop-var
language: typescript
rule: { kind: for_in_statement, all: [{ has: { field: kind, regex: "^var$" } }, { has: { field: operator, regex: "^of$" } }] }
metadata:
  fact: def
  kind: variable
  flags: [hidden, hoisted]
  fields: { NAME: left, EACH: right }
---
# for (var key in table)
id: ts-key-var
language: typescript
rule: { kind: for_in_statement, has: { field: kind, regex: "^var$" } }
metadata:
  fact: def
  kind: variable
  flags: [hidden, hoisted, throughout]
  fields: { NAME: left }
  set: { TYPE: string }
---
# for (row of rows)   for (key in table)
id: ts-loop-assignment
language: typescript
rule: { kind: for_in_statement, regex: '^for\s*(await\s*)?\(\s*([\w$]+\s+(of|in)\s|[\[{])' }
metadata:
  fact: def
  kind: variable
  flags: [assigns]
  fields: { NAME: left, EACH: right }
---
# for (const row of rows)
id: ts-loop-variable
language: typescript
rule: { kind: for_in_statement, has: { field: operator, regex: "^of$" } }
metadata:
  fact: def
  kind: variable
  fields: { NAME: left, EACH: right, WITHIN: body }
---
# for (const key in table)
id: ts-key-variable
language: typescript
rule: { kind: for_in_statement }
metadata:
  fact: def
  kind: variable
  fields: { NAME: left, WITHIN: body }
  set: { TYPE: string }
---
# catch (error)
id: ts-catch-variable
language: typescript
rule: { kind: catch_clause }
metadata:
  fact: def
  kind: variable
  fields: { NAME: parameter, WITHIN: body }
---
# { save: () => {} }
id: ts-function-property
language: typescript
rule: { kind: pair, has: { field: value, any: [{ kind: arrow_function }, { kind: function_expression }, { kind: generator_function }] } }
metadata:
  fact: def
  kind: method
  fields: { NAME: key, VALUE: value, BODY: value.body }
---
# { store: new Store() }
id: ts-property
language: typescript
rule: { kind: pair }
metadata:
  fact: def
  kind: field
  flags: [hidden, throughout]
  fields: { NAME: key, VALUE: value }
---
# { store }
id: ts-shorthand-property
language: typescript
rule: { kind: shorthand_property_identifier }
metadata:
  fact: def
  kind: field
  flags: [hidden, throughout]
  fields: { NAME: ., VALUE: . }
---
# exports.save = function () {}
id: ts-exported-function
language: typescript
rule:
  kind: assignment_expression
  regex: '^(module\.)?exports\.[\w$]+\s*='
  has: { field: right, any: [{ kind: arrow_function }, { kind: function_expression }, { kind: generator_function }] }
metadata:
  fact: def
  kind: function
  flags: [unbound, exported]
  fields: { NAME: left.property, VALUE: right, BODY: right.body }
---
# exports.Store = class {}
id: ts-exported-class
language: typescript
rule: { kind: assignment_expression, regex: '^(module\.)?exports\.[\w$]+\s*=', has: { field: right, kind: class } }
metadata:
  fact: def
  kind: class
  flags: [unbound, exported]
  fields: { NAME: left.property, VALUE: right, BODY: right.body }
---
# exports.save = save
id: ts-exported-name
language: typescript
rule: { kind: assignment_expression, regex: '^(module\.)?exports(\.[\w$]+|\[["''][\w$]+["'']\])\s*=\s*[A-Za-z_$][\w$.]*$' }
metadata:
  fact: def
  kind: variable
  flags: [unbound, exported, hidden]
  fields: { NAME: left.property | left.index.0, VALUE: right }
---
# exports.limit = 5
id: ts-exported-value
language: typescript
rule: { kind: assignment_expression, regex: '^(module\.)?exports\.[\w$]+\s*=', not: { regex: "void 0$" } }
metadata:
  fact: def
  kind: variable
  flags: [unbound, exported]
  fields: { NAME: left.property, VALUE: right }
---
# module.exports = function save() {}
id: ts-module-function
language: typescript
rule:
  kind: assignment_expression
  regex: '^module\.exports\s*='
  has: { field: right, any: [{ kind: arrow_function }, { kind: function_expression }, { kind: generator_function }] }
metadata:
  fact: def
  kind: function
  fields: { NAME: right.name | left.property, VALUE: right, BODY: right.body }
---
# module.exports = class Store {}
id: ts-module-class
language: typescript
rule: { kind: assignment_expression, regex: '^module\.exports\s*=', has: { field: right, kind: class } }
metadata:
  fact: def
  kind: class
  fields: { NAME: right.name | left.property, VALUE: right, BODY: right.body }
---
# Store.prototype.save = function () {}
id: ts-prototype-method
language: typescript
rule:
  kind: assignment_expression
  regex: '^[\w$.]+\.prototype\.[\w$]+\s*='
  has: { field: right, any: [{ kind: arrow_function }, { kind: function_expression }, { kind: generator_function }] }
metadata:
  fact: def
  kind: method
  fields: { NAME: left.property, OWNER: left.object.object, VALUE: right, BODY: right.body }
---
# this.save = () => {}
id: ts-self-method
language: typescript
rule:
  kind: assignment_expression
  regex: '^this\.#?[\w$]+\s*='
  has: { field: right, any: [{ kind: arrow_function }, { kind: function_expression }, { kind: generator_function }] }
metadata:
  fact: def
  kind: method
  fields: { NAME: left.property, VALUE: right, BODY: right.body }
  set: { OWNER: self }
---
# app.listen = function () {}
id: ts-attached-method
language: typescript
rule:
  kind: assignment_expression
  regex: '^[\w$]+(\.[\w$]+)+\s*='
  has: { field: right, any: [{ kind: arrow_function }, { kind: function_expression }, { kind: generator_function }] }
metadata:
  fact: def
  kind: method
  fields: { NAME: left.property, OWNER: left.object, VALUE: right, BODY: right.body }
---
# Menu.Item = MenuItem
id: ts-attached-component
language: typescript
rule: { kind: assignment_expression, regex: '^[A-Z][\w$]*\.[A-Z][\w$]*\s*=\s*[A-Z][\w$]*$' }
metadata:
  fact: def
  kind: field
  flags: [hidden, throughout]
  fields: { NAME: left.property, OWNER: left.object, VALUE: right }
---
# this.store = new Store()
id: ts-self-field
language: typescript
rule: { any: [{ kind: assignment_expression }, { kind: augmented_assignment_expression }], regex: '^this\.#?[\w$]+\s*(\?\?|\|\|)?=' }
metadata:
  fact: def
  kind: field
  flags: [hidden, throughout]
  fields: { NAME: left.property, VALUE: right }
  set: { OWNER: self }
---
# using file = open()
id: ts-using
language: typescript
rule: { kind: assignment_expression, regex: '^using\s+[\w$]' }
metadata:
  fact: def
  kind: variable
  flags: [hidden]
  needs: '\busing\s'
  fields: { NAME: left, VALUE: right }
---
# store = new Store()
id: ts-assignment
language: typescript
rule: { any: [{ kind: assignment_expression }, { kind: augmented_assignment_expression }], regex: '^[\w$]+\s*(\?\?|\|\|)?=' }
metadata:
  fact: def
  kind: variable
  flags: [assigns]
  fields: { NAME: left, VALUE: right }
---
# ({ size, colour: shade } = box)   [first, second] = pair
id: ts-destructuring-assignment
language: typescript
rule: { kind: assignment_expression, regex: '^[\[{]' }
metadata:
  fact: def
  kind: variable
  flags: [assigns]
  fields: { NAME: left, VALUE: right }
---
# export default function () {}
id: ts-default-function
language: typescript
rule: { kind: export_statement, regex: '^export default ', has: { field: value, any: [{ kind: arrow_function }, { kind: function_expression }, { kind: generator_function }] } }
metadata:
  fact: def
  kind: function
  flags: [unbound]
  fields: { VALUE: value, BODY: value.body }
  set: { NAME: default }
---
# export default class {}
id: ts-default-class
language: typescript
rule: { kind: export_statement, regex: '\bexport default class\b', has: { field: value, kind: class } }
metadata:
  fact: def
  kind: class
  flags: [unbound]
  fields: { VALUE: value, BODY: value.body }
  set: { NAME: default }
---
# export default guarded(async () => {})
id: ts-default-wrapped
language: typescript
rule:
  kind: export_statement
  regex: '^export default '
  has: { field: value, kind: call_expression, has: { field: arguments, has: { any: [{ kind: arrow_function }, { kind: function_expression }], not: { has: { field: name, kind: identifier } } } } }
metadata:
  fact: def
  kind: function
  flags: [unbound, exported]
  fields: { VALUE: value, BODY: value.arguments.@arrow_function.body | value.arguments.@function_expression.body }
  set: { NAME: default }
---
# export default { … }   export default defineConfig({ … })
id: ts-default-object
language: typescript
rule:
  kind: export_statement
  regex: '^export default (\{|[\w$.]+\(\s*\{)'
metadata:
  fact: def
  kind: variable
  flags: [unbound, transparent]
  fields: { BODY: value.arguments.0 | value }
  set: { NAME: default }
---
# return function next() {}
# In `const Row = memo(function Row() {})` the variable is the one definition.
id: ts-named-function-expression
language: typescript
rule:
  any: [{ kind: function_expression }, { kind: generator_function }]
  regex: '^(async\s+)?function\b\s*\*?\s*[\w$]'
  all: [{ has: { field: name, pattern: $OWN } }]
  not:
    inside:
      any:
        - kind: variable_declarator
        - kind: pair
        - kind: assignment_expression
        - kind: public_field_definition
        - kind: arguments
          inside:
            stopBy: { not: { any: [{ kind: call_expression }, { kind: arguments }] } }
            kind: variable_declarator
            has: { field: name, pattern: $OWN }
            inside: { inside: { any: [{ kind: program }, { kind: export_statement }] } }
metadata:
  fact: def
  kind: function
  flags: [own-self, unbound]
  fields: { NAME: name, PARAMS: parameters.*, TYPE: return_type, BODY: body }
---
# const retry = function save() { save(); }
# The function's own name hides others inside it, but its definition goes by another, so it leads nowhere.
id: ts-other-own-name
language: typescript
rule:
  kind: formal_parameters
  inside:
    any: [{ kind: function_expression }, { kind: generator_function }]
    all: [{ has: { field: name, pattern: $OWN } }]
    inside:
      any:
        - { kind: variable_declarator, not: { has: { field: name, pattern: $OWN } } }
        - { kind: public_field_definition, not: { has: { field: name, pattern: $OWN } } }
        - { kind: pair, not: { has: { field: key, pattern: $OWN } } }
        - kind: assignment_expression
          not: { has: { field: left, any: [{ regex: '^module\.exports$' }, { pattern: $OWN }, { has: { field: property, pattern: $OWN } }] } }
metadata:
  fact: def
  kind: variable
  flags: [hidden, throughout]
  needs: '([=(,:?|&!>\[]|\breturn)\s*(async\s+)?function\b\s*\*?\s*[\w$]'
  fields: { NAME: ^.name }
---
# run(function next() { next(); })
# The name holds inside the function, unless a parameter or the variable that it is assigned to already has it.
id: ts-own-name
language: typescript
rule:
  kind: formal_parameters
  inside:
    any: [{ kind: function_expression }, { kind: generator_function }]
    all: [{ has: { field: name, pattern: $OWN } }]
    not:
      any:
        - has: { field: parameters, has: { kind: required_parameter, has: { field: pattern, pattern: $OWN } } }
        - inside: { kind: assignment_expression, has: { field: left, pattern: $OWN } }
        - inside:
            stopBy: { not: { any: [{ kind: call_expression }, { kind: arguments }] } }
            kind: variable_declarator
            has: { field: name, pattern: $OWN }
            inside: { inside: { any: [{ kind: program }, { kind: export_statement }] } }
metadata:
  fact: def
  kind: function
  flags: [hidden]
  needs: '([=(,:?|&!>\[]|\breturn)\s*(async\s+)?function\b\s*\*?\s*[\w$]'
  fields: { NAME: ^.name, VALUE: ^ }
---
# mount(class Store { static one = new Store(); })
id: ts-own-class-name
language: typescript
rule:
  kind: class_body
  inside:
    kind: class
    has: { field: name, kind: type_identifier }
    not: { inside: { kind: assignment_expression, regex: '^module\.exports\s*=' } }
metadata:
  fact: def
  kind: class
  flags: [hidden]
  fields: { NAME: ^.name, VALUE: ^, WITHIN: ^ }
