# The App of defmodule App.Store, which only qualifies the name
id: elixir-module-prefix
language: elixir
rule: { kind: call, regex: '^def(module|protocol)[\s(]+[A-Z]\w*\.|^defimpl[\s(]+[\w.]+,\s*for:\s*[A-Z]' }
metadata:
  fact: def
  kind: namespace
  flags: [hidden, private]
  fields: { PATH: "@arguments.0 + @arguments.1.0.@alias" }
  cut: { PATH: '^.*(?=\.)' }
  set: { NAME: "{PATH}" }
---
# defmodule App.Store do … end   defprotocol App.Saver do … end
# defimpl App.Saver, for: App.Row do … end, which is the module App.Saver.App.Row
id: elixir-module
language: elixir
rule:
  kind: arguments
  regex: '^\(?[A-Z]'
  inside: { kind: call, regex: '^def(module|protocol)[\s(]|^defimpl[\s(]+[\w.]+,\s*for:\s*[A-Z]' }
metadata:
  fact: def
  kind: namespace
  fields: { NAME: 1.0.@alias | 0, PATH: 0 + 1.0.@alias, PREFIX: 0 + 1.0.@alias, EXTENT: ^, LAST: ^, BODY: ^.@do_block }
  cut: { PATH: '\w+$', PREFIX: '^.*(?=\.)' }
  set: { NAME: "{PATH}", QUALIFIER: "{PREFIX}" }
---
# defimpl Inspect do … end   defimpl Inspect, for: [A, B] do … end
id: elixir-other-implementation
language: elixir
rule: { kind: call, regex: '^defimpl[\s(]' }
metadata:
  fact: def
  kind: namespace
  flags: [unbound]
  fields: { NAME: "@arguments.0", BODY: "@do_block" }
---
# def left <~> right, do: …
id: elixir-operator
language: elixir
rule: { kind: call, regex: '^def(macro)?p?\s+\w+\s+[-+*/<>=~&|^!]+\s' }
metadata:
  fact: def
  kind: function
  flags: [hoisted, clause]
  fields: { NAME: "@arguments.0.left.operator | @arguments.0.operator", BODY: "@do_block | @arguments.1" }
---
# defp flush(store) when is_map(store) do … end
id: elixir-private-function
language: elixir
rule: { kind: call, regex: '^def(macro|guard|n)?p[\s(]+[\p{Ll}_]', not: { regex: '^\w+[\s(]+unquote\(' } }
metadata:
  fact: def
  kind: function
  flags: [hoisted, clause, private]
  fields:
    NAME: "@arguments.0.left.target | @arguments.0.left | @arguments.0.target | @arguments.0"
    PARAMS: "@arguments.0.left.@arguments.* | @arguments.0.@arguments.*"
    BODY: "@do_block | @arguments.1"
---
# def save(store, row), do: …   defmacro route(path) do … end   defdelegate size(store), to: Rows
id: elixir-function
language: elixir
rule: { kind: call, regex: '^def(macro|guard|delegate|n)?[\s(]+[\p{Ll}_]', not: { regex: '^\w+[\s(]+unquote\(' } }
metadata:
  fact: def
  kind: function
  flags: [hoisted, clause]
  fields:
    NAME: "@arguments.0.left.target | @arguments.0.left | @arguments.0.target | @arguments.0"
    PARAMS: "@arguments.0.left.@arguments.* | @arguments.0.@arguments.*"
    BODY: "@do_block | @arguments.1"
---
# describe "a store" do … end   test "saves", %{store: store} do … end, in ExUnit
id: elixir-test
language: elixir
rule: { kind: call, regex: '^(describe|test|property)[\s(]+"', has: { kind: do_block } }
metadata:
  fact: def
  kind: function
  flags: [unbound, test]
  fields: { NAME: "@arguments.0", BODY: "@do_block" }
---
# get "/users" do … end, in Plug.Router
id: elixir-route
language: elixir
rule: { kind: call, regex: '^(get|post|put|patch|delete|options|head|match)[\s(]+"/', has: { kind: do_block } }
metadata:
  fact: def
  kind: function
  flags: [unbound, entry]
  fields: { METHOD: target, PATH: "@arguments.0", BODY: "@do_block" }
  set: { NAME: "{METHOD:upper} {PATH}" }
---
# @type row :: map()
id: elixir-type
language: elixir
rule: { kind: unary_operator, regex: '^@(typep?|opaque)\s+[a-z_]' }
metadata:
  fact: def
  kind: type
  flags: [unbound]
  fields: { NAME: operand.@arguments.0.left.target | operand.@arguments.0.left }
---
# @callback save(row) :: :ok
id: elixir-callback
language: elixir
rule: { kind: unary_operator, regex: '^@(macro)?callback\s+[a-z_]' }
metadata:
  fact: def
  kind: function
  flags: [unbound]
  fields: { NAME: operand.@arguments.0.left.left.target | operand.@arguments.0.left.target | operand.@arguments.0.left }
---
# @limit 3
id: elixir-attribute-value
language: elixir
rule: { kind: unary_operator, regex: '^@\w+[?!]?[ (]', not: { regex: '^@((module|type)?doc|spec|impl|behaviour)\b' } }
metadata:
  fact: def
  kind: variable
  flags: [hoisted, hidden, private, throughout]
  fields: { NAME: operand.target.^.^, WORD: operand.target }
  set: { NAME: '@{WORD}' }
---
# {:ok, size} = measure(box)   size <- sizes
id: elixir-variable
language: elixir
rule:
  kind: binary_operator
  has: { field: operator, regex: '^(=|<-)$' }
  not: { matches: in-pattern }
utils:
  in-pattern:
    inside:
      stopBy: { any: [{ kind: do_block }, { kind: body }, { kind: block }] }
      any:
        - { kind: arguments, inside: { kind: stab_clause } }
        - { kind: arguments, inside: { kind: call, nthChild: 1, inside: { stopBy: { any: [{ kind: call }, { kind: do_block }, { kind: pair }] }, kind: call, regex: '^def(macro|guard)?p?\s' } } }
metadata:
  fact: def
  kind: variable
  flags: [hidden, private]
  fields: { NAME: left }
---
# fn size -> …   {:ok, size} -> …
id: elixir-matched-variable
language: elixir
rule: { kind: stab_clause, not: { inside: { kind: do_block, inside: { regex: '^cond\b' } } } }
metadata:
  fact: def
  kind: variable
  flags: [hidden, recursive]
  each: left
  fields: { NAME: . }
---
# def main(args), in an escript; def start(type, args), in an application; def run(args), in a Mix task
id: elixir-main
language: elixir
rule:
  kind: call
  any:
    - regex: '^def main\('
    - { regex: '^def (start|run)\(', follows: { stopBy: end, kind: call, regex: '^use (Application|Mix\.Task)$' } }
metadata:
  fact: entry
