/**
 * Bytes that a command must keep and may never want again.
 *
 * They lie compressed in a file that has no name, so that not even a kill leaves it behind. What the disk has no room
 * for stays in memory.
 */
import { closeSync, openSync, readSync, statfsSync, unlinkSync, writeSync } from "node:fs";
import { join } from "node:path";
import { unlessRefused } from "../../model/errors.ts";
import { writableState } from "./state.ts";

interface Place {
  descriptor: number;
  start: number;
  length: number;
}

/** A disk's last room is left to snapshots and to other programs. */
const SPARED_BYTES = 2 ** 29;

/** A server outlives its commands' shelves. */
const closing = new FinalizationRegistry<number>(closeSync);

function freeBytes(directory: string): number {
  const { bavail, bsize } = statfsSync(directory);
  return bavail * bsize;
}

export class Shelf {
  readonly #items = new Map<string, Place | Buffer>();
  #descriptor: number | undefined;
  #end = 0;

  #open(state: string): number {
    const path = join(state, `shelf-${Bun.randomUUIDv7()}`);
    const descriptor = openSync(path, "wx+", 0o600);
    closing.register(this, descriptor);
    unlinkSync(path);
    return descriptor;
  }

  #write(bytes: Buffer): Place | undefined {
    const state = writableState();
    if (state === undefined || freeBytes(state) < SPARED_BYTES) return undefined;
    const [descriptor, start, { length }] = [(this.#descriptor ??= this.#open(state)), this.#end, bytes];
    if (writeSync(descriptor, bytes, 0, length, start) < length) return undefined;
    this.#end += length;
    return { descriptor, start, length };
  }

  /** A key keeps its first bytes. */
  put(key: string, bytes: Uint8Array): void {
    if (this.#items.has(key)) return;
    const compressed = Bun.zstdCompressSync(bytes, { level: 1 });
    // The copy has none of the room that compressing took.
    this.#items.set(key, unlessRefused(() => this.#write(compressed)) ?? Buffer.from(compressed));
  }

  has(key: string): boolean {
    return this.#items.has(key);
  }

  /** When compressed; 0 for a key that it does not have. */
  sizeOf(key: string): number {
    return this.#items.get(key)?.length ?? 0;
  }

  get(key: string): Buffer | undefined {
    const item = this.#items.get(key);
    if (!item || !("descriptor" in item)) return item && Bun.zstdDecompressSync(item);
    const compressed = Buffer.allocUnsafe(item.length);
    readSync(item.descriptor, compressed, 0, item.length, item.start);
    return Bun.zstdDecompressSync(compressed);
  }
}
