# The arguments of a macro are only tokens. A name before round brackets is read as a call, and the names and calls
# that dots or colons join to it as its receiver. These rules come first, since others take any name as it stands.
#
# assert!(store.save(row))
id: rust-token-call
language: rust
rule:
  kind: token_tree
  regex: '^\('
  follows:
    kind: identifier
    not: { any: [{ regex: '^(in|else|move|cfg|derive)$' }, { follows: { regex: '^(fn|struct|#|@)$' } }] }
  not: { inside: { kind: attribute, stopBy: { not: { kind: token_tree } } } }
metadata:
  fact: expr
  kind: call
  fields: { OF: "<" }
---
# assert!(parse::<Row>(text))
id: rust-token-generic-call
language: rust
rule:
  kind: token_tree
  regex: '^\('
  follows:
    regex: '^>+$'
    follows:
      kind: identifier
      pattern: $OF
      precedes: { regex: "^::$", precedes: { regex: "^<$" } }
      stopBy: { regex: '^([.;=|!{]|==|!=|&&|\|\||\([^)])' }
metadata:
  fact: expr
  kind: call
  needs: "::<"
---
# assert!(<Store as Saver>::open())
id: rust-token-trait-path
language: rust
rule: { kind: identifier, follows: { regex: "^::$", follows: { regex: "^>$", follows: { kind: identifier, follows: { regex: "^as$", follows: { kind: identifier, pattern: $OF, follows: { regex: "^<$" } } } } } } }
metadata:
  fact: expr
  kind: member
  flags: [qualified]
  fields: { NAME: . }
---
# assert!(open()?.save())   assert!(<Store>::open())
id: rust-token-lost-receiver
language: rust
rule: { kind: identifier, follows: { regex: '^(\.|::)$', follows: { regex: '^[?>]+$|^await$' } } }
metadata:
  fact: expr
  kind: member
  fields: { NAME: . }
---
# assert!(crate::open())   $crate::open()
id: rust-token-rooted-path
language: rust
rule: { kind: identifier, follows: { regex: "^::$", follows: { regex: '^(\$?crate|self|super)$', not: { follows: { regex: "^::$" } } } } }
metadata:
  fact: expr
  kind: member
  flags: [qualified]
  fields: { ROOT: "<", NAME: . }
  set: { OF: 'import("{ROOT}")' }
---
# assert!(Store::open())
id: rust-token-path
language: rust
rule: { kind: identifier, follows: { regex: "^::$" }, inside: { any: [{ kind: token_tree }, { kind: token_repetition }] } }
metadata:
  fact: expr
  kind: member
  flags: [qualified]
  fields: { OF: "<", NAME: . }
---
# assert!(store.rows)
id: rust-token-member
language: rust
rule: { kind: identifier, follows: { regex: '^\.$' }, inside: { any: [{ kind: token_tree }, { kind: token_repetition }] } }
metadata:
  fact: expr
  kind: member
  fields: { OF: "<", NAME: . }
---
# vec![Row::new()]
id: rust-vector
language: rust
rule: { kind: macro_invocation, regex: '^vec!' }
metadata:
  fact: expr
  kind: list
  fields: { ITEMS: "@token_tree.-1" }
---
# format!("…")
id: rust-formatted
language: rust
rule: { kind: macro_invocation, regex: '^format!' }
metadata:
  fact: expr
  kind: builtin
  set: { NAME: String }
---
# retry!(…); the standard library's macros are no calls worth listing
id: rust-macro-call
language: rust
rule: { kind: macro_invocation, not: { regex: '^(assert(_eq|_ne)?|debug_assert(_eq|_ne)?|e?print(ln)?|write(ln)?|format(_args)?|panic|unreachable|unimplemented|todo|vec|matches|cfg|concat|stringify|env|include(_str|_bytes)?|dbg|line|file)!' } }
metadata:
  fact: expr
  kind: call
  flags: [macro]
  fields: { OF: macro }
---
# assert!(retry!(…))
id: rust-token-macro-call
language: rust
rule:
  kind: token_tree
  follows: { regex: "^!$", follows: { kind: identifier, not: { regex: '^(assert(_eq|_ne)?|debug_assert(_eq|_ne)?|e?print(ln)?|write(ln)?|format(_args)?|panic|unreachable|unimplemented|todo|vec|matches|cfg|concat|stringify|env|include(_str|_bytes)?|dbg|line|file|else|in)$' } } }
metadata:
  fact: expr
  kind: call
  flags: [macro]
  fields: { OF: "<" }
---
# check!(|store: &Store| { … })
id: rust-token-parameter
language: rust
rule:
  kind: identifier
  inside: { kind: token_tree }
  follows: { regex: '^\|$', stopBy: { regex: '^([({\[;=.]|\|\|)' } }
  precedes:
    regex: "^:$"
    precedes:
      stopBy: { not: { regex: '^(&|mut)$' } }
      kind: identifier
      pattern: $TYPE
      not: { precedes: { regex: "^::$" } }
metadata:
  fact: def
  kind: variable
  flags: [hidden]
  needs: '\|[^|\n]*\w: '
  fields: { NAME: . }
---
# assert!(rows.all(|&row, (a, b)| …)), as the last argument, since the name holds to the closing bracket
id: rust-token-untyped-parameter
language: rust
rule:
  kind: identifier
  regex: "^[a-z_]"
  any: [{ matches: parameter }, { inside: { kind: token_tree, matches: parameter } }]
  not: { any: [{ follows: { regex: "^::?$" } }, { precedes: { regex: "^::$" } }] }
utils:
  opening-bar: { regex: '^\|$', follows: { regex: '^([(,={]|=>|move)$' } }
  before-parameter:
    any: [{ matches: opening-bar }, { regex: "^,$", follows: { follows: { matches: opening-bar } } }]
  parameter:
    all:
      - follows: { any: [{ matches: before-parameter }, { regex: "^(&|mut)$", follows: { matches: before-parameter } }] }
      - precedes:
          regex: '^\|$'
          stopBy: { regex: '^\|$' }
          not: { precedes: { regex: "^,$", precedes: { not: { regex: '^[)\]}]$' } }, stopBy: end } }
metadata:
  fact: def
  kind: variable
  flags: [hidden]
  fields: { NAME: . }
  set: { VALUE: "null" }
---
# matches!(row, Some(size) if size > 0)
id: rust-token-matched-variable
language: rust
rule:
  kind: identifier
  regex: "^[a-z_]"
  not: { precedes: { regex: '^(::?$|[({!])' } }
  inside:
    kind: token_tree
    stopBy: { not: { kind: token_tree } }
    all:
      - inside: { kind: token_tree, follows: { regex: "^!$", follows: { regex: "^matches$" } } }
      - follows: { regex: "^,$", stopBy: { regex: "^if$" } }
      - regex: '^[(\[]'
      - precedes: { regex: "^if$", stopBy: end }
metadata:
  fact: def
  kind: variable
  flags: [hidden]
  needs: matches!
  fields: { NAME: . }
  set: { VALUE: "null" }
---
# check!({ let store = open(); … })
id: rust-token-variable
language: rust
rule:
  kind: identifier
  inside: { kind: token_tree, regex: '^\{' }
  any: [{ follows: { regex: "^let$" } }, { follows: { regex: "^mut$", follows: { regex: "^let$" } } }]
  precedes:
    regex: "^=$"
    precedes: { all: [{ pattern: $VALUE }, { pattern: $LAST }], precedes: { regex: "^;$" }, stopBy: { regex: "^;$" } }
metadata:
  fact: def
  kind: variable
  flags: [hidden]
  fields: { NAME: . }
---
# the arguments and the blocks that hold such variables
id: rust-token-block
language: rust
rule: { kind: token_tree, has: { regex: '^(let|if|\|)$' } }
metadata:
  fact: scope
  kind: block
