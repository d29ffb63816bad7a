/** PHP's variables, its namespaces that have the name of a class, and the methods that a trait asks for. */
import { ancestorsOf, ownMembers } from "../../resolve/hierarchy.ts";
import type { Hooks, MemberLookup } from "../../resolve/hooks.ts";
import { memberOf } from "../../resolve/members.ts";
import { declaredIn, type Lookup } from "../../resolve/names.ts";
import { qualifiedName, type Scope } from "../../resolve/parsed-file.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import { UNKNOWN, type Value } from "../../resolve/values.ts";

/** An abstract method of a trait hides nothing, and the parent class may well supply it. */
function supplied(r: Resolver, { of, name }: MemberLookup, found: Value): Value {
  if (found.is !== "declared" || !found.bindings.every(({ abstract }) => abstract)) return found;
  if (of.is !== "instance" && of.is !== "type") return found;
  const method = ancestorsOf(r, { is: "instance", scope: of.scope })
    .flatMap((base) => (base.is === "instance" ? ownMembers(r, base.scope, name) : []))
    .find(({ kind, abstract }) => kind === "method" && !abstract);
  return method ? { is: "declared", bindings: [method], receiver: of } : found;
}

/** Beside `class Query`, `Query\Filter` is in a namespace, since no class holds another. */
function member(r: Resolver, lookup: MemberLookup, usual: () => Value): Value {
  const { of, name, want, from } = lookup;
  const found = supplied(r, lookup, usual());
  const mayBeNamespace = of.is === "type" && want !== "call" && found.is !== "declared" && /^[A-Z].*[a-z]/.test(name);
  const namespace = mayBeNamespace ? qualifiedName(of.scope) : undefined;
  return namespace ? memberOf(r, { is: "external", namespaces: [namespace] }, name, want, from) : found;
}

/** A variable is its function's throughout, even where nothing but a reference gives it a value. */
function nameInScope(_: Resolver, scope: Scope, lookup: Lookup, usual: () => Value | undefined): Value | undefined {
  const { name } = lookup;
  if (!scope.sealed || !name.startsWith("$") || scope.globals?.includes(name)) return usual();
  return usual() ?? declaredIn(scope, { ...lookup, nested: true }) ?? UNKNOWN;
}

export const phpHooks: Hooks = { nameInScope, member };
