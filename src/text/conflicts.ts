/** Finds the merge conflicts that git left in a file. */
import type { LineRange } from "./ranges.ts";

/** From each `<<<<<<<` to its `>>>>>>>`. One with no `=======` between them is only text about conflicts. */
export function conflictsIn(lines: readonly string[]): LineRange[] {
  const conflicts: LineRange[] = [];
  let open: { start: number; divided: boolean } | undefined;
  for (const [index, line] of lines.entries()) {
    if (/^<{7,}(?: |$)/.test(line)) open ??= { start: index + 1, divided: false };
    else if (open && /^={7,}$/.test(line)) open.divided = true;
    else if (open && /^>{7,}(?: |$)/.test(line)) {
      if (open.divided) conflicts.push({ start: open.start, end: index + 1 });
      open = undefined;
    }
  }
  return conflicts;
}
