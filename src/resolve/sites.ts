/** The places in a file that give edges. */
import { lastName, opOf, specifierOf, typesWithin, unpack, type Expr } from "../model/expr.ts";
import type { Base, Call, Import, Use } from "../model/facts.ts";
import type { GraphNode } from "../model/graph.ts";
import { bindingOf, nodeOf, parentOf, type Binding, type ParsedFile, type Scope } from "./parsed-file.ts";

export type Site = { source: GraphNode; name: string; line: number } & (
  | { is: "call"; call: Call }
  | { is: "use"; use: Use }
  | { is: "import"; imported: Import }
  | { is: "base"; base: Base; scope: Scope }
  | { is: "type"; expr: Expr; at: number }
  | { is: "method"; binding: Binding }
);

/** A call that runs as the file loads is the file's, even where a variable keeps its result. */
export function callerAt(file: ParsedFile, at: number): GraphNode {
  const node = file.nodeAt(at);
  if (node.kind !== "variable" || !node.definition) return node;
  for (
    let scope: Scope | undefined = file.scopeAt(at);
    scope && scope.start >= node.definition.start;
    scope = parentOf(scope)
  ) {
    if (scope.kind === "function") return node;
  }
  return node.parent ?? node;
}

/** Visits the names of types within a written type. */
function visitTypes(expr: Expr | undefined, visit: (named: Expr, name: string) => void): void {
  if (typeof expr === "string") return visit(expr, expr);
  const parts = unpack(expr);
  if (parts.op === "member") return visit(expr ?? null, parts.name);
  if (parts.op === "item") visitTypes(parts.of, visit);
  for (const inner of typesWithin(expr)) visitTypes(inner, visit);
}

/** The name of a site that calls a module itself, as `require("./run")()` does. */
export const WHOLE_MODULE = "=";
const UNNAMED_CALLEES: Partial<Record<string, string>> = { self: "", super: "", selftype: "", module: WHOLE_MODULE };

/** Which sites are wanted. Making only those keeps a question about one name cheap in a large file. */
export interface SiteFilter {
  name?: string;
  /** Whether any site at this offset could be. */
  at?(this: void, offset: number): boolean;
  /** `false` when no type can be the answer. */
  types?: boolean;
}

/** With more nodes than this, testing each site against them costs more than making it. */
const MAX_SPANS = 16;

/** A test that passes at least the offsets within some nodes of a file, if there are few enough for that to pay. */
export function withinAny(nodes: ReadonlySet<GraphNode> | undefined): SiteFilter["at"] {
  if (!nodes || nodes.size > MAX_SPANS) return undefined;
  const spans = [...nodes].map(({ definition }) => definition ?? { start: 0, end: Infinity });
  return (offset) => spans.some(({ start, end }) => start <= offset && offset <= end);
}

// Each of the next four gives the records whose sites may be chosen, and spares unpacking most of the others.

function callsFor({ calls }: ParsedFile, { name, at }: SiteFilter): readonly Call[] {
  if (name === undefined) return at ? calls.where("at", at) : calls.all();
  const ops = Object.keys(UNNAMED_CALLEES).filter((op) => UNNAMED_CALLEES[op] === name);
  return calls.mentioning([name, ...ops], ["callee"]);
}

function usesFor({ uses }: ParsedFile, { name, at }: SiteFilter): readonly Use[] {
  if (name === undefined) return at ? uses.where("at", at) : uses.all();
  return name === "" ? uses.where("expr", (expr) => !lastName(expr)) : uses.mentioning([name], ["expr"]);
}

function bindingsFor({ bindings }: ParsedFile, { name, at, types = true }: SiteFilter): readonly Binding[] {
  if (name !== undefined) return bindings.mentioning([name], types ? ["name", "type"] : ["name"]);
  if (!at) return bindings.all();
  const offsets = bindings.column("at");
  return bindings.where("kind", (kind, row) => kind === "method" || at(offsets.at(row)));
}

function scopesFor({ scopes }: ParsedFile, { name, at, types = true }: SiteFilter): readonly Scope[] {
  if (!types) return [];
  if (name === "") return scopes.where("bases", Boolean);
  if (name !== undefined) return scopes.mentioning([name], ["result", "underlying", "bases"]);
  if (!at) return scopes.all();
  const starts = scopes.column("start");
  return scopes.where("bases", (bases, row) => bases !== undefined || at(starts.at(row)));
}

function declarationSites(file: ParsedFile, choice: SiteFilter, sites: Site[]): void {
  const isNamed = (name: string): boolean => choice.name === undefined || choice.name === name;
  const add = (type: Expr | undefined, at: number, line: number): void => {
    if (!type || choice.types === false || choice.at?.(at) === false) return;
    visitTypes(type, (expr, name) => {
      if (isNamed(name)) sites.push({ is: "type", source: file.nodeAt(at), name, line, expr, at });
    });
  };
  for (const binding of bindingsFor(file, choice)) {
    add(binding.type, binding.at, binding.line);
    const source = binding.kind === "method" && isNamed(binding.name) ? nodeOf(binding) : undefined;
    if (source) sites.push({ is: "method", source, name: binding.name, line: binding.line, binding });
  }
  for (const scope of scopesFor(file, choice)) {
    const binding = bindingOf(scope);
    if (binding) add(scope.result ?? scope.underlying, scope.start, binding.line);
    if (scope.kind === "object" || !scope.bases) continue;
    for (const base of scope.bases) {
      const { expr, at, line } = base;
      const name = lastName(expr) ?? "";
      if (isNamed(name)) sites.push({ is: "base", source: file.nodeAt(scope.start), name, line, base, scope });
      if (opOf(expr) === "item") add(["tuple", ...typesWithin(expr)], at, line);
    }
  }
}

export function importSites(file: ParsedFile): Site[] {
  const source = file.ownNode;
  return file.facts.imports.map((imported) => ({
    is: "import",
    source,
    name: specifierOf(imported.expr) ?? "",
    line: imported.line,
    imported,
  }));
}

/** Every site but the imports. A call of `self` or `super` has the empty name. */
export function sitesOf(file: ParsedFile, choice: SiteFilter = {}): Site[] {
  const sites: Site[] = [];
  const isChosen = (name: string, at: number): boolean =>
    (choice.name === undefined || choice.name === name) && choice.at?.(at) !== false;
  for (const call of callsFor(file, choice)) {
    const { callee, at, line } = call;
    const name = lastName(callee) ?? UNNAMED_CALLEES[opOf(callee)];
    if (name !== undefined && isChosen(name, at))
      sites.push({ is: "call", source: callerAt(file, at), name, line, call });
  }
  for (const use of usesFor(file, choice)) {
    const name = lastName(use.expr) ?? "";
    if (isChosen(name, use.at)) sites.push({ is: "use", source: file.nodeAt(use.at), name, line: use.line, use });
  }
  declarationSites(file, choice, sites);
  return sites;
}
