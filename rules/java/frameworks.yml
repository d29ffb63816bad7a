# @GetMapping("/users"), in Spring; @GET, in Jakarta REST; listeners and scheduled jobs
id: java-route
language: java
rule:
  any: [{ kind: marker_annotation }, { kind: annotation }]
  regex: '^@((Get|Post|Put|Patch|Delete|Request|Message)Mapping|GET|POST|PUT|PATCH|DELETE|Scheduled|(Event|Kafka|Rabbit|Jms)Listener)\b'
  inside: { kind: modifiers, inside: { kind: method_declaration } }
metadata:
  fact: entry
---
# @Test
id: java-test
language: java
rule: { any: [{ kind: marker_annotation }, { kind: annotation }], regex: '^@(Test|ParameterizedTest|RepeatedTest|TestFactory)\b' }
metadata:
  fact: test
