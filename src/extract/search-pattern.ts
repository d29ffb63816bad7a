/**
 * Runs an ast-grep pattern on one text.
 *
 * ast-grep takes any pattern, and one that does not parse matches nothing or the wrong thing. So the pattern is parsed
 * here first, in each of its language's contexts. A match is also cut down to the tokens that the pattern accounts for:
 * `if ($A) $B` matches a statement with an `else`, and a replacement must not take that too.
 */
import type { SgNode } from "@ast-grep/napi";
import { grammarPackageOf, grammarSettings } from "../languages/registry.ts";
import type { Span } from "../model/outline.ts";
import { parseText, type Reader } from "./parse.ts";
import { rangeKey, SyntaxTree, type SyntaxNode } from "./syntax/syntax.ts";

export interface PatternMatch extends Span {
  /** By name, without the `$`. A `$$$NAME` that took no node is absent. */
  captures: Record<string, Span>;
  /** Text inside the match that is neither in the pattern nor captured, such as a comment or a trailing comma. */
  skipped: Span[];
  /** Strings and comments of several lines, whose indentation is part of their text. */
  literals: Span[];
}

export type PatternAnswer = { invalid: string } | { matches: PatternMatch[]; hasErrors: boolean };

interface Compiled {
  pattern: { context: string; selector: string };
  tokens: string[];
  /** It parsed only by taking a fault for harmless. */
  strained: boolean;
}

const METAVARIABLE = /\$\$\$(?:[A-Z_][A-Z0-9_]*)?|\$\$?[A-Z_][A-Z0-9_]*/g;
const WHOLE_METAVARIABLE = new RegExp(`^(?:${METAVARIABLE.source})$`);
const LAST_METAVARIABLE = new RegExp(`(?:${METAVARIABLE.source})\\s*$`);
const UNNAMED = "KERF_UNNAMED";

/** `$_` and `$$$` capture nothing, and where they matched must be known all the same. */
function withNames(pattern: string): string {
  let count = 0;
  return pattern.replace(METAVARIABLE, (variable) =>
    /^\$+(_|$)/.test(variable) ? variable.replace(/\w*$/, `${UNNAMED}${count++}`) : variable,
  );
}

/** The character that stands for `$` while a pattern is parsed, in a language whose names cannot hold one. */
function expandoOf(name: string): string {
  const grammar = grammarPackageOf(name);
  return grammar === undefined ? "$" : grammarSettings(grammar).expandoChar;
}

function leavesOf(node: SyntaxNode, isWhole: (node: SyntaxNode) => boolean): SyntaxNode[] {
  const { tree } = node;
  const leaves: SyntaxNode[] = [];
  for (let index = node.index, end = tree.flat.afters[index] ?? 0; index < end;) {
    const [each, after] = [tree.node(index), tree.flat.afters[index] ?? end];
    const isLeaf = after === index + 1 || isWhole(each);
    if (isLeaf && each.end > each.start) leaves.push(each);
    index = isLeaf ? after : index + 1;
  }
  return leaves;
}

function compileIn(reader: Reader, pattern: string, template: string): Compiled | undefined {
  const [before = "", after = ""] = template.split("PATTERN");
  const context = before + pattern + after;
  const expando = expandoOf(reader.name);
  const code = before + pattern.replace(METAVARIABLE, (variable) => variable.replaceAll("$", expando)) + after;
  const tree = new SyntaxTree(reader.copier.copy(reader.parse(code)), context);
  const [start, end] = [before.length, before.length + pattern.length];
  // A metavariable may stand for a statement or a member, where the grammar wants more than a name.
  const isHarmless = (fault: SyntaxNode): boolean =>
    fault.start < fault.end
      ? WHOLE_METAVARIABLE.test(fault.text)
      : fault.kind === ";" && (fault.start === end || LAST_METAVARIABLE.test(context.slice(0, fault.start)));
  if (!tree.flat.faults.every((index) => isHarmless(tree.node(index)))) return undefined;
  const nodes = Array.from({ length: tree.flat.count - 1 }, (_, index) => tree.node(index + 1));
  const node = nodes.findLast((each) => each.isNamed && each.start === start && each.end === end);
  // ast-grep takes the first node of the selector's kind.
  if (!node || nodes.find(({ kind }) => kind === node.kind)?.start !== start) return undefined;
  const tokens = leavesOf(node, ({ text }) => WHOLE_METAVARIABLE.test(text)).map(({ text }) => text);
  return { pattern: { context, selector: node.kind }, tokens, strained: tree.flat.faults.length > 0 };
}

const compiled = new Map<string, Compiled[]>();

/** The pattern's readings, of which there are none if it does not parse. */
function compile(reader: Reader, pattern: string): Compiled[] {
  return compiled.getOrInsertComputed(`${reader.name} ${pattern}`, () => {
    const choices = reader.syntax.patternContexts
      .map((templates) =>
        [templates].flat().flatMap((each) => compileIn(reader, withNames(pattern.trim()), each) ?? []),
      )
      .filter((readings) => readings.length > 0);
    return choices.find((readings) => readings.some(({ strained }) => !strained)) ?? choices[0] ?? [];
  });
}

function spanOf(first: SgNode, last: SgNode): Span {
  return { start: first.range().start.index, end: last.range().end.index };
}

function captureOf(found: SgNode, variable: string): Span | undefined {
  const name = variable.replace(/^\$+/, "");
  const nodes = variable.startsWith("$$$") ? found.getMultipleMatches(name) : [found.getMatch(name)];
  const [first, last] = [nodes[0], nodes.findLast((node) => node?.kind() !== ",")];
  return first && last ? spanOf(first, last) : undefined;
}

/** Whether text other than white space lies between a node's children, as around the escapes in a string. */
function hasOwnText({ children, start, end, tree }: SyntaxNode): boolean {
  const gaps = [...children, undefined].map((child, at) =>
    tree.source.slice(children[at - 1]?.end ?? start, child?.start ?? end),
  );
  return gaps.some((gap) => /[^\s\\]/.test(gap));
}

/** Walks the pattern's tokens and the node's side by side. */
function matchOf(found: SgNode, { tokens }: Compiled, tree: SyntaxTree): PatternMatch {
  const whole = spanOf(found, found);
  const node = tree.find(whole.start, whole.end, String(found.kind()));
  const leaves = node ? leavesOf(node, () => false) : [];
  const captures: Record<string, Span> = {};
  const taken: Span[] = [];
  let next = 0;
  const take = (text: string): Span | undefined => {
    let index = next;
    while (index < leaves.length && leaves[index]?.text !== text) index++;
    if (index < leaves.length) next = index + 1;
    return leaves[index];
  };
  for (const token of tokens) {
    const isVariable = WHOLE_METAVARIABLE.test(token);
    const span = isVariable ? captureOf(found, token) : take(token);
    if (!span) continue;
    const name = token.replace(/^\$+/, "");
    if (isVariable && !name.startsWith(UNNAMED)) captures[name] = span;
    if (isVariable && tokens.indexOf(token) !== tokens.lastIndexOf(token)) {
      // Only one place of a repeated metavariable is known, and the others hold the same tokens.
      const inside = leaves.filter(({ start, end }) => start >= span.start && end <= span.end);
      const again = inside.flatMap(({ text }) => take(text) ?? []);
      if (again[0]) taken.push({ start: again[0].start, end: again.at(-1)?.end ?? again[0].end });
      continue;
    }
    taken.push(span);
    while ((leaves[next]?.start ?? Infinity) < span.end) next++;
  }
  const skipped = taken.slice(1).flatMap(({ start }, index) => {
    const gap = tree.source.slice(taken[index]?.end, start);
    const from = start - gap.trimStart().length;
    return from < start ? [{ start: from, end: from + gap.trim().length }] : [];
  });
  const literals = (node?.text.includes("\n") ? leavesOf(node, hasOwnText) : [])
    .filter(({ text, isNamed }) => isNamed && text.includes("\n"))
    .map(({ start, end }) => ({ start, end }));
  return { start: taken[0]?.start ?? whole.start, end: taken.at(-1)?.end ?? whole.end, captures, skipped, literals };
}

export function searchPattern(reader: Reader, text: string, source: string): PatternAnswer {
  const readings = compile(reader, source);
  if (!readings[0]) return { invalid: "it is not one whole expression, statement or declaration" };
  if (readings[0].tokens.length === 1 && readings[0].tokens[0]?.startsWith("$$$"))
    return { invalid: "$$$ needs something around it" };
  const { root, tree, errors } = parseText(reader, text);
  const found = readings.flatMap((reading) =>
    root.findAll({ rule: { pattern: reading.pattern } }).map((node) => matchOf(node, reading, tree)),
  );
  const matches = [...new Map(found.map((match) => [rangeKey(match), match])).values()];
  return { matches: matches.sort((a, b) => a.start - b.start || b.end - a.end), hasErrors: errors.length > 0 };
}
