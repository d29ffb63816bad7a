/** Everything that is known about a change, before a budget is applied. The graph is opened only when a question needs it. */
import type { Graph } from "../../graph/graph.ts";
import type { SourceTree } from "../../host/fs/tree.ts";
import { gitTree, treeWithBlobs } from "../../host/git/objects.ts";
import type { GraphNode } from "../../model/graph.ts";
import { counted } from "../../text/text.ts";
import type { Comparison } from "./comparison.ts";
import { definitionChanges, type DefinitionChange } from "./definitions.ts";
import { fileChanges, type FileChange } from "./files.ts";
import { mayBreak, sitesLeftBehind, type Graphs } from "./left-behind.ts";
import { withMembers } from "./pairing.ts";
import { nodesOf, type CallSite } from "./sites.ts";

export interface TestReach {
  tests: { node: GraphNode; uncertain: boolean }[];
  /** Callers whose own callers were not looked for. */
  unexplored: number;
}

export interface Analysis {
  comparison: Comparison;
  files: FileChange[];
  definitions: DefinitionChange[];
  sites: CallSite[];
  tests: TestReach["tests"];
  warnings: string[];
}

export type TestFinder = (graph: Graph, changed: readonly GraphNode[]) => Promise<TestReach>;

/** Each costs a search of the project. */
const MAX_BREAKING = 100;
const MAX_TESTED = 30;

/** The old side is the new one with the changed files put back, so the files that they share are read once. */
async function graphsOf({ root, sides: { to }, all }: Comparison): Promise<Graphs> {
  const { openGraph } = await import("../../graph/graph.ts");
  const newTree: SourceTree =
    to === "work tree"
      ? (await import("../../host/fs/tree.ts")).diskTree(root)
      : gitTree(root, to === "index" ? undefined : to.revision);
  const after = openGraph(newTree);
  const oldIds = new Map<string, string | undefined>(all.map(({ path }) => [path, undefined]));
  for (const { before: old } of all) if (old?.mode.startsWith("100")) oldIds.set(old.path, old.id);
  let before: Graph | undefined;
  return { after, before: () => (before ??= openGraph(treeWithBlobs(newTree, oldIds))) };
}

function limitWarning(found: number, most: number, what: string): string[] {
  return found > most ? [`${what} for the first ${most} of ${found} definitions; name paths to narrow the change`] : [];
}

/** Tests are looked for only with `findTests`. */
export async function analyse(comparison: Comparison, findTests?: TestFinder): Promise<Analysis> {
  const { root, all, chosen, filtered } = comparison;
  const files = fileChanges(root, chosen, filtered);
  const { changes: definitions, warnings } = await definitionChanges(root, files);
  const breaking = definitions.filter(mayBreak);
  const tested = definitions.flatMap(({ change, after }) =>
    findTests && after && change !== "formatting" && after.definition.kind !== "section" ? [{ after, change }] : [],
  );
  const analysis: Analysis = { comparison, files, definitions, sites: [], tests: [], warnings };
  if (breaking.length === 0 && tested.length === 0) return analysis;

  const graphs = await graphsOf(comparison);
  if (breaking.length > 0) {
    // A caller may have been updated outside the paths that were asked for.
    const asked = new Set(chosen);
    const others = fileChanges(
      root,
      all.filter((change) => !asked.has(change) && !change.unmerged),
      filtered,
    );
    const sought = breaking.slice(0, MAX_BREAKING);
    analysis.sites = await sitesLeftBehind(graphs, sought, [...files, ...others]);
    const gaps = await graphs.after.gaps(
      [],
      sought.flatMap(({ before }) => before?.definition.name ?? []),
    );
    const skipped = gaps.filter(({ kind }) => kind === "skipped");
    warnings.push(...limitWarning(breaking.length, MAX_BREAKING, "call sites were sought"));
    if (skipped[0])
      warnings.push(`call sites may be missing in ${counted(skipped.length, "skipped file")}: ${skipped[0].message}`);
  }
  if (findTests && tested.length > 0) {
    const items = tested
      .slice(0, MAX_TESTED)
      .flatMap(({ after, change }) => (change === "added" ? withMembers(after) : [after]));
    const { tests, unexplored } = await findTests(graphs.after, await nodesOf(graphs.after, items));
    analysis.tests = tests;
    warnings.push(...limitWarning(tested.length, MAX_TESTED, "tests were sought"));
    if (unexplored > 0)
      warnings.push(
        `the search for tests stopped at ${counted(unexplored, "caller")}; go on with kerf deps SYMBOL --depth 2`,
      );
  }
  return analysis;
}
