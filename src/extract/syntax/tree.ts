/** A parsed tree as plain arrays. `tree-api.ts` and `tree-memory.ts` each make one, and nothing above them can tell which. */

/** What each symbol stands for. Symbols may be added between trees, and none ever changes. */
export interface Grammar {
  readonly kinds: readonly string[];
  readonly isNamed: readonly boolean[];
}

/** The visible nodes in document order, one array per property. Offsets are UTF-16 units. */
export interface FlatTree {
  readonly grammar: Grammar;
  readonly count: number;
  readonly symbols: Int32Array;
  readonly starts: Int32Array;
  readonly ends: Int32Array;
  readonly parents: Int32Array;
  /** The first node after a node's last descendant. */
  readonly afters: Int32Array;
  /** Errors, and tokens that the parser had to make up. */
  readonly faults: readonly number[];
  /** Of a node's children. */
  firstInField(node: number, name: string): number | undefined;
  /** After the first, a child that is in several fields counts for the innermost alone: the addon's API can tell no more. */
  allInField(node: number, name: string): number[];
}
