/**
 * What one occurrence of a name denotes.
 *
 * A name denotes the symbol that it is bound to, through imports and exports. Unlike the target of a call, that stops at
 * a variable: after `const g = f`, `g` denotes `g`.
 */
import { isImport, lastName, namesInChain, opOf, specifierOf, unpackAs, type Expr } from "../model/expr.ts";
import type { Call } from "../model/facts.ts";
import { bareName, type Occurrence } from "../model/occurrences.ts";
import { isCallable, isType } from "../model/outline.ts";
import { calleeOf, constructorsRunBy, offeredBy, subscriptsGeneric, suitableSignatures, wantOf } from "./calls.ts";
import { expectedMember } from "./expected-types.ts";
import {
  alternativesOf,
  ancestorsOf,
  containerOf,
  ownerValue,
  ownMembers,
  scopeOfValue,
  selfAt,
  viewsOf,
} from "./hierarchy.ts";
import { memberOf, provesOutside } from "./members.ts";
import { wholeExport } from "./modules.ts";
import { isBuiltin } from "./names.ts";
import { takes } from "./overloads.ts";
import { passedOverload } from "./passed-overloads.ts";
import { bindingOf, bodyOf, hasName, isLocal, type Binding, type ParsedFile } from "./parsed-file.ts";
import type { Resolver } from "./resolver.ts";
import { signatureOf } from "./signatures.ts";
import { definitionsBehind, isInLiteral, isOfOneValue, isOverride, symbolOf } from "./symbols.ts";
import { isAlias, whatRuns } from "./targets.ts";
import { declared, isKnown, optionsOf, placeAt, UNKNOWN, type Place, type Value, type Want } from "./values.ts";

export interface Denotation {
  /** Several for a member of a union, an import of overloads, or a type together with its constructor. */
  symbols: Binding[];
  /** Overloads, one of which it means. */
  candidates: Binding[];
  /** It rests on an assignment or a result. */
  inferred: boolean;
  /** It may also mean something that could not be worked out. */
  open: boolean;
  /** It may mean something that is proven to lie outside the project. */
  outside: boolean;
  /** It is taken to lie outside only because nothing in the project is named after the package that it comes from. */
  undeclared?: boolean;
  /** It is a bare name that is taken to lie outside only because nothing in sight has it. */
  unfound?: boolean;
  /** What it is a member of. */
  receiver?: Value;
  /** The import through which its own file has the name. */
  imported?: Binding;
}

export interface Sighting {
  occurrence: Occurrence;
  file: ParsedFile;
  denotation: Denotation;
}

function emptyDenotation(): Denotation {
  return { symbols: [], candidates: [], inferred: false, open: false, outside: false };
}

/** Whether a binding only hands a name on: an import, `exports.save = save`, or `save` in `module.exports = { save }`. */
function handsOn(binding: Binding): boolean {
  const { kind, value, definition, scope, owner, file } = binding;
  if (kind === "import" || (isImport(value) && definition === undefined)) return true;
  if (definition !== undefined || !isAlias(value) || owner !== undefined) return false;
  return scope < 0 || file.exported("=").some(({ expr }) => unpackAs(expr, "scope")?.index === scope);
}

/** Adds what a value denotes. `passed` holds the imports and modules on the way, which may form a cycle. */
function gather(r: Resolver, value: Value, want: Want, into: Denotation, passed = new Set<object>()): void {
  const isNew = (step: object): boolean => !passed.has(step) && Boolean(passed.add(step));
  for (const option of optionsOf(value)) {
    into.inferred ||= option.inferred === true;
    into.open ||= option.partial === true;
    into.undeclared ||= option.undeclared;
    if (option.is === "declared" && option.doubtful) {
      into.candidates.push(...option.bindings);
      into.open = true;
    } else if (option.is === "declared") {
      for (const binding of option.bindings.map((each) => (each.narrows ? symbolOf(r, each) : each))) {
        if (!handsOn(binding)) into.symbols.push(binding);
        else if (isNew(binding)) {
          if (passed.size === 1) into.imported = binding;
          gather(r, r.reference(binding.value, placeAt(binding.file, binding.at), want), want, into, passed);
        }
      }
    } else if (option.is === "module") {
      const whole = isNew(option.file) ? wholeExport(r, option.file, want) : undefined;
      if (whole) gather(r, whole, want, into, passed);
    } else if (option.is === "type" || option.is === "function") {
      const scope = scopeOfValue(option);
      const binding = scope && bindingOf(scope);
      if (binding) into.symbols.push(binding);
      else into.outside = true;
    } else if (option.is === "external")
      into[option.unproven || (option.carries && option.name) ? "open" : "outside"] = true;
    else if (option.is === "unknown" || option.is === "missing") into.open = true;
  }
}

/** The members that a literal's key gives a value to, by the type that is wanted of the literal. */
function ofKey(r: Resolver, key: Binding): Denotation {
  const { member, bound, open } = expectedMember(r, key);
  const members = optionsOf(member).filter((option) => option.is === "declared");
  const symbols = members.flatMap(({ bindings }) => bindings);
  const inferred = members.some((option) => option.inferred);
  return { ...emptyDenotation(), [bound ? "candidates" : "symbols"]: symbols, inferred, open };
}

/** From bindings to the symbols that they bind. */
function settled(r: Resolver, denotation: Denotation): Denotation {
  const symbolsOf = (bindings: readonly Binding[]): Binding[] => [
    ...new Set(bindings.flatMap((binding) => definitionsBehind(r, binding)).map((binding) => symbolOf(r, binding))),
  ];
  const typed = denotation.symbols.filter(isInLiteral).map((key) => ofKey(r, key));
  return {
    ...denotation,
    symbols: symbolsOf([...typed.flatMap(({ symbols }) => symbols), ...denotation.symbols]),
    candidates: symbolsOf([...typed.flatMap(({ candidates }) => candidates), ...denotation.candidates]),
  };
}

/** What a name that is evaluated already denotes. */
export function denotationOfValue(r: Resolver, value: Value, want: Want): Denotation {
  const denotation = emptyDenotation();
  gather(r, value, want, denotation);
  return settled(r, denotation);
}

/** `api.save = () => {}` also gives a value to whatever `api.save` already means. */
function ofAssignedMember(r: Resolver, binding: Binding): Denotation {
  const denotation = emptyDenotation();
  gather(r, declared([binding]), "value", denotation);
  const owner = ownerValue(r, binding);
  const members = alternativesOf(r, owner).flatMap((each) =>
    optionsOf(memberOf(r, each, binding.name, "value", binding.file)),
  );
  for (const member of members) {
    if (member.is === "declared")
      denotation.symbols.push(...member.bindings.filter((each) => each.owner === undefined));
    else if (!containerOf(r, binding)) denotation.open = true;
  }
  denotation.open ||= isOfOneValue(r, binding) && denotation.symbols.every((each) => each.owner !== undefined);
  return denotation;
}

function ofBinding(r: Resolver, binding: Binding): Denotation {
  const denotation = emptyDenotation();
  gather(r, declared([binding]), "value", denotation);
  if (isInLiteral(binding)) {
    const { open, inferred } = ofKey(r, binding);
    return { ...denotation, open, inferred };
  }
  if (binding.owner !== undefined && binding.file.language.traits.structural) return ofAssignedMember(r, binding);
  const container = binding.constructs ? containerOf(r, binding) : undefined;
  const type = container && bindingOf(container);
  // A constructor that is named after its type, as in Java.
  if (type?.name === binding.name) denotation.symbols.push(type);
  return {
    ...denotation,
    open: binding.owner !== undefined && binding.definition === undefined && !containerOf(r, binding),
  };
}

/** The keyword of an argument names a parameter, or the field of a type that has no constructor written out. */
function ofKeyword(r: Resolver, name: string, call: Call, file: ParsedFile): Denotation {
  const denotation = { ...emptyDenotation(), open: true };
  const { traits, builtins } = file.language;
  const { overloads, dynamic } = traits;
  for (const callee of optionsOf(r.force(calleeOf(r, call, file)))) {
    const signatures = (overloads ? suitableSignatures : offeredBy)(r, call, file, callee);
    const written = signatures.flatMap(({ parameters, scope }) =>
      parameters
        .filter((each) => (each.label ?? bareName(each.name ?? "")) === name)
        .map((each) => ({ ...each, scope })),
    );
    // A label that is not the parameter's name is no symbol.
    if (written.length > 0 && written.every((each) => bareName(each.name ?? "") !== name)) return emptyDenotation();
    const parameters = written.flatMap(({ name = "", scope }) => scope?.file.named(scope.index, name)[0] ?? []);
    const field = callee.is === "type" && parameters.length === 0 ? memberOf(r, callee, name, "value", file) : UNKNOWN;
    // A constructor that takes any keyword may hand it on to another, as well as set the field.
    const mayHandOn = dynamic && signatures.some((each) => each.scope && each.parameters.some(({ rest }) => rest));
    denotation.symbols.push(...parameters);
    denotation[mayHandOn ? "candidates" : "symbols"].push(...(field.is === "declared" ? field.bindings : []));
    // A method that every value has may take its type's fields, as `copy(size = 1)` does.
    const isGiven = builtins.universal.includes(lastName(call.callee) ?? "");
    denotation.outside ||= callee.is === "external" && !callee.unproven && !callee.carries && !dynamic && !isGiven;
  }
  return { ...denotation, open: denotation.symbols.length === 0 && !denotation.outside };
}

/** Keeps the overloads that a call can mean, and adds the constructors that it runs. */
function narrowToCall(r: Resolver, denotation: Denotation, call: Call, file: ParsedFile): void {
  const { symbols } = denotation;
  const types = symbols.filter(({ kind }) => isType(kind));
  if (!file.language.traits.overloads) {
    const scopes = types.flatMap((type) => bodyOf(type) ?? []);
    symbols.push(...scopes.flatMap((scope) => constructorsRunBy(r, scope)));
    return;
  }
  const defined = symbols.filter(
    ({ kind, definition }) => isType(kind) || (isCallable(kind) && definition !== undefined),
  );
  if (defined.length === 0) return;
  const runs = whatRuns(r, call, file, calleeOf(r, call, file), defined).filter((each) => !types.includes(each));
  const others = symbols.filter((each) => !defined.includes(each));
  denotation.symbols = [...types, ...others, ...(runs.length === 1 ? runs : [])];
  // That no overload suits the arguments rests on their types, which may have been misjudged. Their number is proof.
  const hasRoom = (binding: Binding): boolean => {
    const body = isCallable(binding.kind) ? bodyOf(binding) : undefined;
    return body !== undefined && !file.hooks.fitsLabels && takes(signatureOf(r, body, binding), call.args ?? []);
  };
  denotation.candidates = runs.length > 1 ? runs : runs.length === 0 ? defined.filter(hasRoom) : [];
  denotation.outside ||= runs.length === 0;
}

/** What a name may be wanted as, likeliest first. */
function wantsOf({ usage, method }: Occurrence, { language }: ParsedFile): Want[] {
  if (usage === "import") return ["value", "type", "call"];
  if (language.traits.functionValues && usage !== "type") return ["value", "call", "type"];
  if (method) return language.traits.separateNames === "methods" ? ["call"] : ["call", "value"];
  return usage === "type" ? ["type", "value"] : ["value", "type"];
}

/** The call of which a name is the callee. In `handlers[kind]()` it is only read, unless that gives it type arguments. */
function callOf(r: Resolver, occurrence: Occurrence, file: ParsedFile): Call | undefined {
  const call = file.calls.get(occurrence.call);
  const isSubscripted = call && opOf(call.callee) === "item" && !call.generic && !call.constructs;
  return isSubscripted && !subscriptsGeneric(r, call, file) ? undefined : call;
}

/**
 * Where fields are not declared, an instance has one field of a name. So what one base assigns to it hides what an
 * unrelated base has in its body, and a use may be of either. So may any assignment.
 */
function withSharedFields(r: Resolver, denotation: Denotation, isWrite: boolean): Denotation {
  const { receiver, symbols } = denotation;
  const [field] = symbols;
  if (field?.kind !== "field" || receiver?.is !== "instance" || !receiver.scope.bases) return denotation;
  const { dynamic, structural } = field.file.language.traits;
  if (!dynamic || structural) return denotation;
  const meant = symbolOf(r, field);
  const isApart = (other: Binding): boolean =>
    other !== meant && !isOverride(r, other, meant) && !isOverride(r, meant, other);
  const others = ancestorsOf(r, receiver)
    .flatMap((each) => (each.is === "instance" ? ownMembers(r, each.scope, field.name) : []))
    .flatMap((each) => (each.kind === "field" && (isWrite || each.owner !== undefined) ? symbolOf(r, each) : []))
    .filter(isApart);
  return others.length > 0 ? { ...denotation, symbols: [], candidates: [...symbols, ...others] } : denotation;
}

function ofExpression(r: Resolver, occurrence: Occurrence, expr: Expr, place: Place): Denotation {
  const { file } = place.scope;
  const call = callOf(r, occurrence, file);
  const tried: Denotation[] = [];
  for (const want of call ? [wantOf(call, file)] : wantsOf(occurrence, file)) {
    const value = call ? calleeOf(r, call, file) : r.reference(expr, place, want);
    const denotation = { ...emptyDenotation(), receiver: value.is === "declared" ? value.receiver : undefined };
    gather(r, value, want, denotation);
    const isAbsent = value.is === "external" && value.namespaces !== undefined;
    // Text that is taken in may come from a file that was not found, and such a grammar cannot always tell a type.
    const isDoubted = isAbsent && file.language.traits.textualImports;
    tried.push({ ...denotation, unfound: isAbsent && typeof expr === "string", open: denotation.open || isDoubted });
    // An outside type is not the variable of its name: `Type Type { get; }`.
    const isOutsideType = want === "type" && denotation.outside && !isDoubted;
    if ((denotation.symbols.length > 0 || isOutsideType) && occurrence.usage !== "import") break;
  }
  const bound = tried.filter(({ symbols }) => symbols.length > 0);
  const denotation = { ...((bound[0] ?? tried[0]) as Denotation), symbols: bound.flatMap(({ symbols }) => symbols) };
  const member = unpackAs(expr, "member");
  if (member && occurrence.usage !== "import") {
    const holder = r.value(member.of, place);
    denotation.receiver ??= holder;
    // A member that the table of built-in types lists is worked out as its value, which may be anything.
    if (holder.is === "external" && holder.args && bound.length === 0) denotation.outside = true;
    if (denotation.outside && !provesOutside(holder, file)) Object.assign(denotation, { outside: false, open: true });
  } else if (denotation.outside && file.language.traits.implicitSelf && occurrence.usage !== "type")
    denotation.receiver ??= selfAt(r, place);
  if (call) narrowToCall(r, denotation, call, file);
  return withSharedFields(r, denotation, occurrence.usage === "write");
}

/** Where a call looks only at methods, the variable that it calls instead, if it does. */
function calledVariable(r: Resolver, expr: Expr, place: Place, asMethod: Denotation): Denotation | undefined {
  const value = r.reference(expr, place, "value");
  const [variable] = value.is === "declared" ? value.bindings : [];
  if (!variable || !["variable", "parameter", "field"].includes(variable.kind)) return undefined;
  const held = r.force(value);
  const isFunction = held.is === "function";
  const isData = held.is === "external" && isBuiltin(variable.file, held.name ?? "");
  const isOnlyOne = asMethod.symbols.length + asMethod.candidates.length === 0 && !isData;
  if (!isOnlyOne && !(isFunction && isLocal(variable))) return undefined;
  const denotation = denotationOfValue(r, value, "value");
  return isFunction || !asMethod.outside || typeof expr === "string"
    ? denotation
    : { ...asMethod, candidates: denotation.symbols };
}

/**
 * Where case is ignored, a name may still be one that keeps its own. `DEBUG` alone may be a constant and not the class
 * `Debug`, and an import of the function `debug` does not bring that class too.
 */
function mindingCase(denotation: Denotation, { name, usage, member, method }: Occurrence): Denotation {
  const isRespelt = (symbol: Binding): boolean => symbol.name !== name && hasName(symbol, name);
  const { respelt = [], exact = [] } = Object.groupBy(denotation.symbols, (each) =>
    isRespelt(each) ? "respelt" : "exact",
  );
  if (usage === "import" && exact.length > 0) return { ...denotation, symbols: exact };
  const mayBeConstant = usage === "read" && member === undefined && !method && respelt.some(({ kind }) => isType(kind));
  return mayBeConstant ? { ...denotation, symbols: exact, candidates: respelt } : denotation;
}

function ofOccurrence(r: Resolver, occurrence: Occurrence, file: ParsedFile): Denotation {
  const { name, at, expr = name, binding, keywordOf, macro, member, orName, usage } = occurrence;
  if (binding !== undefined) return ofBinding(r, file.bindings.get(binding) as Binding);
  if (keywordOf !== undefined) return ofKeyword(r, name, file.calls.get(keywordOf) as Call, file);
  const place = placeAt(file, at);
  if (macro) return denotationOfValue(r, calleeOf(r, { callee: expr, at, line: 0, macro }, file), "call");
  const denotation = ofExpression(r, occurrence, expr, place);
  const [first] = denotation.symbols;
  if (first && file.language.traits.ignoresCase) return mindingCase(denotation, occurrence);
  // The head of an import's path may be a name in scope that stands for a whole file.
  if (!first && opOf(expr) === "module" && file.language.traits.scopedImports) {
    const modules = denotationOfValue(r, r.reference(name, place, "type"), "type").symbols;
    return { ...denotation, symbols: modules.filter(({ kind }) => kind === "namespace") };
  }
  const holders = first && member !== undefined ? file.hooks.holders?.(r, first, member, place) : undefined;
  if (holders) return { ...emptyDenotation(), ...holders };
  const call = callOf(r, occurrence, file);
  if (call && !call.constructs && file.language.traits.functionValues)
    return calledVariable(r, expr, place, denotation) ?? denotation;
  if (orName && denotation.symbols.length === 0) {
    const { receiver = UNKNOWN } = denotation;
    const bare = ofExpression(r, occurrence, name, place);
    if (!isKnown(receiver)) return { ...denotation, candidates: bare.symbols };
    if (viewsOf(r, receiver).some((view) => view.is === "external" && isBuiltin(file, view.name ?? ""))) return bare;
  }
  return usage === "import" || call ? denotation : amongOverloads(r, denotation, occurrence, file);
}

/** A method that is named and not called is one of its overloads, and only the type that is wanted of it says which. */
function amongOverloads(r: Resolver, denotation: Denotation, occurrence: Occurrence, file: ParsedFile): Denotation {
  const { symbols } = settled(r, denotation);
  const areOverloads =
    file.language.traits.overloads && symbols.length > 1 && symbols.every(({ kind }) => isCallable(kind));
  if (!areOverloads) return denotation;
  const passed = passedOverload(r, occurrence, file);
  return passed
    ? { ...denotation, symbols: [passed], inferred: true }
    : { ...denotation, symbols: [], candidates: symbols };
}

export function denotationOf(r: Resolver, occurrence: Occurrence, file: ParsedFile): Denotation {
  return settled(r, ofOccurrence(r, occurrence, file));
}

/** A name from outside the project as it is imported, such as `hmac.compare_digest`, or a global such as `JSON.parse`. */
export function outsideName(r: Resolver, expr: Expr | undefined, place: Place): string | undefined {
  const member = unpackAs(expr, "member");
  if (member) {
    const holder = outsideName(r, member.of, place);
    return holder === undefined || member.name === "default" ? holder : `${holder}.${member.name}`;
  }
  const value = r.reference(expr, place, "value");
  const [binding] = value.is === "declared" ? value.bindings : [];
  if (binding)
    return isImport(binding.value) ? outsideName(r, binding.value, placeAt(binding.file, binding.at)) : undefined;
  if (value.is !== "external" || value.args) return undefined;
  return specifierOf(expr) ?? namesInChain(expr)[0];
}
