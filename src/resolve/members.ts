/** What `value.name` means for every kind of value. */
import { listedType, ownValue } from "../languages/registry.ts";
import { opOf, type Expr } from "../model/expr.ts";
import { isCallable } from "../model/outline.ts";
import { namesakesFor } from "./declarations.ts";
import { ancestorsOf, headerOf, nameOfOwner, ownerValue, ownMembers, scopeOfValue, viewsOf } from "./hierarchy.ts";
import { innerNamespaces, moduleMember, namespaceMember, valueOfTarget } from "./modules.ts";
import { overrides } from "./overrides.ts";
import { bodyOf, declaredBy, scopeOf, type Binding, type ParsedFile, type Scope } from "./parsed-file.ts";
import type { Resolver } from "./resolver.ts";
import {
  CARRIER,
  declared,
  envOf,
  EXTERNAL,
  holdsProjectValue,
  derived,
  isKnown,
  isNameless,
  MISSING,
  optionsOf,
  overOptions,
  union,
  UNKNOWN,
  type Env,
  type External,
  type Instance,
  type Signature,
  type Value,
  type Want,
} from "./values.ts";
import { throughWildcardsOf } from "./wildcards.ts";

/** Evaluates an entry of the table of built-in types. */
export function builtinType(r: Resolver, expr: Expr, from: ParsedFile, env?: Env, self?: Value): Value {
  return r.type(expr, { scope: from.root, at: 0, builtin: true, env, self });
}

/** A member that the table of built-in types lists for a value. */
export function builtinMember(
  r: Resolver,
  of: External,
  name: string,
  from: ParsedFile,
  self: Value = of,
): Value | undefined {
  const type = listedType(from.language, of.name);
  const member = type && ownValue(type.members, name);
  return type && member !== undefined
    ? builtinType(r, member, from, envOf(type.parameters, of.args ?? []), self)
    : undefined;
}

/** Members that the project adds to a type from outside it. */
function extensionMembers(r: Resolver, of: External, name: string, from: ParsedFile): Binding[] {
  if (from.language.traits.extensions !== "project" || of.name === undefined) return [];
  const bindings = declaredBy(r.project.declaring(name, "method", from), name);
  const isOutside = (block: Binding | Scope | undefined): boolean =>
    block !== undefined && ownerValue(r, block).is === "external";
  // A block that fulfils a generic interface from outside is one of many, and the others are out of sight.
  const oneOfMany = (block: Scope): boolean =>
    block.bases?.some(({ expr }) => opOf(expr) === "item" && r.type(expr, headerOf(block)).is === "external") ?? false;
  const addedTo = (type: string): Binding[] =>
    bindings.filter((binding) => {
      const block = binding.owner === undefined ? scopeOf(binding) : undefined;
      return nameOfOwner(binding) === type && isOutside(block ?? binding) && !(block && oneOfMany(block));
    });
  const types = [of.name, ...(ownValue(from.language.builtins.widens, of.name) ?? [])];
  return types.map(addedTo).find((added) => added.length > 0) ?? [];
}

function externalMember(r: Resolver, of: External, name: string, want: Want, from: ParsedFile): Value {
  const inside = namespaceMember(r, of, name, from, want);
  if (inside) return inside;
  if (of.namespaces && from.modules.directoryNamespaces) return MISSING;
  const added = extensionMembers(r, of, name, from);
  return added.length > 0 ? { is: "declared", bindings: added, receiver: of } : outsideMember(r, of, name, want, from);
}

/** The member that an outside type or module has of its own. */
export function outsideMember(r: Resolver, of: External, name: string, want: Want, from: ParsedFile): Value {
  if (of.args === undefined)
    return {
      is: "external",
      name,
      parent: of.name ?? "",
      namespaces: innerNamespaces(of, name, from),
      unproven: of.unproven,
      carries: of.carries,
    };
  const listed = builtinMember(r, of, name, from);
  if (listed) return listed;
  // A table keyed by names, or a wrapper that hands on the members of what it holds.
  const anyName = builtinMember(r, of, "_", from);
  const held = builtinMember(r, of, "->", from);
  const inHeld = held && memberOf(r, held, name, want, from);
  return anyName ?? inHeld ?? (of.carries || holdsProjectValue(of) ? CARRIER : EXTERNAL);
}

/**
 * Whether a member that was not found in the project is proven to lie outside it. Where types do not bind, an outside
 * value may be anything that the project gave it, as a framework's `request.user` is. Only a module and an instance of a
 * named type are proof there.
 */
export function provesOutside(holder: Value, { language }: ParsedFile): boolean {
  return optionsOf(holder).every((option) => {
    if (option.is !== "external") return true;
    const isModule = option.parent === undefined || option.name === "default" || option.exported === true;
    const isTyped = option.name !== undefined && !(option.args && language.builtins.anything.includes(option.name));
    return !option.carries && (!language.traits.dynamic || (isTyped && isModule));
  });
}

/** Untyped fields say less than a declaration further up, so the search goes on past them. */
function isDeclaration(binding: Binding): boolean {
  return (binding.kind !== "field" && binding.kind !== "variable") || binding.type !== undefined;
}

function settlesSearch(binding: Binding): boolean {
  return isDeclaration(binding) && !(binding.constructs && binding.file.language.traits.constructorsApart);
}

function parameterCount(binding: Binding): number {
  return bodyOf(binding)?.parameters?.length ?? 0;
}

function forSide(bindings: readonly Binding[], onType: boolean): readonly Binding[] {
  if (bindings.length < 2 || bindings[0]?.file.language.traits.overloads) return bindings;
  const side = bindings.filter((binding) => (binding.static === true) === onType);
  return side.length > 0 ? side : bindings;
}

/**
 * Settles between namesakes that extension blocks bring to one type. A method that an interface both requires and
 * supplies is the requirement when called `through` the interface, and otherwise the one that was supplied.
 */
function amongExtensions(bindings: readonly Binding[], through: boolean): readonly Binding[] {
  if (bindings.length < 2 || !bindings.some((binding) => scopeOf(binding)?.kind === "extension")) return bindings;
  const preferred = bindings[0]?.file.hooks.preferredMembers?.(bindings);
  if (preferred) return preferred;
  const wanted = (binding: Binding): boolean => (binding.abstract === true) === through;
  return bindings.filter(
    (binding) => wanted(binding) || !bindings.some((other) => wanted(other) && overrides(binding, other)),
  );
}

/** Gives `undefined` when neither the type nor anything in the project that it inherits from has the member. */
export function projectMember(
  r: Resolver,
  receiver: Value,
  instance: Instance,
  name: string,
  want: Want,
): Value | undefined {
  const { hooks, language } = instance.scope.file;
  if (want === "call" && hooks.method) return hooks.method(r, receiver, instance, name);
  const gathers = want === "call" && language.traits.overloads;
  const bindings: Binding[] = [];
  const envs: (Env | undefined)[] = [];
  const apart = receiver.is === "instance" && language.specialMembers.instance !== undefined;
  const explicit: Binding[] = [];
  let assigned: readonly Binding[] = [];
  let ofType: readonly Binding[] | undefined;
  for (const ancestor of ancestorsOf(r, instance).slice(instance.super ? 1 : 0)) {
    if (ancestor.is !== "instance") continue;
    const isBaseElsewhere = ancestor.scope.file !== instance.scope.file;
    const named = ownMembers(r, ancestor.scope, name);
    // What a type implements explicitly is no member of it, and nor is the interface's own.
    const members = named.filter(
      (each) =>
        !each.explicit &&
        (!isBaseElsewhere || !each.private || each.reuses) &&
        !(each.abstract && explicit.some((nearer) => overrides(nearer, each))),
    );
    for (const each of named) if (each.explicit) explicit.push(each);
    const all = forSide(namesakesFor(members, want), receiver.is === "type");
    // Where instances share a table of their own, the type's members are not in it. `self` may still be the type.
    if (apart && all.length > 0 && all.every((binding) => binding.static)) {
      ofType ??= all;
      continue;
    }
    const own = amongExtensions(all, ancestor.scope === instance.scope);
    const written = own.filter(settlesSearch);
    if (written.length === 0) {
      // What a class body assigns hides what it inherits; what a method assigns to an instance only adds to it.
      if (bindings.length === 0 && own.some((binding) => binding.owner === undefined && !binding.constructs))
        return { is: "declared", bindings: [...assigned, ...own], receiver };
      if (own.length > 0 && !assigned.some(({ value }) => value !== null))
        assigned = own.filter(({ constructs }) => !constructs);
    }
    const inBody = written.filter(({ owner }) => owner === undefined);
    const hidden = new Set(bindings.map(parameterCount));
    for (const binding of inBody.length > 0 && !gathers ? inBody : written) {
      if (hidden.has(parameterCount(binding)) && bindings.some((nearer) => overrides(nearer, binding))) continue;
      bindings.push(binding);
      envs.push(ancestor.env);
    }
    if (bindings.length > 0 && !(gathers && bindings.every(({ kind }) => isCallable(kind)))) break;
  }
  if (bindings.length > 0) return { is: "declared", bindings, envs, receiver };
  const last = assigned.length > 0 ? assigned : ofType;
  return last && { is: "declared", bindings: last, receiver };
}

/** The signature of a method that the language calls by itself, such as C++'s `operator->`. */
export function specialMethod(r: Resolver, instance: Instance, name: string): Signature | undefined {
  const member = projectMember(r, instance, instance, name, "call");
  const method = member && r.force(member);
  return method?.is === "function" ? method.signatures[0] : undefined;
}

/** The field at a place in a type that lists its fields, or in the tuple that it stands for. */
export function fieldAt(r: Resolver, of: Value, position: number): Value | undefined {
  if (of.is !== "instance" && of.is !== "type") return undefined;
  const field = of.scope.parameters?.[position];
  if (field) return r.type(field.type, { ...headerOf(of.scope), env: of.env });
  const tuple = viewsOf(r, of).find(({ is }) => is === "tuple");
  return tuple?.is === "tuple" ? tuple.of[position] : undefined;
}

/** What the wildcard imports inside a namespace bring to it. */
function importedInto(r: Resolver, scope: Scope, name: string, want: Want): Value {
  return r.memo.named(
    `imported ${want}`,
    scope,
    name,
    MISSING,
    () => throughWildcardsOf(r, scope, name, want, (...args) => memberOf(r, ...args)) ?? UNKNOWN,
  );
}

function instanceMember(
  r: Resolver,
  receiver: Value,
  instance: Instance,
  name: string,
  want: Want,
  from: ParsedFile,
): Value {
  const found = projectMember(r, receiver, instance, name, want);
  if (found) return found;
  const { builtins } = instance.scope.file.language;
  const others = ancestorsOf(r, instance).filter(({ is }) => is !== "instance");
  const inherited = others.map((ancestor) => {
    // A method that a type inherits from outside may make one of the type's own instances.
    const onType = receiver.is === "type" && ancestor.is === "external";
    const listed = onType
      ? builtinMember(r, ancestor, name, from, { is: "instance", scope: instance.scope })
      : undefined;
    const inherit = (): Value => memberOf(r, ancestor, name, want, from, receiver);
    // A base that is one of several may be the type itself.
    return listed ?? (ancestor.is === "union" ? r.memo.unfold(UNKNOWN, inherit) : inherit());
  });
  const specific = inherited.find((value) => isKnown(value) && !isNameless(value));
  if (specific) return specific;
  if (builtins.universal.includes(name)) return EXTERNAL;
  if (instance.scope.kind === "namespace" && instance.scope.wildcards)
    return importedInto(r, instance.scope, name, want);
  // With every base in sight, a subtype or a mixin may still have it; the name is then all there is to go on.
  const marker = (ancestor: Value): boolean =>
    ancestor.is === "external" && builtins.markers.includes(ancestor.name ?? "");
  // What a base from outside gives, as a model's manager does, may well hold the type's own instances.
  const outside = inherited.find((value, index) => isNameless(value) && !marker(others[index] ?? UNKNOWN));
  return outside ? derived(CARRIER, { undeclared: outside.undeclared }) : UNKNOWN;
}

function memberOfOne(r: Resolver, of: Value, name: string, want: Want, from: ParsedFile): Value {
  switch (of.is) {
    case "module":
      return moduleMember(r, of.file, name, want, (...args) => memberOf(r, ...args));
    case "folder":
      return valueOfTarget(r, of.from.modules.child?.(of, name), of.from, name);
    case "instance":
      return instanceMember(r, of, of, name, want, from);
    case "type":
      if (name === from.language.specialMembers.instance) return { is: "instance", scope: of.scope };
      return instanceMember(r, of, { is: "instance", scope: of.scope, env: of.env, super: of.super }, name, want, from);
    case "function": {
      const scope = scopeOfValue(of);
      if (scope && name === from.language.specialMembers.instance) return { is: "instance", scope };
      const given = scope ? ownMembers(r, scope, name) : [];
      return given.length > 0 ? declared(given) : from.language.builtins.universal.includes(name) ? EXTERNAL : UNKNOWN;
    }
    case "external":
      return externalMember(r, of, name, want, from);
    case "intersection":
    case "subset":
      return r.composedMember(of, name, want, from);
    case "tuple": {
      const { traits, builtins } = from.language;
      if (!traits.structural) return EXTERNAL;
      return outsideMember(r, { is: "external", name: builtins.list, args: [union(of.of)] }, name, want, from);
    }
    default:
      return UNKNOWN;
  }
}

/** `of` has been forced. `self` is the value that has the member, where `of` is only one of its bases. */
export function memberOf(r: Resolver, of: Value, name: string, want: Want, from: ParsedFile, self?: Value): Value {
  const common = want === "type" ? undefined : ownValue(listedType(from.language, "_")?.members ?? {}, name);
  return overOptions(of, (option) => {
    const usual = (): Value => memberOfOne(r, option, name, want, from);
    const found = from.hooks.member ? from.hooks.member(r, { of: option, name, want, from }, usual) : usual();
    const lacking = found.is === "unknown" || (found.is === "external" && !found.args);
    return common !== undefined && lacking && isKnown(option)
      ? builtinType(r, common, from, undefined, self ?? option)
      : found;
  });
}
