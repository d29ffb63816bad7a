/** A file that `init` is changing, held as text that turns back into the same bytes in any encoding. */
import { join, relative } from "node:path";
import { writablePath } from "../../host/fs/entries.ts";
import { readProjectFile } from "../../host/fs/files.ts";
import { ANYWHERE } from "../../host/fs/settings-files.ts";
import { exists, isWithin, realLocation } from "../../host/fs/workspace.ts";
import { KerfError } from "../../model/errors.ts";
import type { Encoding } from "../../text/encodings.ts";
import { decodeBytes, decodeText } from "../../text/decoding.ts";
import type { InstallScope } from "./targets.ts";

export interface Draft {
  /** Absolute, with links resolved. */
  path: string;
  shown: string;
  before: Uint8Array | undefined;
  encoding: Encoding;
  bom: Uint8Array;
  text: string;
}

/** A user's links may lead to their dotfiles. A project's may not leave it, since anyone can have written them. */
export function realPath({ user, base }: InstallScope, path: string): string {
  return user ? realLocation(path) : join(base, writablePath(base, relative(base, path)).content);
}

function shownPath({ user, base }: InstallScope, path: string): string {
  return isWithin(base, path) ? (user ? "~/" : "") + relative(base, path) : path;
}

/** `path` has been through `realPath`. */
export function openDraft(scope: InstallScope, path: string): Draft {
  const shown = shownPath(scope, path);
  const before = exists(path) ? readProjectFile(ANYWHERE, path) : undefined;
  const bytes = before ?? Buffer.alloc(0);
  const file = decodeText(bytes);
  if (!file)
    throw new KerfError("invalid_encoding", `${shown} is not text`, { hint: "Nothing was changed. Save it as UTF-8" });
  const { bomBytes } = file;
  // Only ASCII is inserted, so a legacy encoding is held as a character a byte, which loses nothing.
  const encoding = file.detection ? "latin-1" : file.encoding;
  return {
    path,
    shown,
    before,
    encoding,
    bom: bytes.subarray(0, bomBytes),
    text: decodeBytes(bytes.subarray(bomBytes), encoding),
  };
}

export function draftBytes({ encoding, bom, text }: Draft): Uint8Array {
  const body = Buffer.from(text, encoding === "utf-8" ? "utf8" : encoding === "latin-1" ? "latin1" : "utf16le");
  return Buffer.concat([bom, encoding === "utf-16be" ? body.swap16() : body]);
}
