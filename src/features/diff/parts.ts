/** Tells the parts of a file's change apart: those that an address asks for, and those that are noise. */
import { linesIn, type FileVersion } from "../../analysis/changed-file.ts";
import type { DefinitionChange } from "../../analysis/definition-changes.ts";
import type { DefinitionVersion } from "../../analysis/pairing.ts";
import { editsIn, lineCounts, partOf, type PatchEdit } from "../../analysis/patch.ts";
import { isSnapshot } from "../../languages/classify.ts";
import { clampRange, type Selector } from "../../model/address.ts";
import type { Definition } from "../../model/outline.ts";
import { findDefinition, matchSymbol } from "../../model/symbols.ts";
import { mergeRanges, type LineRange } from "../../text/ranges.ts";
import type { FileChange } from "./files.ts";

/** Lines of the old side and of the new. */
interface Asked {
  before: LineRange[];
  after: LineRange[];
}

function rangeOf({ startLine, endLine }: Definition): LineRange {
  return { start: startLine, end: endLine };
}

/** A symbol may be on either side alone, or have another name on the other. */
function symbolAsked(file: FileChange, symbol: string, changes: readonly DefinitionChange[]): Asked {
  const matches = (side: FileVersion | undefined): Definition[] =>
    matchSymbol(side?.outline?.definitions ?? [], symbol);
  const [olds, news] = [matches(file.before), matches(file.after)];
  const judge = news.length > 0 || olds.length === 0 ? (file.after ?? file.before) : file.before;
  const named = findDefinition(file.path, judge?.outline, symbol);
  const pair = changes.find(({ before, after }) => before?.definition === named || after?.definition === named);
  const on = (side: "before" | "after", same: Definition[]): LineRange[] => {
    const partner = pair?.[side]?.file === file ? pair[side] : undefined;
    return (partner ? [partner.definition] : same.filter((each) => each.symbol === named.symbol)).map(rangeOf);
  };
  return { before: on("before", olds), after: on("after", news) };
}

/** Lines are those of the new side, with whatever their edits removed. */
function linesAsked(file: FileChange, typed: LineRange): Asked {
  const range = clampRange(typed, linesIn(file.after ?? file.before).length, file.path);
  if (!file.after) return { before: [range], after: [] };
  const touching = editsIn(file).filter(({ bStart, bEnd }) => bStart < range.end && bEnd >= range.start);
  return { before: touching.map(({ aStart, aEnd }) => ({ start: aStart + 1, end: aEnd })), after: [range] };
}

function editsWithin(file: FileChange, asked: Asked): PatchEdit[] {
  const overlaps = (ranges: LineRange[], from: number, to: number): [number, number][] =>
    ranges
      .map(({ start, end }): [number, number] => [Math.max(from, start - 1), Math.min(to, end)])
      .filter(([start, end]) => start < end);
  return editsIn(file).flatMap((edit) => {
    const olds = overlaps(asked.before, edit.aStart, edit.aEnd);
    const news = overlaps(asked.after, edit.bStart, edit.bEnd);
    return Array.from({ length: Math.max(olds.length, news.length) }, (_, index) => {
      const [aStart, aEnd] = olds[index] ?? [edit.aEnd, edit.aEnd];
      const [bStart, bEnd] = news[index] ?? [edit.bEnd, edit.bEnd];
      return partOf(edit, { aStart, aEnd, bStart, bEnd });
    });
  });
}

/** Narrows a file to the edits that these selectors ask for, and gives the changes of definitions that lie elsewhere in it. */
export function narrowFile(
  file: FileChange,
  selectors: readonly Selector[],
  changes: readonly DefinitionChange[],
): DefinitionChange[] {
  const each = selectors.map((selector) =>
    selector.kind === "lines" ? linesAsked(file, selector.range) : symbolAsked(file, selector.text, changes),
  );
  const asked = {
    before: mergeRanges(each.flatMap(({ before }) => before)),
    after: mergeRanges(each.flatMap(({ after }) => after)),
  };
  file.edits = editsWithin(file, asked);
  Object.assign(file, lineCounts(file.edits));
  const isAsked = (item: DefinitionVersion | undefined, ranges: LineRange[]): boolean =>
    item?.file === file &&
    ranges.some(({ start, end }) => start <= item.definition.endLine && end >= item.definition.startLine);
  return changes.filter(
    ({ before, after }) =>
      (after ?? before)?.file === file && !isAsked(before, asked.before) && !isAsked(after, asked.after),
  );
}

/** How many lines stand above the first definition: the licence, the package and the imports. */
function preambleOf(version: FileVersion | undefined): number {
  return (version?.outline?.definitions.find(({ kind }) => kind !== "namespace")?.startLine ?? 1) - 1;
}

/** A file's edits, apart from those that a reviewer reads last. */
export function splitNoise(file: FileChange): { main: PatchEdit[]; noise: PatchEdit[] } {
  const edits = file.edits ?? editsIn(file);
  if (isSnapshot(file.path)) return { main: [], noise: edits };
  const [aEnd, bEnd] = [preambleOf(file.before), preambleOf(file.after)];
  const [only] = edits;
  // An added or deleted file is one edit, which is cut below its imports.
  if (only && !file.edits && !(file.before && file.after) && aEnd + bEnd > 0)
    return { main: [partOf(only, { aStart: aEnd, bStart: bEnd })], noise: [partOf(only, { aEnd, bEnd })] };
  const isNoise = (edit: PatchEdit): boolean => edit.aEnd <= aEnd && edit.bEnd <= bEnd;
  return { main: edits.filter((edit) => !isNoise(edit)), noise: edits.filter(isNoise) };
}
