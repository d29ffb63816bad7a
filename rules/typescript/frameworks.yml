# app.get("/users/:id", (request, response) => { … }), in Express, Fastify, Hono and their kin, with or without a wrapper
# An HTTP client is called alike, so either the receiver is known as a server or the callback takes what a handler does.
id: ts-route
language: typescript
utils:
  server:
    any:
      - has: { field: function, regex: '^(([\w$]+\.)*(app|server|express|fastify|hono|[\w$]*([rR]outer|[rR]outes?|App|Server))\s*\.|new (Hono|Elysia|Router)\b|(express\.)?Router\(|express\()' }
      - has: { field: function, has: { field: object, pattern: $ON } }
        inside:
          stopBy: end
          any: [{ kind: program }, { kind: statement_block }]
          has:
            stopBy: { not: { any: [{ kind: export_statement }, { kind: lexical_declaration }, { kind: variable_declaration }] } }
            kind: variable_declarator
            all:
              - has: { field: value, regex: '^(new )?([\w$]+\.|require\([^()]*\)\.?)?(express|Router|Hono|OpenAPIHono|Elysia|Koa|[fF]astify|polka)\b[^.]' }
              - has: { field: name, pattern: $ON }
      - has: { field: function, has: { field: object, pattern: $ON } }
        inside:
          stopBy: end
          has:
            field: parameters
            has:
              kind: required_parameter
              regex: ':\s*(express\.)?(Express|Application|I?Router|Hono|Fastify\w*Instance)\b'
              has: { field: pattern, pattern: $ON }
  handler:
    any: [{ kind: arrow_function }, { kind: function_expression }]
    regex: '^(async\s*)?(function\s*[\w$]*\s*)?\(?\s*(_?(req|request|c|ctx|context)\b|(_|\{[^{}]*\})(: \w+)?,\s*(res|response|reply)\b)'
rule:
  kind: call_expression
  all:
    - has: { field: function, has: { field: property, regex: '^(get|post|put|patch|delete|head|options|all)$' } }
    - has: { field: arguments, has: { any: [{ kind: arrow_function }, { kind: function_expression }, { kind: call_expression, has: { field: arguments, has: { any: [{ kind: arrow_function }, { kind: function_expression }] } } }] } }
    - any:
        - all:
            - has: { field: arguments, regex: '^\(\s*["''`][/*]', has: { any: [{ matches: handler }, { kind: call_expression, has: { field: arguments, has: { matches: handler } } }] } }
            - not: { has: { field: function, regex: '(^|\.)(\$|\$?https?|axios|jQuery|request|superagent|got|ky|agent|cache|cy|[\w$]*([cC]lient|[aA]xios|Cache))\s*\.\w+$' } }
        - all:
            - has: { field: arguments, any: [{ regex: '^\(\s*["''`/\[]' }, { regex: '^\(\s*[\w$.]+\s*,', has: { matches: handler } }] }
            - not: { has: { field: function, regex: '\.route\(' } }
            - matches: server
metadata:
  fact: def
  kind: function
  flags: [unbound, entry]
  needs: '\.(get|post|put|patch|delete|head|options|all)(<[^(]*>)?\(\s*["''`][/*]|\b(express|Router|[fF]astify|Hono)\b'
  fields:
    METHOD: function.property
    PATH: arguments.0.@string | arguments.0
    VALUE: arguments.-1.arguments.-1 | arguments.-1
    BODY: arguments.-1.arguments.-1.body | arguments.-1.body
    FIRST: function.object.@arguments.^.^.property
  set: { NAME: "{METHOD:upper} {PATH}" }
---
# app.use((request, response, next) => { … })
id: ts-middleware
language: typescript
rule:
  kind: call_expression
  all:
    - has: { field: function, has: { field: property, regex: '^use$' } }
    - has:
        field: arguments
        has: { any: [{ kind: arrow_function }, { kind: function_expression }], regex: '^(async\s*)?(function\s*)?\(\s*(err(or)?(: \w+)?,\s*)?_?(req|request|c|ctx)(: \w+)?,' }
metadata:
  fact: def
  kind: function
  flags: [unbound, entry]
  needs: '\.use\('
  fields:
    PATH: arguments.@string
    VALUE: arguments.-1
    BODY: arguments.-1.body
    FIRST: function.object.@arguments.^.^.property
  set: { NAME: "USE {PATH}" }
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
# app.get("/users", [authorise], listUsers)   app.use(logRequests)
# The receiver is known as a server, or is a parameter or an import in a file that speaks of one.
id: ts-named-route
language: typescript
utils:
  server:
    any:
      - has: { field: function, regex: '^(([\w$]+\.)*(app|server|express|fastify|hono|[\w$]*([rR]outer|[rR]outes?|App|Server))\s*\.|new (Hono|Elysia|Router)\b|(express\.)?Router\(|express\()' }
      - has: { field: function, has: { field: object, pattern: $ON } }
        inside:
          stopBy: end
          any: [{ kind: program }, { kind: statement_block }]
          has:
            stopBy: { not: { any: [{ kind: export_statement }, { kind: lexical_declaration }, { kind: variable_declaration }] } }
            kind: variable_declarator
            all:
              - has: { field: value, regex: '^(new )?([\w$]+\.|require\([^()]*\)\.?)?(express|Router|Hono|OpenAPIHono|Elysia|Koa|[fF]astify|polka)\b[^.]' }
              - has: { field: name, pattern: $ON }
      - has: { field: function, has: { field: object, pattern: $ON } }
        inside:
          stopBy: end
          has:
            field: parameters
            has:
              kind: required_parameter
              regex: ':\s*(express\.)?(Express|Application|I?Router|Hono|Fastify\w*Instance)\b'
              has: { field: pattern, pattern: $ON }
rule:
  kind: call_expression
  has: { field: function, has: { field: property, regex: '^(get|post|put|patch|delete|head|options|all|use)$' } }
  any:
    - has: { field: function, regex: '\.route\([^()]*\)[^;]*\.(get|post|put|patch|delete|all)$' }
    - all:
        - any: [{ has: { field: function, regex: '\.use$' } }, { has: { field: arguments, regex: '^\([^,]*,' } }]
        - matches: server
    - all:
        - has: { field: arguments, regex: '^\(\s*["''`][/*]' }
        - has: { field: function, has: { field: object, kind: identifier, pattern: $GIVEN } }
        - not: { has: { field: function, regex: '(^|\.)(\$|\$?https?|axios|jQuery|request|superagent|got|ky|agent|cache|cy|[\w$]*([cC]lient|[aA]xios|Cache))\s*\.\w+$' } }
        - any:
            - inside: { stopBy: end, has: { field: parameters, has: { kind: required_parameter, has: { field: pattern, pattern: $GIVEN } } } }
            - not: { regex: '^api\.' }
              inside:
                stopBy: end
                kind: program
                has: { kind: import_statement, has: { stopBy: end, kind: identifier, pattern: $GIVEN } }
metadata:
  fact: entry
  needs: '(\bapp|[rR]outer|server|fastify|[rR]outes?)\s*\.(get|post|put|patch|delete|head|options|all|use|route)\b|\b(express|hono|Router|[fF]astify)\b'
  fields: { HANDLER: "arguments.* + arguments.@array*.* + arguments.@call_expression*.arguments.*" }
---
# fastify.route({ method: "GET", url: "/users", handler })
id: ts-route-options
language: typescript
rule:
  any: [{ kind: pair }, { kind: method_definition }, { kind: shorthand_property_identifier }]
  regex: '^(async )?handler\b(\s*:\s*[\w$.]+)?$'
  inside: { kind: object, inside: { kind: arguments, regex: '^\(\s*["''`]/|\b(url|schema)\b' } }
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
  inside: { kind: object, inside: { kind: arguments, regex: '^\(\s*["''`]/|\b(url|schema)\b' } }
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
# @Query(() => User), on a method of a NestJS resolver
id: ts-resolver-method
language: typescript
rule: { kind: decorator, regex: '^@(Query|Mutation|Subscription|ResolveField)\(', inside: { kind: class_body } }
metadata:
  fact: entry
  needs: '@Resolver'
---
# export { handler as GET }, in a Next.js route
id: ts-next-renamed-route
language: typescript
files: ["**/route.{ts,js,tsx,jsx}"]
rule: { kind: export_specifier, regex: '\b(GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS)$', inside: { inside: { not: { has: { field: source, kind: string } } } } }
metadata:
  fact: entry
  needs: '\b(GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS)\b'
  fields: { HANDLER: name }
---
# export function middleware(request) { … }, in Next.js
id: ts-next-middleware
language: typescript
files: ["**/{middleware,proxy}.{ts,js}"]
rule: { kind: export_statement, regex: '^export (default )?(async function|function|const) (middleware|proxy)\b' }
metadata:
  fact: entry
  needs: next/server
---
# "use server"; export async function save() { … }
id: ts-server-action
language: typescript
rule: { kind: export_statement, regex: '^export (async function|const [\w$]+ = async)\b' }
metadata:
  fact: entry
  needs: '^["'']use server["'']'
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
rule: { kind: export_statement, regex: '^export (default (async\b|function\b|\(|[\w$]+ =>|[\w$]+\(\s*(async\s*)?(\(|function\s*\())|(async function|function|const) (getServerSideProps|getStaticProps|generateMetadata)\b)' }
metadata:
  fact: entry
---
# export default handler, in a Next.js page
id: ts-next-named-page
language: typescript
files: ["**/app/**/{page,layout}.{tsx,jsx,ts,js}", "**/pages/**"]
rule: { kind: export_statement, regex: '^export default ([\w$]+|[\w$.]+\([\w$]+\));?$' }
metadata:
  fact: entry
  fields: { HANDLER: value.arguments.0 | value }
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
  regex: '^(describe|it|test|suite|specify|context|Deno\.test)(\.\w+)*(\([^;]*?\)|`[^`]*`)?\(\s*["''`]'
  all:
    - has: { field: function, regex: '^(describe|it|test|suite|specify|context|Deno\.test)(\.\w+)*(\([^;]*\)|`[^`]*`)?$', not: { regex: '^context\.' } }
    - has: { field: arguments, regex: '^\(\s*["''`]', has: { any: [{ kind: arrow_function }, { kind: function_expression }], pattern: $VALUE } }
metadata:
  fact: def
  kind: function
  flags: [unbound, test]
  needs: '\b(describe|it|test|suite|specify)(\.\w+)*[(`]'
  fields: { TITLE: arguments.0, BODY: arguments.@arrow_function.body | arguments.@function_expression.body }
  set: { NAME: "{TITLE}" }
