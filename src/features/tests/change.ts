/** The tests of a change. What it removed is looked up in the old graph, since nothing leads to that in the new one. */
import type { GraphNode } from "../../model/graph.ts";
import { changesIn, graphsOf } from "../diff/analysis.ts";
import type { Comparison } from "../diff/comparison.ts";
import { affectedTests, type AffectedTests } from "./affected.ts";
import { subjectsChanged } from "./subjects.ts";

export async function testsOfChange(comparison: Comparison): Promise<AffectedTests> {
  const { files } = await changesIn(comparison);
  if (files.length === 0) return { tests: [], blindSpots: ["nothing has changed"] };
  const { after, before } = await graphsOf(comparison);
  const [now, then] = [await subjectsChanged(after, files, "after"), await subjectsChanged(before(), files, "before")];
  const standing = await after.nodesIn([...new Set(then.nodes.map(({ file }) => file))]);
  const byId = new Map(standing.map((node) => [node.id, node]));
  const gone = then.nodes.filter(({ id }) => !byId.has(id));
  const kept = then.nodes.flatMap(({ id }): GraphNode | [] => byId.get(id) ?? []);
  const current = await affectedTests(after, {
    nodes: [...now.nodes, ...kept],
    others: [...new Set([...now.others, ...then.others])],
  });
  if (gone.length === 0) return current;
  const former = await affectedTests(before(), { nodes: gone, others: [] });
  const present = new Set(after.files);
  return {
    tests: [...new Set([...current.tests, ...former.tests.filter((path) => present.has(path))])],
    blindSpots: [...new Set([...current.blindSpots, ...former.blindSpots])],
  };
}
