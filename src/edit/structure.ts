/**
 * Checks that a merge of lines is also right as code.
 *
 * Two changes can each find their lines and still be wrong together: one side deletes a method, the other gives it a
 * decorator, and the decorator passes to the next method. So each line that either side wrote or removes must keep its
 * owner. The names of definitions must add up as well, and an operation on a symbol must land on that symbol.
 */
import { outlinesOf } from "../index/outlines.ts";
import { languageOf } from "../languages/registry.ts";
import { formatSegment, parseSymbol } from "../model/address.ts";
import type { Definition, Outline } from "../model/outline.ts";
import { firstHunkFrom } from "../text/line-diff.ts";
import { sameLines, type Lines } from "../text/lines.ts";
import { indentOf } from "./chunks.ts";
import { hunksOf } from "./layout.ts";
import { mergeLines, type Conflict, type Merge, type Placement, type Reason, type Versions } from "./merge.ts";
import { blocksOf, definitionsOf, sectionsOf, strayOf, subjectsOf, type Owners } from "./owners.ts";

type Outlines = Record<"base" | "edited" | "current" | "merged", Outline>;

/** An operation that named a definition, and the lines of the base that it stood for. */
export interface SymbolEdit {
  start: number;
  end: number;
  definition: Definition;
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
  const stray = strayOf(merge, ownersOf);
  if (stray === undefined) return [];
  return typeof stray === "number" ? conflictNear(merge, stray, "block") : [conflictOf(stray, "block")];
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

/** Lines that stand further left than the definition around them, as those of a long string may. They close no block. */
function outdented(lines: Lines, { definitions }: Outline): Set<string> {
  return new Set(
    definitions.flatMap(({ declarationLine, headerEndLine, endLine }) => {
      const indent = indentOf(lines.get(declarationLine - 1) ?? "");
      return lines.slice(headerEndLine, endLine - 1).filter((line) => indentOf(line) <= indent);
    }),
  );
}

function blockConflicts(merge: Merge, passedOver?: ReadonlySet<string>): Conflict[] {
  return ownerConflicts(merge, (version) => blocksOf(merge[version], passedOver));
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
    // The definitions of an edit that does not parse are the parser's guesses, so indentation has to do.
    (): Conflict[] =>
      outlines.edited.errorLines.length > outlines.base.errorLines.length
        ? blockConflicts(merge, outdented(merge.current, outlines.current))
        : ownerConflicts(merge, (version) => definitionsOf(merge[version], outlines[version])),
  ];
  return checks.map((check) => check()).find((conflicts) => conflicts.length > 0) ?? [];
}

/** Gives the outline of each version, or `undefined` where the file's language has none. */
export type Parser = (versions: readonly Lines[]) => Promise<(Outline | undefined)[]>;

export function parserOf(root: string, path: string): Parser {
  return async (versions) => {
    if (!versions.some((lines) => languageOf(path, () => lines.get(0)))) return [];
    return outlinesOf(
      root,
      versions.map((lines) => ({ path, text: `${lines.text()}\n` })),
    );
  };
}

function isSettled({ conflicts, drift, edited, current }: Merge): boolean {
  return conflicts.length > 0 || drift.length === 0 || sameLines(edited, current);
}

/** Merges by lines, and refuses what indentation shows to be wrong. */
export function mergeText(versions: Versions): Merge {
  const merge = mergeLines(versions);
  if (isSettled(merge)) return merge;
  const conflicts = blockConflicts(merge);
  return {
    ...merge,
    conflicts: conflicts.length > 0 ? conflicts : ownerConflicts(merge, (version) => subjectsOf(merge[version])),
  };
}

/** The same merge, refused if the outlines of its four versions show it to be wrong. */
export async function checkOutlines(merge: Merge, parse: Parser, edits: readonly SymbolEdit[] = []): Promise<Merge> {
  if (isSettled(merge)) return merge;
  const [base, edited, current, merged] = await parse([merge.base, merge.edited, merge.current, merge.merged]);
  if (!base || !edited || !current || !merged)
    return { ...merge, conflicts: ownerConflicts(merge, (version) => sectionsOf(merge[version])) };
  return { ...merge, conflicts: outlineConflicts(merge, { base, edited, current, merged }, edits) };
}
