/** What can be called, and what its type parameters stand for in one call. */
import { entryOf } from "../languages/registry.ts";
import { indexIn, opOf, typesWithin, unpack, unpackAs, type Expr } from "../model/expr.ts";
import type { Parameter } from "../model/facts.ts";
import { typeParametersOf, viewsOf } from "./hierarchy.ts";
import { builtinMember, builtinType, memberOf, projectMember } from "./members.ts";
import type { Resolver } from "./resolver.ts";
import { bodyOf, declOf, type Body, type Decl, type Unit } from "./unit.ts";
import {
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

export function signatureOf(r: Resolver, body: Body, decl?: Decl, env?: Env, receiver?: Value): Signature {
  const parameters = body.parameters ?? [];
  // Called on the type itself, an instance method is given its receiver as an argument.
  const bound = body.receiver && receiver !== undefined && (receiver.is !== "type" || decl?.static || decl?.constructs);
  const typeParameters = typeParametersOf(r, body).filter(
    (name) => body.typeParameters !== undefined || !env?.has(name),
  );
  const self = receiver?.is === "type" ? ({ is: "instance", body: receiver.body } satisfies Value) : receiver;
  const variable = bound && parameters[0]?.type;
  const own = typeof variable === "string" && self ? new Map(env).set(variable, self) : env;
  return {
    parameters: bound ? parameters.slice(1) : parameters,
    result: body.result,
    typeParameters: typeParameters.filter((name) => name !== variable),
    place: { body, at: body.start, header: true, env: own, self },
    body,
    decl,
  };
}

/** Called on a value, an extension function takes that as its receiver, which `env` has been worked out from. */
export function extensionSignature(body: Body, decl: Decl, env: Env | undefined, onValue = false): Signature {
  return {
    parameters: (body.parameters ?? []).slice(onValue && body.receiver ? 1 : 0),
    result: body.result,
    typeParameters: body.typeParameters ?? [],
    place: { body, at: body.start, header: true, env },
    body,
    decl,
  };
}

function signaturesIn(value: Value | undefined): readonly Signature[] {
  return value ? optionsOf(value).flatMap((option) => (option.is === "function" ? option.signatures : [])) : [];
}

function signaturesOfView(r: Resolver, view: Value, from: Unit, asTarget: boolean): readonly Signature[] {
  if (view.is === "external") {
    const { values } = from.language.builtins;
    const listed = view.args
      ? undefined
      : (entryOf(values, `${view.parent}.${view.name}`) ?? entryOf(values, view.name ?? ""));
    return signaturesIn(
      listed === undefined ? builtinMember(r, view, view.args ? "()" : "new", from) : builtinType(r, listed, from),
    );
  }
  if (view.is !== "instance") return signaturesIn(view);
  const member = projectMember(r, view, view, from.language.specialMembers.call ?? "()", "value");
  if (member) return signaturesIn(r.force(member));
  // A function can stand in for an interface that leaves just one method to be written.
  const [only, other] =
    asTarget && declOf(view.body)?.kind === "interface"
      ? view.body.unit.membersOf(view.body.index).filter((decl) => decl.abstract)
      : [];
  const body = only && !other ? bodyOf(only) : undefined;
  return body ? [signatureOf(r, body, only, view.env, view)] : [];
}

/** With `asTarget`, the value is a type that a function is being passed as. */
export function signaturesOf(r: Resolver, value: Value, from: Unit, asTarget = false): readonly Signature[] {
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
  { parameters }: Signature,
  argument: Expr | undefined,
  position: number,
): Parameter | undefined {
  const named = unpackAs(argument, "named");
  if (named) return parameters.find(({ name, label = name }) => label === named.name);
  const isWrittenInPlace = opOf(argument) === "scope";
  const isFunction = (parameter: Parameter | undefined): boolean => opOf(parameter?.type) === "function";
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
  const { type } = parameters[rest] ?? {};
  const list = unpackAs(type, "list");
  return { type: list ? list.items[0] : type, rest: true };
}

/** Whether a method's expression is its receiver, or a new instance of the type that it was called on. */
function givesReceiver(body: Body, expr: Expr): boolean {
  const name = body.receiver ? body.parameters?.[0]?.name : undefined;
  const [binding, reassigned] = name === undefined ? [] : body.unit.named(body.index, name);
  if (!binding || reassigned) return false;
  return name === (declOf(body)?.static ? body.unit.facts.calls[indexIn(expr, "call") ?? -1]?.callee : expr);
}

/** What a function gives, going by its written type, else by what it returns. */
export function resultOf(r: Resolver, signature: Signature, env: Env | undefined): Value {
  const { result, place, body } = signature;
  if (result !== undefined) return r.type(result, env === place.env ? place : { ...place, env });
  const returns = body?.returns;
  if (!body || !returns) return UNKNOWN;
  if (place.self?.is === "instance" && returns.every(({ expr }) => givesReceiver(body, expr)))
    return inferred({ ...place.self, super: undefined });
  return r.memo.get("returns", body, UNKNOWN, () =>
    inferred(union(returns.map(({ expr, at }) => r.value(expr, placeAt(body.unit, at))))),
  );
}

export function mentions(expr: Expr | undefined, names: readonly string[]): boolean {
  const parts = unpack(expr);
  if (parts.op === "name") return names.includes(parts.name);
  if (parts.op === "member" || parts.op === "scope") return parts.op === "scope";
  const inner = "of" in parts ? parts.of : "value" in parts ? parts.value : null;
  return (inner !== null && mentions(inner, names)) || typesWithin(expr).some((part) => mentions(part, names));
}

/** Works out type parameters by laying a written type over a value. */
class Inference {
  readonly env: Map<string, Value>;
  readonly #r: Resolver;
  readonly #signature: Signature;

  constructor(r: Resolver, signature: Signature) {
    this.#r = r;
    this.#signature = signature;
    this.env = new Map(signature.place.env);
    // A method's type parameters hide those of its type; an extension function's are known from its receiver.
    if (signature.body?.extended === undefined) for (const name of signature.typeParameters) this.env.delete(name);
  }

  #matchArguments(head: Value, patterns: readonly Expr[], value: Value): void {
    const r = this.#r;
    const { unit } = this.#signature.place.body;
    const views = viewsOf(r, value);
    const matchAll = (values: readonly (Value | undefined)[]): void =>
      patterns.forEach((pattern, index) => this.match(pattern, values[index] ?? UNKNOWN));
    if (head.is === "instance") {
      const view = views.find((each) => each.is === "instance" && each.body === head.body);
      if (view?.is === "instance") return matchAll(typeParametersOf(r, head.body).map((name) => view.env?.get(name)));
    }
    const type = views.find((each) => each.is === "type");
    if (type?.is === "type" && head.is === "external") return matchAll([{ is: "instance", body: type.body }]);
    const outside =
      head.is === "external" ? views.find((each) => each.is === "external" && each.args?.length) : undefined;
    if (outside?.is === "external") return matchAll(outside.args ?? []);
    // A function passed as a generic interface: compare what each gives.
    const [given] = value.is === "function" ? value.signatures : [];
    const names =
      head.is === "instance"
        ? typeParametersOf(r, head.body)
        : head.is === "external"
          ? entryOf(unit.language.builtins.types, head.name ?? "")?.parameters
          : [];
    const result = given && signaturesOf(r, head, unit, true)[0]?.result;
    if (typeof result === "string" && given)
      this.match(patterns[names?.indexOf(result) ?? -1] ?? null, resultOf(r, given, given.place.env));
  }

  match(pattern: Expr | undefined, value: Value): void {
    const { typeParameters, place } = this.#signature;
    if (
      !pattern ||
      !isKnown(value) ||
      !mentions(
        pattern,
        typeParameters.filter((name) => !this.env.has(name)),
      )
    )
      return;
    const parts = unpack(pattern);
    if (parts.op === "name") this.env.set(parts.name, value.is === "instance" ? { ...value, exact: false } : value);
    else if (parts.op === "union") for (const option of parts.items.toReversed()) this.match(option, value);
    else if (parts.op === "list") this.#matchArguments({ is: "external" }, [parts.items[0] ?? null], value);
    else if (parts.op === "item") {
      const head = this.#r.force(this.#r.reference(parts.of, place, "type"));
      const wrapper =
        head.is === "external" &&
        typeof entryOf(place.body.unit.language.builtins.types, head.name ?? "")?.alias === "string";
      if (wrapper) return this.match(parts.args[0], value);
      this.#matchArguments(
        head.is === "type"
          ? { is: "instance", body: head.body }
          : { ...head, ...(head.is === "external" && { args: [] }) },
        parts.args,
        value,
      );
    } else if (parts.op === "function" && mentions(parts.result, typeParameters)) {
      const [given] = signaturesOf(this.#r, value, place.body.unit);
      if (value.is === "type") this.match(parts.result, { is: "instance", body: value.body });
      else if (given) this.match(parts.result, resultOf(this.#r, given, given.place.env));
    }
  }
}

/** What an extension function's type parameters stand for on one receiver. */
export function receiverEnv(r: Resolver, signature: Signature, receiver: Value): Env {
  const inference = new Inference(r, signature);
  inference.match(signature.body?.extended, receiver);
  return inference.env;
}

/** `valueAt` gives an argument's value, or `undefined` for one that must not be looked at. */
export function inferEnv(
  r: Resolver,
  signature: Signature,
  args: readonly Expr[],
  valueAt: (position: number) => Value | undefined,
): Env | undefined {
  if (signature.typeParameters.length === 0) return signature.place.env;
  const inference = new Inference(r, signature);
  for (const [position, argument] of args.entries()) {
    const type = parameterFor(signature, argument, position)?.type;
    if (mentions(type, signature.typeParameters)) inference.match(type, valueAt(position) ?? UNKNOWN);
  }
  return inference.env;
}

function signaturesOfMember(r: Resolver, of: Value, name: string, from: Unit): readonly Signature[] {
  const member = r.force(memberOf(r, of, name, "call", from));
  return member.is === "function" ? member.signatures : [];
}

/** A reference to a method is a function even when the method is out of sight or overloaded. */
export function methodValue(r: Resolver, of: Value, name: string, place: Place): Value {
  const found = signaturesOfMember(r, of, name, place.body.unit);
  const unknown: Signature = { parameters: [], result: undefined, typeParameters: [], place };
  return { is: "function", signatures: found.length === 1 ? found : [unknown] };
}

/** What a method gives, or the value itself when the method is out of sight. */
export function resultThrough(r: Resolver, value: Value, name: string, from: Unit): Value {
  return overOptions(value, (of) => {
    const [signature] = signaturesOfMember(r, of, name, from);
    return signature ? resultOf(r, signature, signature.place.env) : of;
  });
}
