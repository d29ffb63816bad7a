/**
 * The first pass over a file's matches: its scopes, its declared names and its outline.
 *
 * It reads no expression, so an outline costs a fraction of full extraction, and
 * both give the same symbols.
 */
import { KerfError } from "../../model/errors.ts";
import { innermost, nearestScope, type ScopeFact } from "../../model/facts.ts";
import { isCallable, isType, type Definition, type DefinitionKind } from "../../model/outline.ts";
import { assignSymbols } from "../../model/symbols.ts";
import type { Matching } from "../rules/rule-set.ts";
import type { Match } from "../rules/rule.ts";
import { rangeKey } from "../syntax/syntax.ts";
import type { Extent, Extents } from "./extents.ts";
import { patternNames, type PatternName } from "./patterns.ts";

interface Placement {
  match: Match;
  kind: DefinitionKind | "type_parameter";
  /** Where the name can be used. */
  scope: number;
  opens?: number;
}

export interface Declaration extends PatternName, Placement {
  /** One of several names that the match lists side by side. */
  listed?: boolean;
  definition?: number;
}

export interface Structure {
  scopes: ScopeFact[];
  /** The match that opened each scope, by index. */
  openers: (Match | undefined)[];
  declarations: Declaration[];
  definitions: Definition[];
}

/** A symbol spells out all that is around it, so the cost of nesting grows with its square. */
const MAX_NESTING = 500;

function checkNesting(scopes: readonly ScopeFact[]): void {
  const depths: number[] = [];
  for (const { parent, kind } of scopes) {
    const depth = (depths[parent] ?? -1) + (kind === "block" ? 0 : 1);
    if (depth > MAX_NESTING)
      throw new KerfError("analysis_failed", `it nests functions, types or objects over ${MAX_NESTING} deep`);
    depths.push(depth);
  }
}

function scopeKindOf(match: Match): ScopeFact["kind"] | undefined {
  const { fact, kind } = match.rule;
  if (fact === "scope") return kind as ScopeFact["kind"];
  if (match.declares("VALUE")) return undefined;
  return isCallable(kind) ? "function" : isType(kind) ? "type" : kind === "namespace" ? kind : undefined;
}

/** Sorts spans, outer first, and gives each its parent. Of two equal spans, the second is inside the first only with `stack`. */
function nest<T extends { start: number; end: number; parent: number }>(spans: T[], stack: boolean): T[] {
  spans.sort((a, b) => a.start - b.start || b.end - a.end);
  for (const [index, span] of spans.entries()) {
    let parent = index - 1;
    for (let above = spans[parent]; above; above = spans[parent]) {
      if (above.end >= span.end && (stack || above.start < span.start || above.end > span.end)) break;
      parent = above.parent;
    }
    span.parent = parent;
  }
  return spans;
}

function scopesOf(defs: readonly Match[], blocks: readonly Match[]): Pick<Structure, "scopes" | "openers"> {
  const file: ScopeFact = { kind: "file", parent: -1, start: 0, end: 2 ** 30 };
  const openers = new Map<ScopeFact, Match | undefined>([[file, undefined]]);
  const taken = new Set<number>();
  for (const match of [...defs, ...blocks]) {
    const within = match.one("WITHIN");
    const kind = within ? "block" : scopeKindOf(match);
    if (!kind || (match.rule.fact === "scope" && taken.has(rangeKey(match.node)))) continue;
    const { start, end } = within ?? match.node;
    if (!within) taken.add(rangeKey(match.node));
    openers.set(
      { kind, single: within && true, parent: -1, start, end: Math.max(end, match.one("LAST")?.end ?? 0) },
      match,
    );
  }
  const scopes = nest([...openers.keys()], true);
  checkNesting(scopes);
  return { scopes, openers: scopes.map((scope) => openers.get(scope)) };
}

function isVisible({ match, kind, scope }: Placement, scopes: readonly ScopeFact[]): boolean {
  if (kind === "type_parameter" || match.has("hidden") || match.has("assigns")) return false;
  if (kind !== "variable" && kind !== "field") return true;
  const home = scopes[scope]?.kind;
  return (
    match.has("exported") || match.has("outlined") || (home !== "block" && home !== "function" && home !== "object")
  );
}

/** `Store` in `*Store[T]`, and `a`, `B` in `a::B<T>`. */
function ownerNames(text: string | undefined): string[] {
  return text?.replace(/(?<=\w)[<[][^]*/, "").match(/[\p{L}_$][\p{L}\p{N}_$]*(?=$|\s*(?:\.|::))/gu) ?? [];
}

/** Prototypes of what the same scope goes on to define. As symbols they would only make that name ambiguous. */
function announcements(declarations: readonly Declaration[]): Set<Declaration> {
  if (!declarations.some(({ match }) => match.has("prototype"))) return new Set();
  const groups = Map.groupBy(declarations, ({ scope, kind, name }) => `${scope} ${kind} ${name}`);
  return new Set(
    [...groups.values()].flatMap((group) => {
      const prototypes = group.filter(({ match }) => match.has("prototype"));
      const defined = group.filter(({ match }) => !match.has("prototype") && !match.one("OWNER"));
      const inType = prototypes[0]?.kind === "method";
      const shape = ({ match }: Declaration): number => match.all("PARAMS").length;
      const shapes = new Set(defined.map(shape));
      const all = prototypes.length <= defined.length && prototypes.every((each) => shapes.has(shape(each)));
      return all && !inType ? prototypes : [];
    }),
  );
}

/** Clauses are of one function only when they have as many parameters. */
function joins(first: Match, next: Match): boolean {
  return !first.has("clause") || (next.has("clause") && first.all("PARAMS").length === next.all("PARAMS").length);
}

function extentOf(match: Match, extents: Extents): Extent {
  return extents.measure(match.one("EXTENT") ?? match.node, {
    body: match.one("BODY") ?? match.one("VALUE"),
    first: match.one("FIRST"),
    last: match.one("LAST"),
  });
}

function definitionsOf(structure: Omit<Structure, "definitions">, extents: Extents): Definition[] {
  const { scopes, openers, declarations } = structure;
  const made = new Map<Definition, Declaration[]>();
  const owners = new Map<Definition, string[]>();
  const announced = announcements(declarations);
  let overloaded: Definition | undefined;
  let measured: { match: Match; extent: Extent } | undefined;
  for (const declaration of declarations) {
    const { match, name, kind, scope } = declaration;
    if (kind === "type_parameter" || declaration.owner || !isVisible(declaration, scopes)) continue;
    if (announced.has(declaration)) continue;
    // One statement may declare thousands of names.
    if (measured?.match !== match) measured = { match, extent: extentOf(match, extents) };
    const { extent } = measured;
    const signatures = overloaded && made.get(overloaded);
    if (overloaded?.name === name && signatures?.[0]?.scope === scope && joins(signatures[0].match, match)) {
      const { end, endLine, headerEndLine, signature } = extent;
      Object.assign(overloaded, { end, endLine }, match.has("clause") ? {} : { headerEndLine, signature });
      signatures.push(declaration);
    } else {
      const local = nearestScope(scopes, scope, (around) => around.kind === "function") >= 0;
      // `a::b` opens two namespaces at once, and its symbol says both.
      const path = kind === "namespace" ? name.split(/ ?:: ?/) : [name];
      overloaded = { name: path.pop() ?? name, kind, symbol: "", parent: -1, ...extent, local };
      made.set(overloaded, [declaration]);
      const extension = scopes[scope]?.kind === "extension" ? openers[scope] : undefined;
      const owner = match.text("QUALIFIER") ?? match.one("OWNER")?.text ?? extension?.one("OWNER")?.text;
      owners.set(overloaded, [...ownerNames(owner), ...path]);
    }
    if (!match.has("signature") && !match.has("clause")) overloaded = undefined;
  }
  const definitions = nest([...made.keys()], false);
  const namedAfter = ({ parent }: Definition): number => {
    const above = definitions[parent];
    return above && made.get(above)?.[0]?.match.has("transparent") ? above.parent : parent;
  };
  const symbols = assignSymbols(
    definitions.map((each) => ({ name: each.name, parent: namedAfter(each), owner: owners.get(each) })),
  );
  for (const [index, definition] of definitions.entries()) {
    definition.symbol = symbols[index] ?? "";
    for (const declaration of made.get(definition) ?? []) declaration.definition = index;
    const twin = definitions[index - 1];
    if (twin?.start === definition.start && twin.end === definition.end) twin.sharesLine = definition.sharesLine = true;
  }
  return definitions;
}

function declare(placement: Placement, matching: Matching): Declaration[] {
  const { match, kind, scope, opens } = placement;
  const constant = match.constant("NAME")?.replace(/\s+/g, " ").trim();
  const nodes = match.all("NAME");
  const listed = constant === undefined && nodes.length > 1;
  const patterns =
    kind === "variable" || kind === "field" || (isType(kind) && match.declares("VALUE")) ? matching : undefined;
  const names: PatternName[] =
    constant === undefined
      ? nodes.flatMap((node, index) => patternNames(patterns, node, { steps: listed ? [index] : [] }))
      : [{ name: constant, node: nodes[0] ?? match.node, steps: [] }];
  return names.flatMap(({ name, node, steps, keys, owner }) =>
    name ? [{ name, node, steps, keys, owner, listed, match, kind, scope, opens }] : [],
  );
}

function place(match: Match, scopes: readonly ScopeFact[], own: number | undefined): Placement {
  const opens = own === undefined || match.declares("WITHIN") ? undefined : own;
  let scope = opens === undefined ? (own ?? innermost(scopes, match.node.start)) : (scopes[opens]?.parent ?? 0);
  // A scope that starts with the declaration and ends inside it is part of it, not around it.
  if (own === undefined) scope = nearestScope(scopes, scope, ({ end }) => end >= match.node.end);
  if (!match.declares("WITHIN")) scope = nearestScope(scopes, scope, ({ single }) => !single);
  if (match.has("hoisted")) scope = nearestScope(scopes, scope, ({ kind }) => kind !== "block");
  if (match.has("member"))
    scope = Math.max(
      0,
      nearestScope(scopes, scope, ({ kind }) => kind === "type" || kind === "extension"),
    );
  const home = scopes[scope]?.kind;
  const member = (home === "type" || home === "extension" || home === "object") && !match.has("unbound");
  const written = match.rule.kind as Placement["kind"];
  const kind = member && written === "function" ? "method" : member && written === "variable" ? "field" : written;
  if (match.has("unscoped") && home === "type") scope = scopes[scope]?.parent ?? 0;
  return { match, kind, scope, opens };
}

/** With `visibleOnly`, local variables are passed over. */
export function readStructure(
  matching: Matching,
  found: { defs: Match[]; blocks: Match[] },
  extents: Extents,
  visibleOnly: boolean,
): Structure {
  const { scopes, openers } = scopesOf(found.defs, found.blocks);
  const opened = new Map(openers.map((match, index) => [match, index]));
  const declarations = found.defs
    .map((match) => place(match, scopes, opened.get(match)))
    .filter((placement) => !visibleOnly || isVisible(placement, scopes))
    .flatMap((placement) => declare(placement, matching));
  return { scopes, openers, declarations, definitions: definitionsOf({ scopes, openers, declarations }, extents) };
}
