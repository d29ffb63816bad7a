/**
 * Takes a recorded write back, keeping whatever has changed since.
 *
 * An undo is a write with an id of its own, so undoing it does the work again.
 * Without an id, undo passes over undos and what they took back, and so walks
 * back through the caller's writes one at a time. It never guesses: a write of
 * another session, or one that has been committed, must be named.
 */
import {
  newerJournal,
  pastWrites,
  readJournal,
  type Change,
  type Journal,
  type PastWrite,
} from "../../edit/journal.ts";
import { linesOf } from "../../edit/layout.ts";
import { exclusively } from "../../edit/recovery.ts";
import { revertContent } from "../../edit/revert.ts";
import { checkOutlines, parserOf } from "../../edit/structure.ts";
import { allOrNothing, commit, entryNow } from "../../edit/transaction.ts";
import { removeEmptyFolders, sameEntry, type Entry } from "../../host/fs/entries.ts";
import type { Workspace } from "../../host/fs/workspace.ts";
import { blobHolds, committedBlobs } from "../../host/git/paths.ts";
import { formatPath } from "../../model/address.ts";
import { KerfError } from "../../model/errors.ts";
import type { Budget } from "../../text/budget.ts";
import { contentHash } from "../../text/hash.ts";
import { diffLines } from "../../text/line-diff.ts";
import { checkedChanges, conflictIn, fileExists, type FilePlan } from "./plan.ts";
import { refuse, type FileFailure } from "./refusal.ts";
import type { Done } from "./report.ts";

/** The writes that are still in force, newest first. */
function writesInForce(past: readonly PastWrite[]): PastWrite[] {
  const undone = new Set<string>();
  return past.filter(({ id, undoes }) => {
    if (undone.has(id)) return false;
    if (undoes !== undefined) undone.add(undoes);
    return undoes === undefined;
  });
}

function unknownWrite(root: string, problem: string): KerfError {
  const recent = pastWrites(root)
    .slice(0, 5)
    .map((write) => write.id);
  return new KerfError("unknown_write", `${problem} in ${formatPath(root)}`, {
    hint:
      recent.length > 0 ? `The latest ids, newest first: ${recent.join(", ")}` : "Check that this is the write's root",
    details: { recent },
  });
}

function journalOf(root: string, { id, file }: PastWrite): Journal {
  const journal = readJournal(file);
  if (!journal) throw unknownWrite(root, `the record of write ${id} is damaged`);
  if ("newerFormat" in journal) throw newerJournal(`write ${id}`, journal.newerFormat);
  return { ...journal, root };
}

function namedWrite(root: string, id: string): Journal {
  const found = pastWrites(root).find((write) => write.id === id.toLowerCase());
  if (!found) throw unknownWrite(root, `there is no write ${id}`);
  return journalOf(root, found);
}

/** A path whose committed version is no longer the one that the write found. Without that record, its content tells. */
function committedPath({ root, changes }: Journal): string | undefined {
  const blobs = committedBlobs(
    root,
    changes.map(({ path }) => path),
  );
  return changes.find(({ path, head, after }) => {
    const blob = blobs.get(path) ?? null;
    return head === undefined ? blob !== null && after && blobHolds(root, path, blob, after.bytes) : blob !== head;
  })?.path;
}

function idNeeded(id: string, reason: string): KerfError {
  return new KerfError("id_required", `the last write, ${id}, ${reason}`, {
    hint: `See what would change with: kerf undo ${id} --dry-run. To take it back all the same: kerf undo ${id}`,
    details: { id },
  });
}

/** A caller without a session cannot tell whether a later write was its own, so it does not pass over one. */
function lastOwnWrite({ root, session }: Workspace): Journal {
  for (const write of writesInForce(pastWrites(root))) {
    const journal = journalOf(root, write);
    if (session && journal.session !== contentHash(session)) continue;
    if (!session && journal.session) throw idNeeded(write.id, "was made by another session");
    const path = committedPath(journal);
    if (path !== undefined) throw idNeeded(write.id, `changed ${formatPath(path)}, which has since been committed`);
    return journal;
  }
  throw unknownWrite(root, `${session ? "this session has" : "there is"} no write left to undo`);
}

function planOf(action: FilePlan["action"], path: string, now: Entry | undefined, wanted: Entry | undefined): FilePlan {
  const [before, after] = [now, wanted].map((entry) => (entry?.link ? undefined : entry?.bytes));
  const changes = sameEntry(now, wanted) ? [] : [{ path, before: now, after: wanted }];
  const hunks = diffLines(linesOf(before), linesOf(after));
  return { action, path, changes, before, after, hunks, shown: [], warnings: [] };
}

const BY_HAND = "Take it back with kerf write, using the tag and lines below";

/** `original` is the entry as it was before the write, at its old path if it was moved. */
async function planRevert(
  journal: Journal,
  change: Change,
  original: Entry | undefined,
  now: Entry | undefined,
): Promise<FilePlan> {
  const { path, after, from } = change;
  const since = `write ${journal.id}`;
  if (!after) {
    if (now && !sameEntry(now, original)) throw fileExists(path, "Move it away first");
    return planOf("create", path, now, original);
  }
  if (!original) {
    if (now && !sameEntry(now, after))
      throw conflictIn(path, since, [], "If it should still go, delete it with kerf write");
    return planOf("delete", path, now, undefined);
  }
  const atOrigin = from === undefined ? undefined : entryNow(journal, from);
  if (from !== undefined && !now && sameEntry(atOrigin, original))
    return { ...planOf("move", from, atOrigin, atOrigin), from: path };
  if (!now || now.link !== after.link || (now.link && !sameEntry(now, after))) {
    throw new KerfError("conflict", `${formatPath(path)} was moved, replaced or deleted since ${since}`, {
      hint: "Undo the later change first",
    });
  }
  const { bytes, merge } = revertContent(original.bytes, after.bytes, now.bytes);
  const conflicts = merge ? (await checkOutlines(merge, parserOf(journal.root, path))).conflicts : [];
  if (!bytes || conflicts.length > 0) throw conflictIn(path, since, conflicts, BY_HAND);
  const wanted = { ...now, bytes };
  const drift = sameEntry(now, after)
    ? undefined
    : (merge?.drift ?? diffLines(linesOf(after.bytes), linesOf(now.bytes)));
  const edit = { ...planOf("edit", path, now, wanted), drift };
  if (from === undefined) return edit;
  if (atOrigin) throw new KerfError("file_exists", `${formatPath(from)} exists again`, { hint: "Move it away first" });
  const changes = [
    { path: from, before: undefined, after: wanted, from: path },
    { path, before: now, after: undefined },
  ];
  return { ...edit, action: "move", path: from, from: path, changes };
}

async function planUndo(journal: Journal, budget: Budget): Promise<FilePlan[]> {
  const { root, changes } = journal;
  const befores = new Map(changes.map(({ path, before }) => [path, before]));
  const movedAway = new Set(changes.map(({ from }) => from));
  const failures: FileFailure[] = [];
  const plans: FilePlan[] = [];
  for (const change of changes.filter(({ path }) => !movedAway.has(path))) {
    let now: Entry | undefined;
    try {
      now = entryNow(journal, change.path);
      plans.push(await planRevert(journal, change, befores.get(change.from ?? change.path), now));
    } catch (error) {
      if (!(error instanceof KerfError)) throw error;
      const base = change.after && { bytes: change.after.bytes, shown: [] };
      failures.push({ error, path: change.path, current: now?.link ? undefined : now?.bytes, base });
    }
  }
  const [first, ...rest] = failures;
  if (first) throw refuse(root, [first, ...rest], budget);
  return plans;
}

export function undo(
  workspace: Workspace,
  id: string | undefined,
  options: { dryRun: boolean; budget: Budget },
): Promise<Done> {
  const { root } = workspace;
  return allOrNothing(() =>
    exclusively(workspace, async () => {
      const journal = id === undefined ? lastOwnWrite(workspace) : namedWrite(root, id);
      const plans = await planUndo(journal, options.budget);
      const changes = checkedChanges(root, plans);
      const done = { id: undefined, undoes: journal.id, plans, warnings: [], affected: [] };
      // A write that was taken back by other means is recorded too, or a bare undo would never get past it.
      if (options.dryRun || (changes.length === 0 && id !== undefined)) return done;
      const own = commit(workspace, changes, journal.id);
      removeEmptyFolders(root, journal.folders);
      return { ...done, id: changes.length > 0 ? own : undefined };
    }),
  );
}
