/** What `value.name` means, for every kind of value. */
import { entryOf } from "../languages/registry.ts";
import type { Expr } from "../model/facts.ts";
import { isCallable } from "../model/outline.ts";
import type { Resolver, Want } from "./context.ts";
import { ancestorsOf, bodyOfValue, headerOf, nameOfOwner, ownerValue, ownMembers, viewsOf } from "./hierarchy.ts";
import { innerNamespaces, moduleMember, namespaceMember, suiting, throughWildcards, valueOfTarget } from "./modules.ts";
import { relativeModule } from "./relative-modules.ts";
import { methodOfSide } from "./sides.ts";
import { bodyOf, homeOf, type Body, type Decl, type Unit } from "./unit.ts";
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
    block.bases?.some(({ expr }) => expr?.[0] === "item" && r.type(expr, headerOf(block)).is === "external") ?? false;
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
  const hidden = from.language.traits.ownMethodsFirst && added.length > 0 && builtinMember(r, of, name, from);
  if (added.length > 0 && !hidden) return { is: "declared", decls: added, receiver: of };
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
  return isDeclaration(decl) && !(decl.constructs && decl.unit.language.traits.overloads);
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
  const own = decls.filter((decl) => !homeOf(decl)?.bases);
  if (decls[0]?.unit.language.traits.ownMethodsFirst && own.length > 0) return own;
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
  const { sidesApart, overloads, instanceMember } = instance.body.unit.language.traits;
  if (want === "call" && sidesApart) return methodOfSide(r, receiver, instance, name);
  const gathers = want === "call" && overloads;
  const decls: Decl[] = [];
  const envs: (Env | undefined)[] = [];
  const apart = receiver.is === "instance" && instanceMember !== undefined;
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
  if (typeof type === "string") return type;
  if (type?.[0] === "member") return type[2];
  if (type?.[0] === "item") return headOf(type[1]);
  return type?.[0] === "list" ? `${headOf(type[1])}[]` : "";
}

/** Whether one method has the parameters of another, further up, whose type parameters may stand for anything. */
export function overrides(decl: Decl, base: Decl): boolean {
  const { overloads, sidesApart } = decl.unit.language.traits;
  if (!overloads) return !sidesApart || decl.static === base.static;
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

function forwardedMember(r: Resolver, instance: Instance, name: string, want: Want, from: Unit): Value | undefined {
  const { forwardMember } = from.language.traits;
  const forward = forwardMember === undefined ? undefined : projectMember(r, instance, instance, forwardMember, "call");
  const method = forward && r.force(forward);
  const [signature] = method?.is === "function" ? method.signatures : [];
  if (!signature) return undefined;
  const inTarget = (): Value => memberOf(r, r.type(signature.result, signature.place), name, want, from);
  return r.memo.named(`forwarded ${want}`, instance.env ?? instance.body, name, UNKNOWN, inTarget);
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
    const onType = receiver.is === "type" && from.language.traits.sidesApart && ancestor.is === "external";
    const listed = onType ? builtinMember(r, ancestor, name, from, { is: "instance", body: instance.body }) : undefined;
    return listed ?? memberOf(r, ancestor, name, want, from);
  });
  const specific = inherited.find((value) => isKnown(value) && value !== EXTERNAL);
  if (specific) return specific;
  if (builtins.universal.includes(name)) return EXTERNAL;
  if (instance.body.kind === "namespace" && instance.body.wildcards) return importedInto(r, instance.body, name, want);
  const forwarded = receiver.is === "instance" ? forwardedMember(r, instance, name, want, from) : undefined;
  if (forwarded) return forwarded;
  // With every base in sight, a subtype or a mixin may still have it; the name is then all there is to go on.
  const marker = (ancestor: Value): boolean =>
    ancestor.is === "external" && builtins.markers.includes(ancestor.name ?? "");
  return inherited.some((value, index) => value === EXTERNAL && !marker(others[index] ?? UNKNOWN)) ? EXTERNAL : UNKNOWN;
}

/** What a pointer leads to. A plain one already stands for that; a smart one has a member that says. */
function pointee(r: Resolver, of: Value, from: Unit): Value {
  const { pointerMember = "" } = from.language.traits;
  const method = of.is === "instance" ? projectMember(r, of, of, pointerMember, "call") : undefined;
  const forced = method && r.force(method);
  const [signature] = forced?.is === "function" ? forced.signatures : [];
  if (signature) return r.type(signature.result, signature.place);
  const held = viewsOf(r, of).map((view) => view.is === "external" && view.args && builtinMember(r, view, "->", from));
  return held.find((value) => typeof value === "object") ?? of;
}

function memberOfOne(r: Resolver, of: Value, name: string, want: Want, from: Unit): Value {
  if (name === "->") return pointee(r, of, from);
  switch (of.is) {
    case "module":
      return (
        relativeModule(r, name, of.unit.file) ?? moduleMember(r, of.unit, name, want, (...args) => memberOf(r, ...args))
      );
    case "folder":
      return valueOfTarget(r, of.from.modules.child?.(of, name), of.from, name);
    case "instance":
      return instanceMember(r, of, of, name, want, from);
    case "type":
      if (name === from.language.traits.parentModule) return relativeModule(r, name, of.body) ?? UNKNOWN;
      if (name === from.language.traits.instanceMember) return { is: "instance", body: of.body };
      return instanceMember(r, of, { is: "instance", body: of.body, env: of.env, super: of.super }, name, want, from);
    case "function": {
      const body = bodyOfValue(of);
      if (body && name === from.language.traits.instanceMember) return { is: "instance", body };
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
    const found = memberOfOne(r, option, name, want, from);
    const lacking = found.is === "unknown" || (found.is === "external" && !found.args);
    return common !== undefined && lacking && isKnown(option) ? builtinType(r, common, from, undefined, option) : found;
  });
}
