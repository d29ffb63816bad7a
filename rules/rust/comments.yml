# //! documents the module around it, and not the item below
id: rust-inner-doc
language: rust
rule: { any: [{ kind: line_comment }, { kind: block_comment }], regex: '^/[/*]!' }
metadata:
  fact: comment
  flags: [keep, trailing]
---
# /// doc   // SAFETY: …
id: rust-kept-comment
language: rust
rule: { any: [{ kind: line_comment }, { kind: block_comment }], regex: '^(///([^/]|$)|/\*\*[^*/]|/[/*]\s*(SAFETY|Safety|SPDX|@generated))' }
metadata:
  fact: comment
  flags: [keep]
---
# // plain
id: rust-comment
language: rust
rule: { any: [{ kind: line_comment }, { kind: block_comment }] }
metadata:
  fact: comment
---
# #[derive(Debug)]
id: rust-attribute
language: rust
rule: { kind: attribute_item }
metadata:
  fact: decorator
---
# log::debug!("…");   dbg!(row);
id: rust-debug-statement
language: rust
rule:
  kind: expression_statement
  regex: '^((log|tracing)::)?(debug|trace|dbg)!'
  has: { kind: macro_invocation }
  inside: { kind: block }
  not: { follows: { kind: attribute_item } }
metadata:
  fact: noise
