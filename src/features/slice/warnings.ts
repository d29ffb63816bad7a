/** The wording of what a search could not follow, or followed without being sure. */
import type { Graph } from "../../graph/graph.ts";
import { skippedFileCount, type Edge, type Gap, type ResolvedEdge } from "../../model/graph.ts";
import { counted, firstFew } from "../../text/strings.ts";
import type { PacketPlan } from "./plan.ts";

const MAX_GAPS = 3;

/** `firstFew`, with each item once. */
export function someOf(items: readonly string[], most: number): string {
  return firstFew([...new Set(items)], most);
}

/** Calls that may reach project code, though kerf cannot say which. */
export function unresolvedCalls(edges: readonly Edge[]): Edge[] {
  return edges.filter(({ kind, target, external, presumed }) => kind === "calls" && !target && !external && !presumed);
}

export function unresolvedWarnings(edges: readonly Edge[]): string[] {
  const names = unresolvedCalls(edges).map(({ name }) => name.slice(0, 60));
  return names.length > 0 ? [`${counted(names.length, "unresolved call")} not followed: ${someOf(names, 8)}`] : [];
}

export function depthWarning(depth: number): string {
  return `depth ${depth} cut the search; raise --depth for more`;
}

export function doubtWarnings(edges: readonly ResolvedEdge[]): string[] {
  const described = (its: ResolvedEdge[]): string =>
    someOf(
      its.map(({ source, target }) => `${source.id} -> ${target.id}`),
      3,
    );
  const guessed = edges.filter(({ confidence }) => confidence === "uncertain");
  const uncalled = edges.filter(({ kind }) => kind !== "calls");
  return [
    ...(guessed.length > 0 ? [`the path relies on uncertain edges: ${described(guessed)}`] : []),
    ...(uncalled.length > 0 ? [`the path relies on references that may never be called: ${described(uncalled)}`] : []),
  ];
}

/** Gaps in files that hold an anchor's name may hide its callers, so they are told whether or not the file is shown. */
export async function gapWarnings(
  graph: Graph,
  { mandatory, optional }: PacketPlan,
  names: readonly string[],
): Promise<{ always: string[]; byFile: Map<string, string> }> {
  const paths = new Set([...mandatory, ...optional].flatMap(({ units }) => units.map(({ source }) => source.path)));
  const named = await graph.gaps([], names);
  const skipped = named.filter(({ kind }) => kind === "skipped");
  const told = [...skipped, ...named.filter(({ kind }) => kind !== "skipped")].slice(0, MAX_GAPS);
  const untold = ({ file }: Gap): boolean => !told.some((gap) => gap.file === file);
  const broken = named.filter((gap) => gap.kind !== "skipped" && untold(gap)).length;
  const inPlan = await graph.gaps([...paths], []);
  return {
    always: [
      ...(skipped.length > 0
        ? [`${counted(skippedFileCount(skipped), "file")} not analysed, so callers may be missing`]
        : []),
      ...told.map(({ message }) => message),
      ...(broken > 0 ? [`syntax errors in ${counted(broken, "more file")} may hide callers`] : []),
    ],
    byFile: new Map(inPlan.filter(untold).map(({ file, message }) => [file, message])),
  };
}
