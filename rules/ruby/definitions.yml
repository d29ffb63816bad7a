# class Admin::Store < Base   module Logs
# A module has methods and is inherited from, so it is a class to the graph.
id: ruby-class
language: ruby
rule: { any: [{ kind: class }, { kind: module }] }
metadata:
  fact: def
  kind: class
  flags: [sealed]
  fields: { NAME: name.name | name, OWNER: name.scope, EXTENDS: superclass.0, BODY: "body | @comment" }
---
# Failure = Class.new(StandardError)   Point = Struct.new(:x, :y) do … end
id: ruby-made-class
language: ruby
rule:
  kind: assignment
  regex: '^[A-Z]\w*\s*=\s*(::)?((Class|Module|Struct)\.new|Data\.define)\b'
  has: { field: right, kind: call, has: { field: method, regex: "^(new|define)$" } }
metadata:
  fact: def
  kind: class
  fields: { NAME: left, EXTENDS: right.arguments.@constant | right.arguments.@scope_resolution, BODY: right.block.body }
---
# def initialize(path)
id: ruby-constructor
language: ruby
rule: { kind: method, regex: '^def\s+initialize[\s(;]' }
metadata:
  fact: def
  kind: function
  flags: [sealed, member, constructs]
  fields: { NAME: name, PARAMS: parameters.*, BODY: "body | @comment" }
---
# def self.open(path)   class << self; def open(path)   private_class_method def self.open(path)
id: ruby-static-method
language: ruby
rule:
  any: [{ inside: { kind: argument_list, inside: { pattern: $EXTENT, regex: "^\\w+ def " } } }, { pattern: $EXTENT }]
  all:
    - any:
        - { kind: singleton_method, has: { field: object, kind: self } }
        - { kind: method, matches: of-class }
utils:
  of-class: { inside: { any: [{ kind: singleton_class }, { kind: call, regex: "^class_methods\\b" }], stopBy: { any: [{ kind: class }, { kind: module }, { kind: method }, { kind: singleton_method }] } } }
metadata:
  fact: def
  kind: function
  flags: [sealed, member, static]
  fields: { NAME: name, PARAMS: parameters.*, BODY: "body | @comment", RESULT: "@body_statement.-1 | body" }
---
# def Store.open(path)
id: ruby-outside-method
language: ruby
rule: { kind: singleton_method, has: { field: object, any: [{ kind: constant }, { kind: scope_resolution }] } }
metadata:
  fact: def
  kind: method
  flags: [sealed, static]
  fields: { NAME: name, OWNER: object, PARAMS: parameters.*, BODY: "body | @comment", RESULT: "@body_statement.-1 | body" }
---
# def store.save(row)
id: ruby-object-method
language: ruby
rule: { kind: singleton_method }
metadata:
  fact: def
  kind: function
  flags: [sealed, unbound, own-self]
  fields: { NAME: name, PARAMS: parameters.*, BODY: "body | @comment" }
---
# describe Store do def build(row) … end end
id: ruby-block-method
language: ruby
rule: { kind: method, inside: { kind: body_statement, inside: { kind: do_block, inside: { regex: '^(RSpec\.)?(describe|context|feature|shared_\w+)\b' } } } }
metadata:
  fact: def
  kind: function
  flags: [sealed]
  fields: { NAME: name, PARAMS: parameters.*, BODY: "body | @comment", RESULT: "@body_statement.-1 | body" }
---
# def save(row)   private def save(row)
id: ruby-method
language: ruby
rule:
  kind: method
  any: [{ inside: { kind: argument_list, inside: { pattern: $EXTENT, regex: "^\\w+ def " } } }, { pattern: $EXTENT }]
metadata:
  fact: def
  kind: function
  flags: [sealed, member]
  fields: { NAME: name, PARAMS: parameters.*, BODY: "body | @comment", RESULT: "@body_statement.-1 | body" }
---
# define_method(:save) do |row| … end
id: ruby-defined-method
language: ruby
rule: { any: [{ kind: block }, { kind: do_block }], inside: { kind: call, regex: '^define_method[ (]:\w' } }
metadata:
  fact: def
  kind: function
  flags: [member]
  needs: define_method
  fields: { SYMBOL: ^.arguments.0, NAME: ^.arguments.0, PARAMS: parameters.*, BODY: body, RESULT: body.-1, EXTENT: ^ }
  cut: { SYMBOL: "[^:]+" }
  set: { NAME: "{SYMBOL}" }
---
# class << self; attr_accessor :shared; end
id: ruby-static-reader
language: ruby
rule: { kind: call, regex: '^attr((_reader|_accessor)[ (]|[ (]:)', matches: of-class, any: [{ regex: "," }, { pattern: $EXTENT }] }
utils:
  of-class: { inside: { any: [{ kind: singleton_class }, { kind: call, regex: "^class_methods\\b" }], stopBy: { any: [{ kind: class }, { kind: module }, { kind: method }, { kind: singleton_method }] } } }
metadata:
  fact: def
  kind: function
  flags: [member, static]
  each: arguments.@simple_symbol* + arguments.@string*
  fields: { SYMBOL: ., NAME: . }
  cut: { SYMBOL: "[^:]+" }
  set: { NAME: "{SYMBOL}", TYPE: "typeof @{SYMBOL}" }
---
# attr_reader :path, :rows
# One name alone has the whole statement as its extent; of several, each has only itself.
id: ruby-reader
language: ruby
rule: { kind: call, regex: '^(private )?attr((_reader|_accessor)[ (]|[ (]:)', any: [{ regex: "," }, { pattern: $EXTENT }] }
metadata:
  fact: def
  kind: function
  flags: [member]
  each: arguments.@simple_symbol* + arguments.@string*
  fields: { SYMBOL: ., NAME: . }
  cut: { SYMBOL: "[^:]+" }
  set: { NAME: "{SYMBOL}", TYPE: "typeof @{SYMBOL}" }
---
# class << self; attr_writer :shared; end
id: ruby-static-writer
language: ruby
rule: { kind: call, regex: '^attr_writer[ (]', matches: of-class, any: [{ regex: "," }, { pattern: $EXTENT }] }
utils:
  of-class: { inside: { any: [{ kind: singleton_class }, { kind: call, regex: "^class_methods\\b" }], stopBy: { any: [{ kind: class }, { kind: module }, { kind: method }, { kind: singleton_method }] } } }
metadata:
  fact: def
  kind: function
  flags: [member, static]
  each: arguments.@simple_symbol*
  fields: { SYMBOL: ., NAME: . }
  cut: { SYMBOL: "[^:]+" }
  set: { NAME: "{SYMBOL}=" }
---
# attr_writer :path
id: ruby-writer
language: ruby
rule: { kind: call, regex: '^attr_writer[ (]', any: [{ regex: "," }, { pattern: $EXTENT }] }
metadata:
  fact: def
  kind: function
  flags: [member]
  each: arguments.@simple_symbol*
  fields: { SYMBOL: ., NAME: . }
  cut: { SYMBOL: "[^:]+" }
  set: { NAME: "{SYMBOL}=" }
---
# class << self; attr_accessor :shared; end
id: ruby-static-accessor
language: ruby
rule: { kind: simple_symbol, inside: { kind: argument_list, inside: { regex: '^attr_accessor[ (]', matches: of-class } } }
utils:
  of-class: { inside: { any: [{ kind: singleton_class }, { kind: call, regex: "^class_methods\\b" }], stopBy: { any: [{ kind: class }, { kind: module }, { kind: method }, { kind: singleton_method }] } } }
metadata:
  fact: def
  kind: function
  flags: [hidden, member, static]
  needs: attr_accessor
  fields: { SYMBOL: ., NAME: ., VALUE: . }
  cut: { SYMBOL: "[^:]+" }
  set: { NAME: "{SYMBOL}=" }
---
# attr_accessor :path
# One definition stands for both methods, so `path=` is another name for `path`.
id: ruby-accessor
language: ruby
rule: { kind: simple_symbol, inside: { kind: argument_list, inside: { regex: '^attr_accessor[ (]' } } }
metadata:
  fact: def
  kind: function
  flags: [hidden, member]
  needs: attr_accessor
  fields: { SYMBOL: ., NAME: ., VALUE: . }
  cut: { SYMBOL: "[^:]+" }
  set: { NAME: "{SYMBOL}=" }
---
# class << self; alias load open; end
id: ruby-static-alias
language: ruby
rule: { any: [{ kind: alias }, { kind: call, regex: '^alias_method[ (]:\W?\w' }], matches: of-class }
utils:
  of-class: { inside: { any: [{ kind: singleton_class }, { kind: call, regex: "^class_methods\\b" }], stopBy: { any: [{ kind: class }, { kind: module }, { kind: method }, { kind: singleton_method }] } } }
metadata:
  fact: def
  kind: function
  flags: [member, static]
  fields: { SYMBOL: arguments.0 | name, NAME: arguments.0 | name }
  cut: { SYMBOL: "[^:]+" }
  set: { NAME: "{SYMBOL}" }
---
# alias store save   alias_method :store, :save
id: ruby-alias
language: ruby
rule: { any: [{ kind: alias, not: { regex: '^alias \$' } }, { kind: call, regex: '^alias_method[ (]:[^"]' }] }
metadata:
  fact: def
  kind: function
  flags: [member]
  fields: { SYMBOL: arguments.0 | name, NAME: arguments.0 | name }
  cut: { SYMBOL: "[^:]+" }
  set: { NAME: "{SYMBOL}" }
---
# USAGE = <<~TEXT
# The text of a heredoc lies after the statement that opens it.
id: ruby-heredoc-constant
language: ruby
rule: { kind: assignment, has: { field: left, kind: constant }, precedes: { kind: heredoc_body } }
metadata:
  fact: def
  kind: variable
  flags: [throughout]
  fields: { NAME: left, VALUE: right, LAST: ">" }
---
# LIMIT = 5
id: ruby-constant
language: ruby
rule: { any: [{ kind: assignment }, { kind: operator_assignment }], regex: '^[A-Z]\w*\s*(\|\|)?=', has: { field: left, kind: constant } }
metadata:
  fact: def
  kind: variable
  flags: [throughout]
  fields: { NAME: left, VALUE: right }
---
# @store = open   @store ||= open   @@count = 0
id: ruby-instance-variable
language: ruby
rule: { any: [{ kind: assignment }, { kind: operator_assignment }], regex: '^@@?\w+\s*(\|\|)?=' }
metadata:
  fact: def
  kind: variable
  flags: [reuses, hidden, member, throughout, private]
  fields: { NAME: left, VALUE: right }
---
# @store, @path = open, path
id: ruby-instance-variables
language: ruby
rule: { kind: assignment, regex: '^(@\w+,\s*)+@\w+\s*=' }
metadata:
  fact: def
  kind: variable
  flags: [reuses, hidden, member, throughout, private]
  fields: { NAME: left.*, VALUE: right }
---
# store = open   store ||= open   first, second = a, b
id: ruby-variable
language: ruby
rule:
  any: [{ kind: assignment }, { kind: operator_assignment, regex: '^\w+\s*\|\|=' }]
  has: { field: left, any: [{ kind: identifier }, { kind: left_assignment_list }] }
metadata:
  fact: def
  kind: variable
  flags: [reuses, hidden, private]
  fields: { NAME: left, VALUE: right }
---
# for row in rows
id: ruby-loop-variable
language: ruby
rule: { kind: for }
metadata:
  fact: def
  kind: variable
  flags: [hidden, private]
  fields: { NAME: pattern, EACH: value.0 }
---
# rescue Failure => failure
id: ruby-caught-variable
language: ruby
rule: { kind: exception_variable }
metadata:
  fact: def
  kind: variable
  flags: [hidden, private]
  fields: { NAME: 0, VALUE: ^.exceptions | . }
---
# in Row => row   in [first, *rest]   in { id: }
id: ruby-matched-variable
language: ruby
rule:
  any:
    - { kind: identifier, inside: { any: [{ kind: as_pattern }, { kind: array_pattern }, { kind: find_pattern }, { kind: keyword_pattern }, { kind: in_clause }, { kind: splat_parameter }, { kind: hash_splat_parameter }] }, not: { inside: { inside: { any: [{ kind: method_parameters }, { kind: block_parameters }, { kind: lambda_parameters }, { kind: destructured_parameter }] } } } }
    - { kind: hash_key_symbol, inside: { kind: keyword_pattern, regex: ":$" } }
metadata:
  fact: def
  kind: variable
  flags: [hidden, private]
  needs: '^\s*in |\bin [\[{]|=> [\[{]'
  fields: { NAME: ., VALUE: ^ }
---
# found => row   found in row
id: ruby-assigned-pattern
language: ruby
rule: { any: [{ kind: match_pattern }, { kind: test_pattern }], has: { field: pattern, kind: identifier } }
metadata:
  fact: def
  kind: variable
  flags: [reuses, hidden, private]
  fields: { NAME: pattern, VALUE: value }
---
# first, second   |(key, value)|
id: ruby-list-pattern
language: ruby
rule: { any: [{ kind: left_assignment_list }, { kind: destructured_left_assignment }, { kind: destructured_parameter }], not: { regex: '\*' } }
metadata:
  fact: pattern
  kind: tuple
  fields: { ITEMS: "*" }
---
# first, *rest
id: ruby-rest-pattern
language: ruby
rule: { any: [{ kind: left_assignment_list }, { kind: destructured_left_assignment }, { kind: destructured_parameter }, { kind: rest_assignment }, { kind: splat_parameter }] }
metadata:
  fact: pattern
  kind: opaque
  fields: { OF: "*" }
---
# self.path, rows[0] = …
id: ruby-other-target
language: ruby
rule: { any: [{ kind: call }, { kind: element_reference }, { kind: global_variable }] }
metadata:
  fact: pattern
  kind: ignore
