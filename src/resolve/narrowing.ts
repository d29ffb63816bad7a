/** What is known of a value where a test, or a doc comment, says more of its type than its declaration does. */
import { pathOf, unpackAs, type Expr } from "../model/expr.ts";
import type { Tag } from "../model/facts.ts";
import { alternativesOf, inherits } from "./hierarchy.ts";
import { memberOf } from "./members.ts";
import type { Binding, ParsedFile } from "./parsed-file.ts";
import type { Resolver } from "./resolver.ts";
import { literalsOf } from "./structural-types.ts";
import { isKnown, optionsOf, placeAt, union, type Place, type Value } from "./values.ts";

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

/** A tag that may be absent or null differs from any text. */
function alwaysHasText({ required, type }: Binding): boolean {
  const options = unpackAs(type, "union")?.items ?? [type];
  return required === true && options.every((each) => unpackAs(each, "builtin")?.literal !== undefined);
}

/** The alternatives of a union that a test of their tag leaves. Only a tag whose type is written rules one out. */
function withTag(r: Resolver, value: Value, { name, texts, excludes }: Tag, from: ParsedFile): Value {
  const all = alternativesOf(r, value);
  const passes = (type: Value): boolean => {
    const tag = memberOf(r, type, name, "value", from);
    const isWritten = tag.is === "declared" && tag.bindings.every(excludes ? alwaysHasText : (each) => each.type);
    const own = isWritten ? literalsOf(r, r.force(tag)) : undefined;
    return own?.some((text) => texts.includes(text) !== (excludes === true)) ?? true;
  };
  const left = all.length > 1 ? all.filter(passes) : all;
  return left.length > 0 && left.length < all.length ? union(left) : value;
}

/** The value that an expression has at a place, given the tests that have held there. */
export function narrowedAt(r: Resolver, expr: Expr | undefined, { scope: { file }, at }: Place, value: Value): Value {
  if (!file.facts.narrowings) return value;
  return file
    .narrowingsOf(pathOf(expr))
    .filter(({ start, end }) => start <= at && at < end)
    .reduce(
      (known, { type, tag, start }) =>
        tag ? withTag(r, known, tag, file) : narrowed(r, known, r.type(type, placeAt(file, start))),
      value,
    );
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
