/**
 * From a name at a site to the definitions that it means, and how sure that is.
 *
 * A name leads to a definition only through imports and plain aliases, never
 * through a call or a parameter. That is what lets the callers of a definition
 * be found by searching for its name and the names that it is given.
 */
import { closeness } from "../languages/modules/system.ts";
import { isImport, lastName, opOf, unpackAs, type Expr, type Unpacked } from "../model/expr.ts";
import type { Call } from "../model/facts.ts";
import { FEW_NAMESAKES, type Confidence, type Edge, type GraphNode } from "../model/graph.ts";
import { isCallable, isType } from "../model/outline.ts";
import { compareText } from "../text/strings.ts";
import { twinFor } from "./builds.ts";
import { calleeOf, constructorsOf, hasOwnConstructor, suitableSignatures, wantOf } from "./calls.ts";
import { asDefinitions, respeltFunction } from "./declarations.ts";
import { declaredParts, scopeOfValue, viewsOf } from "./hierarchy.ts";
import { implementationsOf, methodsBelow } from "./overrides.ts";
import { provesOutside } from "./members.ts";
import { wholeExport } from "./modules.ts";
import { bindingOf, bodyOf, hasName, nodeOf, scopeOf, type Binding, type ParsedFile } from "./parsed-file.ts";
import type { Resolver } from "./resolver.ts";
import { inOrder } from "./scope-members.ts";
import { isOverride } from "./symbols.ts";
import { declared, optionsOf, placeAt, type Value, type Want } from "./values.ts";

const MAX_CANDIDATES = 16;

export interface Meaning {
  bindings: Binding[];
  inferred: boolean;
  /** Some of what it may be lies outside the project. */
  external: boolean;
  /** That rests on a package which no manifest lists. */
  undeclared?: boolean;
  /** Some of what it may be is a value that was followed as far as it goes: a guess by name would be wrong. */
  opaque: boolean;
}

export interface CallTarget {
  binding: Binding;
  confidence: Confidence;
  via?: Edge["via"];
}

const ALIAS_OPS: ReadonlySet<Unpacked["op"]> = new Set(["name", "member", "module", "selftype", "binding"]);

export function isAlias(expr: Expr | undefined): boolean {
  return ALIAS_OPS.has(opOf(expr));
}

const NO_MEANING: Meaning = { bindings: [], inferred: false, external: false, opaque: true };

function meaningOfBinding(r: Resolver, binding: Binding, want: Want): Meaning {
  const scope = bodyOf(binding);
  const named = scope && bindingOf(scope);
  const itself = {
    ...NO_MEANING,
    opaque: false,
    bindings: [binding.definition === undefined && named?.definition !== undefined ? named : binding],
  };
  const own = itself.bindings[0]?.definition === undefined ? NO_MEANING : itself;
  const holds =
    binding.kind === "variable" ||
    binding.kind === "field" ||
    binding.kind === "import" ||
    (binding.kind === "parameter" && binding.position === undefined);
  if (!holds || !isAlias(binding.value) || (binding.type !== undefined && binding.definition !== undefined)) return own;
  return r.memo.get(`meaning ${want}`, binding, NO_MEANING, () => {
    const further = meaningOf(r, r.reference(binding.value, placeAt(binding.file, binding.at), want), want);
    if (isImport(binding.value)) return further;
    if (further.bindings.length === 0) return further.external ? further : own;
    // A member of an exported object is the definition's own name in all but syntax.
    return {
      ...further,
      inferred:
        further.inferred ||
        (!(binding.scope < 0 && binding.owner === undefined) && scopeOf(binding)?.kind !== "object"),
    };
  });
}

export function meaningOf(r: Resolver, value: Value, want: Want): Meaning {
  const meaning: Meaning = { bindings: [], inferred: value.inferred === true, external: false, opaque: false };
  const add = (other: Meaning): void => {
    for (const binding of other.bindings) meaning.bindings.push(binding);
    meaning.inferred ||= other.inferred;
    meaning.external ||= other.external;
    meaning.undeclared ||= other.undeclared;
    meaning.opaque ||= other.opaque;
  };
  for (const option of optionsOf(value)) {
    meaning.inferred ||= option.inferred === true;
    meaning.undeclared ||= option.undeclared;
    const scope = option.is === "instance" ? undefined : scopeOfValue(option);
    const binding = scope && bindingOf(scope);
    if (option.is === "declared") for (const each of option.bindings) add(meaningOfBinding(r, each, want));
    else if (binding) add(meaningOfBinding(r, binding, want));
    else if (option.is === "module") {
      add(
        r.memo.named("module meaning", option.file, want, NO_MEANING, () =>
          meaningOf(r, wholeExport(r, option.file, want) ?? { is: "missing" }, want),
        ),
      );
    } else if (option.is === "external" && option.carries && option.name !== undefined) meaning.opaque = true;
    else if (option.is === "external" || (option.is === "function" && option.signatures[0]?.place.builtin))
      meaning.external ||= !(option.is === "external" && option.unproven);
    else if (option.is !== "unknown") meaning.opaque = true;
  }
  if (meaning.bindings.length > 1) meaning.bindings = [...new Set(meaning.bindings)];
  return meaning;
}

/** One binding for each node: overload signatures share theirs, and the parts of a type have one that stands for it. */
export function distinct(r: Resolver, bindings: readonly Binding[]): Binding[] {
  if (bindings.length < 2) return [...bindings];
  const canonical = asDefinitions(bindings, bindings).map((binding) => {
    const scope = isType(binding.kind) ? bodyOf(binding) : undefined;
    return (
      (scope &&
        declaredParts(r, scope)
          .map(bindingOf)
          .find((part) => part && bindings.includes(part))) ??
      binding
    );
  });
  return [...new Map(canonical.map((binding) => [nodeOf(binding), binding])).values()];
}

function nearestFirst(bindings: readonly Binding[], from: ParsedFile): Binding[] {
  const ranked = bindings.map((binding) => ({ binding, near: closeness(binding.file.path, from.path) }));
  ranked.sort(
    (a, b) => b.near - a.near || compareText(a.binding.file.path, b.binding.file.path) || a.binding.at - b.binding.at,
  );
  return ranked.map(({ binding }) => binding);
}

/** A long list is ranked once for each file, so it must be the same list each time. */
function nearestFew(r: Resolver, bindings: readonly Binding[], from: ParsedFile): readonly Binding[] {
  if (bindings.length <= MAX_CANDIDATES) return nearestFirst(bindings, from);
  return r.memo.named<readonly Binding[]>("nearest", bindings, from.path, [], () =>
    nearestFirst(bindings, from).slice(0, MAX_CANDIDATES),
  );
}

/** The nearest methods of a name, or the nearest functions and classes: `members` of a module, or bare `functions`. */
function nearestNamed(
  r: Resolver,
  name: string,
  sought: "methods" | "members" | "functions",
  from: ParsedFile,
): readonly Binding[] {
  const position = sought === "functions" ? "top" : "method";
  const viewpoint = from.isBundle ? from.path : r.project.nearestDeclarers(name, position, from);
  // Labels may still rule out any of them.
  const enough = r.guesses === "few" && !from.hooks.fitsLabels ? FEW_NAMESAKES : MAX_CANDIDATES;
  return r.memo.named<readonly Binding[]>(sought, from.language, `${name} ${enough} ${viewpoint}`, [], () => {
    const { constructorsApart } = from.language.traits;
    const isMethod = ({ kind, constructs }: Binding): boolean =>
      kind === "method" && !(constructs && constructorsApart);
    const suits = (binding: Binding): boolean =>
      sought === "methods"
        ? isMethod(binding) || (binding.kind === "function" && bodyOf(binding)?.extended !== undefined)
        : (binding.kind === "function" || binding.kind === "class") && !nodeOf(binding)?.definition?.local;
    const found: Binding[] = [];
    let [nodes, outsideTests, hasMethod] = [0, 0, false];
    let last: GraphNode | undefined;
    for (const file of r.project.declaringOutwards(name, position, from, enough)) {
      // A bundle holds its own copy of all that it uses, so a name that it shares with another file says nothing.
      if (file !== from && (from.isBundle || file.isBundle)) continue;
      for (const binding of inOrder(file.declared.get(name))) {
        if (binding.definition === undefined || (binding.private && file !== from) || !suits(binding)) continue;
        found.push(binding);
        hasMethod ||= isMethod(binding);
        // Overload signatures stand together, and share a node.
        if (binding.prototype || nodeOf(binding) === last) continue;
        last = nodeOf(binding);
        nodes++;
        if (!last?.test) outsideTests++;
      }
      // The parts of a type count as one, and extension functions only beside a method, so those need a margin.
      if (nodes > (hasMethod ? 1 : 2) * MAX_CANDIDATES || (hasMethod && outsideTests > enough)) break;
    }
    if (sought === "methods" && !hasMethod) return [];
    const defined = found.filter(({ prototype }) => !prototype);
    return distinct(r, defined.length > 0 ? defined : found).slice(0, MAX_CANDIDATES + 1);
  });
}

function byNameAlone(r: Resolver, name: string, member: boolean, from: ParsedFile): readonly Binding[] {
  const methods = member || from.language.traits.implicitSelf ? nearestNamed(r, name, "methods", from) : [];
  return methods.length > 0 ? methods : nearestNamed(r, name, member ? "members" : "functions", from);
}

function withLabelsOf({ args = [] }: Call, file: ParsedFile, bindings: readonly Binding[]): readonly Binding[] {
  const { fitsLabels } = file.hooks;
  if (!fitsLabels) return bindings;
  const unlabelled = args.every((argument) => opOf(argument) !== "named");
  return bindings.filter((binding) =>
    isCallable(binding.kind) ? fitsLabels(bodyOf(binding)?.parameters ?? [], args) : isType(binding.kind) || unlabelled,
  );
}

/** A name that is set to nothing as a fallback is only called when it holds something else. */
function withoutPlaceholders(bindings: Binding[]): Binding[] {
  if (bindings.length < 2) return bindings;
  const held = bindings.filter(
    ({ value, file }) => !file.language.builtins.nothing.includes(unpackAs(value, "builtin")?.name ?? ""),
  );
  return held.length > 0 ? held : bindings;
}

/** Narrows overloads to those that the arguments allow, and a type to the constructor that it declares. */
export function whatRuns(
  r: Resolver,
  call: Call,
  file: ParsedFile,
  callee: Value,
  bindings: readonly Binding[],
): Binding[] {
  if (bindings.every(({ derived }) => derived)) return distinct(r, bindings);
  const offered = distinct(r, bindings).flatMap((binding) => {
    const scope = isType(binding.kind) ? bodyOf(binding) : undefined;
    const constructors = scope ? constructorsOf(r, scope).filter(({ definition }) => definition !== undefined) : [];
    return constructors.length === 0 || (scope && hasOwnConstructor(r, scope))
      ? [...constructors, binding]
      : constructors;
  });
  const runs = withLabelsOf(call, file, offered);
  // No constructor in sight has those labels, so it is one that the type inherits or is given.
  if (runs.length === 0) return distinct(r, bindings).filter(({ kind }) => isType(kind));
  if (runs.length > 1 && runs.some(({ getter }) => getter)) return runs.filter(({ getter }) => getter).slice(0, 1);
  const receiver = callee.is === "declared" ? callee.receiver : undefined;
  // The language gives an enum methods of its own, such as `valueOf`.
  const isEnum = receiver?.is === "type" && bindingOf(receiver.scope)?.kind === "enum";
  const outsideBase = isEnum || (receiver !== undefined && viewsOf(r, receiver).some(({ is }) => is === "external"));
  if (
    !(file.language.traits.overloads || file.hooks.areOverloads?.(runs)) ||
    (runs.length < 2 && !outsideBase) ||
    !runs.some(({ kind }) => isCallable(kind))
  )
    return distinct(r, runs);
  // A function may be named after a class, and is then one more way to make it.
  const makes = call.constructs || (bindings.length > 1 && bindings.some(({ kind }) => isType(kind)));
  const named = makes ? bindings.map((binding) => r.force(declared([binding]))) : optionsOf(r.force(callee));
  const chosen = named.flatMap((option) => suitableSignatures(r, call, file, option).map(({ binding }) => binding));
  const meant = asDefinitions(
    chosen.flatMap((binding) => binding ?? []),
    runs,
  );
  const suited = runs.filter((binding) => meant.includes(binding));
  // A value that is of one of several types has the type that they share, and so the method that the others override.
  const shared =
    callee.is === "union"
      ? suited.find((base) => suited.every((each) => each === base || isOverride(r, each, base)))
      : undefined;
  const narrowed = shared ? [shared] : suited;
  // Arguments that suit none of the project's overloads are meant for one that is inherited from outside it.
  return distinct(r, narrowed.length > 0 || (outsideBase && !file.hooks.fitsLabels) ? narrowed : runs);
}

/** Where types do not bind, a method that seems to come from an outside base may be left for subtypes to supply. */
function suppliedBelow(r: Resolver, { callee, at }: Call, file: ParsedFile): readonly Binding[] {
  const member = file.language.traits.dynamic ? unpackAs(callee, "member") : undefined;
  const receiver = member && r.value(member.of, placeAt(file, at));
  const isOpen = receiver?.is === "instance" && receiver.scope.kind === "type" && !receiver.exact && !receiver.super;
  return member && isOpen ? nearestFew(r, methodsBelow(r, member.name, receiver.scope), file) : [];
}

/** Whether a method is called on what outside code gave or keeps, such as `pickle.loads(row)` or `request.user`. */
function isOnGivenValue(r: Resolver, { callee, at }: Call, file: ParsedFile): boolean {
  const holder = unpackAs(callee, "member")?.of;
  const place = placeAt(file, at);
  if (holder === undefined || provesOutside(r.value(holder, place), file)) return false;
  const named = r.reference(holder, place, "value");
  if (named.is === "declared") return named.bindings.some(({ kind }) => kind !== "import");
  const outer = r.value(unpackAs(holder, "member")?.of, place);
  return outer.is !== "external" || outer.args !== undefined || !provesOutside(outer, file);
}

export interface CallTargets {
  targets: CallTarget[];
  /** It may mean something that is not among the targets. */
  unresolved: boolean;
  external: boolean;
  presumed?: boolean;
}

export function targetsOf(r: Resolver, call: Call, file: ParsedFile): CallTargets {
  const name = lastName(call.callee);
  const callee = calleeOf(r, call, file);
  const { bindings, inferred, external, undeclared, opaque } = meaningOf(r, callee, wantOf(call, file));
  const guessed = (candidates: readonly Binding[], via?: Edge["via"]): CallTarget[] =>
    candidates.slice(0, MAX_CANDIDATES).map((binding) => ({ binding, confidence: "uncertain", via }));
  if (bindings.length === 0) {
    const member = typeof call.callee !== "string";
    const below = external && r.guesses !== "none" ? suppliedBelow(r, call, file) : [];
    if (below.length > 0) return { targets: guessed(below, "dispatch"), unresolved: true, external: false };
    const candidates =
      r.guesses === "none" || external || opaque || name === undefined
        ? []
        : withLabelsOf(call, file, byNameAlone(r, name, member, file));
    const presumed =
      external && (undeclared || opaque || (file.language.traits.dynamic && isOnGivenValue(r, call, file)));
    return {
      targets: guessed(candidates, "name"),
      unresolved: candidates.length === 0 || candidates.length > MAX_CANDIDATES,
      external: external && !presumed,
      presumed,
    };
  }
  const runs = whatRuns(r, call, file, callee, withoutPlaceholders(bindings));
  const [only] = runs;
  if (!only) return { targets: [], unresolved: true, external: true };
  const isDoubted = call.doubtful === true || (callee.is === "declared" && callee.doubtful === true);
  if (runs.length > 1 || isDoubted) {
    const twin = isDoubted ? undefined : (twinFor(runs, file, call.at) ?? respeltFunction(r, runs));
    const others = guessed(nearestFirst(runs, file).filter((each) => each !== twin));
    const targets: CallTarget[] = twin ? [{ binding: twin, confidence: "inferred" }, ...others] : others;
    return { targets, unresolved: isDoubted, external: false };
  }
  const receiver = callee.is === "declared" ? callee.receiver : undefined;
  const dispatched =
    r.guesses !== "none" &&
    name !== undefined &&
    hasName(only, name) &&
    isCallable(only.kind) &&
    receiver?.is === "instance" &&
    !receiver.super &&
    !receiver.exact;
  const others = dispatched ? implementationsOf(r, only, receiver.scope) : [];
  const confidence = inferred || external || opaque ? "inferred" : "certain";
  return {
    targets: [{ binding: only, confidence }, ...guessed(nearestFew(r, others, file), "dispatch")],
    unresolved: false,
    external: false,
  };
}
