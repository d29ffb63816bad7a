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
import { callerAt, withoutRepeats } from "../resolve/edges.ts";
import { bindingOf, nodeOf, scopeOf, type Binding, type ParsedFile, type Scope } from "../resolve/parsed-file.ts";
import type { Resolver } from "../resolve/resolver.ts";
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
export interface Filling {
  target: GraphNode;
  holder: Holder;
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
  readonly #indexed = new Map<ParsedFile, FileStores>();

  constructor(resolver: Resolver, edges: EdgeIndex, files: FrameworkFiles) {
    this.#resolver = resolver;
    this.#edges = edges;
    this.#files = files;
  }

  #storesOf(file: ParsedFile): FileStores {
    if (this.#indexed.size >= MAX_INDEXED_FILES && !this.#indexed.has(file)) this.#indexed.clear();
    return this.#indexed.getOrInsertComputed(file, () => new FileStores(file));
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
    const known = call ? targetsOf(this.#resolver, call, file).targets.map(({ binding }) => nodeOf(binding)) : [];
    const edge = { source: callerAt(file, at), kind: "calls", confidence: "uncertain", via: "dispatch", line } as const;
    return [...targets]
      .filter((target) => !known.includes(target))
      .sort((a, b) => compareText(a.id, b.id))
      .map((target) => ({ ...edge, target, name: lastName(site.callee) ?? "" }));
  }

  /** The edges from the calls, in these files, of the holders that have these fillings. */
  #edgesTo(fillings: readonly Filling[], files: IteratorObject<ParsedFile>, held: Held): ResolvedEdge[] {
    const byHolder = Map.groupBy(fillings, ({ holder }) => holder.id);
    const names = new Set(fillings.map(({ holder }) => holder.name));
    return files
      .flatMap((file) =>
        withoutRepeats(
          holderCallsIn(file, (name) => names.has(name)).flatMap((site) =>
            this.#edgesOf(site, held, ({ id }) => byHolder.get(id)?.map(({ target }) => target) ?? []),
          ),
        ),
      )
      .toArray();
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
    return this.#edgesTo(fillings, new Set(files).values(), held);
  }

  outgoing(file: ParsedFile, from: ReadonlySet<GraphNode>, held: Held): ResolvedEdge[] {
    const calls = holderCallsIn(file).filter(({ at }) => from.has(callerAt(file, at)));
    return withoutRepeats(calls.flatMap((site) => this.#edgesOf(site, held, (holder) => this.#backwards(holder))));
  }

  /** All that a file puts into holders. `own` are the edges that start in it. */
  fillingsIn({ path, nodes }: ParsedFile, own: readonly Edge[]): Filling[] {
    return this.#fillingsFrom(path, [...nodes, ...(namesTaken(own).get(path) ?? [])]);
  }

  /** The edges of the whole graph, from all its fillings. With every file at hand, nothing is searched for. */
  all(files: IteratorObject<ParsedFile>, fillings: readonly Filling[]): ResolvedEdge[] {
    const { field = [], parameter = [] } = Object.groupBy(fillings, ({ holder }) => heldBy(holder));
    const homes = new Set(parameter.flatMap(({ holder }) => (holder.field ? [] : holder.scope.file)));
    return [...this.#edgesTo(field, files, "field"), ...this.#edgesTo(parameter, homes.values(), "parameter")];
  }
}
