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
    - { find: '\basync(?= (move )?\|)' }
    # unsafe extern "C" { pub safe fn abs(n: i32) -> i32; }
    - { find: '\bsafe(?= (fn|static) )|\bunsafe(?= static |( extern( "\w+")? \{))' }
    # try!(open())
    - { find: '\btry(?=!)', put: tri }
    # A tilde or a lone dollar among a macro's tokens.
    - { find: '~|\$(?=[\s)\],])' }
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
