extensions: [lua]
interpreters: [lua, luajit]
grammar: { package: lua }
modules: paths
modulePaths: { separator: ".", suffixes: [.lua, /init.lua] }
testFiles: ["**/*_{spec,test}.lua", "**/test_*.lua"]
declares:
  comments: ["--[[ ]]", "--"]
  top: 'function\s+([\w.]+\.)?NAME|NAME\s*='
  member: 'function\s+([\w.]+[.:])?NAME|NAME\s*='
naming:
  name: '[A-Za-z_]\w*'
  reserved: >
    and break do else elseif end false for function goto if in local nil not or repeat return then true until while
  implicitMembers: __\w+
syntax:
  bodyEnd: end
  strings: [string_content]
  sample: "function f(a) --[[é]] return a.b(1 end"
  mayBeEmpty: [block, string_content, comment_content]
  wrappers: [variable_declaration]
  branches: [block]
  loops: { for_statement: body, while_statement: condition, repeat_statement: body }
  keywords: [nil, "true", "false"]
  self: self
  plainDocComments: true
  repairs:
    # global size   global function save()   global <const> *
    - { find: '\bglobal(?<=^[ \t]*global)(?: ?<const>)? \*' }
    - { find: '\bglobal(?: ?<const>)?(?<=^[ \t]*global(?: ?<const>)?)(?= (?!function\b)[A-Za-z_])', put: local }
    - { find: '\bglobal function\b(?<=^[ \t]*global function)', put: function }
    # function sum(...rows)
    - { find: '\.\.\.(?=[A-Za-z_]\w*\))(?<=[(,] ?\.\.\.)' }
traits:
  dynamic: true
  visibility: exports
  typesAreValues: true
  destructuring: results
