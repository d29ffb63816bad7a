# <Button />   <menu.Item>
id: tsx-element
language: tsx
rule: { any: [{ kind: jsx_opening_element }, { kind: jsx_self_closing_element }], regex: '^<\s*([A-Z_$]|[\w$]+\.)' }
metadata:
  fact: expr
  kind: call
  flags: [keyed]
  fields: { OF: name, TYPE_ARGS: type_arguments.* }
---
# <Button size={1} />
# A component's attributes are the keys of the object that it is called with.
id: tsx-props
language: tsx
rule:
  any: [{ kind: jsx_opening_element }, { kind: jsx_self_closing_element }]
  regex: '^<\s*([A-Z_$]|[\w$]+\.)'
  has: { any: [{ kind: jsx_attribute }, { kind: jsx_expression }] }
metadata:
  fact: scope
  kind: object
---
# <Button onClick={save} />
# The attribute is no other name for `save`, since nothing reads it back.
id: tsx-forwarded-prop
language: tsx
rule:
  kind: jsx_attribute
  regex: '^[^=]+=\{\s*[\w$.?]+\s*\}$'
  inside: { regex: '^<\s*([A-Z_$]|[\w$]+\.)' }
metadata:
  fact: def
  kind: field
  flags: [hidden, throughout]
  fields: { NAME: 0 }
---
# <Button kind="plain" onClick={(event) => {}} />
id: tsx-prop
language: tsx
rule: { kind: jsx_attribute, inside: { regex: '^<\s*([A-Z_$]|[\w$]+\.)' } }
metadata:
  fact: def
  kind: field
  flags: [hidden, throughout]
  fields: { NAME: 0, VALUE: "@jsx_expression.0 | @string" }
---
# <Button {...props} />
id: tsx-spread-props
language: tsx
rule:
  kind: spread_element
  inside:
    kind: jsx_expression
    inside: { any: [{ kind: jsx_opening_element }, { kind: jsx_self_closing_element }], regex: '^<\s*([A-Z_$]|[\w$]+\.)' }
metadata:
  fact: base
  fields: { TYPE: . }
---
# <input onChange={(event) => {}} />
id: tsx-handler
language: tsx
rule: { kind: jsx_attribute, regex: '^on[A-Z]\w*=\{[^}]*=>', inside: { regex: '^<\s*[a-z]\w*\s' } }
metadata:
  fact: expected
  fields: { VALUE: "1.0" }
  set: { TYPE: (SyntheticEvent) => void }
---
# <div style={{ color }} />
id: tsx-style
language: tsx
rule: { kind: jsx_attribute, regex: '^style=\{', not: { inside: { regex: '^<\s*([A-Z_$]|[\w$]+\.)' } } }
metadata:
  fact: expected
  fields: { VALUE: "1.0" }
  set: { TYPE: CSSProperties }
---
# onClick={save}
id: tsx-attribute
language: tsx
rule: { kind: jsx_expression, regex: '^\{\s*[\w$.]+\s*\}$' }
metadata:
  fact: use
  fields: { VALUE: 0 }
