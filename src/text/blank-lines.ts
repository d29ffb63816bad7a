/**
 * The blank lines that are left where lines are taken out.
 *
 * Of the gaps above and below, one stays: the wider between neighbours, and at the edge of a block or of the file the one
 * that lies on the edge. So the file's own style decides.
 */
import { LineIndex } from "./line-index.ts";
import { Lines } from "./lines.ts";
import { sortedEdits, type TextEdit } from "./text-edits.ts";

function isBlank(line: string | undefined): boolean {
  return line?.trim() === "";
}

/** -1 beyond the file's ends. */
function depthOf(line: string | undefined): number {
  return line === undefined ? -1 : line.length - line.trimStart().length;
}

/** Lines `start` up to `end`, from 0, with the blank lines that should go along. */
export function withBlankLines(lines: Lines, start: number, end: number): { start: number; end: number } {
  let [top, bottom] = [start, end];
  while (isBlank(lines.get(top - 1))) top--;
  while (isBlank(lines.get(bottom))) bottom++;
  const depth = depthOf(lines.slice(start, end).find((line) => !isBlank(line)));
  const [isFirst, isLast] = [depthOf(lines.get(top - 1)) < depth, depthOf(lines.get(bottom)) < depth];
  const keepsAbove = !isLast && (isFirst || start - top >= bottom - end);
  return keepsAbove ? { start, end: bottom } : { start: top, end };
}

/** Widens each edit that only takes out whole lines. Those that only blank lines part count as one. */
export function withTidyGaps(text: string, edits: readonly TextEdit[]): TextEdit[] {
  const isBoundary = (at: number): boolean => at === 0 || at === text.length || text[at - 1] === "\n";
  const takesLines = (edit: TextEdit): boolean =>
    edit.text === "" && edit.start < edit.end && isBoundary(edit.start) && isBoundary(edit.end);
  const joined: TextEdit[] = [];
  for (const edit of sortedEdits(edits)) {
    const last = joined.at(-1);
    if (last && takesLines(last) && takesLines(edit) && isBlank(text.slice(last.end, edit.start)))
      last.end = Math.max(last.end, edit.end);
    else joined.push({ ...edit });
  }
  if (!joined.some(takesLines)) return joined;
  const [lines, offsets] = [Lines.in(text), new LineIndex(text)];
  const lineAt = (at: number): number => (at === text.length ? lines.length : offsets.lineAt(at) - 1);
  const startOf = (line: number): number => Math.min(text.length, offsets.startOf(line + 1));
  for (const [index, edit] of joined.entries()) {
    if (!takesLines(edit)) continue;
    const wider = withBlankLines(lines, lineAt(edit.start), lineAt(edit.end));
    const [before, after] = [joined[index - 1], joined[index + 1]];
    const [above, below] = [
      before?.end === edit.start ? before : undefined,
      after?.start === edit.end ? after : undefined,
    ];
    const isAll = edit.start === 0 && !above;
    if (below && isAll) below.text = below.text.replace(/^\n+/, "");
    if (above && edit.end === text.length && !below) above.text = above.text.replace(/\n+$/, "\n");
    // New lines in its place need the gaps as they are, unless they bring their own.
    if (above?.text.endsWith("\n\n"))
      edit.end += /^(?:[ \t]*\n)*/.exec(text.slice(edit.end, after?.start))?.[0].length ?? 0;
    else if (!above?.text && !below?.text) {
      edit.start = Math.max(startOf(wider.start), before?.end ?? 0);
      edit.end = Math.min(startOf(wider.end), after?.start ?? Infinity);
    }
  }
  return joined;
}
