/** The walk over the graph: breadth first, a level at a time, so that the files of one level are parsed side by side. */
import type { Graph } from "../graph/graph.ts";
import { isResolved, type Edge, type GraphNode, type ResolvedEdge } from "../model/graph.ts";

export type Direction = "outgoing" | "incoming";

export interface WalkLevel {
  /** From 1. */
  distance: number;
  /** Every edge at the nodes of the level before, unresolved ones too. */
  edges: readonly Edge[];
  /** The nodes that are reached for the first time, each with the edges that lead to it. */
  arrivals: Map<GraphNode, ResolvedEdge[]>;
}

export interface WalkOptions {
  direction: Direction;
  depth: number;
  follows(edge: ResolvedEdge): boolean;
  /** The edges at some nodes, if they are not simply the graph's. */
  edgesAt?(nodes: GraphNode[], distance: number): Promise<readonly Edge[]>;
  /** The nodes to go on from, if they are not simply those just reached. Asked once the caller is done with the level. */
  next?(reached: GraphNode[]): GraphNode[];
  /** Nodes that are not to be reached again. The walk adds to it. */
  seen?: Set<GraphNode>;
}

/** Whether the source may run the target: it calls it, or hands it on as a value. */
export function mayRun({ kind }: Edge): boolean {
  return kind === "calls" || kind === "references";
}

export function nearEnd(edge: ResolvedEdge, direction: Direction): GraphNode {
  return direction === "outgoing" ? edge.source : edge.target;
}

export function farEnd(edge: Edge, direction: Direction): GraphNode | undefined {
  return direction === "outgoing" ? edge.target : edge.source;
}

/** The far ends of these edges that have not been seen, each with its edges. */
export function arrivalsOf(
  edges: readonly ResolvedEdge[],
  direction: Direction,
  seen: ReadonlySet<GraphNode>,
): WalkLevel["arrivals"] {
  const far = (edge: ResolvedEdge): GraphNode => farEnd(edge, direction) as GraphNode;
  return Map.groupBy(
    edges.filter((edge) => !seen.has(far(edge))),
    far,
  );
}

export async function* walk(
  graph: Graph,
  start: readonly GraphNode[],
  options: WalkOptions,
): AsyncGenerator<WalkLevel> {
  const { direction, depth, follows, edgesAt, next, seen = new Set<GraphNode>() } = options;
  let frontier = [...start];
  for (let distance = 1; distance <= depth && frontier.length > 0; distance++) {
    for (const node of frontier) seen.add(node);
    const edges: readonly Edge[] = await (edgesAt?.(frontier, distance) ?? graph[direction](frontier));
    const arrivals = arrivalsOf(edges.filter(isResolved).filter(follows), direction, seen);
    yield { distance, edges, arrivals };
    const reached = [...arrivals.keys()];
    frontier = next?.(reached) ?? reached;
    for (const node of [...reached, ...frontier]) seen.add(node);
  }
}

/** The edges met at each distance from `start`, nearest first. Containment is not followed. `first` stands in for the edges at `start`. */
export async function levelsFrom(
  graph: Graph,
  start: readonly GraphNode[],
  direction: Direction,
  depth: number,
  first?: readonly Edge[],
): Promise<Edge[][]> {
  const follows = ({ kind }: Edge): boolean => kind !== "contains";
  const edgesAt = async (nodes: GraphNode[], distance: number): Promise<readonly Edge[]> =>
    first && distance === 1 ? first : graph[direction](nodes);
  const callbacks = await graph.callbacks(start, direction);
  return Array.fromAsync(walk(graph, start, { direction, depth, follows, edgesAt }), ({ edges, distance }) => [
    ...edges.filter(follows),
    ...(distance === 1 ? callbacks : []),
  ]);
}

/** A node, then everything written inside it: a function's callbacks act for it, and a class is its members. */
export async function withMembers(graph: Graph, anchor: GraphNode): Promise<GraphNode[]> {
  const inside = new Set([anchor]);
  for (const node of await graph.nodesIn([anchor.file])) if (node.parent && inside.has(node.parent)) inside.add(node);
  return [...inside];
}
