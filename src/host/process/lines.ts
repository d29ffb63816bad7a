/** Reads standard input a line at a time, for as long as it stays open. */
import { MAX_FILE_BYTES } from "../fs/files.ts";

/** Gives `undefined` in place of a line past the size limit, which is dropped as it arrives. */
export async function* standardInputLines(): AsyncGenerator<Buffer | undefined> {
  let parts: Uint8Array[] = [];
  let size = 0;
  const take = (): Buffer | undefined => {
    const line = size > MAX_FILE_BYTES ? undefined : Buffer.concat(parts);
    [parts, size] = [[], 0];
    return line;
  };
  for await (const chunk of Bun.stdin.stream()) {
    for (let start = 0; start < chunk.length;) {
      const newline = chunk.indexOf(10, start);
      const end = newline < 0 ? chunk.length : newline;
      size += end - start;
      if (size <= MAX_FILE_BYTES) parts.push(chunk.subarray(start, end));
      if (newline >= 0) yield take();
      start = end + 1;
    }
  }
  if (size > 0) yield take();
}
