/** Finds the imports and re-exports that still ask a module for a name that it has lost. */
import { holdersOf, importsFrom, importsNaming } from "../../analysis/mentions.ts";
import type { Graph } from "../../graph/graph.ts";
import { language } from "../../languages/registry.ts";
import { lastName } from "../../model/expr.ts";
import type { Facts } from "../../model/facts.ts";
import type { FileChange } from "./files.ts";
import type { Gone } from "./orphans.ts";
import { idOf } from "./pairing.ts";
import type { NewSide, CallSite } from "./sites.ts";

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
  files: readonly FileChange[],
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
        sites.push(side.site({ source: holder.file, line }, { definition, reason, uncertain: false }));
      }
    }
  }
  return sites;
}
