/**
 * Where kerf keeps what outlives a command: snapshots, cached facts and unpacked grammars.
 *
 * Sandboxes block the user's cache directory or the temp directory, and not
 * always the same one, so kerf writes to the first that works and looks in all.
 */
import {
  accessSync,
  closeSync,
  constants,
  existsSync,
  lstatSync,
  mkdirSync,
  openSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, isAbsolute, join, resolve } from "node:path";

const uid = process.getuid?.() ?? 0;

function homeCache(): string[] {
  const { HOME } = process.env;
  return HOME ? [join(HOME, process.platform === "darwin" ? "Library/Caches" : ".cache", "kerf")] : [];
}

function defaultDirectories(): string[] {
  const { XDG_CACHE_HOME, TMPDIR } = process.env;
  const cache = XDG_CACHE_HOME && isAbsolute(XDG_CACHE_HOME) ? [join(XDG_CACHE_HOME, "kerf")] : homeCache();
  return [...cache, resolve(TMPDIR || "/tmp", `kerf-${uid}`)];
}

/** Where the same user's kerf writes when a sandbox or an MCP client gives it another environment than ours. */
function otherDirectories(): string[] {
  return [...homeCache(), ...["/tmp", "/tmp/claude", `/tmp/claude-${uid}`].map((temp) => `${temp}/kerf-${uid}`)];
}

function chosenDirectory(): string | undefined {
  return process.env.KERF_CACHE_DIR ? resolve(process.env.KERF_CACHE_DIR) : undefined;
}

/** In a shared temp directory someone else may have made the name first, so it must be ours and no link. */
function isOurs(directory: string): boolean {
  try {
    const stats = (directory.endsWith(`/kerf-${uid}`) ? lstatSync : statSync)(directory, { throwIfNoEntry: false });
    return stats !== undefined && stats.isDirectory() && (stats.uid === uid || directory === chosenDirectory());
  } catch {
    return false;
  }
}

export function canWrite(directory: string): boolean {
  try {
    const known = isOurs(directory);
    if (!known) mkdirSync(directory, { recursive: true, mode: 0o700 });
    accessSync(directory, constants.W_OK);
    return known || isOurs(directory);
  } catch {
    return false;
  }
}

/** Every place to try, best first. */
export function stateCandidates(): string[] {
  const chosen = chosenDirectory();
  return [...(chosen ? [chosen] : []), ...defaultDirectories()];
}

/** For unpacked libraries alone, which hold nothing of the user's and without which some languages cannot be parsed. */
export function lastResorts(): string[] {
  return ["/tmp", "/dev/shm"].map((temp) => `${temp}/kerf-${uid}`);
}

/** What this command has found out, since it asks again for every file that it shows. */
let found: { writable?: string; readable?: readonly string[] } = {};

/** A server's next command may find a directory gone, or no longer ours. */
export function forgetStates(): void {
  found = {};
}

/** Where to write, or `undefined` when nowhere is writable. */
export function writableState(): string | undefined {
  // Looking may make the directory, which is then one more to read.
  if (!("writable" in found)) found = { writable: stateCandidates().find(canWrite) };
  return found.writable;
}

/** Where to look things up. A usable `KERF_CACHE_DIR` is the only place. */
export function readableStates(): readonly string[] {
  if (found.readable) return found.readable;
  const chosen = chosenDirectory();
  if (chosen && canWrite(chosen)) return (found.readable = [chosen]);
  return (found.readable = [...new Set([...stateCandidates(), ...otherDirectories()])].filter(isOurs));
}

/** Owner-only, and whole or not at all for any reader. Content in parts is spared the copy that would join them. */
export function writeStateFile(path: string, content: Uint8Array | string | Uint8Array[], mode = 0o600): void {
  const draft = `${path}.${process.pid}.tmp`;
  try {
    if (!existsSync(dirname(path))) mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    const descriptor = openSync(draft, "w", mode);
    try {
      for (const part of Array.isArray(content) ? content : [content]) writeFileSync(descriptor, part);
    } finally {
      closeSync(descriptor);
    }
    renameSync(draft, path);
  } catch (error) {
    rmSync(draft, { force: true });
    throw error;
  }
}
