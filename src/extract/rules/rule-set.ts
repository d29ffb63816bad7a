/**
 * Applies a language's rules to one tree.
 *
 * One pass by kind finds the nodes that state facts; each is then tried
 * against only the rules for its kind. Expressions, parameters and patterns are
 * not searched for: they are read top-down from the fact that needs them.
 */
import type { SgNode } from "@ast-grep/napi";
import type { SyntaxNode, SyntaxTree } from "../syntax/syntax.ts";
import type { Grammar } from "../syntax/tree.ts";
import { kindsOf, type Captures } from "./matcher.ts";
import { Match, Rule } from "./rule.ts";
import type { Fact, RuleSpec } from "./schema.ts";

/** How much to extract: definitions, all facts, those and every occurrence of a name, or what stripping drops. */
export type Level = "outline" | "full" | "occurrences" | "noise";

const STRUCTURE: readonly Fact[] = ["def", "scope", "comment", "decorator"];
const FULL: readonly Fact[] = [
  ...STRUCTURE,
  "outer",
  "expr",
  "import",
  "export",
  "package",
  "base",
  "return",
  "expected",
  "narrowing",
  "condition",
  "use",
  "entry",
  "test",
  "route",
  "request",
  "hop",
  "accessor",
];
/** The rules for occurrences are applied after all others. */
const SEARCHED: Readonly<Record<Level, readonly Fact[]>> = {
  outline: STRUCTURE,
  noise: [...STRUCTURE, "noise"],
  full: FULL,
  occurrences: ["occurrence"],
};

/** Of these facts, only some kinds are facts in themselves. The rest are read when one of those needs them. */
const SEARCHED_KINDS: Partial<Record<Fact, readonly string[]>> = {
  expr: ["call", "new", "module"],
  narrowing: ["test"],
};

function isSearched({ fact, kind }: Rule, level: Level): boolean {
  return (SEARCHED_KINDS[fact]?.includes(kind) ?? true) && SEARCHED[level].includes(fact);
}

interface Search {
  fact: Fact;
  rules: readonly Rule[];
}

interface OfFact {
  rules: Rule[];
  byKind: Map<string, Rule[]>;
}

/** Stands in for the captures of a rule that has none to make. */
const NO_CAPTURES: Captures = {};

export class RuleSet {
  /** Told of every rule that is applied, so that a test can show that none is idle. */
  onMatch: ((rule: Rule) => void) | undefined;
  readonly #specsOf: (fact: Fact) => readonly RuleSpec[];
  readonly #commentKinds: ReadonlySet<string>;
  readonly #byFact = new Map<Fact, OfFact>();
  readonly #searched = new Map<Grammar, Map<Level, (readonly Search[])[]>>();
  readonly #patterns = new Map<string, RegExp>();

  /** A fact's rules are asked for when they are first needed. An outline needs few. */
  constructor(specsOf: (fact: Fact) => readonly RuleSpec[]) {
    this.#specsOf = specsOf;
    const comments = this.rulesOf("comment").map(({ spec }) => spec);
    this.#commentKinds = new Set(comments.flatMap(({ rule, utils }) => kindsOf(rule, utils ?? {}) ?? []));
  }

  #of(fact: Fact): OfFact {
    const known = this.#byFact.get(fact);
    if (known) return known;
    const rules = this.#specsOf(fact).map((spec) => new Rule(spec, (node) => this.#commentKinds.has(node.kind)));
    return this.#byFact.getOrInsert(fact, { rules, byKind: new Map() });
  }

  rulesOf(fact: Fact): readonly Rule[] {
    return this.#of(fact).rules;
  }

  /** Those of a fact's rules that may match a node of this kind. */
  rulesFor(fact: Fact, kind: string): readonly Rule[] {
    const ofFact = this.#of(fact);
    let rules = ofFact.byKind.get(kind);
    if (!rules) ofFact.byKind.set(kind, (rules = ofFact.rules.filter((rule) => rule.kinds?.includes(kind) ?? true)));
    return rules;
  }

  /** For each symbol of the grammar, the facts that a node of it may state, each with the rules that decide. */
  searched(level: Level, grammar: Grammar): readonly (readonly Search[])[] {
    const levels = this.#searched.getOrInsertComputed(grammar, () => new Map());
    const known = levels.get(level);
    if (known?.length === grammar.kinds.length) return known;
    const rules = SEARCHED[level].flatMap((fact) => this.rulesOf(fact)).filter((rule) => isSearched(rule, level));
    const kinds = rules.every((rule) => rule.kinds) ? new Set(rules.flatMap((rule) => rule.kinds)) : undefined;
    const searchesOf = (kind: string): Search[] =>
      SEARCHED[level].flatMap((fact) => {
        const own = this.rulesFor(fact, kind);
        // The rules after the last that is searched for could only match in vain.
        const deciding = own.slice(0, own.findLastIndex((rule) => isSearched(rule, level)) + 1);
        return deciding.length > 0 ? [{ fact, rules: deciding }] : [];
      });
    const searches = grammar.kinds.map((kind, symbol) =>
      grammar.isNamed[symbol] && (kinds?.has(kind) ?? true) ? searchesOf(kind) : [],
    );
    levels.set(level, searches);
    return searches;
  }

  pattern(source: string): RegExp {
    return this.#patterns.getOrInsertComputed(source, () => new RegExp(source, "m"));
  }
}

/** A rule set at work on one file. */
export class Matching {
  readonly #rules: RuleSet;
  readonly #root: SgNode;
  readonly #tree: SyntaxTree;
  /** By the pattern of `needs`, which many rules share. */
  readonly #applies = new Map<string, boolean>();
  readonly #nativeHits = new Map<Rule, Map<SyntaxNode | undefined, Captures>>();

  constructor(rules: RuleSet, root: SgNode, tree: SyntaxTree) {
    this.#rules = rules;
    this.#root = root;
    this.#tree = tree;
  }

  #isActive({ needs }: Rule): boolean {
    if (needs === undefined) return true;
    return (
      this.#applies.get(needs) ?? this.#applies.getOrInsert(needs, this.#rules.pattern(needs).test(this.#tree.source))
    );
  }

  #own(native: SgNode | null): SyntaxNode | undefined {
    const range = native?.range();
    return range && this.#tree.find(range.start.index, range.end.index, String(native?.kind()));
  }

  #hitsOf(rule: Rule): ReadonlyMap<SyntaxNode | undefined, Captures> {
    return this.#nativeHits.getOrInsertComputed(rule, () => {
      const source = JSON.stringify(rule.config);
      const caught = (hit: SgNode, name: string): Captures[string] =>
        source.includes(`$$$${name}`)
          ? hit.getMultipleMatches(name).flatMap((node) => (node.isNamed() && this.#own(node)) || [])
          : this.#own(hit.getMatch(name));
      const capturesOf = (hit: SgNode): Captures =>
        Object.fromEntries(rule.compiled.metavariables.map((name) => [name, caught(hit, name)]));
      return new Map(this.#root.findAll(rule.config).map((hit) => [this.#own(hit), capturesOf(hit)]));
    });
  }

  #try(rule: Rule, node: SyntaxNode): Match | undefined {
    if (!this.#isActive(rule)) return undefined;
    const { test, metavariables } = rule.compiled;
    const captures = rule.kinds ? (metavariables.length > 0 ? {} : NO_CAPTURES) : this.#hitsOf(rule).get(node);
    if (!captures || !test(node, captures)) return undefined;
    this.#rules.onMatch?.(rule);
    return new Match(rule, node, node, captures === NO_CAPTURES ? undefined : captures);
  }

  #firstOf(rules: readonly Rule[], node: SyntaxNode, where: Rule["where"]): Match | undefined {
    for (const rule of rules) {
      const match = (rule.where ?? where) === where ? this.#try(rule, node) : undefined;
      if (match) return match;
    }
    return undefined;
  }

  /** The first rule of a fact that matches a node. */
  first(fact: Fact, node: SyntaxNode, where?: Rule["where"]): Match | undefined {
    return this.#firstOf(this.#rules.rulesFor(fact, node.kind), node, where);
  }

  /** For each symbol of the grammar, whether a node of it may match a rule of a fact that is of one of these kinds. */
  symbolsFor(fact: Fact, kinds: readonly string[]): boolean[] {
    const rules = this.#rules.rulesOf(fact).filter((rule) => kinds.includes(rule.kind));
    const matched = rules.every((rule) => rule.kinds) ? new Set(rules.flatMap((rule) => rule.kinds)) : undefined;
    const { grammar } = this.#tree.flat;
    return grammar.kinds.map((kind, symbol) => grammar.isNamed[symbol] === true && (matched?.has(kind) ?? true));
  }

  /**
   * The facts that the tree states, outer before inner. For each node and fact, the first rule wins. A node whose range is
   * not wanted is passed over with all that it holds.
   */
  facts(level: Level, isWanted?: (start: number, end: number) => boolean): Map<Fact, Match[]> {
    const found = new Map<Fact, Match[]>(SEARCHED[level].map((fact) => [fact, []]));
    const { grammar, symbols, starts, ends, afters, count } = this.#tree.flat;
    const searched = this.#rules.searched(level, grammar);
    for (let index = 0; index < count; index++) {
      if (isWanted && !isWanted(starts[index] ?? 0, ends[index] ?? 0)) {
        index = (afters[index] ?? count) - 1;
        continue;
      }
      const searches = searched[symbols[index] ?? 0];
      if (!searches || searches.length === 0) continue;
      const node = this.#tree.node(index);
      for (const { fact, rules } of searches) {
        const match = this.#firstOf(rules, node, fact === "expr" ? "value" : undefined);
        if (match && (!SEARCHED_KINDS[fact] || isSearched(match.rule, level)))
          for (const each of match.expand()) found.get(fact)?.push(each);
      }
    }
    return found;
  }
}
