# A .h file may be in either language. This grammar reads both, and C's rules hold here too.
extends: c
extensions: [cc, cpp, cxx, c++, cppm, ixx, h, hh, hpp, hxx, h++, inl, ipp, tpp, tcc, txx, ccm, cxxm, cu, cuh, hip, ino, metal]
grammar: { package: cpp }
naming:
  methodsHideTypes: true
  reserved: >
    auto break case char const continue default do double else enum extern float for goto if inline int long register
    return short signed sizeof static struct switch typedef union unsigned void volatile while alignas alignof bool
    constexpr false nullptr static_assert thread_local true typeof _Alignas _Alignof _Atomic _Bool _Complex _Generic
    _Noreturn _Static_assert _Thread_local NULL and and_eq asm bitand bitor catch char8_t char16_t char32_t class
    compl concept consteval constinit const_cast co_await co_return co_yield decltype delete dynamic_cast explicit
    export friend mutable namespace new noexcept not not_eq operator or or_eq private protected public
    reinterpret_cast requires static_cast template this throw try typeid typename using virtual wchar_t xor xor_eq
  customaryMembers: c?r?(begin|end)|swap|lock|unlock|try_lock|push_back|(value|difference|size|promise)_type|iterator(_category)?|const_iterator|pointer|reference|is_transparent
  override: '\b(override|final)\b'
  neverOverride: '^static\b|^[^(]*$'
syntax:
  mayBeEmpty: [raw_string_delimiter, raw_string_content]
  repairs:
    # CUDA's __global__ void fill(…), and its launch fill<<<blocks, threads>>>(rows)
    - { find: '\b__(?:global|device|host|forceinline|noinline)__\b(?<=^[ \t]*\w+)', put: inline, eager: true }
    - { find: '\b__(?:(?:global|device|host|forceinline|noinline|shared|constant|managed|grid_constant)__\b|(?:launch_bounds|align)__<<line-arguments>>)', eager: true }
    - { find: '<<<(?<=[\w>]\s?<<<)[^;{}]{1,400}?>>>(?=\s*\()', eager: true }
    # R"SIXTEEN_LETTERS_(…)SIXTEEN_LETTERS_", the longest delimiter that is allowed
    - { find: '"(?<=R")([^\s()\\]{15})([^\s()\\])\(([^]*?)\)\1\2"', put: '"$1( $3 )$1"' }
    # int bump(this Tally& self)
    - { find: '\bthis (?<=\(\s*this )(?=[A-Za-z_])' }
    # (size = 1, &size), which the grammar takes for a fold
    - { find: '=(?= )(?<=(?:[=?:(,;{}]|\breturn)\s{0,80}\((?:[^()\n;]{1,80}, )?[\w.>*\[\]-]{1,80} [-+|&]?=)(?=(?:[^(),;]|<<line-arguments>>){1,200},)', put: "*", lastResort: true }
    # decltype(first(), second())
    - { find: ',(?<=\bdecltype\((?:[^()]|<<arguments>>){1,400},)(?![^<()]*>)', put: "+" }
    # template <class T> void save(T) = delete;
    - { find: '= delete(?=;)' }
    # row.operator->()   operator delete(row);
    - { find: '\boperator(?:(?<=\.operator)->| (?:new|delete)(?<=[;{}]\s{1,80}(?:::)?operator \w+))', put: _, fill: _ }
    # decltype(test<T>(0, typename Base<T>::type()))
    - { find: '\btypename (?<=(?:[(,=]|\breturn)\s{0,80}typename )(?=[\w:]+(?:<[^()]{1,200}>)?[\w:]*[({])' }
    # export { … }   new const Row(id)
    - { find: '^export(?= \{)' }
    - { find: '\bconst(?<=\bnew const)' }
    # auto& row(*rows);
    - { find: '\((?<=^[ \t]+(?:const )?[\w:<>]+ ?& ?\w+\()(\*[^;\n]{1,200})\);', put: "=$1 ;" }
    # error.~Failure<Row>()
    - { find: '<(?<=(?:\.|->)~\w+<)[^()\n]{1,200}>(?=\()' }
    # if consteval {   template for (…)
    - { find: '!? ?\bconsteval(?<=\bif !? ?consteval)', put: "(1)" }
    - { find: '\btemplate(?= for\b)' }
    # Types...[0]   auto [first, ...rest]   friend Types...;
    - { find: '\.\.\.(?:\[\w+\]|(?<=\bauto&{0,2} \[[\w, ]*\.\.\.)|(?<=\bfriend \w+\.\.\.))' }
    # int half(int size) pre(size > 0) post(result: result > 0)
    - { find: '\b(?:pre|post)(?<=\)(?:\s+(?:const|noexcept|override)){0,3}\s+\w+) ?<<arguments>>(?=\s*(?:[;{]|pre\b|post\b))' }
    # ^^Row   [:member:]
    - { find: '\^\^' }
    - { find: '(?:\btypename ?)?\[:(?!:)[^\[\]\n]{1,200}:\]', put: _ }
    # Box(int) -> Box<int>;
    - { find: '^(?:explicit )?(\w+)<<arguments>> -> \1<[^;{}]{1,400};(?<!>\s+\w+\([^;]*;)' }
    # extern template API(X) Row make(int);
    - { find: '^(?:extern )?template (?!<|class|struct)[^;{}]{1,400};', lastResort: true }
    # typeid(const Row *)   Row{.id{1}}
    - { find: '\btypeid(?=\((?:const |unsigned |[\w:<>]+ ?[*&]))', put: sizeof }
    - { find: '\.(?<=[{,]\s{0,80}\.)(?=\w+\{)' }
    # typename enable_if<is_row<T>>::type * = nullptr
    - { find: '\*(?<=[>\w] ?\*)(?=\s*(?:/\*[^\n]*\*/\s*)?=\s*(?:nullptr|0|NULL)\s*[,>)])' }
    # short{4}   unsigned(size)
    - { find: '\b(?:short|long|unsigned)(?=[{(])(?<=(?:[=(,?:+-]|\breturn) ?\w+)', put: int }
    # extern "C" using Step = void (*)();
    - { find: '\bextern "C"(?= using\b)' }
    # [size] mutable { … }   [](int id) static { … }
    - { find: '\b(?:mutable(?<=\] ?mutable)|static(?<=\][^\n;{}]{0,200}\) static))(?=[\w ]{0,40}(?:\{|->))' }
    # using Base::open, Base::close;
    - { find: '\b(using [\w:]+)(?:,\s*[\w:]+)+(?=;)', put: "$1" }
hooks: cpp
traits:
  implicitSelf: true
  overloads: true
  constructorsApart: true
  declarationsConstruct: true
  declaresFirst: true
  extensions: project
  namespaces: nested
specialMembers:
  item: operator[]
