/**
 * Fits a list of files to a budget.
 *
 * Over budget, directories fold into one line each, and open again while there is room,
 * those with the most source code first. Every file is always counted in some line.
 */
import { basename } from "node:path";
import type { Listing } from "../../host/fs/listing.ts";
import { isTestFile } from "../../languages/classify.ts";
import { languageIndex, languageOf } from "../../languages/registry.ts";
import { SCHEMA_VERSION } from "../../model/version.ts";
import { budgetFlag, costOf, fits, fitToBudget, printerOf, without, type Budget } from "../../text/budget.ts";
import { estimateTokens } from "../../text/tokens.ts";
import {
  entryLines,
  inOrder,
  isFolded,
  renderFileList,
  type FileList,
  type FoldedFolder,
  type ListedFile,
  type ListRow,
} from "./list-text.ts";

const MAX_SKIPPED = 20;
/** What a test, a document or data weighs beside a file of source code, when folders compete to be opened. */
const OTHER_FILE_WEIGHT = 0.1;
/** A folder stays folded if it is this much lighter than one that had to. */
const MAX_WEIGHT_RATIO = 4;

interface Folder extends FoldedFolder {
  children: (Folder | ListedFile)[];
  weight: number;
}

function weightOf({ path }: ListedFile): number {
  const name = languageOf(path, () => undefined);
  return name !== undefined && languageIndex().graph[name] && !isTestFile(path, name) ? 1 : OTHER_FILE_WEIGHT;
}

/** The folder that holds all the files. They are sorted, so a folder's files come together. */
function treeOf(files: readonly ListedFile[]): Folder {
  const top: Folder = { path: "", files: 0, tokens: 0, weight: 0, children: [] };
  for (const file of files) {
    const weight = weightOf(file);
    let folder = top;
    for (let slash = file.path.indexOf("/"); slash >= 0; slash = file.path.indexOf("/", slash + 1)) {
      const path = file.path.slice(0, slash);
      const last = folder.children.at(-1);
      const inner =
        last && "children" in last && last.path === path
          ? last
          : { path, files: 0, tokens: 0, weight: 0, children: [] };
      if (inner !== last) folder.children.push(inner);
      inner.files++;
      inner.tokens += file.tokens;
      inner.weight += weight;
      folder = inner;
    }
    folder.children.push(file);
  }
  return top;
}

/** A folder that holds one thing says less than that thing does. */
function entriesIn(folder: Folder): (Folder | ListedFile)[] {
  return folder.children.map((child) => {
    let entry = child;
    while ("children" in entry && entry.children.length === 1 && entry.children[0]) entry = entry.children[0];
    return entry;
  });
}

function plain(entry: Folder | ListedFile): ListRow {
  return "children" in entry ? { path: entry.path, files: entry.files, tokens: entry.tokens } : entry;
}

/** The entries that lie `depth` levels down, where `start` is the first. */
function entriesAt(start: readonly (Folder | ListedFile)[], depth: number): (Folder | ListedFile)[] {
  return start.flatMap((entry) => ("children" in entry && depth > 1 ? entriesAt(entriesIn(entry), depth - 1) : entry));
}

/** Opens folders, the heaviest first, for as long as the lines fit. */
function unfold(
  start: readonly (Folder | ListedFile)[],
  depth: number,
  print: (entries: ListRow[]) => string,
  budget: Budget,
): ListRow[] {
  const shown = new Set(start);
  const waiting: { folder: Folder; level: number }[] = [];
  const offer = (entries: readonly (Folder | ListedFile)[], level: number): void => {
    for (const folder of entries) if ("children" in folder && level < depth) waiting.push({ folder, level });
    waiting.sort((a, b) => a.folder.weight - b.folder.weight);
  };
  offer(start, 1);
  let left = without(budget, print(start.map(plain)));
  let least = 0;
  for (let next = waiting.pop(); next && next.folder.weight >= least; next = waiting.pop()) {
    const { folder, level } = next;
    const inside = entriesIn(folder);
    const freed = costOf(print([plain({ ...folder, path: basename(folder.path) })]));
    const after = without(
      { tokens: left.tokens + freed.tokens - 1, bytes: left.bytes + freed.bytes },
      print(inside.map(plain)),
    );
    if (after.tokens < 0 || after.bytes < 0) {
      least ||= folder.weight / MAX_WEIGHT_RATIO;
      continue;
    }
    left = after;
    shown.delete(folder);
    for (const entry of inside) shown.add(entry);
    offer(inside, level + 1);
  }
  return [...shown].map(plain);
}

export interface ListRequest {
  budget: Budget;
  json: boolean;
  /** Folders this many levels below the one that holds all the files stay folded. */
  depth?: number;
  /** The command as it was given, without its budget. */
  command: string;
}

export function fitFileList(files: ListedFile[], skipped: Listing["skipped"], request: ListRequest): FileList {
  const { budget, json, depth = Infinity } = request;
  const print = printerOf(json, renderFileList);
  const top = (): (Folder | ListedFile)[] => {
    const [only, ...others] = entriesIn(treeOf(files));
    return only && "children" in only && others.length === 0 ? entriesIn(only) : [...(only ? [only] : []), ...others];
  };
  const asked: ListRow[] = depth === Infinity ? files : entriesAt(top(), depth).map(plain);
  const whole: FileList = {
    schema_version: SCHEMA_VERSION,
    files: asked.filter((entry) => !isFolded(entry)),
    folded: asked.filter(isFolded),
    total: { files: files.length, tokens: files.reduce((sum, { tokens }) => sum + tokens, 0) },
    skipped,
    skipped_count: skipped.length,
  };
  const everything = print(whole);
  if (fits(everything, budget)) return whole;
  const command = `${request.command} ${budgetFlag(estimateTokens(everything))}`;
  const listOf = (entries: readonly ListRow[]): FileList => {
    const sorted = inOrder(entries);
    const named = sorted.filter((entry) => !isFolded(entry));
    return {
      ...whole,
      files: named,
      folded: sorted.filter(isFolded),
      ...(named.length < files.length ? { omitted: { files: files.length - named.length, command } } : {}),
      skipped: skipped.slice(0, Math.min(MAX_SKIPPED, Math.floor(budget.tokens / 100))),
    };
  };
  const printEntries = (entries: ListRow[]): string => (json ? JSON.stringify(entries).slice(1) : entryLines(entries));
  // Folders come first when not even the top level fits, since each stands for more.
  const entries = unfold(top(), depth, printEntries, without(budget, `${print(listOf([]))}, and a margin`)).sort(
    (a, b) => Number(isFolded(b)) - Number(isFolded(a)),
  );
  return fitToBudget(entries.length, (count) => listOf(entries.slice(0, count)), print, budget);
}
