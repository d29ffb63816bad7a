/**
 * Copies a parsed tree straight out of the addon's memory, in one pass.
 *
 * A root's id is the address of tree-sitter's record of the tree, cut to 32 bits. The
 * rest is found by search: the tree is where a record with its marks lies. The layouts
 * below are those of the pinned addon, and `tree-copier.ts` trusts them only after a trial.
 */
import type { SgNode } from "@ast-grep/napi";
import { CheckedMemory, completeAddress, wordsAt } from "../../host/process/memory.ts";
import type { FlatTree, Grammar } from "./tree.ts";

/** Byte offsets in tree-sitter's `TSTree`, which starts with the slot of its root, and in its `TSLanguage`. */
export const TREE = { language: 8, ranges: 16, rangeCount: 24 };
export const LANGUAGE = {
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
/** `SubtreeHeapData`, in four-byte words. The symbol and the production each share theirs with another field. */
export const RECORD = { padding: 1, size: 4, childCount: 9, symbol: 10, flags: 11, descendants: 14, production: 16 };
const TREE_BYTES = 32;
const RECORD_BYTES = 80;
/** The one `TSRange` of a tree that covers its whole text: two points, then two offsets. */
const WHOLE_TEXT = [0, 0, 0xffffffff, 0xffffffff, 0, 0xffffffff];
/** A record's flags. A small leaf has no record: it is packed where the pointer would be, and marked by the lowest bit. */
const FLAGS = { visible: 1, extra: 4, missing: 512 };
const PACKED = { marker: 1, visible: 2, extra: 8, missing: 32 };
const ERROR_SYMBOL = 0xffff;
/** A field's id has ten bits in `withField`. */
const MAX_FIELDS = 1023;
/** Far more than a sample has. A wrong layout can lead in a circle. */
const MAX_CHECKED_RECORDS = 10_000;

/** What one way of building a node says about its children, by their position. */
interface Production {
  aliases: number[];
  fields: number[];
}

export class MemoryGrammar implements Grammar {
  /** The last is the error node's. */
  readonly kinds: string[] = [];
  readonly isNamed: boolean[] = [];
  readonly fieldIds = new Map<string, number>();
  readonly address: number;
  /** A grammar's library is never unloaded. */
  readonly #memory = new CheckedMemory();
  readonly #productions: Production[] = [{ aliases: [], fields: [] }];

  constructor(address: number) {
    this.address = address;
    const memory = this.#memory;
    const count = memory.u32(address + LANGUAGE.symbolCount) + memory.u32(address + LANGUAGE.aliasCount);
    const fieldCount = memory.u32(address + LANGUAGE.fieldCount);
    if (count >= ERROR_SYMBOL || fieldCount > MAX_FIELDS) throw new Error("the grammar is not laid out as expected");
    const [names, metadata] = [this.#table(LANGUAGE.symbolNames), this.#table(LANGUAGE.symbolMetadata)];
    for (let symbol = 0; symbol < count; symbol++) {
      this.kinds.push(memory.cString(memory.pointer(names + 8 * symbol)));
      this.isNamed.push(memory.u8(metadata + 3 * symbol + 1) === 1);
    }
    this.kinds.push("ERROR");
    this.isNamed.push(true);
    for (let id = 1, previous = ""; id <= fieldCount; id++) {
      const name = memory.cString(memory.pointer(this.#table(LANGUAGE.fieldNames) + 8 * id));
      // tree-sitter sorts them, so this one lies past the table's end.
      if (name <= previous) throw new Error("the grammar is not laid out as expected");
      this.fieldIds.set((previous = name), id);
    }
  }

  #table(offset: number): number {
    return this.#memory.pointer(this.address + offset);
  }

  production(id: number): Production {
    const known = this.#productions[id];
    if (known) return known;
    const memory = this.#memory;
    const width = memory.u16(this.address + LANGUAGE.aliasWidth);
    const aliasRow = this.#table(LANGUAGE.aliases) + 2 * width * id;
    const aliases = Array.from({ length: width }, (_, position) => memory.u16(aliasRow + 2 * position));
    const fields = aliases.map(() => 0);
    const slice = this.#table(LANGUAGE.fieldSlices) + 4 * id;
    for (let index = 0; this.fieldIds.size > 0 && index < memory.u16(slice + 2); index++) {
      const entry = this.#table(LANGUAGE.fieldEntries) + 4 * (memory.u16(slice) + index);
      const [field, position, inherited] = [memory.u16(entry), memory.u8(entry + 2), memory.u8(entry + 3)];
      if (field > this.fieldIds.size || position >= width) throw new Error("the grammar is not laid out as expected");
      if (!inherited) fields[position] = withField(fields[position] ?? 0, field);
    }
    return (this.#productions[id] = { aliases, fields });
  }
}

/** A node can be in several fields at once, so up to three ids share one number. The lowest is the innermost. */
function withField(fields: number, id: number): number {
  return id === 0 ? fields : ((fields << 10) | id) & 0x3fffffff;
}

function hasField(fields: number, id: number): boolean {
  return (fields & 1023) === id || ((fields >> 10) & 1023) === id || fields >> 20 === id;
}

export class MemoryTree implements FlatTree {
  readonly grammar: MemoryGrammar;
  count: number;
  readonly symbols: Int32Array;
  readonly starts: Int32Array;
  readonly ends: Int32Array;
  readonly parents: Int32Array;
  readonly afters: Int32Array;
  readonly fields: Int32Array;
  readonly faults: number[] = [];

  constructor(grammar: MemoryGrammar, count: number) {
    this.grammar = grammar;
    this.count = count;
    this.symbols = new Int32Array(count);
    this.starts = new Int32Array(count);
    this.ends = new Int32Array(count);
    this.parents = new Int32Array(count);
    this.afters = new Int32Array(count);
    this.fields = new Int32Array(count);
  }

  firstInField(node: number, name: string): number | undefined {
    const { afters, fields } = this;
    const id = this.grammar.fieldIds.get(name) ?? -1;
    for (let child = node + 1, end = afters[node] ?? 0; child < end; child = afters[child] ?? end) {
      if (hasField(fields[child] ?? 0, id)) return child;
    }
    return undefined;
  }

  allInField(node: number, name: string): number[] {
    const { afters, fields } = this;
    const id = this.grammar.fieldIds.get(name) ?? -1;
    const found: number[] = [];
    for (let child = node + 1, end = afters[node] ?? 0; child < end; child = afters[child] ?? end) {
      const own = fields[child] ?? 0;
      if (found.length === 0 ? hasField(own, id) : (own & 1023) === id) found.push(child);
    }
    return found;
  }

  /** The names of the fields that some node is in. */
  usedFields(): string[] {
    const used = [...new Set(this.fields)];
    return [...this.grammar.fieldIds].flatMap(([name, id]) => (used.some((each) => hasField(each, id)) ? [name] : []));
  }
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

/** Records are read through views of 4 MB each, as a call into Bun for every word would cost half the parse. */
const WINDOW_BITS = 22;
const windows = new Map<number, Int32Array>();

function windowOf(key: number): Int32Array {
  return windows.getOrInsertComputed(key, () => wordsAt(key * 2 ** WINDOW_BITS, 2 ** WINDOW_BITS + 256));
}

/** Gives the number of nodes, or -1 if the records make no sense. With `checked`, each record is shown to be readable before it is read. */
function fill(tree: MemoryTree, rootSlot: number, checked: CheckedMemory | undefined): number {
  const { grammar, symbols, starts, ends, parents, afters, faults } = tree;
  const errorKind = grammar.kinds.length - 1;
  // Each depth has one frame, which is used again and again.
  const stack: Frame[] = [];
  let depth = 0;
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
  let records = 0;
  while (frame) {
    if (frame.slot === frame.end) {
      if (frame.node >= 0) afters[frame.node] = count;
      frame = depth > 0 ? stack[--depth] : undefined;
      continue;
    }
    const low: number = frame.words[frame.slot++] as number;
    const high: number = frame.words[frame.slot++] as number;
    const packed = (low & PACKED.marker) !== 0;
    if (checked && ++records > MAX_CHECKED_RECORDS) return -1;
    if (checked && !packed) checked.check((high >>> 0) * 2 ** 32 + (low >>> 0), RECORD_BYTES);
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
      const kind = alias || symbol;
      if (count === tree.count || (kind >= errorKind && kind !== ERROR_SYMBOL)) return -1;
      if (symbol === ERROR_SYMBOL || flags & bits.missing) faults.push(count);
      symbols[count] = kind === ERROR_SYMBOL ? errorKind : kind;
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
    const children: number = key * 2 ** WINDOW_BITS + 4 * (record - childWords);
    checked?.check(children, 4 * childWords);
    const node: number = visible ? count - 1 : frame.node;
    stack[depth++] = frame;
    frame = stack[depth] ??= { ...frame };
    frame.words = inWindow ? window : wordsAt(children, 4 * childWords);
    frame.slot = inWindow ? record - childWords : 0;
    frame.end = inWindow ? record : childWords;
    frame.position = 0;
    frame.production = grammar.production(((window[record + RECORD.production] as number) >> 16) & 0xffff);
    frame.node = node;
    frame.fields = visible ? 0 : fields;
  }
  return count;
}

/** A word of the root's record, or nothing if the root is a packed leaf. */
function rootWord(memory: CheckedMemory, tree: number, word: number): number | undefined {
  return memory.u32(tree) & PACKED.marker ? undefined : memory.u32(memory.pointer(tree) + 4 * word);
}

/** Whether a tree lies at `address` that was parsed from a whole text, ends at `end`, and is of the grammar if one is given. */
function isTree(address: number, end: number, grammar: MemoryGrammar | undefined): boolean {
  const memory = new CheckedMemory();
  if (!memory.has(address, TREE_BYTES) || memory.u32(address + TREE.rangeCount) !== 1) return false;
  if (grammar && memory.pointer(address + TREE.language) !== grammar.address) return false;
  const range = memory.pointer(address + TREE.ranges);
  if (!memory.has(range, 4 * WHOLE_TEXT.length)) return false;
  if (!WHOLE_TEXT.every((word, index) => memory.u32(range + 4 * index) === word)) return false;
  if (memory.u32(address) & PACKED.marker) return memory.u8(address + 6) + memory.u8(address + 7) === 2 * end;
  if (!memory.has(memory.pointer(address), RECORD_BYTES)) return false;
  return (rootWord(memory, address, RECORD.padding) ?? 0) + (rootWord(memory, address, RECORD.size) ?? 0) === 2 * end;
}

/**
 * Throws if the tree cannot be found or is not laid out as expected. `proven` is the grammar of a copy that has
 * agreed with the addon. Without it every address is checked before it is read, which suits only a small tree.
 */
export function copyFromMemory(root: SgNode, proven?: MemoryGrammar): MemoryTree {
  const end = root.range().end.index;
  const address = completeAddress(root.id(), TREE_BYTES, (each) => isTree(each, end, proven));
  if (address === undefined) throw new Error("the tree was not found in memory");
  const memory = new CheckedMemory();
  const grammar = proven ?? new MemoryGrammar(memory.pointer(address + TREE.language));
  const descendants = rootWord(memory, address, RECORD.childCount) && rootWord(memory, address, RECORD.descendants);
  const count = 1 + (descendants ?? 0);
  const tree = new MemoryTree(grammar, proven ? count : Math.min(count, MAX_CHECKED_RECORDS));
  tree.count = fill(tree, address, proven ? undefined : memory);
  // Asking the addon last also keeps the tree alive until here.
  if (tree.count < 0 || root.range().end.index !== tree.ends[0])
    throw new Error("the tree is not laid out as expected");
  return tree;
}
