# router.route("/users")   new Router({ prefix: "/users" })   new Hono().basePath("/api")
id: ts-sub-router
language: typescript
rule:
  any:
    - { kind: call_expression, has: { field: function, regex: '\.(route|basePath)$' }, not: { has: { field: arguments, has: { nthChild: 2, regex: '.' } } } }
    - { kind: new_expression, regex: '^new \w*(Router|Elysia)\(\s*\{[^}]*\bprefix\b' }
metadata:
  fact: route
  kind: router
  needs: '\.(route|basePath)\(\s*["''`]/|\bprefix:'
  fields: { "ON": function.object, PATH: arguments.0.=prefix | arguments.0, EXTENT: function.property | . }
---
# app.get("/users/:id", authorise, show), in Express, Fastify, Hono and their kin
id: ts-endpoint
language: typescript
rule:
  kind: call_expression
  all:
    - has: { field: function, has: { field: property, regex: '^(get|post|put|patch|delete|head|options|all)$' } }
    - has: { field: arguments, has: { nthChild: 2, regex: '.' } }
    - any:
        - has: { field: arguments, regex: '^\(\s*\[?\s*["''`]' }
        - has: { field: arguments, regex: '^\(\s*([A-Z]|[\w$]+\s*[.+])' }
          not: { has: { field: function, regex: '\.route\(' } }
metadata:
  fact: route
  kind: endpoint
  flags: [optional]
  needs: '\.(get|post|put|patch|delete|head|options|all)(<[^(]*>)?\(\s*\[?["''`][/*]|\b(express|Router|[fF]astify|Hono)\b'
  fields: { "ON": function.object, METHOD: function.property, PATH: arguments.0, HANDLER: arguments.-1, FIRST: function.property }
---
# router.route("/users").get(authorise, list)
id: ts-chained-endpoint
language: typescript
rule: { kind: call_expression, has: { field: function, regex: '\.route\([^;]*\.(get|post|put|patch|delete|head|options|all)$|\.route\([^()]*\)[\s\S]*\.(get|post|put|patch|delete|all)$' } }
metadata:
  fact: route
  kind: endpoint
  flags: [optional]
  needs: '\.route\(\s*["''`]/'
  fields: { "ON": function.object, METHOD: function.property, HANDLER: arguments.-1, FIRST: function.property }
---
# app.route("/users", users), in Hono; fastify.register(users, { prefix: "/users" })
id: ts-mount
language: typescript
rule:
  kind: call_expression
  any:
    - { has: { field: function, regex: '\.route$' }, all: [{ has: { field: arguments, regex: '^\(\s*["''`]/' } }] }
    - { has: { field: function, regex: '\.register$' }, all: [{ has: { field: arguments, regex: '\bprefix:' } }] }
metadata:
  fact: route
  kind: mount
  needs: '\.route\(\s*["''`]/|\bprefix:'
  fields:
    "ON": function.object
    PATH: arguments.1.=prefix | arguments.0
    ROUTER: arguments.1.=prefix.^.^.^.0 | arguments.1
    FIRST: function.property
    BODY: arguments.0.body
---
# app.use("/users", authorise, users)
id: ts-use-under-path
language: typescript
rule:
  kind: call_expression
  all:
    - has: { field: function, regex: '\.use$' }
    - has: { field: arguments, has: { nthChild: 2, regex: '.' }, regex: '^\(\s*(\[?\s*["''`]|[A-Z_]+\s*[,+]|[\w$.]*([pP]refix|[pP]ath|PREFIX|PATH|Url)\b)' }
  not: { has: { field: arguments, regex: '^\(\s*(\w+\.)?(path|prefix),' } }
metadata:
  fact: route
  kind: guard
  needs: '\.use\('
  fields: { "ON": function.object, PATH: arguments.0, ROUTER: arguments.-1, FIRST: function.property }
---
# app.use(authorise)   app.use(users)   fastify.addHook("onRequest", authorise)
id: ts-use
language: typescript
rule:
  kind: call_expression
  has: { field: function, regex: '\.(use|addHook)$' }
  not: { has: { field: arguments, regex: '^\(\s*(\w+\.)?(path|prefix),' } }
metadata:
  fact: route
  kind: guard
  needs: '\.(use|addHook)\('
  fields: { "ON": function.object, ROUTER: arguments.-1, FIRST: function.property }
---
# [{ path: "/users", router: users }].forEach((each) => app.use(each.path, each.router))
id: ts-listed-mount
language: typescript
rule:
  kind: object
  regex: '^\{\s*(path|prefix):\s*["''`]/[^"''`]*["''`],\s*(route|router|handler):\s*[\w$.]+,?\s*\}$'
  inside:
    stopBy: end
    kind: program
    has: { stopBy: end, kind: call_expression, regex: '^[\w$.]+\.use\(\s*(\w+\.)?(path|prefix),', has: { field: function, has: { field: object, pattern: $ON } } }
metadata:
  fact: route
  kind: mount
  needs: '\.use\(\s*(\w+\.)?(path|prefix),'
  fields: { PATH: 0.value, ROUTER: 1.value }
---
# fastify.route({ method: "GET", url: "/users", handler: list })
id: ts-endpoint-options
language: typescript
rule: { kind: object, regex: '\bmethod:', has: { kind: pair, regex: '^(url|path):\s*["''`]/' }, inside: { kind: arguments, inside: { has: { field: function, regex: '\.route$' } } } }
metadata:
  fact: route
  kind: endpoint
  needs: '\.route\(\{'
  fields:
    "ON": ^.^.function.object
    METHOD: =method
    PATH: =url | =path
    HANDLER: =handler | @shorthand_property_identifier
---
# @Controller("users"), in NestJS
id: ts-controller
language: typescript
rule: { kind: decorator, regex: '^@Controller\(' }
metadata:
  fact: route
  kind: group
  needs: '@Controller\('
  fields: { PATH: 0.arguments.0.=path | 0.arguments.@string | 0.arguments.@array, EXTENT: ^ }
---
# @Get(":id")
id: ts-controller-endpoint
language: typescript
rule: { kind: decorator, regex: '^@(Get|Post|Put|Patch|Delete|Head|Options|All)\(' }
metadata:
  fact: route
  kind: endpoint
  needs: '@Controller\('
  fields: { METHOD: 0.function, PATH: 0.arguments.0 }
---
# export async function GET(request), in a route.ts of Next.js or a +server.ts of SvelteKit
id: ts-file-endpoint
language: typescript
files: ["**/app/**/route.{ts,js,tsx,jsx}", "**/routes/**/+server.{ts,js}"]
rule: { kind: export_statement, regex: '^export (async function|function|const) (GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS)\b' }
metadata:
  fact: route
  kind: endpoint
  needs: '\b(GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS)\b'
  fields: { METHOD: declaration.name | declaration.0.name }
  set: { FROM_FILE: '^(.*?/)?(app|routes)(?=/)|/(\([^/]*\)|@[^/]*)(?=/)|/[^/]*$' }
---
# export { handler as GET }
id: ts-renamed-file-endpoint
language: typescript
files: ["**/app/**/route.{ts,js,tsx,jsx}"]
rule: { kind: export_specifier, regex: '\b(GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS)$' }
metadata:
  fact: route
  kind: endpoint
  needs: '\b(GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS)\b'
  fields: { METHOD: alias | name, NAME: name }
  set: { HANDLER: "{NAME}", FROM_FILE: '^(.*?/)?app(?=/)|/(\([^/]*\)|@[^/]*)(?=/)|/[^/]*$' }
---
# export default function Page(), in a page or an API route of Next.js
id: ts-page-endpoint
language: typescript
files: ["**/app/**/page.{tsx,jsx,ts,js}", "**/pages/api/**"]
rule: { kind: export_statement, regex: '^export default\b' }
metadata:
  fact: route
  kind: endpoint
  needs: '^export default\b'
  fields: { HANDLER: declaration | value }
  set: { FROM_FILE: '^(.*?/)?(app|pages)(?=/)|/(\([^/]*\)|@[^/]*)(?=/)|(/page|/index)?\.\w+$' }
---
# request(app).post("/users")   app.request("/users")
id: ts-request
language: typescript
rule:
  kind: call_expression
  all:
    - has: { field: function, has: { field: property, regex: '^(get|post|put|patch|delete|head|options|request)$' } }
    - has: { field: arguments, regex: '^\(\s*["''`](/|\$\{)', not: { has: { any: [{ kind: arrow_function }, { kind: function_expression }] } } }
metadata:
  fact: request
  needs: '\bsupertest\b|\b(request|agent)(\(|\s*\.(get|post|put|patch|delete)\()'
  fields: { METHOD: arguments.1.=method | function.property, PATH: arguments.0, FIRST: function.property }
