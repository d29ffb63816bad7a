# resize.delay(path), which queues a task of Celery, Dramatiq or RQ
id: py-queued-task
language: python
rule: { kind: call, has: { field: function, regex: '^[\w.]+\.(delay|delay_on_commit|apply_async|s|si|send_with_options|defer|enqueue)$' } }
metadata:
  fact: use
  needs: '\.(delay|delay_on_commit|apply_async|s|si|send_with_options|defer|enqueue)\('
  fields: { VALUE: function.object }
---
# MIDDLEWARE = ["shop.middleware.Timing"]   send_task("shop.tasks.resize")
id: py-dotted-path
language: python
rule: { kind: string, regex: '^["''][a-z_]\w*(\.\w+){2,8}["'']$' }
metadata:
  fact: use
  needs: '["''][a-z_]\w*(\.\w+){2,8}["'']'
  fields: { MODULE: ., LAST: . }
  cut: { MODULE: '^.*(?=\.)', LAST: '\w+$' }
  set: { OF: 'import("{MODULE}")', NAME: "{LAST}" }
---
# @pytest.fixture   @pytest.fixture(name="store")
id: py-fixture
language: python
rule: { kind: decorator, regex: '^@(pytest\.|pytest_asyncio\.)?fixture\b' }
metadata:
  fact: hop
  kind: handler
  needs: '\bfixture\b'
  fields: { KEY: 0.arguments.=name | ^.definition.name }
  set: { CHANNEL: fixture }
---
# def test_saves(store):
id: py-fixture-parameter
language: python
rule:
  kind: parameters
  inside:
    kind: function_definition
    any:
      - regex: '^(async )?def test'
      - follows: { stopBy: end, kind: decorator, regex: '^@(pytest\.|pytest_asyncio\.)?fixture\b' }
metadata:
  fact: hop
  kind: dispatch
  needs: '\bdef test|\bfixture\b'
  each: "@identifier* + @typed_parameter*.@identifier"
  fields: { KEY: . }
  cut: { KEY: '^(?!self$).*' }
  set: { CHANNEL: fixture, NEAREST: conftest.py }
---
# @pytest.mark.usefixtures("store")
id: py-used-fixture
language: python
rule: { kind: call, regex: '^[\w.]+\.(usefixtures|getfixturevalue)\(' }
metadata:
  fact: hop
  kind: dispatch
  needs: 'usefixtures|getfixturevalue'
  each: arguments.@string*
  fields: { KEY: . }
  set: { CHANNEL: fixture, NEAREST: conftest.py }
---
# @receiver(order_paid)
id: py-signal-receiver
language: python
rule: { kind: decorator, regex: '^@receiver\(' }
metadata:
  fact: hop
  kind: handler
  needs: '@receiver\('
  fields: { HOLDER: 0.arguments.0 }
  set: { CHANNEL: signal }
---
# order_paid.connect(notify)
id: py-signal-connection
language: python
rule: { kind: call, has: { field: function, regex: '^[\w.]+\.connect$' } }
metadata:
  fact: hop
  kind: handler
  needs: '\.connect\('
  fields: { HOLDER: function.object, HANDLER: arguments.0 }
  set: { CHANNEL: signal }
---
# order_paid.send(sender=shop)
id: py-signal
language: python
rule: { kind: call, regex: '^[\w.]+\.(send|send_robust|asend)\(\s*(sender\b|self\.__class__|type\()' }
metadata:
  fact: hop
  kind: dispatch
  needs: '\.a?send(_robust)?\(\s*(sender\b|self\.__class__|type\()'
  fields: { HOLDER: function.object }
  set: { CHANNEL: signal }
---
# COMMANDS = {"add": add}   self.hooks = [check]
id: py-table
language: python
rule:
  any: [{ kind: dictionary }, { kind: list }, { kind: tuple }]
  inside:
    kind: assignment
    any:
      - regex: '^self\.'
      - not: { inside: { stopBy: end, kind: function_definition } }
metadata:
  fact: hop
  kind: handler
  each: "@pair*.value + @identifier* + @attribute*"
  fields: { HOLDER: /^.left, HANDLER: . }
  set: { CHANNEL: table }
---
# COMMANDS[name](row)   run = COMMANDS.get(name)   for hook in self.hooks:
id: py-table-lookup
language: python
rule:
  any:
    - { kind: subscript, inside: { any: [{ kind: call }, { kind: assignment }] }, not: { inside: { field: left, kind: assignment } } }
    - { kind: call, has: { field: function, regex: '\.get$' }, inside: { any: [{ kind: call }, { kind: assignment }] } }
    - { kind: for_statement }
  regex: '^(for \w+ in )?((self\.|cls\.)\w+|(\w+\.)?_?[A-Z][A-Z_\d]+|\w*(handlers|commands|registry|table|dispatch\w*|map))(\[|\.get\(|:)'
metadata:
  fact: hop
  kind: dispatch
  flags: [beside]
  fields: { HOLDER: value | function.object | right }
  set: { CHANNEL: table }
---
# button.on_click = save   app.store = Cloud()
id: py-assigned-callback
language: python
rule: { kind: assignment, regex: '^[\w.\[\]]+\.\w+ *= *[A-Za-z_][\w.]*(\(| or |$)|^[\w.]+\.\w+ = await ', not: { regex: '^self\.\w+ *=|= *(None|True|False)$' } }
metadata:
  fact: hop
  kind: callee
  fields: { HOLDER: left, HANDLER: right }
