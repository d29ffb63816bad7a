/**
 * Checks refactorings against a real compiler, on a copy of a real project.
 *
 *     bun scripts/check/refactorings/main.ts FOLDER COMPILER [--kinds file,folder] [--count 40] [--every 10]
 *       [--within DIR] [--seed 1] [--keep DIR] [--verbose]
 *
 * COMPILER is a key of `COMPILERS`, and must be on the PATH. `--keep` saves the refactored copy.
 */
import { cpSync } from "node:fs";
import { parseArgs } from "node:util";
import { COMPILERS } from "./compilers.ts";
import { STEPS } from "./steps.ts";
import { runTrial } from "./trial.ts";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    kinds: { type: "string", default: "file,file,file,folder" },
    count: { type: "string", default: "40" },
    every: { type: "string", default: "10" },
    within: { type: "string", default: "." },
    seed: { type: "string", default: "1" },
    keep: { type: "string" },
    verbose: { type: "boolean" },
  },
});
const [folder, name = ""] = positionals;
const [compiler, kinds] = [COMPILERS[name], values.kinds.split(",")];
if (!folder || !compiler || !kinds.every((kind) => kind in STEPS)) {
  console.error(
    `Give a folder and one of ${Object.keys(COMPILERS).join(", ")}. The kinds are ${Object.keys(STEPS).join(", ")}.`,
  );
  process.exit(2);
}

const { keep, within } = values;
const options = {
  compiler,
  kinds,
  within,
  count: Number(values.count),
  every: Number(values.every),
  seed: Number(values.seed),
  log: values.verbose ? (text: string): void => console.log(text.trimEnd()) : undefined,
};
const { made, refused, baseline, faults } = runTrial(
  folder,
  options,
  (copy) => keep && cpSync(copy.root, keep, { recursive: true }),
);
for (const complaint of baseline.slice(0, 5)) console.log(`before: ${complaint}`);
for (const fault of faults.slice(0, 20)) console.log(fault);
const byKind = [...Map.groupBy(made, ({ kind }) => kind)].map(([kind, steps]) => `${steps.length} ${kind}`);
console.log(
  `${made.length} made (${byKind.join(", ")}), ${refused.length} refused; ${baseline.length} complaints before, ${faults.length} faults`,
);
process.exitCode = faults.length > 0 ? 1 : 0;
