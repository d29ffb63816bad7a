/** The symbols that must keep one name, the outside types that may fix that name, and what already has another. */
import { listedType, ownValue } from "../languages/registry.ts";
import { unpackAs } from "../model/expr.ts";
import { conditionsAt } from "../model/facts.ts";
import { isCallable, isType } from "../model/outline.ts";
import { isConditional } from "./builds.ts";
import { arity } from "./declarations.ts";
import { expectedType, replacesSpread } from "./expected-types.ts";
import { containerOf, headerOf, inherits, ownMembers, sameType, subtypesOf, viewsOf } from "./hierarchy.ts";
import { memberOf, projectMember } from "./members.ts";
import {
  bindingOf,
  bodyOf,
  declaredBy,
  hasName,
  ignoresCase,
  isLocal,
  nodeOf,
  parentOf,
  qualifiedName,
  scopeOf,
  type Binding,
  type Scope,
} from "./parsed-file.ts";
import type { Resolver } from "./resolver.ts";
import { resultOf } from "./signatures.ts";
import { definitionsBehind, isInLiteral, isMember, isOverride, isSubtype, symbolOf } from "./symbols.ts";
import { declared, optionsOf, placeAt, type Value } from "./values.ts";

/** Ends a list of overridable members that is not whole. */
const AND_OTHERS = "...";

function declaredAs(r: Resolver, name: string, { file }: Binding): Binding[] {
  return [name, ...r.project.otherCases(name, file)]
    .flatMap((written) => declaredBy(r.project.holding(written, file), written))
    .filter((each) => hasName(each, name));
}

/** Whether two bindings stand side by side: in one type, one scope, or one namespace that files share. */
function areNeighbours(r: Resolver, a: Binding, b: Binding): boolean {
  const [own, other] = [a, b].map((each) => (each.kind === "type_parameter" ? undefined : containerOf(r, each)));
  if (own || other) return other !== undefined && sameType(r, own, other);
  if (a.file === b.file && a.scope === b.scope) return a.scope >= 0;
  if (a.file !== b.file && (a.file.language.traits.visibility !== "namespace" || a.private || b.private)) return false;
  const [here, there] = [a, b].map((each) => scopeOf(each) && qualifiedName(scopeOf(each) as Scope));
  return here !== undefined && here === there && a.kind !== "import" && b.kind !== "import";
}

function isPerPlatform(binding: Binding | undefined): boolean {
  const pattern = binding?.file.language.naming.perPlatform;
  return !!binding && !!pattern && new RegExp(pattern, "u").test(nodeOf(binding)?.definition?.signature ?? "");
}

function differInBuilds(a: Binding, b: Binding): boolean {
  return conditionsAt(a.file.facts, a.at).join() !== conditionsAt(b.file.facts, b.at).join();
}

/** A declaration that hides an earlier one in some builds only, as Rust's `#[cfg(unix)] let fd = …` does. */
function redeclaredFor(binding: Binding): Binding[] {
  const { file, scope, name, kind, from, macro } = binding;
  if (!file.language.traits.redeclares || (from === undefined && !macro)) return [];
  return (macro ? file.declared.get(name).filter((each) => each.macro) : file.named(scope, name))
    .filter((each) => each.kind === kind && isConditional(each.at > binding.at ? each : binding))
    .filter((each) => differInBuilds(each, binding));
}

/**
 * Neighbours that are one thing to a reader: overloads, the blocks of a namespace, and what is declared once for each
 * platform, which a namesake is where a folder is a namespace.
 */
function areTwins(r: Resolver, a: Binding, b: Binding): boolean {
  const { language, modules } = a.file;
  const areOverloads = language.traits.overloads && isCallable(a.kind) && isCallable(b.kind);
  const areBlocks = a.kind === "namespace" && b.kind === "namespace";
  const areForPlatforms = modules.directoryNamespaces === true || [a, b].every(isPerPlatform);
  return (areOverloads || areBlocks || areForPlatforms) && areNeighbours(r, a, b);
}

/** Whether a platform gives another type in place of one that is declared for all, as by Kotlin's `actual typealias`. */
function isAliasedTo(r: Resolver, declared: Binding, other: Binding): boolean {
  if (!isPerPlatform(declared)) return false;
  return declaredAs(r, declared.name, declared).some((alias) => {
    const body = alias.kind === "type" && areTwins(r, declared, alias) ? bodyOf(alias) : undefined;
    const target = body && r.type(body.underlying, placeAt(alias.file, alias.at));
    return target?.is === "instance" && bindingOf(target.scope) === other;
  });
}

/** Whether each build has one of two types, so that a use of a member means that of either. */
function areTwinTypes(r: Resolver, a: Binding, b: Binding): boolean {
  if (isAliasedTo(r, a, b) || isAliasedTo(r, b, a)) return true;
  if (a === b || a.name !== b.name) return false;
  if (symbolOf(r, a) === symbolOf(r, b) || areTwins(r, a, b) || areInTwinTypes(r, a, b)) return true;
  const haveOneArity = bodyOf(a)?.typeParameters?.length === bodyOf(b)?.typeParameters?.length;
  return [a, b].every(isConditional) && differInBuilds(a, b) && haveOneArity && areNeighbours(r, a, b);
}

function areInTwinTypes(r: Resolver, a: Binding, b: Binding): boolean {
  if (a.kind === "type_parameter" || (a.kind !== b.kind && a.file.language.naming.fieldBesideMethod)) return false;
  const [own, other] = [a, b].map((each) => containerOf(r, each));
  if (own?.kind !== "type" || other?.kind !== "type" || sameType(r, own, other)) return false;
  const [type, twin] = [own, other].map(bindingOf);
  return type !== undefined && twin !== undefined && areTwinTypes(r, type, twin);
}

/** Whether a third type implements an interface's method, or an abstract one, with one that it inherits from elsewhere. */
function implementsForSubtype(r: Resolver, method: Binding, wanted: Binding): boolean {
  const [own, above] = [containerOf(r, method), containerOf(r, wanted)];
  const isInterface = (scope: Scope): boolean => bindingOf(scope)?.kind === "interface";
  if (method.kind !== "method" || wanted.kind !== "method" || method.static || wanted.static) return false;
  if (own?.kind !== "type" || !above || !(isInterface(above) || wanted.abstract) || sameType(r, own, above))
    return false;
  return subtypesOf(r, own).some((scope) => isSubtype(r, scope, above));
}

function areRelated(r: Resolver, a: Binding, b: Binding): boolean {
  const standsFor = (own: Binding, base: Binding): boolean =>
    (isOverride(r, own, base) && (!isInLiteral(own) || replacesSpread(r, own))) || implementsForSubtype(r, own, base);
  return areTwins(r, a, b) || areInTwinTypes(r, a, b) || standsFor(a, b) || standsFor(b, a);
}

/** The symbols with their overloads, their overrides and implementations, and what they override. */
export function familyOf(r: Resolver, symbols: readonly Binding[]): Binding[] {
  const members = new Set(symbols);
  const first = symbols.find((each) => isMember(each) || !isLocal(each));
  const namesakes = first ? declaredAs(r, first.name, first).filter((each) => !each.constructs) : [];
  // One prototype may have a definition for each platform.
  const twins = namesakes
    .filter(({ prototype }) => prototype)
    .map((prototype) => definitionsBehind(r, prototype).map((each) => symbolOf(r, each)));
  for (const member of members) {
    for (const other of namesakes)
      if (!members.has(symbolOf(r, other)) && areRelated(r, member, other)) members.add(symbolOf(r, other));
    for (const other of (isMember(member) && member.file.hooks.kin?.(r, member)) || []) members.add(symbolOf(r, other));
    for (const twin of twins.filter((each) => each.includes(member)).flat()) members.add(twin);
    for (const twin of [...redeclaredFor(member), ...platformParameters(r, member)]) members.add(symbolOf(r, twin));
  }
  return [...members];
}

/** A parameter's namesakes in the family of its function, which one keyword argument may reach. */
export function fellowParameters(r: Resolver, parameter: Binding): Binding[] {
  const scope = parameter.kind === "parameter" ? scopeOf(parameter) : undefined;
  const callee = scope && bindingOf(scope);
  if (!callee || callee.constructs) return [];
  const family = familyOf(r, [symbolOf(r, callee)]);
  return [callee, ...declaredAs(r, callee.name, callee)]
    .filter((each) => family.includes(symbolOf(r, each)))
    .flatMap((each) => each.file.named(bodyOf(each)?.index ?? -1, parameter.name))
    .filter(({ kind }) => kind === "parameter");
}

/** Each platform's function must give a parameter the same name, whether or not a call uses it. */
function platformParameters(r: Resolver, parameter: Binding): Binding[] {
  const fellows = parameter.file.language.naming.perPlatform ? fellowParameters(r, parameter) : [];
  return fellows.some((each) => isPerPlatform(bindingOf(scopeOf(each) as Scope))) ? fellows : [];
}

/** A type from outside the project that declares a member, or that may. */
export interface OutsideBase {
  /** Absent for a base that could not be worked out. */
  name?: string;
  declares: boolean;
}

/** Where interfaces are implemented by having their methods: the well-known ones that a type implements with this member. */
function satisfiedBy(r: Resolver, member: Binding, scope: Scope): OutsideBase[] {
  const self = { is: "instance", scope } as const;
  const known = Object.entries(member.file.language.builtins.overridable);
  const written = (binding: Binding): string => `${binding.name}/${arity(binding) ?? 0}`;
  const embedded = viewsOf(r, self).flatMap((view) =>
    view.is === "external" ? [known.find(([name]) => `.${name}`.endsWith(`.${view.name}`))?.[1]] : [],
  );
  const has = (wanted: string): boolean => {
    const found = projectMember(r, self, self, wanted.replace(/\/.*/, ""), "call");
    if (found?.is === "declared") return found.bindings.some((each) => written(each) === wanted);
    return embedded.some((methods) => methods?.includes(wanted));
  };
  return known
    .filter(([, methods]) => methods.includes(written(member)))
    .map(([name, methods]) => ({ name, declares: methods.every(has) }))
    .filter(({ declares }) => declares || embedded.includes(undefined));
}

function basesOf(r: Resolver, member: Binding): readonly Value[] {
  const [home, container] = [scopeOf(member), containerOf(r, member)];
  if (home && isInLiteral(member))
    return viewsOf(r, expectedType(r, home)).filter(({ is }) => is === "external" && home.context?.as !== "argument");
  if (member.file.language.naming.overridesInBlocks)
    return home?.kind === "extension" ? (home.bases ?? []).map(({ expr }) => r.type(expr, headerOf(home))) : [];
  return container ? viewsOf(r, { is: "instance", scope: container }) : [];
}

/** Whether a method calls its namesake on `super`, and no type of the project has one there. */
function extendsOutsideMethod(r: Resolver, method: Binding): boolean {
  const { file, name } = method;
  const body = bodyOf(method);
  return file.calls.mentioning([name], ["callee"]).some(({ callee, at }) => {
    const member = body && body.start <= at && at < body.end ? unpackAs(callee, "member") : undefined;
    const receiver = member?.name === name ? r.value(member.of, placeAt(file, at)) : undefined;
    return receiver?.is === "instance" && receiver.super && memberOf(r, receiver, name, "call", file).is !== "declared";
  });
}

/** The outside types from which a member would take the place of one called `name`. */
export function outsideBasesOf(r: Resolver, member: Binding, name: string): OutsideBase[] {
  const { language, hooks } = member.file;
  const { builtins, naming, traits } = language;
  const isNeverOverridden =
    member.kind === "field" && traits.separateNames === "methods" && !traits.dynamic && naming.fieldBesideMethod;
  if (!isMember(member) || member.constructs || isNeverOverridden) return [];
  const container = containerOf(r, member);
  if (hooks.satisfies)
    return container && member.kind === "method" && name === member.name ? satisfiedBy(r, member, container) : [];
  return basesOf(r, member)
    .flatMap(optionsOf)
    .flatMap((base): OutsideBase[] => {
      if (base.is !== "external" && base.is !== "unknown" && base.is !== "missing") return [];
      const type = base.is === "external" ? base.name : undefined;
      const listed = ownValue(builtins.overridable, type ?? "");
      const isTyped = ownValue(listedType(language, type)?.members ?? {}, name) !== undefined;
      const isExtended = name === member.name && extendsOutsideMethod(r, member);
      if (naming.overridesInBlocks || listed?.includes(name) || isTyped || isExtended)
        return [{ name: type, declares: true }];
      if (listed && !listed.includes(AND_OTHERS)) return [];
      const bringsNothing = [...builtins.markers, ...builtins.anything].includes(type ?? "");
      return bringsNothing ? [] : [{ name: type, declares: false }];
    });
}

/** Whether a type, or what a variable holds or a function gives, may have members that are out of sight. */
export function hidesMembers(r: Resolver, owner: Binding): boolean {
  const { builtins, specialMembers } = owner.file.language;
  const scope = isType(owner.kind) ? bodyOf(owner) : undefined;
  const held: Value = scope ? { is: "instance", scope } : r.force(declared([owner]));
  const [signature] = held.is === "function" ? held.signatures : [];
  return viewsOf(r, signature ? resultOf(r, signature, undefined) : held).some((view) => {
    if (view.is === "instance")
      return specialMembers.missing.some((name) => ownMembers(r, view.scope, name).length > 0);
    return view.is === "external"
      ? !builtins.markers.includes(view.name ?? "")
      : view.is === "unknown" || view.is === "missing";
  });
}

/** Whether two locals of one function lie in blocks of which one holds the other, and the outer comes first. */
function hides(inner: Binding, outer: Binding): boolean {
  if (!isLocal(inner) || !isLocal(outer) || outer.at > inner.at) return false;
  for (let scope = scopeOf(inner); scope && scope.kind !== "type"; scope = parentOf(scope))
    if (scope === scopeOf(outer)) return true;
  return false;
}

/** What is called `name` already, where a binding could not have that name too. */
export function rivalsOf(r: Resolver, binding: Binding, name: string): Binding[] {
  const { naming, traits } = binding.file.language;
  const container = isMember(binding) ? containerOf(r, binding) : undefined;
  const isInherited = (other: Binding): boolean => {
    const theirs = isMember(other) ? containerOf(r, other) : undefined;
    return !!container && !!theirs && (inherits(r, container, theirs) || inherits(r, theirs, container));
  };
  const clashes = (other: Binding): boolean => {
    const sharesCase = ignoresCase(binding) && isType(other.kind) === isType(binding.kind);
    if (other.name !== name && (!sharesCase || hasName(other, binding.name))) return false;
    if (naming.fieldBesideMethod && container && isMember(other) && other.kind !== binding.kind) return false;
    if (traits.redeclares && isLocal(binding) && (binding.from ?? other.from) !== undefined) return false;
    const isHidden =
      naming.distinctLocals && other.file === binding.file && (hides(binding, other) || hides(other, binding));
    return isHidden || areNeighbours(r, binding, other) || isInherited(other);
  };
  const near = binding.file.bindingsNamed(name).filter((each) => !each.narrows && !each.assigns);
  const far = isLocal(binding) || binding.kind === "import" ? [] : declaredAs(r, name, binding);
  // A member that is named after its type would be taken for a constructor.
  const type = container && traits.constructorsApart ? bindingOf(container) : undefined;
  const own = container ? ownMembers(r, container, name) : [];
  return [...[...new Set([...near, ...own, ...far])].filter(clashes), ...(type?.name === name ? [type] : [])];
}
