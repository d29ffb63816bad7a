/** Scratch projects, and the compiled binary run inside them. */
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

export const CHECKOUT = join(import.meta.dir, "../..");
export const KERF = process.env.KERF_BINARY ?? join(CHECKOUT, "dist/kerf");

/** `NAME=VALUE` for the binary and not for the test runner: `.ci/run` repeats tests on the parser's other paths by it. */
const EXTRA_VARIABLE = Object.fromEntries(
  [process.env.KERF_TEST_VARIABLE?.split(/=(.*)/) ?? []].filter(([name]) => name),
);

let base;

/** A new empty directory, removed when the tests end. */
export function scratch() {
  base ??= realpathSync(mkdtempSync(join(tmpdir(), "kerf-test-")));
  return mkdtempSync(join(base, "d"));
}

export function removeScratch() {
  if (base) rmSync(base, { recursive: true, force: true });
  base = undefined;
}

/** One home for all tests, so that grammars are unpacked once. Tags belong to a path, so projects do not meet. */
function sharedHome() {
  scratch();
  mkdirSync(join(base, "home"), { recursive: true });
  return join(base, "home");
}

function result(status, stdout, stderr) {
  return {
    status,
    stdout,
    stderr,
    get json() {
      if (stdout === "") throw new Error(`kerf printed nothing; its error was: ${stderr}`);
      return JSON.parse(stdout);
    },
    /** The error's code, from either form. */
    get code() {
      return /^error\[(\w+)\]|"error":\{"code":"(\w+)"/m.exec(stderr)?.slice(1).find(Boolean);
    },
    /** The first tag printed. */
    get tag() {
      return /^\[.*#([0-9a-f]{4,})\]/m.exec(stdout + stderr)?.[1];
    },
  };
}

/** `files` maps paths to text or bytes. With `git`, they are committed to a new repository. */
export function project(files = {}, { git = false, root = scratch() } = {}) {
  const home = sharedHome();
  const identity = { GIT_AUTHOR_NAME: "Test", GIT_AUTHOR_EMAIL: "test@example.com" };
  const env = {
    PATH: process.env.PATH,
    HOME: home,
    TMPDIR: home,
    KERF_CACHE_DIR: join(home, "state"),
    ...EXTRA_VARIABLE,
    GIT_CONFIG_NOSYSTEM: "1",
    ...identity,
    GIT_COMMITTER_NAME: identity.GIT_AUTHOR_NAME,
    GIT_COMMITTER_EMAIL: identity.GIT_AUTHOR_EMAIL,
  };
  const spawnOptions = ({ cwd = ".", stdin, env: extra } = {}) => ({
    cwd: cwd.startsWith("/") ? cwd : join(root, cwd),
    env: { ...env, ...extra },
    stdin: stdin === undefined ? "ignore" : Buffer.from(stdin),
    stdout: "pipe",
    stderr: "pipe",
  });
  /** The last argument may be `{ stdin, cwd, env }`. */
  const split = (args) => (typeof args.at(-1) === "object" ? [args.slice(0, -1), args.at(-1)] : [args, {}]);
  const run = (...args) => {
    const [words, options] = split(args);
    const done = Bun.spawnSync(words, spawnOptions(options));
    return result(done.exitCode, done.stdout.toString(), done.stderr.toString());
  };
  const self = {
    root,
    env,
    path: (name) => join(root, name),
    write(more) {
      for (const [name, content] of Object.entries(more)) {
        mkdirSync(dirname(join(root, name)), { recursive: true });
        writeFileSync(join(root, name), content);
      }
    },
    text: (name) => readFileSync(join(root, name), "utf8"),
    bytes: (name) => readFileSync(join(root, name)),
    run,
    kerf: (...args) => run(KERF, ...args),
    async kerfAsync(...args) {
      const [words, options] = split(args);
      const child = Bun.spawn([KERF, ...words], spawnOptions(options));
      return result(...(await Promise.all([child.exited, child.stdout.text(), child.stderr.text()])));
    },
    git(...args) {
      const done = run("git", ...args);
      if (done.status !== 0) throw new Error(`git ${args.join(" ")}: ${done.stderr}`);
      return done.stdout;
    },
  };
  self.write(files);
  if (git) {
    self.git("init", "-q", "-b", "main");
    self.git("add", "-A");
    self.git("commit", "-q", "--allow-empty", "-m", "chore: start");
  }
  return self;
}
