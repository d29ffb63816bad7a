/** A file's change as the hunks of a unified diff, held to a length. It shows text, so endings and encodings do not appear. */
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
  omitted_lines: number;
}

const CONTEXT = 3;
const HEADER_LENGTH = 40;
/** A longer line is cut if it is only context, or if the room ends within it. */
const ALWAYS_WHOLE = 240;

/** Edits whose context would touch. */
function* runsOf(edits: readonly Hunk[]): Generator<Hunk[]> {
  let run: Hunk[] = [];
  for (const edit of edits) {
    if (edit.aStart - (run.at(-1)?.aEnd ?? Infinity) > 2 * CONTEXT) {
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

/**
 * The start of a file's patch, in about `length` characters. When one edit is too long for that, its removed lines
 * get half the room at most, so that what replaced them is seen too.
 */
export function patchOf(file: ChangedFile, length: number): Patch {
  const [a, b, edits] = [linesIn(file.before), linesIn(file.after), hunksIn(file)];
  const hunks: UnifiedHunk[] = [];
  let omitted = edits.reduce((sum, edit) => sum + edit.aEnd - edit.aStart + edit.bEnd - edit.bStart, 0);
  let room = length;
  const open = (aAt: number, bAt: number, edit: Hunk): UnifiedHunk => {
    const hunk = {
      old_start: aAt,
      old_lines: 0,
      new_start: bAt,
      new_lines: 0,
      symbol: symbolOf(file, edit),
      lines: [],
    };
    hunks.push(hunk);
    room -= HEADER_LENGTH;
    return hunk;
  };
  /** Whether all of them went in before the room fell to `floor`. */
  const add = (hunk: UnifiedHunk, sign: " " | "-" | "+", start: number, end: number, floor = 0): boolean => {
    for (let at = start; at < end; at++) {
      if (room <= floor) return false;
      const line =
        sign +
        clip(
          (sign === "+" ? b : a)[at] ?? "",
          Math.max(ALWAYS_WHOLE, sign === " " && length < Infinity ? 0 : room - floor),
        );
      hunk.lines.push(line);
      room -= line.length + 1;
      if (sign !== "+" && hunk.old_lines++ === 0) hunk.old_start++;
      if (sign !== "-" && hunk.new_lines++ === 0) hunk.new_start++;
      if (sign !== " ") omitted--;
    }
    return true;
  };
  const lengthOf = (lines: readonly string[], start: number, end: number): number => {
    let sum = 0;
    for (let at = start; at < end && sum < room; at++) sum += (lines[at]?.length ?? 0) + 2;
    return sum;
  };
  for (const run of runsOf(edits)) {
    const [first] = run;
    if (!first || room <= 0) break;
    const lead = Math.min(CONTEXT, first.aStart);
    let hunk = open(first.aStart - lead, first.bStart - lead, first);
    let done = first.aStart - lead;
    for (const edit of run) {
      if (!add(hunk, " ", done, edit.aStart)) break;
      const kept = Math.min(room >> 1, lengthOf(b, edit.bStart, edit.bEnd));
      if (!add(hunk, "-", edit.aStart, edit.aEnd, kept) && room > 0) hunk = open(edit.aEnd, edit.bStart, edit);
      add(hunk, "+", edit.bStart, edit.bEnd);
      done = edit.aEnd;
    }
    add(hunk, " ", done, Math.min(a.length, done + CONTEXT));
  }
  return {
    file: file.path,
    hunks: hunks.filter(({ lines }) => lines.some((line) => !line.startsWith(" "))),
    omitted_lines: omitted,
  };
}

export function hunkLines({ old_start, old_lines, new_start, new_lines, symbol, lines }: UnifiedHunk): string[] {
  return [
    `@@ -${old_start},${old_lines} +${new_start},${new_lines} @@${symbol === null ? "" : ` #${symbol}`}`,
    ...lines,
  ];
}
