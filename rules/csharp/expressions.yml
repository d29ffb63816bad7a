# "a"   $"{a}"   "a" + b   nameof(a)
id: csharp-string
language: csharp
rule:
  any:
    - kind: string_literal
    - kind: verbatim_string_literal
    - kind: raw_string_literal
    - kind: interpolated_string_expression
    - { kind: binary_expression, regex: '^\$?"|"$', has: { field: operator, regex: '^\+$' } }
    - { kind: invocation_expression, regex: '^nameof\([\w.]*\)$' }
metadata:
  fact: expr
  kind: builtin
  set: { NAME: String }
---
# base.Save(row)
id: csharp-base-call
language: csharp
rule: { kind: invocation_expression, regex: '^base\.', has: { field: function, regex: '^base\.\w+(<[^()]*>)?$' } }
metadata:
  fact: expr
  kind: call
  fields: { NAME: function.name.0 | function.name, TYPE_ARGS: function.name.1.*, ARGS: arguments.* }
  set: { OF: super }
---
# store.Save<Row>(row)
id: csharp-member-call
language: csharp
rule: { kind: invocation_expression, has: { field: function, kind: member_access_expression } }
metadata:
  fact: expr
  kind: call
  fields:
    { OF: function.expression, NAME: function.name.0 | function.name, TYPE_ARGS: function.name.1.*, ARGS: arguments.* }
---
# store?.Save(row)
id: csharp-conditional-call
language: csharp
rule: { kind: invocation_expression, has: { field: function, kind: conditional_access_expression } }
metadata:
  fact: expr
  kind: call
  fields:
    {
      OF: function.condition,
      NAME: function.-1.name.0 | function.-1.name,
      TYPE_ARGS: function.-1.name.1.*,
      ARGS: arguments.*,
    }
---
# Save<Row>(row)
id: csharp-call
language: csharp
rule: { kind: invocation_expression, has: { field: function, any: [{ kind: identifier }, { kind: generic_name }] } }
metadata:
  fact: expr
  kind: call
  fields: { NAME: function.0 | function, TYPE_ARGS: function.1.*, ARGS: arguments.* }
---
# : this(path)
id: csharp-own-constructor-call
language: csharp
rule: { kind: constructor_initializer, regex: '^:\s*this' }
metadata:
  fact: expr
  kind: call
  fields: { ARGS: 0.* }
  set: { OF: self }
---
# : base(path)
id: csharp-base-constructor-call
language: csharp
rule: { kind: constructor_initializer }
metadata:
  fact: expr
  kind: call
  fields: { ARGS: 0.* }
  set: { OF: super }
---
# class Store(IDb db) : Base(db)
id: csharp-primary-base-call
language: csharp
rule: { kind: argument_list, inside: { any: [{ kind: base_list }, { kind: primary_constructor_base_type }] } }
metadata:
  fact: expr
  kind: new
  fields: { OF: <, ARGS: "*" }
---
# record Row(int Id) : Entity(Id)
id: csharp-record-base
language: csharp
rule: { kind: primary_constructor_base_type }
metadata:
  fact: expr
  kind: same
  fields: { OF: 0 }
---
# new Store(path) { Size = 1 }
id: csharp-new
language: csharp
rule: { kind: object_creation_expression }
metadata:
  fact: expr
  kind: new
  fields: { OF: type, ARGS: arguments.* }
---
# Store store = new(path);   Store Store { get; } = new();
id: csharp-declared-new
language: csharp
rule:
  {
    kind: implicit_object_creation_expression,
    inside: { any: [{ kind: variable_declarator }, { kind: property_declaration }] },
  }
metadata:
  fact: expr
  kind: new
  fields: { WANTED: ^.type | ^.^.type, ARGS: 0.* }
  set: { OF: "{WANTED}" }
---
# Store Open() => new(path);   return new(path);
id: csharp-returned-new
language: csharp
rule:
  kind: implicit_object_creation_expression
  inside:
    any: [{ kind: arrow_expression_clause }, { kind: return_statement }]
    not:
      {
        inside:
          {
            any:
              [{ kind: lambda_expression }, { kind: anonymous_method_expression }, { kind: local_function_statement }],
            stopBy: end,
          },
      }
metadata:
  fact: expr
  kind: new
  fields: { WANTED: ^.^.type | ^method_declaration.returns | ^property_declaration.type, ARGS: 0.* }
  set: { OF: "{WANTED}" }
---
# new Rules { rule => rule.Check() }, where each item is given to the type's Add
id: csharp-added-function
language: csharp
rule:
  kind: lambda_expression
  inside: { kind: initializer_expression, inside: { kind: object_creation_expression } }
metadata:
  fact: expected
  fields: { VALUE: ., COLLECTION: ^.^.type }
  set: { OF: "{COLLECTION}.Add$argument" }
---
# (id, out var row), as the row that the call looks up
id: csharp-looked-up
language: csharp
rule: { kind: argument_list, inside: { kind: invocation_expression } }
metadata:
  fact: expr
  kind: item
  fields: { OF: ^.function.expression }
---
# row is not null && kind is Kind.A or Kind.B, where the grammar takes the last name for a member of the whole test
id: csharp-stray-member
language: csharp
rule: { kind: member_access_expression, has: { field: expression, kind: is_pattern_expression } }
metadata:
  fact: expr
  kind: member
  fields: { NAME: name }
---
# base.Rows
id: csharp-base-member
language: csharp
rule: { kind: member_access_expression, regex: '^base\.\w+$' }
metadata:
  fact: expr
  kind: member
  fields: { NAME: name }
  set: { OF: super }
---
# App.List<Row>
id: csharp-qualified-generic
language: csharp
rule: { any: [{ kind: qualified_name }, { kind: member_access_expression }], has: { field: name, kind: generic_name } }
metadata:
  fact: expr
  kind: item
  fields: { HOLDER: 0, LAST: name.0, ITEMS: name.1.* }
  set: { OF: "{HOLDER}.{LAST}" }
---
# Open().Rows   store?.Rows
id: csharp-member
language: csharp
rule:
  any:
    - kind: member_access_expression
    - kind: qualified_name
    - { kind: conditional_access_expression, has: { kind: member_binding_expression } }
metadata:
  fact: expr
  kind: member
  fields: { OF: expression | 0, NAME: name | -1.name }
---
# global::App
id: csharp-global-name
language: csharp
rule: { kind: alias_qualified_name, regex: '^global\b' }
metadata:
  fact: expr
  kind: module
  fields: { MODULE: name }
---
# wire::Input, after using wire = App.Wire;
id: csharp-aliased-name
language: csharp
rule: { kind: alias_qualified_name }
metadata:
  fact: expr
  kind: member
  flags: [qualified]
  fields: { OF: 0, NAME: name }
---
# größe   @class
id: csharp-name
language: csharp
rule: { kind: identifier }
metadata:
  fact: expr
  kind: name
---
# Save(size: 1)
id: csharp-named-argument
language: csharp
rule: { kind: argument, regex: '^\w+\s*:[^:]', inside: { kind: argument_list } }
metadata:
  fact: expr
  kind: named
  fields: { NAME: name, OF: -1 }
---
# int?   DateTime?
id: csharp-nullable-value
language: csharp
rule: { kind: nullable_type, regex: '^(bool|char|s?byte|u?short|u?int|u?long|float|double|decimal|DateTime(Offset)?|TimeSpan|Guid)\?$' }
metadata:
  fact: expr
  kind: item
  fields: { ITEMS: type }
  set: { OF: Nullable }
---
# a == b   !a   x is Row   true
id: csharp-boolean
language: csharp
rule:
  any:
    - { kind: binary_expression, has: { field: operator, regex: '^([=!<>]=|[<>]|&&|\|\|)$' } }
    - { kind: prefix_unary_expression, regex: "^!" }
    - kind: is_pattern_expression
    - kind: boolean_literal
metadata:
  fact: expr
  kind: builtin
  set: { NAME: bool }
---
# new Box { Size = 1, Inner = { Size = 2 } }
id: csharp-initialised-member
language: csharp
rule:
  kind: assignment_expression
  has: { field: left, kind: identifier }
  inside:
    kind: initializer_expression
    inside: { any: [{ kind: object_creation_expression }, { kind: implicit_object_creation_expression }, { kind: assignment_expression }] }
metadata:
  fact: expr
  kind: member
  fields: { OF: ^.^, NAME: left }
---
# box is { Size: 1 }
id: csharp-matched-member
language: csharp
rule: { kind: subpattern, regex: '^\w+\s*:', inside: { kind: property_pattern_clause } }
metadata:
  fact: expr
  kind: member
  fields: { OF: ^.^, NAME: 0 }
---
# Box { Size: 1 }, as a pattern
id: csharp-typed-pattern
language: csharp
rule: { kind: recursive_pattern, has: { field: type, regex: . } }
metadata:
  fact: expr
  kind: instance
  fields: { TYPE: type }
---
# box is { Inner: { Size: 1 } }
id: csharp-inner-pattern
language: csharp
rule: { kind: recursive_pattern, inside: { kind: subpattern } }
metadata:
  fact: expr
  kind: same
  fields: { OF: ^ }
---
# box is { Size: 1 }   box switch { { Size: 1 } => … }
id: csharp-outer-pattern
language: csharp
rule: { kind: recursive_pattern, inside: { any: [{ kind: is_pattern_expression }, { kind: switch_expression_arm }] } }
metadata:
  fact: expr
  kind: same
  fields: { OF: ^.expression | ^.^.0 }
---
# (x)   await x   x!   ref x   Row?   row with { … }
id: csharp-unchanged
language: csharp
rule:
  any:
    [
      { kind: argument },
      { kind: parenthesized_expression },
      { kind: await_expression },
      { kind: postfix_unary_expression },
      { kind: prefix_unary_expression },
      { kind: assignment_expression },
      { kind: with_expression },
      { kind: nullable_type },
      { kind: ref_type },
      { kind: scoped_type },
      { kind: tuple_element },
    ]
metadata:
  fact: expr
  kind: same
  fields: { OF: type | 0 }
---
# (Store) x   x as Store   default(Store)   out Store store   new Store[3]
id: csharp-cast
language: csharp
rule:
  {
    any:
      [
        { kind: cast_expression },
        { kind: as_expression },
        { kind: default_expression },
        { kind: declaration_expression },
        { kind: array_creation_expression },
      ],
  }
metadata:
  fact: expr
  kind: instance
  fields: { TYPE: type | right }
---
# a + b
id: csharp-arithmetic
language: csharp
rule: { kind: binary_expression, has: { field: operator, regex: '^[-+*/%&|^]$' } }
metadata:
  fact: expr
  kind: arithmetic
  fields: { ITEMS: left + right }
---
# a ?? b   c ? a : b   x switch { … => a }
id: csharp-either
language: csharp
rule: { any: [{ kind: binary_expression }, { kind: conditional_expression }, { kind: switch_expression }] }
metadata:
  fact: expr
  kind: union
  fields: { ITEMS: "consequence | left + alternative | right | @switch_expression_arm*.-1" }
---
# (id, row)   (int Id, Row Row)
id: csharp-tuple
language: csharp
rule: { any: [{ kind: tuple_expression }, { kind: tuple_type }] }
metadata:
  fact: expr
  kind: tuple
  fields: { ITEMS: "*" }
---
# Row[]   new[] { row }
id: csharp-array
language: csharp
rule: { any: [{ kind: array_type }, { kind: implicit_array_creation_expression }] }
metadata:
  fact: expr
  kind: list
  fields: { ITEMS: type | 0.* }
---
# [first, second]
id: csharp-collection
language: csharp
rule: { kind: element_binding_expression, inside: { kind: argument } }
metadata:
  fact: expr
  kind: list
  fields: { ITEMS: "*" }
---
# rows[i]   rows?[i]
id: csharp-subscript
language: csharp
rule: { any: [{ kind: element_access_expression }, { kind: conditional_access_expression }] }
metadata:
  fact: expr
  kind: item
  fields: { OF: expression | condition }
---
# Func<Row, int>
id: csharp-func
language: csharp
rule: { kind: generic_name, regex: "^Func<" }
metadata:
  fact: expr
  kind: function
  fields: { PARAMS: 1.*.<, TYPE: 1.-1 }
---
# Action<Row>   Predicate<Row>
id: csharp-action
language: csharp
rule: { kind: generic_name, regex: "^(Action|Predicate)<" }
metadata:
  fact: expr
  kind: function
  fields: { PARAMS: 1.* }
---
# delegate Row Maker(int id);, as the type that it names
id: csharp-delegate-type
language: csharp
rule: { kind: parameter_list }
metadata:
  fact: expr
  kind: function
  fields: { PARAMS: "@parameter*", TYPE: ^.type }
---
# List<Row>
id: csharp-generic
language: csharp
rule: { kind: generic_name }
metadata:
  fact: expr
  kind: item
  fields: { OF: 0, ITEMS: 1.* }
---
# 1UL
id: csharp-unsigned-long
language: csharp
rule: { kind: integer_literal, regex: "([uU][lL]|[lL][uU])$" }
metadata:
  fact: expr
  kind: builtin
  set: { NAME: ulong }
---
# 1U
id: csharp-unsigned
language: csharp
rule: { kind: integer_literal, regex: "[uU]$" }
metadata:
  fact: expr
  kind: builtin
  set: { NAME: uint }
---
# 1L
id: csharp-long
language: csharp
rule: { kind: integer_literal, regex: "[lL]$" }
metadata:
  fact: expr
  kind: builtin
  set: { NAME: long }
---
# 1
id: csharp-int
language: csharp
rule: { kind: integer_literal }
metadata:
  fact: expr
  kind: builtin
  set: { NAME: int }
---
# 1.5f
id: csharp-float
language: csharp
rule: { kind: real_literal, regex: "[fF]$" }
metadata:
  fact: expr
  kind: builtin
  set: { NAME: float }
---
# 1.5m
id: csharp-decimal
language: csharp
rule: { kind: real_literal, regex: "[mM]$" }
metadata:
  fact: expr
  kind: builtin
  set: { NAME: decimal }
---
# 1.5
id: csharp-double
language: csharp
rule: { kind: real_literal }
metadata:
  fact: expr
  kind: builtin
  set: { NAME: double }
---
# 'a'
id: csharp-char
language: csharp
rule: { kind: character_literal }
metadata:
  fact: expr
  kind: builtin
  set: { NAME: char }
---
# null
id: csharp-null
language: csharp
rule: { kind: null_literal }
metadata:
  fact: expr
  kind: builtin
  set: { NAME: "null" }
---
# typeof(Row)
id: csharp-typeof
language: csharp
rule: { kind: typeof_expression }
metadata:
  fact: expr
  kind: builtin
  set: { NAME: Type }
---
# rows.Select(Parse)   rows.ForEach(store.Save)
id: csharp-method-group
language: csharp
rule: { kind: argument, regex: '^([\w.]+\.)?[A-Z]\w*$', not: { inside: { inside: { regex: '^nameof\(' } } } }
metadata:
  fact: use
  fields: { OF: 0.expression, NAME: 0.name | 0 }
---
# store.Saved += OnSaved   store.Check = IsValid
id: csharp-event-handler
language: csharp
rule:
  {
    kind: assignment_expression,
    regex: '([+-]=\s*([\w.]+\.)?[A-Za-z]| = ([\w.]+\.)?[A-Z])\w*$',
    has: { field: right, any: [{ kind: identifier }, { kind: member_access_expression }] },
  }
metadata:
  fact: use
  fields: { OF: right.expression, NAME: right.name | right }
