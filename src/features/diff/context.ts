/** Takes from a hunk's context the lines that do not help to place its change. */
import type { UnifiedHunk } from "../../analysis/patch.ts";
import { hasWords } from "../../text/words.ts";

/** On each side, without indentation. Three usual lines of code fit, and one of prose. */
const MAX_CHARACTERS = 120;

/** The index of the first of a hunk's lines that is not context. */
export function firstChange(lines: readonly string[]): number {
  return lines.findIndex((line) => !line.startsWith(" "));
}

/** How many lines can go from the start. The context's line beside the change always stays. */
function spareLines(lines: readonly string[]): number {
  const context = lines.slice(0, firstChange(lines)).map((line) => line.trim());
  const isWorthIt = (line: string, at: number): boolean =>
    at === context.length - 1 || (hasWords(line) && context.slice(at).join("").length <= MAX_CHARACTERS);
  return Math.max(0, context.findIndex(isWorthIt));
}

export function withShortContext(hunk: UnifiedHunk): UnifiedHunk {
  const { old_start, old_lines, new_start, new_lines, lines } = hunk;
  const [above, below] = [spareLines(lines), spareLines(lines.toReversed())];
  return {
    ...hunk,
    old_start: old_start + above,
    old_lines: old_lines - above - below,
    new_start: new_start + above,
    new_lines: new_lines - above - below,
    lines: lines.slice(above, lines.length - below),
  };
}
