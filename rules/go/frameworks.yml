# r.GET("/users", func(c *gin.Context) { … }), in Gin, Echo and chi
id: go-route
language: go
rule:
  kind: call_expression
  regex: '^[\w.]+\.(GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS|Any|Get|Post|Put|Patch|Delete)\(\s*["`][/"]'
  all:
    - has: { field: function, regex: '^[\w.]+$' }
    - has: { field: arguments, has: { kind: func_literal } }
metadata:
  fact: def
  kind: function
  flags: [unbound, entry]
  needs: '\(\s*["`][/"]'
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
# r.GET("/users", authorise, h.List)   mux.Handle("/", http.HandlerFunc(list))
id: go-named-route
language: go
rule:
  kind: call_expression
  regex: '^[\w.]+\.((GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS|Any|Get|Post|Put|Patch|Delete)\(\s*["`][/"]|Handle(Func)?\(\s*["`])'
  has: { field: function, regex: '^[\w.]+$' }
metadata:
  fact: entry
  needs: '\(\s*["`][/"]|\.Handle'
  fields: { HANDLER: "arguments.* + arguments.@call_expression*.arguments.*" }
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
rule: { kind: keyed_element, regex: '^RunE?:\s*func\(' }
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
rule: { kind: keyed_element, regex: '^RunE?:\s*[\w.]+$' }
metadata:
  fact: entry
  needs: cobra\.Command
  fields: { HANDLER: value.0 }
