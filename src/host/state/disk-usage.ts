/** How much a folder holds. */
import { lstatSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { systemCode } from "../../model/errors.ts";

/** The bytes of its files, without following links. What cannot be read, or has just gone, counts as nothing. */
export function bytesUnder(path: string): number {
  try {
    const stats = lstatSync(path);
    return stats.isDirectory()
      ? readdirSync(path).reduce((sum, name) => sum + bytesUnder(join(path, name)), 0)
      : stats.size;
  } catch (error) {
    if (systemCode(error) === undefined) throw error;
    return 0;
  }
}
