/**
 * Extension functions: declared away from a type, and called as its members.
 *
 * One must be in scope at the call, and a real member that takes the arguments comes first. One whose receiver merely
 * might suit, or might have such a member out of sight, is left as a guess.
 */
import { ownValue } from "../languages/registry.ts";
import { lastName, type Expr } from "../model/expr.ts";
import { mayBeBuiltWith } from "./builds.ts";
import { inherits, viewsOf } from "./hierarchy.ts";
import { receiverEnv } from "./inference.ts";
import { memberOf } from "./members.ts";
import { receiverFit, takes } from "./overloads.ts";
import {
  bindingOf,
  bodyOf,
  declaredBy,
  qualifiedName,
  scopeOf,
  type Binding,
  type ParsedFile,
  type Scope,
} from "./parsed-file.ts";
import type { Resolver } from "./resolver.ts";
import { extensionSignature } from "./signatures.ts";
import { CARRIER, doubted, inferred, isKnown, optionsOf, UNKNOWN, type Place, type Value } from "./values.ts";

interface MemberCall {
  receiverOf: () => Value;
  name: string;
  place: Place;
  /** Whether a callee takes the call's arguments. */
  suits: (callee: Value) => boolean;
}

/** How an extension function comes to be in scope. The nearer hides the further. */
const OUT_OF_SCOPE = 0;
/** It is a member of a type that a lambda's unknown receiver may have. */
const PERHAPS = 1;
const BY_NAME = 2;
const BY_RECEIVER = 3;

function isImported(r: Resolver, binding: Binding, name: string, place: Place): boolean {
  return [place, { scope: place.scope.file.root, at: place.at }].some((each) =>
    optionsOf(r.force(r.reference(name, each, "call"))).some(
      (option) => option.is === "function" && option.signatures.some((signature) => signature.binding === binding),
    ),
  );
}

/** Where the type that holds an extension function only gives it a namespace, naming that type is enough. */
function isHolderInScope(r: Resolver, home: Scope, place: Place): boolean {
  const { file } = place.scope;
  const holder = home.kind === "type" ? bindingOf(home) : undefined;
  const namespace = holder && qualifiedName(scopeOf(holder) as Scope);
  if (file.language.traits.namespaces === "nested" && `${file.package}.`.startsWith(`${namespace}.`)) return true;
  const type = holder && r.force(r.reference(holder.name, place, "type"));
  return type?.is === "type" && qualifiedName(type.scope) === qualifiedName(home);
}

function reachOf(r: Resolver, binding: Binding, { name, place }: Pick<MemberCall, "name" | "place">): number {
  const home = scopeOf(binding) as Scope;
  const { file } = place.scope;
  if (binding.private && binding.file !== file) return OUT_OF_SCOPE;
  if (binding.name !== name) return isImported(r, binding, name, place) ? BY_NAME : OUT_OF_SCOPE;
  const receivers = home.kind === "type" ? file.hooks.implicitReceivers?.(r, place) : undefined;
  if (!receivers) {
    const isNear = binding.file === file || qualifiedName(home) === file.package || isHolderInScope(r, home, place);
    return isNear || isImported(r, binding, name, place) ? BY_NAME : OUT_OF_SCOPE;
  }
  const hasIt = (view: Value): boolean =>
    (view.is === "instance" || view.is === "type") && inherits(r, view.scope, home);
  if (receivers.some((receiver) => viewsOf(r, receiver).some(hasIt))) return BY_RECEIVER;
  if (isImported(r, binding, name, place)) return BY_NAME;
  return receivers.some((receiver) => !isKnown(receiver) || receiver.partial) ? PERHAPS : OUT_OF_SCOPE;
}

/** The extension functions that have a name, or that the file imports under it. */
function extensionsNamed(r: Resolver, name: string, file: ParsedFile): Binding[] {
  const aliased = file.named(0, name).flatMap(({ kind, value }) => (kind === "import" && lastName(value)) || []);
  return [...new Set([name, ...aliased])]
    .flatMap((each) => declaredBy(r.project.declaring(each, "receiver", file), each))
    .filter((binding) => bodyOf(binding)?.extended !== undefined);
}

/** Whether a function is called on a receiver that is not among its arguments. */
function needsReceiver(scope: Scope | undefined): boolean {
  return scope?.extended !== undefined && !scope.receiver;
}

/** A type's methods, without the functions in it that extend another type. */
function withoutExtensions(member: Value): Value {
  if (member.is !== "declared") return member;
  const isOwn = member.bindings.map((binding) => !needsReceiver(bodyOf(binding)));
  if (isOwn.every(Boolean)) return member;
  const own = <T>(items: readonly T[]): T[] => items.filter((_, index) => isOwn[index]);
  return isOwn.includes(true)
    ? { ...member, bindings: own(member.bindings), envs: member.envs && own(member.envs) }
    : UNKNOWN;
}

/** Whether a receiver is of an outside type that is known to have a method. */
function hasOutsideMethod(r: Resolver, receiver: Value, name: string, { language }: ParsedFile): boolean {
  const { methods, widens } = language.builtins;
  return viewsOf(r, receiver)
    .flatMap((view) => (view.is === "external" && view.name ? [view.name, ...(ownValue(widens, view.name) ?? [])] : []))
    .some((type) => ownValue(methods, type)?.includes(name));
}

/**
 * Whether an extension function looks like a stand-in for an outside member of its name: only some builds have it, or
 * it passes its work on under that name.
 */
function isShim(binding: Binding, { scope: { file }, at }: Place): boolean {
  const body = bodyOf(binding) as Scope;
  return !mayBeBuiltWith(binding, file, at) || (binding.file === file && body.start <= at && at < body.end);
}

function isOnlyExtension(r: Resolver, name: string, from: ParsedFile): boolean {
  return r.memo.named("only extension", from.language, name, false, () =>
    declaredBy(r.project.declaring(name, "member", from), name).every(
      (binding) => binding.kind !== "method" || bodyOf(binding)?.extended !== undefined,
    ),
  );
}

/** The extension functions that a call means, else the member that was found. */
export function orExtension(r: Resolver, member: Value, call: MemberCall): Value {
  const { receiverOf, name, place, suits } = call;
  const { file } = place.scope;
  const candidates = extensionsNamed(r, name, file);
  if (candidates.length === 0) return member;
  const own = withoutExtensions(member);
  if (own.is === "declared" && suits(own)) return own;
  const written = receiverOf();
  const isSingleton = written.is === "type" && file.language.traits.singletons;
  // Whatever the value is, an extension of every type suits it, unless it has a method of that name.
  const isAny = written.is === "unknown" && isOnlyExtension(r, name, file);
  const receiver: Value = isSingleton ? { is: "instance", scope: written.scope } : isAny ? CARRIER : written;
  if (!isKnown(receiver) || receiver.is === "type") return member;
  // A path that leaves the project may name a type rather than a value.
  const isPath = receiver.is === "external" && receiver.namespaces !== undefined;
  const rated = candidates.flatMap((binding) => {
    const reach = reachOf(r, binding, call);
    const inScope = reach !== OUT_OF_SCOPE;
    // Where a project shares imports, its build may add some that no source file shows.
    if (!inScope && !file.hooks.projectImports) return [];
    const signature = extensionSignature(bodyOf(binding) as Scope, binding, undefined);
    const fit = Math.min(receiverFit(r, signature, receiver, file), inScope && !isPath ? Infinity : 0);
    return [{ binding, env: receiverEnv(r, signature, receiver), fit, reach }];
  });
  const calleeFor = (chosen: typeof rated): Value => ({
    is: "declared",
    bindings: chosen.map(({ binding }) => binding),
    envs: chosen.map(({ env }) => env),
    receiver,
    extending: true,
  });
  const suitable = rated.filter((each) => each.fit >= 0 && suits(calleeFor([each])));
  if (suitable.length === 0) return member;
  const nearest = Math.max(...suitable.map(({ fit, reach }) => (fit > 0 ? reach : OUT_OF_SCOPE)));
  const possible = suitable.filter(({ reach }) => reach >= nearest);
  const best = Math.max(...possible.map(({ fit }) => fit));
  const chosen = possible.filter(({ fit }) => fit === best);
  if (best === 0 || (isAny && chosen.length < possible.length)) return member.is === "function" ? member : UNKNOWN;
  // A type from outside the project may have a member of that name after all.
  const isOutside = receiver.is === "external" || member.is === "external";
  const mayBeMember =
    hasOutsideMethod(r, receiver, name, file) || (isOutside && chosen.every(({ binding }) => isShim(binding, place)));
  return doubted(inferred(calleeFor(chosen), receiver.inferred === true || isOutside), mayBeMember);
}

/**
 * Where `self` goes without saying, each value that it can be is tried in turn, with its members and then its extension
 * functions. If nothing takes the arguments, the name may be one from outside.
 */
export function onImplicitReceiver(
  r: Resolver,
  found: Value,
  args: readonly Expr[],
  call: Omit<MemberCall, "receiverOf">,
): Value {
  const { name, place, suits } = call;
  const { file } = place.scope;
  if (!file.hooks.implicitReceivers) return found;
  const options = optionsOf(r.force(found));
  const callee = options.find((option) => option.is === "function");
  if (!callee) return found;
  const extending = callee.signatures.filter(({ scope }) => needsReceiver(scope));
  const areOf = (wanted: string): boolean =>
    found.is === "declared" && found.bindings.every(({ kind }) => kind === wanted);
  const unextended = (): Value =>
    doubted(found, areOf("function") && !callee.signatures.some((each) => takes(each, args)));
  if (extending.length === 0 && (!areOf("method") || suits(found))) return unextended();
  const receivers = file.hooks.implicitReceivers(r, place);
  for (const receiver of receivers) {
    const member = withoutExtensions(memberOf(r, receiver, name, "call", file));
    const chosen = orExtension(r, member, { ...call, receiverOf: () => receiver });
    if (chosen.is === "declared" && suits(chosen)) return chosen;
    if (hasOutsideMethod(r, receiver, name, file)) return doubted(found, true);
  }
  // A method that does not take the arguments hides no function.
  const free = areOf("method")
    ? withoutExtensions(r.reference(name, { scope: file.root, at: place.at }, "call"))
    : UNKNOWN;
  if (free.is === "declared" && suits(free)) return free;
  if (extending.length < callee.signatures.length) return unextended();
  const mayTake = (receiver: Value): boolean => extending.some((each) => receiverFit(r, each, receiver, file) >= 0);
  const isOutside = options.some(({ is }) => is === "external");
  return doubted(found, isOutside || !receivers.some(mayTake) || !suits(found));
}
