/**
 * What a bare name means: the nearest of the scopes around it that offers the name. Failing those, it comes from
 * another file, through a wildcard import or a shared namespace, or it is built in.
 */
import { entryOf } from "../languages/registry.ts";
import { preferDefinitions, settledHere, suiting, thinned } from "./declarations.ts";
import { ancestorsOf, bodyOfValue, containerOf, ownerValue, viewsOf } from "./hierarchy.ts";
import { memberOf, projectMember } from "./members.ts";
import { namespaceDecls, throughWildcards, valueOfTarget } from "./modules.ts";
import type { Resolver } from "./resolver.ts";
import { declOf, joinNames, parentOf, qualifiedName, type Body, type Decl, type Unit } from "./unit.ts";
import { declared, placeAt, UNKNOWN, type Place, type Value, type Want } from "./values.ts";

function wildcardSources(r: Resolver, body: Body): readonly Value[] {
  const { unit, wildcards } = body;
  if (!wildcards) return [];
  return r.memo.get<Value[]>("wildcards", body, [], () =>
    wildcards.map(({ expr, at }) => r.value(expr, placeAt(unit, at))),
  );
}

export function wildcardsOf(r: Resolver, body: Body, name: string, want: Want): Value | undefined {
  if (!body.wildcards) return undefined;
  return throughWildcards(wildcardSources(r, body), name, want, body.unit, (...args) => memberOf(r, ...args));
}

function throughProjectImports(r: Resolver, unit: Unit, name: string, want: Want): Value | undefined {
  const sources = unit.hooks.projectImports?.(r, unit);
  return sources && throughWildcards(sources, name, want, unit, (...args) => memberOf(r, ...args));
}

/** The namespaces whose names are in scope inside one, nearest first. */
export function visibleNamespaces(unit: Unit, namespace: string): string[] {
  if (unit.language.traits.namespaces !== "nested") return [namespace];
  const parts = namespace === "" ? [] : namespace.split(".");
  return [...parts.map((_, index) => parts.slice(0, parts.length - index).join(".")), ""];
}

function isBuiltin({ language: { builtins } }: Unit, name: string): boolean {
  return (
    builtins.globals.includes(name) ||
    entryOf(builtins.types, name) !== undefined ||
    entryOf(builtins.values, name) !== undefined ||
    builtins.final.includes(name) ||
    builtins.anything.includes(name) ||
    builtins.nothing.includes(name)
  );
}

/** A name that the file neither declares nor imports by name. */
export function outsideFile(r: Resolver, unit: Unit, namespace: string, name: string, want: Want): Value {
  const shared = unit.language.traits.visibility === "namespace";
  const namespaces = shared ? visibleNamespaces(unit, namespace) : [];
  const inNamespaces = (names: readonly string[]): Value | undefined => {
    const decls = names
      .values()
      .map((each) => namespaceDecls(r, each, name, unit, want))
      .find((found) => found.length > 0);
    return decls && declared(decls);
  };
  const near = inNamespaces(namespaces.filter((each) => each !== "" || unit.modules.directoryNamespaces));
  if (near) return near;
  const imported = wildcardsOf(r, unit.file, name, want) ?? throughProjectImports(r, unit, name, want);
  const onlyDeclared = imported?.is === "declared" && imported.decls.every(({ prototype }) => prototype);
  if (imported && imported.is !== "external" && !onlyDeclared) return imported;
  const found =
    inNamespaces(shared && !unit.modules.directoryNamespaces ? [""] : []) ?? (onlyDeclared ? imported : undefined);
  if (found) return found;
  const root = unit.modules.root?.(name, unit.path);
  if (root) return valueOfTarget(r, root, unit, name);
  if (isBuiltin(unit, name)) return { is: "external", name };
  if (!shared || unit.modules.directoryNamespaces)
    return imported ?? (want === "type" ? { is: "external", name, unproven: true } : UNKNOWN);
  // All of the project's types were in sight, so a name that is spelt like a type and is not among them lies outside.
  const unproven = want === "call" || !/^\p{Lu}/u.test(name);
  const opened = wildcardSources(r, unit.file).flatMap((source) =>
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
 * The assignments that a use can see, looking back to the last one that is sure to have run. From inside a nested
 * function, which may run at any time, that is all of them.
 */
function reaching(decls: readonly Decl[], at: number, nested: boolean): Value | undefined {
  const [first] = decls;
  if (first && decls.length === 1)
    return (nested && !first.unit.language.traits.redeclares) || first.scope === 0 || (first.from ?? 0) <= at
      ? declared(decls)
      : undefined;
  if (first?.unit.language.traits.redeclares && decls.some(({ from }) => from !== undefined)) {
    const last = decls.findLast(({ from = 0 }) => from <= at);
    return last && declared([last]);
  }
  const earlier = nested ? decls : decls.filter(({ from = 0 }) => from <= at);
  if (earlier.length === 0) return first?.scope === 0 ? declared(decls) : undefined;
  const typed = earlier.findLast(({ type }) => type !== undefined);
  if (typed && (nested || earlier.at(-1)?.assigns)) return declared([typed]);
  const sure = nested ? -1 : earlier.findLastIndex(({ from, until = Infinity }) => from !== undefined && until >= at);
  return { is: "declared", decls: earlier.slice(Math.max(sure, 0)), fallback: typed };
}

/** The type whose members are in scope inside a body, in a language where `self` goes without saying. */
export function implicitType(r: Resolver, body: Body): Body | undefined {
  if (body.kind === "type") return body;
  if (body.kind === "extension") return bodyOfValue(ownerValue(r, body));
  const decl = body.kind === "function" ? declOf(body) : undefined;
  return decl?.owner === undefined ? undefined : containerOf(r, decl);
}

/** A member that the project adds to an outside type, which `self` is or inherits from in this body. */
export function addedToOutside(r: Resolver, body: Body, name: string, want: Want): Value | undefined {
  if (body.unit.language.traits.extensions !== "project") return undefined;
  if (body.kind !== "extension" && body.kind !== "type") return undefined;
  return viewsOf(r, body.kind === "type" ? { is: "instance", body } : ownerValue(r, body))
    .filter(({ is }) => is === "external")
    .map((view) => memberOf(r, view, name, want, body.unit))
    .find((member) => member.is === "declared" && suiting(member.decls, want).length > 0);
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

function isHeaderOf(place: Place, body: Body): boolean {
  return place.header === true && body === place.body;
}

function hasOpenNamespaces({ language: { traits } }: Unit): boolean {
  return traits.visibility === "namespace" && traits.namespaces !== "closed";
}

export function inheritedMember(r: Resolver, type: Body, { name, want }: Lookup): Value | undefined {
  const self: Value = { is: "instance", body: type };
  return projectMember(r, self, self, name, want);
}

/** What a scope itself binds the name to. A type's members are not among that unless asked for. */
export function declaredIn(body: Body, { name, want, place, nested }: Lookup, withMembers = false): Value | undefined {
  const { unit } = body;
  let decls = thinned(unit.named(body.index, name), place.at);
  if (decls.length === 0) return undefined;
  const holdsMembers = body.kind === "type" || body.kind === "object" || body.kind === "extension";
  if (isHeaderOf(place, body) || (holdsMembers && !withMembers))
    decls = decls.filter(({ kind }) => kind === "type_parameter");
  // A parameter does not hide the module or the type that its own annotation names.
  if (want === "type") decls = decls.filter(({ kind, at }) => kind !== "parameter" || at !== place.at);
  decls = preferDefinitions(suiting(decls, want));
  if (unit.language.traits.textualImports && (body.kind === "file" || body.kind === "namespace"))
    return settledHere(decls, want) ? declared(decls) : undefined;
  const elsewhere = decls.every(
    ({ prototype, kind }) => prototype || (kind === "namespace" && hasOpenNamespaces(unit)),
  );
  return elsewhere ? undefined : reaching(decls, place.at, nested);
}

/** A member of `self`, or of what it inherits, in a language where `self` goes without saying. */
function onImplicitSelf(r: Resolver, body: Body, lookup: Lookup): Value | undefined {
  if (!body.unit.language.traits.implicitSelf) return undefined;
  const type = implicitType(r, body);
  const member = type && inheritedMember(r, type, lookup);
  if (member) return member;
  if (type && lookup.want === "call")
    lookup.inheritsFromOutside ||= ancestorsOf(r, { is: "instance", body: type }).some(({ is }) => is === "external");
  return addedToOutside(r, body, lookup.name, lookup.want);
}

/** Keeps the deepest namespace that was tried, from which the search goes on outside the file. */
export function inNamespace(r: Resolver, namespace: string, lookup: Lookup): Value | undefined {
  if (namespace.length > lookup.namespace.length) lookup.namespace = namespace;
  const peers = namespaceDecls(r, namespace, lookup.name, lookup.place.body.unit, lookup.want);
  return peers.length > 0 ? declared(peers) : undefined;
}

/** All that one scope offers, in the order in which its names hide each other. */
function inScope(r: Resolver, body: Body, lookup: Lookup): Value | undefined {
  const { name, want, place } = lookup;
  const { nameInScope } = body.unit.hooks;
  const usual = (): Value | undefined => declaredIn(body, lookup) ?? onImplicitSelf(r, body, lookup);
  const own = isHeaderOf(place, body)
    ? declaredIn(body, lookup)
    : nameInScope
      ? nameInScope(r, body, lookup, usual)
      : usual();
  const found =
    own ??
    (body.kind === "namespace" && hasOpenNamespaces(body.unit)
      ? inNamespace(r, qualifiedName(body) ?? "", lookup)
      : undefined);
  if (found) return found;
  const imported = body.index > 0 ? wildcardsOf(r, body, name, want) : undefined;
  return imported?.is === "external" ? undefined : imported;
}

export function lookUp(r: Resolver, name: string, place: Place, want: Want): Value {
  const { unit } = place.body;
  if (place.builtin) return { is: "external", name };
  const { implicitSelf, namespaces } = unit.language.traits;
  const lookup: Lookup = {
    name,
    want,
    place,
    nested: false,
    inheritsFromOutside: false,
    namespace: unit.package,
  };
  for (let body: Body | undefined = place.body; body; body = parentOf(body)) {
    // A hidden one only qualifies the name of the namespace inside it.
    if (namespaces === "closed" && body.kind === "namespace" && declOf(body)?.definition === undefined) continue;
    const found = inScope(r, body, lookup);
    if (found) return found;
    lookup.nested ||= body.kind === "function";
  }
  const { namespace, inheritsFromOutside } = lookup;
  const found = r.memo.named(`name ${want}`, unit, `${namespace} ${name}`, UNKNOWN, () =>
    outsideFile(r, unit, namespace, name, want),
  );
  const inherited = inheritsFromOutside || (implicitSelf && unit.language.builtins.universal.includes(name));
  return inherited && found.is === "external" ? { is: "external", name } : found;
}
