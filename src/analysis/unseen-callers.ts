/** What may run a function that nothing in the project names, so that "no uses" is not taken for dead code. */
import type { Graph } from "../graph/graph.ts";
import { language } from "../languages/registry.ts";
import { lastName } from "../model/expr.ts";
import { outermostLiteral } from "../model/facts.ts";
import type { GraphNode } from "../model/graph.ts";
import { isCallable } from "../model/outline.ts";
import { headerMatches, isNamedLike, namingOf } from "./naming.ts";

async function byBase(graph: Graph, method: GraphNode): Promise<string | undefined> {
  const { neverOverride, override } = namingOf(graph, method.file);
  const bases = headerMatches(graph, method, neverOverride) ? [] : await graph.outsideBases(method, method.name);
  const base = bases.find(({ declares }) => declares) ?? bases.find(({ name }) => name) ?? bases[0];
  const isSure = base?.declares || headerMatches(graph, method, override);
  return base && `it ${isSure ? "overrides" : "may override"} a member of ${base.name ?? "an outside type"}`;
}

/** Whoever gets a literal can call its methods under any name. */
async function byLiteral(graph: Graph, { file, definition }: GraphNode): Promise<string | undefined> {
  const { bindings = [], scopes = [], calls = [], outline } = (await graph.facts([file])).get(file) ?? {};
  const home = bindings.find((each) => outline?.definitions[each.definition ?? -1] === definition)?.scope ?? -1;
  if (scopes[home]?.kind !== "object") return undefined;
  const { context } = outermostLiteral(scopes, home) ?? {};
  if (context?.as === "argument")
    return `its object is passed to ${lastName(calls[context.index]?.callee) ?? "a call"}`;
  return context?.as === "result" ? "its object is returned" : undefined;
}

/** The reason as a clause, or `null` if kerf knows of none. */
export async function unseenCallerOf(graph: Graph, symbol: GraphNode): Promise<string | null> {
  const { kind, name, definition, file } = symbol;
  if (!definition || !isCallable(kind)) return null;
  const { naming, specialMembers, name: languageName } = language(graph.source(file)?.language ?? "");
  if (headerMatches(graph, symbol, naming.foundByName)) return "a framework may find it by its name";
  if (kind !== "method" || name === specialMembers.construct) return null;
  if (isNamedLike(name, naming.implicitMembers)) return `${languageName} itself may call it`;
  const reason = (await byBase(graph, symbol)) ?? (await byLiteral(graph, symbol));
  return reason ?? (isNamedLike(name, naming.customaryMembers) ? "outside code may call it by its name" : null);
}
