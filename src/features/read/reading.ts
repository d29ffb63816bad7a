/** What `read` and `outline` give for one address: its shape as data, and its text. */
import * as v from "valibot";
import { formatPath, formatTagLine, parseSymbol } from "../../model/address.ts";
import { errorText, EXIT_STATUS, KerfError, type ErrorCode } from "../../model/errors.ts";
import { DEFINITION_KINDS, type DefinitionKind } from "../../model/outline.ts";
import { candidateLine } from "../../model/symbols.ts";
import { LEGACY_ENCODINGS, UNICODE_ENCODINGS, type Encoding } from "../../text/encodings.ts";
import { shellQuote } from "../../text/shell.ts";
import { counted } from "../../text/text.ts";
import { formatTokens } from "../../text/tokens.ts";

const VIEWS = ["full", "lines", "outline", "stripped", "changes", "binary", "generated", "empty"] as const;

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
  reason: "budget" | "already_shown" | "generated" | "binary";
  unit: "line" | "character" | "definition" | "change";
  count: number;
  command: string;
  /** Where lines already shown stood then, if they have moved. */
  old_start_line?: number;
}

export interface Reading {
  path: string;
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
  changes?: ChangedLines[];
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
        }),
      ),
    ),
    changes: v.optional(v.array(v.object({ ...span, old_start_line: v.number(), old_end_line: v.number() }))),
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
export function commandFor(name: string, path: string, selector?: string, ...flags: string[]): string {
  return ["kerf", name, shellQuote(formatPath(path) + (selector ? `#${selector}` : "")), ...flags].join(" ");
}

function formatBytes(bytes: number): string {
  if (bytes < 1024) return counted(bytes, "byte");
  return bytes < 2 ** 20 ? `${(bytes / 1024).toFixed(1)} KB` : `${(bytes / 2 ** 20).toFixed(1)} MB`;
}

function lineSpan(start: number, end: number): string {
  return start === end ? `line ${start}` : `lines ${start}-${end}`;
}

function label({ view, segments, omitted }: Reading): string {
  if (view !== "lines") return view;
  const spans = [...segments, ...omitted.filter(({ reason }) => reason === "already_shown")];
  const joined: LineSpan[] = [];
  for (const { start_line, end_line } of spans.sort((a, b) => a.start_line - b.start_line)) {
    const last = joined.at(-1);
    if (last?.end_line === start_line - 1) last.end_line = end_line;
    else joined.push({ start_line, end_line });
  }
  return `lines ${joined.map((span) => `${span.start_line}-${span.end_line}`).join(", ") || "omitted"}`;
}

function header(reading: Reading): string {
  const { path, view, encoding, format } = reading;
  const facts =
    view === "binary"
      ? [format, formatBytes(reading.bytes)]
      : [counted(reading.line_count, "line"), formatTokens(reading.tokens), encoding !== "utf-8" && encoding];
  return `# ${formatPath(path)} (${facts.filter(Boolean).join(", ")}) [${label(reading)}]`;
}

function omissionLine({ reason, unit, count, command, start_line, end_line, old_start_line }: Omission): string {
  if (reason === "generated" || reason === "binary") return `… not shown; to read it: ${command}`;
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
export function entryLine({ start_line, end_line, depth, signature, symbol }: OutlineEntry): string {
  const own = parseSymbol(symbol).slice(depth);
  const evident = own.every(({ name, twin }) => twin === undefined && signature.includes(name.slice(0, 40)));
  return `${"  ".repeat(depth)}[${start_line}-${end_line}] ${signature}${evident ? "" : `  #${symbol}`}`;
}

function failureText({ error: { code, message, details } }: Failure): string {
  const { hint, definitions, candidates } = details;
  const paths = Array.isArray(candidates) ? candidates.map((path) => `  ${formatPath(path)}`) : [];
  const lines = Array.isArray(definitions) ? definitions.map(candidateLine) : paths;
  return errorText(new KerfError(code, message, { hint: typeof hint === "string" ? hint : undefined, lines }));
}

export function renderReading(reading: Reading | Failure): string {
  if ("error" in reading) return failureText(reading);
  const { path, tag, segments, definitions = [], changes = [], omitted, warnings } = reading;
  const body = [
    ...changes.map((change) => ({ at: change.start_line, text: changeLine(change) })),
    ...segments.map((segment) => ({ at: segment.start_line, text: numbered(segment) })),
    ...omitted.map((omission) => ({ at: omission.start_line, text: omissionLine(omission) })),
  ].sort((a, b) => a.at - b.at);
  return `${[
    header(reading),
    ...(tag ? [formatTagLine(path, tag)] : []),
    ...definitions.map(entryLine),
    ...body.map(({ text }) => text),
    ...(reading.changes?.length === 0 && omitted.length === 0 ? ["… no lines changed"] : []),
    ...warnings.map((warning) => `warning: ${warning}`),
  ].join("\n")}\n`;
}
