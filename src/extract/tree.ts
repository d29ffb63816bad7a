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
import { cString, u8, u16, u32, pointer } from "../host/memory.ts";

/** Byte offsets in tree-sitter's `TSTree`, `TSLanguage` and `SubtreeHeapData`. */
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
const RECORD = { padding: 4, size: 16, childCount: 36, symbolAndState: 40, flags: 44, descendants: 56, production: 66 };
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
  slot: number;
  lastSlot: number;
  position: number;
  production: Production;
  /** The node that it is, or that holds it if it is hidden. */
  node: number;
  /** The fields that a hidden record hands down to its children. */
  fields: number;
}

const grammars = new Map<number, Grammar>();

export function flatten(root: SgNode): FlatTree {
  const rootSlot = root.id();
  const grammar = grammars.getOrInsertComputed(pointer(rootSlot + TREE.language), (address) => new Grammar(address));
  const hasChildren = (u32(rootSlot) & PACKED.marker) === 0 && u32(pointer(rootSlot) + RECORD.childCount) > 0;
  const room = 1 + (hasChildren ? u32(pointer(rootSlot) + RECORD.descendants) : 0);
  const [symbols, starts, ends, parents, afters, fieldsOf] = [
    new Int32Array(room),
    new Int32Array(room),
    new Int32Array(room),
    new Int32Array(room),
    new Int32Array(room),
    new Int32Array(room),
  ] as const;
  const faults: number[] = [];
  const stack: Frame[] = [];
  let frame: Frame | undefined = {
    slot: rootSlot,
    lastSlot: rootSlot,
    position: 0,
    production: grammar.production(0),
    node: -1,
    fields: 0,
  };
  let count = 0;
  let bytes = 0;
  while (frame) {
    if (frame.slot > frame.lastSlot) {
      if (frame.node >= 0) afters[frame.node] = count;
      frame = stack.pop();
      continue;
    }
    const slot: number = frame.slot;
    frame.slot += 8;
    const low = u32(slot);
    const high = u32(slot + 4);
    const record = low & PACKED.marker ? 0 : high * 2 ** 32 + low;
    const flags = record ? u32(record + RECORD.flags) : low;
    const bits = record ? FLAGS : PACKED;
    const symbol = record ? u32(record + RECORD.symbolAndState) & 0xffff : (low >> 8) & 0xff;
    const start = bytes + (record ? u32(record + RECORD.padding) : (high >> 16) & 0xff);
    const end = start + (record ? u32(record + RECORD.size) : high >>> 24);
    const children = record ? u32(record + RECORD.childCount) : 0;
    const position = flags & bits.extra ? -1 : frame.position++;
    const alias = position < 0 ? 0 : (frame.production.aliases[position] ?? 0);
    const own = position < 0 ? 0 : (frame.production.fields[position] ?? 0);
    const fields: number = position < 0 ? 0 : own > 1023 ? own : withField(frame.fields, own);
    const visible = alias !== 0 || (flags & bits.visible) !== 0 || count === 0;
    if (visible) {
      if (count === room) throw new Error("the syntax tree is not laid out as kerf expects");
      if (symbol === ERROR_SYMBOL || flags & bits.missing) faults.push(count);
      symbols[count] = alias || (symbol === ERROR_SYMBOL ? grammar.kinds.length - 1 : symbol);
      starts[count] = start >> 1;
      ends[count] = end >> 1;
      parents[count] = frame.node;
      fieldsOf[count] = fields;
      afters[count] = ++count;
    }
    if (children === 0) bytes = end;
    else {
      // A record's children lie just before it, and its first child repeats its padding.
      stack.push(frame);
      const production = grammar.production(u16(record + RECORD.production));
      frame = {
        slot: record - 8 * children,
        lastSlot: record - 8,
        position: 0,
        production,
        node: visible ? count - 1 : frame.node,
        fields: visible ? 0 : fields,
      };
    }
  }
  // Asking the addon last also keeps the tree alive until here.
  if (root.range().end.index !== ends[0]) throw new Error("the syntax tree is not laid out as kerf expects");
  return { grammar, count, symbols, starts, ends, parents, afters, fields: fieldsOf, faults };
}
