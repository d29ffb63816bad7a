/**
 * Asks git which files differ between two sides.
 *
 * Only plumbing is used, and only for names, ids and counts. Plumbing ignores the settings that shape `git diff`, and
 * the hunks are worked out from the blobs, so no configuration changes the answer.
 */
import { lstatSync } from "node:fs";
import { join } from "node:path";
import { unlessRefused } from "../../model/errors.ts";
import { decodeBytes } from "../../text/decoding.ts";
import { realLocation } from "../fs/workspace.ts";
import { startGit } from "./git.ts";
import { gitText, lacksObjects, outputOf, partialCloneError } from "./objects.ts";
import { gitDirectory, workTreeOf } from "./work-tree.ts";

/** `from` is a revision, or without one the index. `to` is a revision too, where it is neither of the two words. */
export type Sides = { from?: string; to: "work tree" } | { from: string; to: "index" | { revision: string } };

export interface GitEntry {
  path: string;
  mode: string;
  /** Absent for content that is only on disk. */
  id?: string;
}

export interface RawChange {
  /** The new path, or the old one of a deleted file. */
  path: string;
  before?: GitEntry;
  after?: GitEntry;
  unmerged: boolean;
  /** Git does not know the new side. */
  untracked?: boolean;
  /** Absent for a file that git takes for binary, or does not know. */
  lines?: { added: number; removed: number };
}

export const LINK_MODE = "120000";
export const SUBMODULE_MODE = "160000";

const OPTIONS = ["--raw", "--numstat", "-z", "-M", "-l1000", "--relative"];

function fieldsOf(output: Buffer): string[] {
  const fields: string[] = [];
  for (let start = 0, end = output.indexOf(0); end >= 0; start = end + 1, end = output.indexOf(0, start))
    fields.push(decodeBytes(output.subarray(start, end), "latin-1"));
  return fields;
}

function entry(path: string, mode = "", id = ""): GitEntry | undefined {
  if (/^0+$/.test(mode)) return undefined;
  return /^0+$/.test(id) ? { path, mode } : { path, mode, id };
}

function parseChanges(output: Buffer): RawChange[] {
  const changes = new Map<string, RawChange>();
  const counted = new Set<string>();
  const fields = fieldsOf(output).values();
  const next = (): string => fields.next().value ?? "";
  for (let field = next(); field !== ""; field = next()) {
    if (field.startsWith(":")) {
      const [oldMode, newMode, oldId, newId, status = ""] = field.slice(1).split(" ");
      const oldPath = next();
      const path = status.startsWith("R") ? next() : oldPath;
      const unmerged = status === "U" || changes.get(path)?.unmerged === true;
      changes.set(path, { path, before: entry(oldPath, oldMode, oldId), after: entry(path, newMode, newId), unmerged });
      continue;
    }
    const [, added, removed, named] = /^(\S+)\t(\S+)\t(.*)$/s.exec(field) ?? [];
    const path = named || [next(), next()][1] || "";
    const change = changes.get(path);
    counted.add(path);
    if (change && added !== "-") change.lines = { added: Number(added), removed: Number(removed) };
  }
  // A file that was only touched is listed, but gets no count. Nor does a submodule with changes inside it.
  return [...changes.values()].filter(
    ({ path, after, unmerged }) => unmerged || counted.has(path) || after?.mode === SUBMODULE_MODE,
  );
}

/** The names of the content filters that the configuration defines, and that of each submodule, which git looks into. */
export async function filterNames(root: string): Promise<string[]> {
  const top = workTreeOf(root) ?? root;
  const [settings, index] = await Promise.all([
    startGit(root, ["config", "-z", "--name-only", "--get-regexp", "^filter\\..*\\.(clean|process)$"]),
    startGit(top, ["ls-files", "--stage", "-z"]),
  ]);
  const names = fieldsOf(settings?.stdout ?? Buffer.alloc(0)).map((key) => key.replace(/^filter\.|\.\w+$/g, ""));
  const submodules = `\0${index?.stdout ?? ""}`.matchAll(new RegExp(`\0${SUBMODULE_MODE} [^\t]*\t([^\0]*)`, "g"));
  for (const [, path = ""] of submodules) {
    const folder = join(top, path);
    // A link in a submodule's place could lead back here; git does not follow one either.
    if (realLocation(folder) === folder && gitDirectory(folder) !== undefined)
      names.push(...(await filterNames(folder)));
  }
  return [...new Set(names)];
}

/** For each path, the value of each attribute: `set`, `unset`, `unspecified` or its text. */
export function attributeValues(root: string, paths: readonly string[], attributes: readonly string[]): string[][] {
  if (paths.length === 0) return [];
  const stdin = `${paths.join("\0")}\0`;
  const fields = gitText(root, ["check-attr", "-z", "--stdin", ...attributes], { stdin }).split("\0");
  return paths.map((_, row) => attributes.map((_, column) => fields[(row * attributes.length + column) * 3 + 2] ?? ""));
}

/** Those of `paths` that git would store through one of these filters. */
export function filteredPaths(root: string, paths: readonly string[], filters: readonly string[]): Set<string> {
  const values = filters.length > 0 ? attributeValues(root, paths, ["filter"]) : [];
  return new Set(paths.filter((_, index) => filters.includes(values[index]?.[0] ?? "")));
}

function argumentsFor({ from, to }: Sides): string[] {
  if (from === undefined) return ["diff-files", ...OPTIONS, "--ita-invisible-in-index"];
  if (to === "work tree") return ["diff-index", ...OPTIONS, from, "--"];
  // Between stored sides, no setting hides a submodule's new commit.
  const stored = [...OPTIONS, "--ignore-submodules=dirty"];
  if (to === "index") return ["diff-index", ...stored, "--cached", "--ita-invisible-in-index", from, "--"];
  return ["diff-tree", ...stored, "-r", from, to.revision, "--"];
}

/** The `git diff` of these sides, which makes a partial clone fetch what it needs. */
function fetchingCommand({ from, to }: Sides): string {
  const revisions = typeof to === "object" ? [from, to.revision] : [to === "index" ? "--cached" : undefined, from];
  return ["git diff --shortstat", ...revisions].filter(Boolean).join(" ");
}

/** Settings that switch these filters off, since git would run them on files from the disk. */
function withoutFilters(filters: readonly string[]): Record<string, string> {
  const off = (name: string): string[][] => [
    [`filter.${name}.clean`, ""],
    [`filter.${name}.process`, ""],
    [`filter.${name}.required`, "false"],
  ];
  return { ...Object.fromEntries(filters.flatMap(off)), "core.safecrlf": "false" };
}

/** The files that may differ between the work tree and a revision, or without one the index. No blob is read. */
export async function touchedPaths(root: string, revision?: string): Promise<string[]> {
  const options = ["--name-only", "-z", "--no-renames", "--relative", "--ignore-submodules"];
  const words = revision ? ["diff-index", ...options, revision, "--"] : ["diff-files", ...options];
  return fieldsOf(outputOf(await startGit(root, words, { config: withoutFilters(await filterNames(root)) })));
}

export async function rawChanges(root: string, sides: Sides, filters: readonly string[]): Promise<RawChange[]> {
  const result = await startGit(root, argumentsFor(sides), { config: withoutFilters(filters) });
  if (lacksObjects(result)) throw partialCloneError(fetchingCommand(sides));
  return parseChanges(outputOf(result));
}

/** Each untracked file as an addition. Git does not enter an untracked repository, so those are only named. */
export async function untrackedChanges(root: string): Promise<{ added: RawChange[]; repositories: string[] }> {
  const paths = fieldsOf(outputOf(await startGit(root, ["ls-files", "-z", "--others", "--exclude-standard"])));
  const added = paths
    .filter((path) => !path.endsWith("/"))
    .map((path): RawChange => {
      const stats = unlessRefused(() => lstatSync(join(root, path)));
      const mode = stats?.isSymbolicLink() ? LINK_MODE : (stats?.mode ?? 0) & 0o100 ? "100755" : "100644";
      return { path, after: { path, mode }, unmerged: false, untracked: true };
    });
  return { added, repositories: paths.flatMap((path) => (path.endsWith("/") ? [path.slice(0, -1)] : [])) };
}
