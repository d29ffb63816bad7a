list: array
nothing: "null"
anything: Object var
final: >
  boolean byte char short int long float double void String Boolean Byte Character Short Integer Long Float Double
  Class Optional Duration Instant URI Throwable
widens:
  byte: short int long float double Byte Number
  short char: int long float double Short Character Number
  int: long float double Integer Number Comparable
  long: float double Long Number Comparable
  float: double Float Number
  double: Double Number
  boolean: Boolean
  Boolean: boolean
  Integer: Number int long double
  Long: Number long double
  String: CharSequence Comparable Serializable
  "*Exception": Exception Throwable
  "*Error": Throwable
  ArrayList LinkedList: List Collection Iterable
  HashSet LinkedHashSet TreeSet: Set Collection Iterable
  List Set: Collection Iterable
  HashMap TreeMap: Map
markers: Serializable Cloneable
universal: toString equals hashCode getClass notify notifyAll wait clone
overridable:
  Object: ""
  AutoCloseable Closeable: close
  Runnable PrivilegedAction PrivilegedExceptionAction: run
  Thread TimerTask: run start interrupt cancel ...
  InputStream OutputStream Reader Writer: read write flush close available skip ...
  Comparator: compare ...
  Callable: call
  Executor: execute
  ThreadFactory: newThread
  Comparable: compareTo
  Iterable: iterator forEach spliterator
  Iterator: hasNext next remove forEachRemaining
  Supplier: get
  Consumer BiConsumer: accept andThen
  Function BiFunction UnaryOperator: apply andThen compose
  Predicate BiPredicate: test and or negate
  Publisher: subscribe
  Subscriber: onSubscribe onNext onError onComplete
  Processor: subscribe onSubscribe onNext onError onComplete
  Subscription: request cancel
  Throwable Exception RuntimeException IOException IllegalArgumentException IllegalStateException Error: >
    getMessage getLocalizedMessage getCause initCause fillInStackTrace printStackTrace getStackTrace setStackTrace
types:
  array<T>:
    "[] *": T
    length: int
  String StringBuilder CharSequence:
    toString substring trim strip toLowerCase toUpperCase replace replaceAll concat formatted: () => String
    length indexOf lastIndexOf: () => int
    isEmpty equals equalsIgnoreCase startsWith endsWith contains: () => boolean
    charAt: () => char
    getBytes: () => byte[]
    split: () => String[]
  ? Iterable Collection List ArrayList LinkedList CopyOnWriteArrayList Set HashSet LinkedHashSet TreeSet Queue Deque
    ArrayDeque BlockingQueue LinkedBlockingQueue ArrayBlockingQueue PriorityQueue ConcurrentLinkedQueue
    ConcurrentLinkedDeque SortedSet NavigableSet EnumSet Vector Stack<T>
  : "*": T
    get set remove getFirst getLast removeFirst removeLast peek peekFirst peekLast poll pollFirst pollLast take pop: () => T
    forEach removeIf: ((T) => Object) => void
    iterator listIterator descendingIterator: () => Iterator<T>
    stream parallelStream: () => Stream<T>
    sort: ((T, T) => Object) => void
    subList: () => List<T>
    size: () => int
  Iterator ListIterator<T>:
    next previous: () => T
  Map HashMap LinkedHashMap TreeMap ConcurrentMap ConcurrentHashMap WeakHashMap IdentityHashMap EnumMap<K, V>:
    get getOrDefault put putIfAbsent remove: () => V
    computeIfAbsent: (K, (K) => V) => V
    compute computeIfPresent: (K, (K, V) => V) => V
    values: () => Collection<V>
    keySet: () => Set<K>
    entrySet: () => Set<Entry<K, V>>
    forEach: ((K, V) => Object) => void
    size: () => int
  Entry<K, V>:
    getKey: () => K
    getValue: () => V
  Optional<T>:
    get orElse orElseGet orElseThrow: () => T
    ifPresent ifPresentOrElse: ((T) => Object) => void
    filter: ((T) => Object) => Optional<T>
    map: "<U>((T) => U) => Optional<U>"
    flatMap: "<U>((T) => Optional<U>) => Optional<U>"
  Stream<T>:
    filter peek takeWhile dropWhile sorted distinct limit skip: ((T) => Object) => Stream<T>
    forEach anyMatch allMatch noneMatch mapToInt mapToLong: ((T) => Object) => void
    map: "<U>((T) => U) => Stream<U>"
    flatMap: "<U>((T) => Stream<U>) => Stream<U>"
    findFirst findAny min max: () => Optional<T>
    toList: () => List<T>
  CompletableFuture CompletionStage Future<T>:
    get join getNow: () => T
    isDone: () => boolean
    thenApply thenApplyAsync: "<U>((T) => U) => CompletableFuture<U>"
    thenCompose thenComposeAsync: "<U>((T) => CompletableFuture<U>) => CompletableFuture<U>"
    handle handleAsync: "<U>((T, Throwable) => U) => CompletableFuture<U>"
    thenAccept thenAcceptAsync: ((T) => Object) => CompletableFuture
    whenComplete whenCompleteAsync: ((T, Throwable) => Object) => CompletableFuture<T>
    exceptionally toCompletableFuture: () => CompletableFuture<T>
  AtomicReference WeakReference SoftReference Reference ThreadLocal<T>:
    get getAndSet: () => T
  Supplier Callable PrivilegedAction<T>:
    () get call run: () => T
  Consumer Predicate<T>:
    (): (T) => void
  BiConsumer BiPredicate<T, U>:
    (): (T, U) => void
  Function<T, R>:
    () apply: (T) => R
  BiFunction<T, U, R>:
    () apply: (T, U) => R
  UnaryOperator<T>:
    () apply: (T) => T
  Comparator<T>:
    (): (T, T) => int
  JpaRepository CrudRepository ListCrudRepository PagingAndSortingRepository MongoRepository<T, I>:
    findById: () => Optional<T>
    findAll findAllById saveAll: () => List<T>
    save saveAndFlush getById getReferenceById: () => T
  Runnable:
    (): () => void
values:
  Objects.requireNonNull requireNonNull Collections.unmodifiableList Collections.unmodifiableMap List.copyOf: "<T>(T) => T"
  List.of Set.of Arrays.asList: "<T>(T) => List<T>"
  Map.of: "<K, V>(K, V) => Map<K, V>"
  Arrays.stream: "<T>(T[]) => Stream<T>"
  Optional.of Optional.ofNullable: "<T>(T) => Optional<T>"
  CompletableFuture.completedFuture: "<T>(T) => CompletableFuture<T>"
  String.format String.valueOf String.join: () => String
