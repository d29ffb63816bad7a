globals: print debugPrint assert assertionFailure precondition preconditionFailure fatalError abs zip stride type
list: Array
nothing: Sendable AnyObject
# All but Any are type parameters of the standard library, which an extension names without declaring them.
anything: Any Element Wrapped Success Failure Key Value Bound Output Pointee
widens:
  XCTestCase: XCTest
  Array: RandomAccessCollection BidirectionalCollection RangeReplaceableCollection Collection Sequence
  Set Dictionary: Collection Sequence
  String: StringProtocol Collection Sequence
markers: Equatable Hashable Comparable Codable Decodable Encodable Identifiable CustomStringConvertible
overridable:
  Hashable: hash hashValue
  Codable Encodable: encode
  Identifiable: id ID
  CustomStringConvertible: description
  Error Sendable: ""
types:
  Optional<T>: T
  # Row.Type
  $metatype<T>:
    "->": T
  Array ArraySlice ContiguousArray Set Sequence Collection AsyncStream AsyncThrowingStream<T>:
    "[] *": T
    first last: T
    count: Int
    popLast removeFirst removeLast remove randomElement min max: () => T
    filter sorted reversed shuffled dropFirst dropLast prefix suffix drop: ((T, T) => Bool) => Array<T>
    forEach contains allSatisfy firstIndex removeAll sort: ((T, T) => Bool) => Bool
    map compactMap: "<U>((T) => U) => Array<U>"
    flatMap: "<U>((T) => Array<U>) => Array<U>"
    reduce: "<U>(U, (U, T) => U) => U"
    enumerated: () => Array<[Int, T]>
  Dictionary<K, V>:
    "[]": V
    "*": "[K, V]"
    keys: Array<K>
    values: Array<V>
    removeValue updateValue: () => V
    mapValues compactMapValues: "<U>((V) => U) => Dictionary<K, U>"
  Result<T, E>:
    get: () => T
    success: "[T]"
    failure: "[E]"
    map: "<U>((T) => U) => Result<U, E>"
    mapError: "<U>((E) => U) => Result<T, U>"
  Task<T>:
    value: T
  JSONDecoder PropertyListDecoder:
    decode: "<T>($metatype<T>) => T"
values:
  min max XCTUnwrap: "<T>(T) => T"
