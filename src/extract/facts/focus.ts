/** The parts of a text whose occurrences are wanted. Those of a whole text add more than half to its parse. */
import { firstWordOf } from "../../model/occurrences.ts";
import type { Definition, Span } from "../../model/outline.ts";
import { endOfLine, startOfLine } from "../../text/offsets.ts";
import { wordOffsets } from "../../text/words.ts";

export class Focus {
  /** Whole lines, in order and apart. */
  readonly spans: Span[] = [];

  /** The lines that hold one of these names, and the definitions that have one. Without names, all of the text. */
  constructor(text: string, definitions: readonly Definition[], names: readonly string[] | undefined) {
    const parts = names?.flatMap((name): Span[] => [
      ...wordOffsets(text, firstWordOf(name)).map((start) => ({ start, end: start })),
      ...definitions.filter((each) => each.name === name),
    ]) ?? [{ start: 0, end: text.length }];
    for (const { start, end } of parts.sort((a, b) => a.start - b.start)) {
      const last = this.spans.at(-1);
      if (!last || start > last.end) this.spans.push({ start: startOfLine(text, start), end: endOfLine(text, end) });
      else if (end > last.end) last.end = endOfLine(text, end);
    }
  }

  touches(start: number, end: number): boolean {
    const { spans } = this;
    let low = 0;
    for (let high = spans.length; low < high;) {
      const middle = (low + high) >> 1;
      if ((spans[middle] as Span).end < start) low = middle + 1;
      else high = middle;
    }
    return low < spans.length && (spans[low] as Span).start <= end;
  }
}
