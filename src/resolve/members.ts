/** What `value.name` means for every kind of value, and which methods may run in place of another. */
import { entryOf } from "../languages/registry.ts";
import { opOf, unpack, type Expr } from "../model/expr.ts";
import { isCallable } from "../model/outline.ts";
import { suiting } from "./declarations.ts";
import {
  ancestorsOf,
  bodyOfValue,
  containerOf,
  headerOf,
  inherits,
  nameOfOwner,
  ownerValue,
  ownMembers,
  sameType,
  viewsOf,
} from "./hierarchy.ts";
import { innerNamespaces, moduleMember, namespaceMember, throughWildcards, valueOfTarget } from "./modules.ts";
import type { Resolver } from "./resolver.ts";
import { bodyOf, declOf, homeOf, type Body, type Decl, type Unit } from "./unit.ts";
import {
  declared,
  envOf,
  EXTERNAL,
  isKnown,
  MISSING,
  overOptions,
  placeAt,
  UNKNOWN,
  type Env,
  type External,
  type Instance,
  type Value,
  type Want,
} from "./values.ts";

/** Evaluates an entry of the table of built-in types. */
export function builtinType(r: Resolver, expr: Expr, from: Unit, env?: Env, self?: Value): Value {
  return r.type(expr, { body: from.file, at: 0, builtin: true, env, self });
}

/** A member that the table of built-in types lists for a value. */
export function builtinMember(
  r: Resolver,
  of: External,
  name: string,
  from: Unit,
  self: Value = of,
): Value | undefined {
  const type = of.name === undefined ? undefined : entryOf(from.language.builtins.types, of.name);
  const member = type && entryOf(type.members, name);
  return type && member !== undefined
    ? builtinType(r, member, from, envOf(type.parameters, of.args ?? []), self)
    : undefined;
}

/** Members that the project adds to a type from outside it. */
function extensionMembers(r: Resolver, of: External, name: string, from: Unit): Decl[] {
  if (from.language.traits.extensions !== "project" || of.name === undefined) return [];
  const decls = r.project.declaring(name, "member", from).flatMap((unit) => unit.declared.get(name) ?? []);
  const isOutside = (block: Decl | Body | undefined): boolean =>
    block !== undefined && ownerValue(r, block).is === "external";
  // A block that fulfils a generic interface from outside is one of many, and the others are out of sight.
  const oneOfMany = (block: Body): boolean =>
    block.bases?.some(({ expr }) => opOf(expr) === "item" && r.type(expr, headerOf(block)).is === "external") ?? false;
  const addedTo = (type: string): Decl[] =>
    decls.filter((decl) => {
      const block = decl.owner === undefined ? homeOf(decl) : undefined;
      return nameOfOwner(decl) === type && isOutside(block ?? decl) && !(block && oneOfMany(block));
    });
  const types = [of.name, ...(entryOf(from.language.builtins.widens, of.name) ?? [])];
  return types.map(addedTo).find((added) => added.length > 0) ?? [];
}

function externalMember(r: Resolver, of: External, name: string, want: Want, from: Unit): Value {
  const inside = namespaceMember(r, of, name, from, want);
  if (inside) return inside;
  if (of.namespaces && from.modules.directoryNamespaces) return MISSING;
  const added = extensionMembers(r, of, name, from);
  return added.length > 0 ? { is: "declared", decls: added, receiver: of } : outsideMember(r, of, name, want, from);
}

/** The member that an outside type or module has of its own. */
export function outsideMember(r: Resolver, of: External, name: string, want: Want, from: Unit): Value {
  if (of.args === undefined)
    return {
      is: "external",
      name,
      parent: of.name,
      namespaces: innerNamespaces(of, name, from),
      unproven: of.unproven,
    };
  const listed = builtinMember(r, of, name, from);
  if (listed) return listed;
  // A table keyed by names, or a wrapper that hands on the members of what it holds.
  const anyName = builtinMember(r, of, "_", from);
  const held = builtinMember(r, of, "->", from);
  const inHeld = held && memberOf(r, held, name, want, from);
  return anyName ?? inHeld ?? EXTERNAL;
}

/** Untyped fields say less than a declaration further up, so the search goes on past them. */
function isDeclaration(decl: Decl): boolean {
  return (decl.kind !== "field" && decl.kind !== "variable") || decl.type !== undefined;
}

function settlesSearch(decl: Decl): boolean {
  return isDeclaration(decl) && !(decl.constructs && decl.unit.language.traits.constructorsApart);
}

function parameterCount(decl: Decl): number {
  return bodyOf(decl)?.parameters?.length ?? 0;
}

function forSide(decls: readonly Decl[], onType: boolean): readonly Decl[] {
  if (decls.length < 2 || decls[0]?.unit.language.traits.overloads) return decls;
  const side = decls.filter((decl) => (decl.static === true) === onType);
  return side.length > 0 ? side : decls;
}

/**
 * Settles between namesakes that extension blocks bring to one type. A method that an interface both requires and
 * supplies is the requirement when called `through` the interface, and otherwise the one that was supplied.
 */
function foremost(decls: readonly Decl[], through: boolean): readonly Decl[] {
  if (decls.length < 2 || !decls.some((decl) => homeOf(decl)?.kind === "extension")) return decls;
  const preferred = decls[0]?.unit.hooks.preferredMembers?.(decls);
  if (preferred) return preferred;
  const wanted = (decl: Decl): boolean => (decl.abstract === true) === through;
  return decls.filter((decl) => wanted(decl) || !decls.some((other) => wanted(other) && overrides(decl, other)));
}

/** Gives `undefined` when neither the type nor anything in the project that it inherits from has the member. */
export function projectMember(
  r: Resolver,
  receiver: Value,
  instance: Instance,
  name: string,
  want: Want,
): Value | undefined {
  const { hooks, language } = instance.body.unit;
  if (want === "call" && hooks.method) return hooks.method(r, receiver, instance, name);
  const gathers = want === "call" && language.traits.overloads;
  const decls: Decl[] = [];
  const envs: (Env | undefined)[] = [];
  const apart = receiver.is === "instance" && language.specialMembers.instance !== undefined;
  let assigned: readonly Decl[] = [];
  let ofType: readonly Decl[] | undefined;
  for (const ancestor of ancestorsOf(r, instance).slice(instance.super ? 1 : 0)) {
    if (ancestor.is !== "instance") continue;
    const all = forSide(suiting(ownMembers(r, ancestor.body, name), want), receiver.is === "type");
    // Where instances share a table of their own, the type's members are not in it. `self` may still be the type.
    if (apart && all.length > 0 && all.every((decl) => decl.static)) {
      ofType ??= all;
      continue;
    }
    const own = foremost(all, ancestor.body === instance.body);
    const written = own.filter(settlesSearch);
    if (written.length === 0) {
      // What a class body assigns hides what it inherits; what a method assigns to an instance only adds to it.
      if (decls.length === 0 && own.some((decl) => decl.owner === undefined && !decl.constructs))
        return { is: "declared", decls: [...assigned, ...own], receiver };
      if (!assigned.some(({ value }) => value !== null)) assigned = own.filter(({ constructs }) => !constructs);
    }
    const inBody = written.filter(({ owner }) => owner === undefined);
    const hidden = new Set(decls.map(parameterCount));
    for (const decl of inBody.length > 0 && !gathers ? inBody : written) {
      if (hidden.has(parameterCount(decl)) && decls.some((nearer) => overrides(nearer, decl))) continue;
      decls.push(decl);
      envs.push(ancestor.env);
    }
    if (decls.length > 0 && !(gathers && decls.every(({ kind }) => isCallable(kind)))) break;
  }
  if (decls.length > 0) return { is: "declared", decls, envs, receiver };
  const last = assigned.length > 0 ? assigned : ofType;
  return last && { is: "declared", decls: last, receiver };
}

/** A type's last name, without its arguments. */
function headOf(type: Expr | undefined): string {
  const parts = unpack(type);
  if (parts.op === "name" || parts.op === "member") return parts.name;
  if (parts.op === "item") return headOf(parts.of);
  return parts.op === "list" ? `${headOf(parts.items[0])}[]` : "";
}

/** Whether one method has the parameters of another, further up, whose type parameters may stand for anything. */
export function overrides(decl: Decl, base: Decl): boolean {
  if (!decl.unit.language.traits.overloads) return decl.unit.hooks.overrides?.(decl, base) ?? true;
  const [own = [], theirs = []] = [bodyOf(decl)?.parameters, bodyOf(base)?.parameters];
  const variables = [bodyOf(base), base.unit.bodies[base.scope]].flatMap((body) => body?.typeParameters ?? []);
  return (
    own.length === theirs.length &&
    theirs.every(
      ({ type, rest, label }, index) =>
        rest === own[index]?.rest &&
        label === own[index]?.label &&
        (headOf(type) === headOf(own[index]?.type) || variables.includes(headOf(type))),
    )
  );
}

/** The field at a place in a type that lists its fields, or in the tuple that it stands for. */
export function fieldAt(r: Resolver, of: Value, position: number): Value | undefined {
  if (of.is !== "instance" && of.is !== "type") return undefined;
  const field = of.body.parameters?.[position];
  if (field) return r.type(field.type, { ...headerOf(of.body), env: of.env });
  const tuple = viewsOf(r, of).find(({ is }) => is === "tuple");
  return tuple?.is === "tuple" ? tuple.of[position] : undefined;
}

/** What the wildcard imports inside a namespace bring to it. */
function importedInto(r: Resolver, body: Body, name: string, want: Want): Value {
  return r.memo.named(`imported ${want}`, body, name, MISSING, () => {
    const sources = (body.wildcards ?? []).map(({ expr, at }) => r.value(expr, placeAt(body.unit, at)));
    return throughWildcards(sources, name, want, body.unit, (...args) => memberOf(r, ...args)) ?? UNKNOWN;
  });
}

function instanceMember(r: Resolver, receiver: Value, instance: Instance, name: string, want: Want, from: Unit): Value {
  const found = projectMember(r, receiver, instance, name, want);
  if (found) return found;
  const { builtins } = instance.body.unit.language;
  const others = ancestorsOf(r, instance).filter(({ is }) => is !== "instance");
  const inherited = others.map((ancestor) => {
    // A method that a type inherits from outside may make one of the type's own instances.
    const onType = receiver.is === "type" && ancestor.is === "external";
    const listed = onType ? builtinMember(r, ancestor, name, from, { is: "instance", body: instance.body }) : undefined;
    return listed ?? memberOf(r, ancestor, name, want, from);
  });
  const specific = inherited.find((value) => isKnown(value) && value !== EXTERNAL);
  if (specific) return specific;
  if (builtins.universal.includes(name)) return EXTERNAL;
  if (instance.body.kind === "namespace" && instance.body.wildcards) return importedInto(r, instance.body, name, want);
  // With every base in sight, a subtype or a mixin may still have it; the name is then all there is to go on.
  const marker = (ancestor: Value): boolean =>
    ancestor.is === "external" && builtins.markers.includes(ancestor.name ?? "");
  return inherited.some((value, index) => value === EXTERNAL && !marker(others[index] ?? UNKNOWN)) ? EXTERNAL : UNKNOWN;
}

function memberOfOne(r: Resolver, of: Value, name: string, want: Want, from: Unit): Value {
  switch (of.is) {
    case "module":
      return moduleMember(r, of.unit, name, want, (...args) => memberOf(r, ...args));
    case "folder":
      return valueOfTarget(r, of.from.modules.child?.(of, name), of.from, name);
    case "instance":
      return instanceMember(r, of, of, name, want, from);
    case "type":
      if (name === from.language.specialMembers.instance) return { is: "instance", body: of.body };
      return instanceMember(r, of, { is: "instance", body: of.body, env: of.env, super: of.super }, name, want, from);
    case "function": {
      const body = bodyOfValue(of);
      if (body && name === from.language.specialMembers.instance) return { is: "instance", body };
      const given = body ? ownMembers(r, body, name) : [];
      return given.length > 0 ? declared(given) : from.language.builtins.universal.includes(name) ? EXTERNAL : UNKNOWN;
    }
    case "external":
      return externalMember(r, of, name, want, from);
    case "tuple":
      return EXTERNAL;
    default:
      return UNKNOWN;
  }
}

/** `of` has been forced. */
export function memberOf(r: Resolver, of: Value, name: string, want: Want, from: Unit): Value {
  const common = want === "type" ? undefined : entryOf(entryOf(from.language.builtins.types, "_")?.members ?? {}, name);
  return overOptions(of, (option) => {
    const usual = (): Value => memberOfOne(r, option, name, want, from);
    const found = from.hooks.member ? from.hooks.member(r, { of: option, name, want, from }, usual) : usual();
    const lacking = found.is === "unknown" || (found.is === "external" && !found.args);
    return common !== undefined && lacking && isKnown(option) ? builtinType(r, common, from, undefined, option) : found;
  });
}

interface Namesake {
  decl: Decl;
  container: Body;
}

/** Up to so many, trying each costs less than indexing them. */
const FEW_NAMESAKES = 32;

/** Whether any type may implement this one without naming it. */
export function isImplicitInterface(body: Body): boolean {
  return body.unit.hooks.satisfies !== undefined && declOf(body)?.kind === "interface";
}

/** Whether a type implements an interface without naming it. */
export function satisfies(r: Resolver, body: Body, wanted: Body): boolean {
  return (
    isImplicitInterface(wanted) && !isImplicitInterface(body) && wanted.unit.hooks.satisfies?.(r, body, wanted) === true
  );
}

/** The methods of this name in all of the project, with the types that they belong to. */
export function namesakes(r: Resolver, method: Decl): readonly Namesake[] {
  return r.memo.named<Namesake[]>("namesakes", method.unit.language, method.name, [], () =>
    r.project
      .declaring(method.name, "member", method.unit)
      .flatMap((unit) => unit.declared.get(method.name) ?? [])
      .flatMap((decl) => {
        const container =
          decl.kind === "method" && decl.definition !== undefined && !decl.prototype ? containerOf(r, decl) : undefined;
        return container ? [{ decl, container }] : [];
      }),
  );
}

/** Of a method's namesakes, those in types that have a type of the receiver's name among their ancestors. */
function namesakesBelow(r: Resolver, method: Decl, receiver: Body): readonly Namesake[] {
  const all = namesakes(r, method);
  if (all.length <= FEW_NAMESAKES || isImplicitInterface(receiver)) return all;
  const byAncestor = r.memo.get("namesakes by ancestor", all, new Map<string | undefined, Set<Namesake>>(), () => {
    const groups = new Map<string | undefined, Set<Namesake>>();
    for (const each of all) {
      for (const ancestor of ancestorsOf(r, { is: "instance", body: each.container })) {
        if (ancestor.is === "instance")
          groups.getOrInsertComputed(declOf(ancestor.body)?.name, () => new Set()).add(each);
      }
    }
    return groups;
  });
  return [...(byAncestor.get(declOf(receiver)?.name) ?? [])];
}

/** The methods that may run when this one is called on a value of the receiver's type. */
export function implementationsOf(r: Resolver, method: Decl, receiver: Body): readonly Decl[] {
  if (method.private || method.constructs || method.static || receiver.kind !== "type") return [];
  const key = `${method.unit.path} ${method.at}`;
  return r.memo.named<Decl[]>("implementations", receiver, key, [], () => {
    const own = containerOf(r, method);
    const below = (container: Body): boolean =>
      !sameType(r, own, container) && (inherits(r, container, receiver) || satisfies(r, container, receiver));
    const isDefault = (decl: Decl, container: Body): boolean =>
      method.abstract === true && homeOf(decl)?.kind === "extension" && container === own;
    const found = namesakesBelow(r, method, receiver).filter(
      ({ decl, container }) =>
        !decl.static && (below(container) || isDefault(decl, container)) && overrides(decl, method),
    );
    return [...new Map(found.map(({ decl }) => [`${decl.unit.path} ${decl.definition}`, decl])).values()];
  });
}

/** The methods of bases and interfaces that this one takes the place of. */
export function overriddenBy(r: Resolver, method: Decl): Decl[] {
  const container =
    method.kind === "method" && !method.constructs && !method.private ? containerOf(r, method) : undefined;
  if (!container) return [];
  const found: Decl[] = [];
  const owners: Body[] = [];
  for (const ancestor of ancestorsOf(r, { is: "instance", body: container }).slice(1)) {
    if (ancestor.is !== "instance" || owners.some((nearer) => inherits(r, nearer, ancestor.body))) continue;
    const base = ownMembers(r, ancestor.body, method.name).find(
      (decl) => decl.kind === "method" && overrides(method, decl),
    );
    if (!base) continue;
    found.push(base);
    owners.push(ancestor.body);
  }
  const implied = method.unit.hooks.satisfies
    ? namesakes(r, method).filter((other) => satisfies(r, container, other.container))
    : [];
  return [...new Set([...found, ...implied.map(({ decl }) => decl)])];
}
