/** Files that hold some texts for the length of one call, for a command that takes its inputs by name. */
import { rmSync } from "node:fs";
import { join } from "node:path";
import { KerfError } from "../core/errors.ts";
import { writableState, writeStateFile } from "./state.ts";

export interface PassingFiles extends Disposable {
  /** Gives the file's absolute path. */
  hold(content: string | Uint8Array): string;
}

export function passingFiles(): PassingFiles {
  const paths: string[] = [];
  return {
    hold(content) {
      const state = writableState();
      if (state === undefined) {
        throw new KerfError("io_error", "there is nowhere to keep the input while it is checked", {
          hint: "Set KERF_CACHE_DIR to a writable directory",
        });
      }
      const path = join(state, `input.${process.pid}.${paths.length}`);
      paths.push(path);
      writeStateFile(path, content);
      return path;
    },
    [Symbol.dispose]() {
      for (const path of paths) rmSync(path, { force: true });
    },
  };
}
