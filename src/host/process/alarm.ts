/** A time limit that the kernel keeps, so that it holds inside native code and needs neither an event loop nor a parent. */
import { libc } from "./libc.ts";

const calls = libc({ alarm: { args: ["u32"], returns: "u32" } });
/** macOS refuses more than 100 million. */
const MAX_SECONDS = 2 ** 26;

/** Ends this process after so many seconds. 0 takes that back. */
export function exitAfter(seconds: number): void {
  calls().alarm(Math.min(Math.ceil(seconds), MAX_SECONDS));
}
