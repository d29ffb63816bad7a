# #!/usr/bin/env python   # type: ignore   #: documents an attribute
id: py-kept-comment
language: python
rule:
  kind: comment
  regex: '^#([!:]|\s*(type:|noqa|pragma|pylint:|pyright:|mypy:|ruff:|fmt:|isort:|nosec|SPDX|///)|.*coding[:=])'
metadata:
  fact: comment
  flags: [keep]
---
# # plain
id: py-comment
language: python
rule: { kind: comment }
metadata:
  fact: comment
---
# @cached
id: py-decorator
language: python
rule: { kind: decorator }
metadata:
  fact: decorator
---
# logger.debug(x)
id: py-debug-statement
language: python
rule:
  kind: expression_statement
  regex: '^(self\.)?_?(log|logger|logging|LOG|LOGGER)\.debug\([^;]*\)$'
  has: { kind: call, has: { field: function, regex: '^[\w.]+$' } }
  not: { any: [{ precedes: { regex: "^;$" } }, { follows: { regex: "^;$" } }] }
metadata:
  fact: noise
