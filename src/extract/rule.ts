/** A rule made ready to run, and a match of it with the way to its slots. */
import type { NapiConfig } from "@ast-grep/napi";
import { compileMatcher, isSupported, kindsOf, type Captures, type Test } from "./matcher.ts";
import { compilePath, type IsComment, type Path } from "./paths.ts";
import type { Fact, Flag, RuleSpec } from "./rule-schema.ts";
import type { SyntaxNode } from "./syntax.ts";

export class Rule {
  readonly spec: RuleSpec;
  readonly fact: Fact;
  readonly kind: string;
  /** `undefined` when ast-grep must do the matching. */
  readonly kinds: readonly string[] | undefined;
  #needs: RegExp | undefined;
  #test: Test | undefined;
  readonly #paths = new Map<string, Path>();
  readonly #isComment: IsComment;

  constructor(spec: RuleSpec, isComment: IsComment) {
    const { rule, utils = {}, constraints, metadata, native } = spec;
    this.spec = spec;
    this.fact = metadata.fact;
    this.kind = metadata.kind ?? "";
    this.kinds = !native && !constraints && isSupported(rule, utils) ? kindsOf(rule, utils) : undefined;
    this.#isComment = isComment;
  }

  get test(): Test {
    return (this.#test ??= compileMatcher(this.spec.rule, this.spec.utils ?? {}));
  }

  get config(): NapiConfig {
    const { rule, utils, constraints } = this.spec;
    return { rule, utils, constraints } as NapiConfig;
  }

  appliesTo(text: string): boolean {
    return (this.#needs ??= new RegExp(this.spec.metadata.needs ?? "", "m")).test(text);
  }

  path(text: string): Path {
    let path = this.#paths.get(text);
    if (!path) this.#paths.set(text, (path = compilePath(text, this.#isComment)));
    return path;
  }
}

const NO_NODES: readonly SyntaxNode[] = [];

export function unquoted(text: string): string {
  return /^[a-zA-Z]{0,2}(["'`])([^]*)\1$/.exec(text)?.[2] ?? text;
}

export class Match {
  readonly rule: Rule;
  readonly node: SyntaxNode;
  /** Differs from `node` under `each`. */
  readonly whole: SyntaxNode;
  readonly #captures: Captures;

  constructor(rule: Rule, node: SyntaxNode, whole: SyntaxNode, captures: Captures) {
    this.rule = rule;
    this.node = node;
    this.whole = whole;
    this.#captures = captures;
  }

  has(flag: Flag): boolean {
    return this.rule.spec.metadata.flags.includes(flag);
  }

  /** Whether the rule fills this slot at all, even if with nothing here. */
  declares(slot: string): boolean {
    const { fields, set } = this.rule.spec.metadata;
    return fields[slot] !== undefined || set[slot] !== undefined || this.all(slot).length > 0;
  }

  all(slot: string): readonly SyntaxNode[] {
    const path = this.rule.spec.metadata.fields[slot];
    if (path !== undefined) return this.rule.path(path)(this.node, this.whole);
    const captured = this.rule.kinds ? this.#captures[slot] : this.node.wrap(this.whole.native.getMatch(slot));
    return captured ? [captured] : NO_NODES;
  }

  one(slot: string): SyntaxNode | undefined {
    return this.all(slot)[0];
  }

  #nodeText(slot: string): string | undefined {
    const nodes = this.all(slot);
    const text = nodes.length > 0 ? nodes.map((node) => unquoted(node.text)).join(".") : undefined;
    const cut = this.rule.spec.metadata.cut?.[slot];
    return cut === undefined ? text : text?.match(cut)?.[0];
  }

  constant(slot: string): string | undefined {
    return this.rule.spec.metadata.set[slot]?.replace(/\{([A-Z_]+)(:upper)?\}/g, (_, other: string, upper?: string) => {
      const text = this.#nodeText(other) ?? "";
      return upper ? text.toUpperCase() : text;
    });
  }

  /** Its constant, else its nodes' text without quotes, joined by dots. */
  text(slot: string): string | undefined {
    return this.constant(slot) ?? this.#nodeText(slot);
  }

  /** One match per node of the rule's `each` path. */
  expand(): readonly Match[] {
    const { each } = this.rule.spec.metadata;
    if (each === undefined) return [this];
    return this.rule
      .path(each)(this.node, this.node)
      .map((item) => new Match(this.rule, item, this.node, this.#captures));
  }
}
