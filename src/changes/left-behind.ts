/** Finds the uses that a change should have updated and did not. */
import { isCallable } from "../core/outline.ts";
import { compareText } from "../core/text.ts";
import type { Graph } from "../graph/graph.ts";
import type { DefinitionChange } from "./definitions.ts";
import type { FileChange } from "./files.ts";
import { orphansOf, type Gone } from "./orphans.ts";
import { withMembers, type Item } from "./pairing.ts";
import { NewSide, nodesOf, type Site } from "./sites.ts";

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

function isResigned({ change, also, after }: DefinitionChange): boolean {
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
  return isGone(change) || mayBeHidden(change) || isResigned(change);
}

async function sitesOfResigned(side: NewSide, changes: readonly DefinitionChange[]): Promise<Site[]> {
  const items = changes.flatMap(({ after }) => after ?? []);
  const edges = await side.graph.incoming(await nodesOf(side.graph, items));
  return edges
    .filter((edge) => edge.kind === "calls" && !side.touched(edge.source.file, edge.line, side.endOfCall(edge)))
    .map((edge) =>
      side.site(edge, { definition: edge.target.id, reason: "signature", uncertain: edge.confidence === "uncertain" }),
    );
}

function goneWith({ change, before }: DefinitionChange): Gone[] {
  const reason = change === "renamed" || change === "moved" || change === "signature" ? change : "removed";
  return before ? withMembers(before).map((item) => ({ item, reason })) : [];
}

/** `files` is the whole change. Sure sites come first, and those that cannot work before those that may. */
export async function sitesLeftBehind(
  graphs: Graphs,
  changes: readonly DefinitionChange[],
  files: readonly FileChange[],
): Promise<Site[]> {
  const side = new NewSide(graphs.after, files);
  const [gone, resigned] = [
    changes.filter((change) => isGone(change) || mayBeHidden(change)),
    changes.filter(isResigned),
  ];
  const sites = [
    ...(gone.length > 0 ? await orphansOf(graphs.before(), side, gone.flatMap(goneWith), files) : []),
    ...(resigned.length > 0 ? await sitesOfResigned(side, resigned) : []),
  ];
  const once = new Map(sites.toReversed().map((site) => [`${site.definition}\0${site.file}\0${site.line}`, site]));
  return [...once.values()].sort(
    (a, b) =>
      Number(a.uncertain) - Number(b.uncertain) ||
      Number(a.reason === "signature") - Number(b.reason === "signature") ||
      compareText(a.definition, b.definition) ||
      compareText(a.file, b.file) ||
      a.line - b.line,
  );
}
