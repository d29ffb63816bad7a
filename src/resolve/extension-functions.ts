/**
 * Functions that are declared away from a type, and called as though they were its members.
 *
 * Unlike members, they must be in scope at the call, and a real member that takes
 * the arguments comes first. One whose receiver merely might suit is left as a guess.
 */
import type { Expr } from "../model/facts.ts";
import type { Resolver } from "./context.ts";
import { receiverFit } from "./overloads.ts";
import { extensionSignature, receiverEnv } from "./signatures.ts";
import { bodyOf, declOf, homeOf, qualifiedName, type Body, type Decl } from "./unit.ts";
import { inferred, isKnown, optionsOf, UNKNOWN, type Place, type Signature, type Value } from "./values.ts";

interface MemberCall {
  of: Expr;
  name: string;
  place: Place;
  /** Whether a callee takes the call's arguments. */
  suits: (callee: Value) => boolean;
}

/** By its own name, or by that of the type that holds it. */
function isInScope(r: Resolver, decl: Decl, place: Place): boolean {
  const home = homeOf(decl) as Body;
  const { unit } = place.body;
  const holder = home.kind === "type" ? declOf(home) : undefined;
  if (decl.private && decl.unit !== unit) return false;
  if (decl.unit === unit || qualifiedName(home) === unit.package) return true;
  const namespace = holder && qualifiedName(homeOf(holder) as Body);
  if (unit.language.traits.nestedNamespaces && `${unit.package}.`.startsWith(`${namespace}.`)) return true;
  const type = holder && r.force(r.reference(holder.name, place, "type"));
  if (type?.is === "type" && qualifiedName(type.body) === qualifiedName(home)) return true;
  return [place, { body: unit.file, at: place.at }].some((each) =>
    optionsOf(r.force(r.reference(decl.name, each, "call"))).some(
      (option) => option.is === "function" && option.signatures.some((signature) => signature.decl === decl),
    ),
  );
}

/** The extension functions that a call means, else the member that was found. */
export function orExtension(r: Resolver, member: Value, { of, name, place, suits }: MemberCall): Value {
  const { unit } = place.body;
  const candidates = r.project
    .declaring(name, "receiver", unit)
    .flatMap((other) => other.declared.get(name) ?? [])
    .filter((decl) => bodyOf(decl)?.extended !== undefined);
  if (candidates.length === 0 || (member.is === "declared" && suits(member))) return member;
  const receiver = r.value(of, place);
  if (!isKnown(receiver) || receiver.is === "type") return member;
  // A path that leaves the project may name a type rather than a value.
  const isPath = receiver.is === "external" && receiver.namespaces !== undefined;
  const rated = candidates.flatMap((decl) => {
    const inScope = isInScope(r, decl, place);
    // Where a project shares imports, its build may add some that no source file shows.
    if (!inScope && unit.language.traits.sharedImports === undefined) return [];
    const signature = extensionSignature(bodyOf(decl) as Body, decl, undefined);
    const fit = Math.min(receiverFit(r, signature, receiver, unit), inScope && !isPath ? Infinity : 0);
    return [{ decl, env: receiverEnv(r, signature, receiver), fit }];
  });
  const calleeFor = (chosen: typeof rated): Value => ({
    is: "declared",
    decls: chosen.map(({ decl }) => decl),
    envs: chosen.map(({ env }) => env),
    receiver,
    extending: true,
  });
  const possible = rated.filter((each) => each.fit >= 0 && suits(calleeFor([each])));
  if (possible.length === 0) return member;
  const best = Math.max(...possible.map(({ fit }) => fit));
  if (best === 0) return member.is === "function" ? member : UNKNOWN;
  // A type from outside the project may have a member of that name after all.
  const doubted = receiver.inferred === true || member.is === "external";
  return inferred(calleeFor(possible.filter(({ fit }) => fit === best)), doubted);
}

/** Where a bare name means extension functions that take no receiver as an argument, `self` chooses among them. */
export function onImplicitReceiver(r: Resolver, found: Value, call: Omit<MemberCall, "of">): Value {
  const callee = r.force(found);
  const extending = ({ body }: Signature): boolean => body?.extended !== undefined && !body.receiver;
  if (callee.is !== "function" || !callee.signatures.every(extending)) return found;
  const chosen = orExtension(r, UNKNOWN, { ...call, of: ["self"] });
  return isKnown(chosen) ? chosen : found;
}
