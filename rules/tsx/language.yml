extends: typescript
extensions: [tsx]
grammar: { builtin: Tsx }
naming:
  filledByMarkup: children
syntax:
  repairs:
    # A bare & in JSX text or in an attribute. Where it is an operator after all, | parses as well.
    - { find: '(?<!&)&(?!&)', put: "|" }
    - { find: '&&(?=[^<>{}\n]{0,200}<\/)', put: "||" }
