/** What a Java class inherits from the standard library, which hides the members of the classes around it. */
import { ancestorsOf } from "../../resolve/hierarchy.ts";
import type { Hooks } from "../../resolve/hooks.ts";
import type { Lookup } from "../../resolve/names.ts";
import type { Scope } from "../../resolve/parsed-file.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import { ownValue } from "../registry.ts";

function isInherited(r: Resolver, scope: Scope, { name, want }: Lookup): boolean {
  const { universal, overridable, protectedFields } = scope.file.language.builtins;
  const hasBase = (declares: (type: string) => boolean | undefined): boolean =>
    ancestorsOf(r, { is: "instance", scope }).some((base) => base.is === "external" && declares(base.name ?? ""));
  if (want === "call")
    return universal.includes(name) || hasBase((type) => ownValue(overridable, type)?.includes(name));
  const holders = want === "value" ? ownValue(protectedFields, name) : undefined;
  return holders !== undefined && hasBase((type) => holders.includes(type));
}

export const javaHooks: Hooks = {
  nameInScope: (r, scope, lookup, usual) =>
    usual() ??
    (scope.kind === "type" && isInherited(r, scope, lookup) ? { is: "external", name: lookup.name } : undefined),
};
