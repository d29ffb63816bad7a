/**
 * Measures whether a function's default packet holds the constants and fields that a compiler says it reads.
 *
 *     bun scripts/check/packet-reads.ts FOLDER TRUTH.json.gz [FUNCTIONS]
 *
 * The truth lists `files` and `symbols`, each symbol with its `kind`, `file`, `line` and `references`, and a reference
 * is `[index into files, line, column, role]`. A seeded sample of the functions that read one is sliced. The overhead
 * is the share of a packet's bytes that are not its numbered source.
 */
import { readFileSync } from "node:fs";
import type { Packet } from "../../src/features/slice/packet.ts";
import { seeded } from "../random.ts";
import { KERF } from "../write/bench.ts";

interface TruthSymbol {
  name: string;
  kind: string;
  file: string;
  line: number;
  references: [file: number, line: number, column: number, role: string][];
}

interface Lines {
  file?: string;
  start_line?: number;
  end_line?: number;
}

const [folder, truthFile, count = "Infinity"] = process.argv.slice(2);
if (!folder || !truthFile) throw new Error("usage: bun scripts/check/packet-reads.ts FOLDER TRUTH.json.gz [FUNCTIONS]");
const kerf = (...words: string[]): string => Bun.spawnSync([KERF, ...words, "--root", folder]).stdout.toString();
const holds = (file: string, line: number) => (lines: Lines) =>
  lines.file === file && (lines.start_line ?? 0) <= line && line <= (lines.end_line ?? 0);

const truth: { files: Record<string, string>; symbols: TruthSymbol[] } = JSON.parse(
  new TextDecoder().decode(Bun.gunzipSync(readFileSync(truthFile))),
);
const files = Object.keys(truth.files);
const graph: { nodes: (Lines & { id: string; kind: string })[] } = JSON.parse(kerf("graph", "--format", "json"));
const functions = graph.nodes.filter(({ kind }) => kind === "function" || kind === "method");
const reads = new Map<string, Set<TruthSymbol>>();
for (const symbol of truth.symbols.filter(({ kind }) => !["function", "method", "type"].includes(kind))) {
  for (const [file, line, , role] of symbol.references) {
    const reader = role === "read" ? functions.findLast(holds(files[file] ?? "", line)) : undefined;
    if (reader) reads.getOrInsert(reader.id, new Set()).add(symbol);
  }
}

const random = seeded(1);
const sample = [...reads].map((entry) => ({ entry, place: random.below(2 ** 30) })).sort((a, b) => a.place - b.place);
const tally = { held: 0, named: 0, missed: 0 };
const overheads: number[] = [];
for (const [id, symbols] of sample.slice(0, Number(count)).map(({ entry }) => entry)) {
  const text = kerf("slice", "--symbol", id);
  const { slices = [], omitted = [] }: Partial<Packet> = JSON.parse(text || "{}");
  const source = slices.reduce((sum, slice) => sum + Buffer.byteLength(JSON.stringify(slice.numbered_source)), 0);
  if (text) overheads.push(1 - source / Buffer.byteLength(text));
  for (const { name, file, line } of symbols) {
    const outcome = slices.some(holds(file, line)) ? "held" : omitted.some(holds(file, line)) ? "named" : "missed";
    tally[outcome]++;
    if (outcome === "missed") console.log(`${id} lacks ${name}, ${file}#${line}`);
  }
}
const percent = (share = 0): string => `${(100 * share).toFixed(1)}%`;
const total = tally.held + tally.named + tally.missed;
overheads.sort((a, b) => a - b);
const [low, median, high] = [0.1, 0.5, 0.9].map((at) => percent(overheads[Math.floor(at * overheads.length)]));
console.log(`${percent(1 - tally.missed / total)} of ${total} reads: ${JSON.stringify(tally)}`);
console.log(`overhead of ${overheads.length} packets: median ${median}, tenth ${low}, ninetieth ${high}`);
