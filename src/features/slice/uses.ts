/** The uses of the symbols that a slice starts from: the graph's edges, and the references that have none. */
import { referencesTo, usesAsEdges } from "../../analysis/references.ts";
import { formatAddress } from "../../model/address.ts";
import type { GraphNode, Reference, ResolvedEdge } from "../../model/graph.ts";
import { counted } from "../../text/text.ts";
import type { Anchor, Slicer } from "./anchors.ts";
import { someOf } from "./plan.ts";

interface AnchorUses {
  edges: ResolvedEdge[];
  /** Name the possible uses that no edge leads to. */
  warnings: string[];
}

function isGuess({ via }: Reference): boolean {
  return via === "name" || via === "text";
}

/** `seeds` are further nodes whose edges are wanted, such as the members of a class. */
export async function usesOf(
  { graph }: Slicer,
  anchors: readonly Anchor[],
  seeds: readonly GraphNode[] = [],
): Promise<AnchorUses> {
  const symbols = new Set(anchors.flatMap(({ node, lines }) => (node?.definition && !lines ? [node] : [])));
  const uses: AnchorUses = { edges: [], warnings: [] };
  for (const symbol of symbols) {
    const { references } = await referencesTo(graph, symbol);
    const edges = usesAsEdges(
      symbol,
      references.filter((each) => !isGuess(each)),
      await graph.incoming([symbol]),
    );
    const followed = new Set(edges.map(({ source, line }) => formatAddress(source.file, `${line}`)));
    const guesses = references.filter((each) => isGuess(each) && each.role !== "mention");
    const others = [...new Set(guesses.map(({ file, line }) => formatAddress(file, `${line}`))).difference(followed)];
    if (others.length > 0)
      uses.warnings.push(
        `${counted(others.length, "possible use")} of ${symbol.name} not followed: ${someOf(others, 3)}`,
      );
    uses.edges = uses.edges.concat(edges.filter(({ kind }) => kind !== "imports"));
  }
  return { ...uses, edges: uses.edges.concat(await graph.incoming(seeds.filter((node) => !symbols.has(node)))) };
}
