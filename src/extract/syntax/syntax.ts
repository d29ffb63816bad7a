/** The nodes of one parsed text. Each is made when it is first reached, and is the same object from then on. */
import type { FlatTree } from "./tree.ts";

const NO_NODES: readonly SyntaxNode[] = [];

export class SyntaxTree {
  readonly flat: FlatTree;
  /** The text as it was before any repair. */
  readonly source: string;
  readonly #nodes: (SyntaxNode | undefined)[];

  constructor(flat: FlatTree, source: string) {
    this.flat = flat;
    this.source = source;
    this.#nodes = new Array<SyntaxNode | undefined>(flat.count).fill(undefined);
  }

  node(index: number): SyntaxNode {
    return (this.#nodes[index] ??= new SyntaxNode(this, index));
  }

  /** The node that the addon means by a range and a kind. */
  find(start: number, end: number, kind: string): SyntaxNode | undefined {
    const { starts, count } = this.flat;
    let low = 0;
    for (let high = count; low < high;) {
      const middle = (low + high) >> 1;
      if ((starts[middle] ?? 0) < start) low = middle + 1;
      else high = middle;
    }
    for (let index = low; starts[index] === start; index++) {
      const node = this.node(index);
      if (node.end === end && node.kind === kind) return node;
    }
    return undefined;
  }
}

export class SyntaxNode {
  readonly tree: SyntaxTree;
  /** Its place in document order. */
  readonly index: number;
  readonly kind: string;
  readonly start: number;
  readonly end: number;
  #named: readonly SyntaxNode[] | undefined;

  constructor(tree: SyntaxTree, index: number) {
    const { grammar, symbols, starts, ends } = tree.flat;
    this.tree = tree;
    this.index = index;
    this.kind = grammar.kinds[symbols[index] ?? 0] ?? "";
    this.start = starts[index] ?? 0;
    this.end = ends[index] ?? 0;
  }

  get text(): string {
    return this.tree.source.slice(this.start, this.end);
  }

  /** Not punctuation or a keyword. */
  get isNamed(): boolean {
    const { grammar, symbols } = this.tree.flat;
    return grammar.isNamed[symbols[this.index] ?? 0] === true;
  }

  get parent(): SyntaxNode | undefined {
    return this.index === 0 ? undefined : this.tree.node(this.tree.flat.parents[this.index] ?? 0);
  }

  get previous(): SyntaxNode | undefined {
    const { parents } = this.tree.flat;
    const parent = parents[this.index] ?? -1;
    let before = this.index - 1;
    while (before > parent && parents[before] !== parent) before = parents[before] ?? -1;
    return before > parent ? this.tree.node(before) : undefined;
  }

  get next(): SyntaxNode | undefined {
    const { afters, parents } = this.tree.flat;
    const after = afters[this.index] ?? 0;
    return after < (afters[parents[this.index] ?? -1] ?? 0) ? this.tree.node(after) : undefined;
  }

  #children(namedOnly: boolean): readonly SyntaxNode[] {
    const { grammar, symbols, afters } = this.tree.flat;
    let found: SyntaxNode[] | undefined;
    for (let child = this.index + 1, end = afters[this.index] ?? 0; child < end; child = afters[child] ?? end) {
      if (!namedOnly || grammar.isNamed[symbols[child] ?? 0]) (found ??= []).push(this.tree.node(child));
    }
    return found ?? NO_NODES;
  }

  get named(): readonly SyntaxNode[] {
    return (this.#named ??= this.#children(true));
  }

  get children(): readonly SyntaxNode[] {
    return this.#children(false);
  }

  field(name: string): SyntaxNode | undefined {
    const child = this.tree.flat.firstInField(this.index, name);
    return child === undefined ? undefined : this.tree.node(child);
  }

  fields(name: string): readonly SyntaxNode[] {
    const children = this.tree.flat.allInField(this.index, name);
    return children.map((child) => this.tree.node(child)).filter((child) => child.isNamed);
  }
}

/** One number for a range of text. Files that are parsed are far shorter than 2^26 units. */
export function rangeKey({ start, end }: { start: number; end: number }): number {
  return start * 2 ** 26 + end;
}
