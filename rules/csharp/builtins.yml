list: array
nothing: "null"
anything: object Object dynamic
final: >
  bool byte sbyte char short ushort int uint long ulong float double decimal void String Nullable Type Guid DateTime
  DateTimeOffset TimeSpan CancellationToken StringBuilder
promotions:
  String: String
  decimal: decimal
  double: double
  float: float
  long: long
  int: int short ushort char byte sbyte
widens:
  sbyte: short int long float double decimal
  byte: short ushort int uint long ulong float double decimal
  short: int long float double decimal
  char: ushort int uint long ulong float double decimal
  ushort: int uint long ulong float double decimal
  # A constant may also become a narrower number.
  int: long float double decimal uint ulong short byte
  uint: long ulong float double decimal
  long ulong: float double decimal
  float: double
  Type PropertyInfo FieldInfo MethodInfo: MemberInfo
  BigInteger: IComparable IEquatable IFormattable
  DateTime: DateTimeOffset
  String: ReadOnlySpan IEnumerable IComparable FormattableString
  array: IList IReadOnlyList ICollection IReadOnlyCollection Span ReadOnlySpan Memory ReadOnlyMemory IEnumerable Array
  List IList Collection: IList IReadOnlyList ICollection IReadOnlyCollection IEnumerable
  Span: ReadOnlySpan
  Memory: ReadOnlyMemory
  HashSet: ISet ICollection IReadOnlyCollection IEnumerable
  Dictionary ConcurrentDictionary IDictionary: IDictionary IReadOnlyDictionary IEnumerable
  IReadOnlyList: IReadOnlyCollection IEnumerable
  DbSet: IQueryable IEnumerable
  ICollection IReadOnlyCollection IReadOnlyDictionary ISet IQueryable IOrderedEnumerable Queue Stack: IEnumerable
  StringWriter StreamWriter: TextWriter
  MemoryStream FileStream: Stream
  WebApplication: IApplicationBuilder IEndpointRouteBuilder IHost
  WebApplicationBuilder HostApplicationBuilder: IHostApplicationBuilder
  RouteGroupBuilder: IEndpointRouteBuilder
  ServiceCollection: IServiceCollection
nullable: Nullable
methods:
  String: >
    Contains EndsWith IndexOf IndexOfAny Insert LastIndexOf Normalize PadLeft PadRight Remove Replace Split StartsWith
    Substring ToLower ToUpper Trim TrimEnd TrimStart
  StringBuilder: Append AppendFormat AppendJoin AppendLine Clear Insert Remove Replace
  ICollection: Add Clear Contains CopyTo Remove
  IList: IndexOf Insert RemoveAt
  List: AddRange AsReadOnly BinarySearch Exists Find FindAll FindIndex ForEach InsertRange RemoveAll RemoveRange Sort ToArray
  IDictionary: Add Clear ContainsKey Remove TryGetValue
  IReadOnlyDictionary: ContainsKey TryGetValue
  Dictionary: TryAdd
  ConcurrentDictionary: AddOrUpdate GetOrAdd TryAdd TryRemove
  Stream: CopyTo CopyToAsync Read ReadAsync ReadExactly Write WriteAsync
  TextWriter: Write WriteAsync WriteLine WriteLineAsync
  MemberInfo: GetCustomAttributes IsDefined
  Type: >
    GetConstructor GetConstructors GetField GetFields GetGenericArguments GetInterfaces GetMember GetMembers GetMethod
    GetMethods GetProperties GetProperty IsAssignableFrom IsAssignableTo IsInstanceOfType IsSubclassOf
markers: IDisposable IAsyncDisposable IEquatable IComparable ICloneable
universal: ToString Equals GetHashCode GetType ReferenceEquals MemberwiseClone
overridable:
  IDisposable: Dispose
  IAsyncDisposable: DisposeAsync
  IEquatable: Equals
  IComparable: CompareTo
  IComparer: Compare
  IEqualityComparer: Equals GetHashCode
  ICloneable: Clone
  IEnumerable: GetEnumerator
  IEnumerator: Current MoveNext Reset Dispose
  Attribute EventArgs Exception: ""
types:
  # A task stands for its result, so `await` changes nothing.
  Task ValueTask Expression<T>: T
  string: String
  Boolean: bool
  Byte: byte
  Char: char
  Int16: short
  Int32: int
  Int64: long
  UInt16: ushort
  UInt32: uint
  UInt64: ulong
  Single: float
  Double: double
  Decimal: decimal
  Nullable<T>:
    Value: T
    HasValue: bool
    GetValueOrDefault: () => T
  Action: () => void
  _:
    ConfigureAwait GetAwaiter GetResult: () => this
    Result: this
    ToString: () => String
    GetType: () => Type
    GetService GetRequiredService GetRequiredKeyedService: <T>() => T
  String:
    Substring Trim TrimStart TrimEnd ToLower ToUpper ToLowerInvariant ToUpperInvariant Replace PadLeft PadRight: () => String
    IndexOf LastIndexOf: () => int
    Length: int
    Contains StartsWith EndsWith: () => bool
    Split: () => String[]
    "[] *": char
  IGrouping<K, T>: IEnumerable<T>
  ? array IEnumerable IAsyncEnumerable IOrderedEnumerable IQueryable DbSet ICollection IReadOnlyCollection
    Collection ObservableCollection IList IReadOnlyList List LinkedList ISet HashSet SortedSet Queue Stack ConcurrentQueue
    ConcurrentBag ImmutableArray ImmutableList Span ReadOnlySpan<T>
  : "[] *": T
    Length: int
    ? First FirstOrDefault Last LastOrDefault Single SingleOrDefault ElementAt Find FindLast MinBy MaxBy Peek Pop Dequeue
      FirstAsync FirstOrDefaultAsync SingleAsync SingleOrDefaultAsync FindAsync
    : ((T) => object) => T
    ? Where OrderBy OrderByDescending ThenBy ThenByDescending Skip Take SkipWhile TakeWhile Distinct DistinctBy Reverse
      Concat Union Except Append Prepend AsEnumerable AsQueryable AsNoTracking Include FindAll
    : ((T) => object) => IEnumerable<T>
    Any All Contains Exists AnyAsync: ((T) => object) => bool
    ForEach RemoveAll Sum Min Max Average GroupBy ToLookup: ((T) => object) => object
    Select ConvertAll: <U>((T) => U) => IEnumerable<U>
    SelectMany: <U>((T) => IEnumerable<U>) => IEnumerable<U>
    OfType Cast: <U>() => IEnumerable<U>
    ToList ToListAsync AsReadOnly: () => List<T>
    AsSpan: () => Span<T>
    ToHashSet: () => HashSet<T>
    ToArray ToArrayAsync: () => T[]
  Dictionary IDictionary IReadOnlyDictionary ConcurrentDictionary SortedDictionary ImmutableDictionary<K, V>:
    "[]": V
    "*": KeyValuePair<K, V>
    Keys: ICollection<K>
    Values: ICollection<V>
    GetValueOrDefault GetOrAdd: () => V
    ContainsKey TryGetValue: () => bool
    Where: ((KeyValuePair<K, V>) => object) => IEnumerable<KeyValuePair<K, V>>
    Select: <U>((KeyValuePair<K, V>) => U) => IEnumerable<U>
  MemberInfo Type FieldInfo PropertyInfo MethodInfo ConstructorInfo ParameterInfo:
    Name FullName: String
    DeclaringType BaseType FieldType PropertyType ReturnType ParameterType: Type
  KeyValuePair<K, V>:
    Key: K
    Value: V
  Lazy ThreadLocal AsyncLocal IOptions IOptionsSnapshot<T>:
    Value: T
  Mock<T>:
    Object: T
    Setup Verify SetupSequence: ((T) => object) => object
  WebApplicationBuilder:
    Services: IServiceCollection
    Build: () => WebApplication
  HostApplicationBuilder IHostApplicationBuilder:
    Services: IServiceCollection
  WebApplication IEndpointRouteBuilder RouteGroupBuilder:
    MapGroup: () => RouteGroupBuilder
values:
  WebApplication.CreateBuilder WebApplication.CreateSlimBuilder: () => WebApplicationBuilder
  Host.CreateApplicationBuilder: () => HostApplicationBuilder
  Task.FromResult: <T>(T) => T
  Task.Run: <T>(() => T) => T
  Activator.CreateInstance JsonSerializer.Deserialize JsonConvert.DeserializeObject Substitute.For: <T>() => T
  Convert.ToBoolean: () => bool
  Convert.ToInt32 int.Parse: () => int
  Convert.ToInt64 long.Parse: () => long
  Convert.ToDouble double.Parse: () => double
  Convert.ToDecimal decimal.Parse: () => decimal
  Convert.ToDateTime DateTime.Parse: () => DateTime
  Guid.NewGuid Guid.Parse: () => Guid
  TimeSpan.FromMilliseconds TimeSpan.FromSeconds TimeSpan.FromMinutes TimeSpan.FromHours TimeSpan.FromDays: () => TimeSpan
  Array.Empty: <T>() => T[]
  string.Format string.Join string.Concat String.Format String.Join Path.Combine: () => String
