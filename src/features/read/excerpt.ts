/**
 * Fits numbered lines into a budget.
 *
 * Lines are printed whole while they fit. When they do not, very long lines are
 * cut first, so that one of them cannot crowd out all that follow. Every cut is
 * counted, with the command that gets the rest.
 */
import { formatRange } from "../../model/address.ts";
import { budgetFlag, fits, fitToBudget, maxThatFit, type Budget } from "../../text/budget.ts";
import type { Lines } from "../../text/lines.ts";
import type { LineRange } from "../../text/ranges.ts";
import { estimateTokens } from "../../text/tokens.ts";
import { commandFor, type LineRun, type Omission, type Reading } from "./reading.ts";

const LONG_LINE = 1000;
const KEPT_OF_LONG_LINE = 300;
/** A glimpse is for choosing a range to read, so it does not use the whole budget. */
const GLIMPSE_TOKENS = 1500;

export interface Row {
  line: number;
  text: string;
}

/** The reading to fill in, and how it will be printed. */
export interface Frame {
  base: Reading;
  print(reading: Reading): string;
}

/** What to show, as a list that is read only as far as the budget reaches. An omission stands for lines that are spared. */
export interface Rows {
  length: number;
  slice(start: number, end: number): (Row | Omission)[];
}

export function rowsOf(lines: Lines, { start, end }: LineRange): Rows {
  return {
    length: end - start + 1,
    slice: (from, to) =>
      lines
        .slice(start - 1 + from, Math.min(end, start - 1 + to))
        .map((text, index) => ({ line: start + from + index, text })),
  };
}

/** The rows of a range, with each of these omissions in place of its lines. They lie within it, and do not overlap. */
export function rowsWithout(lines: Lines, range: LineRange, omissions: readonly Omission[]): Rows {
  if (omissions.length === 0) return rowsOf(lines, range);
  let next = range.start;
  const rowsUpTo = (end: number): (Row | Omission)[] => rowsOf(lines, { start: next, end }).slice(0, Infinity);
  const parts = omissions
    .toSorted((a, b) => a.start_line - b.start_line)
    .flatMap((omission) => {
      const above = rowsUpTo(omission.start_line - 1);
      next = omission.end_line + 1;
      return [...above, omission];
    });
  return [...parts, ...rowsUpTo(range.end)];
}

function cutAt(text: string, length: number): string {
  return text.slice(0, length).replace(/[\uD800-\uDBFF]$/, "");
}

interface Cutting {
  /** How many characters of a line to keep. */
  keep(text: string): number;
  /** Flags that a command for the rest needs, to give the same view. */
  flags: readonly string[];
}

const keepShortLines = (text: string): number => (text.length > LONG_LINE ? KEPT_OF_LONG_LINE : text.length);

/** A long line is sampled, since this is worked out again at each step of the search for what fits. */
function roughTokens(text: string): number {
  const sample = text.slice(0, 20_000);
  return (estimateTokens(JSON.stringify(sample)) * text.length) / sample.length;
}

function withRows(base: Reading, rows: readonly (Row | Omission)[], { keep, flags }: Cutting): Reading {
  const segments: LineRun[] = [];
  const omitted = [...base.omitted];
  for (const row of rows) {
    if ("reason" in row) {
      omitted.push(row);
      continue;
    }
    const span = { start_line: row.line, end_line: row.line };
    const last = segments.at(-1);
    if (keep(row.text) < row.text.length) {
      const text = cutAt(row.text, keep(row.text));
      const count = row.text.length - text.length;
      const command = commandFor("read", base, `${row.line}`, ...flags, budgetFlag(roughTokens(row.text)));
      segments.push({ ...span, text, cut: count });
      omitted.push({ reason: "budget", ...span, unit: "character", count, command });
    } else if (last && !last.cut && last.end_line === row.line - 1) {
      last.end_line = row.line;
      last.text += `\n${row.text}`;
    } else segments.push({ ...span, text: row.text });
  }
  return { ...base, segments, omitted };
}

/** Stands for the rows from `from` up to `to`. */
function restOf(base: Reading, rows: Rows, [from, to]: [number, number], flags: readonly string[]): Omission[] {
  const [[first], [last]] = [rows.slice(from, from + 1), rows.slice(to - 1, to)];
  if (from >= to || !first || !last) return [];
  const start = "line" in first ? first.line : first.start_line;
  const end = "line" in last ? last.line : last.end_line;
  const command = commandFor("read", base, formatRange({ start, end }), ...flags);
  return [{ reason: "budget", start_line: start, end_line: end, unit: "line", count: end - start + 1, command }];
}

/** All of the rows, uncut, if they fit. */
export function wholeExcerpt({ base, print }: Frame, rows: Rows, budget: Budget): Reading | undefined {
  if (rows.length > budget.tokens) return undefined;
  const whole = withRows(base, rows.slice(0, rows.length), { keep: (text) => text.length, flags: [] });
  return fits(print(whole), budget) ? whole : undefined;
}

/** As many of the rows as fit, from the first. */
export function excerpt(frame: Frame, rows: Rows, budget: Budget, flags: readonly string[] = []): Reading {
  const whole = wholeExcerpt(frame, rows, budget);
  if (whole) return whole;
  const { print } = frame;
  const base: Reading = { ...frame.base, view: frame.base.view === "full" ? "lines" : frame.base.view };
  const first = (count: number, keep: Cutting["keep"]): Reading => {
    const reading = withRows(base, rows.slice(0, count), { keep, flags });
    return { ...reading, omitted: [...reading.omitted, ...restOf(base, rows, [count, rows.length], flags)] };
  };
  const count = rows.length > 1 ? maxThatFit(rows.length, (count) => print(first(count, keepShortLines)), budget) : 0;
  if (count > 0) return first(count, keepShortLines);
  const [row] = rows.slice(0, 1);
  const opening = (length: number): Reading => first(length > 0 ? 1 : 0, () => length);
  return fitToBudget(row && "text" in row ? row.text.length : 0, opening, print, budget);
}

/** The start and the end of the rows, for a file that has no outline. */
export function glimpse(frame: Frame, rows: Rows, most: Budget): Reading {
  const budget = { ...most, tokens: Math.min(most.tokens, GLIMPSE_TOKENS) };
  const base: Reading = { ...frame.base, view: "lines" };
  const ends = (count: number): Reading => {
    const [head, tail] = [count - Math.floor(count / 3), rows.length - Math.floor(count / 3)];
    const shown = [...rows.slice(0, head), ...rows.slice(tail, rows.length)];
    const reading = withRows(base, shown, { keep: keepShortLines, flags: [] });
    return { ...reading, omitted: [...reading.omitted, ...restOf(base, rows, [head, tail], [])] };
  };
  const count = maxThatFit(rows.length, (count) => frame.print(ends(count)), budget);
  return count > 2 && count < rows.length ? ends(count) : excerpt(frame, rows, budget);
}
