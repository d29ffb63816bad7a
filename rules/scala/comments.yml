# /** doc */   //> using scala 3   // format: off
id: scala-kept-comment
language: scala
rule:
  {
    any: [{ kind: comment }, { kind: block_comment }],
    regex: '^(/\*\*|//>|/[/*]\s*(scalafix:|scalastyle:|format:|\$COVERAGE|SPDX))',
  }
metadata:
  fact: comment
  flags: [keep]
---
# // plain
id: scala-comment
language: scala
rule: { any: [{ kind: comment }, { kind: block_comment }] }
metadata:
  fact: comment
---
# @tailrec
id: scala-annotation
language: scala
rule: { kind: annotation }
metadata:
  fact: decorator
---
# logger.debug("…"), unless it is the value of its block
id: scala-debug-statement
language: scala
rule:
  kind: call_expression
  has: { field: function, regex: '^(log|logger)\.(debug|trace)$' }
  inside: { any: [{ kind: block }, { kind: indented_block }] }
  precedes:
    {
      stopBy: end,
      any:
        [
          { kind: call_expression },
          { kind: identifier },
          { kind: field_expression },
          { kind: infix_expression },
          { kind: if_expression },
          { kind: match_expression },
        ],
    }
metadata:
  fact: noise
