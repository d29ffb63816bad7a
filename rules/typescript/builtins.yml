globals: >
  console JSON Math Object Reflect Symbol Number Boolean BigInt Date Error TypeError RangeError SyntaxError Function
  Proxy Intl URL URLSearchParams Buffer process window document globalThis global navigator location history
  localStorage sessionStorage fetch Request Response Headers AbortController TextEncoder TextDecoder Uint8Array
  ArrayBuffer setTimeout clearTimeout setInterval clearInterval setImmediate clearImmediate queueMicrotask
  requestAnimationFrame cancelAnimationFrame structuredClone parseInt parseFloat isNaN isFinite encodeURIComponent
  decodeURIComponent encodeURI decodeURI atob btoa require module exports arguments performance crypto eval alert
  describe it test expect beforeEach afterEach beforeAll afterAll before after jest vi Bun Deno
  self addEventListener removeEventListener dispatchEvent postMessage matchMedia getComputedStyle getSelection
  Array ReadonlyArray Map ReadonlyMap WeakMap Set ReadonlySet WeakSet Promise PromiseLike Iterable IterableIterator
  Generator AsyncIterable AsyncGenerator Pick Omit Extract Exclude Awaited ReturnType InstanceType Parameters
  ConstructorParameters Record Readonly Partial Required NonNullable NoInfer ArrayLike WeakRef
list: Array
nothing: undefined null void never
never: never
anything: >
  any unknown object Object Function ThisType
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
  Readonly Partial Required NonNullable NoInfer<T>: T
  Array ReadonlyArray Iterable IterableIterator Generator AsyncIterable AsyncGenerator ArrayLike<T>:
    "[] *": T
    push unshift: (T, T, T, T) => number
    at pop shift: () => T
    find findLast: ((T) => any) => T
    filter: ((T) => any) => Array<T>
    sort toSorted: ((T, T) => any) => Array<T>
    concat: (T | Array<T>, T | Array<T>) => Array<T>
    splice: (number, number, T) => Array<T>
    slice reverse toReversed values flat: () => Array<T>
    forEach some every findIndex findLastIndex: ((T) => any) => boolean
    map: "<U>((T) => U) => Array<U>"
    flatMap: "<U>((T) => Array<U>) => Array<U>"
    reduce reduceRight: "<U>((U, T) => U, U) => U"
    entries: () => Array<[number, T]>
    join: () => string
  Set ReadonlySet WeakSet<T>:
    "*": T
    new: "<T>(Array<T>) => Set<T>"
    add: (T) => this
    values keys: () => Array<T>
    forEach: ((T) => any) => void
  Map ReadonlyMap WeakMap<K, V>:
    "*": "[K, V]"
    new: "<K, V>(Array<[K, V]>) => Map<K, V>"
    get: () => V
    set: (K, V) => this
    values: () => Array<V>
    keys: () => Array<K>
    entries: () => Array<[K, V]>
    forEach: ((V, K) => any) => void
  Record<K, V>:
    "[] _": V
  WeakRef<T>:
    deref: () => T
  MessageEvent<T>:
    data: T
  CustomEvent<T>:
    detail: T
  # Vite
  ImportMeta:
    env: ImportMetaEnv
  # React
  FC VFC FunctionComponent ComponentType ForwardRefExoticComponent NamedExoticComponent<P>:
    "()": (P) => any
  Component PureComponent<P, S>:
    props: P
    state: S
    setState: "(S | ((S, P) => S)) => void"
    forceUpdate: () => void
  Context<T>:
    Provider: FC<ProviderProps<T>>
  ProviderProps<T>:
    value: T
  RefObject MutableRefObject<T>:
    current: T
  DetailedHTMLProps PropsWithRef PropsWithoutRef<P>: P
  SyntheticEvent ChangeEvent FormEvent:
    target currentTarget: HTMLElement
  Dispatch<T>: (T) => void
  SetStateAction<T>: T | ((T) => T)
  # Vue and Svelte
  Ref ShallowRef ComputedRef<T>:
    value: T
  Writable Readable<T>:
    set: (T) => void
    update subscribe: ((T) => T) => void
values:
  createContext: "<T>(T) => Context<T>"
  useContext react.use: "<T>(Context<T>) => T"
  useRef createRef: "<T>(T) => RefObject<T>"
  useState: "<T>(T | (() => T)) => [T, Dispatch<SetStateAction<T>>]"
  useReducer: "<S, A>((S, A) => S, S) => [S, Dispatch<A>]"
  useEffect useLayoutEffect: () => void
  useMemo: "<T>(() => T) => T"
  useCallback useDeferredValue react.memo default.memo: "<T>(T) => T"
  useImperativeHandle: "<T>(Ref<T>, () => T) => void"
  forwardRef: "<T, P>((P, Ref<T>) => any) => FC<P>"
  vue.ref vue.shallowRef: "<T>(T) => Ref<T>"
  vue.computed: "<T>(() => T) => Ref<T>"
  vue.reactive vue.readonly $state $derived: "<T>(T) => T"
  defineProps $props: "<T>() => T"
  withDefaults: "<T>(T, T) => T"
  store.writable store.readable: "<T>(T) => Writable<T>"
  fetch: (string, RequestInit) => Promise<Response>
  document.createElement document.querySelector document.getElementById: () => HTMLElement
  Array.from: "(<T>(Iterable<T> | Array<T>) => Array<T>) | (<T, U>(Iterable<T> | Array<T>, (T) => U) => Array<U>)"
  Object.assign: "(<T, U>(T, U) => T & U) | (<T, U, V>(T, U, V) => T & U & V) | (<T>(T, any, any, any, any, any, any) => T & any)"
  Object.freeze Object.seal Promise.all Proxy structuredClone: "<T>(T) => T"
  Array.isArray: () => boolean
  Object.values: "<K, V>(Record<K, V>) => Array<V>"
  Object.entries: "<K, V>(Record<K, V>) => Array<[string, V]>"
  Promise.resolve: "<T>(T) => Promise<T>"
  Object.create JSON.parse Reflect.get: () => any
