# Handle(PlaceOrder request, …), in a handler of MediatR; Consume(ConsumeContext<OrderPaid> context), in MassTransit
id: csharp-message-handler
language: csharp
rule:
  kind: parameter
  nthChild: 1
  inside:
    inside:
      kind: method_declaration
      has: { field: name, regex: '^(Handle|HandleAsync|Consume)$' }
      inside: { inside: { has: { kind: base_list, regex: '(Handler|Consumer|HandleMessages)<' } } }
metadata:
  fact: hop
  kind: handler
  needs: '(Handler|Consumer|HandleMessages)<'
  fields: { TYPE: type.@type_argument_list.0 | type }
  set: { CHANNEL: message }
---
# mediator.Send(new PlaceOrder(id))
id: csharp-message
language: csharp
rule: { kind: invocation_expression, has: { field: function, regex: '\.(Send|Publish|Dispatch)(Async)?(<.*>)?$' } }
metadata:
  fact: hop
  kind: dispatch
  needs: '\.(Send|Publish|Dispatch)(Async)?[(<]'
  fields: { OF: arguments.0.-1 }
  set: { CHANNEL: message }
---
# Hook = Save   button.Clicked += Save
id: csharp-assigned-callback
language: csharp
rule: { kind: assignment_expression, regex: '^[\w.]+ \+?= [A-Za-z_][\w.]*$', not: { regex: '= (null|true|false|value)$' } }
metadata:
  fact: hop
  kind: callee
  fields: { HOLDER: left, HANDLER: right }
---
# Clicked?.Invoke(row)
id: csharp-called-callback
language: csharp
rule: { kind: invocation_expression, has: { field: function, regex: '^[\w.]+\??\.Invoke$' } }
metadata:
  fact: hop
  kind: call
  fields: { HOLDER: function.expression | function.condition }
