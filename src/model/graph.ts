/** The nodes and edges of the code graph, as every capability sees them. */
import type { LineRange } from "../text/ranges.ts";
import type { Definition, DefinitionKind } from "./outline.ts";
import type { RouteName } from "./routes.ts";

export const EDGE_KINDS = [
  "calls",
  "references",
  "contains",
  "imports",
  "inherits",
  "implements",
  "overrides",
  "type_uses",
] as const;
export type EdgeKind = (typeof EDGE_KINDS)[number];

/** Surest first. */
export const CONFIDENCES = ["certain", "inferred", "uncertain"] as const;
export type Confidence = (typeof CONFIDENCES)[number];

/** The target of a call that leaves the project or cannot be bound is this, then the callee's name. It has no node. */
export const UNRESOLVED_PREFIX = "proxy.unresolved:";

export interface GraphNode {
  /** Its address. */
  id: string;
  kind: DefinitionKind | "file";
  name: string;
  file: string;
  startLine: number;
  endLine: number;
  /** Absent for a file, and for a symbol that no outline has, such as a local. */
  definition?: Definition;
  /** The node that encloses it in the text, ending with its file. */
  parent?: GraphNode;
  /** A test, or anything in a test file. */
  test: boolean;
}

export interface Edge {
  source: GraphNode;
  /** Absent when the edge is unresolved. */
  target?: GraphNode;
  /** The name as it stands at the site: the callee's, or the imported module's. */
  name: string;
  /** On an unresolved edge: there is proof that it leaves the project, so it hides no project code. */
  external?: boolean;
  /**
   * On an unresolved call that most likely leaves the project, without proof: it goes to a package that no manifest lists
   * and that nothing in the project is named after, or to a member of a value that outside code gave.
   */
  presumed?: boolean;
  /** An import that takes in the target with the rest of its folder, and so says nothing of that one file. */
  wholesale?: boolean;
  kind: EdgeKind;
  confidence: Confidence;
  /** Why a call is uncertain: it may run this override, or only the name agrees. Absent for one of several overloads. */
  via?: (typeof VIAS)[number];
  /** In the source's file: where the callee's name stands. */
  line: number;
}

export type ResolvedEdge = Edge & { target: GraphNode };

export function isResolved(edge: Edge): edge is ResolvedEdge {
  return edge.target !== undefined;
}

/** A name from outside the project, such as `hmac.compare_digest`. It has uses, and no source. */
export function isOutside({ file }: GraphNode): boolean {
  return file === "";
}

/** Of more guesses for one call, nearly all are wrong. */
export const FEW_NAMESAKES = 4;

export function isSure({ confidence }: Pick<Edge, "confidence">): boolean {
  return confidence !== "uncertain";
}

/** Nothing but a name says that it leads there. */
export function isGuess({ via }: Pick<Edge, "via">): boolean {
  return via === "name" || via === "text";
}

export function targetId(edge: Edge): string {
  return edge.target?.id ?? UNRESOLVED_PREFIX + edge.name;
}

export const ROLES = ["definition", "import", "call", "read", "write", "type", "override", "mention"] as const;
export type Role = (typeof ROLES)[number];

/** Why a use is only possible: it is bound to what the symbol overrides, it is unbound, or it is mere text. Likeliest first. */
export const VIAS = ["dispatch", "name", "text"] as const;

/** One place where a name is, or may be, a use of a symbol. */
export interface Reference {
  file: string;
  /** As it is written there, which for an alias is not the symbol's. */
  name: string;
  /** Offsets of the name's start, and of its end or that of its call. */
  start: number;
  end: number;
  line: number;
  column: number;
  endLine: number;
  role: Role;
  confidence: Confidence;
  /** Set exactly when it is uncertain. */
  via?: (typeof VIAS)[number];
  /** The node that it stands in. A file outside the graph has none. */
  source?: GraphNode;
  /** For the role `override`: it is what the symbol overrides, and not the other way round. */
  isBase?: boolean;
  /** The half that is meant, of a word that is a key and its value at once: `{ size }`. */
  shorthand?: "key" | "value";
}

/** `declared`: a route, a command, or `main` and its kin. `export`: part of a library's public interface. */
export type EntryKind = "declared" | "export";

/** Some lines of a file. */
export interface RoutePlace extends LineRange {
  file: string;
}

export interface HttpRoute extends RouteName {
  /** Absent when it is outside the project, as for a redirect. */
  handler: GraphNode | undefined;
  /** The lines that make up its path, outermost first. The last are those that register it. */
  places: RoutePlace[];
  /** The lines that put middleware before it, outermost first. */
  guards: RoutePlace[];
}

/** A reason why answers about a file may be incomplete. */
export interface Gap {
  file: string;
  /** `skipped`: the file, or the folder, was not analysed at all. */
  kind: "syntax_error" | "skipped";
  /** Set when it stands for many files, of which `file` is the first. */
  fileCount?: number;
  /** Its files were wanted when the time had run out. */
  isLate?: boolean;
  /** What was left is parsing, with which a repeat goes on. */
  isUnparsed?: boolean;
  /** A whole sentence that names the file. */
  message: string;
}

export function skippedFileCount(gaps: readonly Gap[]): number {
  return gaps.reduce((sum, { kind, fileCount = 1 }) => sum + (kind === "skipped" ? fileCount : 0), 0);
}
