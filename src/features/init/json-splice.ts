/**
 * Adds a last member to an object or array in JSON with comments, and takes one out.
 *
 * jsonc-parser's own edits reformat the neighbours. Here adding only inserts
 * text, in the file's style, and dropping deletes exactly that text.
 */
import { createScanner, type Node } from "jsonc-parser";
import { indentAt } from "../../text/offsets.ts";

interface Token {
  text: string;
  start: number;
}

function endOf(node: Node): number {
  return node.offset + node.length;
}

/** The commas and comments between two offsets. */
function tokensBetween(text: string, start: number, end: number): Token[] {
  const gap = text.slice(start, end);
  const scanner = createScanner(gap);
  const tokens: Token[] = [];
  while (scanner.getPosition() < gap.length) {
    scanner.scan();
    const token = gap.slice(scanner.getTokenOffset(), scanner.getPosition());
    if (token.trim() !== "") tokens.push({ text: token, start: start + scanner.getTokenOffset() });
  }
  return tokens;
}

function commaBetween(text: string, start: number, end: number): number | undefined {
  return tokensBetween(text, start, end).find((token) => token.text === ",")?.start;
}

function cut(text: string, start: number, end: number): string {
  return text.slice(0, start) + text.slice(end);
}

/** What lies between the brackets. */
export function inside(text: string, container: Node): string {
  return text.slice(container.offset + 1, endOf(container) - 1);
}

/** The line break that puts a container's closing bracket under the start of its first line. */
export function closingBreak(text: string, container: Node, eol: string): string {
  return eol + indentAt(text, container.offset);
}

/** `key` is for an object. A container on one line stays on one line. */
export function appendMember(
  text: string,
  container: Node,
  member: { key?: string; value: unknown },
  eol: string,
): string {
  const last = container.children?.at(-1);
  const close = endOf(container) - 1;
  const at = text.slice(0, close).trimEnd().length;
  const label = member.key === undefined ? "" : `${JSON.stringify(member.key)}: `;
  let added = (last ? " " : "") + label + JSON.stringify(member.value);
  if (inside(text, container).includes("\n")) {
    const unit = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
    const ownLine = last && text.lastIndexOf("\n", last.offset) > container.offset;
    const indent = ownLine ? indentAt(text, last.offset) : indentAt(text, container.offset) + unit;
    added = `\n${label}${JSON.stringify(member.value, null, unit)}`.replaceAll("\n", eol + indent);
  }
  if (!last) return text.slice(0, at) + added + text.slice(at);
  if (commaBetween(text, endOf(last), close) !== undefined) return `${text.slice(0, at)}${added},${text.slice(at)}`;
  return `${text.slice(0, endOf(last))},${text.slice(endOf(last), at)}${added}${text.slice(at)}`;
}

export function dropMember(text: string, container: Node, member: Node): string {
  const siblings = container.children ?? [];
  const [previous, next] = [siblings[siblings.indexOf(member) - 1], siblings[siblings.indexOf(member) + 1]];
  const gapStart = previous ? endOf(previous) : container.offset + 1;
  const commaAfter = commaBetween(text, endOf(member), next?.offset ?? endOf(container) - 1);
  const commaBefore = commaAfter === undefined ? commaBetween(text, gapStart, member.offset) : undefined;
  const rest = (commaAfter === undefined ? text : cut(text, commaAfter, commaAfter + 1)).slice(endOf(member));
  // The line break before the member must stay if it ends a comment that would swallow what follows.
  const swallows = tokensBetween(text, gapStart, member.offset).at(-1)?.text.startsWith("//") && /^[ \t]*\S/.test(rest);
  const head = swallows ? text.slice(0, member.offset) : text.slice(0, member.offset).trimEnd();
  return (commaBefore === undefined ? head : cut(head, commaBefore, commaBefore + 1)) + rest;
}
