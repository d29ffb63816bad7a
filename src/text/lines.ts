/**
 * The lines of a file, as its text and the offsets at which they start.
 *
 * A string for each line takes several times the size of a file of short lines, so strings are made only for the lines
 * that are asked for. An edited version shares the text of its original, and runs of lines are compared as text.
 */
import { lastUpTo } from "./sorted.ts";

/** Lines `start` up to `end` become `lines`. They count from 0, and the end is excluded. */
export interface Replacement {
  start: number;
  end: number;
  lines: readonly string[];
}

/** Lines that stand together in one text. Line `n` of the whole starts at `starts[n + shift]`. */
interface Piece {
  text: string;
  /** With one more entry, for where a line after the last would start. */
  starts: Uint32Array;
  shift: number;
}

/** The most lines that are taken as one text in a search. Those of several pieces have to be copied for that. */
const BLOCK_LINES = 4096;

function startsIn(text: string): Uint32Array {
  let starts = new Uint32Array(64 + (text.length >> 5));
  let count = 1;
  for (let at = 0; at < text.length; starts[count++] = at) {
    at = text.indexOf("\n", at) + 1 || text.length + 1;
    if (count < starts.length) continue;
    const grown = new Uint32Array(count * 2);
    grown.set(starts);
    starts = grown;
  }
  return starts.subarray(0, count);
}

/** Lines count from 0 and have no endings. An `end` is excluded, and may lie past the last line. */
export class Lines {
  readonly length: number;
  readonly #pieces: readonly Piece[];
  /** The first line of each piece, and then the length. */
  readonly #firsts: readonly number[];
  /** The piece that was found last. The next line that is asked for is mostly near the one before. */
  #recent = 0;

  private constructor(pieces: readonly Piece[], firsts: readonly number[]) {
    this.#pieces = pieces;
    this.#firsts = firsts;
    this.length = firsts[pieces.length] ?? 0;
  }

  /** The lines that `splitLines` gives. */
  static in(text: string): Lines {
    const starts = startsIn(text);
    return new Lines([{ text, starts, shift: 0 }], [0, starts.length - 1]);
  }

  static of(lines: readonly string[]): Lines {
    return Lines.in(lines.length > 0 ? `${lines.join("\n")}\n` : "");
  }

  #pieceAt(line: number): number {
    const [firsts, recent] = [this.#firsts, this.#recent];
    const isRecent = (firsts[recent] as number) <= line && line < (firsts[recent + 1] ?? 0);
    return isRecent ? recent : (this.#recent = lastUpTo(firsts, line));
  }

  /** `undefined` above the first line and below the last. */
  get(line: number): string | undefined {
    if (line < 0 || line >= this.length) return undefined;
    const { text, starts, shift } = this.#pieces[this.#pieceAt(line)] as Piece;
    return text.slice(starts[line + shift], (starts[line + shift + 1] as number) - 1);
  }

  /** Visits the part of each piece that lies among these lines. */
  #eachPiece(start: number, end: number, visit: (piece: Piece, start: number, end: number) => void): void {
    const stop = Math.min(end, this.length);
    for (let line = Math.max(0, start), index = this.#pieceAt(line); line < stop; index++) {
      const next = Math.min(stop, this.#firsts[index + 1] as number);
      visit(this.#pieces[index] as Piece, line, next);
      line = next;
    }
  }

  /** These lines, with a newline between each two. */
  text(start = 0, end = this.length): string {
    let joined: string | undefined;
    this.#eachPiece(start, end, ({ text, starts, shift }, from, to) => {
      const part = text.slice(starts[from + shift], (starts[to + shift] as number) - 1);
      joined = joined === undefined ? part : `${joined}\n${part}`;
    });
    return joined ?? "";
  }

  slice(start = 0, end = this.length): string[] {
    return Math.max(0, start) < Math.min(end, this.length) ? this.text(start, end).split("\n") : [];
  }

  /** Each line that holds `needle`, with its number. */
  *holding(needle: string): Generator<[line: number, text: string]> {
    for (let start = 0; start < this.length; start += BLOCK_LINES) {
      const block = this.text(start, start + BLOCK_LINES);
      if (!block.includes(needle)) continue;
      for (const [offset, text] of block.split("\n").entries()) if (text.includes(needle)) yield [start + offset, text];
    }
  }

  /** The result of replacements that are in order and apart. */
  with(replacements: readonly Replacement[]): Lines {
    const added = Lines.of(replacements.flatMap(({ lines }) => lines));
    const [pieces, firsts]: [Piece[], number[]] = [[], [0]];
    const append = ({ text, starts, shift }: Piece, start: number, end: number): void => {
      const first = firsts[pieces.length] as number;
      pieces.push({ text, starts, shift: shift + start - first });
      firsts.push(first + end - start);
    };
    let [kept, taken] = [0, 0];
    for (const { start, end, lines } of replacements) {
      this.#eachPiece(kept, start, append);
      added.#eachPiece(taken, (taken += lines.length), append);
      kept = end;
    }
    this.#eachPiece(kept, this.length, append);
    return new Lines(pieces, firsts);
  }
}

/** A few lines, such as those of an edit, are simply an array. */
export type LineList = Lines | readonly string[];

export function lineOf(lines: LineList, line: number): string | undefined {
  return lines instanceof Lines ? lines.get(line) : lines[line];
}

function textOf(lines: LineList, start: number, count: number): string | undefined {
  return count > 1 && lines instanceof Lines ? lines.text(start, start + count) : lineOf(lines, start);
}

/**
 * How many lines in a row are equal, from a point in each list: downwards, or upwards if `reach` is negative. A point lies
 * above the line of its number, and both lists must have as many lines as `reach` says.
 */
export function equalRun(a: LineList, aPoint: number, b: LineList, bPoint: number, reach: number): number {
  const largest = a instanceof Lines && b instanceof Lines ? BLOCK_LINES : 1;
  let count = 0;
  for (let size = 1; size > 0;) {
    const offset = reach < 0 ? -count - size : count;
    if (count + size <= Math.abs(reach) && textOf(a, aPoint + offset, size) === textOf(b, bPoint + offset, size)) {
      count += size;
      size = Math.min(size * 2, largest);
    } else size >>= 1;
  }
  return count;
}

export function sameLines(a: LineList, b: LineList): boolean {
  return a.length === b.length && equalRun(a, 0, b, 0, a.length) === a.length;
}
