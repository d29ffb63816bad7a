# Route::prefix('admin')->controller(Users::class)->group(function () { … });   Route::group(['prefix' => 'admin'], …)
id: php-route-group
language: php
rule:
  any: [{ kind: scoped_call_expression }, { kind: member_call_expression }]
  regex: '^(\\?Route::|\$(app|router|group|route)->)'
  has: { field: name, regex: '^group$' }
metadata:
  fact: route
  kind: group
  needs: '(::|->)group\('
  fields:
    PATH: ~prefix.0 | arguments.0.0.=prefix | arguments.0.@string
    CONTROLLER: ~controller.0.0.0
    MODULE: ~namespace.0 | arguments.0.0.=namespace
    BODY: arguments.-1.0.body | arguments.-1
---
# Route::resource('albums.songs', SongController::class)->only('index', 'show');
id: php-resource
language: php
rule:
  any: [{ kind: scoped_call_expression }, { kind: member_call_expression }]
  regex: '^\\?Route::'
  has: { field: name, regex: '^resource$' }
metadata:
  fact: route
  kind: endpoint
  needs: 'Route::'
  fields:
    NAME: arguments.0
    LAST: arguments.0
    CONTROLLER: arguments.1.0.0
    ONLY: ~only | arguments.2.0.=only
    EXCEPT: ~except | arguments.2.0.=except
    EXTENT: ^expression_statement
  cut: { LAST: '[\w-]+$' }
  set:
    PATH: "{NAME:nested}"
    HANDLER: "{CONTROLLER}.{ACTION}"
    ACTIONS: >-
      index GET, create GET create, store POST, show GET {{LAST:singular}}, edit GET {{LAST:singular}}/edit,
      update PUT {{LAST:singular}}, update PATCH {{LAST:singular}}, destroy DELETE {{LAST:singular}}
---
# Route::apiResource('songs', SongController::class);
id: php-api-resource
language: php
rule:
  any: [{ kind: scoped_call_expression }, { kind: member_call_expression }]
  regex: '^\\?Route::'
  has: { field: name, regex: '^apiResource$' }
metadata:
  fact: route
  kind: endpoint
  needs: 'Route::'
  fields:
    NAME: arguments.0
    LAST: arguments.0
    CONTROLLER: arguments.1.0.0
    ONLY: ~only | arguments.2.0.=only
    EXCEPT: ~except | arguments.2.0.=except
    EXTENT: ^expression_statement
  cut: { LAST: '[\w-]+$' }
  set:
    PATH: "{NAME:nested}"
    HANDLER: "{CONTROLLER}.{ACTION}"
    ACTIONS: >-
      index GET, store POST, show GET {{LAST:singular}},
      update PUT {{LAST:singular}}, update PATCH {{LAST:singular}}, destroy DELETE {{LAST:singular}}
---
# Route::get('users', 'UserController@index');
id: php-endpoint-by-string
language: php
rule:
  any: [{ kind: scoped_call_expression }, { kind: member_call_expression }]
  regex: '^(\\?Route::|\$router->)[\s\S]*@\w+.\s*\)$'
  has: { field: name, regex: '^(get|post|put|patch|delete|options|any|match)$' }
metadata:
  fact: route
  kind: endpoint
  needs: 'Route::|\$router->'
  fields: { METHOD: name + arguments.-3, PATH: arguments.-2, CLASS: arguments.-1, ACTION: arguments.-1, EXTENT: ^expression_statement }
  cut: { CLASS: '^[^@]+', ACTION: '\w+$' }
  set: { HANDLER: 'import("App").Http.Controllers.{MODULE}.{CLASS}.{ACTION}' }
---
# Route::get('users/{id}', [UserController::class, 'show']);   Route::post('login', LogIn::class);   Route::get('/', 'index');
id: php-endpoint
language: php
rule:
  any: [{ kind: scoped_call_expression }, { kind: member_call_expression }]
  regex: '^(\\?Route::|\$(app|router|group|route)->)'
  all:
    - has: { field: name, regex: '^(get|post|put|patch|delete|options|any|match)$' }
    - has: { field: arguments, regex: ',\s*(\[\s*[\w\\]+::class,\s*[''"]\w+[''"],?\s*\]|[\w\\]+::class|[''"]\w+[''"]),?\s*\)$' }
metadata:
  fact: route
  kind: endpoint
  needs: 'Route::|\$(app|router|group|route)->'
  fields:
    METHOD: name + arguments.-3
    PATH: arguments.-2
    CONTROLLER: arguments.-1.@array_creation_expression.0.0.0 | arguments.-1.@class_constant_access_expression.0
    ACTION: arguments.-1.@array_creation_expression.1 | arguments.-1.@string | arguments.-1.@encapsed_string
    EXTENT: ^expression_statement
  set: { HANDLER: "{CONTROLLER}.{ACTION|__invoke}" }
---
# foreach (['ping' => Ping::class] as $path => $controller) Route::get($path, $controller);
id: php-listed-endpoint
language: php
utils:
  loop: { kind: foreach_statement, has: { kind: pair, all: [{ has: { nthChild: 1, pattern: $ROW_KEY } }, { has: { nthChild: 2, pattern: $ROW_VALUE } }] } }
rule:
  any: [{ kind: scoped_call_expression }, { kind: member_call_expression }]
  regex: '^\\?Route::[^;]*,\s*\$\w+\)$'
  has: { field: name, regex: '^(get|post|put|patch|delete|options|any|match)$' }
  inside:
    stopBy: { kind: foreach_statement }
    matches: loop
    any:
      - has: { kind: array_creation_expression, pattern: $ROWS }
      - has: { kind: variable_name, pattern: $TABLE }
        inside:
          stopBy: end
          has:
            kind: expression_statement
            has: { all: [{ has: { field: left, pattern: $TABLE } }, { has: { field: right, kind: array_creation_expression, pattern: $ROWS } }] }
metadata:
  fact: route
  kind: endpoint
  needs: 'Route::'
  fields: { METHOD: name + arguments.-3, PATH: arguments.-2, CONTROLLER: arguments.-1, EXTENT: ^expression_statement }
  cut: { CONTROLLER: '^[\w\\]+' }
  set: { HANDLER: "{CONTROLLER}.__invoke" }
---
# Route::get('ping', fn () => 'pong');   Route::view('about', 'pages.about');
id: php-closure-endpoint
language: php
rule:
  any: [{ kind: scoped_call_expression }, { kind: member_call_expression }]
  regex: '^(\\?Route::|\$(app|router|group|route)->)'
  all:
    - has: { field: name, regex: '^(get|post|put|patch|delete|options|any|match|view|redirect|permanentRedirect)$' }
    - has: { field: arguments, has: { nthChild: 2, regex: '.' } }
metadata:
  fact: route
  kind: endpoint
  needs: 'Route::|\$(app|router|group|route)->'
  fields:
    METHOD: name + arguments.0.@array_creation_expression
    PATH: arguments.0.@array_creation_expression.^.> | arguments.0
    HANDLER: arguments.-1.0
    EXTENT: ^expression_statement
---
# Laravel puts the routes of routes/api.php under /api.
id: php-api-file
language: php
files: ["**/routes/api.php"]
rule: { kind: php_tag }
metadata:
  fact: route
  kind: mount
  needs: 'Route::'
  set: { PATH: api }
---
# #[Route('/users')] on a class, in Symfony
id: php-route-prefix
language: php
rule: { kind: attribute, regex: '^Route\(', inside: { inside: { inside: { kind: class_declaration } } } }
metadata:
  fact: route
  kind: group
  needs: '#\[Route\('
  fields: { PATH: parameters.=path | parameters.0, EXTENT: ^class_declaration }
---
# #[Route('/{id}', methods: ['GET'])] on a method
id: php-attributed-endpoint
language: php
rule: { kind: attribute, regex: '^Route\(', inside: { inside: { inside: { kind: method_declaration } } } }
metadata:
  fact: route
  kind: endpoint
  needs: '#\[Route\('
  fields: { METHOD: parameters.=methods, PATH: parameters.=path | parameters.0 }
---
# $this->middleware('auth');, in a controller's constructor
id: php-controller-middleware
language: php
rule: { kind: member_call_expression, regex: '^\$this->(middleware|authorizeResource)\(', has: { field: object, kind: variable_name } }
metadata:
  fact: route
  kind: guard
  needs: '\$this->(middleware|authorizeResource)\('
---
# public function rules(), in a form request, which runs before the handler that takes it
id: php-form-request-check
language: php
rule:
  kind: name
  regex: '^(rules|authorize|prepareForValidation|withValidator|after)$'
  inside:
    kind: method_declaration
    field: name
    inside: { inside: { kind: class_declaration, has: { kind: base_clause, regex: 'Request$' } } }
metadata:
  fact: route
  kind: guard
  needs: 'extends [\w\\]*Request\b'
---
# $this->getJson('api/users/1')
id: php-request
language: php
rule:
  kind: member_call_expression
  regex: '^\$this\b'
  has: { field: name, regex: '^(get|post|put|patch|delete|head|options)(Json|As)?$' }
metadata:
  fact: request
  needs: 'TestCase\b|\b(it|test)\('
  fields: { METHOD: name, PATH: arguments.0, FIRST: name }
---
# $client->request('GET', '/users/1')
id: php-request-of-method
language: php
rule: { kind: member_call_expression, has: { field: name, regex: '^(request|json|call)$' }, regex: '\(\s*.(GET|POST|PUT|PATCH|DELETE).,' }
metadata:
  fact: request
  needs: 'TestCase\b'
  fields: { METHOD: arguments.0, PATH: arguments.1, FIRST: name }
