/** Types as wholes: their parts, their bases, and which type a member belongs to. */
import { directoryOf } from "../languages/modules/system.ts";
import { lastName, typesWithin, type Expr } from "../model/expr.ts";
import type { Base } from "../model/facts.ts";
import { preferDefinitions, thinned } from "./declarations.ts";
import type { Resolver } from "./resolver.ts";
import { bodyOf, declOf, homeOf, parentOf, qualifiedName, type Body, type Decl, type Unit } from "./unit.ts";
import { optionsOf, placeAt, UNKNOWN, type Instance, type Place, type Value } from "./values.ts";

export const MOST_ANCESTORS = 64;

export function headerOf(body: Body): Place {
  return { body, at: body.start, header: true };
}

/** The files that may add a member of this name to a type of this file. */
function unitsExtending(r: Resolver, unit: Unit, name: string, position: "member" | "extension"): readonly Unit[] {
  const { extensions } = unit.language.traits;
  if (extensions === "file") return [unit];
  return r.project.declaring(name, position, unit, extensions === "directory" ? directoryOf(unit.path) : undefined);
}

/** The type that an extension block adds to, or that a member names as its owner. */
export function ownerValue(r: Resolver, of: Decl | Body): Value {
  return r.memo.get("owner", of, UNKNOWN, () => {
    const around = "index" in of ? headerOf(of) : placeAt(of.unit, of.at);
    // An owner is named outside the member's own body, where `self` is still that of the code around it.
    const own = "index" in of || of.opens === undefined ? undefined : bodyOf(of);
    const place = own ? headerOf(own) : around;
    const asType = r.type(of.owner, place);
    return asType.is === "instance" || asType.is === "external" ? asType : r.value(of.owner, place);
  });
}

/** The scope that holds the members of a value that has one. */
export function bodyOfValue(value: Value): Body | undefined {
  if (value.is === "function") return value.signatures[0]?.body;
  return value.is === "instance" || value.is === "type" ? value.body : undefined;
}

function openParts(r: Resolver, body: Body): readonly Body[] {
  const decl = declOf(body);
  const { unit } = body;
  if (!decl || (body.kind !== "type" && body.kind !== "namespace")) return [body];
  const qualified = unit.language.traits.openTypes || decl.partial ? qualifiedName(body) : undefined;
  const namesakes =
    qualified === undefined
      ? unit.language.traits.visibility === "exports"
        ? thinned(unit.named(decl.scope, decl.name))
        : []
      : r.project.declaring(decl.name, "top", unit).flatMap((other) => other.declared.get(decl.name) ?? []);
  const parts = namesakes.flatMap((other) => {
    const part = other.opens === undefined ? undefined : bodyOf(other);
    const twin = unit.hooks.typeWithArity && part?.typeParameters?.length !== body.typeParameters?.length;
    return part && part.kind !== "function" && !twin && (qualified === undefined || qualifiedName(part) === qualified)
      ? [part]
      : [];
  });
  return parts.includes(body) ? parts : [body, ...parts];
}

/** What a name means when it is given so many type arguments, in a language where that can tell types apart. */
export function withArity(r: Resolver, named: Value, count: number): Value {
  return named.is === "declared" ? (named.decls[0]?.unit.hooks.typeWithArity?.(r, named, count) ?? named) : named;
}

/** A type's own scopes, the one that stands for it first. */
export function declaredParts(r: Resolver, body: Body): readonly Body[] {
  return r.memo.get("declared parts", body, [body], () => openParts(r, body));
}

export function sameType(r: Resolver, a: Body | undefined, b: Body): boolean {
  return a === b || (a !== undefined && declOf(a)?.name === declOf(b)?.name && declaredParts(r, b).includes(a));
}

/** Every scope that holds members of a type, extension blocks included. */
export function partsOf(r: Resolver, body: Body): readonly Body[] {
  return r.memo.get("parts", body, declaredParts(r, body), () => {
    const name = body.kind === "type" ? declOf(body)?.name : undefined;
    const blocks =
      name === undefined
        ? []
        : unitsExtending(r, body.unit, name, "extension").flatMap((unit) => unit.extensions.get(name) ?? []);
    return [
      ...declaredParts(r, body),
      ...blocks.filter((block) => sameType(r, bodyOfValue(ownerValue(r, block)), body)),
    ];
  });
}

/** The type that a binding is a member of. */
export function containerOf(r: Resolver, decl: Decl): Body | undefined {
  if (decl.owner !== undefined) return bodyOfValue(ownerValue(r, decl));
  const home = homeOf(decl);
  if (home?.kind === "extension") return bodyOfValue(ownerValue(r, home));
  return home?.kind === "type" || home?.kind === "object" ? home : undefined;
}

/** What `self` means at a place. */
export function selfAt(r: Resolver, place: Place): Value {
  const self = instanceAt(r, place);
  return self.is === "instance" ? (place.body.unit.hooks.self?.(self, place) ?? self) : self;
}

function instanceAt(r: Resolver, place: Place): Value {
  for (let body: Body | undefined = place.body, inFunction = false; body; body = parentOf(body)) {
    if (body.kind === "extension") return ownerValue(r, body);
    if (body.kind === "type") return { is: "instance", body };
    if (body.kind !== "function") continue;
    const inside = inFunction || !place.header;
    const receiver = inside
      ? (body.unit.hooks.receiver?.(r, body) ?? (body.extended && r.type(body.extended, headerOf(body))))
      : undefined;
    if (receiver) return receiver;
    const decl = declOf(body);
    const member = decl?.kind === "method" || decl?.kind === "field";
    // A function written as a value has a `self` of its own only if its rule says so.
    const binds = decl?.opens !== undefined || body.ownSelf;
    const container = decl && member && binds && inside ? containerOf(r, decl) : undefined;
    // An extension block may say more of its type's arguments than the type does.
    if (container && parentOf(body)?.kind !== "extension") return { is: "instance", body: container };
    if (decl?.owner !== undefined && binds && !place.header) return ownerValue(r, decl);
    if (body.ownSelf)
      return decl && !member && body.unit.language.traits.typesAreValues ? { is: "instance", body } : UNKNOWN;
    inFunction = true;
  }
  return UNKNOWN;
}

function typeVariablesIn(r: Resolver, expr: Expr, place: Place): string[] {
  if (typeof expr === "string") {
    const found = r.reference(expr, place, "type");
    const target =
      found.is === "declared" && found.decls[0]?.kind === "import"
        ? r.reference(found.decls[0].value, placeAt(place.body.unit, 0), "type")
        : found;
    return target.is === "declared" && target.decls[0]?.kind === "type_parameter" ? [expr] : [];
  }
  return typesWithin(expr).flatMap((part) => typeVariablesIn(r, part, place));
}

/** The type parameters of a type or a function. Where they are ordinary variables, using one declares it. */
export function typeParametersOf(r: Resolver, body: Body): readonly string[] {
  if (body.typeParameters || !body.unit.language.traits.typesAreValues) return body.typeParameters ?? [];
  return r.memo.get<readonly string[]>("type parameters", body, [], () => {
    const types =
      body.kind === "function"
        ? [body.result ?? null]
        : (body.bases ?? []).flatMap(({ expr }) => (typeof expr === "string" ? [] : [expr]));
    return [...new Set(types.flatMap((type) => typeVariablesIn(r, type, headerOf(body))))];
  });
}

/** Where a base is named, and so what its name means. */
export function placeOfBase({ mixin, at }: Base, body: Body): Place {
  return mixin ? { body, at } : headerOf(body);
}

export function mixinsOf(r: Resolver, body: Body, how: NonNullable<Base["mixin"]>): Value[] {
  return partsOf(r, body).flatMap((part) =>
    (part.bases ?? []).flatMap((base) => (base.mixin === how ? [r.type(base.expr, placeOfBase(base, part))] : [])),
  );
}

export function directBases(r: Resolver, { body, env }: Instance): Value[] {
  const bases = partsOf(r, body).flatMap((part) => {
    const types = [
      ...(part.bases ?? []).flatMap(({ expr, mixin }) => (mixin ? [] : [expr])),
      ...(part.underlying === undefined ? [] : [part.underlying]),
    ];
    return types.map((expr) => r.type(expr, { ...headerOf(part), env }));
  });
  return [...mixinsOf(r, body, "mixin"), ...bases];
}

function linearise(r: Resolver, instance: Instance, above: readonly Body[]): readonly Value[] {
  const { ancestors } = instance.body.unit.hooks;
  if (ancestors) return ancestors(r, instance);
  const all: Value[] = [instance];
  for (const base of directBases(r, instance)) {
    if (base.is !== "instance") all.push(base);
    else if (!above.includes(base.body) && base.body !== instance.body && all.length < MOST_ANCESTORS) {
      all.push(...ancestorsOf(r, base, [...above, instance.body]));
    }
  }
  // A base that two lines share comes after both, as every resolution order has it.
  const last = new Map<Body, number>();
  for (const [index, value] of all.entries()) if (value.is === "instance") last.set(value.body, index);
  return all
    .filter((value, index) => index === 0 || value.is !== "instance" || last.get(value.body) === index)
    .slice(0, 2 * MOST_ANCESTORS);
}

/** The instance, then what it inherits from or stands for, in the order that members are looked up. */
export function ancestorsOf(r: Resolver, { body, env }: Instance, above: readonly Body[] = []): readonly Value[] {
  const plain: Instance = { is: "instance", body, env };
  if (env) return above.length > 12 ? [plain] : linearise(r, plain, above);
  return r.memo.get<readonly Value[]>("ancestors", body, [plain], () => linearise(r, plain, []));
}

/** A value and all that it can be taken as. */
export function viewsOf(r: Resolver, value: Value): readonly Value[] {
  return optionsOf(value).flatMap((option) =>
    option.is === "instance" ? ancestorsOf(r, option).flatMap(optionsOf) : [option],
  );
}

export function inherits(r: Resolver, body: Body, base: Body): boolean {
  return ancestorsOf(r, { is: "instance", body }).some(
    (ancestor) => ancestor.is === "instance" && sameType(r, ancestor.body, base),
  );
}

export function nameOfOwner(decl: Decl): string | undefined {
  return lastName(decl.owner ?? homeOf(decl)?.owner);
}

/** The members that a type declares or is given, without what it inherits. */
export function ownMembers(r: Resolver, body: Body, name: string): readonly Decl[] {
  return r.memo.named<readonly Decl[]>("members", body, name, [], () => {
    const inside =
      body.kind === "function" ? [] : partsOf(r, body).flatMap(({ unit, index }) => unit.named(index, name));
    const given = unitsExtending(r, body.unit, name, "member")
      .flatMap((unit) => unit.declared.get(name) ?? [])
      .filter((decl) => decl.owner !== undefined && sameType(r, bodyOfValue(ownerValue(r, decl)), body));
    return preferDefinitions(thinned([...inside.filter(({ kind }) => kind !== "type_parameter"), ...given]));
  });
}
