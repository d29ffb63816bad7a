/** Which methods take the place of another, and so may run when that one is called. */
import { unpack, type Expr } from "../model/expr.ts";
import {
  ancestorScopes,
  ancestorsOf,
  containerOf,
  declaredParts,
  inherits,
  ownMembers,
  sameType,
  subtypesOf,
  viewsOf,
} from "./hierarchy.ts";
import { bindingOf, bodyOf, declaredBy, scopeOf, type Binding, type Scope } from "./parsed-file.ts";
import type { Resolver } from "./resolver.ts";

/** A type's last name, without its arguments unless it is the `nullable` one. */
function headOf(type: Expr | undefined, nullable?: string): string {
  const parts = unpack(type);
  if (parts.op === "name" || parts.op === "member") return parts.name;
  if (parts.op === "item") return parts.of === nullable ? `${headOf(parts.args[0])}?` : headOf(parts.of);
  return parts.op === "list" ? `${headOf(parts.items[0])}[]` : "";
}

/** Whether one method has the parameters of another, further up, whose type parameters may stand for anything. */
export function overrides(binding: Binding, base: Binding): boolean {
  if (!binding.file.language.traits.overloads) return binding.file.hooks.overrides?.(binding, base) ?? true;
  const [own = [], theirs = []] = [bodyOf(binding)?.parameters, bodyOf(base)?.parameters];
  const { nullable } = base.file.language.builtins;
  const variables = [bodyOf(base), scopeOf(base)].flatMap((scope) => scope?.typeParameters ?? []);
  return (
    own.length === theirs.length &&
    theirs.every(
      ({ type, rest, label }, index) =>
        rest === own[index]?.rest &&
        label === own[index]?.label &&
        (headOf(type, nullable) === headOf(own[index]?.type, nullable) || variables.includes(headOf(type))),
    )
  );
}

interface Namesake {
  binding: Binding;
  container: Scope;
}

/** Whether any type may implement this one without naming it. */
function isImplicitInterface(scope: Scope): boolean {
  const { file, kind, index } = scope;
  if (file.hooks.satisfies === undefined) return false;
  // An interface without a name, as in `c.(interface{ Close() })`, is known by its abstract methods.
  return kind === "object"
    ? file.membersOf(index).some(({ abstract }) => abstract)
    : bindingOf(scope)?.kind === "interface";
}

/** Whether a type implements an interface without naming it. */
export function satisfies(r: Resolver, scope: Scope, wanted: Scope): boolean {
  return (
    isImplicitInterface(wanted) &&
    !isImplicitInterface(scope) &&
    wanted.file.hooks.satisfies?.(r, scope, wanted) === true
  );
}

/** The methods of this name in all of the project, with the types that they belong to. */
function methodsNamed(r: Resolver, method: Pick<Binding, "name" | "file">): readonly Namesake[] {
  return r.memo.named<Namesake[]>("namesakes", method.file.language, method.name, [], () =>
    [method.name, ...r.project.otherCases(method.name, method.file)]
      .flatMap((name) => declaredBy(r.project.declaring(name, "method", method.file), name))
      .flatMap((binding) => {
        const container =
          binding.kind === "method" && binding.definition !== undefined && !binding.prototype
            ? containerOf(r, binding)
            : undefined;
        return container ? [{ binding, container }] : [];
      }),
  );
}

/** Of a method's namesakes, those in types that are, or have among their ancestors, one of these types. */
function namesakesBelow(
  r: Resolver,
  method: Pick<Binding, "name" | "file">,
  types: readonly Scope[],
): readonly Namesake[] {
  const all = methodsNamed(r, method);
  const byAncestor = r.memo.get("namesakes by ancestor", all, new Map<Scope, number[]>(), () => {
    const places = new Map<Scope, number[]>();
    for (const [place, { container }] of all.entries())
      for (const ancestor of ancestorScopes(r, container)) places.getOrInsert(ancestor, []).push(place);
    return places;
  });
  const places = types
    .flatMap((type) => [type, ...declaredParts(r, type)])
    .flatMap((part) => byAncestor.get(part) ?? []);
  return [...new Set(places)].sort((a, b) => a - b).map((place) => all[place] as Namesake);
}

/** The methods of a name that subtypes have, where the type itself has none in the project. */
export function methodsBelow(r: Resolver, name: string, type: Scope): readonly Binding[] {
  return r.memo.named<Binding[]>("methods below", type, name, [], () =>
    namesakesBelow(r, { name, file: type.file }, [type]).flatMap(({ binding }) => (binding.static ? [] : binding)),
  );
}

/** The methods that may run when this one is called on a value of the receiver's type. */
export function implementationsOf(r: Resolver, method: Binding, receiver: Scope): readonly Binding[] {
  if (method.private || method.constructs || method.static) return [];
  if (receiver.kind !== "type" && !isImplicitInterface(receiver)) return [];
  const key = `${method.file.path} ${method.at}`;
  return r.memo.named<Binding[]>("implementations", receiver, key, [], () => {
    const own = containerOf(r, method);
    const below = (container: Scope): boolean =>
      !sameType(r, own, container) && (inherits(r, container, receiver) || satisfies(r, container, receiver));
    const isDefault = (binding: Binding, container: Scope): boolean =>
      method.abstract === true && scopeOf(binding)?.kind === "extension" && container === own;
    const namesakes = isImplicitInterface(receiver)
      ? methodsNamed(r, method)
      : namesakesBelow(r, method, method.abstract && own ? [receiver, own] : [receiver]);
    const found = namesakes.filter(
      ({ binding, container }) =>
        !binding.static && (below(container) || isDefault(binding, container)) && overrides(binding, method),
    );
    return [...new Map(found.map(({ binding }) => [`${binding.file.path} ${binding.definition}`, binding])).values()];
  });
}

/** In `class Both(Audit, Cache)`, the `super()` of `Audit` leads to `Cache`, although that is none of its bases. */
export function followsInSubtype(r: Resolver, caller: Scope, container: Scope, { name }: Binding): boolean {
  if (inherits(r, caller, container) || inherits(r, container, caller)) return false;
  return subtypesOf(r, container).some((subtype) => {
    const order = ancestorScopes(r, subtype);
    const later = order.includes(caller) ? order.slice(order.indexOf(caller) + 1) : [];
    return later.find((each) => ownMembers(r, each, name).length > 0) === container;
  });
}

/** The methods of bases and interfaces that this one takes the place of. */
export function overriddenBy(r: Resolver, method: Binding): readonly Binding[] {
  return r.memo.get<Binding[]>("overridden", method, [], () => findOverridden(r, method));
}

function findOverridden(r: Resolver, method: Binding): Binding[] {
  const container =
    method.kind === "method" && !method.constructs && !method.private ? containerOf(r, method) : undefined;
  if (!container) return [];
  const found: Binding[] = [];
  const owners: Scope[] = [];
  const bases = ancestorsOf(r, { is: "instance", scope: container }).slice(1);
  for (const ancestor of bases.flatMap((each) => (each.is === "union" ? viewsOf(r, each) : each))) {
    if (ancestor.is !== "instance" || owners.some((nearer) => inherits(r, nearer, ancestor.scope))) continue;
    const base = ownMembers(r, ancestor.scope, method.name).find(
      (binding) => binding !== method && binding.kind === "method" && overrides(method, binding),
    );
    if (!base) continue;
    found.push(base);
    owners.push(ancestor.scope);
  }
  const implied = method.file.hooks.satisfies
    ? methodsNamed(r, method).filter((other) => satisfies(r, container, other.container))
    : [];
  return [...new Set([...found, ...implied.map(({ binding }) => binding)])];
}
