/** The second pass, for everything that is not a name: calls, imports, exports, bases, returns and marks. */
import { KerfError } from "../../model/errors.ts";
import { indexIn, lastName, memberChain, moduleExpr, opOf, unpackAs, type Expr } from "../../model/expr.ts";
import { innermost, nearestScope, type Call, type Facts, type Mark } from "../../model/facts.ts";
import type { Match } from "../rules/rule.ts";
import { rangeKey } from "../syntax/syntax.ts";
import { addReturn, basesOf, type Extraction, type Names } from "./bindings.ts";
import { giveContext } from "./contexts.ts";

/** The resolver follows a path by recursion. */
const MAX_PATH_PARTS = 500;

export function readCall({ expressions, facts, lines }: Extraction, match: Match): void {
  const constructs = match.rule.kind === "new";
  const name = match.text("NAME");
  const of = expressions.slot(match, "OF", constructs ? "type" : "value");
  const plain: Expr = name === undefined ? (of ?? null) : of === undefined ? name : ["member", of, name];
  const typeArguments = match.all("TYPE_ARGS").map((node) => expressions.read(node, "type"));
  const callee: Expr = typeArguments.length > 0 ? ["item", plain, ...typeArguments] : plain;
  const named = match.one("NAME") ?? match.one("OF");
  const endsWithName = named && opOf(plain) === "member";
  const line = lines.lineAt(endsWithName ? named.end : (named ?? match.node).start);
  const args: Expr[] = match.declares("ARGS")
    ? match.all("ARGS").map((node) => expressions.passed(node))
    : [["spread"]];
  const own = match.has("keyed") ? innermost(facts.scopes, match.node.start) : -1;
  if (facts.scopes[own]?.start === match.node.start && facts.scopes[own].kind === "object")
    args.unshift(["scope", own]);
  const call: Call = {
    callee,
    args: args.length > 0 ? args : undefined,
    at: match.node.start,
    line,
    constructs: constructs || undefined,
    macro: match.has("macro") || undefined,
    doubtful: match.has("doubtful") || undefined,
    generic: typeArguments.length > 0 || undefined,
  };
  facts.calls.push(call);
  const body = match.one("BODY");
  call.scope = body && indexIn(expressions.known.get(rangeKey(body)), "scope");
  const subtype = call.scope === undefined ? undefined : facts.scopes[call.scope];
  if (subtype) subtype.bases ??= [{ expr: callee, at: call.at, line }];
}

/** `MODULE` is a specifier for the module system; `PATH` is a qualified name, followed from its first part. */
export function readImport({ facts, lines }: Extraction, match: Match): void {
  const specifier = match.text("MODULE");
  const path =
    match
      .text("PATH")
      ?.split(/\s*(?:\.|::|\\)\s*/)
      .filter(Boolean) ?? [];
  if (path.length > MAX_PATH_PARTS)
    throw new KerfError("analysis_failed", `it imports a name of over ${MAX_PATH_PARTS} parts`);
  const first = specifier ?? path.shift() ?? "";
  const name = match.text("NAME");
  const module = moduleExpr(first, match.text("LOADER"));
  const expr = memberChain(module, name === undefined ? path : [...path, name], match.has("qualified"));
  const { start: at } = match.node;
  const line = lines.lineAt(at);
  const index = innermost(facts.scopes, at);
  const scope = facts.scopes[index];
  const root = match.has("own-name") ? "" : specifier === undefined ? first : undefined;
  const alias = match.text("ALIAS") ?? lastName(expr) ?? root;
  facts.imports.push({ expr, at, line });
  if (match.has("exported")) facts.exports.push({ name: alias ?? "*", expr, at });
  else if (match.has("wildcard") && scope) (scope.wildcards ??= []).push({ expr, at });
  else if (match.has("root"))
    facts.bindings.push({ name: first, kind: "import", scope: index, at, line, value: module });
  else if (alias !== undefined)
    facts.bindings.push({ name: alias, kind: "import", scope: index, at, line, value: expr });
}

export function readExports({ expressions, facts }: Extraction, matches: readonly Match[]): void {
  const top = facts.bindings.flatMap((binding, index) => (binding.scope === 0 ? [{ binding, index }] : []));
  top.sort((a, b) => a.binding.at - b.binding.at);
  let next = 0;
  for (const match of matches) {
    const declaration = match.one("DECLARATION");
    const name = match.text("ALIAS");
    if (match.has("wildcard")) {
      (facts.offered ??= []).push(name ?? "");
      continue;
    }
    if (!declaration) {
      const expr = expressions.slot(match, "VALUE", "value") ?? null;
      facts.exports.push({ name: name ?? lastName(expr) ?? "", expr, at: match.node.start });
      continue;
    }
    for (let item = top[next]; item && item.binding.at < declaration.end; item = top[++next]) {
      const { binding, index } = item;
      if (binding.at >= declaration.start)
        facts.exports.push({ name: name ?? binding.name, expr: ["binding", index], at: binding.at });
    }
  }
}

export function readBase(extraction: Extraction, match: Match): void {
  const { scopes } = extraction.facts;
  const index = nearestScope(scopes, innermost(scopes, match.node.start), ({ kind }) => kind !== "block");
  const scope = scopes[index];
  if (!scope || scope.kind === "file" || scope.kind === "function") return;
  const { start: at } = match.node;
  const constant =
    match.constant("TYPE") === undefined ? undefined : extraction.expressions.slot(match, "TYPE", "type");
  const bases = constant
    ? [{ expr: constant, at, line: extraction.lines.lineAt(at) }]
    : basesOf(extraction, match.all("TYPE"), false);
  for (const { expr } of bases) giveContext(extraction.facts, unpackAs(expr, "typeof")?.of, { as: "spread", index });
  const mixin = (["static", "overriding", "mixin"] as const).find((flag) => match.has(flag));
  // The last mixin is searched first, but of several that are named together, the first.
  if (mixin) scope.bases = [...bases.map((base) => ({ ...base, mixin })), ...(scope.bases ?? [])];
  else scope.bases = [...(scope.bases ?? []), ...bases];
}

export function readReturn(extraction: Extraction, match: Match): void {
  const { scopes } = extraction.facts;
  const value = match.one("VALUE");
  // A returned function starts where the match does when the match is the value itself.
  const around = nearestScope(
    scopes,
    innermost(scopes, match.node.start),
    ({ kind, start }) => kind === "function" && start < match.node.start,
  );
  if (value && around >= 0) addReturn(extraction, value, around);
}

/** `VALUE` is a name used as a value; `OF` and `NAME` are a reference to a method. */
export function readUse({ expressions, lines }: Extraction, match: Match): void {
  for (const node of match.all("VALUE")) expressions.passed(node);
  if (!match.one("NAME") && match.constant("NAME") === undefined) return;
  const of = expressions.slot(match, "OF", "value");
  const { start: at } = match.node;
  const text = match.text("NAME") ?? "";
  expressions.uses.set(at, {
    expr: of === undefined ? text : ["member", of, text],
    at,
    line: lines.lineAt((match.one("NAME") ?? match.node).start),
    method: true,
    ...(match.has("called") && { called: true }),
  });
}

/** Runs once all uses are read. */
export function placeMethodUses({ expressions: { uses } }: Extraction, calls: readonly Match[]): void {
  if (!uses.values().some(({ method }) => method)) return;
  for (const [index, call] of calls.entries()) {
    for (const [position, { start }] of call.all("ARGS").entries()) {
      const use = uses.get(start);
      if (use?.method) use.argument = [index, position];
    }
  }
}

/** The definitions of this file that a bare name means at an offset. */
function definitionsNamed({ scopes }: Facts, names: Names, name: string, at: number): number[] {
  for (let scope = innermost(scopes, at); scope >= 0; scope = scopes[scope]?.parent ?? -1) {
    const bound = names[scope]?.get(name);
    if (bound) return bound.flatMap(({ definition }) => definition ?? []);
  }
  return [];
}

/**
 * Marks the definition around the match, or with `HANDLER`, whatever those names turn out to mean. Only its own file can
 * make a definition a test, since that is known before any name is resolved.
 */
export function readMark({ expressions, facts }: Extraction, match: Match, as: Mark["as"], names: Names): void {
  const { files } = match.rule.spec;
  if (!match.declares("HANDLER")) {
    const at = (match.one("NAME") ?? match.node).start;
    facts.marks.push({ definition: innermost(facts.outline.definitions, at), as, files });
  }
  for (const handler of match.all("HANDLER")) {
    const expr = expressions.passed(handler);
    const use = expressions.uses.get(handler.start);
    if (as === "test") {
      const definitions = typeof expr === "string" ? definitionsNamed(facts, names, expr, handler.start) : [];
      for (const definition of definitions) facts.marks.push({ definition, as, files });
    } else if (use && (use.method || typeof expr === "string" || opOf(expr) === "member")) use.entry = files ?? true;
  }
}
