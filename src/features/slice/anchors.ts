/** Turns what a user typed into the nodes and lines that a packet is built around. */
import type { Graph } from "../../graph/graph.ts";
import { tryLocateAddress } from "../../host/fs/addresses.ts";
import { readProjectFile } from "../../host/fs/files.ts";
import { locatePath, type Workspace } from "../../host/fs/workspace.ts";
import { addressSplits, clampRange, formatAddress, formatPath, formatRange } from "../../model/address.ts";
import { KerfError } from "../../model/errors.ts";
import { isOutside, type GraphNode } from "../../model/graph.ts";
import type { LineRange } from "../../text/ranges.ts";
import { decodeText } from "../../text/decoding.ts";
import { splitLines } from "../../text/strings.ts";
import type { Source, Units } from "./units.ts";

/** What every step of building one packet works with. */
export interface Slicer {
  workspace: Workspace;
  graph: Graph;
  units: Units;
  warnings: string[];
  /** The reader, unlike a worker, can look things up, so what the code reads and its further helpers are left out. */
  isAbridged: boolean;
}

export interface Anchor {
  /** The node's id, or the address of the lines. */
  address: string;
  /** For lines, the smallest node that holds them; absent when their file is outside the graph. */
  node?: GraphNode;
  lines?: LineRange & { source: Source };
}

function sourceOf({ workspace, graph, units }: Slicer, path: string): Source {
  if (graph.source(path)) return units.source(path);
  const bytes = readProjectFile(workspace.root, path);
  const file = decodeText(bytes);
  if (file) return units.adopt({ path, bytes, lines: splitLines(file.text) });
  throw new KerfError("invalid_encoding", `${formatPath(path)} is not text`, { hint: "Give lines of a text file" });
}

async function linesAnchor(slicer: Slicer, source: Source, range: LineRange): Promise<Anchor> {
  const address = formatAddress(source.path, formatRange(range));
  if (!slicer.isAbridged) await slicer.graph.expectNamesIn(source.path);
  const node = await slicer.graph.nodeAt(source.path, range.start, range.end);
  if (node) await slicer.units.load([node]);
  else slicer.warnings.push(`${address} is outside the code graph, so it has no relationships`);
  return { address, node, lines: { ...range, source } };
}

export async function anchorAt(slicer: Slicer, address: string): Promise<Anchor> {
  const located = tryLocateAddress(slicer.workspace, address);
  if (located?.selector?.kind === "lines") {
    const source = sourceOf(slicer, located.path);
    const range = clampRange(located.selector.range, source.lines.length, source.path);
    if (![range.end, Infinity].includes(located.selector.range.end))
      slicer.warnings.push(`${formatPath(source.path)} ends at line ${range.end}`);
    return linesAnchor(slicer, source, range);
  }
  const node = await slicer.graph.findSymbol(slicer.workspace, address);
  if (isOutside(node)) return { address: node.id, node };
  if (node.kind !== "file" && !node.definition)
    return linesAnchor(slicer, sourceOf(slicer, node.file), { start: node.startLine, end: node.endLine });
  await slicer.units.load([node]);
  if (slicer.units.source(node.file).lines.length > 0) return { address: node.id, node };
  throw new KerfError("no_source", `${formatPath(node.file)} is empty`, { hint: "Give an anchor that holds code" });
}

/** A name from outside the project can only be where a search ends. */
export function refuseOutside({ node }: Anchor): void {
  if (!node || !isOutside(node)) return;
  throw new KerfError("no_source", `${node.id} is defined outside the project`, {
    hint: "Ask what reaches it: use --mode upstream or entrypoint, or give it as --peer",
  });
}

/** A missing file is `stale_source`, which is what scripts written for Trail of Bits' slicer look for. */
export function exactLinesAnchor(slicer: Slicer, text: string): Promise<Anchor> {
  const located = tryLocateAddress(slicer.workspace, text);
  const { path, selector } = located ?? addressSplits(text).find((split) => split.selector) ?? { path: text };
  if (selector?.kind !== "lines") {
    throw new KerfError("invalid_line_range", `${JSON.stringify(text)} is not a line range`, {
      hint: "Write it as FILE:START-END, such as src/auth.ts:44-89",
    });
  }
  if (!located) {
    throw new KerfError("stale_source", `${formatPath(locatePath(slicer.workspace, path))} does not exist`, {
      hint: "Give the path from the root, as kerf list prints it",
    });
  }
  const source = sourceOf(slicer, path);
  const range = clampRange(selector.range, source.lines.length, path);
  if ([range.end, Infinity].includes(selector.range.end)) return linesAnchor(slicer, source, range);
  throw new KerfError("invalid_line_range", `${formatPath(path)} has ${range.end} lines, not ${selector.range.end}`, {
    hint: `Give lines that it has, such as ${formatAddress(path, formatRange(range))}`,
    details: { file: path, line_count: range.end },
  });
}

/** The nodes whose edges are the anchor's: for a class its members too, and for lines only those that they touch. */
export function seedsOf(units: Units, { node, lines }: Anchor): GraphNode[] {
  if (!node) return [];
  if (!lines || !units.isContainer(node)) return units.extent(node);
  return units.extent(node).filter(({ startLine, endLine }) => startLine <= lines.end && lines.start <= endLine);
}
