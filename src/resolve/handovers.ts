/** The places where a value passes into another type, or out of the project, and takes the names of its members along. */
import { indexIn, opOf, unpackAs, type Expr } from "../model/expr.ts";
import type { Call } from "../model/facts.ts";
import { bareName } from "../model/occurrences.ts";
import { isNamedLike } from "../text/words.ts";
import { argumentValue, calleeOf, signatureFor } from "./calls.ts";
import { denotationOfValue } from "./denotation.ts";
import { expectedType } from "./expected-types.ts";
import { containerOf, headerOf } from "./hierarchy.ts";
import { memberOf } from "./members.ts";
import type { Binding, ParsedFile } from "./parsed-file.ts";
import type { Resolver } from "./resolver.ts";
import { elementOf, mentions, parameterFor } from "./signatures.ts";
import { bindingsIn, isInLiteral, isMember, symbolOf } from "./symbols.ts";
import { placeAt, type Place, type Value } from "./values.ts";

/** A value, and how to find the type that is wanted of it. */
type Handover = [given: Value, wanted: () => Value | undefined];

export function* handoversIn(r: Resolver, file: ParsedFile): Generator<Handover> {
  const typed = (type: Expr | undefined, place: Place): Value | undefined =>
    type === undefined ? undefined : r.type(type, place);
  for (const call of file.calls.all()) {
    for (const [position, argument] of (call.args ?? []).entries()) {
      const wanted = (): Value | undefined => {
        const signature = signatureFor(r, call, file, r.force(calleeOf(r, call, file)));
        return signature && typed(parameterFor(signature, argument, position)?.type, signature.place);
      };
      yield [argumentValue(r, call, file, position), wanted];
    }
  }
  for (const { type, value, at } of file.bindings.all()) {
    const place = placeAt(file, at);
    if (type !== undefined && value !== undefined) yield [r.value(value, place), () => typed(type, place)];
  }
  for (const scope of file.scopes.all()) {
    for (const { expr, at } of scope.standIns ?? [])
      yield [r.value(expr, placeAt(file, at)), () => typed(scope.result, headerOf(scope))];
    // The keys that a literal writes out are bound to the wanted type already, and those of a spread are not.
    if (scope.kind === "object" && scope.bases) yield [{ is: "instance", scope }, () => expectedType(r, scope)];
  }
}

/** Where a struct can be converted to any other that has the same fields: `Params(request)`. */
export function* conversionsIn(r: Resolver, file: ParsedFile): Generator<Handover> {
  for (const call of file.calls.all()) {
    const callee = call.args?.length === 1 && !call.constructs ? r.force(calleeOf(r, call, file)) : undefined;
    if (callee?.is === "type") yield [argumentValue(r, call, file, 0), () => ({ is: "instance", scope: callee.scope })];
  }
}

/** The members of one name that a value has, or the items of a list. */
export function membersOf(r: Resolver, value: Value | undefined, name: string, file: ParsedFile): Binding[] {
  if (!value || value.is === "unknown") return [];
  const holder = value.is === "external" ? elementOf(r, value, "*", file) : value;
  return denotationOfValue(r, memberOf(r, holder, name, "value", file), "value").symbols.filter(isMember);
}

/** The files that name some namesakes or their types. A type without a name is known by the definition that it is written in. */
export function filesAround(r: Resolver, [first, ...others]: readonly [Binding, ...Binding[]]): Set<ParsedFile> {
  const typeNames = [first, ...others].flatMap((member) => {
    const container = isInLiteral(member) ? undefined : containerOf(r, member);
    const node = container?.file.nodeAt(container.start);
    return node?.definition ? [node.name] : [];
  });
  return new Set([...new Set([first.name, ...typeNames])].flatMap((word) => r.project.holding(word, first.file)));
}

/** Whether a callee is outside code that may read its argument's members, as against one that only keeps or prints it. */
function mayReadMembers(r: Resolver, call: Call, file: ParsedFile, position: number): boolean {
  const callee = r.force(calleeOf(r, call, file));
  if (callee.is !== "external" || callee.name === undefined || callee.args) return false;
  const { syntax, naming } = file.language;
  if (isNamedLike(callee.name, syntax.messageCalls) || isNamedLike(callee.name, naming.blindCalls)) return false;
  const signature = signatureFor(r, call, file, callee);
  const type = signature && parameterFor(signature, call.args?.[position], position)?.type;
  return !signature || (type !== undefined && !mentions(type, signature.typeParameters));
}

/** Whether a name holds what a pattern leaves of an object once it has taken this key: `rest` in `{ size, ...rest }`. */
function isRestWithout(r: Resolver, key: string, expr: Expr | undefined, place: Place): boolean {
  const [rest] = typeof expr === "string" ? bindingsIn(r.reference(expr, place, "value")) : [];
  const takesKey = ({ value, line }: Binding): boolean =>
    line <= (rest?.line ?? 0) && Bun.deepEquals(value, ["member", rest?.value, key]);
  return rest?.value !== undefined && rest.file.membersOf(rest.scope).some(takesKey);
}

/** Whether an expression's value, or what is spread into it, has one of some fields of one name. */
function hasField(r: Resolver, fields: readonly Binding[], expr: Expr | undefined, place: Place): boolean {
  const [{ file }, name] = [place.scope, fields[0]?.name ?? ""];
  const literal = file.scopes.get(indexIn(expr, "scope"));
  const [key] = literal ? file.named(literal.index, name) : [];
  if (key) return fields.includes(symbolOf(r, key));
  if (literal?.bases)
    return literal.bases.some((base) => hasField(r, fields, unpackAs(base.expr, "typeof")?.of, place));
  const members = isRestWithout(r, name, expr, place) ? [] : membersOf(r, r.value(expr, place), name, file);
  return members.some((each) => fields.includes(each));
}

function mayHaveFields(argument: Expr, { scopes }: ParsedFile): boolean {
  const written = scopes.get(indexIn(argument, "scope"));
  return written ? written.kind === "object" : !["builtin", "unknown"].includes(opOf(argument));
}

/** Where types are structural: a call, in no test, that hands a value with one of these fields to outside code. */
export function handoverToOutside(r: Resolver, symbols: readonly Binding[]): [ParsedFile, Call] | undefined {
  const fields = symbols.filter(({ kind, name }) => kind === "field" && bareName(name) === name);
  const [first] = fields;
  if (!first?.file.language.traits.structural) return undefined;
  for (const file of filesAround(r, [first, ...fields])) {
    const handsOver = (call: Call): boolean =>
      (call.args ?? []).some(
        (argument, position) =>
          mayHaveFields(argument, file) &&
          mayReadMembers(r, call, file, position) &&
          hasField(r, fields, argument, placeAt(file, call.at)),
      );
    const call = file.calls.all().find((each) => !file.nodeAt(each.at).test && handsOver(each));
    if (call) return [file, call];
  }
  return undefined;
}
