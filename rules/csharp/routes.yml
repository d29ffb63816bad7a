# [Route("api/[controller]")], on a controller or an action
id: csharp-route-prefix
language: csharp
rule: { kind: attribute, regex: '^Route(Prefix)?\(' }
metadata:
  fact: route
  kind: group
  needs: '\bRoute(Prefix)?\('
  fields: { PATH: "@attribute_argument_list.0", EXTENT: ^.^ }
  set: { ROOT: '^~?/' }
---
# class HomeController : Controller, whose actions have the conventional route unless they state one
id: csharp-conventional-route
language: csharp
rule:
  kind: class_declaration
  has: { field: name, regex: 'Controller$' }
  not: { has: { kind: attribute_list, regex: '\bRoute(Prefix)?\(' } }
metadata:
  fact: route
  kind: group
  flags: [optional]
  needs: 'Controller\b'
  fields: { BODY: body }
  set: { PATH: "[controller]/[action]" }
---
# new RouteTokenTransformerConvention(new SlugifyParameterTransformer()), by which [action] is my-orders for MyOrders
id: csharp-route-slugs
language: csharp
rule: { kind: object_creation_expression, regex: '^new RouteTokenTransformerConvention\(\s*new [\w.]*(Slug|Kebab)' }
metadata:
  fact: route
  kind: slugs
  needs: RouteTokenTransformerConvention
---
# [HttpGet("{id}")]
id: csharp-endpoint
language: csharp
rule: { kind: attribute, regex: '^Http(Get|Post|Put|Patch|Delete|Head|Options)\b', inside: { inside: { kind: method_declaration } } }
metadata:
  fact: route
  kind: endpoint
  needs: '\bHttp(Get|Post|Put|Patch|Delete|Head|Options)\b'
  fields:
    METHOD: name
    PATH: "@attribute_argument_list.0"
    CONTROLLER: ^class_declaration.name
    ACTION: ^method_declaration.name
  cut: { CONTROLLER: '^\w+?(?=Controller$|$)', ACTION: '^\w+?(?=Async$|$)' }
  set: { ROOT: '^~?/' }
---
# public IActionResult Index(), in a controller
id: csharp-action-endpoint
language: csharp
rule:
  kind: identifier
  inside:
    field: name
    kind: method_declaration
    has: { kind: modifier, regex: '^public$' }
    not: { has: { any: [{ kind: modifier, regex: '^(static|override)$' }, { kind: attribute_list, regex: '\b(NonAction|Http[A-Z]\w+)\b' }] } }
    inside: { inside: { kind: class_declaration, has: { kind: base_list, regex: '^:\s*[\w.]*Controller(Base)?\b' } } }
metadata:
  fact: route
  kind: endpoint
  needs: ':\s*[\w.]*Controller(Base)?\b'
  fields: { CONTROLLER: ^class_declaration.name, ACTION: . }
  cut: { CONTROLLER: '^\w+?(?=Controller$|$)', ACTION: '^\w+?(?=Async$|$)' }
---
# public void OnPost(), in Pages/Basket/Index.cshtml.cs
id: csharp-page-endpoint
language: csharp
files: ["**/Pages/**/*.cshtml.cs"]
rule: { kind: method_declaration, has: { field: name, regex: '^On(Get|Post|Put|Delete)' } }
metadata:
  fact: route
  kind: endpoint
  needs: '\bOn(Get|Post|Put|Delete)'
  fields: { METHOD: name, EXTENT: name }
  cut: { METHOD: '^On[A-Z][a-z]+' }
  set: { FROM_FILE: '^(.*/)?Areas(?=/\w+/Pages/)|^(.*/)?Pages(?=/)|/Pages(?=/)|(/Index)?\.cshtml\.cs$' }
---
# app.MapGroup("/users")
id: csharp-router
language: csharp
rule: { kind: invocation_expression, has: { field: function, regex: '\.MapGroup$' } }
metadata:
  fact: route
  kind: router
  needs: '\.MapGroup\('
  fields: { "ON": function.expression, PATH: arguments.0, EXTENT: ^expression_statement | ^local_declaration_statement }
---
# app.MapGet("/users/{id}", Show).RequireAuthorization()
id: csharp-mapped-endpoint
language: csharp
rule: { kind: invocation_expression, has: { field: function, regex: '\.(Map(Get|Post|Put|Patch|Delete|Hub<.*>)|(Map|Use)HealthChecks)$' } }
metadata:
  fact: route
  kind: endpoint
  needs: '\.(Map(Get|Post|Put|Patch|Delete)\(|MapHub<|(Map|Use)HealthChecks\()'
  fields: { "ON": function.expression, METHOD: function.name, PATH: arguments.0, HANDLER: arguments.1.-1, EXTENT: ^expression_statement }
  cut: { METHOD: '^\w+' }
---
# users.RequireAuthorization();   app.UseAuthentication();
id: csharp-guard
language: csharp
rule:
  kind: invocation_expression
  has: { field: function, regex: '^\w+\.(Require\w+|AddEndpointFilter\w*|Use(Auth\w+|Middleware|Cors|Antiforgery|RateLimiter))(<.*>)?$' }
metadata:
  fact: route
  kind: guard
  needs: '\.(Require|AddEndpointFilter|Use[ACMR])'
  fields: { "ON": function.expression }
---
# await client.GetAsync("api/users/1")
id: csharp-request
language: csharp
rule:
  kind: invocation_expression
  has: { field: function, regex: '[cC]lient(\(\))?\.(Get|Post|Put|Patch|Delete)\w*Async(<.*>)?$' }
metadata:
  fact: request
  needs: '[cC]lient(\(\))?\.(Get|Post|Put|Patch|Delete)\w*Async'
  fields: { METHOD: function.name, PATH: arguments.0 }
  cut: { METHOD: '^[A-Z][a-z]+' }
