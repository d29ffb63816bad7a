/**
 * The values that may stand where kerf has inferred another.
 *
 * Where types do not bind, an inferred type says only what was put there first. A subtype or its mixin may assign the field
 * again, a subtype may override the method, any code may set the field, and a list may be added to. Looking for those
 * takes more files than an edge is worth, so only the question of a member's uses does.
 */
import { indexIn, opOf, unpack, unpackAs, type Expr } from "../model/expr.ts";
import type { Call } from "../model/facts.ts";
import { holderOf } from "../model/frameworks.ts";
import { bareName } from "../model/occurrences.ts";
import { calleeOf } from "./calls.ts";
import { denotationOfValue, type Sighting } from "./denotation.ts";
import { containerOf, inherits, ownMembers, subtypesOf } from "./hierarchy.ts";
import { memberOf } from "./members.ts";
import { implementationsOf, methodsBelow } from "./overrides.ts";
import { bindingOf, bodyOf, declaredBy, scopeOf, type Binding, type ParsedFile, type Scope } from "./parsed-file.ts";
import type { Resolver } from "./resolver.ts";
import { elementOf, resultOf } from "./signatures.ts";
import { isOverride, symbolOf } from "./symbols.ts";
import { declared, optionsOf, placeAt, union, type Declared, type Place, type Value } from "./values.ts";

function valuesOf(r: Resolver, bindings: readonly Binding[]): Value[] {
  return bindings.flatMap((binding) => optionsOf(r.force(declared([binding]))));
}

/** The type whose subtypes may be the receiver too. */
function openType({ receiver }: Declared): Scope | undefined {
  if (receiver?.is === "type") return receiver.scope;
  return receiver?.is === "instance" && !receiver.exact && !receiver.super ? receiver.scope : undefined;
}

/** Whether a type is below this one, or stands beside it among the bases of one that is. */
function isInSubtype(r: Resolver, other: Scope, type: Scope): boolean {
  if (inherits(r, type, other)) return false;
  return inherits(r, other, type) || subtypesOf(r, type).some((subtype) => inherits(r, subtype, other));
}

/** What subtypes give to a field, by assigning it or as a property. */
function givenBelow(r: Resolver, { name, file }: Binding, type: Scope): Value[] {
  const assigned = declaredBy(r.project.assigning(name, file), name).filter((other) => {
    const container = other.kind === "field" ? containerOf(r, other) : undefined;
    return container !== undefined && isInSubtype(r, container, type);
  });
  return valuesOf(r, [...assigned, ...methodsBelow(r, name, type).filter(({ getter }) => getter)]);
}

/** What code outside a type sets its field to. A value of no known type counts in a test, and in a file that has the type. */
function setFromOutside(r: Resolver, field: Binding, type: Scope): Value[] {
  const mayBeOfType = (holder: Value, file: ParsedFile): boolean => {
    if (holder.is === "instance" || holder.is === "type")
      return inherits(r, holder.scope, type) || inherits(r, type, holder.scope);
    const hasType = file.named(0, bindingOf(type)?.name ?? "").length > 0;
    return holder.is === "unknown" && (hasType || file.ownNode.test);
  };
  return r.project.assigning(field.name, field.file).flatMap((file) =>
    (file.facts.hops ?? []).flatMap((hop) => {
      // To set a field may be to call its setter.
      const written = file.calls.get(indexIn(holderOf(hop), "call"))?.callee ?? holderOf(hop);
      const [target, place] = [unpackAs(written, "member"), placeAt(file, hop.at)];
      if (!hop.stored || !target || bareName(target.name) !== bareName(field.name)) return [];
      const isSet = optionsOf(r.value(target.of, place)).some((holder) => mayBeOfType(holder, file));
      return isSet ? optionsOf(r.value(hop.stored, place)) : [];
    }),
  );
}

/** For what a name or a member is bound to. */
function ofBindings(r: Resolver, bound: Declared): Value[] {
  const { bindings, receiver } = bound;
  const open = openType(bound);
  return bindings.flatMap((binding) => {
    const body = bodyOf(binding);
    if (binding.type !== undefined || body?.result !== undefined) return [];
    if (body?.kind === "function") {
      const overrides = open ? implementationsOf(r, binding, open) : [];
      return [...valuesOf(r, overrides), ...(binding.getter ? ofReturns(r, body) : [])];
    }
    if (binding.position !== undefined) return ofParameter(r, binding);
    const own = substitutesOf(r, binding.value, placeAt(binding.file, binding.at));
    const type = receiver?.is === "instance" || receiver?.is === "type" ? receiver.scope : containerOf(r, binding);
    if (binding.kind !== "field" || !type) return own;
    const isOpen = open !== undefined || !receiver;
    const given = r.memo.named<readonly Value[]>("given", type, `${isOpen} ${binding.name}`, [], () =>
      optionsOf(union([...(isOpen ? givenBelow(r, binding, type) : []), ...setFromOutside(r, binding, type)])),
    );
    return [...own, ...given];
  });
}

function ofReturns(r: Resolver, body: Scope): readonly Value[] {
  const { file, returns = [], result } = body;
  // A reader that the language makes has the type of its field for a result.
  if (result !== undefined) return substitutesOf(r, unpackAs(result, "typeof")?.of, { scope: body, at: body.start });
  return returns.flatMap(({ expr, at }) => substitutesOf(r, expr, placeAt(file, at)));
}

/** The first parameter of a function that is handed to a method of a list gets its items: `rows.forEach((row) => …)`. */
function ofParameter(r: Resolver, parameter: Binding): Value[] {
  const { file, position } = parameter;
  const context = position === 0 ? scopeOf(parameter)?.context : undefined;
  const call = context?.as === "argument" ? file.calls.get(context.index) : undefined;
  const list = unpackAs(call?.callee, "member")?.of;
  return call && list ? ofItems(r, list, placeAt(file, call.at)) : [];
}

function ofCall(r: Resolver, call: Call, file: ParsedFile): Value[] {
  const callee = calleeOf(r, call, file);
  const resultsOf = (other: Value): Value[] => {
    if (other.is === "type") return [{ is: "instance", scope: other.scope }];
    return other.is === "function" ? other.signatures.map((each) => resultOf(r, each, each.place.env)) : [];
  };
  const bodies = optionsOf(r.force(callee)).flatMap((each) => (each.is === "function" ? each.signatures : []));
  return [
    ...ofNamed(r, callee, call.callee, placeAt(file, call.at)).flatMap(resultsOf),
    ...bodies.flatMap(({ scope }) => (scope ? ofReturns(r, scope) : [])),
  ];
}

function ofNamed(r: Resolver, meant: Value, expr: Expr, place: Place): Value[] {
  const member = unpackAs(expr, "member");
  const holders = member ? substitutesOf(r, member.of, place) : [];
  return [
    ...optionsOf(meant).flatMap((option) => (option.is === "declared" ? ofBindings(r, option) : [])),
    ...holders.map((holder) => r.force(memberOf(r, holder, member?.name ?? "", "value", place.scope.file))),
  ];
}

function listAt(r: Resolver, expr: Expr | undefined, place: Place): Binding | undefined {
  return denotationOfValue(r, r.reference(expr, place, "value"), "value").symbols[0];
}

/** What one file adds to the list that a variable or a field holds, as by `rows.append(row)`. */
function addedTo(r: Resolver, list: Binding, file: ParsedFile): readonly Value[] {
  return r.memo.named<readonly Value[]>("added", list, file.path, [], () => {
    const added = file.calls
      .mentioning(file.language.specialMembers.adding, ["callee"])
      .flatMap(({ callee, args = [], at }) => {
        const method = unpackAs(callee, "member");
        if (!method || !file.language.specialMembers.adding.includes(method.name)) return [];
        const place = placeAt(file, at);
        return listAt(r, method.of, place) === list ? args.flatMap((each) => optionsOf(r.value(each, place))) : [];
      });
    return optionsOf(union(added.map((each) => (each.is === "external" ? elementOf(r, each, "*", file) : each))));
  });
}

function ofItems(r: Resolver, expr: Expr, place: Place): Value[] {
  const { file } = place.scope;
  const isList = optionsOf(r.value(expr, place)).some(({ is }) => is === "external");
  const list = isList ? listAt(r, expr, place) : undefined;
  return [
    ...(list && list.type === undefined ? addedTo(r, list, file) : []),
    ...substitutesOf(r, expr, place).map((each) => elementOf(r, each, "*", file)),
  ];
}

function ofExpression(r: Resolver, expr: Expr, place: Place): readonly Value[] {
  const parts = unpack(expr);
  const { file } = place.scope;
  switch (parts.op) {
    case "name":
    case "member":
    case "binding":
      return ofNamed(r, r.reference(expr, place, "value"), expr, place);
    case "call":
      return ofCall(r, file.calls.get(parts.index) as Call, file);
    case "at": {
      const items = unpackAs(parts.of, "tuple")?.items;
      return items ? substitutesOf(r, items.at(parts.index), place) : ofItems(r, parts.of, place);
    }
    case "each":
    case "item":
      return ofItems(r, parts.of, place);
    case "union":
      return parts.items.flatMap((item) => substitutesOf(r, item, place));
    default:
      return [];
  }
}

function substitutesOf(r: Resolver, expr: Expr | undefined, place: Place): readonly Value[] {
  if (!expr) return [];
  return r.memo.named<readonly Value[]>("substitutes", place.scope, `${place.at} ${JSON.stringify(expr)}`, [], () =>
    r.value(expr, place).inferred ? optionsOf(union(ofExpression(r, expr, place))) : [],
  );
}

/** What subtypes have under the name of a constant that is read from the receiver's own type: `self.class::LIMIT`. */
function constantsBelow(r: Resolver, name: string, type: Scope): Binding[] {
  return subtypesOf(r, type).flatMap((subtype) => ownMembers(r, subtype, name).filter(({ kind }) => kind === "field"));
}

/** The members that a use may mean besides those that it is bound to. */
export function substitutedMembers(r: Resolver, { occurrence, file, denotation }: Sighting): Binding[] {
  const member = unpackAs(occurrence.expr, "member");
  if (!member || !file.language.traits.dynamic) return [];
  const { receiver, symbols } = denotation;
  if (opOf(member.of) === "selftype" && receiver?.is === "type" && symbols.length > 0) {
    const isApart = (other: Binding): boolean => symbols.every((own) => own !== other && !isOverride(r, other, own));
    return constantsBelow(r, member.name, receiver.scope)
      .map((each) => symbolOf(r, each))
      .filter(isApart);
  }
  if (!denotation.inferred) return [];
  const want = occurrence.usage === "call" ? "call" : "value";
  const members = substitutesOf(r, member.of, placeAt(file, occurrence.at)).flatMap(
    (holder) => denotationOfValue(r, memberOf(r, holder, member.name, want, file), want).symbols,
  );
  return [...new Set(members)].filter((each) => !symbols.includes(each));
}
