/** Plans the new content of a file that exists: its operations, carried from the snapshot over to what it holds now. */
import { formatPath, formatRange } from "../core/address.ts";
import { KerfError } from "../core/errors.ts";
import { carryRanges } from "../core/line-diff.ts";
import type { Outline } from "../core/outline.ts";
import { rangesOutside } from "../core/ranges-outside.ts";
import { mergeRanges, type LineRange } from "../core/text.ts";
import type { Entry, WritablePath } from "../host/entries.ts";
import type { Snapshot } from "../snapshots/store.ts";
import { hunksOf, layoutOf, spliceBytes } from "./layout.ts";
import { mergeSplices } from "./merge.ts";
import type { Operation } from "./operations.ts";
import { payloadWarnings } from "./payload.ts";
import { conflictIn, newRanges, type Plan } from "./plan.ts";
import { Refusal } from "./refusal.ts";
import { describeSplice, editsOf, rangeOf, type Edit } from "./targets.ts";

export interface Request {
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

export function planContent(request: Request, snapshot: Snapshot, current: Entry, force: boolean): Plan {
  const { place, operations, outline } = request;
  const path = place.shown;
  const drifted = Buffer.compare(snapshot.bytes, current.bytes) !== 0;
  const base = layoutOf(snapshot.bytes);
  const now = drifted ? layoutOf(current.bytes) : base;
  if (!(base && now) && operations.some(({ kind }) => kind !== "move")) {
    if (base) throw conflictIn(path, `tag ${snapshot.tag}, and is now binary`, [], "Find out what replaced it");
    throw new KerfError("invalid_encoding", `${formatPath(path)} is binary`, {
      hint: "It can only be moved or deleted",
    });
  }
  const edits = base ? editsOf({ path, layout: base, outline }, operations) : [];
  const { splices, held, conflicts, drift } = mergeSplices(base?.lines ?? [], edits, now?.lines ?? []);
  if (conflicts.length > 0) {
    // The fresh tag renumbers the edits that did fit as well.
    const failed = new Set(conflicts.map(({ splice }) => splice));
    const moved = edits.slice(0, 20).flatMap((edit) => {
      const [range, ...split] = failed.has(edit) ? [] : carryRanges(drift, [rangeOf(edit)]);
      const shift = range && split.length === 0 ? range.start - rangeOf(edit).start : 0;
      return shift === 0
        ? []
        : [
            `${describeSplice(edit)}: now ${describeSplice({ ...edit, start: edit.start + shift, end: edit.end + shift })}`,
          ];
    });
    const refusal = conflictIn(path, `tag ${snapshot.tag}`, conflicts, RETRY);
    throw Object.assign(refusal, { extras: { ...refusal.extras, lines: moved, details: { renumbered: moved } } });
  }
  const bytes = now && splices.length > 0 ? spliceBytes(now, splices) : current.bytes;
  const changed = Buffer.compare(bytes, current.bytes) !== 0;
  const unseen = changed && !force && unseenIn(path, edits, snapshot.shown);
  if (unseen) throw unseen;
  const hunks = hunksOf(splices);
  const own = held.filter(({ start, end }) => start < end).map(({ start, end }) => ({ start: start + 1, end }));
  const known = carryRanges(hunks, [...carryRanges(drift, snapshot.shown), ...own]);
  return {
    action: "edit",
    path,
    changes: changed ? [{ path: place.content, before: current, after: { ...current, bytes } }] : [],
    before: current.bytes,
    after: bytes,
    hunks: changed ? hunks : [],
    drift: drifted ? drift : undefined,
    shown: mergeRanges([...known, ...newRanges(hunks)]),
    warnings: changed ? payloadWarnings(path, now?.lines ?? [], splices, edits) : [],
  };
}
