# get("/rows") { … }
id: kotlin-ktor-route
language: kotlin
rule:
  {
    kind: call_expression,
    regex: '^(get|post|put|patch|delete|head|options|webSocket)\(\s*"[^"]*"\s*\)\s*\{',
    has: { kind: call_expression },
  }
metadata:
  fact: def
  kind: function
  flags: [unbound, entry]
  needs: '\bio\.ktor\.(server\.)?(routing|websocket)'
  fields: { METHOD: "0.0", PATH: 0.-1.0.0, VALUE: -1.0.@lambda_literal }
  set: { NAME: "{METHOD:upper} {PATH}" }
---
# route("/rows") { get { … } }
id: kotlin-ktor-nested-route
language: kotlin
rule:
  {
    kind: call_expression,
    regex: '^(get|post|put|patch|delete|head|options)(<[\w.]+>)?\s*\{',
    has: { kind: simple_identifier },
  }
metadata:
  fact: def
  kind: function
  flags: [unbound, entry]
  needs: '\bio\.ktor\.(server\.)?(routing|resources)'
  fields:
    {
      METHOD: 0,
      PATH: -1.@type_arguments.0 | ^lambda_literal.^.^.<.@call_suffix.@value_arguments.0,
      VALUE: -1.@annotated_lambda.@lambda_literal,
    }
  set: { NAME: "{METHOD:upper} {PATH}" }
---
# @GetMapping("/rows")   @Scheduled(…)   @GET
id: kotlin-handler
language: kotlin
rule:
  kind: annotation
  regex: '^@((Get|Post|Put|Patch|Delete|Request|Message|Query|Mutation)Mapping|Scheduled|(Event|Kafka|Rabbit|Jms)Listener|ExceptionHandler|GET|POST|PUT|PATCH|DELETE)\b'
  inside: { inside: { kind: function_declaration, has: { kind: function_body } } }
metadata:
  fact: entry
---
# @Test
id: kotlin-test
language: kotlin
rule: { kind: annotation, regex: '^@([\w.]+\.)?(Test|ParameterizedTest|RepeatedTest|TestFactory)\b' }
metadata:
  fact: test
