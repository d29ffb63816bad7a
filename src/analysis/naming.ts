/** Tests a symbol against the patterns in a language's `naming`. */
import type { Graph } from "../graph/graph.ts";
import { language, type Language } from "../languages/registry.ts";
import type { GraphNode } from "../model/graph.ts";
import { splitLines } from "../text/strings.ts";

export function languageAt(graph: Graph, path: string): Language {
  return language(graph.source(path)?.language ?? "");
}

export function namingOf(graph: Graph, path: string): Language["naming"] {
  return languageAt(graph, path).naming;
}

/** Its decorators and signature, or else the line that declares it. */
function headerOf(graph: Graph, { definition, file, startLine }: GraphNode): string {
  if (definition) return [...definition.decorators, definition.signature].join(" ");
  return splitLines(graph.text(file) ?? "")[startLine - 1]?.trim() ?? "";
}

export function headerMatches(graph: Graph, node: GraphNode | undefined, pattern: string | undefined): boolean {
  return node !== undefined && pattern !== undefined && new RegExp(pattern, "u").test(headerOf(graph, node));
}
