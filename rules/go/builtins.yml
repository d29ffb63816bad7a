globals: cap clear close complex copy delete imag len max min panic print println real recover
list: slice
nothing: nil
anything: any comparable
final: >
  string bool byte rune error int int8 int16 int32 int64 uint uint8 uint16 uint32 uint64 uintptr float32 float64
  complex64 complex128
types:
  slice<T>:
    "[]": T
    "*": "[int, T]"
  map<K, V>:
    "[]": V
    "*": "[K, V]"
  chan Seq<T>:
    "[]": T
    "*": "[T]"
  Seq2<K, V>:
    "*": "[K, V]"
  Pointer<T>:
    Load: () => T
values:
  append slices.Clone maps.Clone: "<T>(T) => T"
