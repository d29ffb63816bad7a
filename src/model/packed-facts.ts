/**
 * Facts as they leave a parser process and lie in the cache. Reading them in is most of a warm answer's time.
 *
 * They are packed as sections, each after its length. A list of records is a table of two sections: a pool, which is a
 * JSON array of the distinct values, and the rows, whose cells are varints. An odd cell is a whole number, and an even one
 * a place in the pool. A row has a cell for each common field, and one for an object with all the others.
 */
import type { BindingFact, Call, Facts, ScopeFact, Use } from "./facts.ts";
import type { Definition, Outline } from "./outline.ts";

const LENGTH_BYTES = 4;
const MAX_CELL_BYTES = 5;
/** The cell of a field that is absent. */
const ABSENT = 0;

class RowReader {
  readonly #pool: readonly unknown[];
  readonly #cells: Uint8Array;
  #at = 0;

  constructor(pool: readonly unknown[], cells: Uint8Array) {
    this.#pool = pool;
    this.#cells = cells;
  }

  get isDone(): boolean {
    return this.#at >= this.#cells.length;
  }

  next<T>(): T {
    let cell = 0;
    for (let shift = 0, byte = 128; byte >= 128; shift += 7) {
      byte = this.#cells[this.#at++] ?? ABSENT;
      cell |= (byte & 127) << shift;
    }
    return (cell & 1 ? cell >>> 1 : cell === ABSENT ? undefined : this.#pool[(cell >>> 1) - 1]) as T;
  }
}

/** Makes a record of its common fields. The order in which it reads them is the order of the cells. */
type Layout<T> = (row: RowReader) => T;

const DEFINITION: Layout<Definition> = (row) => ({
  name: row.next(),
  kind: row.next(),
  symbol: row.next(),
  parent: row.next(),
  startLine: row.next(),
  declarationLine: row.next(),
  headerEndLine: row.next(),
  endLine: row.next(),
  start: row.next(),
  end: row.next(),
  sharesLine: row.next(),
  signature: row.next(),
  decorators: row.next(),
  local: row.next(),
});

const SCOPE: Layout<ScopeFact> = (row) => ({
  kind: row.next(),
  parent: row.next(),
  start: row.next(),
  end: row.next(),
  binding: row.next(),
  bodyStart: row.next(),
  parameters: row.next(),
  typeParameters: row.next(),
  result: row.next(),
  returns: row.next(),
  context: row.next(),
});

const BINDING: Layout<BindingFact> = (row) => ({
  name: row.next(),
  kind: row.next(),
  scope: row.next(),
  at: row.next(),
  from: row.next(),
  line: row.next(),
  definition: row.next(),
  opens: row.next(),
  type: row.next(),
  value: row.next(),
  position: row.next(),
});

const CALL: Layout<Call> = (row) => ({
  callee: row.next(),
  args: row.next(),
  at: row.next(),
  line: row.next(),
  context: row.next(),
});

const USE: Layout<Use> = (row) => ({ expr: row.next(), at: row.next(), line: row.next() });

function packTable<T extends object>(records: readonly T[], layout: Layout<T>): Buffer[] {
  const fields = Object.keys(layout(new RowReader([], new Uint8Array())));
  const isCommon = new Set(fields);
  const pool: string[] = [];
  const [byValue, byJson] = [new Map<unknown, number>(), new Map<string, number>()];
  const placeOf = (value: unknown): number =>
    typeof value === "object"
      ? byJson.getOrInsertComputed(JSON.stringify(value), (json) => pool.push(json))
      : (byValue.get(value) ?? byValue.getOrInsert(value, pool.push(JSON.stringify(value))));
  const cells = new Uint8Array(records.length * (fields.length + 1) * MAX_CELL_BYTES);
  let length = 0;
  const put = (value: unknown): void => {
    let cell =
      value === undefined ? ABSENT : typeof value === "number" && value >= 0 ? value * 2 + 1 : placeOf(value) * 2;
    for (; cell >= 128; cell >>>= 7) cells[length++] = (cell & 127) | 128;
    cells[length++] = cell;
  };
  for (const record of records as readonly Record<string, unknown>[]) {
    let others: Record<string, unknown> | undefined;
    for (const field of fields) put(record[field]);
    for (const field in record)
      if (!isCommon.has(field) && record[field] !== undefined) (others ??= {})[field] = record[field];
    put(others);
  }
  return [Buffer.from(`[${pool.join()}]`), Buffer.from(cells.buffer, 0, length)];
}

export function packSections(sections: readonly Buffer[]): Buffer {
  return Buffer.concat(
    sections.flatMap((section) => {
      const length = Buffer.alloc(LENGTH_BYTES);
      length.writeUInt32LE(section.length);
      return [length, section];
    }),
  );
}

/** `count` sections, after `skipped` others. */
export function sectionsOf(packed: Buffer, skipped: number, count: number): Buffer[] {
  const sections: Buffer[] = [];
  for (let at = 0, place = 0; place < skipped + count; place++) {
    const start = at + LENGTH_BYTES;
    at = start + packed.readUInt32LE(at);
    if (place >= skipped) sections.push(packed.subarray(start, at));
  }
  return sections;
}

export function packFacts({ outline, scopes, bindings, calls, uses, ...others }: Facts): Buffer {
  const { definitions, ...head } = outline;
  return packSections([
    Buffer.from(JSON.stringify(head)),
    Buffer.from(JSON.stringify(others)),
    ...packTable(definitions, DEFINITION),
    ...packTable(scopes, SCOPE),
    ...packTable(bindings, BINDING),
    ...packTable(calls, CALL),
    ...packTable(uses, USE),
  ]);
}

function fromJson<T>(section: Buffer | undefined): T {
  return JSON.parse(section?.toString() ?? "null") as T;
}

/** Equal values in a table are one object. */
function unpackTable<T extends object>(packed: Buffer, place: number, layout: Layout<T>): T[] {
  const [pool, cells] = sectionsOf(packed, 2 * place, 2) as [Buffer, Buffer];
  const records: T[] = [];
  for (const row = new RowReader(fromJson(pool), cells); !row.isDone;) {
    const record = layout(row);
    const others = row.next<Partial<T> | undefined>();
    records.push(others ? Object.assign(record, others) : record);
  }
  return records;
}

export interface UnpackedFacts extends Facts {
  readonly packed: Buffer;
  /** Frees the calls and uses, which are then new objects when they are next asked for. */
  shedSites(): void;
}

/** Definitions, calls and uses are read when they are first asked for. */
export function unpackFacts(packed: Buffer): UnpackedFacts {
  const [head, others] = sectionsOf(packed, 0, 2);
  let definitions: Definition[] | undefined;
  let calls: Call[] | undefined;
  let uses: Use[] | undefined;
  return {
    ...fromJson<Facts>(others),
    outline: {
      ...fromJson<Outline>(head),
      get definitions() {
        return (definitions ??= unpackTable(packed, 1, DEFINITION));
      },
    },
    scopes: unpackTable(packed, 2, SCOPE),
    bindings: unpackTable(packed, 3, BINDING),
    get calls() {
      return (calls ??= unpackTable(packed, 4, CALL));
    },
    get uses() {
      return (uses ??= unpackTable(packed, 5, USE));
    },
    packed,
    shedSites: () => void (calls = uses = undefined),
  };
}

/**
 * `false` only if no binding, site or export of the file has this name, since facts quote every name that their code uses.
 * Many files hold a name only in a comment or a string.
 */
export function mayName(packed: Buffer, name: string): boolean {
  return packed.includes(JSON.stringify(name));
}

/** Only a file that was parsed is stored, so this means that it has no gap. */
export function parsedCleanly(packed: Buffer): boolean {
  return fromJson<Outline>(sectionsOf(packed, 0, 1)[0]).errorLines.length === 0;
}
