/**
 * What a handler and its guards leave the deciding to, as a policy does to `ownedBy`, and a guard to a constant.
 *
 * None of this counts as omitted, and only its first lines go ahead of the tests.
 */
import { mayRun } from "../../analysis/walk.ts";
import { isGuess, isResolved, type GraphNode, type ResolvedEdge } from "../../model/graph.ts";
import { isCallable, isType } from "../../model/outline.ts";
import type { Slicer } from "./anchors.ts";
import { narrowed } from "./guesses.ts";
import { readerOf, reasonOf, type UnitGroup } from "./plan.ts";
import { constantsOf, constructorsIn, planReads } from "./reads.ts";
import { isLarge, type Unit } from "./units.ts";

/** Of a handler's callees, and of its guards, so many have their own callees looked up. */
const MAX_FOLLOWED = 12;
const MAX_CHAINED = 3;
const MAX_HELPER_LINES = 200;
const MAX_CONSTANTS = 8;
/** Of a class that is shown because a guard makes or names it. */
const MAX_CLASS_LINES = 100;

/** Some definitions, each with whether it is sure to be reached. */
type Reached = Map<GraphNode, boolean>;

/** What some functions run, tests aside, in the order of their callers. A guess by name counts if it has no rival. */
async function runBy({ graph, units }: Slicer, callers: Reached, withGuesses = false): Promise<Reached> {
  const functions = [...callers.keys()].filter(({ kind }) => !isType(kind)).slice(0, MAX_FOLLOWED);
  const sources = functions.flatMap((node) => units.extent(node));
  const follows = (edge: ResolvedEdge): boolean => mayRun(edge) && (withGuesses || !isGuess(edge));
  const edges = narrowed(await graph.likelyOutgoing(sources), 1).filter(isResolved);
  const bySource = Map.groupBy(edges.filter(follows), ({ source }) => source);
  const run: Reached = new Map();
  for (const caller of functions) {
    for (const { target, confidence } of units.extent(caller).flatMap((source) => bySource.get(source) ?? [])) {
      if (target.test || sources.includes(target)) continue;
      run.set(target, run.get(target) || (confidence !== "uncertain" && callers.get(caller) === true));
    }
  }
  await units.load([...run.keys()]);
  return run;
}

/** The functions that some guards name in their headers, as `user = Depends(signed_in)` does, are guards in turn. */
async function withOwnGuards({ graph, units }: Slicer, guards: Reached): Promise<Reached> {
  const all = new Map(guards);
  let level = [...guards].flatMap(([node, isSure]) => (isSure ? [node] : []));
  for (let depth = 0; depth < MAX_CHAINED && level.length > 0; depth++) {
    const named = (await graph.sureOutgoing(level.slice(0, MAX_FOLLOWED))).filter(
      (edge) => mayRun(edge) && edge.line <= (edge.source.definition?.headerEndLine ?? 0),
    );
    level = [...new Set(named.map(({ target }) => target))].filter((node) => isCallable(node.kind) && !all.has(node));
    for (const node of level) all.set(node, true);
  }
  await units.load([...all.keys()]);
  return all;
}

function functionsAmong(reached: Reached): Reached {
  return new Map([...reached].filter(([{ kind }]) => isCallable(kind)));
}

/** A validator or a middleware class is handed to the framework, so no call leads to the method that decides. */
async function classesMade(slicer: Slicer, run: Reached): Promise<Reached> {
  const owners = [...run.keys()].flatMap(({ parent }) => (parent && isType(parent.kind) ? [parent] : []));
  const constructors = await constructorsIn(slicer, [...new Set(owners)]);
  const made: Reached = new Map();
  for (const [node, isSure] of run) {
    const type = constructors.includes(node) ? node.parent : node;
    if (type && isType(type.kind) && type.endLine - type.startLine < MAX_CLASS_LINES) made.set(type, isSure);
  }
  return made;
}

interface Handling {
  handler: GraphNode;
  guards: readonly GraphNode[];
  /** The types of the handler's parameters, which a guard may make as well. */
  taken: readonly GraphNode[];
}

export async function helpersOf(slicer: Slicer, { handler, guards, taken }: Handling): Promise<UnitGroup[]> {
  const callees = functionsAmong(await runBy(slicer, new Map([[handler, true]])));
  const further = functionsAmong(await runBy(slicer, callees, true));
  const named: Reached = new Map(guards.map((guard) => [guard, true]));
  const runByGuards = await runBy(slicer, named);
  const ofGuards = await withOwnGuards(slicer, functionsAmong(runByGuards));
  const made = await classesMade(slicer, new Map([...runByGuards, ...named]));
  const guarding = guards.filter(({ kind }) => !isType(kind));
  const seen = new Set([handler, ...guarding, ...taken]);
  const unitsOf = (found: Reached, role: string, distance = 1): Unit[][] =>
    [...found]
      .filter(([node]) => !seen.has(node) && seen.add(node))
      .map(([node, isSure]) => [slicer.units.whole(node, reasonOf(role, distance, isSure))]);
  const reads = await planReads(slicer, guarding.map(readerOf), new Set(guards));
  const sure = [...ofGuards, ...callees, ...further].flatMap(([node, isSure]) => (isSure ? [node] : []));
  const constants = await constantsOf(slicer, sure.slice(0, 2 * MAX_FOLLOWED));
  const groups = [
    ...unitsOf(callees, "callee"),
    ...unitsOf(made, "guard"),
    ...unitsOf(further, "callee", 2),
    ...unitsOf(ofGuards, "guard"),
    ...reads.map(({ units }) => units).filter((units) => units.every(({ reason }) => reason === "read")),
    ...unitsOf(new Map(constants.slice(0, MAX_CONSTANTS).map((node) => [node, true])), "read"),
  ];
  const madeIds = new Set(made.keys().map(({ id }) => id));
  let lines = 0;
  return groups.map((units) => {
    const isShort = units.every((unit) => !isLarge(unit) || madeIds.has(unit.symbol ?? ""));
    for (const { start, end } of isShort ? units : []) lines += end - start + 1;
    return { units, nodes: [], spare: true, late: !isShort || lines > MAX_HELPER_LINES };
  });
}
