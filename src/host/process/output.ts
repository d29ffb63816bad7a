/** Writes to standard output and error without `process.stdout`, which is slow to load and drops bytes at exit. */
import { fstatSync, writeSync } from "node:fs";
import { systemCode } from "../../model/errors.ts";

export const STDOUT = 1;
export const STDERR = 2;

const CHUNK_BYTES = 2 ** 20;

/** Through one buffer, however much there is. */
export function writePieces(descriptor: number, pieces: Iterable<string>): void {
  const [encoder, chunk] = [new TextEncoder(), new Uint8Array(CHUNK_BYTES)];
  for (const piece of pieces) {
    for (let done = 0; done < piece.length;) {
      const { read, written } = encoder.encodeInto(piece.slice(done), chunk);
      if (!writeAll(descriptor, chunk.subarray(0, written))) return;
      done += read;
    }
  }
}

/** Gives `false` when the reader has gone, which is no failure. */
export function writeAll(descriptor: number, content: string | Uint8Array): boolean {
  const bytes = typeof content === "string" ? Buffer.from(content) : content;
  for (let done = 0; done < bytes.length;) {
    try {
      done += writeSync(descriptor, bytes, done);
    } catch (error) {
      if (systemCode(error) === "EPIPE") return false;
      if (systemCode(error) !== "EAGAIN") throw error;
      Bun.sleepSync(1);
    }
  }
  return true;
}

export function isTerminal(descriptor: number): boolean {
  return fstatSync(descriptor).isCharacterDevice() && process.getBuiltinModule("node:tty").isatty(descriptor);
}
