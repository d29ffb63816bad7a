/** Chooses among the signatures of one name, by the number of arguments and then by what is known of their types. */
import { ownValue } from "../languages/registry.ts";
import { indexIn, isTrailing, opOf, unpackAs, withoutName, type Expr } from "../model/expr.ts";
import type { Parameter } from "../model/facts.ts";
import { alternativesOf, ancestorsOf, sameType, viewsOf } from "./hierarchy.ts";
import { projectMember } from "./members.ts";
import { bindingOf, parentOf, type ParsedFile } from "./parsed-file.ts";
import type { Resolver } from "./resolver.ts";
import { parameterFor, signaturesOf } from "./signatures.ts";
import { isKnown, optionsOf, UNKNOWN, type External, type Instance, type Signature, type Value } from "./values.ts";

/** How well an argument suits a parameter. */
const NO = -1;
const UNLIKELY = 0.5;
/** Both types lie outside the project, and the table of built-in types does not say how they are related. */
const UNLISTED = 0.6;
const CANNOT_TELL = 1;
/** The parameter takes anything. */
const ACCEPTS = 2;
const CONVERTS = 3;
const SAME = 4;

/** Whether the arguments are as many as a signature needs, and have the names of its parameters. */
export function takes(signature: Signature, args: readonly Expr[]): boolean {
  const { parameters } = signature;
  const traits = signature.binding?.file.language.traits;
  if (args.some((argument) => opOf(argument) === "spread"))
    return !traits?.spreadsIntoRest || parameters.some(({ rest }) => rest);
  const isUnknownName = (argument: Expr): boolean =>
    opOf(argument) === "named" && !parameterFor(signature, argument, 0);
  if (traits?.overloads && args.some((argument) => opOf(argument) === "named" || isTrailing(argument))) {
    const filled = args.map((argument, position) => parameterFor(signature, argument, position));
    const isLeftOut = (parameter: Parameter): boolean =>
      !parameter.optional && !parameter.rest && !filled.includes(parameter);
    // Any other function after the arguments may fill any parameter that is left.
    const isPlaced = opOf(args.at(-1)) !== "scope" || isTrailing(args.at(-1));
    if (args.some(isUnknownName) || (isPlaced && parameters.some(isLeftOut))) return false;
  }
  const needed = parameters.filter(({ optional, rest }) => !optional && !rest).length;
  return args.length >= needed && (args.length <= parameters.length || parameters.some(({ rest }) => rest));
}

/** Whether one type argument rules out another: `string` does `int` and `Row`, and `List<Range>` does `Range`. */
function areUnlike(wanted: Value | undefined, given: Value | undefined, from: ParsedFile): boolean {
  const { builtins, traits } = from.language;
  if (!traits.overloads || traits.conversions || from.hooks.conforms || !wanted || !given || given.partial)
    return false;
  const isFinal = (type: Value): boolean => type.is === "external" && builtins.final.includes(type.name ?? "");
  const isProjectType = (type: Value): boolean => type.is === "instance" && type.scope.underlying === undefined;
  if (isProjectType(wanted)) return isFinal(given);
  if (wanted.is !== "external" || wanted.bound || given.bound) return false;
  if (isProjectType(given)) return isFinal(wanted);
  if (given.is !== "external" || given.name === undefined || !given.args || given.name === wanted.name) return false;
  if (ownValue(builtins.widens, given.name)?.includes(wanted.name ?? "")) return false;
  const areListed = [wanted, given].every(({ name = "" }) => ownValue(builtins.widens, name) !== undefined);
  return isFinal(wanted) || areListed || (Boolean(wanted.args?.length) && given.args.length === 0);
}

/** What the type arguments add to the fit of two instances of one generic type; `undefined` if they rule it out. */
function argumentsFit(wanted: Value, given: Value | undefined, from: ParsedFile): number | undefined {
  if (wanted.is !== "instance" || given?.is !== "instance" || !from.language.traits.overloads) return 0;
  const pairs = [...(wanted.env ?? [])].map(([name, type]) => [type, given.env?.get(name)] as const);
  if (pairs.some(([type, other]) => areUnlike(type, other, from))) return undefined;
  const areSame = ([type, other]: (typeof pairs)[number]): boolean =>
    type.is === "external" &&
    !type.bound &&
    other?.is === "external" &&
    type.name !== undefined &&
    type.name === other.name;
  return pairs.filter(areSame).length / 1000;
}

function outsideFit(r: Resolver, parameter: External, argument: External, from: ParsedFile): number {
  const { final, widens, list } = from.language.builtins;
  const [wanted, given] = [parameter.name, argument.name];
  if (wanted === undefined || given === undefined || argument.args === undefined) return CANNOT_TELL;
  const itemFit = (): number => fit(r, parameter.args?.[0] ?? UNKNOWN, argument.args?.[0] ?? UNKNOWN, from);
  if (wanted === given) {
    const twins = from.hooks.typeWithArity && argument.args.length !== (parameter.args?.length ?? 0);
    const areApart = parameter.origin && argument.origin && parameter.origin !== argument.origin;
    if (twins || areApart) return UNLIKELY;
    const inner = itemFit();
    if (inner === NO && wanted === list) return NO;
    return areUnlike(parameter.args?.[0], argument.args[0], from) ? UNLIKELY : SAME + inner / 10;
  }
  const family = Object.keys(widens).find((key) => key.startsWith("*") && given.endsWith(key.slice(1)));
  const step = (ownValue(widens, given) ?? widens[family ?? ""])?.indexOf(wanted) ?? -1;
  if (step >= 0 && given === list && from.language.traits.dynamic && itemFit() === NO) return NO;
  // Where `IEnumerable` and `IEnumerable<T>` are two types, the second is nearer.
  if (step >= 0) return CONVERTS - step / 10 - (from.hooks.typeWithArity && parameter.args?.length === 0 ? 0.01 : 0);
  if ([wanted, given].some((name) => final.includes(name) || name === list)) return NO;
  return ownValue(widens, given) === undefined && from.language.traits.overloads ? UNLISTED : UNLIKELY;
}

function functionFit(r: Resolver, parameter: Value, given: Signature | undefined, from: ParsedFile): number {
  const [wanted] = signaturesOf(r, parameter, from, true);
  if (wanted)
    return given?.binding ||
      !given?.scope ||
      takes(
        given,
        wanted.parameters.map(() => null),
      )
      ? CONVERTS
      : from.language.traits.overloads
        ? NO
        : CANNOT_TELL;
  if (parameter.is === "instance")
    return bindingOf(parameter.scope)?.kind === "interface" && !from.language.traits.delegates ? UNLIKELY : NO;
  return parameter.is === "external" && from.language.builtins.final.includes(parameter.name ?? "") ? NO : UNLIKELY;
}

function fit(r: Resolver, parameter: Value, argument: Value, from: ParsedFile): number {
  if (from.hooks.conforms?.(r, argument, parameter, from)) return CONVERTS;
  const direct = directFit(r, parameter, argument, from);
  const converts = from.language.traits.conversions && (parameter.is === "instance" || argument.is === "instance");
  return converts ? Math.max(direct, CANNOT_TELL) : direct;
}

/** The `int` of `int?`. */
function heldBy(value: Value, from: ParsedFile): Value | undefined {
  return value.is === "external" && value.name && value.name === from.language.builtins.nullable
    ? value.args?.[0]
    : undefined;
}

function directFit(r: Resolver, parameter: Value, argument: Value, from: ParsedFile): number {
  if (parameter.is === "union")
    return Math.max(...optionsOf(parameter).map((option) => fit(r, option, argument, from)));
  if (argument.is === "union") return Math.min(...optionsOf(argument).map((option) => fit(r, parameter, option, from)));
  if (parameter.is !== "instance" && parameter.is !== "external" && parameter.is !== "function") return CANNOT_TELL;
  const held = heldBy(parameter, from);
  if (held && argument.is !== "nothing") {
    const inner = fit(r, held, heldBy(argument, from) ?? argument, from);
    return inner > ACCEPTS && !heldBy(argument, from) ? Math.min(inner - 0.05, CONVERTS + 0.05) : inner;
  }
  const isFinal = parameter.is === "external" && from.language.builtins.final.includes(parameter.name ?? "");
  if (argument.is === "nothing") return isFinal && /^[a-z]/.test(parameter.name ?? "") ? NO : CANNOT_TELL;
  if (argument.is === "function") return functionFit(r, parameter, argument.signatures[0], from);
  if (parameter.is === "function") return argument.is === "external" && argument.args ? UNLIKELY : CANNOT_TELL;
  if (argument.is === "external") {
    if (parameter.is === "external") return outsideFit(r, parameter, argument, from);
    const aliased = viewsOf(r, parameter).find(
      (view) => view.is === "external" && parameter.scope.underlying !== undefined,
    );
    return aliased ? fit(r, aliased, argument, from) : argument.args ? NO : UNLIKELY;
  }
  if (argument.is !== "instance") return CANNOT_TELL;
  const ancestors = ancestorsOf(r, argument);
  const distance = ancestors.findIndex((ancestor) =>
    parameter.is === "instance"
      ? ancestor.is === "instance" && sameType(r, ancestor.scope, parameter.scope)
      : ancestor.is === "external" && outsideFit(r, parameter, ancestor, from) > ACCEPTS,
  );
  if (distance >= 0) {
    const bonus = argumentsFit(parameter, ancestors[distance], from);
    return bonus === undefined ? UNLIKELY : bonus + (distance === 0 ? SAME : CONVERTS - distance / 100);
  }
  if (!from.language.traits.overloads) return UNLIKELY;
  const [aliased = parameter] = alternativesOf(r, parameter);
  if (aliased !== parameter) return r.memo.unfold(CANNOT_TELL, () => fit(r, aliased, argument, from));
  return parameter.is === "external" && !isFinal && ancestors.some(({ is }) => is !== "instance") ? UNLIKELY : NO;
}

/**
 * The name of the member that an argument is or calls, if that is written without its type, as Swift's `.red` is. It
 * helps to choose the function by its name alone, and is then looked up in that function's parameter.
 */
export function implicitName(expr: Expr | undefined, file: ParsedFile): string | undefined {
  const value = withoutName(expr);
  const member = unpackAs(file.calls.get(indexIn(value, "call"))?.callee ?? value, "member");
  return opOf(member?.of) === "expected" ? member?.name : undefined;
}

function implicitFit(r: Resolver, parameter: Instance, name: string): number {
  if (!projectMember(r, parameter, parameter, name, "value")) return UNLIKELY;
  return bindingOf(parameter.scope)?.kind === "interface" ? CONVERTS : SAME;
}

function takesAnything(type: Expr | undefined, { place, typeParameters, scope }: Signature): boolean {
  const variables = [...typeParameters, ...((scope && parentOf(scope)?.typeParameters) ?? [])];
  return (
    typeof type === "string" && (place.scope.file.language.builtins.anything.includes(type) || variables.includes(type))
  );
}

/** How well a value suits an extension function as its receiver: above 0 if surely, below if not, 0 if it may. */
export function receiverFit(r: Resolver, signature: Signature, receiver: Value, from: ParsedFile): number {
  const written = signature.scope?.extended;
  const type = r.type(written, signature.place);
  const rating = !isKnown(type) && takesAnything(written, signature) ? ACCEPTS : fit(r, type, receiver, from);
  return rating === NO || rating >= ACCEPTS ? rating : 0;
}

/** Whether a value is surely of a type. */
export function isOfType(r: Resolver, value: Value, type: Value, from: ParsedFile): boolean {
  return fit(r, type, value, from) > ACCEPTS;
}

interface Rating {
  signature: Signature;
  /** One for each argument. */
  fits: number[];
  total: number;
}

function rate(
  r: Resolver,
  signature: Signature,
  args: readonly Expr[],
  valueAt: (position: number) => Value,
  from: ParsedFile,
): Rating {
  const fits = args.map((argument, position) => {
    const parameter = parameterFor(signature, argument, position);
    const type = r.type(parameter?.type, signature.place);
    const implicit = type.is === "instance" ? implicitName(argument, from) : undefined;
    if (type.is === "instance" && implicit !== undefined) return implicitFit(r, type, implicit);
    const given = valueAt(position);
    if (from.hooks.refuses?.(r, given, parameter?.type, signature.place)) return NO;
    const open = !isKnown(type) && takesAnything(parameter?.type, signature) && given.is !== "function";
    const single = open ? ACCEPTS : fit(r, type, given, from);
    if (!parameter?.rest || position < args.length - 1) return single;
    // The last argument may be the whole list at once.
    return Math.max(single, fit(r, { is: "external", name: from.language.builtins.list, args: [type] }, given, from));
  });
  const variadic = signature.parameters.some(({ rest }) => rest);
  return {
    signature,
    fits,
    total: fits.includes(NO) ? NO : fits.reduce((sum, each) => sum + each, variadic ? 0 : 0.3),
  };
}

/**
 * Where nothing is known of an argument, it may go to a narrower parameter, to one of another type, or be a whole list.
 * The best may then not apply at all, so the rival need only accept the other arguments.
 */
function mayBeat(rival: Rating, best: Rating): boolean {
  const isOther = (index: number): boolean => {
    const [own, theirs] = [rival.signature.parameters[index], best.signature.parameters[index]];
    return own?.rest ? index === rival.fits.length - 1 : !Bun.deepEquals(own?.type, theirs?.type);
  };
  const undecided = (each: number, index: number): boolean => {
    const bestFit = best.fits[index] ?? 0;
    if (each === UNLISTED) return bestFit >= ACCEPTS && bestFit <= CONVERTS && isOther(index);
    return each === CANNOT_TELL && (bestFit === ACCEPTS || (bestFit === CANNOT_TELL && isOther(index)));
  };
  return (
    rival.total !== NO &&
    rival.fits.some(undecided) &&
    rival.fits.every((each, index) => undecided(each, index) || each >= Math.min(best.fits[index] ?? 0, ACCEPTS))
  );
}

/** Of signatures that take the arguments alike, the one that needs the fewest default values comes first. */
function withFewestDefaults(tied: readonly Rating[], args: readonly Expr[]): readonly Rating[] {
  const typesOf = ({ signature }: Rating): unknown =>
    args.map((argument, position) => parameterFor(signature, argument, position)?.type);
  const beats = (rival: Rating, rating: Rating): boolean =>
    rival.total === rating.total &&
    rival.signature.parameters.length < rating.signature.parameters.length &&
    Bun.deepEquals(typesOf(rival), typesOf(rating));
  return tied.filter((rating) => !tied.some((rival) => beats(rival, rating)));
}

/** Leaves out the signatures that are tried later than one that surely applies. */
function inFirstPhase(ratings: Rating[], valueAt: (position: number) => Value, from: ParsedFile): Rating[] {
  const { phase } = from.hooks;
  if (!phase || ratings.length < 2) return ratings;
  const phases = ratings.map(({ signature, fits }) => phase(signature, [...fits.keys()].map(valueAt), from));
  const first = Math.min(
    ...ratings.map(
      ({ fits }, index) => (fits.every((each) => each >= ACCEPTS) ? phases[index] : undefined) ?? Infinity,
    ),
  );
  return ratings.filter((_, index) => (phases[index] ?? 0) <= first);
}

/** The signatures that a call could mean: one when enough is known, and none when the arguments suit none. */
export function chooseSignatures(
  r: Resolver,
  all: readonly Signature[],
  args: readonly Expr[],
  valueAt: (position: number) => Value,
  from: ParsedFile,
): readonly Signature[] {
  // Where overloads are declared apart from their body, only they can be called.
  const offered = all.some(({ binding }) => binding?.signature) ? all.filter(({ binding }) => binding?.signature) : all;
  const rated = offered
    .filter((signature) =>
      signature.binding && from.hooks.fitsLabels
        ? from.hooks.fitsLabels(signature.parameters, args)
        : takes(signature, args),
    )
    .map((signature) => rate(r, signature, args, valueAt, from));
  const ratings = inFirstPhase(rated, valueAt, from);
  const best = ratings.reduce<Rating | undefined>((a, b) => (a && a.total >= b.total ? a : b), undefined);
  if (!best || best.total === NO) return [];
  const tied = ratings.filter((rating) => rating.total === best.total || mayBeat(rating, best));
  const chosen = (from.language.traits.overloads ? withFewestDefaults(tied, args) : tied).map(
    ({ signature }) => signature,
  );
  return from.hooks.breakTie?.(chosen, args) ?? chosen;
}

/**
 * Whether a call's result hangs on an argument whose type is not known, where overloads are only a type checker's view of
 * one function. The first of them is then no likelier than the others.
 */
export function isUndecided(
  first: Signature,
  rivals: readonly Signature[],
  args: readonly Expr[],
  valueAt: (position: number) => Value,
): boolean {
  if (!first.binding?.file.language.traits.typesAreValues) return false;
  const isUntyped = (value: Value): boolean => value.is === "unknown" || (value.is === "external" && !value.args);
  const differAt = (rival: Signature, argument: Expr, position: number): boolean =>
    !Bun.deepEquals(parameterFor(first, argument, position)?.type, parameterFor(rival, argument, position)?.type);
  return rivals.some(
    (rival) =>
      !Bun.deepEquals(rival.result, first.result) &&
      args.some((argument, position) => differAt(rival, argument, position) && isUntyped(valueAt(position))),
  );
}
