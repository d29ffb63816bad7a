/**
 * Ruby, where a class is an object too, with methods that are not those of its instances.
 *
 * `User.find` and `user.save` are sent to different sides, and neither reaches the other. A module may join either
 * side, by `include` or `extend`, or go in front of the class, by `prepend`. So the order of the search is not that of
 * `ancestorsOf`, which still says what is a subtype of what.
 */
import { opOf } from "../../model/expr.ts";
import { suiting } from "../../resolve/declarations.ts";
import { ancestorsOf, mixinsOf, ownMembers, sameType, selfAt } from "../../resolve/hierarchy.ts";
import type { Hooks } from "../../resolve/hooks.ts";
import { memberOf } from "../../resolve/members.ts";
import { addedToOutside, declaredIn, implicitType, inheritedMember, type Lookup } from "../../resolve/names.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import { declOf, parentOf, type Body } from "../../resolve/unit.ts";
import { declared, optionsOf, union, type Instance, type Place, type Value } from "../../resolve/values.ts";

/** One type's methods of one side. */
interface Side {
  body: Body;
  statics: boolean;
}

function mixedIn(r: Resolver, body: Body, how: "static" | "overriding"): Side[] {
  return mixinsOf(r, body, how)
    .flatMap((mixin) => (mixin.is === "instance" ? ancestorsOf(r, mixin) : []))
    .flatMap((view) => (view.is === "instance" ? [{ body: view.body, statics: false }] : []));
}

function searchOrder(r: Resolver, start: Body, onType: boolean): readonly Side[] {
  return r.memo.get<Side[]>(onType ? "type side" : "instance side", start, [], () => {
    const bodies = ancestorsOf(r, { is: "instance", body: start }).flatMap((view) =>
      view.is === "instance" ? [view.body] : [],
    );
    if (onType) return bodies.flatMap((body) => [{ body, statics: true }, ...mixedIn(r, body, "static")]);
    // The methods of a type that is its own mixin run on the type.
    const ownMixin = mixedIn(r, start, "static").some(({ body }) => sameType(r, body, start));
    return [
      ...bodies.flatMap((body) => [...mixedIn(r, body, "overriding"), { body, statics: false }]),
      ...(ownMixin ? [{ body: start, statics: true }] : []),
    ];
  });
}

/** `receiver` is a type or an instance, and `instance` is of that type. */
function method(r: Resolver, receiver: Value, instance: Instance, name: string): Value | undefined {
  const order = searchOrder(r, instance.body, receiver.is === "type");
  const passed = instance.super ? order.findIndex(({ body }) => body === instance.body) + 1 : 0;
  for (const { body, statics } of order.slice(passed)) {
    const decls = suiting(ownMembers(r, body, name), "call").filter((decl) => (decl.static === true) === statics);
    if (decls.length > 0) return { is: "declared", decls, receiver };
  }
  return undefined;
}

/** In a class body and in `def self.find`, `self` is the class. */
function self(instance: Instance, place: Place): Value {
  const type: Value = { is: "type", body: instance.body };
  for (let body: Body | undefined = place.body; body?.kind === "function"; body = parentOf(body)) {
    const decl = declOf(body);
    if (decl?.kind === "method") return decl.static ? type : instance;
  }
  // A block in a class body may be run on either side.
  return place.body.kind === "function" ? union([instance, type]) : type;
}

/** The innermost scope around a name that has a class, and that class. */
function innermostClass(r: Resolver, place: Place): { body: Body; type: Body } | undefined {
  for (let body = place.header ? parentOf(place.body) : place.body; body; body = parentOf(body)) {
    const type = implicitType(r, body);
    if (type) return { body, type };
  }
  return undefined;
}

/** A bare call, such as `save`, is sent to `self`. */
function sentToSelf(r: Resolver, { name, want, place }: Lookup): Value | undefined {
  const sent = memberOf(r, selfAt(r, place), name, want, place.body.unit);
  if (optionsOf(sent).some(({ is }) => is === "declared" || is === "function")) return sent;
  return optionsOf(sent).some(({ is }) => is === "external") ? { is: "external", name } : undefined;
}

/** A constant is looked for in the classes around it, then in what the innermost inherits, and only then at the top. */
function nameInScope(r: Resolver, body: Body, lookup: Lookup): Value | undefined {
  const { name, want, place } = lookup;
  const inner = body.kind === "file" && want !== "call" ? innermostClass(r, place) : undefined;
  const found = (inner && inheritedMember(r, inner.type, lookup)) ?? declaredIn(body, lookup);
  const type = found ? undefined : implicitType(r, body);
  if (!type) return found ?? addedToOutside(r, body, name, want);
  const own = want === "call" ? [] : suiting(ownMembers(r, type, name), want);
  if (own.length > 0) return declared(own);
  const sent = want === "call" && innermostClass(r, place)?.body === body ? sentToSelf(r, lookup) : undefined;
  return sent ?? addedToOutside(r, body, name, want);
}

export const rubyHooks: Hooks = {
  nameInScope,
  self,
  method,
  overrides: (own, base) => own.static === base.static,
  sendsSelf: ({ callee }) => opOf(callee) === "name",
};
