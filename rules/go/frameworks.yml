# r.GET("/users", func(c *gin.Context) { … }), in Gin, Echo and chi
id: go-route
language: go
rule:
  kind: call_expression
  all:
    - has: { field: arguments, regex: '^\(\s*["`][/":]', has: { kind: func_literal } }
    - has:
        {
          field: function,
          has: { field: field, regex: "^(GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS|Any|Get|Post|Put|Patch|Delete)$" },
        }
metadata:
  fact: def
  kind: function
  flags: [unbound, entry]
  needs: '\(\s*["`][/":]'
  fields: { METHOD: function.field, PATH: arguments.0, VALUE: arguments.-1, BODY: arguments.-1.body }
  set: { NAME: "{METHOD:upper} {PATH}" }
---
# http.HandleFunc("GET /users", func(w http.ResponseWriter, r *http.Request) { … })
id: go-handler
language: go
rule:
  kind: call_expression
  regex: '^[\w.]+\.HandleFunc\(\s*["`]'
  all:
    - has: { field: function, regex: '^[\w.]+$' }
    - has: { field: arguments, has: { kind: func_literal } }
metadata:
  fact: def
  kind: function
  flags: [unbound, entry]
  needs: HandleFunc
  fields: { PATH: arguments.0, VALUE: arguments.-1, BODY: arguments.-1.body }
  set: { NAME: "{PATH}" }
---
# mux.Handle("/users", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { … }))
id: go-wrapped-handler
language: go
rule:
  kind: call_expression
  regex: '^[\w.]+\.Handle\(\s*["`][^,]*,\s*[\w.]+\(func\('
  has: { field: function, regex: '^[\w.]+$' }
metadata:
  fact: def
  kind: function
  flags: [unbound, entry]
  needs: '\.Handle\('
  fields: { PATH: arguments.0, VALUE: arguments.-1.arguments.0, BODY: arguments.-1.arguments.0.body }
  set: { NAME: "{PATH}" }
---
# r.GET(path, authorise, h.List)   mux.Handle("/", logged(http.HandlerFunc(list)))   mux.Handle("/", s.list())
id: go-named-route
language: go
rule:
  kind: call_expression
  any:
    - has:
        {
          field: function,
          has: { field: field, regex: "^(GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS|HandleFunc|NoRoute|NoMethod)$" },
        }
    - all:
        - has: { field: arguments, regex: '^\(\s*([\w.]+\s*\+\s*)?["`]([A-Z]+ )?[/"][^,]*,' }
        - has: { field: function, has: { field: field, regex: "^(Any|Get|Post|Put|Patch|Delete)$" } }
        - inside: { kind: expression_statement }
    - regex: '^[\w.]+\.Handle\(\s*([\w.]+\s*\+\s*)?["`]'
      has: { field: function, regex: '^[\w.]+$' }
metadata:
  fact: entry
  needs: '\(\s*["`][/"]|\.(Handle|GET|POST|PUT|PATCH|DELETE|No[RM])'
  fields:
    HANDLER: >-
      arguments.* + arguments.-1.function + arguments.@call_expression*.arguments.*
      + arguments.-1.arguments.-1.arguments.-1 + arguments.-1.arguments.-1.arguments.-1.arguments.-1
---
# func (h *Handler) ServeHTTP(w http.ResponseWriter, r *http.Request)
id: go-serve-http
language: go
rule: { kind: method_declaration, has: { field: name, regex: "^ServeHTTP$" } }
metadata:
  fact: entry
  needs: ServeHTTP
---
# &cobra.Command{ Use: "serve", RunE: func(…) error { … } }
id: go-command
language: go
rule: { kind: keyed_element, regex: '^(Persistent)?(Pre|Post)?RunE?:\s*func\(' }
metadata:
  fact: def
  kind: function
  flags: [unbound, entry]
  needs: cobra\.Command
  fields: { NAME: key, VALUE: value.0, BODY: value.0.body }
---
# &cobra.Command{ RunE: serve }
id: go-named-command
language: go
rule: { kind: keyed_element, regex: '^(Persistent)?(Pre|Post)?RunE?:\s*[\w.]+$' }
metadata:
  fact: entry
  needs: cobra\.Command
  fields: { HANDLER: value.0 }
