/**
 * Checks what every packet promises, on random symbols of real projects.
 *
 *   bun scripts/check/slices.ts CORPORA [SYMBOLS [NAME...]]
 *
 * Each symbol is sliced in all five modes, each at a random budget from 256 to
 * 32,000, and each slice is made twice. The checks use only the binary's output
 * and the files, none of the code that made the packet.
 */
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { MODES, type Packet } from "../../src/features/slice/packet.ts";
import { seeded, type Random } from "../random.ts";
import { KERF } from "../write/bench.ts";

export type Kerf = (...words: string[]) => { status: number | null; stdout: string; stderr: string };

interface Node {
  id: string;
  kind: string;
  file: string;
  start_line: number;
  end_line: number;
}

export interface Tally {
  /** By `packet`, or the code of the error that came instead. */
  outcomes: Record<string, number>;
  faults: string[];
}

const EXPECTED_ERRORS = ["anchor_exceeds_budget", "path_not_found", "no_entrypoints", "entrypoint_path_not_found"];

function linesOnDisk(root: string, file: string): string[] {
  return readFileSync(join(root, file), "utf8")
    .replace(/^\uFEFF/, "")
    .split(/\r?\n/);
}

function packetFaults(root: string, nodes: ReadonlyMap<string, Node>, stdout: string, budget: number): string[] {
  const packet: Packet = JSON.parse(stdout);
  const faults: string[] = [];
  const used = Math.ceil(Buffer.byteLength(stdout) / 3);
  if (used > budget) faults.push(`${used} tokens are over the budget`);
  if (used !== packet.budget.used_estimated_tokens) faults.push(`the count is not ${used}`);
  const shown = new Set(packet.slices.flatMap(({ symbols }) => symbols));
  for (const [index, { file, start_line, end_line, symbols, reasons, numbered_source }] of packet.slices.entries()) {
    const lines = linesOnDisk(root, file).slice(start_line - 1, end_line);
    if (numbered_source !== lines.map((line, at) => `L${start_line + at} | ${line}`).join("\n")) {
      faults.push(`${file}#${start_line}-${end_line} differs from the file`);
    }
    const before = packet.slices[index - 1];
    if (before?.file === file && before.end_line + 1 >= start_line)
      faults.push(`slices touch at ${file}#${start_line}`);
    const inside = symbols.flatMap((id) => nodes.get(id) ?? []);
    if (inside.length < symbols.length) faults.push(`one of ${symbols.join(", ")} is no node`);
    const isExcerpt = reasons.some((reason) => reason.endsWith("excerpt)"));
    for (const node of inside.filter(({ kind }) => kind === "function" || kind === "method")) {
      if (isExcerpt && !packet.selection.anchors.includes(node.id)) continue;
      if (node.start_line < start_line || node.end_line > end_line) faults.push(`${node.id} is cut`);
    }
  }
  const ends = packet.relationships.flatMap(({ source, target }) => [source, target]);
  for (const id of [...packet.selection.anchors, ...ends]) if (!shown.has(id)) faults.push(`${id} is not shown`);
  if (packet.omitted_truncated !== packet.omitted.length < packet.omitted_count) faults.push("omissions do not add up");
  return faults;
}

export function checkSlices(kerf: Kerf, root: string, count: number, random: Random): Tally {
  const graph: { nodes: Node[]; edges: { source: string; target: string; kind: string }[] } = JSON.parse(
    kerf("graph", "--format", "json").stdout,
  );
  const nodes = new Map(graph.nodes.map((node) => [node.id, node]));
  const symbols = graph.nodes.filter(({ kind }) => kind !== "file");
  const calls = graph.edges.filter(({ kind, target }) => kind === "calls" && nodes.has(target));
  const callees = Map.groupBy(calls, ({ source }) => source);
  const peerOf = (id: string): string => {
    let peer = id;
    for (let steps = 1 + random.below(4); steps > 0 && callees.has(peer); steps--) {
      peer = random.pick(callees.get(peer) ?? []).target;
    }
    return peer === id ? random.pick(symbols).id : peer;
  };
  const tally: Tally = { outcomes: {}, faults: [] };
  for (let done = 0; done < count; done++) {
    const { id } = random.pick(symbols);
    for (const mode of MODES) {
      const budget = Math.round(256 * 125 ** (random.below(101) / 100));
      const words = ["slice", "--symbol", id, "--mode", mode, ...(mode === "path" ? ["--peer", peerOf(id)] : [])];
      const [first, second] = [kerf(...words, "--budget", `${budget}`), kerf(...words, "--budget", `${budget}`)];
      const error = first.status === 0 ? undefined : JSON.parse(first.stderr).error;
      const faults = error ? [] : packetFaults(root, nodes, first.stdout, budget);
      if (first.stdout !== second.stdout || first.stderr !== second.stderr) faults.push("a second run differs");
      if (error && !EXPECTED_ERRORS.includes(error.code)) faults.push(error.message);
      if (error?.code === "anchor_exceeds_budget") {
        const needed: number = error.details.required_tokens;
        const retry = kerf(...words, "--budget", `${needed}`);
        faults.push(
          ...(retry.status === 0 ? packetFaults(root, nodes, retry.stdout, needed) : [`${needed} is too few`]),
        );
      }
      const outcome: string = error?.code ?? "packet";
      tally.outcomes[outcome] = (tally.outcomes[outcome] ?? 0) + 1;
      tally.faults.push(...faults.map((fault) => `${words.join(" ")} --budget ${budget}: ${fault}`));
    }
  }
  return tally;
}

if (import.meta.main) {
  const [corpora, total = "500", ...chosen] = process.argv.slice(2);
  if (corpora === undefined) throw new Error("usage: bun scripts/check/slices.ts CORPORA [SYMBOLS [NAME...]]");
  const folders = readdirSync(corpora, { withFileTypes: true }).filter((entry) => entry.isDirectory());
  const names = chosen.length > 0 ? chosen : folders.map(({ name }) => name).sort();
  const state = mkdtempSync(join(tmpdir(), "kerf-slices-"));
  for (const name of names) {
    const root = join(corpora, name);
    const kerf: Kerf = (...words) => {
      const done = Bun.spawnSync([KERF, ...words, "--root", root], {
        env: { ...process.env, KERF_CACHE_DIR: state },
      });
      return { status: done.exitCode, stdout: done.stdout.toString(), stderr: done.stderr.toString() };
    };
    const { outcomes, faults } = checkSlices(kerf, root, Math.ceil(Number(total) / names.length), seeded(1));
    console.log([`${name}: ${JSON.stringify(outcomes)}, ${faults.length} faults`, ...faults].join("\n  "));
    if (faults.length > 0) process.exitCode = 1;
  }
  rmSync(state, { recursive: true });
}
