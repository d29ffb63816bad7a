/**
 * Several bindings of one name: which of them a use can mean, and which are one thing, as a declaration and its
 * definition are, or the copies that separate programs keep.
 *
 * Only the declaration says which arguments may be left out. So one that does stays beside its definition until an
 * overload has been chosen.
 */
import { isTestFile } from "../languages/classify.ts";
import { isCompiledAlone } from "../languages/modules/preprocessor.ts";
import { closeness, nearest } from "../languages/modules/system.ts";
import { namesInChain, unpack, unpackAs, type Expr } from "../model/expr.ts";
import type { Call } from "../model/facts.ts";
import { isCallable, isType } from "../model/outline.ts";
import { isConditional, isDefinedLate, isFallback, isInlineCopy } from "./builds.ts";
import {
  bodyOf,
  declaredBy,
  joinNames,
  parentOf,
  qualifiedName,
  scopeOf,
  type Binding,
  type ParsedFile,
  type Scope,
} from "./parsed-file.ts";
import type { Position, Resolver } from "./resolver.ts";
import { placeAt, type Signature, type Want } from "./values.ts";

const KEPT_AT_EACH_END = 32;

/** How many of some bindings, which are in order, stand before an offset. */
function countBefore(bindings: readonly Binding[], at: number): number {
  let low = 0;
  for (let high = bindings.length; low < high;) {
    const middle = (low + high) >> 1;
    if ((bindings[middle]?.at ?? 0) <= at) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The first bindings, which declare the name, and the last ones before a use. */
export function capped(bindings: readonly Binding[], at = Infinity): readonly Binding[] {
  const [first] = bindings;
  if (!first || bindings.length <= 2 * KEPT_AT_EACH_END) return bindings;
  if (first.signature || (first.file.language.traits.overloads && isCallable(first.kind))) return bindings;
  const end = Math.max(countBefore(bindings, at), 2 * KEPT_AT_EACH_END);
  return [...bindings.slice(0, KEPT_AT_EACH_END), ...bindings.slice(end - KEPT_AT_EACH_END, end)];
}

function isTypeLike({ kind }: Binding): boolean {
  return isType(kind) || kind === "namespace" || kind === "import" || kind === "type_parameter";
}

/** Those of some namesakes that suit a use; none when the use must look further out. */
export function namesakesFor(bindings: readonly Binding[], want: Want, from?: ParsedFile): readonly Binding[] {
  const [first] = bindings;
  if (!first) return bindings;
  const { language, hooks } = from ?? first.file;
  const { typesAreValues, separateNames, constructorsApart } = language.traits;
  const narrowed = hooks.namesakes?.(bindings, want);
  if (narrowed) return narrowed;
  const keep = (test: (binding: Binding) => boolean, strictly: boolean): readonly Binding[] => {
    const kept = bindings.filter(test);
    return kept.length > 0 || strictly ? kept : bindings;
  };
  if (want === "type")
    return typesAreValues
      ? bindings
      : keep((binding) => isTypeLike(binding) || (binding.scope === 0 && binding.definition === undefined), true);
  const callable = ({ kind }: Binding): boolean => kind === "function" || kind === "method";
  if (separateNames === "methods" && want === "call")
    return keep(
      (binding) => binding.kind === "import" || (callable(binding) && !(binding.constructs && constructorsApart)),
      true,
    );
  if (separateNames === "methods") return keep((binding) => !callable(binding), true);
  if (separateNames === "fields" && bindings.some(({ kind }) => kind === "field"))
    return keep(({ kind }) => (kind === "field") !== (want === "call"), true);
  return bindings.length === 1
    ? bindings
    : keep(({ kind }) => kind !== "interface" && kind !== "type" && (want !== "call" || kind !== "namespace"), false);
}

function spelling(type: Expr | undefined): string {
  const parts = unpack(type);
  if (parts.op === "name" || parts.op === "member") return parts.name;
  return parts.op === "item" ? [parts.of, ...parts.args].map(spelling).join(" ") : "";
}

/** Equal for namesakes that are not overloads of each other. */
function overloadKey(binding: Binding): string {
  const parameters = isCallable(binding.kind) && binding.file.language.traits.overloads && bodyOf(binding)?.parameters;
  return parameters ? `${parameters.length} ${parameters.map(({ type }) => spelling(type)).join()}` : "";
}

export function arity(binding: Binding | undefined): number | undefined {
  return binding && bodyOf(binding)?.parameters?.length;
}

/** The definitions of a declaration among its namesakes. Its types may be spelt another way, through an alias. */
function definitionsOf(prototype: Binding, namesakes: readonly Binding[]): Binding[] {
  const key = overloadKey(prototype);
  const defined = namesakes.filter((binding) => !binding.prototype && binding.name === prototype.name);
  const same = defined.filter((binding) => key === "" || [key, ""].includes(overloadKey(binding)));
  if (same.length > 0) return same;
  const declaredKeys = namesakes.filter((binding) => binding.prototype).map(overloadKey);
  return defined.filter(
    (binding) =>
      arity(binding) === arity(prototype) &&
      (binding.file !== prototype.file || binding.scope !== prototype.scope) &&
      !declaredKeys.includes(overloadKey(binding)),
  );
}

/** A declaration gives way to its definition. */
export function preferDefinitions(bindings: readonly Binding[]): readonly Binding[] {
  if (!bindings.some(({ prototype }) => prototype)) return bindings;
  const hasDefaults = (binding: Binding): boolean =>
    bodyOf(binding)?.parameters?.some(({ optional }) => optional) === true;
  return bindings.filter(
    (binding) => !binding.prototype || hasDefaults(binding) || definitionsOf(binding, bindings).length === 0,
  );
}

/** Puts in each declaration's place its definitions, where `namesakes` has them. */
export function asDefinitions(bindings: readonly Binding[], namesakes: readonly Binding[]): Binding[] {
  return bindings.flatMap((binding) => {
    const defined = binding.prototype ? definitionsOf(binding, namesakes) : [];
    return defined.length > 0 ? defined : [binding];
  });
}

/**
 * Aliases of one type, and numbers of different widths, evaluate alike. Of overloads that tie so, one wins if, wherever
 * it differs from the others, its parameter's type is spelt as the argument's was declared.
 */
export function chooseBySpelling(
  r: Resolver,
  tied: readonly Signature[],
  call: Call,
  file: ParsedFile,
): readonly Signature[] {
  const declaredAs = (call.args ?? []).map((argument) => {
    const cast = unpackAs(argument, "instance");
    if (cast) return spelling(cast.of);
    const found = r.reference(argument, placeAt(file, call.at), "value");
    return found.is === "declared" && found.bindings.length === 1 ? spelling(found.bindings[0]?.type) : "";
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

/** Whether a binding stands in a file, or in text that the file takes in. */
function isIncludedBy(r: Resolver, binding: Binding, from: ParsedFile): boolean {
  return binding.file === from || r.project.sightOf(from).has(binding.file.path);
}

/** The definitions of a prototype in the source files that include it. */
function linkedCopies(r: Resolver, prototype: Binding, namesakes: readonly Binding[]): Binding[] {
  const defined = prototype.prototype ? definitionsOf(prototype, namesakes) : [];
  return defined.filter(({ file }) => isCompiledAlone(file.path) && isIncludedBy(r, prototype, file));
}

/** The one function among macros that only respell its name. They respell its definition too, so a call still runs it. */
export function respeltFunction(r: Resolver, namesakes: readonly Binding[]): Binding | undefined {
  const [only, other] = namesakes.filter(({ macro, kind }) => !macro || isCallable(kind));
  if (!only || other || only.macro || !isCallable(only.kind) || isConditional(only)) return undefined;
  const reaches = (macro: Binding): boolean =>
    macro.file === only.file ? macro.at <= only.at : isIncludedBy(r, macro, only.file);
  return namesakes.every(reaches) ? only : undefined;
}

export function enclosingNamespace(scope: Scope): string {
  const parent = parentOf(scope);
  return parent && scope.kind !== "namespace" ? enclosingNamespace(parent) : (qualifiedName(scope) ?? "");
}

/** The namespace that a definition's owner would be, if it is no type. */
export function namespaceOwning({ file, at, owner }: Binding): string {
  const around = enclosingNamespace(file.scopeAt(at));
  const written = namesInChain(owner).join(".");
  return `${written}.`.startsWith(`${around}.`) ? written : joinNames(around, written);
}

function standsInNamespace(binding: Binding): boolean {
  const home = scopeOf(binding)?.kind;
  return (home === "file" || home === "namespace") && binding.kind !== "namespace";
}

/** A macro is in no namespace, wherever it is defined. */
function namespaceOf(binding: Binding): string | undefined {
  if (binding.macro) return "";
  return binding.owner ? namespaceOwning(binding) : qualifiedName(scopeOf(binding) as Scope);
}

/** Every definition of a name that stands in a namespace, or names one as its owner, by that namespace. */
function byNamespace(
  r: Resolver,
  name: string,
  from: ParsedFile,
  top: Position,
): ReadonlyMap<string | undefined, Binding[]> {
  return r.memo.named(`by namespace ${top}`, from.language, name, new Map(), () => {
    const inside = declaredBy(r.project.declaring(name, top, from), name).filter(standsInNamespace);
    const promised = new Set(inside.filter(({ prototype }) => prototype).map(namespaceOf));
    promised.delete("");
    const files = [...promised].flatMap((namespace) =>
      r.project.definingMember(namespace?.split(".").at(-1) ?? "", name, from),
    );
    const outside = declaredBy(new Set(files), name).filter(
      (binding) => binding.owner && promised.has(namespaceOf(binding)),
    );
    return Map.groupBy([...inside, ...outside], namespaceOf);
  });
}

/**
 * Where imports are textual: all that a file could mean by a name in a namespace. What it has in sight is what the
 * compiler sees, so the rest of the project counts only if that leaves something to define.
 */
export function writtenIn(r: Resolver, namespace: string, name: string, from: ParsedFile, want: Want): Binding[] {
  const files = from.language.declares.never.includes(name) ? undefined : r.project.declaringInSight(name, from);
  if (!files) return [];
  const seen = declaredBy(files, name).filter(
    (binding) => standsInNamespace(binding) && namespaceOf(binding) === namespace,
  );
  const suited = preferDefinitions(namesakesFor(seen, want));
  const isOpen = (binding: Binding): boolean =>
    binding.prototype === true || isFallback(binding) || isDefinedLate(binding, from);
  const isSettled = !suited.some(isOpen) && suited.some(({ kind }) => want !== "call" || isCallable(kind));
  const everywhere = (position: Position): Binding[] =>
    (byNamespace(r, name, from, position).get(namespace) ?? []).filter(
      (binding) => !binding.private || isIncludedBy(r, binding, from),
    );
  if (!isSettled) return everywhere(suited.some((each) => isOpen(each) && !isType(each.kind)) ? "linked" : "top");
  if (!suited.some((binding) => isInlineCopy(binding, seen))) return seen;
  const linked = everywhere("linked");
  return [...new Set([...seen, ...seen.flatMap((binding) => linkedCopies(r, binding, linked))])];
}

/** Whether what a file declares leaves no need to ask what others declare under that name. */
export function isSettledInFile(bindings: readonly Binding[], want: Want): boolean {
  const settles = (binding: Binding): boolean =>
    binding.kind === "import" ||
    (isCallable(binding.kind)
      ? !binding.prototype && !isFallback(binding) && !binding.file.language.traits.overloads
      : isType(binding.kind) && binding.opens !== undefined && want === "type");
  if (bindings.some((binding) => isDefinedLate(binding, binding.file))) return false;
  return bindings.some(settles) && (want === "type" || bindings.every(settles));
}

/**
 * The copies that a file may be linked with: the nearest, and any other that defines a prototype which the file sees. Where
 * the nearest does so too, the other must lie no deeper in folders of its own, as `lib/` does beside `drivers/efi/stub/`.
 */
function linkable(r: Resolver, copies: readonly Binding[], promised: readonly Binding[], from: ParsedFile): Binding[] {
  const near = nearest(copies, ({ file }) => file.path, from.path);
  if (near.length === copies.length) return near;
  const isPromised = ({ file }: Binding): boolean => promised.some((each) => isIncludedBy(r, each, file));
  const depthOf = ({ file: { path } }: Binding): number => path.split("/").length - 1 - closeness(path, from.path);
  const depth = Math.min(...near.filter(isPromised).map(depthOf));
  const isRival = (copy: Binding): boolean =>
    depth > 0 && depthOf(copy) <= depth && !isTestFile(copy.file.path) && isPromised(copy);
  return copies.filter((copy) => near.includes(copy) || isRival(copy));
}

/** Of each overload, the copies in sight, else those that the linker may find. */
export function chooseLinked(
  r: Resolver,
  bindings: readonly Binding[],
  from: ParsedFile,
  want: Want,
): readonly Binding[] {
  // What is only declared lies outside the project, and another file's word for it is not this one's.
  if (bindings.every(({ prototype }) => prototype))
    bindings = bindings.filter(
      (binding) => !from.language.builtins.globals.includes(binding.name) && isIncludedBy(r, binding, from),
    );
  if (bindings.length < 2) return bindings;
  // A function hides a type of its name, and an alias that only repeats a type's name says nothing.
  const telling = bindings.filter(({ kind, name, type }) =>
    want === "call" && bindings.some((other) => isCallable(other.kind)) ? !isType(kind) : type !== name,
  );
  const promised = telling.filter((binding) => binding.prototype && isIncludedBy(r, binding, from));
  const fulfilled = bindings.some((binding) => isInlineCopy(binding, bindings))
    ? promised.filter((prototype) => linkedCopies(r, prototype, bindings).length > 0)
    : [];
  const leavesFunction = (macro: Binding): boolean =>
    isConditional(macro) || isDefinedLate(macro, from) || isInlineCopy(macro, fulfilled);
  // A macro is expanded before the linker could find a function that nothing in sight declares.
  const seen = bindings.some(({ macro }) => macro) ? bindings.filter((binding) => isIncludedBy(r, binding, from)) : [];
  if (seen.length > 0 && seen.every((binding) => binding.macro && !leavesFunction(binding))) return seen;
  // A macro leaves a function in play where some builds or lines lack it, or it only respells the name. So does a fallback.
  const defined = telling.filter(({ prototype }) => !prototype);
  const isRespelt = respeltFunction(r, defined) !== undefined;
  const isBeside = (binding: Binding): boolean =>
    binding.macro ? isRespelt || leavesFunction(binding) : isFallback(binding) || isInlineCopy(binding, fulfilled);
  // A fallback that the linker finds is no copy of a stand-in that is in sight.
  const sideOf = (binding: Binding): "usual" | "fallback" | "stand-in" => {
    if (!isBeside(binding)) return "usual";
    return !binding.macro && isCompiledAlone(binding.file.path) ? "fallback" : "stand-in";
  };
  const keyOf = (binding: Binding): string =>
    `${binding.prototype} ${sideOf(binding)} ${from.language.traits.overloads ? overloadKey(binding) : ""}`;
  const chosen = [...Map.groupBy(telling.length > 0 ? telling : bindings, keyOf).values()].flatMap((copies) => {
    const inSight = copies.length > 1 ? copies.filter((binding) => isIncludedBy(r, binding, from)) : copies;
    if (inSight.length > 0) return nearest(inSight, ({ file }) => file.path, from.path);
    return linkable(r, copies, promised, from);
  });
  return preferDefinitions(chosen);
}
