/** The lines around one place in a file, as a list of places shows them. */
import type { LineRange } from "./ranges.ts";
import { isSecretFile } from "./secrets.ts";
import { clipAround } from "./strings.ts";

/** Whole lines from `line` on, joined by line breaks. A `cut` one is only a part, and does not count as shown. */
export interface Excerpt {
  file: string;
  line: number;
  text: string;
  cut?: true;
}

export interface ExcerptPlace {
  file: string;
  line: number;
  endLine?: number;
  column?: number;
}

const MAX_LINE_CHARACTERS = 300;
const CUT_LINE_CHARACTERS = 160;
const MAX_LINES = 12;

/** From `line` to `endLine`, or the first alone if they are many. Nobody asked for a file of credentials, so it shows nothing. */
export function excerptOf(lines: readonly string[], { file, line, endLine = line, column = 1 }: ExcerptPlace): Excerpt {
  const [first = "", ...rest] = lines.slice(line - 1, endLine - line < MAX_LINES ? endLine : line);
  if (isSecretFile(file)) return { file, line, text: "…", cut: true };
  if (first.length > MAX_LINE_CHARACTERS)
    return { file, line, text: clipAround(first, column - 1, CUT_LINE_CHARACTERS), cut: true };
  const isWhole = rest.every(({ length }) => length <= MAX_LINE_CHARACTERS);
  return { file, line, text: isWhole ? [first, ...rest].join("\n") : first };
}

/** Each line of these excerpts of one file once, in order, after its number. */
export function numberedLines(excerpts: readonly Pick<Excerpt, "line" | "text">[]): string[] {
  const lines = new Map(
    excerpts.flatMap(({ line, text }) => text.split("\n").map((each, index) => [line + index, each])),
  );
  return [...lines].sort(([a], [b]) => a - b).map(([line, text]) => `${line}:${text}`);
}

/** Some of the lines of a range after their numbers, with each run that is missing named in its place. */
export function withGaps(rows: readonly Pick<Excerpt, "line" | "text">[], { start, end }: LineRange): string[] {
  const gap = (from: number, to: number): string[] => (from > to ? [] : [`… ${from === to ? from : `${from}-${to}`}`]);
  return [
    ...rows.flatMap(({ line, text }, index) => [
      ...gap((rows[index - 1]?.line ?? start - 1) + 1, line - 1),
      `${line}:${text}`,
    ]),
    ...gap((rows.at(-1)?.line ?? start - 1) + 1, end),
  ];
}
