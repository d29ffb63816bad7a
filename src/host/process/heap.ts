/** With memory to spare, the heap grows to several times what is in use before it is collected unasked. */

/** Frees what was made since the last collection and is already unused. Its cost does not grow with the heap. */
export function collectYoungGarbage(): void {
  (require("bun:jsc") as typeof import("bun:jsc")).edenGC();
}
