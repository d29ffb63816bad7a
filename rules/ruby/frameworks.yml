# get "/users/:id" do … end
id: ruby-route
language: ruby
rule: { any: [{ kind: block }, { kind: do_block }], inside: { kind: call, regex: '^(get|post|put|patch|delete|head|options)[ (]+([''"][/*]|%r|/)', not: { has: { field: receiver, regex: "." } } } }
metadata:
  fact: def
  kind: function
  flags: [unbound, entry]
  fields: { VERB: ^.method, ROUTE: ^.arguments.0, PARAMS: parameters.*, BODY: body, EXTENT: ^ }
  set: { NAME: "{VERB:upper} {ROUTE}" }
---
# task :import do … end   task import: :environment do … end
id: ruby-task
language: ruby
rule: { any: [{ kind: block }, { kind: do_block }], inside: { kind: call, regex: '^task[ (]+[:''"]?\w', has: { field: method, regex: "^task$" } } }
metadata:
  fact: def
  kind: function
  flags: [unbound, entry]
  fields: { TASK: ^.arguments.0, PARAMS: parameters.*, BODY: body, EXTENT: ^ }
  cut: { TASK: '\w+(?::\w+)*' }
  set: { NAME: "task {TASK}" }
---
# describe Store do … end   it "saves a row" do … end   test "saves a row" do … end
id: ruby-example
language: ruby
rule:
  any: [{ kind: block }, { kind: do_block }]
  inside:
    kind: call
    regex: '^(RSpec\.)?(describe|context|feature|it|specify|scenario|test|shared_examples|shared_examples_for|shared_context)[ (]+[''"A-Z:]'
    has: { field: method, regex: '^(describe|context|feature|it|specify|scenario|test|shared_\w+)$' }
metadata:
  fact: def
  kind: function
  flags: [unbound, test]
  fields: { NAME: ^.arguments.0, PARAMS: parameters.*, BODY: body, EXTENT: ^ }
---
# let(:store) { Store.new }   subject(:store) { Store.new }   subject { Store.new }
id: ruby-let
language: ruby
rule: { any: [{ kind: block }, { kind: do_block }], inside: { kind: call, regex: '^((let|subject)!?[ (]:\w|subject\s*(\{|do\b))', has: { field: method, regex: '^(let|subject)!?$' } } }
metadata:
  fact: def
  kind: function
  fields: { SYMBOL: ^.arguments.0 | ^.method, BODY: body, RESULT: body.-1, EXTENT: ^ }
  cut: { SYMBOL: "[^:]+" }
  set: { NAME: "{SYMBOL}" }
---
# class StoreTest < Minitest::Test
id: ruby-test-case
language: ruby
rule: { kind: class, has: { field: superclass, regex: '(TestCase|::Test|::Spec|IntegrationTest)$' } }
metadata:
  fact: test
  fields: { NAME: name }
---
# class UsersController < ApplicationController; def index
id: ruby-action
language: ruby
rule:
  kind: method
  inside: { kind: body_statement, inside: { kind: class, has: { field: name, regex: "Controller$" } } }
  not: { any: [{ regex: '^def initialize\b' }, { follows: { kind: identifier, regex: "^(private|protected)$", stopBy: end } }] }
metadata:
  fact: entry
  needs: Controller\b
  fields: { NAME: name }
---
# class ImportJob < ApplicationJob; def perform   include Sidekiq::Worker; def perform
id: ruby-job
language: ruby
rule:
  kind: method
  regex: '^def perform\b'
  inside:
    any:
      - { inside: { kind: class, has: { field: superclass, regex: '(Job|Job::Base|Worker)$' } } }
      - { has: { kind: call, regex: '^include Sidekiq::' } }
metadata:
  fact: entry
  fields: { NAME: name }
---
# namespace :admin do get "/users", to: "users#index" end
id: ruby-nested-route-action
language: ruby
rule:
  kind: string
  regex: '^.[\w/]+#\w+.$'
  inside: { kind: call, stopBy: { matches: group }, regex: '^namespace[ (]', has: { field: arguments, has: { nthChild: 1, pattern: $SPACE } }, not: { inside: { matches: group, stopBy: end } } }
utils:
  group: { kind: call, regex: '^(namespace[ (]|(scope|resources?)\b[^\n]*\bmodule\b)' }
metadata:
  fact: use
  needs: '\broutes\.draw\b'
  fields: { CLASS: ., NAME: . }
  cut: { SPACE: '\w+', CLASS: "^[^#]+", NAME: '\w+$' }
  set: { OF: 'import("=").{SPACE:pascal}.{CLASS:pascal}Controller.new' }
---
# get "/users", to: "users#index"   root "admin/home#show"
id: ruby-route-action
language: ruby
rule: { kind: string, regex: '^.[\w/]+#\w+.$', not: { inside: { matches: group, stopBy: end } } }
utils:
  group: { kind: call, regex: '^(namespace[ (]|(scope|resources?)\b[^\n]*\bmodule\b)' }
metadata:
  fact: use
  needs: '\broutes\.draw\b'
  fields: { CLASS: ., NAME: . }
  cut: { CLASS: "^[^#]+", NAME: '\w+$' }
  set: { OF: 'import("=").{CLASS:pascal}Controller.new' }
---
# if __FILE__ == $PROGRAM_NAME
id: ruby-script
language: ruby
rule: { kind: binary, regex: '^(__FILE__ == \$(0|PROGRAM_NAME)|\$(0|PROGRAM_NAME) == __FILE__)$' }
metadata:
  fact: entry
  needs: __FILE__
---
# belongs_to :team   has_one :profile
id: ruby-typed-association
language: ruby
rule: { kind: call, regex: '^(belongs_to|has_one)[ (]:\w', not: { regex: 'class_name|polymorphic|source' } }
metadata:
  fact: def
  kind: function
  flags: [member]
  each: arguments.0
  fields: { SYMBOL: ., EXTENT: / }
  cut: { SYMBOL: "[^:]+" }
  set: { NAME: "{SYMBOL}", TYPE: "{SYMBOL:pascal}" }
---
# has_many :posts   belongs_to :author, class_name: "User"
id: ruby-association
language: ruby
rule: { kind: call, regex: '^(belongs_to|has_one|has_many|has_and_belongs_to_many)[ (]:\w' }
metadata:
  fact: def
  kind: function
  flags: [member]
  each: arguments.0
  fields: { SYMBOL: ., EXTENT: / }
  cut: { SYMBOL: "[^:]+" }
  set: { NAME: "{SYMBOL}" }
---
# belongs_to :team, which makes `team=` too
id: ruby-association-writer
language: ruby
rule:
  kind: simple_symbol
  nthChild: 1
  inside: { kind: argument_list, inside: { regex: '^(belongs_to|has_one|has_many|has_and_belongs_to_many)[ (]:\w' } }
metadata:
  fact: def
  kind: function
  flags: [hidden, member]
  needs: belongs_to|has_one|has_many
  fields: { SYMBOL: ., NAME: ., VALUE: . }
  cut: { SYMBOL: "[^:]+" }
  set: { NAME: "{SYMBOL}=" }
---
# scope :active, -> { where(active: true) }
id: ruby-query-scope
language: ruby
rule: { kind: lambda, inside: { kind: argument_list, inside: { regex: '^scope[ (]:\w' } } }
metadata:
  fact: def
  kind: function
  flags: [member, static]
  fields: { SYMBOL: ^.0, PARAMS: parameters.*, BODY: body, EXTENT: ^.^, MODEL: ^class.name.name | ^class.name }
  cut: { SYMBOL: "[^:]+" }
  set: { NAME: "{SYMBOL}", TYPE: "typeof {MODEL}" }
---
# before_action :authorise   validate :has_rows
# The symbol names a method of the instances, though it stands in the body of the class.
id: ruby-callback
language: ruby
rule: { kind: simple_symbol, inside: { kind: argument_list, inside: { regex: '^((before|after|around)_\w+|validate|helper_method)[ (]' } } }
metadata:
  fact: use
  needs: '((before|after|around)_\w+|validate|helper_method)[ (]:'
  fields: { NAME: . }
  cut: { NAME: "[^:]+" }
  set: { OF: this.new }
