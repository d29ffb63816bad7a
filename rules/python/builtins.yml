globals: >
  abs all any ascii bin callable chr compile delattr dir divmod eval exec format getattr globals hasattr hash help hex
  id input isinstance issubclass len locals map oct ord pow print property range repr round setattr slice
  staticmethod classmethod sum super vars __import__ BaseException Exception ArithmeticError AssertionError
  AttributeError EOFError FileExistsError FileNotFoundError ImportError IndexError KeyError KeyboardInterrupt
  LookupError NameError NotImplementedError OSError IOError OverflowError PermissionError RecursionError RuntimeError
  StopIteration SyntaxError SystemExit TimeoutError TypeError UnicodeDecodeError UnicodeEncodeError UnicodeError
  ValueError ZeroDivisionError Warning DeprecationWarning RuntimeWarning UserWarning
list: list
nothing: None NoReturn Never
anything: Any object Callable
final: str bytes bytearray memoryview int float complex bool
widens:
  bool: int float complex
  int: float complex
  float: complex
  list: List MutableSequence Sequence Collection Iterable
  dict: Dict MutableMapping Mapping Collection Iterable
markers: Generic Protocol ABC object
overridable:
  ? BaseException Exception ArithmeticError AssertionError IndexError KeyError LookupError NotImplementedError
    RuntimeError TypeError ValueError Warning DeprecationWarning UserWarning
  : args add_note with_traceback
  AttributeError NameError: args add_note with_traceback name obj
  ImportError ModuleNotFoundError: args add_note with_traceback msg name name_from path
  ? OSError IOError ConnectionError FileExistsError FileNotFoundError PermissionError TimeoutError
  : args add_note with_traceback characters_written errno filename filename2 strerror winerror
  StopIteration: args add_note with_traceback value
  SystemExit: args add_note with_traceback code
  ? IOBase RawIOBase BufferedIOBase TextIOBase
  : >
    close closed detach encoding errors fileno flush isatty newlines read read1 readable readall readinto readinto1
    readline readlines seek seekable tell truncate writable write writelines _checkClosed _checkReadable _checkSeekable
    _checkWritable
  Thread Process: run start join name daemon ...
  TestCase: setUp tearDown setUpClass tearDownClass run maxDiff ...
  JSONEncoder JSONDecoder: default encode iterencode decode ...
  Handler StreamHandler Formatter Filter: emit flush close format filter ...
  NodeVisitor NodeTransformer: visit generic_visit ...
  HTMLParser: handle_starttag handle_endtag handle_startendtag handle_data handle_comment ...
  BaseHTTPRequestHandler SimpleHTTPRequestHandler: do_GET do_HEAD do_POST do_PUT do_DELETE log_message ...
  Enum Flag: name value
  NamedTuple: count index _asdict _field_defaults _fields _make _replace
  TypedDict: ""
  dict Dict Mapping MutableMapping: clear copy fromkeys get items keys pop popitem setdefault update values
  list List Sequence MutableSequence: append clear copy count extend index insert pop remove reverse sort
types:
  Optional Final ClassVar Annotated Required NotRequired Awaitable Mapped ContextManager AsyncContextManager InitVar<T>: T
  Self: this
  Coroutine<A, B, T>: T
  Union<All>: All
  Type type<T>: typeof T
  Tuple tuple<All>: Each
  list List Sequence MutableSequence set Set frozenset FrozenSet AbstractSet Collection deque Deque<T>:
    "[] *": T
    new: "<T>(list<T>) => list<T>"
    pop popleft: () => T
    sort: ((T) => Any) => None
    copy: () => this
    __enter__ __aenter__: () => T # a generator without an annotation, under @contextmanager
  Iterable Iterator Generator AsyncIterable AsyncIterator AsyncGenerator Reversible KeysView ValuesView MutableSet<T>:
    "*": T
    send asend throw athrow __next__ __anext__: () => T
    __enter__ __aenter__: () => T
  dict Dict Mapping MutableMapping defaultdict DefaultDict OrderedDict<K, V>:
    "[]": V
    "*": K
    get pop setdefault: "((K) => V) | (<D>(K, D) => V | D)"
    values: () => list<V>
    keys: () => list<K>
    items: () => list<[K, V]>
    copy: () => this
  ContextVar Queue<T>:
    get: () => T
  # `await` is not read, so a future hands on the members of its result
  Future Task<T>:
    "->": T
    result: () => T
    cancel cancelled cancelling uncancel running done exception set_result set_exception: () => Any
    add_done_callback remove_done_callback get_loop get_name set_name get_coro get_context get_stack: () => Any
  ref ReferenceType<T>:
    new: "<T>(T) => ref<T>"
    (): () => T
  ExceptionInfo<T>:
    value: T
  TestCase IsolatedAsyncioTestCase:
    assertRaises assertRaisesRegex: "<T>(type<T>) => _AssertRaisesContext<T>"
  _AssertRaisesContext<T>:
    exception: T
values:
  pytest.raises: "<T>(type<T>) => ExceptionInfo<T>"
  reversed iter tuple itertools.islice itertools.cycle: "<T>(list<T>) => list<T>"
  sorted: "<T>(list<T>, (T) => Any) => list<T>"
  filter: "<T>((T) => Any, list<T>) => list<T>"
  map: "<T>((T) => Any, list<T>) => Any"
  next anext: "<T>(list<T>) => T"
  min max: "<T>(list<T>, (T) => Any) => T"
  asyncio.create_task: "<T>(T) => Task<T>"
  enumerate: "<T>(list<T>) => list<[int, T]>"
  zip: "<T, U>(list<T>, list<U>) => list<[T, U]>"
  open: () => IO
  copy.copy copy.deepcopy closing dataclasses.replace asyncio.wait_for: "<T>(T) => T"
