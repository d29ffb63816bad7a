/** Builds `dist/kerf` for this machine: quickly, or with `--shipped` in the way that a release is built. */
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CHECKOUT, compile, SHIPPED_MODE } from "./scripts/build/compile.ts";
import { notices } from "./scripts/build/notices.ts";

const dist = join(CHECKOUT, "dist");
const shipped = process.argv.includes("--shipped");

// The stamp tells `npm start` that the binary is the shipped build of the current sources.
rmSync(join(dist, "stamp"), { force: true });
const packages = await compile(join(dist, "kerf"), shipped ? SHIPPED_MODE : "quick");
if (shipped) writeFileSync(join(dist, "THIRD-PARTY.md"), notices(packages));
