/** The places in a file that give edges, and the edges that each gives. The whole graph and every lazy answer are made of these. */
import { indexIn, lastName, opOf, specifierOf, typesWithin, unpack, unpackAs, type Expr } from "../model/expr.ts";
import type { Base, Call, Import, Use } from "../model/facts.ts";
import type { Confidence, Edge, EdgeKind, GraphNode } from "../model/graph.ts";
import { isCallable, isType } from "../model/outline.ts";
import { bodyOfValue, containerOf, ownerValue, placeOfBase, sameType, withArity } from "./hierarchy.ts";
import { overriddenBy, satisfies } from "./members.ts";
import type { Resolver } from "./resolver.ts";
import { signaturesOf } from "./signatures.ts";
import { distinct, meaningOf, targetsOf } from "./targets.ts";
import { bodyOf, declOf, nodeOf, parentOf, type Body, type Decl, type Unit } from "./unit.ts";
import { declared, placeAt, type Place, type Value } from "./values.ts";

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
  const parts = unpack(expr);
  if (parts.op === "name" || parts.op === "member") return visit(expr ?? null, parts.name);
  if (parts.op === "item") visitTypes(parts.of, visit);
  for (const inner of typesWithin(expr)) visitTypes(inner, visit);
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
      if (opOf(expr) === "item") add(["tuple", ...typesWithin(expr)], at, line);
    }
  }
}

export function importSites(unit: Unit): Site[] {
  const source = unit.nodes[0] as GraphNode;
  return unit.facts.imports.map((imported) => ({
    is: "import",
    source,
    name: specifierOf(imported.expr) ?? "",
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
    const name = lastName(callee) ?? (["self", "super", "selftype"].includes(opOf(callee)) ? "" : undefined);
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

/** An edge, and whether its site registers the target as an entrypoint. */
export interface SiteEdge extends Edge {
  entry?: boolean;
}

function edge(site: Site, kind: EdgeKind, target: GraphNode | undefined, confidence: Confidence = "certain"): SiteEdge {
  return { source: site.source, target, name: site.name || target?.name || "super", kind, confidence, line: site.line };
}

function callEdges(r: Resolver, site: Site & { is: "call" }, unit: Unit): SiteEdge[] {
  const { targets, unresolved, external } = targetsOf(r, site.call, unit);
  const edges = targets.map(({ decl, confidence }) => edge(site, "calls", nodeOf(decl), confidence));
  if (unresolved) edges.push({ ...edge(site, "calls", undefined, "uncertain"), external });
  return edges;
}

function isFunctionLike(r: Resolver, decl: Decl): boolean {
  if (isCallable(decl.kind) || decl.kind === "class") return true;
  return decl.kind === "variable" && signaturesOf(r, r.force(declared([decl])), decl.unit).length > 0;
}

/** `const list = guarded(async () => { … })` is a handler, whatever the wrapper turns out to give. */
function wrapsFunction({ value, unit }: Decl): boolean {
  const args = unit.facts.calls[indexIn(value, "call") ?? -1]?.args ?? [];
  return args.some((argument) => unit.bodies[indexIn(argument, "scope") ?? -1]?.kind === "function");
}

function useEdges(r: Resolver, site: Site & { is: "use" }, unit: Unit): SiteEdge[] {
  const { expr, at, method } = site.use;
  const entry = site.use.entry && (site.use.entry === true || unit.pathIsIn(site.use.entry));
  const { decls, inferred } = meaningOf(r, r.reference(expr, placeAt(unit, at), method ? "call" : "value"), "value");
  const targets = distinct(
    r,
    decls.filter((decl) => isFunctionLike(r, decl) || (entry && wrapsFunction(decl))),
  );
  const confidence = targets.length > 1 ? "uncertain" : inferred ? "inferred" : "certain";
  return targets.map((decl) => ({ ...edge(site, "references", nodeOf(decl), confidence), entry }));
}

function typesNamed(r: Resolver, expr: Expr, place: Place): Decl[] {
  const generic = unpackAs(expr, "item");
  const named = withArity(r, r.reference(generic ? generic.of : expr, place, "type"), generic?.args.length ?? 0);
  return distinct(
    r,
    meaningOf(r, named, "type").decls.filter(({ kind }) => isType(kind)),
  ).slice(0, 1);
}

function baseEdges(r: Resolver, site: Site & { is: "base" }): SiteEdge[] {
  const { base, body } = site;
  const extended = body.kind === "extension" ? bodyOfValue(ownerValue(r, body)) : undefined;
  const decl = extended?.unit === body.unit ? declOf(extended) : undefined;
  const source = (decl && nodeOf(decl)) ?? site.source;
  const targets = typesNamed(r, base.expr, placeOfBase(base, body));
  return targets
    .filter((target) => !base.mixin || !sameType(r, bodyOf(target), body))
    .map((target) => {
      const implemented = base.implements || (target.kind === "interface" && source.kind !== "interface");
      return { ...edge(site, implemented ? "implements" : "inherits", nodeOf(target)), source };
    });
}

function methodEdges(r: Resolver, site: Site & { is: "method" }): SiteEdge[] {
  const own = containerOf(r, site.decl);
  const type = own && declOf(own);
  return overriddenBy(r, site.decl).flatMap((base) => {
    const wanted = containerOf(r, base) as Body;
    const implied = own !== undefined && satisfies(r, own, wanted);
    const edges = [edge(site, "overrides", nodeOf(base), implied ? "inferred" : "certain")];
    const [source, target] = [type, declOf(wanted)].map((decl) => decl && nodeOf(decl));
    // An edge belongs to its source's file, so only a method beside its type can speak for it.
    if (implied && source && type?.unit === site.decl.unit)
      edges.push({
        source,
        target,
        name: target?.name ?? "",
        kind: "implements",
        confidence: "inferred",
        line: type.line,
      });
    return edges;
  });
}

/** The files that an import depends on: the last module on its path, or the file of the definition that it ends at. */
function importedFiles(r: Resolver, expr: Expr, place: Place): { files: readonly Unit[]; last: Value } {
  const { unit } = place.body;
  const member = unpackAs(expr, "member");
  const outer = member && importedFiles(r, member.of, place);
  const isClosed = unit.language.traits.namespaces === "closed";
  // Of closed namespaces, an inner one may be in another file than the outer.
  const goesOn = outer?.last.is === "module" || isClosed;
  if (outer?.files.length && !goesOn) return outer;
  const named = r.reference(expr, place, "value");
  // A namespace may be declared in one file and stand in another.
  const pointer =
    named.is === "declared" ? named.decls.find(({ kind, value }) => kind === "namespace" && value) : undefined;
  const last = pointer ? r.force(declared([pointer])) : named;
  if (last.is === "module") return { files: [last.unit], last };
  if (last.is === "type" && !outer) return { files: [last.body.unit], last };
  if (outer?.files.length && !isClosed) return { ...outer, last };
  if (last.is === "declared") return { files: [...new Set(last.decls.map((decl) => decl.unit))], last };
  const [directory] = last.is === "external" && unit.modules.directoryNamespaces ? (last.namespaces ?? []) : [];
  return { files: directory === undefined ? [] : r.project.unitsIn(directory, unit), last };
}

/** The whole of an import's path: `java.util.List`. */
function dotted(expr: Expr): string {
  const member = unpackAs(expr, "member");
  return member ? `${dotted(member.of)}.${member.name}` : (specifierOf(expr) ?? "");
}

function importEdges(r: Resolver, site: Site & { is: "import" }, unit: Unit): SiteEdge[] {
  const { expr, at } = site.imported;
  const { files, last } = importedFiles(r, expr, placeAt(unit, at));
  if (files.length > 0)
    return files.filter((file) => file !== unit).map((file) => edge(site, "imports", file.nodes[0]));
  const name = last.is === "external" && last.namespaces ? dotted(expr) : site.name;
  return [{ ...edge(site, "imports", undefined, "uncertain"), name, external: last.is === "external" }];
}

export function edgesOf(r: Resolver, site: Site, unit: Unit): SiteEdge[] {
  switch (site.is) {
    case "call":
      return callEdges(r, site, unit);
    case "use":
      return useEdges(r, site, unit);
    case "import":
      return importEdges(r, site, unit);
    case "base":
      return baseEdges(r, site);
    case "method":
      return methodEdges(r, site);
    case "type":
      return typesNamed(r, site.expr, placeAt(unit, site.at)).flatMap((decl) =>
        nodeOf(decl) === site.source ? [] : [edge(site, "type_uses", nodeOf(decl))],
      );
  }
}

/** Drops repeats: one call or reference per line and target, and one edge of any other kind per source and target. */
export function withoutRepeats<T extends Edge>(edges: readonly T[]): T[] {
  const seen = new Map<GraphNode, Map<GraphNode | string, T[]>>();
  return edges.filter((each) => {
    const perLine = each.kind === "calls" || each.kind === "references";
    const others = seen
      .getOrInsertComputed(each.source, () => new Map())
      .getOrInsert(each.target ?? each.name, []) as T[];
    const repeat = others.findLast((other) => other.kind === each.kind);
    if (repeat && (!perLine || (repeat.line === each.line && repeat.confidence === each.confidence))) return false;
    others.push(each);
    return true;
  });
}
