/** Edits by offset, as a refactoring plans them, and the splices of whole lines that they come to. */
import type { Span } from "../model/outline.ts";
import { LineIndex } from "../text/line-index.ts";
import { endOfLine, startOfLine } from "../text/offsets.ts";
import { splitLines } from "../text/text.ts";
import { changesWithin, type Splice } from "./layout.ts";

/** Offsets are UTF-16 units into `TextFile.text`. */
export interface TextEdit extends Span {
  text: string;
}

/** In the order of the text, without repeats. Insertions at one point keep the order that they were given in. */
export function sortedEdits(edits: readonly TextEdit[]): TextEdit[] {
  const distinct = new Map(edits.map((edit) => [`${edit.start} ${edit.end} ${edit.text}`, edit]));
  return [...distinct.values()].sort((a, b) => a.start - b.start || a.end - b.end);
}

/** The first of some sorted edits that starts inside the one before it. */
export function firstOverlap(edits: readonly TextEdit[]): TextEdit | undefined {
  return edits.find(({ start }, index) => start < (edits[index - 1]?.end ?? 0));
}

/** A part of a text, with the edits inside it made. They are sorted and apart. */
export function editedText(
  text: string,
  edits: readonly TextEdit[],
  part: Span = { start: 0, end: text.length },
): string {
  const pieces = edits.map((edit, index) => text.slice(edits[index - 1]?.end ?? part.start, edit.start) + edit.text);
  return pieces.join("") + text.slice(edits.at(-1)?.end ?? part.start, part.end);
}

/** The lines that sorted edits really change. */
export function splicesOf(text: string, edits: readonly TextEdit[]): Splice[] {
  const index = new LineIndex(text);
  const runs: (Span & { edits: TextEdit[] })[] = [];
  for (const edit of edits) {
    const [start, end] = [startOfLine(text, edit.start), endOfLine(text, edit.end) + 1];
    const last = runs.at(-1);
    if (last && start < last.end) Object.assign(last, { end }).edits.push(edit);
    else runs.push({ start, end, edits: [edit] });
  }
  return runs.flatMap((run) => {
    const first = index.lineAt(run.start) - 1;
    const [old, lines] = [splitLines(text.slice(run.start, run.end)), splitLines(editedText(text, run.edits, run))];
    return changesWithin(old, { start: 0, end: old.length, lines }).map(({ aStart, aEnd, bStart, bEnd }) => ({
      start: first + aStart,
      end: first + aEnd,
      lines: lines.slice(bStart, bEnd),
    }));
  });
}
