list: array
nothing: "null void false never"
anything: mixed object callable
final: string int float bool
markers: stdClass Countable Stringable JsonSerializable ArrayAccess IteratorAggregate Iterator Traversable
overridable:
  Countable: count
  JsonSerializable: jsonSerialize
  ArrayAccess: offsetExists offsetGet offsetSet offsetUnset
  IteratorAggregate: getIterator
  Iterator: current key next rewind valid
  Exception RuntimeException LogicException InvalidArgumentException: message code file line
types:
  self static $this: this
  # `array<Row>` and `array<int, Row>` both hold rows, and no key is a project's type.
  array iterable list non-empty-array non-empty-list Traversable Iterator IteratorAggregate Generator ArrayIterator<K, V>:
    "[] *": V | K
values:
  array_shift array_pop reset end current: "<T>(T[]) => T"
  array_values array_reverse array_slice array_unique array_merge iterator_to_array: "<T>(T) => T"
  array_filter: "<T>(T[], (T) => bool) => T[]"
  usort uasort: "<T>(T[], (T, T) => int) => bool"
  array_map: "<T, U>((T) => U, T[]) => U[]"
