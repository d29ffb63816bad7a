# TEST(StoreTest, Saves) { … }   TEST_F(StoreTest, Saves) { … }
id: cpp-google-test
language: cpp
rule:
  kind: compound_statement
  inside: { kind: function_definition, regex: '^(TYPED_)?TEST(_[FP])?\s*\(\s*\w+\s*,\s*\w+\s*\)' }
metadata:
  fact: def
  kind: function
  flags: [test, unbound]
  needs: TEST
  fields: { NAME: ^.declarator.parameters.1, QUALIFIER: ^.declarator.parameters.0, EXTENT: ^, BODY: . }
---
# The body of TEST_F(StoreTest, Saves) sees the members of StoreTest.
id: cpp-google-test-fixture
language: cpp
rule: { kind: function_definition, regex: '^(TYPED_TEST|TEST_[FP])\s*\(' }
metadata:
  fact: scope
  kind: type
  needs: TEST
  fields: { EXTENDS: declarator.parameters.0 }
---
# The head of a test declares no function called TEST.
id: cpp-test-head
language: cpp
rule: { kind: function_declarator, regex: '^((TYPED_)?TEST(_[FP])?\s*\(\s*\w+\s*,\s*\w+\s*\)|BOOST_\w+_TEST_CASE\s*\()' }
metadata:
  fact: def
  kind: function
  flags: [hidden, unbound]
  needs: TEST
  fields: { NAME: declarator }
---
# BOOST_AUTO_TEST_CASE(saves) { … }
id: cpp-boost-test
language: cpp
rule: { kind: function_definition, regex: '^BOOST_\w+_TEST_CASE\s*\(' }
metadata:
  fact: def
  kind: function
  flags: [test, unbound]
  needs: BOOST_
  fields: { NAME: declarator.parameters.0, BODY: body }
---
# TEST_CASE("saves a row", "[store]") { … }, in Catch and doctest
id: cpp-catch-test
language: cpp
rule:
  kind: expression_statement
  regex: '^((TEMPLATE_)?TEST_CASE|SCENARIO)(_METHOD|_FIXTURE)?\s*\('
  precedes: { kind: compound_statement }
metadata:
  fact: def
  kind: function
  flags: [test, unbound]
  needs: TEST_CASE|SCENARIO
  fields: { NAME: 0.arguments.@string_literal, BODY: ">", LAST: ">" }
