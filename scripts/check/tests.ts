/**
 * Scores `kerf tests` against a project's own coverage.
 *
 *     bun scripts/check/tests.ts FOLDER GLOB REPORTS COMMAND [FUNCTIONS]
 *
 * GLOB chooses the test files. The shell command COMMAND runs the one in `$TEST` and writes LCOV to `$REPORT`, a file
 * under the folder REPORTS, where it is kept for the next time. A seeded sample is then drawn from the functions
 * that some test runs, and kerf is asked about each.
 */
import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { dirname, relative, resolve } from "node:path";
import { seeded } from "../random.ts";
import { KERF } from "../write/bench.ts";

const [folder = ".", glob = "", reports = "", command = "", count = "100"] = process.argv.slice(2);

function reportOf(test: string): string {
  const path = resolve(reports, test, "lcov.info");
  if (!existsSync(path)) {
    mkdirSync(dirname(path), { recursive: true });
    Bun.spawnSync(["sh", "-c", command], { cwd: folder, env: { ...process.env, TEST: test, REPORT: path } });
  }
  return existsSync(path) ? readFileSync(path, "utf8") : "";
}

/** The functions that a report shows to have run, each as `FILE#LINE`. */
function functionsRun(report: string): string[] {
  return report.split("end_of_record").flatMap((record) => {
    const file = relative(folder, resolve(folder, /^SF:(.*)/m.exec(record)?.[1] ?? ""));
    const run = new Set([...record.matchAll(/^FNDA:[1-9]\d*,(.*)/gm)].map(([, name]) => name));
    return [...record.matchAll(/^FN:(\d+),(?:\d+,)?(.*)/gm)].flatMap(([, line, name]) =>
      run.has(name) ? [`${file}#${line}`] : [],
    );
  });
}

const found = [...new Bun.Glob(glob).scanSync(folder)].sort();
const runs = new Map(found.map((test) => [test, functionsRun(reportOf(test))]));
const suite = found.filter((test) => runs.get(test)?.length);
const runners = new Map<string, Set<string>>();
for (const test of suite) for (const address of runs.get(test) ?? []) runners.getOrInsert(address, new Set()).add(test);

const addresses = [...runners.keys()].filter((address) => !runs.has(address.replace(/#\d+$/, ""))).sort();
const totals = { functions: 0, complete: 0, run: 0, named: 0, selected: 0, leading: 0 };
for (const address of seeded(1).sample(addresses, Number(count))) {
  const printed = Bun.spawnSync([KERF, "tests", "--root", folder, address]).stdout.toString();
  const selected = printed.split("\n").filter((test) => suite.includes(test));
  const expected = runners.get(address) ?? new Set();
  const missed = [...expected.difference(new Set(selected))];
  if (missed.length > 0) console.log(`${address}: misses ${missed.length}: ${missed.slice(0, 3).join(", ")}`);
  totals.functions++;
  totals.complete += Number(missed.length === 0);
  totals.run += expected.size;
  totals.named += expected.size - missed.length;
  totals.selected += selected.length;
  totals.leading += Number(expected.has(selected[0] ?? ""));
}

const percent = (part: number, whole: number): string => `${((100 * part) / whole).toFixed(1)}%`;
const pairs = totals.functions * suite.length;
console.log(`${totals.functions} functions; ${suite.length} of ${found.length} test files gave coverage
named: ${totals.named} of ${totals.run} (${percent(totals.named, totals.run)}), and all of them for ${totals.complete} functions
selected: ${percent(totals.selected, pairs)} of the suite, where ${percent(totals.run, pairs)} runs the function
the first file runs the function: ${totals.leading} times`);
