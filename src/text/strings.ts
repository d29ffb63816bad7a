/** Small things that are done with strings everywhere: lines, order, counts and clipping. */

/** The lines of normalised text, without their endings. Empty text has none. */
export function splitLines(text: string): string[] {
  const lines = text.split("\n");
  if (lines.at(-1) === "") lines.pop();
  return lines;
}

/** Orders by UTF-16 code unit, so that no output depends on the locale. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

export function capitalised(word: string): string {
  return word.charAt(0).toUpperCase() + word.slice(1);
}

/** `1 file`, `2 files`. */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : plural}`;
}

/** `a, b, c and 2 more`. */
export function firstFew(items: readonly string[], most = 3): string {
  return items.slice(0, most).join(", ") + (items.length > most ? ` and ${items.length - most} more` : "");
}

/** The first `most` characters and `…`, unless that would be no shorter. */
export function clip(text: string, most: number): string {
  return text.length <= most + 1 ? text : `${text.slice(0, most).toWellFormed().trimEnd()}…`;
}

/** At most `width` characters of a line, around the offset `at`, with `…` wherever it was cut. */
export function clipAround(line: string, at: number, width: number): string {
  if (line.length <= width) return line;
  const start = Math.max(0, Math.min(at - (width >> 2), line.length - width));
  const kept = line.slice(start, start + width).replace(/^[\udc00-\udfff]|[\ud800-\udbff]$/g, "");
  return `${start > 0 ? "…" : ""}${kept}${start + width < line.length ? "…" : ""}`;
}

/** The first of the longest, or the empty text where there are none. */
export function longestOf(texts: readonly string[]): string {
  return texts.reduce((a, b) => (b.length > a.length ? b : a), "");
}
