/** Finds records by a key: by a search while they are packed, and in an index once they all have been unpacked. */

const NONE: readonly never[] = [];

interface Records<T> {
  /** Whether they are all unpacked. Searching them often must bring that about. */
  readonly isWhole: boolean;
  all(): readonly T[];
}

export class LazyIndex<Key, T> {
  readonly #records: Records<T>;
  readonly #keyOf: (record: T) => Key | undefined;
  readonly #search: (key: Key) => readonly T[];
  #byKey = new Map<Key | undefined, T[]>();
  #isIndexed = false;

  /** `search` gives the records of a key in order, and may give others too. */
  constructor(records: Records<T>, keyOf: (record: T) => Key | undefined, search: (key: Key) => readonly T[]) {
    this.#records = records;
    this.#keyOf = keyOf;
    this.#search = search;
  }

  all(): ReadonlyMap<Key, readonly T[]> {
    if (!this.#isIndexed) {
      this.#byKey = Map.groupBy(this.#records.all(), this.#keyOf);
      this.#byKey.delete(undefined);
      this.#isIndexed = true;
    }
    return this.#byKey as ReadonlyMap<Key, readonly T[]>;
  }

  get(key: Key): readonly T[] {
    const known = this.#byKey.get(key);
    if (known || this.#isIndexed) return known ?? NONE;
    if (this.#records.isWhole) return this.all().get(key) ?? NONE;
    const found = this.#search(key).filter((record) => this.#keyOf(record) === key);
    this.#byKey.set(key, found);
    return found;
  }

  has(key: Key): boolean {
    return this.get(key).length > 0;
  }
}
