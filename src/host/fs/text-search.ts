/** Finds the lines of a project's files that match, whatever their encoding. */
import { KerfError } from "../../model/errors.ts";
import { decodeText } from "../../text/text.ts";
import { offsetsOf } from "../../text/words.ts";
import { readProjectFile } from "./files.ts";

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

export function literalMatcher(typed: string): LineMatcher {
  const query = typed.replaceAll("\r\n", "\n");
  // ASCII is the same bytes in every encoding but UTF-16, whose files start with FE or FF.
  const longestAscii = query.split(/[^ -~]+/).reduce((a, b) => (b.length > a.length ? b : a));
  const needle = Buffer.from(longestAscii);
  const parts = query.replace(/(?<=.)\n$/s, "").split("\n");
  return {
    mayMatch: (bytes) => bytes.includes(needle) || (bytes[0] ?? 0) >= 0xfe,
    hits(text) {
      const hits: Hit[] = [];
      let [line, start, end] = [1, 0, text.indexOf("\n")];
      for (const at of offsetsOf(text, query)) {
        while (end >= 0 && end < at) [line, start, end] = [line + 1, end + 1, text.indexOf("\n", end + 1)];
        for (const [index, { length }] of parts.entries()) {
          const fresh = line + index > (hits.at(-1)?.line ?? 0);
          if (fresh) hits.push({ line: line + index, column: index === 0 ? at - start : 0, length });
        }
      }
      return hits;
    },
  };
}

export function searchFiles(root: string, paths: readonly string[], matcher: LineMatcher): Findings {
  const findings: Findings = { files: [], binaryCount: 0, problems: [] };
  for (const path of paths) {
    let bytes: Buffer;
    try {
      bytes = readProjectFile(root, path);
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
