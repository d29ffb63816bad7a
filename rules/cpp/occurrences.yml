# Box(int size) : size(size) {}
id: cpp-initialised-member
language: cpp
rule:
  kind: field_initializer
  has: { kind: field_identifier }
  not: { regex: '^[A-Z](\w*[^\W_])?\s*[({]' }
metadata:
  fact: occurrence
  kind: member
  flags: [written]
  fields: { NAME: 0 }
  set: { OF: self }
---
# ~Box()
id: cpp-destructor-name
language: cpp
rule: { kind: destructor_name }
metadata:
  fact: occurrence
  kind: name
  fields: { NAME: 0, TYPE: 0 }
---
# Box::open()
id: cpp-holder
language: cpp
rule: { kind: namespace_identifier }
metadata:
  fact: occurrence
  kind: type
  fields: { OF: . }
---
# [[nodiscard]]
id: cpp-attribute
language: cpp
rule: { kind: attribute }
metadata:
  fact: occurrence
  kind: other
  fields: { OF: prefix + name }
