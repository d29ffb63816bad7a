/** What a packet says of how a request reaches a handler: the lines that register it, and what runs before it. */
import { mayRun } from "../../analysis/walk.ts";
import { isChosen } from "../../model/frameworks.ts";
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
import { helpersOf } from "./helpers.ts";
import { inTurn, readerOf, type UnitGroup } from "./plan.ts";
import { planReads, withBases } from "./reads.ts";
import type { Unit } from "./units.ts";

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

function unitAt({ units }: Slicer, { file, start, end }: RoutePlace, reason: string): Unit {
  return { source: units.source(file), start, end: end - start < MAX_PLACE_LINES ? end : start, reason };
}

function overlaps({ file, start, end }: RoutePlace, node: GraphNode): boolean {
  return file === node.file && start <= node.endLine && node.startLine <= end;
}

interface ClassGuard extends RoutePlace {
  /** Otherwise its line says that it is for other handlers. */
  applies: boolean;
}

/** The guards that are written in some classes and their bases, as `before_action :sign_in` is. */
async function classGuards(slicer: Slicer, classes: readonly GraphNode[], handler: GraphNode): Promise<ClassGuard[]> {
  const types = await withBases(slicer, classes);
  const facts = await slicer.graph.facts(types.map(({ file }) => file));
  return types.flatMap((type) =>
    (facts.get(type.file)?.routes ?? [])
      .filter(({ is, on }) => is === "guard" && on === undefined)
      .flatMap((guard) =>
        guard.lines
          .slice(-1)
          .map(([start, end]) => ({ file: type.file, start, end, applies: isChosen(guard, handler.name) })),
      )
      .filter((place) => overlaps(place, type)),
  );
}

/** A framework checks a request as it makes the handler's arguments, so their classes may hold guards too. */
async function typesTaken({ graph }: Slicer, handler: GraphNode): Promise<GraphNode[]> {
  const headerEnd = handler.definition?.headerEndLine ?? 0;
  const edges = (await graph.likelyOutgoing([handler])).filter(isResolved);
  return edges.flatMap(({ kind, line, target }) => (kind === "type_uses" && line <= headerEnd ? [target] : []));
}

async function evidentRuns({ graph }: Slicer, nodes: readonly GraphNode[]): Promise<ResolvedEdge[]> {
  return (await graph.likelyOutgoing(nodes)).filter(isResolved).filter((edge) => mayRun(edge) && !isGuess(edge));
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

export async function contextOf(slicer: Slicer, registration: Registration): Promise<RouteContext> {
  const { units } = slicer;
  const { handler, type, routes } = registration;
  const prefixes = routes.flatMap(({ places }) => places.slice(0, -1));
  const own = routes.flatMap(({ places }) => places.slice(-1));
  const apart = own.filter((place) => !overlaps(place, handler));
  const taken = await typesTaken(slicer, handler);
  const inClasses = await classGuards(slicer, [...(type ? [type] : []), ...taken], handler);
  const onRouters = routes.flatMap((route) => route.guards.toReversed());
  const guards = [...inClasses, ...onRouters];
  const running = [...own, ...prefixes.toReversed(), ...inClasses.filter(({ applies }) => applies), ...onRouters];
  const named = (await functionsAt(slicer, running, registration)).filter((node) => node !== handler && node !== type);
  await units.load(named);
  // The lines that register a handler may hold its body too, and what that calls guards nothing.
  const inBody = (await evidentRuns(slicer, [handler])).filter(
    ({ line }) => line > (handler.definition?.headerEndLine ?? 0),
  );
  const reasonFor = (node: GraphNode): string => (inBody.some(({ target }) => target === node) ? "callee" : "guard");
  const guarding = named.filter((node) => reasonFor(node) === "guard");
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
    helpers: async () => (slicer.isAbridged ? [] : helpersOf(slicer, { handler, guards: guarding, taken })),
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
