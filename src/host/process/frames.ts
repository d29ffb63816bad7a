/** Messages between kerf and its child processes: four bytes of length, then the content. */
import { readSync } from "node:fs";
import { systemCode } from "../../model/errors.ts";
import { STDOUT, writeAll } from "./output.ts";
import { CHILD_INPUT } from "./self.ts";

/** Text is written as UTF-8. */
export function frame(...parts: (string | Buffer)[]): Buffer {
  const bytes = Buffer.concat([Buffer.alloc(4), ...parts.map((part) => Buffer.from(part))]);
  bytes.writeUInt32LE(bytes.length - 4);
  return bytes;
}

function readExactly(length: number): Buffer | undefined {
  const bytes = Buffer.allocUnsafe(length);
  for (let done = 0; done < length;) {
    try {
      const count = readSync(CHILD_INPUT, bytes, done, length - done, null);
      if (count === 0) return undefined;
      done += count;
    } catch (error) {
      if (systemCode(error) !== "EAGAIN") return undefined; // The parent has gone.
      Bun.sleepSync(1);
    }
  }
  return bytes;
}

/** In a child: waits for the next message, and gives `undefined` when there will be none. */
export function readFrame(): string | undefined {
  const head = readExactly(4);
  return head && readExactly(head.readUInt32LE())?.toString();
}

export function writeFrame(...parts: (string | Buffer)[]): boolean {
  return writeAll(STDOUT, frame(...parts));
}

/** In the parent: the messages of a child's output. */
export async function* framesOf(stream: ReadableStream<Uint8Array>): AsyncGenerator<Buffer> {
  let chunks: Uint8Array[] = [];
  let size = 0;
  let needed = 4;
  for await (const chunk of stream) {
    chunks.push(chunk);
    size += chunk.length;
    if (size < needed) continue;
    let rest = Buffer.concat(chunks);
    while (rest.length >= (needed = rest.length < 4 ? 4 : 4 + rest.readUInt32LE())) {
      yield rest.subarray(4, needed);
      rest = rest.subarray(needed);
    }
    [chunks, size] = [[rest], rest.length];
  }
}
