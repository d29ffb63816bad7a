# namespace App.Store { … }, with more beside it or around it; one that holds all of a file is its package
id: csharp-namespace
language: csharp
rule:
  kind: namespace_declaration
  any:
    - inside: { kind: namespace_declaration, stopBy: end }
    - follows: { has: { field: body, regex: "." }, stopBy: end }
    - precedes: { has: { field: name, regex: "." }, stopBy: end }
    - has: { field: body, has: { kind: namespace_declaration } }
metadata:
  fact: def
  kind: namespace
  fields: { NAME: name, BODY: body }
---
# extension(Row row) { … }, which a repair has made a class. It defines nothing but the name of its receiver.
id: csharp-extension-block
language: csharp
rule: { kind: class_declaration, regex: '^(extension|class _Ex) ?[<(]' }
metadata:
  fact: def
  kind: variable
  flags: [hidden]
  needs: '\b(extension|class _Ex) ?[<(]'
  fields: { NAME: "@parameter_list.0.name", TYPE: "@parameter_list.0.type", WITHIN: . }
---
# extension(Row row) { public Id Save() … }
id: csharp-extension-block-method
language: csharp
rule:
  kind: method_declaration
  inside: { inside: { kind: class_declaration, regex: '^(extension|class _Ex) ?[<(]' } }
metadata:
  fact: def
  kind: method
  flags: [static, member, extension]
  needs: '\b(extension|class _Ex) ?[<(]'
  fields:
    {
      NAME: name,
      RECEIVER: "^.^.@parameter_list.0.type | ^.^.@parameter_list.0.name",
      PARAMS: parameters.@parameter* + parameters.name,
      TYPE: returns,
      BODY: body,
    }
---
# extension(Row row) { public bool IsEmpty => … }
id: csharp-extension-block-property
language: csharp
rule:
  kind: property_declaration
  inside: { inside: { kind: class_declaration, regex: '^(extension|class _Ex) ?[<(]' } }
metadata:
  fact: def
  kind: field
  flags: [throughout, static, member, extension]
  needs: '\b(extension|class _Ex) ?[<(]'
  fields: { NAME: name, TYPE: type, BODY: accessors | value }
---
# partial class Store
id: csharp-partial-class
language: csharp
rule: { any: [{ kind: class_declaration }, { kind: record_declaration }], has: { kind: modifier, regex: "^partial$" } }
metadata:
  fact: def
  kind: class
  flags: [partial]
  fields:
    { NAME: name, PARAMS: "@parameter_list.@parameter* + @parameter_list.name", EXTENDS: "@base_list.*", BODY: body }
---
# class Store(IDb db) : Base(db), ISaver   record Row(int Id);
id: csharp-class
language: csharp
rule: { any: [{ kind: class_declaration }, { kind: record_declaration }] }
metadata:
  fact: def
  kind: class
  fields:
    { NAME: name, PARAMS: "@parameter_list.@parameter* + @parameter_list.name", EXTENDS: "@base_list.*", BODY: body }
---
# struct Point : IShape
id: csharp-struct
language: csharp
rule: { kind: struct_declaration }
metadata:
  fact: def
  kind: struct
  flags: [partial]
  fields: { NAME: name, PARAMS: "@parameter_list.@parameter*", EXTENDS: "@base_list.*", BODY: body }
---
# interface ISaver : IDisposable
id: csharp-interface
language: csharp
rule: { kind: interface_declaration }
metadata:
  fact: def
  kind: interface
  flags: [partial]
  fields: { NAME: name, EXTENDS: "@base_list.*", BODY: body }
---
# enum Colour { Red }
id: csharp-enum
language: csharp
rule: { kind: enum_declaration }
metadata:
  fact: def
  kind: enum
  fields: { NAME: name, BODY: body }
---
# Red = 1
id: csharp-enum-member
language: csharp
rule: { kind: enum_member_declaration }
metadata:
  fact: def
  kind: field
  flags: [throughout, static]
  fields: { NAME: name, TYPE: ^enum_declaration.name }
---
# delegate Row Maker(int id);
id: csharp-delegate
language: csharp
rule: { kind: delegate_declaration }
metadata:
  fact: def
  kind: type
  fields: { NAME: name, TYPE: parameters }
---
# static Store() { … }, which no code can call
id: csharp-static-constructor
language: csharp
rule: { kind: constructor_declaration, has: { kind: modifier, regex: "^static$" } }
metadata:
  fact: def
  kind: method
  flags: [unbound]
  fields: { NAME: name, BODY: body }
---
# Store(string path) { … }
id: csharp-constructor
language: csharp
rule: { kind: constructor_declaration }
metadata:
  fact: def
  kind: method
  flags: [constructs]
  fields: { NAME: name, PARAMS: parameters.@parameter* + parameters.name, BODY: body }
---
# ~Store() { … }
id: csharp-finalizer
language: csharp
rule: { kind: destructor_declaration }
metadata:
  fact: def
  kind: method
  flags: [unbound]
  fields: { CLASS: name, BODY: body }
  set: { NAME: "~{CLASS}" }
---
# static Row operator +(Row a, Row b)   static implicit operator int(Row row)
id: csharp-operator
language: csharp
rule: { any: [{ kind: operator_declaration }, { kind: conversion_operator_declaration }] }
metadata:
  fact: def
  kind: method
  flags: [static]
  fields: { SIGN: operator | type, PARAMS: parameters.@parameter*, TYPE: type, BODY: body }
  set: { NAME: "operator {SIGN}" }
---
# Row this[int index] => …
id: csharp-indexer
language: csharp
rule: { kind: indexer_declaration }
metadata:
  fact: def
  kind: method
  fields: { PARAMS: parameters.@parameter* + parameters.name, TYPE: type, BODY: accessors | value }
  set: { NAME: this }
---
# void IList.Clear() { … }
id: csharp-explicit-method
language: csharp
rule: { kind: method_declaration, has: { kind: explicit_interface_specifier } }
metadata:
  fact: def
  kind: method
  flags: [explicit]
  fields: { NAME: name, PARAMS: parameters.@parameter* + parameters.name, TYPE: returns, BODY: body }
---
# static void Main(string[] args)
id: csharp-main
language: csharp
rule:
  kind: method_declaration
  all: [{ has: { field: name, regex: "^Main$" } }, { has: { kind: modifier, regex: "^static$" } }]
metadata:
  fact: def
  kind: method
  flags: [static, entry]
  needs: '\bMain\b'
  fields: { NAME: name, PARAMS: parameters.@parameter* + parameters.name, TYPE: returns, BODY: body }
---
# static Id Save(this Row row)
id: csharp-extension-method
language: csharp
rule: { kind: method_declaration, has: { field: parameters, regex: '^\(\s*(\[[^\]]*\]\s*|(ref|in|scoped)\s+)*this\s' } }
metadata:
  fact: def
  kind: method
  flags: [static, receiver]
  fields:
    {
      NAME: name,
      RECEIVER: parameters.0.type,
      PARAMS: parameters.@parameter* + parameters.name,
      TYPE: returns,
      BODY: body,
    }
---
# partial void OnSaved();
id: csharp-partial-method
language: csharp
rule:
  {
    kind: method_declaration,
    has: { kind: modifier, regex: "^partial$" },
    not: { has: { any: [{ kind: block }, { kind: arrow_expression_clause }] } },
  }
metadata:
  fact: def
  kind: method
  flags: [prototype]
  needs: '\bpartial\s'
  fields: { NAME: name, PARAMS: parameters.@parameter* + parameters.name, TYPE: returns }
---
# Id Save(Row row);
id: csharp-abstract-method
language: csharp
rule: { kind: method_declaration, not: { has: { any: [{ kind: block }, { kind: arrow_expression_clause }] } } }
metadata:
  fact: def
  kind: method
  flags: [abstract]
  fields: { NAME: name, PARAMS: parameters.@parameter* + parameters.name, TYPE: returns }
---
# static Store Open()
id: csharp-static-method
language: csharp
rule: { kind: method_declaration, has: { kind: modifier, regex: "^static$" } }
metadata:
  fact: def
  kind: method
  flags: [static]
  fields: { NAME: name, PARAMS: parameters.@parameter* + parameters.name, TYPE: returns, BODY: body }
---
# Id Save(Row row) { … }, in a type or in another function
id: csharp-function
language: csharp
rule: { any: [{ kind: method_declaration }, { kind: local_function_statement }] }
metadata:
  fact: def
  kind: function
  fields: { NAME: name, PARAMS: parameters.@parameter* + parameters.name, TYPE: returns | type, BODY: body }
---
# class Store<T> where T : Row
id: csharp-bounded-type-parameter
language: csharp
rule:
  kind: type_parameter
  nthChild: 1
  not: { precedes: { kind: type_parameter, stopBy: end } }
metadata:
  fact: def
  kind: type_parameter
  fields: { NAME: name, TYPE: ^.^.@type_parameter_constraints_clause.@type_parameter_constraint*.type }
---
# <K, V> … where V : Row
id: csharp-constrained-type-parameter
language: csharp
rule:
  kind: type_parameter
  has: { field: name, pattern: $NAME }
  inside:
    precedes:
      kind: type_parameter_constraints_clause
      stopBy: end
      all:
        - has: { nthChild: 1, pattern: $NAME }
        - has: { kind: type_parameter_constraint, has: { field: type, pattern: $TYPE } }
metadata:
  fact: def
  kind: type_parameter
  fields: { NAME: name }
---
# <K, V>
id: csharp-type-parameter
language: csharp
rule: { kind: type_parameter }
metadata:
  fact: def
  kind: type_parameter
  fields: { NAME: name }
---
# object IEnumerator.Current => …
id: csharp-explicit-property
language: csharp
rule: { any: [{ kind: property_declaration }, { kind: event_declaration }], has: { kind: explicit_interface_specifier } }
metadata:
  fact: def
  kind: field
  flags: [throughout, virtual, explicit]
  fields: { NAME: name, TYPE: type, BODY: accessors | value }
---
# static Box Empty { get; }
id: csharp-static-property
language: csharp
rule: { kind: property_declaration, has: { kind: modifier, regex: '^(static|const)$' } }
metadata:
  fact: def
  kind: field
  flags: [throughout, static, virtual]
  fields: { NAME: name, TYPE: type, BODY: accessors | value }
---
# const int Max = 3;
id: csharp-static-field
language: csharp
rule: { kind: field_declaration, has: { kind: modifier, regex: '^(static|const)$' } }
metadata:
  fact: def
  kind: field
  flags: [throughout, static]
  each: "@variable_declaration.@variable_declarator*"
  fields: { NAME: name, TYPE: ^.type, VALUE: 1, EXTENT: / }
---
# event Action Changed;
id: csharp-event
language: csharp
rule: { kind: event_field_declaration }
metadata:
  fact: def
  kind: field
  flags: [throughout, virtual]
  each: "@variable_declaration.@variable_declarator*"
  fields: { NAME: name, TYPE: ^.type, VALUE: 1, EXTENT: / }
---
# Row Last { get; set; }   int Count => …   event Action Saved { add … }
id: csharp-property
language: csharp
rule: { any: [{ kind: property_declaration }, { kind: event_declaration }] }
metadata:
  fact: def
  kind: field
  flags: [throughout, virtual]
  fields: { NAME: name, TYPE: type, BODY: accessors | value }
---
# private Store store = Open();   event Action Saved;
id: csharp-field
language: csharp
rule: { kind: field_declaration }
metadata:
  fact: def
  kind: field
  flags: [throughout]
  each: "@variable_declaration.@variable_declarator*"
  fields: { NAME: name, TYPE: ^.type, VALUE: 1, EXTENT: / }
---
# var store = Open();   var (id, row) = Next();
id: csharp-variable
language: csharp
rule:
  {
    kind: variable_declaration,
    not: { inside: { any: [{ kind: field_declaration }, { kind: event_field_declaration }] } },
  }
metadata:
  fact: def
  kind: variable
  flags: [hidden, private]
  each: "@variable_declarator*"
  fields: { NAME: 0, TYPE: /type, VALUE: 1 }
---
# foreach (var row in rows)
id: csharp-loop-variable
language: csharp
rule: { kind: foreach_statement }
metadata:
  fact: def
  kind: variable
  fields: { NAME: left, TYPE: type, EACH: right, WITHIN: body }
---
# from row in rows
id: csharp-query-variable
language: csharp
rule: { kind: from_clause }
metadata:
  fact: def
  kind: variable
  fields: { NAME: name, TYPE: type, EACH: -1 }
---
# join row in rows on …
id: csharp-joined-variable
language: csharp
rule: { kind: join_clause, not: { has: { field: type, regex: "." } } }
metadata:
  fact: def
  kind: variable
  flags: [throughout]
  fields: { NAME: 0, EACH: 1 }
---
# group row by row.Key into rows
id: csharp-query-continuation
language: csharp
rule: { kind: identifier, follows: { regex: '^into$' } }
metadata:
  fact: def
  kind: variable
  flags: [hidden]
  fields: { NAME: . }
---
# let id = row.Id
id: csharp-query-value
language: csharp
rule: { kind: let_clause }
metadata:
  fact: def
  kind: variable
  fields: { NAME: 0, VALUE: 1 }
---
# rows.TryGetValue(id, out var row)
id: csharp-looked-up-variable
language: csharp
rule:
  kind: declaration_expression
  regex: '^var\s'
  inside:
    {
      kind: argument,
      inside: { inside: { kind: invocation_expression, has: { field: function, regex: '\.TryGetValue$' } } },
    }
metadata:
  fact: def
  kind: variable
  flags: [hidden, private]
  needs: TryGetValue
  fields: { NAME: name, VALUE: ^.^ }
---
# case Row row: …
id: csharp-case-variable
language: csharp
rule: { any: [{ kind: declaration_pattern }, { kind: recursive_pattern }], has: { field: name, kind: identifier }, inside: { kind: switch_section, has: { regex: "[;}]$", follows: { regex: "^:$" } } } }
metadata:
  fact: def
  kind: variable
  flags: [hidden, private]
  fields: { NAME: name, TYPE: type, WITHIN: ^ }
---
# out Row row   x is Row row   x is Row { Id: 1 } row   catch (Failure failure)
id: csharp-pattern-variable
language: csharp
rule:
  {
    any:
      [
        { kind: declaration_expression },
        { kind: declaration_pattern },
        { kind: recursive_pattern },
        { kind: catch_declaration },
      ],
  }
metadata:
  fact: def
  kind: variable
  flags: [hidden, private]
  fields: { NAME: name, TYPE: type }
---
# var (id, row) = …
id: csharp-tuple-pattern
language: csharp
rule: { kind: tuple_pattern }
metadata:
  fact: pattern
  kind: tuple
  fields: { ITEMS: "*" }
