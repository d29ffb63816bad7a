globals: assert assume identity implicitly locally print printf println require summon
nothing: "null"
anything: Any AnyRef
final: Boolean Byte Char Double Float Int Long Short String Unit
widens:
  Int: Long Float Double
universal: toString equals hashCode getClass asInstanceOf isInstanceOf synchronized copy
types:
  List Seq Vector Array Set Iterable Iterator Option<T>:
    "*": T
    head last get: T
    foreach exists forall: ((T) => Any) => Unit
    filter filterNot: ((T) => Any) => Seq<T>
    map: "<U>((T) => U) => Seq<U>"
