list: array
nothing: "null"
anything: Object var
final: >
  boolean byte char short int long float double void String Boolean Byte Character Short Integer Long Float Double
  Class Optional Duration Instant URI Throwable
promotions:
  String: String
  double: double Double
  float: float Float
  long: long Long
  int: int short char byte Integer Short Character Byte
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
protectedFields:
  modCount: AbstractList AbstractSequentialList ArrayList LinkedList Vector Stack
  in: FilterInputStream FilterReader BufferedInputStream DataInputStream InflaterInputStream
  out: FilterOutputStream FilterWriter BufferedOutputStream DataOutputStream PrintStream PrintWriter
  buf count: ByteArrayInputStream ByteArrayOutputStream BufferedInputStream BufferedOutputStream
  lock: Reader Writer FilterReader FilterWriter BufferedReader BufferedWriter
  source: EventObject
overridable:
  Object: ""
  AutoCloseable Closeable: close
  Runnable PrivilegedAction PrivilegedExceptionAction: run
  Thread: >
    run start interrupt interrupted isInterrupted isAlive join sleep currentThread getName setName getId threadId
    getState getPriority setPriority isDaemon setDaemon getThreadGroup getStackTrace getContextClassLoader
    setContextClassLoader getUncaughtExceptionHandler setUncaughtExceptionHandler ...
  TimerTask: run cancel scheduledExecutionTime
  InputStream OutputStream Reader Writer: read write flush close available skip ...
  Comparator: compare ...
  Callable: call
  Executor: execute
  ThreadFactory: newThread
  Comparable: compareTo
  Iterable: iterator forEach spliterator
  Iterator: hasNext next remove forEachRemaining
  ListIterator: hasNext next remove hasPrevious previous nextIndex previousIndex set add forEachRemaining
  Collection Set Queue Deque AbstractCollection AbstractSet AbstractQueue HashSet LinkedHashSet TreeSet ArrayDeque: >
    size isEmpty contains containsAll iterator toArray add addAll remove removeAll removeIf retainAll clear stream
    forEach ...
  List AbstractList AbstractSequentialList ArrayList LinkedList: >
    size isEmpty contains containsAll iterator toArray add addAll remove removeAll removeIf retainAll clear stream
    forEach get set indexOf lastIndexOf listIterator subList sort ...
  Map AbstractMap HashMap LinkedHashMap TreeMap ConcurrentHashMap: >
    size isEmpty containsKey containsValue get getOrDefault put putAll putIfAbsent remove clear keySet values entrySet
    forEach ...
  SimpleEntry SimpleImmutableEntry: getKey getValue setValue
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
    clone: () => T[]
  Class<T>:
    cast newInstance: () => T
    getEnumConstants: () => T[]
  String StringBuilder CharSequence:
    toString substring trim strip toLowerCase toUpperCase replace replaceAll concat formatted: () => String
    length indexOf lastIndexOf: () => int
    isEmpty equals equalsIgnoreCase startsWith endsWith contains: () => boolean
    charAt: () => char
    getBytes: () => byte[]
    split: () => String[]
  ? Iterable Collection List ArrayList LinkedList CopyOnWriteArrayList Set HashSet LinkedHashSet TreeSet Queue Deque
    ArrayDeque BlockingQueue LinkedBlockingQueue ArrayBlockingQueue PriorityQueue ConcurrentLinkedQueue
    ConcurrentLinkedDeque SortedSet NavigableSet EnumSet Vector Stack AbstractCollection AbstractList AbstractSet
    BlockingDeque LinkedBlockingDeque CopyOnWriteArraySet ConcurrentSkipListSet<T>
  : "*": T
    get set remove getFirst getLast removeFirst removeLast peek peekFirst peekLast poll pollFirst pollLast take pop: () => T
    element first last floor ceiling lower higher: () => T
    toArray: "<U>(U[]) => U[]"
    forEach removeIf replaceAll: ((T) => Object) => void
    iterator listIterator descendingIterator: () => Iterator<T>
    stream parallelStream: () => Stream<T>
    sort: (Comparator<T>) => void
    subList: () => List<T>
    size: () => int
  Iterator ListIterator<T>:
    next previous: () => T
    forEachRemaining: ((T) => Object) => void
  Enumeration<T>:
    nextElement: () => T
  ? Map HashMap LinkedHashMap TreeMap ConcurrentMap ConcurrentHashMap WeakHashMap IdentityHashMap EnumMap SortedMap
    NavigableMap ConcurrentSkipListMap Hashtable AbstractMap<K, V>
  : get getOrDefault put putIfAbsent remove: () => V
    computeIfAbsent: (K, (K) => V) => V
    compute computeIfPresent: (K, (K, V) => V) => V
    values: () => Collection<V>
    keySet: () => Set<K>
    entrySet: () => Set<Entry<K, V>>
    merge: (K, V, (V, V) => V) => V
    firstKey lastKey: () => K
    firstEntry lastEntry floorEntry ceilingEntry lowerEntry higherEntry: () => Entry<K, V>
    forEach replaceAll: ((K, V) => Object) => void
    size: () => int
  Entry<K, V>:
    getKey: () => K
    getValue: () => V
  Optional<T>:
    get orElse orElseGet orElseThrow: () => T
    ifPresent ifPresentOrElse: ((T) => Object) => void
    filter: ((T) => Object) => Optional<T>
    or: () => Optional<T>
    stream: () => Stream<T>
    map: "<U>((T) => U) => Optional<U>"
    flatMap: "<U>((T) => Optional<U>) => Optional<U>"
  Stream<T>:
    filter peek takeWhile dropWhile distinct limit skip: ((T) => Object) => Stream<T>
    sorted: (Comparator<T>) => Stream<T>
    parallel sequential unordered: () => Stream<T>
    forEach forEachOrdered anyMatch allMatch noneMatch: ((T) => Object) => void
    mapToInt mapToLong: ((T) => Object) => IntStream
    mapToDouble: ((T) => Object) => DoubleStream
    collect: (Collector<T>) => Object
    iterator: () => Iterator<T>
    map: "<U>((T) => U) => Stream<U>"
    flatMap: "<U>((T) => Stream<U>) => Stream<U>"
    findFirst findAny: () => Optional<T>
    min max: (Comparator<T>) => Optional<T>
    toList: () => List<T>
  IntStream LongStream DoubleStream:
    mapToObj: "<U>((Object) => U) => Stream<U>"
  ExecutorService ScheduledExecutorService ThreadPoolExecutor ForkJoinPool:
    submit: "<U>(() => U) => Future<U>"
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
  ToIntFunction ToLongFunction ToDoubleFunction<T>:
    (): (T) => Object
  BinaryOperator<T>:
    () apply: (T, T) => T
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
    reversed: () => Comparator<T>
  JpaRepository CrudRepository ListCrudRepository PagingAndSortingRepository MongoRepository<T, I>:
    findById: () => Optional<T>
    findAll findAllById saveAll: () => List<T>
    save saveAndFlush getById getReferenceById: () => T
  Duration TimeUnit:
    toNanos toMillis toSeconds: () => long
  Runnable:
    (): () => void
values:
  Objects.requireNonNull requireNonNull Collections.unmodifiableList Collections.unmodifiableMap List.copyOf: "<T>(T) => T"
  Collections.unmodifiableSet Collections.unmodifiableCollection Set.copyOf Map.copyOf Arrays.copyOf: "<T>(T) => T"
  Collections.synchronizedList Collections.synchronizedSet Collections.synchronizedMap: "<T>(T) => T"
  List.of Set.of Arrays.asList: "(<T>(T) => List<T>) | (<T>(T[]) => List<T>)"
  Stream.of: "(<T>(T) => Stream<T>) | (<T>(T[]) => Stream<T>)"
  Stream.concat: "<T>(Stream<T>) => Stream<T>"
  IntStream.range IntStream.rangeClosed: () => IntStream
  Collections.singleton Collections.singletonList: "<T>(T) => List<T>"
  Collections.min Collections.max: "<T>(Collection<T>, Comparator<T>) => T"
  Collections.sort: "<T>(List<T>, Comparator<T>) => void"
  Arrays.sort: "<T>(T[], Comparator<T>) => void"
  ? Comparator.comparing Comparator.comparingInt Comparator.comparingLong Comparator.comparingDouble
  : "<T>((T) => Object) => Comparator<T>"
  Collectors.toMap: "<T>((T) => Object, (T) => Object) => Collector<T>"
  Collectors.groupingBy Collectors.partitioningBy: "<T>((T) => Object) => Collector<T>"
  CompletableFuture.supplyAsync: "<T>(() => T) => CompletableFuture<T>"
  Map.of: "<K, V>(K, V) => Map<K, V>"
  Arrays.stream: "<T>(T[]) => Stream<T>"
  Optional.of Optional.ofNullable: "<T>(T) => Optional<T>"
  CompletableFuture.completedFuture: "<T>(T) => CompletableFuture<T>"
  Math.random Math.sqrt Math.pow Math.floor Math.ceil Double.parseDouble: () => double
  System.nanoTime System.currentTimeMillis Long.parseLong: () => long
  Integer.parseInt: () => int
  String.format String.valueOf String.join: () => String
