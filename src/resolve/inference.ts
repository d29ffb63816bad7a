/** What type parameters stand for, going by the values that their types are given. */
import { listedType } from "../languages/registry.ts";
import { unpack, type Expr, type Unpacked } from "../model/expr.ts";
import { headerOf, typeParametersOf, viewsOf } from "./hierarchy.ts";
import { memberOf } from "./members.ts";
import type { Scope } from "./parsed-file.ts";
import type { Resolver } from "./resolver.ts";
import { elementOf, mentions, parameterFor, resultOf, signaturesOf } from "./signatures.ts";
import { indexedType } from "./structural-types.ts";
import { isKnown, UNKNOWN, type Env, type Signature, type Value } from "./values.ts";

/** What declares the type parameters. */
type Generic = Pick<Signature, "typeParameters" | "place" | "scope">;

/** Works out type parameters by laying a written type over a value. */
class Inference {
  readonly env: Map<string, Value>;
  readonly #r: Resolver;
  readonly #signature: Generic;

  constructor(r: Resolver, signature: Generic) {
    this.#r = r;
    this.#signature = signature;
    this.env = new Map(signature.place.env);
    // A method's type parameters hide those of its type; an extension function's are known from its receiver.
    if (signature.scope?.extended === undefined) for (const name of signature.typeParameters) this.env.delete(name);
  }

  #matchArguments(head: Value, patterns: readonly Expr[], value: Value): void {
    const r = this.#r;
    const { file } = this.#signature.place.scope;
    const views = viewsOf(r, value);
    const matchAll = (values: readonly (Value | undefined)[]): void =>
      patterns.forEach((pattern, index) => this.match(pattern, values[index] ?? UNKNOWN));
    if (head.is === "instance") {
      const view = views.find((each) => each.is === "instance" && each.scope === head.scope);
      if (view?.is === "instance") return matchAll(typeParametersOf(r, head.scope).map((name) => view.env?.get(name)));
      if (file.language.traits.structural) {
        const env = r.memo.unfold(undefined, () => structuralEnv(r, head.scope, value));
        return matchAll(typeParametersOf(r, head.scope).map((name) => env?.get(name)));
      }
    }
    const type = views.find((each) => each.is === "type");
    if (type?.is === "type" && head.is === "external") return matchAll([{ is: "instance", scope: type.scope }]);
    // An object passed as a table of names.
    const listed = head.is === "external" ? listedType(file.language, head.name) : undefined;
    if (listed?.members._ !== undefined && value.is !== "external" && file.language.traits.structural) {
      const keys: Value = { is: "keys", of: value };
      return matchAll([keys, indexedType(r, value, keys, file)]);
    }
    // Anything that a loop can go through, passed as a list.
    const isList = head.is === "external" && (head.name === undefined || listed?.members["*"] !== undefined);
    const { traits, specialMembers } = file.language;
    const isIterated = traits.structural || (traits.dynamic && value.is === "instance" && specialMembers.each);
    if (isList && patterns.length === 1 && isIterated) return matchAll([elementOf(r, value, "*", file)]);
    // An array with keys, passed as `T[]`.
    const item = isList && head.name === undefined && patterns.length === 1 ? elementOf(r, value, "[]", file) : UNKNOWN;
    if (isKnown(item)) return matchAll([item]);
    const outside =
      head.is === "external" ? views.find((each) => each.is === "external" && each.args?.length) : undefined;
    if (outside?.is === "external") return matchAll(outside.args ?? []);
    // A function passed as a generic interface: compare what each gives.
    const [given] = value.is === "function" ? value.signatures : [];
    const names = head.is === "instance" ? typeParametersOf(r, head.scope) : listed?.parameters;
    const result = given && signaturesOf(r, head, file, true)[0]?.result;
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
        head.is === "external" && typeof listedType(place.scope.file.language, head.name)?.alias === "string";
      if (wrapper) return this.match(parts.args[0], value);
      this.#matchArguments(
        head.is === "type"
          ? { is: "instance", scope: head.scope }
          : { ...head, ...(head.is === "external" && { args: [] }) },
        parts.args,
        value,
      );
    } else if (parts.op === "function") this.#matchFunction(parts, value);
    else if (parts.op === "intersection") for (const part of parts.items) this.match(part, value);
    else if (parts.op === "conditional") for (const branch of [parts.yes, parts.no]) this.match(branch, value);
    else if (parts.op === "scope") this.matchMembers(place.scope.file.scopes.get(parts.index) as Scope, value);
    else if (parts.op === "tuple" && value.is === "tuple")
      for (const [index, item] of parts.items.entries()) this.match(item, value.of[index] ?? UNKNOWN);
  }

  #matchFunction({ parameters, result }: Unpacked & { op: "function" }, value: Value): void {
    const { typeParameters, place } = this.#signature;
    const [given] = signaturesOf(this.#r, value, place.scope.file);
    if (value.is === "type") this.match(result, { is: "instance", scope: value.scope });
    else if (given && mentions(result, typeParameters)) this.match(result, resultOf(this.#r, given, given.place.env));
    if (!given || !place.scope.file.language.traits.structural) return;
    for (const [index, pattern] of parameters.entries())
      if (mentions(pattern, typeParameters))
        this.match(pattern, this.#r.type(given.parameters[index]?.type, given.place));
  }

  matchMembers({ file, index }: Scope, value: Value): void {
    const { typeParameters } = this.#signature;
    for (const { kind, name, type } of file.membersOf(index)) {
      const unsettled = typeParameters.filter((each) => !this.env.has(each));
      if (kind === "field" && mentions(type, unsettled))
        this.match(type, this.#r.force(memberOf(this.#r, value, name, "value", file)));
    }
  }
}

/** The arguments with which a generic type describes a value that does not name it. */
function structuralEnv(r: Resolver, scope: Scope, value: Value): Env {
  const inference = new Inference(r, { typeParameters: typeParametersOf(r, scope), place: headerOf(scope) });
  inference.match(scope.underlying, value);
  inference.matchMembers(scope, value);
  return inference.env;
}

/** What the type parameters in a written type stand for if a value has that type. */
export function matchedEnv(r: Resolver, generic: Generic, pattern: Expr | undefined, value: Value): Env {
  const inference = new Inference(r, generic);
  inference.match(pattern, value);
  return inference.env;
}

/** What an extension function's type parameters stand for on one receiver. */
export function receiverEnv(r: Resolver, signature: Signature, receiver: Value): Env {
  return matchedEnv(r, signature, signature.scope?.extended, receiver);
}

/**
 * `valueAt` gives an argument's value, or `undefined` for one that must not be looked at. `wanted` gives the type that is
 * wanted of the result, which settles what the arguments do not.
 */
export function inferEnv(
  r: Resolver,
  signature: Signature,
  args: readonly Expr[],
  valueAt: (position: number) => Value | undefined,
  wanted?: () => Value,
): Env | undefined {
  if (signature.typeParameters.length === 0) return signature.place.env;
  const inference = new Inference(r, signature);
  for (const [position, argument] of args.entries()) {
    const type = parameterFor(signature, argument, position)?.type;
    if (mentions(type, signature.typeParameters)) inference.match(type, valueAt(position) ?? UNKNOWN);
  }
  if (wanted && signature.typeParameters.some((name) => !inference.env.has(name)))
    inference.match(signature.result, wanted());
  return inference.env;
}
