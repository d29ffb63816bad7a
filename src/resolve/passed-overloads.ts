/** Which overload is meant where a method is passed without being called, as in `rows.forEach(this::add)`. */
import type { Use } from "../model/facts.ts";
import type { Occurrence } from "../model/occurrences.ts";
import { expectedArgument } from "./expected-types.ts";
import { chooseSignatures } from "./overloads.ts";
import type { Binding, ParsedFile } from "./parsed-file.ts";
import type { Resolver } from "./resolver.ts";
import { signaturesOf } from "./signatures.ts";
import { optionsOf, placeAt, type Signature } from "./values.ts";

/** Those that could be called with what a wanted function is given, after its first `skipped` parameters. */
function fitting(
  r: Resolver,
  all: readonly Signature[],
  wanted: Signature,
  skipped: number,
  from: ParsedFile,
): readonly Signature[] {
  const parameters = wanted.parameters.slice(skipped);
  if (skipped > wanted.parameters.length) return [];
  const args = parameters.map(() => null);
  return chooseSignatures(r, all, args, (position) => r.type(parameters[position]?.type, wanted.place), from);
}

/** `undefined` unless every type that may be wanted there leaves the same one. */
export function passedOverload(r: Resolver, { expr, at, method }: Occurrence, file: ParsedFile): Binding | undefined {
  const use =
    method &&
    file.uses
      .all()
      .reduce<Use | undefined>(
        (last, each) => (each.method && each.at <= at && each.at > (last?.at ?? -1) ? each : last),
        undefined,
      );
  if (!use?.argument || !Bun.deepEquals(use.expr, expr)) return undefined;
  const named = r.reference(expr, placeAt(file, at), "call");
  if (named.is !== "declared") return undefined;
  // Named on its type, an instance method takes its receiver from the first parameter.
  const { unbound = [], bound = [] } = Object.groupBy(signaturesOf(r, r.force(named), file), ({ binding }) =>
    named.receiver?.is === "type" && !binding?.static ? "unbound" : "bound",
  );
  const [index, position] = use.argument;
  const type = expectedArgument(r, { as: "argument", index, position }, file);
  const chosen = optionsOf(type).flatMap((option) => {
    const [wanted] = option.partial ? [] : signaturesOf(r, option, file, true);
    if (!wanted) return [undefined];
    return [...fitting(r, bound, wanted, 0, file), ...fitting(r, unbound, wanted, 1, file)].map(
      ({ binding }) => binding,
    );
  });
  return new Set(chosen).size === 1 ? chosen[0] : undefined;
}
