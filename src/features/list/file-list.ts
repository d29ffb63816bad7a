/**
 * Lists files with what each costs to read.
 *
 * Over budget, directories fold into one line each, and open again from the top
 * down while there is room. Every file is always counted in some line.
 */
import { join } from "node:path";
import * as v from "valibot";
import { isTooLarge, tryReadFile } from "../../host/fs/files.ts";
import type { Listing } from "../../host/fs/listing.ts";
import { isWithin, realLocation } from "../../host/fs/workspace.ts";
import { formatPath } from "../../model/address.ts";
import { SCHEMA_VERSION } from "../../model/version.ts";
import { budgetFlag, costOf, fits, fitToBudget, printerOf, without, type Budget } from "../../text/budget.ts";
import { compareText, counted, decodeText } from "../../text/text.ts";
import { estimateTokens, formatTokens } from "../../text/tokens.ts";

const NOT_TEXT = ["binary", "link", "too large", "unreadable"] as const;
const MAX_SKIPPED = 20;

export interface ListedFile {
  path: string;
  tokens: number;
  /** Why it has no estimate. */
  kind?: (typeof NOT_TEXT)[number];
}

interface Folded {
  path: string;
  files: number;
  tokens: number;
}

export interface FileList {
  schema_version: typeof SCHEMA_VERSION;
  files: ListedFile[];
  folded: Folded[];
  total: { files: number; tokens: number };
  /** The files not named one by one, and the command that names them all. */
  omitted?: { files: number; command: string };
  skipped: Listing["skipped"];
  skipped_count: number;
}

export function fileListSchema(): v.GenericSchema<FileList> {
  const amounts = { files: v.number(), tokens: v.number() };
  return v.object({
    schema_version: v.literal(SCHEMA_VERSION),
    files: v.array(v.object({ path: v.string(), tokens: v.number(), kind: v.optional(v.picklist(NOT_TEXT)) })),
    folded: v.array(v.object({ path: v.string(), ...amounts })),
    total: v.object(amounts),
    omitted: v.optional(v.object({ files: v.number(), command: v.string() })),
    skipped: v.array(v.object({ path: v.string(), reason: v.string() })),
    skipped_count: v.number(),
  });
}

/** A link is measured by its target, unless that is outside the root or no file. */
export function measureFile(root: string, path: string, isLink: boolean): ListedFile {
  const absolute = isLink ? realLocation(join(root, path)) : `${root}/${path}`;
  const bytes = isWithin(root, absolute) ? tryReadFile(absolute) : undefined;
  const file = bytes && decodeText(bytes);
  if (file) return { path, tokens: estimateTokens(file.text) };
  if (bytes || isLink) return { path, tokens: 0, kind: bytes ? "binary" : "link" };
  const large = isTooLarge(absolute);
  return { path, tokens: 0, kind: large ? "too large" : "unreadable" };
}

type ListRow = ListedFile | Folded;

const isFolded = (entry: ListRow): entry is Folded => "files" in entry;
const sortKey = (entry: ListRow): string => (isFolded(entry) ? `${entry.path}/` : entry.path);

function entryLine(entry: ListRow): string {
  const size = formatTokens(entry.tokens);
  return `${formatPath(sortKey(entry))}  (${isFolded(entry) ? `${counted(entry.files, "file")}, ${size}` : (entry.kind ?? size)})\n`;
}

export function renderFileList({ files, folded, total, omitted, skipped, skipped_count }: FileList): string {
  const entries = [...files, ...folded].sort((a, b) => compareText(sortKey(a), sortKey(b)));
  const narrower = folded.length > 0 ? "open a folder with --scope DIR" : "narrow them with a pattern";
  return [
    ...entries.map(entryLine),
    omitted ? `… ${counted(omitted.files, "file")} not named; ${narrower}, or: ${omitted.command}\n` : "",
    ...skipped.map(({ path, reason }) => `skipped ${formatPath(path)}: ${reason}\n`),
    skipped_count > skipped.length ? `… ${skipped_count - skipped.length} more skipped\n` : "",
    `${counted(total.files, "file")}, ${formatTokens(total.tokens)}\n`,
  ].join("");
}

interface Folder extends Folded {
  children: (Folder | ListedFile)[];
}

/** The folder that holds all the files. They are sorted, so a folder's files come together. */
function treeOf(files: readonly ListedFile[]): Folder {
  const top: Folder = { path: "", files: 0, tokens: 0, children: [] };
  for (const file of files) {
    let folder = top;
    for (let slash = file.path.indexOf("/"); slash >= 0; slash = file.path.indexOf("/", slash + 1)) {
      const path = file.path.slice(0, slash);
      const last = folder.children.at(-1);
      const inner =
        last && "children" in last && last.path === path ? last : { path, files: 0, tokens: 0, children: [] };
      if (inner !== last) folder.children.push(inner);
      inner.files++;
      inner.tokens += file.tokens;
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

/** Opens folders level by level, the smallest first, for as long as the lines fit. */
function unfold(start: readonly (Folder | ListedFile)[], print: (entry: ListRow) => string, budget: Budget): ListRow[] {
  const printAll = (entries: readonly (Folder | ListedFile)[]): string => entries.map(plain).map(print).join("");
  const shown = new Set(start);
  let left = without(budget, printAll(start));
  for (let level = start; level.length > 0;) {
    const folders = level.filter((entry) => "children" in entry).sort((a, b) => a.children.length - b.children.length);
    level = folders.flatMap((folder) => {
      const inside = entriesIn(folder);
      const freed = costOf(printAll([folder]));
      const after = without(
        { tokens: left.tokens + freed.tokens - 1, bytes: left.bytes + freed.bytes },
        printAll(inside),
      );
      if (after.tokens < 0 || after.bytes < 0) return [];
      left = after;
      shown.delete(folder);
      for (const entry of inside) shown.add(entry);
      return inside;
    });
  }
  return [...shown].map(plain);
}

export interface ListRequest {
  budget: Budget;
  json: boolean;
  /** The command as it was given, without its budget. */
  command: string;
}

export function fitFileList(files: ListedFile[], skipped: Listing["skipped"], request: ListRequest): FileList {
  const { budget, json } = request;
  const print = printerOf(json, renderFileList);
  const whole: FileList = {
    schema_version: SCHEMA_VERSION,
    files,
    folded: [],
    total: { files: files.length, tokens: files.reduce((sum, { tokens }) => sum + tokens, 0) },
    skipped,
    skipped_count: skipped.length,
  };
  const everything = print(whole);
  if (fits(everything, budget)) return whole;
  const command = `${request.command} ${budgetFlag(estimateTokens(everything))}`;
  const listOf = (entries: readonly ListRow[]): FileList => {
    const sorted = entries.toSorted((a, b) => compareText(sortKey(a), sortKey(b)));
    const named = sorted.filter((entry) => !isFolded(entry));
    return {
      ...whole,
      files: named,
      folded: sorted.filter(isFolded),
      ...(named.length < files.length ? { omitted: { files: files.length - named.length, command } } : {}),
      skipped: skipped.slice(0, Math.min(MAX_SKIPPED, Math.floor(budget.tokens / 100))),
    };
  };
  let start = entriesIn(treeOf(files));
  if (start.length === 1 && start[0] && "children" in start[0]) start = entriesIn(start[0]);
  const printEntry = (entry: ListRow): string => (json ? `${JSON.stringify(entry)},` : entryLine(entry));
  // Folders come first when not even the top level fits, since each stands for more.
  const entries = unfold(start, printEntry, without(budget, `${print(listOf([]))}, and a margin`)).sort(
    (a, b) => Number(isFolded(b)) - Number(isFolded(a)),
  );
  return fitToBudget(entries.length, (count) => listOf(entries.slice(0, count)), print, budget);
}
