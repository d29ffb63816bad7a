/**
 * A list of records, packed so that one of them can be found and read without the others.
 *
 * A table is its number of rows and then its columns: one for each common field, and one for an object with all the other
 * fields. A column is a header and a cell for each row. Small whole numbers stand in the cells. Other values lie once each
 * in the column's pool, which is a JSON array after the offset of each of its items, and a cell is a place in that.
 */

/** The cell of a field that is absent. */
const ABSENT = 0;
/** Added to a number for its cell, so that -1 has one. */
const NUMBER_BIAS = 2;
/** A header has the widths of a cell and of an offset, the number of items in the pool, and its bytes. */
const [CELL_WIDTH, OFFSET_WIDTH, POOL_LENGTH, POOL_BYTES, HEADER_BYTES] = [0, 1, 2, 6, 10];
/** A number of any width is read as this many bytes, so a table ends with that much room. */
const WORD_BYTES = 4;
/** So many searches of a table cost about as much as unpacking and indexing it. */
const SEARCHES_BEFORE_INDEX = 32;

interface Row {
  next<T>(): T;
}

/** Makes a record of its common fields. The order in which it reads them is the order of the columns. */
export type RecordLayout<T> = (row: Row) => T;

const fieldsByLayout = new Map<RecordLayout<object>, string[]>();

function fieldsOf(layout: RecordLayout<object>): readonly string[] {
  return fieldsByLayout.getOrInsertComputed(layout, () => Object.keys(layout({ next: <T>() => undefined as T })));
}

function widthOf(largest: number): number {
  return Math.ceil((32 - Math.clz32(largest)) / 8);
}

function maskOf(width: number): number {
  return width === WORD_BYTES ? -1 : (1 << (8 * width)) - 1;
}

function isSmallNumber(value: unknown): value is number {
  return typeof value === "number" && value === (value | 0) && value >= -1 && value <= 2 ** 30;
}

function packColumn(values: readonly unknown[]): Buffer {
  const pool: string[] = [];
  const [byValue, byJson] = [new Map<unknown, number>(), new Map<string, number>()];
  const isPooled = !values.every((value) => value === undefined || isSmallNumber(value));
  const cells = values.map((value): number => {
    if (value === undefined) return ABSENT;
    if (!isPooled) return (value as number) + NUMBER_BIAS;
    return typeof value === "object"
      ? byJson.getOrInsertComputed(JSON.stringify(value), (json) => pool.push(json))
      : (byValue.get(value) ?? byValue.getOrInsert(value, pool.push(JSON.stringify(value))));
  });
  const json = isPooled ? `[${pool.join()}]` : "";
  const [cellWidth, offsetWidth] = [widthOf(cells.reduce((a, b) => Math.max(a, b), 0)), widthOf(json.length)];
  const poolStart = HEADER_BYTES + cells.length * cellWidth + pool.length * offsetWidth;
  const poolBytes = Buffer.byteLength(json);
  const packed = Buffer.alloc(poolStart + poolBytes + WORD_BYTES);
  const view = new DataView(packed.buffer, packed.byteOffset);
  view.setUint8(CELL_WIDTH, cellWidth);
  view.setUint8(OFFSET_WIDTH, offsetWidth);
  view.setUint32(POOL_LENGTH, pool.length, true);
  view.setUint32(POOL_BYTES, poolBytes, true);
  let [at, offset] = [HEADER_BYTES, 1];
  for (const cell of cells) {
    view.setUint32(at, cell, true);
    at += cellWidth;
  }
  for (const item of pool) {
    view.setUint32(at, offset, true);
    at += offsetWidth;
    offset += item.length + 1;
  }
  packed.write(json, poolStart);
  return packed.subarray(0, -WORD_BYTES);
}

export function packTable<T extends object>(records: readonly T[], layout: RecordLayout<T>): Buffer {
  const fields = fieldsOf(layout);
  const isCommon = new Set(fields);
  const rows = records as readonly Record<string, unknown>[];
  const others = rows.map((record) => {
    let rare: Record<string, unknown> | undefined;
    for (const field in record)
      if (!isCommon.has(field) && record[field] !== undefined) (rare ??= {})[field] = record[field];
    return rare;
  });
  const columns = [...fields.map((field) => rows.map((row) => row[field])), others];
  const length = Buffer.alloc(WORD_BYTES);
  length.writeUInt32LE(rows.length);
  return Buffer.concat([length, ...columns.map(packColumn), Buffer.alloc(WORD_BYTES)]);
}

/** One field of every record. */
export interface Values<V> {
  /** For a row that is there. */
  at(row: number): V;
}

class Column<V> implements Values<V> {
  /** Where the next column starts. */
  readonly end: number;
  readonly #packed: Buffer;
  readonly #view: DataView;
  readonly #rows: number;
  readonly #cells: number;
  readonly #cellWidth: number;
  readonly #cellMask: number;
  readonly #offsets: number;
  readonly #offsetWidth: number;
  readonly #poolLength: number;
  readonly #poolStart: number;
  #json: string | undefined;
  #pool: (V | undefined)[] | undefined;
  #isUnpacked = false;

  constructor(packed: Buffer, view: DataView, start: number, rows: number) {
    this.#packed = packed;
    this.#view = view;
    this.#rows = rows;
    this.#cells = start + HEADER_BYTES;
    this.#cellWidth = view.getUint8(start + CELL_WIDTH);
    this.#cellMask = maskOf(this.#cellWidth);
    this.#offsets = this.#cells + rows * this.#cellWidth;
    this.#offsetWidth = view.getUint8(start + OFFSET_WIDTH);
    this.#poolLength = view.getUint32(start + POOL_LENGTH, true);
    this.#poolStart = this.#offsets + this.#poolLength * this.#offsetWidth;
    this.end = this.#poolStart + view.getUint32(start + POOL_BYTES, true);
  }

  #cell(row: number): number {
    return this.#view.getInt32(this.#cells + row * this.#cellWidth, true) & this.#cellMask;
  }

  #text(): string {
    return (this.#json ??= this.#packed.toString("utf8", this.#poolStart, this.end));
  }

  #offset(place: number): number {
    if (place === this.#poolLength) return this.#text().length;
    return this.#view.getInt32(this.#offsets + place * this.#offsetWidth, true) & maskOf(this.#offsetWidth);
  }

  #item(place: number): V {
    const item = JSON.parse(this.#text().slice(this.#offset(place), this.#offset(place + 1) - 1)) as V;
    return ((this.#pool ??= new Array<V | undefined>(this.#poolLength))[place] = item);
  }

  at(row: number): V {
    const cell = this.#cell(row);
    if (cell === ABSENT) return undefined as V;
    if (this.#poolLength === 0) return (cell - NUMBER_BIAS) as V;
    const item = this.#pool?.[cell - 1];
    return item === undefined ? this.#item(cell - 1) : item;
  }

  /** Says that most values will be wanted, which are then read in one go. */
  unpack(): void {
    if (this.#poolLength === 0 || this.#isUnpacked) return;
    this.#isUnpacked = true;
    this.#pool = JSON.parse(this.#text()) as V[];
    this.#json = undefined;
  }

  /** Adds the rows whose value has some text in its JSON. */
  search(text: string, found: Set<number>): void {
    if (this.#poolLength === 0) return;
    const json = this.#text();
    let isHit: Uint8Array | undefined;
    for (let at = json.indexOf(text), place = 0; at >= 0; at = json.indexOf(text, this.#offset(place))) {
      while (this.#offset(place) <= at) place++;
      (isHit ??= new Uint8Array(this.#poolLength + 1))[place] = 1;
    }
    for (let row = 0; isHit && row < this.#rows; row++) if (isHit[this.#cell(row)]) found.add(row);
  }
}

class RowReader implements Row {
  readonly columns: Column<unknown>[] = [];
  #row = 0;
  #next = 0;

  constructor(packed: Buffer, rows: number) {
    const view = new DataView(packed.buffer, packed.byteOffset, packed.length);
    for (let at = WORD_BYTES, end = packed.length - WORD_BYTES; at < end;) {
      const column = new Column(packed, view, at, rows);
      this.columns.push(column);
      at = column.end;
    }
  }

  moveTo(row: number): this {
    this.#row = row;
    this.#next = 0;
    return this;
  }

  next<T>(): T {
    return (this.columns[this.#next++] as Column<T>).at(this.#row);
  }
}

type Field<T> = keyof T & string;

/**
 * A record is unpacked when it is first asked for, and is the same object from then on. A table that is searched often
 * unpacks all, so that whoever searches can go over to an index.
 */
export class Table<T extends object> {
  readonly length: number;
  readonly #packed: Buffer;
  readonly #layout: RecordLayout<object>;
  #isWhole: boolean;
  #opened: RowReader | undefined;
  #records: (T | undefined)[] | undefined;
  #unpackedCount = 0;
  #searchCount = 0;
  #adopt: ((record: T, row: number) => void) | undefined;

  constructor(packed: Buffer, layout: RecordLayout<T>) {
    this.#packed = packed;
    this.#layout = layout;
    this.length = packed.readUInt32LE(0);
    this.#isWhole = this.length === 0;
  }

  /** Whether every record has been unpacked. */
  get isWhole(): boolean {
    return this.#isWhole;
  }

  /** The share of its packed bytes that belongs to the records at hand. */
  get unpackedBytes(): number {
    return this.#unpackedCount && (this.#packed.length * this.#unpackedCount) / this.length;
  }

  /** Has each record finished as it is unpacked. None may have been yet. */
  adopted<Own extends T>(adopt: (record: Own, row: number) => void): Table<Own> {
    this.#adopt = adopt as (record: T) => void;
    return this as unknown as Table<Own>;
  }

  get #reader(): RowReader {
    return (this.#opened ??= new RowReader(this.#packed, this.length));
  }

  #unpack(row: number): T {
    const reader = this.#reader.moveTo(row);
    const record = this.#layout(reader) as T;
    const others = reader.next<Partial<T> | undefined>();
    if (others) Object.assign(record, others);
    this.#adopt?.(record, row);
    this.#unpackedCount++;
    return ((this.#records ??= new Array<T | undefined>(this.length))[row] = record);
  }

  /** `undefined` for a row that is not there. */
  get(row: number | undefined): T | undefined {
    if (row === undefined || row < 0 || row >= this.length) return undefined;
    return this.#records?.[row] ?? this.#unpack(row);
  }

  all(): T[] {
    if (!this.#isWhole) {
      for (const column of this.#reader.columns) column.unpack();
      for (let row = 0; row < this.length; row++) this.get(row);
      this.#isWhole = true;
      this.#opened = undefined;
    }
    return (this.#records ??= []) as T[];
  }

  /** Frees the records, which are then new objects when they are next asked for. */
  clear(): void {
    this.#opened = this.#records = undefined;
    this.#unpackedCount = this.#searchCount = 0;
    this.#isWhole = this.length === 0;
  }

  /** That of a common field, or else that of all the others. */
  #columnOf(field: string): Column<unknown> {
    return this.#reader.columns.at(fieldsOf(this.#layout).indexOf(field)) as Column<unknown>;
  }

  /** Reads a field without unpacking its records, and so perhaps without what `adopted` does to them. */
  column<F extends Field<T>>(field: F): Values<T[F]> {
    if (this.#isWhole) return { at: (row) => (this.get(row) as T)[field] };
    if (fieldsOf(this.#layout).includes(field)) return this.#columnOf(field) as Column<T[F]>;
    const others = this.#columnOf(field) as Column<T | undefined>;
    return { at: (row) => others.at(row)?.[field] as T[F] };
  }

  /** Counts a search, and says whether it is to be made in the packed columns. */
  #searchesPacked(): boolean {
    if (++this.#searchCount > SEARCHES_BEFORE_INDEX) this.all();
    return !this.#isWhole;
  }

  /** The records whose field passes a test. */
  where<F extends Field<T>>(field: F, test: (value: T[F], row: number) => boolean): T[] {
    if (this.#searchesPacked()) this.#columnOf(field).unpack();
    const [values, found] = [this.column(field), [] as T[]];
    for (let row = 0; row < this.length; row++) if (test(values.at(row), row)) found.push(this.get(row) as T);
    return found;
  }

  /** In order, the rows that have one of some strings in one of some fields, at any depth, and perhaps others. */
  rowsMentioning(names: readonly string[], fields: readonly Field<T>[]): number[] {
    if (!this.#searchesPacked()) return [...this.all().keys()];
    const found = new Set<number>();
    for (const name of names) for (const field of fields) this.#columnOf(field).search(JSON.stringify(name), found);
    return [...found].sort((a, b) => a - b);
  }

  /** The records of `rowsMentioning`. */
  mentioning(names: readonly string[], fields: readonly Field<T>[]): readonly T[] {
    return this.#isWhole ? this.all() : this.rowsMentioning(names, fields).map((row) => this.get(row) as T);
  }
}
