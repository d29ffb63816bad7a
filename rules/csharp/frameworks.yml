# app.MapGet("/rows", (Row row) => …)
id: csharp-get-route
language: csharp
rule:
  kind: lambda_expression
  inside:
    {
      kind: argument,
      nthChild: 2,
      inside: { inside: { kind: invocation_expression, has: { field: function, regex: '\.MapGet$' } } },
    }
metadata:
  fact: def
  kind: function
  flags: [unbound, entry]
  needs: '\.MapGet\('
  fields: { PATH: ^.<, PARAMS: parameters.@parameter* | @implicit_parameter, BODY: body, EXTENT: ^.^.^ }
  set: { NAME: "GET {PATH}" }
---
# app.MapPost("/rows", (Row row) => …)
id: csharp-post-route
language: csharp
rule:
  kind: lambda_expression
  inside:
    {
      kind: argument,
      nthChild: 2,
      inside: { inside: { kind: invocation_expression, has: { field: function, regex: '\.MapPost$' } } },
    }
metadata:
  fact: def
  kind: function
  flags: [unbound, entry]
  needs: '\.MapPost\('
  fields: { PATH: ^.<, PARAMS: parameters.@parameter* | @implicit_parameter, BODY: body, EXTENT: ^.^.^ }
  set: { NAME: "POST {PATH}" }
---
# app.MapPut("/rows", (Row row) => …)
id: csharp-put-route
language: csharp
rule:
  kind: lambda_expression
  inside:
    {
      kind: argument,
      nthChild: 2,
      inside: { inside: { kind: invocation_expression, has: { field: function, regex: '\.MapPut$' } } },
    }
metadata:
  fact: def
  kind: function
  flags: [unbound, entry]
  needs: '\.MapPut\('
  fields: { PATH: ^.<, PARAMS: parameters.@parameter* | @implicit_parameter, BODY: body, EXTENT: ^.^.^ }
  set: { NAME: "PUT {PATH}" }
---
# app.MapPatch("/rows", (Row row) => …)
id: csharp-patch-route
language: csharp
rule:
  kind: lambda_expression
  inside:
    {
      kind: argument,
      nthChild: 2,
      inside: { inside: { kind: invocation_expression, has: { field: function, regex: '\.MapPatch$' } } },
    }
metadata:
  fact: def
  kind: function
  flags: [unbound, entry]
  needs: '\.MapPatch\('
  fields: { PATH: ^.<, PARAMS: parameters.@parameter* | @implicit_parameter, BODY: body, EXTENT: ^.^.^ }
  set: { NAME: "PATCH {PATH}" }
---
# app.MapDelete("/rows", (Row row) => …)
id: csharp-delete-route
language: csharp
rule:
  kind: lambda_expression
  inside:
    {
      kind: argument,
      nthChild: 2,
      inside: { inside: { kind: invocation_expression, has: { field: function, regex: '\.MapDelete$' } } },
    }
metadata:
  fact: def
  kind: function
  flags: [unbound, entry]
  needs: '\.MapDelete\('
  fields: { PATH: ^.<, PARAMS: parameters.@parameter* | @implicit_parameter, BODY: body, EXTENT: ^.^.^ }
  set: { NAME: "DELETE {PATH}" }
---
# app.MapGet("/rows", Handlers.List)
id: csharp-route-handler
language: csharp
rule:
  kind: invocation_expression
  has: { field: function, regex: '\.Map(Get|Post|Put|Patch|Delete|Methods|Fallback)?$' }
metadata:
  fact: entry
  needs: '\.Map(Get|Post|Put|Patch|Delete|Methods|Fallback)\('
  fields: { HANDLER: arguments.-1 }
---
# [HttpGet("{id}")]   [Function("Save")]
id: csharp-route-attribute
language: csharp
rule:
  kind: attribute
  regex: '^(Http(Get|Post|Put|Patch|Delete|Head|Options)|Route|AcceptVerbs|Function|FunctionName)\b'
  inside: { inside: { kind: method_declaration } }
metadata:
  fact: entry
---
# public IActionResult Index(), in a controller; OnGet(), in a page model
id: csharp-action-method
language: csharp
rule:
  kind: method_declaration
  has: { kind: modifier, regex: "^public$" }
  not:
    {
      has:
        {
          any:
            [
              { kind: modifier, regex: "^(static|override)$" },
              { kind: attribute_list, regex: '\bNon(Action|Handler)\b' },
            ],
        },
    }
  any:
    - inside: { inside: { kind: class_declaration, has: { kind: base_list, regex: '^:\s*[\w.]*Controller(Base)?\b' } } }
    - has: { field: name, regex: "^On(Get|Post|Put|Delete)" }
      inside: { inside: { kind: class_declaration, has: { kind: base_list, regex: 'PageModel\b' } } }
metadata:
  fact: entry
  needs: "Controller|PageModel"
---
# var app = builder.Build();, outside any type
id: csharp-top-level-statement
language: csharp
rule: { kind: global_statement, not: { has: { kind: local_function_statement } } }
metadata:
  fact: entry
---
# [Fact]   [Test]   [TestMethod]
id: csharp-test
language: csharp
rule:
  {
    kind: attribute,
    regex: '^([\w.]+\.)?(\w*Fact|\w*Theory|Test|TestCase|TestCaseSource|TestFixture|(Data)?TestMethod|TestClass)(\(|$)',
  }
metadata:
  fact: test
