/** Reads expressions and types, top-down from the fact that needs them. */
import type { Descriptor } from "../../languages/descriptor.ts";
import { memberChain, moduleExpr, opOf, type Expr } from "../../model/expr.ts";
import type { Use } from "../../model/facts.ts";
import { parseTypeText } from "../../model/type-text.ts";
import type { LineIndex } from "../../text/line-index.ts";
import type { Matching } from "../rules/rule-set.ts";
import type { Match } from "../rules/rule.ts";
import { rangeKey, type SyntaxNode } from "../syntax/syntax.ts";

export type Where = "type" | "value";

const DOTTED = /^[A-Za-z_][\w$]*(?:\.[A-Za-z_][\w$]*)*$/;
const PLAIN_TYPE = /^(?::\s*)?([A-Za-z_](?:[\w$.<>]|, ?| \| |\[\])*)$/;
const MAX_PLAIN_CHARACTERS = 200;
const MAX_DEPTH = 40;
const MAX_ITEMS = 8;
/** They may be the options of a union. */
const MAX_TYPE_ARGUMENTS = 32;
/** A literal that could name a member or tell the options of a union apart. */
const KEY = /^[\w$:.-]{1,40}$/;
const TAKE_CONTEXT: ReadonlySet<string> = new Set(["scope", "list", "union", "each", "call"]);

export class Expressions {
  /** Names that stand where a value is passed, stored or returned. */
  readonly uses = new Map<number, Use>();
  /** The calls and scopes that were found by search, by their range. */
  readonly known = new Map<number, Expr>();
  /** If set, is told of each node that is read, and how. */
  onRead: ((node: SyntaxNode, where: Where) => void) | undefined;
  readonly #matching: Matching;
  readonly #lines: LineIndex;
  readonly #syntax: Descriptor["syntax"];
  readonly #keywords: ReadonlySet<string> | undefined;
  #depth = 0;
  /** The type parameters that the pattern being read has declared. */
  #inferred: string[] = [];

  constructor(matching: Matching, lines: LineIndex, syntax: Descriptor["syntax"]) {
    this.#matching = matching;
    this.#lines = lines;
    this.#syntax = syntax;
    this.#keywords = syntax.keywords && new Set(syntax.keywords);
  }

  #plain(node: SyntaxNode, where: Where): Expr | undefined {
    const keywords = this.#keywords;
    if (!keywords || node.end - node.start > MAX_PLAIN_CHARACTERS) return undefined;
    const { text } = node;
    if (DOTTED.test(text)) {
      if (!text.includes(".") && text !== this.#syntax.self) return keywords.has(text) ? undefined : text;
      const [first = "", ...rest] = text.split(".");
      if (rest.some((name) => keywords.has(name))) return undefined;
      if (first === this.#syntax.self) return memberChain(["self"], rest);
      return keywords.has(first) ? undefined : memberChain(first, rest);
    }
    const type = where === "type" && this.#syntax.plainTypes ? PLAIN_TYPE.exec(text)?.[1] : undefined;
    return type === undefined || keywords.has(type) ? undefined : parseTypeText(type);
  }

  read(node: SyntaxNode | undefined, where: Where): Expr {
    if (!node || this.#depth > MAX_DEPTH) return null;
    this.onRead?.(node, where);
    const quick = this.known.get(rangeKey(node)) ?? this.#plain(node, where);
    if (quick !== undefined) return quick;
    const match = this.#matching.first("expr", node, where);
    if (!match) return null;
    this.#depth++;
    const expr = this.build(match, where);
    this.#depth--;
    return expr;
  }

  /** A slot's expression. A constant is `self`, `super`, `selftype`, or in the notation of type text. */
  slot(match: Match, slot: string, where: Where): Expr | undefined {
    const constant = match.constant(slot);
    if (constant === "self" || constant === "super" || constant === "selftype" || constant === "expected")
      return [constant];
    if (constant !== undefined) return parseTypeText(constant);
    const node = match.one(slot);
    const expr = node && this.read(node, where);
    return expr && slot === "OF" && match.has("indirect") ? ["member", expr, "->"] : expr;
  }

  /** Reads a value, and notes it if it is a name that could stand for a function. */
  passed(node: SyntaxNode | undefined): Expr {
    const expr = this.read(node, "value");
    if (node && (typeof expr === "string" || opOf(expr) === "member") && !this.uses.has(node.start)) {
      this.uses.set(node.start, { expr, at: node.start, line: this.#lines.lineAt(node.end) });
    }
    return expr;
  }

  #items(match: Match, where: Where): Expr[] {
    const items = match.all("ITEMS").map((item) => (where === "value" ? this.passed(item) : this.read(item, where)));
    if (items.length <= MAX_ITEMS || match.rule.kind === "tuple") return items.slice(0, MAX_ITEMS);
    // Of a long list's other items, only those that learn their type from it are kept.
    const rest = items.slice(MAX_ITEMS).filter((item) => opOf(item) !== "builtin");
    const kept = rest.filter((item) => TAKE_CONTEXT.has(opOf(item)));
    return [...items.slice(0, MAX_ITEMS), ...kept, ...(kept.length < rest.length ? [null] : [])];
  }

  #conditional(match: Match): Expr {
    const type = (slot: string): Expr => this.slot(match, slot, "type") ?? null;
    const [outer, inferred] = [this.#inferred, (this.#inferred = [])];
    const pattern = type("PATTERN");
    this.#inferred = outer;
    return ["conditional", type("OF"), pattern, type("THEN"), type("ELSE"), inferred];
  }

  #functionType(match: Match): Expr {
    const parameters = match.all("PARAMS").flatMap((node): Expr[] => {
      const parameter = this.#matching.first("param", node);
      if (parameter?.has("own-self")) return [];
      if (!parameter?.declares("TYPE"))
        return parameter && !parameter.declares("NAME") ? [] : [this.read(node, "type")];
      const type = this.slot(parameter, "TYPE", "type") ?? null;
      return Array.from({ length: parameter.all("NAME").length || 1 }, () => type);
    });
    const receiver = this.slot(match, "RECEIVER", "type");
    if (receiver !== undefined) parameters.unshift(["named", "this", receiver]);
    const result = this.slot(match, "TYPE", "type") ?? null;
    const names = match.all("TYPE_PARAMS").map(({ text }) => text);
    return names.length > 0 ? ["function", parameters, result, names] : ["function", parameters, result];
  }

  #subscript(match: Match, where: Where): Expr {
    const of = this.slot(match, "OF", where) ?? null;
    const items = match.all("ITEMS");
    const index = where === "value" ? items[0]?.text : undefined;
    if (index !== undefined && /^\d$/.test(index)) return ["at", of, Number(index)];
    const args = items.slice(0, MAX_TYPE_ARGUMENTS).map((item) => this.read(item, where));
    return ["item", of, ...args, ...(items.length > args.length ? [null] : [])];
  }

  build(match: Match, where: Where): Expr {
    const { kind } = match.rule;
    const of = (as: Where = where): Expr => this.slot(match, "OF", as) ?? null;
    switch (kind) {
      case "name":
        return match.text("NAME") ?? match.node.text;
      case "member":
        return memberChain(of(), [match.text("NAME") ?? ""], match.has("qualified"));
      case "self":
      case "super":
      case "selftype":
      case "spread":
        return [kind];
      case "module":
        return moduleExpr(match.text("MODULE") ?? "", match.text("LOADER"));
      case "builtin": {
        const [name, literal = ""] = [match.text("NAME") ?? match.node.text, match.text("TEXT")];
        return KEY.test(literal) ? ["builtin", name, literal] : ["builtin", name];
      }
      case "keyof":
        return ["keyof", of("type")];
      case "indexed":
        return ["indexed", of("type"), this.slot(match, "KEY", "type") ?? null];
      case "conditional":
        return this.#conditional(match);
      case "infer":
        this.#inferred.push(match.text("NAME") ?? "");
        return match.text("NAME") ?? null;
      case "instance":
        return ["instance", this.slot(match, "TYPE", "type") ?? null];
      case "typeof":
        return ["typeof", of("value")];
      case "item":
        return this.#subscript(match, where);
      case "each":
        return ["each", of()];
      case "method":
      case "through":
        return [kind, of(), match.text("NAME") ?? ""];
      case "union":
      case "intersection":
      case "arithmetic":
      case "tuple":
      case "list":
        return [kind, ...this.#items(match, where)];
      case "function":
        return this.#functionType(match);
      case "named":
        return ["named", match.text("NAME") ?? "", this.passed(match.one("OF"))];
      case "same":
        return of();
      case "quoted":
        return parseTypeText(match.text("OF") ?? "") ?? null;
      default:
        // A call that was not among those found is the variable of that name.
        return match.has("unless-variable") ? match.node.text : null;
    }
  }
}
