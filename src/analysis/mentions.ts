/**
 * Finds the uses of a name that the graph has no edge for: an import of it, and a read or write of a variable.
 *
 * An import is matched by its facts, and is sure. A read is matched as a word, in the files that can see the
 * definition unless the name resolves to something else there, so it may be a comment or an untyped value's field.
 */
import type { Graph } from "../graph/graph.ts";
import { directoryOf } from "../languages/modules/system.ts";
import { language } from "../languages/registry.ts";
import { lastName, specifierOf } from "../model/expr.ts";
import type { Facts, Import } from "../model/facts.ts";
import type { Edge, GraphNode, ResolvedEdge } from "../model/graph.ts";
import type { Mention } from "../resolve/targets.ts";
import { wordOffsets } from "../text/words.ts";

const QUALIFIER = /(?:[\w$]*(?:[?!]?(?<!\.)\.|->|::))*$/;
const MAX_QUALIFIER_CHARACTERS = 80;

export interface Holder {
  file: GraphNode;
  facts: Facts;
  imports: Edge[];
}

/** These files with what they import; with `importing`, only those that import that name, which spares most of the work. */
export async function holdersOf(graph: Graph, paths: readonly string[], importing?: string): Promise<Holder[]> {
  const files = (await graph.nodesIn(paths)).filter(({ kind }) => kind === "file");
  const known = await graph.facts(paths);
  const wanted = files.flatMap((file) => {
    const facts = known.get(file.file);
    return facts && (importing === undefined || importsNaming({ facts }, importing).length > 0)
      ? [{ file, facts }]
      : [];
  });
  const edges = (await graph.outgoing(wanted.map(({ file }) => file))).filter(({ kind }) => kind === "imports");
  const imports = Map.groupBy(edges, ({ source }) => source);
  return wanted.map((holder) => ({ ...holder, imports: imports.get(holder.file) ?? [] }));
}

/** The imports of a name, each with its module as written. */
export function importsNaming({ facts }: Pick<Holder, "facts">, name: string): (Import & { module: string })[] {
  return facts.imports.flatMap((each) =>
    lastName(each.expr) === name ? [{ ...each, module: specifierOf(each.expr) ?? "" }] : [],
  );
}

/** The imports and re-exports that take a name straight from the file `home`. */
export function importsFrom(holder: Holder, home: string, name: string): (Import & { module: string })[] {
  return importsNaming(holder, name).filter(({ module }) =>
    holder.imports.some((edge) => edge.target?.file === home && edge.name === module),
  );
}

function canSee(holder: Holder, node: GraphNode): boolean {
  const path = holder.file.file;
  const sharesNames = language(holder.facts.outline.language).traits.visibility === "namespace";
  return (
    path === node.file ||
    (sharesNames && directoryOf(path) === directoryOf(node.file)) ||
    holder.imports.some(({ target }) => target?.file === node.file) ||
    importsNaming(holder, (node.kind === "field" && node.parent ? node.parent : node).name).length > 0
  );
}

/** Where the name stands as a word, outside its own definition and its imports. */
function occurrences(holder: Holder, text: string, node: GraphNode): (Mention & { line: number })[] {
  const imported = importsFrom(holder, node.file, node.name).map(({ line }) => line);
  const found: (Mention & { line: number })[] = [];
  let [line, counted] = [1, 0];
  for (const at of wordOffsets(text, node.name)) {
    for (; counted < at; counted++) if (text[counted] === "\n") line++;
    const isOwn = holder.file.file === node.file && line >= node.startLine && line <= node.endLine;
    if (!isOwn && !imported.includes(line)) {
      const qualifier = QUALIFIER.exec(text.slice(Math.max(0, at - MAX_QUALIFIER_CHARACTERS), at))?.[0] ?? "";
      found.push({ names: [...qualifier.split(/[?!]?\.|->|::/).slice(0, -1), node.name], at, line });
    }
  }
  return found;
}

/**
 * Uses of a definition beyond `known`, the edges that end at it: imports by files that have no other use of it, and the
 * reads of a variable or field that nothing calls.
 */
export async function mentionsOf(graph: Graph, node: GraphNode, known: readonly Edge[]): Promise<ResolvedEdge[]> {
  const { name } = node;
  const isRead = (node.kind === "variable" || node.kind === "field") && known.length === 0;
  if (!isRead && node.parent?.kind !== "file") return [];
  const users = new Set(known.map(({ source }) => source.file));
  const edges: ResolvedEdge[] = [];
  const paths = node.definition?.local ? [node.file] : graph.filesHolding(name).filter((path) => !users.has(path));
  for (const holder of await holdersOf(graph, paths, isRead ? undefined : name)) {
    const { file } = holder;
    const found = isRead && canSee(holder, node) ? occurrences(holder, graph.source(file.file)?.text ?? "", node) : [];
    const reads = await graph.mayRead(node, file.file, found);
    for (const line of new Set(found.flatMap((each, index) => (reads[index] ? [each.line] : [])))) {
      const source = (await graph.nodeAt(file.file, line)) ?? file;
      edges.push({ source, target: node, name, kind: "references", confidence: "uncertain", line });
    }
    if (node.parent?.kind !== "file") continue;
    for (const { line } of importsFrom(holder, node.file, name))
      edges.push({ source: file, target: node, name, kind: "imports", confidence: "certain", line });
  }
  return edges;
}
