/**
 * Copies a parsed tree out of the addon in one pass.
 *
 * Asking the addon about a node costs microseconds, which over a project is three
 * times the parse. But a node's id is the address of tree-sitter's record for it,
 * so the whole tree can be read in place. The layouts below are those of the
 * embedded addon, whose version is pinned; `test/languages/tree.test.ts` compares
 * every node with what the addon's own interface says, and must pass before that
 * version moves. This runs only in parser processes.
 */
import type { SgNode } from "@ast-grep/napi";
import { cString, u8, u16, u32, pointer, wordsAt } from "../host/memory.ts";

/** Byte offsets in tree-sitter's `TSTree` and `TSLanguage`, then the fields of its `SubtreeHeapData`. */
const TREE = { language: 8 };
const LANGUAGE = {
  symbolCount: 4,
  aliasCount: 8,
  fieldCount: 32,
  aliasWidth: 36,
  symbolNames: 72,
  fieldNames: 80,
  fieldSlices: 88,
  fieldEntries: 96,
  symbolMetadata: 104,
  aliases: 128,
};
/** In four-byte words. The symbol and the production each share theirs with another field. */
const RECORD = { padding: 1, size: 4, childCount: 9, symbol: 10, flags: 11, descendants: 14, production: 16 };
/** A record's flags. A small leaf has no record: it is packed where the pointer would be, and marked by the lowest bit. */
const FLAGS = { visible: 1, extra: 4, missing: 512 };
const PACKED = { marker: 1, visible: 2, extra: 8, missing: 32 };
const ERROR_SYMBOL = 0xffff;

/** What one way of building a node says about its children, by their position. */
interface Production {
  aliases: number[];
  fields: number[];
}

export class Grammar {
  /** By symbol. The last is the error node's. */
  readonly kinds: string[] = [];
  readonly isNamed: boolean[] = [];
  readonly fieldIds = new Map<string, number>();
  readonly #address: number;
  readonly #productions: Production[] = [{ aliases: [], fields: [] }];

  constructor(address: number) {
    this.#address = address;
    const table = (offset: number): number => pointer(address + offset);
    const count = u32(address + LANGUAGE.symbolCount) + u32(address + LANGUAGE.aliasCount);
    const [names, metadata] = [table(LANGUAGE.symbolNames), table(LANGUAGE.symbolMetadata)];
    for (let symbol = 0; symbol < count; symbol++) {
      this.kinds.push(cString(pointer(names + 8 * symbol)));
      this.isNamed.push(u8(metadata + 3 * symbol + 1) === 1);
    }
    this.kinds.push("ERROR");
    this.isNamed.push(true);
    for (let id = 1; id <= u32(address + LANGUAGE.fieldCount); id++)
      this.fieldIds.set(cString(pointer(table(LANGUAGE.fieldNames) + 8 * id)), id);
  }

  production(id: number): Production {
    const known = this.#productions[id];
    if (known) return known;
    const width = u16(this.#address + LANGUAGE.aliasWidth);
    const aliasRow = pointer(this.#address + LANGUAGE.aliases) + 2 * width * id;
    const aliases = Array.from({ length: width }, (_, position) => u16(aliasRow + 2 * position));
    const fields = aliases.map(() => 0);
    const slice = pointer(this.#address + LANGUAGE.fieldSlices) + 4 * id;
    for (let index = 0; this.fieldIds.size > 0 && index < u16(slice + 2); index++) {
      const entry = pointer(this.#address + LANGUAGE.fieldEntries) + 4 * (u16(slice) + index);
      const [position, inherited] = [u8(entry + 2), u8(entry + 3)];
      if (!inherited) fields[position] = withField(fields[position] ?? 0, u16(entry));
    }
    return (this.#productions[id] = { aliases, fields });
  }
}

/** A node can be in several fields at once, so up to three ids share one number. */
function withField(fields: number, id: number): number {
  return id === 0 ? fields : ((fields << 10) | id) & 0x3fffffff;
}

export function hasField(fields: number, id: number): boolean {
  return (fields & 1023) === id || ((fields >> 10) & 1023) === id || fields >> 20 === id;
}

/** The visible nodes in document order, one array per property. Offsets are UTF-16 units. */
export interface FlatTree {
  grammar: Grammar;
  count: number;
  symbols: Int32Array;
  starts: Int32Array;
  ends: Int32Array;
  parents: Int32Array;
  /** The first node after a node's last descendant. */
  afters: Int32Array;
  fields: Int32Array;
  /** Errors, and tokens that the parser had to make up. */
  faults: number[];
}

/** A record whose children are being visited. */
interface Frame {
  /** Each child is two of these words, from `slot` up to `end`. */
  words: Int32Array;
  slot: number;
  end: number;
  position: number;
  production: Production;
  /** The node that it is, or that holds it if it is hidden. */
  node: number;
  /** The fields that a hidden record hands down to its children. */
  fields: number;
}

const grammars = new Map<number, Grammar>();
/** Records are read through views of 4 MB each, as a call into Bun for every word would cost half the parse. */
const WINDOW_BITS = 22;
const windows = new Map<number, Int32Array>();

function windowOf(key: number): Int32Array {
  return windows.getOrInsertComputed(key, () => wordsAt(key * 2 ** WINDOW_BITS, 2 ** WINDOW_BITS + 256));
}

function emptyTree(rootSlot: number): FlatTree {
  const grammar = grammars.getOrInsertComputed(pointer(rootSlot + TREE.language), (address) => new Grammar(address));
  const field = (word: number): number => u32(pointer(rootSlot) + 4 * word);
  const hasChildren = (u32(rootSlot) & PACKED.marker) === 0 && field(RECORD.childCount) > 0;
  const count = 1 + (hasChildren ? field(RECORD.descendants) : 0);
  const column = (): Int32Array => new Int32Array(count);
  return {
    grammar,
    count,
    symbols: column(),
    starts: column(),
    ends: column(),
    parents: column(),
    afters: column(),
    fields: column(),
    faults: [],
  };
}

/** Gives the number of nodes. */
function fill(tree: FlatTree, rootSlot: number): number {
  const { grammar, symbols, starts, ends, parents, afters, faults } = tree;
  const stack: Frame[] = [];
  let frame: Frame | undefined = {
    words: wordsAt(rootSlot, 8),
    slot: 0,
    end: 2,
    position: 0,
    production: grammar.production(0),
    node: -1,
    fields: 0,
  };
  let window = frame.words;
  let windowKey = -1;
  let count = 0;
  let bytes = 0;
  while (frame) {
    if (frame.slot === frame.end) {
      if (frame.node >= 0) afters[frame.node] = count;
      frame = stack.pop();
      continue;
    }
    const low: number = frame.words[frame.slot++] as number;
    const high: number = frame.words[frame.slot++] as number;
    const packed = (low & PACKED.marker) !== 0;
    const key = packed ? windowKey : (high << (32 - WINDOW_BITS)) | (low >>> WINDOW_BITS);
    if (key !== windowKey) window = windowOf((windowKey = key));
    const record: number = (low & ((1 << WINDOW_BITS) - 1)) >> 2;
    const flags = packed ? low : (window[record + RECORD.flags] as number);
    const bits = packed ? PACKED : FLAGS;
    const symbol = packed ? (low >> 8) & 0xff : (window[record + RECORD.symbol] as number) & 0xffff;
    const start = bytes + (packed ? (high >> 16) & 0xff : (window[record + RECORD.padding] as number));
    const end = start + (packed ? (high >> 24) & 0xff : (window[record + RECORD.size] as number));
    const childWords: number = packed ? 0 : 2 * (window[record + RECORD.childCount] as number);
    const position = flags & bits.extra ? -1 : frame.position++;
    const described = position >= 0 && position < frame.production.aliases.length;
    const alias = described ? (frame.production.aliases[position] as number) : 0;
    const own = described ? (frame.production.fields[position] as number) : 0;
    const fields: number = position < 0 ? 0 : own > 1023 ? own : withField(frame.fields, own);
    const visible = alias !== 0 || (flags & bits.visible) !== 0 || count === 0;
    if (visible) {
      if (count === tree.count) return -1;
      if (symbol === ERROR_SYMBOL || flags & bits.missing) faults.push(count);
      symbols[count] = alias || (symbol === ERROR_SYMBOL ? grammar.kinds.length - 1 : symbol);
      starts[count] = start >> 1;
      ends[count] = end >> 1;
      parents[count] = frame.node;
      tree.fields[count] = fields;
      afters[count] = ++count;
    }
    if (childWords === 0) {
      bytes = end;
      continue;
    }
    // A record's children lie just before it, and its first child repeats its padding.
    const inWindow: boolean = record >= childWords;
    stack.push(frame);
    frame = {
      words: inWindow ? window : wordsAt(key * 2 ** WINDOW_BITS + 4 * (record - childWords), 4 * childWords),
      slot: inWindow ? record - childWords : 0,
      end: inWindow ? record : childWords,
      position: 0,
      production: grammar.production(((window[record + RECORD.production] as number) >> 16) & 0xffff),
      node: visible ? count - 1 : frame.node,
      fields: visible ? 0 : fields,
    };
  }
  return count;
}

export function flatten(root: SgNode): FlatTree {
  const tree = emptyTree(root.id());
  tree.count = fill(tree, root.id());
  // Asking the addon last also keeps the tree alive until here.
  if (tree.count < 0 || root.range().end.index !== tree.ends[0])
    throw new Error("the syntax tree is not laid out as kerf expects");
  return tree;
}
