/**
 * Keeps writers of one tree apart.
 *
 * The lock is `flock` on the root directory itself. It needs no writable place,
 * so sandboxed and unsandboxed writers share it; it leaves no file behind; and
 * the system drops it when its process dies. The root's ancestors are locked in
 * shared mode, top down, so that a root and a root inside it exclude each other.
 */
import { closeSync, openSync } from "node:fs";
import { dirname } from "node:path";
import { formatPath } from "../../model/address.ts";
import { KerfError, unlessRefused } from "../../model/errors.ts";
import { libc } from "../process/libc.ts";

const SHARED = 1;
const EXCLUSIVE = 2;
const NO_WAIT = 4;
const WAIT_SECONDS = 30;

const calls = libc({ flock: { args: ["i32", "i32"], returns: "i32" } });

type Outcome = "held" | "busy" | "unsupported";

function attempt(descriptor: number, mode: number): Outcome {
  const { flock, lastError } = calls();
  if (flock(descriptor, mode | NO_WAIT) === 0) return "held";
  return lastError() === "EAGAIN" ? "busy" : "unsupported";
}

function openDirectory(directory: string): number | undefined {
  return unlessRefused(() => openSync(directory, "r")); // Nobody with our rights can have it as a root.
}

function ancestry(directory: string): string[] {
  return dirname(directory) === directory ? [directory] : [...ancestry(dirname(directory)), directory];
}

/** Runs `action` while no other kerf writes under `root`. Where the file system has no locks, `note` says so. */
export async function withLock<T>(root: string, note: (message: string) => void, action: () => T): Promise<Awaited<T>> {
  const deadline = performance.now() + WAIT_SECONDS * 1000;
  const descriptors: number[] = [];
  try {
    let outcome: Outcome = "unsupported";
    for (const directory of ancestry(root)) {
      const descriptor = openDirectory(directory);
      outcome = "unsupported";
      if (descriptor === undefined) continue;
      descriptors.push(descriptor);
      for (
        let pause = 1;
        (outcome = attempt(descriptor, directory === root ? EXCLUSIVE : SHARED)) === "busy";
        pause++
      ) {
        if (performance.now() > deadline) {
          throw new KerfError("locked", `another process has held ${formatPath(directory)} for ${WAIT_SECONDS} s`, {
            hint: "Run the command again once that process has finished or been stopped",
          });
        }
        await Bun.sleep(Math.min(pause, 20));
      }
    }
    if (outcome === "unsupported") note("this file system has no locks, so do not run two writes at once");
    return await action();
  } finally {
    for (const descriptor of descriptors) closeSync(descriptor);
  }
}
