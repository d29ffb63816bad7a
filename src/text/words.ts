/**
 * What a word is, and the search for text that `search` and the graph share.
 *
 * A word is a run of letters, digits and underscores, in any script, as it is for `rg -w`.
 */
import { matchAt } from "./offsets.ts";

const WORD = /[\p{L}\p{N}\p{M}_]+/gu;
const WORD_HERE = new RegExp(WORD, "uy");
const ENDS_IN_WORD = /[\p{L}\p{N}\p{M}_]$/u;
const STARTS_IN_WORD = /^[\p{L}\p{N}\p{M}_]/u;
const MAX_CHARACTER_BYTES = 4;

/** Past this many files with one name, parsing them all to find its definitions is not worth it. */
export const COMMON_FILES = 200;

export function wordsIn(text: string): string[] {
  return text.match(WORD) ?? [];
}

export function wordMatches(text: string): IteratorObject<RegExpExecArray> {
  return text.matchAll(WORD);
}

/** Whether a text holds more than brackets, punctuation and white space. */
export function hasWords(text: string): boolean {
  return /[\p{L}\p{N}]/u.test(text);
}

/** Whether a text could be one identifier. */
export function isName(text: string): boolean {
  return /^[\p{L}_$][\p{L}\p{N}\p{M}_$]*$/u.test(text);
}

/** `max-size` for `maxSize` and `MaxSize`. */
export function hyphenated(name: string): string {
  return name.replace(/(?<=[\p{L}\p{N}])(?=\p{Lu})/gu, "-").toLowerCase();
}

/** A text, or its bytes in UTF-8, in which case offsets count bytes. */
type Haystack = string | Buffer;

/** Whether the character that ends or starts at an offset is part of a word. */
function isWordAt(text: Haystack, at: number, side: "before" | "after"): boolean {
  const offset = side === "before" ? at - 1 : at;
  const unit = (typeof text === "string" ? text.charCodeAt(offset) : text[offset]) || 0;
  if (unit < 128) return unit === 95 || (unit >= 48 && unit <= 57) || ((unit | 32) >= 97 && (unit | 32) <= 122);
  const [start, end] = side === "before" ? [Math.max(0, at - MAX_CHARACTER_BYTES), at] : [at, at + MAX_CHARACTER_BYTES];
  const around = typeof text === "string" ? text.slice(start, end) : text.toString("utf8", start, end);
  return (side === "before" ? ENDS_IN_WORD : STARTS_IN_WORD).test(around);
}

/** Whether an offset lies in the middle of a word. */
function splitsWord(text: Haystack, at: number): boolean {
  return isWordAt(text, at, "before") && isWordAt(text, at, "after");
}

export function isWholeWord(text: Haystack, start: number, end: number): boolean {
  return !splitsWord(text, start) && !splitsWord(text, end);
}

/** Whether no word touches this part of a text. Unlike `isWholeWord`, it refuses the `(x` of `f(x`, as `rg -w` does. */
export function standsApart(text: string, start: number, end: number): boolean {
  return !isWordAt(text, start, "before") && !isWordAt(text, end, "after");
}

/** The word that starts at an offset, if one does. */
export function wordFrom(text: string, start: number): string | undefined {
  if (!isWordAt(text, start, "after") || isWordAt(text, start, "before")) return undefined;
  return matchAt(WORD_HERE, text, start);
}

/** The whole word that holds this part of a text. */
export function wordAround(text: string, start: number, end: number): string {
  while (isWordAt(text, start, "before")) start--;
  while (isWordAt(text, end, "after")) end++;
  return text.slice(start, end).toWellFormed();
}

/** Each offset at which `needle` stands. */
export function* offsetsOf(text: Haystack, needle: string): Generator<number> {
  const bytes = typeof text === "string" ? undefined : Buffer.from(needle);
  const find = (from: number): number =>
    typeof text === "string" ? text.indexOf(needle, from) : text.indexOf(bytes ?? needle, from);
  for (let at = needle === "" ? -1 : find(0); at >= 0; at = find(at + 1)) yield at;
}

/** Each offset at which `word` stands as a whole word. */
export function wordOffsets(text: Haystack, word: string): IteratorObject<number> {
  const length = typeof text === "string" ? word.length : Buffer.byteLength(word);
  return offsetsOf(text, word).filter((at) => isWholeWord(text, at, at + length));
}

export function holdsWord(text: Haystack, word: string): boolean {
  return !wordOffsets(text, word).next().done;
}

/** With its ASCII letters in lower case. */
export function foldCase(word: string): string {
  return word.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());
}

/** The ways in which a text in UTF-8 writes a whole word in another case. A `$` before it makes it another name. */
export function otherCasesIn(text: Buffer, word: string): string[] {
  const length = Buffer.byteLength(word);
  const written = text
    .toString("latin1")
    .matchAll(new RegExp(`(?<![\\w$])${RegExp.escape(Buffer.from(word).toString("latin1"))}`, "gi"))
    .filter(({ index }) => isWholeWord(text, index, index + length))
    .map(({ index }) => text.toString("utf8", index, index + length));
  return [...new Set(written)].filter((each) => each !== word && foldCase(each) === foldCase(word));
}

/** Whether a pattern matches the whole of a name. */
export function isNamedLike(name: string, pattern: string | undefined): boolean {
  return pattern !== undefined && new RegExp(`^(?:${pattern})$`, "u").test(name);
}
