/** What Python alone does with names. */
import type { Hooks } from "../../resolve/hooks.ts";
import { declaredIn } from "../../resolve/names.ts";

export const pythonHooks: Hooks = {
  // A class body is ordinary code, which sees its own names: `total = size * 2`. Its methods do not.
  nameInScope: (_, scope, lookup, usual) =>
    scope.kind === "type" && !lookup.nested ? declaredIn(scope, lookup, true) : usual(),
  // After `from a import *` and `from b import *`, a name that both have is b's.
  wildcardOrder: (sources) => sources.toReversed(),
};
