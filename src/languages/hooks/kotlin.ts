/** Kotlin's receivers: `this` inside `fun String.slug()`, and inside the lambda of `html { body() }`. */
import { expectedType } from "../../resolve/expected-types.ts";
import { headerOf } from "../../resolve/hierarchy.ts";
import type { Hooks } from "../../resolve/hooks.ts";
import { memberOf } from "../../resolve/members.ts";
import { declaredIn, type Lookup } from "../../resolve/names.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import { signaturesOf } from "../../resolve/signatures.ts";
import type { Body } from "../../resolve/unit.ts";
import { inferred, type Value } from "../../resolve/values.ts";

/** The receiver that a function declares, or that it is given by the type that is wanted of it. */
function receiver(r: Resolver, body: Body): Value | undefined {
  if (body.kind !== "function") return undefined;
  if (body.extended !== undefined) return r.type(body.extended, headerOf(body));
  const [wanted] = signaturesOf(r, expectedType(r, body), body.unit, true);
  return wanted?.extended === undefined ? undefined : inferred(r.type(wanted.extended, wanted.place));
}

function onReceiver(r: Resolver, body: Body, { name, want }: Lookup): Value | undefined {
  const self = want === "type" ? undefined : receiver(r, body);
  const member = self && memberOf(r, self, name, want, body.unit);
  return member?.is === "declared" || member?.is === "function" ? member : undefined;
}

export const kotlinHooks: Hooks = {
  receiver,
  nameInScope: (r, body, lookup, usual) => declaredIn(body, lookup) ?? onReceiver(r, body, lookup) ?? usual(),
};
