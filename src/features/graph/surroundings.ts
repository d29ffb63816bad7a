/**
 * The part of the graph around one node.
 *
 * What it reaches and what reaches it are walked apart: turning round halfway
 * would pull in every other caller of a shared helper.
 */
import { levelsFrom, withMembers } from "../../analysis/walk.ts";
import type { Graph } from "../../graph/graph.ts";
import type { Edge, Gap, GraphNode } from "../../model/graph.ts";

export interface Subgraph {
  nodes: GraphNode[];
  edges: Edge[];
  entrypoints: string[];
  gaps: Gap[];
}

/** The anchor is the first node, and nearer nodes and edges come before further ones. */
export async function surroundings(graph: Graph, anchor: GraphNode, depth: number): Promise<Subgraph> {
  const members = await withMembers(graph, anchor);
  const down = await levelsFrom(graph, members, "outgoing", depth);
  const up = await levelsFrom(graph, members, "incoming", depth);
  const containment = (await graph.sureOutgoing(members)).filter(
    (edge) => edge.kind === "contains" && edge.target.file === anchor.file,
  );
  const met = Array.from({ length: Math.max(up.length, down.length) }, (_, at) => [down[at] ?? [], up[at] ?? []]);
  const keyOf = ({ source, target, name, kind, line }: Edge): string =>
    `${source.id}\0${target?.id ?? name}\0${kind}\0${line}`;
  // An edge that both walks met is kept once; two calls on one line are still two.
  const below = new Set(down.flat().map(keyOf));
  const edges = met.flatMap(([out = [], into = []]) => [...out, ...into.filter((edge) => !below.has(keyOf(edge)))]);
  const ends = edges.flatMap(({ source, target }) => (target ? [source, target] : [source]));
  const nodes = [...new Set([anchor, ...ends, ...members])];
  const kinds = await graph.entryKinds(nodes);
  return {
    nodes,
    edges: [...edges, ...containment],
    entrypoints: nodes.flatMap(({ id }, index) => (kinds[index] ? id : [])),
    gaps: await graph.gaps([...new Set(nodes.map(({ file }) => file))], anchor.definition ? [anchor.name] : []),
  };
}
