/**
 * Applies a language's rules to one tree.
 *
 * One search by kind finds the nodes that state facts; each is then tried
 * against only the rules for its kind. Expressions, parameters and patterns are
 * not searched for: they are read top-down from the fact that needs them.
 */
import type { NapiConfig, SgNode } from "@ast-grep/napi";
import { kindsOf, type Captures } from "./matcher.ts";
import type { Fact, RuleSpec } from "./rule-schema.ts";
import { Match, Rule } from "./rule.ts";
import { rangeKey, SyntaxNode } from "./syntax.ts";

/** How much to extract: definitions, everything, or what stripping drops. */
export type Level = "outline" | "full" | "noise";

const STRUCTURE: readonly Fact[] = ["def", "scope", "comment", "decorator"];
const SEARCHED: Readonly<Record<Level, readonly Fact[]>> = {
  outline: STRUCTURE,
  noise: [...STRUCTURE, "noise"],
  full: [...STRUCTURE, "expr", "import", "export", "package", "base", "return", "use", "entry", "test"],
};

/** Of the expressions, only calls and modules are facts in themselves. */
function isSearched({ fact, kind }: Rule, level: Level): boolean {
  return (fact !== "expr" || kind === "call" || kind === "new" || kind === "module") && SEARCHED[level].includes(fact);
}

export class Plan {
  readonly rules: readonly Rule[];
  /** Told of every rule that is applied, so that a test can show that none is idle. */
  onMatch: ((rule: Rule) => void) | undefined;
  readonly #byKind = new Map<string, Rule[]>();
  readonly #hasKind: (kind: string) => boolean;

  /** Related grammars share rules, so `hasKind` says which kinds this one knows. */
  constructor(specs: readonly RuleSpec[], hasKind: (kind: string) => boolean) {
    const comments = specs.filter(({ metadata }) => metadata.fact === "comment");
    const commentKinds = new Set(comments.flatMap(({ rule, utils }) => kindsOf(rule, utils ?? {}) ?? []));
    this.rules = specs.map((spec) => new Rule(spec, (node) => commentKinds.has(node.kind)));
    const known = new Map<string, boolean>();
    this.#hasKind = (kind) => known.getOrInsertComputed(kind, hasKind);
  }

  rulesFor(kind: string): readonly Rule[] {
    let rules = this.#byKind.get(kind);
    if (!rules) this.#byKind.set(kind, (rules = this.rules.filter((rule) => rule.kinds?.includes(kind) ?? true)));
    return rules;
  }

  search(rules: readonly Rule[]): NapiConfig {
    const kinds = [...new Set(rules.flatMap((rule) => rule.kinds ?? []))].filter(this.#hasKind);
    return { rule: { any: [...kinds, "ERROR"].map((kind) => ({ kind })) } };
  }
}

/** A plan at work on one file. */
export class Matching {
  readonly #plan: Plan;
  readonly #root: SyntaxNode;
  readonly #text: string;
  /** By the pattern of `needs`, which many rules share. */
  readonly #applies = new Map<string, boolean>();
  readonly #nativeHits = new Map<Rule, Map<number, SgNode[]>>();

  constructor(plan: Plan, root: SgNode, text: string) {
    this.#plan = plan;
    this.#root = new SyntaxNode(root, text, null);
    this.#text = text;
  }

  #isActive(rule: Rule): boolean {
    const { needs } = rule.spec.metadata;
    return (
      needs === undefined || (this.#applies.get(needs) ?? this.#applies.getOrInsert(needs, rule.appliesTo(this.#text)))
    );
  }

  #hitsOf(rule: Rule): Map<number, SgNode[]> {
    return this.#nativeHits.getOrInsertComputed(rule, () =>
      Map.groupBy(this.#root.native.findAll(rule.config), (hit) => rangeKey(new SyntaxNode(hit, this.#text))),
    );
  }

  #try(rule: Rule, node: SyntaxNode): Match | undefined {
    if (!this.#isActive(rule)) return undefined;
    const captures: Captures = {};
    const hit = rule.kinds
      ? undefined
      : this.#hitsOf(rule)
          .get(rangeKey(node))
          ?.find((other) => other.kind() === node.kind);
    const matched = rule.kinds ? (rule.test(node, captures) ? node : undefined) : node.wrap(hit ?? null);
    if (!matched) return undefined;
    this.#plan.onMatch?.(rule);
    return new Match(rule, matched, matched, captures);
  }

  /** The first rule of a fact that matches a node. */
  first(fact: Fact, node: SyntaxNode, where?: "type" | "value"): Match | undefined {
    for (const rule of this.#plan.rulesFor(node.kind)) {
      if (rule.fact !== fact || (rule.spec.metadata.where ?? where) !== where) continue;
      const match = this.#try(rule, node);
      if (match) return match;
    }
    return undefined;
  }

  /** Every node that may state a fact, and every error, outer before inner. */
  candidates(level: Level): SyntaxNode[] {
    const wrap = (native: SgNode): SyntaxNode => new SyntaxNode(native, this.#text);
    const rules = this.#plan.rules.filter((rule) => isSearched(rule, level) && this.#isActive(rule));
    const nodes = this.#root.native.findAll(this.#plan.search(rules)).map(wrap);
    const natives = rules.filter((rule) => !rule.kinds);
    if (natives.length === 0) return nodes;
    const all = [...nodes, ...natives.flatMap((rule) => [...this.#hitsOf(rule).values()].flat().map(wrap))];
    const depth = (node: SyntaxNode): number => node.native.ancestors().length;
    const distinct = new Map(all.map((node) => [`${rangeKey(node)} ${node.kind}`, node]));
    return [...distinct.values()].sort((a, b) => a.start - b.start || b.end - a.end || depth(a) - depth(b));
  }

  /** The facts that these nodes state. For each node and fact, the first rule wins. */
  facts(nodes: readonly SyntaxNode[], level: Level): Map<Fact, Match[]> {
    const found = new Map<Fact, Match[]>(SEARCHED[level].map((fact) => [fact, []]));
    const factsOfKind = new Map<string, Fact[]>();
    const factsOf = (kind: string): Fact[] => [
      ...new Set(
        this.#plan
          .rulesFor(kind)
          .flatMap((rule) => (isSearched(rule, level) && this.#isActive(rule) ? [rule.fact] : [])),
      ),
    ];
    for (const node of nodes) {
      for (const fact of factsOfKind.getOrInsertComputed(node.kind, factsOf)) {
        const match = this.first(fact, node, fact === "expr" ? "value" : undefined);
        if (match && isSearched(match.rule, level)) for (const each of match.expand()) found.get(fact)?.push(each);
      }
    }
    return found;
  }
}
