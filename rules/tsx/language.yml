extends: typescript
extensions: [tsx]
grammar: { builtin: Tsx }
syntax:
  repairs:
    # A bare & in JSX text or in an attribute
    - { find: '(?<=[\w ])&(?=[\w-]+=| [A-Za-z][^<>\n;=()]*(?:<\/|$))' }
