/** Makes files, and the names in folders, last through a power cut. */
import { closeSync, fstatSync, fsyncSync, openSync } from "node:fs";
import { systemCode } from "../../model/errors.ts";
import { IS_APPLE, libc } from "../process/libc.ts";

const F_FULLFSYNC = 51;
/** A folder that is gone or may not be listed, and a file system that has no such flush. */
const NOTHING_TO_FLUSH = ["ENOENT", "EACCES", "EINVAL", "ENOTSUP", "ENOSYS"];

const calls = libc({ fcntl: { args: ["i32", "i32"], returns: "i32" } });

function withOpen(path: string, action: (descriptor: number) => void): void {
  try {
    const descriptor = openSync(path, "r");
    try {
      action(descriptor);
    } finally {
      closeSync(descriptor);
    }
  } catch (error) {
    if (!NOTHING_TO_FLUSH.includes(systemCode(error) ?? "")) throw error;
  }
}

/**
 * On macOS `fsync` only hands data to the drive. `F_FULLFSYNC` then empties the drive's cache, of every earlier `fsync`
 * too. It is slow, so each device gets one; network file systems refuse it, and there `fsync` is all that there is.
 */
export function flush(absolutePaths: readonly string[]): void {
  const devices = new Map<number, string>();
  for (const path of new Set(absolutePaths)) {
    withOpen(path, (descriptor) => {
      devices.set(fstatSync(descriptor).dev, path);
      fsyncSync(descriptor);
    });
  }
  if (IS_APPLE) for (const path of devices.values()) withOpen(path, (open) => calls().fcntl(open, F_FULLFSYNC));
}
