/**
 * Puts the embedded addon and grammars where the system's loader can open them.
 *
 * Each is unpacked on first use, under a name made from its content. A loader
 * given a damaged or unmappable library kills the process, so a copy is checked
 * before use, and with no usable directory the addon lives in memory instead.
 */
import { readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { KerfError, unlessRefused } from "../../model/errors.ts";
import { libc } from "../process/libc.ts";
import { writeAll } from "../process/output.ts";
import { readAsset } from "./assets.ts";
import { canWrite, lastResorts, readableStates, stateCandidates, writableState, writeStateFile } from "./state.ts";

export interface LibraryIndex {
  [name: string]: { hash: string; size: number };
}

export const ADDON = "ast-grep";
const KEEP_OTHER_VERSIONS_MS = 30 * 24 * 3600 * 1000;

const calls = libc({ memfd_create: { args: ["buffer", "u32"], returns: "i32" } });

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

function pathIn(state: string, name: string): string {
  index ??= JSON.parse(readAsset("lib/index.json").toString()) as LibraryIndex;
  return join(state, "lib", `${name}.${index[name]?.hash}.${name === ADDON ? "node" : "so"}`);
}

function holds(state: string, name: string): boolean {
  const path = pathIn(state, name);
  if (statSync(path, { throwIfNoEntry: false })?.size !== index?.[name]?.size) return false;
  return !distrustful || readFileSync(path).equals(unpack(name));
}

function put(state: string, name: string): boolean {
  const path = pathIn(state, name);
  writeStateFile(path, unpack(name), 0o700);
  removeOldVersions(dirname(path), name);
  return true;
}

/** A copy that is already there serves even where nothing may be written, as in a read-only sandbox. */
function stateWith(name: string): string | undefined {
  const [readable, own, last] = [readableStates(), stateCandidates(), lastResorts()];
  const serves = (state: string): boolean => {
    if (readable.includes(state) && holds(state, name)) return true;
    return [...own, ...last].includes(state) && canWrite(state) && (holds(state, name) || put(state, name));
  };
  // Where one place is full, read-only or unreadable, the next may do.
  return [...own, ...readable, ...last].find((state) => !refused.has(state) && unlessRefused(() => serves(state)));
}

/** Whether it is where it would be put. */
export function isUnpacked(name: string): boolean {
  const state = writableState();
  return state !== undefined && holds(state, name);
}

function nowhereToUnpack(): KerfError {
  return new KerfError("io_error", "there is nowhere to unpack the parser that allows both writing and running", {
    hint: "Set KERF_CACHE_DIR to such a directory, or run kerf doctor once outside the sandbox; line ranges can be read without one",
  });
}

function addonInMemory(): string {
  if (process.platform !== "linux") throw nowhereToUnpack();
  const descriptor = calls().memfd_create(Buffer.from(`${ADDON}\0`), 0);
  if (descriptor < 0 || !writeAll(descriptor, unpack(ADDON))) throw nowhereToUnpack();
  return `/proc/self/fd/${descriptor}`;
}

/** ast-grep resolves a grammar's path before opening it, so a grammar needs a real file. */
export function unpackedLibrary(name: string): string {
  const state = stateWith(name);
  if (state === undefined) throw nowhereToUnpack();
  return pathIn(state, name);
}

export function loadAddon(): unknown {
  for (;;) {
    const state = stateWith(ADDON);
    const path = state === undefined ? addonInMemory() : pathIn(state, ADDON);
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
