/** The small interface through which the graph reads a project: the disk here, git's index or a revision elsewhere. */
import { tryReadFile } from "./files.ts";
import { listFiles } from "./listing.ts";

export interface SourceTree {
  /** The work tree, whose `.kerf/rules` apply. */
  root: string;
  /** Regular files, relative to the root, sorted. */
  files: readonly string[];
  /** One result per path, in order: `undefined` for a file that cannot be read. */
  read(paths: readonly string[]): (Buffer | undefined)[];
}

export function diskTree(root: string): SourceTree {
  const { files, links } = listFiles(root);
  return {
    root,
    files: links.size === 0 ? files : files.filter((path) => !links.has(path)),
    read: (paths) => paths.map((path) => tryReadFile(`${root}/${path}`)),
  };
}
