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
---
# TEST(Store, Saves) and TEST_F(StoreTest, Saves), where only a fixture's name is that of a type
id: cpp-google-test-names
language: cpp
rule:
  kind: parameter_declaration
  inside: { inside: { kind: function_declarator, regex: '^(TYPED_)?TEST(_[FP])?\s*\(\s*\w+\s*,\s*\w+\s*\)$' } }
  any: [{ nthChild: 2 }, { inside: { inside: { regex: '^TEST\s*\(' } } }]
metadata:
  fact: occurrence
  kind: other
  needs: TEST
  fields: { OF: '0' }
