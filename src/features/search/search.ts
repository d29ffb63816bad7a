/**
 * Turns matching lines into an answer: definitions first, then uses under their enclosing symbols.
 *
 * A file is parsed only if it could hold a definition or will be shown. A line
 * counts as shown, and so as editable, only when it is printed whole.
 */
import { dirname } from "node:path";
import { NO_TAGS_NOTE, peekTag, saveSnapshot } from "../../edit/snapshots.ts";
import { readProjectFile } from "../../host/fs/files.ts";
import type { Findings, Hit } from "../../host/fs/text-search.ts";
import type { Workspace } from "../../host/fs/workspace.ts";
import { outlinesOf } from "../../index/outlines.ts";
import { classOf, FILE_CLASSES } from "../../languages/classify.ts";
import { formatAddress, formatPath } from "../../model/address.ts";
import { enclosingDefinition, type Definition, type Outline } from "../../model/outline.ts";
import { SCHEMA_VERSION } from "../../model/version.ts";
import { fitToBudget, maxThatFit, printerOf, type Budget } from "../../text/budget.ts";
import { mergeRanges } from "../../text/ranges.ts";
import { clipAround, compareText, counted, decodeText, splitLines } from "../../text/text.ts";
import { isName, wordOffsets } from "../../text/words.ts";
import { renderSearch, type HitGroup, type SearchData } from "./search-text.ts";

const MAX_LINE_CHARACTERS = 400;
/** Files parsed in search of definitions that the query only overlaps. Those that hold it as a word are all parsed. */
const MAX_PARTIAL_FILES = 100;
/** Over budget, each file gets this many lines before any file gets more. */
const LINES_PER_TURN = 10;
const MAX_WARNINGS = 5;

interface HitFile {
  path: string;
  bytes: Uint8Array;
  text: string;
  lines: string[];
  hits: Hit[];
  fileClass: number;
  outline?: Outline;
  tag?: string | null;
}

interface RankedHit {
  file: HitFile;
  hit: Hit;
  /** Set when the line declares a definition that the query matches. */
  declares?: { definition: Definition; exact: boolean };
}

function load(root: string, { path, hits }: Findings["files"][number]): HitFile {
  const bytes = readProjectFile(root, path);
  const text = decodeText(bytes)?.text ?? "";
  const lines = splitLines(text);
  const fileClass = FILE_CLASSES.indexOf(classOf(path, text));
  return { path, bytes, text, lines, hits: hits.filter(({ line }) => line <= lines.length), fileClass };
}

async function parse(root: string, files: readonly HitFile[]): Promise<void> {
  const fresh = files.filter((file) => !("outline" in file));
  const outlines = await outlinesOf(root, fresh);
  for (const [index, file] of fresh.entries()) file.outline = outlines[index];
}

/** Where a name stands as a whole word, or -1. */
function wordIndex(text: string, name: string): number {
  const [at = -1] = wordOffsets(text, name);
  return at;
}

function declarations(file: HitFile, name: string | undefined): RankedHit[] {
  const hits = new Map(file.hits.map((hit) => [hit.line, hit]));
  const units = new Map<Hit, RankedHit>();
  // The keys of a data file are too many, and too plain, to stand before the uses in code.
  const definitions = file.outline?.definitions.filter(
    ({ kind, signature }) => kind !== "section" || signature.startsWith("#"),
  );
  for (const definition of definitions ?? []) {
    // The name stands on the first line of the declaration that holds it.
    for (let line = definition.declarationLine; line <= definition.headerEndLine; line++) {
      const [hit, text = ""] = [hits.get(line), file.lines[line - 1]];
      if (!hit || text.length > MAX_LINE_CHARACTERS * 10) continue;
      const at = wordIndex(text, definition.name);
      if (at < 0) continue;
      const end = at + definition.name.length;
      const exact = name ? definition.name === name : hit.column <= at && hit.column + hit.length >= end;
      const partial = name ? definition.name.includes(name) : hit.column < end && hit.column + hit.length > at;
      const wordy = definition.kind === "section" || !isName(definition.name);
      const better = !units.get(hit)?.declares?.exact;
      if (better && (exact || (partial && !wordy))) units.set(hit, { file, hit, declares: { definition, exact } });
      break;
    }
  }
  return [...units.values()];
}

function definitionRank({ file, declares }: RankedHit): number {
  const minor = declares?.definition.local || declares?.definition.kind === "section";
  return (declares?.exact ? 0 : 100) + file.fileClass * 2 + (minor ? 1 : 0);
}

function symbolOf({ file, hit, declares }: RankedHit): Definition | undefined {
  return declares?.definition ?? (file.outline && enclosingDefinition(file.outline, hit.line));
}

function grouped(root: string, units: readonly RankedHit[]): HitGroup[] {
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
    const whole = file.lines[hit.line - 1] ?? "";
    const text = clipAround(whole, hit.column, MAX_LINE_CHARACTERS);
    const line = { line: hit.line, text, cut: text !== whole };
    const last = groups.at(-1);
    if (file.tag === undefined) file.tag = peekTag(root, file.path, file.bytes);
    if (last?.file === file.path && last.symbol?.id === symbol?.id) last.lines.push(line);
    else groups.push({ file: file.path, tag: file.tag, symbol: symbol ?? null, lines: [line] });
  }
  return groups;
}

function busiestDirectories(files: readonly HitFile[], shown: readonly RankedHit[]): SearchData["omitted"] {
  const counts = new Map<string, number>();
  const add = ({ path }: HitFile, count: number): void =>
    void counts.set(dirname(path), (counts.get(dirname(path)) ?? 0) + count);
  for (const file of files) add(file, file.hits.length);
  for (const { file } of shown) add(file, -1);
  return [...counts]
    .filter(([, count]) => count > 0)
    .sort((a, b) => b[1] - a[1] || compareText(a[0], b[0]))
    .slice(0, Math.min(3, shown.length >> 2))
    .map(([directory, count]) => ({ directory, count }));
}

function parseWarnings(files: readonly HitFile[]): string[] {
  return files.flatMap(({ path, outline }) => {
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
    const whole = own.flatMap(({ lines }) => lines.filter(({ cut }) => !cut));
    const shown = mergeRanges(whole.map(({ line }) => ({ start: line, end: line })));
    const tag = saveSnapshot(workspace.root, path, bytes, shown);
    if (tag === null) workspace.note(NO_TAGS_NOTE);
    for (const group of own) group.tag = tag;
  }
}

export interface SearchOptions {
  /** The query, unless it is a regular expression. */
  literal?: string;
  searchedFiles: number;
  /** What the search could not look into, a sentence each. */
  warnings: readonly string[];
  budget: Budget;
  json: boolean;
}

export async function presentFindings(
  workspace: Workspace,
  findings: Findings,
  { literal, searchedFiles, warnings, budget, json }: SearchOptions,
): Promise<SearchData> {
  const { root } = workspace;
  const files = findings.files.map((file) => load(root, file)).sort((a, b) => a.fileClass - b.fileClass);
  const name = literal !== undefined && isName(literal) ? literal : undefined;
  const holders = new Set(name ? files.filter(({ text }) => wordIndex(text, name) >= 0) : []);
  const others = files.filter((file) => !holders.has(file));
  await parse(root, [...holders, ...others.slice(0, MAX_PARTIAL_FILES)]);

  const definitions = files.flatMap((file) => declarations(file, name));
  definitions.sort((a, b) => definitionRank(a) - definitionRank(b));
  const declaring = new Set(definitions.map(({ hit }) => hit));
  const uses = files.flatMap((file) =>
    file.hits
      .filter((hit) => !declaring.has(hit))
      .map((hit, index) => ({ file, hit, turn: Math.floor(index / LINES_PER_TURN) })),
  );
  const units: RankedHit[] = [...definitions, ...uses.sort((a, b) => a.turn - b.turn)];
  const position = new Map(files.map((file, index) => [file, index]));
  const unparsed = others.length - MAX_PARTIAL_FILES;

  const dataWith = (count: number): SearchData => {
    const shown = units.slice(0, count);
    const shownUses = shown
      .slice(definitions.length)
      .sort((a, b) => (position.get(a.file) ?? 0) - (position.get(b.file) ?? 0) || a.hit.line - b.hit.line);
    const all = [
      ...warnings,
      ...(unparsed > 0 ? [`definitions were not looked for in ${counted(unparsed, "file")} of the matches`] : []),
      ...parseWarnings([...new Set([...shown.map(({ file }) => file), ...holders])]),
    ];
    const kept = Math.min(MAX_WARNINGS, Math.floor(budget.tokens / 150));
    return {
      schema_version: SCHEMA_VERSION,
      searched_files: searchedFiles,
      line_count: units.length,
      file_count: files.length,
      definitions: grouped(root, shown.slice(0, definitions.length)),
      uses: grouped(root, shownUses),
      omitted_count: units.length - count,
      omitted: busiestDirectories(files, shown),
      warnings: [
        ...all.slice(0, kept),
        ...(all.length > kept ? [`${counted(all.length - kept, "warning")} not shown`] : []),
      ],
    };
  };
  const print = printerOf(json, renderSearch);
  // Symbols only add to the output, so what fits without them bounds the files to parse.
  const most = maxThatFit(units.length, (count) => print(dataWith(count)), budget);
  await parse(root, [...new Set(units.slice(0, most).map(({ file }) => file))]);
  const data = fitToBudget(most, dataWith, print, budget);
  remember(workspace, files, [...data.definitions, ...data.uses]);
  return data;
}
