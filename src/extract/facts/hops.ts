/** Reads the two ends of a framework's hops, and the members that a tool derives from a field. */
import { indexIn, type Expr } from "../../model/expr.ts";
import { innermost, type BindingFact } from "../../model/facts.ts";
import { holderOf, type HopFact } from "../../model/frameworks.ts";
import type { Match } from "../rules/rule.ts";
import type { Extraction } from "./bindings.ts";

function keyOf({ expressions }: Extraction, match: Match): HopFact["key"] | undefined {
  const holder = expressions.slot(match, "HOLDER", "value");
  const type = expressions.slot(match, "TYPE", "type");
  const value = type ? (["instance", type] satisfies Expr) : expressions.slot(match, "OF", "value");
  return holder ? { holder } : value ? { typeOf: value } : match.text("KEY");
}

export function readHop(extraction: Extraction, match: Match): void {
  const { expressions, facts, lines } = extraction;
  const [key, { start: at }] = [keyOf(extraction, match), match.node];
  if (!key) return;
  const is = match.rule.kind as HopFact["is"];
  const line = lines.lineAt((match.one("KEY") ?? match.node).start);
  const hop: HopFact = { is, at, line, channel: match.text("CHANNEL"), key };
  const handler = match.one("HANDLER");
  if (is === "dispatch" || is === "call")
    Object.assign(hop, { nearest: match.text("NEAREST"), beside: match.has("beside") || undefined });
  else if (is === "callee" && handler && holderOf(hop))
    hop.stored = expressions.uses.get(handler.start)?.expr ?? expressions.passed(handler);
  else if (!match.declares("HANDLER")) hop.definition = innermost(facts.outline.definitions, at);
  else {
    // A function that is written in place runs only if it is a definition.
    const body = facts.scopes[indexIn(expressions.passed(handler), "scope") ?? -1];
    if (body) hop.definition = facts.bindings[body.binding ?? -1]?.definition;
    else if (handler && expressions.uses.has(handler.start)) hop.named = handler.start;
  }
  const hasHandler = hop.stored || hop.named !== undefined || (hop.definition ?? -1) >= 0;
  if (is === "dispatch" || is === "call" || hasHandler) (facts.hops ??= []).push(hop);
}

/** A method that is written out takes the place of one that would be derived. */
export function readAccessors({ facts }: Extraction, matches: readonly Match[]): void {
  if (matches.length === 0) return;
  const fields = new Map(facts.bindings.flatMap((each) => (each.kind === "field" ? [[each.at, each] as const] : [])));
  const written = new Set(
    facts.bindings.flatMap(({ kind, scope, name }) => (kind === "method" ? `${scope} ${name}` : [])),
  );
  for (const match of matches) {
    const field = fields.get(match.one("FIELD")?.start ?? -1);
    const name = match.text("NAME");
    if (!field || !name || written.has(`${field.scope} ${name}`)) continue;
    const { scope, at, line, definition } = field;
    const derived = match.has("getter") ? "getter" : "setter";
    const type: BindingFact["type"] = ["function", [], derived === "getter" ? (field.type ?? null) : null];
    facts.bindings.push({ name, kind: "method", scope, at, line, definition, type, derived });
  }
}
