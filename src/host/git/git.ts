/**
 * Runs git as a reader.
 *
 * A repository's config can name programs for git to start, and a status query can rewrite the index. Both are
 * switched off here. Content filters have no general switch: a caller that makes git hash the files on disk must
 * pass each one's name in `config`.
 */
import { resolve } from "node:path";
import { systemCode } from "../../model/errors.ts";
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

/**
 * Carries `GIT_DIR` and `GIT_WORK_TREE` over from the directory that kerf was started in to the one that git runs in. Both
 * may be relative, and `GIT_DIR` alone, as git sets it for the hooks of a linked worktree, makes git take its own
 * directory for the top of the work tree.
 */
function repositoryEnvironment(root: string): Environment {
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

export interface GitOptions {
  stdin?: string | Uint8Array;
  /** Settings for this run alone. */
  config?: Readonly<Record<string, string>>;
  /** Git is ended, and so fails, once it has printed more than this. */
  maxBytes?: number;
}

export interface GitResult {
  status: number;
  stdout: Buffer;
  stderr: string;
}

const SETTINGS = {
  "core.fsmonitor": "false",
  "core.hooksPath": "/dev/null",
  "diff.autoRefreshIndex": "false",
  "log.showSignature": "false",
  "protocol.allow": "never",
  "color.ui": "false",
};
const PRINTS_DIFFS = /^(diff(-files|-index|-tree)?|log|show)$/;
const KILLED = 128;

function commandLine(args: readonly string[]): string[] {
  const [name = "", ...rest] = args;
  const plain = PRINTS_DIFFS.test(name) ? ["--no-ext-diff", "--no-textconv"] : [];
  return ["git", "--no-pager", "--no-optional-locks", "--literal-pathspecs", name, ...plain, ...rest];
}

/** Settings go through the environment, since `-c` cannot carry a key that holds `=`. */
function environment(root: string, config: GitOptions["config"]): Record<string, string | undefined> {
  const env: Record<string, string | undefined> = {
    ...repositoryEnvironment(root),
    LC_ALL: "C",
    GIT_NO_LAZY_FETCH: "1",
  };
  for (const kind of ["GLOB", "NOGLOB", "ICASE"]) delete env[`GIT_${kind}_PATHSPECS`];
  delete env.GIT_DIFF_OPTS;
  let count = Number(env.GIT_CONFIG_COUNT) || 0;
  const settings = Object.entries({ ...SETTINGS, ...config });
  for (const [key, value] of settings) {
    env[`GIT_CONFIG_KEY_${count}`] = key;
    env[`GIT_CONFIG_VALUE_${count++}`] = value;
  }
  // What `git -c` handed down is read last, and so would win.
  if (env.GIT_CONFIG_PARAMETERS) {
    const quote = (text: string): string => `'${text.replaceAll("'", `'\\''`)}'`;
    env.GIT_CONFIG_PARAMETERS += settings.map(([key, value]) => ` ${quote(key)}=${quote(value)}`).join("");
  }
  return { ...env, GIT_CONFIG_COUNT: String(count) };
}

function spawnOptions(root: string, options: GitOptions): Bun.Spawn.BaseOptions<Buffer | "ignore", "pipe", "pipe"> {
  const stdin = options.stdin?.length ? Buffer.from(options.stdin) : "ignore";
  return {
    cwd: root,
    env: environment(root, options.config),
    stdin,
    stdout: "pipe",
    stderr: "pipe",
    maxBuffer: options.maxBytes,
  };
}

/** `args` starts with git's command. Gives `undefined` when git is not installed. */
export function runGit(root: string, args: readonly string[], options: GitOptions = {}): GitResult | undefined {
  try {
    const done = Bun.spawnSync(commandLine(args), spawnOptions(root, options));
    return { status: done.exitCode ?? KILLED, stdout: done.stdout, stderr: done.stderr.toString() };
  } catch (error) {
    if (systemCode(error) === "ENOENT") return undefined;
    throw error;
  }
}

/** Like `runGit`, for runs that go side by side. */
export async function startGit(
  root: string,
  args: readonly string[],
  options: GitOptions = {},
): Promise<GitResult | undefined> {
  try {
    const child = Bun.spawn(commandLine(args), spawnOptions(root, options));
    const [status, stdout, stderr] = await Promise.all([child.exited, child.stdout.bytes(), child.stderr.text()]);
    return { status, stdout: Buffer.from(stdout.buffer, stdout.byteOffset, stdout.length), stderr };
  } catch (error) {
    if (systemCode(error) === "ENOENT") return undefined;
    throw error;
  }
}
