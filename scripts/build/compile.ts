/** Compiles kerf into one executable. Every binary, for tests or for release, is made here. */
import { mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { hostPlatform, stageAssets, type Platform } from "./assets.ts";
import { recordLayout } from "./layout.ts";

export const CHECKOUT = join(import.meta.dir, "../..");

const MODES = {
  /** All of Bun's runtime: the fastest to build and the largest. */
  quick: ["--bytecode"],
  /** Without the APIs that kerf never calls. kerf's output does not depend on a locale. */
  trimmed: ["--bytecode", "--trim-locales=en"],
  /**
   * Machine code, which Bun can make only for the platform that it runs on. In the other modes every module lies at the
   * root of the embedded files, beside the assets; the definition keeps that true here.
   */
  aot: ["--aot", "--no-compile-function-source", "--trim-locales=en", '--define=import.meta.dir="/$bunfs/root"'],
};
export type Mode = keyof typeof MODES;

/** For `npm start`, `npm test`, the npm package and releases. For another platform, `aot` falls back on `trimmed`. */
export const SHIPPED_MODE: Mode = "aot";

/** Left to itself, a compiled binary loads `.env` and runs `bunfig.toml` preloads from the project that it is in. */
const SEALED = ["--no-compile-autoload-dotenv", "--no-compile-autoload-bunfig"];

export function platformName({ os, arch }: Platform): string {
  return `${os}-${arch}`;
}

export function isHost(platform: Platform): boolean {
  return platformName(platform) === platformName(hostPlatform());
}

/** Gives the command's standard output; what it says on standard error is shown only if it fails. */
export function run(command: string[], cwd = CHECKOUT): Buffer {
  const done = Bun.spawnSync(command, { cwd, stdin: "ignore", stderr: "pipe" });
  if (done.success) return done.stdout;
  process.stderr.write(done.stderr);
  throw new Error(`${command.slice(0, 2).join(" ")} ended with ${done.signalCode ?? done.exitCode}`);
}

function targetFlags(platform: Platform): string[] {
  if (isHost(platform)) return [];
  const name = platformName(platform);
  const runtime = run(["sh", "scripts/build/fetch-bun.sh", name]).toString().trim();
  return [`--target=bun-${name}`, `--compile-executable-path=${runtime}`];
}

/** The folders of the npm packages that the bundler took code from. */
function bundledPackages(metafile: string): string[] {
  const { inputs }: Bun.BuildMetafile = JSON.parse(readFileSync(metafile, "utf8"));
  return Object.keys(inputs).flatMap((input) => {
    const folder = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input)?.[0];
    return folder ? [resolve(dirname(metafile), folder)] : [];
  });
}

/** Replaces `outfile` in one step, so a running kerf is not disturbed. Gives the folders of the packages inside it. */
export async function compile(
  outfile: string,
  mode: Mode,
  platform = hostPlatform(),
  entry = "src/main.ts",
): Promise<string[]> {
  mkdirSync(dirname(outfile), { recursive: true });
  const work = mkdtempSync(`${outfile}.`);
  try {
    const native = await stageAssets(platform, join(work, "assets"));
    const possible = mode === "aot" && !isHost(platform) ? "trimmed" : mode;
    const flags = ["--compile", "--format=esm", "--splitting", "--minify", ...MODES[possible], ...SEALED];
    const files = ["--asset=assets", "--metafile=meta.json", "--outfile=kerf", join(CHECKOUT, entry)];
    const build = (...more: string[]): void => {
      run([process.execPath, "build", ...flags, ...more, ...targetFlags(platform), ...files], work);
      if (platform.os !== "darwin" || process.platform !== "darwin") return;
      // Bun's own signature has been wrong in several versions, and macOS kills a binary with a wrong one.
      run(["codesign", "--force", "--sign", "-", "kerf"], work);
      run(["codesign", "--verify", "--strict", "kerf"], work);
    };
    if (possible === "aot") {
      build("--aot-record-order");
      const records = recordLayout(join(work, "kerf"), join(work, "layout"));
      // Bun would split a whole path at any comma.
      build(...records.map((file) => `--aot-order=${relative(work, file)}`));
    } else build();
    // Bun writes it in scraps. Written in one go, Linux caches it in large pages, and it starts a sixth sooner.
    writeFileSync(join(work, "whole"), readFileSync(join(work, "kerf")), { mode: 0o755 });
    renameSync(join(work, "whole"), outfile);
    const embedded = native.map((name) => join(CHECKOUT, "node_modules", name));
    return [...new Set([...embedded, ...bundledPackages(join(work, "meta.json"))])].sort();
  } finally {
    rmSync(work, { recursive: true, force: true });
  }
}
