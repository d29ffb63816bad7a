# Class.new(Base) do … end
id: ruby-unnamed-class
language: ruby
rule:
  any: [{ kind: block }, { kind: do_block }]
  inside: { kind: call, matches: makes-class, not: { inside: { kind: assignment, regex: '^[A-Z]\w*\s*=' } } }
utils:
  makes-class: { all: [{ has: { field: receiver, regex: "^(::)?(Class|Module|Struct|Data)$" } }, { has: { field: method, regex: "^(new|define)$" } }] }
metadata:
  fact: scope
  kind: type
  needs: '(Class|Module|Struct)\.new|Data\.define'
  fields: { EXTENDS: ^.arguments.@constant | ^.arguments.@scope_resolution }
---
# Store.class_eval do … end   class << Store   Store.include(Logs)
id: ruby-reopened-class
language: ruby
rule:
  any:
    - { kind: singleton_class, has: { field: value, pattern: $OWNER, not: { kind: self } } }
    - { kind: call, regex: '^[A-Z][\w:]*\.(include|prepend|extend)[ (]+[A-Z][\w:]*\)?$', has: { field: receiver, pattern: $OWNER } }
    - { any: [{ kind: block }, { kind: do_block }], inside: { kind: call, regex: '^[A-Z][\w:]*\.(class|module)_eval\b', has: { field: receiver, pattern: $OWNER, any: [{ kind: constant }, { kind: scope_resolution }] } } }
metadata:
  fact: scope
  kind: extension
---
# ->(row) { … }
id: ruby-lambda
language: ruby
rule: { kind: lambda }
metadata:
  fact: scope
  kind: function
  fields: { PARAMS: parameters.*, RESULT: body.body.-1 }
---
# rows.each { |row| … }
id: ruby-block
language: ruby
rule: { any: [{ kind: block }, { kind: do_block }], not: { inside: { kind: lambda } } }
metadata:
  fact: scope
  kind: function
  fields: { PARAMS: parameters.*, RESULT: body.-1 }
---
# *rows
id: ruby-rest-parameter
language: ruby
rule: { kind: splat_parameter }
metadata:
  fact: param
  flags: [rest]
  fields: { NAME: name }
---
# store = Store.new   path:
id: ruby-named-parameter
language: ruby
rule: { any: [{ kind: optional_parameter }, { kind: keyword_parameter }] }
metadata:
  fact: param
  fields: { NAME: name, VALUE: value }
---
# **options   &block
id: ruby-collecting-parameter
language: ruby
rule: { any: [{ kind: hash_splat_parameter }, { kind: block_parameter }] }
metadata:
  fact: param
  flags: [optional]
  fields: { NAME: name }
---
# row   (key, value)
id: ruby-parameter
language: ruby
rule: { any: [{ kind: identifier }, { kind: destructured_parameter }] }
metadata:
  fact: param
  fields: { NAME: . }
---
# require_relative "store"
id: ruby-relative-import
language: ruby
rule: { kind: call, regex: '^require_relative[ (]+[''"][^''"#]+[''"]\)?$' }
metadata:
  fact: import
  fields: { FILE: arguments.0 }
  set: { MODULE: "./{FILE}" }
---
# require "app/store"   autoload :Store, "app/store"
id: ruby-import
language: ruby
rule: { kind: call, regex: '^(require|autoload[ (]+:\w+,)[\s(]+[''"][^''"#]+[''"]\)?$' }
metadata:
  fact: import
  fields: { MODULE: arguments.-1 }
---
# extend Finders   extend self   class << self; include Finders; end
id: ruby-extend
language: ruby
rule: { kind: call, any: [{ regex: '^extend[ (]' }, { regex: '^[A-Z][\w:]*\.extend[ (]+[A-Z][\w:]*\)?$' }, { regex: '^include[ (]', inside: { inside: { kind: singleton_class } } }] }
metadata:
  fact: base
  flags: [static]
  fields: { TYPE: arguments.* }
---
# module_function
id: ruby-module-function
language: ruby
rule: { kind: identifier, regex: "^module_function$" }
metadata:
  fact: base
  flags: [static]
  needs: module_function
  fields: { TYPE: ^module.name }
---
# module Tracked; module ClassMethods … end end
# By convention, a class that includes the outer module is extended with the inner one.
id: ruby-class-methods
language: ruby
rule: { kind: module, has: { field: body, has: { kind: module, has: { field: name, regex: "^ClassMethods$", pattern: $TYPE } } } }
metadata:
  fact: base
  flags: [static]
  needs: module ClassMethods
---
# prepend Cached
id: ruby-prepend
language: ruby
rule: { kind: call, regex: '^prepend[ (]+[A-Z:]|^[A-Z][\w:]*\.prepend[ (]+[A-Z][\w:]*\)?$' }
metadata:
  fact: base
  flags: [overriding]
  fields: { TYPE: arguments.* }
---
# include Logs, at the top of a file
id: ruby-global-include
language: ruby
rule: { kind: call, regex: '^include [A-Z][\w:]*$', inside: { kind: program } }
metadata:
  fact: export
  fields: { VALUE: arguments.0 }
  set: { ALIAS: "*" }
---
# include Logs
id: ruby-include
language: ruby
rule: { kind: call, regex: '^include[ (]+[A-Z:]|^[A-Z][\w:]*\.include[ (]+[A-Z][\w:]*\)?$' }
metadata:
  fact: base
  flags: [mixin]
  fields: { TYPE: arguments.* }
---
# return store
id: ruby-return
language: ruby
rule: { kind: return, has: { kind: argument_list, not: { has: { nthChild: 2 } } } }
metadata:
  fact: return
  fields: { VALUE: "0.0" }
