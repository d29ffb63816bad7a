/** What a function or an object that is written in place learns from the type that is wanted there. */
import { opOf, withoutName, type Expr } from "../model/expr.ts";
import type { Call } from "../model/facts.ts";
import { argumentValue, calleeOf, signatureFor } from "./calls.ts";
import { memberOf } from "./members.ts";
import type { Binding, Scope } from "./parsed-file.ts";
import type { Resolver } from "./resolver.ts";
import { inferEnv, parameterFor, resultOf, signatureOf, signaturesOf } from "./signatures.ts";
import { inferred, placeAt, UNKNOWN, type Value } from "./values.ts";

function isWrittenInPlace(argument: Expr | undefined): boolean {
  return opOf(withoutName(argument)) === "scope";
}

/** The type that is wanted where a function or an object is written. */
export function expectedType(r: Resolver, scope: Scope): Value {
  const { file, context } = scope;
  if (!context) return UNKNOWN;
  return r.memo.get("expected", scope, UNKNOWN, () => {
    if (context.as === "argument") {
      const call = file.facts.calls[context.index] as Call;
      const args = call.args ?? [];
      const callee = r.force(calleeOf(r, call, file));
      const typed = call.constructs && callee.is === "type" ? r.type(call.callee, placeAt(file, call.at)) : undefined;
      const signature = signatureFor(
        r,
        call,
        file,
        typed?.is === "instance" && typed.env ? { is: "type", scope: typed.scope, env: typed.env } : callee,
      );
      if (!signature) return UNKNOWN;
      const valueAt = (position: number): Value | undefined =>
        isWrittenInPlace(args[position]) ? undefined : argumentValue(r, call, file, position);
      const env = inferEnv(r, signature, args, valueAt);
      return r.type(parameterFor(signature, args[context.position], context.position)?.type, {
        ...signature.place,
        env,
      });
    }
    if (context.as === "result") {
      const outer = file.scopes[context.index] as Scope;
      const [wanted] =
        outer.result === undefined ? signaturesOf(r, expectedType(r, outer), file, true) : [signatureOf(r, outer)];
      return wanted?.result === undefined ? UNKNOWN : resultOf(r, wanted, wanted.place.env);
    }
    const binding = file.bindings[context.index] as Binding;
    return binding.type === undefined ? expectedMember(r, binding) : r.type(binding.type, placeAt(file, binding.at));
  });
}

/** The type that is wanted for a member of an object literal. */
function expectedMember(r: Resolver, binding: Binding): Value {
  const home = binding.file.scopes[binding.scope];
  return home?.kind === "object"
    ? r.force(memberOf(r, expectedType(r, home), binding.name, "value", binding.file))
    : UNKNOWN;
}

/** The type of a parameter that has none written, from where its function stands. */
export function contextualParameter(r: Resolver, binding: Binding): Value {
  const scope = binding.file.scopes[binding.scope];
  if (!scope || binding.position === undefined) return UNKNOWN;
  const method = scope.context ? undefined : binding.file.bindings[scope.binding ?? -1];
  const [signature] = signaturesOf(r, method ? expectedMember(r, method) : expectedType(r, scope), binding.file, true);
  return signature ? inferred(r.type(parameterFor(signature, null, binding.position)?.type, signature.place)) : UNKNOWN;
}
