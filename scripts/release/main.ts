/** `npm run release`: builds the archives and the files that point at them. It publishes nothing. */
import { mkdirSync, mkdtempSync, rmSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import type { Platform } from "../build/assets.ts";
import { CHECKOUT, compile, isHost, platformName, run, SHIPPED_MODE } from "../build/compile.ts";
import { notices } from "../build/notices.ts";
import { archiveName, PLATFORMS, writeArchive } from "./archive.ts";
import { grammarNotices } from "./grammar-notices.ts";
import { releaseUrl, writeIndex } from "./index.ts";

const USAGE = `npm run release -- [--out DIR] [--index-only] [${PLATFORMS.map(platformName).join("|")}]...`;

function platformNamed(name: string): Platform {
  const platform = PLATFORMS.find((known) => platformName(known) === name);
  if (!platform) throw new Error(`"${name}" is not a platform. Usage: ${USAGE}`);
  return platform;
}

/** An ordinary install brings only this machine's parser addon. */
function installAddons(): void {
  const targets = new Set(PLATFORMS.flatMap(({ os, arch }) => [`--os=${os}`, `--cpu=${arch}`]));
  run([process.execPath, "install", "--frozen-lockfile", "--ignore-scripts", "--silent", ...targets]);
}

async function buildArchive(platform: Platform, out: string): Promise<void> {
  const archive = join(out, archiveName(platform));
  const folder = mkdtempSync(`${archive}.`);
  try {
    const packages = await compile(join(folder, "kerf"), SHIPPED_MODE, platform);
    const text = `${notices(packages)}\n${grammarNotices(packages)}`;
    writeArchive(archive, { folder, notices: text, hostBinary: join(CHECKOUT, "dist/kerf") });
    const megabytes = (path: string): string => `${(statSync(path).size / 1e6).toFixed(1)} MB`;
    console.log(`${archiveName(platform)}  ${megabytes(archive)} (${megabytes(join(folder, "kerf"))} unpacked)`);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

async function release(): Promise<void> {
  const { values, positionals } = parseArgs({
    options: { out: { type: "string" }, "index-only": { type: "boolean" } },
    allowPositionals: true,
  });
  const out = values.out ? resolve(process.env.INIT_CWD ?? ".", values.out) : join(CHECKOUT, "dist/release");
  const url = releaseUrl(out, process.env.KERF_RELEASE_URL);
  const platforms = positionals.length > 0 ? positionals.map(platformNamed) : PLATFORMS;
  mkdirSync(out, { recursive: true });
  if (!values["index-only"]) {
    if (!platforms.every(isHost)) installAddons();
    for (const platform of platforms) await buildArchive(platform, out);
  }
  console.log(`${writeIndex(out, url).join(", ")} in ${out}, to be served from ${url}`);
}

try {
  await release();
} catch (error) {
  console.error(`release: ${error instanceof Error ? error.message : error}`);
  process.exit(2);
}
