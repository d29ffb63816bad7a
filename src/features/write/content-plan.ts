/** Plans the new content of a file that exists: its operations, carried from the snapshot over to what it holds now. */
import { changesWithin, hunksOf, layoutOf, linesOf, spliceBytes, type Splice } from "../../edit/layout.ts";
import type { Merge } from "../../edit/merge.ts";
import type { Snapshot } from "../../edit/snapshots.ts";
import { parserOf } from "../../edit/structure.ts";
import type { Entry, WritablePath } from "../../host/fs/entries.ts";
import { formatPath, formatRange } from "../../model/address.ts";
import { KerfError } from "../../model/errors.ts";
import type { Outline } from "../../model/outline.ts";
import { carryRanges } from "../../text/line-diff.ts";
import { sameLines } from "../../text/lines.ts";
import { mergeRanges, rangesOutside, type LineRange } from "../../text/ranges.ts";
import { mergeEdits } from "./merge-edits.ts";
import type { Operation } from "./operations.ts";
import { payloadWarnings } from "./payload.ts";
import { checkPlaceholders } from "./placeholders.ts";
import { conflictIn, newRanges, type FilePlan } from "./plan.ts";
import { Refusal } from "./refusal.ts";
import { describeSplice, editsOf, isDeletedDefinition, rangeOf, type Edit } from "./targets.ts";

export interface FileRequest {
  place: WritablePath;
  operations: Operation[];
  /** Absent for a new file. */
  snapshot?: Snapshot;
  outline?: Outline;
}

function unseenIn(path: string, edits: readonly Edit[], shown: readonly LineRange[]): Refusal | undefined {
  const unseen = rangesOutside(edits.filter(({ blind }) => blind).map(rangeOf), shown);
  if (unseen.length === 0) return undefined;
  const listed = unseen.slice(0, 5).map(formatRange).join(", ") + (unseen.length > 5 ? ", …" : "");
  return new Refusal(
    "unseen_lines",
    `the edits replace lines of ${formatPath(path)} that were never shown: ${listed}`,
    {
      hint: "Check them below and send the edits again, or add --force",
      show: unseen,
    },
  );
}

const RETRY = "Redo this file's edits with the tag and line numbers below";

const MAX_RENUMBERED = 20;

/** The fresh tag of a refusal renumbers the edits that did fit as well, so it says where they now are. */
function conflictOf(path: string, tag: string, edits: readonly Edit[], { conflicts, drift }: Merge): Refusal {
  const moved = edits.slice(0, MAX_RENUMBERED).flatMap((edit) => {
    const { start, end } = edit;
    const hasFailed = conflicts.some((conflict) => conflict.start === start && conflict.end === end);
    const [range, ...split] = hasFailed ? [] : carryRanges(drift, [rangeOf(edit)]);
    const shift = range && split.length === 0 ? range.start - rangeOf(edit).start : 0;
    const now = describeSplice({ ...edit, start: start + shift, end: end + shift });
    return shift === 0 ? [] : [`${describeSplice(edit)}: now ${now}`];
  });
  const refusal = conflictIn(path, `tag ${tag}`, conflicts, RETRY);
  return Object.assign(refusal, { extras: { ...refusal.extras, lines: moved, details: { renumbered: moved } } });
}

/** The lines that a merge really changes, without those that its chunks only repeat. */
function narrowed({ current, splices }: Merge): Splice[] {
  return splices.flatMap((splice) =>
    changesWithin(current, splice).map(({ aStart, aEnd, bStart, bEnd }) => ({
      start: splice.start + aStart,
      end: splice.start + aEnd,
      lines: splice.lines.slice(bStart, bEnd),
    })),
  );
}

export async function planContent(
  root: string,
  request: FileRequest & { snapshot: Snapshot },
  current: Entry,
  force: boolean,
): Promise<FilePlan> {
  const { place, operations, outline, snapshot } = request;
  const path = place.shown;
  const drifted = Buffer.compare(snapshot.bytes, current.bytes) !== 0;
  const baseBytes = drifted ? snapshot.bytes : current.bytes;
  const [base, now] = [layoutOf(baseBytes), layoutOf(current.bytes)];
  if (!(base && now) && operations.some(({ kind }) => kind !== "move")) {
    if (base) throw conflictIn(path, `tag ${snapshot.tag}, and is now binary`, [], "Find out what replaced it");
    throw new KerfError("invalid_encoding", `${formatPath(path)} is binary`, {
      hint: "It can only be moved or deleted",
    });
  }
  const edits = base ? editsOf({ path, layout: base, outline }, operations) : [];
  const [baseLines, lines] = [linesOf(baseBytes), linesOf(current.bytes)];
  const merge = sameLines(baseLines, lines)
    ? undefined
    : await mergeEdits(baseLines, edits, lines, parserOf(root, path));
  if (merge && merge.conflicts.length > 0) throw conflictOf(path, snapshot.tag, edits, merge);
  const splices = merge ? narrowed(merge) : edits;
  const bytes = now && splices.length > 0 ? spliceBytes(now, splices) : current.bytes;
  const changed = Buffer.compare(bytes, current.bytes) !== 0;
  const unseen = changed && !force && unseenIn(path, edits, snapshot.shown);
  if (unseen) throw unseen;
  if (!force) checkPlaceholders(path, lines, splices);
  // What the writer knows is first told in the lines that it meant the file to have, and then in those that it has.
  const meant = hunksOf(edits);
  const toResult = merge?.toMerged ?? [];
  const hunks = hunksOf(splices);
  const known = carryRanges(toResult, [...carryRanges(meant, snapshot.shown), ...newRanges(meant)]);
  return {
    action: "edit",
    path,
    changes: changed ? [{ path: place.content, before: current, after: { ...current, bytes } }] : [],
    before: current.bytes,
    after: bytes,
    hunks: changed ? hunks : [],
    drift: drifted ? (merge?.drift ?? []) : undefined,
    shown: mergeRanges([...known, ...newRanges(hunks)]),
    deletesDefinition: changed && edits.some(isDeletedDefinition),
    warnings: changed ? payloadWarnings(path, baseLines, edits, toResult) : [],
  };
}
