/** What `tests` is asked about: the nodes and files that some addresses name, or that a change touches. */
import { linesIn } from "../../analysis/changed-file.ts";
import { editsIn } from "../../analysis/patch.ts";
import { withMembers } from "../../analysis/walk.ts";
import type { Graph } from "../../graph/graph.ts";
import { expandAddresses, tryLocateAddress, tryLocateName } from "../../host/fs/addresses.ts";
import { isDirectory } from "../../host/fs/files.ts";
import { listFiles } from "../../host/fs/listing.ts";
import type { Workspace } from "../../host/fs/workspace.ts";
import { clampRange } from "../../model/address.ts";
import type { GraphNode } from "../../model/graph.ts";
import type { LineRange } from "../../text/ranges.ts";
import { splitLines } from "../../text/strings.ts";
import type { FileChange } from "../diff/files.ts";
import type { Subjects } from "./affected.ts";

/** The smallest node at each line that is not blank. A line outside every definition may bear on all of them. */
async function nodesAt(
  graph: Graph,
  path: string,
  lines: readonly string[],
  ranges: readonly LineRange[],
): Promise<GraphNode[]> {
  const nodes = await graph.nodesIn([path]);
  const owners = new Array<GraphNode | undefined>(lines.length + 1);
  for (const node of nodes) owners.fill(node, node.startLine, node.endLine + 1);
  const found = new Set<GraphNode>();
  for (const { start, end } of ranges) {
    for (let line = start; line <= end; line++) if (lines[line - 1]?.trim()) found.add(owners[line] as GraphNode);
    // Several definitions may share a line.
    for (const node of nodes) if (node.definition && node.startLine >= start && node.endLine <= end) found.add(node);
  }
  return nodes.some((node) => found.has(node) && (node.kind === "file" || node.kind === "namespace"))
    ? nodes
    : [...found];
}

export async function subjectsNamed(
  workspace: Workspace,
  graph: Graph,
  addresses: readonly string[],
): Promise<Subjects> {
  const { root } = workspace;
  const inGraph = new Set(graph.files);
  const nodes: GraphNode[][] = [];
  const files: string[][] = [];
  for (const address of expandAddresses(workspace, addresses)) {
    const { path, selector } = tryLocateAddress(workspace, address) ?? tryLocateName(workspace, address) ?? {};
    if (path !== undefined && isDirectory(root, path)) files.push(listFiles(root, path).files);
    else if (path !== undefined && !inGraph.has(path)) files.push([path]);
    else if (path !== undefined && selector?.kind === "lines") {
      const lines = splitLines(graph.source(path)?.text ?? "");
      nodes.push(await nodesAt(graph, path, lines, [clampRange(selector.range, lines.length, path)]));
    } else nodes.push(await withMembers(graph, await graph.find(workspace, address)));
  }
  const { code = [], others = [] } = Object.groupBy(files.flat(), (path) => (inGraph.has(path) ? "code" : "others"));
  return { nodes: [...nodes.flat(), ...(await graph.nodesIn(code))], others };
}

/** What a change touches on one of its sides, whose graph this is. */
export async function subjectsChanged(
  graph: Graph,
  files: readonly FileChange[],
  side: "before" | "after",
): Promise<Subjects> {
  const inGraph = new Set(graph.files);
  const present = files
    .filter(({ status }) => status !== (side === "after" ? "deleted" : "added"))
    .map((file) => ({ file, path: side === "after" ? file.path : (file.oldPath ?? file.path) }));
  await graph.nodesIn(present.map(({ path }) => path).filter((path) => inGraph.has(path)));
  const nodes: GraphNode[][] = [];
  for (const { file, path } of present.filter(({ path }) => inGraph.has(path))) {
    const ranges = (file.edits ?? editsIn(file)).map(({ aStart, aEnd, bStart, bEnd }) =>
      side === "after" ? { start: bStart + 1, end: bEnd } : { start: aStart + 1, end: aEnd },
    );
    const isWhole = !file[side] || file.oldPath !== undefined || ranges.length === 0;
    nodes.push(await (isWhole ? graph.nodesIn([path]) : nodesAt(graph, path, linesIn(file[side]), ranges)));
  }
  return {
    nodes: nodes.flat(),
    others: present.map(({ path }) => path).filter((path) => !inGraph.has(path)),
  };
}
