/** What may run a function that nothing in the project names, so that "no uses" is not taken for dead code. */
import type { Graph } from "../graph/graph.ts";
import type { Language } from "../languages/registry.ts";
import { indexIn, lastName } from "../model/expr.ts";
import { outermostLiteral } from "../model/facts.ts";
import { isGuess, type GraphNode } from "../model/graph.ts";
import { isCallable } from "../model/outline.ts";
import { isNamedLike, wordsIn } from "../text/words.ts";
import { headerMatches, languageAt, namingOf } from "./naming.ts";

async function byBase(graph: Graph, method: GraphNode): Promise<string | undefined> {
  const { neverOverride, override } = namingOf(graph, method.file);
  const bases = headerMatches(graph, method, neverOverride) ? [] : await graph.outsideBases(method, method.name);
  const base = bases.find(({ declares }) => declares) ?? bases.find(({ name }) => name) ?? bases[0];
  const isSure = base?.declares || headerMatches(graph, method, override);
  return base && `it ${isSure ? "overrides" : "may override"} a member of ${base.name ?? "an outside type"}`;
}

/** Whoever gets a function, or the literal that it is in, can call it under any name. */
async function byValue(graph: Graph, { file, definition }: GraphNode): Promise<string | undefined> {
  const { bindings = [], scopes = [], calls = [], outline } = (await graph.facts([file])).get(file) ?? {};
  const own = bindings.find((each) => outline?.definitions[each.definition ?? -1] === definition);
  const isKey = scopes[own?.scope ?? -1]?.kind === "object";
  const body = scopes[own?.opens ?? indexIn(own?.value, "scope") ?? -1];
  const { context } = (own && isKey ? outermostLiteral(scopes[own.scope], (each) => scopes[each.parent]) : body) ?? {};
  const subject = isKey ? "its object" : "it";
  if (context?.as === "argument")
    return `${subject} is passed to ${lastName(calls[context.index]?.callee) ?? "a call"}`;
  return context?.as === "result" ? `${subject} is returned` : undefined;
}

/**
 * Where types do not bind, an object can be put in place of one of an unrelated type, whose callers then run its methods.
 * A test's double is meant for that, and so may any type be that has mostly the other's methods.
 */
async function byStandingIn(graph: Graph, { name, parent, file, test }: GraphNode): Promise<string | undefined> {
  const nodes = await graph.nodesIn(graph.textsHolding(name));
  const { construct } = languageAt(graph, file).specialMembers;
  const methods = Map.groupBy(
    nodes.filter((node) => node.kind === "method" && node.name !== construct),
    (node) => node.parent,
  );
  const own = methods.get(parent) ?? [];
  const isLike = (type: GraphNode | undefined): boolean => {
    const names = new Set(methods.get(type)?.map((each) => each.name));
    return own.filter((each) => names.has(each.name)).length * 2 > own.length;
  };
  const others = [...methods]
    .filter(([type]) => type !== parent && ((test && !type?.test) || isLike(type)))
    .flatMap(([, its]) => its.filter((each) => each.name === name));
  const call = (await graph.incoming(others)).find((edge) => edge.kind === "calls" && !isGuess(edge));
  return call && `it may stand in for ${call.target.id}`;
}

function byDecorator({ definition }: GraphNode, { plainDecorators }: Language["naming"]): string | undefined {
  const names =
    plainDecorators === undefined ? [] : (definition?.decorators ?? []).map((text) => text.replace(/\(.*/s, ""));
  const other = names.find((name) => !isNamedLike(wordsIn(name).at(-1) ?? "", plainDecorators));
  return other && `${wordsIn(other).join(".")} may register it`;
}

/** The reason as a clause, or `null` if kerf knows of none. */
export async function unseenCallerOf(graph: Graph, symbol: GraphNode): Promise<string | null> {
  const { kind, name, definition, file } = symbol;
  if (!definition || !isCallable(kind)) return null;
  const { naming, specialMembers, traits, name: languageName } = languageAt(graph, file);
  if (headerMatches(graph, symbol, naming.foundByName)) return "a framework may find it by its name";
  const isMethod = kind === "method" && name !== specialMembers.construct;
  if (isMethod && isNamedLike(name, naming.implicitMembers)) return `${languageName} itself may call it`;
  const reason =
    (isMethod && (await byBase(graph, symbol))) || (await byValue(graph, symbol)) || byDecorator(symbol, naming);
  if (reason || !isMethod) return reason ?? null;
  if (isNamedLike(name, naming.customaryMembers)) return "outside code may call it by its name";
  return (traits.dynamic && (await byStandingIn(graph, symbol))) || null;
}
