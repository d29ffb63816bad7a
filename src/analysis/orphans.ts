/**
 * Finds the uses and the imports of definitions that are gone.
 *
 * Nothing resolves to such a definition any more, so its users come from the old side's graph. Each is then looked up
 * on the new side, and counts only if it is still there and leads nowhere.
 */
import type { Graph } from "../graph/graph.ts";
import { language } from "../languages/registry.ts";
import { lastName } from "../model/expr.ts";
import type { Facts } from "../model/facts.ts";
import type { Confidence, Edge, ResolvedEdge } from "../model/graph.ts";
import { carryRanges } from "../text/line-diff.ts";
import { nodesOf, type CallSite, type NewSide } from "./call-sites.ts";
import { hunksIn, type ChangedFile } from "./changed-file.ts";
import { holdersOf, importsFrom, importsNaming } from "./mentions.ts";
import { idOf, type DefinitionVersion } from "./pairing.ts";

export interface Gone {
  item: DefinitionVersion;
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
  confidence: Confidence;
}

/** What some files of the new side use and import. */
interface NewEdges {
  /** By `placeOf`. */
  uses: Map<string, Edge[]>;
  imports: Map<string, Edge[]>;
}

const USES = new Set(["calls", "references", "inherits", "implements", "type_uses"]);

function placeOf(path: string, line: number, name: string): string {
  return `${path}\0${line}\0${name}`;
}

async function oldUses(
  graph: Graph,
  items: readonly DefinitionVersion[],
  files: readonly ChangedFile[],
): Promise<OldUse[]> {
  const byOldPath = new Map(files.map((file) => [file.oldPath ?? file.path, file]));
  const edges = (await graph.incoming(await nodesOf(graph, items))).filter(({ kind }) => USES.has(kind));
  return edges.flatMap((edge) => {
    const file = byOldPath.get(edge.source.file);
    if (file && !file.after) return [];
    const line = file ? carryRanges(hunksIn(file), [{ start: edge.line, end: edge.line }])[0]?.start : edge.line;
    return [{ edge, path: file?.path ?? edge.source.file, line }];
  });
}

async function newEdgesOf(graph: Graph, paths: ReadonlySet<string>): Promise<NewEdges> {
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
  now: NewEdges,
): boolean {
  if (target) return confidence !== "uncertain";
  return (
    external === true && (now.imports.get(file) ?? []).some((edge) => edge.external && side.touched(file, edge.line))
  );
}

/** A use on a line that the change kept. Only calls leave an edge when they lead nowhere, so there may be none. */
async function keptOrphan({ edge, path, line }: OldUse, side: NewSide, now: NewEdges): Promise<Orphan | undefined> {
  if (line === undefined) return undefined;
  const here = now.uses.get(placeOf(path, line, edge.name)) ?? [];
  const uncertain = edge.confidence === "uncertain";
  if (here.some((use) => leadsSomewhere(use, side, now) || (uncertain && use.target))) return undefined;
  const source = here[0]?.source ?? (await side.graph.nodeAt(path, line));
  return source && { source, line, definition: edge.target.id, confidence: edge.confidence };
}

/** A call that the change wrote has no past, so its file's old uses and its imports say what it means. */
function writtenOrphan(
  call: Edge,
  candidates: { uses: readonly OldUse[]; namesakes: readonly DefinitionVersion[] },
  side: NewSide,
  now: NewEdges,
): Orphan | undefined {
  const { source, line, name, external } = call;
  const isMember = side.lines(source.file)[line - 1]?.includes(`.${name}`) === true;
  const known = candidates.uses.find(({ edge }) => edge.name === name && edge.confidence !== "uncertain");
  if (known && !(isMember && (external || call.target)))
    return { source, line, definition: known.edge.target.id, confidence: isMember ? "uncertain" : "certain" };
  if (external) return undefined;
  const imported = ({ path }: DefinitionVersion): boolean =>
    (now.imports.get(source.file) ?? []).some(({ target }) => target?.file === path);
  const sure = candidates.namesakes.find((item) => imported(item) || (!isMember && item.path === source.file));
  const item = sure ?? (isMember ? undefined : candidates.namesakes[0]);
  return item && { source, line, definition: idOf(item), confidence: sure && !isMember ? "certain" : "uncertain" };
}

/** `files` is the whole change. */
export async function orphansOf(
  before: Graph,
  side: NewSide,
  gone: readonly Gone[],
  files: readonly ChangedFile[],
): Promise<CallSite[]> {
  const items = gone.map(({ item }) => item);
  const uses = await oldUses(before, items, files);
  const usesByFile = Map.groupBy(uses, ({ path }) => path);
  const free = items.filter(({ parent, definition }) => !parent && definition.kind !== "method");
  const byName = Map.groupBy(free, ({ definition }) => definition.name);
  const edited = files.filter(({ after }) => after && byName.keys().some((name) => after.text.includes(name)));
  const now = await newEdgesOf(side.graph, new Set([...usesByFile.keys(), ...edited.map(({ path }) => path)]));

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
    return reason ? [side.site(orphan, { definition: orphan.definition, reason, confidence: orphan.confidence })] : [];
  });
}

/** In doubt it does: a wildcard or a value that stands for the whole module can hold any name. */
function mayOffer({ outline, exports, imports, bindings, scopes }: Facts, name: string): boolean {
  if (outline.skipped || exports.some((each) => [name, "*", "="].includes(each.name))) return true;
  if (language(outline.language).traits.visibility === "exports") return false;
  return (
    scopes[0]?.wildcards !== undefined ||
    bindings.some((each) => each.name === name && each.scope === 0) ||
    imports.some(({ expr }) => lastName(expr) === name)
  );
}

/**
 * An import counts if it led to the definition before, and is written as it was. `files` is the whole change. A file
 * that has one of the sites in `named` is passed over, since mending that site leads to its import.
 */
export async function staleImports(
  { before, side }: { before: Graph; side: NewSide },
  gone: readonly Gone[],
  files: readonly ChangedFile[],
  named: readonly CallSite[],
): Promise<CallSite[]> {
  const newPaths = new Map(files.map(({ oldPath, path }) => [oldPath ?? path, path]));
  const newPathOf = (path: string): string => newPaths.get(path) ?? path;
  const namedFor = Map.groupBy(named, ({ definition }) => definition);
  const sites: CallSite[] = [];
  for (const { item, reason } of gone.filter(({ item }) => !item.parent)) {
    const [{ name }, definition] = [item.definition, idOf(item)];
    const passed = new Set(namedFor.get(definition)?.map(({ file }) => file));
    const paths = before.filesHolding(name).filter((path) => path !== item.path && !passed.has(newPathOf(path)));
    const modules = new Map(
      (await holdersOf(before, paths, name)).map((holder) => [
        newPathOf(holder.file.file),
        importsFrom(holder, item.path, name).map(({ module }) => module),
      ]),
    );
    for (const holder of await holdersOf(side.graph, [...modules.keys()], name)) {
      for (const { module, line } of importsNaming(holder, name)) {
        if (!modules.get(holder.file.file)?.includes(module)) continue;
        const targets = holder.imports.flatMap((edge) => (edge.name === module && edge.target?.file) || []);
        if ((await side.graph.facts(targets)).values().some((facts) => mayOffer(facts, name))) continue;
        sites.push(side.site({ source: holder.file, line }, { definition, reason, confidence: "certain" }));
      }
    }
  }
  return sites;
}
