# /** doc */   // phpcs:ignore   // @phpstan-ignore-line
id: php-kept-comment
language: php
rule: { kind: comment, regex: '^(/\*\*|(//|#|/\*)\s*(phpcs:|@phpstan-|@psalm-|@codeCoverage|@codingStandards|@var |NOSONAR|SPDX))' }
metadata:
  fact: comment
  flags: [keep]
---
# // plain   # plain
id: php-comment
language: php
rule: { kind: comment }
metadata:
  fact: comment
---
# #[Route('/users')]
id: php-attribute
language: php
rule: { kind: attribute_group }
metadata:
  fact: decorator
---
# var_dump($row);   $this->logger->debug('…');   Log::debug('…');
id: php-debug-statement
language: php
rule:
  kind: expression_statement
  regex: '^(\\?(var_dump|dump|debug_zval_dump|Log::debug)|\$(this->)?log(ger)?\??->debug)\('
  has: { any: [{ kind: function_call_expression }, { kind: scoped_call_expression }, { kind: member_call_expression }, { kind: nullsafe_member_call_expression }], not: { has: { field: object, regex: '\)$' } } }
  inside: { any: [{ kind: compound_statement }, { kind: program }] }
metadata:
  fact: noise
