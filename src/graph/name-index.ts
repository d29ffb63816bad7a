/**
 * Which of a tree's files declare a name, and as what. A large tree declares millions, so each takes only eight bytes.
 *
 * Only the names' hashes are kept, so very seldom a file is given that has another name instead.
 */
import { scopeOf, type Binding, type ParsedFile } from "../resolve/parsed-file.ts";
import type { Position } from "../resolve/resolver.ts";
import { lastUpTo } from "../text/sorted.ts";
import { foldCase } from "../text/words.ts";

/** What a name is declared as. Each is the seed of its names' hashes. */
const [FIELD, OWNED, EXTENDED, OTHER] = [0, 1, 2, 3];
const ROLES: Readonly<Record<Position, readonly number[]>> = {
  top: [OWNED, OTHER],
  linked: [OWNED, OTHER],
  member: [FIELD, OWNED, OTHER],
  receiver: [FIELD, OWNED, OTHER],
  ambient: [FIELD, OWNED, OTHER],
  method: [OWNED, OTHER],
  owned: [OWNED],
  extension: [EXTENDED],
};
/** An entry is a hash of 32 bits times this, plus a file's number. That fills the whole numbers of a double. */
const MAX_FILES = 2 ** 21;

/** Where text is included, a type's field is found only through its type, and thousands have one called `flags` or `list`. */
function roleOf(binding: Binding): number {
  const { owner, kind, opens, file } = binding;
  if (owner !== undefined) return OWNED;
  const isPlainField = kind === "field" && opens === undefined && scopeOf(binding)?.kind === "type";
  return isPlainField && file.language.traits.textualImports ? FIELD : OTHER;
}

function firstEntryOf(name: string, role: number): number {
  return Bun.hash.xxHash32(name, role) * MAX_FILES;
}

export class NameIndex {
  readonly #paths: string[] = [];
  /** The names themselves, of the languages that ignore case. */
  readonly #byFoldedName = new Map<string, Set<string>>();
  #entries = new Float64Array(2 ** 12);
  #count = 0;
  #sorted: Float64Array | undefined;

  /** In the order of their paths, and before any question. */
  add(file: ParsedFile): void {
    const number = this.#paths.push(file.path) - 1;
    const put = (name: string, role: number): void => {
      if (this.#count === this.#entries.length)
        this.#entries = new Float64Array(this.#entries.buffer.transfer(2 * this.#entries.byteLength));
      this.#entries[this.#count++] = firstEntryOf(name, role) + number;
      if (file.language.traits.ignoresCase) this.#byFoldedName.getOrInsert(foldCase(name), new Set()).add(name);
    };
    for (const [name, bindings] of file.declared.all()) for (const binding of bindings) put(name, roleOf(binding));
    for (const name of file.extensions.keys()) put(name ?? "", EXTENDED);
  }

  /** Sorted. */
  declaring(name: string, position: Position): string[] {
    const entries = (this.#sorted ??= this.#entries.subarray(0, this.#count).sort());
    const numbers = new Set<number>();
    for (const role of ROLES[position]) {
      const first = firstEntryOf(name, role);
      for (let at = lastUpTo(entries, first - 1); (entries[at] ?? Infinity) < first + MAX_FILES; at++)
        if ((entries[at] as number) >= first) numbers.add((entries[at] as number) - first);
    }
    return [...numbers].sort((a, b) => a - b).map((number) => this.#paths[number] as string);
  }

  /** Sorted. */
  otherCases(name: string): string[] {
    return [...(this.#byFoldedName.get(foldCase(name)) ?? [])].filter((each) => each !== name).sort();
  }
}
