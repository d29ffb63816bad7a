/** Starts parser processes. It loads next to nothing, so that one can be started before all else. */
import { spawnSelf, type Child } from "../host/process/self.ts";
import { unlessRefused } from "../model/errors.ts";

/** On Linux this ends a child at once when its parent is killed. On macOS it cannot end one that spins; `Job.seconds` does. */
const ENDS_WITH_PARENT = { BUN_FEATURE_FLAG_NO_ORPHANS: "1" };
/**
 * A parser fills its heaps at once, Bun's with facts and the C library's with trees. Huge pages spare it most page faults,
 * and room spares a short job any collection.
 */
const LARGE_HEAPS = {
  MIMALLOC_ALLOW_THP: "1",
  BUN_JSC_largeHeapSize: `${2 ** 25}`,
  GLIBC_TUNABLES: `glibc.malloc.hugetlb=1:glibc.malloc.top_pad=${2 ** 22}`,
};

let ahead: Child | undefined;

/** A `distrustful` one checks the unpacked libraries. */
export function parserProcess(distrustful: boolean): Child {
  const started = ahead;
  ahead = undefined;
  if (started) return started;
  const child = spawnSelf("parser", {
    ...ENDS_WITH_PARENT,
    ...LARGE_HEAPS,
    ...(distrustful && { KERF_CHECK_LIBRARIES: "1" }),
  });
  child.process.unref();
  return child;
}

/** For a command that will most likely parse. The process gets ready while the command finds out what. */
export function startParserAhead(): void {
  ahead = unlessRefused(() => parserProcess(false));
}
