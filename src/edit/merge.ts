/**
 * The three-way merge of lines: carries the change from `base` to `edited` over to `current`.
 *
 * It sees three texts and no operations, so one change has one verdict however it was asked for. Each chunk of the
 * change is pending, if its old lines are surely there; or held, if its new lines surely stand where it would put them.
 * A chunk that is neither, or both, is a conflict. No result mixes the two sides within a line.
 */
import { carryLine, firstHunkFrom, sameLines, type Hunk } from "../text/line-diff.ts";
import { Alignment, Version, type Check } from "./alignment.ts";
import { chunksOf, growth, hasWords, indentOf, similarity, widened } from "./chunks.ts";
import { spliceLines, type Splice } from "./layout.ts";

export type Reason = "changed" | "inserted" | "unsure" | "repeated" | "block" | "definition" | "syntax" | "unparsed";

export interface Conflict {
  /** Lines of the base, from 0 and with the end excluded. An insertion has none. */
  start: number;
  end: number;
  reason: Reason;
}

export interface Placement {
  /** From the base to the edited version. */
  chunk: Hunk;
  /** Where the chunk starts in the current version. */
  at: number;
  /** Set when the current version has the chunk's new lines already. */
  held: boolean;
}

export interface Versions {
  /** What both sides started from. */
  base: readonly string[];
  /** The base with the change that is to be made. */
  edited: readonly string[];
  /** The base with what has changed since. */
  current: readonly string[];
}

export interface Merge extends Versions {
  /** The current version with the pending chunks applied. */
  merged: readonly string[];
  placements: Placement[];
  /** The pending chunks, in the current numbering, with the edited version as their donor. */
  splices: Splice[];
  conflicts: Conflict[];
  /** From the base to the current version. */
  drift: Hunk[];
}

interface Sides {
  base: Version;
  edited: Version;
  current: Version;
  /** From the base to the current version. */
  drift: Alignment;
  /** From the edited version to the current one. */
  rest: Alignment;
  /** The hunks of the drift, each over all the places where it could stand. */
  theirs: Hunk[];
}

const MIN_SIMILARITY = 0.5;

/** The other side's hunks that reach the point above line `point` of the base. */
function hunksAt({ theirs }: Sides, point: number): Hunk[] {
  return theirs.slice(firstHunkFrom(theirs, "aEnd", point), firstHunkFrom(theirs, "aStart", point + 1));
}

/** Whether a line of the base has become line `at`: changed, but still like itself and at the same depth. */
function isRewritten({ base, current, drift }: Sides, line: number, at: number): boolean {
  const [before, now] = [base.lines[line] ?? "", current.lines[at] ?? ""];
  return (
    carryLine(drift.hunks, line) === undefined &&
    drift.isAdded(at) &&
    indentOf(before) === indentOf(now) &&
    similarity(before, now) >= MIN_SIMILARITY &&
    !current.copiesOf(base, line).some((copy) => copy !== at && drift.isAdded(copy))
  );
}

/**
 * An insertion needs the lines on both sides of it. New code builds on what is above it, so only the line below may
 * have been rewritten; or the last line, for an insertion at the end of the file.
 */
function locatePoint(sides: Sides, point: number): number | Reason {
  const { base, current, drift } = sides;
  const between = drift.locate(point - 1, point + 1);
  if (between !== "changed") return between === "unsure" ? between : between + 1;
  if (point === base.lines.length)
    return isRewritten(sides, point - 1, current.lines.length - 1) ? current.lines.length : "changed";
  const above = drift.locate(point - 1, point);
  if (typeof above === "string") return above;
  return isRewritten(sides, point, above + 1) ? above + 1 : "changed";
}

/** The points of the base, of the chunk's two ends, at which it may be adding lines and not only changing them. */
function growingEnds({ base, edited }: Sides, chunk: Hunk): number[] {
  if (growth(chunk) <= 0) return [];
  if (chunk.aStart === chunk.aEnd) return [chunk.aStart];
  const lines = edited.lines.slice(chunk.bStart, chunk.bEnd);
  const livesOnInside = (line: number, edge: number): boolean => {
    const scores = lines.map((text) => similarity(base.lines[line] ?? "", text));
    return scores.some((score, at) => at !== edge && score >= Math.max(MIN_SIMILARITY, scores[edge] ?? 0));
  };
  return [
    ...(livesOnInside(chunk.aStart, 0) ? [chunk.aStart] : []),
    ...(livesOnInside(chunk.aEnd - 1, lines.length - 1) ? [chunk.aEnd] : []),
  ];
}

/** The least indentation of a hunk's new lines that have words. */
function depthOf({ lines }: Version, { bStart, bEnd }: Hunk): number {
  return lines
    .slice(bStart, bEnd)
    .reduce((least, line) => (hasWords(line) ? Math.min(least, indentOf(line)) : least), Infinity);
}

/**
 * Whether both sides add lines at one point, which leaves their order open. It is not open when the first ends a block
 * and the second follows that block, as with a function's new last statement and a new function after it.
 */
function addsAtSamePoint(sides: Sides, chunk: Hunk): boolean {
  return growingEnds(sides, chunk).some((point) =>
    hunksAt(sides, point).some((hunk) => {
      if (growth(hunk) <= 0) return false;
      const lead = depthOf(sides.current, hunk) - depthOf(sides.edited, chunk);
      const [isFirst, isSecond] = [hunk.aEnd <= chunk.aStart, chunk.aEnd <= hunk.aStart];
      return isFirst === isSecond || !Number.isFinite(lead) || (isFirst ? lead <= 0 : lead >= 0);
    }),
  );
}

/** Whether the nearest code from a line of the base, upwards or downwards, now has another indentation. */
function isReindented({ base, current }: Sides, from: number, shift: number, step: 1 | -1): boolean {
  let line = from;
  while (base.lines[line]?.trim() === "") line += step;
  const isSameCode = base.key(line) === current.key(line + shift);
  return isSameCode && indentOf(base.lines[line] ?? "") !== indentOf(current.lines[line + shift] ?? "");
}

/** Whether the other side has a line that only this chunk brings, as when an edit landed and was then changed or moved. */
function mayHaveLanded({ base, edited, current }: Sides, { bStart, bEnd }: Hunk): boolean {
  for (let line = bStart; line < bEnd; line++)
    if (edited.hasWords(line, line + 1) && !base.has(edited, line) && current.has(edited, line)) return true;
  return false;
}

/** Where the chunk's old lines start in the current version. */
function pendingAt(sides: Sides, chunk: Hunk): number | Reason {
  if (addsAtSamePoint(sides, chunk)) return "inserted";
  const { aStart, aEnd } = chunk;
  const at = aStart === aEnd ? locatePoint(sides, aStart) : sides.drift.locate(aStart, aEnd);
  if (typeof at === "string" || sides.base.hasWords(aStart, aEnd)) return at;
  // A bracket beside new code may be that code's own.
  const isTouched = [aStart, aEnd].some((point) => hunksAt(sides, point).length > 0);
  if (growth(chunk) <= 0 && isTouched) return "unsure";
  // Blank lines look the same at any depth, so the code beyond them has to show that the depth is still right.
  const shift = at - aStart;
  return isReindented(sides, aStart - 1, shift, -1) || isReindented(sides, aEnd, shift, 1) ? "changed" : at;
}

/** Where the chunk's new lines start in the current version, if they stand where the edit would have put them. */
function heldAt({ base, edited, current, rest }: Sides, chunk: Hunk): number | undefined {
  const { aStart, aEnd, bStart, bEnd } = chunk;
  const [old, lines] = [base.lines.slice(aStart, aEnd), edited.lines.slice(bStart, bEnd)];
  const [had, kept] = [new Set(old), new Set(lines)];
  const hadWords = old.some(hasWords);
  const keepsAll = old.every((line) => kept.has(line));
  const found = (above: number, below: number, check: Check): number | undefined => {
    const at = rest.locate(bStart - above, bEnd + below, check);
    return typeof at === "number" ? at + above : undefined;
  };
  if (lines.some((line) => hasWords(line) && !had.has(line))) {
    // The new lines are the evidence, and more copies of them take nothing from it. Old lines may live on beside them.
    const mayLiveOn = growth(chunk) < 0 || (keepsAll && old.length > 0);
    return found(1, 1, "unique") ?? (mayLiveOn ? undefined : (found(1, 0, "identified") ?? found(0, 1, "identified")));
  }
  // Of a run of equal lines, the other side may have deleted as many, but others.
  if (growth(chunk) < 0 && keepsAll && hadWords) return undefined;
  const hasMoved = (line: string, offset: number): boolean =>
    hasWords(line) === hadWords &&
    !kept.has(line) &&
    current.copiesOf(base, aStart + offset).some((copy) => rest.isAdded(copy));
  return old.some(hasMoved) ? undefined : found(1, 1, "identified");
}

function place(sides: Sides, chunk: Hunk): Placement | Reason {
  const [pending, held] = [pendingAt(sides, chunk), heldAt(sides, chunk)];
  if (typeof pending === "string") return held === undefined ? pending : { chunk, at: held, held: true };
  if (held !== undefined) return "unsure";
  return growth(chunk) > 0 && mayHaveLanded(sides, chunk) ? "repeated" : { chunk, at: pending, held: false };
}

/** Two chunks must keep their order, and the other side may not have changed all that lies between them. */
function clashes(sides: Sides, first: Placement, second: Placement): boolean {
  const { aStart, aEnd, bStart, bEnd } = first.chunk;
  if (second.at < first.at + (first.held ? bEnd - bStart : aEnd - aStart)) return true;
  if (first.held || second.held) return false;
  return hunksAt(sides, aEnd).some((hunk) => hunk.aEnd >= second.chunk.aStart);
}

export function mergeLines({ base, edited, current }: Versions): Merge {
  const chunks = chunksOf(base, edited);
  const [before, after, now] = [new Version(base), new Version(edited), new Version(current)];
  const [drift, rest] = [new Alignment(before, now), new Alignment(after, now)];
  const sides = { base: before, edited: after, current: now, drift, rest, theirs: widened(drift.hunks, base, current) };
  const placements: Placement[] = [];
  const conflicts: Conflict[] = [];
  const [isUntouched, isDone] = [sameLines(base, current), sameLines(edited, current)];
  for (const chunk of chunks) {
    const placed =
      isUntouched || isDone ? { chunk, at: isDone ? chunk.bStart : chunk.aStart, held: isDone } : place(sides, chunk);
    const last = placements.at(-1);
    const conflict = (reason: Reason): Conflict => ({ start: chunk.aStart, end: chunk.aEnd, reason });
    if (typeof placed === "string") conflicts.push(conflict(placed));
    else if (last && clashes(sides, last, placed)) conflicts.push(conflict("changed"));
    else placements.push(placed);
  }
  const splices = placements.flatMap(({ chunk: { aStart, aEnd, bStart, bEnd }, at, held }) =>
    held ? [] : [{ start: at, end: at + aEnd - aStart, lines: edited.slice(bStart, bEnd), donorStart: bStart }],
  );
  const merged = spliceLines(current, splices);
  return { base, edited, current, merged, placements, splices, conflicts, drift: drift.hunks };
}
