/**
 * Whether an occurrence of a name is a use of a given symbol.
 *
 * The answer is no only with proof: the name is bound to something else, or it lies outside the project, or it is of a
 * kind that cannot name the symbol. Anything less is a possible use.
 */
import { indexIn, lastName, opOf, unpackAs } from "../model/expr.ts";
import { outermostLiteral } from "../model/facts.ts";
import type { Reference } from "../model/graph.ts";
import { bareName, type Occurrence } from "../model/occurrences.ts";
import { isCallable, isType } from "../model/outline.ts";
import { denotationOfValue, type Sighting } from "./denotation.ts";
import { replacesSpread } from "./expected-types.ts";
import { containerOf, ownerValue, viewsOf } from "./hierarchy.ts";
import { followsInSubtype } from "./overrides.ts";
import { bindingOf, bodyOf, declaredBy, hasName, parentOf, scopeOf, type Binding, type Scope } from "./parsed-file.ts";
import type { Resolver } from "./resolver.ts";
import { substitutedMembers } from "./substitutes.ts";
import { extendsOutside, isInLiteral, isMember, isOverride, isSubtype, symbolOf } from "./symbols.ts";
import { declared, optionsOf, type Value } from "./values.ts";

export type UseKind = Pick<Reference, "role" | "confidence" | "via" | "isBase">;

/** A name that is bound again is written to, unless that binding declares something itself. */
function roleOfBinding(r: Resolver, binding: Binding, symbol: Binding): UseKind["role"] {
  if (binding.kind === "import") return "import";
  const isAssigned = binding.owner !== undefined && binding.file.language.traits.structural;
  const isOwn = symbolOf(r, binding) === symbol || !(isAssigned || isInLiteral(binding));
  if (binding.kind !== "variable" && binding.kind !== "field") return isOwn ? "definition" : "override";
  return binding === symbol || binding.prototype ? "definition" : binding.name === symbol.name ? "write" : "import";
}

/** Whether the receiver may be of the type that holds a member, which then runs in place of what the name is bound to. */
function mayHold(r: Resolver, receiver: Value, member: Binding, { occurrence, denotation }: Sighting): boolean {
  const container = member.constructs ? undefined : containerOf(r, member);
  if (!container) return false;
  const { hooks, language } = member.file;
  if (receiver.is === "instance" || receiver.is === "type") {
    // An outside base may answer for the type with the methods of its instances, as a Rails mailer's does.
    const isPassedOn = receiver.is === "type" && denotation.outside && language.specialMembers.missing.length > 0;
    if (isPassedOn && !receiver.super && isSubtype(r, receiver.scope, container)) return true;
    const { dynamic, structural } = language.traits;
    if (receiver.super) return dynamic && !structural && followsInSubtype(r, receiver.scope, container, member);
    const isNamed = lastName(unpackAs(occurrence.expr, "member")?.of) === bindingOf(receiver.scope)?.name;
    const isExact = receiver.is === "type" ? isNamed : receiver.exact;
    return !isExact && isSubtype(r, container, receiver.scope);
  }
  if (receiver.is !== "external" || member.kind !== "method" || member.static || receiver.namespaces) return false;
  if (hooks.satisfies)
    return receiver.name === undefined || receiver.args !== undefined || receiver.parent !== undefined;
  const bases = viewsOf(r, { is: "instance", scope: container }).filter((view) => view.is === "external");
  if (receiver.name === undefined) return bases.length > 0 || language.builtins.universal.includes(member.name);
  return bases.some(({ name }) => name === receiver.name);
}

/** A field or a variable that holds the function: `save` after `const { save } = store`. */
function holds(r: Resolver, binding: Binding, symbol: Binding): boolean {
  if (!isCallable(symbol.kind) || (binding.kind !== "field" && binding.kind !== "variable")) return false;
  return optionsOf(r.force(declared([binding]))).some(
    (value) => value.is === "function" && value.signatures.some(({ scope }) => scope && scope === bodyOf(symbol)),
  );
}

/** A type guard may narrow a `Shape` to `Shape & { kind: "circle" }`, whose member then stands beside the one that is meant. */
function refines(r: Resolver, symbol: Binding, meant: readonly Binding[]): boolean {
  const home = scopeOf(symbol);
  const alias = home?.kind === "object" && !isInLiteral(symbol) ? parentOf(home) : undefined;
  if (!alias || opOf(alias.underlying) !== "intersection" || meant.length === 0) return false;
  const views = viewsOf(r, { is: "instance", scope: alias });
  const isPart = (member: Binding): boolean =>
    views.some((view) => view.is === "instance" && view.scope === scopeOf(member));
  return meant.every((each) => isPart(each) && parentOf(scopeOf(each) as Scope) !== alias);
}

/** Whether a method's literal is given the type of another literal, as by `typeof defaults`, whose key is meant. */
function standsIn(r: Resolver, symbol: Binding, meant: readonly Binding[]): boolean {
  const keys = symbol.kind === "method" && isInLiteral(symbol) ? meant.filter(isInLiteral) : [];
  return keys.some((key) => denotationOfValue(r, declared([symbol]), "value").symbols.includes(key));
}

/** Where types do not bind, a field that a subtype declares again is still the one that its base fills. */
function redeclares(r: Resolver, field: Binding, base: Binding): boolean {
  const areFields = field.kind === "field" && base.kind === "field" && !field.static && !isInLiteral(field);
  return (
    areFields &&
    base.value !== undefined &&
    field.value === undefined &&
    base.file.language.traits.dynamic &&
    isOverride(r, field, base)
  );
}

function isDispatched(r: Resolver, sighting: Sighting, symbol: Binding): boolean {
  const { symbols, candidates, outside, receiver } = sighting.denotation;
  const meant = [...symbols, ...candidates];
  if (sighting.occurrence.usage === "call" && symbols.some((each) => holds(r, each, symbol))) return true;
  if (meant.some((each) => redeclares(r, each, symbol))) return true;
  if (receiver && (refines(r, symbol, meant) || standsIn(r, symbol, meant))) return true;
  if (!receiver || !isMember(symbol) || !(outside || meant.some((each) => isOverride(r, symbol, each)))) return false;
  return optionsOf(receiver).some((option) => mayHold(r, option, symbol, sighting));
}

/** The keys of `{ small: { size: 1 }, large: { size: 9 } }` are not given to each other. */
function areInOneLiteral(a: Binding, b: Binding): boolean {
  const outermost = (key: Binding): Scope | undefined => outermostLiteral(scopeOf(key), parentOf);
  return a.file === b.file && isInLiteral(a) && isInLiteral(b) && outermost(a) === outermost(b);
}

/** The parameters of a record are its members too. */
function isPlainParameter(binding: Binding): boolean {
  return binding.kind === "parameter" && scopeOf(binding)?.kind !== "type";
}

/** Whether an occurrence that could not be bound is of a kind that can name the symbol. */
function canName({ occurrence, file }: Sighting, symbol: Binding): boolean {
  const { expr, binding, keywordOf } = occurrence;
  const { dynamic, extensionFunctions, functionValues, separateNames } = file.language.traits;
  if (keywordOf !== undefined) return symbol.kind === "field" || symbol.kind === "parameter";
  if (binding !== undefined) return isMember(symbol) && !areInOneLiteral(file.bindings.get(binding) as Binding, symbol);
  if (isPlainParameter(symbol))
    return expr === undefined && (occurrence.usage !== "call" || separateNames !== "methods");
  if (separateNames === "methods" && !functionValues && isMember(symbol))
    return (occurrence.usage === "call" || occurrence.method === true) === (symbol.kind === "method");
  // Only where a module is a value can a member of some value be one of its names.
  const holder = unpackAs(expr, "member")?.of;
  const isOfValue =
    holder !== undefined && opOf(holder) !== "name" && opOf(holder) !== "member" && opOf(holder) !== "module";
  return !isOfValue || dynamic || extensionFunctions || scopeOf(symbol)?.kind !== "file";
}

/** That a name was not found is proof only against a type at the top of a namespace, since all those were in sight. */
function mayBeOutOfSight({ occurrence, denotation }: Sighting, symbol: Binding): boolean {
  if (!denotation.unfound || denotation.symbols.length + denotation.candidates.length > 0) return false;
  return isType(symbol.kind) ? scopeOf(symbol)?.kind === "type" : occurrence.usage !== "type";
}

/** A package that is missing from a project's list of dependencies may be its own code, under a name that a build gives. */
function mayBeOwnPackage({ file, denotation: { undeclared, receiver } }: Sighting, symbol: Binding): boolean {
  const isOfNamesake = receiver?.is === "external" && receiver.name === bindingOf(scopeOf(symbol) ?? file.root)?.name;
  return undeclared === true && (symbol.scope === 0 || isOfNamesake) && file.modules.listsDependencies?.() === true;
}

/** An import binds the same variable as a fallback beside it does: `try: import a` with `except: a = None`. */
function importsOver({ occurrence: { usage, at }, file }: Sighting, symbol: Binding): boolean {
  if (usage !== "import" || symbol.file !== file || !file.language.traits.typesAreValues) return false;
  const { index } = file.scopeAt(at);
  return index === symbol.scope && file.named(index, symbol.name).some(({ kind }) => kind === "import");
}

/** A method that is assigned to an outside value, or to one of no known type: `Array.prototype.last`, `schema.statics.find`. */
function isAssignedToOutside(r: Resolver, member: Binding): boolean {
  const { owner, kind, file } = member;
  if (kind !== "method" || owner === undefined || !file.language.traits.structural) return false;
  return ["external", "unknown"].includes(ownerValue(r, member).is);
}

/** An outside value may have a member that the project adds to its type, or may have come out of one: `"a".slug.text`. */
function mayBeAdded(r: Resolver, { occurrence, file, denotation }: Sighting, symbol: Binding): boolean {
  const { extensions, extensionFunctions } = file.language.traits;
  if (!denotation.outside || !denotation.receiver || occurrence.usage === "type") return false;
  if (extendsOutside(r, symbol) || (occurrence.method && bodyOf(symbol)?.extended !== undefined)) return true;
  if (isAssignedToOutside(r, symbol)) return true;
  if (!isMember(symbol) || (extensions !== "project" && !extensionFunctions)) return false;
  const holder = unpackAs(occurrence.expr, "member")?.of;
  const name = unpackAs(file.calls.get(indexIn(holder, "call"))?.callee ?? holder, "member")?.name;
  const namesakes = name ? declaredBy(r.project.declaring(name, "member", file), name) : [];
  return namesakes.some((each) => extendsOutside(r, each));
}

/** Ambient interfaces of one name are one, with one set of members, if a build has the files of both. */
function mayMerge(a: Binding, b: Binding): boolean {
  const typeOf = (each: Binding): Binding | undefined => {
    const home = isMember(each) ? scopeOf(each) : undefined;
    const type = home ? bindingOf(home) : each;
    return type?.kind === "interface" && type.file.hooks.isAmbient?.(type) ? type : undefined;
  };
  const own = a.file !== b.file && isMember(a) === isMember(b) ? typeOf(a) : undefined;
  return own !== undefined && own.name === typeOf(b)?.name;
}

/** In another case only a method can be meant unseen. A type or a function would have been found in its namespace. */
function spells({ name, keywordOf, usage, method }: Occurrence, symbol: Binding): boolean {
  if (keywordOf !== undefined) return name === bareName(symbol.name);
  const areMethods = symbol.kind === "method" && (usage === "call" || method === true);
  return areMethods ? hasName(symbol, name) : name === symbol.name;
}

/** A call that may be of a type may be of its constructor. */
function mayConstruct(r: Resolver, sighting: Sighting, symbol: Binding): boolean {
  const container = symbol.constructs && sighting.occurrence.usage === "call" ? containerOf(r, symbol) : undefined;
  const type = container && bindingOf(container);
  return type !== undefined && type !== symbol && verdictOn(r, sighting, type)?.via === "name";
}

/** `undefined` when it is proven to be no use of the symbol. */
export function verdictOn(r: Resolver, sighting: Sighting, symbol: Binding): UseKind | undefined {
  const { occurrence, file, denotation } = sighting;
  const binding = file.bindings.get(occurrence.binding);
  const usage = occurrence.usage as UseKind["role"];
  if (denotation.symbols.includes(symbol)) {
    // An import can give a parameter a new value, and the name then stands for both.
    const isShared = symbol.kind !== "parameter" && !isMember(symbol) && denotation.symbols.some(isPlainParameter);
    if (isShared && !binding) return { role: usage, confidence: "uncertain", via: "name" };
    const role = binding ? roleOfBinding(r, binding, symbol) : usage;
    return { role, confidence: denotation.inferred && role !== "definition" ? "inferred" : "certain" };
  }
  const role = binding ? "write" : usage;
  if (denotation.candidates.includes(symbol)) return { role, confidence: "uncertain", via: "name" };
  const members = binding ? denotation.symbols.filter((each) => !isInLiteral(each) || replacesSpread(r, each)) : [];
  const isBase = binding && members.some((each) => isOverride(r, symbol, each));
  if (isBase || members.some((each) => isOverride(r, each, symbol)))
    return { role: "override", confidence: file.hooks.satisfies ? "inferred" : "certain", isBase };
  if (!spells(occurrence, symbol))
    return mayConstruct(r, sighting, symbol) ? { role, confidence: "uncertain", via: "name" } : undefined;
  if (isDispatched(r, sighting, symbol)) return { role, confidence: "uncertain", via: "dispatch" };
  if (denotation.symbols.some((each) => mayMerge(each, symbol))) return { role, confidence: "uncertain", via: "name" };
  const isAmbient = denotation.outside && symbol.file.hooks.isAmbient?.(symbol);
  const isUnbound = occurrence.inMarkup && denotation.symbols.length + denotation.candidates.length === 0;
  const isOpen =
    denotation.open ||
    isUnbound ||
    isAmbient ||
    mayBeOutOfSight(sighting, symbol) ||
    mayBeOwnPackage(sighting, symbol) ||
    importsOver(sighting, symbol) ||
    mayBeAdded(r, sighting, symbol);
  if (isOpen && canName(sighting, symbol)) return { role, confidence: "uncertain", via: "name" };
  const substitutes = isMember(symbol) ? substitutedMembers(r, sighting) : [];
  const via = denotation.outside ? "name" : "dispatch";
  return substitutes.includes(symbol) ? { role, confidence: "uncertain", via } : undefined;
}

/** The members of other types that a bound use may mean as well, since its receiver is only partly known: `store or Disk()`. */
export function namesakesAt(r: Resolver, sighting: Sighting): Binding[] {
  const { occurrence, file, denotation } = sighting;
  const { name, expr, usage } = occurrence;
  if (!denotation.open || denotation.symbols.length === 0 || opOf(expr) !== "member") return [];
  return declaredBy(r.project.declaring(name, "member", file), name)
    .filter((each) => isMember(each) && !isInLiteral(each) && (usage !== "call" || each.kind === "method"))
    .map((each) => symbolOf(r, each))
    .filter((each) => verdictOn(r, sighting, each)?.via === "name");
}
