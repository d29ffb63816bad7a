/**
 * Checks on real code that `kerf refs` misses nothing in silence.
 *
 *     bun scripts/check/references.ts FOLDER... [--names N] [--language NAME] [--samples N] [--drop]
 *
 * For a seeded sample of definitions, each whole-word occurrence of the name must be listed, counted as a mention, or
 * shown to mean something else. `--samples` prints so many of each kind, to read. `--drop` leaves out some of what is
 * listed, which must make the check fail.
 *
 * It asks about thousands of places, so `reconcile.ts` is compiled with kerf's rules and does that in one process.
 */
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { hostPlatform } from "../build/assets.ts";
import { compile } from "../build/compile.ts";

const work = mkdtempSync(join(tmpdir(), "kerf-references-"));
try {
  const program = join(work, "reconcile");
  await compile(program, "quick", hostPlatform(), "scripts/check/reconcile.ts");
  process.exitCode = await Bun.spawn([program, ...process.argv.slice(2)], { stdout: "inherit" }).exited;
} finally {
  rmSync(work, { recursive: true, force: true });
}
