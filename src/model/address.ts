/**
 * The syntax of an address: `path`, `path#44-89`, `path#Auth.verify`.
 *
 * Whatever is printed here is accepted back. A path or a symbol segment that
 * could be misread is written as a JSON string.
 */
import type { LineRange } from "../text/ranges.ts";
import { counted } from "../text/text.ts";
import { KerfError } from "./errors.ts";

export interface Segment {
  name: string;
  /** Which of several same-named definitions, from 1. */
  twin?: number;
}

export type Selector = { kind: "lines"; range: LineRange } | { kind: "symbol"; text: string; segments: Segment[] };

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

export function formatRange({ start, end }: LineRange): string {
  return start === end ? `${start}` : `${start}-${end}`;
}

/** `symbol` is a definition's `symbol`, or a formatted range. */
export function formatAddress(path: string, symbol: string): string {
  return `${formatPath(path)}#${symbol}`;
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

/** Reads what follows the `#`. */
export function parseSelector(text: string): Selector {
  const [, start, end] = /^L?(\d+)(?:-L?(\d+))?$/.exec(text) ?? [];
  if (start === undefined) return { kind: "symbol", text, segments: parseSymbol(text) };
  return { kind: "lines", range: { start: Number(start), end: Number(end ?? start) } };
}

/** Every way to cut an address into a path and a selector, longest path first. The caller keeps the first that exists. */
export function addressSplits(address: string): { path: string; selector?: Selector }[] {
  const cuts = [...address.matchAll(/#|::?/g)].filter((cut) => cut.index > 0).reverse();
  return [
    { path: address },
    ...(parsePath(address) === address ? [] : [{ path: parsePath(address) }]),
    ...cuts.map((cut) => {
      const selector = address.slice(cut.index + cut[0].length);
      return {
        path: parsePath(address.slice(0, cut.index)),
        ...(selector ? { selector: parseSelector(selector) } : {}),
      };
    }),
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
