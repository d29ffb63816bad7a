/**
 * A text file as lines over its own bytes, and the one place where new bytes are made.
 *
 * A line that keeps its text keeps its bytes, even inside a replaced range, so
 * endings and encodings that a reader never saw cannot be disturbed.
 */
import { freeingAround } from "../host/process/heap.ts";
import { diffLines, type Hunk } from "../text/line-diff.ts";
import { decodeText, encodedAlike, type Decoded } from "../text/decoding.ts";
import { Lines, type LineList, type Replacement } from "../text/lines.ts";
import { Encoder, encodeUnicode, unicodeBase } from "./encoder.ts";

export interface Layout extends Decoded {
  readonly lines: Lines;
}

export interface Splice extends Replacement {
  /** For an insertion: which neighbour it was asked to stand beside. Without it, either will do. */
  beside?: "above" | "below";
  /** Where the new lines stand in the donor, if there is one. */
  donorStart?: number;
}

/** Several steps of a write ask for one content, which is decoded only once. */
const layouts = new WeakMap<Uint8Array, Layout | undefined>();

/** `undefined` for a binary file. */
export function layoutOf(bytes: Uint8Array): Layout | undefined {
  return layouts.getOrInsertComputed(bytes, () => {
    const file = freeingAround(bytes.length, () => decodeText(bytes));
    let lines: Lines | undefined;
    return (
      file && {
        ...file,
        bytes,
        get lines() {
          return (lines ??= Lines.in(file.text));
        },
      }
    );
  });
}

export function linesOf(bytes: Uint8Array | undefined): Lines {
  return (bytes && layoutOf(bytes)?.lines) ?? Lines.of([]);
}

/** Splices that are in order and apart, as the hunks between the file and its result. */
export function hunksOf(splices: readonly Splice[]): Hunk[] {
  let shift = 0;
  return splices.map(({ start, end, lines }) => {
    const bStart = start + shift;
    shift += lines.length - (end - start);
    return { aStart: start, aEnd: end, bStart, bEnd: bStart + lines.length };
  });
}

/** The bytes of each line. A last line with no ending is lent one, so that every line can be followed by another. */
class RawLines {
  readonly #bytes: Buffer;
  readonly #starts: Uint32Array;
  readonly #crlf: Buffer;
  readonly lf: Buffer;
  /** The ending that most lines have. */
  readonly usualEnding: Buffer;
  readonly lacksLastEnding: boolean;

  constructor(layout: Layout) {
    const { bytes, bomBytes, text } = layout;
    this.lf = encodeUnicode("\n", unicodeBase(layout));
    this.#crlf = encodeUnicode("\r\n", unicodeBase(layout));
    this.#bytes = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
    this.#starts = new Uint32Array(layout.lines.length + 1).fill(bomBytes, 0, 1);
    let [line, crlfLead] = [0, 0];
    const unit = this.lf.length;
    const needle = unit === 1 ? 10 : this.lf;
    for (let at = this.#bytes.indexOf(needle); at >= 0; at = this.#bytes.indexOf(needle, at + 1)) {
      if (at % unit !== 0) continue;
      this.#starts[++line] = at + unit;
      crlfLead += bytes[at - unit] === this.#crlf[0] && bytes[at - 1] === this.#crlf[unit - 1] ? 1 : -1;
    }
    this.usualEnding = crlfLead > 0 ? this.#crlf : this.lf;
    this.lacksLastEnding = text !== "" && !text.endsWith("\n");
    if (!this.lacksLastEnding) return;
    this.#bytes = Buffer.concat([bytes, text.endsWith("\r") ? this.#crlf : this.usualEnding]);
    this.#starts[line + 1] = this.#bytes.length;
  }

  slice(start: number, end: number): Buffer {
    return this.#bytes.subarray(this.#starts[start], this.#starts[end]);
  }

  endingOf(lines: Buffer): Buffer {
    return lines.subarray(-this.#crlf.length).equals(this.#crlf) ? this.#crlf : this.lf;
  }
}

/** A line's text may end in a CR, which write input cannot tell from part of an ending. */
function withoutLastReturns(lines: readonly string[]): string[] {
  return lines.map((line) => (line.endsWith("\r") ? line.replace(/(?<!\r)\r+$/, "") : line));
}

/** What a splice really changes, counted from its own start. */
export function changesWithin(old: LineList, { start, end, lines }: Splice): Hunk[] {
  return diffLines(withoutLastReturns(old.slice(start, end)), withoutLastReturns(lines));
}

/** With a `donor`, an earlier content of the file, new lines come from its bytes if it was saved the same way. */
export function spliceBytes(layout: Layout, splices: readonly Splice[], donor?: Layout): Buffer {
  const raw = new RawLines(layout);
  const lender = donor && encodedAlike(donor, layout) ? new RawLines(donor) : undefined;
  const borrows = lender?.usualEnding.equals(raw.usualEnding);
  const encoder = new Encoder(layout);
  const pieces = [layout.bytes.subarray(0, layout.bomBytes)];
  let copied = 0;
  for (const splice of splices) {
    for (const { aStart, aEnd, bStart, bEnd } of changesWithin(layout.lines, splice)) {
      const [start, end] = [splice.start + aStart, splice.start + aEnd];
      pieces.push(raw.slice(copied, start));
      copied = end;
      if (lender && borrows && splice.donorStart !== undefined) {
        pieces.push(lender.slice(splice.donorStart + bStart, splice.donorStart + bEnd));
        continue;
      }
      const lines = splice.lines.slice(bStart, bEnd);
      const replaced = Array.from({ length: end - start }, (_, at) => raw.slice(start + at, start + at + 1));
      const encoded = encoder.encodeLines(lines, replaced);
      for (const [at, line] of encoded.entries())
        pieces.push(line, replaced[at] ? raw.endingOf(replaced[at]) : raw.usualEnding);
    }
  }
  pieces.push(raw.slice(copied, layout.lines.length));
  const result = Buffer.concat(pieces);
  const lines = layout.lines.with(splices);
  encoder.checkReadsBack(result, lines);
  // An empty last line is nothing but its ending, so it has to keep it.
  return raw.lacksLastEnding && lines.get(lines.length - 1) ? result.subarray(0, -raw.endingOf(result).length) : result;
}
