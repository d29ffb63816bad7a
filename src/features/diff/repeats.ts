/** Prints hunks so that one which repeats an earlier one gives only the lines in which it differs. */
import { hunkLines, type UnifiedHunk } from "../../analysis/patch.ts";
import { formatAddress } from "../../model/address.ts";
import { firstChange } from "./context.ts";

/** Naming the earlier hunk costs a line, and the reader a look back. */
const MIN_SAVED_CHARACTERS = 120;
const MIN_SHARED = 0.7;
/** Earlier hunks of the same shape that are compared. */
const MAX_COMPARED = 8;

export type HunkPrinter = (path: string, hunk: UnifiedHunk) => string[];

/** The lines that differ from those at the same places in `earlier`, with `…` for each run of the others. */
function differences(lines: readonly string[], earlier: readonly string[]): string[] {
  const shift = firstChange(earlier) - firstChange(lines);
  const marked = lines.map((line, index) => (line === earlier[index + shift] ? "…" : line));
  return marked.filter((line, index) => line !== "…" || marked[index - 1] !== "…");
}

export function hunkPrinter(): HunkPrinter {
  const printed = new Map<string, { place: string; lines: readonly string[] }[]>();
  return (path, hunk) => {
    const [header = "", ...lines] = hunkLines(hunk);
    const alike = printed.getOrInsertComputed(
      lines
        .map((line) => line[0])
        .join("")
        .trim(),
      () => [],
    );
    const length = lines.join("").length;
    const least = Math.max(MIN_SAVED_CHARACTERS, length * MIN_SHARED);
    const [closest] = alike
      .map(({ place, lines: earlier }) => ({ place, rest: differences(lines, earlier) }))
      .filter(({ rest }) => length - rest.join("").length >= least)
      .sort((a, b) => a.rest.length - b.rest.length);
    if (!closest) {
      if (alike.length < MAX_COMPARED) alike.push({ place: formatAddress(path, `${hunk.new_start}`), lines });
      return [header, ...lines];
    }
    const { place, rest } = closest;
    return rest.join() === "…" ? [`${header} as at ${place}`] : [`${header} as at ${place}, but for:`, ...rest];
  };
}
