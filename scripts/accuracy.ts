/**
 * Scores kerf's call graph against compilers' answers, and prints the figures for docs/measurements.md.
 *
 *     npm run accuracy -- SCORER_FOLDER [NAME...]
 *
 * The folder holds `fetch`, `score` and `truth/`.
 */
import { readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { KERF } from "./write/bench.ts";

const COLUMNS = ["definition_recall", "precision", "certain_precision", "recall", "recall_with_uncertain"] as const;
type Scores = Record<(typeof COLUMNS)[number], number> & { counts: Record<string, [number, number]> };

const [given, ...chosen] = process.argv.slice(2);
if (given === undefined) {
  console.error("usage: npm run accuracy -- SCORER_FOLDER [NAME...]");
  process.exit(2);
}
const folder = resolve(process.env.INIT_CWD ?? ".", given);
const names =
  chosen.length > 0
    ? chosen
    : readdirSync(join(folder, "truth"))
        .map((name) => name.replace(".json.gz", ""))
        .sort();

console.log("| Corpus | Calls | Definitions found | Precision | Of `certain` | Recall | With `uncertain` |");
console.log("| --- | --- | --- | --- | --- | --- | --- |");
for (const name of names) {
  const root = (await Bun.$`${join(folder, "fetch")} ${name}`.text()).trim();
  const graph = await Bun.$`${KERF} graph --root ${root} --format json`.quiet();
  const scores: Scores = await Bun.$`${join(folder, "score")} ${name} - --json < ${graph.stdout}`.json();
  const cells = COLUMNS.map((column) => `${(100 * scores[column]).toFixed(1)}%`);
  console.log(`| ${[name, scores.counts.recall?.[1].toLocaleString("en"), ...cells].join(" | ")} |`);
}
