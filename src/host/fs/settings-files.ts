/** Changes other programs' settings files, which may lie outside any root: each whole, and all of them or none. */
import { KerfError, systemCode } from "../../model/errors.ts";
import {
  checkWritable,
  missingFolders,
  needsOverwrite,
  overwriteFile,
  promoteDraft,
  readEntry,
  removeEmptyFolders,
  removeEntry,
  stageEntry,
} from "./entries.ts";

/** The root for paths that are absolute. */
export const ANYWHERE = "/";

export interface SettingsChange {
  /** Absolute, with links resolved. */
  path: string;
  /** `undefined` stands for no file. */
  before: Uint8Array | undefined;
  after: Uint8Array | undefined;
}

function put(path: string, bytes: Uint8Array | undefined): void {
  if (bytes === undefined) return removeEntry(ANYWHERE, path);
  if (needsOverwrite(ANYWHERE, path)) return overwriteFile(ANYWHERE, path, bytes);
  const draft = `${path}.${process.pid}.tmp`;
  try {
    stageEntry(ANYWHERE, { draft, path }, { ...readEntry(ANYWHERE, path), bytes, link: false });
    promoteDraft(ANYWHERE, draft, path);
  } finally {
    removeEntry(ANYWHERE, draft);
  }
}

export function changeFiles(changes: readonly SettingsChange[]): void {
  for (const { path } of changes) checkWritable(ANYWHERE, path);
  const folders = changes.flatMap(({ path }) => missingFolders(ANYWHERE, path));
  for (const [index, { path, after }] of changes.entries()) {
    try {
      put(path, after);
    } catch (error) {
      for (const done of changes.slice(0, index)) put(done.path, done.before);
      removeEmptyFolders(ANYWHERE, folders);
      if (systemCode(error) === undefined) throw error;
      throw new KerfError("io_error", `cannot write ${path} (${systemCode(error)})`, {
        hint: "Nothing was changed. Check its permissions and the free space",
        details: { path },
      });
    }
  }
}
