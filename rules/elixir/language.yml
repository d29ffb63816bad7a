extensions: [ex, exs]
interpreters: [elixir]
grammar: { package: elixir }
testFiles: ["**/*_test.exs"]
public: '^def(macro|guard|delegate)?\b'
declares:
  top: '\bdef\w*[\s(]+([\w.]+\.)?NAME(?!\.)'
syntax:
  # Brackets around arguments are optional, so raise x and f (1) are calls.
  significantSpace: '\w\n[^)\]}.|]|[\w)\]}"'']\n[-+(\[]'
  sample: "def f(a), do: a.b + 1 # é\ng(1"
  mayBeEmpty: [identifier, quoted_content]
  keywords: [nil, "true", "false", __MODULE__]
traits:
  dynamic: true
  visibility: namespace
  separateNames: methods
  overloads: true
  namespaces: closed
