/**
 * Breadth-first search for call paths.
 *
 * There can be exponentially many shortest paths, so none is ever listed: each
 * node keeps the edges that first reach it, and the surest of them.
 */
import { farEnd, mayRun, nearEnd, walk, type Direction } from "../../analysis/walk.ts";
import { isResolved, type Edge, type GraphNode, type ResolvedEdge } from "../../model/graph.ts";
import { isCallable } from "../../model/outline.ts";
import type { Slicer } from "./anchors.ts";
import { compareNodes, uncertaintyOf } from "./plan.ts";

export interface Visit {
  node: GraphNode;
  distance: number;
  /** Of the surest way here: the sum of its edges' costs. */
  cost: number;
  /** Every way in from the level before, surest first. */
  ways: { edge: ResolvedEdge; from: Visit }[];
}

export interface Search {
  /** In order of distance. */
  visits: Map<GraphNode, Visit>;
  /** The depth stopped it while there was more to follow. */
  cut: boolean;
  /** Every edge that it looked at, unresolved ones too. */
  edges: Edge[];
}

interface PathSearchOptions {
  depth: number;
  follows(edge: ResolvedEdge): boolean;
  /** Sees each level, the starts included, and may end the search there. */
  done(level: Visit[]): boolean | Promise<boolean>;
}

export function isSureCall({ kind, confidence }: Edge): boolean {
  return kind === "calls" && confidence !== "uncertain";
}

/** One more doubtful edge outweighs many less doubtful ones, and a step in a test only breaks ties. */
export function costOf(edge: ResolvedEdge): number {
  return 100 ** uncertaintyOf(edge) + (edge.source.test ? 0.01 : 0);
}

/** A function may run what is defined inside it, by returning it or handing it on. */
function nesting(source: GraphNode | undefined, target: GraphNode): ResolvedEdge[] {
  if (!source || !(isCallable(source.kind) || source.definition?.local)) return [];
  return [{ source, target, name: target.name, kind: "contains", confidence: "certain", line: target.startLine }];
}

/** Searches in one direction. One question takes several searches, so each node's edges are asked for once. */
export class PathFinder {
  readonly #slicer: Slicer;
  readonly #direction: Direction;
  readonly #edges = new Map<GraphNode, Edge[]>();
  readonly #added: ReadonlyMap<GraphNode, Edge[]>;
  readonly #throughFields: boolean;

  /** `added` are further edges to follow from their sources. `throughFields` adds those of `Graph.stored`. */
  constructor(slicer: Slicer, direction: Direction, added: readonly Edge[] = [], throughFields = false) {
    this.#throughFields = throughFields;
    this.#slicer = slicer;
    this.#direction = direction;
    this.#added = Map.groupBy(added, ({ source }) => source);
  }

  /** `undefined` for a node that no search has gone on from. */
  edgesAt(node: GraphNode): readonly Edge[] | undefined {
    return this.#edges.get(node);
  }

  async #edgesFrom(all: readonly GraphNode[]): Promise<Edge[]> {
    const { graph, units } = this.#slicer;
    const nodes = all.filter((node) => !this.#edges.has(node));
    const isIncoming = this.#direction === "incoming";
    await units.load(nodes);
    const edges = [...(await graph[this.#direction](nodes)), ...(this.#throughFields ? await graph.stored(nodes) : [])];
    const byNode = Map.groupBy(edges.filter(mayRun), ({ source, target }) => (isIncoming ? target : source));
    for (const node of nodes) {
      const nested = isIncoming
        ? nesting(node.parent, node)
        : units.members(node).flatMap((member) => nesting(node, member));
      this.#edges.set(node, [...(byNode.get(node) ?? []), ...nested, ...(this.#added.get(node) ?? [])]);
    }
    return all.flatMap((node) => this.#edges.get(node) ?? []);
  }

  async search(starts: readonly GraphNode[], { depth, follows, done }: PathSearchOptions): Promise<Search> {
    const direction = this.#direction;
    const first: Visit[] = starts.map((node) => ({ node, distance: 0, cost: 0, ways: [] }));
    const visits = new Map(first.map((visit) => [visit.node, visit]));
    const result: Search = { visits, cut: false, edges: [] };
    if (first.length === 0 || (await done(first))) return result;
    let level = first;
    const edgesAt = (nodes: GraphNode[]): Promise<Edge[]> => this.#edgesFrom(nodes);
    const next = (): GraphNode[] => level.map(({ node }) => node);
    // One step past the depth shows whether there was more to follow.
    for await (const { distance, edges, arrivals } of walk(this.#slicer.graph, starts, {
      direction,
      depth: depth + 1,
      follows,
      edgesAt,
      next,
    })) {
      result.edges = result.edges.concat(edges);
      if (distance > depth) return { ...result, cut: arrivals.size > 0 };
      const ways = edges.filter(isResolved).flatMap((edge) => {
        const from = visits.get(nearEnd(edge, direction));
        const to = farEnd(edge, direction) as GraphNode;
        return from && arrivals.has(to) && follows(edge) ? [{ edge, from, to, cost: from.cost + costOf(edge) }] : [];
      });
      ways.sort((a, b) => a.cost - b.cost || compareNodes(a.from.node, b.from.node));
      level = [...Map.groupBy(ways, ({ to }) => to)].map(([node, its]) => ({
        node,
        distance,
        cost: its[0]?.cost ?? 0,
        ways: its,
      }));
      for (const visit of level) visits.set(visit.node, visit);
      if (level.length === 0 || (await done(level))) break;
    }
    return result;
  }
}

/** The surest way back from a visit to where the search began. */
export function wayBack(visit: Visit): ResolvedEdge[] {
  const edges: ResolvedEdge[] = [];
  for (let way = visit.ways[0]; way; way = way.from.ways[0]) edges.push(way.edge);
  return edges;
}
