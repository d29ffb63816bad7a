/** Walks a syntax tree, and makes the edits that take a statement or an item out of it or put one in. */
import type { SyntaxNode } from "../../extract/syntax/syntax.ts";

import { endOfLine, indentAt, startOfLine } from "../../text/offsets.ts";
import type { Span, TextEdit } from "../../text/text-edits.ts";

function within(node: SyntaxNode, isWanted: (index: number) => boolean): SyntaxNode[] {
  const found: SyntaxNode[] = [];
  for (let index = node.index, end = node.tree.flat.afters[index] ?? 0; index < end; index++)
    if (isWanted(index)) found.push(node.tree.node(index));
  return found;
}

/** With the node itself, in the order of the text. Keywords and punctuation are left out. */
export function descendants(node: SyntaxNode, ...kinds: string[]): SyntaxNode[] {
  const { grammar, symbols } = node.tree.flat;
  const wanted = grammar.kinds.map((kind, symbol) => grammar.isNamed[symbol] && kinds.includes(kind));
  return within(node, (index) => wanted[symbols[index] ?? 0] === true);
}

export function isComment({ kind }: SyntaxNode): boolean {
  return kind.includes("comment");
}

export function commentsOf(node: SyntaxNode): SyntaxNode[] {
  return descendants(node, "comment", "line_comment", "block_comment", "multiline_comment");
}

/** Without comments. */
export function tokensOf(node: SyntaxNode): SyntaxNode[] {
  const leaves = within(node, (index) => node.tree.flat.afters[index] === index + 1);
  return leaves.filter((leaf) => leaf.start < leaf.end && !isComment(leaf) && !(leaf.parent && isComment(leaf.parent)));
}

/** The named children that are no comments. */
export function partsOf(node: SyntaxNode | undefined): SyntaxNode[] {
  return node?.named.filter((child) => !isComment(child)) ?? [];
}

export function childOf(node: SyntaxNode | undefined, ...kinds: string[]): SyntaxNode | undefined {
  return node?.children.find(({ kind }) => kinds.includes(kind));
}

/** The nearest node around this one that is of one of these kinds. */
export function ancestorOf(node: SyntaxNode, ...kinds: string[]): SyntaxNode | undefined {
  let above = node.parent;
  while (above && !kinds.includes(above.kind)) above = above.parent;
  return above;
}

/** The nodes that hold an offset, outermost first. */
export function nodesAt(root: SyntaxNode, at: number): SyntaxNode[] {
  const found = [root];
  for (const node of found) found.push(...node.children.filter(({ start, end }) => start <= at && at < end));
  return found;
}

export function holds(outer: Span, inner: Span): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

export function replacing({ start, end }: Span, text: string): TextEdit {
  return { start, end, text };
}

export function inserting(at: number, text: string): TextEdit {
  return { start: at, end: at, text };
}

/** Some grammars let a statement take in the line breaks and comments below it. */
export function codeSpan(node: SyntaxNode): Span {
  return { start: node.start, end: tokensOf(node).findLast(({ text }) => text.trim() !== "")?.end ?? node.end };
}

/** Takes the whole lines, where it has them to itself. */
export function removing(text: string, span: Span): TextEdit {
  const [start, end] = [startOfLine(text, span.start), endOfLine(text, span.end)];
  const isAlone = text.slice(start, span.start).trim() === "" && text.slice(span.end, end).trim() === "";
  if (isAlone) return { start, end: Math.min(end + 1, text.length), text: "" };
  return { start: span.start, end: end - text.slice(span.end, end).trimStart().length, text: "" };
}

/** Takes some items, and not all, out of a list that commas part. */
export function removingItems(items: readonly SyntaxNode[], isGone: (item: SyntaxNode) => boolean): TextEdit[] {
  const lastKept = items.findLastIndex((item) => !isGone(item));
  return items.flatMap((item, index) => {
    if (!isGone(item)) return [];
    const { source } = item.tree;
    const comma = item.next?.kind === "," ? item.next : undefined;
    const own = removing(source, { start: item.start, end: (comma ?? item).end });
    const takesLines = own.end > 0 && source[own.end - 1] === "\n";
    if (takesLines || index < lastKept) return [own];
    const before = items[index - 1]?.end ?? item.start;
    // A comment before it stays, and with it the comma before that.
    return [/^[\s,]*$/.test(source.slice(before, item.start)) ? { start: before, end: item.end, text: "" } : own];
  });
}

/** Adds items after one of a list, each on a line of its own if that one is. */
export function appendingItems(last: SyntaxNode, items: readonly string[]): TextEdit {
  const { source } = last.tree;
  const indent = source.slice(startOfLine(source, last.start), last.start);
  if (indent.trim() !== "") return inserting(last.end, items.map((item) => `, ${item}`).join(""));
  if (last.next?.kind !== ",") return inserting(last.end, items.map((item) => `,\n${indent}${item}`).join(""));
  const after = last.next.next;
  const at = after && isComment(after) && after.start < endOfLine(source, last.end) ? after.end : last.next.end;
  return inserting(at, items.map((item) => `\n${indent}${item},`).join(""));
}

/** New lines below the line where a span ends, indented like the one where it starts. */
export function linesAfter(text: string, span: Span, lines: readonly string[]): TextEdit {
  const [indent, end] = [indentAt(text, span.start), endOfLine(text, span.end)];
  const added = lines.map((line) => `${line && indent}${line}\n`).join("");
  return end < text.length ? inserting(end + 1, added) : inserting(end, `\n${added}`);
}

export function linesBefore(text: string, span: Span, lines: readonly string[]): TextEdit {
  const indent = indentAt(text, span.start);
  return inserting(startOfLine(text, span.start), lines.map((line) => `${line && indent}${line}\n`).join(""));
}
