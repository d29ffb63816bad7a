/** What Python alone does with names. */
import { isCallable } from "../../model/outline.ts";
import type { Hooks, MemberLookup } from "../../resolve/hooks.ts";
import { memberOf } from "../../resolve/members.ts";
import { declaredIn, declaredInHeader, isOutside, type Lookup } from "../../resolve/names.ts";
import { bodyOf, parentOf, type Binding, type Scope } from "../../resolve/parsed-file.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import { declared, type Place, type Value } from "../../resolve/values.ts";
import { importedValues, throughWildcards } from "../../resolve/wildcards.ts";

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

function isInHeader(scope: Scope, { at }: Place): boolean {
  return at < (scope.bodyStart ?? 0);
}

/** A class body is ordinary code, which sees its own names. Its methods, comprehensions and classes do not. */
function runsIn(scope: Scope, place: Place): boolean {
  for (let inner: Scope | undefined = place.scope; inner && inner !== scope; inner = parentOf(inner))
    if (!isInHeader(inner, place) && !isOutside(inner, place.at) && !(place.header && inner === place.scope))
      return false;
  return true;
}

/** A slice is read as the value that is sliced, so the overload for one is never what a subscript gives. */
function takesSlice(binding: Binding): boolean {
  return (
    binding.name === "__getitem__" && binding.signature === true && bodyOf(binding)?.parameters?.[1]?.type === "slice"
  );
}

/**
 * `from local import *` binds again the public names of that module, though it may stand in a `try` that fails. What
 * that module itself takes from this one is from before.
 */
function withLaterStars(
  r: Resolver,
  own: Value,
  { name, want, from }: Omit<MemberLookup, "of">,
  until = Infinity,
): Value {
  const last = own.is === "declared" && !name.startsWith("_") ? own.bindings.at(-1) : undefined;
  const stars = last?.file.root.wildcards?.filter(({ at }) => last.at < at && at < until);
  if (own.is !== "declared" || !last || !stars?.length) return own;
  const sources = importedValues(r, last.file, stars).filter((each) => each.is === "module" && each.file !== from);
  const later = throughWildcards(sources, name, want, last.file, (...args) => memberOf(r, ...args));
  return later?.is === "declared" ? declared([...new Set([...later.bindings, ...own.bindings])]) : own;
}

export const pythonHooks: Hooks = {
  namesakes: (bindings, want) =>
    want === "call" && bindings.some(takesSlice) ? bindings.filter((each) => !takesSlice(each)) : undefined,
  member(r, lookup, usual) {
    const [own, { of }] = [usual(), lookup];
    const isDefined = of.is === "module" && own.is === "declared" && own.bindings.at(-1)?.file === of.file;
    return isDefined ? withLaterStars(r, own, lookup) : own;
  },
  nameInScope(r, scope, lookup, usual) {
    const { place, want, nested } = lookup;
    if (scope.kind === "file") {
      const own = usual();
      return own && withLaterStars(r, own, { ...lookup, from: scope.file }, nested ? Infinity : place.at);
    }
    if (isInHeader(scope, place)) return declaredInHeader(scope, lookup);
    // A name that a function binds anywhere is its own throughout, as in a loop that reads it a turn later.
    if (scope.kind === "function" && want !== "type") return usual() ?? declaredIn(scope, { ...lookup, nested: true });
    if (scope.kind !== "type" || !runsIn(scope, place)) return usual();
    return isInHeader(place.scope, place)
      ? aboveInClass(scope, lookup)
      : boundSoFar(scope, { ...lookup, nested: false });
  },
  // `Rows = list["Row"]` is read as a value, and only its use shows it to be a type.
  quotesType: (builtin) => builtin === "str",
  // After `from a import *` and `from b import *`, a name that both have is b's.
  wildcardOrder: (sources) => sources.toReversed(),
};
