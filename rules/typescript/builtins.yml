globals: >
  console JSON Math Object Reflect Symbol Number Boolean BigInt Date Error TypeError RangeError SyntaxError Function
  Proxy Intl URL URLSearchParams Buffer process window document globalThis global navigator location history
  localStorage sessionStorage fetch Request Response Headers AbortController TextEncoder TextDecoder Uint8Array
  ArrayBuffer setTimeout clearTimeout setInterval clearInterval setImmediate clearImmediate queueMicrotask
  requestAnimationFrame cancelAnimationFrame structuredClone parseInt parseFloat isNaN isFinite encodeURIComponent
  decodeURIComponent encodeURI decodeURI atob btoa require module exports arguments performance crypto eval alert
  describe it test expect beforeEach afterEach beforeAll afterAll before after jest vi Bun Deno
list: Array
nothing: undefined null void never
anything: >
  any unknown object Object Function ReturnType InstanceType Parameters ThisType Extract
final: string number boolean bigint symbol String RegExp
universal: toString valueOf hasOwnProperty call apply bind
overridable:
  Error TypeError RangeError SyntaxError: name message stack cause
  Iterable AsyncIterable Disposable AsyncDisposable: ""
  Iterator AsyncIterator IterableIterator AsyncIterableIterator: next return throw
  PromiseLike: then
  ArrayLike: length
  EventEmitter: >
    addListener emit eventNames getMaxListeners listenerCount listeners off on once prependListener prependOnceListener
    rawListeners removeAllListeners removeListener setMaxListeners ...
  Readable Writable Duplex Transform: _construct _destroy _final _flush _read _transform _write _writev ...
  Component PureComponent: >
    render props state context setState forceUpdate defaultProps contextType displayName componentDidMount
    componentDidUpdate componentWillUnmount componentDidCatch shouldComponentUpdate getSnapshotBeforeUpdate
    getDerivedStateFromProps getDerivedStateFromError ...
  HTMLElement: connectedCallback disconnectedCallback adoptedCallback attributeChangedCallback observedAttributes ...
  Map Set: add set has delete clear size ...
  EventTarget: addEventListener removeEventListener dispatchEvent
types:
  Promise PromiseLike<T>:
    then: "<U>((T) => U) => Promise<U>"
    catch finally: () => this
    "->": T
  Awaited Readonly Partial Required NonNullable NoInfer Omit Pick Exclude<T>: T
  Array ReadonlyArray Iterable IterableIterator Generator AsyncIterable AsyncGenerator ArrayLike<T>:
    "[] *": T
    at pop shift: () => T
    find findLast: ((T) => any) => T
    filter: ((T) => any) => Array<T>
    sort toSorted: ((T, T) => any) => Array<T>
    slice splice concat reverse toReversed values flat: () => Array<T>
    forEach some every findIndex findLastIndex: ((T) => any) => boolean
    map: "<U>((T) => U) => Array<U>"
    flatMap: "<U>((T) => Array<U>) => Array<U>"
    reduce reduceRight: "<U>((U, T) => U, U) => U"
    entries: () => Array<[number, T]>
    join: () => string
  Set ReadonlySet WeakSet<T>:
    "*": T
    new: "<T>(Array<T>) => Set<T>"
    values keys: () => Array<T>
    forEach: ((T) => any) => void
  Map ReadonlyMap WeakMap<K, V>:
    "*": "[K, V]"
    get: () => V
    values: () => Array<V>
    keys: () => Array<K>
    entries: () => Array<[K, V]>
    forEach: ((V, K) => any) => void
  Record<K, V>:
    "[] _": V
  WeakRef<T>:
    deref: () => T
values:
  Array.from: "<T>(Array<T>) => Array<T>"
  Object.freeze Object.seal Object.assign Promise.all structuredClone: "<T>(T) => T"
  Object.values: "<K, V>(Record<K, V>) => Array<V>"
  Object.entries: "<K, V>(Record<K, V>) => Array<[string, V]>"
  Promise.resolve: "<T>(T) => Promise<T>"
  Object.create JSON.parse Reflect.get: () => any
