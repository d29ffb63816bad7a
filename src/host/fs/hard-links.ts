/** Finds the files that share their content with a name outside the root, as pnpm's and uv's do with a store. */
import { lstatSync, readdirSync, type BigIntStats } from "node:fs";
import { join } from "node:path";
import { unlessRefused } from "../../model/errors.ts";

function linkedFile(absolute: string): BigIntStats | undefined {
  const stats = unlessRefused(() => lstatSync(absolute, { bigint: true, throwIfNoEntry: false }));
  return stats?.isFile() && stats.nlink > 1n ? stats : undefined;
}

function identityOf({ dev, ino }: BigIntStats): string {
  return `${dev}:${ino}`;
}

/** The same for all hard links of one file; `undefined` for a file that has only one. */
export function hardLinkIdentity(root: string, path: string): string | undefined {
  const stats = linkedFile(join(root, path));
  return stats && identityOf(stats);
}

/**
 * A file knows how many names it has but not where, so they are counted in one walk of the root, which ends once all
 * are found. A name among git's own files, or in a folder that cannot be listed, counts as outside.
 */
export function linkedFromOutside(root: string, paths: readonly string[]): Set<string> {
  const linked = paths.flatMap((path) => {
    const stats = linkedFile(join(root, path));
    return stats ? [{ path, identity: identityOf(stats), names: Number(stats.nlink) }] : [];
  });
  const unfound = new Map(linked.map(({ identity, names }) => [identity, names]));
  const folders = [root];
  for (const folder of folders) {
    if (unfound.size === 0) break;
    for (const entry of unlessRefused(() => readdirSync(folder, { withFileTypes: true })) ?? []) {
      if (entry.isDirectory() && entry.name !== ".git") folders.push(join(folder, entry.name));
      const identity = entry.isFile() ? hardLinkIdentity(folder, entry.name) : undefined;
      if (identity === undefined) continue;
      const left = (unfound.get(identity) ?? 0) - 1;
      if (left > 0) unfound.set(identity, left);
      else unfound.delete(identity);
    }
  }
  return new Set(linked.filter(({ identity }) => unfound.has(identity)).map(({ path }) => path));
}
