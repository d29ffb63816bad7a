/** Which of a file's bindings stand in which scope. Only those that are asked for are unpacked. */
import type { BindingFact } from "../model/facts.ts";
import type { Table } from "../model/packed-table.ts";
import { LazyIndex } from "./lazy-index.ts";

const NONE: readonly never[] = [];
/** Up to so many, trying each costs less than indexing them. */
const FEW_MEMBERS = 16;
const NO_ROW = -1;

/** Parameters are read after the body's variables, but come before them. */
export function inOrder<B extends BindingFact>(bindings: readonly B[]): readonly B[] {
  return bindings.length > 1 ? bindings.toSorted((a, b) => a.at - b.at) : bindings;
}

export class ScopeMembers<B extends BindingFact> {
  readonly #bindings: Table<B>;
  readonly #search: (name: string) => readonly B[];
  /** For each scope, the row of its first binding. */
  readonly #first: Int32Array;
  /** For each binding, the row of the next in its scope. */
  readonly #next: Int32Array;
  #crowded: Map<number, LazyIndex<string, B>> | undefined;

  /** `search` gives the bindings of a name, in whatever scope. */
  constructor(bindings: Table<B>, scopeCount: number, search: (name: string) => readonly B[]) {
    this.#bindings = bindings;
    this.#search = search;
    this.#first = new Int32Array(scopeCount).fill(NO_ROW);
    this.#next = new Int32Array(bindings.length);
    const [scopes, counts] = [bindings.column("scope"), new Int32Array(scopeCount)];
    for (let row = bindings.length - 1; row >= 0; row--) {
      const scope = scopes.at(row);
      if (scope < 0) continue;
      this.#next[row] = this.#first[scope] ?? NO_ROW;
      this.#first[scope] = row;
      counts[scope] = (counts[scope] ?? 0) + 1;
      if (counts[scope] === FEW_MEMBERS + 1) (this.#crowded ??= new Map()).set(scope, this.#indexOf(scope));
    }
  }

  #indexOf(scope: number): LazyIndex<string, B> {
    const bindings = this.#bindings;
    const members = {
      get isWhole(): boolean {
        return bindings.isWhole;
      },
      all: (): readonly B[] => inOrder(this.of(scope)),
    };
    const search = (name: string): readonly B[] => inOrder(this.#search(name).filter((each) => each.scope === scope));
    return new LazyIndex(members, ({ name }) => name, search);
  }

  of(scope: number): B[] {
    const members: B[] = [];
    for (let row = this.#first[scope] ?? NO_ROW; row !== NO_ROW; row = this.#next[row] ?? NO_ROW)
      members.push(this.#bindings.get(row) as B);
    return members;
  }

  /** In order. */
  named(scope: number, name: string): readonly B[] {
    const index = this.#crowded?.get(scope);
    if (index) return index.get(name);
    const names = this.#bindings.isWhole ? undefined : this.#bindings.column("name");
    let found: B[] | undefined;
    for (let row = this.#first[scope] ?? NO_ROW; row !== NO_ROW; row = this.#next[row] ?? NO_ROW) {
      // An import may have no name until it is unpacked.
      const packedAs = names?.at(row);
      if (packedAs && packedAs !== name) continue;
      const binding = this.#bindings.get(row) as B;
      if (binding.name === name) (found ??= []).push(binding);
    }
    return inOrder(found ?? NONE);
  }
}
