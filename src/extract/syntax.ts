/**
 * A syntax node that asks the addon each question once.
 *
 * Crossing into the addon costs one to four microseconds, which over a project
 * is more than the parse. So everything is lazy and remembered, and text is cut
 * from the source rather than fetched.
 */
import type { SgNode } from "@ast-grep/napi";

export class SyntaxNode {
  readonly native: SgNode;
  readonly #source: string;
  #kind: string | undefined;
  #start = -1;
  #end = -1;
  #parent: SyntaxNode | null | undefined;
  #named: SyntaxNode[] | undefined;
  #fieldNames: string[] | undefined;
  #fields: (SyntaxNode | undefined)[] | undefined;

  constructor(native: SgNode, source: string, parent?: SyntaxNode | null) {
    this.native = native;
    this.#source = source;
    this.#parent = parent;
  }

  get kind(): string {
    return (this.#kind ??= String(this.native.kind()));
  }

  #measure(): void {
    // An edit is one flat object, where a range is three.
    const { startPos, endPos } = this.native.replace("");
    this.#start = startPos;
    this.#end = endPos;
  }

  get start(): number {
    if (this.#start < 0) this.#measure();
    return this.#start;
  }

  get end(): number {
    if (this.#start < 0) this.#measure();
    return this.#end;
  }

  get text(): string {
    return this.#source.slice(this.start, this.end);
  }

  /** Another node of this tree. */
  wrap(native: SgNode | null, parent?: SyntaxNode | null): SyntaxNode | undefined {
    return native ? new SyntaxNode(native, this.#source, parent) : undefined;
  }

  #children(natives: readonly SgNode[]): SyntaxNode[] {
    return natives.map((native) => new SyntaxNode(native, this.#source, this));
  }

  get parent(): SyntaxNode | undefined {
    if (this.#parent === undefined) this.#parent = this.wrap(this.native.parent()) ?? null;
    return this.#parent ?? undefined;
  }

  get previous(): SyntaxNode | undefined {
    return this.wrap(this.native.prev(), this.#parent);
  }

  get next(): SyntaxNode | undefined {
    return this.wrap(this.native.next(), this.#parent);
  }

  get named(): SyntaxNode[] {
    return (this.#named ??= this.#children(this.native.namedChildren()));
  }

  /** With the punctuation and keywords. */
  get children(): SyntaxNode[] {
    return this.#children(this.native.children());
  }

  field(name: string): SyntaxNode | undefined {
    const known = (this.#fieldNames ??= []).indexOf(name);
    if (known >= 0) return this.#fields?.[known];
    const found = this.wrap(this.native.field(name as never), this);
    this.#fieldNames.push(name);
    (this.#fields ??= []).push(found);
    return found;
  }

  fields(name: string): SyntaxNode[] {
    return this.#children(this.native.fieldChildren(name as never));
  }

  is(other: SyntaxNode | undefined): boolean {
    return other !== undefined && other.start === this.start && other.end === this.end && other.kind === this.kind;
  }
}

/** One number for a range of text. Files that are parsed are far shorter than 2^26 units. */
export function rangeKey({ start, end }: { start: number; end: number }): number {
  return start * 2 ** 26 + end;
}

export class LineIndex {
  readonly #starts = [0];

  constructor(text: string) {
    for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) this.#starts.push(at + 1);
  }

  /** From 1. */
  lineAt(offset: number): number {
    let low = 0;
    for (let high = this.#starts.length; high - low > 1;) {
      const middle = (low + high) >> 1;
      if ((this.#starts[middle] ?? 0) <= offset) low = middle;
      else high = middle;
    }
    return low + 1;
  }
}
