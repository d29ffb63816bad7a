/** The small interface through which the graph reads a project: the disk here, git's index or a revision elsewhere. */
import { readFileSync } from "node:fs";
import { systemCode } from "../core/errors.ts";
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
  const readOne = (path: string): Buffer | undefined => {
    try {
      return readFileSync(`${root}/${path}`);
    } catch (error) {
      if (systemCode(error) === undefined) throw error;
      return undefined;
    }
  };
  return { root, files: files.filter((path) => !links.has(path)), read: (paths) => paths.map(readOne) };
}
