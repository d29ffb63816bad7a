/** Turns edits by offset into the splices of whole lines that they come to. */
import { LineIndex } from "../text/line-index.ts";
import { endOfLine, startOfLine } from "../text/offsets.ts";
import { editedText, type Span, type TextEdit } from "../text/text-edits.ts";
import { splitLines } from "../text/strings.ts";
import { changesWithin, type Splice } from "./layout.ts";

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
