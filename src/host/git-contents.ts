/** The bytes of both sides of changed files, from blobs or from the disk, within a bound on memory. */
import { lstatSync, readFileSync, readlinkSync } from "node:fs";
import { unlessRefused } from "../core/errors.ts";
import { MAX_FILE_BYTES } from "./files.ts";
import type { Entry } from "./git-changes.ts";
import { blobSizes, readBlobs } from "./git-objects.ts";

export const LINK_MODE = "120000";
export const SUBMODULE_MODE = "160000";
const MOST_BYTES = 256 * 2 ** 20;
/** A change within this is read at once, which saves the process that asks for sizes. */
const SMALL_BYTES = 2 * 2 ** 20;

export interface Content {
  /** Absent when it cannot be found. */
  size?: number;
  /** Absent when it cannot be read, or is too large. */
  bytes?: Buffer;
}

function readDisk(absolute: string): Buffer | undefined {
  const stats = lstatSync(absolute);
  if (stats.isSymbolicLink()) return readlinkSync(absolute, "buffer");
  return stats.isFile() ? readFileSync(absolute) : undefined;
}

/** The smallest are read first, so one huge file never crowds out the rest. */
export function contentsOf(root: string, entries: readonly Entry[]): Map<Entry, Content> {
  const idsOf = (some: readonly Entry[]): string[] => some.flatMap(({ id }) => id ?? []);
  const small = readBlobs(root, idsOf(entries), SMALL_BYTES);
  const sizes =
    small.size > 0 ? new Map([...small].map(([id, blob]) => [id, blob.length])) : blobSizes(root, idsOf(entries));
  const sized = entries.map((entry) => ({
    entry,
    size: entry.id ? sizes.get(entry.id) : unlessRefused(() => lstatSync(`${root}/${entry.path}`).size),
  }));
  let total = 0;
  const wanted = sized
    .toSorted((a, b) => (a.size ?? 0) - (b.size ?? 0))
    .filter(({ size }) => size !== undefined && size <= MAX_FILE_BYTES && (total += size) <= MOST_BYTES)
    .map(({ entry }) => entry);
  const blobs = small.size > 0 ? small : readBlobs(root, idsOf(wanted));
  const bytes = new Map(
    wanted.map((entry) => [
      entry,
      entry.id ? blobs.get(entry.id) : unlessRefused(() => readDisk(`${root}/${entry.path}`)),
    ]),
  );
  return new Map(sized.map(({ entry, size }) => [entry, { size, bytes: bytes.get(entry) }]));
}
