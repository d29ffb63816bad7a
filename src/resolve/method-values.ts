/** Methods that give a value its type although no call of them is written. */
import type { Resolver } from "./context.ts";
import { memberOf } from "./members.ts";
import { resultOf } from "./signatures.ts";
import type { Unit } from "./unit.ts";
import { overOptions, type Place, type Signature, type Value } from "./values.ts";

function signaturesOfMember(r: Resolver, of: Value, name: string, from: Unit): readonly Signature[] {
  const member = r.force(memberOf(r, of, name, "call", from));
  return member.is === "function" ? member.signatures : [];
}

/** A reference to a method is a function even when the method is out of sight or overloaded. */
export function methodValue(r: Resolver, of: Value, name: string, place: Place): Value {
  const found = signaturesOfMember(r, of, name, place.body.unit);
  const unknown: Signature = { parameters: [], result: undefined, typeParameters: [], place };
  return { is: "function", signatures: found.length === 1 ? found : [unknown] };
}

/** What a method gives, or the value itself when the method is out of sight. */
export function resultThrough(r: Resolver, value: Value, name: string, from: Unit): Value {
  return overOptions(value, (of) => {
    const [signature] = signaturesOfMember(r, of, name, from);
    return signature ? resultOf(r, signature, signature.place.env) : of;
  });
}
