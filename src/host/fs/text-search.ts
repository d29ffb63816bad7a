/** Finds the lines of a project's files that match, whatever their encoding. */
import { KerfError } from "../../model/errors.ts";
import { decodeText } from "../../text/decoding.ts";
import { endOfLine } from "../../text/offsets.ts";
import { longestOf } from "../../text/strings.ts";
import type { Span } from "../../text/text-edits.ts";
import { standsApart } from "../../text/words.ts";
import { peekFile, readProjectFile } from "./files.ts";

/** The first match on a line. */
export interface Hit {
  /** From 1. */
  line: number;
  /** UTF-16 units from the start of the line. */
  column: number;
  length: number;
}

export interface FoundFile {
  path: string;
  /** Of its hits. Asking for those themselves may read the file again. */
  count: number;
  hits: Hit[];
}

export interface Findings {
  /** In the order searched; only those with hits. */
  files: FoundFile[];
  /** Binary files are not searched. */
  binaryCount: number;
  /** One sentence for each file that could not be read. */
  problems: string[];
  /** The files that were left when the time ran out. */
  late: string[];
}

export interface LineMatcher {
  /** `false` only when the bytes cannot match, which saves decoding them. */
  mayMatch?(bytes: Buffer): boolean;
  hits(text: string, path: string): Hit[];
}

/** A line is wanted when any of the patterns matches it. */
export interface TextQuery {
  patterns: readonly string[];
  ignoreCase?: boolean;
  wholeWord?: boolean;
}

/** One hit for each line, in order: the first of that line's. */
export function firstOfEachLine(hits: readonly Hit[]): Hit[] {
  return hits
    .toSorted((a, b) => a.line - b.line || a.column - b.column)
    .filter(({ line }, index, all) => line !== all[index - 1]?.line);
}

/** The lines that some pieces of a text lie on. The pieces are in order of their start. */
export function hitsAt(text: string, pieces: Iterable<Span>): Hit[] {
  const hits: Hit[] = [];
  const endOf = (from: number): number => text.indexOf("\n", from) + 1 || Infinity;
  let [line, from, to] = [1, 0, endOf(0)];
  for (const { start, end } of pieces) {
    for (; from < end; [line, from, to] = [line + 1, to, endOf(to)]) {
      const at = Math.max(start, from);
      if (at < to && line !== hits.at(-1)?.line) hits.push({ line, column: at - from, length: Math.min(end, to) - at });
      if (end <= to) break;
    }
  }
  return hits;
}

/** The first piece of each line that a literal matches, or every piece if it holds a line break. */
function* piecesOf(text: string, query: string, caseless: RegExp | undefined, wholeWord = false): Generator<Span> {
  const find = (from: number): number => {
    if (!caseless) return text.indexOf(query, from);
    caseless.lastIndex = from;
    return caseless.exec(text)?.index ?? -1;
  };
  const spansLines = query.includes("\n");
  for (let start = find(0); start >= 0;) {
    const isHit = !wholeWord || standsApart(text, start, start + query.length);
    if (isHit) yield { start, end: start + query.length };
    const next = start + ((text.codePointAt(start) ?? 0) > 0xffff ? 2 : 1);
    start = find(isHit && !spansLines ? endOfLine(text, start) : next);
  }
}

export function literalMatcher({ patterns, ignoreCase, wholeWord }: TextQuery): LineMatcher {
  const literals = patterns.filter(Boolean).map((typed) => {
    const query = typed.replaceAll("\r\n", "\n");
    // ASCII is the same bytes in every encoding but UTF-16, whose files start with FE or FF.
    const longestAscii = longestOf(query.split(/[^ -~]+/));
    const caseless = ignoreCase ? new RegExp(RegExp.escape(query), "giu") : undefined;
    return { query, needle: Buffer.from(caseless ? "" : longestAscii), caseless };
  });
  return {
    mayMatch: (bytes) => literals.some(({ needle }) => bytes.includes(needle)) || (bytes[0] ?? 0) >= 0xfe,
    hits(text) {
      const each = literals.map(({ query, caseless }) => hitsAt(text, piecesOf(text, query, caseless, wholeWord)));
      return each.length === 1 && each[0] ? each[0] : firstOfEachLine(each.flat());
    },
  };
}

export function foundFile(path: string, hits: Hit[]): FoundFile {
  return { path, count: hits.length, hits };
}

export function joinFindings(parts: readonly Findings[]): Findings {
  return {
    files: parts.flatMap(({ files }) => files),
    binaryCount: parts.reduce((sum, { binaryCount }) => sum + binaryCount, 0),
    problems: parts.flatMap(({ problems }) => problems),
    late: parts.flatMap(({ late }) => late),
  };
}

export interface SearchLimits {
  /** No file is begun after this time of `Date.now()`. */
  deadline?: number;
  /** Once so many hits are kept, the later files have only their counts. */
  keptHits?: number;
}

export function searchFiles(
  root: string,
  paths: readonly string[],
  matcher: LineMatcher,
  { deadline = Infinity, keptHits = Infinity }: SearchLimits = {},
): Findings {
  const findings = joinFindings([]);
  let room = keptHits;
  for (const [index, path] of paths.entries()) {
    if (Date.now() > deadline) return { ...findings, late: paths.slice(index) };
    let bytes: Buffer;
    try {
      bytes = peekFile(root, path) ?? readProjectFile(root, path);
    } catch (error) {
      if (!(error instanceof KerfError)) throw error;
      findings.problems.push(error.message);
      continue;
    }
    if (matcher.mayMatch?.(bytes) === false) continue;
    const file = decodeText(bytes);
    const hits = file ? matcher.hits(file.text, path) : [];
    if (!file) findings.binaryCount++;
    if (hits.length > 0) findings.files.push({ path, count: hits.length, hits: (room -= hits.length) < 0 ? [] : hits });
  }
  return findings;
}
