/**
 * A map of a directory: the files that the most other files depend on, each with its most used definitions.
 *
 * Only sure edges from production code count, once for each file that they come
 * from, so neither a test suite nor one busy caller can lift anything.
 */
import { openGraph, type Graph } from "../../graph/graph.ts";
import { readProjectFile } from "../../host/fs/files.ts";
import { listFiles } from "../../host/fs/listing.ts";
import { diskTree } from "../../host/fs/tree.ts";
import { outlinesOf } from "../../index/outlines.ts";
import { classOf, FILE_CLASSES } from "../../languages/classify.ts";
import { formatAddress } from "../../model/address.ts";
import { KerfError } from "../../model/errors.ts";
import { skippedFileCount, type Edge } from "../../model/graph.ts";
import type { Definition, Outline } from "../../model/outline.ts";
import { SCHEMA_VERSION } from "../../model/version.ts";
import { maxThatFit, printerOf, type Budget } from "../../text/budget.ts";
import { placeIn } from "../../text/sorted.ts";
import { decodeText } from "../../text/decoding.ts";
import { clipAround, compareText } from "../../text/strings.ts";
import { estimateTokens } from "../../text/tokens.ts";
import { renderMap, type MapData, type MapFile } from "./map-text.ts";
import { shortOverview } from "./overview-text.ts";
import { entryCount, overviewOf } from "./overview.ts";

const MAX_SIGNATURE_CHARACTERS = 80;
/** Up to this many definitions, asking for their uses is less work than the whole graph. */
const MAX_ASKED = 150;
/** In a larger tree, a folder's uses are looked for only there and in the files that import it. */
const MAX_WHOLE_FILES = 2000;
/** A folder with more source files is described by its parts, and none is parsed. */
const MAX_RANKED_FILES = 12_000;
/** Of the files directly in such a folder. */
const MAX_UNRANKED_FILES = 150;
/** No file's lines cost less, which bounds how many can be shown. */
const MIN_FILE_TOKENS = 12;
const MAX_FOLDERS = 12;
/** A brief map ends at the first file past these many that has less than this share of the first file's users. */
const CENTRAL = { files: 10, share: 0.1 };
/** Of each list in the overview, which may take half of the budget. */
const MAX_OVERVIEW_ITEMS = 8;

interface MappedFile {
  path: string;
  /** Read anew each time, as a folder may hold gigabytes. `undefined` for a file that is binary or cannot be read. */
  text(): string | undefined;
  /** Lower comes first, whatever depends on it. */
  tier: number;
  dependents: number;
  outline?: Outline;
  /** Estimated when the file is first shown. */
  tokens?: number | null;
}

/** One line of the map: a file's own, or one of its definitions. */
interface MapLine {
  entry: MappedFile;
  definition?: Definition;
  worth: number;
}

function textOf(root: string, path: string): string | undefined {
  try {
    return decodeText(readProjectFile(root, path))?.text;
  } catch (error) {
    if (error instanceof KerfError) return undefined; // It is still counted, and reading it says what is wrong.
    throw error;
  }
}

function tierOf(path: string, text = ""): number {
  return FILE_CLASSES.indexOf(classOf(path, text));
}

function definitionCount(outline: Outline | undefined): number {
  return outline?.definitions.filter(({ local }) => !local).length ?? 0;
}

/** The edges that end in the outlined files, some at a time, by whichever way is the least work. */
async function* edgesTo(graph: Graph, outlines: ReadonlyMap<string, Outline>): AsyncGenerator<Iterable<Edge>> {
  const paths = [...outlines.keys()];
  const nodeCount = outlines.values().reduce((sum, outline) => sum + 1 + definitionCount(outline), 0);
  if (nodeCount <= MAX_ASKED)
    yield graph.incoming((await graph.nodesIn(paths)).filter(({ definition }) => !definition?.local));
  else if (graph.files.length > Math.max(MAX_WHOLE_FILES, 2 * paths.length)) yield* graph.edgesInto(paths);
  else yield (await graph.whole({ withoutTests: true })).edges;
}

/** For each id, the other files that depend on it or on a member of it. */
async function dependentsOf(batches: AsyncIterable<Iterable<Edge>>): Promise<Map<string, Set<string>>> {
  const dependents = new Map<string, Set<string>>();
  for await (const edges of batches)
    for (const { source, target, kind, confidence, wholesale } of edges) {
      if (source.test || source.file === target?.file || kind === "contains" || confidence === "uncertain") continue;
      if (wholesale) continue;
      for (let node = target; node; node = node.parent)
        dependents.getOrInsertComputed(node.id, () => new Set()).add(source.file);
    }
  return dependents;
}

/** A file's definitions, best first. A member never comes before the definition that holds it. */
function rankedDefinitions(entry: MappedFile, dependents: (definition: Definition) => number): MapLine[] {
  const all = entry.outline?.definitions ?? [];
  const scores: number[] = [];
  for (const definition of all) {
    const data = definition.kind === "field" || definition.kind === "variable";
    const own = dependents(definition) + (data ? 0.1 : 0.4);
    scores.push(definition.local ? 0 : Math.min(own, (scores[definition.parent] ?? Infinity) * 0.7));
  }
  return all
    .map((definition, index) => ({ definition, score: scores[index] ?? 0 }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .map(({ definition, score }, place) => ({ entry, definition, worth: score / (1 + place / 3) }));
}

/** Counts by the folders just below the deepest one that holds all the paths, since that one alone says nothing. */
function foldersOf(paths: readonly string[], most: number): MapData["omitted"] {
  let shared = paths[0]?.replace(/[^/]*$/, "") ?? "";
  for (const path of paths) while (!path.startsWith(shared)) shared = shared.replace(/[^/]*\/$/, "");
  const folderOf = (path: string): string => {
    const end = path.indexOf("/", shared.length);
    return end >= 0 ? path.slice(0, end) : shared.slice(0, -1) || ".";
  };
  return [...Map.groupBy(paths, folderOf)]
    .map(([folder, own]) => ({ directory: folder, file_count: own.length }))
    .sort((a, b) => b.file_count - a.file_count || compareText(a.directory, b.directory))
    .slice(0, most);
}

/** Outlines the files that are not in the graph, as many as could be shown. */
async function outlineOthers(root: string, entries: readonly MappedFile[], budget: Budget): Promise<void> {
  const outside = entries
    .values()
    .filter(({ outline }) => !outline)
    .flatMap((entry) => {
      const text = entry.text();
      return text === undefined ? [] : [{ entry, path: entry.path, text }];
    })
    .take(Math.ceil(budget.tokens / MIN_FILE_TOKENS))
    .toArray();
  const outlines = await outlinesOf(root, outside);
  for (const [index, { entry }] of outside.entries()) entry.outline = outlines[index];
}

function tokensOf(entry: MappedFile): number | null {
  if (entry.tokens !== undefined) return entry.tokens;
  const text = entry.text();
  return (entry.tokens = text === undefined ? null : estimateTokens(text));
}

function fileOf(entry: MappedFile, own: readonly MapLine[]): MapFile {
  const all = entry.outline?.definitions ?? [];
  const shown = new Set(own.map(({ definition }) => definition));
  const depthIn = ({ parent }: Definition): number => (all[parent] ? depthIn(all[parent]) + 1 : 0);
  return {
    path: entry.path,
    tokens: tokensOf(entry),
    dependents: entry.dependents,
    incomplete: entry.outline !== undefined && (entry.outline.errorLines.length > 0 || "skipped" in entry.outline),
    definition_count: definitionCount(entry.outline),
    definitions: all
      .filter((definition) => shown.has(definition))
      .map((definition) => ({
        id: formatAddress(entry.path, definition.symbol),
        kind: definition.kind,
        depth: depthIn(definition),
        start_line: definition.startLine,
        end_line: definition.endLine,
        signature: clipAround(definition.signature, 0, MAX_SIGNATURE_CHARACTERS),
      })),
  };
}

/** How many of the lines, best first, are about the central files. */
function centralCount(lines: readonly MapLine[]): number {
  const files = lines.filter(({ definition }) => !definition);
  const least = (files[0]?.entry.dependents ?? 0) * CENTRAL.share;
  const next = files.slice(CENTRAL.files).find(({ worth }) => worth < least);
  return next ? lines.indexOf(next) : lines.length;
}

export interface MapOptions {
  budget: Budget;
  json: boolean;
  /** Unless all fits, only the central files. */
  brief?: boolean;
}

/** `directory` is relative to the root. */
export async function mapDirectory(
  root: string,
  directory: string,
  { budget, json, brief }: MapOptions,
): Promise<MapData> {
  const tree = diskTree(root);
  // A folder that is named is listed even if it is a repository of its own, which the tree leaves out.
  const listing = directory === "." ? tree.listing : listFiles(root, directory);
  const graph = openGraph(tree, { limits: budget, sureOnly: true, releases: true });
  const code = listing.files.filter((path) => placeIn(graph.files, path) >= 0);
  const isRanked = code.length <= MAX_RANKED_FILES;
  const ranked = isRanked ? code : [];
  const outlines = new Map<string, Outline>();
  const [tiers, entryCounts] = [new Map<string, number>(), new Map<string, number>()];
  for await (const { path, facts } of graph.factsInTurn(ranked)) {
    // A copy, which keeps none of the file's other facts alive.
    outlines.set(path, { ...facts.outline });
    tiers.set(path, tierOf(path, graph.text(path)));
    if (directory === ".") entryCounts.set(path, entryCount(path, facts));
  }
  const dependents = await dependentsOf(edgesTo(graph, outlines));
  const depthOf = (path: string): number => path.split("/").length;
  const top = directory === "." ? 1 : depthOf(directory) + 1;
  const candidates = isRanked
    ? listing.files
    : listing.files.filter((path) => depthOf(path) === top).slice(0, MAX_UNRANKED_FILES);
  const usersOf = (id: string): ReadonlySet<string> => dependents.get(id) ?? new Set();

  const entries = candidates.map((path): MappedFile => {
    const outline = outlines.get(path);
    const text = (): string | undefined =>
      listing.links.has(path) ? undefined : outline ? graph.text(path) : textOf(root, path);
    const tier = tiers.get(path) ?? tierOf(path, text());
    return { path, text, tier, dependents: outline ? usersOf(path).size : 0, outline };
  });
  entries.sort((a, b) => a.tier - b.tier || b.dependents - a.dependents || depthOf(a.path) - depthOf(b.path));

  await outlineOthers(root, entries, budget);

  const isCode = ({ path, outline }: MappedFile): boolean =>
    outlines.has(path) || (outline?.definitions.some(({ kind }) => kind !== "section" && kind !== "field") ?? false);
  const withCode = new Set(entries.filter(isCode));
  entries.sort((a, b) => a.tier - b.tier || Number(withCode.has(b)) - Number(withCode.has(a)));
  const units = entries
    .flatMap((entry): MapLine[] => {
      const wanted = withCode.has(entry) && entry.tier <= FILE_CLASSES.indexOf("test");
      const usesOf = ({ symbol }: Definition): number => usersOf(formatAddress(entry.path, symbol)).size;
      const definitions = wanted ? rankedDefinitions(entry, usesOf) : [];
      return [{ entry, worth: Math.max(entry.dependents, definitions[0]?.worth ?? 0.15) }, ...definitions];
    })
    .sort((a, b) => a.entry.tier - b.entry.tier || b.worth - a.worth);

  const whole =
    directory === "." && graph.files.length > 0 ? overviewOf(graph, tree.files, usersOf, entryCounts) : undefined;
  const gaps = await graph.gaps([], []);
  const late = gaps.filter(({ isLate }) => isLate);
  const unanalysed = isRanked ? skippedFileCount(late.length > 0 ? late : gaps) : code.length;
  const lateReason = late.some(({ isUnparsed }) => isUnparsed) ? "time" : "unfollowed";
  const reason = !isRanked ? "size" : late.length > 0 ? lateReason : "budget";

  const dataWith = (count: number, items: number): MapData => {
    const shown = Map.groupBy(units.slice(0, count), ({ entry }) => entry);
    const named = new Set(shown.keys().map(({ path }) => path));
    const left = listing.files.filter((path) => !named.has(path));
    const room = Math.min(MAX_FOLDERS, Math.floor(budget.tokens / (whole ? 400 : 100)));
    return {
      schema_version: SCHEMA_VERSION,
      directory,
      file_count: listing.files.length,
      overview: whole && items > 0 ? shortOverview(whole, items) : undefined,
      files: entries.flatMap((entry) => (shown.has(entry) ? [fileOf(entry, shown.get(entry) ?? [])] : [])),
      omitted_count: left.length,
      omitted: foldersOf(left, room),
      skipped_count: listing.skipped.length,
      unanalysed: unanalysed > 0 ? { file_count: unanalysed, reason } : undefined,
    };
  };
  const print = printerOf(json, renderMap);
  const half = { tokens: budget.tokens / 2, bytes: budget.bytes / 2 };
  const items = whole ? maxThatFit(MAX_OVERVIEW_ITEMS, (items) => print(dataWith(0, items)), half) : 0;
  const count = maxThatFit(units.length, (count) => print(dataWith(count, items)), budget);
  return dataWith(brief && count < units.length ? Math.min(count, centralCount(units)) : count, items);
}
