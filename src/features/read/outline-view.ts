/**
 * Fits a file's definitions into a budget.
 *
 * A name that is missing misleads more than a short signature, so signatures
 * shrink to the bare name before any definition is dropped; then the deepest go first.
 */
import type { Definition, Outline } from "../../model/outline.ts";
import { budgetFlag, fits, fitToBudget, type Budget } from "../../text/budget.ts";
import type { LineRange } from "../../text/ranges.ts";
import { clip } from "../../text/strings.ts";
import { estimateTokens } from "../../text/tokens.ts";
import { wordOffsets } from "../../text/words.ts";
import type { Frame } from "./excerpt.ts";
import { commandFor, type Omission, type OutlineEntry, type Reading } from "./reading.ts";

const FULL_WIDTH = 160;
/** At 0 a signature ends with its name, and at -1 it is the name alone. */
const WIDTHS = [FULL_WIDTH, 100, 70, 50, 35, 0, -1];
const BARE = -1;
/** An outline is for choosing what to read. Past this size, the parameters cost more than reading the few that matter. */
const BRIEF_TOKENS = 1500;
const MAX_DEPTH = 12;

export interface Listed {
  definition: Pick<Definition, "name" | "kind" | "symbol" | "signature" | "startLine" | "endLine">;
  depth: number;
  routes?: string[];
}

/** Every definition that starts in the range, but for local variables and fields. */
export function listedIn({ definitions }: Outline, range: LineRange): Listed[] {
  const depthInside: number[] = [];
  const listed: Listed[] = [];
  for (const definition of definitions) {
    const { local, kind, parent, startLine, declarationLine } = definition;
    const depth = depthInside[parent] ?? 0;
    const inRange = declarationLine >= range.start && startLine <= range.end;
    const shown = inRange && !(local && (kind === "variable" || kind === "field"));
    if (shown) listed.push({ definition, depth });
    depthInside.push(shown ? Math.min(depth + 1, MAX_DEPTH) : depth);
  }
  return listed;
}

/** Where the name ends as a whole word, or -1. */
function endOfName(signature: string, name: string): number {
  const [at] = wordOffsets(signature, name);
  return at === undefined ? -1 : at + name.length;
}

function signatureAt({ name, signature }: Listed["definition"], width: number): string {
  const end = endOfName(signature.slice(0, FULL_WIDTH), name);
  const bare = clip(name.replace(/\s+/g, " "), FULL_WIDTH);
  if (width === BARE || (end < 0 && width === 0)) return bare;
  if (end < 0) return signature.includes(name) ? clip(signature, width) : `${bare}: ${clip(signature, width)}`;
  return end >= width ? signature.slice(0, end) : clip(signature, width);
}

function entryAt({ definition, depth, routes }: Listed, width: number): OutlineEntry {
  const { symbol, kind, startLine, endLine } = definition;
  return {
    symbol,
    kind,
    start_line: startLine,
    end_line: endLine,
    depth,
    signature: signatureAt(definition, width),
    routes,
  };
}

export function outlineReading(
  frame: Frame,
  listed: readonly Listed[],
  range: LineRange,
  { budget, brief }: { budget: Budget; brief?: boolean },
): Reading {
  const base: Reading = { ...frame.base, view: "outline" };
  const all = (width: number): Reading => ({ ...base, definitions: listed.map((item) => entryAt(item, width)) });
  if (brief && estimateTokens(frame.print(all(FULL_WIDTH))) > BRIEF_TOKENS) {
    const names: Reading = { ...all(0), shortened: true };
    if (fits(frame.print(names), budget)) return names;
  }
  for (const width of listed.length < budget.tokens ? WIDTHS : []) {
    const reading = all(width);
    if (fits(frame.print(reading), budget)) return reading;
  }
  const byDepth = listed.map((item, index) => ({ ...item, index })).sort((a, b) => a.depth - b.depth);
  const deepest = byDepth.at(-1)?.depth;
  const everything = budgetFlag(estimateTokens(frame.print(all(0))));
  const asked = range.start === 1 && range.end === base.line_count ? undefined : `${range.start}-${range.end}`;
  const rest = (count: number): Omission[] => {
    const next = byDepth[count];
    if (!next) return [];
    // What is left lies in one range only when it is all of one level.
    const onward = next.depth === deepest && next.definition.startLine > range.start;
    const span = { start_line: onward ? next.definition.startLine : range.start, end_line: range.end };
    const command = onward
      ? commandFor("outline", base, `${span.start_line}-${span.end_line}`)
      : commandFor("outline", base, asked, everything);
    return [{ reason: "budget", ...span, unit: "definition", count: listed.length - count, command }];
  };
  const first = (count: number): Reading => {
    const kept = byDepth.slice(0, count).sort((a, b) => a.index - b.index);
    return { ...base, definitions: kept.map((item) => entryAt(item, BARE)), omitted: rest(count) };
  };
  return fitToBudget(listed.length, first, frame.print, budget);
}
