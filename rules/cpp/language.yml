# A .h file may be in either language. This grammar reads both, and C's rules hold here too.
extends: c
extensions: [cc, cpp, cxx, c++, cppm, ixx, h, hh, hpp, hxx, h++, inl, ipp, tpp]
grammar: { package: cpp }
naming:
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
hooks: cpp
traits:
  implicitSelf: true
  overloads: true
  constructorsApart: true
  conversions: true
  extensions: project
  namespaces: nested
specialMembers:
  item: operator[]
