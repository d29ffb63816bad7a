/**
 * Bloom filters of a text. One says that the text surely lacks a word, the other that it surely lacks a piece of text.
 *
 * A filter is a power of two of rows, each with one byte for every column. A key is one bit, and its column does not
 * depend on the number of rows. So to test many filters for a key, only that column of each is needed.
 */

export const COLUMNS = 256;
const MAX_ROWS = 4096;
const GRAM_FACTOR = 0x9e3779b1 | 0;
/** A word has two keys that all its spellings share, and two of its own. */
const ANY_CASE_FACTORS = [0x2c1b3c6d, 0x297a2d39] as const;
const OWN_CASE_FACTORS = [0x5bd1e995, 0x45d9f3b5] as const;
/** A filter is halved while no more of its bits than this are set. A text then seems to hold one word in 1,000 that it lacks. */
const SPARSE = { words: 0.12, grams: 0.22 };
const CHUNK_BYTES = 2 ** 15;
/** Set in each of four ASCII letters, this bit makes them lower case. */
const LOWER_CASE = 0x20202020;
/** The Kelvin sign and the long s match `k` and `s` when case is ignored. */
const FOLD_INTO_ASCII = ["\u212a", "\u017f"];

/** The bits of a word's hash that do not depend on its case. */
const ANY_CASE = 2 ** 24 - 1;

/**
 * What each byte adds to the hash of a word, with its case above `ANY_CASE`; 0 for a byte that ends one. Only ASCII makes
 * words here. A whole word in any script is then still made of whole words.
 */
const WORD_CODES = new Int32Array(256);
for (const byte of Buffer.from("0123456789_")) WORD_CODES[byte] = byte;
for (const byte of Buffer.from("abcdefghijklmnopqrstuvwxyz")) {
  WORD_CODES[byte] = byte;
  WORD_CODES[byte & ~0x20] = byte + ANY_CASE + 1;
}

/** The loops work in these: the compiler knows their types, and fresh memory for each file would cost as much as the work. */
const chunk = new Uint8Array(CHUNK_BYTES);
const wordHashes = new Int32Array(CHUNK_BYTES + 1);
const draft = new Uint8Array(COLUMNS * MAX_ROWS);
const draftWords = new Int32Array(draft.buffer);

export function columnOf(key: number): number {
  return key & (COLUMNS - 1);
}

/** From `start`, `column` holds one filter's byte from each of its rows. */
export function hasKey(column: Uint8Array, start: number, rows: number, key: number): boolean {
  return rows > 0 && ((column[start + ((key >> 8) & (rows - 1))] as number) & (1 << (key >> 20))) !== 0;
}

export function hasKeys(filter: Uint8Array, keys: readonly number[]): boolean {
  return keys.every((key) => ((filter[key & (filter.length - 1)] as number) & (1 << (key >> 20))) !== 0);
}

/** A key has 23 bits: the lower 20 choose a byte, and the others a bit of it. */
function keyOf(hash: number, factor: number): number {
  return Math.imul(hash, factor) >>> 9;
}

function mixed(hash: number): number {
  const product = Math.imul(hash, GRAM_FACTOR);
  return product ^ (product >> 15);
}

/** `last` is the draft's last byte. */
function setKey(key: number, last: number): void {
  const at = key & last;
  draft[at] = (draft[at] as number) | (1 << (key >> 20));
}

function countBits(words: number): number {
  let sum = 0;
  for (let index = 0, end = words | 0; index < end; index++) {
    let word = draftWords[index] as number;
    word = (word - ((word >>> 1) & 0x55555555)) | 0;
    word = (word & 0x33333333) + ((word >>> 2) & 0x33333333);
    sum = (sum + (Math.imul((word + (word >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24)) | 0;
  }
  return sum;
}

/** Clears as much of the draft as suits a text, and gives that length. */
function startDraft(text: Uint8Array): number {
  const length = COLUMNS * Math.min(MAX_ROWS, 2 ** Math.ceil(Math.log2(1 + text.length / (4 * COLUMNS))));
  draft.fill(0, 0, length);
  return length;
}

function shrunkDraft(length: number, sparse: number): Uint8Array {
  let count = length >> 2;
  while (count * 4 > COLUMNS && countBits(count) <= count * 32 * sparse) {
    count >>= 1;
    for (let index = 0; index < count; index++)
      draftWords[index] = (draftWords[index] as number) | (draftWords[index + count] as number);
  }
  return draft.slice(0, count * 4);
}

/**
 * Puts in `wordHashes` those of the words that end in a chunk, then that of the word still open, and counts the former.
 * This runs over every byte of a project, so it has no branch: each hash is stored, and kept only where a word ends.
 */
function hashWords(text: Uint8Array, from: number, open: number): number {
  const piece = text.subarray(from, from + CHUNK_BYTES);
  chunk.set(piece);
  let hash = open | 0;
  let before = from > 0 && WORD_CODES[text[from - 1] as number] ? -1 : 0;
  let count = 0;
  for (let at = 0, end = piece.length | 0; at < end; at++) {
    const code = WORD_CODES[chunk[at] as number] as number;
    const mask = -code >> 31;
    wordHashes[count] = hash;
    count = (count - (before & ~mask)) | 0;
    hash = ((hash << 7) + (hash << 1) + hash + code) & mask;
    before = mask;
  }
  wordHashes[count] = hash;
  return count;
}

/** A loop over the factors would take half as long again. */
function setWords(count: number, length: number): void {
  const [[a, b], [c, d], last] = [ANY_CASE_FACTORS, OWN_CASE_FACTORS, (length - 1) | 0];
  for (let index = 0, end = count | 0; index < end; index++) {
    const hash = mixed(wordHashes[index] as number);
    const anyCase = mixed((wordHashes[index] as number) & ANY_CASE);
    setKey(keyOf(anyCase, a), last);
    setKey(keyOf(anyCase, b), last);
    setKey(keyOf(hash, c), last);
    setKey(keyOf(hash, d), last);
  }
}

export function wordFilter(text: Uint8Array): Uint8Array {
  const length = startDraft(text);
  for (let from = 0, open = 0; from < text.length; from += CHUNK_BYTES) {
    const count = hashWords(text, from, open);
    open = wordHashes[count] as number;
    setWords(from + CHUNK_BYTES < text.length ? count : count + 1, length);
  }
  return shrunkDraft(length, SPARSE.words);
}

/** The keys that a text's `wordFilter` has if this stands there and no word goes on past its ends. */
export function wordKeys(words: string, ignoreCase = false): number[] {
  return [...wordHashes.subarray(0, hashWords(Buffer.from(`${words} `), 0, 0))].flatMap((hash) => [
    ...ANY_CASE_FACTORS.map((factor) => keyOf(mixed(hash & ANY_CASE), factor)),
    ...(ignoreCase ? [] : OWN_CASE_FACTORS.map((factor) => keyOf(mixed(hash), factor))),
  ]);
}

/** Its keys are the runs of four bytes, whatever their case. */
export function gramFilter(text: Buffer): Uint8Array {
  if (FOLD_INTO_ASCII.some((letter) => text.includes(letter))) return new Uint8Array(COLUMNS).fill(0xff);
  const length = startDraft(text);
  const view = new DataView(text.buffer, text.byteOffset, text.length);
  for (let at = 0, end = text.length - 3, last = (length - 1) | 0; at < end; at++)
    setKey(keyOf(view.getInt32(at, true) | LOWER_CASE, GRAM_FACTOR), last);
  return shrunkDraft(length, SPARSE.grams);
}

/** The keys that a text's `gramFilter` has if this stands anywhere in it. */
export function gramKeys(piece: string, ignoreCase = false): number[] {
  // A line break, and a letter outside ASCII in another case, may be other bytes in the file.
  return piece.split(ignoreCase ? /[^\t -~]/ : /[\r\n\p{Cs}]/u).flatMap((run) => {
    const bytes = Buffer.from(run);
    return Array.from({ length: bytes.length - 3 }, (_, at) => keyOf(bytes.readInt32LE(at) | LOWER_CASE, GRAM_FACTOR));
  });
}
