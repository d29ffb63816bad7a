extensions: [rb, rake, ru, gemspec, jbuilder]
filenames: [Rakefile, Gemfile, Guardfile, Capfile, Vagrantfile, Podfile, Fastfile, Brewfile]
interpreters: [ruby, jruby]
grammar: { package: ruby }
modules: paths
modulePaths: { suffixes: [.rb] }
testFiles: ["**/*_{spec,test}.rb", "**/{spec,test}_*.rb"]
public: '^(?!private|protected)'
declares:
  top: '\b(class|module|def)\s+[\w:]*?NAME|NAME\s*(\|\|)?='
  member: '\b(def\s+(\w+\.)?|(class|module)\s+[\w:]*::|alias\s+)NAME|([^:]:|[''"])NAME'
  extension: '<<\s*[\w:]*?NAME|NAME\.(class|module)_eval'
syntax:
  branches: [then, else, do, if_modifier, unless_modifier, while_modifier, until_modifier, binary, conditional]
  plainDocComments: true
  mayBeEmpty: [heredoc_content, heredoc_body, uninterpreted]
traits:
  visibility: namespace
  implicitSelf: true
  methodsApart: true
  sidesApart: true
  typesAreValues: true
  openTypes: true
  extensions: project
  itemMember: "[]"
  instanceMember: new
