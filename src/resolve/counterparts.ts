/**
 * The namesakes of a symbol that may stand in for it without saying so.
 *
 * Where types do not bind, `show(new User())` makes `User.name` the `name` that `show` reads of its parameter. Such places are
 * looked for in the files that name either type: an argument, a value with a written type, a result, or a spread.
 */
import { lastName, opOf } from "../model/expr.ts";
import { isCallable } from "../model/outline.ts";
import { conversionsIn, filesAround, handoversIn, membersOf } from "./handovers.ts";
import { containerOf } from "./hierarchy.ts";
import { bindingOf, scopeOf, type Binding, type ParsedFile, type Scope } from "./parsed-file.ts";
import type { Resolver } from "./resolver.ts";
import { isInLiteral, isMember, symbolOf } from "./symbols.ts";

/** A framework may join several literals into one `this`, as Vue does `data` and `methods`. */
function isAssignedInLiteral(r: Resolver, member: Binding): boolean {
  return opOf(member.owner) === "self" && containerOf(r, member)?.kind === "object";
}

/** Two structs that have no name are one type if they have the same fields. Those of one function's own values meet no others. */
function areOfOneStruct(a: Binding, b: Binding): boolean {
  const fieldsOf = ({ file, scope }: Binding): string =>
    file
      .membersOf(scope)
      .map(({ name, type }) => `${name} ${lastName(type)}`)
      .join();
  const isUnnamed = (field: Binding): boolean => bindingOf(scopeOf(field) as Scope)?.kind !== "struct";
  const isShared = ({ file, at }: Binding): boolean => !isCallable(file.nodeAt(at).kind);
  return [a, b].every(isUnnamed) && [a, b].some(isShared) && fieldsOf(a) === fieldsOf(b);
}

function memberCounterparts(r: Resolver, symbols: readonly Binding[]): Binding[] {
  const own = new Set(symbols.filter(isMember));
  const [first] = own;
  const converts = first?.kind === "field" && first.file.language.traits.convertsStructs;
  if (!first || !(converts || first.file.language.traits.dynamic)) return [];
  const { name } = first;
  const holders = r.project.holding(name, first.file);
  const namesakes = holders.flatMap((file) => file.bindingsNamed(name).filter(isMember));
  const others = namesakes.filter((each) => !own.has(symbolOf(r, each)) && !isInLiteral(each));
  if (others.length === 0) return [];
  const isTied = (other: Binding): boolean =>
    converts
      ? other.kind === "field" && areOfOneStruct(first, other)
      : isInLiteral(first) && isAssignedInLiteral(r, symbolOf(r, other));
  const found = new Set(others.filter(isTied));
  for (const file of filesAround(r, [first, ...own, ...others])) {
    for (const [value, wanted] of (converts ? conversionsIn : handoversIn)(r, file)) {
      const given = membersOf(r, value, name, file);
      const asked = given.length > 0 ? membersOf(r, wanted(), name, file) : [];
      for (const [side, other] of [
        [given, asked],
        [asked, given],
      ] as const) {
        if (side.some((each) => own.has(each)) && !other.some((each) => own.has(each)))
          for (const each of other) found.add(each);
      }
    }
  }
  return [...found];
}

/** The definitions that a framework knows by a name, and the parameters that ask for them by it, as with pytest's fixtures. */
function injectedAs(file: ParsedFile, name: string): Binding[] {
  const hops = file.facts.hops?.filter(({ key }) => key === name) ?? [];
  const isTied = (binding: Binding): boolean =>
    hops.some(({ is, at, definition }) =>
      is === "handler"
        ? definition !== undefined && binding.definition === definition
        : binding.kind === "parameter" && binding.at === at,
    );
  return hops.length > 0 ? file.bindingsNamed(name).filter(isTied) : [];
}

function injectedCounterparts(r: Resolver, symbols: readonly Binding[]): Binding[] {
  const [first] = symbols;
  if (!first || !injectedAs(first.file, first.name).includes(first)) return [];
  const tied = r.project.holding(first.name, first.file).flatMap((file) => injectedAs(file, first.name));
  const [asking, giving] = [true, false].map((asks) => tied.some(({ kind }) => (kind === "parameter") === asks));
  return asking && giving ? tied.filter((each) => !symbols.includes(symbolOf(r, each))) : [];
}

/** `symbols` are namesakes that change together. */
export function counterpartsOf(r: Resolver, symbols: readonly Binding[]): Binding[] {
  return [...memberCounterparts(r, symbols), ...injectedCounterparts(r, symbols)];
}
