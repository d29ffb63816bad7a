extensions: [ex, exs]
interpreters: [elixir]
grammar: { package: elixir }
testFiles: ["**/*_test.exs"]
public: '^def(macro|guard|delegate)?\b'
declares:
  top: '\bdef\w*[\s(]+([\w.]+\.)?NAME(?!\.)'
syntax:
  keywords: [nil, "true", "false", __MODULE__]
traits:
  visibility: namespace
  methodsApart: true
  overloads: true
  closedNamespaces: true
