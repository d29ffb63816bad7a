/**
 * Where an inserted or deleted block can stand, and where a reader would put it.
 *
 * A block whose last line equals the line above it can stand in several places. A new function may thus seem to begin
 * with the closing brace of the one before; the best place has its edges at blank lines and shallow indentation.
 */
import type { Hunk } from "./line-diff.ts";
import { equalRun, type LineList } from "./lines.ts";

const MAX_LINES = 100;
const NO_BLANK_COST = 8;

interface Room {
  up: number;
  down: number;
}

/** How far a hunk can slide each way, within `room`, and give the same text. One that removes and adds cannot. */
export function slideRoom({ aStart, aEnd, bStart, bEnd }: Hunk, before: LineList, after: LineList, room: Room): Room {
  if (aStart < aEnd && bStart < bEnd) return { up: 0, down: 0 };
  const [lines, start, end] = aStart < aEnd ? [before, aStart, aEnd] : [after, bStart, bEnd];
  return {
    up: equalRun(lines, start, lines, end, -Math.max(0, room.up)),
    down: equalRun(lines, start, lines, end, Math.max(0, room.down)),
  };
}

/** The cost of an edge above this line. */
function edgeCost(lines: readonly string[], at: number): number {
  const [above, below] = [lines[at - 1]?.trim(), lines[at]?.trim()];
  const indent = Math.max(0, ((below ? lines[at] : lines[at + 1]) ?? "").search(/\S/));
  return indent + (above && below ? NO_BLANK_COST : 0);
}

/** One unchanged line stays between neighbours. Of equal places the lowest wins, as in git. */
export function slid(edits: readonly Hunk[], before: readonly string[], after: readonly string[]): Hunk[] {
  const placed: Hunk[] = [];
  for (const [index, edit] of edits.entries()) {
    const { aStart, aEnd, bStart, bEnd } = edit;
    const [lines, start, end] = aStart < aEnd ? [before, aStart, aEnd] : [after, bStart, bEnd];
    const { up, down } = slideRoom(edit, before, after, {
      up: Math.min(MAX_LINES, aStart - (placed.at(-1)?.aEnd ?? -1) - 1),
      down: Math.min(MAX_LINES, (edits[index + 1]?.aStart ?? before.length + 1) - aEnd - 1),
    });
    const cost = (shift: number): number => edgeCost(lines, start + shift) + edgeCost(lines, end + shift);
    let best = down;
    for (let shift = down - 1; shift >= -up; shift--) if (cost(shift) < cost(best)) best = shift;
    placed.push({ aStart: aStart + best, aEnd: aEnd + best, bStart: bStart + best, bEnd: bEnd + best });
  }
  return placed;
}
