# The TSX grammar reads JavaScript, JSX and most Flow annotations, so one set of rules serves them all.
extends: tsx
extensions: [js, mjs, cjs, jsx]
interpreters: [node, nodejs, bun]
syntax:
  docTypes:
    parameter: '@(?:param|arg)\s+\{(?<type>[^\n]*?)\}\s+\[?(?<name>[\w$]+(?:\.[\w$]+)?)(?![\w$.[])'
    result: '@returns?\s+\{(?<type>[^{}\n]*)\}'
    variable: '@type\s+\{(?<type>[^{}\n]*)\}'
    alias: '@typedef\s+\{(?<type>[^{}\n]*)\}\s+(?<name>[\w$]+)'
    member: '@prop(?:erty)?\s+\{(?<type>[^\n]*?)\}\s+\[?(?<name>[\w$]+)(?![\w$.])'
traits:
  typesAreValues: true
