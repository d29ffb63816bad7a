/** Edges by where they start and where they end. */
import type { BindingKind } from "../model/facts.ts";
import { isResolved, type Edge, type GraphNode, type ResolvedEdge } from "../model/graph.ts";
import { isType } from "../model/outline.ts";
import { edgesOf, withoutRepeats, type SiteEdge } from "../resolve/edges.ts";
import { containerOf } from "../resolve/hierarchy.ts";
import { LazyIndex } from "../resolve/lazy-index.ts";
import { bindingOf, bodyOf, nodeOf, type Binding, type ParsedFile } from "../resolve/parsed-file.ts";
import type { Resolver } from "../resolve/resolver.ts";
import { importSites, sitesOf, withinAny, type Site } from "../resolve/sites.ts";
import { meaningOf } from "../resolve/targets.ts";
import { WANTS, type Value } from "../resolve/values.ts";
import { compareText } from "../text/strings.ts";
import type { Leads } from "./leads.ts";
import type { Loader } from "./loader.ts";

/** Stands for the sites of one name in a file. */
interface Lead {
  name: string;
  /** Written types count too. */
  types: boolean;
}

/** The edges that end at a node, by the file that they start in. */
type Arrivals = [ParsedFile, SiteEdge[]][];

/** What has been worked out in one round of the loader. */
interface Resolved {
  round: number;
  leads: Map<ParsedFile, Map<string, Map<GraphNode | undefined, SiteEdge[]>>>;
  arrivals: Map<GraphNode, Arrivals>;
  imports: Map<ParsedFile, Edge[]>;
}

/** The index takes every site of the file, and so unpacks all its facts. */
const SCANS_BEFORE_INDEX = 24;

function contains(node: GraphNode): ResolvedEdge[] {
  const line = node.definition?.declarationLine ?? 1;
  return node.parent
    ? [{ source: node.parent, target: node, name: node.name, kind: "contains", confidence: "certain", line }]
    : [];
}

function bindingsByNode(file: ParsedFile): LazyIndex<GraphNode, Binding> {
  // A method may be no more than a second name for another's body.
  const isSecondName = (kind: BindingKind, definition: number | undefined): boolean =>
    kind === "method" && definition === undefined;
  const nodeNamed = (binding: Binding): GraphNode | undefined => {
    const scope = isSecondName(binding.kind, binding.definition) ? bodyOf(binding) : undefined;
    return nodeOf((scope && bindingOf(scope)) ?? binding);
  };
  return new LazyIndex(file.bindings, nodeNamed, (node) => {
    const [index, kinds] = [file.indexOf(node), file.bindings.column("kind")];
    return file.bindings.where("definition", (each, row) => each === index || isSecondName(kinds.at(row), each));
  });
}

export class EdgeIndex {
  readonly #resolver: Resolver;
  readonly #loader: Loader;
  readonly #leads: Leads;
  /** For a file that has been asked about many names, its sites by name; until then, how often it was asked. */
  readonly #sites = new WeakMap<ParsedFile, number | Map<string, Site[]>>();
  readonly #bindings = new WeakMap<ParsedFile, LazyIndex<GraphNode, Binding>>();
  #resolved: Resolved = { round: 0, leads: new Map(), arrivals: new Map(), imports: new Map() };

  constructor(resolver: Resolver, loader: Loader, leads: Leads) {
    this.#resolver = resolver;
    this.#loader = loader;
    this.#leads = leads;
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
      for (const edge of edgesOf(this.#resolver, site, file)) edges.push(edge);
    return edges;
  }

  /** Every edge that starts in a file; with `from`, only those that start at these nodes. */
  outgoing(file: ParsedFile, from?: ReadonlySet<GraphNode>): Edge[] {
    // A type's bases and interfaces may be stated away from the type itself.
    const aboutTypes = from?.values().some((node) => node.file === file.path && isType(node.kind));
    const wanted = (site: Site): boolean =>
      !from ||
      from.has(site.source) ||
      (aboutTypes === true &&
        (site.is === "base"
          ? site.scope.kind === "extension"
          : site.is === "method" && file.hooks.satisfies !== undefined));
    const sites = [...importSites(file), ...sitesOf(file, { at: withinAny(from) })].filter(wanted);
    const members = from ? file.nodes.filter(({ parent }) => parent && from.has(parent)) : file.nodes;
    const edges = [...members.flatMap(contains), ...withoutRepeats(this.#edges(sites, file))];
    return from ? edges.filter(({ source }) => from.has(source)) : edges;
  }

  /** The bindings under whose names a node is reached: its own, its type's if it constructs, its methods' if they imply it. */
  #namesOf(node: GraphNode, file: ParsedFile): Binding[] {
    return this.#bindings
      .getOrInsertComputed(file, bindingsByNode)
      .get(node)
      .flatMap((binding) => {
        const container = binding.kind === "method" ? containerOf(this.#resolver, binding) : undefined;
        const type = container && bindingOf(container);
        const scope = file.hooks.satisfies && binding.kind === "interface" ? bodyOf(binding) : undefined;
        return [
          binding,
          ...(type && (binding.constructs || type.name === binding.name) ? [type] : []),
          ...(scope ? file.membersOf(scope.index) : []),
        ];
      });
  }

  #current(): Resolved {
    const { round } = this.#loader;
    if (this.#resolved.round !== round)
      this.#resolved = { round, leads: new Map(), arrivals: new Map(), imports: new Map() };
    return this.#resolved;
  }

  /** The edges of a lead that end at a node. Namesakes share their leads, so each lead is resolved once for all. */
  #ending(node: GraphNode, file: ParsedFile, { name, types }: Lead, registering: boolean): readonly SiteEdge[] {
    const leads = this.#current().leads.getOrInsertComputed(file, () => new Map());
    const byTarget = leads.getOrInsertComputed(`${registering} ${types} ${name}`, () => {
      const sites = this.#named(file, name, types).filter(
        (site) => !registering || (site.is === "use" && site.use.entry),
      );
      return Map.groupBy(this.#edges(sites, file), ({ target }) => target);
    });
    return byTarget.get(node) ?? [];
  }

  #toward(node: GraphNode, file: ParsedFile, registering: boolean): Arrivals {
    const bindings = this.#namesOf(node, file);
    const goals = new Set(bindings.map(nodeOf));
    const types = bindings.some(({ kind }) => isType(kind));
    const leadsThere = (value: Value): boolean =>
      WANTS.some((want) => meaningOf(this.#resolver, value, want).bindings.some((each) => goals.has(nodeOf(each))));
    return [...this.#leads.toward(bindings, file, leadsThere)].map(([other, names]) => [
      other,
      [...names]
        .flatMap((name) => this.#ending(node, other, { name, types }, registering))
        .sort((a, b) => a.line - b.line),
    ]);
  }

  incoming(node: GraphNode, file: ParsedFile): (ResolvedEdge & SiteEdge)[] {
    const importing = (other: ParsedFile): [ParsedFile, SiteEdge[]] => [
      other,
      this.imports(other).filter(({ target }) => target === node),
    ];
    const found =
      node.kind === "file"
        ? this.#loader.files(this.#leads.importers(file)).map(importing)
        : this.#current().arrivals.getOrInsertComputed(node, () => this.#toward(node, file, false));
    found.sort(([a], [b]) => compareText(a.path, b.path));
    return [...contains(node), ...found.flatMap(([, edges]) => withoutRepeats(edges)).filter(isResolved)];
  }

  /** The edges of a file's imports, and of its sites that have a wanted name or a name that it imports. */
  byNames(file: ParsedFile, isWanted: (name: string) => boolean): Edge[] {
    const imported = new Set(file.bindings.where("kind", (kind) => kind === "import").map(({ name }) => name));
    const sites = sitesOf(file).filter(({ name }) => isWanted(name) || imported.has(name));
    return this.#edges([...importSites(file), ...sites], file);
  }

  /** Only the bases that a type names, which spares the search for the interfaces that it implements without saying so. */
  bases(type: GraphNode, file: ParsedFile): Edge[] {
    const sites = sitesOf(file, { at: () => false }).filter(({ is, source }) => is === "base" && source === type);
    return this.#edges(sites, file);
  }

  calls(file: ParsedFile): Edge[] {
    const sites = sitesOf(file).filter(({ is }) => is === "call");
    return this.#edges(sites, file);
  }

  imports(file: ParsedFile): readonly Edge[] {
    return this.#current().imports.getOrInsertComputed(file, () => this.#edges(importSites(file), file));
  }

  /** Whether some site registers the node as an entrypoint. */
  isRegistered(node: GraphNode, file: ParsedFile): boolean {
    const arrivals = this.#current().arrivals.get(node) ?? this.#toward(node, file, true);
    return arrivals.some(([, edges]) => edges.some(({ entry }) => entry));
  }

  unresolvedCalls(name: string, home: ParsedFile | undefined): Edge[] {
    return this.#loader.naming(name).flatMap((file) => {
      if (home && home.language.family !== file.language.family) return [];
      const calls = this.#named(file, name, false).filter(({ is }) => is === "call");
      return withoutRepeats(this.#edges(calls, file).filter(({ target }) => !target));
    });
  }
}
