extensions: [rs]
interpreters: [rust-script]
grammar: { package: rust }
modules: cargo
testFiles: ["**/{test,tests}.rs"]
public: '^pub\s'
declares:
  comments: ["/* */", "//"]
  top: '(\b(fn|struct|enum|union|trait|type|const|static|mut|mod)\s|macro_rules\s*!)\s*NAME'
  member: '\b(fn|const|type)\s+NAME'
  extension: '(\bimpl\b[^{]*|^[^{};]{250,})\bNAME'
naming:
  reserved: >
    as async await break const continue crate dyn else enum extern false fn for if impl in let loop match mod move mut
    pub ref return self Self static struct super trait true type unsafe use where while abstract become box do final
    macro override priv try typeof unsized virtual yield _
  namesModuleFile: true
  fieldBesideMethod: true
  implicitNames: main
  shorthandModifiers: '(\b(ref|mut)\s+)+'
  overridesInBlocks: true
  foundByName: '\b(no_mangle|proc_macro|proc_macro_attribute)\b'
syntax:
  patternContexts: ["fn f() { PATTERN }", "PATTERN", "type A = PATTERN;"]
  strings: [string_content]
  sample: "fn f(a: T) { /* é */ let c = a.b(1) }"
  mayBeEmpty: [doc_comment, string_content]
  fragments:
    # An attribute, a doc comment or the first word of an item
    item-start: '(#\[|///|(pub|fn|async|mod|use|impl|struct|enum|trait)\b)'
  repairs:
    # cfg_unix! { pub fn open() {} }: a macro around whole items is read as a plain block of them.
    - find: '\b(?<=^[ \t]*)(?!bitflags|lazy_static|quote|parse_quote)[a-z][\w:]{4,60}!(?= \{\s*<<item-start>>)'
      put: 'extern'
      eager: true
    # async |row| { … }   async move || { … }
    - { find: '\basync(?= (move )?\|| Fn)' }
    # unsafe extern "C" { pub safe fn abs(n: i32) -> i32; }
    - { find: '\bsafe(?= (fn|static) )|\bunsafe(?= static |( extern( "\w+")? \{))' }
    # try!(open())
    - { find: '\btry(?=!)', put: tri }
    # A tilde or a lone dollar among a macro's tokens.
    - { find: '~(?:const\b)?|\$+(?=[\s)\],{])' }
    # match &raw { … }, where raw is a variable
    - { find: '\braw\b(?<=&\s?raw)(?!\s+(?:const|mut)\b)', put: _aw, eager: true }
    # $row:pat_param   $value:expr_2021
    - { find: '_(?<=\$\w+:\s?(?:pat|expr)_)(?:param|2021)\b' }
    # str![…], a macro that is named like a type
    - { find: '\b(?=(?:str|bool|char|[uif](?:8|16|32|64|128|size))![(\[{])\w', put: _ }
    # impl Sized + use<>
    - { find: '\+ ?use<>' }
    # ..5 => …   let ..5 = size else { … }   Grid<-1>
    - { find: '\.\.=?(?<=(?:[,{|(]|\blet)\s{0,80}\.\.=?)(?=[\w''-][\w'':]* (?:=>?|\||if ))|-(?<=\w<(?:[\w ,]{0,80}, )?-)(?=\d+[,>])' }
    # for<'a> |row: &'a Row| …   impl const Store for Disk   auto trait   const trait
    - { find: '\bfor<[^<>]*>(?= (?:move )?\|)|\bconst(?<=\bimpl(?:<[^{;]{0,200}>)? const)|\b(?:auto|const)(?= trait )' }
    # struct Grid<const N: usize = 3>
    - { find: '= (?<=[<,]\s{0,80}const \w+: \w+ = )(?:-?\w+|\{[^{}]*\})' }
    # A where clause, or one of its bounds, that is empty
    - { find: '\bwhere(?=\s*[{;])' }
    - { find: '\[[^\[\]\n]{1,200}\]:(?=\s*[,{])', put: "T:U" }
    # The manifest at the top of a script
    - { find: '^---(?<!(?<!^#![^\n]*)\n---)[^\n]*\n[^]{0,4000}?^---$' }
    # An attribute on a field of a pattern, or on a parameter of a closure
    - { find: '#\[(?:[^\[\]]|\[[^\[\]]{0,200}\]){1,400}\]', lastResort: true }
hooks: rust
traits:
  extensions: project
  scopedImports: true
  separateNames: fields
  destructuring: fields
  redeclares: true
specialMembers:
  item: index
  each: next
