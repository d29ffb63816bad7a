/** The lines that an outline names as having syntax errors. */
import { MAX_ERROR_LINES } from "../model/outline.ts";
import type { LineIndex } from "../text/line-index.ts";

/** An error in the white space that ends a text counts for its last line of code. */
export function errorLinesAt(offsets: readonly number[], text: string, lines: LineIndex): number[] {
  const last = Math.max(0, text.trimEnd().length - 1);
  const found = new Set(offsets.map((offset) => lines.lineAt(Math.min(offset, last))));
  return [...found].sort((a, b) => a - b).slice(0, MAX_ERROR_LINES);
}
