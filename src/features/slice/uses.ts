/**
 * The uses of the symbols that a slice starts from.
 *
 * The callers of a function are edges of the graph already, and reading every occurrence would make a first slice half as
 * slow again. So references are asked for only where edges fall short: for a value, and where they show no sure use.
 */
import { referencesTo, usesAsEdges } from "../../analysis/references.ts";
import type { Graph } from "../../graph/graph.ts";
import { formatAddress, formatLine } from "../../model/address.ts";
import { isGuess, isOutside, isSure, type GraphNode, type Reference, type ResolvedEdge } from "../../model/graph.ts";
import { isCallable } from "../../model/outline.ts";
import { counted } from "../../text/strings.ts";
import type { Anchor, Slicer } from "./anchors.ts";
import { isValue } from "./plan.ts";
import { unresolvedCalls, someOf } from "./warnings.ts";

interface SymbolUses {
  edges: ResolvedEdge[];
  /** Places that may use it too. */
  possible: Pick<Reference, "file" | "line">[];
}

async function usesOfSymbol(graph: Graph, symbol: GraphNode): Promise<SymbolUses> {
  const edges = await graph.incoming([symbol]);
  // An outside name that is only ever imported is no member of a value, so a call on an unknown value is not of it.
  if (isOutside(symbol) && edges.every(({ confidence }) => confidence === "certain")) return { edges, possible: [] };
  if (!isValue(symbol) && edges.some((edge) => edge.kind !== "contains" && isSure(edge))) {
    // A framework calls a route's handler, so a call that only has its name most likely means something else.
    const isHandler = edges.some(isGuess) && (await graph.routesOf(symbol)).length > 0;
    const { guessed = [], kept = [] } = Object.groupBy(edges, (edge) =>
      isHandler && isGuess(edge) ? "guessed" : "kept",
    );
    const calls = [...unresolvedCalls(await graph.unresolvedCalls(symbol)), ...guessed];
    return { edges: kept, possible: calls.map(({ source, line }) => ({ file: source.file, line })) };
  }
  const references = (
    await referencesTo(graph, symbol, { byLine: isCallable(symbol.kind), withoutPeers: true })
  ).references.filter(({ role }) => role !== "mention" && role !== "import");
  const bound = references.filter((each) => !isGuess(each));
  return { edges: usesAsEdges(symbol, bound, edges), possible: references.filter(isGuess) };
}

/** `seeds` are further nodes whose edges are wanted, such as the members of a class. The warnings name what no edge leads to. */
export async function usesOf(
  { graph }: Slicer,
  anchors: readonly Anchor[],
  seeds: readonly GraphNode[] = [],
): Promise<{ edges: ResolvedEdge[]; warnings: string[] }> {
  const symbols = new Set(anchors.flatMap(({ node }) => (node && (node.definition || isOutside(node)) ? [node] : [])));
  // Asked together, their files are parsed side by side.
  const edges = (await graph.incoming([...symbols, ...seeds])).filter(({ target }) => !symbols.has(target));
  const warnings: string[] = [];
  for (const symbol of symbols) {
    const uses = await usesOfSymbol(graph, symbol);
    const followed = new Set(uses.edges.map(({ source, line }) => formatAddress(source.file, `${line}`)));
    const others = [...new Set(uses.possible.map(formatLine)).difference(followed)];
    if (others.length > 0)
      warnings.push(`${counted(others.length, "possible use")} of ${symbol.name} not followed: ${someOf(others, 3)}`);
    if (seeds.includes(symbol)) for (const edge of uses.edges) edges.push(edge);
  }
  return { edges, warnings };
}
