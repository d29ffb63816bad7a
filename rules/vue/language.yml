# The pattern finds the script blocks. It passes over markup comments, data blocks and scripts inside strings.
extends: tsx
extensions: [vue]
hooks: vue
syntax:
  embedded: '<!--[^]*?(?:-->|$)|(?<![`"''])<script(?![^>]{0,200}json)(?:\s(?:[^>"'']|"[^"]*"|''[^'']*''){0,2000})?(?<!/)>([^]*?)(?:</script|$)'
  template: vue
