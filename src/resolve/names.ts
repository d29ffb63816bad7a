/** What a bare name means: through the scopes around it, the file's namespace, wildcard imports, and the built-ins. */
import { directoriesAbove, directoryOf, nearest } from "../languages/modules/system.ts";
import { entryOf } from "../languages/registry.ts";
import type { Resolver, Want } from "./context.ts";
import { thinned } from "./crowds.ts";
import { namespaceOwning, preferDefinitions, settledHere } from "./declarations.ts";
import { ancestorsOf, bodyOfValue, containerOf, ownerValue, selfAt, viewsOf, ownMembers } from "./hierarchy.ts";
import { memberOf, projectMember } from "./members.ts";
import { namespaceDecls, suiting, throughWildcards, valueOfTarget } from "./modules.ts";
import { declOf, joinNames, parentOf, qualifiedName, type Body, type Decl, type Unit } from "./unit.ts";
import { declared, optionsOf, placeAt, UNKNOWN, type Place, type Value } from "./values.ts";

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

function wildcardSources(r: Resolver, body: Body): readonly Value[] {
  const { unit, wildcards } = body;
  if (!wildcards) return [];
  return r.memo.get<Value[]>("wildcards", body, [], () =>
    wildcards.map(({ expr, at }) => r.value(expr, placeAt(unit, at))),
  );
}

function wildcardsOf(r: Resolver, body: Body, name: string, want: Want): Value | undefined {
  if (!body.wildcards) return undefined;
  return throughWildcards(wildcardSources(r, body), name, want, body.unit, (...args) => memberOf(r, ...args));
}

/** Through the imports that some file makes for all in its folder and below, or failing those, the nearest one's. */
function throughSharedImports(r: Resolver, unit: Unit, name: string, want: Want): Value | undefined {
  const words = unit.language.traits.sharedImports;
  if (words === undefined) return undefined;
  const sources = r.memo.get<Value[]>("shared imports", unit, [], () => {
    const sharing = r.project.holding(words, unit);
    const near = nearest(sharing, ({ path }) => path, unit.path);
    const above = sharing.filter(({ path }) => directoriesAbove(unit.path).includes(directoryOf(path)));
    const written = [...new Set([...near, ...above])].flatMap((other) =>
      other.exported("*").map(({ expr, at }) => r.value(expr, placeAt(other, at))),
    );
    const implied = unit.language.traits.impliedImports.map((path) => r.value(["module", path], placeAt(unit, 0)));
    return [...written, ...implied];
  });
  return throughWildcards(sources, name, want, unit, (...args) => memberOf(r, ...args));
}

/** The namespaces whose names are in scope inside one, nearest first. */
export function visibleNamespaces(unit: Unit, namespace: string): string[] {
  if (!unit.language.traits.nestedNamespaces) return [namespace];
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
function outsideFile(r: Resolver, unit: Unit, namespace: string, name: string, want: Want): Value {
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
  const imported = wildcardsOf(r, unit.file, name, want) ?? throughSharedImports(r, unit, name, want);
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
  const opened = (unit.language.traits.textualImports ? wildcardSources(r, unit.file) : []).flatMap((source) =>
    source.is === "external" ? (source.namespaces ?? []) : [],
  );
  return {
    is: "external",
    name,
    namespaces: [...new Set([...namespaces, "", ...opened])].map((each) => joinNames(each, name)),
    unproven,
  };
}

/** The type whose members are in scope inside a body, in a language where `self` goes without saying. */
function implicitType(r: Resolver, body: Body): Body | undefined {
  if (body.kind === "type") return body;
  if (body.kind === "extension") return bodyOfValue(ownerValue(r, body));
  const decl = body.kind === "function" ? declOf(body) : undefined;
  return decl?.owner === undefined ? undefined : containerOf(r, decl);
}

/** A definition written away from its owner sees what it would see there: the types around that, then their namespace. */
function aroundOwner(r: Resolver, body: Body): { types: Body[]; namespace: string } | undefined {
  const decl = body.unit.language.traits.textualImports ? declOf(body) : undefined;
  if (decl?.owner === undefined) return undefined;
  const owner = ownerValue(r, decl);
  const types: Body[] = [];
  for (let type = bodyOfValue(owner); type?.kind === "type" && !types.includes(type);) {
    types.push(type);
    const named = declOf(type);
    type = named && containerOf(r, named);
  }
  const outermost = types.at(-1);
  return { types, namespace: (outermost && qualifiedName(parentOf(outermost) ?? outermost)) ?? namespaceOwning(decl) };
}

/** A member that the project adds to an outside type, which `self` is or inherits from in this body. */
function addedToOutside(r: Resolver, body: Body, name: string, want: Want): Value | undefined {
  if (body.unit.language.traits.extensions !== "project") return undefined;
  if (body.kind !== "extension" && body.kind !== "type") return undefined;
  return viewsOf(r, body.kind === "type" ? { is: "instance", body } : ownerValue(r, body))
    .filter(({ is }) => is === "external")
    .map((view) => memberOf(r, view, name, want, body.unit))
    .find((member) => member.is === "declared" && suiting(member.decls, want).length > 0);
}

export function lookUp(r: Resolver, name: string, place: Place, want: Want): Value {
  const { unit } = place.body;
  if (place.builtin) return { is: "external", name };
  const { sidesApart, implicitSelf, typesAreValues, visibility, closedNamespaces } = unit.language.traits;
  const open = visibility === "namespace" && !closedNamespaces;
  let nested = false;
  let inheritsFromOutside = false;
  let innermostType: Body | undefined;
  let namespace = unit.package;
  for (let body: Body | undefined = place.body; body; body = parentOf(body)) {
    // A hidden one only qualifies the name of the namespace inside it.
    if (closedNamespaces && body.kind === "namespace" && declOf(body)?.definition === undefined) continue;
    const holdsMembers = body.kind === "type" || body.kind === "object" || body.kind === "extension";
    const inHeader = place.header === true && body === place.body;
    if (innermostType && body.kind === "file" && want !== "call") {
      const self: Value = { is: "instance", body: innermostType };
      const inherited = projectMember(r, self, self, name, want);
      if (inherited) return inherited;
    }
    let decls = thinned(unit.named(body.index, name), place.at);
    if (decls.length > 0) {
      // Where a class body is ordinary code, it sees its own names; its methods do not.
      const runsAsCode = body.kind === "type" && !nested && typesAreValues && visibility === "file";
      if (inHeader || (holdsMembers && !runsAsCode)) decls = decls.filter(({ kind }) => kind === "type_parameter");
      // A parameter does not hide the module or the type that its own annotation names.
      if (want === "type") decls = decls.filter(({ kind, at }) => kind !== "parameter" || at !== place.at);
      decls = preferDefinitions(suiting(decls, want));
      const shared = unit.language.traits.textualImports && (body.kind === "file" || body.kind === "namespace");
      if (shared && settledHere(decls, want)) return declared(decls);
      const elsewhere = shared || decls.every(({ prototype, kind }) => prototype || (kind === "namespace" && open));
      const found = elsewhere ? undefined : reaching(decls, place.at, nested);
      if (found) return found;
    }
    const receiver = inHeader || want === "type" ? undefined : r.receiverOf(body);
    const received = receiver && memberOf(r, receiver, name, want, unit);
    if (received?.is === "declared" || received?.is === "function") return received;
    const type = implicitSelf && !inHeader ? implicitType(r, body) : undefined;
    if (type && sidesApart) {
      const own = want === "call" ? [] : suiting(ownMembers(r, type, name), want);
      if (own.length > 0) return declared(own);
      const sent = want === "call" && !innermostType ? memberOf(r, selfAt(r, place), name, want, unit) : UNKNOWN;
      if (optionsOf(sent).some(({ is }) => is === "declared" || is === "function")) return sent;
      if (optionsOf(sent).some(({ is }) => is === "external")) return { is: "external", name };
      innermostType ??= type;
    } else if (type) {
      const self: Value = { is: "instance", body: type };
      const member = projectMember(r, self, self, name, want);
      if (member) return member;
      inheritsFromOutside ||= want === "call" && ancestorsOf(r, self).some(({ is }) => is === "external");
    }
    const added = implicitSelf && !inHeader ? addedToOutside(r, body, name, want) : undefined;
    if (added) return added;
    const around = inHeader ? undefined : aroundOwner(r, body);
    for (const outer of around?.types ?? []) {
      const member = projectMember(r, { is: "type", body: outer }, { is: "instance", body: outer }, name, want);
      if (member) return member;
    }
    if (around && around.namespace.length > namespace.length) {
      namespace = around.namespace;
      const peers = namespaceDecls(r, namespace, name, unit, want);
      if (peers.length > 0) return declared(peers);
    }
    if (body.kind === "namespace" && open) {
      const own = qualifiedName(body) ?? "";
      const peers = namespaceDecls(r, own, name, unit, want);
      if (peers.length > 0) return declared(peers);
      if (own.length > namespace.length) namespace = own;
    }
    const imported = body.index > 0 ? wildcardsOf(r, body, name, want) : undefined;
    if (imported && imported.is !== "external") return imported;
    nested ||= body.kind === "function";
  }
  const found = r.memo.named(`name ${want}`, unit, `${namespace} ${name}`, UNKNOWN, () =>
    outsideFile(r, unit, namespace, name, want),
  );
  const inherited = inheritsFromOutside || (implicitSelf && unit.language.builtins.universal.includes(name));
  return inherited && found.is === "external" ? { is: "external", name } : found;
}
