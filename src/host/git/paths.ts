/** What git holds for given paths, each asked of the repository that it lies in, which may be a submodule. */
import { dirname, join, relative } from "node:path";
import { runGit } from "./git.ts";
import { workTreeOf } from "./work-tree.ts";

/**
 * Runs a listing in each work tree, and gives what `pattern` captures before each path.
 * A path is left out where git has no answer: outside a repository, before its first commit, or without git.
 */
function listed(root: string, paths: readonly string[], args: readonly string[], pattern: RegExp): Map<string, string> {
  const found = new Map<string, string>();
  for (const [top, group] of Map.groupBy(paths, (path) => workTreeOf(dirname(`${root}/${path}`)))) {
    if (top === undefined) continue;
    const names = group.map((path) => relative(top, join(root, path)) || ".");
    const rows = runGit(top, [...args, "--", ...names])?.stdout.toString() ?? "";
    for (const row of rows.split("\0")) {
      const [head, value] = pattern.exec(row) ?? [];
      if (head && value) found.set(relative(root, join(top, row.slice(head.length))), value);
    }
  }
  return found;
}

/** The blob id of each path that `HEAD` has. */
export function committedBlobs(root: string, paths: readonly string[]): Map<string, string> {
  return listed(root, paths, ["ls-tree", "-z", "HEAD"], /^\d+ blob (\w+)\t/);
}

/** Whether a blob, of the repository that holds `path`, has these bytes. */
export function blobHolds(root: string, path: string, id: string, bytes: Uint8Array): boolean {
  const top = workTreeOf(dirname(join(root, path))) ?? root;
  const args = ["hash-object", "--no-filters", "--stdin"];
  return runGit(top, args, { stdin: bytes })?.stdout.toString().trim() === id;
}

/** The tracked files, at or below these paths, that git keeps out of the work tree, as a sparse checkout does. */
export function skippedFiles(root: string, paths: readonly string[]): string[] {
  return [...listed(root, paths, ["ls-files", "-z", "-t"], /^(S) /).keys()];
}
