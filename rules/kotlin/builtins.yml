globals: println print require check error TODO assert repeat
list: Array
nothing: "null Nothing"
anything: Any Object
final: Boolean Byte Char Short Int Long Float Double String Unit Class KClass boolean byte char short int long float double
# The names in lower case are Java's.
widens:
  Int: int Integer Long long Short Byte Number Comparable
  Long: long Number Comparable
  Float: float Number
  Double: double Number
  Boolean: boolean
  Char: char
  int Integer: Int Number
  long: Long Number
  float: Float Number
  double: Double Number
  boolean: Boolean
  String: CharSequence Comparable
  StringBuilder: CharSequence Appendable
  Class: Type
  IntRange: IntProgression ClosedRange Iterable
  Array: array
  array: Array
  MutableList ArrayList: MutableList List MutableCollection Collection Iterable
  MutableSet HashSet: MutableSet Set MutableCollection Collection Iterable
  List Set: Collection Iterable
  Collection: Iterable
  MutableMap HashMap LinkedHashMap: MutableMap Map
  Routing: Route
  "*Exception": Exception Throwable
methods:
  Appendable: append
  CharSequence: get subSequence
  Comparable: compareTo
  Iterable: iterator
  Collection: contains containsAll isEmpty
  List: get indexOf lastIndexOf listIterator subList
  MutableCollection: add addAll clear remove removeAll retainAll
  Map: containsKey containsValue get isEmpty
  MutableMap: clear put putAll remove
markers: Serializable Cloneable Parcelable
universal: toString equals hashCode
types:
  _:
    let use: <U>((this) => U) => U
    run: "<U>((this: this) => U) => U"
    also takeIf takeUnless: ((this) => Any) => this
    apply: "((this: this) => Any) => this"
    copy: () => this
    toString: () => String
    toInt: () => Int
    toLong: () => Long
    toFloat: () => Float
    toDouble: () => Double
    to: <U>(U) => Pair<this, U>
  String CharSequence:
    ? substring substringBefore substringAfter substringBeforeLast substringAfterLast trim trimStart trimEnd trimIndent
      trimMargin removePrefix removeSuffix removeSurrounding lowercase uppercase replace replaceFirst format orEmpty
      padStart padEnd repeat take takeLast drop dropLast
    : () => String
    "[] *": Char
    length: Int
    split lines: () => List<String>
    forEach any all none count: ((Char) => Any) => Any
  ? Array Iterable Collection MutableCollection List MutableList ArrayList LinkedList CopyOnWriteArrayList Set MutableSet
    HashSet LinkedHashSet ArrayDeque Queue Sequence Iterator Flow StateFlow MutableStateFlow<T>
  : "[] *": T
    size: Int
    value: T
    ? get getOrNull getOrElse elementAt first firstOrNull last lastOrNull single singleOrNull find findLast removeAt
      removeFirst removeLast removeFirstOrNull removeLastOrNull poll peek next random minBy maxBy minByOrNull maxByOrNull
    : ((T) => Any) => T
    ? filter filterNot filterNotNull sorted sortedBy sortedByDescending distinct distinctBy take takeLast drop dropLast
      takeWhile dropWhile reversed asReversed shuffled subList onEach toList asList asIterable plus minus orEmpty
    : ((T) => Any) => List<T>
    sortedWith: () => List<T>
    toMutableList: () => MutableList<T>
    toSet: () => Set<T>
    toMutableSet toHashSet: () => MutableSet<T>
    toTypedArray: () => Array<T>
    asSequence: () => Sequence<T>
    iterator: () => Iterator<T>
    forEach collect sumOf removeAll removeIf retainAll sortBy sortByDescending associate maxOf minOf: ((T) => Any) => Any
    any all none: ((T) => Any) => Boolean
    count indexOfFirst indexOfLast: ((T) => Any) => Int
    joinToString: ((T) => Any) => String
    forEachIndexed: ((Int, T) => Any) => Unit
    filterIndexed: ((Int, T) => Any) => List<T>
    partition: ((T) => Any) => Pair<List<T>, List<T>>
    associateBy: <U>((T) => U) => Map<U, T>
    associateWith: <U>((T) => U) => Map<T, U>
    groupBy: <U>((T) => U) => Map<U, List<T>>
    firstNotNullOf firstNotNullOfOrNull: <U>((T) => U) => U
    map mapNotNull: <U>((T) => U) => List<U>
    mapIndexed: <U>((Int, T) => U) => List<U>
    flatMap: <U>((T) => List<U>) => List<U>
    fold: <U>(U, (U, T) => Any) => U
    reduce: ((T, T) => Any) => T
    zip: <U>(List<U>) => List<Pair<T, U>>
    withIndex: () => List<IndexedValue<T>>
    filterIsInstance: <U>() => List<U>
  Map MutableMap HashMap LinkedHashMap TreeMap ConcurrentHashMap ConcurrentMap<K, V>:
    "[]": V
    "*": Entry<K, V>
    get getValue getOrPut getOrElse getOrDefault remove: () => V
    keys: Set<K>
    values: Collection<V>
    entries: Set<Entry<K, V>>
    filter filterNot onEach toMap orEmpty: ((Entry<K, V>) => Any) => Map<K, V>
    filterKeys: ((K) => Any) => Map<K, V>
    filterValues: ((V) => Any) => Map<K, V>
    toMutableMap: () => MutableMap<K, V>
    map mapNotNull: <U>((Entry<K, V>) => U) => List<U>
    flatMap: <U>((Entry<K, V>) => List<U>) => List<U>
    mapValues: <U>((Entry<K, V>) => U) => Map<K, U>
    any all none: ((Entry<K, V>) => Any) => Boolean
  Entry MutableEntry<K, V>:
    key 0: K
    value 1: V
  IndexedValue<T>:
    index 0: Int
    value 1: T
  KClass:
    java: Class
  Class:
    kotlin: KClass
  Pair<A, B>:
    first 0: A
    second 1: B
  Triple<A, B, C>:
    first 0: A
    second 1: B
    third 2: C
  WeakReference AtomicReference ThreadLocal Optional Provider Deferred Result<T>:
    get await getOrNull getOrThrow orElseThrow: () => T
  # A key is the companion of the type that it finds.
  CoroutineContext:
    get: <T>(T) => T
  CoroutineScope:
    coroutineContext: CoroutineContext
  Continuation<T>:
    context: CoroutineContext
    intercepted: () => Continuation<T>
  # kotlinx.atomicfu
  AtomicRef<T>:
    value: T
    getAndSet: () => T
    loop update getAndUpdate updateAndGet: ((T) => Any) => T
  Lazy<T>:
    value: T
values:
  with: "<T, U>(T, (this: T) => U) => U"
  run lazy runBlocking coroutineScope: <T>(() => T) => T
  buildString: "((this: StringBuilder) => Any) => String"
  synchronized withContext: <T>(Any, () => T) => T
  atomic: <T>(T) => AtomicRef<T>
  requireNotNull checkNotNull: <T>(T) => T
  listOf listOfNotNull emptyList: <T>(T) => List<T>
  setOf emptySet: <T>(T) => Set<T>
  sequenceOf: <T>(T) => Sequence<T>
  mutableListOf arrayListOf: <T>(T) => MutableList<T>
  mutableSetOf hashSetOf: <T>(T) => MutableSet<T>
  buildList: "<T>((this: MutableList<T>) => Any) => List<T>"
  arrayOf: <T>(T) => Array<T>
  mapOf emptyMap mutableMapOf hashMapOf: <K, V>() => MutableMap<K, V>
