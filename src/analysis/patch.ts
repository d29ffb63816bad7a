/** A file's change as the hunks of a unified diff, whole or in parts. It shows text, so endings and encodings do not appear. */
import { enclosingDefinition } from "../model/outline.ts";
import type { Hunk } from "../text/line-diff.ts";
import { hunksIn, linesIn, type ChangedFile } from "./changed-file.ts";

export interface UnifiedHunk {
  old_start: number;
  old_lines: number;
  new_start: number;
  new_lines: number;
  /** The definition that holds its first change. */
  symbol: string | null;
  /** Each starts with a space, `-` or `+`. */
  lines: string[];
}

export interface Patch {
  file: string;
  hunks: UnifiedHunk[];
}

/** A changed run of lines, or a part of one. */
export interface PatchEdit extends Hunk {
  /** How many unchanged lines adjoin it, to serve as context: none where it was cut from a larger edit. */
  above: number;
  below: number;
  /** Its lines are cut at this many characters. */
  width?: number;
}

const CONTEXT = 3;
const HEADER_LENGTH = 40;
/** A longer line is cut if it is only context, or if it alone is more than there is room for. */
export const ALWAYS_WHOLE = 240;

export function editsIn(file: ChangedFile): PatchEdit[] {
  const hunks = hunksIn(file);
  return hunks.map((hunk, index) => ({
    ...hunk,
    above: hunk.aStart - (hunks[index - 1]?.aEnd ?? 0),
    below: (hunks[index + 1]?.aStart ?? linesIn(file.before).length) - hunk.aEnd,
  }));
}

/** The part of an edit that has these bounds. */
export function partOf(edit: PatchEdit, bounds: Partial<Hunk>): PatchEdit {
  const part = { ...edit, ...bounds };
  return {
    ...part,
    above: part.aStart === edit.aStart && part.bStart === edit.bStart ? edit.above : 0,
    below: part.aEnd === edit.aEnd && part.bEnd === edit.bEnd ? edit.below : 0,
  };
}

export function lineCounts(edits: readonly Hunk[]): { added: number; removed: number } {
  const counts = { added: 0, removed: 0 };
  for (const { aStart, aEnd, bStart, bEnd } of edits) {
    counts.added += bEnd - bStart;
    counts.removed += aEnd - aStart;
  }
  return counts;
}

/** Where the lines that fit in `room` characters end, and how many of those they take. */
function fitting(
  lines: readonly string[],
  [start, end]: [number, number],
  room: number,
): { end: number; used: number } {
  let [at, used] = [start, 0];
  for (; at < end && used + (lines[at]?.length ?? 0) + 2 <= room; at++) used += (lines[at]?.length ?? 0) + 2;
  return { end: at, used };
}

/**
 * The edits that take about `length` characters, from the first, and those that are left. When one is too long for
 * that, its removed lines get half the room at most, so that what replaced them is seen too.
 */
export function takeEdits(
  file: ChangedFile,
  edits: readonly PatchEdit[],
  length: number,
): [taken: PatchEdit[], left: PatchEdit[]] {
  const [a, b] = [linesIn(file.before), linesIn(file.after)];
  let room = length;
  for (const [index, edit] of edits.entries()) {
    const { aStart, aEnd, bStart, bEnd } = edit;
    const lead = Math.min(edit.above, index === 0 ? CONTEXT : 2 * CONTEXT);
    for (const line of a.slice(aStart - lead, aStart)) room -= Math.min(line.length, ALWAYS_WHOLE) + 2;
    if (index === 0 || edit.above > 2 * CONTEXT) room -= HEADER_LENGTH;
    const removed = fitting(a, [aStart, aEnd], room - fitting(b, [bStart, bEnd], room >> 1).used);
    const added = fitting(b, [bStart, bEnd], room - removed.used);
    room -= removed.used + added.used;
    if (removed.end === aEnd && added.end === bEnd) continue;
    const isEmpty = removed.end === aStart && added.end === bStart;
    if (isEmpty && index > 0) return [edits.slice(0, index), edits.slice(index)];
    const [aCut, bCut] = isEmpty ? [Math.min(aEnd, aStart + 1), Math.min(bEnd, bStart + 1)] : [removed.end, added.end];
    const start = partOf(edit, { aEnd: aCut, bEnd: bCut });
    const rest = aCut < aEnd || bCut < bEnd ? [partOf(edit, { aStart: aCut, bStart: bCut })] : [];
    const width = Math.max(ALWAYS_WHOLE, aCut > aStart && bCut > bStart ? room >> 1 : room);
    return [
      [...edits.slice(0, index), isEmpty ? { ...start, width } : start],
      [...rest, ...edits.slice(index + 1)],
    ];
  }
  return [[...edits], []];
}

/** Edits whose context would touch. */
function* runsOf(edits: readonly PatchEdit[]): Generator<PatchEdit[]> {
  let run: PatchEdit[] = [];
  for (const edit of edits) {
    const last = run.at(-1);
    const touches = (gap: number): boolean => gap <= 2 * CONTEXT && gap === last?.below;
    if (last && !(touches(edit.aStart - last.aEnd) && touches(edit.bStart - last.bEnd))) {
      yield run;
      run = [];
    }
    run.push(edit);
  }
  if (run.length > 0) yield run;
}

function symbolOf({ before, after }: ChangedFile, { aStart, aEnd, bStart, bEnd }: Hunk): string | null {
  const [outline, start, end] = bEnd > bStart ? [after?.outline, bStart, bEnd] : [before?.outline, aStart, aEnd];
  let definition = outline && enclosingDefinition(outline, start + 1, end);
  while (definition?.local && definition.kind === "variable") definition = outline?.definitions[definition.parent];
  return definition?.symbol ?? null;
}

function clip(line: string, longest: number): string {
  const kept =
    line.length > longest
      ? `${line.slice(0, longest).toWellFormed()}… [${line.length - longest} more characters]`
      : line;
  return kept.replaceAll("\0", "␀");
}

/** The patch of some of a file's edits, in order. A line of context is cut at `contextWidth` characters. */
export function patchOf(file: ChangedFile, contextWidth: number, edits: readonly PatchEdit[] = editsIn(file)): Patch {
  const [a, b] = [linesIn(file.before), linesIn(file.after)];
  const marked = (sign: string, lines: readonly string[], width = Infinity): string[] =>
    lines.map((line) => sign + clip(line, width));
  const context = (start: number, end: number): string[] => marked(" ", a.slice(start, end), contextWidth);
  const hunks = [...runsOf(edits)].flatMap((run): UnifiedHunk[] => {
    const [first, last] = [run[0], run.at(-1)];
    if (!first || !last) return [];
    const [lead, tail] = [Math.min(CONTEXT, first.above), Math.min(CONTEXT, last.below)];
    const lines = run.flatMap(({ aStart, aEnd, bStart, bEnd, width }, index) => [
      ...context(run[index - 1]?.aEnd ?? aStart - lead, aStart),
      ...marked("-", a.slice(aStart, aEnd), width),
      ...marked("+", b.slice(bStart, bEnd), width),
    ]);
    const [oldLines, newLines] = [last.aEnd - first.aStart + lead + tail, last.bEnd - first.bStart + lead + tail];
    return [
      {
        old_start: first.aStart - lead + Math.min(1, oldLines),
        old_lines: oldLines,
        new_start: first.bStart - lead + Math.min(1, newLines),
        new_lines: newLines,
        symbol: symbolOf(file, first),
        lines: [...lines, ...context(last.aEnd, last.aEnd + tail)],
      },
    ];
  });
  return { file: file.path, hunks };
}

export function hunkLines({ old_start, old_lines, new_start, new_lines, symbol, lines }: UnifiedHunk): string[] {
  return [
    `@@ -${old_start},${old_lines} +${new_start},${new_lines} @@${symbol === null ? "" : ` #${symbol}`}`,
    ...lines,
  ];
}
