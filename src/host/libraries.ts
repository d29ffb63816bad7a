/**
 * Puts the embedded addon and grammars where the system's loader can open them.
 *
 * Each is unpacked on first use, under a name made from its content. A loader
 * given a damaged or unmappable library kills the process, so a copy is checked
 * before use, and with no usable directory it lives in memory instead.
 */
import { readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { KerfError, systemCode } from "../core/errors.ts";
import { readAsset } from "./assets.ts";
import { writeAll } from "./output.ts";
import { canWrite, stateCandidates, writeStateFile } from "./state.ts";

export interface LibraryIndex {
  [name: string]: { hash: string; size: number };
}

export const ADDON = "ast-grep";
const KEEP_OTHER_VERSIONS_MS = 30 * 24 * 3600 * 1000;

let index: LibraryIndex | undefined;
/** Directories from which the addon would not load, as on a `noexec` mount. */
const refused = new Set<string>();
/** After a child has died, a copy of the right size is no longer taken on trust. */
const distrustful = process.env.KERF_CHECK_LIBRARIES === "1";

function unpack(name: string): Uint8Array {
  return Bun.zstdDecompressSync(readAsset(`lib/${name}.zst`));
}

function removeOldVersions(directory: string, name: string): void {
  for (const other of readdirSync(directory).filter((file) => file.startsWith(`${name}.`))) {
    const modified = statSync(join(directory, other), { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
    if (Date.now() - modified > KEEP_OTHER_VERSIONS_MS) rmSync(join(directory, other), { force: true });
  }
}

function copyIn(state: string, name: string): string | undefined {
  index ??= JSON.parse(readAsset("lib/index.json").toString()) as LibraryIndex;
  const { hash, size } = index[name] ?? {};
  const path = join(state, "lib", `${name}.${hash}.${name === ADDON ? "node" : "so"}`);
  try {
    const whole = statSync(path, { throwIfNoEntry: false })?.size === size;
    if (whole && !(distrustful && !readFileSync(path).equals(unpack(name)))) return path;
    writeStateFile(path, unpack(name), 0o700);
    removeOldVersions(dirname(path), name);
    return path;
  } catch (error) {
    if (systemCode(error) === undefined) throw error;
    return undefined; // Full or read-only; the next place may do.
  }
}

function copyInMemory(name: string): string {
  if (process.platform === "linux") {
    const { dlopen } = require("bun:ffi") as typeof import("bun:ffi");
    const { symbols } = dlopen("libc.so.6", { memfd_create: { args: ["buffer", "u32"], returns: "i32" } });
    const descriptor = symbols.memfd_create(Buffer.from(`${name}\0`), 0);
    if (descriptor >= 0 && writeAll(descriptor, unpack(name))) return `/proc/self/fd/${descriptor}`;
  }
  throw new KerfError("io_error", "there is nowhere to unpack the parser that allows both writing and running", {
    hint: "Set KERF_CACHE_DIR to such a directory; line ranges can be read without one",
  });
}

export function unpackedLibrary(name: string): string {
  for (const state of stateCandidates()) {
    const path = !refused.has(state) && canWrite(state) && copyIn(state, name);
    if (path) return path;
  }
  return copyInMemory(name);
}

export function loadAddon(): unknown {
  for (;;) {
    const path = unpackedLibrary(ADDON);
    const state = stateCandidates().find((candidate) => path.startsWith(join(candidate, "lib")));
    try {
      const addon = { exports: {} };
      process.dlopen(addon, path);
      return addon.exports;
    } catch (error) {
      const cause = error instanceof Error ? error.message : "";
      if (!state)
        throw new KerfError("io_error", `the parser does not load here: ${cause}`, { hint: "See: kerf doctor" });
      refused.add(state);
    }
  }
}
