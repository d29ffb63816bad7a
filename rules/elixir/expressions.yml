# What the grammar takes for a call and is none: def, if and their kin; the head of a definition; @limit 5;
# row.id; the types in a @spec; and the name in &Store.save/2
id: elixir-no-call
language: elixir
rule:
  kind: call
  any:
    - has:
        {
          field: target,
          regex: "^(def(p|module|protocol|impl|macrop?|guardp?|delegate|struct|exception|overridable|np?)?|alias|import|require|use|if|unless|case|cond|with|for|try|receive|quote|unquote|unquote_splicing|super)$",
        }
    - regex: '^[a-z_@][\w.]*\.\w+[?!]?$'
      not: { regex: "^__MODULE__" }
    - inside: { kind: unary_operator, regex: "^@" }
    - matches: head
    - inside:
        {
          field: left,
          kind: binary_operator,
          any: [{ matches: head }, { inside: { kind: unary_operator, regex: '^&[\w.]+[?!]?/\d+$' } }],
        }
    - inside:
        {
          stopBy: { any: [{ kind: do_block }, { kind: stab_clause }] },
          kind: unary_operator,
          regex: '^@(spec|typep?|opaque|callback|macrocallback)\s',
        }
utils:
  head:
    nthChild: 1
    inside: { kind: arguments, inside: { kind: call, regex: '^def(p|macrop?|guardp?|delegate|np?)?[\s(]' } }
metadata:
  fact: expr
  kind: unknown
---
# row |> __MODULE__.save()
id: elixir-own-piped-call
language: elixir
rule:
  {
    kind: call,
    has: { field: target, regex: '^__MODULE__\.[a-z_]\w*[?!]?$' },
    follows: { stopBy: { not: { kind: comment } }, regex: '^\|>$' },
  }
metadata:
  fact: expr
  kind: call
  fields: { NAME: target.right, ARGS: "< + @arguments.* + @do_block" }
---
# __MODULE__.save(row)
id: elixir-own-call
language: elixir
rule: { kind: call, has: { field: target, regex: '^__MODULE__\.[a-z_]\w*[?!]?$' } }
metadata:
  fact: expr
  kind: call
  fields: { NAME: target.right, ARGS: "@arguments.* + @do_block" }
---
# row |> Store.save(:now), where the pipe gives the first argument
id: elixir-piped-call
language: elixir
rule: { kind: call, follows: { stopBy: { not: { kind: comment } }, regex: '^\|>$' } }
metadata:
  fact: expr
  kind: call
  fields: { OF: target, ARGS: "< + @arguments.* + @do_block" }
---
# save(row)   Store.save(row)
id: elixir-call
language: elixir
rule: { kind: call }
metadata:
  fact: expr
  kind: call
  fields: { OF: target, ARGS: "@arguments.* + @do_block" }
---
# row |> save
id: elixir-bare-piped-call
language: elixir
rule: { kind: identifier, follows: { regex: '^\|>$' } }
metadata:
  fact: expr
  kind: call
  fields: { NAME: ., ARGS: "<" }
  needs: '\|>\s*[a-z_]\w*[?!]?(?![\w?!(.])'
---
# Store.save!
id: elixir-member
language: elixir
rule: { kind: dot, has: { field: right, any: [{ kind: identifier }, { kind: alias }] } }
metadata:
  fact: expr
  kind: member
  fields: { OF: left, NAME: right }
---
# @limit
id: elixir-attribute
language: elixir
rule: { kind: unary_operator, regex: '^@\w+[?!]?$' }
metadata:
  fact: expr
  kind: name
---
# save!
id: elixir-name
language: elixir
rule: { kind: identifier }
metadata:
  fact: expr
  kind: name
---
# :ets, a module of Erlang
id: elixir-erlang-module
language: elixir
rule: { kind: atom }
metadata:
  fact: expr
  kind: builtin
---
# &save/1   &Store.save/2
id: elixir-capture
language: elixir
rule: { kind: unary_operator, regex: '^&[\w.]+[?!]?/\d+$' }
metadata:
  fact: use
  fields: { OF: operand.left.target.left, NAME: operand.left.target.right | operand.left }
---
# defdelegate size(store), to: Rows
id: elixir-delegation
language: elixir
rule:
  {
    kind: keywords,
    regex: '^to:\s*[A-Z][\w.]*$',
    inside: { kind: arguments, inside: { kind: call, regex: '^defdelegate\b' } },
  }
metadata:
  fact: expr
  kind: call
  needs: defdelegate
  fields: { OF: 0.value, NAME: <.target, ARGS: <.@arguments.* }
