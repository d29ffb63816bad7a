/** Go's embedded types and implicit interfaces. */
import { arity } from "../../resolve/declarations.ts";
import { ancestorsOf, directBases, MOST_ANCESTORS } from "../../resolve/hierarchy.ts";
import type { Hooks } from "../../resolve/hooks.ts";
import { projectMember } from "../../resolve/members.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import type { Body, Decl } from "../../resolve/unit.ts";
import type { Instance, Value } from "../../resolve/values.ts";

/** Of the types that a struct embeds, however deeply, the shallowest gives the member. */
function ancestors(r: Resolver, instance: Instance): readonly Value[] {
  const all: Value[] = [instance];
  for (const each of all) {
    for (const base of each.is === "instance" && all.length < MOST_ANCESTORS ? directBases(r, each) : []) {
      if (base.is !== "instance") all.push(base);
      else if (!all.some((other) => other.is === "instance" && other.body === base.body)) all.push(base);
    }
  }
  return all;
}

function methodsOf(r: Resolver, body: Body): Decl[] {
  return ancestorsOf(r, { is: "instance", body }).flatMap((ancestor) =>
    ancestor.is === "instance"
      ? ancestor.body.unit.membersOf(ancestor.body.index).filter(({ kind }) => kind === "method")
      : [],
  );
}

/** A type implements an interface by having its methods. One that embeds an outside type may have any. */
function satisfies(r: Resolver, body: Body, wanted: Body): boolean {
  const methods = methodsOf(r, wanted);
  const self = { is: "instance", body } as const;
  return (
    methods.length > 0 &&
    methods.every((method) => {
      const found = projectMember(r, self, self, method.name, "call");
      if (found?.is === "declared") return arity(found.decls[0]) === arity(method);
      return ancestorsOf(r, self).some(({ is }) => is === "external");
    })
  );
}

export const goHooks: Hooks = { ancestors, satisfies };
