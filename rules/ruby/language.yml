extensions: [rb, rake, ru, gemspec, jbuilder]
filenames: [Rakefile, Gemfile, Guardfile, Capfile, Vagrantfile, Podfile, Fastfile, Brewfile]
interpreters: [ruby, jruby]
grammar: { package: ruby }
modules: paths
modulePaths: { suffixes: [.rb] }
testFiles: ["**/*_{spec,test}.rb", "**/{spec,test}_*.rb"]
public: '^(?!private|protected)'
declares:
  comments: ["#"]
  top: '\b(class|module|def)\s+[\w:]*?NAME|NAME\s*(\|\|)?='
  member: '\b(def\s+(\w+\.)?|(class|module)\s+[\w:]*::|alias\s+)NAME|([^:]:|[''"])NAME'
  extension: '<<\s*[\w:]*?NAME|NAME\.(class_eval|module_eval|include|prepend|extend)\b'
naming:
  typeName: class.name
  name: '[\p{L}_][\p{L}\p{N}\p{M}_]*[?!]?'
  sigils: ["@@NAME", "@NAME", $NAME, NAME=]
  reserved: >
    BEGIN END alias and begin break case class def defined? do else elsif end ensure false for if in module next nil
    not or redo rescue retry return self super then true undef unless until when while yield
  shorthandEnd: ":"
  keepsCase: true
  implicitMembers: initialize(_copy|_dup|_clone)?|method_missing|respond_to_missing\?|const_missing|included|extended|inherited|prepended|to_(s|str|a|ary|h|hash|i|int|proc|sym)|inspect|hash|eql\?|coerce|deconstruct(_keys)?
  foundByName: '^(class|module) \S+(Controller|Helper)\b|< (Application(Record|Mailer)|ActiveRecord::Base)\b'
  forwarding: '^[^)]*[\s(,]NAME:[^]*\bsuper\b(?!\(|[ \t]+(?!if\b|unless\b|do\b)[\w:@*"])'
  customaryMembers: call|each|to_json|as_json|succ
syntax:
  bodyEnd: end
  # attr_accessor :size   @size = 1
  mayDeclare: '(?<=[ (]:)NAME|NAME(?=\s*=(?!=))'
  nameMarker: ":"
  # Brackets around arguments are optional, so puts x, a [1] and a -1 are calls.
  significantSpace: '\w\n[^)\]}.&]|[\w)\]}"'']\n[-+*(\[]|\w [(\[]'
  strings: [string_content, heredoc_content]
  messageMethods: to_s|inspect
  sample: "def f(a) # é\n  a.b(1\nend"
  mayBeEmpty: [heredoc_content, heredoc_end, hash_key_symbol]
  branches: [then, else, do, block, do_block, if_modifier, unless_modifier, while_modifier, until_modifier, binary, conditional, operator_assignment]
  loops: { for: body, while: condition, until: condition, while_modifier: body, until_modifier: body }
  plainDocComments: true
  # YARD
  docTypes:
    parameter: '@param\s+(?=(?:\[[^\]\n]*\]\s+)?(?<name>\w+))(?:\w+\s+)?\[(?<type>[^\]\n]{1,200})\]'
    result: '@return\s+\[(?<type>[^\]\n]{1,200})\]'
  fragments:
    # save, valid?, self.load
    method-name: '[\w.?!]{1,80}'
  repairs:
    # def save = raise Failure
    - find:
        - ' '
        - '(?=[\w"'':@])'
        - '(?<=^[ \t]{0,80}(?:private )?def <<method-name>>(?:\([^()\n]{0,200}\))? = <<method-name>> )'
        - '(?!(?:if|unless|and|or|rescue|do)\b)'
      put: '+'
    # A line that starts with && or ||.
    - { find: '(?:&&|\|\|)(?<=^[ \t]{1,80}..)(?= )' }
    # ->(row; index) { … }
    - { find: ';(?<=-> ?\([\w ,*&]{1,200};)', put: "," }
    # A heredoc inside the interpolation of another
    - { find: '<<(?<=#\{\s{0,80}<<)[~-]?(\w+)\n[^]{0,4000}?^[ \t]*\1$', put: "0" }
    # :☠, a symbol that is no word
    - { find: '[^\x00-\x7f](?<=[ (\[]:[^\x00-\x7f]{1,8})', put: _ }
    # A block that is handed on without a name, at the end of a line
    - { find: '&(?<=[,(]\s{0,80}&)(?=[ \t]*\n\s*\))', put: _ }
    # def !@
    - { find: '@(?<=\bdef [!~]@)' }
hooks: ruby
traits:
  dynamic: true
  visibility: namespace
  implicitSelf: true
  separateNames: methods
  typesAreValues: true
  openTypes: true
  extensions: project
specialMembers:
  construct: initialize
  item: "[]"
  instance: new
  adding: [push, append, unshift, prepend, insert, concat]
  missing: [method_missing]
