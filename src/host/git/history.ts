/** Revisions, and where a repository stands. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { shellQuote } from "../../text/shell.ts";
import { exists } from "../fs/workspace.ts";
import { runGit, startGit } from "./git.ts";
import { gitText, lacksObjects, outputOf, partialCloneError } from "./objects.ts";
import { gitDirectory, workTreeOf } from "./work-tree.ts";

/** Git answers "there is none" with status 1, and every real failure with another. */
function answerOf(root: string, args: readonly string[]): string | undefined {
  const result = runGit(root, args);
  return result?.status === 1 ? undefined : outputOf(result).toString().trim();
}

/** The id of the object that a name means. */
function objectNamed(root: string, name: string): string | undefined {
  if (/^[-^]|\0/.test(name)) return undefined;
  const result = runGit(root, ["rev-parse", "--verify", "--quiet", name]);
  if (lacksObjects(result)) throw partialCloneError(`git show --shortstat ${shellQuote(name)}`);
  // A name such as @{upstream} fails outright when it means nothing, as does HEAD:../x outside the repository.
  if (result && result.status !== 0 && /@\{|:\.\.?\//.test(name)) return undefined;
  return result?.status === 1 ? undefined : outputOf(result).toString().trim();
}

/** A form of the name that takes a suffix such as `^`. In `:/text` or `HEAD:path`, one would join the text or path. */
function suffixable(root: string, name: string): string | undefined {
  return name.includes(":") ? objectNamed(root, name) : name;
}

/** The id of the tree that a name means, with `suffix` after it. */
export function resolveRevision(root: string, name: string, suffix = ""): string | undefined {
  const base = suffixable(root, name);
  return base && objectNamed(root, `${base}${suffix}^{tree}`);
}

export function mergeBase(root: string, a: string, b: string): string | undefined {
  return answerOf(root, ["merge-base", a, b]);
}

/** Its id depends on the repository's hash function. */
export function emptyTree(root: string): string {
  return gitText(root, ["hash-object", "-t", "tree", "--stdin"]).trim();
}

/** Newest first, without merges, whose subjects git wrote. None before the first commit. */
export async function recentSubjects(root: string, count: number): Promise<string[]> {
  const args = ["rev-list", "--no-merges", `--max-count=${count}`, "--encoding=UTF-8", "--format=-%s"];
  const listed = outputOf(await startGit(root, [...args, "--ignore-missing", "HEAD", "--"])).toString();
  return listed.split("\n").flatMap((line) => (line.startsWith("-") ? [line.slice(1)] : []));
}

/** What starts a comment line in a commit message. */
export function commentMark(root: string): string {
  const set = runGit(root, ["config", "--get-regexp", "^core\\.comment(char|string)$"])?.stdout.toString() ?? "";
  const mark = /\S+ (.+)\n$/.exec(set)?.[1];
  return mark === undefined || mark === "auto" ? "#" : mark;
}

const UNDER_WAY = [
  ["MERGE_HEAD", "merge"],
  ["CHERRY_PICK_HEAD", "cherry-pick"],
  ["REVERT_HEAD", "revert"],
  ["rebase-merge", "rebase"],
] as const;

/** Phrases for whatever is unusual, read from git's directory. */
export function repositoryState(root: string): string[] {
  const top = workTreeOf(root);
  const directory = top && gitDirectory(top);
  if (!directory) return [];
  return [
    ...(readFileSync(join(directory, "HEAD"), "utf8").startsWith("ref:") ? [] : ["detached HEAD"]),
    ...UNDER_WAY.filter(([file]) => exists(join(directory, file))).map(([, name]) => `${name} in progress`),
  ];
}
