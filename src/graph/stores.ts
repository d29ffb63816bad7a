/** Where one file puts values into parameters and fields, and where it may call what they hold. */
import { indexIn, lastName, opOf, pathOf, unpackAs, withoutName, type Expr } from "../model/expr.ts";
import type { Call, Use } from "../model/facts.ts";
import { holderOf } from "../model/frameworks.ts";
import type { GraphNode } from "../model/graph.ts";
import { edgesOfUse } from "../resolve/edges.ts";
import { LazyIndex } from "../resolve/lazy-index.ts";
import {
  bindingOf,
  isLocal,
  nodeOf,
  parentOf,
  type Binding,
  type ParsedFile,
  type Scope,
} from "../resolve/parsed-file.ts";
import type { Resolver } from "../resolve/resolver.ts";
import type { SiteFilter } from "../resolve/sites.ts";
import { isInLiteral } from "../resolve/symbols.ts";

/** A value that is given as an argument, given to a binding, or assigned as a `callee` rule says. */
export type Store = { file: ParsedFile; at: number; value: Expr } & (
  | { is: "argument"; call: Call; position: number; key?: string }
  | { is: "binding"; binding: Binding }
  | { is: "assignment"; holder: Expr }
);

/** A call of a name that may be a holder's. Without `call`, a `call` rule states it. */
export interface HolderCall {
  file: ParsedFile;
  at: number;
  line: number;
  callee: Expr;
  call?: Call;
}

export function isName(expr: Expr): boolean {
  return typeof expr === "string" || opOf(expr) === "member";
}

/** The values that an expression chooses from: `a` and `b` in `a || b`. */
export function choicesIn(expr: Expr | undefined): Expr[] {
  return unpackAs(expr, "union")?.items.flatMap(choicesIn) ?? (expr ? [expr] : []);
}

/** The name of the field that a store may fill. */
export function nameFilled(store: Store): string | undefined {
  if (store.is === "argument") return unpackAs(store.call.args?.[store.position], "named")?.name;
  return store.is === "binding" ? store.binding.name : lastName(store.holder);
}

/** A method of a literal stands for its value. */
function valueOf(binding: Binding): Expr | undefined {
  return binding.opens !== undefined && isInLiteral(binding) ? ["scope", binding.opens] : binding.value;
}

/** The op of a function or a literal that is written in place. */
const IN_PLACE = "scope";

/** Those of a file's records in which stores are sought. */
interface Storers {
  calls: readonly Call[];
  uses: readonly Use[];
  bindings: readonly Binding[];
}

/** At least the records that store a name, or a function that is written in place. */
function storersOf(value: GraphNode | string, { calls, uses, bindings, scopes }: ParsedFile): Storers {
  const name = typeof value === "string" ? value : IN_PLACE;
  const [kinds, valued] = [scopes.column("kind"), new Set(bindings.rowsMentioning([name], ["value"]))];
  return {
    calls: calls.mentioning([...new Set([name, IN_PLACE])], ["args"]),
    uses: uses.mentioning([name], ["expr"]),
    bindings: bindings.where("scope", (scope, row) => valued.has(row) || (scope >= 0 && kinds.at(scope) === "object")),
  };
}

function storesIn(file: ParsedFile, { calls, uses, bindings }: Storers): Store[] {
  const stores: Store[] = [];
  // A function that is written in place counts only if it is a definition.
  const valuesIn = (expr: Expr | undefined): Expr[] =>
    choicesIn(expr).filter((value) => pathOf(value) || writtenFunction(value, file));
  for (const call of calls) {
    // After a spread, only its keyword says which parameter an argument fills.
    let isPlaced = true;
    for (const [position, argument] of call.args?.entries() ?? []) {
      const given = withoutName(argument);
      isPlaced &&= opOf(argument) !== "spread";
      if (!isPlaced && given === argument) continue;
      const literal = file.scopes.get(indexIn(given, "scope"));
      for (const value of valuesIn(given)) stores.push({ is: "argument", file, at: call.at, value, call, position });
      for (const member of literal?.kind === "object" ? file.membersOf(literal.index) : [])
        for (const value of valuesIn(valueOf(member)))
          stores.push({ is: "argument", file, at: member.at, value, call, position, key: member.name });
    }
  }
  for (const { expr: value, at, argument: [index, position] = [-1, 0] } of uses) {
    const call = file.calls.get(index);
    if (call) stores.push({ is: "argument", file, at, value, call, position });
  }
  for (const binding of bindings) {
    const isMember = binding.kind === "field" || binding.kind === "method";
    for (const value of isMember || binding.position !== undefined ? valuesIn(valueOf(binding)) : [])
      stores.push({ is: "binding", file, at: binding.at, value, binding });
  }
  for (const fact of file.facts.hops ?? [])
    for (const value of valuesIn(fact.stored))
      stores.push({ is: "assignment", file, at: fact.at, value, holder: holderOf(fact) });
  return stores;
}

function writtenFunction(value: Expr, file: ParsedFile): GraphNode | undefined {
  const scope = file.scopes.get(indexIn(value, "scope"));
  const binding = scope?.kind === "function" ? bindingOf(scope) : undefined;
  return binding && nodeOf(binding);
}

/** Some names, and those that a file's patterns and local variables give to what they name. */
function withAliases(file: ParsedFile, isNamed: (name: string) => boolean): (name: string) => boolean {
  const aliases = new Set<string>();
  const isKnown = (name = ""): boolean => isNamed(name) || aliases.has(name);
  // Parameters are listed after variables, which may be set from them.
  for (const kind of ["parameter", "variable"])
    for (const binding of file.bindings.all())
      if (binding.kind === kind && isLocal(binding) && choicesIn(binding.value).some((each) => isKnown(lastName(each))))
        aliases.add(binding.name);
  return isKnown;
}

/** With `isNamed`, only the calls that may read a holder of such a name. With `at`, some are left out that it rejects. */
export function holderCallsIn(
  file: ParsedFile,
  { isNamed, at }: { isNamed?: (name: string) => boolean } & Pick<SiteFilter, "at">,
): HolderCall[] {
  const isWanted = isNamed && withAliases(file, isNamed);
  const mayRead = (callee: Expr): boolean => isName(callee) && (isWanted?.(lastName(callee) ?? "") ?? true);
  const written = (at ? file.calls.where("at", at) : file.calls.where("callee", mayRead))
    .filter(({ callee, constructs, macro }) => !constructs && !macro && mayRead(callee))
    .map((call) => ({ file, at: call.at, line: call.line, callee: call.callee, call }));
  const stated = (file.facts.hops ?? []).flatMap((fact) => {
    const callee = fact.is === "call" ? holderOf(fact) : null;
    return mayRead(callee) ? [{ file, at: fact.at, line: fact.line, callee }] : [];
  });
  return [...written, ...stated];
}

/** The stores of one file. */
export class FileStores {
  readonly #file: ParsedFile;
  readonly #byValue: LazyIndex<GraphNode | string, Store>;
  readonly #uses: LazyIndex<string, Use>;
  readonly #usesByPath = new Map<string, Map<string | undefined, Use[]>>();
  #all: readonly Store[] | undefined;
  #byScope: Map<Scope, Store[]> | undefined;

  constructor(file: ParsedFile) {
    this.#file = file;
    this.#byValue = new LazyIndex(
      {
        get isWhole(): boolean {
          return file.calls.isWhole;
        },
        all: () => this.all,
      },
      ({ value }) => writtenFunction(value, file) ?? lastName(value),
      (value) => storesIn(file, storersOf(value, file)),
    );
    this.#uses = new LazyIndex(
      file.uses,
      ({ expr }) => lastName(expr),
      (name) => file.uses.mentioning([name], ["expr"]),
    );
  }

  get all(): readonly Store[] {
    const { calls, uses, bindings } = this.#file;
    return (this.#all ??= storesIn(this.#file, { calls: calls.all(), uses: uses.all(), bindings: bindings.all() }));
  }

  /** Those whose value ends in this name, or is this function written in place. */
  of(value: GraphNode | string): readonly Store[] {
    return this.#byValue.get(value);
  }

  /** Those that stand in a scope, at any depth. */
  within(scope: Scope): readonly Store[] {
    if (!this.#byScope) {
      this.#byScope = new Map();
      for (const store of this.all)
        for (let around: Scope | undefined = this.#file.scopeAt(store.at); around; around = parentOf(around))
          if (around.parameters) this.#byScope.getOrInsert(around, []).push(store);
    }
    return this.#byScope.get(scope) ?? [];
  }

  /** Those with the same last name, and the same path if it has one. */
  #usesLike(value: Expr): readonly Use[] {
    const byPath = this.#usesByPath.getOrInsertComputed(lastName(value) ?? "", (name) =>
      Map.groupBy(this.#uses.get(name), ({ expr }) => pathOf(expr)),
    );
    return byPath.get(pathOf(value)) ?? [];
  }

  /** The functions that a store's value names, or is. */
  functionsOf(r: Resolver, { value, at }: Store): GraphNode[] {
    const file = this.#file;
    const written = writtenFunction(value, file);
    if (written) return [written];
    // An argument has no offset of its own, but the same words mean the same throughout a scope.
    const scope = file.scopeAt(at);
    const use = this.#usesLike(value).find((each) => each.at >= at && file.scopeAt(each.at) === scope);
    const edges = use ? edgesOfUse(r, use, file) : [];
    return edges.flatMap(({ target, confidence }) => (target && confidence !== "uncertain" ? [target] : []));
  }
}
