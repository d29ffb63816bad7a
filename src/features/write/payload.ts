/** Spots the usual slips in new text. They are flagged and written as given, since each can also be meant. */
import { hunksOf, type Splice } from "../../edit/layout.ts";
import { formatPath } from "../../model/address.ts";
import { carryLine, type Hunk } from "../../text/line-diff.ts";
import { sameLines, type LineList } from "../../text/lines.ts";
import { counted } from "../../text/strings.ts";
import type { Warning } from "./plan.ts";

const MAX_REPEATED = 50;
/** An operation or a file header that is indented, or lacks the space after its `@@`. */
const MISTYPED_DIRECTIVE =
  /^(\s+@@\s*|@@\t*)((replace|delete|insert-before|insert-after) [#\d]|(prepend|append|replace-text|replace-all|with)$|\[.+#[0-9a-f]{4,}\]$)/;

/** Most lines start as those of a read or a packet do: with numbers that count up, or with the range's own. */
function looksNumbered(lines: readonly string[], firstLine: number): boolean {
  const numbers = lines.flatMap((line) => /^\s*L?(\d+)(?::| \|)/.exec(line)?.[1] ?? []).map(Number);
  if (numbers.length * 2 < lines.length) return false;
  const counting = numbers.filter((number, at) => number === (numbers[at - 1] ?? NaN) + 1).length;
  return counting * 2 >= Math.max(1, numbers.length) || Math.abs((numbers[0] ?? NaN) - firstLine) <= 1;
}

/** How many lines at one edge of the new text are also just outside the range, when the old text did not end so. */
function repeated(old: LineList, { start, end, lines }: Splice, side: "above" | "below"): number {
  const edge = (text: readonly string[], count: number): readonly string[] =>
    side === "above" ? text.slice(0, count) : text.slice(-count);
  // An insertion often ends like its neighbour, so only one that is repeated whole is suspect.
  const sizes = start === end ? [lines.length] : Array.from(edge(lines, MAX_REPEATED), (_, at) => at + 1).reverse();
  const replaced = old.slice(start, end);
  const isRepeat = (count: number): boolean => {
    const outside = side === "above" ? old.slice(Math.max(0, start - count), start) : old.slice(end, end + count);
    const text = edge(lines, count);
    return (
      sameLines(text, outside) && text.some((line) => line.trim() !== "") && !sameLines(text, edge(replaced, count))
    );
  };
  return sizes.find(isRepeat) ?? 0;
}

/** `toResult` is what else changes, from `old` with the splices to the file that is written. */
export function payloadWarnings(
  file: string,
  old: LineList,
  splices: readonly Splice[],
  toResult: readonly Hunk[] = [],
): Warning[] {
  const hunks = hunksOf(splices);
  return splices.flatMap((splice, index) => {
    const meant = hunks[index]?.bStart ?? 0;
    const line = (carryLine(toResult, meant) ?? meant) + 1;
    const text = `the new text at ${formatPath(file)}#${line}`;
    const warnings: Warning[] = [];
    const firstLine = splice.start + 1;
    if (looksNumbered(splice.lines, firstLine) && !looksNumbered(old.slice(splice.start, splice.end), firstLine)) {
      const message = `${text} seems to have line number prefixes copied from a read; it is taken as given`;
      warnings.push({ code: "line_numbers", file, line, message });
    }
    const stray = splice.lines.findIndex((one) => MISTYPED_DIRECTIVE.test(one));
    if (stray >= 0 && !old.slice(splice.start, splice.end).includes(splice.lines[stray] ?? "")) {
      const message = `${formatPath(file)}#${line + stray} was written as content; a directive starts its line with "@@ "`;
      warnings.push({ code: "stray_directive", file, line: line + stray, message });
    }
    for (const [side, touches] of [
      ["above", splices[index - 1]?.end === splice.start],
      ["below", splices[index + 1]?.start === splice.end],
    ] as const) {
      const count = touches ? 0 : repeated(old, splice, side);
      const message = `${text} repeats the ${counted(count, "line")} just ${side} it, so there are now duplicates`;
      if (count > 0) warnings.push({ code: "repeated_lines", file, line, message });
    }
    return warnings;
  });
}
