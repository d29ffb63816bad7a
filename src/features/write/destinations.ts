/** Refuses a new name that looks free, but would take another file's place. */
import { basename, dirname, join } from "node:path";
import type { Change } from "../../edit/journal.ts";
import { missingFolders } from "../../host/fs/entries.ts";
import { foldName, namesCollide } from "../../host/fs/spelling.ts";
import { skippedFiles } from "../../host/git/paths.ts";
import { formatPath } from "../../model/address.ts";
import { KerfError } from "../../model/errors.ts";
import { shellQuote } from "../../text/shell.ts";

function checkSpellings(root: string, paths: readonly string[]): void {
  const names = new Set(paths.flatMap((path) => [...missingFolders(root, path), path]));
  for (const alike of Map.groupBy(names, (path) => join(dirname(path), foldName(basename(path)))).values()) {
    for (const [index, first] of alike.slice(0, -1).entries()) {
      const folder = join(root, dirname(missingFolders(root, first)[0] ?? first));
      const second = alike.slice(index + 1).find((other) => namesCollide(folder, basename(first), basename(other)));
      if (second === undefined) continue;
      throw new KerfError(
        "overlapping_edits",
        `${formatPath(first)} and ${formatPath(second)} are one name on this disk`,
        {
          hint: "Choose names that differ by more than case or Unicode form",
        },
      );
    }
  }
}

function checkSparseCheckout(root: string, paths: readonly string[]): void {
  const [hidden] = skippedFiles(root, paths);
  if (hidden === undefined) return;
  throw new KerfError("file_exists", `${formatPath(hidden)} exists in git, outside the sparse checkout`, {
    hint: `Choose another path, or check it out first: git sparse-checkout add ${shellQuote(dirname(hidden))}`,
    details: { path: hidden },
  });
}

export function checkDestinations(root: string, changes: readonly Change[]): void {
  const paths = changes.filter(({ before }) => !before).map(({ path }) => path);
  checkSpellings(root, paths);
  checkSparseCheckout(root, paths);
}
