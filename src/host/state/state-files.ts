/**
 * Files in the state directory that several processes use at once, without a lock, and the bounds on their number.
 *
 * A file appears whole, and then only grows by single appends, which the system keeps apart.
 */
import {
  appendFileSync,
  closeSync,
  constants,
  existsSync,
  fstatSync,
  linkSync,
  lstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  renameSync,
  rmSync,
  statSync,
  unlinkSync,
  utimesSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { systemCode, unlessRefused } from "../../model/errors.ts";
import { writeStateFile } from "./state.ts";

/** A greater length may come of damage, so it is checked before room is made for it. */
const TRUSTED_BYTES = 2 ** 20;
const MAX_OPEN_FILES = 16;

/** `undefined` when it is absent or a sandbox hides it. */
export function readStateFile(path: string): Buffer | undefined {
  return unlessRefused(() => (existsSync(path) ? readFileSync(path) : undefined));
}

/** A command reads many parts of a few files. */
const opened = new Map<string, number>();

/** Only then does a file that was removed meanwhile give its room back. */
export function closeStateFiles(): void {
  for (const descriptor of opened.values()) closeSync(descriptor);
  opened.clear();
}

/** For a file that is never replaced. `undefined` unless it has all of those bytes. */
export function readStatePart(file: string, start: number, length: number): Buffer | undefined {
  return unlessRefused(() => {
    if (opened.size >= MAX_OPEN_FILES && !opened.has(file)) closeStateFiles();
    const descriptor = opened.getOrInsertComputed(file, () =>
      openSync(file, constants.O_RDONLY | constants.O_NONBLOCK),
    );
    if (length > TRUSTED_BYTES && fstatSync(descriptor).size < start + length) return undefined;
    const bytes = Buffer.allocUnsafeSlow(length);
    return readSync(descriptor, bytes, 0, length, start) === length ? bytes : undefined;
  });
}

/** Empty when the directory is absent or a sandbox hides it. */
export function listStateFiles(directory: string): string[] {
  return unlessRefused(() => (existsSync(directory) ? readdirSync(directory) : [])) ?? [];
}

function inDirectory(path: string, action: () => void): void {
  if (!existsSync(dirname(path))) mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  action();
}

export function appendStateFile(path: string, content: string | Uint8Array): void {
  inDirectory(path, () => appendFileSync(path, content, { mode: 0o600 }));
}

export function moveStateFile(from: string, to: string): void {
  inDirectory(to, () => renameSync(from, to));
}

/** Gives `false`, and changes nothing, when another process made the file first. */
export function createStateFile(path: string, content: Uint8Array[]): boolean {
  const draft = `${path}.${process.pid}.new`;
  writeStateFile(draft, content);
  try {
    linkSync(draft, path);
  } catch (error) {
    if (systemCode(error) !== "EEXIST") {
      renameSync(draft, path); // This file system has no hard links.
      return true;
    }
    unlinkSync(draft);
    return false;
  }
  unlinkSync(draft);
  return true;
}

export function touchStateFile(path: string): void {
  const now = new Date();
  utimesSync(path, now, now);
}

export function removeStateFile(path: string): void {
  rmSync(path, { force: true });
}

export interface Bounds {
  bytes: number;
  files: number;
  days: number;
}

export const DAY_MS = 86_400_000;
const GROWTH_FILE = ".growth";
const GROWTH_UNIT_BYTES = 32 * 1024;
const UNITS_BETWEEN_SWEEPS = 512;

/** Counts a new file of this size, and says whether the directory has grown or aged enough to be worth a sweep. */
export function sweepIsDue(directory: string, addedBytes: number): boolean {
  const path = join(directory, GROWTH_FILE);
  const { size = 0, mtimeMs = Date.now() } = statSync(path, { throwIfNoEntry: false }) ?? {};
  const units = 1 + Math.floor(addedBytes / GROWTH_UNIT_BYTES);
  const due = size + units >= UNITS_BETWEEN_SWEEPS || Date.now() - mtimeMs > DAY_MS;
  if (due) removeStateFile(path);
  else appendStateFile(path, ".".repeat(units));
  return due;
}

/** Removes the least recently changed files until the bounds hold, and gives the names that are left. */
export function sweep(directory: string, bounds: Bounds, spare: (name: string) => boolean = () => false): string[] {
  const newestFirst = listStateFiles(directory)
    .flatMap((name) => {
      const stats = statSync(join(directory, name), { throwIfNoEntry: false });
      return stats?.isFile() && name !== GROWTH_FILE ? [{ name, size: stats.size, time: stats.mtimeMs }] : [];
    })
    .sort((a, b) => b.time - a.time);
  const kept: string[] = [];
  let bytes = 0;
  for (const { name, size, time } of newestFirst) {
    bytes += size;
    const within = bytes <= bounds.bytes && kept.length < bounds.files && Date.now() - time <= bounds.days * DAY_MS;
    if (within || spare(name)) kept.push(name);
    else removeStateFile(join(directory, name));
  }
  return kept;
}

/** The bytes of its files, without following links. What cannot be read, or has just gone, counts as nothing. */
export function bytesUnder(path: string): number {
  try {
    const stats = lstatSync(path);
    return stats.isDirectory()
      ? readdirSync(path).reduce((sum, name) => sum + bytesUnder(join(path, name)), 0)
      : stats.size;
  } catch (error) {
    if (systemCode(error) === undefined) throw error;
    return 0;
  }
}
