# @EventListener void onPaid(OrderPaid event), in Spring; @Subscribe, in Guava
id: java-event-listener
language: java
rule:
  any: [{ kind: marker_annotation }, { kind: annotation }]
  regex: '^@((Transactional)?EventListener|ApplicationModuleListener|Subscribe)\b'
  inside: { inside: { kind: method_declaration } }
metadata:
  fact: hop
  kind: handler
  needs: '@((Transactional)?EventListener|ApplicationModuleListener|Subscribe)\b'
  fields: { TYPE: ^.^.parameters.0.type }
  set: { CHANNEL: event }
---
# events.publishEvent(new OrderPaid(id))
id: java-event
language: java
rule: { kind: method_invocation, regex: '(\bpublishEvent|\bregisterEvent|[bB]us\.post)\(', has: { field: name, regex: '^(publishEvent|registerEvent|post)$' } }
metadata:
  fact: hop
  kind: dispatch
  needs: '(\bpublishEvent|\bregisterEvent|[bB]us\.post)\('
  fields: { OF: arguments.0 }
  set: { CHANNEL: event }
---
# @MethodSource("rows"), in JUnit
id: java-method-in-annotation
language: java
rule:
  kind: string_literal
  regex: '^"\w+"$'
  inside: { stopBy: { kind: annotation }, kind: annotation, regex: '^@(MethodSource|EnabledIf|DisabledIf)\(' }
metadata:
  fact: use
  needs: '@(MethodSource|EnabledIf|DisabledIf)\('
  fields: { METHOD: . }
  set: { NAME: "{METHOD}" }
---
# @Role("admin"), which sets the element called value
id: java-unnamed-element
language: java
rule: { kind: annotation, has: { field: arguments, regex: '^\(\s*[^\s)]', not: { has: { kind: element_value_pair } } } }
metadata:
  fact: use
  fields: { OF: name }
  set: { NAME: value }
---
# @Getter class Order { boolean paid; }, for which Lombok makes isPaid()
id: java-lombok-boolean-getter
language: java
utils:
  lombok: { kind: modifiers, regex: '@(lombok\.)?(Getter|Data|Value)(\s|$|\(\s*[^"\s])' }
rule:
  kind: variable_declarator
  inside:
    kind: field_declaration
    has: { field: type, kind: boolean_type }
    any: [{ has: { matches: lombok } }, { inside: { inside: { has: { matches: lombok } } } }]
metadata:
  fact: accessor
  flags: [getter]
  needs: '\blombok\b'
  fields: { FIELD: name, STEM: name }
  cut: { STEM: '(?<=^is)[A-Z].*|^(?!is[A-Z]).*' }
  set: { NAME: "is{STEM:capital}" }
---
# @Getter class Order { String buyer; }, for which it makes getBuyer()
id: java-lombok-getter
language: java
utils:
  lombok: { kind: modifiers, regex: '@(lombok\.)?(Getter|Data|Value)(\s|$|\(\s*[^"\s])' }
rule:
  kind: variable_declarator
  inside:
    kind: field_declaration
    any: [{ has: { matches: lombok } }, { inside: { inside: { has: { matches: lombok } } } }]
metadata:
  fact: accessor
  flags: [getter]
  needs: '\blombok\b'
  fields: { FIELD: name }
  set: { NAME: "get{FIELD:capital}" }
---
# @Setter class Order { String buyer; }, for which it makes setBuyer(…)
id: java-lombok-setter
language: java
utils:
  lombok: { kind: modifiers, regex: '@(lombok\.)?(Setter|Data)\b' }
rule:
  kind: identifier
  inside:
    kind: variable_declarator
    field: name
    inside:
      kind: field_declaration
      any: [{ has: { matches: lombok } }, { inside: { inside: { has: { matches: lombok } } } }]
metadata:
  fact: accessor
  needs: '\blombok\b'
  fields: { FIELD: . }
  set: { NAME: "set{FIELD:capital}" }
---
# this.hook = hook   hook = this::save
id: java-assigned-callback
language: java
rule: { kind: assignment_expression, regex: '^[\w.]+ = ([a-z]\w*|[\w.]+::\w+)$', not: { regex: '= (null|true|false)$' } }
metadata:
  fact: hop
  kind: callee
  fields: { HOLDER: left, HANDLER: right }
---
# action.run()   parse.apply(text), the methods of the functional interfaces of the standard library
id: java-called-callback
language: java
rule: { kind: method_invocation, regex: '^(this\.)?[a-z]\w*\.((run|call|get)\(\)$|(apply|accept|test)\()', has: { field: object, regex: '^(this\.)?\w+$' } }
metadata:
  fact: hop
  kind: call
  fields: { HOLDER: object }
---
# Runnable hook = this::save;
id: java-stored-callback
language: java
rule: { kind: variable_declarator, regex: '^\w+ = [\w.]+::\w+$', inside: { kind: field_declaration } }
metadata:
  fact: hop
  kind: callee
  fields: { HOLDER: name, HANDLER: value }
