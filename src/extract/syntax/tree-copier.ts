/**
 * Chooses how one grammar's trees leave the addon.
 *
 * The addon's API always works, and costs several times the parse. The copy from memory
 * is used once it has given the same nodes and fields as the API for the language's
 * sample, in this process and with these libraries. That trial checks every address
 * before reading it, so a layout that has moved fails it without a crash.
 */
import type { SgNode } from "@ast-grep/napi";
import type { Descriptor } from "../../languages/descriptor.ts";
import { ApiGrammar, ApiTree } from "./tree-api.ts";
import { copyFromMemory, type MemoryGrammar, type MemoryTree } from "./tree-memory.ts";
import type { FlatTree } from "./tree.ts";

function describe(tree: FlatTree, fields: readonly string[]): unknown {
  const { grammar, starts, ends, parents, afters } = tree;
  const nodes = Array.from(tree.symbols.subarray(0, tree.count), (symbol, node) => [
    grammar.kinds[symbol],
    grammar.isNamed[symbol],
    [starts[node], ends[node], parents[node], afters[node]],
    afters[node] === node + 1 ? [] : fields.map((name) => tree.allInField(node, name)),
  ]);
  return [nodes, tree.faults];
}

/** Asking each node about every field of the grammar would take milliseconds, so only those in the copy are compared. */
function agrees(copy: MemoryTree, api: ApiTree, noFields: boolean): boolean {
  const fields = copy.usedFields();
  return (noFields || fields.length > 0) && Bun.deepEquals(describe(copy, fields), describe(api, fields), true);
}

export class TreeCopier {
  /** Why the copy from memory is not used, if it is not. */
  readonly refusal: string | undefined;
  readonly #api: ApiGrammar;
  readonly #proven: MemoryGrammar | undefined;

  /** With a `refusal`, memory is never read. */
  constructor(parse: (text: string) => SgNode, syntax: Descriptor["syntax"], refusal?: string) {
    const { sample, noFields, mayBeEmpty } = syntax;
    this.#api = new ApiGrammar(mayBeEmpty);
    this.refusal = refusal;
    if (refusal !== undefined) return;
    try {
      if (sample === undefined) throw new Error("the language has no sample");
      const root = parse(sample);
      const copy = copyFromMemory(root);
      if (!agrees(copy, new ApiTree(root, this.#api), noFields))
        throw new Error("the copy of a sample differs from the API's");
      this.#proven = copy.grammar;
    } catch (error) {
      this.refusal = error instanceof Error ? error.message : String(error);
    }
  }

  copy(root: SgNode): FlatTree {
    try {
      if (this.#proven) return copyFromMemory(root, this.#proven);
    } catch {
      // The API gives the same tree, so nothing is lost but time.
    }
    return new ApiTree(root, this.#api);
  }
}
