/**
 * Several bindings of one name: which of them a use can mean, and which are one thing, as a declaration and its
 * definition are, or the copies that separate programs keep.
 *
 * Only the declaration says which arguments may be left out. So one that does stays beside its definition until an
 * overload has been chosen.
 */
import { nearest } from "../languages/modules/system.ts";
import { namesInChain, unpack, unpackAs, type Expr } from "../model/expr.ts";
import type { Call } from "../model/facts.ts";
import { isCallable, isType } from "../model/outline.ts";
import type { Position, Resolver } from "./resolver.ts";
import { bodyOf, homeOf, joinNames, parentOf, qualifiedName, type Body, type Decl, type Unit } from "./unit.ts";
import { placeAt, type Signature, type Want } from "./values.ts";

const KEPT_AT_EACH_END = 32;

/** How many of some bindings, which are in order, stand before an offset. */
function countBefore(decls: readonly Decl[], at: number): number {
  let low = 0;
  for (let high = decls.length; low < high;) {
    const middle = (low + high) >> 1;
    if ((decls[middle]?.at ?? 0) <= at) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The first bindings, which declare the name, and the last ones before a use. */
export function thinned(decls: readonly Decl[], at = Infinity): readonly Decl[] {
  const [first] = decls;
  if (!first || decls.length <= 2 * KEPT_AT_EACH_END) return decls;
  if (first.signature || (first.unit.language.traits.overloads && isCallable(first.kind))) return decls;
  const end = Math.max(countBefore(decls, at), 2 * KEPT_AT_EACH_END);
  return [...decls.slice(0, KEPT_AT_EACH_END), ...decls.slice(end - KEPT_AT_EACH_END, end)];
}

function isTypeLike({ kind }: Decl): boolean {
  return isType(kind) || kind === "namespace" || kind === "import" || kind === "type_parameter";
}

/** Those of some namesakes that suit a use; none when the use must look further out. */
export function suiting(decls: readonly Decl[], want: Want, from?: Unit): readonly Decl[] {
  const [first] = decls;
  if (!first) return decls;
  const { language, hooks } = from ?? first.unit;
  const { typesAreValues, separateNames, constructorsApart } = language.traits;
  const narrowed = hooks.namesakes?.(decls, want);
  if (narrowed) return narrowed;
  const keep = (test: (decl: Decl) => boolean, strictly: boolean): readonly Decl[] => {
    const kept = decls.filter(test);
    return kept.length > 0 || strictly ? kept : decls;
  };
  if (want === "type")
    return typesAreValues
      ? decls
      : keep((decl) => isTypeLike(decl) || (decl.scope === 0 && decl.definition === undefined), true);
  const callable = ({ kind }: Decl): boolean => kind === "function" || kind === "method";
  if (separateNames === "methods" && want === "call")
    return keep((decl) => decl.kind === "import" || (callable(decl) && !(decl.constructs && constructorsApart)), true);
  if (separateNames === "methods") return keep((decl) => !callable(decl), true);
  if (separateNames === "fields" && decls.some(({ kind }) => kind === "field"))
    return keep(({ kind }) => (kind === "field") !== (want === "call"), true);
  return decls.length === 1
    ? decls
    : keep(({ kind }) => kind !== "interface" && kind !== "type" && (want !== "call" || kind !== "namespace"), false);
}

function spelling(type: Expr | undefined): string {
  const parts = unpack(type);
  if (parts.op === "name" || parts.op === "member") return parts.name;
  return parts.op === "item" ? [parts.of, ...parts.args].map(spelling).join(" ") : "";
}

/** Equal for namesakes that are not overloads of each other. */
function overloadKey(decl: Decl): string {
  const parameters = isCallable(decl.kind) && decl.unit.language.traits.overloads && bodyOf(decl)?.parameters;
  return parameters ? `${parameters.length} ${parameters.map(({ type }) => spelling(type)).join()}` : "";
}

export function arity(decl: Decl | undefined): number | undefined {
  return decl && bodyOf(decl)?.parameters?.length;
}

/** The definitions of a declaration among its namesakes. Its types may be spelt another way, through an alias. */
export function definitionsOf(prototype: Decl, namesakes: readonly Decl[]): Decl[] {
  const key = overloadKey(prototype);
  const defined = namesakes.filter((decl) => !decl.prototype && decl.name === prototype.name);
  const same = defined.filter((decl) => key === "" || [key, ""].includes(overloadKey(decl)));
  if (same.length > 0) return same;
  const declaredKeys = namesakes.filter((decl) => decl.prototype).map(overloadKey);
  return defined.filter(
    (decl) =>
      arity(decl) === arity(prototype) &&
      (decl.unit !== prototype.unit || decl.scope !== prototype.scope) &&
      !declaredKeys.includes(overloadKey(decl)),
  );
}

/** A declaration gives way to its definition. */
export function preferDefinitions(decls: readonly Decl[]): readonly Decl[] {
  if (!decls.some(({ prototype }) => prototype)) return decls;
  const hasDefaults = (decl: Decl): boolean => bodyOf(decl)?.parameters?.some(({ optional }) => optional) === true;
  return decls.filter((decl) => !decl.prototype || hasDefaults(decl) || definitionsOf(decl, decls).length === 0);
}

/** Puts in each declaration's place its definitions, where `namesakes` has them. */
export function asDefinitions(decls: readonly Decl[], namesakes: readonly Decl[]): Decl[] {
  return decls.flatMap((decl) => {
    const defined = decl.prototype ? definitionsOf(decl, namesakes) : [];
    return defined.length > 0 ? defined : [decl];
  });
}

/**
 * Aliases of one type, and numbers of different widths, evaluate alike. Of overloads that tie so, one wins if, wherever
 * it differs from the others, its parameter's type is spelt as the argument's was declared.
 */
export function speltAlike(r: Resolver, tied: readonly Signature[], call: Call, unit: Unit): readonly Signature[] {
  const declaredAs = (call.args ?? []).map((argument) => {
    const found = r.reference(argument, placeAt(unit, call.at), "value");
    return found.is === "declared" && found.decls.length === 1 ? spelling(found.decls[0]?.type) : "";
  });
  const at = ({ parameters }: Signature, position: number): string => spelling(parameters[position]?.type);
  const winners = tied.filter((signature) =>
    declaredAs.every(
      (type, position) =>
        (type !== "" && type === at(signature, position)) ||
        tied.every((other) => at(other, position) === at(signature, position)),
    ),
  );
  return winners.length > 0 ? winners : tied;
}

/** A file and all whose text it takes in, however indirectly. */
function textOf(r: Resolver, from: Unit): ReadonlySet<string> {
  return r.memo.get("included", from, new Set([from.path]), () => {
    const paths = new Set([from.path]);
    for (const path of paths) {
      const unit = r.project.unit(path);
      for (const { expr } of unit?.facts.imports ?? []) {
        const module = unpackAs(expr, "module");
        const target = module && unit?.modules.resolve(module.specifier, path);
        if (typeof target === "object" && "file" in target) paths.add(target.file);
      }
    }
    return paths;
  });
}

/** Whether a binding stands in a file, or in text that the file takes in. */
function isInSight(r: Resolver, decl: Decl, from: Unit): boolean {
  return decl.unit === from || textOf(r, from).has(decl.unit.path);
}

export function enclosingNamespace(body: Body): string {
  const parent = parentOf(body);
  return parent && body.kind !== "namespace" ? enclosingNamespace(parent) : (qualifiedName(body) ?? "");
}

/** The namespace that a definition's owner would be, if it is no type. */
export function namespaceOwning({ unit, at, owner }: Decl): string {
  const around = enclosingNamespace(unit.bodyAt(at));
  const written = namesInChain(owner).join(".");
  return `${written}.`.startsWith(`${around}.`) ? written : joinNames(around, written);
}

/** Every definition of a name that stands in a namespace, or names one as its owner, by that namespace. */
function byNamespace(r: Resolver, name: string, from: Unit): ReadonlyMap<string | undefined, Decl[]> {
  return r.memo.named("by namespace", from.language, name, new Map(), () => {
    const named = (position: Position): Decl[] =>
      r.project.declaring(name, position, from).flatMap((unit) => unit.declared.get(name) ?? []);
    const inside = named("top").filter((decl) => {
      const home = homeOf(decl)?.kind;
      return (home === "file" || home === "namespace") && decl.kind !== "namespace";
    });
    const namespaceOf = (decl: Decl): string | undefined =>
      decl.owner ? namespaceOwning(decl) : qualifiedName(homeOf(decl) as Body);
    const promised = new Set(inside.filter(({ prototype }) => prototype).map(namespaceOf));
    promised.delete("");
    const outside =
      promised.size > 0 ? named("member").filter((decl) => decl.owner && promised.has(namespaceOf(decl))) : [];
    return Map.groupBy([...inside, ...outside], namespaceOf);
  });
}

/** Where imports are textual: all that a file could mean by a name in a namespace. */
export function writtenIn(r: Resolver, namespace: string, name: string, from: Unit): Decl[] {
  return (
    byNamespace(r, name, from)
      .get(namespace)
      ?.filter((decl) => !decl.private || isInSight(r, decl, from)) ?? []
  );
}

/** Whether what a file declares leaves no need to ask what others declare under that name. */
export function settledHere(decls: readonly Decl[], want: Want): boolean {
  const settles = (decl: Decl): boolean =>
    decl.kind === "import" ||
    (isCallable(decl.kind)
      ? !decl.prototype && !decl.unit.language.traits.overloads
      : isType(decl.kind) && decl.opens !== undefined && want === "type");
  return decls.some(settles) && (want === "type" || decls.every(settles));
}

/** Of each overload, the copies in sight, else the nearest. */
export function linked(r: Resolver, decls: readonly Decl[], from: Unit, want: Want): readonly Decl[] {
  // What is only declared lies outside the project, and another file's word for it is not this one's.
  if (decls.every(({ prototype }) => prototype))
    decls = decls.filter((decl) => !from.language.builtins.globals.includes(decl.name) && isInSight(r, decl, from));
  if (decls.length < 2) return decls;
  // A function hides a type of its name, and an alias that only repeats a type's name says nothing.
  const telling = decls.filter(({ kind, name, type }) =>
    want === "call" && decls.some((other) => isCallable(other.kind)) ? !isType(kind) : type !== name,
  );
  const keyOf = (decl: Decl): string => `${decl.prototype} ${from.language.traits.overloads ? overloadKey(decl) : ""}`;
  const chosen = [...Map.groupBy(telling.length > 0 ? telling : decls, keyOf).values()].flatMap((copies) => {
    const inSight = copies.length > 1 ? copies.filter((decl) => isInSight(r, decl, from)) : copies;
    return nearest(inSight.length > 0 ? inSight : copies, ({ unit }) => unit.path, from.path);
  });
  return preferDefinitions(chosen);
}
