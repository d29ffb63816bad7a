/**
 * Asks git which files differ between two sides.
 *
 * Only plumbing is used, and only for names, ids and counts. Plumbing ignores the settings that shape `git diff`, and
 * the hunks are worked out from the blobs, so no configuration changes the answer.
 */
import { decodeBytes } from "../core/text.ts";
import { gitText, outputOf } from "./git-objects.ts";
import { runGit, startGit } from "./git.ts";

/** `from` is a revision, or without one the index. `to` is a revision too, where it is neither of the two words. */
export type Sides = { from?: string; to: "work tree" } | { from: string; to: "index" | { revision: string } };

export interface Entry {
  path: string;
  mode: string;
  /** Absent for content that is only on disk. */
  id?: string;
}

export interface RawChange {
  /** The new path, or the old one of a deleted file. */
  path: string;
  before?: Entry;
  after?: Entry;
  unmerged: boolean;
  /** Absent for a file that git takes for binary. */
  lines?: { added: number; removed: number };
}

const OPTIONS = ["--raw", "--numstat", "-z", "-M", "-l1000", "--relative", "--ignore-submodules=dirty"];

function fieldsOf(output: Buffer): string[] {
  const fields: string[] = [];
  for (let start = 0, end = output.indexOf(0); end >= 0; start = end + 1, end = output.indexOf(0, start))
    fields.push(decodeBytes(output.subarray(start, end), "latin-1"));
  return fields;
}

function entry(path: string, mode = "", id = ""): Entry | undefined {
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
  // A file that was only touched is listed, but gets no count.
  return [...changes.values()].filter(({ path, unmerged }) => unmerged || counted.has(path));
}

/** The names of the content filters that the configuration defines. */
export function filterNames(root: string): string[] {
  const listed = runGit(root, ["config", "-z", "--name-only", "--get-regexp", "^filter\\..*\\.(clean|process)$"]);
  return [...new Set(fieldsOf(listed?.stdout ?? Buffer.alloc(0)).map((key) => key.replace(/^filter\.|\.\w+$/g, "")))];
}

/** Those of `paths` that git would store through one of these filters. */
export function filteredPaths(root: string, paths: readonly string[], filters: readonly string[]): Set<string> {
  if (paths.length === 0 || filters.length === 0) return new Set();
  const fields = gitText(root, ["check-attr", "-z", "--stdin", "filter"], { stdin: `${paths.join("\0")}\0` }).split(
    "\0",
  );
  return new Set(paths.filter((_, index) => filters.includes(fields[index * 3 + 2] ?? "")));
}

function argumentsFor({ from, to }: Sides): string[] {
  if (from === undefined) return ["diff-files", ...OPTIONS, "--ita-invisible-in-index"];
  if (to === "work tree") return ["diff-index", ...OPTIONS, from, "--"];
  if (to === "index") return ["diff-index", ...OPTIONS, "--cached", "--ita-invisible-in-index", from, "--"];
  return ["diff-tree", ...OPTIONS, "-r", from, to.revision, "--"];
}

/** `filters` are switched off, since git would run them on files from the disk. */
export async function rawChanges(root: string, sides: Sides, filters: readonly string[]): Promise<RawChange[]> {
  const off = (name: string): string[][] => [
    [`filter.${name}.clean`, ""],
    [`filter.${name}.process`, ""],
    [`filter.${name}.required`, "false"],
  ];
  const config = { ...Object.fromEntries(filters.flatMap(off)), "core.safecrlf": "false" };
  return parseChanges(outputOf(await startGit(root, argumentsFor(sides), { config })));
}

export async function untrackedFiles(root: string): Promise<string[]> {
  return fieldsOf(outputOf(await startGit(root, ["ls-files", "-z", "--others", "--exclude-standard"])));
}
