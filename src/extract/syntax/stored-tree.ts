/**
 * A syntax tree as JSON, for a move: it rewrites whole statements, and so needs their shape and not only their facts.
 *
 * Such a tree has kinds, spans and children, but no fields.
 */
import { SyntaxTree } from "./syntax.ts";
import type { FlatTree, Grammar } from "./tree.ts";

type Column = "symbols" | "starts" | "ends" | "parents" | "afters";

export type StoredTree = Record<Column | "faults", readonly number[]> & { grammar: Grammar };

export function storedTree(flat: FlatTree): StoredTree {
  const column = (name: Column): number[] => Array.from(flat[name].subarray(0, flat.count));
  const { kinds, isNamed } = flat.grammar;
  return {
    grammar: { kinds, isNamed },
    symbols: column("symbols"),
    starts: column("starts"),
    ends: column("ends"),
    parents: column("parents"),
    afters: column("afters"),
    faults: flat.faults,
  };
}

function noFields(): never {
  throw new Error("a stored tree has no fields");
}

export function restoredTree(stored: StoredTree, source: string): SyntaxTree {
  const flat: FlatTree = {
    grammar: stored.grammar,
    count: stored.symbols.length,
    symbols: Int32Array.from(stored.symbols),
    starts: Int32Array.from(stored.starts),
    ends: Int32Array.from(stored.ends),
    parents: Int32Array.from(stored.parents),
    afters: Int32Array.from(stored.afters),
    faults: stored.faults,
    firstInField: noFields,
    allInField: noFields,
  };
  return new SyntaxTree(flat, source);
}
