/** Builds the page that holds a given amount of each part of what is still to be shown, and counts the rest. */
import type { DefinitionChange } from "../../analysis/definition-changes.ts";
import { idOf } from "../../analysis/pairing.ts";
import { ALWAYS_WHOLE, lineCounts, patchOf, takeEdits, type PatchEdit } from "../../analysis/patch.ts";
import { isSnapshot } from "../../languages/classify.ts";
import { SCHEMA_VERSION } from "../../model/version.ts";
import { compareText } from "../../text/strings.ts";
import type { Analysis } from "./analysis.ts";
import { SOURCE_RANK, type FileChange } from "./files.ts";
import { splitNoise } from "./parts.ts";
import type { DefinitionRow, DiffReport, FileRow, Totals } from "./report.ts";

/**
 * How many of each. `length` is the characters that each patch may take, and twice that for source. `last` is those of
 * one more patch, of which only the start fits.
 */
export type Amounts = Record<
  "warnings" | "files" | "folders" | "definitions" | "sites" | "tests" | "patches" | "length" | "last",
  number
>;

/** Some of one file's edits. */
interface PatchPart {
  file: FileChange;
  noise: boolean;
  /** Worked out on first use, since most files of a huge change are only counted. */
  edits(): PatchEdit[];
  lines: number;
}

/** What the pages so far have not shown, each list in the order of importance. */
export interface Unshown extends Pick<Analysis, "files" | "definitions" | "sites" | "warnings"> {
  page: number;
  tests: DiffReport["tests"];
  patches: PatchPart[];
}

export interface ReportSelector {
  most: Amounts;
  select(amounts: Amounts): DiffReport;
  /** What is left for the next page; `undefined` when nothing is. */
  rest(amounts: Amounts): Unshown | undefined;
}

const MAX_SIGNATURE = 160;
const SIGNATURE_LEAD = 60;
const TESTS_NAMED = 2;
const MAX_FOLDERS = 20;

function totalsOf(files: readonly FileChange[]): Totals {
  const sum = (key: "added" | "removed"): number => files.reduce((total, file) => total + file[key], 0);
  return { files: files.length, added: sum("added"), removed: sum("removed") };
}

function fileRow({ path, oldPath, status, kind, added, removed, notes }: FileChange): FileRow {
  return { path, old_path: oldPath ?? null, status, kind, added, removed, notes };
}

/** Each file's folder, at the greatest depth that gives few enough of them. */
function foldersOf(files: readonly FileChange[]): Map<FileChange, string> {
  const at = (depth: number): Map<FileChange, string> =>
    new Map(files.map((file) => [file, file.path.split("/").slice(0, -1).slice(0, depth).join("/") || "."]));
  for (let depth = 4; ; depth--) {
    const folders = at(depth);
    if (depth === 1 || new Set(folders.values()).size <= MAX_FOLDERS) return folders;
  }
}

/** A long signature is shown from just before the place where it starts to differ. */
function clipSignature(signature: string, other = signature): string {
  if (signature.length <= MAX_SIGNATURE) return signature;
  let same = 0;
  while (other !== signature && signature[same] === other[same]) same++;
  const [start, end] =
    same < MAX_SIGNATURE / 2 ? [0, MAX_SIGNATURE] : [same - SIGNATURE_LEAD, same - SIGNATURE_LEAD + MAX_SIGNATURE];
  return `${start > 0 ? "…" : ""}${signature.slice(start, end).toWellFormed()}${end < signature.length ? "…" : ""}`;
}

function definitionRow({ change, also, before, after }: DefinitionChange): DefinitionRow[] {
  const item = after ?? before;
  if (!item) return [];
  const { kind, signature } = item.definition;
  const old = change === "signature" || also === "signature" ? before?.definition.signature : undefined;
  const oldId = before && (change === "renamed" || change === "moved") ? idOf(before) : undefined;
  return [
    {
      change,
      also: also ?? null,
      id: idOf(item),
      old_id: oldId === undefined || oldId === idOf(item) ? null : oldId,
      kind,
      signature: clipSignature(signature, old),
      old_signature: old === undefined ? null : clipSignature(old, signature),
    },
  ];
}

function testRows(tests: Analysis["tests"]): DiffReport["tests"] {
  return [...Map.groupBy(tests, ({ node }) => node.file)].map(([file, found]) => {
    const named = found.filter(({ node }) => node.kind !== "file");
    const ids = named.slice(0, TESTS_NAMED).map(({ node }) => node.id);
    return { file, ids, count: named.length, uncertain: found.every(({ uncertain }) => uncertain) };
  });
}

function partWith(file: FileChange, noise: boolean, edits: PatchEdit[]): PatchPart[] {
  const { added, removed } = lineCounts(edits);
  return edits.length > 0 ? [{ file, noise, edits: () => edits, lines: added + removed }] : [];
}

function partsOf(file: FileChange): PatchPart[] {
  if (!(file.after ?? file.before)?.outline) {
    let edits: PatchEdit[] | undefined;
    const all = (): PatchEdit[] => (edits ??= Object.values(splitNoise(file)).flat());
    return [{ file, noise: isSnapshot(file.path), edits: all, lines: file.added + file.removed }];
  }
  const { main, noise } = splitNoise(file);
  return [...partWith(file, false, main), ...partWith(file, true, noise)];
}

/** Without `hunks` there are no patches, and none count as left out. */
export function firstPage({ files, definitions, sites, tests, warnings }: Analysis, hunks: boolean): Unshown {
  const patchable = files.filter(({ before, after }) => hunks && before?.text !== after?.text);
  // Such files have only their line, and it is what says that they are part of the change.
  const listed = files.toSorted((a, b) => Number(a.kind === "text") - Number(b.kind === "text"));
  return {
    page: 1,
    files: files.filter(({ kind }) => kind !== "text").length > MAX_FOLDERS ? files : listed,
    definitions,
    sites,
    warnings,
    tests: testRows(tests),
    patches: patchable.flatMap(partsOf).sort((a, b) => Number(a.noise) - Number(b.noise)),
  };
}

export interface SelectorOptions {
  /** A length that no patch within the budget can exceed. */
  longest: number;
  /** The command for a page, where there are pages. */
  pageCommand?(page: number): string;
}

export function selectorOf(analysis: Analysis, unshown: Unshown, options: SelectorOptions): ReportSelector {
  const { from, to, state, command } = analysis.comparison;
  const { page, files, definitions, sites, tests, patches, warnings } = unshown;
  const totals = totalsOf(analysis.files);
  const folderOf = foldersOf(files);
  const partsByFile = Map.groupBy(patches, ({ file }) => file);
  const linesOf = (parts: readonly PatchPart[] = []): number => parts.reduce((sum, { lines }) => sum + lines, 0);
  const most = {
    warnings: warnings.length,
    files: files.length,
    folders: page === 1 ? new Set(folderOf.values()).size : 0,
    definitions: definitions.length,
    sites: sites.length,
    tests: tests.length,
    patches: patches.length,
    length: options.longest,
    last: options.longest,
  };
  const divide = (amounts: Amounts): { shown: PatchPart[]; left: PatchPart[]; unnamed: FileChange[] } => {
    const begun = patches.slice(0, amounts.patches + Math.sign(amounts.last));
    const halves = begun.map(({ file, noise, edits }, index) => {
      const length = index < amounts.patches ? amounts.length * (file.rank === SOURCE_RANK ? 2 : 1) : amounts.last;
      const [taken, left] = takeEdits(file, edits(), length);
      // A line that would be cut at the foot of a page waits for the next one.
      const waits = index > 0 && index === amounts.patches && taken.some(({ width }) => width !== undefined);
      return (waits ? [[], edits()] : [taken, left]).map((half) => partWith(file, noise, half));
    });
    const shown = halves.flatMap(([taken = []]) => taken);
    const patched = new Set(shown.map(({ file }) => file));
    return {
      shown,
      left: [...halves.flatMap(([, left = []]) => left), ...patches.slice(begun.length)],
      unnamed: files.slice(amounts.files).filter((file) => !patched.has(file)),
    };
  };
  const rest = (amounts: Amounts, { left, unnamed } = divide(amounts)): Unshown | undefined => {
    const lists = {
      files: unnamed,
      definitions: definitions.slice(amounts.definitions),
      sites: sites.slice(amounts.sites),
      tests: tests.slice(amounts.tests),
      warnings: warnings.slice(amounts.warnings),
      patches: left,
    };
    return Object.values(lists).some(({ length }) => length > 0) ? { page: page + 1, ...lists } : undefined;
  };
  const select = (amounts: Amounts): DiffReport => {
    const divided = divide(amounts);
    const { shown, left, unnamed } = divided;
    const folders = [...Map.groupBy(unnamed, (file) => folderOf.get(file) ?? ".")]
      .map(([path, inside]) => ({ path, ...totalsOf(inside) }))
      .sort((a, b) => b.files - a.files || compareText(a.path, b.path));
    const patched = Map.groupBy(shown, ({ file }) => file);
    const patchRows = [...patched]
      .sort(([a], [b]) => a.rank - b.rank || compareText(a.path, b.path))
      .map(([file, parts]) => {
        const edits = parts.flatMap((part) => part.edits()).sort((a, b) => a.aStart - b.aStart || a.bStart - b.bStart);
        return {
          ...patchOf(file, ALWAYS_WHOLE, edits),
          omitted_lines: linesOf(partsByFile.get(file)) - linesOf(parts),
        };
      });
    return {
      schema_version: SCHEMA_VERSION,
      from,
      to,
      state,
      page,
      totals,
      files: [...new Set([...files.slice(0, amounts.files), ...patched.keys()])]
        .sort((a, b) => compareText(a.path, b.path))
        .map(fileRow),
      folders: folders.slice(0, amounts.folders),
      definitions: definitions.slice(0, amounts.definitions).flatMap(definitionRow),
      left_behind: sites.slice(0, amounts.sites).map(({ definition, reason, confidence, ...place }) => ({
        definition,
        reason,
        uncertain: confidence === "uncertain",
        ...place,
      })),
      tests: tests.slice(0, amounts.tests),
      patches: patchRows,
      omitted: {
        files: unnamed.length,
        definitions: most.definitions - amounts.definitions,
        left_behind: most.sites - amounts.sites,
        tests: most.tests - amounts.tests,
        lines: linesOf(left),
        warnings: most.warnings - amounts.warnings,
        command,
        next_page: (rest(amounts, divided) && options.pageCommand?.(page + 1)) ?? null,
      },
      warnings: warnings.slice(0, amounts.warnings),
    };
  };
  return { most, select, rest };
}
