/** Kotlin's receivers: `this` inside `fun String.slug()`, and inside the lambda of `html { body() }`; and its constructors' parameters. */
import { namesakesFor } from "../../resolve/declarations.ts";
import { expectedType } from "../../resolve/expected-types.ts";
import { headerOf, viewsOf } from "../../resolve/hierarchy.ts";
import type { Hooks, MemberLookup } from "../../resolve/hooks.ts";
import { builtinMember, memberOf } from "../../resolve/members.ts";
import { declaredIn, isBuiltin, lookUp, type Lookup } from "../../resolve/names.ts";
import { narrowedAt } from "../../resolve/narrowing.ts";
import { isOfType } from "../../resolve/overloads.ts";
import {
  bindingOf,
  nodeOf,
  parentOf,
  scopeOf,
  type Binding,
  type ParsedFile,
  type Scope,
} from "../../resolve/parsed-file.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import { signaturesOf } from "../../resolve/signatures.ts";
import { meaningOf } from "../../resolve/targets.ts";
import {
  declared,
  inferred,
  isNameless,
  placeAt,
  UNKNOWN,
  type Place,
  type Signature,
  type Value,
} from "../../resolve/values.ts";

/** Of the function type that a lambda is given as. */
function wantedSignature(r: Resolver, lambda: Scope): Signature | undefined {
  return signaturesOf(r, expectedType(r, lambda), lambda.file, true)[0];
}

/** The receiver that a function declares, or that it is given by the type that is wanted of it. */
function receiver(r: Resolver, scope: Scope): Value | undefined {
  if (scope.kind !== "function") return undefined;
  if (scope.extended !== undefined) return r.type(scope.extended, headerOf(scope));
  const wanted = wantedSignature(r, scope);
  return wanted?.extended === undefined ? undefined : inferred(r.type(wanted.extended, wanted.place));
}

/** The receiver as it is at a place in the function, where `this is Row` may have held. */
function receiverAt(r: Resolver, scope: Scope, place: Place): Value | undefined {
  const self = receiver(r, scope);
  return self && narrowedAt(r, ["self"], place, self);
}

/** A lambda that is given to a function out of sight may have any receiver. */
function implicitReceivers(r: Resolver, place: Place): Value[] {
  const receivers: Value[] = [];
  for (let scope: Scope | undefined = place.scope; scope; scope = parentOf(scope)) {
    const self: Value | undefined = scope.kind === "type" ? { is: "instance", scope } : receiverAt(r, scope, place);
    if (self) receivers.push(self);
    else if (scope.kind === "function" && scope.context && !wantedSignature(r, scope)) receivers.push(UNKNOWN);
  }
  return receivers;
}

function onReceiver(r: Resolver, scope: Scope, { name, want, place }: Lookup): Value | undefined {
  const self = want === "type" ? undefined : receiverAt(r, scope, place);
  const found = self && memberOf(r, self, name, want, scope.file);
  const isListed = found?.is === "function" || (found?.is === "external" && found.args !== undefined);
  return found?.is === "declared" || isListed ? found : undefined;
}

/** A member that the table of built-in types lists for one of a class's bases. */
function fromOutsideBase(r: Resolver, scope: Scope, { name, want }: Lookup): Value | undefined {
  const bases = scope.kind === "type" && want === "value" ? viewsOf(r, { is: "instance", scope }) : [];
  return bases
    .values()
    .map((base) => (base.is === "external" ? builtinMember(r, base, name, scope.file) : undefined))
    .find(Boolean);
}

/** `"a".slug` means a `val String.slug` that is in scope, unless the type has a `slug` of its own. */
function member(r: Resolver, { of, name, want, from }: MemberLookup, usual: () => Value): Value {
  const own = usual();
  const isLacking = own === UNKNOWN || isNameless(own);
  if (!isLacking || want !== "value" || !(of.is === "instance" || (of.is === "external" && of.args))) return own;
  const extendsIt = ({ extended, file, at }: Binding): boolean =>
    extended !== undefined && isOfType(r, of, r.type(extended, placeAt(file, at)), from);
  const bindings = meaningOf(r, lookUp(r, name, placeAt(from, 0), want), want).bindings.filter(extendsIt);
  return bindings.length > 0 ? inferred({ is: "declared", bindings, receiver: of }, own !== UNKNOWN) : own;
}

/** In `class Box(scale: Int)`, `scale` is no property. */
function isConstructorOnly(binding: Binding): boolean {
  return binding.kind === "parameter" && !binding.virtual && scopeOf(binding)?.kind === "type";
}

function isInitialising(type: Scope, place: Place): boolean {
  for (let inner: Scope | undefined = place.scope; inner && inner !== type; inner = parentOf(inner))
    if (parentOf(inner) === type && (bindingOf(inner) || inner.accessor)) return false;
  return true;
}

/** Such a parameter is seen by the class's head and initialisers, and not by its methods. */
function constructorParameter(
  type: Scope,
  { name, want, place }: Lookup,
  counts = isConstructorOnly,
): Value | undefined {
  const own = type.kind === "type" && want !== "type" ? type.file.named(type.index, name).filter(counts) : [];
  return own.length > 0 && isInitialising(type, place) ? declared(own) : undefined;
}

/** A parameter or a local variable hides a receiver's property, even that of a receiver which is nearer. */
function localAround(scope: Scope, lookup: Lookup): Value | undefined {
  // To a class's initialisers, a property that its constructor declares is a parameter too.
  const isParameter = ({ kind }: Binding): boolean => kind === "parameter";
  for (let outer: Scope | undefined = scope; outer && outer.index > 0; outer = parentOf(outer)) {
    const local = outer.kind === "type" ? constructorParameter(outer, lookup, isParameter) : declaredIn(outer, lookup);
    if (local) return local;
  }
  return undefined;
}

/** Whether a name is a variable of a type that cannot be called. One from outside may be an alias of a function type. */
function isData(r: Resolver, found: Value, file: ParsedFile): boolean {
  if (found.is !== "declared" || !found.bindings.every(({ kind }) => kind === "variable" || kind === "parameter"))
    return false;
  const held = r.force(found);
  if (held.is === "external") return held.args !== undefined && isBuiltin(file, held.name ?? "");
  if (held.is === "instance") return signaturesOf(r, held, file).length === 0;
  return held.is === "unknown" && found.bindings.every(({ type }) => typeof type === "string");
}

/** In `fun help(help: String) = help { help }`, the call passes over the variable to a function. */
function pastData(r: Resolver, scope: Scope, lookup: Lookup, local: Value): Value | undefined {
  const { name, want, place } = lookup;
  const outer = parentOf(scope);
  if (want !== "call" || !outer || !isData(r, local, scope.file)) return undefined;
  const found = onReceiver(r, scope, lookup) ?? lookUp(r, name, { scope: outer, at: place.at }, want);
  return r.force(found).is === "function" ? found : undefined;
}

function nameInScope(r: Resolver, scope: Scope, lookup: Lookup, usual: () => Value | undefined): Value | undefined {
  const local = declaredIn(scope, lookup) ?? constructorParameter(scope, lookup);
  if (local) return pastData(r, scope, lookup, local) ?? local;
  const found = onReceiver(r, scope, lookup) ?? usual() ?? fromOutsideBase(r, scope, lookup);
  return found && lookup.want === "value" ? (localAround(scope, lookup) ?? found) : found;
}

/** A private overload is for its own file. One that is deprecated as `HIDDEN` is for code that is already compiled. */
function isAccessible(overload: Binding, from: ParsedFile): boolean {
  if (overload.private && overload.file !== from) return false;
  return !nodeOf(overload)?.definition?.decorators.some((each) => /^@Deprecated\b.*\bHIDDEN\b/.test(each));
}

export const kotlinHooks: Hooks = {
  receiver,
  implicitReceivers,
  isAccessible,
  nameInScope,
  member,
  namesakes: (bindings, want) =>
    bindings.some(isConstructorOnly)
      ? namesakesFor(
          bindings.filter((each) => !isConstructorOnly(each)),
          want,
        )
      : undefined,
};
