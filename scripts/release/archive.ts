/** Packs one platform's binary with its short names, completions and licences. */
import { chmodSync, copyFileSync, mkdirSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { bin, version } from "../../package.json";
import type { Platform } from "../build/assets.ts";
import { CHECKOUT, platformName, run } from "../build/compile.ts";

export const PLATFORMS: readonly Platform[] = [
  { os: "darwin", arch: "arm64" },
  { os: "darwin", arch: "x64" },
  { os: "linux", arch: "arm64" },
  { os: "linux", arch: "x64" },
];

/** The binary acts on the name that it is called by. */
export const SHORT_NAMES: readonly string[] = Object.keys(bin).filter((name) => name !== "kerf");

const COMPLETIONS = { bash: "kerf.bash", zsh: "_kerf", fish: "kerf.fish" };

export function archiveName(platform: Platform): string {
  return `kerf-${version}-${platformName(platform)}.tar.gz`;
}

export interface Contents {
  /** A folder that holds only the executable, named `kerf`. The rest is added to it. */
  folder: string;
  notices: string;
  /** A kerf that runs on this machine, to print the completions. */
  hostBinary: string;
}

/** Writes `archive` and its `.sha256` sibling. */
export function writeArchive(archive: string, { folder, notices, hostBinary }: Contents): void {
  chmodSync(join(folder, "kerf"), 0o755);
  for (const name of SHORT_NAMES) symlinkSync("kerf", join(folder, name));
  mkdirSync(join(folder, "completions"));
  for (const [shell, file] of Object.entries(COMPLETIONS)) {
    writeFileSync(join(folder, "completions", file), run([hostBinary, "completions", shell]));
  }
  copyFileSync(join(CHECKOUT, "LICENSE"), join(folder, "LICENSE"));
  writeFileSync(join(folder, "THIRD-PARTY.md"), notices);

  const anonymous =
    process.platform === "darwin"
      ? ["--uid=0", "--gid=0", "--no-xattrs", "--no-mac-metadata"]
      : ["--owner=0", "--group=0"];
  const tar = run(["tar", "-cf", "-", "--numeric-owner", ...anonymous, ...readdirSync(folder).sort()], folder);
  const packed = Bun.gzipSync(new Uint8Array(tar), { library: "libdeflate", level: 9 });
  writeFileSync(archive, packed);
  writeFileSync(`${archive}.sha256`, `${Bun.SHA256.hash(packed, "hex")}  ${basename(archive)}\n`);
}
