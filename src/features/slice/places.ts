/** Ranges of lines, as packets and replies write them. */
import { addressSplits, formatAddress, formatRange } from "../../model/address.ts";
import type { LineRange } from "../../text/ranges.ts";
import type { Packet, Slice } from "./packet.ts";

export interface CitedRange {
  file: string;
  start_line: number;
  end_line: number;
}

export function rangeOf({ start_line, end_line }: CitedRange): LineRange {
  return { start: start_line, end: end_line };
}

export function addressOf(place: CitedRange): string {
  return formatAddress(place.file, formatRange(rangeOf(place)));
}

/** Undoes `addressOf`. */
export function placeAt(address: string): CitedRange | undefined {
  const { path, selector } = addressSplits(address).find((split) => split.selector) ?? { path: address };
  if (selector?.kind !== "lines" || selector.range.end === Infinity) return undefined;
  return { file: path, start_line: selector.range.start, end_line: selector.range.end };
}

export function sliceHolding(packet: Packet, { file, start_line, end_line }: CitedRange): Slice | undefined {
  return packet.slices.find((it) => it.file === file && it.start_line <= start_line && end_line <= it.end_line);
}
