# class Store extends Base with Logging implements Saver { … }
id: dart-class
language: dart
rule: { kind: class_definition }
metadata:
  fact: def
  kind: class
  fields:
    NAME: name | 0.@identifier
    EXTENDS: superclass.@mixins.@type_identifier* + superclass.@type_identifier
    IMPLEMENTS: interfaces.@type_identifier*
    BODY: body
---
# enum Size { small(1); final int bytes; }, whose members a repair has put into the node after it
id: dart-enum-with-members
language: dart
rule: { kind: enum_declaration, precedes: { kind: mixin_declaration, not: { regex: '^(base )?mixin +\w' } } }
metadata:
  fact: def
  kind: enum
  fields: { NAME: name, LAST: ">", BODY: body }
---
# enum Size { small, large }
id: dart-enum
language: dart
rule: { kind: enum_declaration }
metadata:
  fact: def
  kind: enum
  fields: { NAME: name, BODY: body }
---
# mixin Logging on Base { … }
id: dart-mixin
language: dart
rule: { kind: mixin_declaration, regex: '^(base )?mixin +\w' }
metadata:
  fact: def
  kind: class
  fields: { NAME: "@identifier", EXTENDS: "@type_identifier*", BODY: "@class_body" }
---
# extension Rows on Store { … }. It gives its members their symbols, so their rules set an empty QUALIFIER.
id: dart-extension
language: dart
rule: { kind: extension_declaration }
metadata:
  fact: def
  kind: namespace
  flags: [unbound]
  fields: { NAME: name | class, BODY: body }
---
# typedef Hook = void Function();   typedef void Hook();
id: dart-type
language: dart
rule: { kind: type_alias }
metadata:
  fact: def
  kind: type
  fields: { NAME: "@type_parameters.< | @formal_parameter_list.< | @type_identifier" }
---
# <T extends Row>
id: dart-type-parameter
language: dart
rule: { kind: type_parameter }
metadata:
  fact: def
  kind: type_parameter
  fields: { NAME: "@type_identifier", TYPE: "@type_bound.0" }
---
# Store(this.rows) { … }   factory Store() => …
id: dart-constructor
language: dart
rule:
  kind: method_signature
  regex: '^((external|const|factory) )*[\w$]+\s*\('
  has:
    {
      any:
        [
          { kind: constructor_signature },
          { kind: constant_constructor_signature },
          { kind: factory_constructor_signature },
          { kind: redirecting_factory_constructor_signature },
        ],
    }
metadata:
  fact: def
  kind: method
  flags: [constructs]
  fields:
    {
      NAME: "0.@identifier | 0.@qualified.0",
      PARAMS: "0.@formal_parameter_list.@formal_parameter* + 0.@formal_parameter_list.@optional_formal_parameters.@formal_parameter*",
      BODY: "@initializers | >",
      LAST: ">",
    }
---
# Store(this.rows);   const Store();
id: dart-bodiless-constructor
language: dart
rule:
  kind: declaration
  regex: '^((external|const|factory) )*[\w$]+\s*\('
  has:
    {
      any:
        [
          { kind: constructor_signature },
          { kind: constant_constructor_signature },
          { kind: factory_constructor_signature },
          { kind: redirecting_factory_constructor_signature },
        ],
    }
metadata:
  fact: def
  kind: method
  flags: [constructs]
  fields:
    {
      NAME: "0.@identifier | 0.@qualified.0",
      PARAMS: "0.@formal_parameter_list.@formal_parameter* + 0.@formal_parameter_list.@optional_formal_parameters.@formal_parameter*",
      BODY: "@initializers",
    }
---
# Store.open(path) { … }   factory Store.empty() => …
id: dart-named-constructor
language: dart
rule:
  kind: method_signature
  has:
    {
      any:
        [
          { kind: constructor_signature },
          { kind: constant_constructor_signature },
          { kind: factory_constructor_signature },
          { kind: redirecting_factory_constructor_signature },
        ],
    }
metadata:
  fact: def
  kind: method
  flags: [static]
  fields:
    {
      NAME: "0.@qualified.-1 | 0.@formal_parameter_list.<",
      TYPE: "^.^.name",
      PARAMS: "0.@formal_parameter_list.@formal_parameter* + 0.@formal_parameter_list.@optional_formal_parameters.@formal_parameter*",
      BODY: "@initializers | >",
      LAST: ">",
    }
---
# Store.empty() : rows = [];
id: dart-bodiless-named-constructor
language: dart
rule:
  kind: declaration
  has:
    {
      any:
        [
          { kind: constructor_signature },
          { kind: constant_constructor_signature },
          { kind: factory_constructor_signature },
          { kind: redirecting_factory_constructor_signature },
        ],
    }
metadata:
  fact: def
  kind: method
  flags: [static]
  fields:
    {
      NAME: "0.@qualified.-1 | 0.@formal_parameter_list.<",
      TYPE: "^.^.name",
      PARAMS: "0.@formal_parameter_list.@formal_parameter* + 0.@formal_parameter_list.@optional_formal_parameters.@formal_parameter*",
      BODY: "@initializers",
    }
---
# int get size => …
id: dart-getter
language: dart
rule: { kind: method_signature, has: { kind: getter_signature } }
metadata:
  fact: def
  kind: function
  flags: [getter]
  fields: { NAME: 0.name, TYPE: 0.@type_identifier, BODY: ">", LAST: ">" }
  set: { QUALIFIER: "" }
---
# int get size;
id: dart-bodiless-getter
language: dart
rule: { kind: declaration, has: { kind: getter_signature } }
metadata:
  fact: def
  kind: function
  flags: [getter]
  fields: { NAME: 0.name, TYPE: 0.@type_identifier }
---
# bool operator ==(Object other) => …
id: dart-operator
language: dart
rule: { kind: method_signature, has: { kind: operator_signature } }
metadata:
  fact: def
  kind: function
  fields: { HEADER: "0", PARAMS: "0.@formal_parameter_list.*", BODY: ">", LAST: ">" }
  cut: { HEADER: '(?<=operator\s*)[^\s(]+' }
  set: { NAME: "{HEADER}", QUALIFIER: "" }
---
# bool operator <(Row other);
id: dart-bodiless-operator
language: dart
rule: { kind: declaration, has: { kind: operator_signature } }
metadata:
  fact: def
  kind: function
  fields: { HEADER: "0", PARAMS: "0.@formal_parameter_list.*" }
  cut: { HEADER: '(?<=operator\s*)[^\s(]+' }
  set: { NAME: "{HEADER}" }
---
# void save(Row row) { … }   set size(int value) { … }
id: dart-method
language: dart
rule: { kind: method_signature, has: { any: [{ kind: function_signature }, { kind: setter_signature }] } }
metadata:
  fact: def
  kind: function
  fields:
    {
      NAME: 0.name,
      TYPE: 0.@type_identifier,
      PARAMS: "0.@formal_parameter_list.@formal_parameter* + 0.@formal_parameter_list.@optional_formal_parameters.@formal_parameter*",
      BODY: ">",
      LAST: ">",
    }
  set: { QUALIFIER: "" }
---
# void save(Row row);
id: dart-bodiless-method
language: dart
rule: { kind: declaration, has: { any: [{ kind: function_signature }, { kind: setter_signature }] } }
metadata:
  fact: def
  kind: function
  fields:
    {
      NAME: 0.name,
      TYPE: 0.@type_identifier,
      PARAMS: "0.@formal_parameter_list.@formal_parameter* + 0.@formal_parameter_list.@optional_formal_parameters.@formal_parameter*",
    }
---
# Store get current => …, at the top of a file
id: dart-top-getter
language: dart
rule: { kind: getter_signature, precedes: { kind: function_body }, inside: { kind: program } }
metadata:
  fact: def
  kind: function
  flags: [getter]
  fields: { NAME: name, TYPE: "@type_identifier", BODY: ">", LAST: ">" }
---
# Store open(String path) { … }, at the top of a file or in a function
id: dart-function
language: dart
rule:
  {
    any: [{ kind: function_signature }, { kind: setter_signature }],
    precedes: { kind: function_body },
    inside: { any: [{ kind: program }, { kind: lambda_expression }] },
  }
metadata:
  fact: def
  kind: function
  fields:
    {
      NAME: name,
      TYPE: "@type_identifier",
      PARAMS: "@formal_parameter_list.@formal_parameter* + @formal_parameter_list.@optional_formal_parameters.@formal_parameter*",
      BODY: ">",
      LAST: ">",
    }
---
# final Store store = open();, in a class
id: dart-field
language: dart
rule: { kind: declaration }
metadata:
  fact: def
  kind: field
  flags: [throughout]
  each: "@initialized_identifier_list.* | @static_final_declaration_list.*"
  fields: { NAME: "0", TYPE: "/@type_identifier", VALUE: "@cascade_section.< | 1.^.-1", BODY: "1", EXTENT: "/." }
---
# final Map<Id, Row> rows = {};, at the top of a file, where no node holds the three parts of its type
id: dart-generic-variable
language: dart
rule:
  {
    any: [{ kind: initialized_identifier_list }, { kind: static_final_declaration_list }],
    inside: { kind: program },
    follows:
      { kind: type_arguments, follows: { follows: { any: [{ kind: final_builtin }, { kind: const_builtin }] } } },
  }
metadata:
  fact: def
  kind: variable
  each: "*"
  fields: { NAME: "0", TYPE: "/<.<", VALUE: "@cascade_section.< | 1.^.-1", BODY: "1", FIRST: "/<.<.<" }
---
# final Store store = open();   List<Row> rows = [];
id: dart-typed-variable
language: dart
rule:
  any: [{ kind: initialized_identifier_list }, { kind: static_final_declaration_list }]
  inside: { kind: program }
  follows:
    {
      stopBy: { not: { regex: '^\?$' } },
      any:
        [
          { kind: type_arguments },
          { kind: type_identifier, follows: { any: [{ kind: final_builtin }, { kind: const_builtin }] } },
        ],
    }
metadata:
  fact: def
  kind: variable
  each: "*"
  fields: { NAME: "0", VALUE: "@cascade_section.< | 1.^.-1", BODY: "1", FIRST: "/<.<" }
---
# final store = open();   Store? store;
id: dart-variable
language: dart
rule:
  { any: [{ kind: initialized_identifier_list }, { kind: static_final_declaration_list }], inside: { kind: program } }
metadata:
  fact: def
  kind: variable
  each: "*"
  fields: { NAME: "0", TYPE: "/<", VALUE: "@cascade_section.< | 1.^.-1", BODY: "1", FIRST: "/<" }
---
# enum Color { red }
id: dart-enum-value
language: dart
rule: { kind: enum_constant, regex: '^[\w@]' }
metadata:
  fact: def
  kind: field
  flags: [throughout, static]
  fields: { NAME: name, TYPE: ^.^.name }
---
# catch (error, stack) { … }
id: dart-caught-variable
language: dart
rule: { kind: catch_clause }
metadata:
  fact: def
  kind: variable
  flags: [hidden]
  fields: { NAME: '@catch_parameters.*', WITHIN: '@block | >' }
---
# final Store store = open();, in a function
id: dart-local
language: dart
rule: { kind: initialized_variable_definition }
metadata:
  fact: def
  kind: variable
  fields: { NAME: name, TYPE: "@type_identifier", VALUE: "@cascade_section.< | value.^.-1" }
---
# for (final row in rows) …
id: dart-loop-variable
language: dart
rule: { kind: for_loop_parts, has: { field: name, kind: identifier } }
metadata:
  fact: def
  kind: variable
  fields: { NAME: name, TYPE: "@type_identifier", EACH: "-1" }
---
# void main() { … }
id: dart-main
language: dart
rule: { kind: function_signature, has: { field: name, regex: "^main$" }, inside: { kind: program } }
metadata:
  fact: entry
---
# test('saves', () { … });
id: dart-test
language: dart
rule: { kind: expression_statement, regex: '^(test|testWidgets|group)\(\s*["'']' }
metadata:
  fact: def
  kind: function
  flags: [unbound, test]
  fields: { NAME: 1.0.0.0, VALUE: 1.0.0.1.0, BODY: 1.0.0.1.0.body }
---
# external int count();
id: dart-external-function
language: dart
rule: { kind: function_signature, inside: { kind: program }, not: { precedes: { kind: function_body } } }
metadata:
  fact: def
  kind: function
  fields:
    {
      NAME: name,
      TYPE: "@type_identifier",
      PARAMS: "@formal_parameter_list.@formal_parameter* + @formal_parameter_list.@optional_formal_parameters.@formal_parameter*",
    }
