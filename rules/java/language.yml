extensions: [java]
grammar: { package: java }
testFiles: ["**/*{Test,Tests,IT}.java"]
public: '\bpublic\b'
declares:
  top: '(class|interface|enum|record)\s+NAME'
  member: '(?<!\b(return|new|else|throw))(?<=[\w\]]|[^-]>)\s+NAME\s*\('
syntax:
  patternContexts: ["class A { A() { return PATTERN; } }", ["PATTERN", "class A { PATTERN }"]]
  sample: "class A { int f(T a) { /* é */ return a.b(1) } }"
  strings: [string_fragment, multiline_string_fragment]
  branches: [block, if_statement, switch_block_statement_group]
  keywords: [super, class, this, "null", "true", "false", var]
  self: this
  plainTypes: true
  repairs:
    # import module java.base;
    - { find: '(?<=^import )module (?=[\w.]+;)' }
traits:
  visibility: namespace
  implicitSelf: true
  separateNames: methods
  overloads: true
  constructorsApart: true
