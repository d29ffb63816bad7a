/**
 * The root that a command works in, and the wall around it.
 *
 * Every path that comes from outside passes through `insideRoot`, which follows
 * links, so neither `..` nor a symlink reaches beyond the root.
 */
import { lstatSync, readlinkSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve } from "node:path";
import { formatPath } from "../../model/address.ts";
import { KerfError } from "../../model/errors.ts";
import { shellQuote } from "../../text/shell.ts";
import { commonGitDirectory, workTreeOf } from "../git/work-tree.ts";
import { spelledAsOnDisk } from "./spelling.ts";

export interface Workspace {
  /** Absolute, with links resolved. */
  root: string;
  cwd: string;
  /** Who is calling, where that is known. A bare undo keeps to the writes of one session. */
  session?: string;
  /** Set over MCP and by `KERF_CONFINE=1`. */
  confined?: boolean;
  /** Takes a remark that is not part of the answer; the adapter prints it apart. */
  note(message: string): void;
  /** Says that nothing more will be parsed. A process that ends with its command can then let its parsers go. */
  endParsing?(this: void): void;
}

export function isWithin(directory: string, path: string): boolean {
  return path === directory || path.startsWith(directory.endsWith("/") ? directory : `${directory}/`);
}

export function exists(absolute: string): boolean {
  try {
    return lstatSync(absolute, { throwIfNoEntry: false }) !== undefined;
  } catch {
    return false; // A name too long, a NUL, or a file used as a folder.
  }
}

/** With `confine`, the root can only be the starting repository, a folder in it or one of its worktrees. */
export function findRoot(cwd: string, requested: string | undefined, confine: boolean): string {
  const start = realpathSync(cwd);
  const home = workTreeOf(start) ?? start;
  if (requested === undefined) return home;
  const root = join("/", spelledAsOnDisk("/", realLocation(resolve(cwd, requested))));
  if (confine && !isWithin(home, root)) {
    const repository = commonGitDirectory(home);
    const tree = workTreeOf(root);
    if (repository === undefined || tree === undefined || commonGitDirectory(tree) !== repository) {
      throw new KerfError("path_outside_root", `${formatPath(requested)} is outside ${formatPath(home)}`, {
        hint: "Here the root can only be this repository, a folder in it or one of its worktrees",
      });
    }
  }
  if (!exists(root) || !statSync(root).isDirectory()) {
    throw new KerfError("invalid_target", `the root ${formatPath(requested)} is not a directory`, {
      hint: "Give --root an existing directory",
    });
  }
  return root;
}

/** Where a path leads once links are followed, even when the end of it does not exist yet. */
export function realLocation(absolute: string, linksLeft = 40): string {
  try {
    return realpathSync(absolute);
  } catch {
    const parent = dirname(absolute);
    if (parent === absolute) return absolute;
    const here = join(realLocation(parent, linksLeft), basename(absolute));
    const dangling = linksLeft > 0 && exists(here) && lstatSync(here).isSymbolicLink();
    return dangling ? realLocation(resolve(dirname(here), readlinkSync(here)), linksLeft - 1) : here;
  }
}

/** A path relative to the root, or an absolute one, as kerf prints it and the disk spells it. The root itself is `.`. */
export function insideRoot(root: string, path: string): string {
  const absolute = resolve(root, path);
  const real = realLocation(absolute);
  if (!isWithin(root, real)) {
    throw new KerfError("path_outside_root", `${formatPath(path)} leads outside the root ${formatPath(root)}`, {
      hint: "Give a path inside the root, or choose another root with --root DIR",
      details: { path },
    });
  }
  return spelledAsOnDisk(root, relative(root, isWithin(root, absolute) ? absolute : real));
}

/** The absolute paths that a typed one may mean. */
export function placesOf({ root, cwd }: Workspace, typed: string): string[] {
  if (isAbsolute(typed)) return [typed];
  if (/^\.\.?(\/|$)/.test(typed)) return [resolve(cwd, typed)];
  return [...new Set([resolve(root, typed), ...(isWithin(root, cwd) ? [resolve(cwd, typed)] : [])])];
}

/** A path as a user typed it: a bare one tries the root, then the working directory. It need not exist. */
export function locatePath(workspace: Workspace, typed: string): string {
  const places = placesOf(workspace, typed);
  const [found = places[0] ?? typed, other] = places.filter(exists);
  if (other !== undefined) {
    workspace.note(
      `${formatPath(typed)} was taken from the root; write ./${typed} for the one in the working directory`,
    );
  }
  return insideRoot(workspace.root, found);
}

export function fileNotFound(path: string): KerfError {
  return new KerfError("file_not_found", `${formatPath(path)} does not exist`, {
    hint: `Look for it with: kerf list ${shellQuote(`*${basename(path)}*`)}`,
    details: { path },
  });
}
