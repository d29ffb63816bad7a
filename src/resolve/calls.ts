/** Calls as expressions: what is called, which signature runs, and what it gives. */
import { nearest } from "../languages/modules/system.ts";
import { entryOf } from "../languages/registry.ts";
import { lastName, type Call, type Expr } from "../model/facts.ts";
import type { Resolver, Want } from "./context.ts";
import { speltAlike } from "./declarations.ts";
import { onImplicitReceiver, orExtension } from "./extension-functions.ts";
import { genericTwin, ownMembers, partsOf, typeParametersOf, viewsOf } from "./hierarchy.ts";
import { implicitName, wantedOf } from "./implicit-members.ts";
import { builtinMember, memberOf, projectMember } from "./members.ts";
import { wholeExport } from "./modules.ts";
import { chooseSignatures } from "./overloads.ts";
import { inferEnv, mentions, resultOf, signatureOf, signaturesOf } from "./signatures.ts";
import { bodyOf, declOf, type Body, type Decl, type Unit } from "./unit.ts";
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
  type Signature,
  type Value,
} from "./values.ts";

export function wantOf({ constructs }: Call, unit: Unit): Want {
  return !constructs ? "call" : unit.language.traits.methodsApart ? "type" : "value";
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
  const generic = typeof callee === "object" && callee?.[0] === "item" && (constructs || call.generic);
  const plain = generic ? callee[1] : callee;
  const found = genericTwin(r, r.reference(plain, place, wantOf(call, unit)), generic ? callee.length - 2 : 0);
  if (!constructs && unit.language.declares.receiver) {
    const suits = (value: Value): boolean => suitableSignatures(r, call, unit, r.force(value)).length > 0;
    if (typeof plain === "string") return onImplicitReceiver(r, found, { name: plain, place, suits });
    if (plain?.[0] === "member") return orExtension(r, found, { of: plain[1], name: plain[2], place, suits });
  }
  if (found.is === "declared" && !constructs && unit.language.traits.methodsApart) return importedMethods(r, found);
  if (found.is === "module") return wholeExport(r, found.unit, "call") ?? found;
  if (found.is !== "instance" || typeof plain !== "object" || (plain?.[0] !== "self" && plain?.[0] !== "super"))
    return found;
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
  const decls = type.body.unit.language.traits.overloads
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
  if (constructs || typeof callee !== "object" || callee?.[0] !== "item") return false;
  const { is } = r.value(callee[1], placeAt(unit, at));
  return is === "function" || is === "type";
}

/** Type arguments that a call writes out choose among signatures, and settle their type parameters. */
function offeredBy(r: Resolver, call: Call, unit: Unit, callee: Value): readonly Signature[] {
  const all = callee.is === "type" ? constructorSignatures(r, callee) : signaturesOf(r, callee, unit);
  if (!call.generic && !subscriptsGeneric(r, call, unit)) {
    const inferable = ({ typeParameters, parameters, body }: Signature): boolean =>
      typeParameters.length === 0 ||
      [body?.extended, ...parameters.map(({ type }) => type)].some((type) => mentions(type, typeParameters));
    return unit.language.traits.genericTwins && callee.is !== "type" && all.some(inferable)
      ? all.filter(inferable)
      : all;
  }
  const types = (call.callee?.slice(2) as Expr[]).map((type) => r.type(type, placeAt(unit, call.at)));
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
  // A bare call is handed `self`.
  if (typeof call.callee === "string" && unit.language.traits.sidesApart) return UNKNOWN;
  const receiver = typeof call.callee === "object" && call.callee?.[0] === "member" ? [call.callee[1]] : [];
  const place = placeAt(unit, call.at);
  return [...receiver, ...(call.args ?? [])].some((expr) => holdsProjectValue(r.value(expr, place)))
    ? UNKNOWN
    : EXTERNAL;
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
    const written = call.constructs && typeof call.callee === "object" && call.callee?.[0] === "item";
    if (written) return inferred(r.type(call.callee, placeAt(unit, call.at)));
    return inferred(overOptions(r.force(calleeOf(r, call, unit)), (callee) => applied(r, call, unit, callee)));
  });
}

/** What a subscript gives (`[]`) or a loop yields (`*`). */
export function elementOf(r: Resolver, value: Value, how: "[]" | "*", from: Unit): Value {
  const { itemMember, eachMember, pointerMember } = from.language.traits;
  const name = how === "[]" ? itemMember : eachMember;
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
    pointerMember !== undefined && option.is === "instance" && how === "[]" ? option : UNKNOWN;
  return overOptions(value, (option) => viewsOf(r, option).values().map(ofView).find(Boolean) ?? asPointer(option));
}
