/** A rule made ready to run, and a match of it with the way to its slots. */
import type { NapiConfig } from "@ast-grep/napi";
import type { SyntaxNode } from "../syntax/syntax.ts";
import { compileMatcher, isSupported, kindsOf, metavariablesOf, type Captures, type Test } from "./matcher.ts";
import { compilePath, type IsComment, type Path } from "./paths.ts";
import type { Fact, RuleFlag, RuleSpec } from "./schema.ts";

interface Compiled {
  test: Test;
  metavariables: readonly string[];
  paths: ReadonlyMap<string, Path>;
  constants: ReadonlyMap<string, string>;
  flags: ReadonlySet<RuleFlag>;
  each: Path | undefined;
}

export class Rule {
  readonly spec: RuleSpec;
  readonly fact: Fact;
  readonly kind: string;
  readonly where: "type" | "value" | undefined;
  readonly needs: string | undefined;
  readonly #isComment: IsComment;
  #kinds: readonly string[] | undefined | null = null;
  #compiled: Compiled | undefined;

  constructor(spec: RuleSpec, isComment: IsComment) {
    const { metadata } = spec;
    this.spec = spec;
    this.fact = metadata.fact;
    this.kind = metadata.kind ?? "";
    this.where = metadata.where;
    this.needs = metadata.needs;
    this.#isComment = isComment;
  }

  /** `undefined` when ast-grep must do the matching. An outline asks this of few rules. */
  get kinds(): readonly string[] | undefined {
    if (this.#kinds !== null) return this.#kinds;
    const { rule, utils = {}, constraints, native } = this.spec;
    return (this.#kinds = !native && !constraints && isSupported(rule, utils) ? kindsOf(rule, utils) : undefined);
  }

  /** Most rules never meet a node of their kind, so none is compiled before it does. */
  get compiled(): Compiled {
    if (this.#compiled) return this.#compiled;
    const { rule, utils = {}, metadata } = this.spec;
    const path = (text: string): Path => compilePath(text, this.#isComment);
    // A node is only ever tried against the rules for its kind, so that much is known.
    const onlyKinds = rule.any?.every((option) => option.kind && Object.keys(option).length === 1) && !rule.kind;
    return (this.#compiled = {
      test: compileMatcher(
        this.kinds ? { ...rule, kind: undefined, any: onlyKinds ? undefined : rule.any } : {},
        utils,
      ),
      metavariables: metavariablesOf(rule, utils),
      paths: new Map(Object.entries(metadata.fields).map(([slot, text]) => [slot, path(text)])),
      constants: new Map(Object.entries(metadata.set)),
      flags: new Set(metadata.flags),
      each: metadata.each === undefined ? undefined : path(metadata.each),
    });
  }

  get config(): NapiConfig {
    const { rule, utils, constraints } = this.spec;
    return { rule, utils, constraints } as NapiConfig;
  }
}

const NO_NODES: readonly SyntaxNode[] = [];

export function unquoted(text: string): string {
  const last = text.at(-1);
  return last === '"' || last === "'" || last === "`"
    ? (/^[a-zA-Z]{0,2}(["'`])([^]*)\1$/.exec(text)?.[2] ?? text)
    : text;
}

function singular(text: string): string {
  return text
    .replace(/ies$/, "y")
    .replace(/(?<=ss|us|x|ch|sh)es$|(?<![su])s$/, "")
    .replaceAll("-", "_");
}

/** The forms of `{SLOT:form}`. */
const FORMS: Readonly<Record<string, (text: string) => string>> = {
  upper: (text) => text.toUpperCase(),
  // `admin/user_roles` as `Admin.UserRoles`.
  pascal: (text) => text.replaceAll("/", ".").replace(/(?:\b|_)([a-z])/g, (_, letter: string) => letter.toUpperCase()),
  capital: (text) => text.replace(/^./, (letter) => letter.toUpperCase()),
  singular,
  plural: (text) =>
    /[^su]s$/.test(text) ? text : text.replace(/(?<![aeiou])y$/, "ie").replace(/(?<=s|x|ch|sh)$/, "e") + "s",
  // `albums.songs` as `albums/{album}/songs`.
  nested: (text) => text.replace(/([\w-]+)\./g, (_, name: string) => `${name}/{${singular(name)}}/`),
};
const PLACEHOLDER = new RegExp(`\\{([A-Z_]+)(?::(${Object.keys(FORMS).join("|")}))?(?:\\|([^{}]*))?\\}`, "g");

export class Match {
  readonly rule: Rule;
  readonly node: SyntaxNode;
  /** Differs from `node` under `each`. */
  readonly whole: SyntaxNode;
  readonly #compiled: Compiled;
  readonly #captures: Captures | undefined;

  constructor(rule: Rule, node: SyntaxNode, whole: SyntaxNode, captures: Captures | undefined) {
    this.rule = rule;
    this.node = node;
    this.whole = whole;
    this.#compiled = rule.compiled;
    this.#captures = captures;
  }

  has(flag: RuleFlag): boolean {
    return this.#compiled.flags.has(flag);
  }

  /** Whether the rule fills this slot at all, even if with nothing here. */
  declares(slot: string): boolean {
    return this.#compiled.paths.has(slot) || this.#compiled.constants.has(slot) || this.#captures?.[slot] !== undefined;
  }

  all(slot: string): readonly SyntaxNode[] {
    const path = this.#compiled.paths.get(slot);
    if (path) return path(this.node, this.whole);
    const captured = this.#captures?.[slot];
    return Array.isArray(captured) ? captured : captured ? [captured] : NO_NODES;
  }

  one(slot: string): SyntaxNode | undefined {
    const nodes = this.all(slot);
    return nodes.length > 0 ? nodes[0] : undefined;
  }

  #nodeText(slot: string): string | undefined {
    const nodes = this.all(slot);
    const text = nodes.length > 0 ? nodes.map((node) => unquoted(node.text)).join(".") : undefined;
    const cut = text === undefined ? undefined : this.rule.spec.metadata.cut?.[slot];
    return cut === undefined ? text : text?.match(cut)?.[0];
  }

  /** `given` has the first say on what another slot's text is. `{SLOT|text}` falls back on that text. */
  constant(slot: string, given?: (slot: string) => string | undefined): string | undefined {
    const template = this.#compiled.constants.get(slot);
    if (!template?.includes("{")) return template;
    return template.replace(PLACEHOLDER, (_, other: string, form = "", fallback = "") => {
      const text = given?.(other) ?? this.#nodeText(other) ?? fallback;
      return FORMS[form]?.(text) ?? text;
    });
  }

  /** Its constant, else its nodes' text without quotes, joined by dots. */
  text(slot: string): string | undefined {
    return this.constant(slot) ?? this.#nodeText(slot);
  }

  /** One match per node of the rule's `each` path. */
  expand(): readonly Match[] {
    const items = this.#compiled.each?.(this.node, this.node);
    return items ? items.map((item) => new Match(this.rule, item, this.node, this.#captures)) : [this];
  }
}
