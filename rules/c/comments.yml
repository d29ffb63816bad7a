# /** doc */   /// doc   // NOLINT   /* fall through */
id: c-kept-comment
language: c
rule:
  kind: comment
  regex: '^(/\*[*!][^*/]|//[/!]([^/]|$)|/[/*]\s*(NOLINT|clang-format|IWYU|LCOV_|cppcheck|coverity|SPDX|[Ff]alls?[ -]?thr|FALL ?THR|NOTREACHED))'
metadata:
  fact: comment
  flags: [keep]
---
# /* plain */
id: c-comment
language: c
rule: { kind: comment }
metadata:
  fact: comment
---
# LOG_DEBUG("…");   pr_debug("…");
id: c-debug-statement
language: c
rule:
  kind: expression_statement
  regex: '^(LOG_?DEBUG|LOG_TRACE|DEBUG_(LOG|PRINTF?)|SPDLOG_(DEBUG|TRACE)|log_(debug|trace)|pr_debug|dev_dbg|g_debug|spdlog::(debug|trace))\s*\('
  has: { kind: call_expression }
  inside: { kind: compound_statement }
metadata:
  fact: noise
