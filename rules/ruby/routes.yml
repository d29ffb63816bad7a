# namespace :admin do … end
id: ruby-route-namespace
language: ruby
rule: { kind: call, regex: '^namespace[ (]', has: { field: block, regex: "." } }
metadata:
  fact: route
  kind: group
  needs: '^\s*(resources?|root|get|post) '
  fields: { PATH: arguments.=path | arguments.0, MODULE: arguments.=module | arguments.0, BODY: block }
---
# scope "/api", module: :v1 do … end   controller :users do … end   authenticate :user do … end
id: ruby-route-scope
language: ruby
rule: { kind: call, regex: '^(scope|constraints|authenticated?|defaults)\b', has: { field: block, regex: "." } }
metadata:
  fact: route
  kind: group
  needs: '^\s*(resources?|root|get|post) '
  fields:
    PATH: arguments.=path | arguments.@string
    MODULE: arguments.=module
    CONTROLLER: arguments.=controller
    SHALLOW: arguments.=shallow
    BODY: block
---
# shallow do … end
id: ruby-route-shallow
language: ruby
rule: { kind: call, regex: '^shallow\s*(do\b|\{)' }
metadata:
  fact: route
  kind: group
  needs: '^\s*shallow\b'
  fields: { BODY: block }
  set: { SHALLOW: "true" }
---
# controller :users do … end
id: ruby-route-controller
language: ruby
rule: { kind: call, regex: '^controller[ (]', has: { field: block, regex: "." } }
metadata:
  fact: route
  kind: group
  needs: '^\s*(get|post) '
  fields: { CONTROLLER: arguments.0, BODY: block }
---
# member do … end   collection do … end
id: ruby-route-member
language: ruby
rule: { kind: call, regex: '^(member|collection)\s*(do\b|\{)' }
metadata:
  fact: route
  kind: group
  needs: '^\s*resources? '
  fields: { UNDER: method, BODY: block }
---
# resources :stories, except: [:index] do … end
id: ruby-resources
language: ruby
files: ["**/config/routes.rb", "**/config/routes/**"]
rule: { kind: call, regex: '^resources[ (]+:' }
metadata:
  fact: route
  kind: endpoint
  needs: '^\s*resources[ (]'
  each: arguments.@simple_symbol*
  fields:
    PATH: ^.=path | .
    NAME: .
    CONTROLLER: ^.=controller | .
    MODULE: ^.=module
    PARAM: ^.=param
    SHALLOW: ^.=shallow
    ONLY: ^.=only
    EXCEPT: ^.=except
    BODY: /block
  cut: { NAME: '\w+', PARAM: '\w+' }
  set:
    NESTED: ":{NAME:singular}_{PARAM|id}"
    MEMBER: ":{PARAM|id}"
    HANDLER: 'import("=").{MODULE:pascal}.{CONTROLLER:pascal}Controller.new.{ACTION}'
    ACTIONS: >-
      index GET, create POST, new GET new, edit GET :{PARAM|id}/edit, show GET :{PARAM|id},
      update PATCH :{PARAM|id}, update PUT :{PARAM|id}, destroy DELETE :{PARAM|id}
---
# resource :session, only: [:new, :create]
id: ruby-resource
language: ruby
files: ["**/config/routes.rb", "**/config/routes/**"]
rule: { kind: call, regex: '^resource[ (]+:' }
metadata:
  fact: route
  kind: endpoint
  needs: '^\s*resource[ (]'
  fields:
    PATH: arguments.=path | arguments.0
    NAME: arguments.=controller | arguments.0
    MODULE: arguments.=module
    ONLY: arguments.=only
    EXCEPT: arguments.=except
    BODY: block
  cut: { NAME: '[\w/]+' }
  set:
    NESTED: ""
    CONTROLLER: "{NAME:plural}"
    HANDLER: 'import("=").{MODULE:pascal}.{CONTROLLER:pascal}Controller.new.{ACTION}'
    ACTIONS: create POST, new GET new, edit GET edit, show GET, update PATCH, update PUT, destroy DELETE
---
# get "/users/:id" do … end, in Sinatra
id: ruby-block-endpoint
language: ruby
rule: { kind: call, regex: '^(get|post|put|patch|delete|head|options)[ (]+[''"][/*]', has: { field: block, regex: "." }, not: { has: { field: receiver, regex: "." } } }
metadata:
  fact: route
  kind: endpoint
  needs: '^\s*(get|post|put|patch|delete|head|options)[ (]+[''"][/*].*(\bdo\b|\{)'
  fields: { METHOD: method, PATH: arguments.0, HANDLER: block, BODY: block }
---
# root "home#index"
id: ruby-root
language: ruby
files: ["**/config/routes.rb", "**/config/routes/**"]
rule: { kind: call, regex: '^root[ (]' }
metadata:
  fact: route
  kind: endpoint
  needs: '^\s*root[ (]'
  fields: { CONTROLLER: arguments.=to | arguments.0, ACTION: arguments.=to | arguments.0 }
  cut: { CONTROLLER: '^[\w/]+(?=#)', ACTION: '(?<=#)\w+$' }
  set: { METHOD: GET, HANDLER: 'import("=").{MODULE:pascal}.{CONTROLLER:pascal}Controller.new.{ACTION}' }
---
# get "/login" => "login#index"   post "upvote", on: :member   post "/stories/preview"   match "/x", to: "a#b", via: :all
id: ruby-endpoint
language: ruby
files: ["**/config/routes.rb", "**/config/routes/**"]
rule: { kind: call, regex: '^(get|post|put|patch|delete|options|match)[ (]+[''":]', not: { has: { field: receiver, regex: "." } } }
metadata:
  fact: route
  kind: endpoint
  needs: '^\s*(get|post|put|patch|delete|options|match)[ (]+[''":]'
  fields:
    METHOD: method + arguments.=via
    PATH: arguments.0.key | arguments.0
    UNDER: arguments.=on
    # In a loop, as in %w[raw blame].each do |view|
    ROWS: ^do_block.^.@string_array | ^do_block.^.@symbol_array | ^do_block.^.@array
    ROW_VALUE: ^do_block.parameters.0
    CONTROLLER: arguments.=to | arguments.0.value | arguments.=controller.^ | arguments.0
    ACTION: arguments.=to | arguments.0.value | arguments.=action | arguments.0
  cut:
    CONTROLLER: '^[\w/]+(?=#\w)|(?<=^:?controller(:|\s*=>)\s*["'':])[\w/]+|(?<=^/?)\w[\w/]*(?=/\w+$)'
    ACTION: '(?<=^[\w/:-]*[#/:]?)(?<!\w)\w+$|^redirect'
  set: { HANDLER: 'import("=").{MODULE:pascal}.{CONTROLLER:pascal}Controller.new.{ACTION}' }
---
# mount Sidekiq::Web, at: "/jobs"   mount Api => "/api"
id: ruby-mounted-application
language: ruby
files: ["**/config/routes.rb", "**/config/routes/**"]
rule: { kind: call, regex: '^mount[ (]' }
metadata:
  fact: route
  kind: endpoint
  needs: '^\s*mount[ (]'
  fields: { PATH: arguments.=at | arguments.0.value, HANDLER: arguments.0.key | arguments.0 }
---
# before_action :sign_in, only: [:create]
id: ruby-filter
language: ruby
rule: { kind: call, regex: '^((skip_|prepend_)?(before|around)_action|protect_from_forgery|skip_forgery_protection|rate_limit|http_basic_authenticate_with)\b' }
metadata:
  fact: route
  kind: guard
  needs: '_action\b|_forgery|rate_limit|http_basic'
  fields: { ONLY: arguments.=only, EXCEPT: arguments.=except }
  # Only a list that is written out says which actions are meant.
  cut: { ONLY: &actions '^(%[iw]\W[\w\s]*\W|\[?(\s*(:\w+|["'']\w+["'']),?)*\s*\]?)$', EXCEPT: *actions }
---
# get "/users/1", in a request spec or an integration test
id: ruby-request
language: ruby
rule: { kind: call, regex: '^(get|post|put|patch|delete|head|visit)[ (]+[''"]/', not: { has: { field: block, regex: "." } } }
metadata:
  fact: request
  needs: '\b(describe|feature)\b|Test\b'
  fields: { VERB: method, PATH: arguments.0 }
  cut: { VERB: '^[^v].*' }
  set: { METHOD: "{VERB|GET}" }
