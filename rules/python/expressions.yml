# super(Base, self), which starts above some class other than the one around it
id: py-skipping-super
language: python
rule:
  kind: call
  regex: '^super\(\w+,[^()]*\)$'
  all:
    - has: { field: arguments, has: { nthChild: 1, pattern: $CLASS } }
    - not: { inside: { stopBy: end, kind: class_definition, has: { field: name, pattern: $CLASS } } }
metadata:
  fact: expr
  kind: unknown
---
# super()
id: py-super
language: python
rule: { kind: call, regex: '^super\([^()]*\)$' }
metadata:
  fact: expr
  kind: super
---
# type(self)   self.__class__
id: py-own-class
language: python
rule: { any: [{ kind: call }, { kind: attribute }], regex: '^(type\(self\)|self\.__class__)$' }
metadata:
  fact: expr
  kind: selftype
---
# cast(Store, x)
id: py-cast
language: python
rule: { kind: call, regex: '^(t\.|typing\.)?cast\(', has: { field: function, regex: '^(t\.|typing\.)?cast$' } }
metadata:
  fact: expr
  kind: instance
  fields: { TYPE: arguments.0 }
---
# self.__class__(rows), which a proxy or a mock overrides, as it cannot type(self)
id: py-own-class-call
language: python
rule: { kind: call, has: { field: function, regex: '^self\.__class__$' } }
metadata:
  fact: expr
  kind: call
  flags: [doubtful]
  needs: '__class__\('
  fields: { OF: function, ARGS: arguments.* }
---
# store.save(row)
id: py-call
language: python
rule: { kind: call }
metadata:
  fact: expr
  kind: call
  fields: { OF: function, ARGS: arguments.* }
---
# @cached
id: py-bare-decorator
language: python
rule: { kind: decorator, regex: '^@[\w.]+\s*(#.*)?$' }
metadata:
  fact: expr
  kind: call
  fields: { OF: 0 }
---
# open().store
id: py-member
language: python
rule: { kind: attribute }
metadata:
  fact: expr
  kind: member
  fields: { OF: object, NAME: attribute }
---
# größe
id: py-name
language: python
rule: { kind: identifier }
metadata:
  fact: expr
  kind: name
---
# (x)   await x   the wrapper of an annotation
id: py-unchanged
language: python
rule: { any: [{ kind: parenthesized_expression }, { kind: await }, { kind: type }] }
metadata:
  fact: expr
  kind: same
  fields: { OF: 0 }
---
# a = b = value   (a := value)
id: py-last-value
language: python
rule: { any: [{ kind: assignment }, { kind: named_expression }] }
metadata:
  fact: expr
  kind: same
  fields: { OF: right | value }
---
# a if c else b   a or b
id: py-choice
language: python
rule: { any: [{ kind: conditional_expression }, { kind: boolean_operator }] }
metadata:
  fact: expr
  kind: union
  fields: { ITEMS: 0 + -1 }
---
# A | None
id: py-union
language: python
rule: { any: [{ kind: union_type }, { kind: binary_operator }] }
metadata:
  fact: expr
  kind: union
  where: type
  fields: { ITEMS: "*" }
---
# "Store"
id: py-quoted-type
language: python
rule: { kind: string }
metadata:
  fact: expr
  kind: quoted
  where: type
  fields: { OF: "@string_content" }
---
# Part: TypeAlias = "Row"
id: py-alias-text
language: python
rule:
  kind: string
  inside: { stopBy: { not: { any: [{ kind: binary_operator }, { kind: parenthesized_expression }] } }, kind: assignment, regex: '^\w+\s*:\s*(\w+\.)?TypeAlias\b' }
metadata:
  fact: expr
  kind: quoted
  needs: TypeAlias
  fields: { OF: "@string_content" }
---
# Part: TypeAlias = Row | None
id: py-alias-union
language: python
rule:
  kind: binary_operator
  inside: { stopBy: { not: { any: [{ kind: binary_operator }, { kind: parenthesized_expression }] } }, kind: assignment, regex: '^\w+\s*:\s*(\w+\.)?TypeAlias\b' }
metadata:
  fact: expr
  kind: union
  needs: TypeAlias
  fields: { ITEMS: "*" }
---
# Callable[[A], B]
id: py-callable-type
language: python
rule: { any: [{ kind: subscript }, { kind: generic_type }], regex: '^(\w+\.)*Callable\[' }
metadata:
  fact: expr
  kind: function
  where: type
  fields: { PARAMS: subscript.* | -1.0.0.*, TYPE: "@type_parameter.-1 | -1" }
---
# tuple[Row, ...]
id: py-open-tuple
language: python
rule: { any: [{ kind: subscript }, { kind: generic_type }], regex: '^(\w+\.)?[tT]uple\[[\s\S]*\.\.\.\s*\]$' }
metadata:
  fact: expr
  kind: list
  where: type
  fields: { ITEMS: subscript | -1.0 }
---
# rows[1:]
id: py-slice
language: python
rule: { kind: subscript, has: { field: subscript, kind: slice } }
metadata:
  fact: expr
  kind: same
  fields: { OF: value }
---
# rows[0]   List[Row]
id: py-subscript
language: python
rule: { any: [{ kind: subscript }, { kind: generic_type }] }
metadata:
  fact: expr
  kind: item
  fields: { OF: value | 0, ITEMS: subscript* | -1.* }
---
# (A, B) in an except clause
id: py-alternatives
language: python
rule: { kind: tuple }
metadata:
  fact: expr
  kind: union
  where: type
  fields: { ITEMS: "*" }
---
# a, b
id: py-tuple
language: python
rule: { any: [{ kind: tuple }, { kind: expression_list }] }
metadata:
  fact: expr
  kind: tuple
  fields: { ITEMS: "*" }
---
# [a, b]
id: py-list
language: python
rule: { any: [{ kind: list }, { kind: set }] }
metadata:
  fact: expr
  kind: list
  fields: { ITEMS: "*" }
---
# [row for row in rows if row.ready]
id: py-filter
language: python
rule:
  any: [{ kind: list_comprehension }, { kind: set_comprehension }, { kind: generator_expression }]
  regex: '^.[\s*]*\w+\s+for\s'
  not: { regex: '\bisinstance\(' }
  all:
    - has: { field: body, pattern: $ITEM }
    - has: { nthChild: 2, kind: for_in_clause, has: { field: left, pattern: $ITEM } }
metadata:
  fact: expr
  kind: list
  fields: { ITEMS: "@for_in_clause" }
---
# for row in rows, as the row
id: py-looped-item
language: python
rule: { kind: for_in_clause }
metadata:
  fact: expr
  kind: each
  fields: { OF: right }
---
# [row.cell for row in rows], where `row` is not what it is outside the brackets
id: py-comprehension-of-names
language: python
rule:
  any: [{ kind: list_comprehension }, { kind: set_comprehension }, { kind: generator_expression }]
  regex: '^.[\s*]*[\w.]+\s+for\s'
metadata:
  fact: expr
  kind: builtin
  set: { NAME: list }
---
# [f(x) for x in xs]
id: py-comprehension
language: python
rule: { any: [{ kind: list_comprehension }, { kind: set_comprehension }, { kind: generator_expression }] }
metadata:
  fact: expr
  kind: list
  fields: { ITEMS: body }
---
# key=value
id: py-keyword-argument
language: python
rule: { kind: keyword_argument }
metadata:
  fact: expr
  kind: named
  fields: { NAME: name, OF: value }
---
# *rows
id: py-spread
language: python
rule: { any: [{ kind: list_splat }, { kind: dictionary_splat }] }
metadata:
  fact: expr
  kind: spread
---
# "a"
id: py-string
language: python
rule: { any: [{ kind: string }, { kind: concatenated_string }] }
metadata:
  fact: expr
  kind: builtin
  set: { NAME: str }
---
# 1
id: py-integer
language: python
rule: { kind: integer }
metadata:
  fact: expr
  kind: builtin
  set: { NAME: int }
---
# 1.5
id: py-float
language: python
rule: { kind: float }
metadata:
  fact: expr
  kind: builtin
  set: { NAME: float }
---
# True
id: py-boolean
language: python
rule: { any: [{ kind: "true" }, { kind: "false" }] }
metadata:
  fact: expr
  kind: builtin
  set: { NAME: bool }
---
# {"a": 1}
id: py-dictionary
language: python
rule: { any: [{ kind: dictionary }, { kind: dictionary_comprehension }] }
metadata:
  fact: expr
  kind: builtin
  set: { NAME: dict }
---
# None
id: py-none
language: python
rule: { kind: none }
metadata:
  fact: expr
  kind: builtin
  set: { NAME: None }
---
# {"save": save}
id: py-stored
language: python
rule: { kind: pair, regex: ':\s*[A-Za-z_][\w.]*$' }
metadata:
  fact: use
  fields: { VALUE: value }
---
# async with open() as store
id: py-entered-later
language: python
rule: { kind: as_pattern, inside: { stopBy: { kind: with_statement }, kind: with_statement, regex: "^async" } }
metadata:
  fact: expr
  kind: through
  fields: { OF: 0 }
  set: { NAME: __aenter__ }
---
# with open() as store
id: py-entered
language: python
rule: { kind: as_pattern }
metadata:
  fact: expr
  kind: through
  fields: { OF: 0 }
  set: { NAME: __enter__ }
---
# reply = yield request, in a Generator[Request, Reply, None]
id: py-sent
language: python
rule:
  kind: yield
  not: { any: [{ inside: { kind: expression_statement } }, { regex: '^yield\s+from\b' }] }
  inside: { stopBy: { kind: function_definition }, kind: function_definition, has: { field: return_type, regex: '^(\w+\.)?(Async)?Generator\[' } }
metadata:
  fact: expr
  kind: instance
  fields: { TYPE: ^function_definition.return_type.0.@type_parameter.1 | ^function_definition.return_type.0.2 }
---
# reply = yield request   result = yield from steps(), neither of which is what is yielded
id: py-resumed
language: python
rule: { kind: yield, not: { inside: { kind: expression_statement } } }
metadata:
  fact: expr
  kind: unknown
---
# yield from rows
id: py-yielded-from
language: python
rule: { kind: yield, regex: '^yield\s+from\b' }
metadata:
  fact: expr
  kind: same
  fields: { OF: 0 }
---
# yield row
id: py-yielded
language: python
rule: { kind: yield }
metadata:
  fact: expr
  kind: list
  fields: { ITEMS: 0 }
