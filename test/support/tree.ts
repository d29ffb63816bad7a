/** Everything in a folder, for comparing it before and after. */
import { lstatSync, readdirSync, readFileSync, readlinkSync } from "node:fs";
import { join } from "node:path";

/** Maps each path to its kind, mode and bytes. */
export function treeOf(root) {
  const describe = (name) => {
    const path = join(root, name);
    const stats = lstatSync(path);
    if (stats.isSymbolicLink()) return `link to ${readlinkSync(path)}`;
    return stats.isDirectory() ? "folder" : `${stats.mode.toString(8)} ${readFileSync(path, "latin1")}`;
  };
  const names = readdirSync(root, { recursive: true }).filter((name) => !/^\.git\//.test(name));
  return Object.fromEntries(names.toSorted().map((name) => [name, describe(name)]));
}
