/** Turns one text into its outline, its facts, its occurrences or its noise. No syntax node leaves this folder. */
import { emptyFacts, innermost, type Facts, type Use } from "../model/facts.ts";
import { occurrenceTable } from "../model/occurrences.ts";
import type { Outline, Span } from "../model/outline.ts";
import { LineIndex } from "../text/line-index.ts";
import {
  matchOf,
  readDeclarations,
  readOuterNames,
  readReusedNames,
  readScope,
  settleAssignments,
  type Extraction,
  type Names,
} from "./facts/bindings.ts";
import { errorLinesAt } from "./error-lines.ts";
import { readConditions } from "./facts/conditions.ts";
import { placeArguments, readExpected } from "./facts/contexts.ts";
import { readDocAliases } from "./facts/doc-comments.ts";
import { Expressions } from "./facts/expressions.ts";
import { Extents } from "./facts/extents.ts";
import { Focus } from "./facts/focus.ts";
import { markFixedLists } from "./facts/lists.ts";
import { readNarrowings } from "./facts/narrowings.ts";
import { readAccessors, readHop } from "./facts/hops.ts";
import { noiseSpans } from "./facts/noise.ts";
import { readOccurrences, type Places } from "./facts/occurrences.ts";
import { readRoutes } from "./facts/routes.ts";
import {
  placeMethodUses,
  readBase,
  readCall,
  readExports,
  readImport,
  readMark,
  readReturn,
  readUse,
} from "./facts/sites.ts";
import { readStructure, type Structure } from "./facts/structure.ts";
import { withoutVariables } from "./facts/variables.ts";
import { parseText, parseWithMarkup, plainCode, withoutNumberLists, type Reader } from "./parse.ts";
import type { Level } from "./rules/rule-set.ts";
import type { Match } from "./rules/rule.ts";
import type { Fact } from "./rules/schema.ts";
import { rangeKey } from "./syntax/syntax.ts";

export interface Extracted {
  outline: Outline;
  full: Facts;
  occurrences: { facts: Facts; table: string };
  noise: Span[];
}

/** Most names that are passed around are parameters and local variables, which are no definitions. */
function mayNameDefinition({ expr, at, method }: Use, { scopes }: Facts, names: Names): boolean {
  if (typeof expr !== "string" || method) return true;
  for (let scope = innermost(scopes, at); scope > 0; scope = scopes[scope]?.parent ?? 0) {
    const local = scopes[scope]?.kind === "function" || scopes[scope]?.kind === "block";
    const bound = local ? names[scope]?.get(expr) : undefined;
    if (bound) return bound.some(({ kind }) => kind !== "parameter" && kind !== "variable");
  }
  return true;
}

/** Fills in the facts, and gives the match of each call. */
function readFacts(extraction: Extraction, structure: Structure, found: (fact: Fact) => Match[]): Match[] {
  const { expressions, facts, lines } = extraction;
  const searched = withoutVariables(found("expr"), structure, extraction.matching);
  const calls = searched.filter(({ rule }) => rule.kind !== "module");
  for (const [index, scope] of facts.scopes.entries()) {
    if (index === 0 || scope.kind === "block") continue;
    const trails = structure.openers[index]?.has("trailing");
    expressions.known.set(rangeKey(scope), trails ? ["scope", index, true] : ["scope", index]);
  }
  for (const [index, { node }] of calls.entries()) expressions.known.set(rangeKey(node), ["call", index]);
  for (const match of searched) {
    if (match.rule.kind !== "module") readCall(extraction, match);
    else
      facts.imports.push({
        expr: expressions.build(match, "value"),
        at: match.node.start,
        line: lines.lineAt(match.node.start),
      });
  }
  for (const match of found("expected")) readExpected(extraction, match);
  placeArguments(extraction);
  for (const match of found("import")) readImport(extraction, match);
  readDeclarations(extraction, structure.declarations);
  for (const [index, opener] of structure.openers.entries()) {
    const named = facts.bindings[facts.scopes[index]?.binding ?? -1];
    if (opener) readScope(extraction, opener, index, matchOf(extraction, named));
  }
  readDocAliases(extraction);
  readOuterNames(extraction, found("outer"));
  readReusedNames(extraction);
  const names = settleAssignments(extraction);
  markFixedLists(extraction);
  readNarrowings(extraction, found("narrowing"));
  readConditions(extraction, found("condition"));
  readExports(extraction, found("export"));
  for (const match of found("base")) readBase(extraction, match);
  for (const match of found("return")) readReturn(extraction, match);
  for (const match of found("use")) readUse(extraction, match);
  placeMethodUses(extraction, calls);
  for (const as of ["entry", "test"] as const) {
    for (const match of found(as)) readMark(extraction, match, as, names);
    for (const { match, definition } of structure.declarations) {
      if (definition !== undefined && match.has(as)) facts.marks.push({ definition, as, files: match.rule.spec.files });
    }
  }
  const entries = [...found("entry"), ...found("def").filter((match) => match.has("entry"))];
  readRoutes(extraction, found("route"), found("request"), new Set(entries.map(({ node }) => node)));
  for (const match of found("hop")) readHop(extraction, match);
  readAccessors(extraction, found("accessor"));
  facts.package =
    found("package")
      .map((match) => match.text("NAME")?.replace(/\\|::/g, "."))
      .join(".") || undefined;
  facts.uses = [...expressions.uses.values()].filter((use) => mayNameDefinition(use, facts, names));
  return calls;
}

/** With `names`, the table of occurrences is only about those, and about what their definitions hold. */
export function extract(reader: Reader, text: string, level: Level, names?: readonly string[]): Extracted[Level] {
  const { syntax } = reader;
  const parse = level === "noise" ? parseText : parseWithMarkup;
  const { code, matching, errors, tree, inMarkup } = parse(reader, text, plainCode(reader, withoutNumberLists(text)));
  const matches = matching.facts(level === "occurrences" ? "full" : level);
  const found = (fact: Fact): Match[] => matches.get(fact) ?? [];
  const lines = new LineIndex(text);
  const extents = new Extents(text, lines, syntax, [...found("comment"), ...found("decorator")]);
  const visibleOnly = level === "outline" || level === "noise";
  const structure = readStructure(matching, { defs: found("def"), blocks: found("scope") }, extents, visibleOnly);
  if (level === "noise") return noiseSpans(found("noise"), extents.comments, syntax.plainDocComments);
  const outline = {
    language: reader.name,
    definitions: structure.definitions,
    errorLines: errorLinesAt(
      errors.map(({ start }) => start),
      text,
      lines,
    ),
  };
  if (level === "outline") return outline;
  const facts = { ...emptyFacts(outline), scopes: structure.scopes };
  const expressions = new Expressions(matching, lines, syntax);
  const extraction: Extraction = { text, syntax, lines, matching, extents, expressions, facts, patterns: new Map() };
  const places: Places = level === "occurrences" ? new Array<undefined>(tree.flat.count).fill(undefined) : [];
  if (level === "occurrences") expressions.onRead = (node, where) => void (places[node.index] ??= where);
  const calls = readFacts(extraction, structure, found);
  if (level === "full") return facts;
  expressions.onRead = undefined;
  const focus = new Focus(text, outline.definitions, names);
  for (const [fact, own] of matching.facts(level, (start, end) => focus.touches(start, end))) matches.set(fact, own);
  const occurrences = readOccurrences(extraction, { code, tree, found, calls, places, focus });
  for (const each of occurrences)
    if (each.usage !== "text" && each.usage !== "mention" && inMarkup?.(each.at)) each.inMarkup = true;
  return { facts, table: occurrenceTable(occurrences, names && focus.spans) };
}
