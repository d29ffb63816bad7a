/**
 * Finds where lines of an earlier content stand in the current one, or says that it cannot be sure.
 *
 * A diff only proposes the place: among equal lines its choice is arbitrary.
 * Every other copy of the lines, on either side, is then a rival, and the place
 * stands only if its surroundings speak for it against each. Surroundings are
 * compared without white space, so a copy that was re-indented is a rival too.
 * The top and the bottom of a file count as lines, numbered -1 and the length.
 */
import { diffLines, type Hunk } from "../core/line-diff.ts";

/** How many lines agree just above and just below a pair of places. */
export interface Fit {
  above: number;
  below: number;
}

const TOP = -1;
const BOTTOM = -2;
const UNPAIRED = -2;
const MOST_STEPS = 200_000_000;
/** Surroundings that agree this far count as equally good, so the cost of an edit does not grow with its file. */
const MOST_CONTEXT_LINES = 500;
const NEARBY_LINES = 100;

class Side {
  readonly #keys: Int32Array;
  readonly #places: Map<number | undefined, number[]>;
  readonly #partners: Int32Array;

  constructor(lines: readonly string[], ids: Map<string, number>) {
    this.#partners = new Int32Array(lines.length + 2).fill(UNPAIRED);
    this.#keys = new Int32Array(lines.length + 2).fill(BOTTOM).fill(TOP, 0, 1);
    for (const [at, line] of lines.entries()) {
      const text = line.replace(/\s+/g, "");
      if (!ids.has(text)) ids.set(text, ids.size);
      this.#keys[at + 1] = ids.get(text) ?? 0;
    }
    this.#places = Map.groupBy(
      Array.from(this.#keys, (_, at) => at - 1),
      (at) => this.key(at),
    );
  }

  key(at: number): number | undefined {
    return this.#keys[at + 1];
  }

  pair(at: number, partner: number): void {
    this.#partners[at + 1] = partner;
  }

  /** The line on the other side that the diff pairs with this one. */
  partnerOf(at: number): number | undefined {
    return this.#partners[at + 1] === UNPAIRED ? undefined : this.#partners[at + 1];
  }

  placesOf(key: number | undefined): readonly number[] {
    return this.#places.get(key) ?? [];
  }
}

type Place = readonly [side: Side, at: number];

function covers(fit: Fit, other: Fit): boolean {
  return fit.above >= other.above && fit.below >= other.below;
}

/** Brackets and blank lines alone are equal by chance too often to count as evidence. */
function hasWords(lines: readonly string[], start: number, end: number): boolean {
  for (let at = start; at < end; at++) if (/[\p{L}\p{N}]/u.test(lines[at] ?? "edge")) return true;
  return false;
}

export class Alignment {
  readonly hunks: Hunk[];
  readonly #oldLines: readonly string[];
  readonly #newLines: readonly string[];
  readonly #old: Side;
  readonly #new: Side;
  /** The new lines that the diff calls added, by their key. */
  readonly #added: Map<number | undefined, number[]>;
  #stepsLeft = MOST_STEPS;

  constructor(oldLines: readonly string[], newLines: readonly string[]) {
    const ids = new Map<string, number>();
    [this.#oldLines, this.#newLines] = [oldLines, newLines];
    [this.#old, this.#new] = [new Side(oldLines, ids), new Side(newLines, ids)];
    this.hunks = diffLines(oldLines, newLines);
    let [a, b] = [-1, -1];
    for (const { aStart, aEnd, bEnd } of [...this.hunks, { aStart: oldLines.length + 1, aEnd: 0, bEnd: 0 }]) {
      for (; a < aStart; a++, b++) {
        this.#old.pair(a, b);
        this.#new.pair(b, a);
      }
      [a, b] = [aEnd, bEnd];
    }
    const added = [...newLines.keys()].filter((at) => this.isAdded(at, 1));
    this.#added = Map.groupBy(added, (at) => this.#new.key(at));
  }

  #run([first, a]: Place, [second, b]: Place, step: number, most = MOST_CONTEXT_LINES): number {
    let count = 0;
    for (; count < most && first.key(a) !== undefined && first.key(a) === second.key(b); count++) {
      a += step;
      b += step;
    }
    this.#stepsLeft -= count + 1;
    return count;
  }

  #fit([first, a]: Place, [second, b]: Place, length: number): Fit {
    return {
      above: this.#run([first, a - 1], [second, b - 1], -1),
      below: this.#run([first, a + length], [second, b + length], 1),
    };
  }

  /** The fit of `length` old lines from `start` against the new lines from `at`. */
  fit(start: number, at: number, length: number): Fit {
    return this.#fit([this.#old, start], [this.#new, at], length);
  }

  /** Where `length` lines from one place occur on one side. */
  #copies(side: Side, [from, start]: Place, length: number): number[] {
    const placesAt = (offset: number): readonly number[] => side.placesOf(from.key(start + offset));
    let rarest = 0;
    for (let offset = 1; offset < length; offset++)
      if (placesAt(offset).length < placesAt(rarest).length) rarest = offset;
    return this.#matching(side, [from, start], length, placesAt(rarest), rarest);
  }

  /** Those of `places`, each a place for the line at `offset`, where all of the lines stand. */
  #matching(side: Side, lines: Place, length: number, places: readonly number[], offset: number): number[] {
    const found: number[] = [];
    for (const place of places) {
      if (this.isExhausted) break;
      if (this.#run(lines, [side, place - offset], 1, length) === length) found.push(place - offset);
    }
    return found;
  }

  /** The other copies on one side that fit at least as well as `fit` above or below. No others can threaten it. */
  #rivals([side, own]: Place, start: number, length: number, { above, below }: Fit): Place[] {
    const upward = this.#copies(side, [this.#old, start - above], above + length).map((at) => at + above);
    const copies = new Set([...upward, ...this.#copies(side, [this.#old, start], length + below)]);
    return [...copies].flatMap((at) => (at === own ? [] : [[side, at] as const]));
  }

  /** Whether the lines have gained a copy that used to be unique with what it shares around it, or ties on a side. */
  #hasNewTwin(start: number, own: number, length: number, fit: Fit): boolean {
    for (let offset = 0; offset < length; offset++) {
      const added = this.#added.get(this.#old.key(start + offset)) ?? [];
      for (const at of this.#matching(this.#new, [this.#old, start], length, added, offset)) {
        if (at === own) continue;
        const { above, below } = this.fit(start, at, length);
        if (!this.hasWords(start - above, start + length + below)) continue;
        if (above >= fit.above || below >= fit.below) return true;
        if (this.#wasUnique(start - above, above + length + below)) return true;
      }
    }
    return false;
  }

  #wasUnique(start: number, length: number): boolean {
    return this.#copies(this.#old, [this.#old, start], length).length < 2;
  }

  /** Beside its original, a copy's lines may be paired with equal old ones, and so not count as added. */
  #hasTwinNearby(start: number, own: number, length: number): boolean {
    const key = this.#old.key(start);
    for (let at = own - NEARBY_LINES; at <= own + NEARBY_LINES; at++) {
      if (at === own || this.#new.key(at) !== key) continue;
      if (this.#run([this.#old, start], [this.#new, at], 1, length) < length) continue;
      const { above, below } = this.fit(start, at, length);
      const [from, count] = [start - above, above + length + below];
      if (this.hasWords(from, from + count) && this.#wasUnique(from, count)) return true;
    }
    return false;
  }

  /** Whether two new places lie in equal passages, of which there are now more than there were. */
  #isFreshCopy(own: number, other: number): boolean {
    const { above, below } = this.#fit([this.#new, own], [this.#new, other], 1);
    const [start, length] = [own - above, above + 1 + below];
    const countOn = (side: Side): number => this.#copies(side, [this.#new, start], length).length;
    return hasWords(this.#newLines, start, start + length) && countOn(this.#new) > countOn(this.#old);
  }

  /**
   * Whether the place may be a copy made next to the original, which then fits as well on its far side. A copy put
   * in the midst of the lines leaves their head above it and their tail below, so the two ends are sought apart.
   */
  #mayBeCopy(start: number, own: number, length: number, fit: Fit): boolean {
    /** How many lines from one end stand in a fresh copy, with `context` agreeing lines beyond that end. */
    const copied = (step: 1 | -1, context: number, least: number): number => {
      const [offset, above] = step > 0 ? [0, context] : [length - 1, 0];
      let most = 0;
      for (const copy of this.copies(start + offset - above, context + 1)) {
        if (copy + above === own + offset || this.isExhausted) continue;
        const kept = this.#run([this.#old, start + offset], [this.#new, copy + above], step, length);
        if (kept >= least && kept > most && this.#isFreshCopy(own + offset, copy + above)) most = kept;
      }
      return most;
    };
    return ([1, -1] as const).some((step) => {
      const rest = length - copied(step, step > 0 ? fit.above : fit.below, 1);
      return rest === 0 || (rest < length && copied(step > 0 ? -1 : 1, 0, rest) > 0);
    });
  }

  /** Where these old lines occur among the new ones. */
  copies(start: number, length: number): number[] {
    return this.#copies(this.#new, [this.#old, start], length);
  }

  /** Set once the search has cost too much; no answer since then is complete. */
  get isExhausted(): boolean {
    return this.#stepsLeft <= 0;
  }

  partnerOf(line: number): number | undefined {
    return this.#old.partnerOf(line);
  }

  /** Whether the diff calls any of these new lines added. */
  isAdded(at: number, length: number): boolean {
    for (let line = at; line < at + length; line++) if (this.#new.partnerOf(line) === undefined) return true;
    return false;
  }

  hasWords(start: number, end: number): boolean {
    return hasWords(this.#oldLines, start, end);
  }

  /** Whether a place of this `fit` for `ours` stands against its other copies on the opposite side. */
  #beatsRivals(ours: Place, rivals: Place[], length: number, fit: Fit): boolean {
    return rivals.every((rival) => {
      if (this.isExhausted) return false;
      const theirs = this.#fit(ours, rival, length);
      if (covers(theirs, fit)) return false;
      if (covers(fit, theirs)) return true;
      // It fits better on one side. That is chance only if it has a partner of its own that fits it better still.
      const partner = rival[0].partnerOf(rival[1]);
      return partner !== undefined && covers(this.#fit([ours[0], partner], rival, length), theirs);
    });
  }

  #isSure(start: number, at: number, length: number): boolean {
    const fit = this.fit(start, at, length);
    const [before, now]: [Place, Place] = [
      [this.#old, start],
      [this.#new, at],
    ];
    return (
      this.hasWords(start - fit.above, start + length + fit.below) &&
      this.#beatsRivals(before, this.#rivals(now, start, length, fit), length, fit) &&
      this.#beatsRivals(now, this.#rivals(before, start, length, fit), length, fit) &&
      !this.#hasNewTwin(start, at, length, fit) &&
      !this.#hasTwinNearby(start, at, length) &&
      !this.#mayBeCopy(start, at, length, fit) &&
      !this.isExhausted
    );
  }

  /** Where old lines `start` up to `end` now start, unchanged and together; or why they have no place. */
  locate(start: number, end: number): number | "changed" | "unsure" {
    if (this.isExhausted) return "unsure";
    const proposed = new Set<number>();
    for (let line = start; line < end; line++) {
      const partner = this.#old.partnerOf(line);
      if (partner !== undefined) proposed.add(partner - (line - start));
    }
    const isIntact = (at: number): boolean => {
      for (let offset = 0; offset < end - start; offset++) {
        const same = this.#oldLines[start + offset] === this.#newLines[at + offset];
        if (!same || this.#old.key(start + offset) !== this.#new.key(at + offset)) return false;
      }
      return true;
    };
    const [at, another] = [...proposed].filter(isIntact);
    if (at === undefined) return "changed";
    return another === undefined && this.#isSure(start, at, end - start) ? at : "unsure";
  }

  /**
   * Whether lines were inserted right beside old line `line`, now at `at`, on the side that `step` points to.
   * An insertion among equal lines could have been made at any of several points, and each of them counts.
   */
  insertedBeside(line: number, at: number, step: 1 | -1): boolean {
    let reach = 1;
    const agree = (a: number, b: number): boolean =>
      this.#old.key(a) !== undefined &&
      this.#old.key(a) === this.#new.key(b) &&
      this.#oldLines[a] === this.#newLines[b];
    while (reach <= MOST_CONTEXT_LINES && agree(line + reach * step, at + reach * step)) reach++;
    const resumes = this.#old.partnerOf(line + reach * step);
    if (resumes === undefined || (resumes - at) * step <= reach) return false;
    return this.#run([this.#old, line + reach * step], [this.#new, resumes], -step, reach) === reach;
  }
}
