/**
 * Cuts the difference between two versions of a file into chunks, the units that a merge places.
 *
 * Chunks come from the two texts alone, so they are the same whichever operations led from one to the other.
 */
import { diffLines, type Hunk } from "../text/line-diff.ts";

const WORD = /[\p{L}\p{N}]+/gu;
const TAB_WIDTH = 8;

/** Brackets and blank lines alone are equal by chance too often to count as evidence. */
export function hasWords(line: string): boolean {
  return /[\p{L}\p{N}]/u.test(line);
}

/** The width of a line's indentation, in columns. */
export function indentOf(line: string): number {
  let width = 0;
  for (let at = 0; line[at] === " " || line[at] === "\t"; at++) width += line[at] === " " ? 1 : TAB_WIDTH;
  return width;
}

/** Two lines that are at least this similar may be one line, rewritten. */
export const MIN_SIMILARITY = 0.5;

/** The share of two lines' words that both have, from 0 to 1. Lines without words are equal or not. */
export function similarity(first: string, second: string): number {
  const [a, b] = [new Set(first.toLowerCase().match(WORD)), new Set(second.toLowerCase().match(WORD))];
  if (a.size + b.size === 0) return Number(first.trim() === second.trim());
  return (2 * a.intersection(b).size) / (a.size + b.size);
}

/** How many more lines a hunk leaves than it found. */
export function growth({ aStart, aEnd, bStart, bEnd }: Hunk): number {
  return bEnd - bStart - (aEnd - aStart);
}

/**
 * Widens each hunk over all the places where it could stand. A new function that ends in `}` can be read as added after
 * the `}` of the function above or before it, so that line is part of its hunk. A hunk stops at its neighbours.
 */
export function widened(hunks: readonly Hunk[], before: readonly string[], after: readonly string[]): Hunk[] {
  return hunks.map((hunk, index) => {
    const { aStart, aEnd, bStart, bEnd } = hunk;
    if (aStart < aEnd && bStart < bEnd) return hunk;
    const [lines, start, end] = aStart < aEnd ? [before, aStart, aEnd] : [after, bStart, bEnd];
    const roomAbove = aStart - (hunks[index - 1]?.aEnd ?? 0);
    const roomBelow = (hunks[index + 1]?.aStart ?? before.length) - aEnd;
    let [up, down] = [0, 0];
    while (up < roomAbove && lines[start - up - 1] === lines[end - up - 1]) up++;
    while (down < roomBelow && lines[start + down] === lines[end + down]) down++;
    return { aStart: aStart - up, aEnd: aEnd + down, bStart: bStart - up, bEnd: bEnd + down };
  });
}

function joined(hunks: readonly Hunk[], before: readonly string[]): Hunk[] {
  const result: Hunk[] = [];
  for (const hunk of hunks) {
    const last = result.at(-1);
    if (!last || before.slice(last.aEnd, hunk.aStart).some(hasWords)) result.push({ ...hunk });
    else Object.assign(last, { aEnd: hunk.aEnd, bEnd: hunk.bEnd });
  }
  return result;
}

function trimmed({ aStart, aEnd, bStart, bEnd }: Hunk, before: readonly string[], after: readonly string[]): Hunk {
  for (; aStart < aEnd && bStart < bEnd && before[aStart] === after[bStart]; aStart++) bStart++;
  for (; aStart < aEnd && bStart < bEnd && before[aEnd - 1] === after[bEnd - 1]; aEnd--) bEnd--;
  return { aStart, aEnd, bStart, bEnd };
}

/**
 * The hunks of a diff, widened, and joined wherever only brackets and blank lines lie between two of them. They are
 * joined before the widening too, since a diff may cut one insertion in two by pairing a blank line inside it.
 */
export function chunksOf(before: readonly string[], after: readonly string[]): Hunk[] {
  const hunks = joined(diffLines(before, after), before).map((hunk) => trimmed(hunk, before, after));
  return joined(widened(hunks, before, after), before);
}
