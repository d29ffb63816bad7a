/**
 * Checks on real code that a lazy answer equals the whole graph's.
 *
 *     bun scripts/check/lazy.ts FOLDER [NODES]
 *
 * For a seeded sample of nodes, `kerf graph ID` must give just the edges that the whole graph has at that node.
 */
import { seeded } from "../random.ts";
import { KERF } from "../write/bench.ts";

interface GraphJson {
  nodes: { id: string }[];
  edges: { source: string; target: string; kind: string; confidence: string; line: number }[];
}

const [folder = ".", count = "100"] = process.argv.slice(2);

function graph(...words: string[]): GraphJson {
  return JSON.parse(Bun.spawnSync([KERF, "graph", "--root", folder, "--format", "json", ...words]).stdout.toString());
}

function edgesAt({ edges }: GraphJson, id: string): Set<string> {
  const at = edges.filter(({ source, target, kind }) => kind !== "contains" && (source === id || target === id));
  return new Set(
    at.map(({ source, target, kind, confidence, line }) => `${source} ${kind} ${target} ${confidence} ${line}`),
  );
}

const whole = graph();
const random = seeded(1);
let different = 0;
for (let trial = 0; trial < Number(count); trial++) {
  const { id } = random.pick(whole.nodes);
  const [expected, actual] = [edgesAt(whole, id), edgesAt(graph("--depth", "1", "--", id), id)];
  const odd = [...expected.symmetricDifference(actual)];
  if (odd.length > 0) different++;
  for (const edge of odd.slice(0, 3))
    console.log(`${id}: only in the ${expected.has(edge) ? "whole" : "lazy"} graph: ${edge}`);
}
console.log(`${different} of ${count} nodes differ`);
process.exitCode = different > 0 ? 1 : 0;
