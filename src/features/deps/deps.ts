/**
 * What one file or definition uses, and what uses it.
 *
 * Over budget, the relations take turns, so that 2,000 callers cannot crowd out
 * the one override. Sure sites in production code get the most turns.
 */
import { reachOf } from "../../analysis/reach.ts";
import { implicitConstructions, referencesTo, usesAsEdges, type UseEdge } from "../../analysis/references.ts";
import { unseenCallerOf } from "../../analysis/unseen-callers.ts";
import { farEnd, levelsFrom, withMembers, type Direction } from "../../analysis/walk.ts";
import { ShownLines } from "../../edit/shown-lines.ts";
import type { Graph } from "../../graph/graph.ts";
import type { Workspace } from "../../host/fs/workspace.ts";
import {
  isGuess,
  skippedFileCount,
  targetId,
  type Edge,
  type EdgeKind,
  type GraphNode,
  type Reference,
} from "../../model/graph.ts";
import { routeName } from "../../model/routes.ts";
import { SCHEMA_VERSION } from "../../model/version.ts";
import { fitToBudget, printerOf, type Budget } from "../../text/budget.ts";
import { compareText } from "../../text/strings.ts";
import { BINDINGS, isShown, type DepsData, type DepsSite, type Relation } from "./deps-data.ts";
import { renderDeps } from "./deps-text.ts";

const KIND_ORDER: readonly EdgeKind[] = [
  "imports",
  "inherits",
  "implements",
  "overrides",
  "calls",
  "references",
  "type_uses",
];
const MAX_UNRESOLVED_SITES = 5;
/** Tests, entrypoints, and guesses of one kind other than a symbol's callers, listed at depth 1; each further depth lists four times as many. */
const LISTED = 8;

type Group = Omit<Relation, "count" | "sites"> & { edges: Edge[] };

function bindingOf({ target, external, confidence }: Edge): Relation["binding"] {
  if (!target) return external ? "external" : "unresolved";
  return confidence === "uncertain" ? "uncertain" : "sure";
}

function compareSites(a: Edge, b: Edge): number {
  return Number(isGuess(a)) - Number(isGuess(b)) || compareText(a.source.file, b.source.file) || a.line - b.line;
}

function groupsOf(levels: readonly (readonly Edge[])[], direction: Direction): Group[] {
  const groups = new Map<string, Group>();
  for (const [index, level] of levels.entries()) {
    for (const edge of level.toSorted(compareSites)) {
      const [binding, test] = [bindingOf(edge), direction === "incoming" && edge.source.test];
      const key = `${index} ${edge.kind} ${binding} ${test}`;
      const group = groups.get(key) ?? { direction, kind: edge.kind, binding, test, distance: index + 1, edges: [] };
      groups.set(key, group);
      group.edges.push(edge);
    }
  }
  return [...groups.values()].sort(
    (a, b) =>
      a.distance - b.distance ||
      Number(a.test) - Number(b.test) ||
      KIND_ORDER.indexOf(a.kind) - KIND_ORDER.indexOf(b.kind) ||
      BINDINGS.indexOf(a.binding) - BINDINGS.indexOf(b.binding),
  );
}

/** How long a group waits between turns. */
function waitOf({ direction, binding, test, kind, distance }: Group): number {
  const minor = [direction === "outgoing", binding !== "sure", test, kind === "type_uses"].filter(Boolean).length;
  return 2 ** minor * 16 ** (distance - 1);
}

function siteOf(edge: Edge | UseEdge, direction: Direction, lines: ShownLines): DepsSite {
  const { source, confidence, line, name } = edge;
  const site = { source: source.id, target: targetId(edge), name, confidence, file: source.file, line };
  return direction === "incoming" ? { ...site, ...lines.excerpt({ ...edge, file: source.file }) } : site;
}

interface Subject {
  anchor: GraphNode;
  members: readonly GraphNode[];
  /** The members that code outside can name. */
  reachable: readonly GraphNode[];
  references: readonly Reference[];
}

/** The edges around a subject in groups, and its direct uses, those by its own members included. */
async function relationsOf(
  graph: Graph,
  { anchor, members, reachable, references }: Subject,
  depth: number,
): Promise<{ groups: Group[]; uses: Edge[] }> {
  const inside = new Set(members);
  // What members do among themselves is no dependency, but recursion is a call site like any other.
  const crossing = (levels: Edge[][], direction: Direction): Edge[][] =>
    levels.map((level) =>
      level.filter((edge) => {
        const far = farEnd(edge, direction);
        return !far || !inside.has(far) || (direction === "incoming" && edge.target === anchor);
      }),
    );
  const incoming = (await graph.incoming(reachable)).filter(({ kind }) => kind !== "contains");
  const { own = [], others = [] } = Object.groupBy(incoming, ({ target }) => (target === anchor ? "own" : "others"));
  const written = [...(anchor.kind === "file" ? own : usesAsEdges(anchor, references, own)), ...others];
  const uses = written.length > 0 ? written : await implicitConstructions(graph, anchor);
  const up = await levelsFrom(graph, [anchor, ...members], "incoming", depth, uses);
  const down = await levelsFrom(graph, members, "outgoing", depth);
  return {
    groups: [...groupsOf(crossing(down, "outgoing"), "outgoing"), ...groupsOf(crossing(up, "incoming"), "incoming")],
    uses,
  };
}

/** One turn for each item of each list, in the order in which they get room. */
function turnsOf(groups: readonly Group[], others: readonly (readonly unknown[])[]): { list: readonly unknown[] }[] {
  const queues = [
    ...groups.map((group) => ({ list: group.edges, wait: waitOf(group) })),
    ...others.map((list) => ({ list, wait: 4 })),
  ];
  return queues
    .flatMap(({ list, wait }) => list.map((_, index) => ({ list, at: (index + 1) * wait })))
    .sort((a, b) => a.at - b.at);
}

export interface DepsOptions {
  depth: number;
  budget: Budget;
  json: boolean;
}

export async function dependenciesOf(
  workspace: Workspace,
  graph: Graph,
  anchor: GraphNode,
  options: DepsOptions,
): Promise<DepsData> {
  const { depth, budget, json } = options;
  const found = anchor.kind === "file" ? undefined : await referencesTo(graph, anchor, { withoutPeers: true });
  const references = found?.references ?? [];
  const members = anchor.kind === "file" || anchor.definition ? await withMembers(graph, anchor) : [];
  const reachable = members.filter((node) => node === anchor || !node.definition?.local);
  const { groups, uses } = await relationsOf(graph, { anchor, members, reachable, references }, depth);
  const reach = await reachOf(graph, [anchor, ...members], uses, depth);
  const [entrypoint = null] = members.length > 0 ? await graph.entryKinds([anchor]) : [];
  const routes = entrypoint === "declared" ? (await graph.routesOf(anchor)).map(routeName) : [];
  const unseenCaller = uses.length > 0 ? null : await unseenCallerOf(graph, anchor);
  const unbound = references.filter(({ role, via }) => role === "call" && via === "name");
  const names = reachable.flatMap((node) => (node.parent === anchor ? [node.name] : []));
  const own = found?.gaps ?? (await graph.gaps([anchor.file], names));
  // The limits may have left out more since.
  const gaps = [...(await graph.gaps([], [])), ...own.filter(({ fileCount }) => fileCount === undefined)];

  const listed = LISTED * 4 ** (depth - 1);
  const [tests, entrypoints] = [reach.tests.slice(0, listed), reach.entrypoints.slice(0, listed)];
  // Every `get` in a project may be this `get`; listed in full, such guesses would bury its real users.
  const listable = groups.map((group) => ({
    ...group,
    count: group.edges.length,
    edges:
      group.binding === "uncertain" && (anchor.kind === "file" || group.kind !== "calls")
        ? group.edges.slice(0, listed)
        : group.edges,
  }));
  const turns = turnsOf(listable, [gaps, tests, entrypoints]);
  const lines = new ShownLines(workspace, graph.bytes);

  const dataWith = (count: number): DepsData => {
    const taken = Map.groupBy(turns.slice(0, count), ({ list }) => list);
    const shown = <T>(list: readonly T[]): T[] => list.slice(0, taken.get(list)?.length ?? 0);
    return {
      schema_version: SCHEMA_VERSION,
      id: anchor.id,
      kind: anchor.kind,
      name: anchor.name,
      start_line: anchor.startLine,
      end_line: anchor.endLine,
      entrypoint,
      routes: [...new Set(routes)].slice(0, listed),
      depth,
      relations: listable
        .filter(({ edges }) => taken.has(edges))
        .map(({ edges, ...group }) => ({
          ...group,
          sites: shown(edges).map((edge) => siteOf(edge, group.direction, lines)),
        })),
      incoming_count: groups.reduce((sum, group) => sum + (group.direction === "incoming" ? group.edges.length : 0), 0),
      unseen_caller: unseenCaller,
      same_name_unresolved: {
        count: unbound.length + (found?.outsideCalls ?? 0),
        external_count: found?.outsideCalls ?? 0,
        sites: unbound.slice(0, MAX_UNRESOLVED_SITES).map(({ file, line }) => ({ file, line })),
      },
      tests: shown(tests).map(({ node, uncertain }) => ({ id: node.id, uncertain })),
      test_count: reach.tests.length,
      entrypoints: shown(entrypoints).map(({ node, kind, uncertain }) => ({ id: node.id, kind, uncertain })),
      entrypoint_count: reach.entrypoints.length,
      unexplored_callers: reach.unexplored,
      files_not_analysed: skippedFileCount(gaps),
      warnings: shown(gaps).map(({ message }) => message),
      omitted_count: turns.length - count,
    };
  };
  const data = fitToBudget(turns.length, dataWith, printerOf(json, renderDeps), budget);
  lines.remember(data.relations.flatMap(({ sites }) => sites.filter(isShown)));
  return data;
}
