/** What a function or an object that is written in place learns from the type that is wanted there. */
import { opOf, withoutName, type Expr } from "../model/expr.ts";
import type { Call } from "../model/facts.ts";
import { argumentValue, calleeOf, signatureFor } from "./calls.ts";
import { memberOf } from "./members.ts";
import type { Resolver } from "./resolver.ts";
import { inferEnv, parameterFor, resultOf, signatureOf, signaturesOf } from "./signatures.ts";
import type { Body, Decl } from "./unit.ts";
import { inferred, placeAt, UNKNOWN, type Value } from "./values.ts";

function isWrittenInPlace(argument: Expr | undefined): boolean {
  return opOf(withoutName(argument)) === "scope";
}

/** The type that is wanted where a function or an object is written. */
export function expectedType(r: Resolver, body: Body): Value {
  const { unit, context } = body;
  if (!context) return UNKNOWN;
  return r.memo.get("expected", body, UNKNOWN, () => {
    if (context.as === "argument") {
      const call = unit.facts.calls[context.index] as Call;
      const args = call.args ?? [];
      const callee = r.force(calleeOf(r, call, unit));
      const typed = call.constructs && callee.is === "type" ? r.type(call.callee, placeAt(unit, call.at)) : undefined;
      const signature = signatureFor(
        r,
        call,
        unit,
        typed?.is === "instance" && typed.env ? { is: "type", body: typed.body, env: typed.env } : callee,
      );
      if (!signature) return UNKNOWN;
      const valueAt = (position: number): Value | undefined =>
        isWrittenInPlace(args[position]) ? undefined : argumentValue(r, call, unit, position);
      const env = inferEnv(r, signature, args, valueAt);
      return r.type(parameterFor(signature, args[context.position], context.position)?.type, {
        ...signature.place,
        env,
      });
    }
    if (context.as === "result") {
      const outer = unit.bodies[context.index] as Body;
      const [wanted] =
        outer.result === undefined ? signaturesOf(r, expectedType(r, outer), unit, true) : [signatureOf(r, outer)];
      return wanted?.result === undefined ? UNKNOWN : resultOf(r, wanted, wanted.place.env);
    }
    const decl = unit.decls[context.index] as Decl;
    return decl.type === undefined ? expectedMember(r, decl) : r.type(decl.type, placeAt(unit, decl.at));
  });
}

/** The type that is wanted for a member of an object literal. */
function expectedMember(r: Resolver, decl: Decl): Value {
  const home = decl.unit.bodies[decl.scope];
  return home?.kind === "object" ? r.force(memberOf(r, expectedType(r, home), decl.name, "value", decl.unit)) : UNKNOWN;
}

/** The type of a parameter that has none written, from where its function stands. */
export function contextualParameter(r: Resolver, decl: Decl): Value {
  const body = decl.unit.bodies[decl.scope];
  if (!body || decl.position === undefined) return UNKNOWN;
  const method = body.context ? undefined : decl.unit.decls[body.binding ?? -1];
  const [signature] = signaturesOf(r, method ? expectedMember(r, method) : expectedType(r, body), decl.unit, true);
  return signature ? inferred(r.type(parameterFor(signature, null, decl.position)?.type, signature.place)) : UNKNOWN;
}
