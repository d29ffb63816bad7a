globals: drop Err None
list: Vec
nothing: $lifetime Send Sync Sized Unpin
final: bool char str String u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize f32 f64
markers: $derived Clone Copy Debug Default Display Drop Eq From Hash Ord PartialEq PartialOrd
universal: clone to_owned to_string into try_into from try_from eq ne cmp partial_cmp hash fmt as_ref as_mut borrow borrow_mut
types:
  # What a struct or an enum may have without an `impl` of its own.
  $derived<T>:
    clone to_owned default: () => T
  Box Rc Arc Pin ManuallyDrop Future BoxFuture<All>: All
  Cow Ref RefMut MutexGuard RwLockReadGuard RwLockWriteGuard<All>: All
  Option<T>:
    "[] *": T
    unwrap expect unwrap_or unwrap_or_else unwrap_or_default unwrap_unchecked insert get_or_insert get_or_insert_with: () => T
    as_ref as_mut as_deref as_deref_mut as_pin_mut take replace clone cloned copied or or_else xor: () => Option<T>
    filter inspect take_if: ((T) => bool) => Option<T>
    is_some_and is_none_or: ((T) => bool) => bool
    map: "<U>((T) => U) => Option<U>"
    and_then: "<U>((T) => U) => U"
    map_or: "<U>(U, (T) => U) => U"
    map_or_else: "<U>(() => U, (T) => U) => U"
    ok_or ok_or_else context with_context: () => Result<T>
    iter iter_mut into_iter: () => Iterator<T>
  Result<T, E>:
    "[] *": T
    Err: "[E]"
    unwrap expect unwrap_or unwrap_or_default: () => T
    unwrap_or_else: ((E) => T) => T
    unwrap_err expect_err: () => E
    as_ref as_mut clone: () => Result<T, E>
    ok: () => Option<T>
    err: () => Option<E>
    is_ok_and: ((T) => bool) => bool
    map: "<U>((T) => U) => Result<U, E>"
    and_then: "<U>((T) => U) => U"
    map_err: "<U>((E) => U) => Result<T, U>"
    or_else context with_context: ((E) => U) => Result<T>
  Vec VecDeque LinkedList BinaryHeap HashSet BTreeSet IndexSet<T>:
    "[] *": T
    first last first_mut last_mut get get_mut pop pop_front pop_back front back front_mut back_mut peek: () => Option<T>
    remove swap_remove: () => T
    iter iter_mut into_iter drain par_iter into_par_iter: () => Iterator<T>
    clone to_vec to_owned as_slice as_mut_slice as_ref as_mut split_off: () => Vec<T>
    chunks windows: () => Iterator<Vec<T>>
    split_first split_last split_first_mut split_last_mut: () => Option<[T, Vec<T>]>
    retain retain_mut sort_by_key sort_unstable_by_key dedup_by_key binary_search_by partition_point: ((T) => U) => bool
    sort_by sort_unstable_by dedup_by: ((T, T) => U) => bool
    len: () => usize
    is_empty contains push insert extend clear: () => bool
  HashMap BTreeMap IndexMap<K, V>:
    "[]": V
    "*": "[K, V]"
    get get_mut remove insert: () => Option<V>
    entry: () => $entry<V>
    keys into_keys: () => Iterator<K>
    values values_mut into_values: () => Iterator<V>
    iter iter_mut into_iter drain: () => Iterator<[K, V]>
    retain: ((K, V) => bool) => bool
    clone: () => HashMap<K, V>
    len is_empty contains_key clear: () => usize
  $entry<T>:
    or_insert or_insert_with or_default: () => T
    and_modify: ((T) => U) => $entry<T>
  Iterator IntoIterator DoubleEndedIterator ExactSizeIterator Peekable IntoIter<T>:
    "*": T
    next next_back peek last nth min max: () => Option<T>
    into_iter by_ref rev skip take step_by chain cloned copied peekable fuse cycle clone: () => Iterator<T>
    filter skip_while take_while inspect: ((T) => bool) => Iterator<T>
    find min_by_key max_by_key: ((T) => U) => Option<T>
    min_by max_by reduce: ((T, T) => U) => Option<T>
    any all position for_each try_for_each: ((T) => U) => bool
    map: "<U>((T) => U) => Iterator<U>"
    filter_map flat_map map_while: "<U>((T) => Option<U>) => Iterator<U>"
    find_map: "<U>((T) => U) => U"
    fold: "<U>(U, (U, T) => U) => U"
    enumerate: () => Iterator<[usize, T]>
    zip: "<U>(Iterator<U>) => Iterator<[T, U]>"
    collect: () => Vec<T>
  RefCell Cell UnsafeCell<T>:
    borrow borrow_mut get get_mut take replace into_inner: () => T
  OnceCell OnceLock<T>:
    get get_mut: () => Option<T>
    get_or_init: () => T
  Lazy LazyLock LazyCell<T>:
    "->": T
  NonNull<T>:
    as_ref as_mut as_ptr: () => T
  str String:
    len: () => usize
    is_empty contains starts_with ends_with: () => bool
    as_str trim to_string to_owned clone: () => String
  Weak<T>:
    upgrade: () => Option<T>
  Mutex RwLock<T>:
    lock read write try_lock get_mut into_inner: () => $guard<T>
    clone: () => Mutex<T>
  # The standard locks give a result, and others give the guard itself.
  $guard<T>:
    "[] * ->": T
    unwrap expect unwrap_or_else: () => T
  Borrow BorrowMut AsRef AsMut Into<T>:
    borrow borrow_mut as_ref as_mut into: () => T
  Receiver UnboundedReceiver<T>:
    "*": T
    recv try_recv recv_timeout: () => Option<T>
  # The extractors of axum and actix.
  State Json Extension Form Query Data<T>:
    "[] ->": T
    into_inner get_ref: () => T
values:
  Some: "<T>(T) => Option<T>"
  Ok: "<T>(T) => Result<T>"
  Box.new Box.pin Rc.new Arc.new Pin.new Rc.clone Arc.clone mem.take mem.replace cmp.min cmp.max: "<T>(T) => T"
  RefCell.new Cell.new: "<T>(T) => RefCell<T>"
  Mutex.new RwLock.new: "<T>(T) => Mutex<T>"
  Vec.new Vec.with_capacity VecDeque.new HashSet.new BTreeSet.new: () => Vec<T>
  HashMap.new HashMap.with_capacity BTreeMap.new: () => HashMap<K, V>
  String.new String.from String.with_capacity: () => String
