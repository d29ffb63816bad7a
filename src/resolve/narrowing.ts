/** What is known of a value where a test, or a doc comment, says more of its type than its declaration does. */
import { pathOf, type Expr } from "../model/expr.ts";
import { inherits } from "./hierarchy.ts";
import type { Resolver } from "./resolver.ts";
import { isKnown, optionsOf, placeAt, type Place, type Value } from "./values.ts";

/** A value that is of both types. */
export function narrowed(r: Resolver, value: Value, type: Value): Value {
  if (!isKnown(type)) return value;
  if (value.is !== "instance") return type;
  const options = optionsOf(type);
  if (options.some((option) => option.is === "instance" && inherits(r, value.scope, option.scope))) return value;
  const isBelow = options.every((option) => option.is === "instance" && inherits(r, option.scope, value.scope));
  if (isBelow || value.partial) return type;
  return type.is === "external" ? value : { is: "intersection", of: [type, value] };
}

/** The value that an expression has at a place, given the tests that have held there. */
export function narrowedAt(r: Resolver, expr: Expr | undefined, { scope: { file }, at }: Place, value: Value): Value {
  if (!file.facts.narrowings) return value;
  return file
    .narrowingsOf(pathOf(expr))
    .filter(({ start, end }) => start <= at && at < end)
    .reduce((known, { type, start }) => narrowed(r, known, r.type(type, placeAt(file, start))), value);
}

/** The types that calls of guards have shown an expression to have at a place, innermost first. */
export function guardedTypes(r: Resolver, expr: Expr | undefined, { scope: { file }, at }: Place): Value[] {
  const around = file.facts.guards?.filter(({ start, end }) => start <= at && at < end) ?? [];
  return around.toReversed().flatMap(({ path, type, start }) => {
    const result = path === pathOf(expr) ? r.value(type, placeAt(file, start)) : undefined;
    const isVerdict = result?.is === "external" && file.language.builtins.final.includes(result.name ?? "");
    return (isVerdict && result.args) || [];
  });
}
