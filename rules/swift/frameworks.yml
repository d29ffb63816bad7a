# @main struct Tool { … }
id: swift-main-type
language: swift
rule: { kind: attribute, regex: '^@(main|UIApplicationMain|NSApplicationMain)$' }
metadata:
  fact: entry
---
# static func main(), and the `run` of a command
id: swift-main
language: swift
rule:
  kind: function_declaration
  any:
    - { regex: '^[^({]*\b(static|class) func main\(\)' }
    - regex: '^[^({]*\bfunc run\(\)'
      inside: { inside: { kind: class_declaration, regex: '^[^{]*(@main|ParsableCommand)\b' } }
metadata:
  fact: entry
---
# Code at the top of main.swift
id: swift-script
language: swift
rule: { any: [{ kind: call_expression }, { kind: try_expression }, { kind: await_expression }], inside: { kind: source_file } }
files: ["**/main.swift"]
metadata:
  fact: entry
---
# @Test func saves()   @Suite struct StoreTests
id: swift-testing
language: swift
rule: { kind: attribute, regex: '^@(Test|Suite)\b' }
metadata:
  fact: test
---
# class StoreTests: XCTestCase
id: swift-xctest
language: swift
rule: { kind: inheritance_specifier, regex: "TestCase$" }
metadata:
  fact: test
  needs: '\bXCTest'
