/**
 * Checks that a merge of lines is also right as code.
 *
 * Two changes can each find their lines and still be wrong together: one side deletes a method, the other gives it a
 * decorator, and the decorator passes to the next method. So each line that either side wrote must have the same owner
 * in the result as it had on its own side. Owners are found twice: by indentation, which every text has, and by the
 * definitions of the outline.
 */
import { outlinesOf } from "../index/outlines.ts";
import { formatSegment, parseSymbol } from "../model/address.ts";
import type { Definition, Outline } from "../model/outline.ts";
import { carryLine, diffLines, firstHunkFrom, sameLines, type Hunk } from "../text/line-diff.ts";
import { hasWords, indentOf, similarity } from "./chunks.ts";
import { hunksOf } from "./layout.ts";
import { mergeLines, type Conflict, type Merge, type Placement, type Reason, type Versions } from "./merge.ts";

/** A block or a definition. */
interface Owner {
  /** The line that opens it, from 0. A definition's decorators and doc comment stand above that. */
  line: number;
  name?: string;
}

/** The innermost owner of each line. */
type Owners = readonly Owner[];

const TOP_LEVEL: Owner = { line: -1 };

type Outlines = Record<"base" | "edited" | "current" | "merged", Outline>;

/** An operation that named a definition, and the lines of the base that it stood for. */
export interface SymbolEdit {
  start: number;
  end: number;
  definition: Definition;
}

function blocksOf(lines: readonly string[]): Owners {
  const open: { line: number; indent: number }[] = [];
  return lines.map((text, line) => {
    if (text.trim() === "") return open.at(-1) ?? TOP_LEVEL;
    const indent = indentOf(text);
    // A line such as `) {` goes on with the statement above it.
    const continues = /^\s*[)\]]/.test(text) || !hasWords(text);
    while ((open.at(-1)?.indent ?? -1) >= indent + Number(continues)) open.pop();
    const owner = open.at(-1) ?? TOP_LEVEL;
    if (!continues) open.push({ line, indent });
    return owner;
  });
}

function definitionsOf(lines: readonly string[], { definitions }: Outline): Owners {
  const owners = lines.map(() => TOP_LEVEL);
  for (const { name, startLine, declarationLine, endLine } of definitions)
    owners.fill({ line: declarationLine - 1, name }, startLine - 1, endLine);
  return owners;
}

/** One side of a merge: its text, the hunks in which it wrote lines, and what the other side did to it. */
interface Side {
  lines: readonly string[];
  written: readonly Hunk[];
  toMerged: readonly Hunk[];
}

function sidesOf({ edited, current, merged, placements, splices, drift }: Merge): Record<"edited" | "current", Side> {
  const pending = placements.flatMap(({ chunk, held }) => (held ? [] : [chunk]));
  return {
    edited: { lines: edited, written: pending, toMerged: diffLines(edited, merged) },
    current: { lines: current, written: drift, toMerged: hunksOf(splices) },
  };
}

/** Whether a line of one side is line `at` of the result, or else the other side rewrote it and no line is more like it. */
function becomes({ lines, toMerged }: Side, line: number, merged: readonly string[], at: number): boolean {
  const hunk = toMerged[firstHunkFrom(toMerged, "aEnd", line + 1)];
  if (!hunk || line < hunk.aStart) return carryLine(toMerged, line) === at;
  if (at < hunk.bStart || at >= hunk.bEnd) return false;
  const likeness = (text: string | undefined): number => similarity(lines[line] ?? "", text ?? "");
  const own = likeness(merged[at]);
  return merged.slice(hunk.bStart, hunk.bEnd).every((text) => likeness(text) <= own);
}

/** The first line of the result that this side wrote and that has changed hands. */
function strayLine(side: Side, owners: Owners, merged: readonly string[], mergedOwners: Owners): number | undefined {
  const verified = new Map<Owner, Owner>();
  for (const { bStart, bEnd } of side.written) {
    for (let line = bStart; line < bEnd; line++) {
      const at = carryLine(side.toMerged, line);
      if (at === undefined || !hasWords(side.lines[line] ?? "")) continue;
      const [owner = TOP_LEVEL, ownerNow = TOP_LEVEL] = [owners[line], mergedOwners[at]];
      const isLeading = line < owner.line;
      if (!isLeading && (verified.get(owner) === ownerNow || (owner.name && owner.name === ownerNow.name))) continue;
      // A body stays its definition's through a change of name, but nothing shows that a decorator was meant to.
      if ((isLeading && owner.name !== ownerNow.name) || !becomes(side, owner.line, merged, ownerNow.line)) return at;
      verified.set(owner, ownerNow);
    }
  }
  return undefined;
}

function conflictOf({ chunk }: Placement, reason: Reason): Conflict {
  return { start: chunk.aStart, end: chunk.aEnd, reason };
}

/** Blames the pending chunk that is nearest to a line of the result. */
function conflictNear({ placements, splices }: Merge, line: number, reason: Reason): Conflict[] {
  const distances = hunksOf(splices).map(({ bStart, bEnd }) => Math.max(bStart - line, line + 1 - bEnd, 0));
  const least = distances.reduce((a, b) => Math.min(a, b), Infinity);
  const nearest = placements.filter(({ held }) => !held)[distances.indexOf(least)];
  return nearest ? [conflictOf(nearest, reason)] : [];
}

function ownerConflicts(merge: Merge, ownersOf: (version: keyof Outlines) => Owners): Conflict[] {
  if (merge.splices.length === 0) return [];
  const [sides, mergedOwners] = [sidesOf(merge), ownersOf("merged")];
  const stray =
    strayLine(sides.current, ownersOf("current"), merge.merged, mergedOwners) ??
    strayLine(sides.edited, ownersOf("edited"), merge.merged, mergedOwners);
  return stray === undefined ? [] : conflictNear(merge, stray, "block");
}

/** A definition's symbol without the numbers that tell twins apart, since those shift when a twin comes or goes. */
function fullName({ symbol }: Definition): string {
  return parseSymbol(symbol)
    .map(({ name }) => formatSegment({ name }))
    .join(".");
}

type Names = Record<keyof Outlines, Map<string, Definition[]>>;

/** A definition that the edit removes must be gone, and one that both sides add must not be there twice. */
function nameConflicts(merge: Merge, names: Names): Conflict[] {
  const count = (version: keyof Outlines, name: string): number => names[version].get(name)?.length ?? 0;
  return [...names.merged].flatMap(([name, { length }]) => {
    const [before, edited] = [count("base", name), count("edited", name)];
    const isLeft = edited < before && length > edited;
    const isDoubled = edited > before && length > Math.max(edited, count("current", name));
    if (!isLeft && !isDoubled) return [];
    const [version, first, last] = isLeft
      ? (["base", "aStart", "aEnd"] as const)
      : (["edited", "bStart", "bEnd"] as const);
    const declared = (names[version].get(name) ?? []).map(({ declarationLine }) => declarationLine);
    const culprit = merge.placements.find(({ chunk }) =>
      declared.some((line) => line > chunk[first] && line <= chunk[last]),
    );
    return culprit ? [conflictOf(culprit, "definition")] : [];
  });
}

/** An operation on a symbol must land on that symbol as it is now: within it, or at the end that it inserts beside. */
function symbolConflicts({ placements }: Merge, edits: readonly SymbolEdit[], names: Names): Conflict[] {
  const chunks = placements.map(({ chunk }) => chunk);
  return edits.flatMap(({ start, end, definition }) => {
    const own = placements.slice(firstHunkFrom(chunks, "aEnd", start), firstHunkFrom(chunks, "aStart", end + 1));
    const extents = (names.current.get(fullName(definition)) ?? []).map(({ startLine, endLine }): [number, number] => {
      if (start < end) return [startLine - 1, endLine];
      return start < definition.startLine ? [startLine - 1, startLine - 1] : [endLine, endLine];
    });
    const misses = ({ chunk, at, held }: Placement): boolean =>
      !held && !extents.some(([from, to]) => at <= to && at + chunk.aEnd - chunk.aStart >= from);
    return own.some(misses) ? [{ start, end, reason: "definition" as const }] : [];
  });
}

/** The pending chunks right beside which the other side has added lines. */
function touchingConflicts({ placements, drift }: Merge): Conflict[] {
  const isTouched = ({ chunk: { aStart, aEnd }, held }: Placement): boolean =>
    !held &&
    drift
      .slice(firstHunkFrom(drift, "aEnd", aStart), firstHunkFrom(drift, "aStart", aEnd + 1))
      .some(({ bStart, bEnd }) => bStart < bEnd);
  return placements.filter(isTouched).map((placement) => conflictOf(placement, "unparsed"));
}

function outlineConflicts(merge: Merge, outlines: Outlines, edits: readonly SymbolEdit[]): Conflict[] {
  const [broken] = outlines.merged.errorLines;
  if (broken !== undefined && outlines.edited.errorLines.length + outlines.current.errorLines.length === 0)
    return conflictNear(merge, broken - 1, "syntax");
  const named = (version: keyof Outlines): Names["base"] => Map.groupBy(outlines[version].definitions, fullName);
  const names = { base: named("base"), edited: named("edited"), current: named("current"), merged: named("merged") };
  // Where a side does not parse, nothing shows whom a line at the edge of a definition belongs to.
  const isUnsound = [outlines.edited, outlines.current].some(
    ({ errorLines, skipped }) => errorLines.length > 0 || skipped,
  );
  const checks = [
    (): Conflict[] => (isUnsound ? touchingConflicts(merge) : []),
    (): Conflict[] => symbolConflicts(merge, edits, names),
    (): Conflict[] => nameConflicts(merge, names),
    // The definitions of an edit that does not parse are the parser's guesses.
    (): Conflict[] =>
      outlines.edited.errorLines.length > outlines.base.errorLines.length
        ? []
        : ownerConflicts(merge, (version) => definitionsOf(merge[version], outlines[version])),
  ];
  return checks.map((check) => check()).find((conflicts) => conflicts.length > 0) ?? [];
}

/** Gives the outline of each text, or `undefined` where the file's language has none. */
export type Parser = (texts: readonly string[]) => Promise<(Outline | undefined)[]>;

export function parserOf(root: string, path: string): Parser {
  return (texts) =>
    outlinesOf(
      root,
      texts.map((text) => ({ path, text })),
    );
}

function isSettled({ conflicts, drift, edited, current }: Merge): boolean {
  return conflicts.length > 0 || drift.length === 0 || sameLines(edited, current);
}

/** Merges by lines, and refuses what indentation shows to be wrong. */
export function mergeText(versions: Versions): Merge {
  const merge = mergeLines(versions);
  return isSettled(merge)
    ? merge
    : { ...merge, conflicts: ownerConflicts(merge, (version) => blocksOf(merge[version])) };
}

/** The same merge, refused if the outlines of its four versions show it to be wrong. */
export async function checkOutlines(merge: Merge, parse: Parser, edits: readonly SymbolEdit[] = []): Promise<Merge> {
  if (isSettled(merge)) return merge;
  const texts = [merge.base, merge.edited, merge.current, merge.merged].map((lines) => `${lines.join("\n")}\n`);
  const [base, edited, current, merged] = await parse(texts);
  if (!base || !edited || !current || !merged) return merge;
  return { ...merge, conflicts: outlineConflicts(merge, { base, edited, current, merged }, edits) };
}
