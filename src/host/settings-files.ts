/** Changes other programs' settings files: each whole or not at all, and all of them or none. */
import {
  accessSync,
  chmodSync,
  chownSync,
  constants,
  mkdirSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname } from "node:path";
import { KerfError, systemCode } from "../core/errors.ts";
import { exists } from "./workspace.ts";

export interface FileChange {
  /** Absolute, with links resolved. */
  path: string;
  /** `undefined` stands for no file. */
  before: Uint8Array | undefined;
  after: Uint8Array | undefined;
}

/** The folders that a file here would need, innermost first. */
export function missingFolders(path: string): string[] {
  return exists(dirname(path)) ? [] : [dirname(path), ...missingFolders(dirname(path))];
}

/** Leaves a folder that still holds something. */
export function removeIfEmpty(folder: string): void {
  try {
    rmdirSync(folder);
  } catch (error) {
    if (systemCode(error) === undefined) throw error;
  }
}

function put(path: string, content: Uint8Array | undefined): void {
  if (content === undefined) return rmSync(path, { force: true });
  mkdirSync(dirname(path), { recursive: true });
  const old = statSync(path, { throwIfNoEntry: false });
  if (old) accessSync(path, constants.W_OK);
  // A rename would part hard links.
  if (old && old.nlink > 1) return writeFileSync(path, content);
  const draft = `${path}.${process.pid}.tmp`;
  try {
    writeFileSync(draft, content, { mode: old ? 0o600 : 0o666, flag: "wx" });
    if (old && old.uid !== process.getuid?.()) chownSync(draft, old.uid, old.gid);
    if (old) chmodSync(draft, old.mode);
    renameSync(draft, path);
  } catch (error) {
    rmSync(draft, { force: true });
    throw error;
  }
}

export function changeFiles(changes: readonly FileChange[]): void {
  const folders = changes.flatMap(({ path }) => missingFolders(path));
  for (const [index, { path, after }] of changes.entries()) {
    try {
      put(path, after);
    } catch (error) {
      for (const done of changes.slice(0, index)) put(done.path, done.before);
      for (const folder of folders.toSorted().toReversed()) removeIfEmpty(folder);
      if (systemCode(error) === undefined) throw error;
      throw new KerfError("io_error", `cannot write ${path} (${systemCode(error)})`, {
        hint: "Nothing was changed. Check its permissions and the free space; a sandbox may protect this file",
        details: { path },
      });
    }
  }
}
