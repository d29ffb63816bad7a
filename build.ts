/** Builds `dist/kerf` for this machine. */
import { renameSync } from "node:fs";
import { join } from "node:path";
import { hostPlatform, stageAssets } from "./scripts/build/assets.ts";

const dist = join(import.meta.dir, "dist");
const draft = join(dist, `kerf.${process.pid}`);
await stageAssets(hostPlatform(), join(dist, "assets"));
const flags = ["--compile", "--bytecode", "--format=esm", "--splitting", "--minify"];
const sealed = ["--no-compile-autoload-dotenv", "--no-compile-autoload-bunfig"];
const build = Bun.spawnSync(
  [process.execPath, "build", ...flags, ...sealed, "--asset=assets", "../src/main.ts", "--outfile", draft],
  { cwd: dist, stdout: "ignore", stderr: "inherit" },
);
if (!build.success) process.exit(1);
renameSync(draft, join(dist, "kerf"));
