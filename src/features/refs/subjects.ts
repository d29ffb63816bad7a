/** What `refs` is asked about: the symbol that an address means, and the imports that stand for a file's uses. */
import {
  compareReferences,
  implicitConstructions,
  isUse,
  referencesTo,
  type References,
} from "../../analysis/references.ts";
import { mayRun } from "../../analysis/walk.ts";
import type { Graph } from "../../graph/graph.ts";
import type { Workspace } from "../../host/fs/workspace.ts";
import { formatLine } from "../../model/address.ts";
import { KerfError } from "../../model/errors.ts";
import { isGuess, isSure, type Edge, type GraphNode, type Reference, type Role } from "../../model/graph.ts";
import { isCallable } from "../../model/outline.ts";
import { LineIndex } from "../../text/line-index.ts";

/** Each costs a search of the project. */
const MAX_RIVALS = 8;

export interface Subject {
  symbol: GraphNode;
  found: Pick<References, "references" | "gaps">;
}

/** An edge knows only its line. */
function referenceAt(graph: Graph, { source, name, line, confidence, via }: Edge, role: Role): Reference {
  const start = new LineIndex(graph.text(source.file) ?? "").startOf(line);
  const place = { file: source.file, name, start, end: start, line, endLine: line, column: 1 };
  return { ...place, role, confidence, via: confidence === "uncertain" ? (via ?? "name") : undefined, source };
}

/** A function that is handed on, as in `return { save }`, is called in other files by the name of what holds it. */
async function callsFromOutside(
  graph: Graph,
  symbol: GraphNode,
  references: readonly Reference[],
): Promise<Reference[]> {
  const isHandedOn = isCallable(symbol.kind) && references.some((each) => each.role === "read" && isSure(each));
  const edges = symbol.definition && (symbol.definition.local || isHandedOn) ? await graph.incoming([symbol]) : [];
  const listed = new Set(references.filter(isUse).map(formatLine));
  return edges
    .filter((edge) => mayRun(edge) && !isGuess(edge) && edge.source.file !== symbol.file)
    .filter(({ source, line }) => !listed.has(formatLine({ file: source.file, line })))
    .map((edge) =>
      referenceAt(
        graph,
        { ...edge, confidence: "uncertain", via: "dispatch" },
        edge.kind === "calls" ? "call" : "read",
      ),
    );
}

/** A symbol with no sure use may run all the same, as by `super()` or a framework. The graph's edges then add or confirm uses. */
async function subjectOf(graph: Graph, symbol: GraphNode): Promise<Subject> {
  if (symbol.kind === "file") return { symbol, found: await importsOf(graph, symbol) };
  const indirect = symbol.kind === "field" ? await graph.accessorUses(symbol) : [];
  const { references, gaps } = await referencesTo(graph, symbol);
  const all = [...references, ...indirect, ...(await callsFromOutside(graph, symbol, references))];
  const uses = all.filter(isUse);
  const unnamed = [
    ...(uses.some(isSure) || !symbol.definition ? [] : (await graph.incoming([symbol])).filter(mayRun)),
    ...(uses.length > 0 ? [] : await implicitConstructions(graph, symbol)),
  ];
  const found = unnamed.map((edge) => referenceAt(graph, edge, edge.kind === "calls" ? "call" : "read"));
  const [listed, sure] = [new Set(uses.map(formatLine)), new Set(found.filter(isSure).map(formatLine))];
  const joined = [
    ...all.map((each): Reference =>
      each.via === "dispatch" && sure.has(formatLine(each))
        ? { ...each, confidence: "inferred", via: undefined }
        : each,
    ),
    ...found.filter((each) => !listed.has(formatLine(each))),
  ];
  return { symbol, found: { references: joined.sort(compareReferences), gaps } };
}

/** Namesakes that have no use in the roles asked for would add nothing to the answer, so they make it no less clear. */
export async function subjectAt(
  workspace: Workspace,
  graph: Graph,
  address: string,
  roles: readonly Role[],
): Promise<Subject> {
  try {
    return await subjectOf(graph, await graph.findSymbol(workspace, address));
  } catch (error) {
    const ids =
      error instanceof KerfError && error.code === "ambiguous_symbol" ? error.extras.details?.candidates : undefined;
    if (roles.length === 0 || !Array.isArray(ids) || ids.length > MAX_RIVALS) throw error;
    const used: Subject[] = [];
    for (const id of ids) {
      const rival = await subjectOf(graph, await graph.findSymbol(workspace, String(id)));
      if (rival.found.references.some(({ role }) => roles.includes(role))) used.push(rival);
    }
    if (!used[0] || used.length > 1) throw error;
    return used[0];
  }
}

async function importsOf(graph: Graph, file: GraphNode): Promise<Subject["found"]> {
  const first = (await graph.incoming([file])).filter(({ kind }) => kind === "imports");
  // The graph has one edge for each importer, however many of its lines import the file.
  const all: Edge[][] = [first];
  for (const path of new Set(first.map(({ source }) => source.file))) all.push(await graph.imports(path));
  const toFile = all.flat().filter(({ target }) => target === file);
  const edges = [...new Map(toFile.reverse().map((edge) => [`${edge.line} ${edge.source.file}`, edge])).values()];
  const references = edges.map((edge) => referenceAt(graph, edge, "import"));
  return {
    references: references.sort(compareReferences),
    gaps: (await graph.gaps([], [file.name.replace(/\.[^.]*$/, "")])).filter(({ kind }) => kind === "skipped"),
  };
}
