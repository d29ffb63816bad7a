/**
 * Reads and replaces the directory entries that a write changes.
 *
 * New content is staged in a draft beside its file and renamed over it, so no
 * reader sees a part. A file that a rename would harm, by parting it from its
 * hard links or its owner, is overwritten in place instead.
 */
import {
  accessSync,
  closeSync,
  constants,
  fchmodSync,
  fchownSync,
  fsyncSync,
  ftruncateSync,
  linkSync,
  lstatSync,
  mkdirSync,
  openSync,
  readlinkSync,
  renameSync,
  rmdirSync,
  symlinkSync,
  unlinkSync,
  type Stats,
} from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import { formatPath } from "../../model/address.ts";
import { KerfError, systemCode } from "../../model/errors.ts";
import { gitDirectory } from "../git/work-tree.ts";
import { writeAll } from "../process/output.ts";
import { readExtendedAttributes, setExtendedAttributes, type ExtendedAttributes } from "./extended-attributes.ts";
import { fileHolds, readProjectFile } from "./files.ts";
import { hardLinkIdentity } from "./hard-links.ts";
import { spelledAsOnDisk } from "./spelling.ts";
import { exists, insideRoot, isWithin, realLocation } from "./workspace.ts";

export interface Entry {
  /** A file's content, or the text of a symbolic link. */
  bytes: Uint8Array;
  link: boolean;
  /** Permission bits. A new file has none, and takes the user's default. */
  mode?: number;
  /** With the ACL. A new file has none, and takes what its folder hands down. */
  attributes?: ExtendedAttributes;
}

export interface WritablePath {
  /** As kerf prints it. */
  shown: string;
  /** The directory entry that it names: links are resolved in its folders, but not at its end. */
  entry: string;
  /** Where its content is: every link is resolved. */
  content: string;
}

/** Throws unless the path, and all that it leads through, is inside the root and outside git's own files. */
export function writablePath(root: string, typed: string): WritablePath {
  if (typed === "" || typed.endsWith("/") || typed.includes("\0") || !typed.isWellFormed()) {
    throw new KerfError("invalid_edit", `${JSON.stringify(typed)} is not the name of a file`, {
      hint: "Give the whole path from the root, with the file's name",
    });
  }
  const shown = insideRoot(root, typed);
  const content = realLocation(join(root, shown));
  const entry = join(realLocation(join(root, insideRoot(root, dirname(shown)))), basename(shown));
  const git = gitDirectory(root);
  const isGits = (path: string): boolean => /\/\.git(\/|$)/i.test(path) || (git !== undefined && isWithin(git, path));
  if ([`/${shown}`, entry, content].some(isGits)) {
    throw new KerfError("protected_path", `${formatPath(shown)} is one of git's own files`, {
      hint: "Change it with a git command",
      details: { path: shown },
    });
  }
  // The text of a link may spell its target in another case.
  const fromRoot = (path: string): string =>
    path === join(root, shown) ? shown : spelledAsOnDisk(root, relative(root, path));
  return { shown, entry: fromRoot(entry), content: fromRoot(content) };
}

/** Throws where it may not look: a file behind a closed folder must not pass for deleted. */
function statsOf(absolute: string): Stats | undefined {
  try {
    return lstatSync(absolute, { throwIfNoEntry: false });
  } catch (error) {
    if (systemCode(error) === "ENOTDIR") return undefined;
    throw error;
  }
}

export function isOccupied(root: string, path: string): boolean {
  return exists(join(root, path));
}

/** Throws `not_a_file` for a directory or a device. */
export function readEntry(root: string, path: string): Entry | undefined {
  const stats = statsOf(join(root, path));
  if (stats?.isSymbolicLink()) return { bytes: readlinkSync(join(root, path), "buffer"), link: true };
  return (
    stats && {
      bytes: readProjectFile(root, path),
      link: false,
      mode: stats.mode & 0o7777,
      attributes: readExtendedAttributes(join(root, path)),
    }
  );
}

/** Whether the path holds this entry now. The content is read last, so that little can happen after it. */
export function holdsEntry(root: string, path: string, entry: Entry | undefined): boolean {
  const stats = statsOf(join(root, path));
  if (!stats || !entry) return !stats && !entry;
  if (entry.link) return stats.isSymbolicLink() && readlinkSync(join(root, path), "buffer").equals(entry.bytes);
  return stats.isFile() && stats.size === entry.bytes.length && fileHolds(root, path, entry.bytes);
}

export function sameEntry(a: Entry | undefined, b: Entry | undefined): boolean {
  return a && b ? a.link === b.link && Buffer.compare(a.bytes, b.bytes) === 0 : a === b;
}

/** Whether we could not give a new file this one's owner and group. */
export function hasOtherOwner(root: string, path: string): boolean {
  const stats = statsOf(join(root, path));
  const uid = process.getuid?.();
  if (!stats?.isFile() || uid === 0) return false;
  return stats.uid !== uid || !(stats.gid === process.getgid?.() || process.getgroups?.().includes(stats.gid));
}

export function needsOverwrite(root: string, path: string): boolean {
  return hardLinkIdentity(root, path) !== undefined || hasOtherOwner(root, path);
}

/** The folders above a path that do not exist yet, outermost first. */
export function missingFolders(root: string, path: string): string[] {
  const folder = dirname(path);
  return folder === "." || exists(join(root, folder)) ? [] : [...missingFolders(root, folder), folder];
}

/** A file with no write permission is refused even for the superuser, since someone meant it to stay as it is. */
export function checkWritable(root: string, path: string): void {
  const folder = dirname(missingFolders(root, path)[0] ?? path);
  if (!lstatSync(join(root, folder)).isDirectory()) {
    throw new KerfError("file_exists", `${formatPath(folder)} is a file, so it cannot hold ${formatPath(path)}`, {
      hint: "Choose another path",
    });
  }
  for (const part of [path, folder]) {
    const stats = statsOf(join(root, part));
    if (!stats || stats.isSymbolicLink() || (stats.mode & 0o222 && mayWrite(join(root, part)))) continue;
    throw new KerfError("read_only", `${part === path ? "" : "the folder of "}${formatPath(path)} is read-only`, {
      hint: "If it is meant to change, make it writable first (chmod u+w)",
      details: { path },
    });
  }
}

function succeeds(action: () => void): boolean {
  try {
    action();
    return true;
  } catch (error) {
    if (systemCode(error) === undefined) throw error;
    return false;
  }
}

function mayWrite(absolute: string): boolean {
  return succeeds(() => accessSync(absolute, constants.W_OK));
}

/** With `original`, a file of this same content, the draft is a hard link to it where that is possible. */
export function stageEntry(
  root: string,
  paths: { draft: string; path: string; original?: string },
  entry: Entry,
): void {
  const [draft, path, { original }] = [join(root, paths.draft), join(root, paths.path), paths];
  mkdirSync(dirname(draft), { recursive: true });
  if (entry.link) return symlinkSync(Buffer.from(entry.bytes), draft);
  if (original !== undefined && succeeds(() => linkSync(join(root, original), draft))) return;
  const old = statsOf(path);
  const descriptor = openSync(draft, "wx", entry.mode === undefined ? 0o666 : 0o600);
  try {
    writeAll(descriptor, entry.bytes);
    const made = lstatSync(draft);
    if (old && (old.uid !== made.uid || old.gid !== made.gid)) fchownSync(descriptor, old.uid, old.gid);
    if (entry.attributes) setExtendedAttributes(draft, entry.attributes);
    if (entry.mode !== undefined && entry.mode !== (lstatSync(draft).mode & 0o7777)) fchmodSync(descriptor, entry.mode);
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

export function promoteDraft(root: string, draft: string, path: string): void {
  renameSync(join(root, draft), join(root, path));
}

export function overwriteFile(root: string, path: string, bytes: Uint8Array): void {
  const descriptor = openSync(join(root, path), constants.O_WRONLY | constants.O_NOFOLLOW);
  try {
    writeAll(descriptor, bytes);
    ftruncateSync(descriptor, bytes.length);
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

export function removeEntry(root: string, path: string): void {
  if (exists(join(root, path))) unlinkSync(join(root, path));
}

/** Innermost first. One that holds anything stays. */
export function removeEmptyFolders(root: string, folders: readonly string[]): void {
  for (const folder of folders.toSorted((a, b) => b.length - a.length)) {
    const absolute = join(root, folder);
    if (isWithin(root, absolute) && realLocation(absolute) === absolute) succeeds(() => rmdirSync(absolute));
  }
}
