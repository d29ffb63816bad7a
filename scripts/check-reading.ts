/**
 * Checks `list`, `outline` and `read --mode stripped` on real code, with the compiled binary. It works on copies.
 *
 *     bun scripts/check-reading.ts FOLDER...
 *
 * Stripped files are parsed again by kerf and, since its grammars forgive an empty block, by Bun and Python too.
 */
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, extname, join } from "node:path";
import type { Batch } from "../src/view/batch.ts";
import type { FileList } from "../src/view/file-list.ts";
import type { Reading } from "../src/view/reading.ts";

const KERF = process.env.KERF_BINARY ?? join(import.meta.dir, "../dist/kerf");
const UNLIMITED = ["--json", "--budget", "1000000000"];
const FILES_PER_CALL = 50;
const PYTHON_CHECK = `import ast, sys
for path in sys.argv[1:]:
    try: ast.parse(open(path, "rb").read())
    except SyntaxError: print(path)`;

const scratch = mkdtempSync(join(tmpdir(), "kerf-check-"));

function run(cwd: string, ...words: string[]): string {
  const done = Bun.spawnSync(words, { cwd, env: { ...process.env, KERF_CACHE_DIR: join(scratch, "state") } });
  if (!done.success) throw new Error(`${words.slice(0, 3).join(" ")}: ${done.stderr.toString()}`);
  return done.stdout.toString();
}

function listed(root: string): string[] {
  return (JSON.parse(run(root, KERF, "list", ...UNLIMITED)) as FileList).files.map(({ path }) => path);
}

function readings(root: string, paths: readonly string[], mode: string): Reading[] {
  const results: Batch["results"] = [];
  for (let at = 0; at < paths.length; at += FILES_PER_CALL) {
    const some = paths.slice(at, at + FILES_PER_CALL);
    results.push(...(JSON.parse(run(root, KERF, "read", ...some, "--mode", mode, ...UNLIMITED)) as Batch).results);
  }
  return results.filter((result) => "view" in result);
}

function bunRejects(root: string, path: string): boolean {
  const loader = (["ts", "tsx", "js", "jsx"] as const).find((name) => extname(path) === `.${name}`);
  try {
    if (loader) new Bun.Transpiler({ loader }).transformSync(readFileSync(join(root, path)));
    return false;
  } catch {
    return true; // The rejection is the answer.
  }
}

/** `parser: path` for each parser that rejects each file. */
function rejections(root: string, paths: readonly string[]): string[] {
  const byKerf = readings(root, paths, "outline").filter(({ warnings }) => warnings.join().includes("syntax error"));
  const python = paths.filter((path) => path.endsWith(".py"));
  const byPython = python.length > 0 ? run(root, "python3", "-c", PYTHON_CHECK, ...python).split("\n") : [];
  return [
    ...byKerf.map(({ path }) => `kerf: ${path}`),
    ...paths.filter((path) => bunRejects(root, path)).map((path) => `bun: ${path}`),
    ...byPython.filter(Boolean).map((path) => `python: ${path}`),
  ];
}

function check(folder: string): string[] {
  const root = join(scratch, basename(folder));
  cpSync(folder, root, { recursive: true });
  const paths = listed(root);
  run(root, "git", "init", "-q");
  const byGit = run(root, "git", "ls-files", "-z", "-co", "--exclude-standard").split("\0").filter(Boolean).sort();
  const agrees = Bun.deepEquals(paths, byGit) && Bun.deepEquals(listed(root), byGit);
  const crowded = paths.filter((path) => /^… \d+ more definitions/m.test(run(root, KERF, "outline", path)));
  const before = new Set(rejections(root, paths));
  const stripped = readings(root, paths, "stripped").filter(
    ({ view, warnings }) => view === "stripped" && !warnings[0],
  );
  let saved = 0;
  for (const { path, segments, bytes } of stripped) {
    const text = segments.map((segment) => `${segment.text}\n`).join("");
    saved += bytes - Buffer.byteLength(text);
    writeFileSync(join(root, path), text);
  }
  const broken = rejections(root, paths).filter((rejection) => !before.has(rejection));
  const share = (100 * saved) / stripped.reduce((sum, { bytes }) => sum + bytes, 1);
  console.log(
    `${basename(folder)}: ${paths.length} files, ${agrees ? "the same as" : "NOT the same as"} git's;`,
    `${crowded.length} outlines over the default budget;`,
    `${stripped.length} stripped, ${share.toFixed(1)}% smaller, ${broken.length} no longer parse`,
  );
  return [...(agrees ? [] : [`list: ${folder}`]), ...broken];
}

try {
  const folders = process.argv.slice(2);
  if (folders.length === 0) throw new Error("usage: bun scripts/check-reading.ts FOLDER...");
  const failures = folders.flatMap(check);
  for (const failure of failures) console.log(`failed ${failure}`);
  process.exitCode = failures.length > 0 ? 1 : 0;
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
