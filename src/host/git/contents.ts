/** The bytes of both sides of changed files, from blobs or from the disk, within a bound on memory. */
import { isUtf8 } from "node:buffer";
import { lstatSync, readFileSync, readlinkSync } from "node:fs";
import { unlessRefused } from "../../model/errors.ts";
import { legacyCodecs } from "../../text/decoding.ts";
import { MAX_FILE_BYTES } from "../fs/files.ts";
import { attributeValues, LINK_MODE, type GitEntry } from "./changes.ts";
import { blobSizes, readBlobs } from "./objects.ts";

const MAX_BYTES = 256 * 2 ** 20;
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

/** Takes back what git does to a file as it checks it out: `working-tree-encoding`, and the `$Id$` of `ident`. */
function asStored(bytes: Buffer, [ident, encoding = ""]: readonly string[]): Buffer {
  const isSet = !["unspecified", "unset", "set", ""].includes(encoding);
  const converted = (isSet && legacyCodecs().toUtf8(bytes, encoding)) || bytes;
  if (ident !== "set") return converted;
  return Buffer.from(converted.toString("latin1").replaceAll(/\$Id:[^$\n]*\$/g, "$$Id$$"), "latin1");
}

/** Git is asked only about the files on disk that show a sign of conversion. */
function undoConversions(root: string, contents: Map<GitEntry, Buffer | undefined>): void {
  const suspects = [...contents].flatMap(([entry, bytes]) => {
    const mayBeConverted = bytes && !entry.id && (bytes.includes("$Id:") || bytes.includes(0) || !isUtf8(bytes));
    return mayBeConverted && entry.mode !== LINK_MODE ? [{ entry, bytes }] : [];
  });
  const paths = suspects.map(({ entry }) => entry.path);
  const values = attributeValues(root, paths, ["ident", "working-tree-encoding"]);
  for (const [index, { entry, bytes }] of suspects.entries()) contents.set(entry, asStored(bytes, values[index] ?? []));
}

/** The smallest are read first, so one huge file never crowds out the rest. */
export function contentsOf(root: string, entries: readonly GitEntry[]): Map<GitEntry, Content> {
  const idsOf = (some: readonly GitEntry[]): string[] => some.flatMap(({ id }) => id ?? []);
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
    .filter(({ size }) => size !== undefined && size <= MAX_FILE_BYTES && (total += size) <= MAX_BYTES)
    .map(({ entry }) => entry);
  const blobs = small.size > 0 ? small : readBlobs(root, idsOf(wanted));
  const bytes = new Map(
    wanted.map((entry) => [
      entry,
      entry.id ? blobs.get(entry.id) : unlessRefused(() => readDisk(`${root}/${entry.path}`)),
    ]),
  );
  undoConversions(root, bytes);
  return new Map(sized.map(({ entry, size }) => [entry, { size, bytes: bytes.get(entry) }]));
}
