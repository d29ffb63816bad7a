/**
 * What a bare name means: the nearest of the scopes around it that offers the name. Failing those, it comes from
 * another file, through a wildcard import or a shared namespace, or it is built in.
 */
import { ownValue } from "../languages/registry.ts";
import { capped, isSettledInFile, namesakesFor, preferDefinitions } from "./declarations.ts";
import { ancestorsOf, containerOf, ownerValue, scopeOfValue, viewsOf } from "./hierarchy.ts";
import { memberOf, projectMember } from "./members.ts";
import { namespaceBindings, valueOfTarget } from "./modules.ts";
import {
  bindingOf,
  joinNames,
  parentOf,
  qualifiedName,
  type Binding,
  type ParsedFile,
  type Scope,
} from "./parsed-file.ts";
import type { Resolver } from "./resolver.ts";
import { declared, placeAt, UNKNOWN, type Place, type Value, type Want } from "./values.ts";
import { throughWildcards, throughWildcardsOf, wildcardSources } from "./wildcards.ts";

function wildcardsOf(r: Resolver, scope: Scope, name: string, want: Want): Value | undefined {
  return scope.wildcards && throughWildcardsOf(r, scope, name, want, (...args) => memberOf(r, ...args));
}

function throughProjectImports(r: Resolver, file: ParsedFile, name: string, want: Want): Value | undefined {
  const sources = file.hooks.projectImports?.(r, file);
  return sources && throughWildcards(sources, name, want, file, (...args) => memberOf(r, ...args));
}

/** The namespaces whose names are in scope inside one, nearest first. */
export function visibleNamespaces(file: ParsedFile, namespace: string): string[] {
  if (file.language.traits.namespaces !== "nested") return [namespace];
  const parts = namespace === "" ? [] : namespace.split(".");
  return [...parts.map((_, index) => parts.slice(0, parts.length - index).join(".")), ""];
}

export function isBuiltin({ language: { builtins } }: ParsedFile, name: string): boolean {
  return (
    builtins.globals.includes(name) ||
    ownValue(builtins.types, name) !== undefined ||
    ownValue(builtins.values, name) !== undefined ||
    builtins.final.includes(name) ||
    builtins.anything.includes(name) ||
    builtins.nothing.includes(name)
  );
}

/** A name that the file neither declares nor imports by name. */
function outsideFile(r: Resolver, file: ParsedFile, namespace: string, name: string, want: Want): Value {
  const shared = file.language.traits.visibility === "namespace";
  const namespaces = shared ? visibleNamespaces(file, namespace) : [];
  const inNamespaces = (names: readonly string[]): Value | undefined => {
    const bindings = names
      .values()
      .map((each) => namespaceBindings(r, each, name, file, want))
      .find((found) => found.length > 0);
    return bindings && declared(bindings);
  };
  const near = inNamespaces(namespaces.filter((each) => each !== "" || file.modules.directoryNamespaces));
  if (near) return near;
  const imported = wildcardsOf(r, file.root, name, want) ?? throughProjectImports(r, file, name, want);
  const onlyDeclared = imported?.is === "declared" && imported.bindings.every(({ prototype }) => prototype);
  if (imported && imported.is !== "external" && !onlyDeclared) return imported;
  const found =
    inNamespaces(shared && !file.modules.directoryNamespaces ? [""] : []) ?? (onlyDeclared ? imported : undefined);
  if (found) return found;
  const root = file.modules.root?.(name, file.path);
  if (root) return valueOfTarget(r, root, file, name);
  if (isBuiltin(file, name)) return { is: "external", name };
  if (!shared || file.modules.directoryNamespaces)
    return imported ?? (want === "type" ? { is: "external", name, unproven: true } : UNKNOWN);
  // All of the project's types were in sight, so a name that is spelt like a type and is not among them lies outside.
  const unproven = want === "call" || !/^\p{Lu}/u.test(name);
  const opened = wildcardSources(r, file.root).flatMap((source) =>
    source.is === "external" ? (source.namespaces ?? []) : [],
  );
  return {
    is: "external",
    name,
    namespaces: [...new Set([...namespaces, "", ...opened])].map((each) => joinNames(each, name)),
    unproven,
  };
}

/**
 * The assignments that a use can see, looking back to the last one that is sure to have run, and on through any loop
 * that has begun since. From inside a nested function, which may run at any time, that is all of them.
 */
function reaching(bindings: readonly Binding[], at: number, nested: boolean): Value | undefined {
  const [first] = bindings;
  if (first && bindings.length === 1)
    return (nested && !first.file.language.traits.redeclares) || first.scope === 0 || (first.from ?? 0) <= at
      ? declared(bindings)
      : undefined;
  if (first?.file.language.traits.redeclares && bindings.some(({ from }) => from !== undefined)) {
    const last = bindings.findLast(({ from = 0 }) => from <= at);
    return last && declared([last]);
  }
  const earlier = nested ? bindings : bindings.filter(({ from = 0 }) => from <= at);
  if (earlier.length === 0) return first?.scope === 0 ? declared(bindings) : undefined;
  const typed = earlier.findLast(({ type }) => type !== undefined);
  if (typed && (nested || earlier.at(-1)?.assigns)) return declared([typed]);
  const sure = nested ? -1 : earlier.findLastIndex(({ from, until = Infinity }) => from !== undefined && until >= at);
  const since = earlier[sure]?.from ?? 0;
  const comesRound = ({ from = 0, loops }: Binding): boolean =>
    from > at && loops?.some((start) => since <= start && start <= at) === true;
  const later = nested || typed ? [] : bindings.filter(comesRound);
  return { is: "declared", bindings: [...earlier.slice(Math.max(sure, 0)), ...later], fallback: typed };
}

/** The type whose members are in scope inside a body, in a language where `self` goes without saying. */
export function implicitType(r: Resolver, scope: Scope): Scope | undefined {
  if (scope.kind === "type") return scope;
  if (scope.kind === "extension") return scopeOfValue(ownerValue(r, scope));
  const binding = scope.kind === "function" ? bindingOf(scope) : undefined;
  return binding?.owner === undefined ? undefined : containerOf(r, binding);
}

/** A member that the project adds to an outside type, which `self` is or inherits from in this body. */
export function addedToOutside(r: Resolver, scope: Scope, name: string, want: Want): Value | undefined {
  if (scope.file.language.traits.extensions !== "project") return undefined;
  if (scope.kind !== "extension" && scope.kind !== "type") return undefined;
  return viewsOf(r, scope.kind === "type" ? { is: "instance", scope } : ownerValue(r, scope))
    .filter(({ is }) => is === "external")
    .map((view) => memberOf(r, view, name, want, scope.file))
    .find((member) => member.is === "declared" && namesakesFor(member.bindings, want).length > 0);
}

/** A name being sought from the inside out, and what the scopes passed so far have taught. */
export interface Lookup {
  readonly name: string;
  readonly want: Want;
  readonly place: Place;
  /** Whether the use is inside a function that the present scope holds. */
  nested: boolean;
  inheritsFromOutside: boolean;
  namespace: string;
}

function isHeaderOf(place: Place, scope: Scope): boolean {
  return place.header === true && scope === place.scope;
}

function hasOpenNamespaces({ language: { traits } }: ParsedFile): boolean {
  return traits.visibility === "namespace" && traits.namespaces !== "closed";
}

export function inheritedMember(r: Resolver, type: Scope, { name, want }: Lookup): Value | undefined {
  const self: Value = { is: "instance", scope: type };
  return projectMember(r, self, self, name, want);
}

/** What a scope itself binds the name to. A type's members are not among that unless asked for. */
export function declaredIn(
  scope: Scope,
  { name, want, place, nested }: Lookup,
  withMembers = false,
): Value | undefined {
  const { file } = scope;
  let bindings = capped(file.named(scope.index, name), place.at);
  if (bindings.length === 0) return undefined;
  const holdsMembers = scope.kind === "type" || scope.kind === "object" || scope.kind === "extension";
  if (isHeaderOf(place, scope) || (holdsMembers && !withMembers))
    bindings = bindings.filter(({ kind }) => kind === "type_parameter");
  // A parameter does not hide the module or the type that its own annotation names.
  if (want === "type") bindings = bindings.filter(({ kind, at }) => kind !== "parameter" || at !== place.at);
  if (file.language.traits.declaresFirst && (scope.kind === "block" || scope.kind === "function") && !scope.single)
    bindings = bindings.filter(({ kind, at }) => kind === "type_parameter" || at <= place.at);
  bindings = preferDefinitions(namesakesFor(bindings, want));
  if (file.language.traits.textualImports && (scope.kind === "file" || scope.kind === "namespace"))
    return isSettledInFile(bindings, want) ? declared(bindings) : undefined;
  const elsewhere = bindings.every(
    ({ prototype, kind }) => prototype || (kind === "namespace" && hasOpenNamespaces(file)),
  );
  const seesLater = nested && !(file.language.traits.declaresFirst && scope.index > 0);
  return elsewhere ? undefined : reaching(bindings, place.at, seesLater);
}

/** What a scope binds the name to for a use in its header, which is at most a type parameter. */
export function declaredInHeader(scope: Scope, lookup: Lookup): Value | undefined {
  return declaredIn(scope, { ...lookup, place: { ...lookup.place, scope, header: true } });
}

/** A member of `self`, or of what it inherits, in a language where `self` goes without saying. */
function onImplicitSelf(r: Resolver, scope: Scope, lookup: Lookup): Value | undefined {
  if (!scope.file.language.traits.implicitSelf) return undefined;
  const type = implicitType(r, scope);
  const member = type && inheritedMember(r, type, lookup);
  if (member) return member;
  if (type && lookup.want === "call")
    lookup.inheritsFromOutside ||= ancestorsOf(r, { is: "instance", scope: type }).some(({ is }) => is === "external");
  return addedToOutside(r, scope, lookup.name, lookup.want);
}

/** Keeps the deepest namespace that was tried, from which the search goes on outside the file. */
export function inNamespace(r: Resolver, namespace: string, lookup: Lookup): Value | undefined {
  if (namespace.length > lookup.namespace.length) lookup.namespace = namespace;
  const peers = namespaceBindings(r, namespace, lookup.name, lookup.place.scope.file, lookup.want);
  return peers.length > 0 ? declared(peers) : undefined;
}

/** Whether an offset lies in a part of a scope's text that belongs to the code around it. */
export function isOutside({ outside }: Scope, at: number): boolean {
  return outside?.some(({ start, end }) => start <= at && at < end) === true;
}

/** All that one scope offers, in the order in which its names hide each other. */
function inScope(r: Resolver, scope: Scope, lookup: Lookup): Value | undefined {
  const { name, want, place } = lookup;
  if (isOutside(scope, place.at)) return scope.single ? undefined : declaredInHeader(scope, lookup);
  const { nameInScope } = scope.file.hooks;
  const usual = (): Value | undefined => declaredIn(scope, lookup) ?? onImplicitSelf(r, scope, lookup);
  const own = isHeaderOf(place, scope)
    ? declaredIn(scope, lookup)
    : nameInScope
      ? nameInScope(r, scope, lookup, usual)
      : usual();
  const found =
    own ??
    (scope.kind === "namespace" && hasOpenNamespaces(scope.file)
      ? inNamespace(r, qualifiedName(scope) ?? "", lookup)
      : undefined);
  if (found) return found;
  const imported = scope.index > 0 ? wildcardsOf(r, scope, name, want) : undefined;
  return imported?.is === "external" ? undefined : imported;
}

/** An import that has the name in another case. It counts only if it leads to what is wanted: `date()` is no `Date`. */
function importInOtherCase(r: Resolver, { name, want, place }: Lookup): Value | undefined {
  const { file } = place.scope;
  if (want === "value" || !file.language.traits.ignoresCase) return undefined;
  const suits = ({ kind, value, at }: Binding): boolean =>
    kind === "import" && r.reference(value, placeAt(file, at), want).is === "declared";
  for (let scope: Scope | undefined = place.scope; scope; scope = parentOf(scope)) {
    const found = file.namedInOtherCase(scope.index, name).find(suits);
    if (found) return declared([found]);
  }
  return undefined;
}

function nextScope(scope: Scope, { name, place }: Lookup): Scope | undefined {
  const isGlobal = scope.globals?.includes(name) && place.at >= (scope.bodyStart ?? 0);
  return isGlobal ? scope.file.root : parentOf(scope);
}

export function lookUp(r: Resolver, name: string, place: Place, want: Want): Value {
  const { file } = place.scope;
  if (place.builtin) return { is: "external", name };
  const { implicitSelf, namespaces } = file.language.traits;
  const lookup: Lookup = {
    name,
    want,
    place,
    nested: false,
    inheritsFromOutside: false,
    namespace: file.package,
  };
  for (let scope: Scope | undefined = place.scope; scope; scope = nextScope(scope, lookup)) {
    // A hidden one only qualifies the name of the namespace inside it.
    if (namespaces === "closed" && scope.kind === "namespace" && bindingOf(scope)?.definition === undefined) continue;
    const found = inScope(r, scope, lookup);
    if (found) return found;
    lookup.nested ||= scope.kind === "function";
  }
  const { namespace, inheritsFromOutside } = lookup;
  const found = r.memo.named(`name ${want}`, file, `${namespace} ${name}`, UNKNOWN, () =>
    outsideFile(r, file, namespace, name, want),
  );
  const inherited = inheritsFromOutside || (implicitSelf && file.language.builtins.universal.includes(name));
  if (found.is !== "external") return found;
  return importInOtherCase(r, lookup) ?? (inherited ? { is: "external", name } : found);
}
