# <Button />   <menu.Item>
id: tsx-element
language: tsx
rule: { any: [{ kind: jsx_opening_element }, { kind: jsx_self_closing_element }], regex: '^<\s*([A-Z_$]|[\w$]+\.)' }
metadata:
  fact: expr
  kind: call
  fields: { OF: name }
---
# onClick={save}
id: tsx-attribute
language: tsx
rule: { kind: jsx_expression, regex: '^\{\s*[\w$.]+\s*\}$' }
metadata:
  fact: use
  fields: { VALUE: 0 }
