# Shop.Box
id: elixir-module-name
language: elixir
rule:
  kind: alias
  not:
    any:
      - follows: { regex: '^\.$' }
      - inside: { stopBy: { kind: call }, kind: call, regex: '^(alias|import|require|use|defmodule|defprotocol)[\s(]' }
metadata:
  fact: occurrence
  kind: quoted
  fields: { OF: . }
---
# @spec size(t) :: integer
id: elixir-specified
language: elixir
rule: { kind: unary_operator, regex: '^@spec\s' }
metadata:
  fact: occurrence
  kind: name
  flags: [callable]
  fields: { NAME: operand.@arguments.0.left.left.target | operand.@arguments.0.left.target | operand.@arguments.0.left }
---
# @doc "What it does."
id: elixir-documentation
language: elixir
rule: { kind: unary_operator, regex: '^@(module|type)?doc\s' }
metadata:
  fact: occurrence
  kind: prose
  fields: { OF: . }
