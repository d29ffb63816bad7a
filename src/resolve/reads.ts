/** Whether a name in the text is a given variable or field, for the uses that no rule records. */
import { memberChain } from "../model/facts.ts";
import type { GraphNode } from "../model/graph.ts";
import type { Resolver } from "./context.ts";
import { isImport } from "./evaluator.ts";
import { nodeOf, type Unit } from "./unit.ts";
import { optionsOf, placeAt, type Value } from "./values.ts";

const MOST_IMPORT_STEPS = 20;

/** Dotted names as they stand at an offset. The first is empty when something other than a name comes before the dot. */
export interface Mention {
  names: readonly string[];
  at: number;
}

/** `undefined` when it cannot be told. */
function leadsTo(r: Resolver, value: Value, node: GraphNode, steps: number): boolean | undefined {
  const answers = optionsOf(value).flatMap((option) => {
    if (option.is === "unknown" || (option.is === "external" && option.unproven)) return [undefined];
    if (option.is !== "declared") return [false];
    return option.decls.map((decl) => {
      // An assignment to a field is a binding of its own, with no node.
      if (
        nodeOf(decl) === node ||
        (decl.definition === undefined && decl.unit.path === node.file && decl.kind === node.kind && decl.scope <= 0)
      )
        return true;
      const passesOn = decl.definition === undefined && steps > 0 && (isImport(decl.value) || decl.value === node.name);
      return passesOn && leadsTo(r, r.reference(decl.value, placeAt(decl.unit, decl.at), "value"), node, steps - 1);
    });
  });
  return answers.includes(true) || (answers.includes(undefined) ? undefined : false);
}

export function mayRead(
  r: Resolver,
  { names: [first = "", ...rest], at }: Mention,
  unit: Unit,
  node: GraphNode,
): boolean {
  const { syntax, traits } = unit.language;
  const expr = memberChain(first === syntax.self ? ["self"] : first || null, rest);
  const known = leadsTo(r, r.reference(expr, placeAt(unit, at), "value"), node, MOST_IMPORT_STEPS);
  // Where files share no names, a variable that is not found through scope or an import is not meant.
  return known ?? (traits.visibility === "namespace" || (node.kind === "field" && rest.length > 0));
}
