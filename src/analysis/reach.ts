/**
 * Finds the tests and entrypoints that reach some code.
 *
 * Callers of callers soon cover a whole project, so the walk has an allowance.
 * It is counted in names looked up and in the files that hold them, never in time or
 * cache hits: the same source always stops at the same place.
 */
import type { Graph } from "../graph/graph.ts";
import { isSure, type Edge, type EntryKind, type GraphNode } from "../model/graph.ts";
import { mayRun, walk } from "./walk.ts";

/** At depth 1. Looking up a name scans every file, so a small project can afford more names. */
const FILE_SCANS = 6000;
const MIN_NAMES = 6;
const FILES = 32;
const BYTES = 2 ** 20;
const GROWTH_PER_DEPTH = 4;

export interface Reacher {
  node: GraphNode;
  /** Every way to it that was found has an uncertain edge. */
  uncertain: boolean;
}

export interface Reach {
  tests: Reacher[];
  entrypoints: (Reacher & { kind: EntryKind })[];
  /** Callers whose own callers were not looked for. */
  unexplored: number;
}

/** Gives a function that pays for looking up a node's callers, or says that it cannot. */
function allowance(graph: Graph, depth: number, paid: readonly string[]): (node: GraphNode) => boolean {
  const scale = GROWTH_PER_DEPTH ** (depth - 1);
  const files = new Set(paid);
  const mostFiles = files.size + FILES * scale;
  const names = new Map<string, boolean>();
  let fileCount: number | undefined;
  const hasAllNames = (): boolean =>
    names.size >= MIN_NAMES * scale &&
    names.size * (fileCount ??= graph.countFiles(FILE_SCANS / MIN_NAMES)) >= FILE_SCANS * scale;
  let bytesLeft = BYTES * scale;
  return ({ name, kind, definition }) => {
    if (definition?.local && kind !== "method") return true; // Only its own file can name it.
    const known = names.get(name);
    if (known !== undefined || hasAllNames()) return known ?? false;
    const added = graph.isHeldByOver(name, mostFiles)
      ? undefined
      : graph.filesHolding(name).filter((path) => !files.has(path));
    const bytes = added && files.size + added.length <= mostFiles ? graph.sizeOf(added) : Infinity;
    names.set(name, bytes <= bytesLeft);
    if (!added || bytes > bytesLeft) return false;
    for (const path of added) files.add(path);
    bytesLeft -= bytes;
    return true;
  };
}

/** `direct` are the edges that end at `start`. Nearest first, and sure ways before uncertain ones. */
export async function reachOf(
  graph: Graph,
  start: readonly GraphNode[],
  direct: readonly Edge[],
  depth: number,
): Promise<Reach> {
  const afford = allowance(
    graph,
    depth,
    direct.map(({ source }) => source.file),
  );
  const seen = new Set(start);
  const found: Reacher[] = [];
  const guesses: Edge[] = [];
  const unexplored = new Set<GraphNode>();
  const next = (callers: GraphNode[]): GraphNode[] => {
    // Tests go last: they are already an answer, and seldom have callers.
    const callable = callers.filter(({ kind }) => kind !== "file").sort((a, b) => Number(a.test) - Number(b.test));
    const afforded = new Set(callable.filter(afford));
    for (const node of callable) if (!node.test && !afforded.has(node)) unexplored.add(node);
    return [...afforded];
  };
  // The second walk starts from the guesses that the first passed over.
  for (const [first, uncertain] of [
    [direct, false],
    [guesses, true],
  ] as const) {
    const follows = (edge: Edge): boolean => mayRun(edge) && (uncertain || isSure(edge));
    const edgesAt = async (nodes: GraphNode[], distance: number): Promise<readonly Edge[]> =>
      distance === 1 ? first : graph.incoming(nodes);
    for await (const level of walk(graph, start, {
      direction: "incoming",
      depth: Infinity,
      follows,
      edgesAt,
      next,
      seen,
    })) {
      for (const node of level.arrivals.keys()) found.push({ node, uncertain });
      if (!uncertain) for (const edge of level.edges) if (mayRun(edge) && !follows(edge)) guesses.push(edge);
    }
  }

  // Telling whether a node is registered as a handler takes the same look-up as finding its callers.
  const production = found.filter(({ node }) => !node.test && !unexplored.has(node));
  const kinds = await graph.entryKinds(production.map(({ node }) => node));
  const entrypoints = production.flatMap((reacher, index) =>
    kinds[index] ? [{ ...reacher, kind: kinds[index] }] : [],
  );
  const isDeclared = entrypoints.some(({ kind, uncertain }) => kind === "declared" && !uncertain);
  return {
    tests: found.filter(({ node }) => node.test),
    // As in a slice, public exports only stand in: in an application most functions are exported.
    entrypoints: entrypoints
      .filter(({ kind }) => kind === "declared" || !isDeclared)
      .sort((a, b) => Number(a.kind === "export") - Number(b.kind === "export")),
    unexplored: unexplored.size,
  };
}
