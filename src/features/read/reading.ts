/** What `read` and `outline` give for one address: its shape as data, and its text. */
import * as v from "valibot";
import { formatPath, formatRange, formatSegment, formatTagLine, parseSymbol } from "../../model/address.ts";
import { errorText, EXIT_STATUS, KerfError, type ErrorCode } from "../../model/errors.ts";
import { DEFINITION_KINDS, isType, type DefinitionKind } from "../../model/outline.ts";
import { candidateLine } from "../../model/symbols.ts";
import { FOR_TEXT } from "../../text/budget.ts";
import { LEGACY_ENCODINGS, UNICODE_ENCODINGS, type Encoding } from "../../text/encodings.ts";
import { rangesOutside, type LineRange } from "../../text/ranges.ts";
import { shellQuote } from "../../text/shell.ts";
import { counted, firstFew } from "../../text/strings.ts";
import { formatTokens } from "../../text/tokens.ts";

const VIEWS = ["full", "lines", "outline", "stripped", "changes", "binary", "generated", "empty"] as const;

const NAMES_PER_LINE = 12;
const MAX_CONFLICTS_NAMED = 10;

export interface LineSpan {
  start_line: number;
  end_line: number;
}

/** Consecutive lines, joined by newlines. */
export interface LineRun extends LineSpan {
  text: string;
  /** On a segment of one line: how many characters were cut from its end. */
  cut?: number;
}

export interface OutlineEntry extends LineSpan {
  /** The routes that it handles or registers, each with its full path. */
  routes?: string[];
  symbol: string;
  kind: DefinitionKind;
  depth: number;
  signature: string;
}

/** Half of a change may be empty; it then ends on the line before its start. */
export interface ChangedLines extends LineSpan {
  old_start_line: number;
  old_end_line: number;
}

export interface Omission extends LineSpan {
  /** `doc` is never in JSON. */
  reason: "budget" | "already_shown" | "generated" | "binary" | "doc";
  unit: "line" | "character" | "definition" | "change";
  count: number;
  command: string;
  /** Where lines already shown stood then, if they have moved. */
  old_start_line?: number;
}

export interface Reading {
  path: string;
  /** With `--rev`. */
  revision?: string;
  view: (typeof VIEWS)[number];
  bytes: number;
  line_count: number;
  /** Of the whole file. */
  tokens: number;
  encoding: Encoding | null;
  /** The kind of a binary file, when its first bytes tell. */
  format?: string;
  tag: string | null;
  segments: LineRun[];
  definitions?: OutlineEntry[];
  /** A long outline, of which the text gives only the names. Never in JSON. */
  shortened?: true;
  /** The length of the file says nothing about lines that are a whole definition. */
  [FOR_TEXT]?: { isDefinition: boolean };
  changes?: ChangedLines[];
  /** The merge conflicts that the lines lie in, each from marker to marker. */
  conflicts?: LineSpan[];
  /** A syntax error that leaves the end of the definition in doubt. */
  syntax_error_line?: number;
  omitted: Omission[];
  warnings: string[];
}

export interface Failure {
  address: string;
  error: { code: ErrorCode; message: string; details: Record<string, unknown> };
}

export function readingSchema(): v.GenericSchema<Reading | Failure> {
  const span = { start_line: v.number(), end_line: v.number() };
  const reading = v.object({
    path: v.string(),
    revision: v.optional(v.string()),
    view: v.picklist(VIEWS),
    bytes: v.number(),
    line_count: v.number(),
    tokens: v.number(),
    encoding: v.nullable(v.picklist([...UNICODE_ENCODINGS, ...LEGACY_ENCODINGS])),
    format: v.optional(v.string()),
    tag: v.nullable(v.string()),
    segments: v.array(v.object({ ...span, text: v.string(), cut: v.optional(v.number()) })),
    definitions: v.optional(
      v.array(
        v.object({
          symbol: v.string(),
          kind: v.picklist(DEFINITION_KINDS),
          ...span,
          depth: v.number(),
          signature: v.string(),
          routes: v.optional(v.array(v.string())),
        }),
      ),
    ),
    changes: v.optional(v.array(v.object({ ...span, old_start_line: v.number(), old_end_line: v.number() }))),
    conflicts: v.optional(v.array(v.object(span))),
    syntax_error_line: v.optional(v.number()),
    omitted: v.array(
      v.object({
        reason: v.picklist(["budget", "already_shown", "generated", "binary"]),
        ...span,
        unit: v.picklist(["line", "character", "definition", "change"]),
        count: v.number(),
        command: v.string(),
        old_start_line: v.optional(v.number()),
      }),
    ),
    warnings: v.array(v.string()),
  });
  const code = v.picklist(Object.keys(EXIT_STATUS) as ErrorCode[]);
  const error = v.object({ code, message: v.string(), details: v.record(v.string(), v.unknown()) });
  return v.union([reading, v.object({ address: v.string(), error })]);
}

/** A command for the reader to paste. `selector` is what follows the `#`. */
export function commandFor(
  name: "read" | "outline",
  { path, revision }: Pick<Reading, "path" | "revision">,
  selector?: string,
  ...flags: string[]
): string {
  const address = shellQuote(formatPath(path) + (selector ? `#${selector}` : ""));
  if (revision === undefined) return ["kerf", name, address, ...flags].join(" ");
  const mode = name === "outline" ? ["--mode outline"] : [];
  return ["kerf read", address, ...mode, ...flags, "--rev", shellQuote(revision)].join(" ");
}

function formatBytes(bytes: number): string {
  if (bytes < 1024) return counted(bytes, "byte");
  return bytes < 2 ** 20 ? `${(bytes / 1024).toFixed(1)} KB` : `${(bytes / 2 ** 20).toFixed(1)} MB`;
}

function lineSpan(start: number, end: number): string {
  return start === end ? `line ${start}` : `lines ${start}-${end}`;
}

function conflictsPhrase(conflicts: readonly LineSpan[]): string {
  const ranges = conflicts.map(({ start_line, end_line }) => `${start_line}-${end_line}`);
  return `merge ${conflicts.length > 1 ? "conflicts" : "conflict"} at ${firstFew(ranges, MAX_CONFLICTS_NAMED)}`;
}

/** What the lines below do not show by themselves. A whole file of UTF-8 needs none of it. */
function factsOf(reading: Reading): string[] {
  const { view, encoding, format, revision, conflicts, syntax_error_line: broken, segments } = reading;
  if (view === "binary") return [view, ...(format ? [format] : []), formatBytes(reading.bytes)];
  const shown = segments.reduce((sum, { start_line, end_line }) => sum + end_line - start_line + 1, 0);
  const facts = [
    revision !== undefined && `at ${revision}`,
    view !== "full" && view !== "lines" && view,
    shown < reading.line_count &&
      !reading[FOR_TEXT]?.isDefinition &&
      `${counted(reading.line_count, "line")}${view === "lines" ? " in all" : ""}`,
    (view === "outline" || view === "generated") && formatTokens(reading.tokens),
    reading.shortened && "names only; outline a part for more",
    encoding !== "utf-8" && encoding,
    conflicts ? conflictsPhrase(conflicts) : broken && `it may end elsewhere, as line ${broken} does not parse`,
  ];
  return facts.filter((fact) => typeof fact === "string");
}

/** The tag stands alone on its line, so that the line can be pasted into `write`. */
function header(reading: Reading): string[] {
  const { path, tag } = reading;
  const facts = factsOf(reading).join(", ");
  if (tag === null) return [`# ${formatPath(path)}${facts && ` (${facts})`}`];
  return [formatTagLine(path, tag), ...(facts ? [`# ${facts}`] : [])];
}

function omissionLine({ reason, unit, count, command, start_line, end_line, old_start_line }: Omission): string {
  if (reason === "generated" || reason === "binary") return `… not shown; to read it: ${command}`;
  if (reason === "doc") return `… ${count} more lines of doc: ${command}`;
  if (reason === "already_shown") {
    const moved = old_start_line ? ` (as ${lineSpan(old_start_line, old_start_line + count - 1)})` : "";
    return `… ${lineSpan(start_line, end_line)} already shown${moved} and unchanged; add --again to repeat`;
  }
  const cut = unit === "character" ? `line ${start_line} cut, ` : "";
  return `… ${cut}${counted(count, `more ${unit}`)}: ${command}`;
}

function changeLine({ start_line, end_line, old_start_line, old_end_line }: ChangedLines): string {
  if (old_end_line < old_start_line) return "… added:";
  const old = `old ${lineSpan(old_start_line, old_end_line)}`;
  if (end_line >= start_line) return `… in place of ${old}:`;
  return `… removed ${old}, ${end_line === 0 ? "at the start" : `after line ${end_line}`}`;
}

function numbered({ start_line, text, cut }: LineRun): string {
  const lines = text.split("\n").map((line, index) => `${start_line + index}:${line}`);
  return lines.join("\n") + (cut ? "…" : "");
}

/** The symbol is spelt out where it cannot be told from the signature: a twin, a route, a member outside its type. */
export function entryLine({ start_line, end_line, depth, signature, symbol, routes = [] }: OutlineEntry): string {
  const own = parseSymbol(symbol).slice(depth);
  const evident = own.every(({ name, twin }) => twin === undefined && signature.includes(name.slice(0, 40)));
  const named = routes.filter((route) => !signature.startsWith(route) && !symbol.endsWith(JSON.stringify(route)));
  const notes = `${evident ? "" : `  #${symbol}`}${named.length > 0 ? `  ${named.join(", ")}` : ""}`;
  return `${"  ".repeat(depth)}[${formatRange({ start: start_line, end: end_line })}] ${signature}${notes}`;
}

/**
 * Neighbours that hold no definitions share a line, under the range that they span: `[12-80] open, read, close`. Where
 * they are all that a definition holds, the line is that one's: `[10-80] class File: open, read, close`.
 */
function nameLines(entries: readonly OutlineEntry[]): string[] {
  const runs: { entries: [OutlineEntry, ...OutlineEntry[]]; isOpen: boolean }[] = [];
  for (const [index, entry] of entries.entries()) {
    const isLeaf = (entries[index + 1]?.depth ?? 0) <= entry.depth && entry.kind !== "section" && !isType(entry.kind);
    const run = runs.at(-1);
    const joins = isLeaf && run?.isOpen && run.entries[0].depth === entry.depth && run.entries.length < NAMES_PER_LINE;
    if (joins) run.entries.push(entry);
    else runs.push({ entries: [entry], isOpen: isLeaf });
  }
  const lines: string[] = [];
  for (const [index, { entries: run, isOpen }] of runs.entries()) {
    const [{ depth, start_line: start }] = run;
    const names = run.map(({ symbol }) => parseSymbol(symbol).slice(depth).map(formatSegment).join(".")).join(", ");
    const isAlone = [runs[index - 1], runs[index + 1]].every((other) => (other?.entries[0].depth ?? 0) < depth);
    const range = formatRange({ start, end: Math.max(...run.map(({ end_line }) => end_line)) });
    if (isOpen && isAlone) lines.push(`${lines.pop()}: ${names}`);
    else lines.push(run.length === 1 ? entryLine(run[0]) : `${"  ".repeat(depth)}[${range}] ${names}`);
  }
  return lines;
}

function failureText({ error: { code, message, details } }: Failure): string {
  const { hint, definitions, candidates } = details;
  const paths = Array.isArray(candidates) ? candidates.map((path) => `  ${formatPath(path)}`) : [];
  const lines = Array.isArray(definitions) ? definitions.map(candidateLine) : paths;
  return errorText(new KerfError(code, message, { hint: typeof hint === "string" ? hint : undefined, lines }));
}

export function renderReading(reading: Reading | Failure): string {
  if ("error" in reading) return failureText(reading);
  const { segments, definitions = [], changes = [], omitted, warnings } = reading;
  const body = [
    ...changes.map((change) => ({ at: change.start_line, text: changeLine(change) })),
    ...segments.map((segment) => ({ at: segment.start_line, text: numbered(segment) })),
    ...omitted.map((omission) => ({ at: omission.start_line, text: omissionLine(omission) })),
  ].sort((a, b) => a.at - b.at);
  return `${[
    ...header(reading),
    ...(reading.shortened ? nameLines(definitions) : definitions.map(entryLine)),
    ...body.map(({ text }) => text),
    ...(reading.changes?.length === 0 && omitted.length === 0 ? ["… no lines changed"] : []),
    ...warnings.map((warning) => `warning: ${warning}`),
  ].join("\n")}\n`;
}

/** Several excerpts of one file as one, with each line once. */
function joinExcerpts([first, ...others]: [Reading, ...Reading[]]): Reading {
  const all = [first, ...others];
  const lines = all
    .flatMap(({ segments }) => segments)
    .flatMap(({ start_line, text, cut }) =>
      text.split("\n").map((line, at) => ({ start_line: start_line + at, end_line: start_line + at, text: line, cut })),
    )
    .sort((a, b) => b.start_line - a.start_line || (b.cut ?? 0) - (a.cut ?? 0));
  const conflicts = new Map(all.flatMap(({ conflicts = [] }) => conflicts).map((span) => [span.start_line, span]));
  const rangeOf = ({ start_line, end_line }: LineSpan): LineRange => ({ start: start_line, end: end_line });
  const shown = all.flatMap(({ segments }) => segments.filter(({ cut }) => !cut).map(rangeOf));
  // What one excerpt left out, another may show.
  const omissions = all
    .flatMap(({ omitted }) => omitted)
    .filter((each) => rangesOutside([rangeOf(each)], shown).length > 0);
  return {
    ...first,
    segments: [...new Map(lines.map((line) => [line.start_line, line])).values()],
    [FOR_TEXT]: { isDefinition: all.every((each) => each[FOR_TEXT]?.isDefinition) },
    conflicts: conflicts.size > 0 ? [...conflicts.values()] : undefined,
    syntax_error_line: all.map(({ syntax_error_line }) => syntax_error_line).find(Boolean),
    omitted: [...new Map(omissions.map((each) => [each.command, each])).values()],
    warnings: [...new Set(all.flatMap(({ warnings }) => warnings))],
  };
}

/** The lines of one file come under one header, however many addresses asked for them. */
export function renderReadings(results: readonly (Reading | Failure)[]): string[] {
  const isExcerpt = (result: Reading | Failure): result is Reading =>
    "view" in result && (result.view === "lines" || result.view === "full");
  const groups = Map.groupBy(results, (result) => (isExcerpt(result) ? `${result.tag} ${result.path}` : result));
  return [...groups.values()].flatMap((group) => {
    const [first, ...others] = group.filter(isExcerpt);
    return first && others.length > 0 ? renderReading(joinExcerpts([first, ...others])) : group.map(renderReading);
  });
}
