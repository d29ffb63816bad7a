/** Takes noise out of a text, leaving every other line under its true number. */
import type { Span } from "../../model/outline.ts";
import { splitLines } from "../../text/strings.ts";
import type { Row } from "./excerpt.ts";

/** Stands where noise was, until the line is tidied. No decoded text holds a lone surrogate and this after it. */
const HOLE = "\uD800\uFFFF";

/** The nearest character that is not a space or a tab, from `at` in one direction. */
function nextVisible(text: string, at: number, direction: 1 | -1): number {
  while (text[at] === " " || text[at] === "\t") at += direction;
  return at;
}

/** Taking it out would end a continued line somewhere else, or put a line break between two pieces of code. */
function isLoadBearing(text: string, { start, end }: Span): boolean {
  const before = nextVisible(text, start - 1, -1);
  if (before < 0 || text[before] === "\n") return text[before - 1] === "\\";
  if (text[before] === "\\") return true;
  const noise = text.slice(start, end);
  return noise.includes("\n") && !noise.endsWith("\n") && (text[nextVisible(text, end, 1)] ?? "\n") !== "\n";
}

function tidy(line: string): string {
  const [first = "", ...rest] = line.split(HOLE);
  const pieces = rest.map((piece, index) => (index < rest.length - 1 ? piece.trim() : piece.trimStart()));
  const code = pieces.filter((piece) => piece !== "");
  if (first.trim() === "") return code.length === 0 ? "" : first + code.join(" ");
  return [first.trimEnd(), ...code].join(" ");
}

/** A line that held only noise is left out. One that was blank stays, as it may lie inside a string. */
export function strippedRows(text: string, noise: readonly Span[]): Row[] {
  let marked = "";
  let done = 0;
  for (const span of noise) {
    if (isLoadBearing(text, span)) continue;
    const lines = text.slice(span.start, span.end).split("\n");
    const holes = lines.map((line, index) => (line === "" && index === lines.length - 1 ? "" : HOLE));
    marked += text.slice(done, span.start) + holes.join("\n");
    done = span.end;
  }
  return splitLines(marked + text.slice(done)).flatMap((line, index) => {
    if (!line.includes(HOLE)) return [{ line: index + 1, text: line }];
    const rest = tidy(line);
    return rest === "" ? [] : [{ line: index + 1, text: rest }];
  });
}
