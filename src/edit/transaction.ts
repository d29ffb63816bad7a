/**
 * Makes the changes of one write all or nothing.
 *
 * The journal is stored first, then every draft, and only then does any file
 * change, mostly by renames that need no space. A failure takes back what was
 * done; a kill or a power cut leaves the journal for `recovery.ts`, so each step
 * is flushed to the disk before the next begins.
 */
import { dirname, join } from "node:path";
import {
  hasOtherOwner,
  holdsEntry,
  isOccupied,
  missingFolders,
  needsOverwrite,
  overwriteFile,
  promoteDraft,
  readEntry,
  removeEmptyFolders,
  removeEntry,
  sameEntry,
  stageEntry,
  writablePath,
  type Entry,
} from "../host/fs/entries.ts";
import { flush } from "../host/fs/flush.ts";
import { linkedFromOutside } from "../host/fs/hard-links.ts";
import { foldName, spelledAsOnDisk } from "../host/fs/spelling.ts";
import type { Workspace } from "../host/fs/workspace.ts";
import { committedBlobs } from "../host/git/paths.ts";
import { removeStateFile } from "../host/state/state-files.ts";
import { writableState } from "../host/state/state.ts";
import { formatPath } from "../model/address.ts";
import { asKerfError, KerfError, systemCode } from "../model/errors.ts";
import { contentHash } from "../text/hash.ts";
import { closeJournal, openJournal, type Change, type Journal } from "./journal.ts";
import { revertContent } from "./revert.ts";

export function draftOf({ id }: Journal, path: string): string {
  return join(dirname(path), `.kerf-${id}-${contentHash(path).slice(0, 16)}.tmp`);
}

export function removeDrafts(journal: Journal): void {
  for (const { path } of journal.changes) removeEntry(journal.root, draftOf(journal, path));
}

const CAUSES: Readonly<Record<string, string>> = {
  ENOSPC: "the disk is full",
  EDQUOT: "the disk quota is used up",
  EFBIG: "the file size limit was reached",
  EACCES: "permission denied",
  EPERM: "permission denied",
  EROFS: "the file system is read-only",
};

function storing<T>(what: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    const code = systemCode(error);
    if (code === undefined) throw error;
    throw new KerfError("io_error", `cannot write ${what}: ${CAUSES[code] ?? code}`, {
      hint: "Check free space and permissions, then send the same command again",
    });
  }
}

function checkUnchanged(root: string, { path, before }: Change): void {
  if (holdsEntry(root, path, before)) return;
  throw new KerfError("conflict", `another program changed ${formatPath(path)} during the write`, {
    hint: "Send the same command again",
  });
}

/** Each new path with the one that must go first: Button.tsx with button.tsx, on a disk that ignores case. */
function namesInTheWay(root: string, changes: readonly Change[]): Map<string, string> {
  const leaving = new Set(changes.filter(({ after }) => !after).map(({ path }) => path));
  const alike = new Set([...leaving].map(foldName));
  const arriving = changes.filter(({ path, before }) => !before && alike.has(foldName(path)));
  const occupants = arriving.map(({ path }) => [path, spelledAsOnDisk(root, path)] as const);
  return new Map(occupants.filter(([, occupant]) => leaving.has(occupant)));
}

/** Overwriting would change these files outside the root too, so they are replaced, which ends their links. */
function filesToUnlink(root: string, edited: readonly string[]): Set<string> {
  const shared = linkedFromOutside(root, edited);
  const foreign = [...shared].find((path) => hasOtherOwner(root, path));
  if (foreign === undefined) return shared;
  throw new KerfError("read_only", `${formatPath(foreign)} has another owner, and a hard link outside the root`, {
    hint: "Replace it with a copy of your own first",
    details: { path: foreign },
  });
}

/**
 * Changes each entry from `before` to `after`. Each change is added to `begun` just before its entry is touched.
 * Gives the files that were parted from their hard links.
 */
export function applyChanges(journal: Journal, changes: readonly Change[], begun: Change[] = []): string[] {
  const { root } = journal;
  const befores = new Map(changes.map(({ path, before }) => [path, before]));
  const edited = changes.filter(({ before, after }) => before && after).map(({ path }) => path);
  const unlinked = filesToUnlink(root, edited);
  const inPlace = new Set(edited.filter((path) => !unlinked.has(path) && needsOverwrite(root, path)));
  const inTheWay = namesInTheWay(root, changes);
  const folders = [...changes.map(({ path }) => path), ...journal.folders].map((path) => join(root, dirname(path)));
  const flushFolders = (): void => storing("the changed folders", () => flush(folders));
  try {
    for (const { path, after, from } of changes) {
      if (!after || inPlace.has(path)) continue;
      const original = from !== undefined && sameEntry(befores.get(from), after) ? from : undefined;
      storing(formatPath(path), () => stageEntry(root, { draft: draftOf(journal, path), path, original }, after));
    }
    flushFolders();
    // Other programs do not take our lock. Looking at all files first spares most conflicts a rollback.
    for (const change of changes) if (!inTheWay.has(change.path)) checkUnchanged(root, change);
    // What can still run out of space goes first, and what destroys goes last, unless its name is needed.
    const rank = ({ path, after }: Change): number => (inPlace.has(path) ? 0 : inTheWay.has(path) ? 3 : after ? 1 : 2);
    for (const change of changes.toSorted((a, b) => rank(a) - rank(b))) {
      const { path, after } = change;
      const draft = draftOf(journal, path);
      checkUnchanged(root, change);
      begun.push(change);
      storing(formatPath(path), () => {
        if (!after) removeEntry(root, path);
        else if (inPlace.has(path)) overwriteFile(root, path, after.bytes);
        else promoteDraft(root, draft, path);
      });
    }
    flushFolders();
    return [...unlinked];
  } finally {
    removeDrafts(journal);
  }
}

/** What one of a write's paths holds now. After a move from a.ts to A.ts, a.ts holds nothing, whatever the disk says. */
export function entryNow({ root, changes }: Journal, path: string): Entry | undefined {
  const { entry } = writablePath(root, path);
  const respelled = entry !== path && foldName(entry) === foldName(path);
  if (respelled && changes.some((change) => change.path === entry)) return undefined;
  // Some disks store a name in another Unicode form than it was given in.
  if (entry.normalize() === path.normalize()) return readEntry(root, path);
  const problem = respelled ? `is now spelled ${formatPath(entry)}` : "lies in a folder that has become a link";
  throw new KerfError("conflict", `${formatPath(path)} ${problem}`, { hint: "Restore it first" });
}

/** An overwrite that was cut short leaves each byte from one content or the other. */
function isTorn({ bytes }: Entry, { before, after }: Change): boolean {
  if (!before || !after || bytes.length < Math.min(before.bytes.length, after.bytes.length)) return false;
  return bytes.every((byte, at) => byte === before.bytes[at] || byte === after.bytes[at]);
}

export interface Progress {
  change: Change;
  now?: Entry;
  /** `other` is someone else's doing. */
  state: "before" | "after" | "torn" | "other";
}

export function progressOf(journal: Journal, change: Change): Progress {
  let now: Entry | undefined;
  try {
    now = entryNow(journal, change.path);
  } catch (error) {
    if (!(error instanceof KerfError) || error.code === "io_error") throw error;
    return { change, state: "other" }; // The path has become a folder, or leads somewhere else.
  }
  if (sameEntry(now, change.before)) return { change, now, state: "before" };
  if (sameEntry(now, change.after)) return { change, now, state: "after" };
  return {
    change,
    now,
    state: now && needsOverwrite(journal.root, change.path) && isTorn(now, change) ? "torn" : "other",
  };
}

/**
 * Takes these changes back. What someone has saved on top of one stays, by the merge that `undo` uses; where that
 * fails the file is left as found, and its path is given.
 */
export function takeBack(journal: Journal, changes: readonly Change[]): string[] {
  const left: string[] = [];
  const back = changes.flatMap((change): Change[] => {
    const { path, before, after } = change;
    const { now, state } = progressOf(journal, change);
    if (state !== "other") return [{ path, before: now, after: before }];
    const bytes =
      before && after && now && !now.link ? revertContent(before.bytes, after.bytes, now.bytes).bytes : undefined;
    if (now && bytes) return [{ path, before: now, after: { ...now, bytes } }];
    left.push(path);
    return [];
  });
  const needed = back.filter(({ before, after }) => !sameEntry(before, after));
  // Someone else's file may have taken a name in another spelling.
  const freed = namesInTheWay(journal.root, needed);
  const taken = needed.filter(({ path, before }) => !before && !freed.has(path) && isOccupied(journal.root, path));
  applyChanges(
    journal,
    needed.filter((change) => !taken.includes(change)),
  );
  removeEmptyFolders(journal.root, journal.folders);
  return [...left, ...taken.map(({ path }) => path)];
}

/** Ends the sentence "the write was taken back". */
export function exceptFor(left: readonly string[]): string {
  return left.length > 0 ? `; check ${left.map(formatPath).join(", ")}, changed since and left as found` : "";
}

/** A failure after which files may differ, so that it must not be reported as "nothing was written". */
export class Unfinished extends KerfError {}

/** Runs all that leads up to a commit, so that each failure says first what state the files are in. */
export async function allOrNothing<T>(action: () => Promise<T>): Promise<T> {
  try {
    return await action();
  } catch (error) {
    if (error instanceof Unfinished) throw error;
    const { code, message, extras } = asKerfError(error);
    throw new KerfError(code, `nothing was written: ${message}`, extras);
  }
}

/** Gives the write's id. The caller holds the root's lock. */
export function commit({ root, session, note }: Workspace, planned: readonly Change[], undoes?: string): string {
  const state = writableState();
  if (state === undefined) {
    throw new KerfError("io_error", "there is nowhere to keep the journal", {
      hint: "Set KERF_CACHE_DIR to a writable directory",
    });
  }
  const heads = committedBlobs(
    root,
    planned.map(({ path }) => path),
  );
  const changes = planned.map((change) => ({ ...change, head: heads.get(change.path) ?? null }));
  const folders = [...new Set(changes.flatMap(({ path }) => missingFolders(root, path)))];
  const [journal, file] = storing(`the journal in ${formatPath(state)}`, () =>
    openJournal(state, { root, changes, folders, session: session && contentHash(session) }, undoes),
  );
  const begun: Change[] = [];
  try {
    const unlinked = applyChanges(journal, changes, begun);
    closeJournal(file);
    if (unlinked[0] !== undefined) {
      const files = formatPath(unlinked[0]) + (unlinked.length > 1 ? ` and ${unlinked.length - 1} more` : "");
      note(
        `${files} had a hard link outside the root; only the name that you wrote has changed, and it is now a separate file`,
      );
    }
    return journal.id;
  } catch (error) {
    let left: string[];
    try {
      left = takeBack(journal, begun);
      removeStateFile(file);
    } catch (second) {
      const causes = [error, second].map((cause) => asKerfError(cause).message).join(", and then ");
      throw new Unfinished("io_error", `write ${journal.id} stopped halfway: ${causes}`, {
        hint: "Remove the cause; the next kerf command then finishes the write or takes it back",
      });
    }
    if (left.length === 0) throw error;
    const { code, message } = asKerfError(error);
    throw new Unfinished(code, `${message}, so the write was taken back${exceptFor(left)}`, {
      hint: "Read those files, which may hold their part of the write, before you send the rest again",
    });
  }
}
