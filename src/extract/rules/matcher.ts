/**
 * Runs the common part of ast-grep's rule language in TypeScript.
 *
 * The addon compiles a rule again on every call, and walks the whole tree for
 * each. Testing one node here costs a few lookups instead. A rule that needs
 * more than this file knows is left to ast-grep, and a test holds the two equal.
 */
import type { SyntaxNode } from "../syntax/syntax.ts";
import type { RulePattern, RuleRelation } from "./schema.ts";

/** A list is what `$$$NAME` caught. */
export type Captures = Record<string, SyntaxNode | SyntaxNode[] | undefined>;
export type Test = (node: SyntaxNode, captures: Captures) => boolean;
type Utils = Readonly<Record<string, RulePattern>>;

const CAPTURE = /^\$([A-Z_]+)$/;

function partsOf(matcher: RuleRelation, utils: Utils): RulePattern[] {
  const { all = [], any = [], not, has, inside, follows, precedes, stopBy, matches } = matcher;
  const single = [
    not,
    has,
    inside,
    follows,
    precedes,
    typeof stopBy === "object" ? stopBy : undefined,
    utils[matches ?? ""],
  ];
  return [...all, ...any, ...single.filter((part) => part !== undefined)];
}

export function isSupported(matcher: RulePattern, utils: Utils, depth = 0): boolean {
  const { pattern, range, nthChild, kind } = matcher;
  return (
    depth < 20 &&
    range === undefined &&
    (kind === undefined || /^\w+$/.test(kind)) &&
    (pattern === undefined || (typeof pattern === "string" && CAPTURE.test(pattern))) &&
    (nthChild === undefined || typeof nthChild === "number") &&
    partsOf(matcher, utils).every((part) => isSupported(part, utils, depth + 1))
  );
}

/** The kinds of node that it can match, or `undefined` when it does not say. */
export function kindsOf(matcher: RulePattern, utils: Utils): string[] | undefined {
  if (matcher.kind) return [matcher.kind];
  const options = matcher.any?.map((option) => kindsOf(option, utils));
  if (options?.every((kinds) => kinds !== undefined)) return options.flat();
  const util = utils[matcher.matches ?? ""];
  return [...(matcher.all ?? []), ...(util ? [util] : [])].map((part) => kindsOf(part, utils)).find(Boolean);
}

/** Their names, without the `$`. */
export function metavariablesOf(matcher: RulePattern, utils: Utils | undefined): string[] {
  return [...new Set(JSON.stringify([matcher, utils]).match(/(?<=\$)[A-Z_]+/g))];
}

function stopTest({ stopBy = "neighbor" }: RuleRelation, utils: Utils): Test {
  return typeof stopBy === "object" ? compileMatcher(stopBy, utils) : () => stopBy === "neighbor";
}

function compileHas(relation: RuleRelation, utils: Utils): Test {
  const test = compileMatcher(relation, utils);
  const stops = stopTest(relation, utils);
  const namedOnly = kindsOf(relation, utils) !== undefined;
  const below: Test = (node, captures) => (namedOnly ? node.named : node.children).some((child) => at(child, captures));
  const at: Test = (node, captures) => test(node, captures) || (!stops(node, captures) && below(node, captures));
  const { field } = relation;
  if (field === undefined) return below;
  return (node, captures) => {
    const child = node.field(field);
    return child !== undefined && at(child, captures);
  };
}

function compileWalk(relation: RuleRelation, utils: Utils, step: (node: SyntaxNode) => SyntaxNode | undefined): Test {
  const test = compileMatcher(relation, utils);
  const stops = stopTest(relation, utils);
  const { field } = relation;
  return (node, captures) => {
    for (let from = node, to = step(node); to; from = to, to = step(to)) {
      if (test(to, captures) && (field === undefined || from === to.field(field))) return true;
      if (stops(to, captures)) break;
    }
    return false;
  };
}

function capturesAny(matcher: RulePattern, utils: Utils): boolean {
  return matcher.pattern !== undefined || partsOf(matcher, utils).some((part) => capturesAny(part, utils));
}

/** A metavariable that stands twice in a rule must catch the same text. */
function capture(captures: Captures, name: string, node: SyntaxNode): boolean {
  const caught = (captures[name] ??= node);
  return !Array.isArray(caught) && caught.text === node.text;
}

/** The cheapest tests run first. */
export function compileMatcher(matcher: RulePattern, utils: Utils): Test {
  const { kind, regex, pattern, matches, all = [], any, not, has, inside, follows, precedes, nthChild } = matcher;
  const compile = (part: RulePattern): Test => compileMatcher(part, utils);
  const tests: Test[] = [];
  if (kind) tests.push((node) => node.kind === kind);
  if (regex) {
    const compiled = new RegExp(regex, regex.includes("\\p{") ? "u" : "");
    tests.push((node) => compiled.test(node.text));
  }
  if (any) {
    const options = any.map(compile);
    tests.push((node, captures) => options.some((option) => option(node, captures)));
  }
  const util = utils[matches ?? ""];
  tests.push(...[...(util ? [util] : []), ...all].map(compile));
  if (has) tests.push(compileHas(has, utils));
  if (inside) tests.push(compileWalk(inside, utils, (node) => node.parent));
  if (follows) tests.push(compileWalk(follows, utils, (node) => node.previous));
  if (precedes) tests.push(compileWalk(precedes, utils, (node) => node.next));
  if (typeof nthChild === "number") tests.push((node) => node === node.parent?.named[nthChild - 1]);
  if (not) {
    const [refused, mayCatch] = [compile(not), capturesAny(not, utils)];
    tests.push((node, captures) => !refused(node, mayCatch ? { ...captures } : captures));
  }
  const name = CAPTURE.exec(typeof pattern === "string" ? pattern : "")?.[1];
  if (name) tests.push((node, captures) => node.isNamed && capture(captures, name, node));
  const [only] = tests;
  if (only && tests.length === 1) return only;
  const every: Test = (node, captures) => {
    for (const test of tests) if (!test(node, captures)) return false;
    return true;
  };
  if (!capturesAny(matcher, utils)) return every;
  // What a failed attempt caught must not bind the next one.
  return (node, captures) => {
    const attempt = { ...captures };
    return every(node, attempt) && Boolean(Object.assign(captures, attempt));
  };
}
