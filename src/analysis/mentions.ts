/**
 * Finds the uses of a name that the graph has no edge for: an import of it, and a read or write of a variable.
 *
 * An import is matched by its facts, and is sure. A read is matched as a word, in the files that can see the
 * definition unless the name resolves to something else there, so it may be a comment or an untyped value's field.
 */
import type { Graph } from "../graph/graph.ts";
import { lastName, specifierOf } from "../model/expr.ts";
import type { Facts, Import } from "../model/facts.ts";
import type { Edge, GraphNode } from "../model/graph.ts";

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
