/**
 * Which bindings are one symbol, and which symbols stand in for each other.
 *
 * A symbol may be bound many times: by each assignment, overload signature, accessor, prototype and part of a type. One
 * of those bindings stands for it, and is the same from wherever it is reached.
 */
import { isCallable, isType } from "../model/outline.ts";
import { asDefinitions } from "./declarations.ts";
import { ancestorsOf, containerOf, declaredParts, inherits, ownMembers, sameType } from "./hierarchy.ts";
import { overrides, satisfies } from "./members.ts";
import { lookUp } from "./names.ts";
import { bindingOf, bodyOf, nodeOf, scopeOf, type Binding, type Scope } from "./parsed-file.ts";
import type { Resolver } from "./resolver.ts";
import { optionsOf, placeAt, type Value } from "./values.ts";

function bindingsIn(value: Value): Binding[] {
  return optionsOf(value).flatMap((option) => (option.is === "declared" ? option.bindings : []));
}

/** Whether two namesakes in one scope or one type are the same thing. */
function areOne(a: Binding, b: Binding): boolean {
  const { overloads, redeclares, separateNames } = a.file.language.traits;
  const onlyType = ({ kind }: Binding): boolean => kind === "interface" || kind === "type" || kind === "type_parameter";
  const [callable, other] = [isCallable(a.kind), isCallable(b.kind)];
  if (a === b || a.kind === "import" || b.kind === "import") return a === b;
  if ((callable || other) && overloads) return a.definition !== undefined && nodeOf(a) === nodeOf(b);
  if (redeclares && (a.from !== undefined || b.from !== undefined)) return false;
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
  return levels.flat().find(({ owner }) => owner === undefined) ?? levels.findLast((level) => level.length > 0)?.[0];
}

function firstBinding(r: Resolver, binding: Binding): Binding | undefined {
  const { file, name } = binding;
  if (binding.narrows)
    return bindingsIn(lookUp(r, name, placeAt(file, binding.at), "value")).find((each) => each !== binding);
  const body = bodyOf(binding);
  const named = body && bindingOf(declaredParts(r, body)[0] ?? body);
  if (named && named !== binding && named.name === name) return named;
  if (isType(binding.kind) && file.hooks.typeWithArity) return binding;
  const container = binding.kind === "type_parameter" ? undefined : containerOf(r, binding);
  if (container && binding.owner !== undefined && binding.definition === undefined)
    return assignedField(r, binding, container);
  const namesakes = container ? ownMembers(r, container, name) : file.named(binding.scope, name);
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

export function isMember({ kind }: Binding): boolean {
  return kind === "field" || kind === "method";
}

export function isSubtype(r: Resolver, scope: Scope, base: Scope): boolean {
  return inherits(r, scope, base) || satisfies(r, scope, base);
}

/** Whether a member takes the place of a namesake that its type inherits or implements. */
export function isOverride(r: Resolver, member: Binding, base: Binding): boolean {
  if (!isMember(member) || !isMember(base) || member.name !== base.name || member.constructs || base.private)
    return false;
  const areMethods = member.kind === "method" && base.kind === "method";
  // Where methods and fields do not hide each other, a field is never overridden.
  if (areMethods ? !overrides(member, base) : member.file.language.traits.separateNames) return false;
  const [own, above] = [containerOf(r, member), containerOf(r, base)];
  if (!own || !above || sameType(r, own, above)) return false;
  return areMethods ? isSubtype(r, own, above) : !member.file.hooks.satisfies && inherits(r, own, above);
}
