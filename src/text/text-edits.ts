/** Edits by offset, as a refactoring plans them. */

/** Offsets are UTF-16 units into `TextFile.text`. */
export interface Span {
  start: number;
  end: number;
}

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
