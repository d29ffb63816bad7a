/** TypeScript's utility types, its ambient declarations, spreads in objects, and the props of a JSX element. */
import { indexIn, namesInChain, unpack, unpackAs, type Expr } from "../../model/expr.ts";
import type { Call } from "../../model/facts.ts";
import { constructorsOf } from "../../resolve/calls.ts";
import { isAssignable } from "../../resolve/conditional-types.ts";
import { namesakesFor } from "../../resolve/declarations.ts";
import { alternativesOf, ancestorsOf, headerOf, ownMembers, viewsOf } from "../../resolve/hierarchy.ts";
import type { Hooks, MemberLookup } from "../../resolve/hooks.ts";
import { builtinMember, memberOf } from "../../resolve/members.ts";
import { declaredIn, isBuiltin, type Lookup } from "../../resolve/names.ts";
import {
  bindingOf,
  bodyOf,
  declaredBy,
  nodeOf,
  parentOf,
  scopeOf,
  type Binding,
  type ParsedFile,
  type Scope,
} from "../../resolve/parsed-file.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import { resultOf, signatureOf, signaturesOf } from "../../resolve/signatures.ts";
import {
  areToldApart,
  indexSignatureOf,
  isDeclared,
  isInSight,
  isSelfContained,
  keySetOf,
  memberAmong,
  memberBySignature,
  tagsOf,
} from "../../resolve/structural-types.ts";
import {
  declared,
  derived,
  holdsProjectValue,
  inferred,
  isKnown,
  isNameless,
  NOTHING,
  overOptions,
  placeAt,
  union,
  UNKNOWN,
  type External,
  type Instance,
  type Place,
  type Signature,
  type Value,
  type Want,
} from "../../resolve/values.ts";
import { nearest } from "../modules/system.ts";
import { ownValue } from "../registry.ts";

const GLOBAL_OBJECTS = ["window", "globalThis", "global", "self"];
/** Attributes that make an outside component take the props of another. */
const POLYMORPHIC = ["as", "component", "is"];

/** The rules mark `declare global` and `declare module "x"` as partial. */
function isInAmbientBlock(inner: Scope | undefined): boolean {
  for (let scope = inner; scope; scope = parentOf(scope)) if (bindingOf(scope)?.partial) return true;
  return false;
}

/** A declaration file that neither imports nor exports, except inside the modules that it declares. */
function isGlobalFile(file: ParsedFile): boolean {
  const isInside = ({ at }: { at: number }): boolean => isInAmbientBlock(file.scopeAt(at));
  return /\.d\.[cm]?ts$/.test(file.path) && file.facts.imports.every(isInside) && file.facts.exports.every(isInside);
}

function isAmbient(symbol: Binding): boolean {
  return isInAmbientBlock(scopeOf(symbol)) || isGlobalFile(symbol.file);
}

function ambientNamed(r: Resolver, name: string, from: ParsedFile): readonly Binding[] {
  return r.memo.named<readonly Binding[]>("ambient", from.language, name, [], () =>
    declaredBy(r.project.declaring(name, "ambient", from), name).filter(isAmbient),
  );
}

function globalNamed(r: Resolver, name: string, want: Want, from: ParsedFile): Value | undefined {
  const { globals, final, anything, nothing } = from.language.builtins;
  if ([globals, final, anything, nothing].some((names) => names.includes(name))) return undefined;
  const isGlobal = (binding: Binding): boolean => {
    const home = scopeOf(binding);
    // An interface adds to the type of a built-in class, and leaves its value alone.
    const isWanted = want === "type" || (binding.kind !== "interface" && binding.kind !== "type");
    return isWanted && home !== undefined && (home.index === 0 || bindingOf(home)?.name === "global");
  };
  const found = namesakesFor(ambientNamed(r, name, from).filter(isGlobal), want);
  if (found.length > 0) return declared(nearest(found, ({ file }) => file.path, from.path));
  // A framework's name that is not imported may as well be the project's, from another script.
  return isBuiltin(from, name) ? { is: "external", name, unproven: true } : undefined;
}

/** The members that ambient declarations give to the interfaces of a name. */
function addedMember(r: Resolver, type: string, { name, of, from }: MemberLookup): Value | undefined {
  const scopes = ambientNamed(r, type, from).flatMap(
    (binding) => (binding.kind === "interface" && bodyOf(binding)) || [],
  );
  const bindings = [...new Set(scopes.flatMap((scope) => ownMembers(r, scope, name)))];
  return bindings.length > 0 ? { is: "declared", bindings, receiver: of } : undefined;
}

function outsideMember(r: Resolver, of: External, lookup: MemberLookup, usual: () => Value): Value {
  const { name, want, from } = lookup;
  const isRoot = of.args === undefined && of.parent === undefined && of.name !== undefined;
  if ((isRoot && GLOBAL_OBJECTS.includes(of.name ?? "")) || (of.args && of.name === "Window")) {
    // Any script may put a name there.
    const other: Value = { is: "external", name, unproven: !isBuiltin(from, name) };
    return (
      (other.unproven ? (addedMember(r, "Window", lookup) ?? globalNamed(r, name, want, from)) : undefined) ?? other
    );
  }
  const found = usual();
  if (isRoot && found.is === "external" && !isBuiltin(from, of.name ?? "")) return { ...found, exported: true };
  if (of.name === undefined || !of.args || !isNameless(found)) return found;
  const { types, final } = from.language.builtins;
  const added = ownValue(types, of.name) || final.includes(of.name) ? undefined : addedMember(r, of.name, lookup);
  if (added) return inferred(added);
  return isSelfContained(of, from) ? found : { is: "external", name, parent: of.name, carries: true };
}

/** In `{ size: 1, ...options }`, a key hides only what is spread before it. */
function spreadMember(r: Resolver, of: Instance, { name, want, from }: MemberLookup): Value {
  const { file, bases = [] } = of.scope;
  const own = ownMembers(r, of.scope, name);
  const later = bases.filter(({ at }) => at > (own[0]?.at ?? -1));
  const types = later.flatMap(({ expr, at }) => alternativesOf(r, r.type(expr, placeAt(file, at))));
  const spread = memberAmong(r, types, name, want, from);
  if (own.length === 0) return spread;
  const key: Value = { is: "declared", bindings: own, receiver: of };
  if (isDeclared(spread)) return union([key, spread]);
  return derived(key, { partial: !types.every((type) => isInSight(r, type, from)) });
}

function instanceMember(r: Resolver, of: Instance, lookup: MemberLookup, usual: () => Value): Value {
  const { name, from } = lookup;
  if (of.scope.kind === "object" && of.scope.bases && !of.super) return spreadMember(r, of, lookup);
  const found = usual();
  // `this.state = …` declares nothing where an outside base is known to have the member.
  const isOnlyAssigned =
    found.is === "declared" && found.bindings.every(({ owner, kind }) => owner && kind === "field");
  if (isKnown(found) && !isNameless(found) && !isOnlyAssigned) return found;
  const ancestors = ancestorsOf(r, of);
  if (isOnlyAssigned)
    return (
      ancestors
        .map((base) => (base.is === "external" && builtinMember(r, base, name, from)) || UNKNOWN)
        .find(isKnown) ?? found
    );
  const signatures = ancestors.flatMap((ancestor) => indexSignatureOf(r, ancestor) ?? []);
  const indexed = signatures.map((signature) => memberBySignature(r, signature, name, from)).find(isKnown);
  const type = bindingOf(of.scope);
  return indexed ?? (type && isAmbient(type) ? addedMember(r, type.name, lookup) : undefined) ?? found;
}

function member(r: Resolver, lookup: MemberLookup, usual: () => Value): Value {
  const { of } = lookup;
  if (of.is === "external") return outsideMember(r, of, lookup, usual);
  return r.memo.unfold(UNKNOWN, () => (of.is === "instance" ? instanceMember(r, of, lookup, usual) : usual()));
}

/** Of a function's overloads, a type operator sees the last. */
function lastSignature(r: Resolver, of: Value, from: ParsedFile): Signature | undefined {
  const [constructor] = of.is === "type" ? constructorsOf(r, of.scope) : [];
  const scope = constructor && bodyOf(constructor);
  const all = scope ? [signatureOf(r, scope)] : signaturesOf(r, of, from);
  return all.findLast(({ binding }) => binding?.signature) ?? all.at(-1);
}

function parametersOf(r: Resolver, of: Value, from: ParsedFile): Value[] {
  const signature = lastSignature(r, of, from);
  return signature?.parameters.map(({ type, rest }) => (rest ? UNKNOWN : r.type(type, signature.place))) ?? [];
}

function propsOf(r: Resolver, component: Value, from: ParsedFile): Value {
  if (component.is === "external" && component.literals) return { is: "external", name: "HTMLAttributes", args: [] };
  if (component.is !== "type") return parametersOf(r, component, from)[0] ?? UNKNOWN;
  return r.force(memberOf(r, { is: "instance", scope: component.scope }, "props", "value", from));
}

/** `Extract` keeps the options that may be of a type, and `Exclude` those that may not. */
function filtered(
  r: Resolver,
  [type = UNKNOWN, test = UNKNOWN]: readonly Value[],
  keeps: boolean,
  from: ParsedFile,
): Value {
  const kept = alternativesOf(r, type).flatMap((option): Value[] => {
    if (option.is === "keys" && !keeps)
      return [{ ...option, of: { is: "subset", of: option.of, keys: test, omits: true } }];
    if (option.is !== "external" || !option.literals)
      return isAssignable(r, option, test, from) === !keeps ? [] : [option];
    const { names, more } = keySetOf(r, test, from);
    return [
      { ...option, literals: option.literals.filter((text) => (keeps && more) || names.includes(text) === keeps) },
    ];
  });
  return kept.length > 0 ? union(kept) : NOTHING;
}

function computedType(r: Resolver, name: string, args: readonly Value[], from: ParsedFile): Value | undefined {
  const [first = UNKNOWN, second = UNKNOWN] = args;
  const each = (compute: (option: Value) => Value): Value => r.memo.unfold(UNKNOWN, () => overOptions(first, compute));
  switch (name) {
    case "Pick":
    case "Omit":
      return isKnown(first)
        ? { is: "subset", of: first, keys: second, omits: name === "Omit", bound: first.bound }
        : UNKNOWN;
    case "Extract":
    case "Exclude":
      return r.memo.unfold(UNKNOWN, () => filtered(r, args, name === "Extract", from));
    case "Awaited":
      return each((option) => (option.is === "external" && builtinMember(r, option, "->", from)) || option);
    case "InstanceType":
      return each((option) => {
        const type = viewsOf(r, option).find(({ is }) => is === "type");
        return type?.is === "type" ? { is: "instance", scope: type.scope } : UNKNOWN;
      });
    case "ReturnType":
      return each((option) => {
        const signature = lastSignature(r, option, from);
        return signature ? resultOf(r, signature, signature.place.env) : UNKNOWN;
      });
    case "Parameters":
    case "ConstructorParameters":
      return each((option) => ({ is: "tuple", of: parametersOf(r, option, from) }));
    case "ComponentProps":
    case "ComponentPropsWithRef":
    case "ComponentPropsWithoutRef":
      return each((option) => propsOf(r, option, from));
    case "PropsWithChildren":
      return { is: "intersection", of: [first, { is: "external", name: "Children", args: [] }] };
    default:
      return undefined;
  }
}

/** The attributes of an element are an object that starts where its call does. */
function expectedArgument(r: Resolver, call: Call, callee: Value, from: ParsedFile): Value | undefined {
  const attributes = from.scopes.get(indexIn(call.args?.[0], "scope"));
  if (attributes?.start !== call.at) return undefined;
  if (callee.is === "type") return propsOf(r, callee, from);
  if (callee.is !== "external" || callee.args || callee.name === undefined || callee.carries || callee.unproven)
    return undefined;
  const takesOthers = call.generic || POLYMORPHIC.some((name) => from.named(attributes.index, name).length > 0);
  return takesOthers ? undefined : { is: "external", name: "Attributes", args: [] };
}

/** The members that a written type insists on. It is read as written, since `Partial<Box>` evaluates to `Box`. */
function requiredBy(r: Resolver, type: Expr | undefined, place: Place): readonly string[] {
  const parts = unpack(type);
  if (parts.op === "intersection") return parts.items.flatMap((part) => requiredBy(r, part, place));
  if (parts.op !== "scope" && parts.op !== "item" && parts.op !== "name" && parts.op !== "member") return [];
  const head = parts.op === "item" ? parts.of : type;
  const named = r.type(head, { ...place, env: undefined });
  if (named.is !== "instance") return [];
  const { scope } = named;
  return r.memo.get<readonly string[]>("required", scope, [], () => [
    ...scope.file.membersOf(scope.index).flatMap((each) => (each.required && !each.static ? [each.name] : [])),
    ...[scope.underlying, ...(scope.bases ?? []).map(({ expr }) => expr)].flatMap((base) =>
      requiredBy(r, base, headerOf(scope)),
    ),
  ]);
}

function isWrittenOut(value: Value): value is Instance {
  return value.is === "instance" && value.scope.kind === "object" && value.exact === true;
}

/** An object that is written out suits all object types alike, so the first overload that does not refuse it runs. */
function conforms(r: Resolver, argument: Value, parameter: Value, from: ParsedFile): boolean {
  const isObjectType = (view: Value): boolean =>
    view.is === "instance" && (view.scope.kind === "object" || bindingOf(view.scope)?.kind === "interface");
  return (
    isWrittenOut(argument) && viewsOf(r, parameter).some(isObjectType) && signaturesOf(r, parameter, from).length === 0
  );
}

/** A literal does not suit a type that lists others, nor an object one with other tags or with a member that it lacks. */
function refuses(r: Resolver, argument: Value, type: Expr | undefined, place: Place): boolean {
  const { file } = place.scope;
  if (argument.is === "external" && argument.literals)
    return isAssignable(r, argument, r.type(type, place), file) === false;
  if (!isWrittenOut(argument)) return false;
  if (areToldApart(r, r.type(type, place), tagsOf(argument), file)) return true;
  const lacks = (name: string): boolean => !isKnown(memberOf(r, argument, name, "value", file));
  return requiredBy(r, type, place).some(lacks) && isInSight(r, argument, file);
}

/** The full name of an enum or a namespace, which all its declarations share. Inside a function, it starts with a number. */
function mergedName(scope: Scope): string {
  const [own, parent] = [bindingOf(scope), parentOf(scope)];
  if (!parent || (own?.kind !== "enum" && own?.kind !== "namespace")) return `${scope.index}`;
  return [mergedName(parent), ...namesInChain(own.owner), own.name].join(".");
}

/** Whether the other declarations of its namespace see a member. In a `declare namespace`, they see all. */
function isShared(member: Binding): boolean {
  const textOf = (binding?: Binding): string => (binding && nodeOf(binding)?.definition?.signature) ?? "";
  for (let scope = scopeOf(member); scope; scope = parentOf(scope))
    if (/^(?:export )?declare\b/.test(textOf(bindingOf(scope)))) return true;
  return /^export\b/.test(textOf(member));
}

/** An enum sees the members of all its declarations, and `namespace A.B` the exports of every `A.B` and `A`. */
function inMergedDeclarations(r: Resolver, scope: Scope, { name, want }: Lookup): Value | undefined {
  const own = bindingOf(scope);
  if (own?.kind !== "enum" && own?.kind !== "namespace") return undefined;
  const byHome = r.memo.named<ReadonlyMap<string | undefined, Binding[]>>(
    `merged ${own.kind}`,
    scope.file,
    name,
    new Map(),
    () =>
      Map.groupBy(scope.file.declared.get(name), (member) => {
        const home = scopeOf(member);
        return home?.kind === scope.kind && (own.kind === "enum" || isShared(member)) ? mergedName(home) : undefined;
      }),
  );
  const parts = mergedName(scope).split(".");
  for (let outwards = 0; outwards <= namesInChain(own.owner).length; outwards++) {
    const members = namesakesFor(byHome.get(parts.slice(0, parts.length - outwards).join(".")) ?? [], want);
    if (members.length > 0) return declared(members);
  }
  return undefined;
}

function nameInScope(r: Resolver, scope: Scope, lookup: Lookup, usual: () => Value | undefined): Value | undefined {
  const found = usual();
  if (found) return found;
  if (scope.index === 0) return globalNamed(r, lookup.name, lookup.want, scope.file);
  // A `const` further down hides its namesakes in all of its block, as from the field of a class above it.
  const later = lookup.nested ? undefined : declaredIn(scope, { ...lookup, nested: true });
  return later ?? inMergedDeclarations(r, scope, lookup);
}

/** In a static method, and in the arrow functions inside it, `this` is the class. */
function self(instance: Instance, place: Place): Value {
  let scope: Scope | undefined = place.scope;
  while (scope && scope.kind !== "type" && parentOf(scope) !== instance.scope) scope = parentOf(scope);
  return scope?.kind === "function" && bindingOf(scope)?.static ? { is: "type", scope: instance.scope } : instance;
}

const SELECTING = ["filter", "find", "findLast"];

/** `shapes.filter(isCircle)` gives circles, if that function is declared to be a guard. */
function result(r: Resolver, { callee, args: [test] = [], at }: Call, from: ParsedFile): Value | undefined {
  const method = unpackAs(callee, "member");
  if (!method || !test || !SELECTING.includes(method.name)) return undefined;
  const place = placeAt(from, at);
  const [guard, overload] = signaturesOf(r, r.value(test, place), from);
  const verdict = guard?.typeParameters.length === 0 && !overload ? unpackAs(guard.result, "item") : undefined;
  if (!guard || verdict?.of !== "boolean") return undefined;
  const [list, item] = [r.value(method.of, place), r.type(verdict.args[0], guard.place)];
  if (list.is !== "external" || !builtinMember(r, list, "findLast", from) || !holdsProjectValue(item)) return undefined;
  return method.name === "filter" ? { is: "external", name: from.language.builtins.list, args: [item] } : item;
}

export const typescriptHooks: Hooks = {
  result,
  self,
  nameInScope,
  member,
  computedType,
  expectedArgument,
  conforms,
  refuses,
  isAmbient,
};
