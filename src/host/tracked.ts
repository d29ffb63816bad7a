/**
 * Whether git tracks a path that an ignore rule would hide.
 *
 * It hardly ever does. The usual index holds each path in full, so a path whose
 * bytes are not in it is not tracked, and git need not be started to say so.
 */
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { tryReadFile } from "./files.ts";
import { runGit } from "./git.ts";
import { gitDirectory } from "./work-tree.ts";

/** Past this much searching, asking git once is quicker. */
const MOST_SEARCHED_BYTES = 32 * 2 ** 20;

/** `undefined` for an index that is elsewhere, split in two, or of version 4, which shortens paths. */
function plainIndex(top: string): Buffer | undefined {
  const directory = gitDirectory(top);
  if (directory === undefined || process.env.GIT_INDEX_FILE || process.env.GIT_DIR) return undefined;
  const index = tryReadFile(join(directory, "index"));
  if (index?.[7] !== 2 && index?.[7] !== 3) return undefined;
  return readdirSync(directory).some((name) => name.startsWith("sharedindex.")) ? undefined : index;
}

function holds(sorted: readonly string[], path: string): boolean {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((sorted[middle] ?? "") < path) low = middle + 1;
    else high = middle;
  }
  return path.endsWith("/") ? (sorted[low]?.startsWith(path) ?? false) : sorted[low] === path;
}

/** Takes paths relative to the work tree's top. One that ends in a slash stands for anything in that folder. */
export function trackedIn(top: string): (path: string) => boolean {
  let index: Buffer | undefined;
  let searched = 0;
  let paths: string[] | undefined;
  return (path) => {
    if (!paths) {
      index ??= plainIndex(top);
      searched += index?.length ?? 0;
      if (index && searched < MOST_SEARCHED_BYTES && !index.includes(path)) return false;
      paths = (runGit(top, ["ls-files", "-z"])?.stdout.toString().split("\0") ?? []).sort();
    }
    return holds(paths, path);
  };
}
