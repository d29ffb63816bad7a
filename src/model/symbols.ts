/**
 * Gives definitions their symbols, and finds the one that a symbol means.
 *
 * Several matches are never settled by picking one, and a near miss is never
 * taken for a hit: both are errors that list what could be typed instead.
 */
import { basename, extname } from "node:path";
import { shellQuote } from "../text/shell.ts";
import { clip, compareText } from "../text/strings.ts";
import {
  formatAddress,
  formatPath,
  formatSegment,
  parseSymbol,
  selectorList,
  withoutTwinNumber,
  type Segment,
} from "./address.ts";
import { KerfError } from "./errors.ts";
import type { Definition, Outline } from "./outline.ts";

/** As JSON, this many stay within what a harness keeps of a failure. */
const MAX_CANDIDATES = 20;
const MAX_SUGGESTIONS = 5;

/** `owner` holds names that qualify a definition although they do not enclose it, such as a method's receiver type. */
export function assignSymbols(items: readonly { name: string; parent: number; owner?: readonly string[] }[]): string[] {
  // A member inside its type and one that joins it from outside are twins, so all of one depth are named together.
  const depths: number[] = [];
  for (const { parent, owner = [] } of items) depths.push((depths[parent] ?? 0) + owner.length + 1);
  const symbols = items.map(() => "");
  for (const [, level] of [...Map.groupBy(items.entries(), ([index]) => depths[index] ?? 0)].sort(
    ([a], [b]) => a - b,
  )) {
    const byPath = Map.groupBy(level, ([, { name, parent, owner = [] }]) => {
      const own =
        owner.length === 0
          ? formatSegment({ name })
          : [...owner, name].map((each) => formatSegment({ name: each })).join(".");
      return parent < 0 ? own : `${symbols[parent]}.${own}`;
    });
    for (const [path, twins] of byPath) {
      for (const [place, [index]] of twins.entries())
        symbols[index] = twins.length === 1 ? path : `${path}~${place + 1}`;
    }
  }
  return symbols;
}

function endsWith(full: readonly Segment[], wanted: readonly Segment[]): boolean {
  const skip = full.length - wanted.length;
  return (
    skip >= 0 &&
    wanted.every(({ name, twin }, index) => {
      const have = full[skip + index];
      return have?.name === name && (twin === undefined || twin === (have.twin ?? 1));
    })
  );
}

/** The lesser of some matches count only when there are no others. */
export function withoutLesser<Match>(matches: Match[], isLesser: (match: Match) => boolean): Match[] {
  return matches.every(isLesser) ? matches : matches.filter((match) => !isLesser(match));
}

/** Named by the string that a call opens with, as a test or a route is: `describe("parse", …)`. */
function isTitled({ kind, name, signature }: Definition): boolean {
  return kind === "function" && /^[\w.]+[ (]+(["'`])(.*?)\1/.exec(signature)?.[2] === name;
}

/** The definitions of one file that a symbol could mean. A full name beats a suffix. */
export function matchSymbol(definitions: readonly Definition[], text: string): Definition[] {
  const exact = definitions.find((definition) => definition.symbol === text);
  if (exact) return [exact];
  // A heading or a route may be typed without its quotes, dots and all.
  for (const wanted of [parseSymbol(text), [{ name: text }]]) {
    const named = definitions
      .filter((definition) => definition.name === wanted.at(-1)?.name)
      .map((definition) => ({ definition, full: parseSymbol(definition.symbol) }))
      .filter(({ full }) => endsWith(full, wanted));
    const matches = withoutLesser(named, ({ definition }) => isTitled(definition));
    const whole = matches.filter(({ full }) => full.length === wanted.length);
    if (matches.length > 0) return (whole.length > 0 ? whole : matches).map(({ definition }) => definition);
  }
  return [];
}

/** Edits needed to turn one name into the other, ignoring case, with a swap of neighbours as one edit. */
export function nameDistance(left: string, right: string): number {
  const [a, b] = [left.toLowerCase().slice(0, 80), right.toLowerCase().slice(0, 80)];
  let before: number[] = [];
  let previous = Array.from({ length: b.length + 1 }, (_, index) => index);
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      const swapped = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      const changed = (previous[j - 1] ?? 0) + (a[i - 1] === b[j - 1] ? 0 : 1);
      row[j] = Math.min(
        (previous[j] ?? 0) + 1,
        (row[j - 1] ?? 0) + 1,
        changed,
        swapped ? (before[j - 2] ?? 0) + 1 : changed,
      );
    }
    [before, previous] = [previous, row];
  }
  return previous[b.length] ?? 0;
}

export interface Candidate {
  id: string;
  definition: Pick<Definition, "name" | "signature" | "startLine" | "endLine">;
}

/** A candidate or a suggestion, as an error's `definitions` hold it. */
export interface CandidateData {
  id: string;
  start_line: number;
  end_line: number;
  signature: string;
}

function candidateData({ id, definition: { signature, startLine, endLine } }: Candidate): CandidateData {
  return { id, start_line: startLine, end_line: endLine, signature: clip(signature, 99) };
}

export function candidateLine({ id, start_line, end_line, signature }: CandidateData): string {
  return `  ${id}  [${start_line}-${end_line}] ${signature}`;
}

export function ambiguousSymbol(text: string, candidates: readonly Candidate[]): KerfError {
  const shown = candidates.slice(0, MAX_CANDIDATES).map(candidateData);
  const more = candidates.length - shown.length;
  return new KerfError("ambiguous_symbol", `"${text}" matches ${candidates.length} definitions`, {
    hint: "Repeat the command with one of these ids:",
    lines: [
      ...shown.map(candidateLine),
      ...(more ? [`  … and ${more} more; add the class or the file to narrow them`] : []),
    ],
    details: { candidates: shown.map(({ id }) => id), candidate_count: candidates.length, definitions: shown },
  });
}

/** The candidates of an ambiguous symbol, if it lists them all and only their numbers tell them apart, as with overloads. */
export function twinsIn({ code, extras: { details } }: KerfError): string[] {
  const ids: string[] = code === "ambiguous_symbol" && Array.isArray(details?.candidates) ? details.candidates : [];
  return ids.length === details?.candidate_count && new Set(ids.map(withoutTwinNumber)).size === 1 ? ids : [];
}

/** `place` finishes the sentence "no definition named x in …". */
export function symbolNotFound(text: string, place: string, known: readonly Candidate[], otherwise: string): KerfError {
  const name = parseSymbol(text).at(-1)?.name ?? text;
  const nearest = known
    .map((candidate) => {
      const other = candidate.definition.name;
      const holds = name.length > 2 && other.toLowerCase().includes(name.toLowerCase());
      return { candidate, distance: Math.min(nameDistance(name, other), holds ? 2.5 : Infinity) };
    })
    .filter(({ distance }) => distance <= Math.max(2.5, name.length / 2))
    .sort((a, b) => a.distance - b.distance || compareText(a.candidate.id, b.candidate.id))
    .slice(0, MAX_SUGGESTIONS)
    .map(({ candidate }) => candidateData(candidate));
  return new KerfError("symbol_not_found", `no definition named "${text}" in ${place}`, {
    hint: nearest.length > 0 ? "The nearest names are:" : otherwise,
    lines: nearest.map(candidateLine),
    details: { suggestions: nearest.map(({ id }) => id), definitions: nearest },
  });
}

/** The one definition of a file that a symbol means. `outline` is `undefined` for a file that has no rules. */
export function findDefinition(path: string, outline: Outline | undefined, text: string): Definition {
  const shown = formatPath(path);
  const byRange = `Use a line range instead: ${formatAddress(path, "1-50")}`;
  if (!outline)
    throw new KerfError("symbol_not_found", `kerf knows no symbols in files like ${shown}`, { hint: byRange });
  if (outline.skipped)
    throw new KerfError("analysis_failed", `${shown} was skipped: ${outline.skipped}`, { hint: byRange });
  const candidate = (definition: Definition): Candidate => ({ id: formatAddress(path, definition.symbol), definition });
  const matches = matchSymbol(outline.definitions, text);
  if (matches.length > 1) throw ambiguousSymbol(text, matches.map(candidate));
  if (matches[0]) return matches[0];
  if (selectorList(text).length > 1) {
    throw new KerfError("invalid_argument", `"${text}" is a list, and one place is wanted here`, {
      hint: `Give one at a time, such as ${formatAddress(path, selectorList(text)[0] ?? "")}`,
    });
  }
  if (/^[\d\s:,.–-]+$/.test(text)) {
    throw new KerfError("symbol_not_found", `"${text}" is neither a line range nor a definition in ${shown}`, {
      hint: `Lines are written as ${formatAddress(path, "44")} or ${formatAddress(path, "44-89")}`,
    });
  }
  const broken = outline.errorLines[0];
  const place = broken === undefined ? shown : `${shown} (a syntax error at line ${broken} may hide it)`;
  throw symbolNotFound(
    text,
    place,
    outline.definitions.map(candidate),
    `See its symbols with: kerf outline ${shellQuote(shown)}`,
  );
}

/** A symbol without the type that its file is named after, if it is then still the only match. */
export function shortSymbol(path: string, definitions: readonly Definition[], definition: Definition): string {
  const { symbol } = definition;
  const owner = `${basename(path, extname(path))}.`;
  if (!symbol.startsWith(owner)) return symbol;
  const [match, rival] = matchSymbol(definitions, symbol.slice(owner.length));
  return match === definition && !rival ? symbol.slice(owner.length) : symbol;
}
