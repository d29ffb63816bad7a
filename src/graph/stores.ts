/**
 * Where one file puts values into parameters and fields, and where it calls what they hold.
 *
 * `callbacks.ts` joins the two across files. Nothing here searches.
 */
import { indexIn, lastName, opOf, pathOf, unpackAs, withoutName, type Expr } from "../model/expr.ts";
import type { Call, Use } from "../model/facts.ts";
import { holderOf } from "../model/frameworks.ts";
import type { GraphNode } from "../model/graph.ts";
import { calleeOf, signatureFor } from "../resolve/calls.ts";
import { denotationOfValue } from "../resolve/denotation.ts";
import { edgesOf } from "../resolve/edges.ts";
import { memberOf } from "../resolve/members.ts";
import {
  bindingOf,
  bodyOf,
  isLocal,
  nodeOf,
  parentOf,
  scopeOf,
  type Binding,
  type ParsedFile,
  type Scope,
} from "../resolve/parsed-file.ts";
import type { Resolver } from "../resolve/resolver.ts";
import { parameterFor } from "../resolve/signatures.ts";
import { bindingsIn, isInLiteral } from "../resolve/symbols.ts";
import { targetsOf } from "../resolve/targets.ts";
import { declared, optionsOf, placeAt, type Place, type Value } from "../resolve/values.ts";

/** A field; or a parameter, and with `key` that member of the object which it is given. */
export type Holder = { id: string; name: string } & (
  { field: Binding } | { field?: undefined; scope: Scope; position: number; key?: string }
);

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

function isName(expr: Expr): boolean {
  return typeof expr === "string" || opOf(expr) === "member";
}

/** The values that an expression chooses from: `a` and `b` in `a || b`. */
function choicesIn(expr: Expr | undefined): Expr[] {
  return unpackAs(expr, "union")?.items.flatMap(choicesIn) ?? (expr ? [expr] : []);
}

function fieldHolder(field: Binding): Holder {
  return { id: `${field.file.path} ${field.at}`, name: field.name, field };
}

function parameterHolder(scope: Scope, position: number, key?: string): Holder {
  const name = key ?? scope.parameters?.[position]?.name ?? "";
  return { id: `${scope.file.path} ${scope.index} ${position} ${key}`, name, scope, position, key };
}

/** So is a parameter of a type's primary constructor, and a method that is a field's first value: `onClick = () => {}`. */
function isField(binding: Binding): boolean {
  const { kind, value } = binding;
  const mayBe = kind === "parameter" || (kind === "method" && value !== undefined);
  return kind === "field" || (mayBe && scopeOf(binding)?.kind === "type");
}

function fieldsIn(r: Resolver, value: Value): Holder[] {
  const { symbols } = denotationOfValue(r, value, "value");
  return symbols.filter((symbol) => isField(symbol) && !isInLiteral(symbol)).map(fieldHolder);
}

/** What a parameter's name reads. One that takes its argument apart, as `{ done }` does, reads a key and maybe a field. */
function holdersOfParameter(r: Resolver, binding: Binding): Holder[] {
  const { file, at, position, value } = binding;
  const scope = scopeOf(binding) as Scope;
  if (position !== undefined) return [parameterHolder(scope, position)];
  const part = unpackAs(value, "member");
  if (!part) return [];
  const type = unpackAs(part.of, "instance")?.of;
  const place =
    file.bindings[indexIn(part.of, "binding") ?? -1]?.position ??
    scope.parameters?.findIndex((each) => type !== undefined && !each.name && Bun.deepEquals(each.type, type)) ??
    -1;
  const fields = fieldsIn(r, r.reference(value, placeAt(file, at), "value"));
  return place < 0 ? fields : [parameterHolder(scope, place, part.name), ...fields];
}

/** `options.done` reads a key of a parameter, unless `done` is a member of a class or of something outside. */
function keyHolders(r: Resolver, expr: Expr, value: Value, place: Place): Holder[] {
  const member = unpackAs(expr, "member");
  if (typeof member?.of !== "string" || !place.scope.file.language.traits.structural) return [];
  const isOfClass = (binding: Binding): boolean => {
    const home = scopeOf(binding);
    return !home || bindingOf(home)?.kind === "class";
  };
  if (value.is === "external" || bindingsIn(value).some(isOfClass)) return [];
  return bindingsIn(r.reference(member.of, place, "value")).flatMap((binding) =>
    binding.position === undefined ? [] : [parameterHolder(scopeOf(binding) as Scope, binding.position, member.name)],
  );
}

/** The holders that an expression with this value reads, itself or through one local variable. */
function holdersOf(r: Resolver, expr: Expr, value: Value, place: Place, isDirect = true): Holder[] {
  const bindings = bindingsIn(value);
  const ofBinding = (binding: Binding): Holder[] => {
    if (isField(binding)) return [];
    if (binding.kind === "parameter") return holdersOfParameter(r, binding);
    if (!isDirect || binding.kind !== "variable" || !isLocal(binding)) return [];
    const there = placeAt(binding.file, binding.at);
    return choicesIn(binding.value)
      .filter(isName)
      .flatMap((choice) => holdersOf(r, choice, r.reference(choice, there, "value"), there, false));
  };
  return [
    ...bindings.flatMap(ofBinding),
    ...keyHolders(r, expr, value, place),
    ...(bindings.some(isField) ? fieldsIn(r, value) : []),
  ];
}

function holdersAt(r: Resolver, expr: Expr, file: ParsedFile, at: number): Holder[] {
  const place = placeAt(file, at);
  return holdersOf(r, expr, r.reference(expr, place, "value"), place);
}

export function holdersCalled(r: Resolver, { file, at, callee, call }: HolderCall): Holder[] {
  const value = call && calleeOf(r, call, file);
  // Where methods and variables are apart, a call that finds no method may still be of a variable.
  if (!value || (value.is !== "declared" && file.language.traits.functionValues)) return holdersAt(r, callee, file, at);
  return holdersOf(r, callee, value, placeAt(file, at));
}

/** The parameters whose value a store hands on. */
export function holdersRead(r: Resolver, { value, file, at }: Store): Holder[] {
  return isName(value) ? holdersAt(r, value, file, at).filter(({ field }) => !field) : [];
}

/** The parameter that declares a field too, as `constructor(private done)` does, or the field that a parameter declares. */
export function twinsOf({ file, name, at }: Binding): Binding[] {
  return file.bindings.filter((each) => each.at === at && each.name === name);
}

function parametersFilled(r: Resolver, { file, call, position, key }: Store & { is: "argument" }): Holder[] {
  const argument = call.args?.[position];
  const keyword = unpackAs(argument, "named")?.name;
  const scopes = targetsOf(r, call, file).targets.flatMap(({ binding, via }) => {
    const scope = via === "name" ? undefined : bodyOf(binding);
    const named = scope && bindingOf(scope);
    return named && nodeOf(named) === nodeOf(binding) ? [scope] : [];
  });
  if (scopes.length === 0) return [];
  return optionsOf(r.force(calleeOf(r, call, file))).flatMap((callee) => {
    const signature = signatureFor(r, call, file, callee);
    // The keywords of a type without a constructor name its fields, as those of a data class do.
    if (!signature && callee.is === "type" && keyword !== undefined && key === undefined)
      return fieldsIn(r, memberOf(r, callee, keyword, "value", file));
    const parameter = signature && parameterFor(signature, argument, position);
    const place = parameter ? (signature.scope?.parameters?.indexOf(parameter) ?? -1) : -1;
    return (place < 0 ? [] : scopes).flatMap((scope) => {
      const holder = parameterHolder(scope, place, key);
      const [binding] = key === undefined ? scope.file.named(scope.index, holder.name) : [];
      const fields = binding && bindingOf(scope)?.kind !== "function" ? twinsOf(binding).filter(isField) : [];
      return [holder, ...fields.flatMap((field) => fieldsIn(r, declared([field])))];
    });
  });
}

/** `done` in `run({ done })` is meant for that one call, and not for every value of its type. A constructor keeps it. */
function isOption(key: Binding): boolean {
  const context = scopeOf(key)?.context;
  return context?.as === "argument" && !key.file.facts.calls[context.index]?.constructs;
}

export function holdersFilled(r: Resolver, store: Store): Holder[] {
  if (store.is === "argument") return parametersFilled(r, store);
  const { file, at } = store;
  const fieldsAt = (expr: Expr): Holder[] => fieldsIn(r, r.reference(expr, placeAt(file, at), "value"));
  if (store.is === "assignment") return fieldsAt(store.holder);
  const { binding } = store;
  if (binding.kind === "parameter" && !isField(binding)) return holdersOfParameter(r, binding);
  if (isOption(binding)) return [];
  return binding.owner === undefined
    ? fieldsIn(r, declared([binding]))
    : fieldsAt(["member", binding.owner, binding.name]);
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

function storesIn(file: ParsedFile): Store[] {
  const stores: Store[] = [];
  // A function that is written in place counts only if it is a definition.
  const valuesIn = (expr: Expr | undefined): Expr[] =>
    choicesIn(expr).filter((value) => pathOf(value) || writtenFunction(value, file));
  for (const call of file.facts.calls) {
    for (const [position, argument] of call.args?.entries() ?? []) {
      const given = withoutName(argument);
      const literal = file.scopes[indexIn(given, "scope") ?? -1];
      for (const value of valuesIn(given)) stores.push({ is: "argument", file, at: call.at, value, call, position });
      for (const member of literal?.kind === "object" ? file.membersOf(literal.index) : [])
        for (const value of valuesIn(valueOf(member)))
          stores.push({ is: "argument", file, at: member.at, value, call, position, key: member.name });
    }
  }
  for (const { expr: value, at, argument: [index, position] = [-1, 0] } of file.facts.uses) {
    const call = file.facts.calls[index];
    if (call) stores.push({ is: "argument", file, at, value, call, position });
  }
  for (const binding of file.bindings) {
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
  const scope = file.scopes[indexIn(value, "scope") ?? -1];
  const binding = scope?.kind === "function" ? bindingOf(scope) : undefined;
  return binding && nodeOf(binding);
}

/** Some names, and those that a file's patterns and local variables give to what they name. */
function withAliases(file: ParsedFile, isNamed: (name: string) => boolean): (name: string) => boolean {
  const aliases = new Set<string>();
  const isKnown = (name = ""): boolean => isNamed(name) || aliases.has(name);
  // Parameters are listed after variables, which may be set from them.
  for (const kind of ["parameter", "variable"])
    for (const binding of file.bindings)
      if (binding.kind === kind && isLocal(binding) && choicesIn(binding.value).some((each) => isKnown(lastName(each))))
        aliases.add(binding.name);
  return isKnown;
}

/** With `isNamed`, only the calls that may read a holder of such a name. */
export function holderCallsIn(file: ParsedFile, isNamed?: (name: string) => boolean): HolderCall[] {
  const isWanted = isNamed && withAliases(file, isNamed);
  const mayRead = (callee: Expr): boolean => isName(callee) && (isWanted?.(lastName(callee) ?? "") ?? true);
  const written = file.facts.calls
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
  readonly all: readonly Store[];
  readonly #file: ParsedFile;
  readonly #byValue: Map<GraphNode | string | undefined, Store[]>;
  readonly #uses: Map<string | undefined, Use[]>;
  #byScope: Map<Scope, Store[]> | undefined;

  constructor(file: ParsedFile) {
    this.#file = file;
    this.all = storesIn(file);
    this.#byValue = Map.groupBy(this.all, ({ value }) => writtenFunction(value, file) ?? lastName(value));
    this.#uses = Map.groupBy(file.facts.uses, ({ expr }) => pathOf(expr));
  }

  /** Those whose value ends in this name, or is this function written in place. */
  of(value: GraphNode | string): readonly Store[] {
    return this.#byValue.get(value) ?? [];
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

  /** The functions that a store's value names, or is. */
  functionsOf(r: Resolver, { value, at }: Store): GraphNode[] {
    const file = this.#file;
    const written = writtenFunction(value, file);
    if (written) return [written];
    // An argument has no offset of its own, but the same words mean the same throughout a scope.
    const scope = file.scopeAt(at);
    const use = this.#uses.get(pathOf(value))?.find((each) => each.at >= at && file.scopeAt(each.at) === scope);
    const edges = use ? edgesOf(r, { is: "use", use, source: file.nodeAt(at), name: "", line: use.line }, file) : [];
    return edges.flatMap(({ target, confidence }) => (target && confidence !== "uncertain" ? [target] : []));
  }
}
