/**
 * One file of a catalog: the paths, stamps and digests of some files. It never changes once it is written.
 *
 * After a checksum come the counts of files and of the paths' bytes; the stamps; each file's hash, value and number of
 * rows; a checksum for each column; the paths; and the filters, column by column. A column is read and checked only when
 * a key lies in it.
 *
 * Another worktree can borrow a segment. It stores only the head, with its own stamps, under a name that ends in `+` and
 * the lender's, and reads the columns from the lender.
 */
import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { unlessRefused } from "../../model/errors.ts";
import { columnOf, COLUMNS, hasKey } from "../../text/bloom.ts";
import { checksum } from "../../text/hash.ts";
import type { HashedDigest } from "../fs/digests.ts";
import { STAMP_LENGTH } from "../fs/stamps.ts";
import { readStatePart, removeStateFile } from "./state-files.ts";

export interface SegmentEntry extends HashedDigest {
  path: string;
  stamp: Float64Array;
}

const PREFIX_BYTES = 16;
const BYTES_PER_FILE = STAMP_LENGTH * 8 + 8 + 4 + 4;
const BORROWS = "+";

/** The parts of a segment's head, which starts its buffer. */
interface Head {
  stamps: Float64Array;
  hashes: BigUint64Array;
  values: Int32Array;
  rows: Int32Array;
  checksums: BigUint64Array;
  paths: Buffer;
}

function headLength(files: number, pathBytes: number): number {
  return PREFIX_BYTES + files * BYTES_PER_FILE + COLUMNS * 8 + pathBytes;
}

function headOf(bytes: Buffer): Head {
  const [files, pathBytes] = [bytes.readUInt32LE(8), bytes.readUInt32LE(12)];
  const stamps = new Float64Array(bytes.buffer, PREFIX_BYTES, files * STAMP_LENGTH);
  const hashes = new BigUint64Array(bytes.buffer, stamps.byteOffset + stamps.byteLength, files);
  const values = new Int32Array(bytes.buffer, hashes.byteOffset + hashes.byteLength, files);
  const rows = new Int32Array(bytes.buffer, values.byteOffset + values.byteLength, files);
  const checksums = new BigUint64Array(bytes.buffer, rows.byteOffset + rows.byteLength, COLUMNS);
  return {
    stamps,
    hashes,
    values,
    rows,
    checksums,
    paths: Buffer.from(bytes.buffer, checksums.byteOffset + COLUMNS * 8, pathBytes),
  };
}

function seal(name: string, head: Buffer): void {
  head.writeBigUInt64LE(checksum(name, head.subarray(8)));
}

/** The file that has a segment's columns: its own, or its lender's. */
export function columnsFileOf(file: string): string {
  return join(dirname(file), basename(file).split(BORROWS).at(-1) ?? "");
}

/** Turns rows of `COLUMNS` bytes into columns, a tile at a time so that both sides stay in the processor's cache. */
function transpose(from: Uint8Array, into: Uint8Array): void {
  const height = from.length / COLUMNS;
  for (let top = 0; top < height; top += 64) {
    const bottom = Math.min(height, top + 64);
    for (let column = 0; column < COLUMNS; column++) {
      const start = column * height;
      for (let row = top; row < bottom; row++) into[start + row] = from[row * COLUMNS + column] as number;
    }
  }
}

/** The entries are sorted by path. */
export function packSegment(name: string, entries: readonly SegmentEntry[]): Buffer {
  const paths = Buffer.from(entries.map(({ path }) => path).join("\0"));
  const filters = Buffer.concat(entries.flatMap(({ filter }) => filter ?? []));
  const start = headLength(entries.length, paths.length);
  const bytes = Buffer.from(new ArrayBuffer(start + filters.length));
  bytes.writeUInt32LE(entries.length, 8);
  bytes.writeUInt32LE(paths.length, 12);
  const head = headOf(bytes);
  head.paths.set(paths);
  for (const [index, { stamp, hash, value, filter }] of entries.entries()) {
    head.stamps.set(stamp, index * STAMP_LENGTH);
    head.hashes[index] = hash;
    head.values[index] = value ?? 0;
    head.rows[index] = (filter?.length ?? 0) / COLUMNS;
  }
  transpose(filters, bytes.subarray(start));
  const height = filters.length / COLUMNS;
  for (let column = 0; column < COLUMNS; column++)
    head.checksums[column] = checksum(name, bytes.subarray(start + column * height, start + (column + 1) * height));
  seal(name, bytes.subarray(0, start));
  return bytes;
}

export class CatalogSegment {
  /** Where it is stored, or would be. */
  readonly file: string;
  readonly paths: readonly string[];
  readonly stamps: Float64Array;
  readonly hashes: BigUint64Array;
  readonly values: Int32Array;
  readonly #head: Head;
  readonly #bytes: Buffer;
  /** Where each file's rows start in a column, and then a column's length. */
  readonly #starts: Int32Array;
  readonly #columns = new Map<number, Uint8Array | undefined>();

  /** `bytes` are its head, or all of it if it is not stored. */
  constructor(file: string, bytes: Buffer) {
    this.file = file;
    this.#bytes = bytes;
    this.#head = headOf(bytes);
    const { stamps, hashes, values, rows, paths } = this.#head;
    [this.stamps, this.hashes, this.values, this.paths] = [stamps, hashes, values, paths.toString().split("\0")];
    const starts = (this.#starts = new Int32Array(rows.length + 1));
    for (let index = 0; index < rows.length; index++)
      starts[index + 1] = (starts[index] as number) + (rows[index] as number);
  }

  /** One that is damaged, or has lost its lender, is removed. */
  static open(file: string): CatalogSegment | undefined {
    const prefix = existsSync(columnsFileOf(file)) ? readStatePart(file, 0, PREFIX_BYTES) : undefined;
    const head = prefix && readStatePart(file, 0, headLength(prefix.readUInt32LE(8), prefix.readUInt32LE(12)));
    if (head && head.readBigUInt64LE() === checksum(basename(file), head.subarray(8)))
      return new CatalogSegment(file, head);
    unlessRefused(() => removeStateFile(file));
    return undefined;
  }

  /** The name and content of a segment that borrows this stored one. `start` begins that name. */
  lent(start: string, stamps: Float64Array): [name: string, bytes: Buffer] {
    const [name, bytes] = [start + BORROWS + basename(this.file), Buffer.from(new Uint8Array(this.#bytes).buffer)];
    headOf(bytes).stamps.set(stamps);
    seal(name, bytes);
    return [name, bytes];
  }

  #column(column: number): Uint8Array | undefined {
    return this.#columns.getOrInsertComputed(column, () => {
      const { paths, checksums } = this.#head;
      const height = this.#starts.at(-1) ?? 0;
      const start = paths.byteOffset + paths.length + column * height;
      if (start + height <= this.#bytes.length) return this.#bytes.subarray(start, start + height);
      const file = columnsFileOf(this.file);
      const bytes = readStatePart(file, start, height);
      if (bytes && checksum(basename(file), bytes) === checksums[column]) return bytes;
      unlessRefused(() => removeStateFile(file));
      return undefined;
    });
  }

  /** Those of these entries whose filters have every key. A column that is lost rules none out. */
  having(keys: readonly number[], entries: Int32Array): Int32Array {
    const [starts, { rows }] = [this.#starts, this.#head];
    const kept = entries.slice();
    let count = kept.length;
    for (const key of keys) {
      const column = count > 0 ? this.#column(columnOf(key)) : undefined;
      if (column) count = keepHaving(kept, count, column, starts, rows, key);
    }
    return kept.subarray(0, count);
  }
}

/** Moves to the front those of the first `count` entries that have the key, and counts them. */
function keepHaving(
  entries: Int32Array,
  count: number,
  column: Uint8Array,
  starts: Int32Array,
  rows: Int32Array,
  key: number,
): number {
  let kept = 0;
  for (let index = 0; index < count; index++) {
    const entry = entries[index] as number;
    entries[kept] = entry;
    kept += Number(hasKey(column, starts[entry] as number, rows[entry] as number, key));
  }
  return kept;
}
