/**
 * Entrypoint mode: the surest path to the anchors from each route, command or main function, and what guards the routes.
 *
 * It searches as `paths.ts` does, but back from the anchors. Where no declared entrypoint is found, public exports stand in.
 */
import { KerfError } from "../../model/errors.ts";
import { isGuess, type EntryKind, type GraphNode, type ResolvedEdge } from "../../model/graph.ts";
import { isCallable } from "../../model/outline.ts";
import type { SiteEdge } from "../../resolve/edges.ts";
import { counted } from "../../text/strings.ts";
import type { Anchor, Slicer } from "./anchors.ts";
import { deadEndsOf, deadEndsText, type DeadEnd } from "./dead-ends.ts";
import { endsOf, furthest, isNeeded, MAX_LISTED, pathCandidate } from "./paths.ts";
import { compareNodes, holdsForSome, readerOf, type PacketPlan, type ReadingCode, type UnitGroup } from "./plan.ts";
import { contextOf, registrationOf, type Registration, type RouteContext } from "./routes.ts";
import { isSureCall, PathFinder, wayBack, type Search, type Visit } from "./search.ts";
import { usesOf } from "./uses.ts";
import { depthWarning, doubtWarnings, someOf } from "./warnings.ts";

/** The guards of further routes would seldom find room. */
const MAX_GUARDED_ROUTES = 6;

interface EntryOptions {
  depth: number;
  /** Entrypoints that the user named. */
  added: ReadonlySet<GraphNode>;
}

interface Entries {
  /** Where the paths start, the one with the most evidence first. */
  entries: Visit[];
  /** Which of them are declared; the others are public exports or dead ends. */
  declared: ReadonlySet<GraphNode>;
  ends: DeadEnd[];
  widest: Search;
}

async function entriesOf(slicer: Slicer, anchor: Anchor, { depth, added }: EntryOptions): Promise<Entries> {
  const kinds = new Map<GraphNode, EntryKind | undefined>();
  const isDeclared = (node: GraphNode): boolean => kinds.get(node) === "declared";
  const handlers = new Set<GraphNode>();
  const classify = async (level: Visit[]): Promise<boolean> => {
    const nodes = level.map(({ node }) => node).filter((node) => !kinds.has(node));
    const found = await slicer.graph.entryKinds(nodes);
    for (const [index, node] of nodes.entries()) kinds.set(node, added.has(node) ? "declared" : found[index]);
    for (const node of nodes.filter(isDeclared)) if ((await slicer.graph.routesOf(node)).length > 0) handlers.add(node);
    return false;
  };
  // Code that registers an entrypoint does not run it, and a call that only has its name means something else. But a
  // function that names a job, as `resize.delay()` does, queues it.
  const runsEntry = (edge: ResolvedEdge & SiteEdge): boolean =>
    edge.kind === "references"
      ? isCallable(edge.source.kind) && !edge.entry && !handlers.has(edge.target)
      : edge.kind === "calls" && !isGuess(edge);
  const callers = new PathFinder(slicer, "incoming");
  const attempt = (allows: (edge: ResolvedEdge) => boolean): Promise<Search> => {
    const follows = (edge: ResolvedEdge): boolean => (!isDeclared(edge.target) || runsEntry(edge)) && allows(edge);
    return callers.search(endsOf(slicer, anchor), { depth, follows, done: classify });
  };
  const sure = await attempt(isSureCall);
  const evident = await attempt((edge) => !isGuess(edge));
  const likely = await attempt((edge) => isNeeded(callers, edge));
  const ends = await deadEndsOf(slicer, callers, likely, isDeclared);
  const widest = ends.length > 0 ? likely : await attempt(() => true);
  const nearest = (a: Visit, b: Visit): number =>
    a.distance - b.distance || a.cost - b.cost || compareNodes(a.node, b.node);
  const among = (kind: EntryKind, ...searches: Search[]): Visit[] =>
    searches.flatMap(({ visits }) => [...visits.values()].filter(({ node }) => kinds.get(node) === kind).sort(nearest));
  const known = among("declared", sure, evident, likely);
  const guessed = among("declared", widest);
  const exports = known.length > 0 ? [] : among("export", sure, evident, likely);
  const unexplained = ends.map(({ visit }) => visit).filter(({ distance }) => distance > 0);
  // An anchor that is itself a public export says nothing of who calls it.
  const { near = [], far = [] } = Object.groupBy(exports, ({ distance }) => (distance > 0 ? "far" : "near"));
  const standIns = guessed.length > 0 ? [...far, ...guessed] : [...near, ...far];
  const all = [
    ...known,
    ...unexplained,
    ...standIns,
    ...(known.length + guessed.length > 0 ? [] : among("export", widest)),
  ];
  const entries = [...Map.groupBy(all, ({ node }) => node).values()].flatMap((same) => same.slice(0, 1));
  return { entries, declared: new Set(entries.map(({ node }) => node).filter(isDeclared)), ends, widest };
}

async function noEntrypointPath(
  slicer: Slicer,
  anchors: readonly Anchor[],
  found: readonly Entries[],
  { depth, added }: EntryOptions,
): Promise<KerfError> {
  const { graph } = slicer;
  const hasEntry = async (paths: string[]): Promise<boolean> =>
    (await graph.entryKinds(await graph.nodesIn(paths))).some(Boolean);
  const hint = "Name one with --entrypoint SYMBOL, or try --mode upstream";
  if (added.size === 0 && !(await holdsForSome(graph.files, hasEntry))) {
    return new KerfError("no_entrypoints", "the project has no route, command, main function or public export", {
      hint,
    });
  }
  const searches = found.map(({ widest }) => widest);
  const ends = found.flatMap((each) => each.ends);
  const cut = searches.some((result) => result.cut);
  const ids = searches.flatMap((result) => furthest(result).ids).slice(0, MAX_LISTED);
  const addresses = anchors.map(({ address }) => address);
  const message = [
    `no entrypoint reaches ${someOf(addresses, 3)} within ${counted(depth, "call")}`,
    ends.length > 0 ? deadEndsText(ends) : `the search ended at ${someOf(ids, 3)}`,
    ...(await usesOf(slicer, anchors)).warnings,
  ].join("; ");
  return new KerfError("entrypoint_path_not_found", message, {
    hint: cut ? "Raise --depth" : hint,
    details: { furthest: ids, cut_by_depth: cut },
  });
}

export async function planEntrypoints(
  slicer: Slicer,
  anchors: readonly Anchor[],
  options: EntryOptions,
): Promise<PacketPlan> {
  const { units, warnings } = slicer;
  const mandatory: UnitGroup[] = [];
  const optional: { rank: number; candidate: UnitGroup }[] = [];
  const edges: ResolvedEdge[][] = [];
  const found: Entries[] = [];
  const registrations: Registration[] = [];
  const readers: ReadingCode[] = [];
  for (const anchor of anchors) {
    const own = await entriesOf(slicer, anchor, options);
    found.push(own);
    const { entries, declared, ends } = own;
    const endNodes = new Set(ends.flatMap(({ visit }) => (visit.distance > 0 ? [visit.node] : [])));
    if (entries.length === 0) warnings.push(`no entrypoint reaches ${anchor.address}`);
    else if (declared.size === 0 && !entries.every(({ node }) => endNodes.has(node)))
      warnings.push(`no declared entrypoint reaches ${anchor.address}, so public exports stand in`);
    if (ends.length > 0) warnings.push(deadEndsText(ends));
    for (const [index, entry] of entries.entries()) {
      const path = wayBack(entry);
      const reasonOf = (node: GraphNode): string =>
        node === entry.node && !endNodes.has(node) ? "entrypoint" : "path";
      // An anchor that is itself an entrypoint has a path of no edges.
      const candidate =
        path.length > 0 || anchor.lines
          ? pathCandidate(slicer, path, { given: anchors, reasonOf })
          : { units: units.at(entry.node, undefined, "entrypoint"), nodes: [entry.node] };
      const registration = declared.has(entry.node) ? await registrationOf(slicer, entry.node) : undefined;
      candidate.units.push(...(registration?.lines ?? []));
      if (registration) registrations.push(registration);
      edges.push(path);
      if (index === 0) {
        mandatory.push(candidate);
        readers.push(...candidate.nodes.filter(({ kind }) => isCallable(kind)).map(readerOf));
        warnings.push(...doubtWarnings(path));
      } else optional.push({ rank: index, candidate });
    }
  }
  if (mandatory.length === 0) throw await noEntrypointPath(slicer, anchors, found, options);
  const doubtful = edges.filter((path) => !path.every(isSureCall)).length;
  if (doubtful > 0 && edges.length > 1) {
    warnings.push(`uncertain edges or references lie on ${doubtful} of the ${edges.length} paths found`);
  }
  if (found.some(({ widest }) => widest.cut)) warnings.push(depthWarning(options.depth));
  warnings.push(...(await usesOf(slicer, anchors)).warnings);
  optional.sort((a, b) => a.rank - b.rank);
  const contexts: RouteContext[] = [];
  for (const each of registrations.slice(0, MAX_GUARDED_ROUTES)) contexts.push(await contextOf(slicer, each));
  const [first, ...others] = contexts;
  const helpers: UnitGroup[] = [];
  for (const context of contexts) helpers.push(...(await context.helpers()));
  const further = [...others.flatMap(({ lines }) => lines), ...others.flatMap(({ definitions }) => definitions)];
  return {
    mandatory,
    // The bodies of guards must not crowd out the other paths, which are what was asked for.
    optional: [
      ...(first?.lines ?? []),
      ...optional.map(({ candidate }) => candidate),
      ...(first?.definitions ?? []),
      ...further.map((group) => ({ ...group, spare: true })),
      ...helpers.map((group) => ({ ...group, late: true })),
    ],
    edges: edges.flat(),
    readers,
  };
}
