/** What a function or an object that is written in place learns from the type that is wanted there. */
import { indexIn, withoutName } from "../model/expr.ts";
import type { Call, ValueContext } from "../model/facts.ts";
import { argumentValue, calleeOf, offeredBy, signatureFor, suitableSignatures } from "./calls.ts";
import { alternativesOf, viewsOf } from "./hierarchy.ts";
import { inferEnv } from "./inference.ts";
import { builtinMember } from "./members.ts";
import { scopeOf, type Binding, type ParsedFile, type Scope } from "./parsed-file.ts";
import type { Resolver } from "./resolver.ts";
import { elementOf, parameterFor, resultOf, signatureOf, signaturesOf } from "./signatures.ts";
import {
  areToldApart,
  hidesNothing,
  indexSignatureOf,
  isDeclared,
  isInSight,
  memberAmong,
  tagsOf,
} from "./structural-types.ts";
import {
  derived,
  inferred,
  isKnown,
  optionsOf,
  placeAt,
  union,
  UNKNOWN,
  type Signature,
  type Value,
} from "./values.ts";

type Argument = ValueContext & { as: "argument" };

/** A function takes its types from one signature. An object may be meant for any that suits the call. */
function signaturesFor(
  r: Resolver,
  call: Call,
  file: ParsedFile,
  callee: Value,
  isFunction: boolean,
): readonly Signature[] {
  const typed = call.constructs && callee.is === "type" ? r.type(call.callee, placeAt(file, call.at)) : undefined;
  const called: Value =
    typed?.is === "instance" && typed.env ? { is: "type", scope: typed.scope, env: typed.env } : callee;
  if (isFunction) return [signatureFor(r, call, file, called) ?? []].flat();
  const all = offeredBy(r, call, file, called);
  const suitable = all.length > 1 ? suitableSignatures(r, call, file, called) : [];
  return suitable.length > 0 ? suitable : all;
}

export function expectedArgument(r: Resolver, { index, position }: Argument, file: ParsedFile): Value {
  const call = file.calls.get(index) as Call;
  const args = call.args ?? [];
  const kindAt = (place: number): Scope["kind"] | undefined =>
    file.scopes.get(indexIn(withoutName(args[place]), "scope"))?.kind;
  const isFunction = kindAt(position) === "function";
  // What is written in place may itself be waiting for this answer.
  const isSettled = (place: number): boolean =>
    place !== position &&
    (kindAt(place) === undefined || (kindAt(place) === "object" && (isFunction || place < position)));
  const valueAt = (place: number): Value | undefined =>
    isSettled(place) ? argumentValue(r, call, file, place) : undefined;
  const wanted = (): Value => r.memo.get("expected", call, UNKNOWN, () => expectedAt(r, call.context, file));
  const typeIn = (signature: Signature): Value => {
    const env = inferEnv(r, signature, args, valueAt, wanted);
    return r.type(parameterFor(signature, args[position], position)?.type, { ...signature.place, env });
  };
  const named = calleeOf(r, call, file);
  if (named.is === "declared" && named.doubtful) return UNKNOWN;
  const callees = r.force(named);
  const types = (isFunction ? [callees] : alternativesOf(r, callees)).map((callee) => {
    const type =
      file.hooks.expectedArgument?.(r, call, callee, file) ??
      union(signaturesFor(r, call, file, callee, isFunction).map(typeIn));
    return derived(type, { partial: callee.partial });
  });
  return union(types);
}

function expectedResult(r: Resolver, scope: Scope): Value {
  const [wanted] =
    scope.result === undefined
      ? signaturesOf(r, expectedFunction(r, scope), scope.file, true)
      : [signatureOf(r, scope)];
  return wanted?.result === undefined ? UNKNOWN : resultOf(r, wanted, wanted.place.env);
}

function expectedOfWhole(r: Resolver, context: ValueContext, file: ParsedFile): Value {
  switch (context.as) {
    case "argument":
      return expectedArgument(r, context, file);
    case "like":
      return r.value(context.expr, placeAt(file, context.at));
    case "result":
      return expectedResult(r, file.scopes.get(context.index) as Scope);
    case "spread":
      return union(objectTypesFor(r, file.scopes.get(context.index) as Scope));
    case "binding": {
      const binding = file.bindings.get(context.index) as Binding;
      return binding.type === undefined ? expectedValue(r, binding) : r.type(binding.type, placeAt(file, binding.at));
    }
  }
}

/** The options of a wanted type. A wrapper such as a promise is given what it holds. */
function choicesIn(r: Resolver, type: Value, from: ParsedFile): Value[] {
  return alternativesOf(r, type).flatMap((option) => {
    const held = option.is === "external" ? builtinMember(r, option, "->", from) : undefined;
    return held ? alternativesOf(r, derived(held, option)) : [option];
  });
}

function expectedItem(r: Resolver, list: Value, place: number, from: ParsedFile): Value {
  const items = choicesIn(r, list, from).flatMap((option) => {
    const item = option.is === "tuple" ? (option.of[place] ?? UNKNOWN) : elementOf(r, option, "*", from);
    const isList = isKnown(item) || !isInSight(r, option, from) || (option.is === "external" && option.args?.length);
    return isList ? [{ ...derived(item, option), bound: item.bound || option.bound }] : [];
  });
  return union(items);
}

function expectedAt(r: Resolver, context: ValueContext | undefined, file: ParsedFile): Value {
  if (!context) return UNKNOWN;
  const whole = expectedOfWhole(r, context, file);
  return (context.within ?? []).reduce((list, place) => expectedItem(r, list, place, file), whole);
}

/** The type that is wanted where a function or an object is written. */
export function expectedType(r: Resolver, scope: Scope): Value {
  return scope.context
    ? r.memo.get("expected", scope, UNKNOWN, () => expectedAt(r, scope.context, scope.file))
    : UNKNOWN;
}

/** The types that an object literal may be written for: of those wanted, the ones that its own literals do not rule out. */
function objectTypesFor(r: Resolver, scope: Scope): readonly Value[] {
  return r.memo.get<readonly Value[]>("object types", scope, [UNKNOWN], () => {
    const { file } = scope;
    const isObject = (type: Value): boolean =>
      type.partial === true ||
      (type.is !== "nothing" && !(type.is === "external" && file.language.builtins.final.includes(type.name ?? "")));
    const all = choicesIn(r, expectedType(r, scope), file)
      // A literal that is assigned to a name without a type is among that name's values.
      .map((type) => (type.is === "instance" && type.scope === scope ? UNKNOWN : type))
      .flatMap((type) => distributed(r, type))
      .filter(isObject);
    const tags = tagsOf({ is: "instance", scope });
    const fitting = all.length > 1 ? all.filter((type) => !areToldApart(r, type, tags, file)) : all;
    return fitting.length > 0 ? fitting : all;
  });
}

/** `(A | B) & C` as `A & C` and `B & C`. Only the first such union is taken apart. */
function distributed(r: Resolver, type: Value): Value[] {
  if (type.is !== "intersection") return [type];
  const parts = type.of.map((part) => alternativesOf(r, part));
  const place = parts.findIndex((options) => options.length > 1);
  return parts[place]?.map((option) => ({ ...type, of: type.of.with(place, option) })) ?? [type];
}

export interface ExpectedMember {
  member: Value;
  /** The type is only the bound of a type parameter, which the literal itself goes on to stand for. */
  bound: boolean;
  /** The key may also be meant for a member that could not be worked out. */
  open: boolean;
}

/** The member that a key of an object literal gives a value to. */
export function expectedMember(r: Resolver, key: Binding): ExpectedMember {
  const { file, name } = key;
  const types = objectTypesFor(r, scopeOf(key) as Scope);
  const member = memberAmong(r, types, name, "value", file);
  const bound = types.some((type) => type.bound);
  if (isDeclared(member)) return { member, bound, open: optionsOf(member).some(({ partial }) => partial) };
  // A key that the type has no room for may be meant for another, further on.
  const takesAnyKey = (type: Value): boolean =>
    viewsOf(r, type).some((view) => view.is === "external" || indexSignatureOf(r, view));
  return {
    member,
    bound,
    open: bound || !types.some(takesAnyKey) || !types.every((type) => hidesNothing(r, type, name, file)),
  };
}

/** A key takes the place of what is spread beside it only where neither a wanted type nor a callee says what it is. */
export function replacesSpread(r: Resolver, key: Binding): boolean {
  return scopeOf(key)?.context?.as !== "argument" && expectedMember(r, key).open;
}

/** The type that is wanted for a binding without one of its own. */
function expectedValue(r: Resolver, binding: Binding): Value {
  if (scopeOf(binding)?.kind !== "object") return UNKNOWN;
  const { member, bound } = expectedMember(r, binding);
  return { ...r.force(member), bound };
}

/** A method of an object literal stands where its key does. */
function expectedFunction(r: Resolver, scope: Scope): Value {
  const method = scope.context ? undefined : scope.file.bindings.get(scope.binding);
  return method ? r.memo.get("expected", scope, UNKNOWN, () => expectedValue(r, method)) : expectedType(r, scope);
}

/** The type of a parameter that has none written, from where its function stands. */
export function contextualParameter(r: Resolver, binding: Binding): Value {
  const scope = scopeOf(binding);
  if (!scope || binding.position === undefined) return UNKNOWN;
  const [signature] = signaturesOf(r, expectedFunction(r, scope), binding.file, true);
  return signature ? inferred(r.type(parameterFor(signature, null, binding.position)?.type, signature.place)) : UNKNOWN;
}
