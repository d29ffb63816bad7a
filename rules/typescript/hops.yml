# lazy(() => import("./page"))   component: () => import("./Page.vue"), which take the default export
id: ts-lazy-import
language: typescript
rule:
  kind: call_expression
  regex: '^import\(\s*["''][^"'']*["'']\s*\)$'
  inside: { kind: arrow_function, field: body }
metadata:
  fact: use
  needs: '=>\s*import\('
  fields: { MODULE: arguments.0 }
  set: { OF: 'import("{MODULE}")', NAME: default }
---
# const useCart = create((set) => ({ clear: () => … })), in Zustand; defineStore("cart", { actions: { clear() {} } }), in Pinia
id: ts-store-action
language: typescript
rule:
  any: [{ kind: pair }, { kind: method_definition }]
  inside:
    stopBy: { any: [{ kind: statement_block }, { kind: variable_declarator }] }
    kind: variable_declarator
    regex: '^use\w+\s*=\s*(create|createStore|createWithEqualityFn|defineStore)\b'
metadata:
  fact: hop
  kind: handler
  needs: '\buse\w+\s*=\s*(create|createStore|createWithEqualityFn|defineStore)\b'
  fields: { KEY: key | name, STORE: ^variable_declarator.name, HANDLER: value | . }
  set: { CHANNEL: "store {STORE}" }
---
# const { clear: wipe } = useCart()
id: ts-store-destructuring
language: typescript
rule: { kind: object_pattern, inside: { kind: variable_declarator, has: { field: value, regex: '^use\w+(\.getState)?\(\)$' } } }
metadata:
  fact: hop
  kind: dispatch
  needs: '\}\s*=\s*use\w+(\.getState)?\(\)'
  each: "@pair_pattern*.key + @shorthand_property_identifier_pattern*"
  fields: { KEY: ., STORE: /^.value }
  cut: { STORE: '^\w+' }
  set: { CHANNEL: "store {STORE}" }
---
# useCart((state) => state.clear)   useCart.getState().clear()   useCart().clear()
id: ts-store-selector
language: typescript
rule:
  kind: member_expression
  any:
    - regex: '^use\w+(\.getState)?\(\)\.\w+$'
    - { regex: '^\w+\.\w+$', inside: { kind: arrow_function, inside: { inside: { kind: call_expression, regex: '^use\w+\(\s*\(?\w+\)? =>' } } } }
metadata:
  fact: hop
  kind: dispatch
  needs: '\buse\w+((\.getState)?\(\)\.|\(\s*\(?\w+\)? => \w+\.)'
  fields: { KEY: property, STORE: object.function | ^.^.^.function }
  cut: { STORE: '^\w+' }
  set: { CHANNEL: "store {STORE}" }
---
# bus.on("order.paid", notify)
id: ts-listener
language: typescript
rule:
  kind: call_expression
  all:
    - has: { field: function, has: { field: property, regex: '^(on|once|addListener|\$on)$' } }
    - has: { field: arguments, regex: '^\(\s*["''](?:[^"'']*[A-Z:._ -][^"'']*)["'']\s*,' }
metadata:
  fact: hop
  kind: handler
  needs: '\.(on|once|addListener|\$on)\(\s*["'']'
  fields: { KEY: arguments.0, HANDLER: arguments.1 }
  set: { CHANNEL: event }
---
# @OnEvent("order.paid"), in NestJS
id: ts-event-method
language: typescript
rule: { kind: decorator, regex: '^@OnEvent\(\s*["'']' }
metadata:
  fact: hop
  kind: handler
  needs: '@OnEvent\('
  fields: { KEY: 0.arguments.0 }
  set: { CHANNEL: event }
---
# bus.emit("order.paid", order). A plain word such as "error" is sent by too many things to say who hears it.
id: ts-event
language: typescript
rule:
  kind: call_expression
  all:
    - has: { field: function, has: { field: property, regex: '^(emit|emitAsync|\$emit)$' } }
    - has: { field: arguments, regex: '^\(\s*["''](?:[^"'']*[A-Z:._ -][^"'']*)["'']' }
metadata:
  fact: hop
  kind: dispatch
  needs: '\.(emit|emitAsync|\$emit)\(\s*["'']'
  fields: { KEY: arguments.0 }
  set: { CHANNEL: event }
---
# const COMMANDS = { add, remove: (row) => … }   const hooks = [check]
id: ts-table
language: typescript
rule:
  any: [{ kind: object }, { kind: array }]
  inside: { kind: variable_declarator, inside: { inside: { any: [{ kind: program }, { kind: export_statement }] } } }
metadata:
  fact: hop
  kind: handler
  each: "@pair*.value + @shorthand_property_identifier* + @method_definition* + @identifier*"
  fields: { HOLDER: /^.name, HANDLER: . }
  set: { CHANNEL: table }
---
# COMMANDS[name](row)   const run = COMMANDS[name]
id: ts-table-lookup
language: typescript
rule:
  kind: subscript_expression
  regex: '^[\w$]+\[[^"''\d]'
  inside: { any: [{ kind: call_expression }, { kind: variable_declarator }] }
metadata:
  fact: hop
  kind: dispatch
  flags: [beside]
  fields: { HOLDER: object }
  set: { CHANNEL: table }
---
# button.onClick = save   app.store = new Cloud()
id: ts-assigned-callback
language: typescript
rule: { kind: assignment_expression, regex: '^[\w$.\[\]]+\.[\w$]+ *= *(new |await )?[\w$.]+(\(| \|\| | \?\? |$)', not: { regex: '^this\.[\w$]+ *=|= *(\d|(null|undefined|true|false)$)' } }
metadata:
  fact: hop
  kind: callee
  fields: { HOLDER: left, HANDLER: right }
---
# action.call(this, row)   action.apply(this, rows)
id: ts-called-callback
language: typescript
rule: { kind: call_expression, has: { field: function, regex: '^[\w$.#]+\??\.(call|apply)$' } }
metadata:
  fact: hop
  kind: call
  fields: { HOLDER: function.object }
