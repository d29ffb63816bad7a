/** Compares a file with what an earlier read showed of it, for `--since` and for sessions. */
import { loadSnapshot } from "../../edit/snapshots.ts";
import type { Seen } from "../../host/state/sessions.ts";
import { formatRange } from "../../model/address.ts";
import { KerfError } from "../../model/errors.ts";
import { fits, maxThatFit, type Budget } from "../../text/budget.ts";
import { carryRanges, diffLines, type Hunk } from "../../text/line-diff.ts";
import type { LineRange } from "../../text/ranges.ts";
import { decodeText } from "../../text/decoding.ts";
import { Lines } from "../../text/lines.ts";
import { excerpt, rowsOf, type Frame } from "./excerpt.ts";
import { commandFor, type ChangedLines, type Omission, type Reading } from "./reading.ts";

/** Within other lines, a shorter run costs less than the line that would stand for it. */
const MIN_FOLDED_RUN = 3;

export interface Drift {
  hunks: Hunk[];
  /** The lines shown under the old tag that are still there, by their new numbers. */
  shown: LineRange[];
}

export function driftSince(root: string, path: string, tag: string, lines: Lines): Drift {
  const snapshot = loadSnapshot(root, path, tag);
  const hunks = diffLines(Lines.in(decodeText(snapshot.bytes)?.text ?? ""), lines);
  return { hunks, shown: carryRanges(hunks, snapshot.shown) };
}

export interface ChangesRequest {
  lines: Lines;
  hunks: Hunk[];
  range: LineRange;
  tag: string;
}

export function changesReading(frame: Frame, { lines, hunks, range, tag }: ChangesRequest, budget: Budget): Reading {
  const changes = hunks
    .filter(({ bStart, bEnd }) =>
      bStart === bEnd ? bStart <= range.end && bEnd >= range.start - 1 : bStart < range.end && bEnd >= range.start,
    )
    .map(({ aStart, aEnd, bStart, bEnd }): ChangedLines => ({
      start_line: Math.max(bStart + 1, range.start),
      end_line: Math.min(bEnd, range.end),
      old_start_line: aStart + 1,
      old_end_line: aEnd,
    }));
  const rest = (count: number): Omission[] => {
    const next = changes[count];
    if (!next) return [];
    const start = Math.min(next.start_line, range.end);
    const command = commandFor("read", frame.base, formatRange({ start, end: range.end }), "--since", tag);
    const span = { start_line: start, end_line: range.end };
    return [{ reason: "budget", ...span, unit: "change", count: changes.length - count, command }];
  };
  const outer = (count: number): Reading => ({
    ...frame.base,
    view: "changes",
    changes: changes.slice(0, count),
    omitted: rest(count),
  });
  const first = (count: number): Reading => ({
    ...outer(count),
    segments: changes
      .slice(0, count)
      .filter(({ start_line, end_line }) => end_line >= start_line)
      .map(({ start_line, end_line }) => ({
        start_line,
        end_line,
        text: lines.text(start_line - 1, end_line),
      })),
  });
  const count = maxThatFit(changes.length, (count) => frame.print(first(count)), budget);
  if (count > 0 || !changes[0] || !fits(frame.print(outer(1)), budget)) return first(count);
  const { start_line: start, end_line: end } = changes[0];
  return excerpt({ ...frame, base: outer(1) }, rowsOf(lines, { start, end }), budget);
}

/** A run of lines that the session has been shown, and how far it has moved since. */
export interface Known extends LineRange {
  moved: number;
}

export function knownLines(root: string, path: string, seen: Seen, lines: Lines): Known[] {
  let hunks: Hunk[];
  try {
    ({ hunks } = driftSince(root, path, seen.tag, lines));
  } catch (error) {
    if (error instanceof KerfError && error.code === "unknown_tag") return []; // Evicted, so the lines are printed again.
    throw error;
  }
  const unchanged: Known[] = [];
  let [start, moved] = [1, 0];
  for (const { aEnd, bStart, bEnd } of hunks) {
    unchanged.push({ start, end: bStart, moved });
    [start, moved] = [bEnd + 1, bEnd - aEnd];
  }
  unchanged.push({ start, end: lines.length, moved });
  return unchanged.flatMap((run) =>
    seen.ranges
      .map(({ start, end }) => ({
        start: Math.max(run.start, start + run.moved),
        end: Math.min(run.end, end + run.moved),
        moved: run.moved,
      }))
      .filter(({ start, end }) => start <= end),
  );
}

/** An omission for each run of a range that the session knows. */
export function alreadyShown(path: string, range: LineRange, known: readonly Known[]): Omission[] {
  return known.flatMap((run): Omission[] => {
    const [start, end] = [Math.max(run.start, range.start), Math.min(run.end, range.end)];
    const count = end - start + 1;
    if (count < Math.min(MIN_FOLDED_RUN, range.end - range.start + 1)) return [];
    const command = commandFor("read", { path }, formatRange({ start, end }), "--again");
    const moved = run.moved === 0 ? {} : { old_start_line: start - run.moved };
    return [{ reason: "already_shown", start_line: start, end_line: end, unit: "line", count, command, ...moved }];
  });
}
