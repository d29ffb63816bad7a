/** Finds git's directories by reading them, which is far quicker than asking git. */
import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";

/** The top of the work tree that holds a directory. */
export function workTreeOf(directory: string): string | undefined {
  for (let here = directory; ; here = dirname(here)) {
    if (gitDirectory(here) !== undefined) return here;
    if (dirname(here) === here) return undefined;
  }
}

/** The git directory of the work tree whose top this is. */
export function gitDirectory(top: string): string | undefined {
  const marker = join(top, ".git");
  if (!existsSync(marker)) return undefined;
  const linked = statSync(marker).isFile() ? /^gitdir: (.+?)\r?$/m.exec(readFileSync(marker, "utf8"))?.[1] : undefined;
  const directory = linked === undefined ? marker : resolve(top, linked);
  return existsSync(join(directory, "HEAD")) ? realpathSync(directory) : undefined;
}

/** The git directory that a repository's worktrees share. */
export function commonGitDirectory(top: string): string | undefined {
  const directory = gitDirectory(top);
  if (directory === undefined || !existsSync(join(directory, "commondir"))) return directory;
  return realpathSync(resolve(directory, readFileSync(join(directory, "commondir"), "utf8").trim()));
}
