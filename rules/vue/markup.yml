# @click="clear"   <Basket>, each of which is a statement of one name
id: vue-named-in-markup
language: vue
rule: { kind: expression_statement, has: { any: [{ kind: identifier }, { kind: member_expression }] } }
metadata:
  fact: use
  fields: { VALUE: "0" }
---
# <template>…</template> without <script setup>, which is a block in which the component's members are in scope
id: vue-markup
language: vue
rule: { kind: statement_block, inside: { kind: with_statement } }
metadata:
  fact: def
  kind: function
  flags: [hidden, unbound]
  set: { NAME: $render }
