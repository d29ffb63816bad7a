/** Which parameter or field a store fills, which a store hands on, and which a call runs. */
import { indexIn, unpackAs, type Expr } from "../model/expr.ts";
import { calleeOf, signatureFor, wantOf } from "../resolve/calls.ts";
import { denotationOfValue } from "../resolve/denotation.ts";
import { memberOf } from "../resolve/members.ts";
import {
  bindingOf,
  bodyOf,
  isLocal,
  nodeOf,
  scopeOf,
  type Binding,
  type ParsedFile,
  type Scope,
} from "../resolve/parsed-file.ts";
import type { Resolver } from "../resolve/resolver.ts";
import { parameterFor } from "../resolve/signatures.ts";
import { bindingsIn, isInLiteral } from "../resolve/symbols.ts";
import { meaningOf, targetsOf } from "../resolve/targets.ts";
import { declared, optionsOf, placeAt, type Place, type Value } from "../resolve/values.ts";
import { choicesIn, isName, type HolderCall, type Store } from "./stores.ts";

/** A field; or a parameter, and with `key` that member of the object which it is given. */
export type Holder = { id: string; name: string } & (
  { field: Binding } | { field?: undefined; scope: Scope; position: number; key?: string }
);

function fieldHolder(field: Binding): Holder {
  return { id: `${field.file.path} ${field.at}`, name: field.name, field };
}

function parameterHolder(scope: Scope, position: number, key?: string): Holder {
  const name = key ?? scope.parameters?.[position]?.name ?? "";
  return { id: `${scope.file.path} ${scope.index} ${position} ${key}`, name, scope, position, key };
}

/** A parameter of a primary constructor counts as one, and so does a method that is written as `onClick = () => {}`. */
function isField(binding: Binding): boolean {
  const { kind, value } = binding;
  const mayBe = kind === "parameter" || (kind === "method" && value !== undefined);
  return kind === "field" || (mayBe && scopeOf(binding)?.kind === "type");
}

function fieldsIn(r: Resolver, value: Value): Holder[] {
  const { symbols } = denotationOfValue(r, value, "value");
  return symbols.filter((symbol) => isField(symbol) && !isInLiteral(symbol)).map(fieldHolder);
}

/** What a parameter's name reads. One that takes its argument apart, as `{ done }` does, reads a key and maybe a field. */
function holdersOfParameter(r: Resolver, binding: Binding): Holder[] {
  const { file, at, position, value } = binding;
  const scope = scopeOf(binding) as Scope;
  if (position !== undefined) return [parameterHolder(scope, position)];
  const part = unpackAs(value, "member");
  if (!part) return [];
  const type = unpackAs(part.of, "instance")?.of;
  const place =
    file.bindings.get(indexIn(part.of, "binding"))?.position ??
    scope.parameters?.findIndex((each) => type !== undefined && !each.name && Bun.deepEquals(each.type, type)) ??
    -1;
  const fields = fieldsIn(r, r.reference(value, placeAt(file, at), "value"));
  return place < 0 ? fields : [parameterHolder(scope, place, part.name), ...fields];
}

/** `options.done` reads a key of a parameter, unless `done` is a member of a class or of something outside. */
function keyHolders(r: Resolver, expr: Expr, value: Value, place: Place): Holder[] {
  const member = unpackAs(expr, "member");
  if (typeof member?.of !== "string" || !place.scope.file.language.traits.structural) return [];
  const isOfClass = (binding: Binding): boolean => {
    const home = scopeOf(binding);
    return !home || bindingOf(home)?.kind === "class";
  };
  if (value.is === "external" || bindingsIn(value).some(isOfClass)) return [];
  return bindingsIn(r.reference(member.of, place, "value")).flatMap((binding) =>
    binding.position === undefined ? [] : [parameterHolder(scopeOf(binding) as Scope, binding.position, member.name)],
  );
}

/** The holders that an expression with this value reads, itself or through one local variable. */
function holdersOf(r: Resolver, expr: Expr, value: Value, place: Place, isDirect = true): Holder[] {
  const bindings = bindingsIn(value);
  const ofBinding = (binding: Binding): Holder[] => {
    if (isField(binding)) return [];
    if (binding.kind === "parameter") return holdersOfParameter(r, binding);
    if (!isDirect || binding.kind !== "variable" || !isLocal(binding)) return [];
    const there = placeAt(binding.file, binding.at);
    return choicesIn(binding.value)
      .filter(isName)
      .flatMap((choice) => holdersOf(r, choice, r.reference(choice, there, "value"), there, false));
  };
  return [
    ...bindings.flatMap(ofBinding),
    ...keyHolders(r, expr, value, place),
    ...(bindings.some(isField) ? fieldsIn(r, value) : []),
  ];
}

function holdersAt(r: Resolver, expr: Expr, file: ParsedFile, at: number): Holder[] {
  const place = placeAt(file, at);
  return holdersOf(r, expr, r.reference(expr, place, "value"), place);
}

export function holdersCalled(r: Resolver, { file, at, callee, call }: HolderCall): Holder[] {
  const value = call && calleeOf(r, call, file);
  // Where methods and variables are apart, a call that finds no method may still be of a variable.
  if (!value || (value.is !== "declared" && file.language.traits.functionValues)) return holdersAt(r, callee, file, at);
  return holdersOf(r, callee, value, placeAt(file, at));
}

/** The parameters whose value a store hands on. */
export function holdersRead(r: Resolver, { value, file, at }: Store): Holder[] {
  return isName(value) ? holdersAt(r, value, file, at).filter(({ field }) => !field) : [];
}

/** All that a binding's word declares: in `constructor(private done)`, a parameter and a field. */
export function declaredWith({ file, name, at }: Binding): Binding[] {
  return file.bindingsNamed(name).filter((each) => each.at === at);
}

function parametersFilled(r: Resolver, { file, call, position, key }: Store & { is: "argument" }): Holder[] {
  const argument = call.args?.[position];
  const keyword = unpackAs(argument, "named")?.name;
  // With no meaning it has only guesses by name, and looking for those parses files.
  if (meaningOf(r, calleeOf(r, call, file), wantOf(call, file)).bindings.length === 0) return [];
  const scopes = targetsOf(r, call, file).targets.flatMap(({ binding }) => {
    const scope = bodyOf(binding);
    const named = scope && bindingOf(scope);
    return named && nodeOf(named) === nodeOf(binding) ? [scope] : [];
  });
  if (scopes.length === 0) return [];
  return optionsOf(r.force(calleeOf(r, call, file))).flatMap((callee) => {
    const signature = signatureFor(r, call, file, callee);
    // The keywords of a type without a constructor name its fields, as those of a data class do.
    if (!signature && callee.is === "type" && keyword !== undefined && key === undefined)
      return fieldsIn(r, memberOf(r, callee, keyword, "value", file));
    const parameter = signature && parameterFor(signature, argument, position);
    const place = parameter ? (signature.scope?.parameters?.indexOf(parameter) ?? -1) : -1;
    return (place < 0 ? [] : scopes).flatMap((scope) => {
      const holder = parameterHolder(scope, place, key);
      const [binding] = key === undefined ? scope.file.named(scope.index, holder.name) : [];
      const constructs = scope.kind === "type" || bindingOf(scope)?.constructs;
      const fields = binding && constructs ? declaredWith(binding).filter(isField) : [];
      return [holder, ...fields.flatMap((field) => fieldsIn(r, declared([field])))];
    });
  });
}

/** `done` in `run({ done })` is meant for that one call, and not for every value of its type. A constructor keeps it. */
function isOption(key: Binding): boolean {
  const context = scopeOf(key)?.context;
  return context?.as === "argument" && !key.file.calls.get(context.index)?.constructs;
}

export function holdersFilled(r: Resolver, store: Store): Holder[] {
  if (store.is === "argument") return parametersFilled(r, store);
  const { file, at } = store;
  const fieldsAt = (expr: Expr): Holder[] => fieldsIn(r, r.reference(expr, placeAt(file, at), "value"));
  if (store.is === "assignment") return fieldsAt(store.holder);
  const { binding } = store;
  if (binding.kind === "parameter" && !isField(binding)) return holdersOfParameter(r, binding);
  if (isOption(binding)) return [];
  return binding.owner === undefined
    ? fieldsIn(r, declared([binding]))
    : fieldsAt(["member", binding.owner, binding.name]);
}
