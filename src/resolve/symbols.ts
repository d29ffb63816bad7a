/**
 * Which bindings are one symbol, and which symbols stand in for each other.
 *
 * A symbol may be bound many times: by each assignment, overload signature, accessor, prototype and part of a type. One
 * of those bindings stands for it, and is the same from wherever it is reached.
 */
import { lastName, unpackAs, type Expr } from "../model/expr.ts";
import { isCallable, isType } from "../model/outline.ts";
import { asDefinitions, preferDefinitions } from "./declarations.ts";
import {
  ancestorsOf,
  containerOf,
  declaredParts,
  headerOf,
  inherits,
  ownerValue,
  ownMembers,
  sameType,
} from "./hierarchy.ts";
import { memberOf } from "./members.ts";
import { overrides, satisfies } from "./overrides.ts";
import { lookUp } from "./names.ts";
import { bindingOf, bodyOf, hasName, nodeOf, parentOf, scopeOf, type Binding, type Scope } from "./parsed-file.ts";
import type { Resolver } from "./resolver.ts";
import { inheritsMember } from "./structural-types.ts";
import { optionsOf, placeAt, type Place, type Value, type Want } from "./values.ts";

export function bindingsIn(value: Value): Binding[] {
  return optionsOf(value).flatMap((option) => (option.is === "declared" ? option.bindings : []));
}

/** The block that gives a member to a type from outside its body. */
function extensionOf(binding: Binding): Scope | undefined {
  const home = scopeOf(binding);
  return home?.kind === "extension" ? home : undefined;
}

/** The interface for which such a block gives it. */
function implemented(binding: Binding): string | undefined {
  const base = extensionOf(binding)?.bases?.[0]?.expr;
  return lastName(unpackAs(base, "item")?.of ?? base);
}

/** The type arguments of the block that gives a member: `Open` in `impl Door<Open>`. */
function ownerArguments(binding: Binding): Expr[] {
  return unpackAs(extensionOf(binding)?.owner, "item")?.args ?? [];
}

/** Where types are structural, a member that a class declares for itself is none of its instances'. */
function areOnTwoSides(a: Binding, b: Binding): boolean {
  const areDeclared = a.owner === undefined && b.owner === undefined;
  return a.static !== b.static && areDeclared && a.file.language.traits.structural;
}

/** Whether two namesakes in one scope or one type are the same thing. */
function areOne(a: Binding, b: Binding): boolean {
  const { overloads, redeclares, separateNames } = a.file.language.traits;
  const onlyType = ({ kind }: Binding): boolean => kind === "interface" || kind === "type" || kind === "type_parameter";
  const [callable, other] = [isCallable(a.kind), isCallable(b.kind)];
  if (a === b || a.kind === "import" || b.kind === "import") return a === b;
  if ((callable || other) && overloads) return a.definition !== undefined && nodeOf(a) === nodeOf(b);
  if (a.explicit !== b.explicit) return false;
  if (redeclares && a.from !== b.from) return false;
  if (callable && implemented(a) !== implemented(b)) return false;
  if (areOnTwoSides(a, b) || (callable && !Bun.deepEquals(ownerArguments(a), ownerArguments(b)))) return false;
  if (callable && other) return a.static === b.static;
  return onlyType(a) === onlyType(b) && (callable === other || !separateNames) && !b.narrows;
}

/** `self.size = 1` gives a value to the nearest field that is declared, or else to the one that is assigned furthest up. */
function assignedField(r: Resolver, binding: Binding, container: Scope): Binding | undefined {
  const levels = ancestorsOf(r, { is: "instance", scope: container }).map((ancestor) =>
    ancestor.is === "instance"
      ? ownMembers(r, ancestor.scope, binding.name).filter((each) => areOne(binding, each))
      : [],
  );
  const written = levels.flat().filter(({ owner }) => owner === undefined);
  // A class may declare one name for itself and for its instances.
  const isOnItsSide = (each: Binding): boolean =>
    Boolean(each.static) === (r.value(binding.owner, placeAt(binding.file, binding.at)).is === "type");
  const chosen = binding.file.language.traits.structural ? written.find(isOnItsSide) : undefined;
  return chosen ?? written[0] ?? levels.findLast((level) => level.length > 0)?.[0];
}

/** The variable that is there already: in a base, in the code around a block or a closure, or in a file that is sourced. */
function reused(r: Resolver, binding: Binding): Binding | undefined {
  const { file, name, at } = binding;
  const container = containerOf(r, binding);
  if (container) {
    const ancestors = ancestorsOf(r, { is: "instance", scope: container });
    return ancestors
      .flatMap((each) => (each.is === "instance" ? (ownMembers(r, each.scope, name)[0] ?? []) : []))
      .at(-1);
  }
  const isVariable = ({ kind }: Binding): boolean => kind === "variable" || kind === "parameter";
  let scope = scopeOf(binding);
  if (scope === file.root) {
    const sources = (scope.wildcards ?? []).map((each) => r.value(each.expr, placeAt(file, each.at)));
    return sources.flatMap((source) => bindingsIn(memberOf(r, source, name, "value", file))).find(isVariable);
  }
  if (file.named(binding.scope, name).some(({ kind }) => kind === "parameter")) return undefined;
  while (scope && bindingOf(scope)?.opens === undefined && (scope = parentOf(scope))) {
    const earlier = file.named(scope.index, name).find((each) => isVariable(each) && each.at < at);
    if (earlier) return earlier;
  }
  return undefined;
}

function firstBinding(r: Resolver, binding: Binding): Binding | undefined {
  const { file, name } = binding;
  const place = placeAt(file, binding.at);
  const other = (from: Place, want: Want): Binding | undefined =>
    bindingsIn(lookUp(r, name, from, want)).find((each) => each !== binding);
  if (binding.narrows)
    return other(place, "value") ?? other({ ...place, scope: parentOf(place.scope) ?? file.root }, "value");
  const earlier = binding.reuses ? reused(r, binding) : undefined;
  if (earlier) return earlier;
  // `typedef struct Row Row;` only repeats a name.
  const repeated = binding.kind === "type" && binding.type === name ? other(place, "type") : undefined;
  if (repeated?.opens !== undefined) return repeated;
  const body = bodyOf(binding);
  const named = body && bindingOf(declaredParts(r, body)[0] ?? body);
  const isTypeAsValue = isType(binding.kind) && binding.opens === undefined;
  if (named?.name === name && (named !== binding || isTypeAsValue)) return named;
  if (isType(binding.kind) && file.hooks.typeWithArity) return binding;
  const container = binding.kind === "type_parameter" ? undefined : containerOf(r, binding);
  if (container && binding.owner !== undefined && binding.definition === undefined)
    return assignedField(r, binding, container);
  const namesakes = container ? ownMembers(r, container, name) : preferDefinitions(file.named(binding.scope, name));
  return namesakes.find((each) => areOne(binding, each));
}

/** The binding that stands for the symbol that this one binds. */
export function symbolOf(r: Resolver, binding: Binding): Binding {
  return r.memo.get("symbol", binding, binding, () => {
    const first = firstBinding(r, binding);
    return first && first !== binding ? symbolOf(r, first) : binding;
  });
}

/** What a prototype declares, which is the prototype itself where the project has no definition of it. */
export function definitionsBehind(r: Resolver, binding: Binding): Binding[] {
  if (!binding.prototype) return [binding];
  const container = containerOf(r, binding);
  const want = isCallable(binding.kind) ? "call" : isType(binding.kind) ? "type" : "value";
  const namesakes = container
    ? ownMembers(r, container, binding.name)
    : bindingsIn(lookUp(r, binding.name, placeAt(binding.file, binding.at), want));
  return asDefinitions([binding], [binding, ...namesakes]);
}

/** A key or a method of an object that is written out, as against a member of a type that is. */
export function isInLiteral(binding: Binding): boolean {
  const isDeclared = binding.type !== undefined || binding.signature || binding.abstract;
  return scopeOf(binding)?.kind === "object" && binding.kind !== "type_parameter" && !isDeclared;
}

export function isMember({ kind, virtual }: Binding): boolean {
  return kind === "field" || kind === "method" || (kind === "parameter" && virtual === true);
}

/** Other files reach it only through its module. Where there are no such exports, `default` is a name like any other. */
export function isDefaultExport(binding: Binding): boolean {
  return binding.name === "default" && binding.file.language.traits.visibility === "exports" && !isMember(binding);
}

export function isSubtype(r: Resolver, scope: Scope, base: Scope): boolean {
  return inherits(r, scope, base) || satisfies(r, scope, base);
}

/** Whether an extension block says that its type, which may be any, implements an interface. */
function fulfils(r: Resolver, block: Scope | undefined, wanted: Scope): boolean {
  return (block?.bases ?? []).some(({ expr }) => {
    const base = r.type(expr, headerOf(block as Scope));
    return base.is === "instance" && sameType(r, base.scope, wanted);
  });
}

/** Whether types from outside the project are given a member, themselves or through an interface. */
export function extendsOutside(r: Resolver, member: Binding): boolean {
  if (member.extension) return true;
  if (!isMember(member) || member.file.language.traits.extensions !== "project") return false;
  const container = containerOf(r, member);
  if (!container) return extensionOf(member) !== undefined;
  const named = bindingOf(container);
  if (named?.kind !== "interface") return false;
  const isOutside = (block: Scope): boolean => ownerValue(r, block).is !== "instance";
  return r.memo.get("extends outside", container, false, () =>
    r.project
      .holding(named.name, member.file)
      .flatMap(({ extensions }) => [...extensions.values()].flat())
      .some((block) => isOutside(block) && fulfils(r, block, container)),
  );
}

/** Whether a member is given to what a variable holds, which says nothing of the other values of its type. */
export function isOfOneValue(r: Resolver, member: Binding): boolean {
  const { owner, file, at } = member;
  if (typeof owner !== "string" || !file.language.traits.structural || containerOf(r, member)?.kind !== "type")
    return false;
  return r.value(owner, placeAt(file, at)).is === "instance";
}

/** Whether a member takes the place of a namesake that its type inherits or implements. */
export function isOverride(r: Resolver, member: Binding, base: Binding): boolean {
  if (member === base || !hasName(member, base.name) || member.constructs || base.private) return false;
  if (areOnTwoSides(member, base)) return false;
  const areMethods = member.kind === "method" && base.kind === "method";
  const areAssociatedTypes = member.kind === "type" && base.kind === "type" && extensionOf(member) !== undefined;
  if (!areAssociatedTypes && !(isMember(member) && isMember(base))) return false;
  // Where methods and fields do not hide each other, only a property is overridden.
  const mayOverride =
    areAssociatedTypes || (base.virtual && member.virtual) || !member.file.language.traits.separateNames;
  if (areMethods ? !overrides(member, base) : !mayOverride) return false;
  const [own, above] = [containerOf(r, member), containerOf(r, base)];
  if (above && fulfils(r, extensionOf(member), above)) return true;
  if (!own || !above || sameType(r, own, above) || isOfOneValue(r, base)) return false;
  const isBelow = areMethods ? isSubtype(r, own, above) : !member.file.hooks.satisfies && inherits(r, own, above);
  if (!isBelow || !member.file.language.traits.structural) return isBelow;
  return inheritsMember(r, { is: "instance", scope: own }, above, member.name);
}
