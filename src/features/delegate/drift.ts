/**
 * Finds where a packet's lines are on disk now.
 *
 * The same text somewhere else is not proof of a move: `return null;` may have
 * been changed here and still stand in the next function. So a match must lie
 * between the same landmarks, which are lines that occur once in both versions.
 */
import { loadSnapshot } from "../../edit/snapshots.ts";
import { readProjectFile } from "../../host/fs/files.ts";
import { insideRoot } from "../../host/fs/workspace.ts";
import { KerfError } from "../../model/errors.ts";
import type { LineRange } from "../../text/ranges.ts";
import { isRedactionOf } from "../../text/redaction.ts";
import { decodeText } from "../../text/decoding.ts";
import { splitLines } from "../../text/strings.ts";
import { hasWords } from "../../text/words.ts";
import { linesOf, type Slice } from "../slice/packet.ts";

/** Lines, and the indexes at which each text stands. */
interface Version {
  lines: string[];
  places: Map<string, number[]>;
}

function versionOf(lines: string[]): Version {
  return { lines, places: Map.groupBy(lines.keys(), (index) => lines[index] ?? "") };
}

function linesIn(bytes: Uint8Array): string[] {
  return splitLines(decodeText(bytes)?.text ?? "");
}

function standsAt(lines: readonly string[], block: readonly string[], at: number): boolean {
  return block.every((line, index) => lines[at + index] === line);
}

function occurrences({ lines, places }: Version, block: readonly string[]): number[] {
  const placesOf = (index: number): number[] => places.get(block[index] ?? "") ?? [];
  const rarest = [...block.keys()].reduce((a, b) => (placesOf(b).length < placesOf(a).length ? b : a));
  return placesOf(rarest)
    .map((index) => index - rarest)
    .filter((at) => standsAt(lines, block, at));
}

/** The nearest landmark from an index on, in one direction: where it is now, and how far it has moved. */
function landmark(old: Version, now: Version, from: number, step: 1 | -1): { at: number; shift: number } | undefined {
  for (let index = from; index >= 0 && index < old.lines.length; index += step) {
    const line = old.lines[index] ?? "";
    const [at, again] = now.places.get(line) ?? [];
    const once = at !== undefined && again === undefined && old.places.get(line)?.length === 1;
    if (once && hasWords(line)) return { at, shift: at - index };
  }
  return undefined;
}

/** Indexes count from 0. Without `complete`, `old` is one slice, and what stood around it is unknown. */
function follow(old: Version, now: Version, { start, end }: LineRange, complete: boolean): number | undefined {
  const block = old.lines.slice(start, end + 1);
  const found = occurrences(now, block);
  const wholeSlice = block.length === old.lines.length;
  if (found.length === 1 && (complete || wholeSlice) && occurrences(old, block).length === 1) return found[0];
  const above = landmark(old, now, start - 1, -1) ?? (complete ? { at: -1, shift: 0 } : undefined);
  const lastShift = now.lines.length - old.lines.length;
  const below = landmark(old, now, end + 1, 1) ?? (complete ? { at: now.lines.length, shift: lastShift } : undefined);
  const between = found.filter((at) => at > (above?.at ?? -1) && at < (below?.at ?? Infinity));
  const inStep = between.find((at) => at - start === above?.shift || at - start === below?.shift);
  const fenced = (above && below) || block.length > 2;
  return inStep ?? (between.length === 1 && fenced ? between[0] : undefined);
}

/** One file of a packet, as it is on disk. */
export interface LiveFile {
  bytes: Uint8Array;
  /** Whether the slice's tag still names a stored snapshot that holds its lines. */
  hasSnapshot(slice: Slice): boolean;
  /** Where lines of a slice stand now; `undefined` when their text has changed. */
  locate(slice: Slice, range: LineRange): LineRange | undefined;
}

/** Gives `undefined` where `work` fails with one of these codes. */
function unless<T>(codes: readonly string[], work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof KerfError && codes.includes(error.code)) return undefined;
    throw error;
  }
}

/** A slice's lines with any hidden keys put back. */
interface SentSlice {
  sent: string[];
  /** Its whole file as it was then, if that is still stored. */
  snapshot: Version | undefined;
  /** It stands on disk where it stood. */
  inPlace: boolean;
}

function asSent(slice: Slice, stored: Version | undefined, now: Version): SentSlice {
  const first = slice.start_line - 1;
  const sent = (linesOf(slice) ?? []).map((line, index) => {
    const original = (stored ?? now).lines[first + index];
    if (original !== undefined && isRedactionOf(line, original)) return original;
    // Other slicers leave a byte order mark in the first line.
    return first + index ? line : line.replace(/^\uFEFF/, "");
  });
  const snapshot = stored && standsAt(stored.lines, sent, first) ? stored : undefined;
  return { sent, snapshot, inPlace: standsAt(now.lines, sent, first) };
}

function openLiveFile(root: string, file: string): LiveFile | undefined {
  const path = insideRoot(root, file);
  const bytes = unless(["file_not_found", "not_a_file"], () => readProjectFile(root, path));
  if (!bytes) return undefined;
  const now = versionOf(linesIn(bytes));
  const snapshots = new Map<string, Version | undefined>();
  const snapshotOf = (tag: string): Version | undefined =>
    snapshots.getOrInsertComputed(tag, () => {
      const snapshot = unless(["unknown_tag"], () => loadSnapshot(root, path, tag));
      return snapshot && versionOf(linesIn(snapshot.bytes));
    });
  const pasts = new Map<Slice, SentSlice>();
  const pastOf = (slice: Slice): SentSlice =>
    pasts.getOrInsertComputed(slice, () => asSent(slice, slice.tag === null ? undefined : snapshotOf(slice.tag), now));
  return {
    bytes,
    hasSnapshot: (slice) => pastOf(slice).snapshot !== undefined,
    locate(slice, range) {
      const { sent, snapshot, inPlace } = pastOf(slice);
      if (inPlace) return range;
      const old = snapshot ?? versionOf(sent);
      const first = snapshot ? 1 : slice.start_line;
      const [start, end] = [range.start - first, range.end - first];
      const at = follow(old, now, { start, end }, snapshot !== undefined);
      if (at !== undefined) return { start: at + 1, end: at + 1 + end - start };
      return standsAt(now.lines, old.lines.slice(start, end + 1), range.start - 1) ? range : undefined;
    },
  };
}

/** Reads each file once. A file that is gone gives `undefined`. */
export function liveFiles(root: string): (file: string) => LiveFile | undefined {
  const opened = new Map<string, LiveFile | undefined>();
  return (file) => opened.getOrInsertComputed(file, () => openLiveFile(root, file));
}
