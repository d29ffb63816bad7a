/** Cuts from a packet what its own reader can do without. A worker's packet is never cut. */
import type { Graph } from "../../graph/graph.ts";
import type { GraphNode, ResolvedEdge } from "../../model/graph.ts";
import { docDetails, docLines } from "../../text/doc-comments.ts";
import { rangesOutside, type LineRange } from "../../text/ranges.ts";
import { numberLines, type Packet, type Slice } from "./packet.ts";
import type { Units } from "./units.ts";

/** Fewer lines are not worth a gap in the code. */
const MIN_CUT_LINES = 8;
/** They mostly make the arguments, or decide whether the call is made. */
const LINES_BEFORE_CALL = 5;
/** A call may go on below the line of its name. */
const LINES_AFTER_CALL = 2;

/** The edges of a packet's plan, by their ends. */
interface EdgeIndex {
  bySource: ReadonlyMap<GraphNode, ResolvedEdge[]>;
  targets: ReadonlySet<GraphNode>;
}

/**
 * The lines of a caller that lie far from its calls, and those of a path's step that come after it has called the next.
 * `held` are the slice's definitions, which are several where they adjoin or nest.
 */
function farFromCalls(
  { reasons }: Slice,
  held: readonly GraphNode[],
  { bySource, targets }: EdgeIndex,
  anchors: readonly string[],
): LineRange[] {
  const isStep = reasons.join() === "path";
  const onlyCalls = (node: GraphNode): boolean =>
    reasons.includes("caller") && !anchors.includes(node.id) && !targets.has(node);
  return held.flatMap((node) => {
    const { startLine, endLine, definition } = node;
    const isNested = held.some((other) => other !== node && other.startLine <= endLine && startLine <= other.endLine);
    const calls = bySource.get(node) ?? [];
    if (!definition || isNested || calls.length === 0 || !(isStep || onlyCalls(node))) return [];
    const near = calls.map(({ line }) => ({
      start: isStep ? 1 : line - LINES_BEFORE_CALL,
      end: line + LINES_AFTER_CALL,
    }));
    const far = rangesOutside([{ start: definition.headerEndLine + 1, end: endLine }], near);
    return far.filter(({ start, end }) => end - start + 1 >= MIN_CUT_LINES);
  });
}

/**
 * Leaves out imports, the headers of enclosing types, the details of docs outside the anchors, and what lies far from a
 * call. A related type loses its whole doc, and goes if only its first line is left. What was cut from a slice is a gap in
 * the numbers of its lines.
 */
export async function abridge(
  graph: Graph,
  units: Units,
  packet: Packet,
  edges: readonly ResolvedEdge[],
): Promise<Packet> {
  const { anchors, line_ranges: ranges } = packet.selection;
  const nodes = await graph.nodesIn([...new Set(packet.slices.map(({ file }) => file))]);
  const byId = Map.groupBy(nodes, ({ id }) => id);
  const index = {
    bySource: Map.groupBy(edges, ({ source }) => source),
    targets: new Set(edges.map(({ target }) => target)),
  };
  const slices = packet.slices
    .filter(({ reasons }) => reasons.some((reason) => reason !== "header" && reason !== "import"))
    .flatMap((slice): Slice | [] => {
      const { file, start_line: start, end_line: end, symbols, reasons } = slice;
      if (ranges.length > 0 && reasons.some((reason) => reason.endsWith("lines"))) return slice;
      const { lines } = units.source(file);
      const isRelated = reasons.join() === "related type";
      const held = symbols.flatMap((id) => byId.get(id) ?? []);
      const docs = held.flatMap(({ id, definition }) =>
        definition && !anchors.includes(id) ? ((isRelated ? docLines : docDetails)(lines, definition) ?? []) : [],
      );
      const kept = rangesOutside([{ start, end }], [...docs, ...farFromCalls(slice, held, index, anchors)]);
      if (isRelated && docs.length > 0 && kept.every((range) => range.start === range.end)) return [];
      const numbered = kept.map((range) => numberLines(lines.slice(range.start - 1, range.end), range.start));
      return { ...slice, numbered_source: numbered.join("\n") };
    });
  return { ...packet, slices };
}
