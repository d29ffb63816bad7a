# class Plan extends Facade { protected static function getFacadeAccessor() { return PlanService::class; } }
id: php-facade
language: php
rule:
  kind: declaration_list
  has:
    kind: method_declaration
    regex: '\bgetFacadeAccessor\b'
    has: { stopBy: end, kind: class_constant_access_expression, has: { nthChild: 1, pattern: $TYPE } }
metadata:
  fact: base
  flags: [mixin]
  needs: getFacadeAccessor
---
# /** @see \App\PlanService */ class Plan extends Facade, where the accessor is only a key of the container
id: php-documented-facade
language: php
rule:
  kind: declaration_list
  regex: '\bgetFacadeAccessor\b'
  inside: { follows: { kind: comment, regex: '@(see|mixin) +[\w\\]+\s', pattern: $DOC } }
metadata:
  fact: base
  flags: [mixin]
  needs: getFacadeAccessor
  cut: { DOC: '(?<=@(see|mixin) +)[\w\\]+' }
  set: { TYPE: "{DOC}" }
---
# public function handle(), in a job; public function content(), in a mailable; toMail(), in a notification
id: php-message-method
language: php
rule:
  kind: method_declaration
  has: { field: name, regex: '^(handle|build|content|envelope|toMail)$' }
metadata:
  fact: hop
  kind: handler
  needs: '\b(ShouldQueue|Dispatchable|Queueable|Mailable|extends \w*(Job|Notification))\b'
  set: { CHANNEL: message, OF: selftype }
---
# public function handle(OrderPaid $event), in a listener; __invoke(PlaceOrder $message), in a handler of Symfony's
id: php-listener-parameter
language: php
rule:
  kind: simple_parameter
  nthChild: 1
  inside:
    inside:
      kind: method_declaration
      has: { field: name, regex: '^(handle|__invoke)$' }
metadata:
  fact: hop
  kind: handler
  needs: '\bListeners?\b|Listener\b|MessageHandler'
  fields: { TYPE: type }
  set: { CHANNEL: message }
---
# ResizeImage::dispatch($path)
id: php-dispatched-class
language: php
rule:
  kind: scoped_call_expression
  has: { field: name, regex: '^dispatch(Sync|If|Unless|AfterResponse)?$' }
  not: { regex: '^\\?(Event|Bus|Dispatcher)::|^[^(]*\(\s*new ' }
metadata:
  fact: hop
  kind: dispatch
  needs: '::dispatch'
  fields: { TYPE: scope }
  set: { CHANNEL: message }
---
# dispatch(new ResizeImage($path))   event($paid)   Mail::to($user)->send(new Welcome())
id: php-message
language: php
rule:
  any: [{ kind: function_call_expression }, { kind: member_call_expression }, { kind: scoped_call_expression }]
  has: { kind: name, regex: '^(dispatch|dispatch_sync|dispatchSync|event|broadcast|send|queue|notify)$' }
metadata:
  fact: hop
  kind: dispatch
  needs: '\b(dispatch|dispatch_sync|dispatchSync|event|broadcast|send|queue|notify)\('
  fields: { OF: arguments.0.0 }
  set: { CHANNEL: message }
---
# class PostPolicy { public function update(User $user, Post $post) }
id: php-policy-method
language: php
rule:
  kind: simple_parameter
  nthChild: 2
  inside: { inside: { kind: method_declaration, inside: { inside: { kind: class_declaration, has: { field: name, regex: 'Policy$' } } } } }
metadata:
  fact: hop
  kind: handler
  needs: 'class \w+Policy\b'
  fields: { TYPE: type, ABILITY: ^.^.name }
  set: { CHANNEL: "policy {ABILITY}" }
---
# $this->authorize('update', $post)   $user->can('update', $post)   Gate::allows('update', $post)
id: php-authorization
language: php
rule:
  kind: arguments
  regex: '^\(\s*[''"]\w+[''"]\s*,'
  inside: { has: { field: name, regex: '^(authorize|can|cannot|allows|denies)$' } }
metadata:
  fact: hop
  kind: dispatch
  needs: '\b(authorize|can|cannot|allows|denies)\(\s*[''"]'
  fields: { ABILITY: "0", OF: "1.0" }
  set: { CHANNEL: "policy {ABILITY}" }
---
# $action($row)   ($this->action)($row)   call_user_func($action, $row)
id: php-called-callback
language: php
rule: { kind: function_call_expression, regex: '^(\$\w+\(|\(\$[\w>-]+\)\(|\\?call_user_func(_array)?\(\$)' }
metadata:
  fact: hop
  kind: call
  fields: { HOLDER: "@variable_name | @parenthesized_expression.0 | arguments.0.0" }
---
# $app->store = new Cloud()
id: php-assigned-member
language: php
rule: { kind: assignment_expression, regex: '^\$\w+(->\w+)+ = (new |\$\w+$)', not: { regex: '^\$this->\w+ =' } }
metadata:
  fact: hop
  kind: callee
  fields: { HOLDER: left, HANDLER: right }
