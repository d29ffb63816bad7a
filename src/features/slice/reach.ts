/**
 * The modes that spread out from the anchors: neighborhood, upstream and downstream.
 *
 * A function's text shows the functions nested in it, so their calls count as
 * its own on the way down. A function passed as a value counts as reached,
 * after every call at the same distance.
 */
import { dirname, extname } from "node:path";
import { arrivalsOf, mayRun, nearEnd, walk, type Direction, type WalkLevel } from "../../analysis/walk.ts";
import { parseSymbol } from "../../model/address.ts";
import { isGuess, isResolved, isSure, type Edge, type GraphNode, type ResolvedEdge } from "../../model/graph.ts";
import { isCallable, isType } from "../../model/outline.ts";
import { seedsOf, type Anchor, type Slicer } from "./anchors.ts";
import { plausible } from "./guesses.ts";
import {
  compareNodes,
  holdsForSome,
  inTurn,
  reasonOf,
  uncertaintyOf,
  type PacketPlan,
  type UnitGroup,
} from "./plan.ts";
import { isLarge } from "./units.ts";
import { usesOf } from "./uses.ts";
import { unresolvedWarnings } from "./warnings.ts";

/** A node, and the edges that lead to it from the level before. */
interface Reached {
  node: GraphNode;
  /** Surest first. */
  edges: ResolvedEdge[];
  /** Of the most doubtful edge on the surest way here. */
  uncertainty: number;
  direction: Direction;
}

/** Nodes to go on from, each with the uncertainty of the way to it. */
type Frontier = Map<GraphNode, number>;

function runs(edge: Edge): edge is ResolvedEdge {
  return isResolved(edge) && mayRun(edge);
}

function compareReached(a: Reached, b: Reached): number {
  return a.uncertainty - b.uncertainty || compareNodes(a.node, b.node);
}

/** Surest first. */
function ranked(arrivals: WalkLevel["arrivals"], direction: Direction, from: Frontier): Reached[] {
  const along = (edge: ResolvedEdge): number => Math.max(uncertaintyOf(edge), from.get(nearEnd(edge, direction)) ?? 0);
  return [...arrivals]
    .map(([node, its]) => {
      const edges = its.toSorted((a, b) => along(a) - along(b));
      return { node, edges, uncertainty: edges[0] ? along(edges[0]) : 0, direction };
    })
    .sort(compareReached);
}

function roleOf({ kind }: Edge, direction: Direction): string {
  const upstream = direction === "incoming";
  if (kind === "calls") return upstream ? "caller" : "callee";
  if (kind === "references") return upstream ? "referrer" : "referenced";
  if (kind === "overrides") return upstream ? "override" : "overridden";
  if (kind === "inherits" || kind === "implements") return upstream ? "subtype" : "base type";
  return upstream && kind === "type_uses" ? "type user" : "related type";
}

function groupsOf({ units }: Slicer, { node, edges, direction }: Reached, distance: number): UnitGroup[] {
  const [surest] = edges;
  if (!surest) return [];
  const reason = reasonOf(roleOf(surest, direction), distance, isSure(surest));
  if (isCallable(node.kind)) {
    const whole = units.whole(node, reason);
    const calls = direction === "incoming" ? edges.map(({ line }) => line) : [];
    const excerpt = units.excerpt(node, calls, reason);
    if (direction === "incoming") return inTurn(node, [whole], excerpt);
    // What a callee does is the point of showing it, so its header comes only once the whole has found no room.
    return [{ units: [whole], nodes: [node] }, ...(isLarge(whole) ? [{ units: excerpt, nodes: [], spare: true }] : [])];
  }
  // A file may make its calls in several statements, and each is a unit of its own.
  const byStart = new Map(edges.flatMap((edge) => units.at(node, edge, reason)).map((unit) => [unit.start, unit]));
  return [...byStart.values()].map((unit) => ({ units: [unit], nodes: [node] }));
}

function isMinor({ node, edges }: Reached): boolean {
  return node.test || edges.every(isGuess);
}

function candidatesOf(slicer: Slicer, reached: Reached, distance: number): UnitGroup[] {
  const minor = isMinor(reached);
  return groupsOf(slicer, reached, distance).map((group) => ({ ...group, minor }));
}

/** The far end of an edge may be nested in a unit that is shown; naming it there lets the edge be printed. */
function nestedEnds({ units }: Slicer, edges: readonly ResolvedEdge[], own: ReadonlySet<GraphNode>): UnitGroup[] {
  const ends = new Set(edges.flatMap(({ source, target }) => [source, target]));
  return [...ends].flatMap((node) => {
    let outer = node.parent;
    while (outer && !own.has(outer)) outer = outer.parent;
    if (own.has(node) || !outer || !isCallable(outer.kind)) return [];
    return [{ units: [units.whole(node, "nested")], nodes: [], after: outer.id, spare: true }];
  });
}

/** A line range in a class or file answers for its own lines, not for all the code that stands beside them. */
function withinAnchors({ units }: Slicer, anchors: readonly Anchor[], edges: Edge[]): Edge[] {
  const byNode = Map.groupBy(anchors, ({ node }) => node);
  return edges.filter(({ source, line }) => {
    const its = units.isContainer(source) ? byNode.get(source) : undefined;
    return its?.some(({ lines }) => !lines || (lines.start <= line && line <= lines.end)) ?? true;
  });
}

function anchorNodes(anchors: readonly Anchor[]): GraphNode[] {
  return anchors.flatMap(({ node }) => node ?? []);
}

export async function planReach(
  slicer: Slicer,
  anchors: readonly Anchor[],
  { direction, depth }: { direction: Direction; depth: number },
): Promise<PacketPlan & { isCut(): Promise<boolean> }> {
  const { graph, units, warnings } = slicer;
  let frontier: Frontier = new Map(anchors.flatMap((anchor) => seedsOf(units, anchor)).map((node) => [node, 0]));
  const seen = new Set(frontier.keys());
  const own = new Set(anchorNodes(anchors));
  const called = await graph.callbacks([...seen], direction);
  const levels: UnitGroup[][] = [];
  const found: (readonly Edge[])[] = [];
  const edgesAt = async (nodes: GraphNode[], distance: number): Promise<Edge[]> => {
    if (direction === "outgoing") {
      const edges = plausible(await graph.likelyOutgoing(nodes), anchors);
      return distance > 1 ? edges : withinAnchors(slicer, anchors, edges);
    }
    if (distance > 1) return graph.incoming(nodes);
    const uses = await usesOf(slicer, anchors, nodes);
    warnings.push(...uses.warnings);
    return uses.edges;
  };
  const next = (): GraphNode[] => [...frontier.keys()];
  for await (const { distance, edges, arrivals } of walk(graph, next(), {
    direction,
    depth,
    follows: mayRun,
    edgesAt,
    next,
    seen,
  })) {
    const level = ranked(arrivals, direction, frontier);
    await units.load(level.map(({ node }) => node));
    found.push(edges);
    levels.push(level.flatMap((reached) => candidatesOf(slicer, reached, distance)));
    frontier = new Map();
    for (const { node, uncertainty } of level) {
      own.add(node);
      for (const each of direction === "outgoing" && isCallable(node.kind) ? units.extent(node) : [node]) {
        if (!seen.has(each)) frontier.set(each, uncertainty);
        seen.add(each);
      }
    }
  }
  if (direction === "outgoing") warnings.push(...unresolvedWarnings(found.flat()));
  const callbacks = ranked(arrivalsOf(called, direction, seen), direction, new Map());
  await units.load(callbacks.map(({ node }) => node));
  levels.splice(
    1,
    0,
    callbacks.flatMap((reached) => candidatesOf(slicer, reached, 1)),
  );
  const edges = [...found.flat().filter(runs), ...called];
  const leadsOn = async (batch: GraphNode[]): Promise<boolean> =>
    arrivalsOf((await graph[direction](batch)).filter(runs), direction, seen).size > 0;
  return {
    mandatory: [],
    optional: [...levels.flat(), ...nestedEnds(slicer, edges, own)],
    edges,
    isCut: () => holdsForSome([...frontier.keys()], leadsOn),
  };
}

const TYPE_EDGES: ReadonlySet<string> = new Set(["type_uses", "inherits", "implements", "overrides"]);

/** Some languages declare a method outside its type, so no header shows that type. It is sought nearby, by name. */
async function ownerOf({ graph, units }: Slicer, { definition, parent, file }: GraphNode): Promise<UnitGroup[]> {
  const owner = parent?.kind === "file" ? parseSymbol(definition?.symbol ?? "").at(-2)?.name : undefined;
  if (owner === undefined) return [];
  const typesIn = async (paths: string[]): Promise<GraphNode[]> =>
    (await graph.nodesIn(paths)).filter(
      ({ kind, name, definition }) => isType(kind) && name === owner && !definition?.local,
    );
  const here = await typesIn([file]);
  const beside = (path: string): boolean => dirname(path) === dirname(file) && extname(path) === extname(file);
  const nodes = here.length > 0 ? here : await typesIn(graph.filesHolding(owner).filter(beside));
  await units.load(nodes);
  return nodes.map((node) => ({ units: units.at(node, undefined, "related type"), nodes: [node] }));
}

export async function planNeighborhood(slicer: Slicer, anchors: readonly Anchor[]): Promise<PacketPlan> {
  const { graph, units, warnings } = slicer;
  const seeds = new Set(anchors.flatMap((anchor) => seedsOf(units, anchor)));
  const [{ edges: uses, warnings: unfollowed }, passed, leaving, held] = await Promise.all([
    usesOf(slicer, anchors, [...seeds]),
    graph.callbacks([...seeds], "incoming"),
    graph.likelyOutgoing([...seeds]),
    graph.callbacks([...seeds], "outgoing"),
  ]);
  const incoming = [...uses, ...passed];
  const outgoing = withinAnchors(slicer, anchors, [...plausible(leaving, anchors), ...held]);
  const typed = (edge: Edge): edge is ResolvedEdge => isResolved(edge) && TYPE_EDGES.has(edge.kind);
  const around = (edges: ResolvedEdge[], direction: Direction): Reached[] =>
    ranked(arrivalsOf(edges, direction, seeds), direction, new Map());
  const calls = [...around(incoming.filter(runs), "incoming"), ...around(outgoing.filter(runs), "outgoing")];
  // At equal uncertainty callees go first: they are few, and many callers would push them all out.
  const order = (a: Reached, b: Reached): number =>
    Number(isMinor(a)) - Number(isMinor(b)) ||
    a.uncertainty - b.uncertainty ||
    Number(a.node.test) - Number(b.node.test) ||
    Number(a.direction === "incoming") - Number(b.direction === "incoming");
  const types = [...around(outgoing.filter(typed), "outgoing"), ...around(incoming.filter(typed), "incoming")];
  const reached = [...calls.sort(order), ...types];
  const owners: UnitGroup[] = [];
  for (const node of anchorNodes(anchors)) owners.push(...(await ownerOf(slicer, node)));
  const offered = (each: Reached): UnitGroup[] => candidatesOf(slicer, each, 1);
  await units.load(reached.map(({ node }) => node));
  warnings.push(...unresolvedWarnings(outgoing), ...unfollowed);
  const edges = [...incoming, ...outgoing].filter((edge) => runs(edge) || typed(edge));
  const own = new Set([...anchorNodes(anchors), ...reached.map(({ node }) => node)]);
  return {
    mandatory: [],
    optional: [...calls.flatMap(offered), ...owners, ...types.flatMap(offered), ...nestedEnds(slicer, edges, own)],
    edges,
  };
}
