/**
 * The fact cache on disk.
 *
 * Keys name content, so an entry is never stale and worktrees share entries. What a process adds goes into one pack,
 * since making a file for each entry takes a quarter of a first answer's time. Index files, which only grow by single
 * appends, say where each key lies. Every entry has a checksum, and anything wrong is a miss, never an error.
 */
import { rmSync } from "node:fs";
import { join } from "node:path";
import { unlessRefused } from "../../model/errors.ts";
import { checksum } from "../../text/hash.ts";
import {
  appendStateFile,
  listStateFiles,
  readStateFile,
  readStatePart,
  sweep,
  sweepIsDue,
  type Bounds,
} from "./state-files.ts";
import { readableStates, writableState, writeStateFile } from "./state.ts";

const FOLDER = "facts";
const BOUNDS: Bounds = { bytes: 2 ** 29, files: 10_000, days: 90 };
const INDEX = "index-";
/** A record of an index is a key, the name of a pack, and at these places the entry's start, length and checksum. */
const [PACK, START, LENGTH, CHECKSUM, RECORD_BYTES] = [16, 24, 28, 32, 40];
/** New entries wait no longer for their pack, so a command that is killed loses little. */
const WAIT_MS = 1000;
const MAX_PACK_BYTES = 2 ** 24;

/** What this process has read of the cache and not yet written to it. It is dropped with each pack. */
interface Visit {
  folders: string[];
  indexes: Map<string, Buffer | undefined>;
  added: Map<string, Buffer>;
  addedBytes: number;
  timer: Timer;
}

let visit: Visit | undefined;

function currentVisit(): Visit {
  if (visit) return visit;
  process.once("exit", endVisit);
  const folders = readableStates().map((place) => join(place, FOLDER));
  return (visit = {
    folders,
    indexes: new Map(),
    added: new Map(),
    addedBytes: 0,
    timer: setTimeout(endVisit, WAIT_MS).unref(),
  });
}

function packOf(record: Buffer): string {
  return record.toString("hex", PACK, START);
}

/** Removes the oldest packs, and from the indexes what lay in any pack that is gone. */
function prune(folder: string): void {
  const kept = new Set(sweep(folder, BOUNDS, (name) => name.startsWith(INDEX)));
  for (const name of listStateFiles(folder)) {
    const path = join(folder, name);
    if (name.length === 1) rmSync(path, { recursive: true, force: true }); // 0.1.0 kept its entries in such folders.
    const index = name.startsWith(INDEX) ? readStateFile(path) : undefined;
    if (!index) continue;
    const records = Array.from({ length: index.length / RECORD_BYTES }, (_, at) =>
      index.subarray(at * RECORD_BYTES, (at + 1) * RECORD_BYTES),
    );
    const live = Buffer.concat(records.filter((record) => kept.has(packOf(record))));
    if (live.length < index.length) writeStateFile(path, live);
  }
}

function writePack(folder: string, entries: ReadonlyMap<string, Buffer>): void {
  const name = Buffer.from(Array.from({ length: START - PACK }, () => Math.random() * 256));
  let start = 0;
  const records = [...entries].map(([key, content]) => {
    const record = Buffer.concat([Buffer.from(key, "hex"), name], RECORD_BYTES);
    record.writeUInt32LE(start, START);
    record.writeUInt32LE(content.length, LENGTH);
    record.writeBigUInt64LE(checksum(key, content), CHECKSUM);
    start += content.length;
    return record;
  });
  writeStateFile(join(folder, name.toString("hex")), Buffer.concat([...entries.values()]));
  for (const [digit, own] of Map.groupBy(records, (record) => record.toString("hex", 0, 1).charAt(0)))
    appendStateFile(join(folder, INDEX + digit), Buffer.concat(own));
  if (sweepIsDue(folder, start)) prune(folder);
}

/** Writes what is waiting. */
export function endVisit(): void {
  if (!visit) return;
  const { added, timer } = visit;
  visit = undefined;
  clearTimeout(timer);
  process.off("exit", endVisit);
  const state = added.size > 0 ? writableState() : undefined;
  if (state !== undefined) unlessRefused(() => writePack(join(state, FOLDER), added));
}

/** `key` is a `contentHash`. */
export function cachedEntry(key: string): Buffer | undefined {
  const { folders, indexes, added } = currentVisit();
  if (added.has(key)) return added.get(key);
  for (const folder of folders) {
    const path = `${folder}/${INDEX}${key[0]}`;
    const index = indexes.getOrInsertComputed(path, () => readStateFile(path));
    const at = index?.lastIndexOf(Buffer.from(key, "hex")) ?? -1;
    const record = at < 0 ? undefined : index?.subarray(at, at + RECORD_BYTES);
    if (record?.length !== RECORD_BYTES) continue;
    const content = readStatePart(
      `${folder}/${packOf(record)}`,
      record.readUInt32LE(START),
      record.readUInt32LE(LENGTH),
    );
    if (content && checksum(key, content) === record.readBigUInt64LE(CHECKSUM)) return content;
  }
  return undefined;
}

export function cacheEntry(key: string, content: Buffer): void {
  const current = currentVisit();
  current.added.set(key, content);
  if ((current.addedBytes += content.length) > MAX_PACK_BYTES) endVisit();
}
