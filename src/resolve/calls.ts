/** Calls as expressions: what is called, which signature runs, and what it gives. */
import { nearest } from "../languages/modules/system.ts";
import { listedType } from "../languages/registry.ts";
import { lastName, opOf, typesWithin, unpack, unpackAs } from "../model/expr.ts";
import type { Call } from "../model/facts.ts";
import { isBuiltWith, mayBeBuiltWith } from "./builds.ts";
import { chooseBySpelling } from "./declarations.ts";
import { onImplicitReceiver, orExtension } from "./extensions.ts";
import { commonBase, ownMembers, partsOf, typeParametersOf, viewsOf, withArity } from "./hierarchy.ts";
import { inferEnv } from "./inference.ts";
import { builtinMember, memberOf } from "./members.ts";
import { overriddenBy } from "./overrides.ts";
import { wholeExport } from "./modules.ts";
import { chooseSignatures, implicitName, isUndecided, takes } from "./overloads.ts";
import { bindingOf, bodyOf, declaredBy, nodeOf, type Binding, type ParsedFile, type Scope } from "./parsed-file.ts";
import type { Resolver } from "./resolver.ts";
import { castsOf, mentions, parameterFor, resultOf, signatureOf, signaturesOf } from "./signatures.ts";
import {
  CARRIER,
  declared,
  derived,
  doubted,
  envOf,
  EXTERNAL,
  holdsProjectValue,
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
  type Want,
} from "./values.ts";

/** Whether only some builds have a callee, and the others take it from outside, as with `#define unlink _unlink`. */
function isStandIn(callee: Value, { at }: Call, file: ParsedFile): boolean {
  const standsIn = (binding: Binding): boolean =>
    binding.macro
      ? !isBuiltWith(binding, file, at)
      : file.hooks.isPolyfill?.(binding) === true && !mayBeBuiltWith(binding, file, at);
  return callee.is === "declared" && callee.bindings.every(standsIn);
}

export function wantOf({ constructs }: Call, file: ParsedFile): Want {
  return !constructs ? "call" : file.language.traits.separateNames === "methods" ? "type" : "value";
}

/** Macros keep to no scope, so the nearest of the name is meant, unless the name is imported from outside. */
function macroOf(r: Resolver, call: Call, file: ParsedFile): Value {
  const name = lastName(call.callee) ?? "";
  const macros = declaredBy(r.project.declaring(name, "top", file), name).filter(({ macro }) => macro);
  if (macros.length === 0) return EXTERNAL;
  const written = r.value(call.callee, placeAt(file, call.at));
  if (written.is === "external" && !written.unproven && !written.args && written.name === name) return EXTERNAL;
  const near = nearest(macros, (binding) => binding.file.path, file.path);
  const latest = near.findLast((binding) => binding.file === file && binding.at < call.at);
  return latest ? declared([latest]) : inferred(declared(near));
}

/** An import read as a value would lose the methods of its name where those are apart, and what it names in another case. */
function importedAs(r: Resolver, found: Declared, want: Want): Value {
  const [only, other] = found.bindings;
  if (only?.kind !== "import" || other) return found;
  const named = r.reference(only.value, placeAt(only.file, only.at), want);
  return named.is === "declared" ? named : found;
}

/** A value of the type that is wanted of a call. `signaturesFor` gives what another call may run. */
function wantedOf(
  r: Resolver,
  { context }: Call,
  file: ParsedFile,
  signaturesFor: (outer: Call) => readonly Signature[],
): Value {
  if (!context || context.within || context.as === "spread") return UNKNOWN;
  if (context.as === "like") return r.value(context.expr, placeAt(file, context.at));
  if (context.as === "argument") {
    const outer = file.calls.get(context.index) as Call;
    const typeIn = (signature: Signature): Value =>
      r.type(parameterFor(signature, outer.args?.[context.position], context.position)?.type, signature.place);
    return union(signaturesFor(outer).map(typeIn));
  }
  if (context.as === "result") {
    const signature = signatureOf(r, file.scopes.get(context.index) as Scope);
    return signature.result === undefined ? UNKNOWN : resultOf(r, signature, undefined);
  }
  const binding = file.bindings.get(context.index) as Binding;
  return r.type(binding.type, placeAt(file, binding.at));
}

/** A member written without its owner, which is the type that is wanted at that place. */
function implicitCallee(r: Resolver, call: Call, file: ParsedFile): Value {
  const signaturesFor = (outer: Call): readonly Signature[] =>
    optionsOf(r.force(calleeOf(r, outer, file))).flatMap((option) => suitableSignatures(r, outer, file, option));
  const wanted = overOptions(wantedOf(r, call, file, signaturesFor), (value) =>
    value.is === "instance" ? { is: "type", scope: value.scope, env: value.env } : value,
  );
  return inferred(memberOf(r, wanted, lastName(call.callee) ?? "", "call", file));
}

function writtenCallee(r: Resolver, call: Call, file: ParsedFile): Value {
  const { callee, constructs } = call;
  const place = placeAt(file, call.at);
  const generic = constructs || call.generic ? unpackAs(callee, "item") : undefined;
  const plain = generic ? generic.of : callee;
  const found = withArity(r, r.reference(plain, place, wantOf(call, file)), generic?.args.length ?? 0);
  const parts = unpack(plain);
  if (!constructs && file.language.traits.extensionFunctions) {
    const suits = (value: Value): boolean => suitableSignatures(r, call, file, r.force(value)).length > 0;
    if (parts.op === "name") return onImplicitReceiver(r, found, call.args ?? [], { name: parts.name, place, suits });
    if (parts.op === "member")
      return orExtension(r, found, { receiverOf: () => r.value(parts.of, place), name: parts.name, place, suits });
  }
  const { separateNames, ignoresCase } = file.language.traits;
  if (found.is === "declared" && (constructs ? ignoresCase : separateNames === "methods"))
    return importedAs(r, found, wantOf(call, file));
  if (found.is === "module") return wholeExport(r, found.file, "call") ?? found;
  if (found.is !== "instance" || (parts.op !== "self" && parts.op !== "super")) return found;
  // Calling `self` or `super` runs a constructor.
  const type = found.super ? viewsOf(r, found)[1] : found;
  return type?.is === "instance" ? { is: "type", scope: type.scope } : (type ?? EXTERNAL);
}

/** What stands before the arguments, as its bindings. */
export function calleeOf(r: Resolver, call: Call, file: ParsedFile): Value {
  return r.memo.get("callee", call, UNKNOWN, () => {
    if (call.macro) return macroOf(r, call, file);
    const isImplicit = call.context && opOf(unpackAs(call.callee, "member")?.of) === "expected";
    const callee = isImplicit ? implicitCallee(r, call, file) : writtenCallee(r, call, file);
    return doubted(callee, isStandIn(callee, call, file));
  });
}

export function constructorsOf(r: Resolver, scope: Scope): readonly Binding[] {
  return r.memo.get<readonly Binding[]>("constructors", scope, [], () => {
    const inside = partsOf(r, scope).flatMap(({ file, index }) =>
      file.membersOf(index).filter(({ constructs }) => constructs),
    );
    // One that is only declared here has its definition among the members of its name.
    return [...new Set(inside.map(({ name }) => name))].flatMap((name) =>
      ownMembers(r, scope, name).filter(({ kind }) => kind === "method"),
    );
  });
}

/** Whether a type's own parameters are one more constructor. An empty list gives way to one that is written out. */
export function hasOwnConstructor(r: Resolver, scope: Scope): boolean {
  const needsNothing = (binding: Binding): boolean =>
    (bodyOf(binding)?.parameters ?? []).every(({ optional, rest }) => optional || rest);
  return (
    scope.parameters !== undefined && (scope.parameters.length > 0 || !constructorsOf(r, scope).some(needsNothing))
  );
}

/** Those that the making of a type runs: its own, or where they are inherited, the nearest ancestor's. */
export function constructorsRunBy(r: Resolver, scope: Scope): readonly Binding[] {
  if (scope.file.language.traits.constructorsApart) return constructorsOf(r, scope);
  const inherited = viewsOf(r, { is: "instance", scope })
    .values()
    .map((view) => (view.is === "instance" ? constructorsOf(r, view.scope) : []));
  return inherited.find((found) => found.length > 0) ?? [];
}

function constructorSignatures(r: Resolver, type: Value & { is: "type" }): Signature[] {
  const typeParameters = typeParametersOf(r, type.scope);
  const bindings = constructorsRunBy(r, type.scope);
  const own = hasOwnConstructor(r, type.scope) ? bindingOf(type.scope) : undefined;
  return (own ? [...bindings, own] : bindings).flatMap((binding) => {
    const scope = bodyOf(binding);
    return scope ? [{ ...signatureOf(r, scope, binding, type.env, type), typeParameters }] : [];
  });
}

export function argumentValue(r: Resolver, call: Call, file: ParsedFile, position: number): Value {
  const argument = call.args?.[position];
  return implicitName(argument, file) === undefined ? r.value(argument, placeAt(file, call.at)) : UNKNOWN;
}

/** Type arguments that read like a subscript, told from one by what stands before them. */
export function subscriptsGeneric(r: Resolver, { callee, at, constructs }: Call, file: ParsedFile): boolean {
  const subscript = constructs ? undefined : unpackAs(callee, "item");
  if (!subscript) return false;
  const { is } = r.value(subscript.of, placeAt(file, at));
  return is === "function" || is === "type";
}

function accessible(all: readonly Signature[], from: ParsedFile): readonly Signature[] {
  const { isAccessible } = from.hooks;
  const kept =
    isAccessible && all.length > 1 ? all.filter(({ binding }) => !binding || isAccessible(binding, from)) : [];
  return kept.length > 0 ? kept : all;
}

/** Type arguments that a call writes out choose among signatures, and settle their type parameters. */
export function offeredBy(r: Resolver, call: Call, file: ParsedFile, callee: Value): readonly Signature[] {
  const all = accessible(callee.is === "type" ? constructorSignatures(r, callee) : signaturesOf(r, callee, file), file);
  if (!call.generic && !subscriptsGeneric(r, call, file))
    return callee.is === "type" ? all : (file.hooks.withoutTypeArguments?.(all) ?? all);
  const types = typesWithin(call.callee).map((type) => r.type(type, placeAt(file, call.at)));
  const exact = all.filter(({ typeParameters }) => typeParameters.length === types.length);
  // The last ones may be left to their defaults.
  const fitting = exact.length > 0 ? exact : all.filter(({ typeParameters }) => typeParameters.length > types.length);
  const settled = fitting.map(({ typeParameters, place, ...signature }) => {
    const { scope } = signature;
    const defaults = scope && file.language.traits.structural ? r.typeArguments(scope, types) : undefined;
    const given = typeParameters.map((name, index) => types[index] ?? defaults?.get(name) ?? UNKNOWN);
    return {
      ...signature,
      typeParameters: typeParameters.filter((_, index) => !isKnown(given[index] ?? UNKNOWN)),
      place: { ...place, env: envOf(typeParameters, given, place.env) },
    };
  });
  return settled.length > 0 ? settled : all;
}

/** An override need not repeat the default values of the method that it replaces. */
function withInheritedDefaults(r: Resolver, signature: Signature): Signature | undefined {
  const { binding, parameters } = signature;
  if (binding?.kind !== "method" || binding.static) return undefined;
  const bases = overriddenBy(r, binding);
  const hasDefault = (position: number): boolean =>
    bases.some((base) => bodyOf(base)?.parameters?.[position]?.optional);
  if (!parameters.some((_, position) => hasDefault(position))) return undefined;
  return {
    ...signature,
    parameters: parameters.map((each, position) => (hasDefault(position) ? { ...each, optional: true } : each)),
  };
}

/** The signatures of a forced value that suit a call's arguments. */
export function suitableSignatures(r: Resolver, call: Call, file: ParsedFile, callee: Value): readonly Signature[] {
  const values: Value[] = [];
  const valueAt = (position: number): Value => (values[position] ??= argumentValue(r, call, file, position));
  const among = (signatures: readonly Signature[]): readonly Signature[] =>
    chooseSignatures(r, signatures, call.args ?? [], valueAt, file);
  const offered = offeredBy(r, call, file, callee);
  const suitable = among(offered);
  if (!file.language.traits.overloads || suitable.length === 1) return suitable;
  if (suitable.length > 0) return chooseBySpelling(r, suitable, call, file);
  const inheriting = offered.flatMap((signature) => withInheritedDefaults(r, signature) ?? []);
  return inheriting.length > 0 ? among(inheriting) : suitable;
}

/** The constructor that a class has while none is written, in its header or its body. A struct keeps it. */
function isImplied({ binding, parameters }: Signature): boolean {
  return binding?.kind === "class" && parameters.length === 0 && !nodeOf(binding)?.definition?.signature.includes("(");
}

/** Whether a call runs this constructor, and neither that nor another takes so many arguments. */
export function isUnfit(r: Resolver, call: Call, file: ParsedFile, constructor: Binding): boolean {
  const args = call.args ?? [];
  // Keywords may make one argument together, and a block none.
  if (args.some((each) => opOf(each) === "named" || opOf(each) === "scope")) return false;
  // Among overloads, what took arguments before is still there, as a copy constructor or that of a record is.
  if (file.language.traits.overloads && args.length > 0) return false;
  const offered = optionsOf(r.force(calleeOf(r, call, file))).flatMap((option) => offeredBy(r, call, file, option));
  return (
    offered.some(({ binding }) => binding === constructor) &&
    !offered.some((each) => !isImplied(each) && takes(each, args))
  );
}

/** The signatures that suit a call equally well, or else the first that is offered. */
function tiedSignatures(r: Resolver, call: Call, file: ParsedFile, callee: Value): readonly Signature[] {
  const all = offeredBy(r, call, file, callee);
  const suitable = all.length > 1 ? suitableSignatures(r, call, file, callee) : all;
  return suitable.length > 0 ? suitable : all.slice(0, 1);
}

/** The signature to take a call's types from. */
export function signatureFor(r: Resolver, call: Call, file: ParsedFile, callee: Value): Signature | undefined {
  return tiedSignatures(r, call, file, callee)[0];
}

/** Code outside the project can only give back a project's value that it was handed. */
function outsideResult(r: Resolver, call: Call, file: ParsedFile, callee: External): Value {
  const { builtins } = file.language;
  const name = callee.args ? undefined : callee.name;
  const type = listedType(file.language, name);
  // A member that is only named like another name for a type makes no value of it, as with `Assert.Single(rows)`.
  const isNamesake = callee.parent !== undefined && typeof type?.alias === "string" && type.parameters.length === 0;
  if (name !== undefined && (call.constructs || (type && !isNamesake) || builtins.final.includes(name)))
    return { is: "external", name, args: [] };
  if (callee.unproven || (name !== undefined && callee.parent === undefined && builtins.globals.includes(name)))
    return UNKNOWN;
  if (file.hooks.sendsSelf?.(call)) return UNKNOWN;
  const receiver = unpackAs(call.callee, "member")?.of ?? null;
  const place = placeAt(file, call.at);
  const values = [receiver, ...(call.args ?? [])].map((expr) => r.value(expr, place));
  const types = call.generic ? typesWithin(call.callee).map((type) => r.type(type, place)) : [];
  if ([...values, ...types].some(holdsProjectValue)) return UNKNOWN;
  return callee.carries || values.some((value) => value.is === "external" && value.carries) ? CARRIER : EXTERNAL;
}

/** Whatever `value` is, and whichever method runs, `value.toString()` gives a string. */
function universalResult(r: Resolver, { callee }: Call, file: ParsedFile): Value {
  const name = unpackAs(callee, "member")?.name ?? "";
  const isUniversal = file.language.builtins.universal.includes(name);
  const method = isUniversal ? builtinMember(r, { is: "external", name: "_" }, name, file, UNKNOWN) : undefined;
  const [signature] = method?.is === "function" ? method.signatures : [];
  return signature ? resultOf(r, signature, undefined) : UNKNOWN;
}

/** Whether tied overloads give different built-in types. Taking the first would rule out the call that it is handed to. */
function hasOpenResult({ result }: Signature, rivals: readonly Signature[], file: ParsedFile): boolean {
  const { traits, builtins } = file.language;
  if (!traits.overloads || !builtins.final.includes(lastName(result) ?? "")) return false;
  return rivals.some((other) => !Bun.deepEquals(other.result, result));
}

/** Where types are structural, the first of some tied overloads is only the likeliest, and another may give another type. */
function mayGiveOther({ result, binding }: Signature, rivals: readonly Signature[], file: ParsedFile): boolean {
  if (!file.language.traits.structural || !binding?.signature) return false;
  const nameOf = (type: Signature["result"]): string | undefined => lastName(unpackAs(type, "item")?.of ?? type);
  return rivals.some((other) => nameOf(other.result) !== nameOf(result));
}

function applied(r: Resolver, call: Call, file: ParsedFile, callee: Value): Value {
  const args = call.args ?? [];
  const valueAt = (position: number): Value => argumentValue(r, call, file, position);
  if (callee.is === "module")
    return overOptions(r.force(wholeExport(r, callee.file, "call") ?? UNKNOWN), (whole) =>
      whole.is === "module" ? UNKNOWN : applied(r, call, file, whole),
    );
  if (callee.is === "type") {
    if (file.hooks.replacesInstances?.(r, callee.scope)) return UNKNOWN;
    const constructor = typeParametersOf(r, callee.scope).length > 0 ? signatureFor(r, call, file, callee) : undefined;
    const env = callee.env ?? (constructor && inferEnv(r, constructor, args, valueAt));
    return { is: "instance", scope: callee.scope, env: env?.size ? env : undefined, exact: call.constructs };
  }
  const [signature, ...rivals] = tiedSignatures(r, call, file, callee);
  if (!signature)
    return callee.is === "external" ? outsideResult(r, call, file, callee) : universalResult(r, call, file);
  if (call.constructs && signature.scope) return { is: "instance", scope: signature.scope };
  if (hasOpenResult(signature, rivals, file)) return UNKNOWN;
  if (isUndecided(signature, rivals, args, valueAt))
    return commonBase(
      r,
      [signature, ...rivals].map((each) => resultOf(r, each, each.place.env)),
    );
  const generic = [signature.result, ...castsOf(signature)].some((type) => mentions(type, signature.typeParameters));
  const result = resultOf(r, signature, generic ? inferEnv(r, signature, args, valueAt) : signature.place.env);
  return derived(result, { partial: mayGiveOther(signature, rivals, file) });
}

export function callResult(r: Resolver, call: Call, file: ParsedFile): Value {
  return r.memo.get("result", call, UNKNOWN, () => {
    const scope = call.scope === undefined ? undefined : file.scopes.get(call.scope);
    if (scope) return { is: "instance", scope, inferred: true };
    const written = call.constructs && opOf(call.callee) === "item" && r.type(call.callee, placeAt(file, call.at));
    // A variable that holds a class is no name of a type.
    if (written && (written.is === "instance" || r.force(calleeOf(r, call, file)).is !== "type"))
      return inferred(written);
    return inferred(
      file.hooks.result?.(r, call, file) ??
        overOptions(r.force(calleeOf(r, call, file)), (callee) => applied(r, call, file, callee)),
    );
  });
}
