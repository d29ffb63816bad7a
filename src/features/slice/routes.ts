/** What a packet says of how a request reaches a handler: the lines that register it, and what runs before it. */
import { mayRun } from "../../analysis/walk.ts";
import {
  isGuess,
  isResolved,
  type GraphNode,
  type HttpRoute,
  type ResolvedEdge,
  type RoutePlace,
} from "../../model/graph.ts";
import { isCallable, isType } from "../../model/outline.ts";
import { routeName } from "../../model/routes.ts";
import type { Slicer } from "./anchors.ts";
import { inTurn, readerOf, reasonOf, type UnitGroup } from "./plan.ts";
import { planReads, withBases } from "./reads.ts";
import { isLarge, type Unit } from "./units.ts";

/** The routes of one handler. */
export interface Registration {
  handler: GraphNode;
  /** The class that it is a method of. */
  type: GraphNode | undefined;
  routes: HttpRoute[];
  /** The line that registers each. */
  lines: Unit[];
}

export interface RouteGroups {
  /** The lines that give the prefix and name the guards. */
  lines: UnitGroup[];
  /** The definitions that those lines and the handler name. */
  definitions: UnitGroup[];
}

export interface RouteContext extends RouteGroups {
  /** What the handler and those definitions call in turn. */
  helpers(): Promise<UnitGroup[]>;
}

const MAX_ROUTES = 8;
/** A longer place holds a handler that is written out, and is shown by its first line. */
const MAX_PLACE_LINES = 12;
/** Of a handler's callees, and of its guards, so many have their own callees looked up. */
const MAX_FOLLOWED = 12;
const MAX_HELPER_LINES = 200;

function unitAt({ units }: Slicer, { file, start, end }: RoutePlace, reason: string): Unit {
  return { source: units.source(file), start, end: end - start < MAX_PLACE_LINES ? end : start, reason };
}

function overlaps({ file, start, end }: RoutePlace, node: GraphNode): boolean {
  return file === node.file && start <= node.endLine && node.startLine <= end;
}

/** The guards that are written in the handler's class and its bases, as `before_action :sign_in` is. */
async function classGuards(slicer: Slicer, type: GraphNode | undefined): Promise<RoutePlace[]> {
  const types = type ? await withBases(slicer, [type]) : [];
  const facts = await slicer.graph.facts(types.map(({ file }) => file));
  return types.flatMap((each) =>
    (facts.get(each.file)?.routes ?? [])
      .flatMap(({ is, on, lines }) => (is === "guard" && on === undefined ? lines.slice(-1) : []))
      .map(([start, end]) => ({ file: each.file, start, end }))
      .filter((place) => overlaps(place, each)),
  );
}

async function evidentRuns({ graph }: Slicer, nodes: readonly GraphNode[]): Promise<ResolvedEdge[]> {
  return (await graph.outgoing(nodes)).filter(isResolved).filter((edge) => mayRun(edge) && !isGuess(edge));
}

/** The functions that start at some lines, and those that the lines name. A resource's line names every action, which are no guards. */
async function functionsAt(
  slicer: Slicer,
  places: readonly RoutePlace[],
  { type }: Registration,
): Promise<GraphNode[]> {
  const found: GraphNode[][] = [];
  for (const place of places) {
    const { file, start, end } = place;
    const around = (await slicer.graph.nodesIn([file])).filter((node) => overlaps(place, node));
    const written = around.filter(
      ({ kind, definition }) => isCallable(kind) && start <= (definition?.headerEndLine ?? 0),
    );
    const named = (await evidentRuns(slicer, around)).filter(
      ({ line, target }) => start <= line && line <= end && (!type || target.parent !== type || overlaps(place, type)),
    );
    found.push([...written, ...named.map(({ target }) => target)]);
  }
  return [...new Set(found.flat())];
}

/** The functions that some functions run, tests aside, in the order of their callers, each with whether that is sure. */
async function calleesOf(slicer: Slicer, callers: ReadonlyMap<GraphNode, boolean>): Promise<Map<GraphNode, boolean>> {
  const { units } = slicer;
  const functions = [...callers.keys()].filter(({ kind }) => !isType(kind)).slice(0, MAX_FOLLOWED);
  const sources = functions.flatMap((node) => units.extent(node));
  const bySource = Map.groupBy(await evidentRuns(slicer, sources), ({ source }) => source);
  const callees = new Map<GraphNode, boolean>();
  for (const caller of functions) {
    for (const { target, confidence } of units.extent(caller).flatMap((source) => bySource.get(source) ?? [])) {
      if (!isCallable(target.kind) || target.test || sources.includes(target)) continue;
      callees.set(target, callees.get(target) || (confidence !== "uncertain" && callers.get(caller) === true));
    }
  }
  await units.load([...callees.keys()]);
  return callees;
}

/**
 * A handler and its guards often leave the deciding to what they call, as a policy does to `ownedBy`, and a guard to a
 * constant. None of this counts as omitted, and only its first lines go ahead of the tests.
 */
async function helpersOf(slicer: Slicer, handler: GraphNode, guards: readonly GraphNode[]): Promise<UnitGroup[]> {
  const callees = await calleesOf(slicer, new Map([[handler, true]]));
  const further = await calleesOf(slicer, callees);
  const ofGuards = await calleesOf(slicer, new Map(guards.map((guard) => [guard, true])));
  const seen = new Set([handler, ...guards]);
  const unitsOf = (found: Map<GraphNode, boolean>, role: string, distance: number): Unit[][] =>
    [...found]
      .filter(([node]) => !seen.has(node) && seen.add(node))
      .map(([node, isSure]) => [slicer.units.whole(node, reasonOf(role, distance, isSure))]);
  const reads = await planReads(slicer, guards.filter(({ kind }) => !isType(kind)).map(readerOf), new Set(guards));
  const groups = [
    ...unitsOf(callees, "callee", 1),
    ...unitsOf(further, "callee", 2),
    ...unitsOf(ofGuards, "guard", 1),
    ...reads.map(({ units }) => units).filter((units) => units.every(({ reason }) => reason === "read")),
  ];
  let lines = 0;
  return groups.map((units) => {
    const isShort = !units.some(isLarge);
    for (const { start, end } of isShort ? units : []) lines += end - start + 1;
    return { units, nodes: [], spare: true, late: !isShort || lines > MAX_HELPER_LINES };
  });
}

export async function contextOf(slicer: Slicer, registration: Registration): Promise<RouteContext> {
  const { units } = slicer;
  const { handler, type, routes } = registration;
  const prefixes = routes.flatMap(({ places }) => places.slice(0, -1));
  const own = routes.flatMap(({ places }) => places.slice(-1));
  const apart = own.filter((place) => !overlaps(place, handler));
  const guards = [...(await classGuards(slicer, type)), ...routes.flatMap((route) => route.guards.toReversed())];
  const named = (await functionsAt(slicer, [...own, ...prefixes.toReversed(), ...guards], registration)).filter(
    (node) => node !== handler && node !== type,
  );
  await units.load(named);
  // The lines that register a handler may hold its body too, and what that calls guards nothing.
  const inBody = (await evidentRuns(slicer, [handler])).filter(
    ({ line }) => line > (handler.definition?.headerEndLine ?? 0),
  );
  const reasonFor = (node: GraphNode): string => (inBody.some(({ target }) => target === node) ? "callee" : "guard");
  const reads = await planReads(slicer, [readerOf(handler), ...apart], new Set(named));
  return {
    lines: [
      ...prefixes.map((place) => ({ units: [unitAt(slicer, place, "route")], nodes: [], spare: true })),
      ...guards.map((place) => ({ units: [unitAt(slicer, place, "guard")], nodes: [] })),
    ],
    definitions: [
      ...reads.filter(({ units: [unit] }) => unit?.reason !== "import"),
      ...named.flatMap((node) =>
        inTurn(node, units.at(node, undefined, reasonFor(node)), units.excerpt(node, [], reasonFor(node))),
      ),
    ],
    helpers: async () => (slicer.isAbridged ? [] : helpersOf(slicer, handler, named)),
  };
}

/** A method of a view is registered through its class. */
export async function registrationOf(slicer: Slicer, handler: GraphNode): Promise<Registration | undefined> {
  const { graph } = slicer;
  const type = handler.parent && isType(handler.parent.kind) ? handler.parent : undefined;
  const direct = await graph.routesOf(handler);
  const isView = direct.length === 0 && type && (await graph.entryKinds([handler]))[0] === "declared";
  const routes = (isView ? await graph.routesOf(type) : direct).slice(0, MAX_ROUTES);
  const lines = routes.flatMap((route) =>
    route.places.slice(-1).map((place) => unitAt(slicer, place, `route ${routeName(route)}`)),
  );
  return routes.length > 0 ? { handler, type, routes, lines } : undefined;
}

/** For anchors that are handlers, outside entrypoint mode. */
export async function routesOfAnchors(
  slicer: Slicer,
  anchors: readonly GraphNode[],
  withHelpers: boolean,
): Promise<RouteGroups> {
  const all: RouteGroups = { lines: [], definitions: [] };
  for (const node of anchors) {
    const mayHandle = node.definition && (isCallable(node.kind) || node.kind === "variable");
    const registration = mayHandle && (await registrationOf(slicer, node));
    if (!registration) continue;
    const { lines, definitions, helpers } = await contextOf(slicer, registration);
    all.lines.push({ units: registration.lines, nodes: [] }, ...lines);
    all.definitions.push(...definitions, ...(withHelpers ? await helpers() : []));
  }
  return all;
}
