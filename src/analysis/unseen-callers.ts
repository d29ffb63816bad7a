/** What may run a function that nothing in the project names, so that "no uses" is not taken for dead code. */
import type { Graph } from "../graph/graph.ts";
import { language, type Language } from "../languages/registry.ts";
import { indexIn, lastName } from "../model/expr.ts";
import { outermostLiteral } from "../model/facts.ts";
import type { GraphNode } from "../model/graph.ts";
import { isCallable } from "../model/outline.ts";
import { wordsIn } from "../text/words.ts";
import { headerMatches, isNamedLike, namingOf } from "./naming.ts";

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
  const { context } = (own && isKey ? outermostLiteral(scopes, own.scope) : body) ?? {};
  const subject = isKey ? "its object" : "it";
  if (context?.as === "argument")
    return `${subject} is passed to ${lastName(calls[context.index]?.callee) ?? "a call"}`;
  return context?.as === "result" ? `${subject} is returned` : undefined;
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
  const { naming, specialMembers, name: languageName } = language(graph.source(file)?.language ?? "");
  if (headerMatches(graph, symbol, naming.foundByName)) return "a framework may find it by its name";
  const isMethod = kind === "method" && name !== specialMembers.construct;
  if (isMethod && isNamedLike(name, naming.implicitMembers)) return `${languageName} itself may call it`;
  const reason =
    (isMethod && (await byBase(graph, symbol))) || (await byValue(graph, symbol)) || byDecorator(symbol, naming);
  return (
    reason ?? (isMethod && isNamedLike(name, naming.customaryMembers) ? "outside code may call it by its name" : null)
  );
}
