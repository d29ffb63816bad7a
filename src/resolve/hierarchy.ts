/** Types as wholes: their parts, their bases, and which type a member belongs to. */
import { directoryOf } from "../languages/modules/system.ts";
import { lastName, typesWithin, type Expr } from "../model/expr.ts";
import type { Base } from "../model/facts.ts";
import { capped, preferDefinitions } from "./declarations.ts";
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
} from "./parsed-file.ts";
import type { Resolver } from "./resolver.ts";
import { derived, keepingBound, optionsOf, placeAt, UNKNOWN, type Instance, type Place, type Value } from "./values.ts";

export const MAX_ANCESTORS = 64;

export function headerOf(scope: Scope): Place {
  return { scope, at: scope.start, header: true };
}

/** The files that may add a member of this name to a type of this file. */
function filesExtending(
  r: Resolver,
  file: ParsedFile,
  name: string,
  position: "owned" | "extension",
): readonly ParsedFile[] {
  const { extensions } = file.language.traits;
  if (extensions === "file") return [file];
  return r.project.declaring(name, position, file, extensions === "directory" ? directoryOf(file.path) : undefined);
}

/** The type that an extension block adds to, or that a member names as its owner. */
export function ownerValue(r: Resolver, of: Binding | Scope): Value {
  return r.memo.get("owner", of, UNKNOWN, () => {
    const around = "index" in of ? headerOf(of) : placeAt(of.file, of.at);
    // An owner is named outside the member's own body, where `self` is still that of the code around it.
    const own = "index" in of || of.opens === undefined ? undefined : bodyOf(of);
    const place = own ? headerOf(own) : around;
    const asType = r.type(of.owner, place);
    // Where any object can be given members, a name that is no type in the project may be a variable.
    const isType = asType.is === "instance" || (asType.is === "external" && !of.file.language.traits.structural);
    return isType ? asType : r.value(of.owner, place);
  });
}

/** The scope that holds the members of a value that has one. */
export function scopeOfValue(value: Value): Scope | undefined {
  if (value.is === "function") return value.signatures[0]?.scope;
  return value.is === "instance" || value.is === "type" ? value.scope : undefined;
}

function openParts(r: Resolver, scope: Scope): readonly Scope[] {
  const binding = bindingOf(scope);
  const { file } = scope;
  if (!binding || (scope.kind !== "type" && scope.kind !== "namespace")) return [scope];
  const qualified = file.language.traits.openTypes || binding.partial ? qualifiedName(scope) : undefined;
  const namesakes =
    qualified === undefined
      ? file.language.traits.visibility === "exports"
        ? capped(file.named(binding.scope, binding.name))
        : []
      : declaredBy(r.project.declaring(binding.name, "top", file), binding.name);
  const parts = namesakes.flatMap((other) => {
    const part = other.opens === undefined ? undefined : bodyOf(other);
    const twin = file.hooks.typeWithArity && part?.typeParameters?.length !== scope.typeParameters?.length;
    return part && part.kind !== "function" && !twin && (qualified === undefined || qualifiedName(part) === qualified)
      ? [part]
      : [];
  });
  return parts.includes(scope) ? parts : [scope, ...parts];
}

/** What a name means when it is given so many type arguments, in a language where that can tell types apart. */
export function withArity(r: Resolver, named: Value, count: number): Value {
  return named.is === "declared" ? (named.bindings[0]?.file.hooks.typeWithArity?.(r, named, count) ?? named) : named;
}

/** A type's own scopes, the one that stands for it first. */
export function declaredParts(r: Resolver, scope: Scope): readonly Scope[] {
  return r.memo.get("declared parts", scope, [scope], () => openParts(r, scope));
}

export function sameType(r: Resolver, a: Scope | undefined, b: Scope): boolean {
  return a === b || (a !== undefined && bindingOf(a)?.name === bindingOf(b)?.name && declaredParts(r, b).includes(a));
}

/** Every scope that holds members of a type, extension blocks included. */
export function partsOf(r: Resolver, scope: Scope): readonly Scope[] {
  return r.memo.get("parts", scope, declaredParts(r, scope), () => {
    const name = scope.kind === "type" ? bindingOf(scope)?.name : undefined;
    const blocks =
      name === undefined
        ? []
        : filesExtending(r, scope.file, name, "extension").flatMap((file) => file.extensions.get(name) ?? []);
    return [
      ...declaredParts(r, scope),
      ...blocks.filter((block) => sameType(r, scopeOfValue(ownerValue(r, block)), scope)),
    ];
  });
}

/** The type that a binding is a member of. */
export function containerOf(r: Resolver, binding: Binding): Scope | undefined {
  if (binding.owner !== undefined) return scopeOfValue(ownerValue(r, binding));
  const home = scopeOf(binding);
  if (home?.kind === "extension") return scopeOfValue(ownerValue(r, home));
  return home?.kind === "type" || home?.kind === "object" ? home : undefined;
}

/** What `self` means at a place. */
export function selfAt(r: Resolver, place: Place): Value {
  const self = instanceAt(r, place);
  return self.is === "instance" ? (place.scope.file.hooks.self?.(self, place) ?? self) : self;
}

function instanceAt(r: Resolver, place: Place): Value {
  for (let scope: Scope | undefined = place.scope, inFunction = false; scope; scope = parentOf(scope)) {
    if (scope.kind === "extension") return ownerValue(r, scope);
    if (scope.kind === "type") return { is: "instance", scope };
    if (scope.kind !== "function") continue;
    const inside = inFunction || !place.header;
    const receiver = inside
      ? (scope.file.hooks.receiver?.(r, scope) ?? (scope.extended && r.type(scope.extended, headerOf(scope))))
      : undefined;
    if (receiver) return receiver;
    const binding = bindingOf(scope);
    const member = binding?.kind === "method" || binding?.kind === "field";
    // A function written as a value has a `self` of its own only if its rule says so.
    const binds = binding?.opens !== undefined || scope.ownSelf;
    const container = binding && member && binds && inside ? containerOf(r, binding) : undefined;
    // An extension block may say more of its type's arguments than the type does.
    if (container && parentOf(scope)?.kind !== "extension") return { is: "instance", scope: container };
    if (binding?.owner !== undefined && binds && !place.header) return ownerValue(r, binding);
    if (scope.ownSelf)
      return binding && !member && scope.file.language.traits.typesAreValues ? { is: "instance", scope } : UNKNOWN;
    inFunction = true;
  }
  return UNKNOWN;
}

function typeVariablesIn(r: Resolver, expr: Expr, place: Place): string[] {
  if (typeof expr === "string") {
    const found = r.reference(expr, place, "type");
    const target =
      found.is === "declared" && found.bindings[0]?.kind === "import"
        ? r.reference(found.bindings[0].value, placeAt(place.scope.file, 0), "type")
        : found;
    return target.is === "declared" && target.bindings[0]?.kind === "type_parameter" ? [expr] : [];
  }
  return typesWithin(expr).flatMap((part) => typeVariablesIn(r, part, place));
}

/** The type parameters of a type or a function. Where they are ordinary variables, using one declares it. */
export function typeParametersOf(r: Resolver, scope: Scope): readonly string[] {
  if (scope.typeParameters || !scope.file.language.traits.typesAreValues) return scope.typeParameters ?? [];
  return r.memo.get<readonly string[]>("type parameters", scope, [], () => {
    const types =
      scope.kind === "function"
        ? [scope.result ?? null]
        : (scope.bases ?? []).flatMap(({ expr }) => (typeof expr === "string" ? [] : [expr]));
    return [...new Set(types.flatMap((type) => typeVariablesIn(r, type, headerOf(scope))))];
  });
}

/** Where a base is named, and so what its name means. */
export function placeOfBase({ mixin, at }: Base, scope: Scope): Place {
  return mixin ? { scope, at } : headerOf(scope);
}

export function mixinsOf(r: Resolver, scope: Scope, how: NonNullable<Base["mixin"]>): Value[] {
  return partsOf(r, scope).flatMap((part) =>
    (part.bases ?? []).flatMap((base) => (base.mixin === how ? [r.type(base.expr, placeOfBase(base, part))] : [])),
  );
}

export function directBases(r: Resolver, { scope, env }: Instance): Value[] {
  const bases = partsOf(r, scope).flatMap((part) => {
    const types = [
      ...(part.bases ?? []).flatMap(({ expr, mixin }) => (mixin ? [] : [expr])),
      ...(part.underlying === undefined ? [] : [part.underlying]),
    ];
    // As the type of a value, `object` may be anything. As a base it brings nothing.
    const { anything, markers } = part.file.language.builtins;
    const isRoot = (expr: Expr): boolean =>
      typeof expr === "string" && markers.includes(expr) && anything.includes(expr);
    return types
      .filter((expr) => expr === part.underlying || !isRoot(expr))
      .map((expr) => r.type(expr, { ...headerOf(part), env }));
  });
  return [...mixinsOf(r, scope, "mixin"), ...bases];
}

function linearise(r: Resolver, instance: Instance, above: readonly Scope[]): readonly Value[] {
  const { ancestors } = instance.scope.file.hooks;
  if (ancestors) return ancestors(r, instance);
  const all: Value[] = [instance];
  for (const base of directBases(r, instance)) {
    if (base.is !== "instance") all.push(base);
    else if (!above.includes(base.scope) && base.scope !== instance.scope && all.length < MAX_ANCESTORS) {
      all.push(...ancestorsOf(r, base, [...above, instance.scope]));
    }
  }
  // A base that two lines share comes after both, as every resolution order has it.
  const last = new Map<Scope, number>();
  for (const [index, value] of all.entries()) if (value.is === "instance") last.set(value.scope, index);
  return all
    .filter((value, index) => index === 0 || value.is !== "instance" || last.get(value.scope) === index)
    .slice(0, 2 * MAX_ANCESTORS);
}

/** The instance, then what it inherits from or stands for, in the order that members are looked up. */
export function ancestorsOf(r: Resolver, { scope, env }: Instance, above: readonly Scope[] = []): readonly Value[] {
  const plain: Instance = { is: "instance", scope, env };
  if (env) return above.length > 12 ? [plain] : linearise(r, plain, above);
  return r.memo.get<readonly Value[]>("ancestors", scope, [plain], () => linearise(r, plain, []));
}

/** A value and all that it can be taken as. */
export function viewsOf(r: Resolver, value: Value): readonly Value[] {
  const within = (parts: readonly Value[]): readonly Value[] =>
    r.memo.unfold([UNKNOWN], () => parts.flatMap((part) => viewsOf(r, part)));
  const viewsOfOne = (view: Value): readonly Value[] =>
    view.is === "union" || view.is === "intersection"
      ? within(view.of)
      : view.is === "subset"
        ? within([view.of])
        : [view];
  return optionsOf(value).flatMap((option) =>
    option.is === "instance" ? ancestorsOf(r, option).flatMap(viewsOfOne) : viewsOfOne(option),
  );
}

/** The options of a type, with each alias replaced by what it stands for. */
export function alternativesOf(r: Resolver, type: Value): Value[] {
  return optionsOf(type).flatMap((option) => {
    const isAlias =
      option.is === "instance" && option.scope.underlying !== undefined && bindingOf(option.scope)?.kind === "type";
    const own = keepingBound(option, type.bound);
    if (!isAlias) return [own];
    return r.memo.unfold([UNKNOWN], () =>
      directBases(r, option).flatMap((base) => alternativesOf(r, keepingBound(derived(base, own), own.bound))),
    );
  });
}

/** The body of a type, and those of the project's types that it is a kind of. */
export function ancestorScopes(r: Resolver, scope: Scope): Scope[] {
  const scopes: Scope[] = [];
  for (const ancestor of ancestorsOf(r, { is: "instance", scope })) {
    // After `Base = Fast if tuned else Plain`, a class is a kind of either. An alias of a union is a kind of neither.
    const isChosen = ancestor.is === "union" && bindingOf(scope)?.kind === "class";
    const views =
      isChosen || ancestor.is === "intersection" || ancestor.is === "subset" ? viewsOf(r, ancestor) : [ancestor];
    for (const view of views) if (view.is === "instance") scopes.push(view.scope);
  }
  return scopes;
}

export function inherits(r: Resolver, scope: Scope, base: Scope): boolean {
  return ancestorScopes(r, scope).some((ancestor) => sameType(r, ancestor, base));
}

/** A type and those that inherit from it, at any depth. */
export function subtypesOf(r: Resolver, base: Scope): readonly Scope[] {
  return r.memo.get<Scope[]>("subtypes", base, [], () => {
    const found = new Set([base]);
    for (const scope of found)
      for (const file of r.project.holding(bindingOf(scope)?.name ?? "", scope.file))
        for (const each of file.scopes.where("kind", (kind) => kind === "type"))
          if (each.bases && inherits(r, each, base)) found.add(each);
    return [...found];
  });
}

/** The nearest of the project's types that all of these values are a kind of. */
export function commonBase(r: Resolver, values: readonly Value[]): Value {
  const [first, ...others] = values.flatMap(optionsOf);
  const isShared = (base: Scope): boolean =>
    others.every((each) => each.is === "instance" && inherits(r, each.scope, base));
  const scope = first?.is === "instance" ? ancestorScopes(r, first.scope).find(isShared) : undefined;
  return scope ? { is: "instance", scope } : UNKNOWN;
}

export function nameOfOwner(binding: Binding): string | undefined {
  return lastName(binding.owner ?? scopeOf(binding)?.owner);
}

/** The files that may give a type a member. Where text is included, they define what the body has promised `inside`. */
function filesGiving(r: Resolver, scope: Scope, name: string, inside: readonly Binding[]): readonly ParsedFile[] {
  const { textualImports, extensions } = scope.file.language.traits;
  if (!textualImports || inside.length === 0) return filesExtending(r, scope.file, name, "owned");
  if (extensions === "file" || inside.every((each) => each.kind === "field" && !each.static)) return [];
  return r.project.definingMember(bindingOf(scope)?.name ?? "", name, scope.file);
}

/** The members that a type declares or is given, without what it inherits. */
export function ownMembers(r: Resolver, scope: Scope, name: string): readonly Binding[] {
  return r.memo.named<readonly Binding[]>("members", scope, name, [], () => {
    const inside =
      scope.kind === "function"
        ? []
        : partsOf(r, scope).flatMap(({ file, index }) => [
            ...file.named(index, name),
            ...file.namedInOtherCase(index, name),
          ]);
    const given = declaredBy(filesGiving(r, scope, name, inside), name).filter(
      (binding) => binding.owner !== undefined && sameType(r, scopeOfValue(ownerValue(r, binding)), scope),
    );
    return preferDefinitions(capped([...inside.filter(({ kind }) => kind !== "type_parameter"), ...given]));
  });
}
