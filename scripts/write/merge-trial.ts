/**
 * Merges seeded edits with seeded drift on real code, and judges each result by the identity of its lines.
 *
 * Usage: bun scripts/write/merge-trial.ts [--trials N] [--seed N] [--keep FOLDER] CORPORA
 * One trial in 1,000 also goes through the binary, which must agree and, when it refuses, change nothing.
 */
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { parseArgs } from "node:util";
import { linesOf } from "../../src/edit/layout.ts";
import type { Parser } from "../../src/edit/structure.ts";
import { seeded } from "../random.ts";
import { corpusFiles } from "./bench.ts";
import { DRIFT_KINDS } from "./drift.ts";
import { mergeArrays, spliceLines } from "./line-arrays.ts";
import { MergeBench, Tallies } from "./merge-bench.ts";
import { parserFor } from "./parser.ts";
import { makeTrial, SHAPES, type Sample } from "./trials.ts";

const TRIALS_PER_FILE = 240;
const TRIALS_PER_BINARY_RUN = 1000;
const MAX_LINES = 600;

const { values, positionals } = parseArgs({
  options: {
    trials: { type: "string", default: "1000000" },
    seed: { type: "string", default: "1" },
    keep: { type: "string" },
  },
  allowPositionals: true,
});
if (positionals[0] === undefined)
  throw new Error("usage: merge-trial.ts [--trials N] [--seed N] [--keep FOLDER] CORPORA");
const projects = corpusFiles(positionals[0]);
using bench = new MergeBench(values.keep);
const tallies = new Tallies(["trials", "right", "wrong", "two histories", "viaBinary", "binaryDiffers"]);

async function sampleOf(seed: number): Promise<Sample | undefined> {
  const random = seeded(seed);
  const path = random.pick(random.pick(projects));
  const lines = linesOf(readFileSync(path));
  const [outline] = lines.length > MAX_LINES ? [] : await parserFor(path)([lines]);
  return outline?.errorLines.length === 0
    ? { path, lines: lines.slice(), definitions: outline.definitions }
    : undefined;
}

const noParser: Parser = async () => [];

async function runTrial(sample: Sample, number: number): Promise<void> {
  const kind = DRIFT_KINDS[number % DRIFT_KINDS.length] ?? "ordinary";
  const shape = SHAPES[Math.floor(number / DRIFT_KINDS.length) % SHAPES.length] ?? "bare";
  const { edits, current, judge } = makeTrial(seeded(Number(values.seed) * 1e7 + number), sample, kind, shape);
  const { lines: base, path } = sample;
  const resultBy = async (parse: Parser): Promise<readonly string[] | undefined> => {
    const { conflicts, merged } = await mergeArrays(base, edits, current, parse);
    return conflicts.length === 0 ? merged : undefined;
  };
  // Outlines can only refuse a merge, so they are parsed only for one that is not right without them.
  const byText = await resultBy(noParser);
  const viaBinary =
    number % TRIALS_PER_BINARY_RUN === Math.floor(number / TRIALS_PER_BINARY_RUN) % TRIALS_PER_BINARY_RUN;
  const result = byText && (viaBinary || judge(byText) !== "right") ? await resultBy(parserFor(path)) : byText;
  const rows = [kind, shape, "all"];
  const verdict = result && judge(result);
  const keep = (reason: string): void =>
    bench.keep(`${reason}/${number}-${kind}-${shape}-${basename(path)}`, {
      base,
      edited: spliceLines(base, edits),
      current,
      kerf: result,
    });
  tallies.count(rows, "trials");
  if (verdict) tallies.count(rows, verdict);
  if (verdict && verdict !== "right") keep(verdict);
  if (!viaBinary) return;
  tallies.count(rows, "viaBinary");
  if (await bench.binaryAgrees(basename(path), { base, edits, current })) return;
  tallies.count(rows, "binaryDiffers");
  keep("binaryDiffers");
}

for (let [number, file] = [0, 0]; number < Number(values.trials); file++) {
  const sample = await sampleOf(-Number(values.seed) * 1e7 - file);
  for (let left = sample ? TRIALS_PER_FILE : 0; sample && left > 0 && number < Number(values.trials); left--)
    await runTrial(sample, number++);
}
console.table(Object.fromEntries([...DRIFT_KINDS, ...SHAPES, "all"].map((row) => [row, tallies.row(row)])));
process.exitCode = tallies.row("all").wrong + tallies.row("all").binaryDiffers === 0 ? 0 : 1;
