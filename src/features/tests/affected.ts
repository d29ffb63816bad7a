/**
 * Finds the test files that some code can affect.
 *
 * A test that is missed costs more than one that is run for nothing, so every doubt adds tests. They come nearest first:
 * those that sure edges lead to, then those that a guess does, and last those that no walk can tell about.
 */
import { walk } from "../../analysis/walk.ts";
import type { Graph } from "../../graph/graph.ts";
import { isAside, isTestFile, isTestSupport, sendsRequests, startsPrograms } from "../../languages/classify.ts";
import { aboutFiles } from "../../model/address.ts";
import type { Edge, GraphNode } from "../../model/graph.ts";
import { compareText } from "../../text/strings.ts";
import { isView, loadersOf, readerFinder } from "./readers.ts";
import { Suite } from "./suite.ts";
import { Users } from "./users.ts";

export interface Subjects {
  nodes: GraphNode[];
  /** Files outside the graph: data, templates, manifests. */
  others: string[];
}

export interface AffectedTests {
  tests: string[];
  /** Where kerf could not see, each as a sentence. */
  blindSpots: string[];
}

/** Each costs a search for the broken files that hold it. */
const MAX_NAMES_FOR_GAPS = 100;

/** How the node is reached from outside the code, if it is: a framework calls it, or it runs as part of a program's start. */
function wayInto(users: Users, node: GraphNode): "framework" | "program" | undefined {
  const isMarked = (each: GraphNode): boolean =>
    users
      .factsOf(each.file)
      ?.marks.some(({ as, definition }) => as === "entry" && users.nodesIn(each.file)[definition + 1] === each) ===
    true;
  const counts = ({ test, file }: GraphNode): boolean => !test && !isAside(file);
  const edges = users.edgesTo(node).filter(({ source }) => counts(source));
  const registers = ({ source, line }: Edge): boolean =>
    users.factsOf(source.file)?.uses.some((use) => use.entry && use.line === line) === true;
  if (counts(node) && users.statesRoutes(node)) return "framework";
  if (node.kind === "file") return counts(node) && isMarked(node) ? "program" : undefined;
  if ((counts(node) && isMarked(node)) || edges.some(registers) || users.isConfigured(node)) return "framework";
  return edges.some(({ source }) => source.kind === "file" && isMarked(source)) ? "program" : undefined;
}

/**
 * The nodes that may run `start`, a level at a time. `next` gives those that may run one node. The walk ends early once
 * it has met every test.
 */
async function levelsOf(
  graph: Graph,
  suite: Suite,
  start: readonly GraphNode[],
  next: (node: GraphNode) => readonly GraphNode[] | Promise<readonly GraphNode[]>,
): Promise<GraphNode[][]> {
  const unmet = new Set(suite.files);
  // Hundreds of views may each lead to one list, of all the code around them.
  const followed = new Set<readonly GraphNode[]>();
  const edgesAt = async (nodes: GraphNode[]): Promise<Edge[]> => {
    for (const { file, test } of nodes) if (test) unmet.delete(file);
    const edges: Edge[] = [];
    for (const target of unmet.size > 0 ? nodes : []) {
      const sources = await next(target);
      if (followed.has(sources)) continue;
      followed.add(sources);
      const link = { target, name: target.name, kind: "calls", confidence: "uncertain" } as const;
      for (const source of sources) edges.push({ ...link, source, line: source.startLine });
    }
    return edges;
  };
  const levels = walk(graph, start, { direction: "incoming", depth: Infinity, follows: () => true, edgesAt });
  return [[...start], ...(await Array.fromAsync(levels, ({ arrivals }) => [...arrivals.keys()]))];
}

/** Those that may run a node. Where none is seen and something still loads it, that is the file as a whole. */
async function usersOf(users: Users, suite: Suite, node: GraphNode, isChanged: boolean): Promise<GraphNode[]> {
  const { kind, file, test } = node;
  const isInSuite = suite.files.has(file);
  if (test && isInSuite && !users.hasDependents(file)) return [];
  const found = await users.mayRun(node, isChanged);
  if (kind === "file" && isInSuite) return found;
  if (kind === "file")
    return [
      ...(found.length > 0 ? found : loadersOf(users, file)),
      ...(users.sharesNames(file) ? users.nodesIn(file) : []),
    ];
  const isLoaded =
    wayInto(users, node) === "framework" || isTestSupport(file) || (test && !isInSuite && found.length === 0);
  return isLoaded ? [...found, ...users.nodesIn(file).slice(0, 1)] : found;
}

/** The tests that no edge leads to: those under a setup file that was reached, and those that come in from outside. */
function unlinkedTests(graph: Graph, users: Users, suite: Suite, reached: readonly GraphNode[]): string[] {
  const setups = reached
    .filter(({ kind, file }) => kind === "file" && !suite.files.has(file))
    .filter(({ file, test }) => isTestSupport(file) || (test && !users.hasDependents(file)));
  const ways = new Set(reached.flatMap((node) => wayInto(users, node) ?? []));
  const where = (seems: (text: string) => boolean): string[] =>
    [...suite.files].filter((path) => seems(graph.source(path)?.text ?? ""));
  return [
    ...setups.flatMap(({ file }) => suite.around(file)),
    ...(ways.has("framework") ? where(sendsRequests) : []),
    ...(ways.size > 0 ? [...where(startsPrograms), ...suite.blackBoxes()] : []),
  ];
}

async function gapsAt(graph: Graph, subjects: Subjects, reached: readonly GraphNode[]): Promise<string[]> {
  const names = [
    ...new Set(subjects.nodes.flatMap(({ definition, name }) => (definition && !definition.local ? name : []))),
  ];
  const gaps = await graph.gaps([...new Set(reached.map(({ file }) => file))], names.slice(0, MAX_NAMES_FOR_GAPS));
  const { skipped = [], syntax_error: broken = [] } = Object.groupBy(gaps, ({ kind }) => kind);
  return [
    ...skipped.map(({ message }) => message),
    ...aboutFiles(
      broken.map(({ file }) => file),
      "syntax errors may hide calls",
    ),
  ];
}

export async function affectedTests(graph: Graph, subjects: Subjects): Promise<AffectedTests> {
  const users = await Users.of(graph);
  const suite = new Suite(graph.files, users);
  const readersOf = readerFinder(graph.files, users);
  const readers = subjects.others.map((path) => ({ path, ...readersOf(path) }));
  const changed = new Set(subjects.nodes);
  const start = [...new Set([...changed, ...[...new Set(readers.map(({ nodes }) => nodes))].flat()])];
  const testsIn = (levels: GraphNode[][]): string[] =>
    levels.flatMap((level) =>
      level.flatMap(({ file, test }) => (test && suite.files.has(file) ? file : [])).sort(compareText),
    );
  const reach = async (from: GraphNode[]): Promise<{ reached: GraphNode[]; tests: Set<string> }> => {
    const levels = await levelsOf(graph, suite, from, (node) =>
      isView(node.file) ? readersOf(node.file).nodes : usersOf(users, suite, node, changed.has(node)),
    );
    const reached = levels.flat();
    const others = users.isExhausted ? suite.files : unlinkedTests(graph, users, suite, reached);
    return { reached, tests: new Set([...testsIn(levels), ...others]) };
  };
  const seen = await reach(start);
  const files = [...new Set(start.map(({ file }) => file))];
  const { reached, tests } = seen.tests.size > 0 ? seen : await reach(files.flatMap((file) => users.nodesIn(file)));
  const sure = await levelsOf(graph, suite, start, (node) =>
    users.edgesTo(node).flatMap(({ source, confidence }) => (confidence === "uncertain" ? [] : source)),
  );
  const unused = [...new Set(subjects.nodes.map(({ file }) => file))].filter(
    (path) => !users.hasDependents(path) && !isTestFile(path) && !suite.files.has(path) && !isTestSupport(path),
  );
  return {
    tests: [...new Set([...testsIn(sure).filter((path) => tests.has(path)), ...tests])],
    blindSpots: [
      ...(users.isExhausted ? ["the code is used too widely to follow, so every test is listed"] : []),
      ...(tests.size > seen.tests.size
        ? ["no test is seen to run this code; those listed use the rest of its file"]
        : []),
      ...aboutFiles(unused, "no code uses these files, so a test that loads or starts one may be missing"),
      ...aboutFiles(
        readers.flatMap(({ path, guessed }) => (guessed ? path : [])),
        "no code names these files, so all the code around them counts as changed",
      ),
      ...(await gapsAt(graph, subjects, reached)),
    ],
  };
}
