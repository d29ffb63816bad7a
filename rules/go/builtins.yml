globals: cap clear close complex copy delete imag len max min panic print println real recover
list: slice
nothing: nil
anything: any comparable
final: >
  string bool byte rune error int int8 int16 int32 int64 uint uint8 uint16 uint32 uint64 uintptr float32 float64
  complex64 complex128
overridable:
  error: Error/0
  errors.Unwrap: Unwrap/0
  errors.Is: Is/1
  errors.As: As/1
  fmt.Stringer: String/0
  fmt.GoStringer: GoString/0
  fmt.Formatter: Format/2
  io.Reader: Read/1
  io.Writer: Write/1
  io.Closer: Close/0
  io.Seeker: Seek/2
  io.ReaderAt: ReadAt/2
  io.WriterAt: WriteAt/2
  io.ReaderFrom: ReadFrom/1
  io.WriterTo: WriteTo/1
  io.StringWriter: WriteString/1
  io.ByteScanner: ReadByte/0 UnreadByte/0
  io.ByteReader: ReadByte/0
  io.ByteWriter: WriteByte/1
  io.RuneReader: ReadRune/0
  fs.FS: Open/1
  fs.File: Stat/0 Read/1 Close/0
  fs.ReadDirFile: ReadDir/1
  fs.FileInfo: Name/0 Size/0 Mode/0 ModTime/0 IsDir/0 Sys/0
  fs.DirEntry: Name/0 IsDir/0 Type/0 Info/0
  sort.Interface: Len/0 Less/2 Swap/2
  heap.Interface: Len/0 Less/2 Swap/2 Push/1 Pop/0
  context.Context: Deadline/0 Done/0 Err/0 Value/1
  sync.Locker: Lock/0 Unlock/0
  flag.Value: String/0 Set/1
  hash.Hash: Write/1 Sum/1 Reset/0 Size/0 BlockSize/0
  image.Image: ColorModel/0 Bounds/0 At/2
  encoding.TextMarshaler: MarshalText/0
  encoding.TextUnmarshaler: UnmarshalText/1
  encoding.BinaryMarshaler: MarshalBinary/0
  encoding.BinaryUnmarshaler: UnmarshalBinary/1
  json.Marshaler: MarshalJSON/0
  json.Unmarshaler: UnmarshalJSON/1
  xml.Marshaler: MarshalXML/2
  xml.Unmarshaler: UnmarshalXML/2
  yaml.Marshaler: MarshalYAML/0
  yaml.Unmarshaler: UnmarshalYAML/1
  gob.GobEncoder: GobEncode/0
  gob.GobDecoder: GobDecode/1
  sql.Scanner: Scan/1
  driver.Valuer: Value/0
  slog.Handler: Enabled/2 Handle/2 WithAttrs/1 WithGroup/1
  slog.LogValuer: LogValue/0
  net.Addr: Network/0 String/0
  net.Conn: Read/1 Write/1 Close/0 LocalAddr/0 RemoteAddr/0 SetDeadline/1 SetReadDeadline/1 SetWriteDeadline/1
  net.Listener: Accept/0 Close/0 Addr/0
  net.Error: Error/0 Timeout/0 Temporary/0
  http.Handler: ServeHTTP/2
  http.ResponseWriter: Header/0 Write/1 WriteHeader/1
  http.RoundTripper: RoundTrip/1
  http.Flusher: Flush/0
  http.Hijacker: Hijack/0
  http.CloseNotifier: CloseNotify/0
  http.Pusher: Push/2
  http.File: Close/0 Read/1 Seek/2 Readdir/1 Stat/0
types:
  slice<T>:
    "[]": T
    "*": "[int, T]"
  map<K, V>:
    "[]": V
    "*": "[K, V]"
  chan Seq<T>:
    "[]": T
    "*": "[T]"
  Seq2<K, V>:
    "*": "[K, V]"
  Pointer<T>:
    Load: () => T
values:
  append slices.Clone maps.Clone cmp.Or: "<T>(T) => T"
  slices.Concat slices.Compact slices.CompactFunc slices.Delete slices.DeleteFunc slices.Insert: "<T>(T) => T"
  slices.MinFunc slices.MaxFunc: "<T>(slice<T>) => T"
  slices.Values: "<T>(slice<T>) => Seq<T>"
  slices.All slices.Backward: "<T>(slice<T>) => Seq2<int, T>"
  slices.Collect slices.SortedFunc: "<T>(Seq<T>) => slice<T>"
  maps.Keys: "<K, V>(map<K, V>) => Seq<K>"
  maps.Values: "<K, V>(map<K, V>) => Seq<V>"
  maps.All: "<K, V>(map<K, V>) => Seq2<K, V>"
  errors.AsType: "<T>() => [T, bool]"
