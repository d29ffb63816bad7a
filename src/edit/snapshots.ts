/**
 * Gives tags to file contents, and contents back for tags.
 *
 * Each file has a ledger of the tags it was given, which outlives the snapshots,
 * so a tag never names a second content. Nothing here takes a lock or waits for
 * the disk: the first claim in a ledger wins, and a snapshot counts only if it
 * has the hash that its claim records.
 *
 * Every later release opens these formats, and a snapshot with a higher version is refused and left alone:
 *
 * - `tags/KEY` has each claim appended as `\nTAG HASH\n`, with the `contentHash` of the content. Other lines are
 *   ignored. `KEY` is the `contentHash` of the file's absolute path with links resolved.
 * - `tags/NAME`, where `NAME` is the `contentHash` of a file's name without its folders, has `\nTAG "PATH"\n` for each
 *   snapshot of a file of that name. The path is absolute, and a JSON string.
 * - `snapshots/KEY-TAG` is `kerf-snapshot 1 LENGTH\n`, then that many bytes of content. Each read appends the lines that
 *   it showed, as `\n1-40,52;`. A record without its `;` is ignored.
 */
import { basename, join, relative } from "node:path";
import { isWithin, realLocation, type Workspace } from "../host/fs/workspace.ts";
import {
  appendStateFile,
  createStateFile,
  readStateFile,
  sweep,
  sweepIsDue,
  touchStateFile,
  type Bounds,
} from "../host/state/state-files.ts";
import { readableStates, writableState, writeStateFile } from "../host/state/state.ts";
import { formatPath, formatRange } from "../model/address.ts";
import { KerfError, systemCode } from "../model/errors.ts";
import { contentHash, fileHash } from "../text/hash.ts";
import { matchAt } from "../text/offsets.ts";
import { mergeRanges, rangesOutside, type LineRange } from "../text/ranges.ts";
import { shellQuote } from "../text/shell.ts";
import { offsetsOf } from "../text/words.ts";

export interface Snapshot {
  tag: string;
  bytes: Uint8Array;
  /** The lines that some output has shown under this tag. */
  shown: LineRange[];
}

const FORMAT = 1;
const SNAPSHOT_BOUNDS: Bounds = { bytes: 256 * 2 ** 20, files: 10_000, days: 30 };
const LEDGER_BOUNDS: Bounds = { bytes: 64 * 2 ** 20, files: 30_000, days: 365 };
const TRIES_PER_LENGTH = 64;
const TAG = /^[0-9a-f]{4,32}$/;
const CLAIMED_HASH = /[0-9a-f]{32}$/my;

/** A link and its target are one file, as is one file under two roots. */
function keyOf(root: string, path: string): string {
  return contentHash(realLocation(join(root, path)));
}

function readLedger(state: string, key: string): string {
  return readStateFile(join(state, "tags", key))?.toString("latin1") ?? "";
}

function claimedHash(ledger: string, tag: string): string | undefined {
  const start = `\n${tag} `;
  for (const at of offsetsOf(ledger, start)) {
    const hash = matchAt(CLAIMED_HASH, ledger, at + start.length);
    if (hash !== undefined) return hash;
  }
  return undefined;
}

/** The first tag, counting up from the start of the hash, that no ledger gives to another content. */
function freeTag(ledgers: readonly string[], hash: string): string {
  for (let tries = 0; ; tries++) {
    const length = 4 + Math.floor(tries / TRIES_PER_LENGTH);
    const number = (parseInt(hash.slice(0, length), 16) + (tries % TRIES_PER_LENGTH)) % 16 ** length;
    const tag = number.toString(16).padStart(length, "0");
    if (ledgers.every((ledger) => (claimedHash(ledger, tag) ?? hash) === hash)) return tag;
  }
}

function claimTag(state: string, key: string, hash: string): string | undefined {
  const others = readableStates().flatMap((other) => (other === state ? [] : [readLedger(other, key)]));
  for (let ledger = readLedger(state, key); ;) {
    const tag = freeTag([ledger, ...others], hash);
    if (claimedHash(ledger, tag) === hash) return tag;
    appendStateFile(join(state, "tags", key), `\n${tag} ${hash}\n`);
    ledger = readLedger(state, key);
    if (claimedHash(ledger, tag) === undefined) return undefined; // Written but not readable.
  }
}

function shownRecord(shown: readonly LineRange[]): string {
  return shown.length > 0 ? `\n${shown.map(formatRange).join(",")};` : "";
}

/** The format is 0 for a file that is no snapshot at all. */
function parseSnapshot(stored: Buffer): { format: number; bytes: Buffer; shown: LineRange[] } {
  const start = stored.indexOf(10) + 1;
  const [, format = 0, length = 0] = /^kerf-snapshot (\d+)(?: (\d+))?/.exec(stored.toString("latin1", 0, start)) ?? [];
  const end = start + Number(length);
  const shown = [...stored.toString("latin1", end).matchAll(/^([\d,-]+);$/gm)]
    .flatMap(([, record = ""]) => record.split(","))
    .map((range) => range.split("-").map(Number))
    .map(([start = 0, end = start]) => ({ start, end }));
  return { format: Number(format), bytes: stored.subarray(start, end), shown: mergeRanges(shown) };
}

function evict(state: string): void {
  const inUse = new Set(sweep(join(state, "snapshots"), SNAPSHOT_BOUNDS).map((name) => name.split("-")[0]));
  sweep(join(state, "tags"), LEDGER_BOUNDS, (key) => inUse.has(key));
}

/** `location` is where the file really is. */
function store(state: string, location: string, tag: string, bytes: Uint8Array, shown: readonly LineRange[]): void {
  const path = join(state, "snapshots", `${contentHash(location)}-${tag}`);
  const stored = readStateFile(path);
  const found = stored && parseSnapshot(stored);
  if (found && found.format > FORMAT) return;
  if (found?.format === FORMAT && found.bytes.equals(bytes)) {
    const added = rangesOutside(shown, found.shown);
    return added.length > 0 ? appendStateFile(path, shownRecord(added)) : touchStateFile(path);
  }
  const record = shownRecord(mergeRanges(shown));
  const content = [Buffer.from(`kerf-snapshot ${FORMAT} ${bytes.length}\n`), bytes, Buffer.from(record)];
  appendStateFile(join(state, "tags", contentHash(basename(location))), `\n${tag} ${JSON.stringify(location)}\n`);
  if (found) writeStateFile(path, content);
  else if (!createStateFile(path, content)) appendStateFile(path, record);
  if (sweepIsDue(join(state, "snapshots"), bytes.length)) evict(state);
}

/** The tag that `saveSnapshot` would give, for measuring output before choosing what to show. It stores nothing. */
export function peekTag(root: string, path: string, bytes: Uint8Array): string | null {
  if (writableState() === undefined) return null;
  const key = keyOf(root, path);
  const ledgers = readableStates().map((state) => readLedger(state, key));
  return freeTag(ledgers, fileHash(bytes));
}

/** Stores the content, adds to its shown lines, and gives its tag: `null` when there is nowhere to write. */
export function saveSnapshot(
  root: string,
  path: string,
  bytes: Uint8Array,
  shown: readonly LineRange[],
): string | null {
  const state = writableState();
  if (state === undefined) return null;
  const location = realLocation(join(root, path));
  try {
    const tag = claimTag(state, contentHash(location), fileHash(bytes));
    if (tag !== undefined) store(state, location, tag, bytes, shown);
    return tag ?? null;
  } catch (error) {
    if (systemCode(error) === undefined) throw error;
    return null; // A full disk is one more way to have nowhere to write.
  }
}

/** Whether the file has ever been given this tag. */
export function wasTagged(root: string, path: string, typed: string): boolean {
  const [key, tag] = [keyOf(root, path), typed.toLowerCase()];
  return TAG.test(tag) && readableStates().some((state) => claimedHash(readLedger(state, key), tag) !== undefined);
}

/** The files under the root that were given this tag and whose paths end so, even those that are gone. Sorted. */
export function taggedFilesEndingIn(root: string, end: string, typed: string): string[] {
  const tag = typed.toLowerCase();
  const lines = readableStates().flatMap(
    (state) =>
      readStateFile(join(state, "tags", contentHash(basename(end))))
        ?.toString()
        .split("\n") ?? [],
  );
  const locations = lines.flatMap((line) => {
    const [, given, quoted = ""] = /^(\w+) ("(?:[^"\\]|\\.)*")$/.exec(line) ?? [];
    return given === tag ? (JSON.parse(quoted) as string) : [];
  });
  const inRoot = locations.filter((location) => isWithin(root, location)).map((location) => relative(root, location));
  return [...new Set(inRoot)].filter((path) => path.endsWith(`/${end}`)).sort();
}

/** Throws `unknown_tag` when the tag names no stored content of this file. */
export function loadSnapshot(root: string, path: string, typed: string): Snapshot {
  const tag = typed.toLowerCase();
  const unknown = (reason: string): KerfError =>
    new KerfError("unknown_tag", `tag ${typed} of ${formatPath(path)} ${reason}`, {
      hint: `Get a fresh tag with: kerf read ${shellQuote(path)}`,
      details: { path, tag: typed },
    });
  if (!TAG.test(tag)) throw unknown("is not four or more hex digits");
  const key = keyOf(root, path);
  const states = readableStates();
  const [hash, rival] = new Set(states.flatMap((state) => claimedHash(readLedger(state, key), tag) ?? []));
  if (hash === undefined) throw unknown("was never given to this file");
  if (rival !== undefined) throw unknown("names different contents in two state directories");
  const copies = states.flatMap((state) => readStateFile(join(state, "snapshots", `${key}-${tag}`)) ?? []);
  const parsed = copies.map(parseSnapshot);
  const sound = parsed.filter(({ format, bytes }) => format === FORMAT && contentHash(bytes) === hash);
  if (sound[0]) return { tag, bytes: sound[0].bytes, shown: mergeRanges(sound.flatMap(({ shown }) => shown)) };
  const newer = parsed.find(({ format }) => format > FORMAT);
  throw unknown(
    newer ? `was stored by a newer kerf, in format ${newer.format}; upgrade this one` : "is no longer stored",
  );
}

/** `saveSnapshot` for lines that an answer shows, in any order. If there is no tag, the user hears why. */
export function tagShown(
  { root, note }: Pick<Workspace, "root" | "note">,
  path: string,
  bytes: Uint8Array,
  shown: readonly LineRange[],
): string | null {
  const tag = saveSnapshot(root, path, bytes, mergeRanges(shown));
  if (tag === null) note(NO_TAGS_NOTE);
  return tag;
}

/** What to say, once, when `saveSnapshot` gave `null`. */
export const NO_TAGS_NOTE =
  "no tags, as there is nowhere to store snapshots; set KERF_CACHE_DIR to a writable directory";
