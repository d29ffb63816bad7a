# total += 1   @size, @label = row
id: ruby-written
language: ruby
rule: { any: [{ kind: assignment }, { kind: operator_assignment }] }
metadata:
  fact: occurrence
  kind: write
  fields: { OF: left }
---
# { size: }   in { size: }
id: ruby-shorthand-key
language: ruby
rule: { any: [{ kind: pair }, { kind: keyword_pattern }], regex: '^\w+:$', inside: { any: [{ kind: hash }, { kind: hash_pattern }] } }
metadata:
  fact: occurrence
  kind: member
  flags: [shorthand]
  fields: { NAME: key }
---
# private :save
id: ruby-listed-method
language: ruby
rule: { kind: call, regex: '^(private|protected|public|module_function)[ (]+:' }
metadata:
  fact: occurrence
  kind: member
  flags: [callable]
  fields: { NAME: arguments.@simple_symbol*, TYPE: ^.^.name }
  cut: { NAME: '[^:]+' }
