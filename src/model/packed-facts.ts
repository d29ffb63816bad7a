/**
 * Facts as they leave a parser process and lie in the cache. A question unpacks only the records that it needs.
 *
 * They are packed as sections, each after its length: two of JSON, and a table for each of the long lists.
 */
import type { BindingFact, Call, Facts, ScopeFact, Use } from "./facts.ts";
import type { Definition, Outline } from "./outline.ts";
import { packTable, Table, type Layout } from "./packed-table.ts";

const LENGTH_BYTES = 4;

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
    packTable(definitions, DEFINITION),
    packTable(scopes, SCOPE),
    packTable(bindings, BINDING),
    packTable(calls, CALL),
    packTable(uses, USE),
  ]);
}

function fromJson<T>(section: Buffer | undefined): T {
  return JSON.parse(section?.toString() ?? "null") as T;
}

export interface Tables {
  definitions: Table<Definition>;
  scopes: Table<ScopeFact>;
  bindings: Table<BindingFact>;
  calls: Table<Call>;
  uses: Table<Use>;
}

/** Each of the long lists is unpacked whole when it is asked for as a list. Its table gives the same records one by one. */
export interface UnpackedFacts extends Facts {
  readonly packed: Buffer;
  readonly tables: Tables;
}

export function unpackFacts(packed: Buffer): UnpackedFacts {
  const [head, others, definitions, scopes, bindings, calls, uses] = sectionsOf(packed, 0, 7);
  const tables: Tables = {
    definitions: new Table(definitions as Buffer, DEFINITION),
    scopes: new Table(scopes as Buffer, SCOPE),
    bindings: new Table(bindings as Buffer, BINDING),
    calls: new Table(calls as Buffer, CALL),
    uses: new Table(uses as Buffer, USE),
  };
  return {
    ...fromJson<Facts>(others),
    outline: {
      ...fromJson<Outline>(head),
      get definitions() {
        return tables.definitions.all();
      },
    },
    get scopes() {
      return tables.scopes.all();
    },
    get bindings() {
      return tables.bindings.all();
    },
    get calls() {
      return tables.calls.all();
    },
    get uses() {
      return tables.uses.all();
    },
    packed,
    tables,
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
