/** Subtraction of line ranges. */
import { mergeRanges, type LineRange } from "./text.ts";

/** The lines of `wanted` that `covered` lacks, sorted. */
export function rangesOutside(wanted: readonly LineRange[], covered: readonly LineRange[]): LineRange[] {
  const covers = mergeRanges(covered);
  const outside: LineRange[] = [];
  let next = 0;
  for (const range of mergeRanges(wanted)) {
    let start = range.start;
    for (let cover = covers[next]; cover && cover.start <= range.end; cover = covers[++next]) {
      if (start < cover.start) outside.push({ start, end: cover.start - 1 });
      start = Math.max(start, cover.end + 1);
      if (cover.end > range.end) break;
    }
    if (start <= range.end) outside.push({ start, end: range.end });
  }
  return outside;
}
