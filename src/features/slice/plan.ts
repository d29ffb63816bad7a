/** What a mode would put in a packet if there were room, and the parts that all modes make it from. */
import { CONFIDENCES, isGuess, type Edge, type GraphNode, type ResolvedEdge } from "../../model/graph.ts";
import { isCallable } from "../../model/outline.ts";
import type { LineRange } from "../../text/ranges.ts";
import { compareText } from "../../text/strings.ts";
import { isLarge, type Unit } from "./units.ts";

/** Units that go in together or not at all. */
export interface UnitGroup {
  units: Unit[];
  /** The nodes that they stand for, whose containers' headers may follow. */
  nodes: GraphNode[];
  /** Offered only once this symbol is in the packet. */
  after?: string;
  /** It is not counted as omitted: its parts are offered too, or it only fills room that is left. */
  spare?: boolean;
  /** Offered only after all that are not. */
  late?: boolean;
  /** A test, or a neighbour that is only guessed. */
  minor?: boolean;
}

/** A node whole. A large one waits until all others have had room, and its excerpt stands in meanwhile. */
export function inTurn(node: GraphNode, whole: Unit[], excerpt: Unit[]): UnitGroup[] {
  if (!whole.some(isLarge)) return [{ units: whole, nodes: [node] }];
  return [
    { units: excerpt, nodes: [node], spare: true },
    { units: whole, nodes: [node], late: true },
  ];
}

export interface PacketPlan {
  mandatory: UnitGroup[];
  /** Best first. */
  optional: UnitGroup[];
  /** One is printed when both of its ends are in the packet. */
  edges: ResolvedEdge[];
  /** The code whose constants, fields and imports are wanted too. */
  readers?: ReadingCode[];
}

/** Some lines of a file. */
export interface ReadingCode extends LineRange {
  file: string;
  /** For a function, the last line of its header. The types that are named up to there are those that it takes. */
  headerEnd?: number;
}

/** `callee`, or `callee (distance 2, uncertain)`. */
export function reasonOf(role: string, distance: number, isSure: boolean): string {
  const notes = [...(distance > 1 ? [`distance ${distance}`] : []), ...(isSure ? [] : ["uncertain"])];
  return notes.length > 0 ? `${role} (${notes.join(", ")})` : role;
}

export function isValue({ kind }: GraphNode): boolean {
  return kind === "variable" || kind === "field";
}

export function readerOf({ file, kind, startLine, endLine, definition }: GraphNode): ReadingCode {
  return { file, start: startLine, end: endLine, headerEnd: isCallable(kind) ? definition?.headerEndLine : undefined };
}

/** 0 for a certain call, and more the less an edge proves that its source runs its target. A guess by name proves least. */
export function uncertaintyOf(edge: Edge): number {
  const { kind, confidence } = edge;
  if (isGuess(edge)) return 2 * CONFIDENCES.length;
  return CONFIDENCES.indexOf(confidence) + (kind === "references" || kind === "contains" ? CONFIDENCES.length : 0);
}

/** Production code before tests, and then by place. */
export function compareNodes(a: GraphNode, b: GraphNode): number {
  return (
    Number(a.test) - Number(b.test) ||
    compareText(a.file, b.file) ||
    a.startLine - b.startLine ||
    compareText(a.id, b.id)
  );
}

/** Asks about more and more items at a time, so that an early answer parses few files. */
export async function holdsForSome<T>(items: readonly T[], test: (batch: T[]) => Promise<boolean>): Promise<boolean> {
  for (let done = 0, size = 1; done < items.length; done += size, size *= 4) {
    if (await test(items.slice(done, done + size))) return true;
  }
  return false;
}
