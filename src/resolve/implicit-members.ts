/**
 * Members that are written without their type, which is whatever is wanted where they stand.
 *
 * As an argument, such a member first helps to choose the function, by its name
 * alone, and is then looked up in that function's parameter.
 */
import { indexIn, type Call, type Expr } from "../model/facts.ts";
import type { Resolver } from "./context.ts";
import { parameterFor, resultOf, signatureOf } from "./signatures.ts";
import type { Body, Decl, Unit } from "./unit.ts";
import { placeAt, union, UNKNOWN, type Signature, type Value } from "./values.ts";

/** The name of the implicit member that an expression is, or calls. */
export function implicitName(expr: Expr | undefined, unit: Unit): string | undefined {
  if (typeof expr !== "object" || !expr) return undefined;
  if (expr[0] === "named") return implicitName(expr[2], unit);
  const member = unit.facts.calls[indexIn(expr, "call") ?? -1]?.callee ?? expr;
  const implicit = typeof member === "object" && member[0] === "member" && member[1]?.[0] === "expected";
  return implicit ? member[2] : undefined;
}

/** A value of the type that is wanted of a call. `signaturesOf` gives what another call may run. */
export function wantedOf(
  r: Resolver,
  { context }: Call,
  unit: Unit,
  signaturesOf: (outer: Call) => readonly Signature[],
): Value {
  if (!context) return UNKNOWN;
  if (context[0] === "argument") {
    const outer = unit.facts.calls[context[1]] as Call;
    const typeIn = (signature: Signature): Value =>
      r.type(parameterFor(signature, outer.args?.[context[2]], context[2])?.type, signature.place);
    return union(signaturesOf(outer).map(typeIn));
  }
  if (context[0] === "result") {
    const signature = signatureOf(r, unit.bodies[context[1]] as Body);
    return signature.result === undefined ? UNKNOWN : resultOf(r, signature, undefined);
  }
  const decl = unit.decls[context[1]] as Decl;
  return r.type(decl.type, placeAt(unit, decl.at));
}
