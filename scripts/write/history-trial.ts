/**
 * Replays real history as stale edits, beside `git merge-file`.
 *
 * Usage: bun scripts/write/history-trial.ts [--edits N] [--keep FOLDER] CLONE...
 * Each hunk of a commit is one edit: bare, padded with four lines, and as the whole symbol around it. An edit that lands
 * is sent again, and must then change nothing. `--edits` is for each clone. `--keep` saves the versions of every edit
 * on which kerf and git disagree, to be read.
 */
import { basename } from "node:path";
import { parseArgs } from "node:util";
import type { Edit } from "../../src/features/write/targets.ts";
import { enclosingDefinition, type Outline } from "../../src/model/outline.ts";
import { diffLines, type Hunk } from "../../src/text/line-diff.ts";
import { Lines, sameLines } from "../../src/text/lines.ts";
import { replaysOf, SCENARIOS, type Replay } from "./history.ts";
import { mergeArrays, spliceLines } from "./line-arrays.ts";
import { MergeBench, Tallies } from "./merge-bench.ts";
import { parserFor } from "./parser.ts";

const PADDING = 4;
const MAX_HUNKS_PER_FILE = 6;
const EDITS_PER_BINARY_RUN = 50;

const { values, positionals: clones } = parseArgs({
  options: { edits: { type: "string", default: "15000" }, keep: { type: "string" } },
  allowPositionals: true,
});
if (clones.length === 0) throw new Error("usage: history-trial.ts [--edits N] [--keep FOLDER] CLONE...");
using bench = new MergeBench(values.keep);

function editOf({ base, edited }: Replay, hunks: readonly Hunk[], start: number, end: number): Edit {
  const inside = hunks.map(({ aStart, aEnd, bStart, bEnd }) => ({
    start: aStart - start,
    end: aEnd - start,
    lines: edited.slice(bStart, bEnd),
  }));
  const beside = start === end ? "above" : undefined;
  return { start, end, lines: spliceLines(base.slice(start, end), inside), beside, blind: false };
}

/** Each hunk bare and padded, and each symbol that holds hunks with all of them. */
function editsOf(replay: Replay, outline: Outline | undefined): Edit[] {
  const hunks = diffLines(replay.base, replay.edited);
  const chosen = hunks.filter((_, index) => index % Math.ceil(hunks.length / MAX_HUNKS_PER_FILE) === 0);
  const symbols = new Set(
    chosen.flatMap(({ aStart, aEnd }) => (outline && enclosingDefinition(outline, aStart + 1, aEnd)) ?? []),
  );
  const whole = [...symbols].flatMap((definition) => {
    const [start, end] = [definition.startLine - 1, definition.endLine];
    const inside = hunks.filter(({ aStart, aEnd }) => aStart >= start && aEnd <= end);
    return inside.length === 0 || definition.sharesLine ? [] : [{ ...editOf(replay, inside, start, end), definition }];
  });
  const padded = (hunk: Hunk): Edit =>
    editOf(replay, [hunk], Math.max(0, hunk.aStart - PADDING), Math.min(replay.base.length, hunk.aEnd + PADDING));
  return [...chosen.map((hunk) => editOf(replay, [hunk], hunk.aStart, hunk.aEnd)), ...chosen.map(padded), ...whole];
}

const COLUMNS = ["edits", "git", "both", "differs", "kerfOnly", "landsTwice", "viaBinary", "binaryDiffers"] as const;
const tallies = new Tallies(COLUMNS);
let [total, slowest] = [0, 0];

async function runReplay(clone: string, replay: Replay): Promise<void> {
  const { base, current, path } = replay;
  const parse = parserFor(path);
  const rows = [replay.scenario, clone, "all"];
  const [outline] = await parse([Lines.of(base)]);
  for (const edit of editsOf(replay, outline)) {
    const edited = spliceLines(base, [edit]);
    const started = performance.now();
    const { conflicts, merged } = await mergeArrays(base, [edit], current, parse);
    slowest = Math.max(slowest, performance.now() - started);
    const [kerf, git] = [conflicts.length === 0 ? merged : undefined, bench.gitMerge({ base, edited, current })];
    const again = kerf && (await mergeArrays(base, [edit], kerf, parse));
    const keep = (verdict: string): void =>
      bench.keep(`${verdict}/${replay.commit}-${total}-${basename(path)}`, { base, edited, current, kerf, git });
    const note = (column: (typeof COLUMNS)[number]): void => {
      tallies.count(rows, column);
      keep(column);
    };
    total++;
    tallies.count(rows, "edits");
    if (git) tallies.count(rows, "git");
    if (git && kerf) tallies.count(rows, "both");
    if (git && !kerf) keep(`gitOnly-${conflicts[0]?.reason}`);
    if (kerf && !git) note("kerfOnly");
    if (kerf && git && !sameLines(kerf, git)) note("differs");
    if (kerf && again?.conflicts.length === 0 && !sameLines(again.merged, kerf)) note("landsTwice");
    if (total % EDITS_PER_BINARY_RUN !== 0) continue;
    tallies.count(rows, "viaBinary");
    if (!(await bench.binaryAgrees(basename(path), { base, edits: [edit], current }))) note("binaryDiffers");
  }
}

for (const clone of clones) {
  const goal = total + Number(values.edits);
  for (const replay of replaysOf(clone)) {
    if (total >= goal) break;
    await runReplay(clone, replay);
  }
}
const shareOf = (row: string): number => tallies.row(row).both / tallies.row(row).git;
const rows = [...SCENARIOS, ...clones, "all"].map((row) => [
  row,
  { ...tallies.row(row), share: `${(100 * shareOf(row)).toFixed(1)}%` },
]);
console.table(Object.fromEntries(rows));
console.log(`the slowest merge took ${slowest.toFixed(0)} ms`);
const { differs, landsTwice, binaryDiffers } = tallies.row("all");
process.exitCode = shareOf("all") >= 0.97 && differs + landsTwice + binaryDiffers === 0 ? 0 : 1;
