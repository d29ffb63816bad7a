/** Types that are written in doc comments, where a language has no other place for them. */
import type { Expr } from "../../model/expr.ts";
import { innermost, nearestScope } from "../../model/facts.ts";
import { parseTypeText } from "../../model/type-text.ts";
import type { SyntaxNode } from "../syntax/syntax.ts";
import type { Extraction } from "./bindings.ts";

/** Beyond any text, so that no position falls inside a scope that only a comment describes. */
const NOWHERE = 2 ** 30;

/** The types that a doc comment gives, by name; one that names nothing is under the empty name. */
export function docTypes(doc: string, pattern: string | undefined): Map<string, Expr> | undefined {
  if (!pattern || !doc) return undefined;
  const matches = [...doc.matchAll(new RegExp(pattern, "g"))];
  return new Map(matches.map(({ groups }) => [groups?.name ?? "", parseTypeText(groups?.type ?? "") ?? null]));
}

/** Where each of those names stands in the comment. */
function docOffsets(doc: string, pattern: string | undefined): Map<string, number> {
  const matches = pattern ? [...doc.matchAll(new RegExp(pattern, "dg"))] : [];
  return new Map(matches.map(({ groups, indices }) => [groups?.name ?? "", indices?.groups?.name?.[0] ?? 0]));
}

export function docAbove({ text, syntax, extents }: Extraction, node: SyntaxNode): string {
  if (!syntax.docTypes) return "";
  const above = extents.above(extents.outer(node).start);
  if (syntax.plainDocComments) return text.slice(above[0]?.start ?? 0, above.at(-1)?.end ?? 0);
  const comment = above.findLast(({ keep }) => keep);
  return comment ? text.slice(comment.start, comment.end) : "";
}

/** A doc comment may say more than the type that is written, as PHP's `@param Draft $row` does of `Row $row`. */
export function withDocumented(written: Expr | undefined, documented: Expr | undefined): Expr | undefined {
  if (!written || !documented) return written ?? documented ?? undefined;
  return Bun.deepEquals(written, documented) ? written : ["intersection", written, documented];
}

/** An unnamed type with these members, whose own types are read as at the place that `placeOf` gives. */
function recordType(
  { facts, lines }: Extraction,
  members: Iterable<[string, Expr]>,
  placeOf: (name: string) => number,
): Expr {
  const scope = facts.scopes.push({ kind: "object", parent: 0, start: NOWHERE, end: NOWHERE }) - 1;
  for (const [name, type] of members) {
    const at = placeOf(name);
    facts.bindings.push({ name, kind: "field", scope, at, line: lines.lineAt(at), type });
  }
  return ["scope", scope];
}

/** Each parameter's type, in the comment's order. Entries such as `options.limit` make `options` a record. */
export function documentedParameters(extraction: Extraction, doc: string, at: number): Map<string, Expr> | undefined {
  const all = docTypes(doc, extraction.syntax.docTypes?.parameter);
  if (!all) return undefined;
  const parameters = new Map<string, Expr>();
  for (const [name, entries] of Map.groupBy(all, ([key]) => key.split(".")[0] ?? "")) {
    const members = entries.flatMap(([key, type]): [string, Expr][] =>
      key === name ? [] : [[key.slice(name.length + 1), type]],
    );
    parameters.set(name, members.length > 0 ? recordType(extraction, members, () => at) : (all.get(name) ?? null));
  }
  return parameters;
}

/** Declares the types that exist only in doc comments. */
export function readDocAliases(extraction: Extraction): void {
  const { text, syntax, extents, facts, lines } = extraction;
  for (const { start, end, keep } of syntax.docTypes?.alias ? extents.comments : []) {
    const doc = keep ? text.slice(start, end) : "";
    const aliases = docTypes(doc, syntax.docTypes?.alias);
    if (!aliases?.size) continue;
    const members = aliases.size === 1 ? docTypes(doc, syntax.docTypes?.member) : undefined;
    // Above a method, it is no member of the type.
    const scope = nearestScope(facts.scopes, innermost(facts.scopes, start), ({ kind }) => kind !== "type");
    const aliasOffsets = docOffsets(doc, syntax.docTypes?.alias);
    const memberOffsets = docOffsets(doc, syntax.docTypes?.member);
    for (const [name, written] of aliases) {
      const type = members?.size
        ? recordType(extraction, members, (member) => start + (memberOffsets.get(member) ?? 0))
        : written;
      const at = start + (aliasOffsets.get(name) ?? 0);
      const index =
        facts.bindings.push({ name, kind: "type", scope, at, line: lines.lineAt(at), type, private: true }) - 1;
      if (scope === 0) facts.exports.push({ name, expr: ["binding", index], at: start });
    }
  }
}
