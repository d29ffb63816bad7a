/** Kotlin's receivers: `this` inside `fun String.slug()`, and inside the lambda of `html { body() }`; and its constructors' parameters. */
import { namesakesFor } from "../../resolve/declarations.ts";
import { expectedType } from "../../resolve/expected-types.ts";
import { headerOf } from "../../resolve/hierarchy.ts";
import type { Hooks } from "../../resolve/hooks.ts";
import { memberOf } from "../../resolve/members.ts";
import { declaredIn, type Lookup } from "../../resolve/names.ts";
import { bindingOf, parentOf, scopeOf, type Binding, type Scope } from "../../resolve/parsed-file.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import { signaturesOf } from "../../resolve/signatures.ts";
import { declared, inferred, type Value } from "../../resolve/values.ts";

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

/** In `class Box(scale: Int)`, `scale` is no property. */
function isPlainParameter(binding: Binding): boolean {
  return binding.kind === "parameter" && !binding.virtual && scopeOf(binding)?.kind === "type";
}

/** Such a parameter is seen by the class's head and initialisers, and not by its methods. */
function plainParameter(scope: Scope, { name, want, place }: Lookup): Value | undefined {
  const own =
    scope.kind === "type" && want !== "type" ? scope.file.named(scope.index, name).filter(isPlainParameter) : [];
  if (own.length === 0) return undefined;
  for (let inner: Scope | undefined = place.scope; inner && inner !== scope; inner = parentOf(inner))
    if (parentOf(inner) === scope && bindingOf(inner)) return undefined;
  return declared(own);
}

export const kotlinHooks: Hooks = {
  receiver,
  nameInScope: (r, scope, lookup, usual) =>
    declaredIn(scope, lookup) ?? plainParameter(scope, lookup) ?? onReceiver(r, scope, lookup) ?? usual(),
  namesakes: (bindings, want) =>
    bindings.some(isPlainParameter)
      ? namesakesFor(
          bindings.filter((each) => !isPlainParameter(each)),
          want,
        )
      : undefined,
};
