/**
 * Turns matching lines into an answer that fits its budget.
 *
 * A line counts as shown, and so as editable, only when it is printed whole. Lines that say little are folded into
 * counts, but only in text: a program that reads JSON gets the lines that ripgrep would select.
 */
import { basename, dirname } from "node:path";
import { peekTag, tagShown } from "../../edit/snapshots.ts";
import type { Findings } from "../../host/fs/text-search.ts";
import type { Workspace } from "../../host/fs/workspace.ts";
import { formatAddress, formatPath, withoutTwinNumber } from "../../model/address.ts";
import type { Definition } from "../../model/outline.ts";
import { shortSymbol, withoutLesser } from "../../model/symbols.ts";
import { SCHEMA_VERSION } from "../../model/version.ts";
import { fewWarnings, fits, fitToBudget, FOR_TEXT, maxThatFit, without, type Budget } from "../../text/budget.ts";
import { type LineRange } from "../../text/ranges.ts";
import { clipAround, compareText, counted } from "../../text/strings.ts";
import { wordAround } from "../../text/words.ts";
import {
  addOutlines,
  rankHits,
  symbolOf,
  type HitFile,
  type Lesser,
  type RankedHit,
  type RankingOptions,
} from "./hits.ts";
import type { Folded, HitGroup, SearchData, ShownLine } from "./search-text.ts";
import { shortlist } from "./shortlist.ts";

const MAX_LINE_CHARACTERS = 400;
/** Over budget, each file gets this many lines before any file gets more. */
const LINES_PER_TURN = 10;
const MAX_WARNINGS = 5;
/** So little costs hardly more than its count would, and spares a second call. */
const MAX_UNFOLDED = { lines: 2, characters: 100 };
const MAX_FOLDED_NAMES = 6;
/** The share of the budget that `expand` may take. */
const EXPANDED_SHARE = 0.7;

export interface SearchOptions extends Omit<RankingOptions, "declarers"> {
  /** As typed; the first, if there are several. */
  query: string;
  searchedFiles: number;
  triedAsRegex: boolean;
  /** What the search could not look into, a sentence each. */
  warnings: readonly string[];
  /** Lines of context. */
  before: number;
  after: number;
  /** How many definitions to print whole. */
  expand: number;
  budget: Budget;
  print(data: SearchData): string;
}

function shownLine({ lines }: HitFile, line: number, column = 0): ShownLine {
  const whole = lines.get(line - 1) ?? "";
  const text = clipAround(whole, column, MAX_LINE_CHARACTERS);
  return { line, text, cut: text !== whole };
}

/** Where lines are folded, context neither starts with the end of an unseen block nor ends with blank lines. */
function contextOf({ lines }: HitFile, line: number, { before, after, fold }: SearchOptions): LineRange {
  let [start, end] = [Math.max(1, line - before), Math.min(lines.length, line + after)];
  while (fold && start < line && /^[\s)\]},;]*$/.test(lines.get(start - 1) ?? "")) start++;
  while (fold && end > line && lines.get(end - 1)?.trim() === "") end--;
  return { start, end };
}

/** Whether a line names its definition well enough: it declares another name than the one sought, or just what was typed. */
function isSelfEvident({ hit, declares }: RankedHit, definition: Definition, query: string): boolean {
  if (!declares?.exact) return hit.line === definition.declarationLine;
  return query.includes(".") && withoutTwinNumber(definition.symbol).endsWith(query);
}

/** Groups hits by symbol. No line is given twice, and no line of `matching` is given as context. */
function grouperOf(
  root: string,
  matching: readonly RankedHit[],
  options: SearchOptions,
  expanded: ReadonlySet<Definition>,
): (units: readonly RankedHit[]) => HitGroup[] {
  const taken = new Map<HitFile, Set<number>>();
  for (const { file, hit } of matching) taken.getOrInsertComputed(file, () => new Set()).add(hit.line);
  const labels = new Map<Definition, string | null>();
  for (const unit of matching) {
    const definition = symbolOf(unit);
    if (definition && isSelfEvident(unit, definition, options.query)) labels.set(definition, null);
  }
  const labelOf = ({ path, outline }: HitFile, definition: Definition): string | null =>
    labels.getOrInsertComputed(definition, () => shortSymbol(path, outline?.definitions ?? [], definition));
  return (units) => {
    const groups: HitGroup[] = [];
    for (const unit of units) {
      const { file, hit } = unit;
      const definition = symbolOf(unit);
      const symbol = definition && {
        id: formatAddress(file.path, definition.symbol),
        kind: definition.kind,
        start_line: definition.startLine,
        end_line: definition.endLine,
      };
      if (file.tag === undefined) file.tag = peekTag(root, file.path, file.bytes);
      let group = groups.at(-1);
      if (group?.file !== file.path || group.symbol?.id !== symbol?.id)
        groups.push((group = { file: file.path, tag: file.tag, symbol: symbol ?? null, lines: [] }));
      group.lines.push(shownLine(file, hit.line, hit.column));
      if (definition) group[FOR_TEXT] = { label: labelOf(file, definition), declares: unit.declares !== undefined };
      const whole = definition && expanded.has(definition) ? definition : undefined;
      const around = contextOf(file, hit.line, options);
      const start = Math.min(around.start, whole?.startLine ?? Infinity);
      const end = Math.min(file.lines.length, Math.max(around.end, whole?.endLine ?? 0));
      const seen = taken.get(file);
      for (let line = start; line <= end; line++) {
        if (seen?.has(line)) continue;
        seen?.add(line);
        (group.context ??= []).push(shownLine(file, line));
      }
    }
    return groups;
  };
}

type Count = [key: string, count: number];

/** Adds up the counts of each key, and puts the largest first. */
function tally(counts: readonly Count[]): Count[] {
  const sums = new Map<string, number>();
  for (const [key, count] of counts) sums.set(key, (sums.get(key) ?? 0) + count);
  return [...sums].sort((a, b) => b[1] - a[1] || compareText(a[0], b[0]));
}

/** Prose and longer names fold only beside a whole word in code; without one, they are the answer. */
function kindsToFold(units: readonly RankedHit[]): Lesser[] {
  const kinds: Lesser[] = units.some(({ lesser }) => !lesser) ? ["prose", "longer", "copy", "locked"] : [];
  return kinds.filter((kind) => {
    const lines = units
      .filter(({ lesser }) => lesser === kind)
      .map(({ file, hit }) => file.lines.get(hit.line - 1)?.trim());
    return lines.length > MAX_UNFOLDED.lines || lines.join("").length > MAX_UNFOLDED.characters;
  });
}

function foldedOf(units: readonly RankedHit[]): Folded | undefined {
  if (units.length === 0) return undefined;
  const { prose = [], longer = [], copy = [], locked = [] } = Object.groupBy(units, ({ lesser }) => lesser ?? "none");
  const names = longer.map(({ file, hit }): Count => [
    wordAround(file.lines.get(hit.line - 1) ?? "", hit.column, hit.column + hit.length),
    1,
  ]);
  return {
    prose: prose.length,
    longer: longer.length,
    names: tally(names)
      .slice(0, MAX_FOLDED_NAMES + 1)
      .map(([name], index) => (index < MAX_FOLDED_NAMES ? clipAround(name, 0, 60) : "…")),
    locked: locked.length,
    copies: copy.length,
    copied: [...new Set(copy.map(({ file }) => basename(file.path)))].slice(0, MAX_FOLDED_NAMES),
  };
}

/** The first definitions that the hits declare or stand in, as far as they fit, and a warning for each that does not. */
function expansions(
  units: readonly RankedHit[],
  { expand, budget }: SearchOptions,
): { expanded: Set<Definition>; tooLong: string[] } {
  const [expanded, tried] = [new Set<Definition>(), new Set<Definition>()];
  const tooLong: string[] = [];
  let left = { tokens: budget.tokens * EXPANDED_SHARE, bytes: budget.bytes * EXPANDED_SHARE };
  // A definition that is all on the line that matched, as a constant or an abstract method is, has nothing more to show.
  const isBare = (unit: RankedHit): boolean => {
    const definition = symbolOf(unit);
    return definition?.declarationLine === definition?.endLine;
  };
  for (const unit of withoutLesser([...units], isBare)) {
    if (tried.size >= expand) break;
    const definition = symbolOf(unit);
    if (!definition || tried.has(definition)) continue;
    tried.add(definition);
    const { startLine, endLine, symbol } = definition;
    const lines = unit.file.lines.slice(startLine - 1, endLine);
    const source = lines.map((line, index) => `${startLine + index}:${line}\n`).join("");
    if (fits(source, left)) {
      expanded.add(definition);
      left = without(left, source);
    } else tooLong.push(`${formatAddress(unit.file.path, symbol)} is too long to expand within the budget`);
  }
  return { expanded, tooLong };
}

function parseWarnings(files: Iterable<HitFile>): string[] {
  return [...files].flatMap(({ path, outline }) => {
    if (outline?.skipped) return [`${formatPath(path)} was searched as plain text: ${outline.skipped}`];
    const line = outline?.errorLines[0];
    return line === undefined ? [] : [`${formatAddress(path, `${line}`)} does not parse; symbols may be missing`];
  });
}

function remember(workspace: Workspace, files: readonly HitFile[], groups: readonly HitGroup[]): void {
  const byFile = Map.groupBy(groups, ({ file }) => file);
  for (const { path, bytes } of files) {
    const own = byFile.get(path);
    if (!own) continue;
    const whole = own.flatMap(({ lines, context = [] }) => [...lines, ...context].filter(({ cut }) => !cut));
    const shown = whole.map(({ line }) => ({ start: line, end: line }));
    const tag = tagShown(workspace, path, bytes, shown);
    for (const group of own) group.tag = tag;
  }
}

/** The data with no line in it. `omitted` counts, by directory, the lines that the budget leaves out. */
function frameOf(
  findings: Findings,
  options: SearchOptions,
  { omitted, shownCount, warnings }: { omitted: Count[]; shownCount: number; warnings: readonly string[] },
): SearchData {
  return {
    schema_version: SCHEMA_VERSION,
    searched_files: options.searchedFiles,
    line_count: findings.files.reduce((sum, { count }) => sum + count, 0),
    file_count: findings.files.length,
    ...(options.triedAsRegex && { tried_as_regex: true }),
    definitions: [],
    uses: [],
    omitted_count: omitted.reduce((sum, [, count]) => sum + count, 0),
    omitted: tally(omitted)
      .slice(0, Math.min(3, shownCount >> 2))
      .map(([directory, count]) => ({ directory, count })),
    warnings: fewWarnings(warnings, MAX_WARNINGS, options.budget),
  };
}

/** The files with their numbers of lines, and no line. Nothing is parsed. */
export function countFindings(findings: Findings, options: SearchOptions): SearchData {
  const files = findings.files.map(({ path, count }) => ({ file: path, count }));
  const dataWith = (shownCount: number): SearchData => {
    const omitted = files.slice(shownCount).map(({ file, count }): Count => [dirname(file), count]);
    const frame = frameOf(findings, options, { omitted, shownCount, warnings: options.warnings });
    return { ...frame, files: files.slice(0, shownCount) };
  };
  return fitToBudget(files.length, dataWith, options.print, options.budget);
}

export async function presentFindings(
  workspace: Workspace,
  findings: Findings,
  options: SearchOptions,
): Promise<SearchData> {
  const { root } = workspace;
  const { budget, print } = options;
  const { listed, rest, declarers } = await shortlist(root, findings.files, options);
  const { files, definitions, uses, unparsed } = await rankHits(root, listed, { ...options, declarers });
  const all = [...definitions, ...uses];
  const folding = options.fold ? kindsToFold(all) : [];
  const isFolded = ({ lesser }: RankedHit): boolean => lesser !== undefined && folding.includes(lesser);
  const folded = foldedOf(all.filter(isFolded));
  const byFile = [
    ...Map.groupBy(
      uses.filter((unit) => !isFolded(unit)),
      ({ file }) => file,
    ).values(),
  ];
  const isLesser = (units: readonly RankedHit[]): number => Number(units.every(({ lesser }) => lesser));
  byFile.sort((a, b) => isLesser(a) - isLesser(b));
  const turns = byFile.flatMap((own) => own.map((unit, index) => ({ unit, turn: Math.floor(index / LINES_PER_TURN) })));
  const units = [
    ...definitions.filter((unit) => !isFolded(unit)),
    ...turns.toSorted((a, b) => isLesser([a.unit]) - isLesser([b.unit]) || a.turn - b.turn).map(({ unit }) => unit),
  ];
  const directories = units.map(({ file }): Count => [dirname(file.path), 1]);
  const unranked = tally(rest.map(({ path, count }): Count => [dirname(path), count]));
  const { expanded, tooLong } = expansions(units, options);

  const dataWith = (shownCount: number): SearchData => {
    const shown = units.slice(0, shownCount);
    const isShown = new Set(shown);
    const warnings = [
      ...options.warnings,
      ...tooLong,
      ...(rest.length > 0 || (unparsed > 0 && shownCount < units.length && !folding.includes("longer"))
        ? [`definitions were not looked for in ${counted(unparsed + rest.length, "file")} of the matches`]
        : []),
      ...parseWarnings(new Set(shown.map(({ file }) => file))),
    ];
    const group = grouperOf(root, shown, options, expanded);
    return {
      ...frameOf(findings, options, { omitted: [...directories.slice(shownCount), ...unranked], shownCount, warnings }),
      definitions: group(shown.filter(({ declares }) => declares)),
      uses: group(turns.flatMap(({ unit }) => (isShown.has(unit) ? [unit] : []))),
      folded,
    };
  };
  // Symbols only add to the output, so what fits without them bounds the files to parse.
  const isOutlined = units.every(({ file }) => "outline" in file);
  const most = isOutlined ? units.length : maxThatFit(units.length, (count) => print(dataWith(count)), budget);
  await addOutlines(root, [...new Set(units.slice(0, most).map(({ file }) => file))]);
  const data = fitToBudget(most, dataWith, print, budget);
  remember(workspace, files, [...data.definitions, ...data.uses]);
  return data;
}
