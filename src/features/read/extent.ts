/** The lines that a selector means in a file: a range, a symbol, a route, or the definition around a line. */
import { clampRange, formatAddress, formatRange, type Selector } from "../../model/address.ts";
import { enclosingDefinition, errorThatMayEnd, type Definition, type Outline } from "../../model/outline.ts";
import { parseRouteName } from "../../model/routes.ts";
import { findDefinition, matchSymbol } from "../../model/symbols.ts";
import { docDetails } from "../../text/doc-comments.ts";
import type { Lines } from "../../text/lines.ts";
import { mergeRanges, type LineRange } from "../../text/ranges.ts";
import type { Reading } from "./reading.ts";
import type { RouteFile } from "./routes.ts";

/** Below its summary. Such a doc is a manual, and costs more than most definitions' code. */
const MIN_LONG_DOC_LINES = 20;

export interface OutlinedFile extends RouteFile {
  lines: Lines;
  outline(): Promise<Outline | undefined>;
}

/** What a selector means, with what the reader should know about it. */
interface Extent extends Pick<Reading, "syntax_error_line" | "warnings"> {
  range: LineRange;
  /** Where it is a definition: the ends of the long docs in it, without the line that closes each. */
  longDocs?: LineRange[];
}

function longDocsIn(lines: Lines, { definitions }: Outline, { start, end }: Definition): LineRange[] {
  const details = definitions
    .filter((each) => each.start >= start && each.end <= end && each.endLine - each.startLine >= MIN_LONG_DOC_LINES)
    .flatMap((each) => docDetails(lines, each) ?? []);
  return mergeRanges(details)
    .map((range) => ({ start: range.start, end: range.end - 1 }))
    .filter((range) => range.end - range.start + 1 >= MIN_LONG_DOC_LINES);
}

/** A local variable is no unit to read: the function around it is. */
function definitionAround(outline: Outline, { start, end }: LineRange): Definition | undefined {
  let found = enclosingDefinition(outline, start, end);
  while (found?.local && (found.kind === "variable" || found.kind === "field"))
    found = outline.definitions[found.parent];
  return found;
}

export async function extentOf(file: OutlinedFile, selector: Selector | undefined, enclosing = false): Promise<Extent> {
  const { path, lines } = file;
  const whole = (outline: Outline | undefined, definition: Definition): Extent => ({
    range: { start: definition.startLine, end: Math.min(definition.endLine, lines.length) },
    syntax_error_line: outline && errorThatMayEnd(outline, definition),
    longDocs: outline && longDocsIn(lines, outline, definition),
    warnings: [],
  });
  if (!selector) return { range: { start: 1, end: lines.length }, warnings: [] };
  if (selector.kind === "symbol") {
    const outline = await file.outline();
    const mayBeRoute =
      outline && parseRouteName(selector.text) && matchSymbol(outline.definitions, selector.text).length === 0;
    const route = mayBeRoute && (await (await import("./routes.ts")).routeLines(file, selector.text));
    if (route) return { range: route, warnings: [] };
    return whole(outline, findDefinition(path, outline, selector.text));
  }
  const range = clampRange(selector.range, lines.length, path);
  const outline = enclosing ? await file.outline() : undefined;
  const around = outline && definitionAround(outline, range);
  if (around) {
    const { longDocs, ...extent } = whole(outline, around);
    return { ...extent, longDocs: longDocs?.filter(({ start, end }) => end < range.start || start > range.end) };
  }
  if (enclosing) return { range, warnings: [`no definition encloses ${formatAddress(path, formatRange(range))}`] };
  const { column = 0 } = selector;
  const mayBeRange = column > range.start && column > (lines.get(range.start - 1)?.length ?? 0) + 1;
  return { range, warnings: mayBeRange ? [`there is no column ${column}; a range is #${range.start}-${column}`] : [] };
}
