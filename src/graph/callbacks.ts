/**
 * The edges from the call of a parameter or a field to the functions that are put into it.
 *
 * A function is followed from argument to parameter, and from there to further parameters or into a field. Callers are
 * found by going forwards along those stores, and callees by going backwards along the same ones. What a holder holds
 * at the time of a call is never sure, so every edge is uncertain.
 */
import { lastName } from "../model/expr.ts";
import type { Edge, GraphNode, ResolvedEdge } from "../model/graph.ts";
import { isCallable } from "../model/outline.ts";
import { withoutRepeats } from "../resolve/edges.ts";
import { bindingOf, nodeOf, scopeOf, type Binding, type ParsedFile, type Scope } from "../resolve/parsed-file.ts";
import type { Resolver } from "../resolve/resolver.ts";
import { callerAt, withinAny } from "../resolve/sites.ts";
import { targetsOf } from "../resolve/targets.ts";
import { compareText } from "../text/strings.ts";
import { declaredWith, holdersCalled, holdersFilled, holdersRead, type Holder } from "./callback-holders.ts";
import type { EdgeIndex } from "./edge-index.ts";
import type { FrameworkFiles } from "./framework-files.ts";
import { FileStores, holderCallsIn, nameFilled, type HolderCall, type Store } from "./stores.ts";

/**
 * What is called. A field keeps its function, whoever calls later. A parameter has it only from the caller that passed
 * it, so its edge is no step for the paths of other callers.
 */
export type Held = "field" | "parameter";

/** A function goes through at most so many parameters before its last holder. */
const MAX_FORWARDINGS = 2;
/** The stores of so many files are kept at a time. */
const MAX_INDEXED_FILES = 500;

/** A function in a holder. */
interface Filling {
  target: GraphNode;
  holder: Holder;
}

/** The functions in some holders of one kind. It keeps no file's facts alive, and has one node for each id. */
class Contents {
  readonly names = new Set<string>();
  /** The files that declare the holders. */
  readonly homes = new Set<string>();
  readonly #nodes = new Map<string, GraphNode>();
  readonly #byHolder = new Map<string, Set<GraphNode>>();

  add({ holder, target }: Filling): void {
    this.names.add(holder.name);
    this.homes.add((holder.field ?? holder.scope).file.path);
    this.#byHolder.getOrInsert(holder.id, new Set()).add(this.#nodes.getOrInsert(target.id, target));
  }

  /** The calls that may read one of the holders. */
  callsIn(file: ParsedFile): HolderCall[] {
    return holderCallsIn(file, { isNamed: (name) => this.names.has(name) });
  }

  of({ id }: Holder): GraphNode[] {
    return [...(this.#byHolder.get(id) ?? [])];
  }
}

function heldBy({ field }: Holder): Held {
  return field ? "field" : "parameter";
}

function isAmong({ id }: Holder, holders: readonly Holder[]): boolean {
  return holders.some((each) => each.id === id);
}

/** For each file, the names under which these edges take a function as a value. */
function namesTaken(edges: readonly Edge[]): Map<string, string[]> {
  const names = new Map<string, string[]>();
  for (const { kind, source, name } of edges) if (kind === "references") names.getOrInsert(source.file, []).push(name);
  return names;
}

export class Callbacks {
  readonly #resolver: Resolver;
  readonly #edges: EdgeIndex;
  readonly #files: FrameworkFiles;
  readonly #noted: Record<Held, Contents> = { field: new Contents(), parameter: new Contents() };

  constructor(resolver: Resolver, edges: EdgeIndex, files: FrameworkFiles) {
    this.#resolver = resolver;
    this.#edges = edges;
    this.#files = files;
  }

  #storesOf(file: ParsedFile): FileStores {
    // Kept for one round, or they would keep the facts of released files alive.
    const indexed = this.#files.kept(this, "stores", () => new Map<ParsedFile, FileStores>());
    if (indexed.size >= MAX_INDEXED_FILES && !indexed.has(file)) indexed.clear();
    return indexed.getOrInsertComputed(file, () => new FileStores(file));
  }

  /** The files that may call a field, or those that may fill it. */
  #naming({ name, file }: Binding, to: "call" | "fill"): ParsedFile[] {
    if (this.#files.isCommon(name)) return [];
    return this.#files.parsed(to === "call" ? this.#files.holding(name) : this.#files.notOnlyCalling(name), file);
  }

  /** The arguments of the calls of a function, and its default values. */
  #givenTo(scope: Scope): Store[] {
    const named = bindingOf(scope);
    const node = named && nodeOf(named);
    const calls = node ? this.#edges.incoming(node, scope.file).filter(({ kind }) => kind === "calls") : [];
    const given = [...Map.groupBy(calls, ({ source }) => source.file)].flatMap(([path, own]) => {
      const lines = new Set(own.map(({ line }) => line));
      const { all } = this.#storesOf(this.#resolver.project.file(path) as ParsedFile);
      return all.filter((store) => store.is === "argument" && lines.has(store.call.line));
    });
    const isDefault = (store: Store): boolean => store.is === "binding" && store.binding.scope === scope.index;
    return [...given, ...this.#storesOf(scope.file).within(scope).filter(isDefault)];
  }

  /** The stores that may fill a holder. */
  #storesToward(holder: Holder): Store[] {
    const { field, name } = holder;
    if (!field) return this.#givenTo(holder.scope);
    const parameters = declaredWith(field).filter(({ position }) => position !== undefined);
    const stores = [
      ...this.#naming(field, "fill").flatMap((file) =>
        this.#storesOf(file).all.filter((store) => nameFilled(store) === name),
      ),
      ...parameters.flatMap((parameter) => this.#givenTo(scopeOf(parameter) as Scope)),
    ];
    return [...new Set(stores)];
  }

  /** The functions that a holder may hold. */
  #backwards(holder: Holder, forwardings = MAX_FORWARDINGS): GraphNode[] {
    const r = this.#resolver;
    return this.#files.kept(holder.id, `held ${forwardings}`, () => {
      const stores = this.#storesToward(holder).filter((store) => isAmong(holder, holdersFilled(r, store)));
      const targets = stores.flatMap((store) => [
        ...this.#storesOf(store.file).functionsOf(r, store),
        ...(forwardings > 0 ? holdersRead(r, store) : []).flatMap((each) => this.#backwards(each, forwardings - 1)),
      ]);
      return [...new Set(targets)];
    });
  }

  /** The holders in which a store's value may end up. */
  #forwards(store: Store, forwardings = MAX_FORWARDINGS): Holder[] {
    const r = this.#resolver;
    return holdersFilled(r, store).flatMap((holder) => {
      if (holder.field || forwardings === 0) return [holder];
      const further = this.#files.kept(holder.id, `handed on ${forwardings}`, () =>
        this.#storesOf(holder.scope.file)
          .within(holder.scope)
          .filter((next) => isAmong(holder, holdersRead(r, next)))
          .flatMap((next) => this.#forwards(next, forwardings - 1)),
      );
      return [holder, ...further];
    });
  }

  /** Where a file puts some functions, which it names or writes in place. */
  #fillingsFrom(path: string, values: Iterable<GraphNode | string>): Filling[] {
    const stores = this.#storesOf(this.#resolver.project.file(path) as ParsedFile);
    return [...new Set(values)]
      .flatMap((value) => stores.of(value))
      .flatMap((store) =>
        stores
          .functionsOf(this.#resolver, store)
          .flatMap((target) => this.#forwards(store).map((holder) => ({ holder, target }))),
      );
  }

  /** None to a target that the call has already. */
  #edgesOf(site: HolderCall, held: Held, heldIn: (holder: Holder) => readonly GraphNode[]): ResolvedEdge[] {
    const { file, at, line, call } = site;
    const holders = holdersCalled(this.#resolver, site).filter((holder) => heldBy(holder) === held);
    const targets = new Set(holders.flatMap(heldIn));
    if (targets.size === 0) return [];
    const known = call ? targetsOf(this.#resolver, call, file).targets.map(({ binding }) => nodeOf(binding)?.id) : [];
    const edge = { source: callerAt(file, at), kind: "calls", confidence: "uncertain", via: "dispatch", line } as const;
    return [...targets]
      .filter((target) => !known.includes(target.id))
      .sort((a, b) => compareText(a.id, b.id))
      .map((target) => ({ ...edge, target, name: lastName(site.callee) ?? "" }));
  }

  /** The edges from calls of some holders. */
  #edgesTo(contents: Contents, sites: readonly HolderCall[], held: Held): ResolvedEdge[] {
    return withoutRepeats(sites.flatMap((site) => this.#edgesOf(site, held, (holder) => contents.of(holder))));
  }

  /** `own` are the ordinary edges that end at the node, among which is each place that takes it as a value. */
  incoming(node: GraphNode, own: readonly Edge[], held: Held): ResolvedEdge[] {
    const fillings = [
      ...(isCallable(node.kind) ? this.#fillingsFrom(node.file, [node]) : []),
      ...[...namesTaken(own)].flatMap(([path, names]) => this.#fillingsFrom(path, names)),
    ].filter(({ holder, target }) => target === node && heldBy(holder) === held);
    const files = fillings.flatMap(({ holder }) =>
      holder.field ? this.#naming(holder.field, "call") : holder.scope.file,
    );
    const contents = new Contents();
    for (const filling of fillings) contents.add(filling);
    // Many functions are put into the same holders.
    const question = `holder calls ${JSON.stringify([...contents.names])}`;
    return [...new Set(files)].flatMap((file) =>
      this.#edgesTo(
        contents,
        this.#files.kept(file, question, () => contents.callsIn(file)),
        held,
      ),
    );
  }

  outgoing(file: ParsedFile, from: ReadonlySet<GraphNode>, held: Held): ResolvedEdge[] {
    const calls = holderCallsIn(file, { at: withinAny(from) }).filter(({ at }) => from.has(callerAt(file, at)));
    return withoutRepeats(calls.flatMap((site) => this.#edgesOf(site, held, (holder) => this.#backwards(holder))));
  }

  /** Notes all that a file puts into holders. `own` are the edges that start in it. */
  note({ path, nodes }: ParsedFile, own: readonly Edge[]): void {
    for (const filling of this.#fillingsFrom(path, [...nodes, ...(namesTaken(own).get(path) ?? [])]))
      this.#noted[heldBy(filling.holder)].add(filling);
  }

  /** The edges of the whole graph, once every file is noted. Nothing is searched for. */
  *all(inTurn: (paths: readonly string[]) => Iterable<ParsedFile>): Generator<ResolvedEdge> {
    const { field, parameter } = this.#noted;
    for (const file of field.names.size > 0 ? inTurn(this.#files.paths) : [])
      yield* this.#edgesTo(field, field.callsIn(file), "field");
    for (const file of inTurn([...parameter.homes]))
      yield* this.#edgesTo(parameter, parameter.callsIn(file), "parameter");
  }
}
