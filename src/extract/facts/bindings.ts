/** The second pass, for names: what each declaration, parameter and scope says about types and values. */
import type { Descriptor } from "../../languages/descriptor.ts";
import { indexIn, lastName, opOf, unpackAs, type Expr } from "../../model/expr.ts";
import {
  innermost,
  type Base,
  type BindingFact,
  type Facts,
  type Parameter,
  type ScopeFact,
} from "../../model/facts.ts";
import type { LineIndex } from "../../text/line-index.ts";
import type { Matching } from "../rules/rule-set.ts";
import type { Match } from "../rules/rule.ts";
import type { SyntaxNode } from "../syntax/syntax.ts";
import { giveContext } from "./contexts.ts";
import { docAbove, docTypes, documentedParameters, withDocumented } from "./doc-comments.ts";
import type { Expressions } from "./expressions.ts";
import type { Extents } from "./extents.ts";
import { partOf, patternNames, type PatternName } from "./patterns.ts";
import type { Declaration } from "./structure.ts";

/** What the steps of the second pass share. */
export interface Extraction {
  text: string;
  syntax: Descriptor["syntax"];
  lines: LineIndex;
  matching: Matching;
  extents: Extents;
  expressions: Expressions;
  facts: Facts;
  /** Where each declared name and parameter was read. */
  patterns: Map<BindingFact, PatternName | Declaration>;
}

const MAX_PATH_CHARACTERS = 120;

const COPIED_FLAGS = [
  "static",
  "constructs",
  "getter",
  "signature",
  "prototype",
  "abstract",
  "virtual",
  "extension",
  "reuses",
  "assigns",
  "narrows",
  "private",
  "macro",
  "explicit",
  "partial",
] as const;

export function addReturn(extraction: Extraction, node: SyntaxNode, index: number): void {
  const scope = extraction.facts.scopes[index];
  const expr = extraction.expressions.passed(node);
  if (scope && scope.result === undefined) (scope.returns ??= []).push({ expr, at: node.start });
  else if (scope && extraction.syntax.looseResults && !["unknown", "builtin", "scope"].includes(opOf(expr)))
    (scope.standIns ??= []).push({ expr, at: node.start });
  giveContext(extraction.facts, expr, { as: "result", index });
}

export function basesOf(
  { expressions, lines }: Extraction,
  nodes: readonly SyntaxNode[],
  implemented: boolean,
): Base[] {
  return nodes.flatMap((node) => {
    const expr = expressions.read(node, "type");
    const base: Base = { expr, at: node.start, line: lines.lineAt(node.start), implements: implemented || undefined };
    return opOf(expr) === "named" ? [] : [base];
  });
}

/** One parameter of the function that `opener` matched, with the names that it binds. */
interface ParameterSite {
  opener: Match;
  match: Match;
  scope: number;
  position: number;
  parts: readonly PatternName[];
  type: Expr | undefined;
  initial: Expr | undefined;
}

function bindParameter({ facts, lines, patterns }: Extraction, site: ParameterSite): void {
  const { opener, match, scope, position, parts, type, initial } = site;
  // A pattern without a type takes apart whatever is expected in its place.
  let whole: Expr | undefined = type && ["instance", type];
  if (!type && parts[0] && parts[0].steps.length > 0 && !match.has("rest")) {
    const [at, line, value] = [match.node.start, lines.lineAt(match.node.start), initial ?? undefined];
    whole = ["binding", facts.bindings.push({ name: "", kind: "parameter", scope, at, line, position, value }) - 1];
  }
  for (const part of parts) {
    const at = part.node.start;
    const binding: BindingFact = { name: part.name, kind: "parameter", scope, at, line: lines.lineAt(at) };
    if (part.steps.length > 0) binding.value = partOf(whole, part.steps);
    else if (match.has("rest")) binding.type = match.has("collected") ? type : ["list", type ?? null];
    else if (position === 0 && opener.has("receiver") && !type)
      binding.value = [opener.has("static") ? "selftype" : "self"];
    else Object.assign(binding, { type, position, value: initial ?? undefined });
    if (match.has("virtual")) binding.virtual = true;
    facts.bindings.push(binding);
    if (match.one("NAME")) patterns.set(binding, part);
  }
}

function readParameters(extraction: Extraction, opener: Match, index: number, doc: string): Parameter[] {
  const { matching, expressions, facts } = extraction;
  const documented = documentedParameters(extraction, doc, opener.node.start);
  const parameters: Parameter[] = [];
  for (const node of opener.all("PARAMS")) {
    const match = matching.first("param", node);
    if (!match || !(match.declares("NAME") || match.declares("TYPE"))) continue;
    const written = expressions.slot(match, "TYPE", "type");
    const scope = facts.scopes[index];
    if (scope && match.has("own-self")) {
      scope.extended = written;
      continue;
    }
    const fallback = match.one("VALUE");
    const initial = fallback && expressions.passed(fallback);
    const names = match.all("NAME");
    const implicit = match.constant("NAME");
    for (const pattern of names.length > 0 ? names : [undefined]) {
      const unwritten: PatternName[] = implicit ? [{ name: implicit, node, steps: [] }] : [];
      const parts = pattern ? patternNames(matching, pattern) : unwritten;
      const name = parts[0]?.steps.length === 0 ? parts[0].name : undefined;
      const position = parameters.length;
      const said = name === undefined ? documented && [...documented.values()][position] : documented?.get(name);
      const type = withDocumented(written, said);
      const optional = fallback || match.has("optional") ? true : undefined;
      const label = match.text("LABEL")?.replace(/^_$/, "");
      parameters.push({ name, label, type, optional, rest: match.has("rest") || undefined });
      bindParameter(extraction, { opener, match, scope: index, position, parts, type, initial });
    }
  }
  return parameters;
}

function readFunction(extraction: Extraction, scope: ScopeFact, index: number, opener: Match, doc: string): void {
  const { expressions, facts, syntax, lines } = extraction;
  scope.parameters = readParameters(extraction, opener, index, doc);
  scope.result = withDocumented(
    expressions.slot(opener, "TYPE", "type"),
    docTypes(doc, syntax.docTypes?.result)?.get(""),
  );
  if (syntax.outerHeaders) scope.bodyStart = (opener.one("BODY") ?? opener.one("RESULT"))?.start;
  scope.ownSelf = opener.has("own-self") || undefined;
  if (opener.has("sealed")) scope.sealed = true;
  if (opener.rule.fact === "scope" && opener.has("getter")) scope.accessor = true;
  scope.receiver = opener.has("receiver") || undefined;
  scope.extended ??= expressions.slot(opener, "RECEIVER", "type");
  for (const node of opener.all("RESULT")) addReturn(extraction, node, index);
  const self = opener.one("SELF");
  if (self)
    facts.bindings.push({
      name: self.text,
      kind: "parameter",
      scope: index,
      at: self.start,
      line: lines.lineAt(self.start),
      value: ["self"],
    });
}

export function readScope(extraction: Extraction, opener: Match, index: number, namedBy: Match | undefined): void {
  const { expressions, facts } = extraction;
  const scope = facts.scopes[index];
  const outside = opener.all("OUTSIDE");
  if (scope && outside.length > 0) scope.outside = outside.map(({ start, end }) => ({ start, end }));
  if (scope && opener.declares("AS_OF")) scope.asOf = opener.one("AS_OF")?.start;
  if (!scope || scope.kind === "block") return;
  const { docTypes: patterns } = extraction.syntax;
  const doc = scope.kind === "function" || patterns?.base ? docAbove(extraction, (namedBy ?? opener).node) : "";
  const typeParameters = docTypes(doc, patterns?.typeParameter);
  if (typeParameters?.size) scope.typeParameters = [...typeParameters.keys()];
  if (scope.kind === "function") return readFunction(extraction, scope, index, opener, doc);
  if (scope.kind === "extension") scope.owner = expressions.slot(opener, "OWNER", "type");
  scope.underlying = expressions.slot(opener, "TYPE", "type");
  if (opener.declares("PARAMS")) scope.parameters = readParameters(extraction, opener, index, "");
  const bases = [
    ...basesOf(extraction, opener.all("EXTENDS"), false),
    ...basesOf(extraction, opener.all("IMPLEMENTS"), true),
  ];
  const documented = docTypes(doc, patterns?.base);
  for (const base of documented?.size ? bases : []) {
    const generic = unpackAs(documented?.get(lastName(base.expr) ?? ""), "item");
    if (generic) base.expr = ["item", base.expr, ...generic.args];
  }
  if (bases.length > 0) scope.bases = bases;
}

/** Declarations that share a match share its expressions, which are read once. */
type Said = Pick<BindingFact, "type" | "value" | "from">;

function readSaid(extraction: Extraction, { match, name, kind, opens }: Declaration): Said {
  const { expressions, syntax } = extraction;
  if (opens !== undefined) return {};
  const fallback = expressions.slot(match, "DEFAULT", "type");
  if (fallback) return { type: expressions.slot(match, "TYPE", "type"), value: ["instance", fallback] };
  const each = match.one("EACH");
  const values = match.all("VALUE").map((node) => expressions.passed(node));
  const written: Expr | undefined =
    values.length > 1
      ? ["tuple", ...values]
      : values.length > 0
        ? values[0]
        : expressions.slot(match, "VALUE", "value");
  const variable = kind === "variable" || kind === "field";
  const doc = variable && syntax.docTypes?.variable ? docAbove(extraction, match.node) : "";
  const documented = docTypes(doc, syntax.docTypes?.variable);
  // A comment that names a variable, which it does without any sigil, speaks of no other.
  const said = documented?.get(name.replace(/^\W/, "")) ?? documented?.get("");
  const from = match.has("recursive") ? match.node.start : (each ?? match.one("LAST") ?? match.node).end;
  return {
    type: withDocumented(expressions.slot(match, "TYPE", "type"), said),
    value: each ? ["each", expressions.read(each, "value")] : written,
    from: match.has("onward") || (variable && !match.has("throughout") && !match.declares("WITHIN")) ? from : undefined,
  };
}

/** The text of a short string that could be a part of a route's path. */
function pathText(value: SyntaxNode | undefined): string | undefined {
  const isShort = value !== undefined && value.end - value.start < MAX_PATH_CHARACTERS;
  return isShort ? /^["'`]([\w/:{}<>.*-]*)["'`]$/.exec(value.text)?.[1] : undefined;
}

/** The match that declared a binding. A parameter has none. */
export function matchOf({ patterns }: Extraction, binding: BindingFact | undefined): Match | undefined {
  const pattern = binding && patterns.get(binding);
  return pattern && "match" in pattern ? pattern.match : undefined;
}

export function readDeclarations(extraction: Extraction, declarations: readonly Declaration[]): void {
  const { expressions, facts, lines, patterns } = extraction;
  let last: { match: Match; said: Said } | undefined;
  for (const declaration of declarations) {
    const { match, name, kind, scope, node, steps, opens, definition, listed } = declaration;
    if (last?.match !== match) last = { match, said: readSaid(extraction, declaration) };
    const { type, value, from } = last.said;
    const owner = declaration.owner
      ? expressions.read(declaration.owner, "value")
      : expressions.slot(match, "OWNER", "type");
    const destructured = steps.length > 0 && !listed;
    const binding: BindingFact = {
      name,
      kind: owner !== undefined && kind === "variable" ? "field" : kind,
      scope: owner !== undefined || match.has("unbound") ? -1 : scope,
      at: node.start,
      line: lines.lineAt(node.start),
      from,
      definition,
      opens,
      owner,
      type: destructured ? undefined : type,
      text: definition === undefined || steps.length > 0 ? undefined : pathText(match.one("VALUE")),
      value:
        partOf(type && destructured ? ["instance", type] : value, steps) ?? (value === undefined ? undefined : null),
    };
    for (const flag of COPIED_FLAGS) if (match.has(flag)) binding[flag] = true;
    if (match.text("REQUIRED") !== undefined) binding.required = true;
    if (binding.extension) binding.extended = expressions.slot(match, "RECEIVER", "type");
    const index = facts.bindings.push(binding) - 1;
    patterns.set(binding, declaration);
    const home = facts.scopes[scope];
    if (kind === "type_parameter" && home) (home.typeParameters ??= []).push(name);
    const bodyIndex = opens ?? indexIn(binding.value, "scope");
    const body = bodyIndex === undefined ? undefined : facts.scopes[bodyIndex];
    if (body) body.binding ??= index;
    giveContext(facts, binding.value, { as: "binding", index });
    if (match.has("exported"))
      facts.exports.push({ name: match.text("ALIAS") ?? name, expr: ["binding", index], at: binding.at });
  }
}

/** After Python's `global size` or `nonlocal size`, whatever binds that name in the scope assigns to the outer one. */
export function readOuterNames({ facts: { scopes, bindings } }: Extraction, matches: readonly Match[]): void {
  if (matches.length === 0) return;
  const homes = new Map<string, number>();
  for (const match of matches) {
    const [name = "", index] = [match.text("NAME"), innermost(scopes, match.node.start)];
    const scope = scopes[index];
    if (!scope || index === 0) continue;
    if (match.rule.kind === "file") (scope.globals ??= []).push(name);
    homes.set(`${index} ${name}`, match.rule.kind === "file" ? 0 : scope.parent);
  }
  const keyOf = ({ scope, name }: BindingFact): string => `${scope} ${name}`;
  const declared = new Set(bindings.map(keyOf).filter((key) => !homes.has(key)));
  for (const binding of bindings) {
    let home = homes.get(keyOf(binding));
    if (home === undefined) continue;
    while (home > 0 && (scopes[home]?.kind !== "function" || !declared.has(`${home} ${binding.name}`)))
      home = scopes[home]?.parent ?? 0;
    binding.scope = home;
    if (binding.kind !== "import" && declared.has(keyOf(binding))) binding.assigns = true;
    declared.add(keyOf(binding));
  }
}

/** In a closure, `size = 1` with the flag `reuses` assigns to a variable that the code around it has by then. */
export function readReusedNames({ facts: { scopes, bindings } }: Extraction): void {
  const reusing = bindings.filter(({ reuses, kind, scope }) => reuses && kind === "variable" && scope > 0);
  if (reusing.length === 0) return;
  const firsts = new Map<string, BindingFact>();
  for (const binding of bindings.toSorted((a, b) => a.at - b.at))
    if (binding.kind === "variable" || binding.kind === "parameter")
      firsts.getOrInsert(`${binding.scope} ${binding.name}`, binding);
  for (const binding of reusing) {
    for (let index = binding.scope; index >= 0; index = scopes[index]?.parent ?? -1) {
      const first = firsts.get(`${index} ${binding.name}`);
      if (first && first.at < binding.at) binding.scope = index;
      const isNamed = bindings[scopes[index]?.binding ?? -1]?.opens !== undefined;
      if (first?.kind === "parameter" || isNamed || scopes[index]?.sealed) break;
    }
  }
}

/** For each scope, its bindings by name. */
export type Names = Map<string, BindingFact[]>[];

/** Moves each plain assignment to the scope that declared its name, and notes the branch of each repeated one. */
export function settleAssignments(extraction: Extraction): Names {
  const { facts, syntax } = extraction;
  const { scopes, bindings } = facts;
  const names: Names = [];
  const add = (binding: BindingFact): void => {
    if (binding.scope >= 0) (names[binding.scope] ??= new Map()).getOrInsert(binding.name, []).push(binding);
  };
  const assignments: BindingFact[] = [];
  for (const binding of bindings) {
    if (binding.assigns) assignments.push(binding);
    else add(binding);
  }
  for (const binding of assignments) {
    while (binding.scope >= 0 && !names[binding.scope]?.has(binding.name))
      binding.scope = scopes[binding.scope]?.parent ?? -1;
    add(binding);
  }
  for (const binding of bindings) {
    if (binding.from === undefined || (names[binding.scope]?.get(binding.name)?.length ?? 0) < 2) continue;
    const { start = 0 } = scopes[binding.scope] ?? {};
    for (let node = matchOf(extraction, binding)?.node; node; node = node.parent) {
      if (syntax.branches.includes(node.kind)) binding.until ??= node.end;
      const repeated = node.start >= start ? syntax.loops[node.kind] : undefined;
      if (repeated) (binding.loops ??= []).push((node.field(repeated) ?? node).start);
      if (node.start < start && binding.until !== undefined) break;
    }
  }
  return names;
}
