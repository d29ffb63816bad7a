/** Edges by where they start and where they end. */
import type { Sources } from "../index/sources.ts";
import { directoryOf, nameOf } from "../languages/modules/system.ts";
import { indexIn, lastName, opOf, type Expr } from "../model/expr.ts";
import type { Export } from "../model/facts.ts";
import { isResolved, type Edge, type GraphNode, type ResolvedEdge } from "../model/graph.ts";
import { isType } from "../model/outline.ts";
import { edgesOf, importSites, sitesOf, withoutRepeats, type Site, type SiteEdge } from "../resolve/edges.ts";
import { containerOf } from "../resolve/hierarchy.ts";
import { Resolver } from "../resolve/resolver.ts";
import { isAlias, meaningOf } from "../resolve/targets.ts";
import { bodyOf, declOf, isLocal, nodeOf, type Decl, type Unit } from "../resolve/unit.ts";
import { declared, placeAt, type Value } from "../resolve/values.ts";
import { compareText } from "../text/text.ts";
import type { Units } from "./loader.ts";

/** Another name that a file gives to something. */
interface Alias {
  name: string;
  /** Other files can use it too. */
  shared: boolean;
  meaning(): Value;
}

/** Stands for the sites of one name in a file. */
interface Lead {
  name: string;
  /** Written types count too. */
  types: boolean;
}

/** The key of aliases for a whole module. Those for the enclosing type, like calls of `super`, have the empty key. */
const WHOLE_MODULE = "=";

const SCANS_BEFORE_INDEX = 6;
/** With more nodes than this, testing each site against them costs more than making it. */
const MOST_SPANS = 16;

function aliasKey(expr: Expr | undefined, unit: Unit): string {
  const bound = indexIn(expr, "binding") ?? unit.bodies[indexIn(expr, "scope") ?? -1]?.binding;
  if (bound !== undefined) return unit.decls[bound]?.name ?? "";
  return lastName(expr) ?? (opOf(expr) === "module" ? WHOLE_MODULE : "");
}

function contains(node: GraphNode): ResolvedEdge[] {
  const line = node.definition?.declarationLine ?? 1;
  return node.parent
    ? [{ source: node.parent, target: node, name: node.name, kind: "contains", confidence: "certain", line }]
    : [];
}

export class EdgeIndex {
  readonly resolver: Resolver;
  readonly #units: Units;
  readonly #sources: Sources;
  /** For a file that has been asked about many names, its sites by name; until then, how often it was asked. */
  readonly #sites = new Map<Unit, number | Map<string, Site[]>>();
  readonly #aliases = new Map<Unit, Map<string, (Decl | Export)[]>>();
  readonly #bindings = new Map<Unit, Map<GraphNode | undefined, Decl[]>>();
  #resolved = { round: 0, leads: new Map<Unit, Map<string, Map<GraphNode | undefined, SiteEdge[]>>>() };

  constructor(units: Units, sources: Sources) {
    this.#units = units;
    this.#sources = sources;
    this.resolver = new Resolver(units, units.memo);
  }

  #named(unit: Unit, name: string, types: boolean): readonly Site[] {
    let known = this.#sites.get(unit) ?? 0;
    if (typeof known === "number") {
      this.#sites.set(
        unit,
        (known = known < SCANS_BEFORE_INDEX ? known + 1 : Map.groupBy(sitesOf(unit), (site) => site.name)),
      );
    }
    return typeof known === "number" ? sitesOf(unit, { name, types }) : (known.get(name) ?? []);
  }

  #edges(sites: readonly Site[], unit: Unit): SiteEdge[] {
    const edges: SiteEdge[] = [];
    for (const site of sites.toSorted((a, b) => a.line - b.line))
      for (const edge of edgesOf(this.resolver, site, unit)) edges.push(edge);
    return edges;
  }

  /** Every edge that starts in a file; with `from`, only those that start at these nodes. */
  outgoing(unit: Unit, from?: ReadonlySet<GraphNode>): Edge[] {
    // A type's bases and interfaces may be stated away from the type itself.
    const aboutTypes = from && unit.nodes.some((node) => from.has(node) && isType(node.kind));
    const wanted = (site: Site): boolean =>
      !from ||
      from.has(site.source) ||
      (aboutTypes === true &&
        (site.is === "base"
          ? site.body.kind === "extension"
          : site.is === "method" && unit.hooks.satisfies !== undefined));
    const spans = [...(from ?? [])].map(({ definition }) => definition ?? { start: 0, end: Infinity });
    const at =
      from && spans.length <= MOST_SPANS
        ? (offset: number): boolean => spans.some(({ start, end }) => start <= offset && offset <= end)
        : undefined;
    const sites = [...importSites(unit), ...sitesOf(unit, { at })].filter(wanted);
    const members = from ? unit.nodes.filter(({ parent }) => parent && from.has(parent)) : unit.nodes;
    const edges = [...members.flatMap(contains), ...withoutRepeats(this.#edges(sites, unit))];
    return from ? edges.filter(({ source }) => from.has(source)) : edges;
  }

  #aliasesOf(unit: Unit, name: string): Alias[] {
    const byKey = this.#aliases.getOrInsertComputed(unit, () => {
      const decls = unit.decls.filter(({ value, position }) => isAlias(value) && position === undefined);
      const exports = unit.facts.exports.filter((each) => each.name !== "*");
      return Map.groupBy([...decls, ...exports], (each) => aliasKey("expr" in each ? each.expr : each.value, unit));
    });
    const sealed = unit.language.traits.visibility !== "file";
    return (byKey.get(name) ?? []).map((each) =>
      "expr" in each
        ? {
            name: each.name,
            shared: true,
            meaning: () => this.resolver.reference(each.expr, placeAt(unit, each.at), "value"),
          }
        : {
            name: each.name,
            shared: !isLocal(each) && !(sealed && each.scope === 0 && each.definition === undefined),
            meaning: () => declared([each]),
          },
    );
  }

  /** The files that may import this one. */
  #importers({ path, modules, language, nodes }: Unit): string[] {
    const stem = nameOf(path).replace(/\..*/, "");
    const directory = directoryOf(path);
    const own =
      language.traits.visibility === "namespace" && !modules.directoryNamespaces
        ? nodes
            .filter((node) => node.parent?.kind === "file" || node.parent?.kind === "namespace")
            .map(({ name }) => name)
        : [];
    const words = [...(modules.mentions?.(path) ?? [stem, nameOf(directory)]), ...own];
    const standsForFolder = modules.resolve(".", path);
    const below = typeof standsForFolder === "object" && "file" in standsForFolder && standsForFolder.file === path;
    const nearby = below
      ? this.#sources.paths.filter(
          (other) =>
            (directory === "" || other.startsWith(`${directory}/`)) &&
            /\.["'/ ]/.test(this.#sources.file(other)?.text ?? ""),
        )
      : [];
    return [...new Set([...words.flatMap((word) => this.#sources.holding(word)), ...nearby])];
  }

  /** The sites that might lead to a definition: those with its name, or with any name that it is given. */
  #leadsToward(decls: readonly Decl[], home: Unit): Map<Unit, Lead[]> {
    const goals = new Set(decls.map(nodeOf));
    const types = decls.some(({ kind }) => isType(kind));
    const found = new Map<Unit, Lead[]>();
    const visited = new Map<Unit, Set<string>>();
    const searched = new Set<string>();
    // A chain of aliases may be longer than the stack is deep.
    const pending: [Unit, string][] = [];
    const leadsThere = ({ meaning }: Alias): boolean =>
      (["call", "value", "type"] as const).some((want) =>
        meaningOf(this.resolver, meaning(), want).decls.some((decl) => goals.has(nodeOf(decl))),
      );
    const visit = (unit: Unit, name: string): void => {
      const names = visited.getOrInsertComputed(unit, () => new Set());
      if (names.has(name) || unit.language.family !== home.language.family) return;
      names.add(name);
      found.getOrInsertComputed(unit, () => []).push({ name, types });
      for (const alias of this.#aliasesOf(unit, name)) {
        const byModule =
          alias.shared &&
          unit.language.traits.visibility === "exports" &&
          (alias.name === "default" || alias.name === WHOLE_MODULE);
        if ((!byModule && searched.has(alias.name)) || !leadsThere(alias)) continue;
        if (byModule)
          for (const importer of this.#units.units(this.#importers(unit)))
            for (const key of ["default", WHOLE_MODULE]) pending.push([importer, key]);
        else if (alias.shared) search(alias.name);
        else pending.push([unit, alias.name]);
      }
      if (types) pending.push([unit, ""]);
    };
    const search = (name: string): void => {
      searched.add(name);
      for (const unit of this.#units.naming(name)) pending.push([unit, name]);
    };
    for (const decl of decls) {
      // A local function leaves its file only under an alias, and the default export only through its module.
      const confined = (isLocal(decl) && decl.kind !== "method") || decl.name === "default";
      if (!confined && !searched.has(decl.name)) search(decl.name);
      pending.push([decl.unit, decl.name]);
    }
    for (const [unit, name] of pending) visit(unit, name);
    return found;
  }

  /** The bindings under whose names a node is reached: its own, its type's if it constructs, its methods' if they imply it. */
  #namesOf(node: GraphNode, unit: Unit): Decl[] {
    // A method may be no more than a second name for another's body.
    const standing = (decl: Decl): Decl => {
      const body = decl.kind === "method" && decl.definition === undefined ? bodyOf(decl) : undefined;
      return (body && declOf(body)) ?? decl;
    };
    const byNode = this.#bindings.getOrInsertComputed(unit, () =>
      Map.groupBy(unit.decls, (decl) => nodeOf(standing(decl))),
    );
    return (byNode.get(node) ?? []).flatMap((decl) => {
      const container = decl.kind === "method" ? containerOf(this.resolver, decl) : undefined;
      const type = container && declOf(container);
      const body = unit.hooks.satisfies && decl.kind === "interface" ? bodyOf(decl) : undefined;
      return [
        decl,
        ...(type && (decl.constructs || type.name === decl.name) ? [type] : []),
        ...(body ? unit.membersOf(body.index) : []),
      ];
    });
  }

  /** The edges of a lead that end at a node. Namesakes share their leads, so each lead is resolved once for all. */
  #ending(node: GraphNode, unit: Unit, { name, types }: Lead, registering: boolean): readonly SiteEdge[] {
    if (this.#resolved.round !== this.#units.round) this.#resolved = { round: this.#units.round, leads: new Map() };
    const leads = this.#resolved.leads.getOrInsertComputed(unit, () => new Map());
    const byTarget = leads.getOrInsertComputed(`${registering} ${types} ${name}`, () => {
      const sites = this.#named(unit, name, types).filter(
        (site) => !registering || (site.is === "use" && site.use.entry),
      );
      return Map.groupBy(this.#edges(sites, unit), ({ target }) => target);
    });
    return byTarget.get(node) ?? [];
  }

  #toward(node: GraphNode, unit: Unit, registering: boolean): [Unit, SiteEdge[]][] {
    return [...this.#leadsToward(this.#namesOf(node, unit), unit)].map(([other, leads]) => [
      other,
      leads.flatMap((lead) => this.#ending(node, other, lead, registering)).sort((a, b) => a.line - b.line),
    ]);
  }

  incoming(node: GraphNode, unit: Unit): (ResolvedEdge & SiteEdge)[] {
    const importing = (other: Unit): [Unit, SiteEdge[]] => [
      other,
      this.#edges(importSites(other), other).filter(({ target }) => target === node),
    ];
    const found =
      node.kind === "file" ? this.#units.units(this.#importers(unit)).map(importing) : this.#toward(node, unit, false);
    found.sort(([a], [b]) => compareText(a.path, b.path));
    return [...contains(node), ...found.flatMap(([, edges]) => withoutRepeats(edges)).filter(isResolved)];
  }

  /** Whether some site registers the node as an entrypoint. */
  isRegistered(node: GraphNode, unit: Unit): boolean {
    return this.#toward(node, unit, true).some(([, edges]) => edges.length > 0);
  }

  unresolvedCalls(name: string): Edge[] {
    return this.#units.naming(name).flatMap((unit) => {
      const calls = this.#named(unit, name, false).filter(({ is }) => is === "call");
      return withoutRepeats(this.#edges(calls, unit).filter(({ target }) => !target));
    });
  }
}
