/** For seeded names of every fixture, each whole-word occurrence is listed, counted or bound to something else. */
import { expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseFixture } from "../support/fixture.ts";
import { project } from "../support/project.ts";

const ROOT = join(import.meta.dir, "../..");
const FIXTURES = join(ROOT, "test/languages/fixtures");

function check(paths, ...flags) {
  const roots = paths.map((path) => project(parseFixture(readFileSync(join(FIXTURES, path), "utf8")).files).root);
  const { exitCode, stdout } = Bun.spawnSync([process.execPath, "scripts/check/references.ts", ...roots, ...flags], {
    cwd: ROOT,
    env: { ...process.env, KERF_CACHE_DIR: project().root },
  });
  const lines = stdout.toString().split("\n");
  return {
    exitCode,
    checked: lines.filter((line) => line.endsWith("are sure")).length,
    missed: lines.filter((line) => line.startsWith("  missed:")),
  };
}

const ALL = [...new Bun.Glob("*/*.txt").scanSync(FIXTURES)].sort();

test("no occurrence is missed in silence", () => {
  expect(check(ALL, "--names", "1000")).toEqual({ exitCode: 0, checked: ALL.length, missed: [] });
});

test("the check does fail when a reference is left out", () => {
  const { exitCode, missed } = check(ALL.filter((path) => path.startsWith("go/")).slice(0, 1), "--drop");
  expect(exitCode).toBe(1);
  expect(missed).not.toEqual([]);
});
