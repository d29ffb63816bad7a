/**
 * The code graph of one source tree, worked out as it is asked for.
 *
 * A question parses only the files that it needs, so ask about many nodes in
 * one call: their files are then parsed side by side. A node is the same object
 * every time, and every list comes in an order that depends on the source alone.
 */
import type { Edge, EntryKind, Gap, GraphNode, ResolvedEdge } from "../core/graph.ts";
import type { Outline } from "../core/outline.ts";
import type { SourceTree } from "../host/tree.ts";
import type { Workspace } from "../host/workspace.ts";

export interface SourceFile {
  path: string;
  language: string;
  bytes: Uint8Array;
  /** `TextFile.text` of those bytes. */
  text: string;
}

export interface Graph {
  /** The files that take part in the graph, sorted. */
  readonly files: readonly string[];
  /** The languages of those files, sorted. */
  readonly languages: readonly string[];
  /** The content that the graph's answers are about. `undefined` for a file outside the graph. */
  source(path: string): SourceFile | undefined;
  /** The graph's files whose text holds this name as a whole word. No parsing. */
  filesHolding(name: string): string[];
  outline(path: string): Promise<Outline | undefined>;
  /** For each file, its own node and then its definitions in order; none for a file outside the graph. */
  nodesIn(paths: readonly string[]): Promise<GraphNode[]>;
  /** The smallest node that holds these lines. */
  nodeAt(path: string, start: number, end?: number): Promise<GraphNode | undefined>;
  /**
   * The one node that an address or a bare symbol means; a line range means the smallest node that holds it.
   * Throws `symbol_not_found`, `ambiguous_symbol`, `path_outside_root`, or `no_source` for a file outside the graph.
   */
  find(workspace: Workspace, query: string): Promise<GraphNode>;
  /** Every edge that starts at these nodes themselves, not at their members. Unresolved calls and imports are included. */
  outgoing(nodes: readonly GraphNode[]): Promise<Edge[]>;
  /** Every edge that ends at these nodes. */
  incoming(nodes: readonly GraphNode[]): Promise<ResolvedEdge[]>;
  /** Calls of this name that stayed unresolved, those proven external included. */
  unresolvedCalls(name: string): Promise<Edge[]>;
  /** One result per node, in order. */
  entryKinds(nodes: readonly GraphNode[]): Promise<(EntryKind | undefined)[]>;
  /** Parses every file. */
  whole(): Promise<{ nodes: GraphNode[]; edges: Edge[]; entrypoints: GraphNode[] }>;
  /** Syntax errors and skipped files, among these files and those that hold one of these names. */
  gaps(paths: readonly string[], names: readonly string[]): Promise<Gap[]>;
}

/** With `languages`, only their files take part; an unknown one is `no_supported_languages`. */
export function openGraph(_tree: SourceTree, _options: { languages?: readonly string[] } = {}): Graph {
  throw new Error("the graph is not built yet");
}
