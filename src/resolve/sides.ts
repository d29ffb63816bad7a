/**
 * Methods in a language where a type is an object too, with methods that are not those of its instances.
 *
 * A call there is sent to one side and never reaches the other, and a mixin may join either side or go in front of
 * the type itself. So the order of the search is not that of `ancestorsOf`, which still says what is a subtype of what.
 */
import type { Resolver } from "./context.ts";
import { ancestorsOf, mixinsOf, ownMembers, sameType } from "./hierarchy.ts";
import { suiting } from "./modules.ts";
import type { Body } from "./unit.ts";
import type { Instance, Value } from "./values.ts";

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
export function methodOfSide(r: Resolver, receiver: Value, instance: Instance, name: string): Value | undefined {
  const order = searchOrder(r, instance.body, receiver.is === "type");
  const passed = instance.super ? order.findIndex(({ body }) => body === instance.body) + 1 : 0;
  for (const { body, statics } of order.slice(passed)) {
    const decls = suiting(ownMembers(r, body, name), "call").filter((decl) => (decl.static === true) === statics);
    if (decls.length > 0) return { is: "declared", decls, receiver };
  }
  return undefined;
}
