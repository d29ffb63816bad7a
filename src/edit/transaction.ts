/**
 * Makes the changes of one write all or nothing.
 *
 * The journal is stored first, then every draft, and only then does any file
 * change, mostly by renames that need no space. A failure takes back what was
 * done; a kill leaves the journal for `recovery.ts`.
 */
import { dirname, join } from "node:path";
import { formatPath } from "../core/address.ts";
import { asKerfError, KerfError, systemCode } from "../core/errors.ts";
import { contentHash } from "../core/hash.ts";
import {
  missingFolders,
  needsOverwrite,
  overwriteFile,
  promoteDraft,
  readEntry,
  removeEmptyFolders,
  removeEntry,
  sameEntry,
  stageEntry,
} from "../host/entries.ts";
import { removeStateFile } from "../host/state-files.ts";
import { writableState } from "../host/state.ts";
import { closeJournal, openJournal, type Change, type Journal } from "./journal.ts";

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

/** Changes each entry from `before` to `after`. Each change is added to `begun` just before its entry is touched. */
export function applyChanges(journal: Journal, changes: readonly Change[], begun: Change[] = []): void {
  const { root } = journal;
  const befores = new Map(changes.map(({ path, before }) => [path, before]));
  const inPlace = new Set(changes.filter(({ path, before, after }) => before && after && needsOverwrite(root, path)));
  try {
    for (const change of changes) {
      const { path, after, from } = change;
      if (!after || inPlace.has(change)) continue;
      const original = from !== undefined && sameEntry(befores.get(from), after) ? from : undefined;
      storing(formatPath(path), () => stageEntry(root, { draft: draftOf(journal, path), path, original }, after));
    }
    // Other programs do not take our lock, so look once more, as late as possible.
    const raced = changes.find(({ path, before }) => !sameEntry(readEntry(root, path), before));
    if (raced) {
      throw new KerfError("conflict", `another program changed ${formatPath(raced.path)} during the write`, {
        hint: "Send the same command again",
      });
    }
    // What can still run out of space goes first, and what destroys goes last.
    const rank = (change: Change): number => (inPlace.has(change) ? 0 : change.after ? 1 : 2);
    for (const change of changes.toSorted((a, b) => rank(a) - rank(b))) {
      const { path, after } = change;
      begun.push(change);
      storing(formatPath(path), () => {
        if (!after) removeEntry(root, path);
        else if (inPlace.has(change)) overwriteFile(root, path, after.bytes);
        else promoteDraft(root, draftOf(journal, path), path);
      });
    }
  } finally {
    removeDrafts(journal);
  }
}

/** Puts these entries back as they were before the write, whatever they hold now. */
export function takeBack(journal: Journal, changes: readonly Change[]): void {
  const back = changes.map(({ path, before }) => ({ path, before: readEntry(journal.root, path), after: before }));
  applyChanges(
    journal,
    back.filter(({ before, after }) => !sameEntry(before, after)),
  );
  removeEmptyFolders(journal.root, journal.folders);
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
export function commit(root: string, changes: Change[], undoes?: string): string {
  const state = writableState();
  if (state === undefined) {
    throw new KerfError("io_error", "there is nowhere to keep the journal", {
      hint: "Set KERF_CACHE_DIR to a writable directory",
    });
  }
  const folders = [...new Set(changes.flatMap(({ path }) => missingFolders(root, path)))];
  const [journal, file] = storing(`the journal in ${formatPath(state)}`, () =>
    openJournal(state, { root, changes, folders }, undoes),
  );
  const begun: Change[] = [];
  try {
    applyChanges(journal, changes, begun);
    closeJournal(file);
    return journal.id;
  } catch (error) {
    try {
      takeBack(journal, begun);
      removeStateFile(file);
    } catch (second) {
      const causes = [error, second].map((cause) => asKerfError(cause).message).join(", and then ");
      throw new Unfinished("io_error", `write ${journal.id} stopped halfway: ${causes}`, {
        hint: "Remove the cause; the next kerf command then finishes the write or takes it back",
      });
    }
    throw error;
  }
}
