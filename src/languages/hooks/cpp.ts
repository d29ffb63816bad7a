/** C++'s definitions outside their class, its relative namespaces and its smart pointers. */
import { enclosingNamespace, namespaceOwning } from "../../resolve/declarations.ts";
import { bodyOfValue, containerOf, ownerValue, viewsOf } from "../../resolve/hierarchy.ts";
import type { Hooks } from "../../resolve/hooks.ts";
import { builtinMember, projectMember } from "../../resolve/members.ts";
import { importedModule } from "../../resolve/modules.ts";
import { inNamespace, visibleNamespaces, type Lookup } from "../../resolve/names.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import { declOf, joinNames, parentOf, qualifiedName, type Body, type Unit } from "../../resolve/unit.ts";
import type { Place, Value } from "../../resolve/values.ts";

/** The body of `void app::Server::run() {}` sees what it would see in the class: the types around that, then `app`. */
function aroundOwner(r: Resolver, body: Body, lookup: Lookup): Value | undefined {
  const decl = declOf(body);
  if (decl?.owner === undefined) return undefined;
  const types: Body[] = [];
  for (let type = bodyOfValue(ownerValue(r, decl)); type?.kind === "type" && !types.includes(type);) {
    types.push(type);
    const named = declOf(type);
    type = named && containerOf(r, named);
  }
  for (const outer of types) {
    const member = projectMember(
      r,
      { is: "type", body: outer },
      { is: "instance", body: outer },
      lookup.name,
      lookup.want,
    );
    if (member) return member;
  }
  const outermost = types.at(-1);
  const namespace = (outermost && qualifiedName(parentOf(outermost) ?? outermost)) ?? namespaceOwning(decl);
  return namespace.length > lookup.namespace.length ? inNamespace(r, namespace, lookup) : undefined;
}

/** Inside `namespace app`, `using namespace util;` may mean `app::util`. */
function module(r: Resolver, specifier: string, { body }: Place): Value | undefined {
  const found = importedModule(r, specifier, body.unit);
  if (found.is !== "external" || !found.namespaces) return undefined;
  const around = visibleNamespaces(body.unit, enclosingNamespace(body));
  return { ...found, namespaces: around.map((namespace) => joinNames(namespace, specifier)) };
}

/** What `p->` leads to. A plain pointer already stands for that; a smart one has an `operator->` that says. */
function pointee(r: Resolver, of: Value, from: Unit): Value {
  const method = of.is === "instance" ? projectMember(r, of, of, "operator->", "call") : undefined;
  const forced = method && r.force(method);
  const [signature] = forced?.is === "function" ? forced.signatures : [];
  if (signature) return r.type(signature.result, signature.place);
  const held = viewsOf(r, of).map((view) => view.is === "external" && view.args && builtinMember(r, view, "->", from));
  return held.find((value) => typeof value === "object") ?? of;
}

export const cppHooks: Hooks = {
  nameInScope: (r, body, lookup, usual) => usual() ?? aroundOwner(r, body, lookup),
  module,
  member: (r, { of, name, from }, usual) => (name === "->" ? pointee(r, of, from) : usual()),
};
