extends: typescript
extensions: [tsx]
grammar: { builtin: Tsx }
