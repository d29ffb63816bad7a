/** The small interface through which the graph reads a project: the disk here, git's index or a revision elsewhere. */
import { dirname } from "node:path";
import { KerfError } from "../../model/errors.ts";
import { wordKeys } from "../../text/bloom.ts";
import { skippedFiles } from "../git/paths.ts";
import { gitDirectory, workTreeOf } from "../git/work-tree.ts";
import { Catalog, StoredCatalog } from "../state/catalog.ts";
import { DIGESTS, type DigestKind } from "./digests.ts";
import { readAll } from "./files.ts";
import { listFiles, type Listing } from "./listing.ts";
import { exists } from "./workspace.ts";

/** What is known of a tree's files without reading them. Every list is sorted. */
export interface TreeIndex {
  /** The files that may hold this whole word. The others surely do not. */
  mayHold(word: string, ignoreCase?: boolean): readonly string[];
  /** The files of which nothing is known, not even that they can be read. */
  loose(): readonly string[];
  recall: Catalog["recall"];
}

export interface SourceTree {
  /** The work tree, whose `.kerf/rules` apply. */
  root: string;
  /** Regular files, relative to the root, sorted. */
  files: readonly string[];
  /** One result per path, in order: `undefined` for a file that cannot be read. */
  read(paths: readonly string[]): (Buffer | undefined)[];
  /** The places that may hold more files and were not entered. */
  unseen?(): Listing["skipped"];
  index?: TreeIndex;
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

export function regularFiles({ files, links }: Listing): string[] {
  return links.size === 0 ? files : files.filter((path) => !links.has(path));
}

/** Gives the number of files. */
export function fillCatalogs(root: string): number {
  const files = regularFiles(listFiles(root));
  for (const kind of Object.keys(DIGESTS)) new Catalog(new StoredCatalog(root, kind as DigestKind), files).fill();
  return files.length;
}

function filled(catalog: Catalog, maxBytes: number): Catalog {
  if (!catalog.fill(maxBytes).isCutShort) return catalog;
  throw new KerfError("limit_exceeded", "too much of the tree is not catalogued yet", {
    hint: "Run: kerf doctor --warm",
  });
}

/** With more than about `maxCatalogBytes` left to catalogue, a question catalogues that much and fails. */
export function diskTree(root: string, maxCatalogBytes = Infinity): SourceTree & { listing: Listing } {
  const stored = new StoredCatalog(root, "words").stampAhead();
  const listing = listFiles(root);
  const regular = regularFiles(listing);
  let opened: Catalog | undefined;
  // Filling it takes as long as a few searches of every file, and the graph makes many.
  const catalog = (): Catalog => (opened ??= filled(new Catalog(stored, regular), maxCatalogBytes));
  return {
    ...treeOfFiles(root, regular),
    listing,
    unseen: () => [...listing.skipped, ...outsideSparseCheckout(root)],
    index: {
      mayHold: (word, ignoreCase) => catalog().having(wordKeys(word, ignoreCase)),
      loose: () => catalog().loose,
      recall: (...question) => catalog().recall(...question),
    },
  };
}
