/** Plans one file of a write, from its snapshot, its operations and what is on the disk now. */
import { basename, dirname, isAbsolute, join, relative, resolve } from "node:path";
import { encodeUnicode } from "../../edit/encoder.ts";
import type { Change } from "../../edit/journal.ts";
import { hunksOf, linesOf } from "../../edit/layout.ts";
import type { Snapshot } from "../../edit/snapshots.ts";
import {
  isOccupied,
  readEntry,
  sameEntry,
  writablePath,
  type Entry,
  type WritablePath,
} from "../../host/fs/entries.ts";
import { hardLinkIdentity } from "../../host/fs/hard-links.ts";
import { foldName } from "../../host/fs/spelling.ts";
import { fileNotFound } from "../../host/fs/workspace.ts";
import { formatPath } from "../../model/address.ts";
import { KerfError } from "../../model/errors.ts";
import { diffLines } from "../../text/line-diff.ts";
import type { LineRange } from "../../text/ranges.ts";
import { planContent, type FileRequest } from "./content-plan.ts";
import { invalidEdit, type Operation } from "./operations.ts";
import { payloadWarnings } from "./payload.ts";
import { fileExists, newRanges, type FilePlan } from "./plan.ts";
import { Refusal } from "./refusal.ts";
import { rangeOf } from "./targets.ts";

/** The lines that a retry would have to see, when there is no snapshot to resolve the operations against. */
export function namedLines(operations: readonly Operation[]): LineRange[] {
  const ranges = operations.flatMap((one) =>
    "target" in one && one.target.kind === "lines" ? [one.target.range] : [],
  );
  return ranges.length > 0 ? ranges : [{ start: 1, end: 20 }];
}

function planCreation(root: string, { place, operations }: FileRequest, current: Entry | undefined): FilePlan {
  const path = place.shown;
  const exists = (): Refusal =>
    fileExists(path, "No tag means a new file; to change this one, use the tag below", namedLines(operations));
  const bodies = (kind: Operation["kind"]): string[] =>
    operations.flatMap((operation) => (operation.kind === kind && "body" in operation ? [operation.body] : []));
  const parts = [...bodies("prepend"), ...bodies("create"), ...bodies("append")];
  if (parts.length < operations.length) throw current ? exists() : fileNotFound(path);
  if (bodies("create").length > 1) {
    throw new KerfError("overlapping_edits", `${formatPath(path)} is created twice`, { hint: "Keep one of them" });
  }
  const ended = (body: string): string =>
    /(^|\n)$/.test(body) ? body : body + (body.includes("\r\n") ? "\r\n" : "\n");
  const after = { bytes: encodeUnicode(parts.map(ended).join(""), "utf-8"), link: false };
  const held = sameEntry(current, after);
  if (!held && isOccupied(root, place.entry)) throw exists();
  const splices = [{ start: 0, end: 0, lines: linesOf(after.bytes).slice() }];
  return {
    action: "create",
    path,
    changes: held ? [] : [{ path: place.entry, before: undefined, after }],
    before: current?.bytes,
    after: after.bytes,
    hunks: held ? [] : hunksOf(splices),
    shown: newRanges(hunksOf(splices)),
    warnings: held ? [] : payloadWarnings(path, [], splices),
  };
}

function planDeletion(root: string, { place }: FileRequest, snapshot: Snapshot, current: Entry | undefined): FilePlan {
  const path = place.shown;
  const lines = linesOf(current?.bytes);
  if (current && Buffer.compare(current.bytes, snapshot.bytes) !== 0) {
    const show = diffLines(linesOf(snapshot.bytes), lines).map(({ aStart, aEnd }) =>
      rangeOf({ start: aStart, end: aEnd }),
    );
    throw new Refusal("conflict", `${formatPath(path)} has changed since tag ${snapshot.tag}`, {
      hint: "If it should still go, delete it under the tag below",
      show,
    });
  }
  const before = readEntry(root, place.entry);
  return {
    action: "delete",
    path,
    changes: before ? [{ path: place.entry, before, after: undefined }] : [],
    before: current?.bytes,
    after: undefined,
    hunks: diffLines(lines, []),
    shown: [],
    warnings: [],
  };
}

export function moveChanges(root: string, source: WritablePath, destination: WritablePath, edit: FilePlan): Change[] {
  const before = readEntry(root, source.entry);
  const halves = (after: Entry | undefined): Change[] => [
    { path: destination.entry, before: undefined, after, from: source.entry },
    { path: source.entry, before, after: undefined },
  ];
  if (before?.link) {
    // A relative link is rewritten, so that it still leads to the same file from its new folder.
    const stays =
      dirname(source.entry) === dirname(destination.entry) || isAbsolute(Buffer.from(before.bytes).toString());
    const bytes = stays ? before.bytes : Buffer.from(relative(`/${dirname(destination.entry)}`, `/${source.content}`));
    return [...edit.changes, ...halves({ bytes, link: true })];
  }
  if (edit.changes[0] && hardLinkIdentity(root, source.entry) !== undefined) {
    throw invalidEdit(`${formatPath(source.shown)} has other hard links`, "Edit it and move it in two writes");
  }
  return halves(edit.changes[0]?.after ?? before);
}

/** On a disk that ignores case, the destination of a move from button.tsx to Button.tsx is found to be the file itself. */
export function respelled(root: string, to: string, found: WritablePath): WritablePath {
  const typed = relative(root, resolve(root, to));
  if (dirname(typed) !== dirname(found.shown) && foldName(typed) === foldName(found.shown)) {
    throw invalidEdit(
      `${formatPath(dirname(typed))} and ${formatPath(dirname(found.shown))} are one folder on this disk`,
      "Rename the folder itself, with git mv or mv",
    );
  }
  const renamed = (path: string): string => join(dirname(path), basename(typed));
  return { ...found, shown: renamed(found.shown), entry: renamed(found.entry) };
}

async function planMove(
  root: string,
  request: FileRequest & { snapshot: Snapshot },
  to: string,
  edit: FilePlan | undefined,
): Promise<FilePlan> {
  const { place, snapshot } = request;
  const found = writablePath(root, to);
  const isItself = found.entry === place.entry;
  const destination = isItself ? respelled(root, to, found) : found;
  const moved = { action: "move", path: destination.shown, from: place.shown } as const;
  if (edit && destination.entry === place.entry) return edit;
  if (edit && !isItself && isOccupied(root, destination.entry)) {
    throw new KerfError("file_exists", `${formatPath(destination.shown)} already exists`, {
      hint: "Choose another destination, or delete that file in a write of its own first",
    });
  }
  if (edit) return { ...edit, ...moved, changes: moveChanges(root, place, destination, edit) };
  const expected = await planContent(root, request, { bytes: snapshot.bytes, link: false }, true);
  const arrived = readEntry(root, destination.content)?.bytes;
  if (!arrived || !expected.after || Buffer.compare(arrived, expected.after) !== 0) throw goneSince(place, snapshot);
  return { ...expected, ...moved, changes: [], before: arrived, hunks: [], warnings: [] };
}

function goneSince({ shown }: WritablePath, { tag }: Snapshot): KerfError {
  return new KerfError("conflict", `${formatPath(shown)} was moved or deleted since tag ${tag}`, {
    hint: fileNotFound(shown).extras.hint,
  });
}

/** `current` is the file's content on the disk. */
export async function planWrite(
  root: string,
  request: FileRequest,
  current: Entry | undefined,
  force: boolean,
): Promise<FilePlan> {
  const { place, operations, snapshot } = request;
  if (!snapshot) return planCreation(root, request, current);
  const moves = operations.flatMap((operation) => (operation.kind === "move" ? [operation.destination] : []));
  const deletes = operations.some(({ kind }) => kind === "delete-file");
  if (moves.length > 1 || (deletes && operations.length > 1)) {
    const problem = deletes ? "is deleted, so it takes no other operation" : "is moved twice";
    throw new KerfError("overlapping_edits", `${formatPath(place.shown)} ${problem}`, { hint: "Keep one of them" });
  }
  if (deletes) return planDeletion(root, request, snapshot, current);
  const edit = current && (await planContent(root, { ...request, snapshot }, current, force));
  if (moves[0] !== undefined) return planMove(root, { ...request, snapshot }, moves[0], edit);
  if (!edit) throw goneSince(place, snapshot);
  return edit;
}
