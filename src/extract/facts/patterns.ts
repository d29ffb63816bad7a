/** Takes a destructuring pattern apart into the names that it binds, each with the way from the whole value to its part. */
import { unpackAs, type Expr } from "../../model/expr.ts";
import type { Matching } from "../rules/rule-set.ts";
import { unquoted } from "../rules/rule.ts";
import type { SyntaxNode } from "../syntax/syntax.ts";

/** A member's name, a place in a tuple, or `null` for a part that cannot be followed. */
type Step = string | number | null;

export interface PatternName {
  name: string;
  node: SyntaxNode;
  steps: readonly Step[];
  /** For each step, the node that names it, if one does. */
  keys?: readonly (SyntaxNode | undefined)[];
  /** The `a` of `a.name`. */
  owner?: SyntaxNode;
}

const WORD = /^[\w$]+$/;
const MAX_DEPTH = 20;

/** The way from the whole value to a part of it. */
type Way = Pick<PatternName, "steps" | "keys">;

function onwards({ steps, keys = steps.map(() => undefined) }: Way, step: Step | undefined, key?: SyntaxNode): Way {
  return step === undefined ? { steps, keys } : { steps: [...steps, step], keys: [...keys, key] };
}

/** The places that are left empty just before an item, as in `[, second]`. */
function holesBefore(matching: Matching | undefined, item: SyntaxNode): number {
  let [commas, before] = [0, item.previous];
  for (; before && (before.kind === "," || matching?.first("comment", before)); before = before.previous)
    if (before.kind === ",") commas++;
  return before?.kind === "[" || before?.kind === "(" ? commas : Math.max(0, commas - 1);
}

/** Without `matching`, the node is taken as a name, whatever it is. */
export function patternNames(
  matching: Matching | undefined,
  node: SyntaxNode,
  way: Way = { steps: [] },
): PatternName[] {
  const match = way.steps.length < MAX_DEPTH ? matching?.first("pattern", node) : undefined;
  if (!match) return [{ name: unquoted(node.text).replace(/\s+/g, " "), node, ...way }];
  const inside = (slot: string, wayTo: (part: SyntaxNode, index: number) => Way): PatternName[] =>
    match.all(slot).flatMap((part, index) => patternNames(matching, part, wayTo(part, index)));
  switch (match.rule.kind) {
    case "tuple": {
      // What follows the part that takes the rest is counted from the end.
      const restEnd = match.one("REST")?.end ?? Infinity;
      let holes = 0;
      return inside("ITEMS", (part, index) => {
        const place =
          part.start < restEnd ? index + (holes += holesBefore(matching, part)) : index - match.all("ITEMS").length;
        return onwards(onwards(way, match.text("NAME")), place);
      });
    }
    case "object":
      return inside("ITEMS", (part) => (WORD.test(part.text) ? onwards(way, part.text, part) : way));
    case "key":
      return inside("OF", () => onwards(way, match.text("NAME") ?? null, match.one("NAME")));
    case "same":
      return inside("OF", () => way);
    case "opaque":
      return inside("OF", () => onwards(way, null));
    case "member":
      return [{ name: match.text("NAME") ?? "", node, ...way, owner: match.one("OF") ?? node }];
    default:
      return [];
  }
}

export function partOf(whole: Expr | undefined, steps: readonly Step[]): Expr | undefined {
  return steps.reduce<Expr | undefined>((of, step) => {
    if (!of || step === null) return undefined;
    if (typeof step === "string") return ["member", of, step];
    const tuple = unpackAs(of, "tuple");
    return tuple ? tuple.items.at(step) : ["at", of, step];
  }, whole);
}
