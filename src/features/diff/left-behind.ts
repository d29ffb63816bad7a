/** Finds the uses that a change should have updated and did not. */
import type { Graph } from "../../graph/graph.ts";
import { isCallable } from "../../model/outline.ts";
import { compareText } from "../../text/text.ts";
import type { DefinitionChange } from "./definitions.ts";
import type { FileChange } from "./files.ts";
import { onlyGainsOptional } from "./optional-parameters.ts";
import { orphansOf, type Gone } from "./orphans.ts";
import { idOf, withMembers, type Item } from "./pairing.ts";
import { NewSide, nodesOf, type CallSite } from "./sites.ts";

export interface Graphs {
  before(): Graph;
  after: Graph;
}

function isGone({ change, before, after }: DefinitionChange): boolean {
  if (!before || before.definition.local) return false;
  return (
    !after ||
    change === "renamed" ||
    (change === "moved" && (before.file !== after.file || before.parent?.key !== after.parent?.key))
  );
}

function hasNewSignature({ change, also, after }: DefinitionChange): boolean {
  return (change === "signature" || also === "signature") && isCallable(after?.definition.kind ?? "");
}

/** The words before its name changed, which can hide it from other files. */
function mayBeHidden({ change, before, after }: DefinitionChange): boolean {
  const modifiers = ({ definition: { signature, name } }: Item): string => signature.split(name)[0] ?? "";
  return (
    change === "signature" && before !== undefined && after !== undefined && modifiers(before) !== modifiers(after)
  );
}

/** Whether it can have left a use behind. */
export function mayBreak(change: DefinitionChange): boolean {
  return isGone(change) || mayBeHidden(change) || hasNewSignature(change);
}

/** The ids of the definitions whose old calls still fit. */
async function extendedOf(graphs: Graphs, changes: readonly DefinitionChange[]): Promise<Set<string>> {
  const pairs = changes.flatMap(({ change, before, after }) =>
    change === "signature" && before && after && after.definition.signature.length > before.definition.signature.length
      ? [{ before, after }]
      : [],
  );
  if (pairs.length === 0) return new Set();
  const [old, now] = await Promise.all([
    graphs.before().facts(pairs.map(({ before }) => before.path)),
    graphs.after.facts(pairs.map(({ after }) => after.path)),
  ]);
  const extended = pairs.filter(({ before, after }) =>
    onlyGainsOptional(before, after, { before: old.get(before.path), after: now.get(after.path) }),
  );
  return new Set(extended.map(({ after }) => idOf(after)));
}

async function sitesOfResigned(
  graphs: Graphs,
  side: NewSide,
  changes: readonly DefinitionChange[],
): Promise<CallSite[]> {
  const items = changes.flatMap(({ after }) => after ?? []);
  const calls = (await side.graph.incoming(await nodesOf(side.graph, items))).filter(
    (edge) => edge.kind === "calls" && !side.touched(edge.source.file, edge.line, side.endOfCall(edge)),
  );
  const called = new Set(calls.map(({ target }) => target.id));
  const extended = await extendedOf(
    graphs,
    changes.filter(({ after }) => after && called.has(idOf(after))),
  );
  return calls.map((edge) =>
    side.site(edge, {
      definition: edge.target.id,
      reason: extended.has(edge.target.id) ? "optional_parameter" : "signature",
      uncertain: edge.confidence === "uncertain",
    }),
  );
}

async function sitesOfGone(
  graphs: Graphs,
  side: NewSide,
  gone: readonly Gone[],
  files: readonly FileChange[],
): Promise<CallSite[]> {
  const { staleImports } = await import("./stale-imports.ts");
  const before = graphs.before();
  const uses = await orphansOf(before, side, gone, files);
  return [...uses, ...(await staleImports({ before, side }, gone, files, uses))];
}

function goneWith({ change, before }: DefinitionChange): Gone[] {
  const reason = change === "renamed" || change === "moved" || change === "signature" ? change : "removed";
  return before ? withMembers(before).map((item) => ({ item, reason })) : [];
}

/** `files` is the whole change. Sure sites come first, those that cannot work before those that may; last those that do. */
export async function sitesLeftBehind(
  graphs: Graphs,
  changes: readonly DefinitionChange[],
  files: readonly FileChange[],
): Promise<CallSite[]> {
  const side = new NewSide(graphs.after, files);
  const [gone, resigned] = [
    changes.filter((change) => isGone(change) || mayBeHidden(change)),
    changes.filter(hasNewSignature),
  ];
  const sites = [
    ...(gone.length > 0 ? await sitesOfGone(graphs, side, gone.flatMap(goneWith), files) : []),
    ...(resigned.length > 0 ? await sitesOfResigned(graphs, side, resigned) : []),
  ];
  const once = new Map(sites.toReversed().map((site) => [`${site.definition}\0${site.file}\0${site.line}`, site]));
  return [...once.values()].sort(
    (a, b) =>
      Number(a.reason === "optional_parameter") - Number(b.reason === "optional_parameter") ||
      Number(a.uncertain) - Number(b.uncertain) ||
      Number(a.reason === "signature") - Number(b.reason === "signature") ||
      compareText(a.definition, b.definition) ||
      compareText(a.file, b.file) ||
      a.line - b.line,
  );
}
