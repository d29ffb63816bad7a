/**
 * Refusals that carry the current lines under a fresh tag, so that a retry needs no read.
 *
 * Only the lines that fit in the error are recorded as shown.
 */
import { linesOf } from "../../edit/layout.ts";
import { saveSnapshot, type Snapshot } from "../../edit/snapshots.ts";
import { formatAddress, formatRange, formatTagLine } from "../../model/address.ts";
import { KerfError, type ErrorCode, type ErrorExtras } from "../../model/errors.ts";
import { fits, type Budget } from "../../text/budget.ts";
import { carryRanges, diffLines, type Hunk } from "../../text/line-diff.ts";
import { mergeRanges, rangesOutside, type LineRange } from "../../text/ranges.ts";
import { shellQuote } from "../../text/shell.ts";
import { counted } from "../../text/strings.ts";

export class Refusal extends KerfError {
  /** The lines to show, in the numbering that the edits used. */
  readonly show: readonly LineRange[];

  constructor(code: ErrorCode, message: string, extras: ErrorExtras & { show: readonly LineRange[] }) {
    super(code, message, extras);
    this.show = extras.show;
  }
}

export interface FileFailure {
  error: KerfError;
  path: string;
  current?: Uint8Array;
  base?: Pick<Snapshot, "bytes" | "shown">;
}

const MAX_BYTES = 6000;
const MAX_FILES = 6;
const CONTEXT_LINES = 2;

/** Where a range of the old lines is now, grown to take in each change that touches it. */
function rangeNow(hunks: readonly Hunk[], { start, end }: LineRange): LineRange {
  const above = hunks.findLast((hunk) => hunk.aStart < start);
  const below = hunks.findLast((hunk) => hunk.aStart <= end);
  return {
    start: above && above.aEnd >= start - 1 ? above.bStart + 1 : start + (above ? above.bEnd - above.aEnd : 0),
    end: below && below.aEnd >= end ? below.bEnd : end + (below ? below.bEnd - below.aEnd : 0),
  };
}

interface Excerpt {
  path: string;
  tag: string | null;
  numbered_lines: string[];
  /** The address of each range that did not fit. */
  omitted: string[];
}

function excerptOf(root: string, { error, path, current, base }: FileFailure, room: Budget): Excerpt | undefined {
  if (!current || !(error instanceof Refusal)) return undefined;
  const lines = linesOf(current);
  const hunks = base ? diffLines(linesOf(base.bytes), lines) : [];
  const margin = error.code === "unseen_lines" ? 0 : CONTEXT_LINES;
  const wanted = mergeRanges(
    error.show
      .slice(0, 500)
      .map((range) => rangeNow(hunks, range))
      .map(({ start, end }) => ({ start: Math.max(1, start - margin), end: Math.min(lines.length, end + margin) }))
      .filter(({ start, end }) => start <= end),
  );
  const numbered: string[] = [];
  const shown: LineRange[] = [];
  for (const { start, end } of wanted) {
    for (let line = start; line <= end; line++) {
      const text = `${line}:${lines.get(line - 1)}`;
      if (!fits(JSON.stringify([...numbered, text]), room)) break;
      numbered.push(text);
      shown.push({ start: line, end: line });
    }
  }
  const tag = saveSnapshot(root, path, current, [...carryRanges(hunks, base?.shown ?? []), ...shown]);
  if (base && hunks.length > 0) {
    // The same text has now been seen under the old tag too, so the command can be sent again as it was.
    const back = hunks.map(({ aStart, aEnd, bStart, bEnd }) => ({
      aStart: bStart,
      aEnd: bEnd,
      bStart: aStart,
      bEnd: aEnd,
    }));
    saveSnapshot(root, path, base.bytes, carryRanges(back, shown));
  }
  const left = rangesOutside(wanted, shown);
  const [first, last] = [left[0], left.at(-1)];
  const omitted = first && last && left.length > 3 ? [{ start: first.start, end: last.end }] : left;
  return {
    path,
    tag,
    numbered_lines: numbered,
    omitted: omitted.map((range) => formatAddress(path, formatRange(range))),
  };
}

function excerptLines({ path, tag, numbered_lines, omitted }: Excerpt): string[] {
  const rest = omitted.length > 0 ? [`… the rest: kerf read ${omitted.map(shellQuote).join(" ")}`] : [];
  return [...(tag === null ? [] : [formatTagLine(path, tag)]), ...numbered_lines, ...rest];
}

/** One error for all the files that failed; the first gives it its code. */
export function refuse(root: string, failures: readonly [FileFailure, ...FileFailure[]], budget: Budget): KerfError {
  const listed = failures.slice(0, MAX_FILES);
  const room = {
    tokens: (budget.tokens - 120 * listed.length) / listed.length,
    bytes: (MAX_BYTES - 400 * (listed.length - 1)) / listed.length,
  };
  const parts = listed.map((failure) => ({ ...failure, excerpt: excerptOf(root, failure, room) }));
  const more = failures.length - listed.length;
  const lines = parts.flatMap(({ error, excerpt }, index) => [
    ...(index > 0 ? [`also ${error.code}: ${error.message}`] : []),
    ...(error.extras.lines ?? []),
    ...(excerpt ? excerptLines(excerpt) : []),
  ]);
  const { code, message, extras } = failures[0].error;
  const files = parts.map(({ error, path, excerpt }) => ({
    path,
    code: error.code,
    message: error.message,
    ...excerpt,
  }));
  // The next step shares the first line, which is all that some harnesses show of a failure.
  const step = failures[0].error instanceof Refusal ? extras.hint : undefined;
  return new KerfError(code, step ? `${message}. ${step}` : message, {
    hint: step ? undefined : extras.hint,
    lines: [...lines, ...(more > 0 ? [`… and ${counted(more, "more file")} failed`] : [])],
    details: { hint: extras.hint, ...extras.details, files, failed_file_count: failures.length },
  });
}
