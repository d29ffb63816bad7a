# @router.get("/users")   @bp.route("/users", methods=["GET", "POST"]), in FastAPI and Flask
id: py-endpoint
language: python
rule:
  kind: decorator
  regex: '^@[\w.]+\.(route|api_route|websocket|get|post|put|patch|delete|head|options)\('
  any:
    - regex: '^[^(]*\(\s*((path|rule)\s*=\s*)?[fr]?["''](/|["''])'
    - regex: '^@(\w+[._])?(app|api|router|bp|blueprint)\.'
metadata:
  fact: route
  kind: endpoint
  needs: '@[\w.]+\.(route|api_route|websocket|get|post|put|patch|delete|head|options)\('
  fields:
    "ON": 0.function.object
    PATH: 0.arguments.=path | 0.arguments.=rule | 0.arguments.0
    VERB: 0.arguments.=methods | 0.function.attribute
  cut: { VERB: '^[\[({][^]*|^(get|post|put|patch|delete|head|options)$' }
  set: { METHOD: "{VERB|GET}" }
---
# app.add_url_rule("/users", view_func=users)   router.add_api_route("/users", users)   api.add_resource(Users, "/users")
id: py-added-endpoint
language: python
rule: { kind: call, has: { field: function, regex: '\.(add_url_rule|add_api_route|add_resource)$' } }
metadata:
  fact: route
  kind: endpoint
  needs: '\.(add_url_rule|add_api_route|add_resource)\('
  fields:
    "ON": function.object
    PATH: arguments.@string
    METHOD: arguments.=methods
    HANDLER: arguments.=view_func | arguments.=endpoint | arguments.@identifier | arguments.@attribute | arguments.@call
---
# APIRouter(prefix="/users")   Blueprint("users", __name__, url_prefix="/users")   AdminRouter(prefix="/admin"), a subclass
id: py-router
language: python
rule: { kind: call, has: { field: function, regex: '^(\w+\.)?(\w*Router|\w*Blueprint)$' } }
metadata:
  fact: route
  kind: router
  needs: '(Router|Blueprint)\('
  fields: { PATH: arguments.=prefix | arguments.=url_prefix }
---
# FastAPI(lifespan=start, dependencies=[Depends(signed_in)]), of whose arguments only some run for a request
id: py-application
language: python
rule: { kind: call, has: { field: function, regex: '^(\w+\.)?FastAPI$' } }
metadata:
  fact: route
  kind: router
  needs: 'FastAPI\('
  fields: { EXTENT: arguments.=dependencies | arguments.=middleware | function }
---
# app.include_router(users.router, prefix="/api")   app.mount("/admin", admin)
id: py-included-router
language: python
rule: { kind: call, has: { field: function, regex: '\.(include_router|mount)$' } }
metadata:
  fact: route
  kind: mount
  needs: '\.(include_router\(|mount\(\s*["'']/)'
  fields:
    "ON": function.object
    PATH: arguments.=prefix | arguments.@string
    ROUTER: arguments.=router | arguments.@identifier | arguments.@attribute
---
# app.register_blueprint(users, url_prefix="/api"), whose prefix replaces the blueprint's own
id: py-registered-blueprint
language: python
rule: { kind: call, has: { field: function, regex: '\.register_blueprint$' } }
metadata:
  fact: route
  kind: mount
  flags: [overriding]
  needs: register_blueprint
  fields: { "ON": function.object, PATH: arguments.=url_prefix, ROUTER: arguments.0 }
---
# app.add_middleware(CORSMiddleware)
id: py-middleware
language: python
rule: { kind: call, has: { field: function, regex: '\.add_middleware$' } }
metadata:
  fact: route
  kind: guard
  needs: add_middleware
  fields: { "ON": function.object }
---
# @bp.before_request   @app.middleware("http")
id: py-before-request
language: python
rule: { kind: decorator, regex: '^@[\w.]+\.(before_request\b|middleware\()' }
metadata:
  fact: route
  kind: guard
  needs: '\.(before_request\b|middleware\()'
  fields: { "ON": 0.function.object | 0.object }
---
# @field_validator("name"), in a Pydantic model, which runs before the handler that takes it
id: py-model-check
language: python
rule: { kind: decorator, regex: '^@(pydantic\.)?((field|model|root)_)?validator\b' }
metadata:
  fact: route
  kind: guard
  needs: '@(pydantic\.)?((field|model|root)_)?validator\b'
---
# path("users/", include("users.urls")), in Django
id: py-included-urls
language: python
rule: { kind: call, regex: '^(path|re_path|url)\([^,]*,\s*include\(\s*\(?\s*["'']' }
metadata:
  fact: route
  kind: mount
  needs: '\binclude\('
  fields: { PATH: arguments.0, URLS: arguments.1.arguments.0.@string | arguments.1.arguments.0 }
  set: { ROUTER: 'import("{URLS}")' }
---
# path("users/", include([path("new/", views.new)]))
id: py-url-group
language: python
rule: { kind: call, regex: '^(path|re_path|url)\([^,]*,\s*include\(\s*\(?\s*\[' }
metadata:
  fact: route
  kind: group
  needs: '\binclude\('
  fields: { PATH: arguments.0, BODY: arguments.1.arguments.0 }
---
# path("api/", include(router.urls))   path("api/", include(user_patterns))
id: py-included-patterns
language: python
rule: { kind: call, regex: '^(path|re_path|url)\([^,]*,\s*(include\(|[\w.]+\.urls\b)' }
metadata:
  fact: route
  kind: mount
  needs: '\binclude\(|\.urls\b'
  fields:
    PATH: arguments.0
    ROUTER: arguments.1.arguments.0.object | arguments.1.arguments.0.0 | arguments.1.arguments.0 | arguments.1.object
---
# user_patterns = [path("new/", views.new)]
id: py-listed-url
language: python
rule:
  kind: call
  regex: '^(path|re_path|url)\(\s*[fr]?["''][^,]*,'
  inside: { kind: list, inside: { kind: assignment, not: { regex: '^urlpatterns\b' } } }
metadata:
  fact: route
  kind: endpoint
  needs: '\bdjango\.(conf\.)?urls\b'
  fields: { "ON": ^.^.left, PATH: arguments.0, HANDLER: arguments.=view | arguments.1 }
---
# urlpatterns = [path("users/<int:id>/", views.user)]
id: py-url
language: python
rule: { kind: call, regex: '^(path|re_path|url)\(\s*[fr]?["''][^,]*,' }
metadata:
  fact: route
  kind: endpoint
  needs: '\bdjango\.(conf\.)?urls\b'
  fields: { PATH: arguments.0, HANDLER: arguments.=view | arguments.1 }
---
# router.register("users", UserViewSet), in the REST framework
id: py-view-set
language: python
rule: { kind: call, regex: '^\w*router\w*\.register\(\s*r?["'']' }
metadata:
  fact: route
  kind: endpoint
  needs: 'router\w*\.register\('
  fields: { "ON": function.object, PATH: arguments.0, VIEW: arguments.1 }
  set:
    HANDLER: "{VIEW}.{ACTION}"
    ACTIONS: >-
      list GET /, create POST /, retrieve GET /<pk>/, update PUT /<pk>/, partial_update PATCH /<pk>/, destroy DELETE /<pk>/
---
# client.get("/users/1")
id: py-request
language: python
rule: { kind: call, has: { field: function, regex: '[cC]lient\w*(\([^()]*\))?\.(get|post|put|patch|delete|head|options)$' } }
metadata:
  fact: request
  needs: '[cC]lient\w*(\([^()]*\))?\.(get|post|put|patch|delete|head|options)\('
  fields: { METHOD: function.attribute, PATH: arguments.=url | arguments.0 }
