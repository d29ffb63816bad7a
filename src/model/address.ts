/**
 * The syntax of an address: `path`, `path#44-89`, `path#44:7`, `path#Auth.verify`, and places as tools print them.
 *
 * Whatever is printed here is accepted back. A path or a symbol segment that
 * could be misread is written as a JSON string.
 */
import type { LineRange } from "../text/ranges.ts";
import { counted, firstFew } from "../text/strings.ts";
import { KerfError } from "./errors.ts";

export interface Segment {
  name: string;
  /** Which of several same-named definitions, from 1. */
  twin?: number;
}

export type Selector =
  | {
      kind: "lines";
      /** For `#80-` it ends at `Infinity`. */
      range: LineRange;
      /** Of a single line: from 1, in UTF-16 units. */
      column?: number;
    }
  | { kind: "symbol"; text: string };

const PLAIN_NAME = /^[#$@]?[\p{L}_$][\p{L}\p{N}\p{M}_$]*[?!=]?$/u;
const QUOTED = /^"(?:[^"\\]|\\.)*"/;

function unquote(quoted: string): string | undefined {
  try {
    return String(JSON.parse(quoted));
  } catch {
    return undefined; // Not an escape that we print, so the quotes are part of the name.
  }
}

export function formatSegment({ name, twin }: Segment): string {
  return (PLAIN_NAME.test(name) ? name : JSON.stringify(name)) + (twin ? `~${twin}` : "");
}

/** A path for a line of text output. JSON output carries paths as they are. */
export function formatPath(path: string): string {
  return /\p{Cc}|^["\s-]|\s$/u.test(path) ? JSON.stringify(path) : path;
}

/** Undoes `formatPath`; any other text comes back as it is. */
export function parsePath(text: string): string {
  return (QUOTED.exec(text)?.[0] === text ? unquote(text) : undefined) ?? text;
}

/** `SENTENCE: a.ts, b.ts, c.ts and 2 more`, or nothing when there are no paths. */
export function aboutFiles(paths: readonly string[], sentence: string): string[] {
  return paths.length > 0 ? [`${sentence}: ${firstFew([...new Set(paths)].map(formatPath))}`] : [];
}

export function formatRange({ start, end }: LineRange): string {
  return start === end ? `${start}` : `${start}-${end === Infinity ? "" : end}`;
}

/** `symbol` is a definition's `symbol`, or a formatted range. */
export function formatAddress(path: string, symbol: string): string {
  return `${formatPath(path)}#${symbol}`;
}

export function formatLine({ file, line }: { file: string; line: number }): string {
  return formatAddress(file, `${line}`);
}

/** The line that says which snapshot the numbered lines below it come from. */
export function formatTagLine(path: string, tag: string): string {
  return `[${formatPath(path)}#${tag}]`;
}

export function parseSymbol(text: string): Segment[] {
  const segments: Segment[] = [];
  for (let rest = text; rest !== "";) {
    const quoted = QUOTED.exec(rest)?.[0];
    const raw = quoted ?? /^.+?(?=~\d+(?:$|\.|::)|\.(?!$)|::|$)/s.exec(rest)?.[0] ?? rest;
    const [tail = "", twin] = /^(?:~(\d+))?(?:\.|::)?/.exec(rest.slice(raw.length)) ?? [];
    segments.push({ name: (quoted && unquote(quoted)) ?? raw, ...(twin ? { twin: Number(twin) } : {}) });
    rest = rest.slice(raw.length + tail.length);
  }
  return segments;
}

/** Reads closed lines or a symbol: what an edit can stand on. */
export function parseSelector(text: string): Selector {
  const [, start, end] = /^L?(\d+)(?:-L?(\d+))?$/.exec(text) ?? [];
  if (start === undefined) return { kind: "symbol", text };
  return { kind: "lines", range: { start: Number(start), end: Number(end ?? start) } };
}

function position(line: string, column: string | undefined): Selector {
  const range = { start: Number(line), end: Number(line) };
  return { kind: "lines", range, ...(column === undefined ? {} : { column: Number(column) }) };
}

/** Reads what follows the `#` of an address. */
function parsePlace(text: string): Selector {
  const [, start] = /^L?(\d+)-$/.exec(text) ?? [];
  if (start !== undefined) return { kind: "lines", range: { start: Number(start), end: Infinity } };
  const [, line, column] = /^L?(\d+)[:C](\d+)$/.exec(text) ?? [];
  return line === undefined ? parseSelector(text) : position(line, column);
}

/** The items of `a,b` or `1-3,20-22`. A comma in quotes, or before a space, belongs to a name. */
export function selectorList(text: string): string[] {
  return text.match(/(?:"(?:[^"\\]|\\.)*"|,\s|[^,])+/g) ?? [];
}

/** Each gives a path, a line and perhaps a column. What a tool prints after them is passed over. */
const PRINTED_PLACES = [
  // File "/app/f.py", line 371, in save
  /^\s*File "(.+?)", line (\d+)/,
  // f.ts(371,12): error TS2304
  /^([^#:]+?)\((\d+)(?:, ?(\d+))?\)(?::|$)/,
  // at save (file:///app/f.js:371:12)
  /^\s*at (?:[^(]*\()?(?:file:\/\/)?(.+?):(\d+)(?::(\d+))?\)?$/,
  // f.py:371:12: error, and --> f.rs:371:12
  /^\s*(?:--> )?(?:file:\/\/)?((?:[A-Za-z]:\\)?[^#:]+):(\d+)(?::(\d+))?(?:[:\s]|$)/,
];

export interface AddressSplit {
  path: string;
  selector?: Selector;
}

function printedPlace(address: string): AddressSplit[] {
  const [, path, line, column] = PRINTED_PLACES.map((form) => form.exec(address)).find(Boolean) ?? [];
  return path && line ? [{ path: parsePath(path), selector: position(line, column) }] : [];
}

/**
 * Every way to cut an address into a path and a selector. The caller keeps the first that exists: the longest path.
 * When none does, the last is the likeliest.
 */
export function addressSplits(address: string): AddressSplit[] {
  const printed = printedPlace(address);
  const cuts = [...address.matchAll(/#|::?/g)].filter((cut) => cut.index > 0).reverse();
  const splits = cuts.map((cut) => {
    const selector = address.slice(cut.index + cut[0].length);
    return { path: parsePath(address.slice(0, cut.index)), ...(selector ? { selector: parsePlace(selector) } : {}) };
  });
  return [
    { path: address },
    ...(parsePath(address) === address ? [] : [{ path: parsePath(address) }]),
    ...splits.filter(({ path }) => path !== printed[0]?.path),
    ...printed,
  ];
}

/** A range may run past the end of the file, and is then cut there; it may not start outside it. */
export function clampRange(range: LineRange, lineCount: number, path: string): LineRange {
  if (range.start >= 1 && range.start <= range.end && range.start <= lineCount) {
    return { start: range.start, end: Math.min(range.end, lineCount) };
  }
  const message = `${formatRange(range)} is not a range of ${formatPath(path)}, which has ${counted(lineCount, "line")}`;
  throw new KerfError("invalid_line_range", message, {
    hint: lineCount
      ? `Give lines within ${formatAddress(path, formatRange({ start: 1, end: lineCount }))}`
      : "The file is empty",
    details: { file: path, line_count: lineCount },
  });
}

/** `#Store.save` for the id of a definition in this file, and nothing for the file's own. */
export function withoutPath(id: string, file: string): string {
  return id.slice(formatPath(file).length);
}

/** `Store.save` for `Store.save~2`. */
export function withoutTwinNumber(symbol: string): string {
  return symbol.replace(/~\d+$/, "");
}
