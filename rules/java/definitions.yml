# class Store extends Base implements Saver
id: java-class
language: java
rule: { kind: class_declaration }
metadata:
  fact: def
  kind: class
  fields: { NAME: name, EXTENDS: superclass.0, IMPLEMENTS: interfaces.0.*, OUTSIDE: superclass + interfaces, BODY: body }
---
# record Row(int id) implements Saved
id: java-record
language: java
rule: { kind: record_declaration }
metadata:
  fact: def
  kind: class
  fields: { NAME: name, IMPLEMENTS: interfaces.0.*, BODY: body }
---
# interface Saver extends Closeable   @interface Marker
id: java-interface
language: java
rule: { any: [{ kind: interface_declaration }, { kind: annotation_type_declaration }] }
metadata:
  fact: def
  kind: interface
  fields: { NAME: name, EXTENDS: "@extends_interfaces.0.*", BODY: body }
---
# enum Colour { RED }
id: java-enum
language: java
rule: { kind: enum_declaration }
metadata:
  fact: def
  kind: enum
  fields: { NAME: name, IMPLEMENTS: interfaces.0.*, BODY: body }
---
# RED
id: java-enum-constant
language: java
rule: { kind: enum_constant }
metadata:
  fact: def
  kind: field
  flags: [throughout]
  fields: { NAME: name, TYPE: ^.^.name, BODY: body }
---
# Store(Path path) { … }
id: java-constructor
language: java
rule: { any: [{ kind: constructor_declaration }, { kind: compact_constructor_declaration }] }
metadata:
  fact: def
  kind: method
  flags: [constructs]
  fields: { NAME: name, PARAMS: parameters.* | ^.^.parameters.*, BODY: body }
---
# public static void main(String[] args)
id: java-main
language: java
rule:
  {
    kind: method_declaration,
    regex: '^(@[\w.]+(\([^)]*\))?\s+|(public|final)\s+)*static\s+((public|final)\s+)*void\s+main\s*\(',
  }
metadata:
  fact: def
  kind: method
  flags: [static, entry]
  fields: { NAME: name, PARAMS: parameters.*, BODY: body }
---
# Id save(Row row);
id: java-abstract-method
language: java
rule: { any: [{ kind: method_declaration }, { kind: annotation_type_element_declaration }], regex: ";$" }
metadata:
  fact: def
  kind: method
  flags: [abstract]
  fields: { NAME: name, PARAMS: parameters.*, TYPE: type }
---
# private static void reset() {}
id: java-private-static-method
language: java
rule: { kind: method_declaration, has: { kind: modifiers, regex: '\bprivate\s[\w\s]*static\b|\bstatic\s[\w\s]*private\b' } }
metadata:
  fact: def
  kind: method
  flags: [static, private]
  fields: { NAME: name, PARAMS: parameters.*, TYPE: type, BODY: body }
---
# private void flush() {}
id: java-private-method
language: java
rule: { kind: method_declaration, has: { kind: modifiers, has: { regex: ^private$ } } }
metadata:
  fact: def
  kind: method
  flags: [private]
  fields: { NAME: name, PARAMS: parameters.*, TYPE: type, BODY: body }
---
# static Store open()
id: java-static-method
language: java
rule: { kind: method_declaration, regex: '^(@[\w.]+(\([^)]*\))?\s+|\w+\s+)*static\s' }
metadata:
  fact: def
  kind: method
  flags: [static]
  fields: { NAME: name, PARAMS: parameters.*, TYPE: type, BODY: body }
---
# Id save(Row row) { … }
id: java-method
language: java
rule: { kind: method_declaration }
metadata:
  fact: def
  kind: method
  fields: { NAME: name, PARAMS: parameters.*, TYPE: type, BODY: body }
---
# <T extends Row>
id: java-type-parameter
language: java
rule: { kind: type_parameter }
metadata:
  fact: def
  kind: type_parameter
  fields: { NAME: "@type_identifier", TYPE: "@type_bound.0" }
---
# private boolean debug;
id: java-private-field
language: java
rule: { kind: field_declaration, has: { kind: modifiers, has: { regex: ^private$ } } }
metadata:
  fact: def
  kind: field
  flags: [throughout, private]
  each: declarator*
  fields: { NAME: name, TYPE: dimensions | /type, VALUE: value, EXTENT: / }
---
# private Store store = open();
id: java-field
language: java
rule: { any: [{ kind: field_declaration }, { kind: constant_declaration }] }
metadata:
  fact: def
  kind: field
  flags: [throughout]
  each: declarator*
  fields: { NAME: name, TYPE: dimensions | /type, VALUE: value, EXTENT: / }
---
# record Row(int id) gives the method id()
id: java-record-component
language: java
rule: { kind: formal_parameter, inside: { kind: formal_parameters, inside: { kind: record_declaration } } }
metadata:
  fact: def
  kind: method
  flags: [hidden]
  needs: '\brecord\s'
  fields: { NAME: name, TYPE: type }
---
# … and the field id
id: java-record-field
language: java
rule: { kind: formal_parameters, inside: { kind: record_declaration } }
metadata:
  fact: def
  kind: field
  flags: [hidden, throughout, member]
  needs: '\brecord\s'
  each: "@formal_parameter*"
  fields: { NAME: name, TYPE: type }
---
# Colour.values(), which every enum has
id: java-enum-values
language: java
rule: { kind: enum_body, not: { regex: '[\]>] values\(' } }
metadata:
  fact: def
  kind: method
  flags: [hidden, static]
  fields: { ENUM: ^.name }
  set: { NAME: values, TYPE: "() => {ENUM}[]", VALUE: "null" }
---
# Colour.valueOf("RED"), unless the enum has an overload of its own
id: java-enum-value-of
language: java
rule: { kind: enum_body_declarations, not: { regex: '\w valueOf\(' } }
metadata:
  fact: def
  kind: method
  flags: [hidden, static]
  fields: { ENUM: ^.^.name }
  set: { NAME: valueOf, TYPE: "(String) => {ENUM}", VALUE: "null" }
---
# x instanceof Pair(Store store, int count)
id: java-record-pattern-variable
language: java
rule: { kind: record_pattern_component }
metadata:
  fact: def
  kind: variable
  fields: { NAME: -1, TYPE: 0 }
---
# var store = open();   Store store;   With brackets after the name, its type is not known.
id: java-variable
language: java
rule: { kind: local_variable_declaration }
metadata:
  fact: def
  kind: variable
  each: declarator*
  fields: { NAME: name, TYPE: dimensions | /type, VALUE: value }
---
# for (Row row : rows)
id: java-loop-variable
language: java
rule: { kind: enhanced_for_statement }
metadata:
  fact: def
  kind: variable
  fields: { NAME: name, TYPE: type, EACH: value, WITHIN: body }
---
# if (x instanceof Store store) …, whose name ends with the statement
id: java-tested-variable
language: java
rule:
  kind: instanceof_expression
  has: { field: name, kind: identifier }
  inside:
    { stopBy: { not: { any: [{ kind: binary_expression }, { kind: parenthesized_expression }] } }, kind: if_statement }
metadata:
  fact: def
  kind: variable
  fields: { NAME: name, TYPE: right, WITHIN: ^if_statement, OUTSIDE: ^if_statement.alternative }
---
# if (!(x instanceof Store store)) return;
id: java-guarded-variable
language: java
rule:
  kind: instanceof_expression
  has: { field: name, kind: identifier }
  inside:
    kind: parenthesized_expression
    inside: { kind: unary_expression, inside: { kind: parenthesized_expression, inside: { kind: if_statement } } }
metadata:
  fact: def
  kind: variable
  fields: { NAME: name, TYPE: right, LAST: ^if_statement.consequence }
---
# if (!(x instanceof Store store) || store.isShut()) return;
id: java-guarded-or-variable
language: java
rule:
  kind: instanceof_expression
  has: { field: name, kind: identifier }
  inside:
    kind: parenthesized_expression
    inside:
      kind: unary_expression
      inside:
        kind: binary_expression
        has: { field: operator, regex: '^\|\|$' }
        inside: { stopBy: { not: { any: [{ kind: binary_expression }, { kind: parenthesized_expression }] } }, kind: if_statement }
metadata:
  fact: def
  kind: variable
  flags: [onward]
  fields: { NAME: name, TYPE: right, WITHIN: ^if_statement.^, OUTSIDE: ^if_statement.consequence }
---
# x instanceof Store store ? store : null
id: java-chosen-variable
language: java
rule:
  kind: instanceof_expression
  has: { field: name, kind: identifier }
  inside:
    stopBy: { not: { any: [{ kind: binary_expression }, { kind: parenthesized_expression }] } }
    kind: ternary_expression
    field: condition
metadata:
  fact: def
  kind: variable
  fields: { NAME: name, TYPE: right, WITHIN: ^ternary_expression, OUTSIDE: ^ternary_expression.alternative }
---
# case Store store: …
id: java-case-variable
language: java
rule: { kind: type_pattern, inside: { inside: { kind: switch_label, inside: { kind: switch_block_statement_group } } } }
metadata:
  fact: def
  kind: variable
  fields: { NAME: -1, TYPE: 0, WITHIN: ^switch_block_statement_group }
---
# try (Store store = open())   x instanceof Store store   case Store store ->
id: java-pattern-variable
language: java
rule: { any: [{ kind: resource }, { kind: instanceof_expression }, { kind: type_pattern }] }
metadata:
  fact: def
  kind: variable
  fields: { NAME: "name | @type_identifier.>", TYPE: type | right | 0, VALUE: value }
---
# catch (Failure failure)
id: java-caught-variable
language: java
rule: { kind: catch_formal_parameter }
metadata:
  fact: def
  kind: variable
  fields: { NAME: name, TYPE: "@catch_type", WITHIN: ^ }
