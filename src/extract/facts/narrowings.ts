/**
 * Where a test of a value's type is known to have held.
 *
 * Each test is followed outwards, through `!`, `&&` and `||`, to the statement that branches on it. No other
 * condition is ever read.
 */
import { lastName, pathOf, type Expr } from "../../model/expr.ts";
import type { Narrowing } from "../../model/facts.ts";
import type { Span } from "../../model/outline.ts";
import type { Matching } from "../rules/rule-set.ts";
import type { Match } from "../rules/rule.ts";
import type { SyntaxNode } from "../syntax/syntax.ts";
import type { Extraction } from "./bindings.ts";

const MAX_JOINED_CASES = 32;
/** Of one name in a file. Each use of the name weighs all of them. */
const MAX_TAG_TESTS = 200;

/** Whether the code after a statement never runs once the statement has. */
function exits(matching: Matching, node: SyntaxNode | undefined): boolean {
  const match = node && matching.first("narrowing", node);
  return match?.rule.kind === "exit" && (!match.declares("OF") || exits(matching, match.one("OF")));
}

function restOfBlock(statement: SyntaxNode): Span[] {
  return statement.parent ? [{ start: statement.end, end: statement.parent.end }] : [];
}

/** The code that runs only when a statement's test has come out one way. */
function spansOfBranch(matching: Matching, match: Match, outcome: boolean): Span[] {
  const [taken, other] = outcome ? ["THEN", "ELSE"] : ["ELSE", "THEN"];
  const others = match.all(other);
  const otherExits = others.length > 0 && others.every((node) => exits(matching, node));
  const goesOn = otherExits || (outcome && match.rule.kind === "assertion");
  return [...match.all(taken), ...(goesOn ? restOfBlock(match.one("EXTENT") ?? match.node) : [])];
}

/** The code that runs only when a condition has come out one way. */
function spansWhere(matching: Matching, condition: SyntaxNode, outcome: boolean): Span[] {
  const spans: Span[] = [];
  for (let node = condition, match; node.parent && (match = matching.first("narrowing", node.parent));) {
    const { kind } = match.rule;
    if (kind === "branch" || kind === "assertion")
      return match.one("TEST") === node ? [...spans, ...spansOfBranch(matching, match, outcome)] : spans;
    if (kind === "not") outcome = !outcome;
    else if (kind === (outcome ? "and" : "or")) spans.push({ start: node.end, end: node.parent.end });
    else if (kind !== "same") {
      // In `test or return`, the rest of the block runs only if the test held.
      const isGuard = (kind === "and" || kind === "or") && exits(matching, node.parent.named.at(-1));
      return isGuard ? [...spans, ...restOfBlock(match.one("EXTENT") ?? node.parent)] : spans;
    }
    node = node.parent;
  }
  return spans;
}

/** The texts that a tag is compared with. A case has those of the cases that fall into it too; `undefined` if one has none. */
function textsOf(matching: Matching, match: Match): string[] | undefined {
  const texts = [match.text("TEXT") ?? ""];
  for (let node = match.declares("WITHIN") ? match.node.previous : undefined; node; node = node.previous) {
    if (!node.isNamed || matching.first("comment", node)) continue;
    if (exits(matching, node.named.at(-1))) break;
    const text = matching.first("narrowing", node)?.text("TEXT");
    if (text === undefined || texts.push(text) > MAX_JOINED_CASES) return undefined;
  }
  return texts;
}

/** Runs once the bindings are read, since what a test has shown holds only until the next assignment. */
export function readNarrowings({ matching, expressions, facts }: Extraction, tests: readonly Match[]): void {
  if (tests.length === 0) return;
  const bindings = Map.groupBy(facts.bindings, ({ name }) => name);
  const tagTests = Map.groupBy(tests, (match) => match.declares("TAG") && match.text("OF"));
  /** A tag rules types out, so it counts only for a variable that nothing assigns again. */
  const isSteady = (name: string, at: number): boolean =>
    (tagTests.get(name)?.length ?? 0) <= MAX_TAG_TESTS &&
    bindings.get(name)?.every(({ assigns, scope }) => {
      const { start = 0, end = Infinity } = facts.scopes[scope] ?? {};
      return !assigns || at < start || end < at;
    }) === true;
  const read = (match: Match): Narrowing[] => {
    const subject = expressions.slot(match, "OF", "value");
    const path = pathOf(subject);
    if (path === undefined) return [];
    const where = (outcome: boolean, shown: Pick<Narrowing, "type" | "tag">): Narrowing[] => {
      const assigned = (bindings.get(lastName(subject) ?? "") ?? []).map(({ at, from = at }) => from);
      const within = outcome ? match.all("WITHIN") : [];
      const spans = match.declares("WITHIN")
        ? within
        : spansWhere(matching, match.node, outcome !== match.has("negated"));
      return spans.map(({ start, end }) => ({
        path,
        ...shown,
        start,
        end: assigned.reduce((first, at) => (at > start && at < first ? at : first), end),
      }));
    };
    const name = match.text("TAG");
    if (name !== undefined) {
      const texts = isSteady(path, match.node.start) ? textsOf(matching, match) : undefined;
      if (!texts) return [];
      return [
        ...where(true, { type: null, tag: { name, texts } }),
        ...where(false, { type: null, tag: { name, texts, excludes: true } }),
      ];
    }
    const types = match.all("TYPE").map((node) => expressions.read(node, "type"));
    const type: Expr =
      expressions.slot(match, "GUARD", "value") ?? (types.length === 1 ? (types[0] ?? null) : ["union", ...types]);
    return where(true, { type });
  };
  const { guards, written } = Object.groupBy(tests, (match) => (match.declares("GUARD") ? "guards" : "written"));
  facts.narrowings = written?.flatMap(read);
  facts.guards = guards?.flatMap(read);
}
