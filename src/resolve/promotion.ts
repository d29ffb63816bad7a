/** The type that an arithmetic operator gives. */
import type { ParsedFile } from "./parsed-file.ts";
import { inferred, union, type Value } from "./values.ts";

/** Operands that the language's table does not have may overload the operator, and the result is then like any of them. */
export function promoted(operands: readonly Value[], from: ParsedFile): Value {
  const ladder = Object.entries(from.language.builtins.promotions);
  const rungs = operands.map((operand) =>
    ladder.findIndex(([, names]) => operand.is === "external" && names.includes(operand.name ?? "")),
  );
  const [name] = ladder[Math.min(...rungs)] ?? [];
  if (name === undefined) return union(operands);
  return inferred(
    { is: "external", name, args: [] },
    operands.some((each) => each.inferred),
  );
}
