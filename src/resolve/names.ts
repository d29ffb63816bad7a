/** What a bare name means: the nearest of the scopes around it that offers the name, else what lies outside the file. */
import type { Resolver, Want } from "./context.ts";
import { thinned } from "./crowds.ts";
import { namespaceOwning, preferDefinitions, settledHere } from "./declarations.ts";
import { ancestorsOf, bodyOfValue, containerOf, ownerValue, ownMembers, selfAt, viewsOf } from "./hierarchy.ts";
import { memberOf, projectMember } from "./members.ts";
import { namespaceDecls, suiting } from "./modules.ts";
import { outsideFile, wildcardsOf } from "./outer-names.ts";
import { declOf, parentOf, qualifiedName, type Body, type Decl, type Unit } from "./unit.ts";
import { declared, optionsOf, UNKNOWN, type Place, type Value } from "./values.ts";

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

/** A name being sought from the inside out, and what the scopes passed so far have taught. */
interface Search {
  readonly name: string;
  readonly want: Want;
  readonly place: Place;
  /** Whether the use is inside a function that the present scope holds. */
  nested: boolean;
  inheritsFromOutside: boolean;
  /** Where sides are apart: the type whose inherited names are tried after all the types around it. */
  innermostType: Body | undefined;
  namespace: string;
}

function hasOpenNamespaces({ language: { traits } }: Unit): boolean {
  return traits.visibility === "namespace" && !traits.closedNamespaces;
}

function instanceMember(r: Resolver, type: Body, { name, want }: Search): Value | undefined {
  const self: Value = { is: "instance", body: type };
  return projectMember(r, self, self, name, want);
}

function declaredIn(body: Body, { name, want, place, nested }: Search, inHeader: boolean): Value | undefined {
  const { unit } = body;
  let decls = thinned(unit.named(body.index, name), place.at);
  if (decls.length === 0) return undefined;
  const { typesAreValues, visibility, textualImports } = unit.language.traits;
  const holdsMembers = body.kind === "type" || body.kind === "object" || body.kind === "extension";
  // Where a class body is ordinary code, it sees its own names; its methods do not.
  const runsAsCode = body.kind === "type" && !nested && typesAreValues && visibility === "file";
  if (inHeader || (holdsMembers && !runsAsCode)) decls = decls.filter(({ kind }) => kind === "type_parameter");
  // A parameter does not hide the module or the type that its own annotation names.
  if (want === "type") decls = decls.filter(({ kind, at }) => kind !== "parameter" || at !== place.at);
  decls = preferDefinitions(suiting(decls, want));
  if (textualImports && (body.kind === "file" || body.kind === "namespace"))
    return settledHere(decls, want) ? declared(decls) : undefined;
  const elsewhere = decls.every(
    ({ prototype, kind }) => prototype || (kind === "namespace" && hasOpenNamespaces(unit)),
  );
  return elsewhere ? undefined : reaching(decls, place.at, nested);
}

function onReceiver(r: Resolver, body: Body, { name, want }: Search): Value | undefined {
  const receiver = want === "type" ? undefined : r.receiverOf(body);
  const member = receiver && memberOf(r, receiver, name, want, body.unit);
  return member?.is === "declared" || member?.is === "function" ? member : undefined;
}

/** Where sides are apart, a bare call is sent to `self`, and any other name is one of the type's own. */
function onOwnSide(r: Resolver, type: Body, search: Search): Value | undefined {
  const { name, want, place } = search;
  if (want !== "call") {
    const own = suiting(ownMembers(r, type, name), want);
    if (own.length > 0) return declared(own);
  } else if (!search.innermostType) {
    const sent = memberOf(r, selfAt(r, place), name, want, place.body.unit);
    if (optionsOf(sent).some(({ is }) => is === "declared" || is === "function")) return sent;
    if (optionsOf(sent).some(({ is }) => is === "external")) return { is: "external", name };
  }
  search.innermostType ??= type;
  return undefined;
}

function onImplicitSelf(r: Resolver, body: Body, search: Search): Value | undefined {
  const { implicitSelf, sidesApart } = body.unit.language.traits;
  if (!implicitSelf) return undefined;
  const type = implicitType(r, body);
  const member = type && (sidesApart ? onOwnSide(r, type, search) : instanceMember(r, type, search));
  if (member) return member;
  if (type && !sidesApart && search.want === "call")
    search.inheritsFromOutside ||= ancestorsOf(r, { is: "instance", body: type }).some(({ is }) => is === "external");
  return addedToOutside(r, body, search.name, search.want);
}

/** Keeps the deepest namespace that was tried, from which the search goes on outside the file. */
function inNamespace(r: Resolver, namespace: string, search: Search): Value | undefined {
  if (namespace.length > search.namespace.length) search.namespace = namespace;
  const peers = namespaceDecls(r, namespace, search.name, search.place.body.unit, search.want);
  return peers.length > 0 ? declared(peers) : undefined;
}

function nearOwner(r: Resolver, body: Body, search: Search): Value | undefined {
  const around = aroundOwner(r, body);
  if (!around) return undefined;
  const { name, want } = search;
  for (const outer of around.types) {
    const member = projectMember(r, { is: "type", body: outer }, { is: "instance", body: outer }, name, want);
    if (member) return member;
  }
  return around.namespace.length > search.namespace.length ? inNamespace(r, around.namespace, search) : undefined;
}

/** All that one scope offers, in the order in which its names hide each other. */
function inScope(r: Resolver, body: Body, search: Search): Value | undefined {
  const { name, want, place, innermostType } = search;
  const inHeader = place.header === true && body === place.body;
  const found =
    (innermostType && body.kind === "file" && want !== "call" ? instanceMember(r, innermostType, search) : undefined) ??
    declaredIn(body, search, inHeader) ??
    (inHeader
      ? undefined
      : (onReceiver(r, body, search) ?? onImplicitSelf(r, body, search) ?? nearOwner(r, body, search))) ??
    (body.kind === "namespace" && hasOpenNamespaces(body.unit)
      ? inNamespace(r, qualifiedName(body) ?? "", search)
      : undefined);
  if (found) return found;
  const imported = body.index > 0 ? wildcardsOf(r, body, name, want) : undefined;
  return imported?.is === "external" ? undefined : imported;
}

export function lookUp(r: Resolver, name: string, place: Place, want: Want): Value {
  const { unit } = place.body;
  if (place.builtin) return { is: "external", name };
  const { implicitSelf, closedNamespaces } = unit.language.traits;
  const search: Search = {
    name,
    want,
    place,
    nested: false,
    inheritsFromOutside: false,
    innermostType: undefined,
    namespace: unit.package,
  };
  for (let body: Body | undefined = place.body; body; body = parentOf(body)) {
    // A hidden one only qualifies the name of the namespace inside it.
    if (closedNamespaces && body.kind === "namespace" && declOf(body)?.definition === undefined) continue;
    const found = inScope(r, body, search);
    if (found) return found;
    search.nested ||= body.kind === "function";
  }
  const { namespace, inheritsFromOutside } = search;
  const found = r.memo.named(`name ${want}`, unit, `${namespace} ${name}`, UNKNOWN, () =>
    outsideFile(r, unit, namespace, name, want),
  );
  const inherited = inheritsFromOutside || (implicitSelf && unit.language.builtins.universal.includes(name));
  return inherited && found.is === "external" ? { is: "external", name } : found;
}
