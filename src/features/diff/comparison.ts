/** Turns what the user typed into two sides, with the meanings that `git diff` gives those words, and compares them. */
import { addressNotFound } from "../../host/fs/addresses.ts";
import type { Workspace } from "../../host/fs/workspace.ts";
import {
  filteredPaths,
  filterNames,
  rawChanges,
  untrackedChanges,
  type RawChange,
  type Sides,
} from "../../host/git/changes.ts";
import { emptyTree, mergeBase, repositoryState, resolveRevision } from "../../host/git/history.ts";
import { formatPath } from "../../model/address.ts";
import { KerfError } from "../../model/errors.ts";
import { shellQuote } from "../../text/shell.ts";
import { counted } from "../../text/strings.ts";
import { withRenames } from "./renames.ts";
import { scopesOf, type Scopes } from "./scopes.ts";

export interface Comparison {
  root: string;
  sides: Sides;
  /** As the user would name them. */
  from: string;
  to: string;
  /** The command that gives this comparison, without paths. */
  command: string;
  /** Phrases for whatever is unusual about the repository. */
  state: string[];
  /** Every difference, whatever paths were asked for. */
  all: RawChange[];
  chosen: RawChange[];
  /** Files on disk that git stores through a content filter, which kerf does not run. */
  filtered: Set<string>;
  /** The words that narrowed it, as typed, and what they mean. */
  paths: readonly string[];
  scopes: Scopes;
  /** Untracked repositories, which git does not enter. */
  repositories: string[];
}

type Named = Pick<Comparison, "sides" | "from" | "to">;

const UNSTAGED: Named = { sides: { to: "work tree" }, from: "index", to: "work tree" };
const MAX_UNMERGED_SHOWN = 30;

function invalidRevision(message: string): KerfError {
  return new KerfError("invalid_revision", message, {
    hint: "Give a revision (HEAD~1), a range (main..HEAD, main...HEAD), one commit (HEAD^!) or a path",
  });
}

function since(revision: string, name: string, staged: boolean): Named {
  const to = staged ? "index" : "work tree";
  return { sides: { from: revision, to }, from: name, to };
}

/** Gives `undefined` when the word names no revision. */
function sidesNamed(root: string, word: string, staged: boolean): Named | undefined {
  const [, left, dots, right] = /^(.*?)(\.\.\.?)(.*)$/s.exec(word) ?? [];
  const commit = word.endsWith("^!") ? word.slice(0, -2) : undefined;
  const single = (): Named | undefined => {
    const from = word === "HEAD" ? word : resolveRevision(root, word);
    return from === undefined ? undefined : since(from, word, staged);
  };
  if (dots === undefined && commit === undefined) return single();
  const [a, b] = commit === undefined ? [left || "HEAD", right || "HEAD"] : [`${commit}^`, commit];
  const revision = resolveRevision(root, b);
  const start =
    revision && (commit === undefined ? resolveRevision(root, a) : (resolveRevision(root, b, "^") ?? emptyTree(root)));
  // The dots may belong to the text of `:/text`.
  if (!revision || !start) return word.includes(":") ? single() : undefined;
  if (staged) throw invalidRevision(`--staged compares with the index, so it cannot take ${word}`);
  const from = dots === "..." ? mergeBase(root, a, b) : start;
  if (from === undefined) throw invalidRevision(`${a} and ${b} have no common ancestor`);
  return { sides: { from, to: { revision } }, from: dots === "..." ? `merge base of ${a}` : a, to: b };
}

/** HEAD is tried without a question first, which saves a process on every staged diff but a repository's first. */
async function changesOf(root: string, sides: Sides, filters: string[]): Promise<[RawChange[], unborn: boolean]> {
  try {
    return [await rawChanges(root, sides, filters), false];
  } catch (error) {
    if (sides.from !== "HEAD" || resolveRevision(root, "HEAD") !== undefined) throw error;
    return [await rawChanges(root, { ...sides, from: emptyTree(root) }, filters), true];
  }
}

function refuseUnmerged(changes: readonly RawChange[]): void {
  const paths = changes.filter(({ unmerged }) => unmerged).map(({ path }) => path);
  if (paths.length === 0) return;
  const shown = paths.slice(0, MAX_UNMERGED_SHOWN);
  throw new KerfError("unmerged_paths", `conflicts are unresolved in ${counted(paths.length, "file")}`, {
    hint: "Resolve them and stage them with git add. To see them as they stand: kerf diff HEAD",
    lines: [
      ...shown.map(formatPath),
      ...(shown.length < paths.length ? [`… ${paths.length - shown.length} more`] : []),
    ],
    details: { paths: shown, count: paths.length },
  });
}

/** `first` is a revision if it names one, and otherwise one more path. */
export async function compare(
  workspace: Workspace,
  staged: boolean,
  first?: string,
  others: readonly string[] = [],
): Promise<Comparison> {
  const { root } = workspace;
  const mayBeRevision = first !== undefined && !/^(\.\.?(\/|$)|\/|$)/.test(first);
  const typed = mayBeRevision ? sidesNamed(root, first, staged) : undefined;
  const named = typed ?? (staged ? since("HEAD", "HEAD", true) : UNSTAGED);
  const paths = typed || first === undefined ? others : [first, ...others];
  const onDisk = named.sides.to === "work tree";
  const filters = onDisk ? await filterNames(root) : [];
  const [[tracked, unborn], untracked] = await Promise.all([
    changesOf(root, named.sides, filters),
    onDisk ? untrackedChanges(root) : { added: [], repositories: [] },
  ]);
  const all = withRenames(root, tracked, untracked.added);
  const scopes = await scopesOf(workspace, paths, all, (word) =>
    word === first && mayBeRevision && !typed
      ? invalidRevision(`${JSON.stringify(first)} is neither a revision nor a path`)
      : addressNotFound(workspace, word),
  );
  const chosen = all.filter(({ path, before }) => scopes.holds(path) || (before && scopes.holds(before.path)));
  refuseUnmerged(chosen);
  const unhashed = chosen.filter(({ after }) => after && after.id === undefined).map(({ path }) => path);
  return {
    ...named,
    root,
    command: ["kerf diff", ...(staged ? ["--staged"] : []), ...(typed && first ? [shellQuote(first)] : [])].join(" "),
    state: [
      ...(unborn ? ["no commits yet"] : []),
      ...(typeof named.sides.to === "string" ? repositoryState(root) : []),
    ],
    all,
    chosen,
    filtered: filteredPaths(root, unhashed, filters),
    paths,
    scopes,
    repositories: untracked.repositories.filter(scopes.holds),
  };
}
