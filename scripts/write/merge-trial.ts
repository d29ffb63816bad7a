/**
 * Merges seeded edits with seeded drift on real code, beside `git merge-file`.
 *
 * Usage: bun scripts/write/merge-trial.ts CORPORA [TRIALS] [SEED]
 * One trial in 25 also goes through the binary, which must agree and, when it refuses, change nothing.
 */
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { linesOf, spliceLines } from "../../src/edit/layout.ts";
import { mergeSplices } from "../../src/edit/merge.ts";
import { seeded } from "../random.ts";
import { Bench, corpusFiles } from "./bench.ts";
import { DRIFT_KINDS, makeTrial, operationsOf, type DriftKind, type Trial } from "./drift.ts";

const [corpora, total = "10000", seed = "1"] = process.argv.slice(2);
if (corpora === undefined) throw new Error("usage: merge-trial.ts CORPORA [TRIALS] [SEED]");
const projects = corpusFiles(corpora);
using bench = new Bench();
const textOf = (lines: readonly string[]): string => lines.map((line) => `${line}\n`).join("");
const put = (name: string, lines: readonly string[]): void => writeFileSync(join(bench.root, name), textOf(lines));

function gitMerges(base: string[], { splices, current }: Trial): boolean {
  put("base", base);
  put("ours", spliceLines(base, splices));
  put("theirs", current);
  return bench.run(["git", "merge-file", "-p", "ours", "base", "theirs"]).status === 0;
}

function binaryAgrees(base: string[], { splices, current }: Trial, result: string[] | undefined): boolean {
  put("file.txt", base);
  const [tag] = bench.tags("file.txt");
  put("file.txt", current);
  const { status } = bench.kerf(["write"], JSON.stringify([{ path: "file.txt", tag, ops: operationsOf(splices) }]));
  return (
    status === (result ? 0 : 1) && readFileSync(join(bench.root, "file.txt"), "utf8") === textOf(result ?? current)
  );
}

function runTrials(kind: DriftKind, count: number): Record<string, number> {
  const tally = {
    trials: 0,
    merged: 0,
    wrong: 0,
    undecidable: 0,
    gitClean: 0,
    ofThoseMerged: 0,
    viaBinary: 0,
    binaryDiffers: 0,
  };
  for (; tally.trials < count; tally.trials++) {
    const random = seeded(Number(seed) * 1e7 + DRIFT_KINDS.indexOf(kind) * 1e6 + tally.trials);
    const file = random.pick(random.pick(projects));
    const base = linesOf(readFileSync(file));
    const trial = makeTrial(random, base, kind);
    const merge = mergeSplices(base, trial.splices, trial.current);
    const result = merge.conflicts.length === 0 ? spliceLines(trial.current, merge.splices) : undefined;
    if (result) tally.merged++;
    if (result && !Bun.deepEquals(result, trial.expected)) {
      tally[trial.undecidable ? "undecidable" : "wrong"]++;
      if (!trial.undecidable) console.log(`wrong: ${kind} trial ${tally.trials} on ${file}`);
    }
    if (gitMerges(base, trial)) {
      tally.gitClean++;
      if (result) tally.ofThoseMerged++;
    }
    if (tally.trials % 25 !== 0) continue;
    tally.viaBinary++;
    if (!binaryAgrees(base, trial, result)) tally.binaryDiffers++;
  }
  return tally;
}

const rows = DRIFT_KINDS.map((kind) => [kind, runTrials(kind, Number(total) / (kind === "ordinary" ? 1 : 5))] as const);
console.table(Object.fromEntries(rows));
const { gitClean = 0, ofThoseMerged = 0 } = rows[0]?.[1] ?? {};
console.log(`ordinary drift: merged ${((100 * ofThoseMerged) / gitClean).toFixed(2)}% of what git merges cleanly`);
const failed = ofThoseMerged < 0.99 * gitClean || rows.some(([, { wrong, binaryDiffers }]) => wrong || binaryDiffers);
process.exitCode = failed ? 1 : 0;
