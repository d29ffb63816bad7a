/** The merge on arrays of lines, which is how the trials make and judge their files. */
import type * as merge from "../../src/edit/merge.ts";
import type { Parser } from "../../src/edit/structure.ts";
import { mergeEdits } from "../../src/features/write/merge-edits.ts";
import type { Edit } from "../../src/features/write/targets.ts";
import { Lines, type Replacement } from "../../src/text/lines.ts";

export type Versions = Record<keyof merge.Versions, readonly string[]>;

export function spliceLines(lines: readonly string[], replacements: readonly Replacement[]): string[] {
  return Lines.of(lines).with(replacements).slice();
}

export async function mergeArrays(
  base: readonly string[],
  edits: readonly Edit[],
  current: readonly string[],
  parse: Parser,
): Promise<{ conflicts: merge.Conflict[]; merged: string[] }> {
  const { conflicts, merged } = await mergeEdits(Lines.of(base), edits, Lines.of(current), parse);
  return { conflicts, merged: merged.slice() };
}
