/**
 * Who may run a node.
 *
 * Calls alone miss what runs through callbacks, variables and the language's own protocols. So a member counts as run by
 * whoever has its type, unless every way to it is plain; a nested function by the one around it; and anything else by
 * every use of its name. What is called outside any function runs for whoever imports that file.
 *
 * A guess by name counts only in a file that imports the definition's, at any remove. Otherwise one `.get(` would tie
 * every test to every class.
 */
import type { Graph } from "../../graph/graph.ts";
import { mainGuardAt } from "../../languages/classify.ts";
import { language } from "../../languages/registry.ts";
import { parseSymbol } from "../../model/address.ts";
import { innermost, type Facts } from "../../model/facts.ts";
import { isResolved, isSure, type GraphNode, type Reference, type ResolvedEdge } from "../../model/graph.ts";
import { isCallable, isType } from "../../model/outline.ts";
import { wordOffsets } from "../../text/words.ts";

/** The language or a library calls these by itself: `__enter__`, `[Symbol.iterator]`, `toJSON`, `operator+`. */
const IMPLICIT_MEMBER = /^__|^constructor$|^to[A-Z_]|[^\w#$?!]/;
/** Looking up a name scans every file, so a small project can afford more names. */
const FILE_SCANS = 1_500_000;
const CLASS_LITERAL = /^(?:\.|::)class\b/;
const QUOTE = /["'`]/;

function fileOf(node: GraphNode): GraphNode {
  return node.parent ? fileOf(node.parent) : node;
}

function runsOnLoad(node: GraphNode): boolean {
  return !isCallable(node.kind) && (!node.parent || runsOnLoad(node.parent));
}

export class Users {
  readonly edges: readonly ResolvedEdge[];
  readonly #graph: Graph;
  readonly #facts: ReadonlyMap<string, Facts>;
  readonly #nodes: ReadonlyMap<string, GraphNode[]>;
  readonly #incoming: ReadonlyMap<GraphNode, ResolvedEdge[]>;
  readonly #types: ReadonlyMap<string, GraphNode[]>;
  /** For each file, those with a sure edge into it. */
  readonly #dependents = new Map<string, Set<string>>();
  readonly #importers = new Map<string, ReadonlySet<string>>();
  /** For each node that has been looked up, the files with an import that may be of it. */
  readonly #takers = new Map<GraphNode, ReadonlySet<string>>();
  readonly #configured = new Set<GraphNode>();
  #lookups = 0;

  static async of(graph: Graph): Promise<Users> {
    const { nodes, edges } = await graph.whole();
    return new Users(graph, await graph.facts(graph.files), nodes.toArray(), edges.filter(isResolved).toArray());
  }

  private constructor(graph: Graph, facts: Map<string, Facts>, nodes: GraphNode[], edges: ResolvedEdge[]) {
    this.#graph = graph;
    this.#facts = facts;
    this.edges = edges.filter(({ kind }) => kind !== "contains");
    this.#nodes = Map.groupBy(nodes, ({ file }) => file);
    this.#incoming = Map.groupBy(this.edges, ({ target }) => target);
    this.#types = Map.groupBy(
      nodes.filter(({ kind }) => isType(kind)),
      ({ name }) => name,
    );
    for (const { source, target, confidence } of this.edges)
      if (confidence !== "uncertain") this.#dependents.getOrInsert(target.file, new Set()).add(source.file);
  }

  /** Whether so many names have been looked up that `mayRun` gives no more answers. */
  get isExhausted(): boolean {
    return this.#lookups * this.#graph.files.length > FILE_SCANS;
  }

  /** The file's own node, then its definitions. */
  nodesIn(path: string): readonly GraphNode[] {
    return this.#nodes.get(path) ?? [];
  }

  factsOf(path: string): Facts | undefined {
    return this.#facts.get(path);
  }

  edgesTo(node: GraphNode): readonly ResolvedEdge[] {
    return this.#incoming.get(node) ?? [];
  }

  hasDependents(path: string): boolean {
    return (
      this.#dependents
        .get(path)
        ?.values()
        .some((other) => other !== path) ?? false
    );
  }

  /** These files, and all that depend on them at any remove. */
  withDependents(paths: Iterable<string>): ReadonlySet<string> {
    const all = new Set(paths);
    for (const path of all) for (const other of this.#dependents.get(path) ?? []) all.add(other);
    return all;
  }

  /** Whether the file's language lets others use its names without importing it. */
  sharesNames(path: string): boolean {
    const name = this.#facts.get(path)?.outline.language;
    return name !== undefined && language(name).traits.visibility === "namespace";
  }

  /** The nodes that hold a text at the end of a string, as they do the name of a file that they load. */
  quoting(word: string): GraphNode[] {
    return this.#graph.filesHolding(word).flatMap((path) => {
      const text = this.#text(path);
      const definitions = this.#facts.get(path)?.outline.definitions ?? [];
      return [...wordOffsets(text, word)]
        .filter((at) => QUOTE.test(text[at + word.length] ?? ""))
        .flatMap((at) => this.nodesIn(path)[innermost(definitions, at) + 1] ?? []);
    });
  }

  #text(path: string): string {
    return this.#graph.source(path)?.text ?? "";
  }

  #canSee(path: string, node: GraphNode): boolean {
    const { file } = node;
    if (this.#takers.get(node)?.has(path)) return true;
    return (
      this.sharesNames(file) || this.#importers.getOrInsertComputed(file, () => this.withDependents([file])).has(path)
    );
  }

  /** Whether a framework acts on a written type: it is an annotation or a class literal, or a handler takes or gives it. */
  #isForFramework({ file, start, name, line, source }: Reference): boolean {
    const text = this.#text(file);
    if (text[start - 1] === "@" || CLASS_LITERAL.test(text.slice(start + name.length, start + name.length + 8)))
      return true;
    return source?.definition !== undefined && line <= source.definition.headerEndLine && this.statesRoutes(source);
  }

  /** A written type runs nothing, unless it is what changed, a test is handed a value of it, or a framework acts on it. */
  async #usesOf(node: GraphNode, isChanged: boolean): Promise<Reference[]> {
    this.#lookups++;
    const { references } = await this.#graph.references(node);
    this.#takers.set(node, new Set(references.flatMap(({ role, file }) => (role === "import" ? file : []))));
    return references.filter((use) =>
      use.role === "type"
        ? isChanged || use.source?.test || this.#isForFramework(use)
        : use.role === "call" || use.role === "read" || use.role === "write",
    );
  }

  /** Whether the use ends a string that is a path to it, as in `"app.views.index"`. */
  #isDottedPath({ file, start, name }: Reference): boolean {
    const text = this.#text(file);
    return /[.:@]/.test(text[start - 1] ?? "") && QUOTE.test(text[start + name.length] ?? "");
  }

  #sourcesOf(node: GraphNode, uses: readonly Reference[]): GraphNode[] {
    return uses.flatMap(({ source, role, file, start }) => {
      if (!source || !runsOnLoad(source)) return source ?? [];
      if (!source.test && start >= mainGuardAt(this.#text(file))) return [];
      return role === "call" && isCallable(node.kind) ? [source, fileOf(source)] : source;
    });
  }

  /** The type that a member belongs to, or the definition that it is nested in. */
  #ownersOf(node: GraphNode): GraphNode[] {
    const { parent, definition } = node;
    if (parent && parent.kind !== "file" && parent.kind !== "namespace") return [parent];
    const owner = node.kind === "method" ? parseSymbol(definition?.symbol ?? "").at(-2)?.name : undefined;
    return owner === undefined ? [] : (this.#types.get(owner) ?? []);
  }

  async #ofMember(member: GraphNode, owners: GraphNode[]): Promise<GraphNode[]> {
    const isImplicit = IMPLICIT_MEMBER.test(member.name) || owners.some(({ name }) => name === member.name);
    if (isImplicit || !owners.every(({ kind }) => isType(kind))) return owners;
    const uses = (await this.#usesOf(member, false)).filter(
      ({ via, file }) => via !== "text" || this.#canSee(file, member),
    );
    const isPlain =
      uses.some(isSure) &&
      uses.every(({ file, via }) => (this.sharesNames(file) ? via !== "name" : this.#canSee(file, member))) &&
      (await this.#graph.outsideBases(member, member.name)).length === 0;
    if (isPlain) return this.#sourcesOf(member, uses);
    // A container may make the instance, so that nothing names the type.
    const injected = this.sharesNames(member.file)
      ? uses.filter(({ via }) => via === undefined || via === "dispatch")
      : [];
    return [...owners, ...this.#sourcesOf(member, injected)];
  }

  /** Whether a route is registered in the node itself. */
  statesRoutes(node: GraphNode): boolean {
    const { routes = [], outline } = this.#facts.get(node.file) ?? {};
    const nodeAt = (at: number): GraphNode | undefined =>
      this.nodesIn(node.file)[innermost(outline?.definitions ?? [], at) + 1];
    return routes.some(({ is, at }) => is !== "request" && nodeAt(at) === node);
  }

  /** Whether `mayRun` has found it named by a dotted path in settings, from which a framework loads it. */
  isConfigured(node: GraphNode): boolean {
    return this.#configured.has(node);
  }

  async mayRun(node: GraphNode, isChanged: boolean): Promise<GraphNode[]> {
    if (this.isExhausted) return [];
    const declaring = this.edgesTo(node)
      .filter(({ kind }) => kind === "imports" || kind === "inherits" || kind === "implements")
      .map(({ source }) => source);
    if (node.kind === "file") return declaring;
    const owners = this.#ownersOf(node);
    if (owners.length > 0) return [...declaring, ...(await this.#ofMember(node, owners))];
    const uses = (await this.#usesOf(node, isChanged)).filter((use) => {
      if (use.via !== "text") return isSure(use) || this.#canSee(use.file, node);
      return this.#isDottedPath(use) || (use.source?.kind !== "file" && this.#canSee(use.file, node));
    });
    if (uses.some((use) => use.source && !use.source.test && runsOnLoad(use.source) && this.#isDottedPath(use)))
      this.#configured.add(node);
    return [...declaring, ...this.#sourcesOf(node, uses)];
  }
}
