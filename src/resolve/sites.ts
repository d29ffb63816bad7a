/** The places in a file that give edges, each with the name that stands there and the node that it belongs to. */
import { lastName, type Base, type Call, type Expr, type Import, type Use } from "../core/facts.ts";
import type { GraphNode } from "../core/graph.ts";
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

/** The names of types within a written type. */
function namedTypes(expr: Expr | undefined, found: Expr[]): Expr[] {
  if (typeof expr === "string" || expr?.[0] === "member") found.push(expr);
  else if (expr?.[0] === "function") for (const part of [...expr[1], expr[2]]) namedTypes(part, found);
  else if (expr?.[0] === "item" || expr?.[0] === "union" || expr?.[0] === "tuple" || expr?.[0] === "list") {
    for (let index = 1; index < expr.length; index++) namedTypes(expr[index] as Expr, found);
  }
  return found;
}

export function specifierOf(expr: Expr): string {
  if (typeof expr !== "object" || expr === null) return "";
  return expr[0] === "member" ? specifierOf(expr[1]) : expr[0] === "module" ? expr[1] : "";
}

function typeSites(unit: Unit, sites: Site[]): void {
  const add = (type: Expr | undefined, at: number, line: number): void => {
    if (!type) return;
    const source = unit.nodeAt(at);
    for (const expr of namedTypes(type, []))
      sites.push({ is: "type", source, name: lastName(expr) ?? "", line, expr, at });
  };
  for (const decl of unit.decls) {
    add(decl.type, decl.at, decl.line);
    const source = decl.kind === "method" ? nodeOf(decl) : undefined;
    if (source) sites.push({ is: "method", source, name: decl.name, line: decl.line, decl });
  }
  for (const body of unit.bodies) {
    const decl = declOf(body);
    if (decl) add(body.result ?? body.underlying, body.start, decl.line);
    for (const base of body.kind === "object" ? [] : (body.bases ?? [])) {
      sites.push({
        is: "base",
        source: unit.nodeAt(body.start),
        name: lastName(base.expr) ?? "",
        line: base.line,
        base,
        body,
      });
      if (typeof base.expr === "object" && base.expr?.[0] === "item")
        add(["tuple", ...(base.expr.slice(2) as Expr[])], base.at, base.line);
    }
  }
}

/** In order of their lines. */
export function sitesOf(unit: Unit): Site[] {
  const { calls, uses, imports } = unit.facts;
  const file = unit.nodes[0] as GraphNode;
  const sites: Site[] = imports.map((imported) => ({
    is: "import",
    source: file,
    name: specifierOf(imported.expr),
    line: imported.line,
    imported,
  }));
  for (const call of calls) {
    const { callee } = call;
    const name =
      lastName(callee) ??
      (callee?.[0] === "self" || callee?.[0] === "super" || callee?.[0] === "selftype" ? "" : undefined);
    if (name !== undefined) sites.push({ is: "call", source: callerAt(unit, call.at), name, line: call.line, call });
  }
  for (const use of uses)
    sites.push({ is: "use", source: unit.nodeAt(use.at), name: lastName(use.expr) ?? "", line: use.line, use });
  typeSites(unit, sites);
  return sites.sort((a, b) => a.line - b.line);
}
