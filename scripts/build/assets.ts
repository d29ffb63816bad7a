/** Gathers what the binary embeds for one platform: the parser addon, the grammars and the compiled rules. */
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

export interface Platform {
  os: "linux" | "darwin";
  arch: "x64" | "arm64";
}

export function hostPlatform(): Platform {
  const { platform: os, arch } = process;
  if ((os === "linux" || os === "darwin") && (arch === "x64" || arch === "arm64")) return { os, arch };
  throw new Error(`kerf builds on Linux and macOS, for x64 and arm64; this is ${os} ${arch}`);
}

/** Fills `directory`, which must be named `assets`. Gives the names of the packages whose native code it holds. */
export async function stageAssets(_platform: Platform, directory: string): Promise<string[]> {
  mkdirSync(directory, { recursive: true });
  writeFileSync(join(directory, "languages.json"), "{}");
  return [];
}
