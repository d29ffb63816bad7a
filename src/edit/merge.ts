/**
 * The three-way merge of lines: carries the change from `base` to `edited` over to `current`.
 *
 * It sees three texts and no operations, so one change has one verdict however it was asked for. Each chunk of the
 * change is pending, if its old lines are surely there; or held, if its new lines surely stand where it would put them.
 * A chunk that is neither, or both, is a conflict. No result mixes the two sides within a line.
 */
import { carryLine, diffLines, firstHunkFrom, type Hunk } from "../text/line-diff.ts";
import { sameLines, type Lines } from "../text/lines.ts";
import { hasWords, wordsIn } from "../text/words.ts";
import { Alignment, Version, type Check } from "./alignment.ts";
import { chunksOf, growth, indentOf, MIN_SIMILARITY, similarity, widened } from "./chunks.ts";
import type { Splice } from "./layout.ts";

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
  base: Lines;
  /** The base with the change that is to be made. */
  edited: Lines;
  /** The base with what has changed since. */
  current: Lines;
}

export interface Merge extends Versions {
  /** The current version with the pending chunks applied. */
  merged: Lines;
  placements: Placement[];
  /** The pending chunks, in the current numbering, with the edited version as their donor. */
  splices: Splice[];
  conflicts: Conflict[];
  /** From the base to the current version. */
  drift: Hunk[];
  /** From the edited version to the merged one. Empty if a chunk has no place. */
  toMerged: Hunk[];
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

/** Far from its place, a line must be more like a deleted one to be taken for it. */
const MIN_SIMILARITY_ELSEWHERE = 0.75;
/** How many deleted lines are looked for, and among how many new ones. */
const MAX_LINES_SAMPLED = 5;
const MAX_LINES_COMPARED = 1000;

/** The other side's hunks that reach the point above line `point` of the base. */
function hunksAt({ theirs }: Sides, point: number): Hunk[] {
  return theirs.slice(firstHunkFrom(theirs, "aEnd", point), firstHunkFrom(theirs, "aStart", point + 1));
}

/** Whether a line of the base has become line `at`: changed, but still like itself and at the same depth. */
function isRewritten({ base, current, drift }: Sides, line: number, at: number): boolean {
  const [before, now] = [base.lines.get(line) ?? "", current.lines.get(at) ?? ""];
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
    const scores = lines.map((text) => similarity(base.lines.get(line) ?? "", text));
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
  while (base.lines.get(line)?.trim() === "") line += step;
  const isSameCode = base.key(line) === current.key(line + shift);
  return isSameCode && indentOf(base.lines.get(line) ?? "") !== indentOf(current.lines.get(line + shift) ?? "");
}

/**
 * Whether the chunk may have landed before, and since been changed or moved. Its own lines are those that the base
 * lacks. The other side has all of them; or one of them close by, or with a new name in it; or somewhere nothing new but
 * some of them.
 */
function mayHaveLanded({ base, edited, current, drift }: Sides, chunk: Hunk): boolean {
  const newLines = (version: Version, { bStart, bEnd }: Hunk): number[] =>
    Array.from({ length: bEnd - bStart }, (_, offset) => bStart + offset).filter(
      (line) => version.hasWords(line, line + 1) && !base.has(version, line),
    );
  const own = newLines(edited, chunk);
  const found = own.filter((line) => current.has(edited, line));
  if (found.length === 0 || found.length === own.length) return found.length > 0;
  if (found.some((line) => wordsIn(edited.lines.get(line) ?? "").some((word) => base.lacksName(word)))) return true;
  const keys = new Set(own.map((line) => edited.key(line)));
  const copies = found.flatMap((line) => [...current.copiesOf(edited, line)]);
  return [...new Set(copies.flatMap((copy) => drift.hunks[firstHunkFrom(drift.hunks, "bEnd", copy + 1)] ?? []))].some(
    (hunk) =>
      !base.hasWords(Math.min(hunk.aEnd, chunk.aEnd), Math.max(hunk.aStart, chunk.aStart)) ||
      newLines(current, hunk).every((line) => keys.has(current.key(line))),
  );
}

/** Whether the other side has added one of the chunk's lines right beside it, so that either may be the original. */
function hasCopyBeside(sides: Sides, { aStart, aEnd }: Hunk): boolean {
  const { base, current, drift } = sides;
  const old = new Set(base.lines.slice(aStart, aEnd).filter(hasWords));
  const hasCopy = ({ bStart, bEnd }: Hunk): boolean =>
    current.lines.slice(bStart, bEnd).some((line, offset) => old.has(line) && drift.isAdded(bStart + offset));
  return [aStart, aEnd].some((point) => hunksAt(sides, point).some(hasCopy));
}

/** Whether a chunk that has only brackets to go by may have taken those of the other side's new code for its own. */
function isAmongNewBrackets(sides: Sides, chunk: Hunk): boolean {
  const { base, current } = sides;
  let [start, end] = [chunk.aStart, chunk.aEnd];
  if (growth(chunk) <= 0 && hunksAt(sides, start).length + hunksAt(sides, end).length > 0) return true;
  while (!base.hasWords(start - 1, start)) start--;
  while (!base.hasWords(end, end + 1)) end++;
  const isBracket = (line: string): boolean => !hasWords(line) && line.trim() !== "";
  const hunks = sides.theirs.slice(
    firstHunkFrom(sides.theirs, "aEnd", start),
    firstHunkFrom(sides.theirs, "aStart", end + 1),
  );
  return (
    base.lines.slice(start, end).filter(isBracket).length > 1 &&
    hunks.some(({ bStart, bEnd }) => current.lines.slice(bStart, bEnd).some(isBracket))
  );
}

/** Where the chunk's old lines start in the current version. */
function pendingAt(sides: Sides, chunk: Hunk): number | Reason {
  if (addsAtSamePoint(sides, chunk)) return "inserted";
  const { aStart, aEnd } = chunk;
  const at = aStart === aEnd ? locatePoint(sides, aStart) : sides.drift.locate(aStart, aEnd);
  if (typeof at === "string") return at;
  if (sides.base.hasWords(aStart, aEnd)) return hasCopyBeside(sides, chunk) ? "unsure" : at;
  if (isAmongNewBrackets(sides, chunk)) return "unsure";
  // Blank lines look the same at any depth, so the code beyond them has to show that the depth is still right.
  const shift = at - aStart;
  return isReindented(sides, aStart - 1, shift, -1) || isReindented(sides, aEnd, shift, 1) ? "changed" : at;
}

/** Whether most of these lines have a likeness among the other side's new lines, as when they were changed and moved. */
function livesOnChanged(lines: readonly string[], { current, rest }: Sides): boolean {
  const added = rest.hunks.values().flatMap(({ bStart, bEnd }) => current.lines.slice(bStart, bEnd));
  const candidates = added.take(MAX_LINES_COMPARED).toArray();
  const sample = lines.slice(0, MAX_LINES_SAMPLED);
  const alike = sample.filter((line) =>
    candidates.some((other) => similarity(line, other) >= MIN_SIMILARITY_ELSEWHERE),
  );
  return alike.length * 2 > sample.length;
}

/** Where the chunk's new lines start in the current version, if they stand where the edit would have put them. */
function heldAt(sides: Sides, chunk: Hunk): number | undefined {
  const { base, edited, current, rest } = sides;
  const { aStart, aEnd, bStart, bEnd } = chunk;
  const [old, lines] = [base.lines.slice(aStart, aEnd), edited.lines.slice(bStart, bEnd)];
  const [had, kept] = [new Set(old), new Set(lines)];
  const hadWords = old.some(hasWords);
  const keepsAll = old.every((line) => kept.has(line));
  // Brackets and blank lines beside the chunk do not show what it stands between.
  let [up, down] = [1, 1];
  while (!edited.hasWords(bStart - up, bStart - up + 1)) up++;
  while (!edited.hasWords(bEnd + down - 1, bEnd + down)) down++;
  const found = (above: number, below: number, check: Check): number | undefined => {
    const at = rest.locate(bStart - above, bEnd + below, check);
    return typeof at === "number" ? at + above : undefined;
  };
  if (lines.some((line) => hasWords(line) && !had.has(line))) {
    // The new lines are the evidence, and more copies of them take nothing from it. Old lines may live on beside them.
    const mayLiveOn = growth(chunk) < 0 || (keepsAll && old.length > 0);
    return (
      found(keepsAll ? up : 1, 1, "unique") ??
      (mayLiveOn ? undefined : (found(up, 0, "identified") ?? found(0, down, "identified")))
    );
  }
  // Of a run of equal lines, the other side may have deleted as many, but others.
  if (growth(chunk) < 0 && keepsAll && hadWords) return undefined;
  const hasMoved = (line: string, offset: number): boolean =>
    hasWords(line) === hadWords &&
    !kept.has(line) &&
    current.copiesOf(base, aStart + offset).some((copy) => rest.isAdded(copy));
  const gone = old.filter((line) => hasWords(line) && !kept.has(line));
  const survivors = old.filter((_, offset) => carryLine(sides.drift.hunks, aStart + offset) !== undefined);
  const at = survivors.length > lines.length ? undefined : found(1, 1, "identified");
  return at === undefined || old.some(hasMoved) || livesOnChanged(gone, sides) ? undefined : at;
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
  const hunks = diffLines(base, current);
  const before = new Version(base);
  const after = new Version(edited, { version: before, hunks: chunks });
  const now = new Version(current, { version: before, hunks });
  const [drift, rest] = [new Alignment(before, now, hunks), new Alignment(after, now, diffLines(edited, current))];
  const sides = { base: before, edited: after, current: now, drift, rest, theirs: widened(hunks, base, current) };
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
  const merged = current.with(splices);
  const toMerged = conflicts.length > 0 ? [] : diffLines(edited, merged);
  return { base, edited, current, merged, placements, splices, conflicts, drift: hunks, toMerged };
}
