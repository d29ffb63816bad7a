/** Merges the operations of a write into a file that has changed since it was read, and says which of them failed. */
import { changesWithin } from "../../edit/layout.ts";
import type { Conflict, Merge } from "../../edit/merge.ts";
import { checkOutlines, mergeText, type Parser } from "../../edit/structure.ts";
import { firstHunkFrom } from "../../text/line-diff.ts";
import type { Lines } from "../../text/lines.ts";
import type { Edit } from "./targets.ts";

/** The edits that a conflict is about: those whose lines it shares, or else those that it touches. */
function editsAt(edits: readonly Edit[], { start, end }: Conflict): Edit[] {
  const touching = edits.filter((edit) => edit.start <= end && edit.end >= start);
  const sharing = touching.filter((edit) => edit.start === edit.end || (edit.start < end && edit.end > start));
  return sharing.length > 0 ? sharing : touching;
}

/** The conflicts of the result are the failed edits themselves, since a retry has to redo an edit whole. */
export async function mergeEdits(base: Lines, edits: readonly Edit[], current: Lines, parse: Parser): Promise<Merge> {
  const symbols = edits.flatMap(({ start, end, definition }) => (definition ? [{ start, end, definition }] : []));
  const merge = await checkOutlines(mergeText({ base, edited: base.with(edits), current }), parse, symbols);
  const failed = new Map<Edit | Conflict, Conflict>();
  for (const conflict of merge.conflicts) {
    const found = editsAt(edits, conflict);
    for (const edit of found.length > 0 ? found : [conflict]) failed.set(edit, { ...edit, reason: conflict.reason });
  }
  // An edit that changes nothing can only be meant to put its lines back, which the file does not hold if they changed.
  for (const edit of edits) {
    const next = merge.drift[firstHunkFrom(merge.drift, "aEnd", edit.start + 1)];
    if (next && next.aStart < edit.end && changesWithin(base, edit).length === 0)
      failed.set(edit, { ...edit, reason: "changed" });
  }
  return { ...merge, conflicts: [...failed.values()].sort((a, b) => a.start - b.start) };
}
