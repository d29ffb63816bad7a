# size.width = 1   count += 1
id: rust-written
language: rust
rule: { any: [{ kind: assignment_expression }, { kind: compound_assignment_expr }] }
metadata:
  fact: occurrence
  kind: write
  fields: { OF: left }
---
# Size { width: 1 }
id: rust-key
language: rust
rule: { kind: field_initializer }
metadata:
  fact: occurrence
  kind: member
  flags: [written]
  fields: { NAME: '@field_identifier', TYPE: ^.^.name }
---
# Size { width }
id: rust-shorthand-key
language: rust
rule: { kind: shorthand_field_initializer }
metadata:
  fact: occurrence
  kind: member
  flags: [written, shorthand]
  fields: { NAME: '@identifier', TYPE: ^.^.name }
---
# let Size { width: w, .. } = size;
id: rust-pattern-key
language: rust
rule: { kind: field_pattern, has: { kind: field_identifier } }
metadata:
  fact: occurrence
  kind: member
  fields: { NAME: name, TYPE: ^.type }
---
# let Size { width, .. } = size;
id: rust-shorthand-pattern-key
language: rust
rule: { kind: field_pattern }
metadata:
  fact: occurrence
  kind: member
  flags: [shorthand]
  fields: { NAME: name, TYPE: ^.type }
---
# impl Area<Unit = u8>
id: rust-associated-type
language: rust
rule: { kind: type_binding }
metadata:
  fact: occurrence
  kind: member
  fields: { NAME: name, TYPE: ^.^.type }
---
# What stands before :: is a type or a module, even where a variable has its name.
# fmt::Result   Size::new()
id: rust-path-holder
language: rust
rule:
  any:
    - { kind: scoped_identifier }
    - { kind: scoped_type_identifier }
metadata:
  fact: occurrence
  kind: type
  fields: { OF: 'path + @type_identifier.^' }
---
# Vec<Size>
id: rust-type-name
language: rust
rule: { kind: type_identifier }
metadata:
  fact: occurrence
  kind: type
  fields: { OF: . }
---
# [u8; LIMIT]
id: rust-array-length
language: rust
rule: { kind: array_type }
metadata:
  fact: occurrence
  kind: value
  fields: { OF: length }
---
# 'a   'outer: loop {}   $size:expr   pub(crate)
id: rust-no-symbol
language: rust
rule: { any: [{ kind: lifetime }, { kind: label }, { kind: metavariable }, { kind: fragment_specifier }] }
metadata:
  fact: occurrence
  kind: other
  fields: { OF: . }
---
# #[cfg(test)]   #[allow(unused)]
id: rust-setting
language: rust
rule: { kind: attribute, regex: '^(cfg|allow|warn|deny|forbid|expect|inline|repr|test|feature|must_use|non_exhaustive|default|cold|ignore)\b' }
metadata:
  fact: occurrence
  kind: other
  fields: { OF: . }
---
# #[derive(Clone)]
id: rust-derived
language: rust
rule: { kind: attribute, regex: '^derive\b' }
metadata:
  fact: occurrence
  kind: type
  fields: { OF: . }
---
# #[doc = "What it does."]
id: rust-documentation
language: rust
rule: { kind: attribute, regex: '^doc\b' }
metadata:
  fact: occurrence
  kind: prose
  fields: { OF: value }
---
# Only its macro knows what an attribute's words mean.
# #[arg(long, value_parser = parse_size)]
id: rust-attribute
language: rust
rule: { kind: attribute }
metadata:
  fact: occurrence
  kind: possible
  fields: { OF: . }
---
# format!(…), which is no use of a function or a variable of that name
id: rust-macro-name
language: rust
rule:
  kind: identifier
  precedes: { regex: '^!$', precedes: { kind: token_tree } }
  not: { any: [{ follows: { regex: '^::$' } }, { regex: '^(else|in)$' }] }
metadata:
  fact: occurrence
  kind: name
  flags: [macro]
  fields: { NAME: . }
---
# assert!(fmt::format(…))
id: rust-token-path-holder
language: rust
rule: { kind: identifier, precedes: { regex: '^::$' }, not: { precedes: { precedes: { regex: '^<$' } } }, inside: { any: [{ kind: token_tree }, { kind: token_repetition }] } }
metadata:
  fact: occurrence
  kind: type
  fields: { OF: . }
---
# vec![Size { width: 1, height }]
id: rust-token-key
language: rust
rule:
  kind: identifier
  any:
    - precedes: { regex: '^:$' }
      follows: { regex: '^[{,]$' }
    - regex: '^[a-z_]'
      pattern: $VALUE
      precedes: { regex: '^[,}]$' }
      follows: { regex: '^([{,]|ref|mut)$', not: { follows: { regex: '^&$' } } }
  inside:
    kind: token_tree
    regex: '^\{'
    follows:
      kind: identifier
      any:
        - { regex: '^[A-Z]\w*[a-z]', not: { follows: { regex: '^(struct|enum|union|trait|impl|for|->)$' } } }
        - { regex: '^[A-Z]', follows: { regex: '^([\[({,:=]|=>)$' } }
metadata:
  fact: occurrence
  kind: member
  flags: [written]
  fields: { NAME: ., TYPE: ^.< }
---
# A key, a named argument or a declaration, of which the tokens do not say what.
# info!(width = 1)   table! { width: 1 }   wrap!(fn width() {})
id: rust-token-label
language: rust
rule:
  kind: identifier
  inside: { any: [{ kind: token_tree }, { kind: token_repetition }] }
  any:
    - { precedes: { regex: '^:$' }, not: { follows: { regex: '^(\||let|mut|\.|::)$' } } }
    - { precedes: { regex: '^=$' }, follows: { regex: '^[(,]$' } }
    - follows: { regex: "^(fn|struct|enum|trait|type|mod|#|@|')$" }
metadata:
  fact: occurrence
  kind: possible
  fields: { OF: . }
---
# println!("{width} by {0:height$}")
id: rust-format-capture
language: rust
rule:
  any: [{ kind: string_literal }, { kind: raw_string_literal }]
  regex: '\{'
  not: { precedes: { regex: '^=$', stopBy: end } }
  inside: { kind: token_tree }
  all:
    - any:
        - nthChild: 1
          inside: { follows: { follows: { regex: '^(e?print(ln)?|format(_args)?|panic|unreachable|unimplemented|todo|trace|debug|info|warn|error|bail|anyhow)$' } } }
        - not: { follows: { kind: string_literal, stopBy: end } }
          follows: { regex: '^,$' }
          inside: { follows: { follows: { regex: '^(write(ln)?|(debug_)?assert|ensure)$' } } }
        - follows: { regex: '^,$', follows: { regex: '^,$', stopBy: end } }
          inside: { follows: { follows: { regex: '^(debug_)?assert_(eq|ne)$' } } }
metadata:
  fact: occurrence
  kind: name
  fields: { NAME: . }
  cut: { NAME: '(?:(?<=(?<!\{)(?:\{\{)*\{)(?=\w+[:}])|(?<=\{\w*:[^{}]*)(?=\w+\$))\b[A-Za-z_]\w*' }
---
# log_it!("{width} wide"), where the macro may format its string
id: rust-possible-capture
language: rust
rule: { any: [{ kind: string_literal }, { kind: raw_string_literal }], regex: '\{', inside: { any: [{ kind: token_tree }, { kind: token_repetition }] } }
metadata:
  fact: occurrence
  kind: possible
  fields: { OF: . }
  cut: { OF: '(?:(?<=(?<!\{)(?:\{\{)*\{)(?=\w+[:}])|(?<=\{\w*:[^{}]*)(?=\w+\$))\b[A-Za-z_]\w*' }
