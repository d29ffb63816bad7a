/**
 * The files of a project: those that git would list, with or without git.
 *
 * kerf walks the folders itself, since only a walk shows what is really there: a
 * tracked file may be gone, or have become a link. Git is asked what it tracks
 * only when a rule would hide something. No link is followed.
 */
import { join, relative } from "node:path";
import { systemCode } from "../../model/errors.ts";
import { compareText } from "../../text/strings.ts";
import { isIgnored, NO_RULES, repositoryRules, withRuleFile, type IgnoreRules } from "../git/ignore-rules.ts";
import { trackedIn } from "../git/tracked.ts";
import { gitDirectory, workTreeOf } from "../git/work-tree.ts";
import { StoredFolders } from "../state/folders.ts";
import { ENTRY_KINDS, readFolder, type FolderEntries } from "./folder.ts";
import { exists, insideRoot, isWithin, realLocation } from "./workspace.ts";

export interface Listing {
  /** Relative to the root, sorted. */
  files: string[];
  /** Those of `files` that are symbolic links. */
  links: Set<string>;
  /** What was not entered or cannot be named, with the reason as a phrase. */
  skipped: { path: string; reason: string }[];
}

/** Ways to list more or less than git would. */
export interface ListingRules {
  /** The folder is entered even if it is ignored. The rules still hold for what it has in it. */
  named?: boolean;
  noIgnore?: boolean;
  /** Takes a path or leaves it out, whatever the ignore rules say. `undefined` lets them decide. */
  verdict?(path: string, isFolder: boolean): boolean | undefined;
}

/** Paths in a walk are relative to `top`. A folder's is empty or ends in a slash. */
interface Walk extends ListingRules {
  top: string;
  inRepository: boolean;
  /** Whether git tracks this file, or anything in this folder. */
  tracks(path: string): boolean;
  /** A path in the form that the listing holds. */
  shown(path: string): string;
  /** Only for the usual walk of a whole tree. */
  stored?: StoredFolders;
  listing: Listing;
}

/** `undefined` in an ignored folder, where only tracked files count. */
type Rules = IgnoreRules | undefined;

function asFolder(path: string): string {
  return path === "" || path === "." ? "" : `${path}/`;
}

function skip(walk: Walk, path: string, reason: string): void {
  walk.listing.skipped.push({ path: walk.shown(path).replace(/\/$/, "") || ".", reason });
}

function entriesOf(walk: Walk, folder: string): FolderEntries {
  try {
    return walk.stored?.read(folder) ?? readFolder(`${walk.top}/${folder}`);
  } catch (error) {
    const code = systemCode(error);
    if (code === undefined) throw error;
    skip(walk, folder, code === "EACCES" ? "permission denied" : `cannot be read: ${code}`);
    return {};
  }
}

function visit(walk: Walk, folder: string, outer: Rules): void {
  const { top, listing } = walk;
  const entries = entriesOf(walk, folder);
  const has = (name: string): boolean => ENTRY_KINDS.some((kind) => entries[kind]?.includes(name));
  const mayBeNested = folder !== "" && walk.inRepository && has(".git");
  if (mayBeNested && gitDirectory(`${top}/${folder}`) !== undefined && !walk.tracks(folder))
    return skip(walk, folder, "a submodule, worktree or nested repository");
  const rules = outer && has(".gitignore") ? withRuleFile(outer, `${top}/${folder}.gitignore`, folder) : outer;
  for (const kind of ENTRY_KINDS) {
    const isFolder = kind === "folders";
    for (const name of entries[kind] ?? []) {
      if (name === ".git") continue;
      const path = folder + name;
      const verdict = walk.verdict?.(walk.shown(path), isFolder);
      if (verdict === false) continue;
      const ignored = !rules || (!verdict && !walk.noIgnore && isIgnored(rules, path, name, isFolder));
      if (ignored && !walk.tracks(isFolder ? `${path}/` : path)) continue;
      if (name.includes("\uFFFD") && !exists(`${top}/${path}`)) skip(walk, path, "its name is not UTF-8");
      else if (isFolder) visit(walk, `${path}/`, ignored ? undefined : rules);
      else if (kind === "others") skip(walk, path, "a pipe, socket or device");
      else {
        listing.files.push(walk.shown(path));
        if (kind === "links") listing.links.add(walk.shown(path));
      }
    }
  }
}

/** The rules that the folders above `folder` hand down to it. */
function rulesAbove(top: string, folder: string, base: IgnoreRules, named = false): Rules {
  let rules = base;
  let here = "";
  for (const name of folder.split("/").slice(0, -1)) {
    rules = withRuleFile(rules, `${top}/${here}.gitignore`, here);
    if (!named && isIgnored(rules, here + name, name, true)) return undefined;
    here += `${name}/`;
  }
  return rules;
}

/** `scope` is a directory relative to the root. One inside a submodule is listed by that repository's rules. */
export function listFiles(root: string, scope = ".", options: ListingRules = {}): Listing {
  const start = realLocation(join(root, insideRoot(root, scope)));
  let repository = workTreeOf(start);
  let base = repository === undefined ? NO_RULES : repositoryRules(repository);
  // Whoever chose an ignored folder as the root wants its files, so the repository around it has no say.
  if (repository !== undefined && isWithin(repository, root)) {
    if (!rulesAbove(repository, asFolder(relative(repository, root)), base)) [repository, base] = [undefined, NO_RULES];
  }
  const top = repository ?? root;
  const folder = asFolder(relative(top, start));
  const prefix = asFolder(relative(root, start));
  const listing: Listing = { files: [], links: new Set(), skipped: [] };
  const walk: Walk = {
    ...options,
    top,
    inRepository: repository !== undefined,
    tracks:
      repository === undefined
        ? () => false
        : trackedIn(top, (path, reason) => skip(walk, path, `it may be tracked, but ${reason}`)),
    shown: folder === prefix ? (path) => path : (path) => prefix + path.slice(folder.length),
    stored: folder === "" && !options.noIgnore && !options.verdict ? StoredFolders.open(top) : undefined,
    listing,
  };
  const rules = rulesAbove(top, folder, base, options.named);
  if (folder.split("/").includes(".git")) skip(walk, folder, "git's own folder");
  else if (rules || walk.tracks(folder)) visit(walk, folder, rules);
  else skip(walk, folder, "ignored; to list it anyway, make it the --root");
  walk.stored?.save();
  listing.files.sort();
  listing.skipped.sort((a, b) => compareText(a.path, b.path));
  return listing;
}
