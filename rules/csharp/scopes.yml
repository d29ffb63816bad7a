# { … }   for (…)   catch (…)   Row row => …   from row in rows …
id: csharp-block
language: csharp
rule:
  {
    any:
      [
        { kind: block },
        { kind: for_statement },
        { kind: using_statement },
        { kind: fixed_statement },
        { any: [{ kind: while_statement }, { kind: do_statement }], has: { field: condition, regex: '\b(is|out)\b' } },
        { kind: expression_statement, regex: '\b(is|out)\b', inside: { kind: if_statement } },
        { kind: catch_clause },
        { kind: switch_expression_arm },
        { kind: query_expression },
      ],
  }
metadata:
  fact: scope
  kind: block
---
# row => { … }   delegate (Row row) { … }   set { … }
id: csharp-lambda
language: csharp
rule:
  any:
    - { kind: lambda_expression, has: { field: body, kind: block } }
    - kind: anonymous_method_expression
    - { kind: accessor_declaration, regex: "[{>]" }
metadata:
  fact: scope
  kind: function
  fields: { PARAMS: parameters.@parameter* | @implicit_parameter }
---
# row => row.Id
id: csharp-short-lambda
language: csharp
rule: { kind: lambda_expression }
metadata:
  fact: scope
  kind: function
  fields: { PARAMS: parameters.@parameter* | @implicit_parameter, RESULT: body }
---
# set { … value … }
id: csharp-setter-value
language: csharp
rule:
  {
    any: [{ kind: block }, { kind: arrow_expression_clause }],
    inside: { kind: accessor_declaration, regex: '^(\w+\s+)*(set|init|add|remove)\b' },
  }
metadata:
  fact: def
  kind: variable
  flags: [hidden]
  needs: '\b(set|init|add|remove)\s*[{=]'
  fields: { TYPE: ^.^.^.type, WITHIN: . }
  set: { NAME: value }
---
# params Row[] rows
id: csharp-rest-parameter
language: csharp
rule: { kind: identifier, inside: { any: [{ kind: parameter_list }, { kind: bracketed_parameter_list }] } }
metadata:
  fact: param
  flags: [rest, collected]
  fields: { NAME: ., TYPE: < }
---
# params List<Row> rows, whose keyword a repair turns into [Rest]
id: csharp-rest-collection
language: csharp
rule: { kind: parameter, regex: '^(params|\[Rest\])\s' }
metadata:
  fact: param
  flags: [rest]
  fields: { NAME: name, TYPE: type.1.0 }
---
# record Row(int Id)
id: csharp-record-parameter
language: csharp
rule: { kind: parameter, inside: { kind: parameter_list, inside: { kind: record_declaration } } }
metadata:
  fact: param
  flags: [virtual]
  fields: { NAME: name, TYPE: type, VALUE: name.> }
---
# Row row = null   row
id: csharp-parameter
language: csharp
rule: { any: [{ kind: parameter }, { kind: implicit_parameter }] }
metadata:
  fact: param
  fields: { NAME: name | ., TYPE: type, VALUE: name.> }
---
# namespace App.Store;   namespace App.Store { … }, alone in its file
id: csharp-package
language: csharp
rule:
  any:
    - kind: file_scoped_namespace_declaration
    - kind: namespace_declaration
      not:
        any:
          - inside: { kind: namespace_declaration, stopBy: end }
          - follows: { has: { field: body, regex: "." }, stopBy: end }
          - precedes: { has: { field: name, regex: "." }, stopBy: end }
          - has: { field: body, has: { kind: namespace_declaration } }
metadata:
  fact: package
  fields: { NAME: name }
---
# using Rows = App.Store.Rows;   using wire = global::App.Wire;
id: csharp-alias
language: csharp
rule: { kind: using_directive, regex: '=\s*(global::)?[\w.]+\s*;$' }
metadata:
  fact: import
  fields: { PATH: -1, ALIAS: name }
  cut: { PATH: '[\w.]+$' }
---
# using Rows = List<Row>;
id: csharp-type-alias
language: csharp
rule: { kind: using_directive, regex: "=", not: { regex: '=\s*(global::)?[\w.]+\s*;$' } }
metadata:
  fact: def
  kind: type
  flags: [hidden, private]
  fields: { NAME: name, TYPE: -1 }
---
# global using App.Store;
id: csharp-global-using
language: csharp
rule: { kind: using_directive, regex: '^global\s[^=]*$' }
metadata:
  fact: import
  flags: [exported]
  fields: { PATH: -1 }
  cut: { PATH: '[^:]+$' }
  set: { ALIAS: "*" }
---
# using App.Store;   using static App.Store.Rows;
id: csharp-using
language: csharp
rule: { kind: using_directive, not: { regex: "=" } }
metadata:
  fact: import
  flags: [wildcard]
  fields: { PATH: -1 }
  cut: { PATH: '[^:]+$' }
---
# return row;, in a lambda
id: csharp-return
language: csharp
rule: { kind: return_statement, inside: { kind: block, inside: { kind: lambda_expression } } }
metadata:
  fact: return
  fields: { VALUE: 0 }
