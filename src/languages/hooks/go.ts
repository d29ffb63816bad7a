/** Go's embedded types and implicit interfaces. */
import { arity } from "../../resolve/declarations.ts";
import { ancestorsOf, directBases, headerOf, MAX_ANCESTORS } from "../../resolve/hierarchy.ts";
import type { Hooks } from "../../resolve/hooks.ts";
import { projectMember } from "../../resolve/members.ts";
import type { Binding, Scope } from "../../resolve/parsed-file.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import type { Instance, Value } from "../../resolve/values.ts";

/** Of the types that a struct embeds, however deeply, the shallowest gives the member. */
function ancestors(r: Resolver, instance: Instance): readonly Value[] {
  const all: Value[] = [instance];
  for (const each of all) {
    for (const base of each.is === "instance" && all.length < MAX_ANCESTORS ? directBases(r, each) : []) {
      if (base.is !== "instance") all.push(base);
      else if (!all.some((other) => other.is === "instance" && other.scope === base.scope)) all.push(base);
    }
  }
  return all;
}

function methodsOf(r: Resolver, scope: Scope): Binding[] {
  return ancestorsOf(r, { is: "instance", scope }).flatMap((ancestor) =>
    ancestor.is === "instance"
      ? ancestor.scope.file.membersOf(ancestor.scope.index).filter(({ kind }) => kind === "method")
      : [],
  );
}

/** `type Names []string` and `type Delay time.Duration` embed nothing, and so have only their own methods. */
function embedsOutside(r: Resolver, scope: Scope): boolean {
  return ancestorsOf(r, { is: "instance", scope }).some(
    (each) =>
      each.is === "instance" &&
      each.scope.bases?.some(({ expr }) => r.type(expr, headerOf(each.scope)).is === "external"),
  );
}

/** A type implements an interface by having its methods. One that embeds an outside type may have any. */
function satisfies(r: Resolver, scope: Scope, wanted: Scope): boolean {
  const methods = methodsOf(r, wanted);
  const self = { is: "instance", scope } as const;
  return (
    methods.length > 0 &&
    methods.every((method) => {
      const found = projectMember(r, self, self, method.name, "call");
      if (found?.is === "declared") return arity(found.bindings[0]) === arity(method);
      return embedsOutside(r, scope);
    })
  );
}

export const goHooks: Hooks = {
  ancestors,
  satisfies,
  // A method only hides that of an embedded struct, whose callers never reach it.
  overrides: (_, base) => base.abstract === true,
};
