/** What can be called, which parameter an argument fills, and what a call gives. */
import { listedType, ownValue } from "../languages/registry.ts";
import { indexIn, isTrailing, opOf, typesWithin, unpack, unpackAs, type Expr } from "../model/expr.ts";
import type { Parameter } from "../model/facts.ts";
import { alternativesOf, typeParametersOf, viewsOf } from "./hierarchy.ts";
import { builtinMember, builtinType, memberOf, projectMember } from "./members.ts";
import { overriddenBy } from "./overrides.ts";
import { bindingOf, bodyOf, type Binding, type ParsedFile, type Scope } from "./parsed-file.ts";
import type { Resolver } from "./resolver.ts";
import {
  CARRIER,
  derived,
  EXTERNAL,
  inferred,
  isKnown,
  optionsOf,
  overOptions,
  placeAt,
  union,
  UNKNOWN,
  type Env,
  type Place,
  type Signature,
  type Value,
} from "./values.ts";

export function signatureOf(r: Resolver, scope: Scope, binding?: Binding, env?: Env, receiver?: Value): Signature {
  const parameters = scope.parameters ?? [];
  // Called on the type itself, an instance method is given its receiver as an argument.
  const bound =
    scope.receiver && receiver !== undefined && (receiver.is !== "type" || binding?.static || binding?.constructs);
  const typeParameters = typeParametersOf(r, scope).filter(
    (name) => scope.typeParameters !== undefined || !env?.has(name),
  );
  const self = receiver?.is === "type" ? ({ is: "instance", scope: receiver.scope } satisfies Value) : receiver;
  const variable = bound && parameters[0]?.type;
  const own = typeof variable === "string" && self ? new Map(env).set(variable, self) : env;
  return {
    parameters: bound ? parameters.slice(1) : parameters,
    result: scope.result,
    typeParameters: typeParameters.filter((name) => name !== variable),
    // A primary constructor sees the types that are nested in its own.
    place: { scope, at: scope.start, header: scope.kind !== "type", env: own, self },
    scope,
    binding,
  };
}

/** Called on a value, an extension function takes that as its receiver, which `env` has been worked out from. */
export function extensionSignature(scope: Scope, binding: Binding, env: Env | undefined, onValue = false): Signature {
  return {
    parameters: (scope.parameters ?? []).slice(onValue && scope.receiver ? 1 : 0),
    result: scope.result,
    typeParameters: scope.typeParameters ?? [],
    place: { scope, at: scope.start, header: true, env },
    scope,
    binding,
  };
}

function signaturesIn(value: Value | undefined): readonly Signature[] {
  return value ? optionsOf(value).flatMap((option) => (option.is === "function" ? option.signatures : [])) : [];
}

function signaturesOfView(r: Resolver, view: Value, from: ParsedFile, asTarget: boolean): readonly Signature[] {
  if (view.is === "external") {
    const { values } = from.language.builtins;
    const listed = view.args
      ? undefined
      : (ownValue(values, `${view.parent}.${view.name}`) ?? ownValue(values, view.name ?? ""));
    return signaturesIn(
      listed === undefined ? builtinMember(r, view, view.args ? "()" : "new", from) : builtinType(r, listed, from),
    );
  }
  if (view.is !== "instance") return signaturesIn(view);
  const member = projectMember(r, view, view, from.language.specialMembers.call ?? "()", "value");
  if (member) return signaturesIn(r.force(member));
  // A function can stand in for an interface that leaves just one method to be written.
  const [only, other] =
    asTarget && !from.language.traits.delegates && bindingOf(view.scope)?.kind === "interface"
      ? view.scope.file
          .membersOf(view.scope.index)
          .filter(({ abstract, name }) => abstract && !from.language.builtins.universal.includes(name))
      : [];
  const scope = only && !other ? bodyOf(only) : undefined;
  return scope ? [signatureOf(r, scope, only, view.env, view)] : [];
}

/** With `asTarget`, the value is a type that a function is being passed as. */
export function signaturesOf(r: Resolver, value: Value, from: ParsedFile, asTarget = false): readonly Signature[] {
  if (value.is === "function") return value.signatures;
  return (
    viewsOf(r, value)
      .values()
      .map((view) => signaturesOfView(r, view, from, asTarget))
      .find((found) => found.length > 0) ?? []
  );
}

/** The parameter that an argument fills. */
export function parameterFor(
  { parameters, place }: Signature,
  argument: Expr | undefined,
  position: number,
): Parameter | undefined {
  const named = unpackAs(argument, "named");
  const isFunction = (parameter: Parameter | undefined): boolean => opOf(parameter?.type) === "function";
  // The table of built-ins names no parameters.
  if (place.builtin && opOf(named?.value) === "scope") return parameters.find(isFunction);
  if (named) return parameters.find(({ name, label = name }) => label === named.name);
  if (isTrailing(argument)) return parameters.at(-1);
  const isWrittenInPlace = opOf(argument) === "scope";
  if (isWrittenInPlace && parameters.some(({ label }) => label)) {
    // A function that follows labelled arguments goes without its label.
    const functions = parameters.slice(position).filter(isFunction);
    return functions.find(({ optional }) => !optional) ?? functions.at(-1) ?? parameters.at(-1);
  }
  // A function that is written after the arguments passes over parameters that may be left out.
  const [own, last] = [parameters[position], parameters.at(-1)];
  const passesOver = isWrittenInPlace && (own?.optional || own?.rest) && !last?.optional;
  if (passesOver && isFunction(last) && !isFunction(own)) return last;
  const rest = parameters.findIndex((parameter) => parameter.rest);
  if (rest < 0 || position < rest) return parameters[position];
  return { type: restItem(parameters[rest]?.type, position - rest, place.scope.file), rest: true };
}

/** What a rest parameter wants of one argument. Where types are structural, its own may be any list or tuple. */
function restItem(type: Expr | undefined, position: number, { language }: ParsedFile): Expr | undefined {
  const list = unpackAs(type, "list");
  if (list) return list.items[0];
  if (!type || !language.traits.structural) return type;
  const generic = unpackAs(type, "item");
  if (generic && generic.of === language.builtins.list) return generic.args[0];
  return ["indexed", type, ["builtin", "number", String(position)]];
}

/** Whether a method's expression is its receiver, or a new instance of the type that it was called on. */
function givesReceiver(scope: Scope, expr: Expr): boolean {
  const name = scope.receiver ? scope.parameters?.[0]?.name : undefined;
  const [binding, reassigned] = name === undefined ? [] : scope.file.named(scope.index, name);
  if (!binding || reassigned) return false;
  return name === (bindingOf(scope)?.static ? scope.file.calls.get(indexIn(expr, "call"))?.callee : expr);
}

/** What a function without a written type returns, if all of that ends in a cast, which is as good as one. */
export function castsOf({ scope }: Signature): Expr[] {
  const returned = scope?.returns?.map(({ expr }) => expr) ?? [];
  return returned.every((expr) => opOf(expr) === "instance") ? returned : [];
}

function inheritedResult(r: Resolver, { binding, place }: Signature): Value | undefined {
  if (!binding?.file.language.traits.inheritsResults) return undefined;
  const givenBy = (base: Binding): Value =>
    resultOf(r, signatureOf(r, bodyOf(base) as Scope, base, undefined, place.self), undefined);
  const declaring = overriddenBy(r, binding).find((base) => bodyOf(base)?.result !== undefined);
  const result = declaring && givenBy(declaring);
  return result && isKnown(result) ? result : undefined;
}

/** What a function gives, going by its written type, else by what it returns. */
export function resultOf(r: Resolver, signature: Signature, env: Env | undefined): Value {
  const { result, place, scope } = signature;
  if (result !== undefined) return r.type(result, env === place.env ? place : { ...place, env });
  const inherited = inheritedResult(r, signature);
  if (inherited) return inherited;
  const returns = scope?.returns;
  if (!scope || !returns) return UNKNOWN;
  if (env && castsOf(signature).length > 0)
    return r.memo.unfold(UNKNOWN, () =>
      inferred(union(returns.map(({ expr, at }) => r.value(expr, { ...placeAt(scope.file, at), env })))),
    );
  if (place.self?.is === "instance" && returns.every(({ expr }) => givesReceiver(scope, expr)))
    return inferred({ ...place.self, super: undefined });
  return r.memo.get("returns", scope, UNKNOWN, () =>
    inferred(union(returns.map(({ expr, at }) => r.value(expr, placeAt(scope.file, at))))),
  );
}

export function mentions(expr: Expr | undefined, names: readonly string[]): boolean {
  const parts = unpack(expr);
  if (parts.op === "name") return names.includes(parts.name);
  if (parts.op === "member" || parts.op === "scope") return parts.op === "scope";
  const inner = "of" in parts ? parts.of : "value" in parts ? parts.value : null;
  return (inner !== null && mentions(inner, names)) || typesWithin(expr).some((part) => mentions(part, names));
}

function signaturesOfMember(r: Resolver, of: Value, name: string, from: ParsedFile): readonly Signature[] {
  const member = r.force(memberOf(r, of, name, "call", from));
  return member.is === "function" ? member.signatures : [];
}

/** A reference to a method is a function even when the method is out of sight or overloaded. */
export function methodValue(r: Resolver, of: Value, name: string, place: Place): Value {
  const found = signaturesOfMember(r, of, name, place.scope.file);
  const unknown: Signature = { parameters: [], result: undefined, typeParameters: [], place };
  return { is: "function", signatures: found.length === 1 ? found : [unknown] };
}

/** What a method gives, or the value itself when the method is out of sight. */
export function resultThrough(r: Resolver, value: Value, name: string, from: ParsedFile): Value {
  return overOptions(value, (of) => {
    const [signature] = signaturesOfMember(r, of, name, from);
    return signature ? resultOf(r, signature, signature.place.env) : of;
  });
}

/** What a subscript gives (`[]`) or a loop yields (`*`). */
export function elementOf(r: Resolver, value: Value, how: "[]" | "*", from: ParsedFile): Value {
  const { specialMembers, traits } = from.language;
  const name = how === "[]" ? specialMembers.item : specialMembers.each;
  const ofView = (view: Value): Value | undefined => {
    if (view.is === "tuple") return union(view.of);
    if (view.is === "external" && !view.args) return view.unproven ? undefined : view.carries ? CARRIER : EXTERNAL;
    if (view.is === "external") {
      const own = builtinMember(r, view, how, from);
      const held = own ? undefined : builtinMember(r, view, "->", from);
      return held ? r.memo.unfold(UNKNOWN, () => elementOf(r, held, how, from)) : own;
    }
    const member = view.is === "instance" && name ? projectMember(r, view, view, name, "call") : undefined;
    const [signature] = member ? signaturesOf(r, r.force(member), from) : [];
    const result = signature && resultOf(r, signature, signature.place.env);
    if (how === "[]") return result;
    // A bare `Traversable` leaves the word to a base, such as `IteratorAggregate<Row>`.
    const each = result?.is === "external" ? ofView(result) : undefined;
    return each && isKnown(each) ? each : undefined;
  };
  const asPointer = (option: Value): Value =>
    traits.pointers && option.is === "instance" && how === "[]" ? option : UNKNOWN;
  const alternatives = alternativesOf(r, value);
  return overOptions(
    alternatives.length > 1 ? union(alternatives) : value,
    (option) => viewsOf(r, option).values().map(ofView).find(Boolean) ?? asPointer(option),
  );
}

/**
 * Where types do not bind, a collection that has a name can be given other items than its first, in more ways than can be
 * followed. Where types are structural, literals are spared: they are the keys and shapes that other types are made of.
 */
export function withOpenItems(value: Value, { language }: ParsedFile): Value {
  const { traits } = language;
  if (!traits.dynamic) return value;
  const isOpen = (item: Value): boolean =>
    item.inferred === true &&
    (!traits.structural || ((item.is === "instance" || item.is === "type") && item.scope.kind === "type"));
  return overOptions(value, (of) =>
    of.is === "external" && of.args && listedType(language, of.name)?.members["*"] !== undefined
      ? { ...of, args: of.args.map((item) => derived(item, { partial: optionsOf(item).some(isOpen) })) }
      : of,
  );
}
