# { … }   for (…) …
id: dart-block
language: dart
rule: { any: [{ kind: block }, { kind: for_statement }] }
metadata:
  fact: scope
  kind: block
---
# (row) => …
id: dart-literal
language: dart
rule: { kind: function_expression }
metadata:
  fact: scope
  kind: function
  fields: { PARAMS: parameters.@formal_parameter* + parameters.@optional_formal_parameters.@formal_parameter* }
---
# extension Rows on Store { … }
id: dart-extension-body
language: dart
rule: { kind: extension_body }
metadata:
  fact: scope
  kind: extension
  fields: { OWNER: ^.class }
---
# {this.rows}
id: dart-optional-field-parameter
language: dart
rule:
  kind: formal_parameter
  has: { any: [{ kind: constructor_param }, { kind: super_formal_parameter }] }
  inside: { kind: optional_formal_parameters }
  not: { follows: { regex: "^required$" } }
metadata:
  fact: param
  flags: [optional]
  set: { NAME: _ }
---
# this.rows, which takes an argument but names a field
id: dart-field-parameter
language: dart
rule: { kind: formal_parameter, has: { any: [{ kind: constructor_param }, { kind: super_formal_parameter }] } }
metadata:
  fact: param
  set: { NAME: _ }
---
# {int size = 1}   [Row? row]
id: dart-optional-parameter
language: dart
rule: { kind: formal_parameter, inside: { kind: optional_formal_parameters }, not: { follows: { regex: "^required$" } } }
metadata:
  fact: param
  flags: [optional]
  fields: { NAME: "name | @identifier", TYPE: "@type_identifier" }
---
# Row row   row
id: dart-parameter
language: dart
rule: { kind: formal_parameter }
metadata:
  fact: param
  fields: { NAME: "name | @identifier", TYPE: "@type_identifier" }
---
# import 'package:app/store.dart' as db;
id: dart-prefixed-import
language: dart
rule: { kind: import_specification, has: { kind: identifier } }
metadata:
  fact: import
  fields: { MODULE: 0.@uri | 0, ALIAS: "@identifier" }
---
# import 'store.dart' show Store, open;
id: dart-named-import
language: dart
rule: { kind: import_specification, has: { kind: combinator, regex: ^show } }
metadata:
  fact: import
  each: "@combinator.*"
  fields: { MODULE: /0.@uri, NAME: . }
---
# import 'store.dart';
id: dart-import
language: dart
rule: { kind: import_specification }
metadata:
  fact: import
  flags: [wildcard]
  fields: { MODULE: 0.@uri }
---
# export 'store.dart' show Store;
id: dart-named-export
language: dart
rule: { kind: library_export, has: { kind: combinator, regex: ^show } }
metadata:
  fact: import
  flags: [exported]
  each: "@combinator.*"
  fields: { MODULE: /0.@uri, NAME: . }
---
# export 'store.dart';   part 'rows.dart';
id: dart-export
language: dart
rule: { any: [{ kind: library_export }, { kind: part_directive }] }
metadata:
  fact: import
  flags: [exported, wildcard]
  fields: { MODULE: "0.@uri | @uri" }
---
# The `if (dart.library.html) 'web.dart'` of an import or an export names what other platforms have in its place.
id: dart-condition
language: dart
rule: { kind: configuration_uri }
metadata:
  fact: condition
  fields: { WITHIN: ., TEST: "@configuration_uri_condition" }
---
# import 'io.dart' if (dart.library.html) 'web.dart' as net;
id: dart-conditional-prefixed-import
language: dart
rule: { kind: configuration_uri, inside: { inside: { kind: import_specification, has: { kind: identifier } } } }
metadata:
  fact: import
  fields: { MODULE: "@uri", ALIAS: ^.^.@identifier }
---
# export 'io.dart' if (dart.library.html) 'web.dart' show connect;
id: dart-conditional-named-export
language: dart
rule: { kind: configuration_uri, inside: { inside: { kind: library_export, has: { kind: combinator, regex: ^show } } } }
metadata:
  fact: import
  flags: [exported]
  each: ^.^.@combinator.*
  fields: { MODULE: /@uri, NAME: . }
---
# import 'io.dart' if (dart.library.html) 'web.dart' show connect;
id: dart-conditional-named-import
language: dart
rule: { kind: configuration_uri, inside: { inside: { has: { kind: combinator, regex: ^show } } } }
metadata:
  fact: import
  each: ^.^.@combinator.*
  fields: { MODULE: /@uri, NAME: . }
---
# export 'io.dart' if (dart.library.html) 'web.dart';
id: dart-conditional-export
language: dart
rule: { kind: configuration_uri, inside: { inside: { kind: library_export } } }
metadata:
  fact: import
  flags: [exported, wildcard]
  fields: { MODULE: "@uri" }
---
# import 'io.dart' if (dart.library.html) 'web.dart';
id: dart-conditional-import
language: dart
rule: { kind: configuration_uri }
metadata:
  fact: import
  flags: [wildcard]
  fields: { MODULE: "@uri" }
---
# part 'rows.dart';   part of 'store.dart';, which share their names
id: dart-part
language: dart
rule: { kind: uri, inside: { any: [{ kind: part_directive }, { kind: part_of_directive }] } }
metadata:
  fact: import
  flags: [wildcard]
  fields: { MODULE: . }
---
# class Store { … }, as all that stands at the top of a file
id: dart-declaration
language: dart
rule:
  any:
    [
      { kind: class_definition },
      { kind: mixin_declaration },
      { kind: enum_declaration },
      { kind: type_alias },
      { kind: function_signature },
      { kind: getter_signature },
      { kind: initialized_identifier_list },
      { kind: static_final_declaration_list },
    ]
  inside: { kind: program }
metadata:
  fact: export
  fields: { DECLARATION: . }
