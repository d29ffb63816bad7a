/**
 * A seeded sample of call sites with kerf's answers, to be checked by reading.
 *
 * Sites come from the text as well as from the graph, so that a call which no rule saw can be drawn too.
 */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { isCallable, isType } from "../../src/model/outline.ts";
import { decodeText } from "../../src/text/decoding.ts";
import { splitLines } from "../../src/text/strings.ts";
import { seeded } from "../random.ts";
import { KERF } from "../write/bench.ts";
import type { Copy } from "./copy.ts";

const UNRESOLVED = "proxy.unresolved:";
const CONSTRUCTOR = /^(?:constructor|__init__|__construct|initialize|init)$/;
const COMMENT = /^\s*(?:\/\/|\/?\*|#|--)/;
const MAX_TARGETS = 4;

interface Graph {
  nodes: { id: string; kind: string; name: string; file: string; start_line: number; end_line: number }[];
  edges: { source: string; target: string; kind: string; confidence: string; file: string; line: number }[];
}

interface Site {
  file: string;
  line: number;
  name: string;
  answers: string[];
}

export function sampleCalls(copy: Copy, paths: readonly string[], count: number, seed: number): string[] {
  const { nodes, edges } = JSON.parse(copy.output([KERF, "graph"])) as Graph;
  const linesOf = new Map(
    paths.map((path) => [path, splitLines(decodeText(readFileSync(join(copy.root, path)))?.text ?? "")]),
  );
  const nameOf = new Map(nodes.map(({ id, name }) => [id, name]));
  const defined = Map.groupBy(
    nodes.filter(({ kind }) => isCallable(kind) || isType(kind)),
    ({ name }) => name,
  );
  const sites = new Map<string, Site>();
  const calledOn = new Set<string>();
  for (const { kind, target, confidence, file, line } of edges) {
    const name = nameOf.get(target) ?? target.slice(UNRESOLVED.length).split(/\.|::/).at(-1) ?? "";
    if (kind !== "calls" || !linesOf.has(file) || !(nameOf.has(target) || defined.has(name))) continue;
    if (CONSTRUCTOR.test(name)) calledOn.add(`${file}:${line} ${/(\w+)(?:~\d+)?\.[^.]+$/.exec(target)?.[1]}`);
    const answer = nameOf.has(target) ? `${confidence} ${target}` : "unresolved";
    sites.getOrInsert(`${file}:${line} ${name}`, { file, line, name, answers: [] }).answers.push(answer);
  }
  for (const [file, lines] of linesOf) {
    const declared = new Set<string>();
    for (const [index, text] of lines.entries()) {
      const line = index + 1;
      for (const [, name = ""] of COMMENT.test(text) ? [] : text.matchAll(/\b(\w+)\(/g)) {
        // A name's first mention inside its own definition declares it.
        const own = defined
          .get(name)
          ?.findLast((node) => node.file === file && node.start_line <= line && line <= node.end_line);
        const key = `${file}:${line} ${name}`;
        if (own && !declared.has(own.id)) declared.add(own.id);
        else if (defined.has(name) && !calledOn.has(key)) sites.getOrInsert(key, { file, line, name, answers: [] });
      }
    }
  }
  const sorted = [...sites].sort(([a], [b]) => (a < b ? -1 : 1));
  return seeded(seed)
    .sample(sorted, count)
    .flatMap(([key, { file, line, answers }], index) => [
      `${index + 1}. ${key}`,
      `     ${linesOf.get(file)?.[line - 1]?.trim().slice(0, 200)}`,
      ...(answers.length > 0 ? answers.slice(0, MAX_TARGETS) : ["no call seen"]).map((answer) => `  -> ${answer}`),
      ...(answers.length > MAX_TARGETS ? [`  -> and ${answers.length - MAX_TARGETS} more`] : []),
    ]);
}
