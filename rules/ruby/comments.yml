# # frozen_string_literal: true   # rubocop:disable Style/Next   #!/usr/bin/env ruby
id: ruby-directive
language: ruby
rule: { kind: comment, regex: '^#(!|\s*(-\*-|(frozen_string_literal|(en)?coding|typed|warn_indent|shareable_constant_value|rbs_inline):))' }
metadata:
  fact: comment
  flags: [keep, trailing]
---
# # rubocop:disable Style/Next   #: (String) -> void
id: ruby-kept-comment
language: ruby
rule: { kind: comment, regex: '^#(:|\s*(rubocop:|standard:|steep:|:nocov:|:nodoc:|@rbs|SPDX))' }
metadata:
  fact: comment
  flags: [keep]
---
# # plain
id: ruby-comment
language: ruby
rule: { kind: comment }
metadata:
  fact: comment
---
# sig { returns(Store) }
id: ruby-signature
language: ruby
rule: { kind: call, regex: '^sig\s*(\{|do\b)' }
metadata:
  fact: decorator
---
# logger.debug "…"   binding.pry
# The last statement of a body is its result, so it stays.
id: ruby-debug-statement
language: ruby
rule:
  kind: call
  regex: '^((Rails\.|@)?logger\.debug\b|pp[ (]|binding\.(pry|irb)$)'
  not: { any: [{ regex: "<<[~-]?['\"]?\\w" }, { has: { field: method, regex: '^debug\?$' } }, { has: { field: receiver, regex: 'debug|^pp' } }] }
  inside: { any: [{ kind: body_statement }, { kind: then }, { kind: else }, { kind: program }] }
  precedes: { pattern: $NEXT, not: { any: [{ kind: comment }, { kind: rescue }, { kind: else }, { kind: ensure }] }, stopBy: { any: [{ kind: rescue }, { kind: else }, { kind: ensure }] } }
metadata:
  fact: noise
