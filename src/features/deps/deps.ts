/**
 * What one file or definition uses, and what uses it.
 *
 * Over budget, the relations take turns, so that 2,000 callers cannot crowd out
 * the one override. Sure sites in production code get the most turns.
 */
import { reachOf } from "../../analysis/reach.ts";
import { referencesTo } from "../../analysis/references.ts";
import { farEnd, levelsFrom, withMembers, type Direction } from "../../analysis/walk.ts";
import type { Graph } from "../../graph/graph.ts";
import { targetId, type Edge, type EdgeKind, type GraphNode, type Role } from "../../model/graph.ts";
import { SCHEMA_VERSION } from "../../model/version.ts";
import { fitToBudget, printerOf, type Budget } from "../../text/budget.ts";
import { clipAround, compareText, splitLines } from "../../text/text.ts";
import { BINDINGS, renderDeps, type DepsData, type DepsSite, type Relation } from "./deps-text.ts";

const KIND_ORDER: readonly EdgeKind[] = [
  "imports",
  "inherits",
  "implements",
  "overrides",
  "calls",
  "references",
  "type_uses",
];
const MAX_SITE_CHARACTERS = 160;
const MAX_UNRESOLVED_SITES = 5;
/** Tests, entrypoints, and a file's guesses of one kind, listed at depth 1; each further depth lists four times as many. */
const LISTED = 8;

type Group = Omit<Relation, "count" | "sites"> & { edges: Edge[] };

function bindingOf({ target, external, confidence }: Edge): Relation["binding"] {
  if (!target) return external ? "external" : "unresolved";
  return confidence === "uncertain" ? "uncertain" : "sure";
}

function groupsOf(levels: readonly (readonly Edge[])[], direction: Direction): Group[] {
  const groups = new Map<string, Group>();
  for (const [index, level] of levels.entries()) {
    for (const edge of level.toSorted((a, b) => compareText(a.source.file, b.source.file) || a.line - b.line)) {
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

function siteMaker(graph: Graph): (edge: Edge, direction: Direction) => DepsSite {
  const lines = new Map<string, string[]>();
  const textAt = (file: string, line: number, name: string): string => {
    if (!lines.has(file)) lines.set(file, splitLines(graph.source(file)?.text ?? ""));
    const text = lines.get(file)?.[line - 1]?.trim() ?? "";
    return clipAround(text, text.indexOf(name), MAX_SITE_CHARACTERS);
  };
  return (edge, direction) => {
    const { source, confidence, line, name } = edge;
    const site = { source: source.id, target: targetId(edge), name, confidence, file: source.file, line };
    return direction === "incoming" ? { ...site, text: textAt(source.file, line, name) } : site;
  };
}

interface Subject {
  anchor: GraphNode;
  members: readonly GraphNode[];
  /** The members that code outside can name. */
  reachable: readonly GraphNode[];
}

const EDGE_KINDS_OF_ROLES: Partial<Record<Role, EdgeKind>> = {
  import: "imports",
  call: "calls",
  read: "references",
  write: "references",
  type: "type_uses",
};

/** The uses that the graph has no edge for. An import counts only in a file that has no other use. */
async function usesBeyond(graph: Graph, target: GraphNode, known: readonly Edge[]): Promise<Edge[]> {
  if (target.kind === "file") return [];
  const lines = new Set(known.map(({ source, line }) => `${source.file} ${line}`));
  const edges = (await referencesTo(graph, target)).references.flatMap(
    ({ role, source, file, name, line, confidence }) => {
      const kind = EDGE_KINDS_OF_ROLES[role];
      if (!kind || !source || lines.has(`${file} ${line}`)) return [];
      lines.add(`${file} ${line}`);
      return [{ source, target, name, kind, confidence, line }];
    },
  );
  const users = new Set([...known, ...edges].flatMap(({ source, kind }) => (kind === "imports" ? [] : source.file)));
  return edges.filter(({ kind, source }) => kind !== "imports" || !users.has(source.file));
}

/** The edges around a subject in groups, and its direct uses, those by its own members included. */
async function relationsOf(
  graph: Graph,
  { anchor, members, reachable }: Subject,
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
  const up = await levelsFrom(graph, reachable, "incoming", depth);
  const down = await levelsFrom(graph, members, "outgoing", depth);
  const [direct = [], ...further] = crossing(up, "incoming");
  const mentions = await usesBeyond(graph, anchor, direct);
  const groups = [
    ...groupsOf(crossing(down, "outgoing"), "outgoing"),
    ...groupsOf([[...direct, ...mentions], ...further], "incoming"),
  ];
  return { groups, uses: [...(up[0] ?? []), ...mentions] };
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

export async function dependenciesOf(graph: Graph, anchor: GraphNode, options: DepsOptions): Promise<DepsData> {
  const { depth, budget, json } = options;
  const members = await withMembers(graph, anchor);
  const reachable = members.filter((node) => node === anchor || !node.definition?.local);
  const { groups, uses } = await relationsOf(graph, { anchor, members, reachable }, depth);
  const reach = await reachOf(graph, members, uses, depth);
  const [entrypoint = null] = await graph.entryKinds([anchor]);
  const sameName = anchor.definition ? await graph.unresolvedCalls(anchor.name) : [];
  const unbound = sameName.filter(({ external }) => !external);
  const names = anchor.definition
    ? [anchor.name]
    : reachable.flatMap((node) => (node.parent === anchor ? [node.name] : []));
  const gaps = await graph.gaps([anchor.file], names);

  const listed = LISTED * 4 ** (depth - 1);
  const [tests, entrypoints] = [reach.tests.slice(0, listed), reach.entrypoints.slice(0, listed)];
  const hidden = unbound.slice(0, MAX_UNRESOLVED_SITES);
  // Every `get` in a project may be a file's `get`; listed in full, such guesses would bury its real users.
  const listable = groups.map((group) => ({
    ...group,
    count: group.edges.length,
    edges: anchor.kind === "file" && group.binding === "uncertain" ? group.edges.slice(0, listed) : group.edges,
  }));
  const turns = turnsOf(listable, [gaps, tests, entrypoints, hidden]);
  const siteOf = siteMaker(graph);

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
      depth,
      relations: listable
        .filter(({ edges }) => taken.has(edges))
        .map(({ edges, ...group }) => ({
          ...group,
          sites: shown(edges).map((edge) => siteOf(edge, group.direction)),
        })),
      incoming_count: groups.reduce((sum, group) => sum + (group.direction === "incoming" ? group.edges.length : 0), 0),
      same_name_unresolved: {
        count: sameName.length,
        external_count: sameName.length - unbound.length,
        sites: shown(hidden).map(({ source, line }) => ({ file: source.file, line })),
      },
      tests: shown(tests).map(({ node, uncertain }) => ({ id: node.id, uncertain })),
      test_count: reach.tests.length,
      entrypoints: shown(entrypoints).map(({ node, kind, uncertain }) => ({ id: node.id, kind, uncertain })),
      entrypoint_count: reach.entrypoints.length,
      unexplored_callers: reach.unexplored,
      files_not_analysed: gaps.filter(({ kind }) => kind === "skipped").length,
      warnings: shown(gaps).map(({ message }) => message),
      omitted_count: turns.length - count,
    };
  };
  return fitToBudget(turns.length, dataWith, printerOf(json, renderDeps), budget);
}
