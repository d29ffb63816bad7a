/**
 * Remembers results, without letting the order of questions change the answers.
 *
 * A result that leaned on a cycle, on the depth limit or on a file not yet parsed
 * could have come out differently from another starting point. Such a result is
 * kept only until the outermost question is answered. This is what makes a lazy
 * answer equal the whole graph's.
 */

const MOST_DEPTH = 150;

export class Memo {
  #doubts = 0;
  #depth = 0;
  readonly #settled = new Map<string, Map<unknown, unknown>>();
  readonly #provisional = new Map<string, Map<unknown, unknown>>();

  /** Marks every result that is being worked out as provisional. */
  doubt(): void {
    this.#doubts++;
  }

  /** `inCycle` is the answer to a question that depends on itself. Results are never `undefined`. */
  get<T>(table: string, key: unknown, inCycle: T, compute: () => T): T {
    let settled = this.#settled.get(table);
    if (!settled) this.#settled.set(table, (settled = new Map()));
    const known = settled.get(key);
    if (known !== undefined) return known as T;
    let provisional = this.#provisional.get(table);
    if (!provisional) this.#provisional.set(table, (provisional = new Map()));
    const sofar = provisional.get(key);
    if (sofar !== undefined || this.#depth >= MOST_DEPTH) {
      this.#doubts++;
      return (sofar ?? inCycle) as T;
    }
    const before = this.#doubts;
    provisional.set(key, inCycle);
    this.#depth++;
    const result = compute();
    this.#depth--;
    if (this.#doubts === before) {
      settled.set(key, result);
      provisional.delete(key);
    } else if (this.#depth > 0) provisional.set(key, result);
    else this.#provisional.clear();
    return result;
  }

  /** Like `get`, for a question about a name within something. */
  named<T>(table: string, owner: object, name: string, inCycle: T, compute: () => T): T {
    const keys = this.#keys.getOrInsertComputed(owner, () => new Map());
    return this.get(table, keys.get(name) ?? keys.getOrInsert(name, {}), inCycle, compute);
  }

  readonly #keys = new Map<object, Map<string, object>>();
}
