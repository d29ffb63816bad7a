/**
 * From a name at a site to the definitions that it means, and how sure that is.
 *
 * A name leads to a definition only through imports and plain aliases, never
 * through a call or a parameter. That is what lets the callers of a definition
 * be found by searching for its name and the names that it is given.
 */
import { closeness, outwards } from "../languages/modules/system.ts";
import { isImport, lastName, memberChain, opOf, unpackAs, type Expr, type Unpacked } from "../model/expr.ts";
import type { Call } from "../model/facts.ts";
import type { Confidence, GraphNode } from "../model/graph.ts";
import { isCallable, isType } from "../model/outline.ts";
import { compareText } from "../text/text.ts";
import { calleeOf, constructorsOf, hasOwnConstructor, suitableSignatures, wantOf } from "./calls.ts";
import { asDefinitions } from "./declarations.ts";
import { declaredParts, viewsOf } from "./hierarchy.ts";
import { implementationsOf } from "./members.ts";
import { wholeExport } from "./modules.ts";
import type { Resolver } from "./resolver.ts";
import { bodyOf, declOf, homeOf, nodeOf, type Decl, type Unit } from "./unit.ts";
import { declared, optionsOf, placeAt, type Value, type Want } from "./values.ts";

export const MOST_CANDIDATES = 16;

export interface Meaning {
  decls: Decl[];
  inferred: boolean;
  /** Some of what it may be lies outside the project. */
  external: boolean;
  /** Some of what it may be is a value that was followed as far as it goes: a guess by name would be wrong. */
  opaque: boolean;
}

export interface Target {
  decl: Decl;
  confidence: Confidence;
}

const ALIAS_OPS: ReadonlySet<Unpacked["op"]> = new Set(["name", "member", "module", "selftype", "binding"]);

export function isAlias(expr: Expr | undefined): boolean {
  return ALIAS_OPS.has(opOf(expr));
}

const NO_MEANING: Meaning = { decls: [], inferred: false, external: false, opaque: true };

function meaningOfDecl(r: Resolver, decl: Decl, want: Want): Meaning {
  const body = bodyOf(decl);
  const named = body && declOf(body);
  const itself = {
    ...NO_MEANING,
    opaque: false,
    decls: [decl.definition === undefined && named?.definition !== undefined ? named : decl],
  };
  const own = itself.decls[0]?.definition === undefined ? NO_MEANING : itself;
  const holds =
    decl.kind === "variable" ||
    decl.kind === "field" ||
    decl.kind === "import" ||
    (decl.kind === "parameter" && decl.position === undefined);
  if (!holds || !isAlias(decl.value) || (decl.type !== undefined && decl.definition !== undefined)) return own;
  return r.memo.get(`meaning ${want}`, decl, NO_MEANING, () => {
    const further = meaningOf(r, r.reference(decl.value, placeAt(decl.unit, decl.at), want), want);
    if (isImport(decl.value)) return further;
    if (further.decls.length === 0) return further.external ? further : own;
    // A member of an exported object is the definition's own name in all but syntax.
    return {
      ...further,
      inferred: further.inferred || (!(decl.scope < 0 && decl.owner === undefined) && homeOf(decl)?.kind !== "object"),
    };
  });
}

export function meaningOf(r: Resolver, value: Value, want: Want): Meaning {
  const meaning: Meaning = { decls: [], inferred: value.inferred === true, external: false, opaque: false };
  const add = (other: Meaning): void => {
    for (const decl of other.decls) meaning.decls.push(decl);
    meaning.inferred ||= other.inferred;
    meaning.external ||= other.external;
    meaning.opaque ||= other.opaque;
  };
  for (const option of optionsOf(value)) {
    meaning.inferred ||= option.inferred === true;
    const body = option.is === "type" ? option.body : option.is === "function" ? option.signatures[0]?.body : undefined;
    const decl = body && declOf(body);
    if (option.is === "declared") for (const each of option.decls) add(meaningOfDecl(r, each, want));
    else if (decl) add(meaningOfDecl(r, decl, want));
    else if (option.is === "module") {
      add(
        r.memo.named("module meaning", option.unit, want, NO_MEANING, () =>
          meaningOf(r, wholeExport(r, option.unit, want) ?? { is: "missing" }, want),
        ),
      );
    } else if (option.is === "external" || (option.is === "function" && option.signatures[0]?.place.builtin))
      meaning.external ||= !(option.is === "external" && option.unproven);
    else if (option.is !== "unknown") meaning.opaque = true;
  }
  if (meaning.decls.length > 1) meaning.decls = [...new Set(meaning.decls)];
  return meaning;
}

/** One binding for each node: overload signatures share theirs, and the parts of a type have one that stands for it. */
export function distinct(r: Resolver, decls: readonly Decl[]): Decl[] {
  if (decls.length < 2) return [...decls];
  const standing = asDefinitions(decls, decls).map((decl) => {
    const body = isType(decl.kind) ? bodyOf(decl) : undefined;
    return (
      (body &&
        declaredParts(r, body)
          .map(declOf)
          .find((part) => part && decls.includes(part))) ??
      decl
    );
  });
  return [...new Map(standing.map((decl) => [nodeOf(decl), decl])).values()];
}

function nearestFirst(decls: readonly Decl[], from: Unit): Decl[] {
  const ranked = decls.map((decl) => ({ decl, near: closeness(decl.unit.path, from.path) }));
  ranked.sort((a, b) => b.near - a.near || compareText(a.decl.unit.path, b.decl.unit.path) || a.decl.at - b.decl.at);
  return ranked.map(({ decl }) => decl);
}

function byNameAlone(r: Resolver, name: string, member: boolean, from: Unit): readonly Decl[] {
  return r.memo.named<readonly Decl[]>(member ? "member guesses" : "guesses", from, name, [], () => {
    // A bundle holds its own copy of all that it uses, so a name that it shares with another file says nothing.
    const named = (position: "member" | "top", suits: (decl: Decl) => boolean): Decl[] => {
      const decls: Decl[] = [];
      const defined = new Set<unknown>();
      for (const unit of outwards(r.project.declaring(name, position, from), from.path)) {
        if (defined.size > 2 * MOST_CANDIDATES) break;
        if (unit !== from && (from.minified || unit.minified)) continue;
        for (const decl of unit.declared.get(name) ?? []) {
          if (decl.definition === undefined || (decl.private && unit !== from) || !suits(decl)) continue;
          decls.push(decl);
          if (!decl.prototype) defined.add(nodeOf(decl));
        }
      }
      return decls;
    };
    const { implicitSelf, constructorsApart } = from.language.traits;
    const method = ({ kind, constructs }: Decl): boolean => kind === "method" && !(constructs && constructorsApart);
    const extending = (decl: Decl): boolean => decl.kind === "function" && bodyOf(decl)?.extended !== undefined;
    const free = (decl: Decl): boolean =>
      (decl.kind === "function" || decl.kind === "class") && !nodeOf(decl)?.definition?.local;
    const members = member || implicitSelf ? named("member", (decl) => method(decl) || extending(decl)) : [];
    const found = members.some(method) ? members : named(member ? "member" : "top", free);
    const defined = found.filter(({ prototype }) => !prototype);
    return distinct(r, nearestFirst(defined.length > 0 ? defined : found, from)).slice(0, MOST_CANDIDATES + 1);
  });
}

function withLabelsOf({ args = [] }: Call, unit: Unit, decls: readonly Decl[]): readonly Decl[] {
  const { fitsLabels } = unit.hooks;
  if (!fitsLabels) return decls;
  const unlabelled = args.every((argument) => opOf(argument) !== "named");
  return decls.filter((decl) =>
    isCallable(decl.kind) ? fitsLabels(bodyOf(decl)?.parameters ?? [], args) : isType(decl.kind) || unlabelled,
  );
}

/** A name that is set to nothing as a fallback is only called when it holds something else. */
function withoutPlaceholders(decls: Decl[]): Decl[] {
  if (decls.length < 2) return decls;
  const held = decls.filter(
    ({ value, unit }) => !unit.language.builtins.nothing.includes(unpackAs(value, "builtin")?.name ?? ""),
  );
  return held.length > 0 ? held : decls;
}

/** Narrows overloads to those that the arguments allow, and a type to the constructor that it declares. */
function whatRuns(r: Resolver, call: Call, unit: Unit, callee: Value, decls: readonly Decl[]): Decl[] {
  const offered = distinct(r, decls).flatMap((decl) => {
    const body = isType(decl.kind) ? bodyOf(decl) : undefined;
    const constructors = body ? constructorsOf(r, body).filter(({ definition }) => definition !== undefined) : [];
    return constructors.length === 0 || (body && hasOwnConstructor(r, body)) ? [...constructors, decl] : constructors;
  });
  const runs = withLabelsOf(call, unit, offered);
  // No constructor in sight has those labels, so it is one that the type inherits or is given.
  if (runs.length === 0) return distinct(r, decls).filter(({ kind }) => isType(kind));
  if (runs.length > 1 && runs.some(({ getter }) => getter)) return runs.filter(({ getter }) => getter).slice(0, 1);
  const receiver = callee.is === "declared" ? callee.receiver : undefined;
  const outsideBase = receiver !== undefined && viewsOf(r, receiver).some(({ is }) => is === "external");
  if (
    !unit.language.traits.overloads ||
    (runs.length < 2 && !outsideBase) ||
    !runs.some(({ kind }) => isCallable(kind))
  )
    return distinct(r, runs);
  const named = call.constructs ? decls.map((decl) => r.force(declared([decl]))) : optionsOf(r.force(callee));
  const chosen = named.flatMap((option) => suitableSignatures(r, call, unit, option).map(({ decl }) => decl));
  const meant = asDefinitions(
    chosen.flatMap((decl) => decl ?? []),
    runs,
  );
  const narrowed = runs.filter((decl) => meant.includes(decl));
  // Arguments that suit none of the project's overloads are meant for one that is inherited from outside it.
  return distinct(r, narrowed.length > 0 || (outsideBase && !unit.hooks.fitsLabels) ? narrowed : runs);
}

export interface CallTargets {
  targets: Target[];
  /** It may mean something that is not among the targets. */
  unresolved: boolean;
  external: boolean;
}

export function targetsOf(r: Resolver, call: Call, unit: Unit): CallTargets {
  const name = lastName(call.callee);
  const callee = calleeOf(r, call, unit);
  const { decls, inferred, external, opaque } = meaningOf(r, callee, wantOf(call, unit));
  const guessed = (candidates: readonly Decl[]): Target[] =>
    candidates.slice(0, MOST_CANDIDATES).map((decl) => ({ decl, confidence: "uncertain" }));
  if (decls.length === 0) {
    const member = typeof call.callee !== "string";
    const candidates =
      external || opaque || name === undefined ? [] : withLabelsOf(call, unit, byNameAlone(r, name, member, unit));
    return {
      targets: guessed(candidates),
      unresolved: candidates.length === 0 || candidates.length > MOST_CANDIDATES,
      external,
    };
  }
  const runs = whatRuns(r, call, unit, callee, withoutPlaceholders(decls));
  const [only] = runs;
  if (!only) return { targets: [], unresolved: true, external: true };
  if (runs.length > 1) return { targets: guessed(nearestFirst(runs, unit)), unresolved: false, external: false };
  const receiver = callee.is === "declared" ? callee.receiver : undefined;
  const dispatched =
    only.name === name && isCallable(only.kind) && receiver?.is === "instance" && !receiver.super && !receiver.exact;
  const others = dispatched ? implementationsOf(r, only, receiver.body) : [];
  const nearOthers =
    others.length > MOST_CANDIDATES
      ? r.memo.named<readonly Decl[]>("nearest", others, unit.path, [], () =>
          nearestFirst(others, unit).slice(0, MOST_CANDIDATES),
        )
      : nearestFirst(others, unit);
  const confidence = inferred || external || opaque ? "inferred" : "certain";
  return {
    targets: [{ decl: only, confidence }, ...guessed(nearOthers)],
    unresolved: false,
    external: false,
  };
}

const MOST_IMPORT_STEPS = 20;

/** Dotted names as they stand at an offset. The first is empty when something other than a name comes before the dot. */
export interface Mention {
  names: readonly string[];
  at: number;
}

/** `undefined` when it cannot be told. */
function leadsTo(r: Resolver, value: Value, node: GraphNode, steps: number): boolean | undefined {
  const answers = optionsOf(value).flatMap((option) => {
    if (option.is === "unknown" || (option.is === "external" && option.unproven)) return [undefined];
    if (option.is !== "declared") return [false];
    return option.decls.map((decl) => {
      // An assignment to a field is a binding of its own, with no node.
      if (
        nodeOf(decl) === node ||
        (decl.definition === undefined && decl.unit.path === node.file && decl.kind === node.kind && decl.scope <= 0)
      )
        return true;
      const passesOn = decl.definition === undefined && steps > 0 && (isImport(decl.value) || decl.value === node.name);
      return passesOn && leadsTo(r, r.reference(decl.value, placeAt(decl.unit, decl.at), "value"), node, steps - 1);
    });
  });
  return answers.includes(true) || (answers.includes(undefined) ? undefined : false);
}

export function mayRead(
  r: Resolver,
  { names: [first = "", ...rest], at }: Mention,
  unit: Unit,
  node: GraphNode,
): boolean {
  const { syntax, traits } = unit.language;
  const expr = memberChain(first === syntax.self ? ["self"] : first || null, rest);
  const known = leadsTo(r, r.reference(expr, placeAt(unit, at), "value"), node, MOST_IMPORT_STEPS);
  // Where files share no names, a variable that is not found through scope or an import is not meant.
  return known ?? (traits.visibility === "namespace" || (node.kind === "field" && rest.length > 0));
}
