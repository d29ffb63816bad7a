/** The edges that each site gives. The whole graph and every lazy answer are made of these. */
import { indexIn, specifierOf, unpackAs, type Expr } from "../model/expr.ts";
import type { Use } from "../model/facts.ts";
import type { Confidence, Edge, EdgeKind, GraphNode } from "../model/graph.ts";
import { isCallable, isType } from "../model/outline.ts";
import { containerOf, ownerValue, placeOfBase, sameType, scopeOfValue, withArity } from "./hierarchy.ts";
import { overriddenBy, satisfies } from "./overrides.ts";
import { bindingOf, bodyOf, nodeOf, type Binding, type ParsedFile, type Scope } from "./parsed-file.ts";
import type { Resolver } from "./resolver.ts";
import { signaturesOf } from "./signatures.ts";
import { WHOLE_MODULE, type Site } from "./sites.ts";
import { distinct, meaningOf, targetsOf } from "./targets.ts";
import { declared, placeAt, type Place, type Value } from "./values.ts";

/** An edge, and whether its site registers the target as an entrypoint. */
export interface SiteEdge extends Edge {
  entry?: boolean;
}

function edge(
  site: Site,
  kind: EdgeKind,
  target: GraphNode | undefined,
  confidence: Confidence = "certain",
  via?: Edge["via"],
): SiteEdge {
  const { source, line } = site;
  const name = site.name === WHOLE_MODULE ? "" : site.name;
  return { source, target, name: name || target?.name || "super", kind, confidence, line, via };
}

function callEdges(r: Resolver, site: Site & { is: "call" }, file: ParsedFile): SiteEdge[] {
  const { targets, unresolved, external, presumed } = targetsOf(r, site.call, file);
  // With conversions and no constructors to choose among, the call of an alias is a cast: `(Offset)(a + b)`.
  const { conversions, overloads } = file.language.traits;
  const kindOf = ({ kind }: Binding): EdgeKind =>
    kind === "type" && conversions && !overloads ? "type_uses" : "calls";
  const edges = targets.map(({ binding, confidence, via }) =>
    edge(site, kindOf(binding), nodeOf(binding), confidence, via),
  );
  if (unresolved && site.name !== WHOLE_MODULE)
    edges.push({ ...edge(site, "calls", undefined, "uncertain"), external, presumed });
  return edges;
}

function isFunctionLike(r: Resolver, binding: Binding): boolean {
  if (isCallable(binding.kind) || binding.kind === "class") return true;
  return binding.kind === "variable" && signaturesOf(r, r.force(declared([binding])), binding.file).length > 0;
}

/** `const list = guarded(async () => { … })` is a handler, whatever the wrapper turns out to give. */
function wrapsFunction({ value, file }: Binding): boolean {
  const args = file.calls.get(indexIn(value, "call"))?.args ?? [];
  return args.some((argument) => file.scopes.get(indexIn(argument, "scope"))?.kind === "function");
}

function useEdges(r: Resolver, site: Site & { is: "use" }, file: ParsedFile): SiteEdge[] {
  const { expr, at, method, called } = site.use;
  const entry = site.use.entry && (site.use.entry === true || file.pathIsIn(site.use.entry));
  const { bindings, inferred } = meaningOf(r, r.reference(expr, placeAt(file, at), method ? "call" : "value"), "value");
  const targets = distinct(
    r,
    bindings.filter((binding) => isFunctionLike(r, binding) || (entry && wrapsFunction(binding))),
  );
  const confidence = targets.length > 1 ? "uncertain" : inferred ? "inferred" : "certain";
  const kind = called ? "calls" : "references";
  return targets.map((binding) => ({ ...edge(site, kind, nodeOf(binding), confidence), entry }));
}

function typesNamed(r: Resolver, expr: Expr, place: Place): Binding[] {
  const generic = unpackAs(expr, "item");
  const named = withArity(r, r.reference(generic ? generic.of : expr, place, "type"), generic?.args.length ?? 0);
  return distinct(
    r,
    meaningOf(r, named, "type").bindings.filter(({ kind }) => isType(kind)),
  ).slice(0, 1);
}

function baseEdges(r: Resolver, site: Site & { is: "base" }): SiteEdge[] {
  const { base, scope } = site;
  const extended = scope.kind === "extension" ? scopeOfValue(ownerValue(r, scope)) : undefined;
  const binding = extended?.file === scope.file ? bindingOf(extended) : undefined;
  const source = (binding && nodeOf(binding)) ?? site.source;
  const targets = typesNamed(r, base.expr, placeOfBase(base, scope));
  return targets
    .filter((target) => !base.mixin || !sameType(r, bodyOf(target), scope))
    .map((target) => {
      const implemented = base.implements || (target.kind === "interface" && source.kind !== "interface");
      return { ...edge(site, implemented ? "implements" : "inherits", nodeOf(target)), source };
    });
}

function methodEdges(r: Resolver, site: Site & { is: "method" }): SiteEdge[] {
  const own = containerOf(r, site.binding);
  const type = own && bindingOf(own);
  return overriddenBy(r, site.binding).flatMap((base) => {
    const wanted = containerOf(r, base) as Scope;
    const implied = own !== undefined && satisfies(r, own, wanted);
    const edges = [edge(site, "overrides", nodeOf(base), implied ? "inferred" : "certain")];
    const [source, target] = [type, bindingOf(wanted)].map((binding) => binding && nodeOf(binding));
    // An edge belongs to its source's file, so only a method beside its type can speak for it.
    if (implied && source && type?.file === site.binding.file)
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
function importedFiles(r: Resolver, expr: Expr, place: Place): { files: readonly ParsedFile[]; last: Value } {
  const { file } = place.scope;
  const member = unpackAs(expr, "member");
  const outer = member && importedFiles(r, member.of, place);
  const isClosed = file.language.traits.namespaces === "closed";
  // Of closed namespaces, an inner one may be in another file than the outer.
  const goesOn = outer?.last.is === "module" || isClosed;
  if (outer?.files.length && !goesOn) return outer;
  const named = r.reference(expr, place, "value");
  // A namespace may be declared in one file and stand in another.
  const pointer =
    named.is === "declared" ? named.bindings.find(({ kind, value }) => kind === "namespace" && value) : undefined;
  const last = pointer ? r.force(declared([pointer])) : named;
  if (last.is === "module") return { files: [last.file], last };
  if (last.is === "type" && !outer) return { files: [last.scope.file], last };
  if (outer?.files.length && !isClosed) return { ...outer, last };
  if (last.is === "declared") return { files: [...new Set(last.bindings.map((binding) => binding.file))], last };
  const [directory] = last.is === "external" && file.modules.directoryNamespaces ? (last.namespaces ?? []) : [];
  return { files: directory === undefined ? [] : r.project.filesIn(directory, file), last };
}

/** The whole of an import's path: `java.util.List`. */
function dotted(expr: Expr): string {
  const member = unpackAs(expr, "member");
  return member ? `${dotted(member.of)}.${member.name}` : (specifierOf(expr) ?? "");
}

function importEdges(r: Resolver, site: Site & { is: "import" }, file: ParsedFile): SiteEdge[] {
  const { expr, at } = site.imported;
  const { files, last } = importedFiles(r, expr, placeAt(file, at));
  const wholesale = last.is === "external" && file.modules.directoryNamespaces;
  if (files.length > 0)
    return files.flatMap((other) => (other === file ? [] : [{ ...edge(site, "imports", other.ownNode), wholesale }]));
  const name = last.is === "external" && last.namespaces ? dotted(expr) : site.name;
  return [
    { ...edge(site, "imports", undefined, "uncertain"), name, external: last.is === "external" && !last.undeclared },
  ];
}

export function edgesOf(r: Resolver, site: Site, file: ParsedFile): SiteEdge[] {
  switch (site.is) {
    case "call":
      return callEdges(r, site, file);
    case "use":
      return useEdges(r, site, file);
    case "import":
      return importEdges(r, site, file);
    case "base":
      return baseEdges(r, site);
    case "method":
      return methodEdges(r, site);
    case "type":
      return typesNamed(r, site.expr, placeAt(file, site.at)).flatMap((binding) =>
        nodeOf(binding) === site.source ? [] : [edge(site, "type_uses", nodeOf(binding))],
      );
  }
}

/** The edges of one use, for a caller that has it as a fact and not as a site. */
export function edgesOfUse(r: Resolver, use: Use, file: ParsedFile): SiteEdge[] {
  return useEdges(r, { is: "use", use, source: file.nodeAt(use.at), name: "", line: use.line }, file);
}

/** Drops repeats: one call or reference per line and target, and one edge of any other kind per source and target. */
export function withoutRepeats<T extends Edge>(edges: readonly T[]): T[] {
  const seen = new Map<GraphNode, Map<GraphNode | string, T[]>>();
  return edges.filter((each) => {
    const byTarget = seen.get(each.source) ?? seen.getOrInsert(each.source, new Map());
    const others = byTarget.get(each.target ?? each.name);
    const repeat = others?.findLast((other) => other.kind === each.kind);
    const perLine = each.kind === "calls" || each.kind === "references";
    if (repeat && (!perLine || (repeat.line === each.line && repeat.confidence === each.confidence))) return false;
    if (others) others.push(each);
    else byTarget.set(each.target ?? each.name, [each]);
    return true;
  });
}
