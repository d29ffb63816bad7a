/**
 * How far a definition reaches in the text, and what its header says.
 *
 * Grammars disagree on whether decorators and doc comments are inside a
 * definition, beside it or inside its neighbour. So they are found on their own,
 * and joined to a definition by where they stand.
 */
import type { Descriptor } from "../../languages/descriptor.ts";
import type { Definition, Span } from "../../model/outline.ts";
import type { LineIndex } from "../../text/line-index.ts";
import type { Match } from "../rules/rule.ts";
import type { SyntaxNode } from "../syntax/syntax.ts";

export interface Attachment extends Span {
  decorator: boolean;
  /** A doc comment or a directive. */
  keep: boolean;
  /** It leads up to a definition. */
  documents?: boolean;
}

export type Extent = Omit<Definition, "name" | "kind" | "symbol" | "parent" | "local">;

const MAX_SIGNATURE_CHARACTERS = 600;

function isSpace(code: number): boolean {
  return code === 32 || (code >= 9 && code <= 13);
}

function oneLine(text: string): string {
  return text.includes("\n")
    ? text
        .replace(/\s+/g, " ")
        .replace(/([([<]) /g, "$1")
        .replace(/,? ([)\]])/g, "$1")
        .trim()
    : text.replace(/\s\s+|\t/g, " ").trim();
}

export class Extents {
  readonly comments: Attachment[] = [];
  readonly #text: string;
  readonly #lines: LineIndex;
  readonly #wrappers: readonly string[];
  readonly #bodyEnd: string | undefined;
  readonly #closer: RegExp | undefined;
  readonly #byStart = new Map<number, Attachment>();
  readonly #byEnd = new Map<number, Attachment>();
  /** All the names that one statement declares have the same header, which may be long. */
  #lastHeader = { start: -1, end: -1, signature: "" };

  constructor(
    text: string,
    lines: LineIndex,
    { wrappers, closer, bodyEnd }: Descriptor["syntax"],
    attachments: readonly Match[],
  ) {
    this.#text = text;
    this.#lines = lines;
    this.#wrappers = wrappers;
    this.#bodyEnd = bodyEnd;
    this.#closer = closer === undefined ? undefined : new RegExp(`(?:${closer})(?=[ \\t]*(?:$|[^\\w\\s]))`, "my");
    for (const match of attachments) {
      const { start } = match.node;
      const decorator = match.rule.fact === "decorator";
      const attachment = { start, end: this.#trimEnd(match.node.end, start), decorator, keep: match.has("keep") };
      if (attachment.end === start) continue;
      if (!decorator) this.comments.push(attachment);
      this.#byStart.set(start, attachment);
      if (!match.has("trailing")) this.#byEnd.set(attachment.end, attachment);
    }
  }

  #trimEnd(end: number, least: number): number {
    while (end > least && isSpace(this.#text.charCodeAt(end - 1))) end--;
    return end;
  }

  #skipSpace(start: number): number {
    while (isSpace(this.#text.charCodeAt(start))) start++;
    return start;
  }

  #startsLine(offset: number): boolean {
    const before = this.#trimEnd(offset, 0);
    return before === 0 || this.#text.slice(before, offset).includes("\n");
  }

  #endsLine(offset: number): boolean {
    for (let at = offset; at < this.#text.length && this.#text[at] !== "\n";) {
      const comment = this.#byStart.get(at);
      const blocks = comment && (comment.decorator || this.#text.slice(at, comment.end).includes("\n"));
      if (blocks ?? !";, \t\r".includes(this.#text[at] ?? "")) return false;
      at = comment?.end ?? at + 1;
    }
    return true;
  }

  #column(offset: number): number {
    return offset - this.#text.lastIndexOf("\n", offset - 1) - 1;
  }

  /** A body that only its indentation ends may hold the comments of what follows, and lack its closing line. */
  #trueEnd(end: number, declaration: number): number {
    const closer = this.#closer;
    if (!closer || !this.#startsLine(declaration)) return end;
    const depth = this.#column(declaration);
    for (let comment = this.#byEnd.get(end); comment && comment.start > declaration; comment = this.#byEnd.get(end)) {
      if (!this.#startsLine(comment.start) || this.#column(comment.start) > depth) break;
      end = this.#trimEnd(comment.start, declaration);
    }
    const next = (closer.lastIndex = this.#skipSpace(end));
    return closer.test(this.#text) && this.#column(next) === depth ? closer.lastIndex : end;
  }

  /** The node, with the wrappers that hold nothing else of its kind. */
  outer(node: SyntaxNode): SyntaxNode {
    let outer = node;
    for (let above = node.parent; above && this.#wrappers.includes(above.kind); above = above.parent) {
      const { kind } = outer;
      let others = 0;
      if (above.named.some((child) => child.kind === kind && others++ > 0)) break;
      outer = above;
    }
    return outer;
  }

  /** The comments and decorators that lead up to an offset, in order. */
  above(offset: number): Attachment[] {
    const found: Attachment[] = [];
    for (let start = offset; ;) {
      const attachment = this.#byEnd.get(this.#trimEnd(start, 0));
      if (!attachment) break;
      const gap = this.#lines.lineAt(start) - this.#lines.lineAt(attachment.end);
      const shebang = attachment.start === 0 && this.#text.startsWith("#!");
      if (!attachment.decorator && (gap > 1 || shebang || !this.#startsLine(attachment.start))) break;
      found.push(attachment);
      start = attachment.start;
    }
    return found.reverse();
  }

  #signature(start: number, end: number): string {
    if (this.#lastHeader.start !== start || this.#lastHeader.end !== end)
      this.#lastHeader = { start, end, signature: this.#headerText(start, end) };
    return this.#lastHeader.signature;
  }

  #headerText(start: number, end: number): string {
    let text = "";
    let from = start;
    for (let at = start; at < end; at++) {
      const comment = isSpace(this.#text.charCodeAt(at - 1)) ? this.#byStart.get(at) : undefined;
      if (!comment || comment.decorator) continue;
      text += this.#text.slice(from, at);
      from = at = comment.end;
    }
    const whole = oneLine(text + this.#text.slice(from, end)).replace(/ ?[={:;,]$/, "");
    if (whole.length <= MAX_SIGNATURE_CHARACTERS) return whole;
    return `${whole.slice(0, MAX_SIGNATURE_CHARACTERS)}… ${Bun.hash(whole).toString(36).slice(0, 6)}`;
  }

  /** `body` is where the header stops; `first` and `last` are where the definition starts and ends, if not with its node. */
  measure(node: SyntaxNode, { body, first, last }: Partial<Record<"body" | "first" | "last", SyntaxNode>>): Extent {
    const outer = first ? { start: first.start, end: node.end } : this.outer(node);
    const attachments = this.above(outer.start);
    for (const attachment of attachments) attachment.documents = true;
    let declaration = this.#skipSpace(outer.start);
    const start = attachments[0]?.start ?? declaration;
    const end = this.#trueEnd(this.#trimEnd(Math.max(outer.end, last?.end ?? 0), start), declaration);
    for (let inner = this.#byStart.get(declaration); inner && inner.end < end; inner = this.#byStart.get(declaration)) {
      attachments.push(inner);
      declaration = this.#skipSpace(inner.end);
    }
    const stop = body ?? (this.#bodyEnd ? node.children.findLast(({ kind }) => kind === this.#bodyEnd) : undefined);
    let headerEnd = this.#trimEnd(Math.max(stop?.start ?? end, declaration), declaration);
    for (
      let comment = this.#byEnd.get(headerEnd);
      comment && comment.start > declaration;
      comment = this.#byEnd.get(headerEnd)
    ) {
      headerEnd = this.#trimEnd(comment.start, declaration);
    }
    const opensWithBracket = body !== undefined && this.#text[body.start] === "{";
    return {
      startLine: this.#lines.lineAt(start),
      declarationLine: this.#lines.lineAt(declaration),
      headerEndLine: this.#lines.lineAt(opensWithBracket ? body.start : headerEnd),
      endLine: this.#lines.lineAt(end),
      start,
      end,
      sharesLine: !this.#startsLine(start) || !this.#endsLine(end),
      signature: this.#signature(declaration, headerEnd),
      decorators: attachments
        .filter(({ decorator }) => decorator)
        .map((span) => oneLine(this.#text.slice(span.start, span.end))),
    };
  }
}
