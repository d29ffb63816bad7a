/**
 * Finds what a definition's doc says beyond its summary, so that a reader of the code can be spared it.
 *
 * It goes by the marks that docs have in most languages: a block or a run of line comments above the declaration, or a
 * triple-quoted string that opens the body.
 */
import { lineOf, type LineList } from "./lines.ts";
import type { LineRange } from "./ranges.ts";

const MAX_SUMMARY_LINES = 4;
/** Fewer lines cost about as much as saying that they are left out. */
const MIN_DETAIL_LINES = 4;
const LINE_COMMENT = /^\s*(?:\/\/|#(?![[!]))/;

export interface Documented {
  startLine: number;
  declarationLine: number;
  headerEndLine: number;
  endLine: number;
}

function commentAbove(lines: LineList, { startLine, declarationLine }: Documented): LineRange | undefined {
  const above = lines.slice(startLine - 1, declarationLine - 1);
  const length = above[0]?.trimStart().startsWith("/*")
    ? above.findIndex((line) => line.includes("*/")) + 1
    : [...above, ""].findIndex((line) => !LINE_COMMENT.test(line));
  return length > 0 ? { start: startLine, end: startLine + length - 1 } : undefined;
}

function docString(lines: LineList, { headerEndLine, endLine }: Documented): LineRange | undefined {
  const [opening, quotes, rest = ""] = /^\s*[rRuU]?("""|''')(.*)/.exec(lineOf(lines, headerEndLine) ?? "") ?? [];
  // Below any other header, such a string is a value.
  const opensBlock = /:\s*(?:#.*)?$/.test(lineOf(lines, headerEndLine - 1) ?? "");
  if (!opening || !quotes || !opensBlock || rest.includes(quotes)) return undefined;
  const closing = lines.slice(headerEndLine + 1, endLine).findIndex((line) => line.includes(quotes));
  return closing < 0 ? undefined : { start: headerEndLine + 1, end: headerEndLine + closing + 2 };
}

/** `lines` are the whole file's. */
export function docLines(lines: LineList, definition: Documented): LineRange | undefined {
  return docString(lines, definition) ?? commentAbove(lines, definition);
}

/** The lines of the doc below its first paragraph, unless they are few. */
export function docDetails(lines: LineList, definition: Documented): LineRange | undefined {
  const doc = docLines(lines, definition);
  if (!doc) return undefined;
  const hasWords = lines.slice(doc.start - 1, doc.end).map((line) => /[\p{L}\p{N}]{2}/u.test(line));
  const first = Math.max(0, hasWords.indexOf(true));
  const paragraph = [...hasWords, false].indexOf(false, first) - first;
  const start = doc.start + first + Math.min(paragraph, MAX_SUMMARY_LINES);
  return doc.end - start + 1 >= MIN_DETAIL_LINES ? { start, end: doc.end } : undefined;
}
