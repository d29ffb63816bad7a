/** At most `width` characters of a line, around the offset `at`, with `…` wherever it was cut. */
export function clipAround(line: string, at: number, width: number): string {
  if (line.length <= width) return line;
  const start = Math.max(0, Math.min(at - (width >> 2), line.length - width));
  const kept = line.slice(start, start + width).replace(/^[\udc00-\udfff]|[\ud800-\udbff]$/g, "");
  return `${start > 0 ? "…" : ""}${kept}${start + width < line.length ? "…" : ""}`;
}
