/**
 * Bounds the work for a name that one scope binds very many times, as generated code and long scripts do.
 *
 * Each use would otherwise weigh every binding. Overloads are always kept, since leaving one out could make another look sure.
 */
import { isCallable } from "../model/outline.ts";
import type { Decl } from "./unit.ts";

const KEPT_AT_EACH_END = 32;

/** How many of some bindings, which are in order, stand before an offset. */
function countBefore(decls: readonly Decl[], at: number): number {
  let low = 0;
  for (let high = decls.length; low < high;) {
    const middle = (low + high) >> 1;
    if ((decls[middle]?.at ?? 0) <= at) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The first bindings, which declare the name, and the last ones before a use. */
export function thinned(decls: readonly Decl[], at = Infinity): readonly Decl[] {
  const [first] = decls;
  if (!first || decls.length <= 2 * KEPT_AT_EACH_END) return decls;
  if (first.signature || (first.unit.language.traits.overloads && isCallable(first.kind))) return decls;
  const end = Math.max(countBefore(decls, at), 2 * KEPT_AT_EACH_END);
  return [...decls.slice(0, KEPT_AT_EACH_END), ...decls.slice(end - KEPT_AT_EACH_END, end)];
}
