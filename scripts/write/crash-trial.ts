/**
 * Races 24 writers on one file, then kills a 30-file write and starves it of space.
 *
 * Usage: bun scripts/write/crash-trial.ts CORPORA [KILLS]
 */
import { readFileSync } from "node:fs";
import { seeded } from "../random.ts";
import { Bench, corpusFiles } from "./bench.ts";
import { fillDisk, killWrites, limitFileSize, raceWriters, WideWrite } from "./crash.ts";

const [corpora, kills = "200"] = process.argv.slice(2);
if (corpora === undefined) throw new Error("usage: crash-trial.ts CORPORA [KILLS]");
const random = seeded(1);
const projects = corpusFiles(corpora);
const texts = Array.from({ length: 30 }, () => readFileSync(random.pick(random.pick(projects)), "utf8"));
using bench = new Bench();

const race = await raceWriters(bench, 24);
const write = new WideWrite(bench, texts);
const results = {
  race,
  kills: await killWrites(bench, write, Number(kills), random),
  "file size limit": limitFileSize(
    bench,
    write,
    Array.from({ length: 20 }, (_, n) => Math.floor(1.6 ** n) - 1),
  ),
  "full disk": fillDisk(bench, write, 40),
};
for (const [name, counts] of Object.entries(results)) console.log(name, JSON.stringify(counts ?? "cannot mount here"));
process.exitCode = Object.values(results).some((counts) => counts?.broken) ? 1 : 0;
