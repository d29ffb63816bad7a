/**
 * The code that only some builds have.
 *
 * A preprocessor's directives are read from the text: they may cut through any syntax, and repairs then blank them.
 */
import type { Condition } from "../../model/facts.ts";
import type { Match } from "../rules/rule.ts";
import type { Extraction } from "./bindings.ts";

const DIRECTIVE = /^[ \t]*#[ \t]*(if|el|endif)((?:.*\\\r?\n)*.*)/gm;
/** Blanks, comments and the ends of continued lines. */
const GAP = /(?:\s|\\$|\/\*.*?(?:\*\/|$)|\/\/.*)+/gm;
const GUARD = /^if(ndef\b|\s*!\s*defined\b[^&|]*$)/;

function underDirectives(text: string): Condition[] {
  const closed: Condition[] = [];
  const open: Condition[] = [];
  for (const { 1: word, 2: rest = "", index } of text.matchAll(DIRECTIVE)) {
    const before = word === "if" ? undefined : open.pop();
    if (before) closed.push({ ...before, end: index, isGuard: GUARD.test(before.test) || undefined });
    const test = word + rest.replace(GAP, " ").trimEnd();
    if (word !== "endif") open.push({ start: index, end: index, test: before ? `${test} ${before.test}` : test });
  }
  return closed;
}

export function readConditions({ text, syntax, facts }: Extraction, matches: readonly Match[]): void {
  const marked = matches.flatMap((match) =>
    match.all("WITHIN").map(({ start, end }) => ({ start, end, test: match.text("TEST") ?? "" })),
  );
  const conditions = syntax.preprocessor ? [...underDirectives(text), ...marked] : marked;
  if (conditions.length > 0) facts.conditions = conditions;
}
