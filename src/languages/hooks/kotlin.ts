/** Kotlin's receivers: `this` inside `fun String.slug()`, and inside the lambda of `html { body() }`. */
import { expectedType } from "../../resolve/expected-types.ts";
import { headerOf } from "../../resolve/hierarchy.ts";
import type { Hooks } from "../../resolve/hooks.ts";
import { memberOf } from "../../resolve/members.ts";
import { declaredIn, type Lookup } from "../../resolve/names.ts";
import type { Scope } from "../../resolve/parsed-file.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import { signaturesOf } from "../../resolve/signatures.ts";
import { inferred, type Value } from "../../resolve/values.ts";

/** The receiver that a function declares, or that it is given by the type that is wanted of it. */
function receiver(r: Resolver, scope: Scope): Value | undefined {
  if (scope.kind !== "function") return undefined;
  if (scope.extended !== undefined) return r.type(scope.extended, headerOf(scope));
  const [wanted] = signaturesOf(r, expectedType(r, scope), scope.file, true);
  return wanted?.extended === undefined ? undefined : inferred(r.type(wanted.extended, wanted.place));
}

function onReceiver(r: Resolver, scope: Scope, { name, want }: Lookup): Value | undefined {
  const self = want === "type" ? undefined : receiver(r, scope);
  const member = self && memberOf(r, self, name, want, scope.file);
  return member?.is === "declared" || member?.is === "function" ? member : undefined;
}

export const kotlinHooks: Hooks = {
  receiver,
  nameInScope: (r, scope, lookup, usual) => declaredIn(scope, lookup) ?? onReceiver(r, scope, lookup) ?? usual(),
};
