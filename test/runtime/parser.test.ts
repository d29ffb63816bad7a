/** The binary parses wherever the heap lies and whichever way trees leave the addon, and its parsers end by themselves. */
import { describe, expect, test } from "bun:test";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { frame } from "../../src/host/process/frames.ts";
import { CHECKOUT, KERF, project, scratch } from "../support/project.ts";
import { filesUnder, firstRun } from "./support.ts";

const FILES = { "a.py": "def f():\n    return 1\ndef u():\n    return f()\n", "b.ts": "export function g() {}\n" };
const PLAIN = { KERF_PARSER_API: undefined, GLIBC_TUNABLES: undefined };
/** glibc then maps every allocation above 4 GB, where macOS always puts them. */
const HIGH_HEAP = { GLIBC_TUNABLES: "glibc.malloc.mmap_threshold=0" };
const FROM_MEMORY = { status: "ok", detail: expect.stringMatching(/^copied from memory for \d+ languages$/) };
const viaApi = (reason) => ({
  status: "warn",
  detail: expect.stringMatching(new RegExp(`^read through the addon's API for \\d+ languages \\(${reason}\\)$`)),
});

const checksOf = (done) => Object.fromEntries(done.json.checks.map((check) => [check.name, check]));

describe.each([
  ["by default", {}, FROM_MEMORY],
  ["with the heap above 4 GB", HIGH_HEAP, FROM_MEMORY],
  ["with KERF_PARSER_API=1", { KERF_PARSER_API: "1" }, viaApi("KERF_PARSER_API is set")],
])("%s", (_, variables, trees) => {
  const env = () => ({ ...PLAIN, ...variables, KERF_CACHE_DIR: scratch() });

  test("definitions and calls are found, in an unpacked grammar and a built-in one", () => {
    const [here, options] = [project(FILES), { env: env() }];
    expect(here.kerf("outline", "a.py", options).stdout).toContain("[3-4] def u()");
    expect(here.kerf("outline", "b.ts", options).stdout).toContain("[1] export function g()");
    const { edges } = here.kerf("graph", options).json;
    expect(edges).toContainEqual(expect.objectContaining({ source: "a.py#u", target: "a.py#f" }));
    expect(here.kerf("deps", "f", options).stdout).toContain("return f()");
  });

  test("doctor says which way trees are read", () => {
    const done = project().kerf("doctor", "--json", { env: env() });
    expect(done.status).toBe(0);
    expect(checksOf(done)).toMatchObject({ parser: { status: "ok" }, trees });
  });

  test("the release's smoke test passes", () => {
    const done = project().run("sh", join(CHECKOUT, "scripts/release/smoke.sh"), KERF, { env: env() });
    expect(done).toMatchObject({ status: 0, stderr: "", stdout: expect.stringContaining("slices, reads and writes") });
  });
});

test("after a parser has crashed, its work is done through the API and no language is blamed", () => {
  const { shop, env } = firstRun(FILES);
  const options = { env: { ...env, ...PLAIN } };
  shop.kerf("outline", "a.py", options);
  const grammar = filesUnder(env.HOME).find((path) => /python\.\w+\.so$/.test(path));
  // Its size is right, so it is loaded on trust.
  const bytes = readFileSync(grammar);
  writeFileSync(grammar, bytes.fill(0, 1024));
  const checks = checksOf(shop.kerf("doctor", "--json", options));
  expect(checks).toMatchObject({ parser: { status: "ok" }, trees: viaApi("a parser process crashed") });
});

test("a parser that spins ends itself, with no parent to do it", async () => {
  const spins = `def save():\n    pass\n${"    # comment\n".repeat(40_000)}    save()\n`;
  const messages = [
    JSON.stringify({ languages: ["python"], projectRules: [] }),
    JSON.stringify({ language: "python", level: "outline", seconds: 1 }),
    spins,
  ];
  const here = project({ input: Buffer.concat(messages.map((message) => frame(message))) });
  const child = Bun.spawn(["sh", "-c", 'exec "$0" --role=parser 3<input', KERF], { cwd: here.root, env: here.env });
  await child.exited;
  expect(child.signalCode).toBe("SIGALRM");
});

test.skipIf(process.platform !== "linux").each([
  ["outline", "a.py"],
  ["deps", "a.py#f"],
  ["deps", "a.py#absent"],
])("%s %s leaves no parser for the first process of a container to wait for", (...words) => {
  // A subreaper inherits orphans, as that process does.
  const script = `
      const SET_CHILD_SUBREAPER = 36;
      require("bun:ffi").dlopen("libc.so.6", { prctl: { args: ["i32", "u64"] } }).symbols.prctl(SET_CHILD_SUBREAPER, 1);
      Bun.spawnSync(${JSON.stringify([KERF, ...words])});
      const { readdirSync, readFileSync } = require("node:fs");
      const statOf = (id) => { try { return readFileSync("/proc/" + id + "/stat", "latin1"); } catch { return ""; } };
      const stats = readdirSync("/proc").filter(Number).map(statOf);
      console.log(JSON.stringify(stats.filter((stat) => stat.split(") ")[1]?.split(" ")[1] === String(process.pid))));`;
  expect(project(FILES).run(process.execPath, "-e", script, { env: { KERF_CACHE_DIR: scratch() } }).json).toEqual([]);
});
