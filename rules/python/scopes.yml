# lambda row: row.id
id: py-lambda
language: python
rule: { kind: lambda }
metadata:
  fact: scope
  kind: function
  fields: { PARAMS: parameters.*, RESULT: body }
---
# global store
id: py-global
language: python
rule: { kind: global_statement }
metadata:
  fact: outer
  kind: file
  each: "*"
  fields: { NAME: . }
---
# nonlocal store
id: py-nonlocal
language: python
rule: { kind: nonlocal_statement }
metadata:
  fact: outer
  kind: enclosing
  each: "*"
  fields: { NAME: . }
---
# return store
id: py-return
language: python
rule: { kind: return_statement }
metadata:
  fact: return
  fields: { VALUE: 0 }
---
# yield row, which makes the function give a run of them
id: py-yield
language: python
rule: { kind: yield, inside: { kind: expression_statement } }
metadata:
  fact: return
  fields: { VALUE: . }
---
# *rows   *rows: Row
id: py-rest-parameter
language: python
rule: { any: [{ kind: list_splat_pattern }, { kind: typed_parameter }], regex: '^\*\w' }
metadata:
  fact: param
  flags: [rest]
  fields: { NAME: 0.0 | 0, TYPE: type }
---
# **options
id: py-keywords-parameter
language: python
rule: { any: [{ kind: dictionary_splat_pattern }, { kind: typed_parameter }], regex: '^\*\*' }
metadata:
  fact: param
  flags: [rest, collected]
  fields: { NAME: 0.0 | 0 }
  set: { TYPE: dict }
---
# row
id: py-bare-parameter
language: python
rule: { kind: identifier }
metadata:
  fact: param
  fields: { NAME: . }
---
# row: Row = None
id: py-parameter
language: python
rule: { any: [{ kind: typed_parameter }, { kind: default_parameter }, { kind: typed_default_parameter }] }
metadata:
  fact: param
  fields: { NAME: name | 0, TYPE: type, VALUE: value }
---
# self.store = …
id: py-attribute-target
language: python
rule: { kind: attribute, regex: '^(self|cls)\.\w+$' }
metadata:
  fact: pattern
  kind: member
  fields: { OF: object, NAME: attribute }
---
# other.store = …   table[key] = …
id: py-foreign-target
language: python
rule: { any: [{ kind: attribute }, { kind: subscript }] }
metadata:
  fact: pattern
  kind: ignore
---
# a, b = …
id: py-tuple-target
language: python
rule:
  { any: [{ kind: pattern_list }, { kind: tuple_pattern }, { kind: list_pattern }, { kind: tuple }, { kind: list }] }
metadata:
  fact: pattern
  kind: tuple
  fields: { ITEMS: "*", REST: "@list_splat_pattern | @list_splat" }
---
# *rest = …
id: py-starred-target
language: python
rule: { any: [{ kind: list_splat_pattern }, { kind: list_splat }] }
metadata:
  fact: pattern
  kind: opaque
  fields: { OF: 0 }
---
# import a.b as c
id: py-aliased-import
language: python
rule: { kind: aliased_import, inside: { kind: import_statement } }
metadata:
  fact: import
  fields: { MODULE: name, ALIAS: alias }
---
# import a.b
# It binds `a`, and depends on `a.b`.
id: py-plain-import
language: python
rule: { kind: import_statement }
metadata:
  fact: import
  flags: [root]
  each: "@dotted_name*"
  fields: { PATH: . }
---
# from a import *
id: py-wildcard-import
language: python
rule: { kind: import_from_statement, regex: '\*$' }
metadata:
  fact: import
  flags: [wildcard]
  fields: { MODULE: module_name }
---
# from .a import b as c
id: py-named-import
language: python
rule: { kind: import_from_statement }
metadata:
  fact: import
  each: name*
  fields: { MODULE: /module_name, NAME: name | ., ALIAS: alias }
---
# __all__ = ["save"], in a file that does not go on to change it
id: py-offered-names
language: python
rule:
  kind: assignment
  regex: '^__all__\s*(:[^=]*)?=\s*[\[(](\s|,|#[^\n]*\n|"\w+"|''\w+'')*[\])]$'
  inside: { kind: expression_statement, inside: { kind: module } }
metadata:
  fact: export
  flags: [wildcard]
  needs: '(?<![^])(?=[^]*__all__)(?![^]*__all__(\.| *\+| = __all__))'
  each: right.@string*
  fields: { ALIAS: . }
