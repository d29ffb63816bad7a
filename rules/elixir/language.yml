extensions: [ex, exs]
interpreters: [elixir]
grammar: { package: elixir }
testFiles: ["**/*_test.exs"]
public: '^def(macro|guard|delegate)?\b'
declares:
  comments: ["#"]
  top: '\bdef\w*[\s(]+([\w.]+\.)?NAME(?!\.)'
naming:
  name: '[\p{L}_][\p{L}\p{N}\p{M}_]*[?!]?'
  sigils: ["@NAME"]
  reserved: >
    true false nil when and or not in fn do end catch rescue after else
  keepsCase: true
  implicitNames: __\w+__
  implicitMembers: __\w+__
  foundByName: '@impl\b'
syntax:
  # Brackets around arguments are optional, so raise x and f (1) are calls.
  significantSpace: '\w\n[^)\]}.|]|[\w)\]}"'']\n[-+(\[]'
  strings: [quoted_content]
  sample: "def f(a), do: a.b + 1 # é\ng(1"
  mayBeEmpty: [identifier, quoted_content]
  keywords: [nil, "true", "false", __MODULE__]
traits:
  dynamic: true
  visibility: namespace
  separateNames: methods
  overloads: true
  redeclares: true
  namespaces: closed
