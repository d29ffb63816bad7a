/** Takes one change of a file's content back out of what the file holds now. */
import { layoutOf, spliceBytes } from "./layout.ts";
import type { Merge } from "./merge.ts";
import { mergeText } from "./structure.ts";

/** `bytes` is absent when it cannot be done; `merge` is absent when none was needed, or a content is binary. */
export function revertContent(
  before: Uint8Array,
  after: Uint8Array,
  current: Uint8Array,
): { bytes?: Uint8Array; merge?: Merge } {
  if (Buffer.compare(current, after) === 0) return { bytes: before };
  if (Buffer.compare(current, before) === 0 || Buffer.compare(before, after) === 0) return { bytes: current };
  const [donor, base, now] = [before, after, current].map(layoutOf);
  if (!donor || !base || !now) return {};
  const merge = mergeText({ base: base.lines, edited: donor.lines, current: now.lines });
  return merge.conflicts.length > 0 ? { merge } : { bytes: spliceBytes(now, merge.splices, donor), merge };
}
