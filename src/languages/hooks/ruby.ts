/**
 * Ruby, where a class is an object too, with methods that are not those of its instances.
 *
 * `User.find` and `user.save` are sent to different sides, and neither reaches the other. A module may join either
 * side, by `include` or `extend`, or go in front of the class, by `prepend`. So the order of the search is not that of
 * `ancestorsOf`, which still says what is a subtype of what.
 */
import { indexIn, namesInChain, opOf } from "../../model/expr.ts";
import type { Placed } from "../../model/facts.ts";
import { namesakesFor } from "../../resolve/declarations.ts";
import { ancestorsOf, containerOf, inherits, mixinsOf, ownMembers, sameType, selfAt } from "../../resolve/hierarchy.ts";
import type { Hooks, MemberLookup } from "../../resolve/hooks.ts";
import { memberOf } from "../../resolve/members.ts";
import { namespaceBindings } from "../../resolve/modules.ts";
import { addedToOutside, declaredIn, implicitType, inheritedMember, type Lookup } from "../../resolve/names.ts";
import {
  bindingOf,
  bodyOf,
  declaredBy,
  parentOf,
  qualifiedName,
  scopeOf,
  type Binding,
  type ParsedFile,
  type Scope,
} from "../../resolve/parsed-file.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import {
  declared,
  doubted,
  optionsOf,
  union,
  UNKNOWN,
  type Instance,
  type Place,
  type Value,
} from "../../resolve/values.ts";

/** One type's methods of one side. */
interface Side {
  scope: Scope;
  statics: boolean;
}

function mixedIn(r: Resolver, scope: Scope, how: "static" | "overriding"): Side[] {
  return mixinsOf(r, scope, how)
    .flatMap((mixin) =>
      // After `extend self` it is the module itself.
      mixin.is === "instance" || mixin.is === "type" ? ancestorsOf(r, { is: "instance", scope: mixin.scope }) : [],
    )
    .flatMap((view) => (view.is === "instance" ? [{ scope: view.scope, statics: false }] : []));
}

function searchOrder(r: Resolver, start: Scope, onType: boolean): readonly Side[] {
  return r.memo.get<Side[]>(onType ? "type side" : "instance side", start, [], () => {
    const scopes = ancestorsOf(r, { is: "instance", scope: start }).flatMap((view) =>
      view.is === "instance" ? [view.scope] : [],
    );
    if (onType) return scopes.flatMap((scope) => [{ scope, statics: true }, ...mixedIn(r, scope, "static")]);
    // The methods of a type that is its own mixin run on the type.
    const ownMixin = mixedIn(r, start, "static").some(({ scope }) => sameType(r, scope, start));
    return [
      ...scopes.flatMap((scope) => [...mixedIn(r, scope, "overriding"), { scope, statics: false }]),
      ...(ownMixin ? [{ scope: start, statics: true }] : []),
    ];
  });
}

/** Whether a method is written with `def`, and not made by `attr_reader` or its kin. */
function isWritten(method: Binding): boolean {
  return (bodyOf(method)?.start ?? Infinity) < method.at;
}

/** A `def` takes the place of the method that an `attr_accessor` above it has made. */
function withoutReplaced(bindings: readonly Binding[]): readonly Binding[] {
  return bindings.filter(
    (made) =>
      isWritten(made) || !bindings.some((each) => isWritten(each) && each.file === made.file && each.at > made.at),
  );
}

/** `receiver` is a type or an instance, and `instance` is of that type. */
function method(r: Resolver, receiver: Value, instance: Instance, name: string): Value | undefined {
  const order = searchOrder(r, instance.scope, receiver.is === "type");
  const passed = instance.super ? order.findIndex(({ scope }) => scope === instance.scope) + 1 : 0;
  for (const { scope, statics } of order.slice(passed)) {
    const bindings = namesakesFor(ownMembers(r, scope, name), "call").filter(
      (binding) => (binding.static === true) === statics,
    );
    if (bindings.length > 0) return { is: "declared", bindings: withoutReplaced(bindings), receiver };
  }
  return undefined;
}

/** `def self.new` may return what it likes. */
function replacesInstances(r: Resolver, type: Scope): boolean {
  const own = method(r, { is: "type", scope: type }, { is: "instance", scope: type }, "new");
  const isOther = ({ expr }: Placed, { calls }: ParsedFile): boolean => {
    const call = calls.get(indexIn(expr, "call"));
    return call?.constructs === true && opOf(call.callee) !== "selftype";
  };
  return (
    own?.is === "declared" && own.bindings.some((each) => bodyOf(each)?.returns?.some((it) => isOther(it, each.file)))
  );
}

/** In a class body and in `def self.find`, `self` is the class. */
function self(instance: Instance, place: Place): Value {
  const type: Value = { is: "type", scope: instance.scope };
  for (let scope: Scope | undefined = place.scope; scope?.kind === "function"; scope = parentOf(scope)) {
    const binding = bindingOf(scope);
    if (binding?.kind === "method") return binding.static ? type : instance;
  }
  // A block in a class body may be run on either side.
  return place.scope.kind === "function" ? union([instance, type]) : type;
}

/** The innermost scope around a name that has a class, and that class. */
function innermostClass(r: Resolver, place: Place): { scope: Scope; type: Scope } | undefined {
  for (let scope = place.header ? parentOf(place.scope) : place.scope; scope; scope = parentOf(scope)) {
    const type = implicitType(r, scope);
    if (type) return { scope, type };
  }
  return undefined;
}

/** A bare call, such as `save`, is sent to `self`. */
function sentToSelf(r: Resolver, { name, want, place }: Lookup): Value | undefined {
  const sent = memberOf(r, selfAt(r, place), name, want, place.scope.file);
  if (optionsOf(sent).some(({ is }) => is === "declared" || is === "function")) return sent;
  return optionsOf(sent).some(({ is }) => is === "external") ? { is: "external", name } : undefined;
}

/**
 * After `include Store` at the top of a file, that module's constants are in scope unless the top has their name. That
 * holds in other files too, but only if they run with it.
 */
function includedAtTop(r: Resolver, { name, want, place }: Lookup): Value | undefined {
  const { file } = place.scope;
  if (!/^\p{Lu}/u.test(name)) return undefined;
  return r.memo.named<Value | undefined>(`included ${want}`, file, name, undefined, () => {
    const namesakes = declaredBy(r.project.declaring(name, "top", file), name);
    const homes = Map.groupBy(namesakes, (each) => qualifiedName(scopeOf(each) ?? file.root)?.replaceAll(".", "::"));
    if (homes.has("")) return undefined;
    const includedBy = (other: ParsedFile): string[] =>
      other.exported("*").map(({ expr }) => namesInChain(expr).join("::"));
    const own = includedBy(file).findLast((home) => homes.has(home));
    if (own !== undefined) return declared(homes.get(own) ?? []);
    const isIncluded = (home: string | undefined): boolean =>
      home !== undefined &&
      r.project.holding(`include ${home}`, file).some((other) => includedBy(other).includes(home));
    return homes.keys().some(isIncluded) ? UNKNOWN : undefined;
  });
}

const CORE_CLASSES = new Set<string | undefined>(["String", "Symbol", "Array", "Hash", "Set", "Integer", "Float"]);

/** A method that the project gives to a class of the language by opening it again, as in `class String`. */
function member(r: Resolver, { of, name, want, from }: MemberLookup, usual: () => Value): Value {
  if (of.is !== "external" || !of.args || !CORE_CLASSES.has(of.name) || want !== "call") return usual();
  const addedTo = (type: string): Value | undefined => {
    const [scope] = namespaceBindings(r, "", type, from, "type").flatMap((each) => bodyOf(each) ?? []);
    return scope && method(r, of, { is: "instance", scope }, name);
  };
  const own = addedTo(of.name ?? "");
  const common = own ? undefined : (addedTo("Object") ?? addedTo("Kernel"));
  // The class may have a method of that name itself.
  return own ?? (common ? doubted(common, true) : usual());
}

/** A constant is looked for in the classes around it, then in what the innermost inherits, and only then at the top. */
function nameInScope(r: Resolver, scope: Scope, lookup: Lookup): Value | undefined {
  const { name, want, place } = lookup;
  const inner = scope.kind === "file" && want !== "call" ? innermostClass(r, place) : undefined;
  const found = (inner && inheritedMember(r, inner.type, lookup)) ?? declaredIn(scope, lookup);
  const type = found ? undefined : implicitType(r, scope);
  if (scope.kind === "file" && !found && want !== "call") return includedAtTop(r, lookup);
  if (!type) return found ?? addedToOutside(r, scope, name, want);
  const own = want === "call" ? [] : namesakesFor(ownMembers(r, type, name), want);
  if (own.length > 0) return declared(own);
  const sent = want === "call" && innermostClass(r, place)?.scope === scope ? sentToSelf(r, lookup) : undefined;
  return sent ?? addedToOutside(r, scope, name, want);
}

/** `size` goes with `size=`. Where `attr_reader` or its kin makes either, so does `@size`. */
function accessors(r: Resolver, member: Binding): Binding[] {
  const [name, type] = [member.name.replace(/^@|=$/g, ""), containerOf(r, member)];
  const isOfType = (binding: Binding): boolean => {
    const own = containerOf(r, binding);
    return own !== undefined && type !== undefined && (inherits(r, own, type) || inherits(r, type, own));
  };
  const named = (spelling: string): Binding[] =>
    declaredBy(r.project.holding(name, member.file), spelling).filter(isOfType);
  const isOwnSide = (method: Binding): boolean => member.kind !== "method" || method.static === member.static;
  const methods = [...named(name), ...named(`${name}=`)].filter((each) => each.kind === "method" && isOwnSide(each));
  if (!methods.every(isWritten)) return [...methods, ...named(`@${name}`)];
  return member.kind === "method" ? methods : [];
}

/** A method of a module that is prepended to a class goes in front of the class's own, and reaches it by `super`. */
function prepended(r: Resolver, method: Binding): Binding[] {
  const isInFrontOf = (front: Binding, back: Binding): boolean => {
    const [module, type] = [containerOf(r, front), containerOf(r, back)];
    return type !== undefined && mixedIn(r, type, "overriding").some(({ scope }) => sameType(r, module, scope));
  };
  return declaredBy(r.project.holding(method.name, method.file), method.name).filter(
    (other) => other.kind === "method" && (isInFrontOf(method, other) || isInFrontOf(other, method)),
  );
}

export const rubyHooks: Hooks = {
  kin: (r, member) => [...accessors(r, member), ...(member.kind === "method" ? prepended(r, member) : [])],
  member,
  nameInScope,
  self,
  method,
  replacesInstances,
  overrides: (own, base) => own.static === base.static,
  sendsSelf: ({ callee }) => opOf(callee) === "name",
};
