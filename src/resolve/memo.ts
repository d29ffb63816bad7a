/**
 * Remembers results, without letting the order of questions change the answers.
 *
 * A result inside a cycle could have come out differently from another starting
 * point, so it is kept only until that cycle is left. One that met the depth limit
 * or a file not yet parsed is kept only until the outermost question is answered.
 * This is what makes a lazy answer equal the whole graph's.
 */

const MAX_DEPTH = 150;
/** How deep, and for how many steps, one question may unfold types that are defined in terms of themselves. */
const MAX_UNFOLDED_DEPTH = 32;
const MAX_UNFOLDED_STEPS = 3000;
const LOCAL_TABLES = ["callee", "result", "expected", "assigned", "overridden", "sight"];
const SETTLED = Infinity;
/** Below the depth of any question. */
const OUTSIDE = -1;

interface Slot {
  value: unknown;
  /** The depth of the open question that it leans on; `undefined` when it has to be worked out. */
  leansOn: number | undefined;
}

function emptySlot(): Slot {
  return { value: undefined, leansOn: undefined };
}

export class Memo {
  #depth = 0;
  /** The outermost open question that the work in hand has leaned on. */
  #leansOn = SETTLED;
  #unfoldedDepth = 0;
  #unfoldedSteps = 0;
  readonly #provisional: Slot[] = [];
  readonly #tables = new Map<string, Map<unknown, Slot>>();
  readonly #namedTables = new Map<string, Map<object, Map<string, Slot>>>();

  /** Frees every result. No answer changes, since none depends on what is remembered. Only between questions. */
  forget(): void {
    this.#tables.clear();
    this.#namedTables.clear();
  }

  /** Like `forget`, for the many results that only the work on their own file is likely to want. */
  forgetLocal(): void {
    for (const table of LOCAL_TABLES) this.#tables.get(table)?.clear();
  }

  /** Marks every result that is being worked out as provisional. */
  markProvisional(): void {
    if (this.#depth > 0) this.#leansOn = OUTSIDE;
  }

  #answer<T>(entry: Slot, inCycle: T, compute: () => T): T {
    if (entry.leansOn !== undefined) {
      if (entry.leansOn < this.#leansOn) this.#leansOn = entry.leansOn;
      return entry.value as T;
    }
    if (this.#depth >= MAX_DEPTH) {
      this.markProvisional();
      return inCycle;
    }
    const depth = this.#depth++;
    const outer = this.#leansOn;
    const mark = this.#provisional.length;
    this.#leansOn = SETTLED;
    entry.value = inCycle;
    entry.leansOn = depth;
    const unfoldedDepth = this.#unfoldedDepth;
    const unfoldedSteps = this.#unfoldedSteps;
    this.#unfoldedDepth = 0;
    const value = compute();
    this.#unfoldedDepth = unfoldedDepth;
    this.#unfoldedSteps = unfoldedSteps;
    const leansOn = this.#leansOn;
    this.#depth = depth;
    entry.value = value;
    entry.leansOn = leansOn;
    if (leansOn !== SETTLED) this.#provisional.push(entry);
    const closes = leansOn >= depth || depth === 0;
    if (this.#provisional.length > mark) {
      // What leaned on this question now leans on whatever this one does.
      for (const each of this.#provisional.slice(mark)) each.leansOn = closes ? undefined : leansOn;
      if (closes) this.#provisional.length = mark;
    }
    this.#leansOn = closes ? outer : Math.min(outer, leansOn);
    return value;
  }

  /**
   * Runs a step that may recur without end and has no key to be remembered by, as a generic type's does. Each question
   * has an allowance of its own, so what is already remembered does not change where that runs out.
   */
  unfold<T>(exhausted: T, compute: () => T): T {
    if (this.#unfoldedDepth === 0) this.#unfoldedSteps = 0;
    if (this.#unfoldedDepth >= MAX_UNFOLDED_DEPTH || ++this.#unfoldedSteps > MAX_UNFOLDED_STEPS) return exhausted;
    this.#unfoldedDepth++;
    const value = compute();
    this.#unfoldedDepth--;
    return value;
  }

  /** `inCycle` is the answer to a question that depends on itself. */
  get<T>(table: string, key: unknown, inCycle: T, compute: () => T): T {
    let entries = this.#tables.get(table);
    if (!entries) this.#tables.set(table, (entries = new Map()));
    let entry = entries.get(key);
    if (!entry) entries.set(key, (entry = emptySlot()));
    return this.#answer(entry, inCycle, compute);
  }

  /** Like `get`, for a question about a name within something. */
  named<T>(table: string, owner: object, name: string, inCycle: T, compute: () => T): T {
    let owners = this.#namedTables.get(table);
    if (!owners) this.#namedTables.set(table, (owners = new Map()));
    let entries = owners.get(owner);
    if (!entries) owners.set(owner, (entries = new Map()));
    let entry = entries.get(name);
    if (!entry) entries.set(name, (entry = emptySlot()));
    return this.#answer(entry, inCycle, compute);
  }
}
