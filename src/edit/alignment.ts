/**
 * Finds where lines of one version of a file stand in another, or says that it cannot be sure.
 *
 * A diff only proposes the place, since among equal lines its choice is arbitrary. The proof is a unique match: two
 * equal lines, with all the lines that agree above and below them, form a passage that occurs once in its file. A line
 * is identified when, seen from either version, it has exactly one unique match, and that is the proposed one. A block
 * that was copied has two, and so has one of two blocks of which only one is left.
 */
import { carryLine, firstHunkFrom, type Hunk } from "../text/line-diff.ts";
import type { Lines } from "../text/lines.ts";
import { hasWords, wordMatches } from "../text/words.ts";

/** Passages that agree this far each way count as equal. */
const MAX_CONTEXT_LINES = 500;
/** After this many comparisons of lines, nothing more is identified. */
const MAX_STEPS = 200_000_000;

/** Keywords, and names such as `err` and `result`, are shorter. */
const MIN_NAME_CHARACTERS = 10;

/** A version is searched from end to end this many times, which costs about as much as making its hash table. */
const MAX_SCANS = 32;

const TOP_KEY = 1;
const BOTTOM_KEY = 3;

/** Stores an even hash of each line of a text without its white space, so that a copy is recognised at any indentation. */
function storeKeys(text: string, keys: Int32Array, first: number): void {
  let [hash, index] = [0, first];
  for (let at = 0; at < text.length; at++) {
    const unit = text.charCodeAt(at);
    if (unit > 32) hash = Math.imul(hash ^ unit, 0x01000193) ^ (hash >>> 15);
    else if (unit === 10) {
      keys[index++] = hash << 1;
      hash = 0;
    }
  }
  keys[index] = hash << 1;
}

/** A chained hash table. Both arrays hold an index plus one, and 0 ends a chain. */
interface Table {
  buckets: Int32Array;
  chains: Int32Array;
}

function tableOf(keys: Int32Array): Table {
  const [buckets, chains] = [new Int32Array(keys.length | 1), new Int32Array(keys.length)];
  for (let index = 0; index < keys.length; index++) {
    const bucket = ((keys[index] as number) >>> 0) % buckets.length;
    chains[index] = buckets[bucket] as number;
    buckets[bucket] = index + 1;
  }
  return { buckets, chains };
}

/** A file's lines, indexed by their text. The top and the bottom count as lines, numbered -1 and the length. */
export class Version {
  readonly lines: Lines;
  readonly #keys: Int32Array;
  #scansLeft = MAX_SCANS;
  #table: Table | undefined;
  #names: Set<string> | undefined;

  /** Given the hunks that lead here from another version, only their lines are read. */
  constructor(lines: Lines, origin?: { version: Version; hunks: readonly Hunk[] }) {
    this.lines = lines;
    const keys = (this.#keys = new Int32Array(lines.length + 2));
    const known = origin ? origin.version.#keys : Int32Array.of(TOP_KEY, BOTTOM_KEY);
    let [from, to] = [0, 0];
    for (const { aStart, aEnd, bStart, bEnd } of origin?.hunks ?? [
      { aStart: 0, aEnd: 0, bStart: 0, bEnd: lines.length },
    ]) {
      keys.set(known.subarray(from, aStart + 1), to);
      if (bStart < bEnd) storeKeys(lines.text(bStart, bEnd), keys, bStart + 1);
      [from, to] = [aEnd + 1, bEnd + 1];
    }
    keys.set(known.subarray(from), to);
  }

  key(line: number): number | undefined {
    return this.#keys[line + 1];
  }

  /** The lines of this version that equal a line of another, white space aside, from the last. */
  *copiesOf(other: Version, line: number): Generator<number> {
    const [key, keys] = [other.key(line) ?? 0, this.#keys];
    if (this.#scansLeft-- > 0) {
      for (let index = keys.length; index > 0 && (index = keys.lastIndexOf(key, index - 1)) >= 0;) yield index - 1;
      return;
    }
    const { buckets, chains } = (this.#table ??= tableOf(keys));
    for (let link = buckets[(key >>> 0) % buckets.length] ?? 0; link > 0; link = chains[link - 1] ?? 0)
      if (keys[link - 1] === key) yield link - 2;
  }

  has(other: Version, line: number): boolean {
    return !this.copiesOf(other, line).next().done;
  }

  /** Whether a word is long enough to be a name of someone's own, and stands nowhere in this version. */
  lacksName(word: string): boolean {
    const isName = (each: string): boolean => each.length >= MIN_NAME_CHARACTERS;
    if (!isName(word)) return false;
    this.#names ??= new Set(
      wordMatches(this.lines.text())
        .map(([each]) => each)
        .filter(isName),
    );
    return !this.#names.has(word);
  }

  /** Whether one of lines `start` up to `end` has a word, or is the top or the bottom. */
  hasWords(start: number, end: number): boolean {
    for (let line = start; line < end; line++) if (hasWords(this.lines.get(line) ?? "edge")) return true;
    return false;
  }
}

/** How many lines agree above and below two equal lines. */
interface Context {
  above: number;
  below: number;
}

/** What a place has to pass: to be a unique match, or to be the only one as well. */
export type Check = "unique" | "identified";

export class Alignment {
  /** From the old version to the new one. */
  readonly hunks: Hunk[];
  readonly #old: Version;
  readonly #new: Version;
  #stepsLeft = MAX_STEPS;

  constructor(old: Version, current: Version, hunks: Hunk[]) {
    [this.#old, this.#new] = [old, current];
    this.hunks = hunks;
  }

  #context(first: Version, a: number, second: Version, b: number): Context {
    const run = (step: 1 | -1): number => {
      let count = 0;
      for (; count < MAX_CONTEXT_LINES; count++) {
        const key = first.key(a + step * (count + 1));
        if (key === undefined || key !== second.key(b + step * (count + 1))) break;
      }
      this.#stepsLeft -= count + 1;
      return count;
    };
    return { above: run(-1), below: run(1) };
  }

  /** Whether the context of `partner`, a line of `other`, singles out `line` among its copies in `own`. */
  #isMatch(own: Version, line: number, other: Version, partner: number, check: Check): boolean {
    // A context singles the line out if it reaches further below than that of any copy that reaches as far above.
    const furthestBelow = new Int32Array(MAX_CONTEXT_LINES + 1).fill(-1);
    for (const copy of own.copiesOf(own, line)) {
      if (this.#stepsLeft <= 0) return false;
      if (copy === line) continue;
      const { above, below } = this.#context(own, line, own, copy);
      for (let at = above; at >= 0 && (furthestBelow[at] ?? 0) < below; at--) furthestBelow[at] = below;
    }
    const isUnique = (match: number): boolean => {
      const { above, below } = this.#context(own, line, other, match);
      return below > (furthestBelow[above] ?? 0) && own.hasWords(line - above, line + below + 1);
    };
    const isRival = (copy: number): boolean => this.#stepsLeft <= 0 || (copy !== partner && isUnique(copy));
    return isUnique(partner) && (check === "unique" || !other.copiesOf(own, line).some(isRival));
  }

  /** Whether the diff calls this new line added. */
  isAdded(at: number): boolean {
    const hunk = this.hunks[firstHunkFrom(this.hunks, "bEnd", at + 1)];
    return hunk !== undefined && hunk.bStart <= at;
  }

  /** Where old lines `start` up to `end` now start, unchanged and together; or why they have no place. */
  locate(start: number, end: number, check: Check = "identified"): number | "changed" | "unsure" {
    const lines = Array.from({ length: end - start }, (_, offset) => start + offset);
    const shifts = new Set(lines.map((line) => (carryLine(this.hunks, line) ?? NaN) - line));
    const [shift, another] = [...shifts].filter((by) =>
      lines.every(
        (line) =>
          this.#old.key(line) === this.#new.key(line + by) &&
          this.#old.lines.get(line) === this.#new.lines.get(line + by),
      ),
    );
    if (shift === undefined) return "changed";
    const worded = lines.filter((line) => this.#old.hasWords(line, line + 1));
    const isSure = (worded.length > 0 ? worded : lines).some(
      (line) =>
        this.#isMatch(this.#old, line, this.#new, line + shift, check) &&
        this.#isMatch(this.#new, line + shift, this.#old, line, check),
    );
    return isSure && another === undefined ? start + shift : "unsure";
  }
}
