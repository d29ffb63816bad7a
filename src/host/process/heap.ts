/** With memory to spare, the heap grows to several times what is in use before it is collected unasked. */

const FILES_PER_COLLECTION = 250;

/** Frees what was made since the last collection and is already unused. Its cost does not grow with the heap. */
export function collectYoungGarbage(): void {
  (require("bun:jsc") as typeof import("bun:jsc")).edenGC();
}

/** Gives each file in turn, and now and then frees what the work on them has left behind. */
export function* freeingAlong<File>(files: readonly File[]): Generator<File, undefined> {
  for (const [index, file] of files.entries()) {
    if (index > 0 && index % FILES_PER_COLLECTION === 0) collectYoungGarbage();
    yield file;
  }
}
