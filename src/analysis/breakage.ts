/** What an edit of files on the disk broke: their syntax, and the uses that it left behind. `write` and `hook` both ask here. */
import type { Graph } from "../graph/graph.ts";
import type { Entry } from "../host/fs/entries.ts";
import { overlaid } from "../host/fs/overlay.ts";
import type { SourceTree } from "../host/fs/tree.ts";
import { formatPath } from "../model/address.ts";
import type { Confidence } from "../model/graph.ts";
import { DEFAULT_BUDGET } from "../text/budget.ts";
import type { Excerpt } from "../text/excerpts.ts";
import { carryRanges, type Hunk } from "../text/line-diff.ts";
import { rangesOutside, type LineRange } from "../text/ranges.ts";
import { clip, counted } from "../text/strings.ts";
import type { CallSite } from "./call-sites.ts";
import { linesIn, wasParsed, type ChangedFile, type FileVersion } from "./changed-file.ts";
import { compareDefinitions, type DefinitionChange } from "./definition-changes.ts";
import { breakingChanges, impactOf, mayBreak, type Graphs } from "./impact.ts";

export const AFFECTED_CHANGES = ["signature", "removed", "renamed", "moved"] as const;

/** A definition that the edit changed or took away, with the uses that it left as they were. */
export interface Affected {
  id: string;
  change: (typeof AFFECTED_CHANGES)[number];
  callers: (Excerpt & { id: string; confidence: Confidence })[];
}

/** What one path holds on each side of the edit. */
export interface EditedEntry {
  path: string;
  before: Pick<Entry, "bytes" | "link"> | undefined;
  after: Pick<Entry, "bytes" | "link"> | undefined;
}

/** An error that was there before, on a line that stayed or in the lines that were rewritten, is not the edit's doing. */
export function newSyntaxError(
  { before, after }: ChangedFile,
  hunks: readonly Hunk[],
  shownPath: string,
): { line: number; message: string } | undefined {
  const errorsIn = (version: FileVersion | undefined): LineRange[] =>
    (version?.outline?.errorLines ?? []).map((line) => ({ start: line, end: line }));
  const count = (ranges: readonly LineRange[]): number =>
    ranges.reduce((sum, { start, end }) => sum + end - start + 1, 0);
  const carried = carryRanges(hunks, errorsIn(before));
  const fresh = rangesOutside(errorsIn(after), carried);
  const rewritten = new Set(before?.outline?.errorLines).size - count(carried);
  if (!fresh[0] || count(fresh) <= rewritten) return undefined;
  const line = fresh[0].start;
  const source = clip((linesIn(after)[line - 1] ?? "").trim(), 119);
  return { line, message: `new syntax error in ${formatPath(shownPath)} at line ${line}: ${source}` };
}

/** A file that was skipped on one side would seem to have lost or gained all that it defines. */
export function changedDefinitions(files: readonly ChangedFile[]): DefinitionChange[] {
  return compareDefinitions(files.filter(wasParsed));
}

/** The disk may hold either moment, as a dry run has written nothing, so both are laid over it. */
function treeAt(disk: SourceTree, entries: readonly EditedEntry[], moment: "before" | "after"): SourceTree {
  const overlay = new Map(entries.map((entry) => [entry.path, entry[moment]]));
  const present = [...overlay].flatMap(([path, entry]) => (entry && !entry.link ? [path] : []));
  return overlaid(disk, overlay.keys(), present, (paths) =>
    paths.map((path) => {
      const entry = overlay.get(path);
      return entry ? Buffer.from(entry.bytes) : disk.read([path])[0];
    }),
  );
}

export async function graphsAround(
  root: string,
  entries: readonly EditedEntry[],
  maxCatalogBytes?: number,
): Promise<Graphs> {
  const [{ openGraph }, { diskTree }] = await Promise.all([import("../graph/graph.ts"), import("../host/fs/tree.ts")]);
  const disk = diskTree(root, maxCatalogBytes);
  const limits = { ...DEFAULT_BUDGET, near: entries.map(({ path }) => path) };
  let before: Graph | undefined;
  return {
    after: openGraph(treeAt(disk, entries, "after"), { limits }),
    before: () => (before ??= openGraph(treeAt(disk, entries, "before"), { limits })),
  };
}

/** A call that only leaves out a new optional parameter needs no look. */
function affectedBy(sites: readonly CallSite[]): Affected[] {
  return [...Map.groupBy(sites, ({ definition }) => definition)].flatMap(([id, own]) => {
    const change = own[0]?.reason ?? "optional_parameter";
    const callers = own.map(({ caller, file, line, confidence, text, cut }) => ({
      id: caller,
      file,
      line,
      confidence,
      text,
      cut,
    }));
    return change === "optional_parameter" ? [] : [{ id, change, callers }];
  });
}

/** An edit that can have broken nothing opens no graph. `warnings` say why the uses may be incomplete. */
export async function usesLeftBehind(
  files: readonly ChangedFile[],
  changes: readonly DefinitionChange[],
  openGraphs: () => Promise<Graphs>,
): Promise<{ affected: Affected[]; warnings: string[] }> {
  const breaking = breakingChanges(changes, files);
  if (!mayBreak(breaking, files)) return { affected: [], warnings: [] };
  const { sites, warnings } = await impactOf(await openGraphs(), breaking, files);
  return { affected: affectedBy(sites), warnings };
}

export function affectedHeading({ id, change }: Pick<Affected, "id" | "change">, uses: number): string {
  return `${id} ${change === "signature" ? "changed its signature" : `was ${change}`}; check ${counted(uses, "use")}:`;
}
