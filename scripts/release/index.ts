/** The files that point at a release's archives: the checksum list, the installer and the formula. */
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Platform } from "../build/assets.ts";
import { CHECKOUT } from "../build/compile.ts";
import { archiveName, PLATFORMS } from "./archive.ts";
import { formula } from "./formula.ts";

/** Where the files in `out` will be served from. With no setting they point at `out` itself, which works locally. */
export function releaseUrl(out: string, setting: string | undefined): string {
  if (setting && !/^(https?|file):\/\/[^\s?#]+$/.test(setting)) {
    throw new Error(`KERF_RELEASE_URL must be the https://, http:// or file:// address of a folder, not "${setting}"`);
  }
  return (setting || pathToFileURL(out).href).replace(/\/+$/, "");
}

/** Covers the archives that are in `out`; the formula needs all four. Gives the names of the files written. */
export function writeIndex(out: string, url: string): string[] {
  const present = PLATFORMS.filter((platform) => existsSync(join(out, archiveName(platform))));
  if (present.length === 0) throw new Error(`${out} holds no archive of this version; run: npm run release`);
  const sums = new Map<Platform, string>(
    present.map((platform) => [platform, Bun.SHA256.hash(readFileSync(join(out, archiveName(platform))), "hex")]),
  );
  const installer = readFileSync(join(CHECKOUT, "install.sh"), "utf8");
  const files: Record<string, string> = {
    SHA256SUMS: present.map((platform) => `${sums.get(platform)}  ${archiveName(platform)}\n`).join(""),
    "install.sh": installer.replace(/^published_at=''$/m, () => `published_at='${url.replaceAll("'", "%27")}'`),
  };
  if (present.length === PLATFORMS.length) files["kerf.rb"] = formula(url, (platform) => sums.get(platform) ?? "");
  for (const [name, text] of Object.entries(files)) {
    writeFileSync(join(out, name), text, { mode: name.endsWith(".sh") ? 0o755 : 0o644 });
  }
  return Object.keys(files);
}
