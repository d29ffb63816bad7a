/**
 * Path mode, and what entrypoint mode shares with it.
 *
 * A longer path of sure calls beats a shorter one that is less sure, so each
 * search runs over sure calls first, then over all that has some evidence, and
 * only then over guesses by name. One path is mandatory; each other one goes in
 * whole or not at all, since half a path leads nowhere.
 */
import { formatAddress } from "../../model/address.ts";
import { KerfError } from "../../model/errors.ts";
import { isGuess, isOutside, type Edge, type GraphNode, type ResolvedEdge } from "../../model/graph.ts";
import { counted } from "../../text/strings.ts";
import { seedsOf, type Anchor, type Slicer } from "./anchors.ts";
import { deadEndsOf, deadEndsText, type DeadEnd } from "./dead-ends.ts";
import { compareNodes, type PacketPlan, type UnitGroup } from "./plan.ts";
import { costOf, isSureCall, PathFinder, wayBack, type Search, type Visit } from "./search.ts";
import { unresolvedCalls, doubtWarnings, someOf } from "./warnings.ts";

export const MAX_LISTED = 10;

/** Where a path may begin or end: in a class at any member, in a function only at the function. */
export function endsOf({ units }: Slicer, anchor: Anchor): GraphNode[] {
  return anchor.node && !units.isContainer(anchor.node) ? [anchor.node] : seedsOf(units, anchor);
}

/** `given` are the anchors' own nodes, which are in the packet already, perhaps as a few lines only. */
export function pathCandidate(
  { units }: Slicer,
  edges: readonly ResolvedEdge[],
  { given, reasonOf }: { given: readonly Anchor[]; reasonOf(node: GraphNode): string },
): UnitGroup {
  const steps = new Map<GraphNode, ResolvedEdge>(edges.map((edge) => [edge.target, edge]));
  for (const edge of edges) steps.set(edge.source, edge);
  for (const { node, lines } of given) if (node && (lines || !units.isContainer(node))) steps.delete(node);
  return {
    nodes: [...steps.keys()],
    units: [...steps].flatMap(([node, edge]) => units.at(node, edge, reasonOf(node))),
  };
}

export function furthest({ visits }: Search): { distance: number; ids: string[] } {
  const all = [...visits.values()];
  const distance = all.at(-1)?.distance ?? 0;
  const ids = all.filter((visit) => visit.distance === distance).map(({ node }) => node.id);
  return { distance, ids: ids.slice(0, MAX_LISTED) };
}

function pathNotFound(from: Anchor, to: Anchor, result: Search, depth: number, ends: DeadEnd[] = []): KerfError {
  const { distance, ids } = furthest(result);
  const named = (name: string): number => Number(name === to.node?.name);
  const unresolved = unresolvedCalls(result.edges).sort((a, b) => named(b.name) - named(a.name));
  const names = unresolved.map(({ name }) => name);
  const message = [
    `no call path leads from ${from.address} to ${to.address}`,
    `the search reached ${counted(result.visits.size, "definition")}, up to ${counted(distance, "call")} away`,
    ...(result.cut ? [`depth ${depth} cut it short`] : []),
    ...(unresolved.length > 0
      ? [`it could not follow ${counted(unresolved.length, "unresolved call")}: ${someOf(names, 8)}`]
      : []),
    ...(ends.length > 0 ? [`going back from the peer, ${deadEndsText(ends)}`] : []),
  ].join("; ");
  return new KerfError("path_not_found", message, {
    hint: result.cut ? "Raise --depth" : "Paths run from the anchor to the peer: swap them, or try --mode downstream",
    details: {
      source: from.address,
      target: to.address,
      reached_count: result.visits.size,
      reached_depth: distance,
      furthest: ids,
      cut_by_depth: result.cut,
      unresolved_count: unresolved.length,
      unresolved_calls: unresolved
        .slice(0, MAX_LISTED)
        .map(({ name, source, line }) => ({ name, at: formatAddress(source.file, `${line}`) })),
    },
  });
}

/** The surest way on from a visit to the goal. */
interface Onward {
  cost: number;
  way?: { edge: ResolvedEdge; to: Visit };
}

/** Every visit that lies on a shortest path to one of the goals. */
function onwardWays(goals: readonly Visit[]): Map<Visit, Onward> {
  const onward = new Map<Visit, Onward>(goals.map((goal) => [goal, { cost: 0 }]));
  // A map's iteration takes in what is added meanwhile, so this goes back level by level.
  for (const [to, { cost: rest }] of onward) {
    for (const { edge, from } of to.ways) {
      const cost = rest + costOf(edge);
      if (cost < (onward.get(from)?.cost ?? Infinity)) onward.set(from, { cost, way: { edge, to } });
    }
  }
  return onward;
}

/** A guess is needed where nothing else leads to its target. Beside a known caller, it is more likely a namesake's. */
export function isNeeded(callers: PathFinder, edge: ResolvedEdge): boolean {
  const isKnown = (other: Edge): boolean => !isGuess(other) && !other.source.test && other.source !== other.target;
  return !isGuess(edge) || !callers.edgesAt(edge.target)?.some(isKnown);
}

function isAmong(nodes: readonly GraphNode[]): (visit: Visit) => boolean {
  const all = new Set(nodes);
  return ({ node }) => all.has(node);
}

async function shortestPaths(slicer: Slicer, from: Anchor, to: Anchor, depth: number): Promise<Map<Visit, Onward>> {
  const starts = endsOf(slicer, from);
  const goals = endsOf(slicer, to);
  const [isStart, isGoal] = [isAmong(starts), isAmong(goals)];
  const toOutside = await slicer.graph.incoming(goals.filter(isOutside));
  let callees = new PathFinder(slicer, "outgoing", toOutside);
  const attempt = (follows: (edge: ResolvedEdge) => boolean): Promise<Search> =>
    callees.search(starts, { depth, follows, done: (level) => level.some(isGoal) });
  const waysOf = ({ visits }: Search): Map<Visit, Onward> => onwardWays([...visits.values()].filter(isGoal));
  const sure = waysOf(await attempt(isSureCall));
  if (sure.size > 0) return sure;
  const plain = waysOf(await attempt((edge) => !isGuess(edge)));
  if (plain.size > 0) return plain;
  // Each callback costs a search, so they are looked up only now.
  callees = new PathFinder(
    slicer,
    "outgoing",
    [...toOutside, ...(await slicer.graph.callbacks(starts, "outgoing"))],
    true,
  );
  const evident = await attempt((edge) => !isGuess(edge));
  const evidentWays = waysOf(evident);
  if (evidentWays.size > 0) return evidentWays;
  const widest = await attempt(() => true);
  const widestWays = waysOf(widest);
  if (widestWays.size === 0) throw pathNotFound(from, to, widest, depth);
  const callers = new PathFinder(slicer, "incoming");
  const follows = (edge: ResolvedEdge): boolean => isNeeded(callers, edge);
  const back = await callers.search(goals, { depth, follows, done: (level) => level.some(isStart) });
  if ([...back.visits.values()].some(isStart)) return waysOf(await attempt(follows));
  const nodes = [...back.visits.keys()];
  const kinds = await slicer.graph.entryKinds(nodes);
  const declared = new Set(nodes.filter((_, index) => kinds[index] === "declared"));
  const ends = await deadEndsOf(slicer, callers, back, (node) => declared.has(node));
  if (ends.length > 0) throw pathNotFound(from, to, evident, depth, ends);
  return widestWays;
}

export async function planPath(slicer: Slicer, from: Anchor, to: Anchor, depth: number): Promise<PacketPlan> {
  const onward = await shortestPaths(slicer, from, to, depth);
  const through = (visit: Visit): number => visit.cost + (onward.get(visit)?.cost ?? 0);
  const covered = new Set<GraphNode>();
  const paths: ResolvedEdge[][] = [];
  for (const visit of [...onward.keys()].sort((a, b) => through(a) - through(b) || compareNodes(a.node, b.node))) {
    if (covered.has(visit.node)) continue;
    const edges = wayBack(visit).reverse();
    for (let way = onward.get(visit)?.way; way; way = onward.get(way.to)?.way) edges.push(way.edge);
    for (const { source, target } of edges) covered.add(source).add(target);
    paths.push(edges);
  }
  await slicer.units.load([...covered]);
  slicer.warnings.push(...doubtWarnings(paths[0] ?? []));
  const candidates = paths.map((edges) => pathCandidate(slicer, edges, { given: [from, to], reasonOf: () => "path" }));
  return {
    mandatory: candidates.slice(0, 1),
    optional: candidates.slice(1),
    edges: [...onward.keys()].flatMap(({ ways }) => ways.map(({ edge }) => edge)),
  };
}
