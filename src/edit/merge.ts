/**
 * Carries edits made against an earlier content of a file over to its current one.
 *
 * Each edit is placed, found to be there already, or refused. No result mixes
 * the two sides within a line, and none rests on a guess between equal places.
 */
import { diffLines, sameLines, type Hunk } from "../core/line-diff.ts";
import { Alignment, type Fit } from "./alignment.ts";
import { changesWithin, hunksOf, spliceLines, type Splice } from "./layout.ts";

export interface Conflict {
  /** In the earlier content's numbering. */
  splice: Splice;
  reason: "changed" | "inserted" | "unsure";
}

export interface Merge {
  /** What is still to do, in the current numbering. */
  splices: Splice[];
  /** Where the current content already has the new lines of an edit: from 0, the end excluded. */
  held: { start: number; end: number }[];
  conflicts: Conflict[];
  /** From the earlier content to the current one. */
  drift: Hunk[];
}

type Placed = Splice[] | Conflict["reason"];

function movedTo(splice: Splice, start: number): Splice {
  return { ...splice, start, end: start + splice.end - splice.start };
}

function placeInsertion(drift: Alignment, splice: Splice): Placed {
  if (splice.beside === undefined) {
    const above = placeInsertion(drift, { ...splice, beside: "above" });
    return above === "changed" ? placeInsertion(drift, { ...splice, beside: "below" }) : above;
  }
  const [line, step] = splice.beside === "above" ? ([splice.start - 1, 1] as const) : ([splice.start, -1] as const);
  const at = drift.locate(line, line + 1);
  if (typeof at === "string") return at;
  return drift.insertedBeside(line, at, step) ? "inserted" : [movedTo(splice, at + splice.start - line)];
}

/** What a replacement really changes. Brackets and blank lines that it seems to keep count as rewritten. */
function partsOf(drift: Alignment, base: readonly string[], splice: Splice): Hunk[] {
  const [oldLength, newLength] = [splice.end - splice.start, splice.lines.length];
  const parts: Hunk[] = [{ aStart: 0, aEnd: 0, bStart: 0, bEnd: 0 }];
  const last = { aStart: oldLength, aEnd: oldLength, bStart: newLength, bEnd: newLength };
  for (const hunk of [...changesWithin(base, splice), last]) {
    const before = parts.at(-1);
    if (!before || drift.hasWords(splice.start + before.aEnd, splice.start + hunk.aStart)) parts.push(hunk);
    else Object.assign(before, { aEnd: hunk.aEnd, bEnd: hunk.bEnd });
  }
  return parts.filter(({ aStart, aEnd, bStart, bEnd }) => aStart < aEnd || bStart < bEnd);
}

/**
 * A replacement often repeats most of its range, and the other side may have changed a line that it only repeats.
 * Its real changes then go in one by one, each needing an untouched line on either side within the range.
 */
function placeInParts(drift: Alignment, base: readonly string[], splice: Splice): Placed {
  const parts: Splice[] = [];
  for (const { aStart, aEnd, bStart, bEnd } of partsOf(drift, base, splice)) {
    const [start, end] = [splice.start + aStart, splice.start + aEnd];
    const from = Math.max(splice.start, start - 1);
    const at = drift.locate(from, Math.min(splice.end, end + 1));
    if (typeof at === "string") return at;
    const donorStart = splice.donorStart === undefined ? undefined : splice.donorStart + bStart;
    const part: Splice = { start, end, lines: splice.lines.slice(bStart, bEnd), donorStart };
    const atEdge = start === end && (start === splice.start || end === splice.end);
    const edge = atEdge && placeInsertion(drift, { ...part, beside: start === splice.start ? "below" : "above" });
    if (typeof edge === "string") return edge;
    parts.push(movedTo(part, at + start - from));
  }
  return parts.length > 0 ? parts : "changed";
}

function place(drift: Alignment, base: readonly string[], splice: Splice): Placed {
  if (splice.start === splice.end) return placeInsertion(drift, splice);
  const at = drift.locate(splice.start, splice.end);
  if (at === "changed") return placeInParts(drift, base, splice);
  return at === "unsure" ? at : [movedTo(splice, at)];
}

/** Splices with no line between them, which can only be recognised in the current content together. */
interface Group extends Hunk {
  splices: Splice[];
}

function groupsOf(splices: readonly Splice[]): Group[] {
  const groups: Group[] = [];
  for (const [index, hunk] of hunksOf(splices).entries()) {
    if (groups.at(-1)?.aEnd !== hunk.aStart) groups.push({ ...hunk, splices: [] });
    const [group, splice] = [groups.at(-1), splices[index]];
    if (group && splice) Object.assign(group, { aEnd: hunk.aEnd, bEnd: hunk.bEnd }).splices.push(splice);
  }
  return groups;
}

interface Sides {
  base: readonly string[];
  /** From the base to the current content. */
  drift: Alignment;
  /** From the base with the edits applied to the current content. */
  result: Alignment;
}

/** Where the group's new lines stand, if the current content holds them where the edit would have put them. */
function newLinesAt({ drift, result }: Sides, { aStart, aEnd, bStart, bEnd }: Group): number | undefined {
  // Brackets and blank lines that are gone may only have moved, and nothing would show it.
  if (bStart === bEnd && !drift.hasWords(aStart, aEnd)) return undefined;
  const between = result.locate(bStart - 1, bEnd + 1);
  const shrinks = bEnd - bStart < aEnd - aStart;
  // Lines that the edit takes out may live on, changed, just past its new lines, unless real code closes both sides.
  if (typeof between === "number") {
    const { above, below } = result.fit(bStart, between + 1, bEnd - bStart);
    const closed = result.hasWords(bStart - above, bStart) && result.hasWords(bEnd, bEnd + below);
    return closed || !shrinks ? between + 1 : undefined;
  }
  if (shrinks || !result.hasWords(bStart, bEnd)) return undefined;
  const at = result.locate(bStart, bEnd);
  if (typeof at === "string" || !drift.isAdded(at, bEnd - bStart)) return undefined;
  const { above, below } = result.fit(bStart, at, bEnd - bStart);
  return above + below > 0 ? at : undefined;
}

/** Whether a line that the group takes out is still in the current content, in its place or moved. */
function oldLineRemains({ drift, result }: Sides, { aStart, aEnd }: Group): boolean {
  for (let line = aStart; line < aEnd; line++) {
    const places = drift.hasWords(line, line + 1) ? drift.copies(line, 1) : [drift.partnerOf(line) ?? -1];
    if (places.some((at) => result.isAdded(at, 1))) return true;
  }
  return false;
}

function heldAt(sides: Sides, group: Group): number | undefined {
  const at = newLinesAt(sides, group);
  if (at === undefined || oldLineRemains(sides, group)) return undefined;
  // In a run of equal lines, the other side may have deleted as many, but not the same ones.
  const length = group.aEnd - group.aStart;
  const isBeside = (copy: number): boolean => copy === at || copy + length === at;
  const inRun = group.bStart === group.bEnd && sides.drift.copies(group.aStart, length).some(isBeside);
  return inRun || sides.drift.isExhausted ? undefined : at;
}

/** Whether the group's new lines have turned up around its place, as when an insertion is sent twice. */
function mayRepeat({ drift, result }: Sides, { aStart, aEnd, bStart, bEnd }: Group, at: number): boolean {
  const length = bEnd - bStart;
  if (length <= aEnd - aStart) return false;
  let [low, high] = [at, at + aEnd - aStart];
  while (low > 0 && drift.isAdded(low - 1, 1)) low--;
  while (drift.isAdded(high, 1)) high++;
  return result
    .copies(bStart, length)
    .some((copy) => copy + length >= low && copy <= high && drift.isAdded(copy, length));
}

/** `room` is how far the lines around the group are free of other edits. */
function mergeGroup(sides: Sides, group: Group, room: Fit, merge: Merge): void {
  const { base, drift, result } = sides;
  const outcomes = group.splices.map((splice) => ({ splice, placed: place(drift, base, splice) }));
  const conflicts = outcomes.flatMap(({ splice, placed }) =>
    typeof placed === "string" ? [{ splice, reason: placed }] : [],
  );
  const parts = outcomes.flatMap(({ placed }) => (typeof placed === "string" ? [] : placed));
  const held = heldAt(sides, group);
  const [oldLength, newLength] = [group.aEnd - group.aStart, group.bEnd - group.bStart];
  const at = parts[0]?.start ?? 0;
  const score = (fit: Fit): number => Math.min(fit.above, room.above) + Math.min(fit.below, room.below);
  // Both readings can hold, as when an edit only adds to a line's neighbours. The surroundings then decide.
  const lead =
    held === undefined
      ? -1
      : conflicts.length > 0
        ? 1
        : score(result.fit(group.bStart, held, newLength)) - score(drift.fit(group.aStart, at, oldLength));
  const isNewThere = held !== undefined && result.hasWords(group.bStart, group.bEnd) && drift.isAdded(held, newLength);
  if (held !== undefined && (lead > 0 || (lead === 0 && isNewThere)))
    merge.held.push({ start: held, end: held + newLength });
  else if (conflicts.length > 0) for (const conflict of conflicts) merge.conflicts.push(conflict);
  else if (lead < 0 && !mayRepeat(sides, group, at) && !result.isExhausted)
    for (const part of parts) merge.splices.push(part);
  else for (const splice of group.splices) merge.conflicts.push({ splice, reason: "unsure" });
}

/** `splices` are in order and apart. */
export function mergeSplices(base: readonly string[], splices: readonly Splice[], current: readonly string[]): Merge {
  if (sameLines(base, current)) return { splices: [...splices], held: [], conflicts: [], drift: [] };
  const edited = spliceLines(base, splices);
  if (splices.length === 0 || sameLines(edited, current)) {
    const held = hunksOf(splices).map(({ bStart, bEnd }) => ({ start: bStart, end: bEnd }));
    return { splices: [], held, conflicts: [], drift: diffLines(base, current) };
  }
  const sides = { base, drift: new Alignment(base, current), result: new Alignment(edited, current) };
  const merge: Merge = { splices: [], held: [], conflicts: [], drift: sides.drift.hunks };
  const groups = groupsOf(splices);
  for (const [index, group] of groups.entries()) {
    const above = group.aStart - (groups[index - 1]?.aEnd ?? -Infinity);
    mergeGroup(sides, group, { above, below: (groups[index + 1]?.aStart ?? Infinity) - group.aEnd }, merge);
  }
  const crossed = merge.splices.some((splice, at) => splice.start < (merge.splices[at - 1]?.end ?? 0));
  return crossed ? { ...merge, conflicts: splices.map((splice) => ({ splice, reason: "unsure" })) } : merge;
}
