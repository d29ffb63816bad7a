/**
 * Types that are made of other types' members: intersections, subsets, mapped types and `Api["save"]`.
 *
 * A member keeps its identity on the way, so `size` in `Pick<Box, "size">` is still `Box.size`. That a type lacks a member
 * counts only when all of the type is in sight.
 */
import { listedType, ownValue } from "../languages/registry.ts";
import { unpackAs } from "../model/expr.ts";
import { alternativesOf, directBases, partsOf, sameType, viewsOf } from "./hierarchy.ts";
import { builtinMember, memberOf } from "./members.ts";
import { bodyOf, type ParsedFile, type Scope } from "./parsed-file.ts";
import type { Resolver } from "./resolver.ts";
import { elementOf, resultOf, signatureOf } from "./signatures.ts";
import {
  derived,
  envOf,
  holdsProjectValue,
  isKnown,
  keepingBound,
  MAX_OPTIONS,
  NOTHING,
  optionsOf,
  overOptions,
  union,
  UNKNOWN,
  type Composed,
  type External,
  type Signature,
  type Value,
  type Want,
} from "./values.ts";

/** The index signature of one view, as in `{ [key: string]: Row }`. That of a mapped type has a type parameter. */
export function indexSignatureOf(r: Resolver, view: Value): Signature | undefined {
  if (view.is !== "instance") return undefined;
  const { file, index } = view.scope;
  const [binding] = file.named(index, file.language.specialMembers.item ?? "");
  const scope = binding && bodyOf(binding);
  return scope && signatureOf(r, scope, binding, view.env);
}

/** The keys that an index signature takes; `undefined` for all. */
function keysOfSignature(r: Resolver, { scope, typeParameters: [name], place }: Signature): Value | undefined {
  return scope && name !== undefined ? r.type(scope.file.named(scope.index, name)[0]?.type, place) : undefined;
}

/** The keys of an outside type that is a table of names, as `Record` is. */
function keysOfTable({ name = "", args }: External, from: ParsedFile): Value | undefined {
  return listedType(from.language, name)?.members._ === undefined ? undefined : (args?.[0] ?? UNKNOWN);
}

export interface KeySet {
  names: string[];
  /** It has other names too, or may have. */
  more: boolean;
}

function joined(sets: readonly KeySet[]): KeySet {
  return { names: [...new Set(sets.flatMap(({ names }) => names))], more: sets.some(({ more }) => more) };
}

const ANY_KEY: KeySet = { names: [], more: true };

function memberNames(r: Resolver, type: Value, from: ParsedFile): KeySet {
  if (type.is === "nothing") return joined([]);
  if (type.is === "intersection") return joined(type.of.map((part) => keySetOf(r, { is: "keys", of: part }, from)));
  if (type.is === "external") return keySetOf(r, keysOfTable(type, from) ?? UNKNOWN, from);
  if (type.is === "subset") {
    const [all, listed] = [keySetOf(r, { is: "keys", of: type.of }, from), keySetOf(r, type.keys, from)];
    return type.omits ? { ...all, names: all.names.filter((name) => !listed.names.includes(name)) } : listed;
  }
  if (type.is !== "instance" && type.is !== "type") return ANY_KEY;
  const { item, call = "()" } = from.language.specialMembers;
  const names = partsOf(r, type.scope)
    .flatMap(({ file, index }) => file.membersOf(index))
    .flatMap(({ kind, name }) => (kind === "type_parameter" || name === item || name === call ? [] : [name]));
  const signature = indexSignatureOf(r, type);
  const bases = type.is === "instance" ? directBases(r, type) : [];
  return joined([
    { names, more: false },
    ...(signature ? [keySetOf(r, keysOfSignature(r, signature) ?? UNKNOWN, from)] : []),
    ...bases.map((of) => keySetOf(r, { is: "keys", of }, from)),
  ]);
}

/** The names that a type such as `"a" | "b"` or `keyof Box` stands for. */
export function keySetOf(r: Resolver, keys: Value, from: ParsedFile): KeySet {
  const setOf = (key: Value): KeySet => {
    if (key.is === "nothing") return joined([]);
    if (key.is === "external" && key.literals) return { names: [...key.literals], more: false };
    if (key.is === "keys") return joined(alternativesOf(r, key.of).map((of) => orMore(memberNames(r, of, from), of)));
    // `keyof Box & string`
    const narrowest = key.is === "intersection" ? key.of.map((part) => keySetOf(r, part, from)) : [];
    return narrowest.find(({ more }) => !more) ?? narrowest.find(({ names }) => names.length > 0) ?? ANY_KEY;
  };
  const orMore = (set: KeySet, { partial }: Value): KeySet => (partial ? { ...set, more: true } : set);
  return r.memo.unfold(ANY_KEY, () => joined(alternativesOf(r, keys).map((key) => orMore(setOf(key), key))));
}

/** The types whose members some keys name: `Box` for `keyof Box`. */
function sourcesOf(r: Resolver, keys: Value): Value[] {
  return alternativesOf(r, keys)
    .flatMap((key) => (key.is === "intersection" ? key.of : [key]))
    .flatMap((key) => (key.is === "keys" ? alternativesOf(r, key.of) : []));
}

/** Whether any member of the project's that a type has would be found on it. */
export function isInSight(r: Resolver, type: Value, from: ParsedFile): boolean {
  const keysInSight = (keys: Value): boolean =>
    alternativesOf(r, keys).every(
      (key) => !key.partial && (key.is === "external" || key.is === "keys" || key.is === "instance"),
    ) && sourcesOf(r, keys).every((source) => !source.bound && isInSight(r, source, from));
  const viewInSight = (view: Value): boolean => {
    if (view.partial || view.is === "unknown" || view.is === "missing") return false;
    const signature = indexSignatureOf(r, view);
    if (signature) return keysInSight(keysOfSignature(r, signature) ?? { is: "external" });
    if (view.is !== "external") return true;
    const keys = keysOfTable(view, from);
    // A table keyed by a type's names follows their changes, though its members are its own.
    if (keys) return keysInSight(keys) && sourcesOf(r, keys).length === 0;
    const held = builtinMember(r, view, "->", from);
    return held ? isInSight(r, held, from) : isSelfContained(view, from);
  };
  return r.memo.unfold(false, () => viewsOf(r, type).every(viewInSight));
}

/** An outside type has members of its own only, unless it is given a type to take them from, as `DeepPartial<Box>` is. */
export function isSelfContained({ name, args, carries }: External, { language }: ParsedFile): boolean {
  if (name === undefined || !args || carries) return false;
  const isOutside = (argument: Value): boolean => isKnown(argument) && !holdsProjectValue(argument);
  return language.builtins.globals.includes(name) || args.every(isOutside);
}

/** Whether a type cannot hide a member of the project's by this name: all of it is in sight, or the name is a listed one. */
export function hidesNothing(r: Resolver, type: Value, name: string, from: ParsedFile): boolean {
  const listed = type.is === "external" && !type.partial ? listedType(from.language, type.name) : undefined;
  return ownValue(listed?.members ?? {}, name) !== undefined || isInSight(r, type, from);
}

export function isDeclared(member: Value): boolean {
  return optionsOf(member).some(({ is }) => is === "declared");
}

/** The member of those of some types that have it. A declared one says more than an entry of a table. */
export function memberAmong(r: Resolver, types: readonly Value[], name: string, want: Want, from: ParsedFile): Value {
  const members = types.map((type) => memberOf(r, type, name, want, from));
  const chosen = members.filter(members.some(isDeclared) ? isDeclared : isKnown);
  const partial = types.some(
    (type, index) => !isDeclared(members[index] ?? UNKNOWN) && !hidesNothing(r, type, name, from),
  );
  return derived(union(chosen), { partial });
}

function leavesOut(r: Resolver, type: Value, name: string, from: ParsedFile): boolean {
  if (type.is !== "subset") return false;
  const { names, more } = keySetOf(r, type.keys, from);
  return type.omits ? names.includes(name) && !type.keys.bound : !more && !names.includes(name);
}

/** Whether a type takes over a base's member, which it does not through a subset that leaves the name out. */
export function inheritsMember(r: Resolver, type: Value, base: Scope, name: string): boolean {
  if (leavesOut(r, type, name, base.file)) return false;
  if (type.is === "instance" && sameType(r, type.scope, base)) return true;
  const parts = type.is === "instance" ? directBases(r, type) : "of" in type ? [type.of].flat() : [];
  return r.memo.unfold(true, () => parts.some((part) => inheritsMember(r, part, base, name)));
}

export function composedMember(r: Resolver, type: Composed, name: string, want: Want, from: ParsedFile): Value {
  if (leavesOut(r, type, name, from)) return UNKNOWN;
  const parts = [type.of].flat().flatMap((part) => alternativesOf(r, part));
  return memberAmong(r, parts, name, want, from);
}

/** What an index signature gives for a name. Where its keys are another type's, the member is that type's too. */
export function memberBySignature(r: Resolver, signature: Signature, name: string, from: ParsedFile): Value {
  const key: Value = { is: "external", args: [], literals: [name] };
  const env = envOf(signature.typeParameters, [key], signature.place.env);
  const mapped = (): Value => r.memo.unfold(UNKNOWN, () => resultOf(r, signature, env));
  const keys = keysOfSignature(r, signature);
  if (!keys) return mapped();
  const sources = sourcesOf(r, keys);
  const origin = memberAmong(r, sources, name, "value", from);
  const partial = sources.some(({ bound }) => bound);
  if (isDeclared(origin))
    return overOptions(derived(origin, { partial }), (each) => (each.is === "declared" ? { ...each, mapped } : each));
  const { names, more } = keySetOf(r, keys, from);
  if (!more && !names.includes(name)) return UNKNOWN;
  return derived(mapped(), { partial: partial || !isKnown(keys) || sources.some((each) => !isInSight(r, each, from)) });
}

/** `Api["save"]`, `Row[number]` and `Table[keyof Table]`. */
export function indexedType(r: Resolver, of: Value, key: Value, from: ParsedFile): Value {
  const types = alternativesOf(r, of);
  const { names, more } = keySetOf(r, key, from);
  const byName = names.slice(0, MAX_OPTIONS).map((name) => {
    if (!/^\d+$/.test(name)) return r.force(memberAmong(r, types, name, "value", from));
    return union(
      types.map((type) => (type.is === "tuple" ? (type.of[Number(name)] ?? UNKNOWN) : elementOf(r, type, "[]", from))),
    );
  });
  const others = names.length > MAX_OPTIONS ? [UNKNOWN] : more ? [elementOf(r, of, "[]", from)] : [];
  const all = [...byName, ...others];
  return keepingBound(
    all.length > 0 ? union(all) : NOTHING,
    types.some(({ bound }) => bound),
  );
}

/** The texts that a value can have, if they are all known. */
export function literalsOf(r: Resolver, value: Value): readonly string[] | undefined {
  const options = alternativesOf(r, value).filter(({ is }) => is !== "nothing");
  const literals = options.map((option) => (option.is === "external" && !option.partial ? option.literals : undefined));
  return literals.length === 0 || literals.includes(undefined) ? undefined : literals.flatMap((each) => each ?? []);
}

/** Whether two types have a member whose texts differ, as `{ kind: "circle" }` and `{ kind: "square" }` do. */
export function areToldApart(
  r: Resolver,
  type: Value,
  tags: ReadonlyMap<string, readonly string[]>,
  from: ParsedFile,
): boolean {
  return tags.entries().some(([name, texts]) => {
    const own = literalsOf(r, r.force(memberOf(r, type, name, "value", from)));
    return own !== undefined && !own.some((text) => texts.includes(text));
  });
}

/** The members of an object that is written out whose values are literals. */
export function tagsOf(object: Value): Map<string, readonly string[]> {
  if (object.is !== "instance" || object.scope.kind !== "object") return new Map();
  const { file, index } = object.scope;
  return new Map(
    file.membersOf(index).flatMap(({ name, type, value }) => {
      const literal = unpackAs(type ?? value, "builtin")?.literal;
      return literal === undefined ? [] : [[name, [literal]]];
    }),
  );
}
