# # credo:disable-for-next-line
id: elixir-kept-comment
language: elixir
rule: { kind: comment, regex: '^#(!|\s*(credo:|coveralls-|sobelow_skip|SPDX))' }
metadata:
  fact: comment
  flags: [keep]
---
# # plain
id: elixir-comment
language: elixir
rule: { kind: comment }
metadata:
  fact: comment
---
# @doc "Saves a row."   @spec save(row) :: :ok   @impl true
id: elixir-attribute
language: elixir
rule: { kind: unary_operator, regex: '^@(doc|typedoc|spec|impl|deprecated|tag|decorate)\s' }
metadata:
  fact: decorator
---
# Logger.debug("…"), unless it is the value of its block
id: elixir-debug-statement
language: elixir
rule:
  kind: call
  has: { field: target, regex: '^Logger\.debug$' }
  inside: { any: [{ kind: do_block }, { kind: body }] }
  precedes:
    {
      stopBy: end,
      any:
        [
          { kind: call },
          { kind: identifier },
          { kind: atom },
          { kind: tuple },
          { kind: binary_operator },
          { kind: map },
          { kind: list },
        ],
    }
metadata:
  fact: noise
