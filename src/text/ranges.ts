/** Ranges of lines, as they are shown. */

/** From 1, with both ends included. */
export interface LineRange {
  start: number;
  end: number;
}

/** Sorted, with ranges that touch or overlap joined. */
export function mergeRanges(ranges: readonly LineRange[]): LineRange[] {
  const merged: LineRange[] = [];
  for (const { start, end } of ranges.toSorted((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (last && start <= last.end + 1) last.end = Math.max(last.end, end);
    else merged.push({ start, end });
  }
  return merged;
}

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
