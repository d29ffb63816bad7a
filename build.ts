/** Builds `dist/kerf` for this machine: quickly, or with `--shipped` in the way that a release is built. */
import { rmSync } from "node:fs";
import { join } from "node:path";
import { CHECKOUT, compile, SHIPPED_MODE } from "./scripts/build/compile.ts";

// The stamp tells `npm start` that the binary is the shipped build of the current sources.
rmSync(join(CHECKOUT, "dist/stamp"), { force: true });
await compile(join(CHECKOUT, "dist/kerf"), process.argv.includes("--shipped") ? SHIPPED_MODE : "quick");
