/**
 * Carries `GIT_DIR` and `GIT_WORK_TREE` over from the directory that kerf was started in to the one that git runs in.
 *
 * Both may be relative, and `GIT_DIR` alone makes git take its own directory for the top of the work tree. Git sets it so
 * for the hooks of a linked worktree.
 */
import { resolve } from "node:path";
import { isWithin, realLocation } from "../fs/workspace.ts";
import { gitDirectory, workTreeOf } from "./work-tree.ts";

type Environment = Record<string, string | undefined>;

/** What else describes the repository that `GIT_DIR` names, and would be wrong for another. */
const OF_ONE_REPOSITORY = [
  "GIT_DIR",
  "GIT_WORK_TREE",
  "GIT_INDEX_FILE",
  "GIT_COMMON_DIR",
  "GIT_OBJECT_DIRECTORY",
  "GIT_ALTERNATE_OBJECT_DIRECTORIES",
];

export function repositoryEnvironment(root: string): Environment {
  const { GIT_DIR, GIT_WORK_TREE } = process.env;
  const env: Environment = { ...process.env };
  const named = GIT_WORK_TREE ? realLocation(resolve(GIT_WORK_TREE)) : undefined;
  if (named) env.GIT_WORK_TREE = named;
  if (!GIT_DIR) return env;

  const directory = realLocation(resolve(GIT_DIR));
  const found = workTreeOf(root);
  if (found !== undefined && gitDirectory(found) === directory)
    return { ...env, GIT_DIR: directory, GIT_WORK_TREE: named ?? found };
  const top = named ?? realLocation(process.cwd());
  if (found !== undefined && !isWithin(found, top)) {
    for (const name of OF_ONE_REPOSITORY) delete env[name];
    return env;
  }
  // At the top itself git needs no telling, and `core.worktree` keeps its say.
  return { ...env, GIT_DIR: directory, ...(root !== top && isWithin(top, root) && { GIT_WORK_TREE: top }) };
}
