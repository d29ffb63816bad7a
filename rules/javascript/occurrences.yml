# /** @param {shapes.Circle | import("./box").Box} shape */
# The paths between the braces of a tag are types, unless a colon makes them keys.
id: js-documented-type
language: javascript
rule: { kind: comment, regex: '^/\*\*' }
metadata:
  fact: occurrence
  kind: quoted
  fields: { NAME: . }
  cut: { NAME: '(?<![\w$."''/-])(?:import\([^()]*\)|[A-Za-z_$][\w$]*)(?:\.[\w$]+)*(?![\w$]|\??:)(?<=@\w+\s+\{(?!@)[^}\n]{0,200})' }
