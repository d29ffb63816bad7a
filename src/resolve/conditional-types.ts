/** `T extends Row ? A : B`: one branch where the test is plain, and otherwise both. */
import type { Unpacked } from "../model/expr.ts";
import { alternativesOf, inherits, viewsOf } from "./hierarchy.ts";
import { matchedEnv } from "./inference.ts";
import type { ParsedFile } from "./parsed-file.ts";
import type { Resolver } from "./resolver.ts";
import { signaturesOf } from "./signatures.ts";
import { areToldApart, isInSight, tagsOf } from "./structural-types.ts";
import { derived, NEVER, NOTHING, union, type Place, type Value } from "./values.ts";

/** Stands in the pattern for a type parameter that it declares, and so for any type. */
const WILDCARD: Value = { is: "unknown" };

/** Values of two of these are never the same. `undefined` where that cannot be told. */
function sortOf(r: Resolver, type: Value, from: ParsedFile): string | undefined {
  const { final, list } = from.language.builtins;
  if (type.is === "tuple") return list;
  if (type.is === "function") return "()";
  if (type.is === "external") return type.name === list || final.includes(type.name ?? "") ? type.name : undefined;
  if (type.is !== "instance" && type.is !== "intersection" && type.is !== "subset") return undefined;
  const isPlain = viewsOf(r, type).every(({ is }) => is === "instance") && signaturesOf(r, type, from).length === 0;
  return isPlain && isInSight(r, type, from) ? "{}" : undefined;
}

function extendsOne(r: Resolver, type: Value, wanted: Value, from: ParsedFile): boolean | undefined {
  if (wanted === WILDCARD || type === NEVER) return true;
  if (type.partial || wanted.partial) return undefined;
  // `[T] extends [Row]` tests all of `T` at once.
  if (type.is === "tuple" && wanted.is === "tuple" && type.of.length === 1 && wanted.of.length === 1)
    return r.memo.unfold(undefined, () => isAssignable(r, union(type.of), union(wanted.of), from));
  if (type.is === "external" && wanted.is === "external" && type.name === wanted.name && wanted.args?.length)
    return wanted.args.every((argument) => argument === WILDCARD) || undefined;
  if (type.is === "instance" && wanted.is === "instance" && !wanted.env && inherits(r, type.scope, wanted.scope))
    return true;
  if (areToldApart(r, type, tagsOf(wanted), from)) return false;
  const [own, theirs] = [sortOf(r, type, from), sortOf(r, wanted, from)];
  if (wanted.is === "nothing" && own !== undefined) return false;
  // A string or a list may well have the members that an object type asks for.
  if (own === undefined || theirs === undefined || theirs === "{}") return undefined;
  if (own !== theirs) return false;
  if (type.is !== "external" || wanted.is !== "external" || wanted.args?.length) return undefined;
  const { literals } = wanted;
  if (!literals || type.literals?.every((text) => literals.includes(text))) return true;
  return type.literals?.some((text) => literals.includes(text)) === false ? false : undefined;
}

/** Whether every value of one type is of another; `undefined` where that cannot be told. */
export function isAssignable(r: Resolver, type: Value, wanted: Value, from: ParsedFile): boolean | undefined {
  const targets = alternativesOf(r, wanted);
  const verdicts = alternativesOf(r, type).map((option) => {
    const each = targets.map((target) => extendsOne(r, option, target, from));
    return each.includes(true) || (each.includes(undefined) ? undefined : false);
  });
  return verdicts.every((verdict) => verdict === verdicts[0]) ? verdicts[0] : undefined;
}

export function conditionalType(r: Resolver, parts: Unpacked & { op: "conditional" }, place: Place): Value {
  const { of, pattern, yes, no, inferred } = parts;
  const tested = r.type(of, place);
  const unmatched = inferred.map((name): [string, Value] => [name, WILDCARD]);
  const wanted = r.type(pattern, { ...place, env: new Map([...(place.env ?? []), ...unmatched]) });
  // A bare type parameter is tested one option at a time.
  const distributed = typeof of === "string" && place.env?.has(of) ? of : undefined;
  if (distributed !== undefined && tested.is === "nothing") return NOTHING;
  const options = distributed === undefined ? [tested] : alternativesOf(r, tested);
  const results = options.flatMap((option) => {
    const env =
      distributed !== undefined && options.length > 1 ? new Map(place.env).set(distributed, option) : place.env;
    const verdict = isAssignable(r, option, wanted, place.scope.file);
    const matched = (): Place["env"] =>
      inferred.length === 0
        ? env
        : new Map([
            ...unmatched,
            ...matchedEnv(r, { typeParameters: inferred, place: { ...place, env } }, pattern, option),
          ]);
    const branches = [
      ...(verdict === false ? [] : [r.type(yes, { ...place, env: matched() })]),
      ...(verdict === true ? [] : [r.type(no, { ...place, env })]),
    ];
    return branches.map((branch) => derived(branch, { inferred: verdict === undefined }));
  });
  return union(results);
}
