/**
 * Readies the heap for work that takes tens of megabytes and tens of milliseconds.
 *
 * Left alone, Bun maps its heaps a small page at a time and collects after 8 MB, which is an eighth of such work.
 * Its environment variables reach only one of the heaps, and are read before any code of kerf's runs.
 */
import { collectKeepingPages } from "./heap.ts";
import { libc } from "./libc.ts";

const calls = libc({ madvise: { args: ["u64", "u64", "i32"], returns: "i32" } });

const [MADV_HUGEPAGE, MADV_COLLAPSE] = [14, 25];
/** Bun reserves about this much for each of its two heaps, and fills it from the start. */
const RESERVED_BYTES = 2 ** 30;
/** Only so much of each, since huge pages make it harder to give memory back. */
const HUGE_BYTES = 2 ** 27;
/** The part of each that has been touched by the time that kerf's code runs. */
const STARTED_BYTES = 6 * 2 ** 20;
const ROOM_BYTES = 2 ** 25;

/** Never written to, so it is given no pages. The collector counts it as in use, and allows as much again. */
const ballast: Buffer[] = [];

function adviseHeaps(): void {
  // Loaded only now, so that a collection before this has next to nothing to go through.
  const maps = process.getBuiltinModule("node:fs").readFileSync("/proc/self/maps", "latin1");
  for (const [, from, to] of maps.matchAll(/^(\w+)-(\w+) rw-p 0+ 00:00 0 *$/gm)) {
    const [start, end] = [Number(`0x${from}`), Number(`0x${to}`)];
    if (Math.round((end - start) / RESERVED_BYTES) !== 1) continue;
    calls().madvise(start, HUGE_BYTES, MADV_HUGEPAGE);
    // Where a heap has small pages already, it would go on with those. An older kernel refuses this, and no harm is done.
    calls().madvise(start, STARTED_BYTES, MADV_COLLAPSE);
  }
}

/** A sandbox may limit memory, hide `/proc` or forbid the foreign function interface. Only time is then lost. */
function ifAllowed(step: () => void): void {
  try {
    step();
  } catch {
    // The heap stays as Bun made it.
  }
}

export function useHugePages(): void {
  if (process.platform === "linux") ifAllowed(adviseHeaps);
}

export function makeHeapRoom(): void {
  ifAllowed(() => ballast.push(Buffer.allocUnsafeSlow(ROOM_BYTES)));
  collectKeepingPages();
  useHugePages();
}
