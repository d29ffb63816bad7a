# A .h file may be in either language. This grammar reads both, and C's rules hold here too.
extends: c
extensions: [cc, cpp, cxx, c++, cppm, ixx, h, hh, hpp, hxx, h++, inl, ipp, tpp]
grammar: { package: cpp }
syntax:
  mayBeEmpty: [raw_string_delimiter, raw_string_content]
hooks: cpp
traits:
  implicitSelf: true
  overloads: true
  constructorsApart: true
  conversions: true
  extensions: project
  namespaces: nested
specialMembers:
  item: operator[]
