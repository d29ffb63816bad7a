/**
 * Settles writes that were killed, going by what their files hold now.
 *
 * A write that had changed no file is dropped, and one that had begun is
 * finished. If someone has changed one of its files since, it is taken back
 * instead, by the merge that `undo` uses, so that their work stays.
 */
import { join } from "node:path";
import { isOccupied } from "../host/fs/entries.ts";
import { withLock } from "../host/fs/lock.ts";
import { exists, isWithin, type Workspace } from "../host/fs/workspace.ts";
import { workTreeOf } from "../host/git/work-tree.ts";
import { moveStateFile, removeStateFile } from "../host/state/state-files.ts";
import { formatPath } from "../model/address.ts";
import { asKerfError } from "../model/errors.ts";
import { closeJournal, isOfRoot, newerJournal, readJournal, type Change, type Journal } from "./journal.ts";
import { pendingJournals } from "./pending.ts";
import { applyChanges, draftOf, exceptFor, progressOf, removeDrafts, takeBack, Unfinished } from "./transaction.ts";

/** Gives what became of the write, as a phrase. */
function settle(journal: Journal, file: string): string {
  // Fails, before any file is touched, where a sandbox would keep us from closing the journal.
  moveStateFile(file, file);
  const unreached = new Set(journal.changes.filter(({ path }) => isOccupied(journal.root, draftOf(journal, path))));
  removeDrafts(journal);
  const found = journal.changes.map((change) => progressOf(journal, change));
  const begun = found.filter(({ state }) => state === "after" || state === "torn").map(({ change }) => change);
  const others = found.filter(({ state }) => state === "other");
  if (begun.length > 0 && others.length === 0) {
    const rest = found.filter(({ state }) => state !== "after").map(({ change, now }) => ({ ...change, before: now }));
    const touched: Change[] = [];
    try {
      applyChanges(journal, rest, touched);
      closeJournal(file);
      return `has now been completed (to take it back: kerf undo ${journal.id})`;
    } catch (error) {
      const paths = new Set(touched.map(({ path }) => path));
      const left = takeBack(journal, [
        ...new Set([...begun, ...journal.changes.filter(({ path }) => paths.has(path))]),
      ]);
      removeStateFile(file);
      return `was taken back, as it could not be completed (${asKerfError(error).message})${exceptFor(left)}`;
    }
  }
  const reached = others.filter(({ change }) => change.after && !unreached.has(change));
  if (begun.length > 0 && begun.length + reached.length === found.length) {
    closeJournal(file);
    return `had already reached all of its files (to take it back: kerf undo ${journal.id})`;
  }
  const changedSince = others.map(({ change }) => change).filter((change) => !unreached.has(change));
  const left = takeBack(journal, [...begun, ...changedSince]);
  removeStateFile(file);
  return `was taken back${exceptFor(left)}`;
}

/** The pending journals whose files may lie under this root. */
function journalsAround(root: string): { file: string; owner: string }[] {
  return pendingJournals().flatMap((file) => {
    const journal = readJournal(file);
    if (!journal || "newerFormat" in journal) return isOfRoot(file, root) ? [{ file, owner: root }] : [];
    const overlaps = isWithin(root, journal.root) || isWithin(journal.root, root);
    return overlaps || !exists(journal.root) ? [{ file, owner: journal.root }] : [];
  });
}

function recoverOne(file: string, note: Workspace["note"]): void {
  // A write that was only running has closed its journal by the time that we hold the lock.
  if (!exists(file)) return;
  const journal = readJournal(file);
  if (journal && "newerFormat" in journal) throw newerJournal("an unfinished write", journal.newerFormat);
  if (journal) return note(`write ${journal.id} was interrupted and ${settle(journal, file)}`);
  removeStateFile(file);
  note("a write was interrupted and its journal is damaged; check the files with: kerf diff");
}

export async function recover({ root, confined, note }: Workspace): Promise<void> {
  for (const { file, owner } of journalsAround(root)) {
    // A write in a folder above the repository has files that a confined command may not name.
    const isOuter = confined && !isWithin(workTreeOf(root) ?? root, owner);
    const tell = isOuter ? () => note("a write above the root was interrupted and has been settled") : note;
    try {
      if (exists(owner)) await withLock(owner, note, () => recoverOne(file, tell));
      else removeStateFile(file);
    } catch (error) {
      if (!exists(owner)) continue; // Its tree is gone, so nothing depends on it.
      const { code, message } = asKerfError(error);
      if (code === "locked") throw error;
      throw new Unfinished(
        "io_error",
        `an interrupted write could not be settled: ${isOuter ? "it was made above the root" : message}`,
        {
          hint: `Run any kerf command where it may write the files and ${formatPath(join(file, ".."))}`,
        },
      );
    }
  }
}

/** Runs `action` holding the root's lock, with no write of an earlier holder left half done. */
export async function exclusively<T>(workspace: Workspace, action: () => Promise<T>): Promise<T> {
  const isClear = (): boolean => journalsAround(workspace.root).every(({ owner }) => !exists(owner));
  for (;;) {
    const done = await withLock(workspace.root, workspace.note, async () => isClear() && { result: await action() });
    if (done) return done.result;
    await recover(workspace);
  }
}
