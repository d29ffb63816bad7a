/** Tells each function or object that is written in place where it stands, from which its type follows. */
import { opOf, unpack, unpackAs, withoutName, type Expr } from "../../model/expr.ts";
import type { Facts, ValueContext } from "../../model/facts.ts";
import type { Match } from "../rules/rule.ts";
import type { Extraction } from "./bindings.ts";

function isWrittenInPlace(argument: Expr | undefined): boolean {
  const parts = unpack(withoutName(argument));
  return parts.op === "scope" || ("items" in parts && parts.items.some(isWrittenInPlace));
}

/** The first context that a value is given holds. A call takes one if its callee or its arguments depend on it. */
export function giveContext(facts: Facts, value: Expr | undefined, context: ValueContext): void {
  if (!Array.isArray(value)) return;
  const parts = unpack(value);
  const scope = parts.op === "scope" ? facts.scopes[parts.index] : undefined;
  const call = parts.op === "call" ? facts.calls[parts.index] : undefined;
  if (scope) scope.context ??= context;
  else if (call) {
    const isImplicit = opOf(unpackAs(call.callee, "member")?.of) === "expected";
    if (isImplicit || call.args?.some(isWrittenInPlace)) call.context ??= context;
  } else if (parts.op === "union") for (const option of parts.items) giveContext(facts, option, context);
  else if (parts.op === "list" || parts.op === "tuple") {
    for (const [place, item] of parts.items.entries()) {
      const spread = unpackAs(item, "each");
      if (spread) giveContext(facts, spread.of, context);
      else giveContext(facts, item, { ...context, within: [...(context.within ?? []), place] });
    }
  }
}

/** `VALUE` stands where a value of `TYPE` is wanted, or in place of `OF`. */
export function readExpected({ expressions, facts }: Extraction, match: Match): void {
  const type = expressions.slot(match, "TYPE", "type");
  const expr: Expr | undefined = type === undefined ? expressions.slot(match, "OF", "value") : ["instance", type];
  if (expr !== undefined)
    giveContext(facts, expressions.slot(match, "VALUE", "value"), { as: "like", expr, at: match.node.start });
}

/** Runs once all calls are read, since an argument may be a later one. */
export function placeArguments({ facts }: Extraction): void {
  for (const [index, { args = [] }] of facts.calls.entries()) {
    for (const [position, argument] of args.entries()) {
      giveContext(facts, withoutName(argument), { as: "argument", index, position });
    }
  }
}
