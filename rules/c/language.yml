extensions: [c]
grammar: { package: c }
modules: includes
testFiles: ["**/{test,tests}.{c,cc,cpp}", "**/test[_-]*.{c,cc,cpp,cxx}", "**/*{_test,_tests,_unittest,-test,.test,Test,Tests}.{c,cc,cpp,cxx}"]
public: '^(?!static\b|#)'
# Namespaces are left out of `top`: nearly every file opens one, and they are known by their name alone.
declares:
  comments: ["/* */", "//"]
  top: '\bdefine\s+NAME|(?:struct|class|union|enum)\b[^;{}\n]{0,200}\bNAME\s*(?:[{:;<[]|final|\s(?:__|[A-Z_]{3}))|(?:\b(?!(?:namespace|return|new|else)\b)\w+\s|[*&>}\])/,])\s*NAME\s*(?:[(=;,[{)}</:]|\s(?:__|asm\b|[A-Z_]{3}))|[({]\s*NAME\s*(?:[),=}]|\s(?:__|[A-Z_]{3}))'
  # The text of a macro, and a list of parameters
  notTop: '#[ \t]*define[ \t]+\w+\b.*NAME|(?:[a-z]\d*|\))\s*\((?!\s*(?:[*&^]|\w*::|NAME\s*\)|(?:__\w+|[A-Z_]{3,})\s*\*))[^(){};#]*NAME'
  functionBody: '(?<!(?:^|\n)(?:inline )?(?:namespace|typedef|enum)\b[^;{}]*)\)\s*\{\s*$'
  member: '(?:\b(?!(?:return|new|else)\b)\w+\s|[*&\])/:]|[^-]>)\s*NAME\s*[(<=;[{:]|\b(?:struct|class)\s+NAME'
  extension: "(?!)"
  never: [char, double, float, int, long, short, signed, unsigned, void]
naming:
  weak: '\b(__weak|__WEAK|gnu::weak)\b|\(\(.*\b(weak|__weak__)\b.*\)\)'
  reserved: >
    auto break case char const continue default do double else enum extern float for goto if inline int long register
    restrict return short signed sizeof static struct switch typedef union unsigned void volatile while alignas
    alignof bool constexpr false nullptr static_assert thread_local true typeof _Alignas _Alignof _Atomic _Bool
    _Complex _Generic _Noreturn _Static_assert _Thread_local NULL
  implicitNames: main
syntax:
  patternContexts: ["void f() { return PATTERN; }", "PATTERN", "void f() { PATTERN }"]
  strings: [string_content, raw_string_content]
  sample: "int f(T a) { /* é */ return a.b(1) }"
  wrappers:
    [pointer_declarator, reference_declarator, declaration, field_declaration, type_definition, template_declaration, friend_declaration, linkage_specification]
  plainDocComments: true
  preprocessor: true
  # The grammars know no macros. These take a word in capitals for one, by where it stands.
  fragments:
    # Any keyword that can stand before a name
    keyword: '(?:static\w*|extern|inline|virtual|friend|explicit|const\w*|volatile|typedef|typename|template|using|namespace|class|struct|union|enum|unsigned|signed|short|long|double|float|register|mutable|thread_local|operator|return|else|case|new|delete|throw|sizeof|define|export|co_\w+)'
    # A keyword that brackets may follow, and so looks like a call
    statement-keyword: '(?:if|while|for|switch|return|else|case|sizeof|do|new|delete|throw|goto|define|defined|co_return|co_await)'
    # What may precede the type of a declaration
    specifier: '(?:static|extern|inline|virtual|friend|explicit|constexpr|const|volatile)'
    # int, char and their like
    basic-type: '(?:void|int|char|unsigned|long|short|double|float)'
    # API, WINAPI, __THROW
    capitals: '(?:[A-Z][A-Z0-9_]{2,60}|__?[A-Za-z][A-Z0-9_]{2,60})'
    # Capitals with an underscore inside, which are more surely a macro: Q_OBJECT
    macro-name: '(?:_*[A-Z][A-Z0-9]{0,30}_[A-Z0-9_]{1,60})'
    # APP_API, APP_INLINE, CONSTEXPR14
    linkage-macro: '(?:[A-Z][A-Z0-9_]{0,40})?(?:INLINE|CONSTEXPR\d{0,2}|_API|_EXPORT|_EXTERN|_INTERNAL|NODISCARD|NORETURN)'
    # The annotations of Clang, Windows and glibc
    annotation: '(?:_Nullable|_Nonnull|_Null_unspecified|_(?:In|Out|Inout)_(?:opt_)?|__(?:THROW|stdcall|cdecl|fastcall|ptr32|ptr64)|_Complex)'
    # __cold, but neither a type such as __u32 or __off_t nor a keyword such as __asm__
    attribute-macro: '(?:__(?!asm\b|attribute\b|typeof\b|declspec\b)[a-z_]{2,40}[a-z]\b(?<!_t)|__attribute_[a-z]\w*__\b)'
    # The last word of a type, or its star
    type-end: '(?:\b(?:<<basic-type>>|(?!<<keyword>>\b|<<statement-keyword>>\b)\w+)|[*}])'
    # The bracket or the comma before an argument of a call, and not before a parameter
    before-argument: '(?:[=(,;{}?:|!+<-]|&&| [>*/&] |[=(,]\s{0,80}\*|\breturn|\bcase|^)\s{0,80}(?!<<statement-keyword>>\b|_*(?:typeof|[aA]lignof))\w+ ?\((?:(?:[^();{}]|<<line-arguments>>){0,200},)?\s{0,80}'
    # Macros that hid parameter lists from old compilers
    old-prototype: '(?:OF|__P|PARAMS|_ANSI_ARGS_)'
    # for_each_row, FOREACH
    loop-macro: '\w*(?:[fF]or_?[eE]ach|FOR_?EACH|_for_)\w*'
    # (a, f(b)), three brackets deep and over any lines
    arguments: '\((?:[^()]|\((?:[^()]|\([^()]{0,200}\)){0,200}\)){0,1000}\)'
    # (a, f(b)), on one line
    line-arguments: '\((?:[^()\n]|\([^()\n]{0,200}\)){0,200}\)'
    # The head of a struct and its members so far
    inside-struct: '^(?:\w+ ){0,2}(?:struct|union)(?: \w+){0,2}\s?\{[^\n]*\n(?:[ \t#][^\n]*\n|\r?\n){0,600}[ \t]+'
    # +, <<= and their like
    operator: '(?:[-+*/%^&|<>=!~]{1,3})'
    # What may follow an operand
    operand-end: '\s{0,80}[-+*/%^&|<>=!?:;,)\]}]'
    # /* … */, over any lines
    comment: '/\*(?:[^*]|\*(?!/)){0,600}\*/'
    # The start of a directive
    hash: '[ \t]*#[ \t]*'
  repairs:
    # #if 0 … #endif, which may hold anything
    - find:
        - '\n'
        - '(?<=^#[ \t]{0,8}if 0\b[^\n]{0,80}\n)'
        - '(?:(?!<<hash>>(?:if|el|endif))[^\n]*\n){1,400}'
        - '(?=<<hash>>(?:el|endif))'
      eager: true
    # class APP_EXPORT Store {, which would pass for a function
    - find:
        - '(?:\b<<capitals>>\b|\[\[)'
        - '(?<=\b(?:class|struct)\s+(?:\w+|\[\[))'
        - '(?:<<line-arguments>>|(?<=\[)[^\]]{0,300}\]\])?(?:\s+'
        - '(?:<<capitals>>\b(?:<<line-arguments>>)?|\[\[[^\]]{0,300}\]\])){0,2}'
        - '(?=\s+(?!final\b)\w+(?:<[^;{}()]{1,200}>)?\s*(?:final\s*)?(?:\{|:[^:]))'
      eager: true
    # struct row { … } __tight;, which would pass for a variable
    - find: '\b<<attribute-macro>>(?=;)(?<=^(?:struct|union|enum) \w+\s\{[^\n]*\n(?:[ \t#][^\n]*\n|\r?\n){0,400}\} \w+)'
      eager: true
    # A comment inside a macro's body
    - find:
        - '(?:/\*|\*/)(?:(?=[^\n]{0,300}\\\r?$)(?<!(?<![\\\r])\r?\n[ \t]*/\*)|(?<=\\\r?\n[^\n]{0,300}/\*)(?=[^\n]{0,300}\*/))'
        - '|/\*'
        - '(?<=^<<hash>>define\b[^\n]{0,300})'
        - '(?=[^\n]{0,300}\*/[ \t]*[^\s/])'
    # #define GLOB "dir/*", which would open a comment
    - find: '/\*(?<=^<<hash>>define\b(?:[^"\n]|"[^"\n]{0,200}"){0,200}"[^"\n]{0,200})(?=[^"\n]{0,200}")'
      eager: true
    # Macros that are defined in the middle of a list, and not after another whose body ends in a comma
    - find:
        - '#(?<=(?:[,=]|(?:\benum[\w ]{0,80}|=\s{0,80})\{|^[ \t]+<<macro-name>>\(\w+\)(?:\s+#undef\s\w+)?)(?:\s{1,80}<<comment>>){0,2}\s{1,80}#)'
        - '(?<!^<<hash>>define\b(?:\\\r?\n|[^\n]){1,2000}\n\s{0,80}#)'
        - '[ \t]*define\b(?:\\\r?\n|[^\n])*(?:\s+(?:/\*[^\n]*\*/\s+)?#[ \t]*define\b(?:\\\r?\n|[^\n])*){0,20}'
    # The second of two signatures, or of any two halves, under #if and #else
    - find:
        - '^<<hash>>el(?:se|if)\b'
        - '(?<=^(?![ \t]*(?:#|//))[^\n]{0,300}[{)\w(=|&](?:\n[ \t]*/\*[^\n]*\*/)?\s{1,80}#[ \t]*\w+)'
        - '(?<!\\\r?\n[^\n]*\n[^\n]*)'
        - '[^\n]*\n(?:(?!<<hash>>(?:if|endif))[^\n]*\n){0,40}'
        - '(?=<<hash>>endif)'
    # The second of two ways to close a block: #if A } else { … #else } #endif
    - find: '^<<hash>>el(?:se|if)\b[^\n]*\n(?=\s*\})(?:(?!<<hash>>(?:if|endif))[^\n]*\n){1,40}(?=<<hash>>endif)'
    # The second of two ends of a statement: do #if A a(); #else b(); #endif while (…)
    - find: '^<<hash>>el(?:se|if)\b[^\n]*\n(?<=^(?![ \t]*[#*])(?:[^\n/]|/(?![/*])){0,300}[=?(\w)"](?:[ \t]*//[^\n]*)?\s+#[ \t]*if[^#;{}]{1,400}[^#{}]{0,400};[^#{}]{0,80}#[ \t]*el[^\n]*\n)[^#{};]{1,400};[^#{};]{0,80}(?=^<<hash>>endif)'
    # The second of two initializers: int rows[] = #if A { 1 }; #else { 2 }; #endif
    - find: '^<<hash>>el(?:se|if)\b(?<==\s{1,80}#[ \t]*if[^#;]{1,2000};\s{1,80}#[ \t]*\w+)(?:[^#]|#(?=[ \t]*el)){1,4000}(?=^<<hash>>endif)'
    # A value that a file gives: int size = #include "size.inc"
    - { find: '#(?<==\s{1,400}#)[ \t]*include\b.*(?=(?:\s+#.*)?\s+[;,}])', put: '0' }
    # The conditions themselves, which may cut through anything, and directives that the grammar stumbles on
    - find: '^<<hash>>(?:if|el|endif|undef|pragma|error|warning)(?:\\\r?\n|[^\n/]|/(?![/*])|<<comment>>(?=[ \t]*\S))*'
    # 64 KB, where a macro stands for an operator and its operand
    - { find: ' (?<=\b\d\w{0,40} )(?!(?:and|or|xor|bitand|bitor|not_eq)\b)(?= {0,40}[A-Za-z_]\w*<<operand-end>>)', put: "*" }
    # public slots:   signals:   emit saved();
    - find: '\b(?:slots|Q_SLOTS)(?=\s*:[^:])|^[ \t]*(?:signals|Q_SIGNALS)\s*:|^[ \t]+(?:emit|Q_EMIT)(?= \w)'
    # TABLE_START(rows) .size = 1, TABLE_END, which stand for the braces of an initializer
    - { find: '^<<macro-name>>(?<=^\w+<<arguments>>\n(?:[ \t#][^\n]*\n|\n){1,80}\w+)(?<=^[ \t]+\.\w[^\n]*,[^\n;]*\n(?:#[^\n]*\n)?\w+)$', put: '};' }
    - { find: '^<<macro-name>><<arguments>>(?=(?:\s|/\*[^\n]*\*/|#[^\n]*\n){1,80}\.\w+\s*=)', put: '(_){' }
    # DECLARE_BITS(used, 64);   group(header, int id; int size;);, among the members of a struct
    - find:
        - '(?<=^[ \t]+)(?:(?:[A-Z][A-Z0-9_]{2,60}|__[a-z]+)(?=\()(?<=<<inside-struct>>\w+)<<line-arguments>>;'
        - '|\w+\((?:\w+, ?){0,3}\w+,(?=\s+[^(){}]{1,2000};(?:\s|/\*[^\n]*\*/)+\);)(?<=<<inside-struct>>\w+\([\w, ]+)'
        - '|\);(?<=;(?:\s|/\*[^\n]*\*/)+\);)(?<=<<inside-struct>>\);))'
    # unsigned int : 3;
    - find: ':(?= ?\d+;)(?<=^[ \t]+(?:(?:un)?signed +)?\w+[ \t]*:)(?<!(?:default|public|private|protected)\s*:) ?\d+'
    # register int id asm("r0") = 1;   __volatile__ int *count
    - find: '\b(?:__)?asm(?:__)? ?\("[^"\n]*"\)(?=\s*=)|\b__(?:volatile|const|signed)__(?= +\w)'
    # struct __tight row {   struct { … } __aligned(8) rows[2];
    - find: '\b<<attribute-macro>>(?:(?<=\b(?:struct|union|enum) \w+)(?= \w+\s*\{)|(?<=\} \w+)(?:<<line-arguments>>)?(?= \w+[\[;]))'
    # OPTIONS(open, opts, .size = 1, .mode = 2);
    - find: '\.(?<=,\s{0,80}\.)\w+ ?=(?!=)(?<=\b<<macro-name>>\((?:[^(){};]|<<line-arguments>>){1,1000})'
    # define_machine(first) { .name = "first" };
    - { find: '^[a-z_]\w{3,60}\(\w+\)(?=\s*\{\s+\.\w+\s*=)', put: '(_)' }
    # (u16 __force)port   log(LEVEL_DEBUG format("text"))
    - find: '\b<<attribute-macro>>(?<=\(\w+ \w+)(?=\)[\w(])|\b<<macro-name>>(?<=\w\(\w+)(?= [a-z_]+\(")'
    # ASSIGN_OR_RETURN(auto row, load());
    - find: '(?<=^[ \t]+\w*ASSIGN\w*\(\s{0,80})(?:const )?[\w:]+(?:<[^;()\n]{1,120}>)?[ &*]+(?=\w+,)'
    # IF_DEBUG(count++;)   int count INIT(= 0);
    - find: '(?:;(?= ?\))(?<=\b<<capitals>> ?\((?:[^()\n"'']|<<line-arguments>>){1,200};)|\b<<capitals>> ?\(=[^()\n]{1,200}\))(?<!^<<hash>>[^\n]*)'
    # Q_OBJECT   DECLARE_TYPE(Row), alone on a line and with no semicolon
    - find:
        - '^[ \t]*<<macro-name>>'
        - '(?<![,=(|&+?\\]\s{1,200}\w+)'
        - '(?:[ \t]*<<arguments>>)?(?: <<macro-name>>(?:<<line-arguments>>)?){0,6}'
        - '(?=[ \t]*(?://[^\n]*|/\*[^\n]*\*/[ \t]*)?\r?$)'
        - '(?!(?:\s|//[^\n]*\n)*(?:[{.;,)<|&+?:=]|-|(?!<<macro-name>>)\w+\([^\n]*\)\s*\n\{))'
    # #define say(format, rest...)
    - find: '\.\.\.(?<=^<<hash>>define[ \t]+\w+\([^()]{0,400}\w ?\.\.\.)'
    # Row *_Nullable row
    - find: '\b<<annotation>>\b(?!\s*\()'
    # int rows __cold;   char name[8] __aligned(4);   void lock(Row *row) __takes(row) {
    - find:
        - '\b<<attribute-macro>>(?:'
        - '(?<=<<type-end>>[\s*]{0,80}(?:const )?\b(?!<<keyword>>\b|<<basic-type>>\b|__[a-z])\w+\s{1,80}\w+)(?: ?\((?=\d|sizeof|"|[A-Z_]+\)|\w+\) =)(?:[^()]|<<arguments>>){1,200}\))?'
        - '|(?<=(?:\w\[[^\[\]\n]{0,80}\]|^\w[^;{}=:#/]{0,400}[a-z\d] ?<<arguments>>)\s{1,80}\w+)(?: ?<<arguments>>)?'
        - '|(?<=\} \w+)<<arguments>>)'
        - '(?:\s+<<attribute-macro>>(?:<<arguments>>)?){0,4}(?=\s*(?:[;,){]|=[^=]))'
    # int __cold start(char __far *name)
    - find: '\b<<attribute-macro>>(?<=<<type-end>>(?:\s{1,80}(?:const )?|(?<=\*))\w+)(?<!#[^\n]{0,200})(?:(?=\s+(?:\*|\(\*|[A-Za-z_])|\*+ ?\w)|<<line-arguments>>(?=\s+(?!__)\w+\())'
    # static __hot bool ready(void)   __format(1, 2) void say(const char *, ...)   (__unchecked Id)size
    - find:
        - '\b<<attribute-macro>>(?<!#[^\n]{0,200}|\b(?:struct|union|enum|class) \w+)'
        - '(?:(?:\((?:[\d, ]+|"[^"\n]*")\))?(?=\s+(?:<<keyword>>\b|<<basic-type>>\b|\w+[\s*]+\w))'
        - '|(?<=(?:[^\w\s]|\breturn)\s{0,80}\(\w+)(?= \w+[ *]*\)))'
      put: 'const'
    # typeof(row->id) id;
    - { find: '\b(?:__)?typeof(?:__)? ?<<arguments>>(?=[ \t*]+\w+\s*[;=,]|[ *]*\)|,)', put: 'int' }
    # static DEFINE_TABLE(rows, 8);   With one name in the brackets, it parses as a declaration of that name.
    - find: '\b(?:static|typedef)(?<=^[ \t]*\w+)(?: const)?(?= <<macro-name>> ?(?!\(\w+\)|\(\*)<<arguments>>\s*[;=])'
    # __builtin_offsetof(struct row, key)
    - { find: '\b__builtin_(?=offsetof\()', eager: true }
    # offsetof(struct row, key.parts[0])
    - find: '[.\[](?<=\boffsetof\((?:[^(),]|<<line-arguments>>){1,200},\s{0,80}\w+.)(?:[^()]|<<line-arguments>>){1,200}(?=\))'
    # DEFINE_EVENT(saved, FIELDS(int id; int size;)), over many lines
    - find: '\((?<=^<<macro-name>>\()(?=[^\n]*,[ \t]*\r?\n(?:[ \t#][^\n]*\n|\r?\n){0,300}?[ \t][^\n"/]*(?:;\s+\)|\w +\**\w+[,)]))[^\n]*(?:\n(?:[ \t#][^\n]*|\r)?){1,300}\n?\)(?=;?[ \t]*\r?$(?!\s*(?:[{}]|[ \t][^\s/])))'
      put: '()'
    # void draw(APP_UNUSED Row *row, Page *page APP_UNUSED)   typedef APP_NONNULL void (*Step)(Row *);
    - find:
        - '\b<<macro-name>>(?:(?<=[(,]\s{0,80}\w+)(?= (?:(?:const|struct|enum|unsigned) ){0,2}(?!const\b)\w+[ *&]+(?!const\b)\w+(?:\[\])?[,)])'
        - '|(?<=[(,]\s{0,80}(?:(?:const|struct|enum|unsigned) ){0,2}(?!<<keyword>>\b)\w+[ *&]+(?!const\b)[a-z]\w* \w+)(?=[,)])'
        - '|(?<=^typedef \w+)(?:<<line-arguments>>)?(?: <<macro-name>>(?:<<line-arguments>>)?)?(?= (?:const )?\w+[ *]+\(\*))'
    # int open OF((const char *name));
    - find: '\b<<old-prototype>> ?\((?=\()|\)(?<=\b<<old-prototype>> ?\(\([^()]{0,400}\)\))'
    # void save() const LOCKS_EXCLUDED(mutex_);
    - find:
        - '\b<<capitals>>\b'
        - '(?<!^\w+(?=<<line-arguments>>\s*\{))'
        - '(?<=\b(?:(?!<<statement-keyword>>\b|<<capitals>>\b)\w+|operator(?:[^\w\s]{1,3}| [^()\n]{1,80}))[ \t]*<<arguments>>'
        - '(?:\s+(?:const|noexcept|override|final|<<capitals>>(?:<<line-arguments>>)?)){0,4}\s+\w+)'
        - '(?:<<arguments>>)?'
        - '(?=\s*(?:[;{]|[=:] |override\b|<<capitals>>))'
    # APP_TRY { … } APP_CATCH(...) { … }
    - { find: '\b[A-Z_]{1,30}_TRY(?=\s*\{[^]{0,4000}?\}\s*[A-Z_]{1,30}_CATCH ?\([^()\n]{1,200}\)\s*\{)', put: try }
    - { find: '\b[A-Z_]{1,30}_CATCH(?<=\}\s{0,80}\w+)(?= ?\([^()\n]{1,200}\)\s*\{)', put: catch }
    # for_each_row(row, rows) {   SECTION("twice") {
    - find:
        - '\s(?=\s{0,80}\{(?![^;\n]*\w[^;\n]*\},?$))'
        - '(?<=^(?:[ \t]+(?:<<loop-macro>>|(?!TEST|TYPED_TEST)(?:<<macro-name>>|SECTION|SUBCASE|GIVEN|WHEN|THEN))'
        - '|[ \t]*(?:\w*TEST_(?:CASE|SUITE)\w*|SCENARIO\w*)(?=\s*\(\s*[^"\n]{0,80}"))[ \t]*<<arguments>>\s)'
      put: ';'
    # SCOPE_EXIT {
    - find: '^[ \t]+<<macro-name>>(?<=[;{}]\s{1,200}\w+)(?= ?\{(?:\s*$|[^\n]{0,200};))'
    # int count_ GUARDED_BY(mutex_);
    - find:
        - '\b<<macro-name>>'
        - '(?<=[\w>][ *&]{1,4}(?!(?:int|char|long|short|double|const|struct|enum|<<statement-keyword>>)\b)[a-z]\w*'
        - '(?:\[[\w:]*\])?\s+\w+)'
        - '(?<!\b(?:<<specifier>>|typedef|struct|enum|define) \w+\s+\w+(?=;))'
        - '(?:<<line-arguments>>(?=\s*[;=])|(?=;))'
    # APP_INLINE Store::Store() {, known by its name.
    - find:
        - '\b<<linkage-macro>>\b'
        - '(?<=^[ \t]*\w+)'
        - '(?=[ \t]+(?!template|typedef|using|namespace|class|struct|extern|enum)[\w~])'
      put: 'const'
    # template <class T> APP_CONSTEXPR T first()
    - find:
        - '\b<<linkage-macro>>\b'
        - '(?<!^<<hash>>define\s+\w+)'
        - '(?=[ \t]+[\w~*&]|\r?\n[\w:<>]+\()'
        - '|\b<<macro-name>>'
        - '(?<=^[ \t]*template ?<[^\n]{0,200}> \w+)'
        - '(?= [\w:]+ [\w:]+\()'
    # template class Box<int>;
    - find: '^(?:extern )?template (?:class|struct) [^;{}]{0,400};'
    # local int start(void)   local Row first(void)   (z_const char *)
    - find:
        - '\b'
        - '(?=[a-z]\w{4})'
        - '(?!<<keyword>>\b)'
        - '\w+\b'
        - '(?<=(?:^|[(,]|static|extern)[ \t]*\w+)'
        - '(?=[ \t]+(?:const )?(?:void|int|char|unsigned|long|short|double|float|struct)[ \t]+[\w*])'
        - '|^'
        - '(?=[a-z]\w{4})'
        - '(?!<<keyword>>\b)'
        - '\w+'
        - '(?= (?:const |inline )?(?!<<keyword>>\b|<<capitals>>\b)\w+ \**\w+(?: ?\(|\[))'
      put: 'const'
    # template <class T, ENABLE_IF(is_row<T>)>
    - find: '\b<<macro-name>>(?<=[,<]\s*\w+)<<arguments>>(?=>)'
      put: 'int'
    # APP_API int open(void);   A word stays in its place, so that the definition still starts there.
    - find:
        - '\b'
        - '(?=<<capitals>>\b)'
        - '(?<=^[ \t]*(?:(?:<<specifier>>|"C"|const {1,60})[ \t]+){0,3})'
        - '\w{5,}(?:<<line-arguments>>)?'
        - '(?=[ \t]+(?:<<specifier>>\s+){0,3}'
        - '(?!<<specifier>>\b|<<capitals>>\s+\w+\s*\(|typedef|template|using|namespace)[A-Za-z_][\w:]*'
        - '(?:<[^;()]{0,200}>)?[\s*&]+(?!<<capitals>>\b(?!\s*[(;=]|\s+\w+\s*\())[A-Za-z_]|[ \t]+(?:static|extern'
        - '|inline)\b|[ \t]+(?:explicit |~)\w+\()'
      put: 'const'
    # static int WINAPI start(void)   API int open(void)
    - find:
        - '\b<<capitals>>\b'
        - '(?<=^[ \t]*(?:\w+[ \t]+){0,4}'
        - '(?!<<specifier>>\b|<<statement-keyword>>\b|struct\b|enum\b|union\b|typedef\b)[\w:]+[ \t*&]+\w+)'
        - '(?=\s+[\w:]+\s*\()'
        - '|\b[A-Z]{3,4}'
        - '(?<=^[ \t]*\w+)'
        - '(?=[ \t]+(?!<<capitals>>\b[ \t]+\w)\w+[ \t*]+\w+\s*\()'
        - '|\b<<capitals>>'
        - '(?<=\(\s*\w+)'
        - '(?=\s*\*\s*\w+\)\s*\()'
    # unsigned char FAR *next;   typedef Row PACKED rows;
    - find:
        - '\b<<capitals>>\b'
        - '(?<=(?:\b(?!<<keyword>>\b)\w+|\b<<basic-type>>|\})[ \t]+\w+)'
        - '(?=[ \t]+(?:\*+ ?[\w)]|\w+[;\[,)]))'
    # static LIST_HEAD(rows, row) all;   typedef ITEM_OF(Rows) Row;
    - find:
        - '\b<<capitals>>(?<=^[ \t]*(?:(?:static|extern|const|typedef|typename) )*\w+)<<line-arguments>>'
        - '(?=[ \t]+\**[A-Za-z_]\w*(?:\[\w*\])?[ \t]*(?:;|= |=$))'
      put: 'int'
    # APP_API(int) open(void);
    - find: '\b<<capitals>>(?<=^\w+)\([\w \t*]{1,80}\)(?=[ \t]+\w+\s*\()'
      put: 'int'
    # va_arg(args, unsigned char *)   container_of(link, struct row, next)
    - find:
        - '\b(?:struct|union|enum|unsigned|signed|const|long)'
        - '(?<=,\s*(?:\w+ ){0,2}\w+)'
        - ' '
        - '(?=(?:(?:unsigned|long|const) ){0,2}\w+[ *]*[,)])'
        - '(?<=\b(?:va_arg|container_of|\w*_(?:entry|data)\w*|<<macro-name>>)\([^;{}]{0,160})'
        - '|\*{1,3}'
        - '(?=\s*[,)])'
        - '(?<=\b(?:va_arg|<<macro-name>>)\([^;{}()]{0,160})'
    # MOCK_METHOD(void, save, (Row), (override));   __declspec(align(8))
    - find: '\b(?:MOCK_(?:CONST_)?METHOD\d*<<arguments>>;|__declspec<<line-arguments>>)'
    # MATCHER_P(HasId, id, "") {
    - find: '\((?<=^MATCHER\w*\()(?:[^()]|\((?:[^()]|\([^()]{0,200}\)){0,200}\)){0,1000}\)(?=\s*\{)'
      put: '()'
    # "%" PRIu64 " rows"   BOLD RED "text"
    - find:
        - '\b(?:PRI\w+|<<macro-name>>)\b(?:(?<="(?:\s+\w+){1,4})(?=\s*["+,);A-Z])'
        - '|(?=\s+(?:<<capitals>>\s+){0,3}"[^C])(?<!define\s+\w+))'
    # (store->*step)()
    - find: '->\*'
      put: '+'
    # void (Store::*step)();   new Row *[3]   bool dirty : 1 = false;
    - find: '\b\w+::(?=\*)|\*(?=\[)(?<=\bnew [\w:]+ ?\*)|: \d+(?= = )'
    # void save(Options options = {});
    - find: '\{(?<=[\w>,][\s&*]{1,40}\w+ ?= ?\{)[^{};]{0,400}\}(?=\s*[)\]]|,\s*[\w:<>]+(?:[ &*]+\w| = ))'
      put: '0'
    # export module store;   import store;   export int open();
    - find: '^(?:export[ \t]+)?(?:module|import)\b[ \t\w.:<>"/]{0,200};|^export\b(?=[ \t]+\w)'
    # enum Size : unsigned char {   case 1 ... 9:   goto *next;
    - { find: ': ?(?<=\benum (?:\w+ ?)?: ?)[\w: ]+(?=\{)|\.\.\.(?<=\bcase [^:\n]{1,80}\s{0,80}\.\.\.)\s*(?:''.''|[^:\n]){1,80}(?=:)|\*(?<=\bgoto ?\*)' }
    # A label that ends a block
    - { find: ':\s(?<=^[ \t]*(?!public|private|protected)\w+:\s)(?=\s*\})', put: ":;" }
    # A C header may use C++'s keywords as names.
    - find:
        - '\b(?:new|delete|class|template|this|namespace|operator|private|public|try|typename|export)'
        - '(?<=\w[ *]+\w+)'
        - '(?=[,)]|;(?<!(?:return|delete)[ *]+this;))'
        - '(?<!(?:return|delete|case|= )[ *]*\w+)'
        - '|\b(?:new|delete)'
        - '(?<=\(\*\w+)'
        - '(?=\))'
        - '|\b(?:new|class|template|namespace|private)(?=\s*(?:->|[;,)=|]|\.\w))(?<!operator \w+|[<,] ?class|[.:>]template)'
      put: 'x'
    # _Thread_local static int count;   long static int size;
    - { find: '\b_Thread_local\b', put: const }
    - { find: '\bstatic(?<=\b(?:unsigned|signed|long|short) static)' }
    # _Atomic(int) count;   _BitInt(7) flags;
    - { find: '\b(?:_Atomic|_BitInt) ?<<line-arguments>>', put: int }
    # _Pragma("once")   a # alone
    - { find: '\b_Pragma ?\("(?:[^"\\\n]|\\.)*"\)(?<!^<<hash>>define\b[^\n]*)|^[ \t]*#[ \t]*$' }
    # enum { OLD [[deprecated]] = 1 }
    - { find: '\[\[(?<=[{,]\s{0,80}\w+ \[\[)[^\]\n]{1,200}\]\](?=\s*[=,}])' }
    # The rest are for what only a macro's definition could explain. A directive in the middle of a list:
    - { find: '^<<hash>>(?:include|embed|define(?=[^\n]*\n\s*\}))\b(?:\\\r?\n|[^\n])*', lastResort: true }
    # return size KB;   limit = (size + 1) KB;
    - find: ' (?=[A-Z][A-Z0-9_]*<<operand-end>>)(?<=(?: [-+/<>=]|[<>=!]=|\breturn) (?:[a-z][\w.]{0,80}|<<line-arguments>>) )'
      put: "*"
      lastResort: true
    # X(1)   ROWS   for_each_row(row), with no semicolon
    - find: '^[ \t]*(?:[A-Z][A-Z0-9_]*(?:[ \t]*<<arguments>>|\b(?!(?:\s|(?:#|//|/\*)[^\n]*\n)*\}))|<<loop-macro>>[ \t]*<<arguments>>)(?=[ \t]*(?://[^\n]*|/\*[^\n]*)?\r?$)(?!\s*(?:\{|->|\.|<<))'
      lastResort: true
    # SPEED(10G), where a macro pastes what is neither a number nor a name
    - { find: '\d(?<=[(,]\s{0,80}\d)(?!(?:(?<=0)(?:[xX][\da-fA-F]+|[bB][01]+)|\d*(?:[eE]\d*)?)[uUlLfF]*\b)', put: _, lastResort: true }
    # poll(device, 100, if (ready()) break;)
    - find: '(?<=\w\([^;{}\n]{1,200}),(?=[ \t]*\r?\n\s+(?:if \(|[\w *]+ = ))(?:[^()]|<<arguments>>){1,1000}[;}]\s+(?=\))'
      lastResort: true
    # DEFINE_CALL2(save, unsigned int, id, const char *, name) {, which stands for a signature
    - { find: ',(?<=^<<macro-name>>\(\w+,)[\w\s,*]{1,600}(?=\)\s*\{)', lastResort: true }
    # on_start(open_rows), at the top of a file and with no semicolon
    - { find: '\r?\n(?<=^[a-z_]\w*\([\w, ]+\)\r?\n)(?=\r?\n|\w+\(|(?![^]))', put: ';', lastResort: true }
    # SCAN_FUNCTION {, which stands for a signature
    - { find: '^<<macro-name>>(?=\r?\n\{)', lastResort: true }
    # with_lock(rows) {   TEST("rows") {   with_lock(rows), above an indented statement
    - find: '[ \t](?=\{|\w(?<=^[ \t]+\w))(?<=[;{}:/]\s{0,200}^[ \t]+(?!<<statement-keyword>>\b)\w+ ?<<arguments>>\s{1,80})'
      put: ';'
      lastResort: true
    # least(unsigned int, a, b)   allocate(struct row *)
    - find:
        - '\b(?=struct|union|enum|unsigned|signed|const|long)(?<=<<before-argument>>)(?:(?:struct|union|enum|unsigned|signed|const|long) +){1,3}(?=\w+[ *]*[,)])'
        - '|\*{1,3}(?=\s*[,)])(?<=<<before-argument>>[\w ]{1,80}\*{1,3})'
      lastResort: true
    # ONCE(const char *, name), whose arguments are no expressions
    - find: '\((?<=\b<<capitals>>\()(?=(?:[^()]|<<line-arguments>>){0,200}(?:\*\s*[,)]|\w +[\w*]|[(,]\s*,|,\s*\)|\b<<basic-type>>,|>,|\{)|\s*,|(?<=^\w+\()[^\n]*\);)(?:[^()]|\((?:[^()]|\([^()]{0,200}\)){0,200}\)){0,1000}\)'
      put: "()"
      lastResort: true
    # timercmp(a, b, >)   apply(+, a, b)   EXPECT_THROW(save(), int)
    - find:
        - '(?<=, {0,40})(?:<<operator>>(?= *[,)])|<<basic-type>>(?<=\b(?:<<macro-name>>|va_arg)\([^;{}]{0,400})(?= *\)))'
        - '|(?<=\w ?\()<<operator>>(?=,)'
        - '|\b<<basic-type>>(?=\s*,)(?<=<<before-argument>>\w+)'
      put: "0"
      lastResort: true
    # void printflike(1, 2) say(const char *, ...)   char name[] SECTION("names") = "rows";
    - find: '\b[A-Za-z_]\w*\((?:\d(?:, ?\d)?\)(?<=^[\w \t*]+\([\d, ]+\))(?=\s+\**\w+\()|"[^"\n]*"\)(?<=^(?:\w[\w \t*\[\]]*[\w\]]|\}(?: \w+)?) <<capitals>>\([^\n]*)(?=\s*[=;\w]))'
      lastResort: true
    # static void noreturn stop(void)   static cold Row first(void)
    - find:
        - '\b(?!<<keyword>>\b|<<basic-type>>\b)[a-z][a-z_]+\b(?<!_t)'
        - '(?:(?<=^(?:<<specifier>> +){0,3}(?:<<basic-type>>|\w+(?:\d|_t)) +\w+)(?=\s+\**\w+ ?\()'
        - '|(?<=^(?:<<specifier>> +){0,3}\w+)(?=\s+(?:<<basic-type>>|\w+\d|\w+_t|bool)[\s*]+\w+ ?\())'
      lastResort: true
    # enum { ROWS(AS_NAME) LAST }   { ROWS(AS_TEXT) NULL }, among the values of an enum or the rows of a table
    - find:
        - '\b<<capitals>>\b(?:(?=\()(?<=(?:^[ \t]+|[{,)] {0,8})\w+)(?<!=[^\n{]{0,200})'
        - '(?<=\benum\b[^{};]{0,80}\{[^{};]{0,4000})<<line-arguments>>,?'
        - '|(?<=[{,]\s+\w+)(?:<<line-arguments>>)?(?=\s+(?:\w+\s*\}|\{.*\},?$)))'
      lastResort: true
    # "v" QUOTE(MAJOR) "."
    - find: '\b<<capitals>><<line-arguments>>(?=\s+")|\b(?:<<capitals>>|\w+(?=<<line-arguments>>\s*[",)]))(?<="\s+\w+)<<line-arguments>>'
      lastResort: true
    # join(path, PATH_SEP PATH_SEP)
    - { find: '\b(?:<<capitals>> ){1,4}(?<=[(,=]\s{0,80}[A-Z\d_ ]{1,250})(?=<<capitals>>[,);])', lastResort: true }
    # "%"FORMATu64" rows"
    - { find: '\b[A-Z]\w+(?=")(?<="\w+)(?<=^(?:[^"\n]|"(?:[^"\\\n]|\\.){0,200}"){0,200})', lastResort: true }
    # list_link(Row) next;   typedef list_head(Row) Rows;
    - find: '\((?<=^[ \t]*(?:(?:static|extern|typedef) )?(?!<<statement-keyword>>\b|<<loop-macro>>)[a-z]\w+\()[\w *,]{1,120}\)(?=[ \t]+\**\w+(?:\[\w*\])?;)'
      lastResort: true
    # static appAtomic size_t count = 0;   void draw(UNUSED int size)
    - find:
        - '\b(?!<<keyword>>\b|<<basic-type>>\b)[A-Za-z_]\w+\b(?<!_t)'
        - '(?<=(?:^[ \t]*(?:(?:<<specifier>>|typedef) +){0,3}|[(,]\s{0,80})\w+)'
        - '(?= (?:(?:<<basic-type>>|signed|\w+_t) +){1,3}\**(?!<<basic-type>>\b)\w+ ?[=;,)\[])'
      lastResort: true
    # make_tree(, rows, Row), at the top of a file
    - { find: '\((?<=^[a-z_]\w*\()(?=,|static\b)[^(){};]{1,400}\)(?=;?[ \t]*\r?$(?!\s*\{))', put: '();', lastResort: true }
    # asm(NOP_CODE);
    - { find: '\b<<capitals>>(?<=\b_*asm_*(?: _*volatile_*)? ?\(\w+)(?=\s*[):])', put: '""', lastResort: true }
    # in_debug(size_t before = used());
    - find: '(?<=^[ \t]+(?!<<statement-keyword>>\b)\w+\()(?:\w+[ *]+){1,3}(?=\w+ =[^=])'
      lastResort: true
    # if IS_ZERO(number) {
    - { find: ' (?<=\bif )<<capitals>>(?=\()', lastResort: true }
    # bool UNUSED found;   int count __attribute__((unused)) = 0;
    - find: '\b(?:<<linkage-macro>>\b(?<=\binline \w+)|<<capitals>>\b(?<=\b(?!<<keyword>>\b|<<statement-keyword>>\b)\w+[ \t*]+\w+)(?=[ \t]+[\w*]\w*\b(?!\s*\())|__attribute__\s{0,80}<<arguments>>)'
      lastResort: true
traits:
  conversions: true
  visibility: namespace
  textualImports: true
  pointers: true
  destructuring: tuples
