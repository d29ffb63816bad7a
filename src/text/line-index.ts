import { lastUpTo } from "./sorted.ts";

/** From offsets in a text to lines and columns, which count from 1, and back. */
export class LineIndex {
  readonly #starts = [0];

  constructor(text: string) {
    for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) this.#starts.push(at + 1);
  }

  lineAt(offset: number): number {
    return lastUpTo(this.#starts, offset) + 1;
  }

  columnAt(offset: number): number {
    return offset - this.startOf(this.lineAt(offset)) + 1;
  }

  /** `Infinity` past the last line. */
  startOf(line: number): number {
    return this.#starts[line - 1] ?? Infinity;
  }
}
