# def save(row, options \\ [])
id: elixir-optional-parameter
language: elixir
rule: { kind: binary_operator, has: { field: operator, regex: '^\\\\$' } }
metadata:
  fact: param
  flags: [optional]
  fields: { NAME: left }
---
# def save(%Row{} = row, :now). Parameters only need counting, since no variable can hide a function.
id: elixir-parameter
language: elixir
rule:
  {
    any:
      [
        { kind: identifier },
        { kind: binary_operator },
        { kind: unary_operator },
        { kind: map },
        { kind: tuple },
        { kind: list },
        { kind: keywords },
        { kind: atom },
        { kind: quoted_atom },
        { kind: alias },
        { kind: string },
        { kind: charlist },
        { kind: sigil },
        { kind: bitstring },
        { kind: integer },
        { kind: float },
        { kind: char },
        { kind: boolean },
        { kind: "nil" },
        { kind: call },
        { kind: block },
      ],
  }
metadata:
  fact: param
  fields: { NAME: . }
---
# What a clause, a do block, a for or a with binds ends with it.
id: elixir-block
language: elixir
rule:
  any:
    - { kind: stab_clause }
    - { kind: do_block, inside: { regex: '^(if|unless|try|quote)\b' } }
    - { kind: call, regex: '^(for|with)[\s(]' }
    - { kind: else_block }
metadata:
  fact: scope
  kind: block
  fields: { OUTSIDE: "@else_block | @do_block.@else_block" }
---
# {a, b}   [head | tail]   %Box{size: size}   "a" <> rest
id: elixir-compound-pattern
language: elixir
rule:
  any:
    - any: [{ kind: tuple }, { kind: list }, { kind: map }, { kind: map_content }, { kind: keywords }, { kind: pair }, { kind: arguments }, { kind: bitstring }]
    - { kind: binary_operator, has: { field: operator, regex: '^(=|\||<>|\+\+|=>)$' } }
metadata:
  fact: pattern
  kind: opaque
  fields: { OF: "*" }
---
# size when size > 0   size::8
id: elixir-guarded-pattern
language: elixir
rule: { kind: binary_operator }
metadata:
  fact: pattern
  kind: opaque
  fields: { OF: left }
---
# ^size   :ok   1   Box
id: elixir-constant-pattern
language: elixir
rule: { any: [{ kind: unary_operator }, { kind: struct }, { kind: keyword }, { kind: quoted_keyword }, { kind: atom }, { kind: quoted_atom }, { kind: alias }, { kind: string }, { kind: charlist }, { kind: sigil }, { kind: integer }, { kind: float }, { kind: char }, { kind: boolean }, { kind: nil }, { kind: call }, { kind: dot }, { kind: block }] }
metadata:
  fact: pattern
  kind: ignore
---
# alias App.{Row, Store}
id: elixir-aliases
language: elixir
rule: { kind: call, regex: '^alias[\s(]+[A-Z][\w.]*\.\{' }
metadata:
  fact: import
  each: "@arguments.0.right.*"
  fields: { PATH: "/@arguments.0.left + ." }
---
# alias __MODULE__.Row   alias __MODULE__.{Row, Index}
id: elixir-inner-aliases
language: elixir
rule: { kind: call, regex: '^alias[\s(]+__MODULE__\.' }
metadata:
  fact: import
  each: "@arguments.0.@tuple.* | @arguments.0.right"
  fields: { PATH: "/^do_block*.<.@alias + .", ALIAS: "/@arguments.1.0.value" }
---
# alias __MODULE__
id: elixir-own-alias
language: elixir
rule: { kind: call, regex: '^alias[\s(]+__MODULE__' }
metadata:
  fact: import
  fields: { PATH: "^do_block*.<.@alias", ALIAS: "@arguments.1.0.value" }
---
# alias App.Store, as: Db
id: elixir-renaming-alias
language: elixir
rule: { kind: call, regex: '^(alias|require)[\s(]+[A-Z][\w.]*,\s*as:' }
metadata:
  fact: import
  fields: { PATH: "@arguments.0", ALIAS: "@arguments.1.0.value" }
---
# alias App.Store
id: elixir-alias
language: elixir
rule: { kind: call, regex: '^alias[\s(]+[A-Z]' }
metadata:
  fact: import
  fields: { PATH: "@arguments.0" }
---
# import App.Rows, only: [empty: 0]
id: elixir-named-import
language: elixir
rule: { kind: call, regex: '^import[\s(]+[A-Z][\w.]*,\s*only:\s*\[' }
metadata:
  fact: import
  each: "@arguments.1.0.value.0.*"
  fields: { PATH: "/@arguments.0", NAME: key }
  cut: { NAME: "^[^:]+" }
---
# import App.Rows
id: elixir-import
language: elixir
rule: { kind: call, regex: '^import[\s(]+[A-Z]' }
metadata:
  fact: import
  flags: [wildcard]
  fields: { PATH: "@arguments.0" }
---
# use App.Schema   require Logger, which bind no name
id: elixir-use
language: elixir
rule: { kind: call, regex: '^(use|require)[\s(]+[A-Z]' }
metadata:
  fact: import
  fields: { PATH: "@arguments.0" }
  set: { ALIAS: "" }
