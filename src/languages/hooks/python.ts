/** What Python alone does with names. */
import { isCallable } from "../../model/outline.ts";
import type { Hooks } from "../../resolve/hooks.ts";
import { declaredIn, type Lookup } from "../../resolve/names.ts";
import { parentOf, type Binding, type Scope } from "../../resolve/parsed-file.ts";
import { declared, type Value } from "../../resolve/values.ts";

/** Defaults and annotations are worked out where `def` stands, so they see what a class has bound above it. */
function aboveInClass(scope: Scope, lookup: Lookup): Value | undefined {
  const found = declaredIn(scope, { ...lookup, nested: false }, true);
  const earlier = (found?.is === "declared" ? found.bindings : []).filter(
    ({ at, kind, type }) =>
      kind === "type_parameter" ||
      (at < lookup.place.scope.start && (lookup.want !== "type" || (!isCallable(kind) && type === undefined))),
  );
  return earlier.length > 0 ? declared(earlier) : undefined;
}

/** A class body runs from the top down, so in `first = list` a method `list` further down is not yet there. */
function boundSoFar(scope: Scope, lookup: Lookup): Value | undefined {
  const found = declaredIn(scope, lookup, true);
  const isLater = ({ at, kind }: Binding): boolean =>
    at > lookup.place.at && (lookup.want !== "type" || isCallable(kind));
  return found?.is === "declared" && found.bindings.every(isLater) ? undefined : found;
}

export const pythonHooks: Hooks = {
  nameInScope(_, scope, lookup, usual) {
    const { place } = lookup;
    const isInHeader = place.at < (place.scope.bodyStart ?? 0);
    if (isInHeader && scope === place.scope) return declaredIn(scope, { ...lookup, place: { ...place, header: true } });
    if (scope.kind !== "type") return usual();
    if (isInHeader && scope === parentOf(place.scope)) return aboveInClass(scope, lookup);
    // A class body is ordinary code, which sees its own names: `total = size * 2`. Its methods do not.
    return lookup.nested ? usual() : boundSoFar(scope, lookup);
  },
  // After `from a import *` and `from b import *`, a name that both have is b's.
  wildcardOrder: (sources) => sources.toReversed(),
};
