/**
 * Finds the uses that a change should have updated and did not.
 *
 * Once a definition is gone nothing resolves to it, so its users come from the old side's graph. Each is then looked
 * up on the new side, and counts only if it is still there and leads nowhere.
 */
import type { Edge, GraphNode } from "../core/graph.ts";
import { carryRanges } from "../core/line-diff.ts";
import { isCallable } from "../core/outline.ts";
import { compareText, splitLines } from "../core/text.ts";
import type { Graph } from "../graph/graph.ts";
import type { DefinitionChange } from "./definitions.ts";
import { editsOf, type FileChange } from "./files.ts";
import { idOf, withMembers, type Item } from "./pairing.ts";

export interface Site {
  /** The definition, by its old id if it is gone from there. */
  definition: string;
  reason: "removed" | "renamed" | "moved" | "signature";
  file: string;
  line: number;
  caller: string;
  /** It matches by name alone. */
  uncertain: boolean;
  text: string;
}

export interface Graphs {
  before(): Graph;
  after: Graph;
}

const USES = new Set(["calls", "references", "inherits", "implements", "type_uses"]);
const LONGEST_TEXT = 140;
const LONGEST_CALL_LINES = 200;

export async function nodesOf(graph: Graph, items: readonly Item[]): Promise<GraphNode[]> {
  const ids = new Set(items.map(idOf));
  return (await graph.nodesIn([...new Set(items.map(({ path }) => path))])).filter(({ id }) => ids.has(id));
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

/** Whether it can have left a use behind. */
export function mayBreak(change: DefinitionChange): boolean {
  return isGone(change) || isResigned(change);
}

/** The new side, as the two searches ask about it. */
class NewSide {
  readonly graph: Graph;
  readonly #files: Map<string, FileChange>;
  readonly #lines = new Map<string, string[]>();

  constructor(graph: Graph, files: readonly FileChange[]) {
    this.graph = graph;
    this.#files = new Map(files.map((file) => [file.path, file]));
  }

  lines(path: string): string[] {
    const lines = this.#lines.get(path) ?? splitLines(this.graph.source(path)?.text ?? "");
    this.#lines.set(path, lines);
    return lines;
  }

  /** Whether the change added, or removed from between, any of these lines. */
  touched(path: string, start: number, end = start): boolean {
    const file = this.#files.get(path);
    return file !== undefined && editsOf(file).some(({ bStart, bEnd }) => bStart < end && bEnd >= start);
  }

  /** The line where the call's brackets close. */
  endOfCall({ source, line, name }: Edge): number {
    const lines = this.lines(source.file).slice(line - 1, line + LONGEST_CALL_LINES);
    let depth = 0;
    for (const [index, text] of lines.entries()) {
      for (const [bracket] of text.slice(index === 0 ? Math.max(0, text.indexOf(name)) : 0).matchAll(/[()]/g)) {
        depth += bracket === "(" ? 1 : -1;
        if (depth <= 0) return line + index;
      }
      if (depth === 0) break;
    }
    return line;
  }

  site({ source, line }: Edge, about: Pick<Site, "definition" | "reason" | "uncertain">): Site {
    const whole = this.lines(source.file)[line - 1]?.trim() ?? "";
    const text = whole.length > LONGEST_TEXT ? `${whole.slice(0, LONGEST_TEXT).toWellFormed()}…` : whole;
    return { ...about, file: source.file, line, caller: source.id, text };
  }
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

interface OldUse {
  edge: Edge & { target: GraphNode };
  /** Where it stands on the new side; the line is absent if it was edited. */
  path: string;
  line: number | undefined;
}

async function oldUses(graph: Graph, items: readonly Item[], files: readonly FileChange[]): Promise<OldUse[]> {
  const byOldPath = new Map(files.map((file) => [file.oldPath ?? file.path, file]));
  const edges = (await graph.incoming(await nodesOf(graph, items))).filter(({ kind }) => USES.has(kind));
  return edges.flatMap((edge) => {
    const file = byOldPath.get(edge.source.file);
    if (file?.status === "deleted") return [];
    const line = file ? carryRanges(editsOf(file), [{ start: edge.line, end: edge.line }])[0]?.start : edge.line;
    return [{ edge, path: file?.path ?? edge.source.file, line }];
  });
}

async function sitesOfGone(
  before: Graph,
  side: NewSide,
  changes: readonly DefinitionChange[],
  files: readonly FileChange[],
): Promise<Site[]> {
  const gone = changes.flatMap(({ change, before: item }) => {
    const reason: Site["reason"] = change === "renamed" || change === "moved" ? change : "removed";
    return item ? withMembers(item).map((each) => ({ item: each, reason })) : [];
  });
  const reasons = new Map(gone.map(({ item, reason }) => [idOf(item), reason]));
  const uses = await oldUses(
    before,
    gone.map(({ item }) => item),
    files,
  );
  const usesByFile = Map.groupBy(uses, ({ path }) => path);
  const tops = Map.groupBy(
    gone.filter(({ item }) => !item.parent && item.definition.kind !== "method"),
    ({ item }) => item.definition.name,
  );
  const edited = files.filter(({ after }) => after && [...tops.keys()].some((name) => after.text.includes(name)));
  const paths = [...new Set([...usesByFile.keys(), ...edited.map(({ path }) => path)])];
  const edges = await side.graph.outgoing(await side.graph.nodesIn(paths));
  const placeOf = (path: string, line: number | undefined, name: string): string => `${path}\0${line}\0${name}`;
  const now = Map.groupBy(
    edges.filter(({ kind }) => USES.has(kind)),
    ({ source, line, name }) => placeOf(source.file, line, name),
  );
  const imports = Map.groupBy(
    edges.filter(({ kind }) => kind === "imports"),
    ({ source }) => source.file,
  );
  const isBound = (here: readonly Edge[]): boolean =>
    here.some(({ target, confidence }) => target && confidence !== "uncertain");
  /** The change gave the file a new import, which may be where the name now comes from. */
  const rerouted = ({ external, source: { file } }: Edge): boolean =>
    external === true && (imports.get(file) ?? []).some((edge) => edge.external && side.touched(file, edge.line));

  const sites: Site[] = [];
  for (const { edge, path, line } of uses) {
    const here = now.get(placeOf(path, line, edge.name)) ?? [];
    const uncertain = edge.confidence === "uncertain";
    if (line === undefined || isBound(here) || here.some(rerouted) || (uncertain && here.some(({ target }) => target)))
      continue;
    // Only calls leave an edge when they lead nowhere, so other uses are known by its absence.
    const source = here[0]?.source ?? (await side.graph.nodeAt(path, line));
    const { id } = edge.target;
    if (source)
      sites.push(
        side.site({ ...edge, source, line }, { definition: id, reason: reasons.get(id) ?? "removed", uncertain }),
      );
  }
  for (const here of now.values()) {
    const [call] = here;
    if (call?.kind !== "calls" || isBound(here) || rerouted(call) || !side.touched(call.source.file, call.line))
      continue;
    const { file } = call.source;
    const known = usesByFile.get(file)?.find(({ edge }) => edge.name === call.name && edge.confidence !== "uncertain");
    const imported = (path: string): boolean => (imports.get(file) ?? []).some(({ target }) => target?.file === path);
    const isMember = side.lines(file)[call.line - 1]?.includes(`.${call.name}`) === true;
    const [top] = (tops.get(call.name) ?? []).filter(
      ({ item }) => !call.external && (!isMember || imported(item.path)),
    );
    const id = known?.edge.target.id ?? (top && idOf(top.item));
    const uncertain = !known && top !== undefined && top.item.path !== file && !imported(top.item.path);
    if (id) sites.push(side.site(call, { definition: id, reason: reasons.get(id) ?? "removed", uncertain }));
  }
  return sites;
}

/** `files` is the whole change. Sure sites come first, and those that cannot work before those that may. */
export async function sitesLeftBehind(
  graphs: Graphs,
  changes: readonly DefinitionChange[],
  files: readonly FileChange[],
): Promise<Site[]> {
  const side = new NewSide(graphs.after, files);
  const [gone, resigned] = [changes.filter(isGone), changes.filter(isResigned)];
  const sites = [
    ...(gone.length > 0 ? await sitesOfGone(graphs.before(), side, gone, files) : []),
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
