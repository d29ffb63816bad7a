/** Files that the build embeds in the binary: compiled rules, grammars, the parser addon and harness files. */
import { readFileSync } from "node:fs";
import { join } from "node:path";

export function readAsset(name: string): Buffer {
  return readFileSync(join(import.meta.dir, "assets", name));
}
