/** Finds the lines of a project's files that match, whatever their encoding. */
import { KerfError } from "../../model/errors.ts";
import { decodeText } from "../../text/decoding.ts";
import { longestOf } from "../../text/strings.ts";
import { offsetsOf, standsApart } from "../../text/words.ts";
import { peekFile, readProjectFile } from "./files.ts";

/** The first match on a line. */
export interface Hit {
  /** From 1. */
  line: number;
  /** UTF-16 units from the start of the line. */
  column: number;
  length: number;
}

export interface Findings {
  /** In the order searched; only those with hits. */
  files: { path: string; hits: Hit[] }[];
  /** Binary files are not searched. */
  binaryCount: number;
  /** One sentence for each file that could not be read. */
  problems: string[];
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
export function hitsAt(text: string, pieces: Iterable<{ start: number; end: number }>): Hit[] {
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

function* caselessOffsets(text: string, pattern: RegExp): Generator<number> {
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    pattern.lastIndex = match.index + ((text.codePointAt(match.index) ?? 0) > 0xffff ? 2 : 1);
    yield match.index;
  }
}

export function literalMatcher({ patterns, ignoreCase, wholeWord }: TextQuery): LineMatcher {
  const literals = patterns.map((typed) => {
    const query = typed.replaceAll("\r\n", "\n");
    // ASCII is the same bytes in every encoding but UTF-16, whose files start with FE or FF.
    const longestAscii = longestOf(query.split(/[^ -~]+/));
    const caseless = ignoreCase ? new RegExp(RegExp.escape(query), "giu") : undefined;
    return { query, needle: Buffer.from(caseless ? "" : longestAscii), caseless };
  });
  return {
    mayMatch: (bytes) => literals.some(({ needle }) => bytes.includes(needle)) || (bytes[0] ?? 0) >= 0xfe,
    hits: (text) =>
      firstOfEachLine(
        literals.flatMap(({ query, caseless }) => {
          const starts = caseless ? caselessOffsets(text, caseless) : offsetsOf(text, query);
          const pieces = starts.map((start) => ({ start, end: start + query.length }));
          return hitsAt(text, wholeWord ? pieces.filter(({ start, end }) => standsApart(text, start, end)) : pieces);
        }),
      ),
  };
}

export function searchFiles(root: string, paths: readonly string[], matcher: LineMatcher): Findings {
  const findings: Findings = { files: [], binaryCount: 0, problems: [] };
  for (const path of paths) {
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
    if (hits.length > 0) findings.files.push({ path, hits });
  }
  return findings;
}
