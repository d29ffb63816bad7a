/** The edges that one site gives. The whole graph and every lazy answer are both made of these. */
import { indexIn, type Expr } from "../model/facts.ts";
import type { Confidence, Edge, EdgeKind, GraphNode } from "../model/graph.ts";
import { isCallable, isType } from "../model/outline.ts";
import type { Resolver } from "./context.ts";
import { overriddenBy, satisfies } from "./dispatch.ts";
import { bodyOfValue, containerOf, genericTwin, ownerValue, placeOfBase, sameType } from "./hierarchy.ts";
import { signaturesOf } from "./signatures.ts";
import type { Site } from "./sites.ts";
import { distinct, meaningOf, targetsOf } from "./targets.ts";
import { bodyOf, declOf, nodeOf, type Body, type Decl, type Unit } from "./unit.ts";
import { declared, placeAt, type Place, type Value } from "./values.ts";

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
  const plain = typeof expr === "object" && expr?.[0] === "item" ? expr[1] : expr;
  const named = genericTwin(r, r.reference(plain, place, "type"), plain === expr ? 0 : (expr?.length ?? 2) - 2);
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
  const outer = typeof expr === "object" && expr?.[0] === "member" ? importedFiles(r, expr[1], place) : undefined;
  // Of closed namespaces, an inner one may be in another file than the outer.
  const goesOn = outer?.last.is === "module" || unit.language.traits.closedNamespaces;
  if (outer?.files.length && !goesOn) return outer;
  const named = r.reference(expr, place, "value");
  // A namespace may be declared in one file and stand in another.
  const pointer =
    named.is === "declared" ? named.decls.find(({ kind, value }) => kind === "namespace" && value) : undefined;
  const last = pointer ? r.force(declared([pointer])) : named;
  if (last.is === "module") return { files: [last.unit], last };
  if (last.is === "type" && !outer) return { files: [last.body.unit], last };
  if (outer?.files.length && !unit.language.traits.closedNamespaces) return { ...outer, last };
  if (last.is === "declared") return { files: [...new Set(last.decls.map((decl) => decl.unit))], last };
  const [directory] = last.is === "external" && unit.modules.directoryNamespaces ? (last.namespaces ?? []) : [];
  return { files: directory === undefined ? [] : r.project.unitsIn(directory, unit), last };
}

function dotted(expr: Expr): string {
  return typeof expr !== "object" || !expr
    ? ""
    : expr[0] === "member"
      ? `${dotted(expr[1])}.${expr[2]}`
      : String(expr[1]);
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
