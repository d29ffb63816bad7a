/** Builds the report that holds a given amount of each part of an analysis, and counts the rest. */
import type { DefinitionChange } from "../../analysis/definition-changes.ts";
import { idOf } from "../../analysis/pairing.ts";
import { patchOf } from "../../analysis/patch.ts";
import { formatPath } from "../../model/address.ts";
import { SCHEMA_VERSION } from "../../model/version.ts";
import { compareText, counted } from "../../text/text.ts";
import type { Analysis } from "./analysis.ts";
import { SOURCE_RANK, type FileChange } from "./files.ts";
import type { DefinitionRow, DiffReport, FileRow, Totals } from "./report.ts";

/** How many of each; `length` is the characters that each patch may take, and twice that for source. */
export type Amounts = Record<
  "warnings" | "files" | "folders" | "definitions" | "sites" | "tests" | "patches" | "length",
  number
>;

export interface ReportSelector {
  most: Amounts;
  select(amounts: Amounts): DiffReport;
}

const MAX_SIGNATURE = 160;
const SIGNATURE_LEAD = 60;
const TESTS_NAMED = 2;
const UNTRACKED_NAMED = 5;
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

function untrackedWarning(paths: readonly string[]): string[] {
  const named =
    paths.slice(0, UNTRACKED_NAMED).map(formatPath).join(", ") + (paths.length > UNTRACKED_NAMED ? ", …" : "");
  return paths.length > 0 ? [`${counted(paths.length, "untracked file")} not compared: ${named}`] : [];
}

/** `longest` is a length that no patch within the budget can exceed. */
export function selectorOf(
  { comparison, files, definitions, sites, tests, ...analysis }: Analysis,
  longest: number,
): ReportSelector {
  const { from, to, state, command } = comparison;
  const warnings = [...untrackedWarning(comparison.untracked), ...analysis.warnings];
  const totals = totalsOf(files);
  const folderOf = foldersOf(files);
  const testFiles = testRows(tests);
  const patchable = files.filter(({ before, after }) => before?.text !== after?.text);
  // Such files have only their line, and it is what says that they are part of the change.
  const listed = files.toSorted((a, b) => Number(a.kind === "text") - Number(b.kind === "text"));
  const named = listed.length - patchable.length > MAX_FOLDERS ? files : listed;
  const inOrder = (some: FileChange[]): FileChange[] =>
    some.sort((a, b) => a.rank - b.rank || compareText(a.path, b.path));
  const most = {
    warnings: warnings.length,
    files: files.length,
    folders: new Set(folderOf.values()).size,
    definitions: definitions.length,
    sites: sites.length,
    tests: testFiles.length,
    patches: patchable.length,
    length: longest,
  };
  const select = (amounts: Amounts): DiffReport => {
    const folders = [...Map.groupBy(named.slice(amounts.files), (file) => folderOf.get(file) ?? ".")]
      .map(([path, inside]) => ({ path, ...totalsOf(inside) }))
      .sort((a, b) => b.files - a.files || compareText(a.path, b.path));
    const patches = inOrder(patchable.slice(0, amounts.patches))
      .map((file) => patchOf(file, amounts.length * (file.rank === SOURCE_RANK ? 2 : 1)))
      .filter(({ hunks, omitted_lines }) => hunks.length > 0 || omitted_lines > 0);
    const unshown = totalsOf(patchable.slice(amounts.patches));
    return {
      schema_version: SCHEMA_VERSION,
      from,
      to,
      state,
      totals,
      files: named
        .slice(0, amounts.files)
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
      tests: testFiles.slice(0, amounts.tests),
      patches,
      omitted: {
        files: most.files - amounts.files,
        definitions: most.definitions - amounts.definitions,
        left_behind: most.sites - amounts.sites,
        tests: most.tests - amounts.tests,
        lines: patches.reduce((sum, patch) => sum + patch.omitted_lines, unshown.added + unshown.removed),
        warnings: most.warnings - amounts.warnings,
        command,
      },
      warnings: warnings.slice(0, amounts.warnings),
    };
  };
  return { most, select };
}
