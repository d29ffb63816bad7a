/**
 * Compares two lists of lines.
 *
 * The result is a shortest edit script while that is cheap to find. Past that,
 * lines that occur once on each side cut the problem up, and what still costs
 * too much becomes one hunk: always correct, only less fine.
 */
import { equalRun, lineOf, type LineList } from "./lines.ts";
import { mergeRanges, type LineRange } from "./ranges.ts";

/** Lines `aStart` up to `aEnd` became lines `bStart` up to `bEnd`. They count from 0, and the ends are excluded. */
export interface Hunk {
  aStart: number;
  aEnd: number;
  bStart: number;
  bEnd: number;
}

const MAX_EDITS = 1500;
const MAX_STEPS = 40_000_000;
const MAX_CUTS = 4;

/** Above this many lines, numbering them all costs more than a first try on the lines themselves. */
const MAX_LINES_TO_NUMBER_FIRST = 10_000;

interface Search {
  a: Int32Array;
  b: Int32Array;
  /** For each line of `a`, the line of `b` that it became, or -1. */
  partners: Int32Array;
  stepsLeft: number;
}

/** Lines that stay as they are, from line `a` on one side and line `b` on the other. */
interface Run {
  a: number;
  b: number;
  length: number;
}

/** Myers' greedy search, where `runAt` counts equal lines. Gives `undefined` when it costs too much. */
function shortestRuns(
  search: Pick<Search, "stepsLeft">,
  { aStart, aEnd, bStart, bEnd }: Hunk,
  runAt: (a: number, b: number, most: number) => number,
): Run[] | undefined {
  const [n, m] = [aEnd - aStart, bEnd - bStart];
  if (Math.abs(n - m) > MAX_EDITS) return undefined;
  // rounds[d][i] is the furthest x reached with d edits, on the diagonal x - y = 2i - d.
  const rounds: Int32Array[] = [];
  const comesFromInsert = (d: number, i: number): boolean =>
    i === 0 || (i < d && (rounds[d - 1]?.[i - 1] ?? 0) < (rounds[d - 1]?.[i] ?? 0));
  const entry = (d: number, i: number): number =>
    comesFromInsert(d, i) ? (rounds[d - 1]?.[i] ?? 0) : (rounds[d - 1]?.[i - 1] ?? 0) + 1;
  for (let d = 0; d <= MAX_EDITS && search.stepsLeft > 0; d++) {
    const round = new Int32Array(d + 1);
    rounds.push(round);
    for (let i = 0; i <= d; i++) {
      const from = entry(d, i);
      const diagonal = 2 * i - d;
      const most = Math.min(n, m + diagonal) - from;
      const x = most > 0 ? from + runAt(aStart + from, bStart + from - diagonal, most) : from;
      round[i] = x;
      search.stepsLeft -= 1 + x - from;
      if (x < n || x - diagonal < m) continue;
      const runs: Run[] = [];
      for (; d >= 0; d--) {
        const at = entry(d, i);
        const length = (rounds[d]?.[i] ?? 0) - at;
        if (length > 0) runs.push({ a: aStart + at, b: bStart + at - (2 * i - d), length });
        if (!comesFromInsert(d, i)) i--;
      }
      return runs.reverse();
    }
  }
  return undefined;
}

/** Pairs nothing and gives `false` when it costs too much. */
function pairShortest(search: Search, area: Hunk): boolean {
  const { a, b, partners } = search;
  const runs = shortestRuns(search, area, (aAt, bAt, most) => {
    let count = 0;
    while (count < most && a[aAt + count] === b[bAt + count]) count++;
    return count;
  });
  for (const run of runs ?? []) for (let at = 0; at < run.length; at++) partners[run.a + at] = run.b + at;
  return runs !== undefined;
}

function uniqueLines(lines: Int32Array, start: number, end: number): Map<number | undefined, number> {
  const places = new Map<number | undefined, number>();
  for (let at = start; at < end; at++) places.set(lines[at], places.has(lines[at]) ? -1 : at);
  return places;
}

interface Link {
  a: number;
  b: number;
  previous: Link | undefined;
}

/** The longest chain of lines that occur once on each side and in the same order, from its end. */
function uniqueChain({ a, b }: Search, area: Hunk): Link | undefined {
  const inB = uniqueLines(b, area.bStart, area.bEnd);
  const tails: Link[] = [];
  for (const [line, at] of uniqueLines(a, area.aStart, area.aEnd)) {
    const partner = inB.get(line) ?? -1;
    if (at < 0 || partner < 0) continue;
    let [low, high] = [0, tails.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((tails[middle]?.b ?? 0) < partner) low = middle + 1;
      else high = middle;
    }
    tails[low] = { a: at, b: partner, previous: tails[low - 1] };
  }
  return tails.at(-1);
}

function pair(search: Search, area: Hunk, cutsLeft: number): void {
  const { a, b, partners } = search;
  let { aStart, aEnd, bStart, bEnd } = area;
  while (aStart < aEnd && bStart < bEnd && a[aStart] === b[bStart]) partners[aStart++] = bStart++;
  while (aStart < aEnd && bStart < bEnd && a[aEnd - 1] === b[bEnd - 1]) partners[--aEnd] = --bEnd;
  const rest = { aStart, aEnd, bStart, bEnd };
  if (aStart === aEnd || bStart === bEnd || pairShortest(search, rest) || cutsLeft === 0) return;
  const chain = uniqueChain(search, rest);
  if (!chain) return;
  for (let link: Link | undefined = chain; link; link = link.previous) {
    partners[link.a] = link.b;
    pair(search, { aStart: link.a + 1, aEnd, bStart: link.b + 1, bEnd }, cutsLeft - 1);
    [aEnd, bEnd] = [link.a, link.b];
  }
  pair(search, { aStart, aEnd, bStart, bEnd }, cutsLeft - 1);
}

/**
 * Numbers the lines of the area, on each side, by the first line of `a` in it that is equal; -1 if there is none.
 * The hash table is an array of numbers, since a `Map` would keep a string for each line.
 */
function numbered(a: LineList, b: LineList, { aStart, aEnd, bStart, bEnd }: Hunk): [Int32Array, Int32Array] {
  const [inA, inB] = [new Int32Array(aEnd - aStart), new Int32Array(bEnd - bStart)];
  const hashes = new Int32Array(inA.length);
  // A slot holds a number plus one, or 0. At least half of them stay free.
  const slots = new Int32Array(2 * inA.length + 1);
  const numberOf = (text: string, ifNew: number): number => {
    const hash = Bun.hash.xxHash32(text) >>> 1;
    let slot = hash % slots.length;
    for (; slots[slot]; slot = (slot + 1) % slots.length) {
      const held = (slots[slot] as number) - 1;
      if (hashes[held] === hash && lineOf(a, aStart + held) === text) return held;
    }
    if (ifNew < 0) return ifNew;
    slots[slot] = ifNew + 1;
    hashes[ifNew] = hash;
    return ifNew;
  };
  for (let at = 0; at < inA.length; at++) inA[at] = numberOf(lineOf(a, aStart + at) ?? "", at);
  for (let at = 0; at < inB.length;) {
    const first = numberOf(lineOf(b, bStart + at) ?? "", -1);
    inB[at++] = first;
    if (first < 0) continue;
    // The lines below two equal lines are mostly equal too, and then need no look-up.
    const next = first + 1;
    const length = equalRun(a, aStart + next, b, bStart + at, Math.min(inA.length - next, inB.length - at));
    for (let offset = 0; offset < length; offset++) inB[at++] = inA[next + offset] as number;
  }
  return [inA, inB];
}

/** Keeps only the numbers that `isShared` marks, as no other line can be paired, and gives the line of each. */
function sharedLines(numbers: Int32Array, start: number, isShared: Uint8Array): [Int32Array, Int32Array] {
  const places = new Int32Array(numbers.length);
  let count = 0;
  for (let at = 0; at < numbers.length; at++) {
    if (!isShared[numbers[at] as number]) continue;
    numbers[count] = numbers[at] as number;
    places[count++] = start + at;
  }
  return [numbers.subarray(0, count), places];
}

/** The lines of the area that stay, in order. */
function runsIn(a: LineList, b: LineList, area: Hunk): Run[] {
  const { aStart, aEnd, bStart, bEnd } = area;
  if (aStart === aEnd || bStart === bEnd) return [];
  const size = aEnd - aStart;
  const shortest =
    size > MAX_LINES_TO_NUMBER_FIRST &&
    shortestRuns({ stepsLeft: 4 * size }, area, (aAt, bAt, most) => equalRun(a, aAt, b, bAt, most));
  if (shortest) return shortest;
  const [inA, inB] = numbered(a, b, area);
  const isShared = new Uint8Array(size);
  for (const number of inB) if (number >= 0) isShared[number] = 1;
  const [aValues, aPlaces] = sharedLines(inA, aStart, isShared);
  const [bValues, bPlaces] = sharedLines(inB, bStart, isShared);
  const partners = new Int32Array(aValues.length).fill(-1);
  const whole = { aStart: 0, aEnd: aValues.length, bStart: 0, bEnd: bValues.length };
  pair({ a: aValues, b: bValues, partners, stepsLeft: MAX_STEPS }, whole, MAX_CUTS);
  const runs: Run[] = [];
  partners.forEach((partner, at) => {
    if (partner < 0) return;
    const [aAt, bAt, last] = [aPlaces[at] ?? 0, bPlaces[partner] ?? 0, runs.at(-1)];
    if (last && last.a + last.length === aAt && last.b + last.length === bAt) last.length++;
    else runs.push({ a: aAt, b: bAt, length: 1 });
  });
  return runs;
}

/** A hunk without the lines that are equal at its start, and then at its end. */
export function trimmed({ aStart, aEnd, bStart, bEnd }: Hunk, a: LineList, b: LineList): Hunk {
  const most = Math.min(aEnd - aStart, bEnd - bStart);
  const above = equalRun(a, aStart, b, bStart, most);
  const below = equalRun(a, aEnd, b, bEnd, above - most);
  return { aStart: aStart + above, aEnd: aEnd - below, bStart: bStart + above, bEnd: bEnd - below };
}

/** In order, with at least one unchanged line between any two. */
export function diffLines(a: LineList, b: LineList): Hunk[] {
  const area = trimmed({ aStart: 0, aEnd: a.length, bStart: 0, bEnd: b.length }, a, b);
  const hunks: Hunk[] = [];
  let { aStart, bStart } = area;
  for (const run of [...runsIn(a, b, area), { a: area.aEnd, b: area.bEnd, length: 0 }]) {
    if (aStart < run.a || bStart < run.b) hunks.push({ aStart, aEnd: run.a, bStart, bEnd: run.b });
    [aStart, bStart] = [run.a + run.length, run.b + run.length];
  }
  return hunks;
}

/** The index of the first hunk whose `edge` is at `line` or later, or the number of hunks if there is none. */
export function firstHunkFrom(hunks: readonly Hunk[], edge: keyof Hunk, line: number): number {
  let [low, high] = [0, hunks.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((hunks[middle]?.[edge] ?? 0) < line) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Where a line of `a` stands in `b`, counted from 0; `undefined` if a hunk takes it out. */
export function carryLine(hunks: readonly Hunk[], line: number): number | undefined {
  const above = hunks[firstHunkFrom(hunks, "aStart", line + 1) - 1];
  if (!above) return line;
  return line < above.aEnd ? undefined : line + above.bEnd - above.aEnd;
}

/** Where the unchanged lines of these ranges of `a` stand in `b`. Changed lines are left out. */
export function carryRanges(hunks: readonly Hunk[], ranges: readonly LineRange[]): LineRange[] {
  const carried: LineRange[] = [];
  let [next, shift] = [0, 0];
  for (const range of mergeRanges(ranges)) {
    let start = range.start;
    for (let hunk = hunks[next]; hunk && hunk.aStart < range.end; hunk = hunks[++next]) {
      if (start <= hunk.aStart) carried.push({ start: start + shift, end: hunk.aStart + shift });
      start = Math.max(start, hunk.aEnd + 1);
      if (hunk.aEnd > range.end) break;
      shift = hunk.bEnd - hunk.aEnd;
    }
    if (start <= range.end) carried.push({ start: start + shift, end: range.end + shift });
  }
  return mergeRanges(carried);
}
