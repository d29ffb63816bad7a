/** Edges by where they start and where they end. */
import type { Sources } from "../index/sources.ts";
import { directoryOf, nameOf } from "../languages/modules/system.ts";
import { indexIn, lastName, opOf, type Expr } from "../model/expr.ts";
import type { Export } from "../model/facts.ts";
import { isResolved, type Edge, type GraphNode, type ResolvedEdge } from "../model/graph.ts";
import { isType } from "../model/outline.ts";
import { edgesOf, importSites, sitesOf, withoutRepeats, type Site, type SiteEdge } from "../resolve/edges.ts";
import { containerOf } from "../resolve/hierarchy.ts";
import { bindingOf, bodyOf, isLocal, nodeOf, type Binding, type ParsedFile } from "../resolve/parsed-file.ts";
import { Resolver } from "../resolve/resolver.ts";
import { isAlias, meaningOf } from "../resolve/targets.ts";
import { declared, placeAt, type Value } from "../resolve/values.ts";
import { compareText } from "../text/text.ts";
import type { Loader } from "./loader.ts";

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
const MAX_SPANS = 16;

function aliasKey(expr: Expr | undefined, file: ParsedFile): string {
  const bound = indexIn(expr, "binding") ?? file.scopes[indexIn(expr, "scope") ?? -1]?.binding;
  if (bound !== undefined) return file.bindings[bound]?.name ?? "";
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
  readonly #loader: Loader;
  readonly #sources: Sources;
  /** For a file that has been asked about many names, its sites by name; until then, how often it was asked. */
  readonly #sites = new Map<ParsedFile, number | Map<string, Site[]>>();
  readonly #aliases = new Map<ParsedFile, Map<string, (Binding | Export)[]>>();
  readonly #bindings = new Map<ParsedFile, Map<GraphNode | undefined, Binding[]>>();
  #resolved = { round: 0, leads: new Map<ParsedFile, Map<string, Map<GraphNode | undefined, SiteEdge[]>>>() };

  constructor(loader: Loader, sources: Sources) {
    this.#loader = loader;
    this.#sources = sources;
    this.resolver = new Resolver(loader, loader.memo);
  }

  #named(file: ParsedFile, name: string, types: boolean): readonly Site[] {
    let known = this.#sites.get(file) ?? 0;
    if (typeof known === "number") {
      this.#sites.set(
        file,
        (known = known < SCANS_BEFORE_INDEX ? known + 1 : Map.groupBy(sitesOf(file), (site) => site.name)),
      );
    }
    return typeof known === "number" ? sitesOf(file, { name, types }) : (known.get(name) ?? []);
  }

  #edges(sites: readonly Site[], file: ParsedFile): SiteEdge[] {
    const edges: SiteEdge[] = [];
    for (const site of sites.toSorted((a, b) => a.line - b.line))
      for (const edge of edgesOf(this.resolver, site, file)) edges.push(edge);
    return edges;
  }

  /** Every edge that starts in a file; with `from`, only those that start at these nodes. */
  outgoing(file: ParsedFile, from?: ReadonlySet<GraphNode>): Edge[] {
    // A type's bases and interfaces may be stated away from the type itself.
    const aboutTypes = from && file.nodes.some((node) => from.has(node) && isType(node.kind));
    const wanted = (site: Site): boolean =>
      !from ||
      from.has(site.source) ||
      (aboutTypes === true &&
        (site.is === "base"
          ? site.scope.kind === "extension"
          : site.is === "method" && file.hooks.satisfies !== undefined));
    const spans = [...(from ?? [])].map(({ definition }) => definition ?? { start: 0, end: Infinity });
    const at =
      from && spans.length <= MAX_SPANS
        ? (offset: number): boolean => spans.some(({ start, end }) => start <= offset && offset <= end)
        : undefined;
    const sites = [...importSites(file), ...sitesOf(file, { at })].filter(wanted);
    const members = from ? file.nodes.filter(({ parent }) => parent && from.has(parent)) : file.nodes;
    const edges = [...members.flatMap(contains), ...withoutRepeats(this.#edges(sites, file))];
    return from ? edges.filter(({ source }) => from.has(source)) : edges;
  }

  #aliasesOf(file: ParsedFile, name: string): Alias[] {
    const byKey = this.#aliases.getOrInsertComputed(file, () => {
      const bindings = file.bindings.filter(({ value, position }) => isAlias(value) && position === undefined);
      const exports = file.facts.exports.filter((each) => each.name !== "*");
      return Map.groupBy([...bindings, ...exports], (each) => aliasKey("expr" in each ? each.expr : each.value, file));
    });
    const sealed = file.language.traits.visibility !== "file";
    return (byKey.get(name) ?? []).map((each) =>
      "expr" in each
        ? {
            name: each.name,
            shared: true,
            meaning: () => this.resolver.reference(each.expr, placeAt(file, each.at), "value"),
          }
        : {
            name: each.name,
            shared: !isLocal(each) && !(sealed && each.scope === 0 && each.definition === undefined),
            meaning: () => declared([each]),
          },
    );
  }

  /** The files that may import this one. */
  #importers({ path, modules, language, nodes }: ParsedFile): string[] {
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
  #leadsToward(bindings: readonly Binding[], home: ParsedFile): Map<ParsedFile, Lead[]> {
    const goals = new Set(bindings.map(nodeOf));
    const types = bindings.some(({ kind }) => isType(kind));
    const found = new Map<ParsedFile, Lead[]>();
    const visited = new Map<ParsedFile, Set<string>>();
    const searched = new Set<string>();
    // A chain of aliases may be longer than the stack is deep.
    const pending: [ParsedFile, string][] = [];
    const leadsThere = ({ meaning }: Alias): boolean =>
      (["call", "value", "type"] as const).some((want) =>
        meaningOf(this.resolver, meaning(), want).bindings.some((binding) => goals.has(nodeOf(binding))),
      );
    const visit = (file: ParsedFile, name: string): void => {
      const names = visited.getOrInsertComputed(file, () => new Set());
      if (names.has(name) || file.language.family !== home.language.family) return;
      names.add(name);
      found.getOrInsertComputed(file, () => []).push({ name, types });
      for (const alias of this.#aliasesOf(file, name)) {
        const byModule =
          alias.shared &&
          file.language.traits.visibility === "exports" &&
          (alias.name === "default" || alias.name === WHOLE_MODULE);
        if ((!byModule && searched.has(alias.name)) || !leadsThere(alias)) continue;
        if (byModule)
          for (const importer of this.#loader.files(this.#importers(file)))
            for (const key of ["default", WHOLE_MODULE]) pending.push([importer, key]);
        else if (alias.shared) search(alias.name);
        else pending.push([file, alias.name]);
      }
      if (types) pending.push([file, ""]);
    };
    const search = (name: string): void => {
      searched.add(name);
      for (const file of this.#loader.naming(name)) pending.push([file, name]);
    };
    for (const binding of bindings) {
      // A local function leaves its file only under an alias, and the default export only through its module.
      const confined = (isLocal(binding) && binding.kind !== "method") || binding.name === "default";
      if (!confined && !searched.has(binding.name)) search(binding.name);
      pending.push([binding.file, binding.name]);
    }
    for (const [file, name] of pending) visit(file, name);
    return found;
  }

  /** The bindings under whose names a node is reached: its own, its type's if it constructs, its methods' if they imply it. */
  #namesOf(node: GraphNode, file: ParsedFile): Binding[] {
    // A method may be no more than a second name for another's body.
    const canonical = (binding: Binding): Binding => {
      const scope = binding.kind === "method" && binding.definition === undefined ? bodyOf(binding) : undefined;
      return (scope && bindingOf(scope)) ?? binding;
    };
    const byNode = this.#bindings.getOrInsertComputed(file, () =>
      Map.groupBy(file.bindings, (binding) => nodeOf(canonical(binding))),
    );
    return (byNode.get(node) ?? []).flatMap((binding) => {
      const container = binding.kind === "method" ? containerOf(this.resolver, binding) : undefined;
      const type = container && bindingOf(container);
      const scope = file.hooks.satisfies && binding.kind === "interface" ? bodyOf(binding) : undefined;
      return [
        binding,
        ...(type && (binding.constructs || type.name === binding.name) ? [type] : []),
        ...(scope ? file.membersOf(scope.index) : []),
      ];
    });
  }

  /** The edges of a lead that end at a node. Namesakes share their leads, so each lead is resolved once for all. */
  #ending(node: GraphNode, file: ParsedFile, { name, types }: Lead, registering: boolean): readonly SiteEdge[] {
    if (this.#resolved.round !== this.#loader.round) this.#resolved = { round: this.#loader.round, leads: new Map() };
    const leads = this.#resolved.leads.getOrInsertComputed(file, () => new Map());
    const byTarget = leads.getOrInsertComputed(`${registering} ${types} ${name}`, () => {
      const sites = this.#named(file, name, types).filter(
        (site) => !registering || (site.is === "use" && site.use.entry),
      );
      return Map.groupBy(this.#edges(sites, file), ({ target }) => target);
    });
    return byTarget.get(node) ?? [];
  }

  #toward(node: GraphNode, file: ParsedFile, registering: boolean): [ParsedFile, SiteEdge[]][] {
    return [...this.#leadsToward(this.#namesOf(node, file), file)].map(([other, leads]) => [
      other,
      leads.flatMap((lead) => this.#ending(node, other, lead, registering)).sort((a, b) => a.line - b.line),
    ]);
  }

  incoming(node: GraphNode, file: ParsedFile): (ResolvedEdge & SiteEdge)[] {
    const importing = (other: ParsedFile): [ParsedFile, SiteEdge[]] => [
      other,
      this.#edges(importSites(other), other).filter(({ target }) => target === node),
    ];
    const found =
      node.kind === "file" ? this.#loader.files(this.#importers(file)).map(importing) : this.#toward(node, file, false);
    found.sort(([a], [b]) => compareText(a.path, b.path));
    return [...contains(node), ...found.flatMap(([, edges]) => withoutRepeats(edges)).filter(isResolved)];
  }

  /** Whether some site registers the node as an entrypoint. */
  isRegistered(node: GraphNode, file: ParsedFile): boolean {
    return this.#toward(node, file, true).some(([, edges]) => edges.length > 0);
  }

  unresolvedCalls(name: string): Edge[] {
    return this.#loader.naming(name).flatMap((file) => {
      const calls = this.#named(file, name, false).filter(({ is }) => is === "call");
      return withoutRepeats(this.#edges(calls, file).filter(({ target }) => !target));
    });
  }
}
