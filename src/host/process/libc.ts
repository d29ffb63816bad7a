/** Calls into the C library, for the few system calls that Bun does not offer. */
import { dlopen, read, type FFIFunction, type Library, type Pointer } from "bun:ffi";

export const IS_APPLE = process.platform === "darwin";

/** musl answers to glibc's name for the library too. */
const LIBRARY = IS_APPLE ? "/usr/lib/libSystem.B.dylib" : "libc.so.6";

export type Libc<Functions extends Record<string, FFIFunction>> = Library<Functions>["symbols"] & {
  /** Why the last call failed, such as `ENOENT`. Ask before making any other call. */
  lastError(): string;
};

/** The library is opened on first use, since most commands never need it. */
export function libc<const Functions extends Record<string, FFIFunction>>(functions: Functions): () => Libc<Functions> {
  let loaded: Libc<Functions> | undefined;
  const load = (): Libc<Functions> => {
    const name = IS_APPLE ? "__error" : "__errno_location";
    const { symbols } = dlopen<Functions>(LIBRARY, { ...functions, [name]: { args: [], returns: "ptr" } });
    const errno = (symbols[name] as () => Pointer | null)();
    const lastError = (): string => {
      const number = errno ? read.i32(errno) : 0;
      const { constants } = process.getBuiltinModule("node:os");
      return Object.entries(constants.errno).find(([, value]) => value === number)?.[0] ?? `E${number}`;
    };
    return { ...symbols, lastError };
  };
  return () => (loaded ??= load());
}

/** An error like those that `node:fs` throws. */
export function systemError(code: string, call: string, path: string): Error {
  return Object.assign(new Error(`${code}: ${call} '${path}'`), { code });
}
