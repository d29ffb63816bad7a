/**
 * Finds where lines of one version of a file stand in another, or says that it cannot be sure.
 *
 * A diff only proposes the place, since among equal lines its choice is arbitrary. The proof is a unique match: two
 * equal lines, with all the lines that agree above and below them, form a passage that occurs once in its file. A line
 * is identified when, seen from either version, it has exactly one unique match, and that is the proposed one. A block
 * that was copied has two, and so has one of two blocks of which only one is left.
 */
import { carryLine, diffLines, firstHunkFrom, type Hunk } from "../text/line-diff.ts";
import { hasWords, wordsIn } from "../text/words.ts";

/** Passages that agree this far each way count as equal. */
const MAX_CONTEXT_LINES = 500;
/** After this many comparisons of lines, nothing more is identified. */
const MAX_STEPS = 200_000_000;

/** Keywords, and names such as `err` and `result`, are shorter. */
const MIN_NAME_CHARACTERS = 10;

const TOP_KEY = 1;
const BOTTOM_KEY = 3;

/** An even hash of a line without its white space, so that a copy is recognised at any indentation. */
function keyOf(line: string): number {
  let hash = 0;
  for (let at = 0; at < line.length; at++) {
    const unit = line.charCodeAt(at);
    if (unit > 32) hash = Math.imul(hash ^ unit, 0x01000193) ^ (hash >>> 15);
  }
  return hash << 1;
}

/** A file's lines, indexed by their text. The top and the bottom count as lines, numbered -1 and the length. */
export class Version {
  readonly lines: readonly string[];
  readonly #keys: Int32Array;
  /** A chained hash table over `#keys`. Both hold an index plus one, and 0 ends a chain. */
  readonly #buckets: Int32Array;
  readonly #chains: Int32Array;
  #names: Set<string> | undefined;

  constructor(lines: readonly string[]) {
    this.lines = lines;
    this.#keys = new Int32Array(lines.length + 2).fill(BOTTOM_KEY).fill(TOP_KEY, 0, 1);
    lines.forEach((line, at) => (this.#keys[at + 1] = keyOf(line)));
    this.#buckets = new Int32Array(this.#keys.length | 1);
    this.#chains = new Int32Array(this.#keys.length);
    for (let index = 0; index < this.#keys.length; index++) {
      const bucket = this.#bucketOf(this.#keys[index] as number);
      this.#chains[index] = this.#buckets[bucket] as number;
      this.#buckets[bucket] = index + 1;
    }
  }

  #bucketOf(key: number): number {
    return (key >>> 0) % this.#buckets.length;
  }

  key(line: number): number | undefined {
    return this.#keys[line + 1];
  }

  /** The lines of this version that equal a line of another, white space aside. */
  *copiesOf(other: Version, line: number): Generator<number> {
    const key = other.key(line) ?? 0;
    for (let link = this.#buckets[this.#bucketOf(key)] ?? 0; link > 0; link = this.#chains[link - 1] ?? 0)
      if (this.#keys[link - 1] === key) yield link - 2;
  }

  has(other: Version, line: number): boolean {
    return !this.copiesOf(other, line).next().done;
  }

  /** Whether a word is long enough to be a name of someone's own, and stands nowhere in this version. */
  lacksName(word: string): boolean {
    const isName = (each: string): boolean => each.length >= MIN_NAME_CHARACTERS;
    return (
      isName(word) && !(this.#names ??= new Set(this.lines.flatMap((line) => wordsIn(line).filter(isName)))).has(word)
    );
  }

  /** Whether one of lines `start` up to `end` has a word, or is the top or the bottom. */
  hasWords(start: number, end: number): boolean {
    for (let line = start; line < end; line++) if (hasWords(this.lines[line] ?? "edge")) return true;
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

  constructor(old: Version, current: Version) {
    [this.#old, this.#new] = [old, current];
    this.hunks = diffLines(old.lines, current.lines);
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
          this.#old.key(line) === this.#new.key(line + by) && this.#old.lines[line] === this.#new.lines[line + by],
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
