/**
 * Writes back ranges and symbols of real files, saved in every encoding and ending, then edits and undoes.
 *
 * Usage: bun scripts/write/round-trip-trial.ts CORPORA [FILES]
 */
import { readFileSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { seeded } from "../random.ts";
import { Bench, corpusFiles } from "./bench.ts";
import { roundTrip, savedSomehow } from "./round-trip.ts";

const [corpora, files = "200"] = process.argv.slice(2);
if (corpora === undefined) throw new Error("usage: round-trip-trial.ts CORPORA [FILES]");
const projects = corpusFiles(corpora);
using bench = new Bench();
let failed = 0;
for (let trial = 0; trial < Number(files); trial++) {
  const random = seeded(trial);
  const source = random.pick(random.pick(projects));
  const problems = roundTrip(bench, basename(source), savedSomehow(readFileSync(source, "utf8"), random), random);
  for (const problem of problems) console.log(`trial ${trial}, ${source}: ${problem}`);
  failed += Number(problems.length > 0);
  rmSync(join(bench.root, basename(source)), { force: true });
}
console.log(`${files} files, ${failed} failed`);
process.exitCode = failed > 0 ? 1 : 0;
