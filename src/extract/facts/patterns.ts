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
  /** The `a` of `a.name`. */
  owner?: SyntaxNode;
}

const WORD = /^[\w$]+$/;
const MAX_DEPTH = 20;

/** Without `matching`, the node is taken as a name, whatever it is. */
export function patternNames(matching: Matching | undefined, node: SyntaxNode, steps: readonly Step[]): PatternName[] {
  const { text } = node;
  const match = steps.length < MAX_DEPTH ? matching?.first("pattern", node) : undefined;
  if (!match) return [{ name: unquoted(text).replace(/\s+/g, " "), node, steps }];
  const inside = (
    slot: string,
    step: (part: SyntaxNode, index: number) => Step | undefined,
    before = steps,
  ): PatternName[] =>
    match.all(slot).flatMap((part, index) => {
      const next = step(part, index);
      return patternNames(matching, part, next === undefined ? before : [...before, next]);
    });
  switch (match.rule.kind) {
    case "tuple": {
      const variant = match.text("NAME");
      return inside("ITEMS", (_, index) => index, variant === undefined ? steps : [...steps, variant]);
    }
    case "object":
      return inside("ITEMS", (part) => (WORD.test(part.text) ? part.text : undefined));
    case "key":
      return inside("OF", () => match.text("NAME") ?? null);
    case "same":
      return inside("OF", () => undefined);
    case "opaque":
      return inside("OF", () => null);
    case "member":
      return [{ name: match.text("NAME") ?? "", node, steps, owner: match.one("OF") ?? node }];
    default:
      return [];
  }
}

export function partOf(whole: Expr | undefined, steps: readonly Step[]): Expr | undefined {
  return steps.reduce<Expr | undefined>((of, step) => {
    if (!of || step === null) return undefined;
    if (typeof step === "string") return ["member", of, step];
    const tuple = unpackAs(of, "tuple");
    return tuple ? tuple.items[step] : ["at", of, step];
  }, whole);
}
