# attr_reader :path   include Logs   require "json"   private
# These declare, and other rules read them; as calls they would only be noise.
id: ruby-declaration
language: ruby
rule:
  any:
    - { kind: call, regex: '^(attr_(reader|writer|accessor)|alias_method|private|protected|public|module_function|require|require_relative|autoload)[ (]' }
    - { kind: call, regex: '^(include|extend|prepend)[ (]' }
    - { kind: identifier, regex: "^(private|protected|public|module_function)$" }
  inside: { any: [{ kind: program }, { kind: body_statement, inside: { any: [{ kind: class }, { kind: module }, { kind: singleton_class }] } }] }
metadata:
  fact: expr
  kind: unknown
---
# self.class
id: ruby-own-class
language: ruby
rule: { kind: call, regex: '^self\.class$' }
metadata:
  fact: expr
  kind: selftype
---
# new(path)   self.new(path)   self.class.new(path)
# In a module, the class that these make is not known; in an instance method, `new` is a method like any other.
id: ruby-new-of-own-class
language: ruby
rule:
  any:
    - { kind: identifier, regex: "^new$", not: { inside: { any: [{ kind: call, has: { field: method, regex: "^new$" } }, { any: [{ kind: method }, { kind: singleton_method }, { kind: alias }] }] } } }
    - kind: call
      regex: '^(self\.(class\.)?)?new\b'
      has: { field: method, regex: "^new$" }
      not: { has: { field: receiver, not: { regex: '^self(\.class)?$' } } }
  inside: { kind: class, stopBy: { kind: module } }
  not: { regex: '^(self\.)?new', inside: { kind: method, stopBy: end, inside: { inside: { kind: class } } } }
metadata:
  fact: expr
  kind: new
  flags: [unless-variable]
  fields: { ARGS: arguments.* + block }
  set: { OF: selftype }
---
# Store.new(path)
id: ruby-new
language: ruby
rule: { kind: call, all: [{ has: { field: method, regex: "^new$" } }, { has: { field: receiver, not: { regex: '^self(\.class)?$' } } }] }
metadata:
  fact: expr
  kind: new
  fields: { OF: receiver, ARGS: arguments.* + block }
---
# super   super(row)
id: ruby-super-call
language: ruby
rule:
  any: [{ kind: call, has: { field: method, kind: super } }, { kind: super, not: { inside: { kind: call, field: method } } }]
  inside: { any: [{ kind: method }, { kind: singleton_method }], stopBy: end, has: { field: name, pattern: $METHOD } }
metadata:
  fact: expr
  kind: call
  fields: { ARGS: arguments.* + block }
  set: { OF: super, NAME: "{METHOD}" }
---
# store.path = path
id: ruby-setter-call
language: ruby
rule: { kind: call, any: [{ inside: { kind: assignment, field: left } }, { inside: { kind: left_assignment_list } }] }
metadata:
  fact: expr
  kind: call
  fields: { OF: receiver, METHOD: method, NAME: method }
  set: { NAME: "{METHOD}=" }
---
# store.save(row)   store&.save row   save(row) { … }   Store::open
id: ruby-call
language: ruby
rule: { kind: call, has: { field: method, any: [{ kind: identifier }, { kind: constant }] } }
metadata:
  fact: expr
  kind: call
  fields: { OF: receiver, NAME: method, ARGS: arguments.* + block }
---
# described_class
id: ruby-described-class
language: ruby
rule:
  kind: identifier
  regex: "^described_class$"
  inside: { kind: call, stopBy: end, regex: '^(RSpec\.)?describe[ (]+[A-Z:]', has: { field: arguments, has: { nthChild: 1, pattern: $OF } } }
metadata:
  fact: expr
  kind: same
  needs: described_class
---
# save
# Only the variables in scope tell a call from a variable.
id: ruby-bare-call
language: ruby
rule:
  kind: identifier
  not: { inside: { any: [{ kind: setter }, { kind: alias }, { kind: undef }] } }
  all: [{ not: { inside: { kind: call, field: method } } }, { not: { inside: { any: [{ kind: method }, { kind: singleton_method }], field: name } } }]
metadata:
  fact: expr
  kind: call
  flags: [unless-variable]
  fields: { NAME: . }
---
# grow(by:)
id: ruby-shorthand-argument
language: ruby
rule: { kind: pair, regex: '^\w+:$', inside: { kind: argument_list } }
metadata:
  fact: expr
  kind: named
  flags: [shorthand]
  fields: { NAME: key }
---
# grow(by: 1)
id: ruby-keyword-argument
language: ruby
rule: { kind: pair, has: { field: key, kind: hash_key_symbol }, inside: { kind: argument_list } }
metadata:
  fact: expr
  kind: named
  fields: { NAME: key, OF: value }
---
# self
id: ruby-self
language: ruby
rule: { kind: self }
metadata:
  fact: expr
  kind: self
---
# Store   @store   @@count
id: ruby-name
language: ruby
rule: { any: [{ kind: constant }, { kind: instance_variable }, { kind: class_variable }] }
metadata:
  fact: expr
  kind: name
---
# Admin::Store
id: ruby-member
language: ruby
rule: { kind: scope_resolution, not: { regex: '^::\w+$' } }
metadata:
  fact: expr
  kind: member
  fields: { OF: scope, NAME: name }
---
# ::Store
id: ruby-top-name
language: ruby
rule: { kind: scope_resolution }
metadata:
  fact: expr
  kind: same
  fields: { NAME: name }
  set: { OF: 'import("=").{NAME}' }
---
# rows[0]
id: ruby-subscript
language: ruby
rule: { kind: element_reference }
metadata:
  fact: expr
  kind: item
  fields: { OF: object }
---
# [first, second]
id: ruby-array
language: ruby
rule: { kind: array }
metadata:
  fact: expr
  kind: list
  fields: { ITEMS: "*" }
---
# a, b, as what is assigned
id: ruby-several
language: ruby
rule: { kind: right_assignment_list }
metadata:
  fact: expr
  kind: tuple
  fields: { ITEMS: "*" }
---
# a || b
id: ruby-either
language: ruby
rule: { kind: binary, has: { field: operator, regex: '^(\|\||or)$' } }
metadata:
  fact: expr
  kind: union
  fields: { ITEMS: left + right }
---
# c ? a : b   if c then a else b end
id: ruby-branches
language: ruby
rule: { any: [{ kind: conditional }, { kind: if }, { kind: unless }, { kind: elsif }] }
metadata:
  fact: expr
  kind: union
  fields: { ITEMS: consequence + alternative }
---
# case kind when 1 then a else b end
id: ruby-cases
language: ruby
rule: { kind: case }
metadata:
  fact: expr
  kind: union
  fields: { ITEMS: "@when*.body + @else" }
---
# (a)   a = b   a ||= b   begin a end
id: ruby-last-value
language: ruby
rule: { any: [{ any: [{ kind: parenthesized_statements }, { kind: assignment }, { kind: begin }, { kind: then }, { kind: else }] }, { kind: operator_assignment, has: { field: operator, regex: '^\|\|=$' } }] }
metadata:
  fact: expr
  kind: same
  fields: { OF: -1 }
---
# a if b
id: ruby-guarded-value
language: ruby
rule: { any: [{ kind: if_modifier }, { kind: unless_modifier }] }
metadata:
  fact: expr
  kind: same
  fields: { OF: body }
---
# rescue Failure => failure   in Row => row
id: ruby-instance
language: ruby
rule: { any: [{ kind: exceptions, not: { regex: "," } }, { kind: as_pattern }] }
metadata:
  fact: expr
  kind: instance
  fields: { TYPE: 0 }
---
# "text"
id: ruby-string
language: ruby
rule: { any: [{ kind: string }, { kind: heredoc_beginning }] }
metadata:
  fact: expr
  kind: builtin
  set: { NAME: String }
---
# { id: 1 }
id: ruby-hash
language: ruby
rule: { kind: hash }
metadata:
  fact: expr
  kind: builtin
  set: { NAME: Hash }
---
# nil
id: ruby-nil
language: ruby
rule: { kind: nil }
metadata:
  fact: expr
  kind: builtin
---
# alias store save   alias_method :store, :save
id: ruby-aliased-method
language: ruby
rule:
  any:
    - { any: [{ kind: identifier }, { kind: simple_symbol }], inside: { kind: alias, field: alias } }
    - { kind: simple_symbol, nthChild: 2, inside: { inside: { kind: call, regex: '^alias_method[ (]' } } }
metadata:
  fact: use
  needs: alias
  fields: { NAME: . }
  cut: { NAME: "[^:]+" }
---
# method(:save)   store.send(:save, row)
id: ruby-sent-method
language: ruby
rule: { kind: simple_symbol, nthChild: 1, inside: { kind: argument_list, inside: { has: { field: method, regex: "^(method|send|public_send|__send__|try)$" } } } }
metadata:
  fact: use
  needs: '(method|send|send__|try)[ (]:'
  fields: { NAME: ., OF: ^.^.receiver }
  cut: { NAME: "[^:]+" }
---
# rescue Failure
id: ruby-rescued-class
language: ruby
rule: { kind: exceptions }
metadata:
  fact: use
  fields: { VALUE: "*" }
---
# *rows   **options
id: ruby-spread
language: ruby
rule: { any: [{ kind: splat_argument }, { kind: hash_splat_argument }], inside: { kind: argument_list } }
metadata:
  fact: expr
  kind: spread
