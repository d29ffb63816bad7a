/** The places in a file that give edges, each with the name that stands there and the node that it belongs to. */
import { lastName, type Base, type Call, type Expr, type Import, type Use } from "../model/facts.ts";
import type { GraphNode } from "../model/graph.ts";
import { declOf, nodeOf, parentOf, type Body, type Decl, type Unit } from "./unit.ts";

export type Site = { source: GraphNode; name: string; line: number } & (
  | { is: "call"; call: Call }
  | { is: "use"; use: Use }
  | { is: "import"; imported: Import }
  | { is: "base"; base: Base; body: Body }
  | { is: "type"; expr: Expr; at: number }
  | { is: "method"; decl: Decl }
);

/** A call that runs as the file loads is the file's, even where a variable keeps its result. */
function callerAt(unit: Unit, at: number): GraphNode {
  const node = unit.nodeAt(at);
  if (node.kind !== "variable" || !node.definition) return node;
  for (
    let body: Body | undefined = unit.bodyAt(at);
    body && body.start >= node.definition.start;
    body = parentOf(body)
  ) {
    if (body.kind === "function") return node;
  }
  return node.parent ?? node;
}

/** Visits the names of types within a written type. */
function visitTypes(expr: Expr | undefined, visit: (named: Expr, name: string) => void): void {
  if (!expr) return;
  if (typeof expr === "string") visit(expr, expr);
  else if (expr[0] === "member") visit(expr, expr[2]);
  else if (expr[0] === "function") {
    for (const parameter of expr[1]) visitTypes(parameter, visit);
    visitTypes(expr[2], visit);
  } else if (expr[0] === "item" || expr[0] === "union" || expr[0] === "tuple" || expr[0] === "list") {
    for (let index = 1; index < expr.length; index++) visitTypes(expr[index] as Expr, visit);
  }
}

export function specifierOf(expr: Expr): string {
  if (typeof expr !== "object" || expr === null) return "";
  return expr[0] === "member" ? specifierOf(expr[1]) : expr[0] === "module" ? expr[1] : "";
}

/** Which sites are wanted. Making only those keeps a question about one name cheap in a large file. */
export interface Choice {
  name?: string;
  /** Whether any site at this offset could be. */
  at?(offset: number): boolean;
  /** `false` when no type can be the answer. */
  types?: boolean;
}

function declarationSites(unit: Unit, choice: Choice, sites: Site[]): void {
  const isNamed = (name: string): boolean => choice.name === undefined || choice.name === name;
  const add = (type: Expr | undefined, at: number, line: number): void => {
    if (!type || choice.types === false || choice.at?.(at) === false) return;
    visitTypes(type, (expr, name) => {
      if (isNamed(name)) sites.push({ is: "type", source: unit.nodeAt(at), name, line, expr, at });
    });
  };
  for (const decl of unit.decls) {
    add(decl.type, decl.at, decl.line);
    const source = decl.kind === "method" && isNamed(decl.name) ? nodeOf(decl) : undefined;
    if (source) sites.push({ is: "method", source, name: decl.name, line: decl.line, decl });
  }
  for (const body of choice.types === false ? [] : unit.bodies) {
    const decl = declOf(body);
    if (decl) add(body.result ?? body.underlying, body.start, decl.line);
    if (body.kind === "object" || !body.bases) continue;
    for (const base of body.bases) {
      const { expr, at, line } = base;
      const name = lastName(expr) ?? "";
      if (isNamed(name)) sites.push({ is: "base", source: unit.nodeAt(body.start), name, line, base, body });
      if (typeof expr === "object" && expr?.[0] === "item") add(["tuple", ...(expr.slice(2) as Expr[])], at, line);
    }
  }
}

export function importSites(unit: Unit): Site[] {
  const source = unit.nodes[0] as GraphNode;
  return unit.facts.imports.map((imported) => ({
    is: "import",
    source,
    name: specifierOf(imported.expr),
    line: imported.line,
    imported,
  }));
}

/** Every site but the imports. A call of `self` or `super` has the empty name. */
export function sitesOf(unit: Unit, choice: Choice = {}): Site[] {
  const sites: Site[] = [];
  const isChosen = (name: string, at: number): boolean =>
    (choice.name === undefined || choice.name === name) && choice.at?.(at) !== false;
  for (const call of unit.facts.calls) {
    const { callee, at, line } = call;
    const name =
      lastName(callee) ??
      (callee?.[0] === "self" || callee?.[0] === "super" || callee?.[0] === "selftype" ? "" : undefined);
    if (name !== undefined && isChosen(name, at))
      sites.push({ is: "call", source: callerAt(unit, at), name, line, call });
  }
  for (const use of unit.facts.uses) {
    const name = lastName(use.expr) ?? "";
    if (isChosen(name, use.at)) sites.push({ is: "use", source: unit.nodeAt(use.at), name, line: use.line, use });
  }
  declarationSites(unit, choice, sites);
  return sites;
}
