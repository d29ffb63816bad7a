# app.get("/users/:id", (request, response) => { … }), in Express, Fastify, Hono and their kin
id: ts-route
language: typescript
rule:
  kind: call_expression
  regex: '\.(get|post|put|patch|delete|head|options|all)(<[^(]*>)?\(\s*["''`][/*]'
  all:
    - has: { field: function, regex: '\.(get|post|put|patch|delete|head|options|all)$' }
    - has: { field: arguments, regex: '^\(\s*["''`][/*]', has: { any: [{ kind: arrow_function }, { kind: function_expression }] } }
metadata:
  fact: def
  kind: function
  flags: [unbound, entry]
  needs: '\.(get|post|put|patch|delete|head|options|all)(<[^(]*>)?\(\s*["''`][/*]'
  fields:
    METHOD: function.property
    PATH: arguments.0
    VALUE: arguments.-1
    BODY: arguments.-1.body
    FIRST: function.object.@arguments.^.^.property
  set: { NAME: "{METHOD:upper} {PATH}" }
---
# app.get("/users", asyncHandler(async (request, response) => { … }))
id: ts-wrapped-route
language: typescript
rule:
  kind: call_expression
  regex: '^[\w$.]+\.(get|post|put|patch|delete|head|options|all)\(\s*["''`][/*]'
  all:
    - has: { field: function, regex: '^[\w$.]+$' }
    - has:
        field: arguments
        has: { kind: call_expression, has: { field: arguments, has: { any: [{ kind: arrow_function }, { kind: function_expression }] } } }
metadata:
  fact: def
  kind: function
  flags: [unbound, entry]
  needs: '\b(express|fastify|hono|koa|Router)\b'
  fields: { METHOD: function.property, PATH: arguments.0, VALUE: arguments.-1.arguments.-1, BODY: arguments.-1.arguments.-1.body }
  set: { NAME: "{METHOD:upper} {PATH}" }
---
# router.route("/users").get((request, response) => { … })
id: ts-chained-route
language: typescript
rule:
  kind: call_expression
  regex: '^[\w$.]+\s*\.route\(\s*["''`]/'
  all:
    - has: { field: function, regex: '\.(get|post|put|patch|delete|all)$' }
    - has: { field: arguments, has: { any: [{ kind: arrow_function }, { kind: function_expression }] } }
    - has: { stopBy: end, kind: arguments, regex: '^\(\s*["''`]/', has: { kind: string, pattern: $PATH } }
metadata:
  fact: def
  kind: function
  flags: [unbound, entry]
  needs: '\.route\(\s*["''`]/'
  fields: { METHOD: function.property, VALUE: arguments.-1, BODY: arguments.-1.body, FIRST: function.property }
  set: { NAME: "{METHOD:upper} {PATH}" }
---
# app.get("/users", authorise, listUsers)   app.use(logRequests)
id: ts-named-route
language: typescript
rule:
  kind: call_expression
  regex: '\.(get|post|put|patch|delete|head|options|all|use)(<[^(]*>)?\('
  any:
    - has: { field: function, regex: '^(app|router|server)\.use$|\.route\([^()]*\)[^;]*\.(get|post|put|patch|delete|all)$' }
    - all:
        - has: { field: function, regex: '\.(get|post|put|patch|delete|head|options|all)$' }
        - has: { field: arguments, regex: '^\(\s*["''`][/*]' }
metadata:
  fact: entry
  needs: '\b(app|router|server|fastify|routes?)\s*\.(get|post|put|patch|delete|head|options|all|use|route)\b|\b(express|hono|Router)\b'
  fields: { HANDLER: "arguments.* + arguments.@call_expression*.arguments.*" }
---
# fastify.route({ method: "GET", url: "/users", handler })
id: ts-route-options
language: typescript
rule:
  any: [{ kind: pair }, { kind: method_definition }, { kind: shorthand_property_identifier }]
  regex: '^(async )?handler\b(\s*:\s*[\w$.]+)?$'
  inside: { kind: object, regex: '\b(url|schema)\b', inside: { kind: arguments } }
metadata:
  fact: entry
  needs: '[fF]astify|\.route\(\{'
  fields: { HANDLER: value | . }
---
# fastify.route({ url: "/users", handler: async () => { … } })
id: ts-route-options-body
language: typescript
rule:
  any: [{ kind: pair }, { kind: method_definition }]
  regex: '^(async )?handler\b'
  inside: { kind: object, regex: '\b(url|schema)\b', inside: { kind: arguments } }
metadata:
  fact: entry
  needs: '[fF]astify|\.route\(\{'
---
# @Get(":id"), in NestJS
id: ts-controller-method
language: typescript
rule: { kind: decorator, regex: '^@(Get|Post|Put|Patch|Delete|Head|Options|All|Sse|MessagePattern|EventPattern|Cron|SubscribeMessage)\(' }
metadata:
  fact: entry
  needs: '@nestjs/|@Controller'
---
# export async function GET(request) { … }, in a Next.js route
id: ts-next-route
language: typescript
files: ["**/route.{ts,js,tsx,jsx}"]
rule: { kind: export_statement, regex: '^export (async function|function|const) (GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS)\b' }
metadata:
  fact: entry
---
# export default function Page() { … }, and a page's data functions, in Next.js
id: ts-next-page
language: typescript
files: ["**/app/**/{page,layout}.{tsx,jsx,ts,js}", "**/pages/**"]
rule: { kind: export_statement, regex: '^export (default (async )?(function\b|\()|(async function|function|const) (getServerSideProps|getStaticProps|generateMetadata)\b)' }
metadata:
  fact: entry
---
# export default handler, in a Next.js page
id: ts-next-named-page
language: typescript
files: ["**/app/**/{page,layout}.{tsx,jsx,ts,js}", "**/pages/**"]
rule: { kind: export_statement, regex: '^export default [\w$]+;?$' }
metadata:
  fact: entry
  fields: { HANDLER: value }
---
# function main() { … }
id: ts-main
language: typescript
rule: { any: [{ kind: function_declaration }, { kind: variable_declarator }], regex: '^(async )?function main\(|^main\s*=\s*(async\s*)?\(' }
metadata:
  fact: entry
  needs: '\bmain\b'
---
# #!/usr/bin/env node
id: ts-script
language: typescript
rule: { kind: hash_bang_line }
metadata:
  fact: entry
---
# if (require.main === module) { … }   if (import.meta.main) { … }
id: ts-run-directly
language: typescript
rule: { kind: if_statement, regex: '^if\s*\(\s*(require\.main\s*===?\s*module|import\.meta\.main)\s*\)' }
metadata:
  fact: entry
  needs: '\b(require|meta)\.main\b'
---
# test("saves a row", () => { … })
id: ts-test
language: typescript
rule:
  kind: call_expression
  regex: '^(describe|it|test|suite|specify|context|Deno\.test)(\.\w+)*(\([^;]*?\))?\(\s*["''`]'
  all:
    - has: { field: function, regex: '^(describe|it|test|suite|specify|context|Deno\.test)(\.\w+)*(\([^;]*\))?$', not: { regex: '^context\.' } }
    - has: { field: arguments, regex: '^\(\s*["''`]', has: { any: [{ kind: arrow_function }, { kind: function_expression }], pattern: $VALUE } }
metadata:
  fact: def
  kind: function
  flags: [unbound, test]
  needs: '\b(describe|it|test|suite|specify)(\.\w+)*\('
  fields: { TITLE: arguments.0, BODY: arguments.@arrow_function.body | arguments.@function_expression.body }
  set: { NAME: "{TITLE}" }
