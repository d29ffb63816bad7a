/**
 * The code graph of one source tree, worked out as it is asked for.
 *
 * A question parses only the files that it needs, so ask about many nodes in
 * one call: their files are then parsed side by side. A node is the same object
 * every time, unless the graph `releases` files, and every list comes in an order
 * that depends on the source alone.
 */
import type { SourceTree } from "../host/fs/tree.ts";
import type { Workspace } from "../host/fs/workspace.ts";
import { RuleNeeds } from "../index/rule-needs.ts";
import { Sources, type SourceFile } from "../index/sources.ts";
import { languageIndex } from "../languages/registry.ts";
import { formatPath } from "../model/address.ts";
import { KerfError } from "../model/errors.ts";
import type { Facts } from "../model/facts.ts";
import { enclosingDefinition, type Outline, type Span } from "../model/outline.ts";
import {
  isOutside,
  isResolved,
  isSure,
  type Edge,
  type EntryKind,
  type Gap,
  type GraphNode,
  type HttpRoute,
  type Reference,
  type ResolvedEdge,
} from "../model/graph.ts";
import type { RouteName } from "../model/routes.ts";
import { entryKindOf } from "../resolve/entrypoints.ts";
import type { OutsideBase } from "../resolve/family.ts";
import type { ParsedFile } from "../resolve/parsed-file.ts";
import { Resolver } from "../resolve/resolver.ts";
import { compareText } from "../text/strings.ts";
import type { Held } from "./callbacks.ts";
import { EdgeIndex } from "./edge-index.ts";
import { otherSymbols } from "./find-symbol.ts";
import { findNode, nameSought } from "./find.ts";
import type { GraphLimits, OutOfReach } from "./holders.ts";
import { FrameworkEdges } from "./framework-edges.ts";
import { FrameworkFiles } from "./framework-files.ts";
import { gapsOf, lateGaps } from "./gaps.ts";
import { Leads } from "./leads.ts";
import { Loader } from "./loader.ts";
import { OccurrenceIndex } from "./occurrence-index.ts";
import { Passes } from "./passes.ts";
import {
  ReferenceIndex,
  type MembersAtUse,
  type BoundReferences,
  type NameInFile,
  type ReferenceOptions,
} from "./reference-index.ts";
import { Routers } from "./routers.ts";
import { SymbolIndex, type Family, type Rival } from "./symbol-index.ts";
import type { WholeGraph, WholeOptions } from "./whole.ts";

export type { NameInFile, ReferenceOptions, SourceFile };

type FileLine = Pick<Reference, "file" | "line">;

export interface Graph {
  /** The files that take part in the graph, sorted. */
  readonly files: readonly string[];
  /** The languages of those files, sorted. */
  readonly languages: readonly string[];
  /** How many those files are, counted no further than `most`. */
  countFiles(most: number): number;
  /** Whether the time for parsing has run out, so that a long list of questions should be cut short. */
  readonly isOutOfTime: boolean;
  /** The content that the graph's answers are about. `undefined` for a file outside the graph. */
  source(path: string): SourceFile | undefined;
  /** The graph's files whose text holds this name as a whole word. No parsing. */
  filesHolding(name: string): string[];
  /** Whether `filesHolding` would give more than so many, which for a common name is far less work. */
  isHeldByOver(name: string, most: number): boolean;
  /** The bytes of these files in all. */
  sizeOf(paths: readonly string[]): number;
  /** Like `filesHolding`, for every text file of the tree, less those that `gaps` only counts. */
  textsHolding(word: string, isOutOfReach?: OutOfReach): string[];
  /** Any file of the tree. */
  bytes(this: void, path: string): Buffer | undefined;
  text(path: string): string | undefined;
  outline(path: string): Promise<Outline | undefined>;
  /** The facts of those of these files that are in the graph. */
  facts(paths: readonly string[]): Promise<Map<string, Facts>>;
  /** Like `facts`, for files that are in the graph, and may be too many to hold at once. */
  factsInTurn(paths: readonly string[]): AsyncIterable<{ path: string; facts: Facts }>;
  /** For each file, its own node and then its definitions in order; none for a file outside the graph. */
  nodesIn(paths: readonly string[]): Promise<GraphNode[]>;
  /** The smallest node that holds these lines. */
  nodeAt(path: string, start: number, end?: number): Promise<GraphNode | undefined>;
  /**
   * The one node that an address or a bare symbol means; a line range means the smallest node that holds it.
   * Throws `symbol_not_found`, `ambiguous_symbol`, `path_outside_root`, or `no_source` for a file outside the graph.
   */
  find(workspace: Workspace, query: string): Promise<GraphNode>;
  /** Every edge that starts at these nodes themselves, not at their members. Unresolved calls and imports are included. */
  outgoing(nodes: readonly GraphNode[]): Promise<Edge[]>;
  /** Like `outgoing`, but a call with over `FEW_NAMESAKES` guesses by name outside tests may lack the further ones, and its unresolved edge. */
  likelyOutgoing(nodes: readonly GraphNode[]): Promise<Edge[]>;
  /** Like `outgoing`, but only the edges that are resolved and not uncertain. No file is parsed for a guess. */
  sureOutgoing(nodes: readonly GraphNode[]): Promise<ResolvedEdge[]>;
  /** Every edge that ends at these nodes. A symbol of the project that no outline has, and a file outside the graph, have none. */
  incoming(nodes: readonly GraphNode[]): Promise<ResolvedEdge[]>;
  /**
   * The edges from the calls of fields, in these nodes, to the functions that are stored there. `incoming` has these too,
   * but `outgoing` does not, since each field would cost a search.
   */
  stored(nodes: readonly GraphNode[]): Promise<ResolvedEdge[]>;
  /**
   * What `outgoing` or `incoming` leaves out, for the nodes that a question is about: the edges of `stored`, and those
   * from the call of a parameter to what is passed for it. Those hold for one caller only, so no walk goes through them.
   */
  callbacks(nodes: readonly GraphNode[], direction: "outgoing" | "incoming"): Promise<ResolvedEdge[]>;
  /** The edges from these types to the bases that they name. */
  bases(types: readonly GraphNode[]): Promise<Edge[]>;
  /** The edges of each import of a file, where `outgoing` has one for each file that is imported. */
  imports(path: string): Promise<Edge[]>;
  /** The edges of a file's calls, without the guesses that cost most. */
  sureCalls(path: string): Promise<Edge[]>;
  /** The files whose text may import this one. No other is parsed. */
  mayImport(path: string): Promise<string[]>;
  /** Like `find`, but also a symbol that no outline has: the name at `FILE#LINE:COLUMN`, a local, an outside name. */
  findSymbol(workspace: Workspace, query: string): Promise<GraphNode>;
  /** The uses of a symbol in the graph's files. `analysis/references.ts` has the whole answer. */
  references(symbol: GraphNode, options?: ReferenceOptions): Promise<BoundReferences>;
  /** The uses of a field through methods that are made for it. They do not spell its name, so `references` has none of them. */
  accessorUses(field: GraphNode): Promise<Reference[]>;
  /** Says that `namesIn` will be asked about a file, so that its facts and its occurrences come of one parse. */
  expectNamesIn(path: string): Promise<void>;
  /** Each name between two offsets of a file, with what it denotes. */
  namesIn(path: string, span: Span): Promise<NameInFile[]>;
  /** For each of these files, wherever one of these names stands in its code. */
  namesCalled(names: readonly string[], paths: readonly string[]): Promise<Map<string, NameInFile[]>>;
  membersAt(uses: readonly Reference[]): Promise<(MembersAtUse | undefined)[]>;
  family(symbol: GraphNode): Promise<Family>;
  /** The namesakes of these members in types that stand in for theirs without saying so. */
  counterparts(symbols: readonly GraphNode[]): Promise<GraphNode[]>;
  /** A call that hands a value with one of these fields to outside code, which may read it by its name. */
  handoverToOutside(symbols: readonly GraphNode[]): Promise<Pick<Reference, "file" | "line"> | undefined>;
  /** The outside types from which a member would take the place of one called `name`. */
  outsideBases(symbol: GraphNode, name: string): Promise<OutsideBase[]>;
  /** Whether a type, or what a variable holds or a function gives, may have members that are out of sight. */
  hidesMembers(symbol: GraphNode): Promise<boolean>;
  /** Those of some lines that call a constructor with a number of arguments that neither it nor another takes. */
  unfitCalls(constructor: GraphNode, lines: readonly FileLine[]): Promise<FileLine[]>;
  /** What is called `name` already, where these symbols could not have that name too. */
  rivals(symbols: readonly GraphNode[], name: string): Promise<Rival[]>;
  /** The same for what these files import or export as `from`. */
  moduleRivals(paths: readonly string[], from: string, name: string): Promise<Rival[]>;
  /** Calls of its name, in its family of languages, that stayed unresolved, those proven external included. */
  unresolvedCalls(node: GraphNode): Promise<Edge[]>;
  /** One result per node, in order. */
  entryKinds(nodes: readonly GraphNode[]): Promise<(EntryKind | undefined)[]>;
  /** The routes that these files register. */
  routesIn(paths: readonly string[]): Promise<HttpRoute[]>;
  /** The routes that a definition handles. */
  routesOf(node: GraphNode): Promise<HttpRoute[]>;
  /** The routes that a name or a URL means, in the project or in one file. */
  routesNamed(this: void, name: RouteName, path?: string): Promise<HttpRoute[]>;
  /** Parses every file. */
  whole(options?: WholeOptions): Promise<WholeGraph>;
  /** The edges into these files from another of them or from a file that imports one, tests aside, as far as the limits allow. */
  edgesInto(paths: readonly string[]): AsyncIterable<Edge[]>;
  /** Syntax errors and skipped files, among these files and any place that may hold one of these names, and all that the limits have left out so far. */
  gaps(paths: readonly string[], names: readonly string[], isOutOfReach?: OutOfReach): Promise<Gap[]>;
}

/** In a larger tree the index takes far longer than a parse, so a question that may do without it is spared that. */
const MAX_FILES_INDEXED_AHEAD = 5000;

function checkLanguages(names: readonly string[]): void {
  const known = Object.keys(languageIndex().graph);
  const unknown = names.find((name) => !known.includes(name));
  if (unknown === undefined) return;
  throw new KerfError("no_supported_languages", `kerf has no language called ${JSON.stringify(unknown)}`, {
    hint: `Choose among: ${known.join(", ")}`,
  });
}

export interface GraphOptions {
  /** Only their files take part. An unknown one is `no_supported_languages`. */
  languages?: readonly string[];
  /** References will be asked for, so a file that is parsed to find a symbol gives its occurrences in the same parse. */
  forReferences?: boolean;
  /** What will be looked up. The references of these may be asked for, and the names in their definitions, but few others. */
  queries?: readonly string[];
  /** For an answer that is only read. Without them, every file that may matter is parsed, however long that takes. */
  limits?: GraphLimits;
  /** Only sure edges will be read, so the guesses that cost most are not made. */
  sureOnly?: boolean;
  /** `factsInTurn`, `whole` and `edgesInto` may let go of files, after which only ids tell nodes apart. */
  releases?: boolean;
}

export function openGraph(tree: SourceTree, options: GraphOptions = {}): Graph {
  const { languages, forReferences, queries, limits, sureOnly } = options;
  checkLanguages(languages ?? []);
  const sources = new Sources(tree, languages);
  const loader = new Loader(tree, sources, limits, queries?.flatMap(nameSought));
  const { holders } = loader;
  const resolver = new Resolver(loader, loader.memo, sureOnly ? "none" : "all");
  const leads = new Leads(resolver, loader, sources);
  const edges = new EdgeIndex(resolver, loader, leads);
  const sureEdges = new EdgeIndex(new Resolver(loader, loader.memo, "none"), loader, leads);
  const likelyEdges = new EdgeIndex(new Resolver(loader, loader.memo, "few"), loader, leads);
  const files = new FrameworkFiles(loader, sources, new RuleNeeds(tree.root));
  const framework = new FrameworkEdges(resolver, edges, new Routers(resolver, loader, leads, edges, files), files);
  const { routes } = framework;
  const occurrences = new OccurrenceIndex(resolver, loader, sources);
  const symbolIndex = new SymbolIndex(resolver, loader, leads, occurrences);
  const references = new ReferenceIndex(resolver, loader, sources, leads, occurrences, symbolIndex);
  const passes = new Passes(loader, sources, options.releases === true);
  const parts = { sources, loader, passes, resolver, leads, edges, framework };
  const fileOf = (node: GraphNode): ParsedFile => loader.file(node.file) as ParsedFile;
  const isInGraph = (node: GraphNode): boolean =>
    node.definition !== undefined || loader.loaded(node.file)?.ownNode === node;
  const nodeAt: Graph["nodeAt"] = async (path, start, end) => {
    const [file] = await loader.load([path]);
    const definition = file && enclosingDefinition(file.facts.outline, start, end);
    return file?.nodes.find((node) => node.definition === definition);
  };
  /** The index and a second parser will be needed next, and this process would only wait while the first file is parsed. */
  const openIndex = async (): Promise<void> => {
    if (tree.files.length > MAX_FILES_INDEXED_AHEAD) return;
    await new Promise(setImmediate);
    tree.index?.loose();
    await loader.expectMore();
  };
  const load = async (paths: readonly string[], withTables = forReferences): Promise<ParsedFile[]> => {
    sources.fetch(paths);
    const tables = withTables && loader.settle(() => paths.map((path) => loader.occurrences(path, "")));
    const [files] = await Promise.all([loader.load(paths), tables, (forReferences || queries) && openIndex()]);
    return files;
  };
  const favoured = (node: GraphNode): GraphNode => {
    loader.favour(node);
    return node;
  };
  const leaving = (nodes: readonly GraphNode[], index: EdgeIndex): Edge[] =>
    [
      ...Map.groupBy(
        nodes.filter((node) => !isOutside(node)),
        fileOf,
      ),
    ].flatMap(([file, own]) => (loader.hasTimeFor(file.path) ? framework.outgoing(file, new Set(own), index) : []));
  const calledThrough = (nodes: readonly GraphNode[], held: Held): ResolvedEdge[] =>
    [...Map.groupBy(nodes.filter(isInGraph), fileOf)].flatMap(([file, own]) =>
      loader.hasTimeFor(file.path) ? framework.callbacks.outgoing(file, new Set(own), held) : [],
    );
  const routesNamed: Graph["routesNamed"] = (name, path) =>
    loader.settle(() =>
      routes
        .named(name, path === undefined ? routes.all() : routes.endpointsIn([path]))
        .map((each) => routes.withHandler(each)),
    );
  const finder = { sources, loader, load, nodeAt, routesNamed };
  return {
    get files() {
      return sources.paths;
    },
    get languages() {
      return sources.languages;
    },
    get isOutOfTime() {
      return performance.now() > loader.deadline;
    },
    countFiles: (most) => sources.countPaths(most),
    source: (path) => sources.file(path),
    filesHolding: (name) => [...sources.holding(name)],
    isHeldByOver: (name, most) => sources.isHeldByOver(name, most),
    sizeOf: (paths) => sources.sizes(paths).reduce((sum, size) => sum + size, 0),
    textsHolding: (word, isOutOfReach) => [...holders.of(word, isOutOfReach), ...sources.othersHolding(word)],
    bytes: (path) => sources.bytesOf(path),
    text: (path) => sources.textOf(path),
    outline: async (path) => (await loader.load([path]))[0]?.facts.outline,
    facts: async (paths) => new Map((await loader.load(paths)).map(({ path, facts }) => [path, facts])),
    nodesIn: async (paths) => (await loader.load(paths)).flatMap((file) => file.nodes),
    nodeAt,
    find: (workspace, query) => findNode(finder, workspace, query).then(favoured),
    findSymbol: (workspace, query) =>
      findNode(
        { ...finder, others: otherSymbols(finder, resolver, { occurrences, symbols: symbolIndex, references }) },
        workspace,
        query,
      ).then(favoured),
    references: (symbol, options) => loader.settle(() => references.referencesTo(symbol, options)),
    accessorUses: (field) => loader.settle(() => references.accessorUses(field)),
    expectNamesIn: async (path) => void (await load([path], true)),
    namesIn: (path, span) => loader.settle(() => references.namesIn(path, span)),
    namesCalled: (names, paths) =>
      loader.settle(() => new Map(paths.map((path) => [path, references.namesCalled(names, path)]))),
    membersAt: (uses) => loader.settle(() => references.membersAt(uses)),
    family: (symbol) => loader.settle(() => symbolIndex.familyOf(symbol)),
    counterparts: (symbols) => loader.settle(() => symbolIndex.counterparts(symbols)),
    handoverToOutside: (symbols) => loader.settle(() => symbolIndex.handoverToOutside(symbols)),
    outsideBases: (symbol, name) => loader.settle(() => symbolIndex.outsideBases(symbol, name)),
    hidesMembers: (symbol) => loader.settle(() => symbolIndex.hidesMembers(symbol)),
    unfitCalls: (node, lines) =>
      loader.settle(() => lines.filter(({ file, line }) => symbolIndex.isUnfitCall(node, file, line))),
    rivals: (symbols, name) => loader.settle(() => symbolIndex.rivals(symbols, name)),
    moduleRivals: (paths, from, name) => loader.settle(() => symbolIndex.moduleRivals(paths, from, name)),
    outgoing: (nodes) => loader.settle(() => leaving(nodes, edges)),
    likelyOutgoing: (nodes) => loader.settle(() => leaving(nodes, likelyEdges)),
    sureOutgoing: (nodes) => loader.settle(() => leaving(nodes, sureEdges).filter(isResolved).filter(isSure)),
    incoming: (nodes) =>
      loader.settle(() =>
        [...new Set(nodes)].flatMap((node) => {
          if (isOutside(node)) return references.outsideEdges(node);
          return isInGraph(node) && loader.hasTimeFor(node.file) ? framework.incoming(node, fileOf(node)) : [];
        }),
      ),
    stored: (nodes) => loader.settle(() => calledThrough(nodes, "field")),
    callbacks: (nodes, direction) =>
      loader.settle(() =>
        direction === "outgoing"
          ? [...calledThrough(nodes, "field"), ...calledThrough(nodes, "parameter")]
          : [...new Set(nodes)].flatMap((node, step) =>
              node.definition && loader.hasTimeFor(node.file, step) ? framework.passedTo(node, fileOf(node)) : [],
            ),
      ),
    bases: (types) => loader.settle(() => types.flatMap((type) => edges.bases(type, fileOf(type)))),
    imports: (path) => loader.settle(() => loader.files([path]).flatMap((file) => edges.imports(file))),
    sureCalls: (path) => loader.settle(() => loader.files([path]).flatMap((file) => sureEdges.calls(file))),
    mayImport: async (path) => (await loader.load([path])).flatMap((file) => leads.importers(file)),
    unresolvedCalls: ({ name, file }) => loader.settle(() => edges.unresolvedCalls(name, resolver.project.file(file))),
    entryKinds: (nodes) =>
      loader.settle(() => {
        const isRegistered = (node: GraphNode): boolean =>
          loader.hasTimeFor(node.file) && edges.isRegistered(node, fileOf(node));
        return nodes.map((node) =>
          isInGraph(node) ? entryKindOf(resolver, node, fileOf(node), isRegistered) : undefined,
        );
      }),
    routesIn: (paths) => loader.settle(() => routes.endpointsIn(paths).map((each) => routes.withHandler(each))),
    routesOf: (node) => loader.settle(() => framework.routesOf(node)),
    routesNamed,
    factsInTurn: (paths) => passes.parsing(paths),
    whole: async (options = {}) => (await import("./whole.ts")).wholeGraph(parts, options),
    async *edgesInto(paths) {
      yield* (await import("./whole.ts")).edgesInto(parts, paths);
    },
    async gaps(paths, names, isOutOfReach) {
      const unseen = names.length > 0 ? sources.unreadable() : [];
      // Very many names are those of the first file, which is then the one that was not followed.
      const holding = (name: string, step: number): readonly string[] =>
        paths[0] === undefined || loader.hasTimeFor(paths[0], step) ? holders.of(name, isOutOfReach) : [];
      const all = new Set([...paths, ...unseen, ...names.flatMap(holding)]);
      const places = (names.length > 0 && tree.unseen?.()) || [];
      const faulty = await loader.loadFaulty([...all].sort(compareText));
      return [
        ...lateGaps(loader),
        ...holders.gaps(),
        ...places.map(({ path, reason }): Gap => ({
          file: path,
          kind: "skipped",
          message: `${formatPath(path)} was not searched: ${reason}`,
        })),
        ...faulty.filter(({ path }) => !loader.late.has(path)).flatMap(gapsOf),
      ];
    },
  };
}
