/**
 * Copies a parsed tree by asking the addon about each node. It is slow, and needs to know nothing of memory.
 *
 * The addon cannot say which fields a node is in, so each is asked for when a rule wants it. Nor can it say that a
 * token was made up: that is taken from the token's being empty, unless it is of a kind that may be.
 */
import type { SgNode } from "@ast-grep/napi";
import type { FlatTree, Grammar } from "./tree.ts";

/** Numbers the kinds of node as they are met. */
export class ApiGrammar implements Grammar {
  readonly kinds: string[] = [];
  readonly isNamed: boolean[] = [];
  readonly mayBeEmpty: ReadonlySet<string>;
  readonly #named = new Map<string, number>();
  readonly #anonymous = new Map<string, number>();

  constructor(mayBeEmpty: readonly string[]) {
    this.mayBeEmpty = new Set(mayBeEmpty);
  }

  symbol(kind: string, isNamed: boolean): number {
    return (isNamed ? this.#named : this.#anonymous).getOrInsertComputed(kind, () => {
      this.isNamed.push(isNamed);
      return this.kinds.push(kind) - 1;
    });
  }
}

export class ApiTree implements FlatTree {
  readonly grammar: ApiGrammar;
  readonly count: number;
  readonly symbols: Int32Array;
  readonly starts: Int32Array;
  readonly ends: Int32Array;
  readonly parents: Int32Array;
  readonly afters: Int32Array;
  readonly faults: number[] = [];
  /** The addon's object for each node that has children. */
  readonly #branches: (SgNode | undefined)[] = [];

  constructor(root: SgNode, grammar: ApiGrammar) {
    const [symbols, starts, ends, parents]: [number[], number[], number[], number[]] = [[], [], [], []];
    const waiting = [{ node: root, parent: -1 }];
    for (let next = waiting.pop(); next; next = waiting.pop()) {
      const { node, parent } = next;
      const [index, kind, { start, end }, children] = [
        symbols.length,
        String(node.kind()),
        node.range(),
        node.children(),
      ];
      symbols.push(grammar.symbol(kind, node.isNamed()));
      starts.push(start.index);
      ends.push(end.index);
      parents.push(parent);
      this.#branches.push(children.length > 0 ? node : undefined);
      const isEmptyToken = parent >= 0 && start.index === end.index && children.length === 0;
      if (kind === "ERROR" || (isEmptyToken && !grammar.mayBeEmpty.has(kind))) this.faults.push(index);
      for (const child of children.reverse()) waiting.push({ node: child, parent: index });
    }
    this.grammar = grammar;
    this.count = symbols.length;
    this.symbols = Int32Array.from(symbols);
    this.starts = Int32Array.from(starts);
    this.ends = Int32Array.from(ends);
    this.parents = Int32Array.from(parents);
    this.afters = new Int32Array(this.count);
    for (let index = this.count - 1; index >= 0; index--) {
      const after = (this.afters[index] ||= index + 1);
      if (index > 0) this.afters[parents[index] ?? 0] ||= after;
    }
  }

  /** Which of a node's children the addon means, looking from the child `from` on. Ids are cut short, and may repeat. */
  #indexOf(native: SgNode, node: number, from = node + 1): number | undefined {
    const { afters, starts, ends, symbols, grammar } = this;
    const { start, end } = native.range();
    for (let child = from, last = afters[node] ?? 0; child < last; child = afters[child] ?? last) {
      if (starts[child] !== start.index || ends[child] !== end.index) continue;
      if (grammar.kinds[symbols[child] ?? 0] === native.kind()) return child;
    }
    return undefined;
  }

  /** The addon's `field` overlooks a field that is set deep inside hidden nodes, and can answer with a grandchild. */
  firstInField(node: number, name: string): number | undefined {
    const branch = this.#branches[node];
    const child = (native: SgNode | null | undefined): number | undefined =>
      native ? this.#indexOf(native, node) : undefined;
    return child(branch?.field(name)) ?? child(branch?.fieldChildren(name)[0]);
  }

  allInField(node: number, name: string): number[] {
    const first = this.firstInField(node, name);
    if (first === undefined) return [];
    const found = [first];
    let from = first;
    for (const native of this.#branches[node]?.fieldChildren(name) ?? []) {
      const child = this.#indexOf(native, node, from);
      if (child === undefined) continue;
      if (child !== first) found.push(child);
      from = this.afters[child] ?? 0;
    }
    return found;
  }
}
