/**
 * Reads this process's native memory, for copying out of the parser addon.
 *
 * Reading a wrong address ends the process. So an address in doubt is first given to
 * the kernel, as the source of a write to a pipe, which fails where a read would crash.
 */
import { CString, read, toArrayBuffer, type Pointer } from "bun:ffi";
import { libc } from "./libc.ts";

const calls = libc({
  malloc: { args: ["usize"], returns: "ptr" },
  free: { args: ["ptr"], returns: "void" },
  pipe: { args: ["buffer"], returns: "i32" },
  read: { args: ["i32", "buffer", "usize"], returns: "i32" },
  write: { args: ["i32", "ptr", "usize"], returns: "i32" },
});

/** The smallest that any supported system has. */
const PAGE_BYTES = 4096;
/** Processes have at most 48 bits of address, so there are this many blocks of 4 GB. */
const BLOCKS = 2 ** 16;
const BLOCK_BYTES = 2 ** 32;

let pipe: { readEnd: number; writeEnd: number } | undefined;
const drained = new Uint8Array(1);

function openPipe(): NonNullable<typeof pipe> {
  const ends = new Int32Array(2);
  if (calls().pipe(ends) !== 0) throw new Error("no pipe can be opened to test addresses with");
  return { readEnd: ends[0] as number, writeEnd: ends[1] as number };
}

function isReadable(address: number): boolean {
  if (!(address >= PAGE_BYTES && address < BLOCKS * BLOCK_BYTES)) return false;
  pipe ??= openPipe();
  return calls().write(pipe.writeEnd, address as Pointer, 1) === 1 && calls().read(pipe.readEnd, drained, 1) === 1;
}

/** The blocks in which `completeAddress` has found something. */
const knownBlocks = new Set<number>();

/** Every block, the likeliest first: those that have served before, then outwards from where `malloc` is at work. */
function* blocks(bytes: number): Generator<number> {
  yield* knownBlocks;
  const fresh = calls().malloc(bytes);
  calls().free(fresh);
  const nearest = Math.floor(Number(fresh) / BLOCK_BYTES);
  for (let step = 0; step < BLOCKS; step++) yield (nearest + (step % 2 ? -(step + 1) / 2 : step / 2)) & (BLOCKS - 1);
}

/** Finds an allocation of `bytes` from the low 32 bits of its address. `isIt` is asked only about readable addresses. */
export function completeAddress(low: number, bytes: number, isIt: (address: number) => boolean): number | undefined {
  for (const block of blocks(bytes)) {
    const address = block * BLOCK_BYTES + low;
    if (!isReadable(address) || !isIt(address)) continue;
    knownBlocks.add(block);
    return address;
  }
  return undefined;
}

/** Throws where a plain read would crash. It remembers readable pages, so it must not outlive what it reads. */
export class CheckedMemory {
  readonly #pages = new Set<number>();

  has(address: number, bytes: number): boolean {
    if (!Number.isSafeInteger(address)) return false;
    for (let page = Math.floor(address / PAGE_BYTES); page * PAGE_BYTES < address + bytes; page++) {
      if (!this.#pages.has(page) && !isReadable(page * PAGE_BYTES)) return false;
      this.#pages.add(page);
    }
    return true;
  }

  check(address: number, bytes: number): Pointer {
    if (!this.has(address, bytes)) throw new Error("an address cannot be read");
    return address as Pointer;
  }

  u8(address: number): number {
    return read.u8(this.check(address, 1));
  }

  u16(address: number): number {
    return read.u16(this.check(address, 2));
  }

  u32(address: number): number {
    return read.u32(this.check(address, 4));
  }

  pointer(address: number): number {
    return read.ptr(this.check(address, 8));
  }

  cString(address: number): string {
    if (address === 0) return "";
    for (let page = address; ; page += PAGE_BYTES - (page % PAGE_BYTES)) {
      const rest = toArrayBuffer(this.check(page, 1), 0, PAGE_BYTES - (page % PAGE_BYTES));
      if (new Uint8Array(rest).includes(0)) return new CString(address as Pointer).toString();
    }
  }
}

/** An unchecked view. Making one touches nothing, so it may reach over pages that are not mapped. */
export function wordsAt(address: number, bytes: number): Int32Array {
  return new Int32Array(toArrayBuffer(address as Pointer, 0, bytes));
}
