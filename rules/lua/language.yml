extensions: [lua]
interpreters: [lua, luajit]
grammar: { package: lua }
modules: paths
modulePaths: { separator: ".", suffixes: [.lua, /init.lua] }
testFiles: ["**/*_{spec,test}.lua", "**/test_*.lua"]
declares:
  top: 'function\s+NAME|NAME\s*='
  member: 'function\s+([\w.]+[.:])?NAME|NAME\s*='
syntax:
  wrappers: [variable_declaration]
  branches: [block]
  keywords: [nil, "true", "false"]
  self: self
  plainDocComments: true
traits:
  visibility: exports
  typesAreValues: true
  extraResults: true
