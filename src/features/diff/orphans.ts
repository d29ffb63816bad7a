/**
 * Finds the uses of definitions that are gone.
 *
 * Nothing resolves to such a definition any more, so its users come from the old side's graph. Each is then looked up
 * on the new side, and counts only if it is still there and leads nowhere.
 */
import type { Graph } from "../../graph/graph.ts";
import type { Edge, ResolvedEdge } from "../../model/graph.ts";
import { carryRanges } from "../../text/line-diff.ts";
import { editsOf, type FileChange } from "./files.ts";
import { idOf, type Item } from "./pairing.ts";
import { nodesOf, type NewSide, type CallSite } from "./sites.ts";

export interface Gone {
  item: Item;
  reason: CallSite["reason"];
}

interface OldUse {
  edge: ResolvedEdge;
  /** Where it stands on the new side; the line is absent if it was edited. */
  path: string;
  line: number | undefined;
}

interface Orphan extends Pick<Edge, "source" | "line"> {
  definition: string;
  uncertain: boolean;
}

/** What some files of the new side use and import. */
interface Bindings {
  /** By `placeOf`. */
  uses: Map<string, Edge[]>;
  imports: Map<string, Edge[]>;
}

const USES = new Set(["calls", "references", "inherits", "implements", "type_uses"]);

function placeOf(path: string, line: number, name: string): string {
  return `${path}\0${line}\0${name}`;
}

async function oldUses(graph: Graph, items: readonly Item[], files: readonly FileChange[]): Promise<OldUse[]> {
  const byOldPath = new Map(files.map((file) => [file.oldPath ?? file.path, file]));
  const edges = (await graph.incoming(await nodesOf(graph, items))).filter(({ kind }) => USES.has(kind));
  return edges.flatMap((edge) => {
    const file = byOldPath.get(edge.source.file);
    if (file && !file.after) return [];
    const line = file ? carryRanges(editsOf(file), [{ start: edge.line, end: edge.line }])[0]?.start : edge.line;
    return [{ edge, path: file?.path ?? edge.source.file, line }];
  });
}

async function bindingsOf(graph: Graph, paths: ReadonlySet<string>): Promise<Bindings> {
  const edges = await graph.outgoing(await graph.nodesIn([...paths]));
  const [uses, imports] = [edges.filter(({ kind }) => USES.has(kind)), edges.filter(({ kind }) => kind === "imports")];
  return {
    uses: Map.groupBy(uses, ({ source, line, name }) => placeOf(source.file, line, name)),
    imports: Map.groupBy(imports, ({ source }) => source.file),
  };
}

/** Whether a use is bound in the project, or may come from an outside import that the change added. */
function leadsSomewhere(
  { source: { file }, target, confidence, external }: Edge,
  side: NewSide,
  now: Bindings,
): boolean {
  if (target) return confidence !== "uncertain";
  return (
    external === true && (now.imports.get(file) ?? []).some((edge) => edge.external && side.touched(file, edge.line))
  );
}

/** A use on a line that the change kept. Only calls leave an edge when they lead nowhere, so there may be none. */
async function keptOrphan({ edge, path, line }: OldUse, side: NewSide, now: Bindings): Promise<Orphan | undefined> {
  if (line === undefined) return undefined;
  const here = now.uses.get(placeOf(path, line, edge.name)) ?? [];
  const uncertain = edge.confidence === "uncertain";
  if (here.some((use) => leadsSomewhere(use, side, now) || (uncertain && use.target))) return undefined;
  const source = here[0]?.source ?? (await side.graph.nodeAt(path, line));
  return source && { source, line, definition: edge.target.id, uncertain };
}

/** A call that the change wrote has no past, so its file's old uses and its imports say what it means. */
function writtenOrphan(
  call: Edge,
  candidates: { uses: readonly OldUse[]; namesakes: readonly Item[] },
  side: NewSide,
  now: Bindings,
): Orphan | undefined {
  const { source, line, name, external } = call;
  const isMember = side.lines(source.file)[line - 1]?.includes(`.${name}`) === true;
  const known = candidates.uses.find(({ edge }) => edge.name === name && edge.confidence !== "uncertain");
  if (known && !(isMember && (external || call.target)))
    return { source, line, definition: known.edge.target.id, uncertain: isMember };
  if (external) return undefined;
  const imported = ({ path }: Item): boolean =>
    (now.imports.get(source.file) ?? []).some(({ target }) => target?.file === path);
  const sure = candidates.namesakes.find((item) => imported(item) || (!isMember && item.path === source.file));
  const item = sure ?? (isMember ? undefined : candidates.namesakes[0]);
  return item && { source, line, definition: idOf(item), uncertain: !sure || isMember };
}

/** `files` is the whole change. */
export async function orphansOf(
  before: Graph,
  side: NewSide,
  gone: readonly Gone[],
  files: readonly FileChange[],
): Promise<CallSite[]> {
  const items = gone.map(({ item }) => item);
  const uses = await oldUses(before, items, files);
  const usesByFile = Map.groupBy(uses, ({ path }) => path);
  const free = items.filter(({ parent, definition }) => !parent && definition.kind !== "method");
  const byName = Map.groupBy(free, ({ definition }) => definition.name);
  const edited = files.filter(({ after }) => after && byName.keys().some((name) => after.text.includes(name)));
  const now = await bindingsOf(side.graph, new Set([...usesByFile.keys(), ...edited.map(({ path }) => path)]));

  const orphans: (Orphan | undefined)[] = [];
  for (const use of uses) orphans.push(await keptOrphan(use, side, now));
  for (const here of now.uses.values()) {
    const [call] = here;
    if (call?.kind !== "calls" || here.some((use) => leadsSomewhere(use, side, now))) continue;
    const candidates = { uses: usesByFile.get(call.source.file) ?? [], namesakes: byName.get(call.name) ?? [] };
    if (side.touched(call.source.file, call.line)) orphans.push(writtenOrphan(call, candidates, side, now));
  }
  const reasons = new Map(gone.map(({ item, reason }) => [idOf(item), reason]));
  return orphans.flatMap((orphan) => {
    const reason = orphan && reasons.get(orphan.definition);
    return reason ? [side.site(orphan, { definition: orphan.definition, reason, uncertain: orphan.uncertain })] : [];
  });
}
