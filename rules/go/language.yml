extensions: [go]
grammar: { package: go }
modules: go
testFiles: ["**/*_test.go"]
public: '^(func (\([^)]*\) )?|type |var |const )?\p{Lu}'
declares:
  member: '\)\s*NAME\s*[(\[]|\n\s*NAME\('
syntax:
  wrappers: [type_declaration, var_declaration, const_declaration]
  branches: [block, expression_case, type_case, default_case]
  keywords: [nil, "true", "false", iota]
  plainDocComments: true
traits:
  visibility: namespace
  extensions: directory
  structural: true
  extraResults: true
