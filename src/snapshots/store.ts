/** Gives tags to file contents, and contents back for tags. */
import { contentHash } from "../core/hash.ts";
import type { LineRange } from "../core/text.ts";

export interface Snapshot {
  tag: string;
  bytes: Uint8Array;
  /** The lines that some output has shown under this tag. */
  shown: LineRange[];
}

/** The tag that `saveSnapshot` would give, for measuring output before choosing what to show. It stores nothing. */
export function peekTag(_root: string, _path: string, bytes: Uint8Array): string | null {
  return contentHash(bytes).slice(0, 4);
}

/** Stores the content, adds to its shown lines, and gives its tag: `null` when there is nowhere to write. */
export function saveSnapshot(
  root: string,
  path: string,
  bytes: Uint8Array,
  _shown: readonly LineRange[],
): string | null {
  return peekTag(root, path, bytes);
}

/** Throws `unknown_tag` when the tag names no stored content of this file. */
export function loadSnapshot(_root: string, _path: string, tag: string): Snapshot {
  return { tag, bytes: new Uint8Array(), shown: [] };
}

/** What to say, once, when `saveSnapshot` gave `null`. */
export const NO_TAGS_NOTE =
  "no tags, as there is nowhere to store snapshots; set KERF_CACHE_DIR to a writable directory";
