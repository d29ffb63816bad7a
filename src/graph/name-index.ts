/**
 * Which files have a name, in eight bytes for each name of each file. A large tree declares millions.
 *
 * Only the names' hashes are kept, so very seldom a file is given that has another name instead.
 */
import { lastUpTo } from "../text/sorted.ts";

/** An entry is a hash of 32 bits times this, plus a file's number. That fills the whole numbers of a double. */
const MAX_FILES = 2 ** 21;

function firstEntryOf(name: string): number {
  return Bun.hash.xxHash32(name) * MAX_FILES;
}

export class NameIndex {
  readonly #paths: string[] = [];
  #entries = new Float64Array(2 ** 12);
  #count = 0;
  #sorted: Float64Array | undefined;

  /** Only before the first question. */
  add(path: string, names: Iterable<string>): void {
    const file = this.#paths.push(path) - 1;
    for (const name of names) {
      if (this.#count === this.#entries.length)
        this.#entries = new Float64Array(this.#entries.buffer.transfer(2 * this.#entries.byteLength));
      this.#entries[this.#count++] = firstEntryOf(name) + file;
    }
  }

  /** In the order in which they were added. */
  pathsWith(name: string): string[] {
    const entries = (this.#sorted ??= this.#entries.subarray(0, this.#count).sort());
    const first = firstEntryOf(name);
    const paths: string[] = [];
    for (let at = lastUpTo(entries, first - 1); (entries[at] ?? Infinity) < first + MAX_FILES; at++) {
      const path = this.#paths[(entries[at] as number) - first];
      if (path !== undefined && path !== paths.at(-1)) paths.push(path);
    }
    return paths;
  }
}
