/** Moves and renames chosen at random, one after another, in small projects that real compilers then judge. */
import { expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { COMPILERS } from "../../scripts/check/refactorings/compilers.ts";
import { runTrial } from "../../scripts/check/refactorings/trial.ts";
import { parseFixture } from "../support/fixture.ts";
import { project } from "../support/project.ts";

const STEPS = 12;
const FILES = ["file", "file", "folder"];
const ALL = [...FILES, "definition", "definition"];

function projectFor(name) {
  return project(parseFixture(readFileSync(join(import.meta.dir, "projects", `${name}.txt`), "utf8")).files);
}

const TRIALS = [
  ["tsc", "src", ALL],
  ["go", ".", ALL],
  ["unittest", "shop", ALL],
  ["javac", "src/shop", FILES],
  ["cargo", "src", FILES],
  ["php", "src", FILES],
  ["cc", ".", FILES],
];

test.each(TRIALS)("%s finds nothing new after a run of moves, and undo restores every byte", (name, within, kinds) => {
  const options = { compiler: COMPILERS[name], kinds, within, count: STEPS, every: STEPS / 2, seed: 1 };
  const { baseline, faults, made } = runTrial(projectFor(name).root, options);
  expect({ baseline, faults }).toEqual({ baseline: [], faults: [] });
  expect(new Set(made.map(({ kind }) => kind))).toEqual(new Set(kinds));
});

test.each(TRIALS.map(([name, within]) => [name, within]))(
  "%s finds nothing new after a run of renames",
  (name, within) => {
    const options = { compiler: COMPILERS[name], kinds: ["rename"], within, count: STEPS, every: STEPS, seed: 1 };
    const { baseline, faults } = runTrial(projectFor(name).root, options);
    expect({ baseline, faults }).toEqual({ baseline: [], faults: [] });
  },
);

test.each([
  ["tsc", "src/util/money.ts"],
  ["go", "util/money.go"],
  ["unittest", "shop/util/money.py"],
  ["javac", "src/shop/util/Money.java"],
  ["cargo", "src/util/money.rs"],
  ["php", "src/Util/Money.php"],
  ["cc", "include/shop/money.h"],
])("%s does complain when %s is gone", (name, path) => {
  const p = projectFor(name);
  p.run("rm", path);
  expect(COMPILERS[name].complaints({ root: p.root, directory: project().root })).not.toEqual([]);
});
