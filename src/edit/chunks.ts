/**
 * Cuts the difference between two versions of a file into chunks, the units that a merge places.
 *
 * Chunks come from the two texts alone, so they are the same whichever operations led from one to the other. Brackets and blank
 * lines are equal by chance too often to count as evidence, so here and in the merge only lines with words do.
 */
import { diffLines, trimmed, type Hunk } from "../text/line-diff.ts";
import type { Lines } from "../text/lines.ts";
import { slideRoom } from "../text/slide.ts";
import { hasWords, wordsIn } from "../text/words.ts";

const TAB_WIDTH = 8;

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
  const [a, b] = [new Set(wordsIn(first.toLowerCase())), new Set(wordsIn(second.toLowerCase()))];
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
export function widened(hunks: readonly Hunk[], before: Lines, after: Lines): Hunk[] {
  return hunks.map((hunk, index) => {
    const { aStart, aEnd, bStart, bEnd } = hunk;
    const room = {
      up: aStart - (hunks[index - 1]?.aEnd ?? 0),
      down: (hunks[index + 1]?.aStart ?? before.length) - aEnd,
    };
    const { up, down } = slideRoom(hunk, before, after, room);
    return { aStart: aStart - up, aEnd: aEnd + down, bStart: bStart - up, bEnd: bEnd + down };
  });
}

function joined(hunks: readonly Hunk[], before: Lines): Hunk[] {
  const result: Hunk[] = [];
  for (const hunk of hunks) {
    const last = result.at(-1);
    if (!last || hasWords(before.text(last.aEnd, hunk.aStart))) result.push({ ...hunk });
    else Object.assign(last, { aEnd: hunk.aEnd, bEnd: hunk.bEnd });
  }
  return result;
}

/**
 * The hunks of a diff, widened, and joined wherever only brackets and blank lines lie between two of them. They are
 * joined before the widening too, since a diff may cut one insertion in two by pairing a blank line inside it.
 */
export function chunksOf(before: Lines, after: Lines): Hunk[] {
  const hunks = joined(diffLines(before, after), before).map((hunk) => trimmed(hunk, before, after));
  return joined(widened(hunks, before, after), before);
}
