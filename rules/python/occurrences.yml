# box.size = 1   size += 1
id: py-written
language: python
rule: { any: [{ kind: assignment }, { kind: augmented_assignment }] }
metadata:
  fact: occurrence
  kind: write
  fields: { OF: left }
---
# """What it does."""
id: py-docstring
language: python
rule: { kind: string, inside: { kind: expression_statement } }
metadata:
  fact: occurrence
  kind: prose
  fields: { OF: . }
---
# store: "Store"   rows: List["Row"]
id: py-quoted-annotation
language: python
rule:
  kind: string
  inside: { stopBy: { not: { any: [{ kind: subscript }, { kind: list }, { kind: binary_operator }] } }, kind: type }
  not: { inside: { stopBy: { kind: generic_type }, any: [{ kind: generic_type }, { kind: subscript }], regex: '^(\w+\.)?(Literal|Annotated)\[' } }
metadata:
  fact: occurrence
  kind: quoted
  fields: { OF: "@string_content" }
---
# cast("Store", x)   TypeVar("T", bound="Row")
id: py-quoted-cast
language: python
rule:
  kind: string
  any:
    - { nthChild: 1, inside: { kind: argument_list, inside: { kind: call, regex: '^(\w+\.)?cast\(' } } }
    - inside: { kind: keyword_argument, regex: '^bound\b', inside: { inside: { kind: call, regex: '^(\w+\.)?TypeVar\(' } } }
metadata:
  fact: occurrence
  kind: quoted
  fields: { OF: "@string_content" }
---
# store = open()  # type: Store
id: py-type-comment
language: python
rule: { kind: comment, regex: '^#\s*type:', not: { regex: '^#\s*type:\s*ignore\b' } }
metadata:
  fact: occurrence
  kind: quoted
  cut: { OF: '(?<=type:)[^#]*' }
  fields: { OF: . }
---
# Make = Callable[["Row"], "Store"]
id: py-quoted-alias
language: python
rule:
  kind: string
  inside:
    stopBy: { not: { kind: list } }
    kind: subscript
    regex: '^(\w+\.)?(Callable|Optional|Union|Type|List|Dict|Tuple|Set|Sequence|Mapping|Iterable|Iterator|Awaitable)\['
metadata:
  fact: occurrence
  kind: quoted
  fields: { OF: "@string_content" }
---
# Part: TypeAlias = "Row"
id: py-quoted-declared-alias
language: python
rule:
  kind: string
  inside: { stopBy: { not: { any: [{ kind: binary_operator }, { kind: parenthesized_expression }] } }, kind: assignment, regex: '^\w+\s*:\s*(\w+\.)?TypeAlias\b' }
metadata:
  fact: occurrence
  kind: quoted
  needs: TypeAlias
  fields: { OF: "@string_content" }
---
# T = TypeVar("T"), where the string must repeat the name
id: py-own-name
language: python
rule:
  kind: string
  nthChild: 1
  inside:
    kind: argument_list
    inside:
      kind: call
      regex: '^(\w+\.)?(TypeVar|TypeVarTuple|ParamSpec|NewType|NamedTuple|TypedDict)\('
      inside: { kind: assignment }
metadata:
  fact: occurrence
  kind: quoted
  fields: { OF: "@string_content" }
---
# case Point(x=0):
id: py-keyword-pattern
language: python
rule: { kind: keyword_pattern }
metadata:
  fact: occurrence
  kind: member
  fields: { NAME: 0, CLASS: ^class_pattern.0 }
  set: { TYPE: '{CLASS}' }
---
# case shop.Color.RED:
id: py-dotted-pattern
language: python
rule: { kind: dotted_name, regex: '\.', inside: { any: [{ kind: case_pattern }, { kind: class_pattern }, { kind: keyword_pattern }, { kind: union_pattern }, { kind: dict_pattern }] } }
metadata:
  fact: occurrence
  kind: quoted
  fields: { OF: . }
---
# global np; import numpy as np, which also assigns to a variable of that name
id: py-outer-import
language: python
rule:
  kind: identifier
  pattern: $NAME
  all:
    - inside: { stopBy: { not: { any: [{ kind: dotted_name }, { kind: aliased_import }] } }, any: [{ kind: import_statement }, { kind: import_from_statement }] }
    - inside:
        stopBy: { kind: function_definition }
        kind: function_definition
        has: { field: body, has: { any: [{ kind: global_statement }, { kind: nonlocal_statement }], has: { pattern: $NAME } } }
metadata:
  fact: occurrence
  kind: possible
  needs: '\b(global|nonlocal) \w'
  fields: { OF: . }
