/** Reads this process's native memory, for copying out of the parser addon. A wrong address ends the process. */
import { CString, read, toArrayBuffer, type Pointer } from "bun:ffi";

type Reader = (address: number) => number;

export const u8 = read.u8 as Reader;
export const u16 = read.u16 as Reader;
export const u32 = read.u32 as Reader;
export const pointer = read.ptr as Reader;

export function cString(address: number): string {
  return address === 0 ? "" : new CString(address as Pointer).toString();
}

/** A view of native memory. Making one touches nothing, so it may reach over pages that are not mapped. */
export function wordsAt(address: number, bytes: number): Int32Array {
  return new Int32Array(toArrayBuffer(address as Pointer, 0, bytes));
}
