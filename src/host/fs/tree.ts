/** The small interface through which the graph reads a project: the disk here, git's index or a revision elsewhere. */
import { closeSync, constants, openSync, readSync } from "node:fs";
import { dirname } from "node:path";
import { systemCode } from "../../model/errors.ts";
import { skippedFiles } from "../git/paths.ts";
import { gitDirectory, workTreeOf } from "../git/work-tree.ts";
import { tryReadFile } from "./files.ts";
import { listFiles, type Listing } from "./listing.ts";
import { exists } from "./workspace.ts";

export interface SourceTree {
  /** The work tree, whose `.kerf/rules` apply. */
  root: string;
  /** Regular files, relative to the root, sorted. */
  files: readonly string[];
  /** One result per path, in order: `undefined` for a file that cannot be read. */
  read(paths: readonly string[]): (Buffer | undefined)[];
  /** The places that may hold more files and were not entered. */
  unseen?(): Listing["skipped"];
}

const SLAB_BYTES = 8 * 2 ** 20;
const MIN_ROOM = 2 ** 19;

/** Reads many files end to end into a few large buffers, which spares a call and an allocation for each. */
export function readAll(root: string, paths: readonly string[]): (Buffer | undefined)[] {
  if (paths.length < 16) return paths.map((path) => tryReadFile(`${root}/${path}`));
  let slab = Buffer.alloc(0);
  let used = 0;
  return paths.map((path) => {
    if (slab.length - used < MIN_ROOM) [slab, used] = [Buffer.allocUnsafeSlow(SLAB_BYTES), 0];
    const length = tryReadInto(`${root}/${path}`, slab, used);
    if (length === undefined) return tryReadFile(`${root}/${path}`);
    return slab.subarray(used, (used += length));
  });
}

/** `undefined` when the file does not fit, or fails in any way that the careful reader can judge. */
function tryReadInto(absolute: string, slab: Buffer, offset: number): number | undefined {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(absolute, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
    // Reading at a position fails on a pipe, and only a regular file's end makes it stop short.
    const length = readSync(descriptor, slab, offset, slab.length - offset, 0);
    return length < slab.length - offset ? length : undefined;
  } catch (error) {
    if (systemCode(error) === undefined) throw error;
    return undefined;
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

/** `files` are regular files on disk, sorted, whether or not git would list them. */
export function treeOfFiles(root: string, files: readonly string[]): SourceTree {
  return { root, files, read: (paths) => readAll(root, paths) };
}

/** Asking git costs a process, so it is asked only where there are patterns for a sparse checkout. */
function outsideSparseCheckout(root: string): Listing["skipped"] {
  const directory = gitDirectory(workTreeOf(root) ?? root);
  if (directory === undefined || !exists(`${directory}/info/sparse-checkout`)) return [];
  const tops = new Set(
    skippedFiles(root, ["."]).map((path) => (exists(`${root}/${dirname(path)}`) ? path : dirname(path))),
  );
  return [...tops]
    .filter((path) => !tops.has(dirname(path)))
    .map((path) => ({ path, reason: "outside the sparse checkout" }));
}

export function diskTree(root: string): SourceTree {
  const { files, links, skipped } = listFiles(root);
  return {
    ...treeOfFiles(root, links.size === 0 ? files : files.filter((path) => !links.has(path))),
    unseen: () => [...skipped, ...outsideSparseCheckout(root)],
  };
}
