/**
 * The last pass: what each word of the text is.
 *
 * The facts claim the names that they were read from, and the rules for names and members claim the rest. Then the text
 * is read word by word, and a word that is neither claimed nor a keyword is kept as text or as a mention. So a gap in
 * the rules makes a use less sure, and never hides it.
 */
import { lastName, memberChain, opOf, unpack, unpackAs, type Expr } from "../../model/expr.ts";
import { innermost, type Call } from "../../model/facts.ts";
import { withoutSetterSign, type Occurrence } from "../../model/occurrences.ts";
import type { Span } from "../../model/outline.ts";
import { parseTypeText } from "../../model/type-text.ts";
import { isWholeWord, wordFrom } from "../../text/words.ts";
import { unquoted, type Match } from "../rules/rule.ts";
import type { Fact } from "../rules/schema.ts";
import type { SyntaxNode, SyntaxTree } from "../syntax/syntax.ts";
import { matchOf, type Extraction } from "./bindings.ts";
import type { Where } from "./expressions.ts";
import type { Focus } from "./focus.ts";
import type { PatternName } from "./patterns.ts";

/** What is known of each character. */
const UNEXPLAINED = 0;
const EXPLAINED = 1;
const PROSE = 2;
/** A rule says that what it means cannot be told. */
const POSSIBLE = 3;

const MARKS = { other: EXPLAINED, prose: PROSE, possible: POSSIBLE };

const DOTTED_NAME = /[\p{L}_$][\p{L}\p{N}_$]*(?:\.[\p{L}_$][\p{L}\p{N}_$]*)*/gu;
const SENTENCE = /\p{L}[,:.]? +\p{L}/u;
/** A string with a tag, a placeholder, a call, a member or an assignment in it may be a template or a script. */
const CODE = /<\/?\w|\{[{%]|\w\(|\w\.[\p{L}_]|\w=/u;
/** As in `save() takes no arguments`. */
const NAMED_FUNCTION = /(?<![\w.])\w+\(\)(?= (\p{Ll}+))/gu;
/** A header, a CSS class or a package, such as `content-length`. */
const HYPHENATED = /^\p{L}+(?:-\p{L}+)+$/u;
/** A name that a sentence quotes, as documentation does. */
const QUOTED_NAME = /`~?[\w.]+(?:\(\))?`/g;
/** One name, with any sigil or suffix. The names inside any other, such as `~Store` or `app::util`, are occurrences too. */
const PLAIN_NAME = /^[@#]*[\p{L}\p{N}\p{M}_$-]+[?!=]?$/u;
/** Nearly every name is one, and testing for any script takes many times as long. */
const ASCII_NAME = /^[A-Za-z_]\w*$/;
const QUALIFIERS = [".", "::", "\\"];
const LONE_NAME = /^[\w$.]+$/;
/** As in `{row.size}` and `%(size)s`, which a message's arguments fill by name. */
const PLACEHOLDER = /\{[\w.]*\p{L}|%\(/u;

type Claim = Omit<Occurrence, "at">;

class Claims {
  readonly byOffset = new Map<number, Occurrence[]>();
  readonly known: Uint8Array;
  readonly #text: string;

  constructor(text: string) {
    this.#text = text;
    this.known = new Uint8Array(text.length);
  }

  /** Where a name stands in a node, which may also hold quotes or a holder. A setter's `=` may stand apart. */
  locate(name: string, { start, end }: { start: number; end: number }): number | undefined {
    const written = withoutSetterSign(name);
    const at = start + this.#text.slice(start, end).lastIndexOf(written);
    return name !== "" && at >= start && isWholeWord(this.#text, at, at + written.length) ? at : undefined;
  }

  /** Whether a name that starts here is still to be explained. Its first character may be a sigil. */
  isFree(at: number, name: string): boolean {
    const known = this.known[at + (ASCII_NAME.test(name) ? 0 : Math.max(0, name.search(/[\p{L}_]/u)))];
    return known === UNEXPLAINED || known === PROSE;
  }

  isExplained(start: number, end: number): boolean {
    for (let at = start; at < end; at++) if (this.known[at] !== EXPLAINED) return false;
    return true;
  }

  mark({ start, end }: { start: number; end: number }, as: number): void {
    for (let at = start; at < end; at++) this.known[at] = as;
  }

  markUnclaimed({ start, end }: Span, as: number): void {
    for (let at = start; at < end; at++) if (this.known[at] !== EXPLAINED) this.known[at] = as;
  }

  /** Whether a rule says that this word names no symbol. */
  namesNothing(at: number, name: string): boolean {
    return !this.byOffset.has(at) && this.isExplained(at, at + name.length);
  }

  hasKeyAt(at: number): boolean {
    return this.byOffset.get(at)?.some(({ shorthand }) => shorthand === "key") === true;
  }

  /** Adds a meaning to those that the word may already have. */
  add(at: number, claim: Claim): Occurrence {
    const occurrence = { ...claim, at };
    this.byOffset.getOrInsert(at, []).push(occurrence);
    const end = at + withoutSetterSign(claim.name).length;
    if (ASCII_NAME.test(claim.name) || PLAIN_NAME.test(claim.name)) this.mark({ start: at, end }, EXPLAINED);
    return occurrence;
  }

  /** The first claim on a word wins. */
  claim(node: { start: number; end: number } | undefined, claim: Claim): void {
    const at = node && this.locate(claim.name, node);
    if (at !== undefined && this.isFree(at, claim.name)) this.add(at, claim);
  }

  /** The occurrence of an expression that stands last in a node. */
  lastOf(expr: Expr, node: SyntaxNode): Occurrence | undefined {
    const name = lastName(expr) ?? "";
    for (let at = this.locate(name, node); at !== undefined; at = this.locate(name, { start: node.start, end: at })) {
      const found = this.byOffset.get(at)?.find((each) => each.binding === undefined);
      if (found && Bun.deepEquals(found.expr ?? found.name, expr)) return found;
    }
    return undefined;
  }
}

/** `expr` is left out where it is only the name. */
function claimOf(expr: Expr | undefined, usage: Occurrence["usage"], name = lastName(expr) ?? ""): Claim {
  return { name, usage, expr: expr === name ? undefined : (expr ?? null) };
}

/** Each name of a dotted path in some text, as in a quoted annotation. What is quoted within that may be data. */
function claimPaths(claims: Claims, node: SyntaxNode, from: number): void {
  const unquotedPart = node.text.slice(from).replace(/(["']).*?\1/g, ({ length }) => " ".repeat(length));
  for (const path of unquotedPart.matchAll(DOTTED_NAME)) {
    let [start, expr]: [number, Expr] = [node.start + from + path.index, null];
    for (const name of path[0].split(".")) {
      expr = expr === null ? name : memberChain(expr, [name]);
      claims.claim({ start, end: start + name.length }, claimOf(expr, "type"));
      start += name.length + 1;
    }
  }
}

/** Each name of one path in type text, from the last. */
function claimTypeText(claims: Claims, { text, start, end }: Span & { text: string }): void {
  for (let expr = parseTypeText(text); expr; expr = unpackAs(expr, "member")?.of) {
    claims.claim({ start, end }, claimOf(expr, "type"));
    end = claims.locate(lastName(expr) ?? "", { start, end }) ?? start;
  }
}

/** The nodes of a slot. With a `cut`, every match in them instead, or its first group if it has any. */
function partsOf(match: Match, slot: string): readonly (Span & { text: string })[] {
  const cut = match.rule.spec.metadata.cut?.[slot];
  if (cut === undefined) return match.all(slot);
  return match.all(slot).flatMap((node) =>
    [...node.text.matchAll(new RegExp(cut, "dg"))].flatMap((found) => {
      const group = Math.min(1, found.length - 1);
      const [text, [start, end] = [0, 0]] = [found[group], found.indices?.[group]];
      return text ? [{ text, start: node.start + start, end: node.start + end }] : [];
    }),
  );
}

function claimKey(claims: Claims, { expressions }: Extraction, match: Match): void {
  const type = expressions.slot(match, "TYPE", "type");
  const holder: Expr = type ? ["instance", type] : (expressions.slot(match, "OF", "value") ?? null);
  for (const node of partsOf(match, "NAME")) {
    const name = match.constant("NAME") ?? unquoted(node.text);
    claims.claim(node, {
      name,
      usage: match.has("written") ? "write" : "read",
      expr: memberChain(holder, [name]),
      method: match.has("callable") || undefined,
      orName: match.has("or-name") || undefined,
      shorthand: match.has("shorthand") || match.one("VALUE") === node ? "key" : undefined,
    });
  }
}

function claimByRule(claims: Claims, extraction: Extraction, match: Match): void {
  const { kind } = match.rule;
  switch (kind) {
    case "name": {
      const type = extraction.expressions.slot(match, "TYPE", "type");
      const usage = match.has("macro") ? "call" : match.has("written") ? "write" : type ? "type" : "read";
      const said = {
        expr: type,
        member: match.text("MEMBER"),
        macro: match.has("macro") || undefined,
        method: match.has("callable") || undefined,
      };
      for (const node of partsOf(match, "NAME")) claims.claim(node, { name: unquoted(node.text), usage, ...said });
      return;
    }
    case "member":
      return claimKey(claims, extraction, match);
    case "quoted":
      for (const part of partsOf(match, "NAME")) claimTypeText(claims, part);
      for (const node of match.all("OF")) claimPaths(claims, node, node.text.indexOf(match.text("OF") ?? ""));
      return;
    case "other":
    case "prose":
    case "possible":
      for (const part of partsOf(match, "OF")) claims.markUnclaimed(part, MARKS[kind]);
  }
}

/** The other half of a shorthand key is the bare name, unless it binds one. */
function claimShorthandValues(claims: Claims): void {
  for (const [at, [key, other]] of claims.byOffset) {
    if (key?.shorthand === "key" && !other) claims.add(at, { name: key.name, usage: "read", shorthand: "value" });
  }
}

/** Every part of a qualified name is an occurrence. A module's specifier is none. */
function claimImport(claims: Claims, match: Match, whole: Expr): void {
  const prefixes: Expr[] = [];
  for (let expr: Expr | undefined = whole; expr; expr = unpackAs(expr, "member")?.of) prefixes.unshift(expr);
  for (const node of match.all("MODULE")) claims.mark(node, EXPLAINED);
  let next = match.declares("MODULE") ? 1 : 0;
  for (const node of match.all("PATH")) {
    for (const { 0: name, index } of node.text.matchAll(/[^\s.:\\]+/g)) {
      const start = node.start + index;
      claims.claim({ start, end: start + name.length }, claimOf(prefixes[next++], "import", name));
    }
  }
  claims.claim(match.one("NAME"), claimOf(whole, "import"));
  claims.claim(match.one("ALIAS"), claimOf(whole, "import", match.text("ALIAS")));
}

function claimExport(claims: Claims, { expressions }: Extraction, match: Match): void {
  const alias = match.text("ALIAS");
  if (match.has("wildcard")) return claims.claim(match.one("ALIAS"), claimOf(alias, "import"));
  const expr = expressions.slot(match, "VALUE", "value");
  if (typeof expr !== "string" || match.one("DECLARATION")) return;
  claims.claim(match.one("VALUE"), claimOf(expr, "import"));
  claims.claim(match.one("ALIAS"), claimOf(expr, "import", alias));
}

/** The keys on the way to a name in a pattern: `a` and `b` in `{ a: { b: name } }`. `value` is what the name gets. */
function claimKeys(claims: Claims, { keys = [], steps, node }: PatternName, value: Expr | undefined): void {
  let expr = value;
  for (let depth = steps.length - 1; depth >= 0; depth--) {
    const [key, name] = [keys[depth], steps[depth]];
    const at = key && typeof name === "string" ? claims.locate(name, key) : undefined;
    if (at !== undefined && typeof name === "string") {
      const claim = claimOf(lastName(expr) === name ? expr : null, "read", name);
      if (at === node.start && !claims.hasKeyAt(at)) claims.add(at, { ...claim, shorthand: "key" });
      else claims.claim(key, claim);
    }
    const parts = unpack(expr);
    expr = "of" in parts ? parts.of : undefined;
  }
}

function claimBindings(claims: Claims, extraction: Extraction, { places, focus }: Sites): void {
  const { facts, expressions, patterns } = extraction;
  for (const [index, binding] of facts.bindings.entries()) {
    const { name, kind } = binding;
    const pattern = patterns.get(binding);
    if (!pattern?.keys?.length && !focus.touches(binding.at, pattern?.node.end ?? binding.at)) continue;
    const match = matchOf(extraction, binding);
    const isUnwritten = match !== undefined && !match.one("NAME");
    const at = claims.locate(name, pattern?.node ?? { start: binding.at, end: binding.at + name.length });
    if (kind === "import" || binding.narrows || isUnwritten || at === undefined) continue;
    const isShorthand = pattern?.keys?.at(-1)?.start === at || claims.hasKeyAt(at);
    if (pattern) claimKeys(claims, pattern, binding.value);
    const shorthand = isShorthand ? "value" : undefined;
    if (binding.assigns) {
      claims.add(at, { name, usage: "write", shorthand });
      continue;
    }
    // A name that is also read is both: a shorthand property, Go's embedded field, the class that a test is named after.
    const type = match?.one("TYPE");
    const where = type && type.start <= at && at < type.end ? "type" : pattern && places[pattern.node.index];
    const isRead =
      !claims.namesNothing(at, name) &&
      (where !== undefined || (match?.has("test") === true && pattern?.node.start === at));
    const isKey =
      where === "value" &&
      facts.scopes[binding.scope]?.kind === "object" &&
      expressions.read(pattern?.node, where) === binding.value;
    claims.add(at, { name, usage: "definition", binding: index, shorthand: isKey ? "key" : shorthand });
    if (pattern && isRead)
      claims.add(at, {
        ...claimOfName(extraction, pattern.node, name, where ?? "value"),
        shorthand: isKey ? "value" : undefined,
      });
  }
}

/** The callee without its type arguments. */
function headOf({ callee }: Call): Expr {
  return unpackAs(callee, "item")?.of ?? callee;
}

function claimCall(claims: Claims, { matching, facts }: Extraction, match: Match, index: number): void {
  const call = facts.calls[index] as Call;
  claims.claim(match.one("NAME"), claimOf(headOf(call), "read"));
  for (const [position, node] of match.all("ARGS").entries()) {
    const name = unpackAs(call.args?.[position], "named")?.name;
    const named = name === undefined ? undefined : matching.first("expr", node, "value");
    const shorthand = named?.has("shorthand") ? "key" : undefined;
    claims.claim(named?.one("NAME"), { name: name ?? "", usage: "write", keywordOf: index, shorthand });
  }
}

/** By its index, whether a node was read as a type or as a value. What is inside one is read the same way. */
export type Places = (Where | undefined)[];

/** A name that a dot comes before is a member, even where no rule says of what. */
function claimOfName({ expressions }: Extraction, node: SyntaxNode, name: string, where: Where): Claim {
  const usage = where === "type" ? "type" : "read";
  if (!QUALIFIERS.includes(node.previous?.kind ?? "")) return { name, usage };
  const whole = expressions.read(node.parent, where);
  const isWhole = lastName(whole) === name && (opOf(whole) === "member" || node.previous?.kind === "\\");
  return claimOf(isWhole ? whole : null, usage, name);
}

/** No scope declares the type parameters of a function type, so they would be taken for their namesakes outside it. */
function markTypeParameters(claims: Claims, { tree, index }: SyntaxNode, names: readonly SyntaxNode[]): void {
  const { symbols, afters } = tree.flat;
  for (const name of names) {
    for (let inner = index + 1; inner < (afters[index] ?? 0); inner++) {
      const node = symbols[inner] === symbols[name.index] ? tree.node(inner) : undefined;
      if (node?.text === name.text && !QUALIFIERS.includes(node.previous?.kind ?? "")) claims.mark(node, EXPLAINED);
    }
  }
}

/** The kinds of expression that `claimExpression` knows. */
const CLAIMING_KINDS = ["name", "call", "member", "method", "named", "typeof", "module", "function"];

function claimExpression(claims: Claims, extraction: Extraction, node: SyntaxNode, where: Where, places: Places): void {
  const match = extraction.matching.first("expr", node, where);
  const usage = where === "type" ? "type" : "read";
  switch (match?.rule.kind) {
    case "name":
      // In broken code, a name may have lost what it is a member of.
      if (node.parent?.kind !== "ERROR")
        claims.claim(node, claimOfName(extraction, node, match.text("NAME") ?? node.text, where));
      return;
    case "call":
      // One that is not among the calls is a variable.
      if (match.has("unless-variable")) claims.claim(node, { name: node.text, usage });
      return;
    case "member":
    case "method": {
      const expr = extraction.expressions.build(match, where);
      const method = unpackAs(expr, "method");
      const claim = claimOf(method ? memberChain(method.of, [method.name]) : expr, usage);
      return claims.claim(match.one("NAME"), { ...claim, method: method && true });
    }
    case "named":
      return claims.claim(match.one("NAME"), claimOf(null, "write", match.text("NAME")));
    case "typeof":
      for (const value of match.all("OF")) places[value.index] = "value";
      return;
    case "module":
      for (const specifier of match.all("MODULE")) claims.mark(specifier, EXPLAINED);
      return;
    case "function":
      return markTypeParameters(claims, node, match.all("TYPE_PARAMS"));
  }
}

function claimTree(claims: Claims, extraction: Extraction, { tree, places, focus }: Sites): void {
  const { count, parents, afters, starts, ends, symbols, grammar } = tree.flat;
  const mayClaim = extraction.matching.symbolsFor("expr", CLAIMING_KINDS);
  const kindAt = (index: number): string => grammar.kinds[symbols[index] ?? -1] ?? "";
  const wheres = new Array<Where | undefined>(count).fill(undefined);
  for (let index = 0; index < count; index++) {
    const [start, end, parent] = [starts[index] ?? 0, ends[index] ?? 0, parents[index] ?? -1];
    if (!focus.touches(start, end)) {
      index = (afters[index] ?? count) - 1;
      continue;
    }
    const where = (wheres[index] = places[index] ?? wheres[parent] ?? "value");
    const isLeaf = afters[index] === index + 1;
    if (isLeaf && claims.isExplained(start, end)) continue;
    if (mayClaim[symbols[index] ?? 0]) claimExpression(claims, extraction, tree.node(index), where, places);
    const isKeyword = isLeaf && end - start === kindAt(index).length && tree.source.startsWith(kindAt(index), start);
    if (isKeyword && kindAt(parent) !== "ERROR") claims.mark({ start, end }, EXPLAINED);
  }
}

/** In a script, only a keyword can follow a call. `kinds` are the grammar's, among which its keywords are. */
function isSentence(text: string, kinds: readonly string[]): boolean {
  const withoutNames = (): string =>
    text.replace(QUOTED_NAME, "").replace(NAMED_FUNCTION, (call, next: string) => (kinds.includes(next) ? call : ""));
  return SENTENCE.test(text) && !CODE.test(withoutNames());
}

function wholeName(pattern: string | undefined): RegExp {
  return new RegExp(`^(?:${pattern ?? "(?!)"})$`);
}

/** Says whether a string is shown to a person, by the call that it is handed straight to or by the method that holds it. */
function messageTest({ syntax, facts }: Extraction, { calls }: Sites): (node: SyntaxNode) => boolean {
  const { definitions } = facts.outline;
  const callees = new Map(calls.map(({ node }, index) => [node, lastName(facts.calls[index]?.callee) ?? ""]));
  const [messageCalls, messageMethods] = [wholeName(syntax.messageCalls), wholeName(syntax.messageMethods)];
  return (node) => {
    if (LONE_NAME.test(node.text) || PLACEHOLDER.test(node.text)) return false;
    let call = node.parent;
    while (call && !callees.has(call)) call = call.parent;
    if (call && messageCalls.test(callees.get(call) ?? "")) return true;
    return messageMethods.test(definitions[innermost(definitions, node.start)]?.name ?? "");
  };
}

/** Whether a string is the whole value of a constant of that name, as in `const Heading = "Heading"`. It is data, and must stay. */
function isOwnName({ text, facts: { outline } }: Extraction, { text: word, start }: SyntaxNode): boolean {
  const { kind, name, start: from } = outline.definitions[innermost(outline.definitions, start)] ?? {};
  return (
    name === word && kind === "variable" && /^[^=]*=\s*["']$/.test(text.slice(from, start).split("\n").at(-1) ?? "")
  );
}

function markProse(claims: Claims, extraction: Extraction, sites: Sites): void {
  const [{ text, syntax }, { code, tree, found, focus }] = [extraction, sites];
  // A repair may have made a comment of code.
  for (const { node } of found("comment"))
    if (focus.touches(node.start, node.end) && code[node.start] === text[node.start]) claims.mark(node, PROSE);
  const { count, symbols, grammar } = tree.flat;
  const isString = grammar.kinds.map((kind) => syntax.strings.includes(kind));
  const isMessage = messageTest(extraction, sites);
  for (let index = 0; index < count; index++) {
    const node = isString[symbols[index] ?? 0] ? tree.node(index) : undefined;
    if (!node || !focus.touches(node.start, node.end)) continue;
    const isForPeople = isSentence(node.text, grammar.kinds) || isMessage(node);
    if (isForPeople || HYPHENATED.test(node.text) || isOwnName(extraction, node)) claims.mark(node, PROSE);
  }
}

/** The matches that the facts were read from. `calls` are in the order of `facts.calls`. */
export interface Sites {
  /** The text as it was parsed. */
  code: string;
  tree: SyntaxTree;
  found(fact: Fact): Match[];
  calls: readonly Match[];
  places: Places;
  focus: Focus;
}

export function readOccurrences(extraction: Extraction, sites: Sites): Occurrence[] {
  const { found, calls, places, focus } = sites;
  const { text, facts } = extraction;
  const claims = new Claims(text);
  const ofKind = (kind: string): SyntaxNode[] =>
    found("occurrence").flatMap((match) => (match.rule.kind === kind ? match.all("OF") : []));
  const callsInFocus = [...calls.entries().filter(([, { node }]) => focus.touches(node.start, node.end))];
  markProse(claims, extraction, sites);
  for (const match of found("occurrence")) claimByRule(claims, extraction, match);
  const byRule = new Set(claims.byOffset.keys());
  claimBindings(claims, extraction, sites);
  for (const node of found("package").flatMap((match) => match.all("NAME"))) claims.mark(node, EXPLAINED);
  const imports = facts.imports.slice(facts.imports.length - found("import").length);
  for (const [index, match] of found("import").entries()) claimImport(claims, match, imports[index]?.expr ?? null);
  for (const match of found("export")) claimExport(claims, extraction, match);
  for (const [index, match] of callsInFocus) claimCall(claims, extraction, match, index);
  claimShorthandValues(claims);
  for (const match of found("use")) {
    const use = match.one("NAME") && extraction.expressions.uses.get(match.node.start);
    if (use) claims.claim(match.one("NAME"), { ...claimOf(use.expr, "read"), method: true });
  }
  for (const where of ["type", "value"] as const) for (const node of ofKind(where)) places[node.index] = where;
  claimTree(claims, extraction, sites);
  for (const [index, match] of callsInFocus) {
    const named = match.one("NAME") ?? match.one("OF");
    const callee = named && claims.lastOf(headOf(facts.calls[index] as Call), named);
    if (callee && !byRule.has(callee.at))
      Object.assign(callee, { usage: "call", call: index, end: match.node.end } satisfies Partial<Occurrence>);
  }
  const all = [...claims.byOffset.values()].flat().filter(({ at }) => focus.touches(at, at));
  const written = new Set(ofKind("write").map(({ end }) => end));
  for (const each of all) if (each.usage === "read" && written.has(each.at + each.name.length)) each.usage = "write";
  for (const { start, end } of focus.spans) {
    for (let at = start; at < end; at++) {
      const name = claims.known[at] === EXPLAINED ? undefined : wordFrom(text, at);
      if (name === undefined) continue;
      if (!/^\d/.test(name)) all.push({ name, at, usage: claims.known[at] === PROSE ? "mention" : "text" });
      at += name.length;
    }
  }
  return all.sort((a, b) => a.at - b.at);
}
