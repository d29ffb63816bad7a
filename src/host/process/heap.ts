/** With memory to spare, the heap grows to several times what is in use before it is collected unasked. */

/** From this size on, a full collection takes less time than fresh memory does. */
const LARGE_BYTES = 2 ** 24;

function collector(): typeof import("bun:jsc") {
  return require("bun:jsc");
}

/** Frees what was made since the last collection and is already unused. Its cost does not grow with the heap. */
export function collectYoungGarbage(): void {
  collector().edenGC();
}

/** For a heap that is about to grow. `Bun.gc` would give pages back to the system, only for them to be mapped again. */
export function collectKeepingPages(): void {
  collector().fullGC();
}

/** Runs a step that copies so many bytes. A large one reuses the memory of earlier copies, and keeps only its result. */
export function freeingAround<Result>(bytes: number, step: () => Result): Result {
  if (bytes < LARGE_BYTES) return step();
  Bun.gc(true);
  const result = step();
  Bun.gc(true);
  return result;
}
