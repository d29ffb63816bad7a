/**
 * Calls as expressions: what is called, which signature runs, and what it gives.
 *
 * An extension function must be in scope at the call, and a real member that takes the arguments comes first. One whose
 * receiver merely might suit is left as a guess.
 */
import { nearest } from "../languages/modules/system.ts";
import { entryOf } from "../languages/registry.ts";
import { lastName, opOf, typesWithin, unpack, unpackAs, type Expr } from "../model/expr.ts";
import type { Call } from "../model/facts.ts";
import { speltAlike } from "./declarations.ts";
import { ownMembers, partsOf, typeParametersOf, viewsOf, withArity } from "./hierarchy.ts";
import { builtinMember, memberOf, projectMember } from "./members.ts";
import { wholeExport } from "./modules.ts";
import { chooseSignatures, implicitName, receiverFit } from "./overloads.ts";
import type { Resolver } from "./resolver.ts";
import {
  extensionSignature,
  inferEnv,
  mentions,
  parameterFor,
  receiverEnv,
  resultOf,
  signatureOf,
  signaturesOf,
} from "./signatures.ts";
import { bodyOf, declOf, homeOf, qualifiedName, type Body, type Decl, type Unit } from "./unit.ts";
import {
  declared,
  envOf,
  EXTERNAL,
  inferred,
  isKnown,
  optionsOf,
  overOptions,
  placeAt,
  union,
  UNKNOWN,
  type Declared,
  type External,
  type Place,
  type Signature,
  type Value,
  type Want,
} from "./values.ts";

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
  if (unit.language.traits.namespaces === "nested" && `${unit.package}.`.startsWith(`${namespace}.`)) return true;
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
    if (!inScope && !unit.hooks.projectImports) return [];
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

export function wantOf({ constructs }: Call, unit: Unit): Want {
  return !constructs ? "call" : unit.language.traits.separateNames === "methods" ? "type" : "value";
}

/** Macros keep to no scope, so the nearest of the name is meant, unless the name is imported from outside. */
function macroOf(r: Resolver, call: Call, unit: Unit): Value {
  const name = lastName(call.callee) ?? "";
  const macros = r.project
    .declaring(name, "top", unit)
    .flatMap((other) => other.declared.get(name)?.filter(({ macro }) => macro) ?? []);
  if (macros.length === 0) return EXTERNAL;
  const written = r.value(call.callee, placeAt(unit, call.at));
  if (written.is === "external" && !written.unproven && !written.args && written.name === name) return EXTERNAL;
  const near = nearest(macros, (decl) => decl.unit.path, unit.path);
  const latest = near.findLast((decl) => decl.unit === unit && decl.at < call.at);
  return latest ? declared([latest]) : inferred(declared(near));
}

/** Where methods and variables are apart, an import read as a value would lose the methods of its name. */
function importedMethods(r: Resolver, found: Declared): Value {
  const [only, other] = found.decls;
  if (only?.kind !== "import" || other) return found;
  const named = r.reference(only.value, placeAt(only.unit, only.at), "call");
  return named.is === "declared" ? named : found;
}

/** A value of the type that is wanted of a call. `signaturesOf` gives what another call may run. */
function wantedOf(
  r: Resolver,
  { context }: Call,
  unit: Unit,
  signaturesOf: (outer: Call) => readonly Signature[],
): Value {
  if (!context) return UNKNOWN;
  if (context.as === "argument") {
    const outer = unit.facts.calls[context.index] as Call;
    const typeIn = (signature: Signature): Value =>
      r.type(parameterFor(signature, outer.args?.[context.position], context.position)?.type, signature.place);
    return union(signaturesOf(outer).map(typeIn));
  }
  if (context.as === "result") {
    const signature = signatureOf(r, unit.bodies[context.index] as Body);
    return signature.result === undefined ? UNKNOWN : resultOf(r, signature, undefined);
  }
  const decl = unit.decls[context.index] as Decl;
  return r.type(decl.type, placeAt(unit, decl.at));
}

/** A member written without its owner, which is the type that is wanted at that place. */
function implicitCallee(r: Resolver, call: Call, unit: Unit): Value {
  const signaturesFor = (outer: Call): readonly Signature[] =>
    optionsOf(r.force(calleeOf(r, outer, unit))).flatMap((option) => suitableSignatures(r, outer, unit, option));
  const wanted = overOptions(wantedOf(r, call, unit, signaturesFor), (value) =>
    value.is === "instance" ? { is: "type", body: value.body, env: value.env } : value,
  );
  return inferred(memberOf(r, wanted, lastName(call.callee) ?? "", "call", unit));
}

function writtenCallee(r: Resolver, call: Call, unit: Unit): Value {
  const { callee, constructs } = call;
  const place = placeAt(unit, call.at);
  const generic = constructs || call.generic ? unpackAs(callee, "item") : undefined;
  const plain = generic ? generic.of : callee;
  const found = withArity(r, r.reference(plain, place, wantOf(call, unit)), generic?.args.length ?? 0);
  const parts = unpack(plain);
  if (!constructs && unit.language.traits.extensionFunctions) {
    const suits = (value: Value): boolean => suitableSignatures(r, call, unit, r.force(value)).length > 0;
    if (parts.op === "name") return onImplicitReceiver(r, found, { name: parts.name, place, suits });
    if (parts.op === "member") return orExtension(r, found, { of: parts.of, name: parts.name, place, suits });
  }
  if (found.is === "declared" && !constructs && unit.language.traits.separateNames === "methods")
    return importedMethods(r, found);
  if (found.is === "module") return wholeExport(r, found.unit, "call") ?? found;
  if (found.is !== "instance" || (parts.op !== "self" && parts.op !== "super")) return found;
  // Calling `self` or `super` runs a constructor.
  const type = found.super ? viewsOf(r, found)[1] : found;
  return type?.is === "instance" ? { is: "type", body: type.body } : (type ?? EXTERNAL);
}

/** What stands before the arguments, as its bindings. */
export function calleeOf(r: Resolver, call: Call, unit: Unit): Value {
  return r.memo.get("callee", call, UNKNOWN, () => {
    if (call.macro) return macroOf(r, call, unit);
    return call.context ? implicitCallee(r, call, unit) : writtenCallee(r, call, unit);
  });
}

export function constructorsOf(r: Resolver, body: Body): readonly Decl[] {
  return r.memo.get<readonly Decl[]>("constructors", body, [], () => {
    const inside = partsOf(r, body).flatMap(({ unit, index }) =>
      unit.membersOf(index).filter(({ constructs }) => constructs),
    );
    // One that is only declared here has its definition among the members of its name.
    return [...new Set(inside.map(({ name }) => name))].flatMap((name) =>
      ownMembers(r, body, name).filter(({ kind }) => kind === "method"),
    );
  });
}

/** Whether a type's own parameters are one more constructor. An empty list gives way to one that is written out. */
export function hasOwnConstructor(r: Resolver, body: Body): boolean {
  const needsNothing = (decl: Decl): boolean =>
    (bodyOf(decl)?.parameters ?? []).every(({ optional, rest }) => optional || rest);
  return body.parameters !== undefined && (body.parameters.length > 0 || !constructorsOf(r, body).some(needsNothing));
}

function constructorSignatures(r: Resolver, type: Value & { is: "type" }): Signature[] {
  const typeParameters = typeParametersOf(r, type.body);
  const inherited = viewsOf(r, { is: "instance", body: type.body })
    .values()
    .map((view) => (view.is === "instance" ? constructorsOf(r, view.body) : []));
  const decls = type.body.unit.language.traits.constructorsApart
    ? constructorsOf(r, type.body)
    : (inherited.find((found) => found.length > 0) ?? []);
  const own = hasOwnConstructor(r, type.body) ? declOf(type.body) : undefined;
  return (own ? [...decls, own] : decls).flatMap((decl) => {
    const body = bodyOf(decl);
    return body ? [{ ...signatureOf(r, body, decl, type.env, type), typeParameters }] : [];
  });
}

export function argumentValue(r: Resolver, call: Call, unit: Unit, position: number): Value {
  const argument = call.args?.[position];
  return implicitName(argument, unit) === undefined ? r.value(argument, placeAt(unit, call.at)) : UNKNOWN;
}

/** Type arguments that read like a subscript, told from one by what stands before them. */
function subscriptsGeneric(r: Resolver, { callee, at, constructs }: Call, unit: Unit): boolean {
  const subscript = constructs ? undefined : unpackAs(callee, "item");
  if (!subscript) return false;
  const { is } = r.value(subscript.of, placeAt(unit, at));
  return is === "function" || is === "type";
}

/** Type arguments that a call writes out choose among signatures, and settle their type parameters. */
function offeredBy(r: Resolver, call: Call, unit: Unit, callee: Value): readonly Signature[] {
  const all = callee.is === "type" ? constructorSignatures(r, callee) : signaturesOf(r, callee, unit);
  if (!call.generic && !subscriptsGeneric(r, call, unit))
    return callee.is === "type" ? all : (unit.hooks.withoutTypeArguments?.(all) ?? all);
  const types = typesWithin(call.callee).map((type) => r.type(type, placeAt(unit, call.at)));
  const fitting = all.filter(({ typeParameters }) => typeParameters.length === types.length);
  const settled = fitting.map(({ typeParameters, place, ...signature }) => ({
    ...signature,
    typeParameters: typeParameters.filter((_, index) => !isKnown(types[index] ?? UNKNOWN)),
    place: { ...place, env: envOf(typeParameters, types, place.env) },
  }));
  return settled.length > 0 ? settled : all;
}

/** The signatures of a forced value that suit a call's arguments. */
export function suitableSignatures(r: Resolver, call: Call, unit: Unit, callee: Value): readonly Signature[] {
  const values: Value[] = [];
  const valueAt = (position: number): Value => (values[position] ??= argumentValue(r, call, unit, position));
  const suitable = chooseSignatures(r, offeredBy(r, call, unit, callee), call.args ?? [], valueAt, unit);
  return suitable.length > 1 && unit.language.traits.conversions ? speltAlike(r, suitable, call, unit) : suitable;
}

/** The signature to take a call's types from. */
export function signatureFor(r: Resolver, call: Call, unit: Unit, callee: Value): Signature | undefined {
  const all = offeredBy(r, call, unit, callee);
  return (all.length > 1 ? suitableSignatures(r, call, unit, callee)[0] : undefined) ?? all[0];
}

function holdsProjectValue(value: Value): boolean {
  if (value.is === "external") return value.args?.some(holdsProjectValue) ?? false;
  return value.is === "union" || value.is === "tuple" ? value.of.some(holdsProjectValue) : isKnown(value);
}

/** Code outside the project can only give back a project's value that it was handed. */
function outsideResult(r: Resolver, call: Call, unit: Unit, callee: External): Value {
  const { builtins } = unit.language;
  const name = callee.args ? undefined : callee.name;
  if (name !== undefined && (call.constructs || entryOf(builtins.types, name) || builtins.final.includes(name)))
    return { is: "external", name, args: [] };
  if (callee.unproven || (name !== undefined && callee.parent === undefined && builtins.globals.includes(name)))
    return UNKNOWN;
  if (unit.hooks.sendsSelf?.(call)) return UNKNOWN;
  const receiver = unpackAs(call.callee, "member")?.of ?? null;
  const place = placeAt(unit, call.at);
  return [receiver, ...(call.args ?? [])].some((expr) => holdsProjectValue(r.value(expr, place))) ? UNKNOWN : EXTERNAL;
}

function applied(r: Resolver, call: Call, unit: Unit, callee: Value): Value {
  const args = call.args ?? [];
  const valueAt = (position: number): Value => argumentValue(r, call, unit, position);
  if (callee.is === "module")
    return overOptions(r.force(wholeExport(r, callee.unit, "call") ?? UNKNOWN), (whole) =>
      whole.is === "module" ? UNKNOWN : applied(r, call, unit, whole),
    );
  if (callee.is === "type") {
    const constructor = typeParametersOf(r, callee.body).length > 0 ? signatureFor(r, call, unit, callee) : undefined;
    const env = callee.env ?? (constructor && inferEnv(r, constructor, args, valueAt));
    return { is: "instance", body: callee.body, env: env?.size ? env : undefined, exact: call.constructs };
  }
  const signature = signatureFor(r, call, unit, callee);
  if (!signature) return callee.is === "external" ? outsideResult(r, call, unit, callee) : UNKNOWN;
  if (call.constructs && signature.body) return { is: "instance", body: signature.body };
  const generic = mentions(signature.result, signature.typeParameters);
  return resultOf(r, signature, generic ? inferEnv(r, signature, args, valueAt) : signature.place.env);
}

export function callResult(r: Resolver, call: Call, unit: Unit): Value {
  return r.memo.get("result", call, UNKNOWN, () => {
    const body = call.body === undefined ? undefined : unit.bodies[call.body];
    if (body) return { is: "instance", body, inferred: true };
    const written = call.constructs && opOf(call.callee) === "item";
    if (written) return inferred(r.type(call.callee, placeAt(unit, call.at)));
    return inferred(overOptions(r.force(calleeOf(r, call, unit)), (callee) => applied(r, call, unit, callee)));
  });
}

/** What a subscript gives (`[]`) or a loop yields (`*`). */
export function elementOf(r: Resolver, value: Value, how: "[]" | "*", from: Unit): Value {
  const { specialMembers, traits } = from.language;
  const name = how === "[]" ? specialMembers.item : specialMembers.each;
  const ofView = (view: Value): Value | undefined => {
    if (view.is === "tuple") return union(view.of);
    if (view.is === "external")
      return view.args ? builtinMember(r, view, how, from) : view.unproven ? undefined : EXTERNAL;
    const member = view.is === "instance" && name ? projectMember(r, view, view, name, "call") : undefined;
    const [signature] = member ? signaturesOf(r, r.force(member), from) : [];
    const result = signature && resultOf(r, signature, signature.place.env);
    return result?.is === "external" && how === "*" ? ofView(result) : how === "[]" ? result : undefined;
  };
  const asPointer = (option: Value): Value =>
    traits.pointers && option.is === "instance" && how === "[]" ? option : UNKNOWN;
  return overOptions(value, (option) => viewsOf(r, option).values().map(ofView).find(Boolean) ?? asPointer(option));
}
