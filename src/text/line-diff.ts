/**
 * Compares two lists of lines.
 *
 * The result is a shortest edit script while that is cheap to find. Past that,
 * lines that occur once on each side cut the problem up, and what still costs
 * too much becomes one hunk: always correct, only less fine.
 */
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

interface Search<Line = number> {
  a: readonly Line[];
  b: readonly Line[];
  /** For each line of `a`, the line of `b` that it became, or -1. */
  partners: Int32Array;
  stepsLeft: number;
}

/** Myers' greedy search. Pairs nothing and gives `false` when it costs too much. */
function pairShortest<Line>(search: Search<Line>, { aStart, aEnd, bStart, bEnd }: Hunk): boolean {
  const { a, b, partners } = search;
  const [n, m] = [aEnd - aStart, bEnd - bStart];
  if (Math.abs(n - m) > MAX_EDITS) return false;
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
      let x = from;
      let y = x - (2 * i - d);
      for (; x < n && y < m && a[aStart + x] === b[bStart + y]; x++) y++;
      round[i] = x;
      search.stepsLeft -= 1 + x - from;
      if (x < n || y < m) continue;
      for (; d >= 0; d--) {
        const reached = rounds[d]?.[i] ?? 0;
        for (let at = entry(d, i); at < reached; at++) partners[aStart + at] = bStart + at - (2 * i - d);
        if (!comesFromInsert(d, i)) i--;
      }
      return true;
    }
  }
  return false;
}

function uniqueLines(lines: readonly number[], start: number, end: number): Map<number | undefined, number> {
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

/** The lines that the other side has too, as numbers, and where each stands. No other line can be paired. */
function sharedLines(lines: readonly string[], start: number, end: number, ids: Map<string, number>): number[][] {
  const [values, places]: [number[], number[]] = [[], []];
  for (let at = start; at < end; at++) {
    const id = ids.get(lines[at] ?? "");
    if (id === undefined) continue;
    values.push(id);
    places.push(at);
  }
  return [values, places];
}

/** For each line of `a` in the area, the line of `b` that it became, or -1. */
function partnersOf(a: readonly string[], b: readonly string[], area: Hunk): Int32Array {
  const { aStart, aEnd, bStart, bEnd } = area;
  const partners = new Int32Array(aEnd).fill(-1);
  const size = aEnd - aStart;
  if (size > MAX_LINES_TO_NUMBER_FIRST && pairShortest({ a, b, partners, stepsLeft: 4 * size }, area)) return partners;
  const inA = new Set(a.slice(aStart, aEnd));
  const ids = new Map<string, number>();
  for (const line of b.slice(bStart, bEnd)) if (inA.has(line) && !ids.has(line)) ids.set(line, ids.size);
  const [aValues = [], aPlaces = []] = sharedLines(a, aStart, aEnd, ids);
  const [bValues = [], bPlaces = []] = sharedLines(b, bStart, bEnd, ids);
  const shared = new Int32Array(aValues.length).fill(-1);
  const whole = { aStart: 0, aEnd: aValues.length, bStart: 0, bEnd: bValues.length };
  pair({ a: aValues, b: bValues, partners: shared, stepsLeft: MAX_STEPS }, whole, MAX_CUTS);
  shared.forEach((partner, at) => (partners[aPlaces[at] ?? 0] = bPlaces[partner] ?? -1));
  return partners;
}

export function sameLines(a: readonly string[], b: readonly string[]): boolean {
  return a.length === b.length && a.every((line, at) => line === b[at]);
}

/** In order, with at least one unchanged line between any two. */
export function diffLines(a: readonly string[], b: readonly string[]): Hunk[] {
  let [start, aEnd, bEnd] = [0, a.length, b.length];
  while (start < aEnd && start < bEnd && a[start] === b[start]) start++;
  for (; start < aEnd && start < bEnd && a[aEnd - 1] === b[bEnd - 1]; aEnd--) bEnd--;
  const partners = partnersOf(a, b, { aStart: start, aEnd, bStart: start, bEnd });
  const hunks: Hunk[] = [];
  let [aStart, bStart] = [start, start];
  const keep = (aAt: number, bAt: number): void => {
    if (aStart < aAt || bStart < bAt) hunks.push({ aStart, aEnd: aAt, bStart, bEnd: bAt });
    [aStart, bStart] = [aAt + 1, bAt + 1];
  };
  partners.forEach((partner, at) => partner >= 0 && keep(at, partner));
  keep(aEnd, bEnd);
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
