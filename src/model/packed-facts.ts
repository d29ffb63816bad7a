/**
 * Facts as they leave a parser process and lie in the cache. A question unpacks only the records that it needs.
 *
 * They are packed as sections, each after its length: four of JSON, and a table for each of the long lists.
 */
import { innermost, type BindingFact, type Call, type Facts, type Import, type ScopeFact, type Use } from "./facts.ts";
import type { Definition, Outline } from "./outline.ts";
import { packTable, Table, type RecordLayout } from "./packed-table.ts";

const LENGTH_BYTES = 4;
const [HEAD, OTHERS, HOPS, NARROWINGS, FIRST_TABLE, SECTION_COUNT] = [0, 1, 2, 3, 4, 10];
/** About what a file takes once it is open, and how many times larger records are when unpacked and in use. */
const [OPEN_BYTES, UNPACKED_TIMES] = [8192, 8];

const DEFINITION: RecordLayout<Definition> = (row) => ({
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

const SCOPE: RecordLayout<ScopeFact> = (row) => ({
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

const BINDING: RecordLayout<BindingFact> = (row) => ({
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

const CALL: RecordLayout<Call> = (row) => ({
  callee: row.next(),
  args: row.next(),
  at: row.next(),
  line: row.next(),
  context: row.next(),
});

const PLACED: RecordLayout<Use & Import> = (row) => ({ expr: row.next(), at: row.next(), line: row.next() });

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

function countLines(text: string): number {
  let count = text.endsWith("\n") ? 0 : 1;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) count++;
  return count;
}

/** `undefined` is an empty section. */
function toJson(value: unknown): Buffer {
  return Buffer.from(JSON.stringify(value) ?? "");
}

function fromJson<T>(section: Buffer | undefined): T {
  return (section?.length ? JSON.parse(section.toString()) : undefined) as T;
}

/** `text` is what the facts are about. */
export function packFacts(facts: Facts, text: string): Buffer {
  const { outline, hops, narrowings, scopes, bindings, calls, uses, imports, ...others } = facts;
  const { definitions, ...head } = outline;
  return packSections([
    ...[head, { ...others, lineCount: countLines(text) }, hops, narrowings].map(toJson),
    packTable(definitions, DEFINITION),
    packTable(scopes, SCOPE),
    packTable(bindings, BINDING),
    packTable(calls, CALL),
    packTable(uses, PLACED),
    packTable(imports, PLACED),
  ]);
}

type Tables = {
  definitions: Table<Definition>;
  scopes: Table<ScopeFact>;
  bindings: Table<BindingFact>;
  calls: Table<Call>;
  uses: Table<Use>;
  imports: Table<Import>;
};

/** The long lists of a file's facts. Each is unpacked whole when it is asked for as a list. */
class TabledFacts {
  readonly packed: Buffer;
  /** They give the same records one by one. */
  readonly tables: Tables;
  readonly #sections: readonly Buffer[];
  #outline: Outline | undefined;
  #hops: Facts["hops"];
  #narrowings: Facts["narrowings"];

  constructor(packed: Buffer, sections: readonly Buffer[]) {
    const [definitions, scopes, bindings, calls, uses, imports] = sections.slice(FIRST_TABLE);
    this.packed = packed;
    this.#sections = sections;
    this.tables = {
      definitions: new Table(definitions as Buffer, DEFINITION),
      scopes: new Table(scopes as Buffer, SCOPE),
      bindings: new Table(bindings as Buffer, BINDING),
      calls: new Table(calls as Buffer, CALL),
      uses: new Table(uses as Buffer, PLACED),
      imports: new Table(imports as Buffer, PLACED),
    };
  }

  /** About the bytes that they take at present. */
  get weight(): number {
    let unpacked = 0;
    for (const table of Object.values(this.tables)) unpacked += table.unpackedBytes;
    return OPEN_BYTES + this.packed.length + unpacked * UNPACKED_TIMES;
  }

  /** Frees the sites, which are then new objects when they are next asked for. */
  shedSites(): void {
    this.tables.calls.clear();
    this.tables.uses.clear();
    this.tables.imports.clear();
  }

  get outline(): Outline {
    const { definitions } = this.tables;
    return (this.#outline ??= {
      ...fromJson<Outline>(this.#sections[HEAD]),
      get definitions() {
        return definitions.all();
      },
    });
  }

  get hops(): Facts["hops"] {
    return (this.#hops ??= fromJson(this.#sections[HOPS]));
  }

  get narrowings(): Facts["narrowings"] {
    return (this.#narrowings ??= fromJson(this.#sections[NARROWINGS]));
  }

  get scopes(): ScopeFact[] {
    return this.tables.scopes.all();
  }

  get bindings(): BindingFact[] {
    return this.tables.bindings.all();
  }

  get calls(): Call[] {
    return this.tables.calls.all();
  }

  get uses(): Use[] {
    return this.tables.uses.all();
  }

  get imports(): Import[] {
    return this.tables.imports.all();
  }
}

type Others = Omit<Facts, keyof TabledFacts> & { lineCount: number };

/** A spread does not copy its lists. */
export type UnpackedFacts = TabledFacts & Others;

export function unpackFacts(packed: Buffer): UnpackedFacts {
  const sections = sectionsOf(packed, 0, SECTION_COUNT);
  return Object.assign(new TabledFacts(packed, sections), fromJson<Others>(sections[OTHERS]));
}

type NestedSpan = Pick<ScopeFact, "start" | "end" | "parent">;

/** `innermost` for a table. */
export function innermostRow<T extends NestedSpan>(spans: Table<T>, at: number): number {
  if (spans.isWhole) return innermost(spans.all(), at);
  const [starts, ends, parents] = [spans.column("start"), spans.column("end"), spans.column("parent")];
  let row = -1;
  for (let high = spans.length; high - row > 1;) {
    const middle = (row + high) >> 1;
    if (starts.at(middle) <= at) row = middle;
    else high = middle;
  }
  while (row >= 0 && ends.at(row) <= at) row = parents.at(row);
  return row;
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
  return fromJson<Outline>(sectionsOf(packed, HEAD, 1)[0]).errorLines.length === 0;
}
