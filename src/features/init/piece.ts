/** One thing that `init` puts into one file, with the way to take it out again. */
import { KerfError } from "../../model/errors.ts";

/** The file that a piece is working on. */
export interface PieceFile {
  /** Its path, for messages. */
  shown: string;
  /** The line ending for new lines. */
  eol: string;
  /** Records that this part was not there before, so that removal takes it and nothing of the user's. */
  made(part: string): void;
  wasMade(part: string): boolean;
  forget(part: string): void;
  /** Says what was left as it is, and why. */
  leave(reason: string): void;
}

/** A file that does not exist is the empty text. Both functions may be repeated, and `remove` undoes `add` exactly. */
export interface Piece {
  /** What it is, in a word or two. */
  what: string;
  /** Absolute. */
  path: string;
  /** Files in the order that the harness prefers them. The first that exists is used instead of `path`. */
  existing?: readonly string[];
  /** What the user must do before it takes effect. */
  advice?: string;
  add(text: string, file: PieceFile): string;
  remove(text: string, file: PieceFile): string;
}

export type Editor = Pick<Piece, "add" | "remove">;

export function brokenConfig(file: PieceFile, problem: string): KerfError {
  return new KerfError("invalid_config", `${file.shown} ${problem}`, {
    hint: "Nothing was changed. Repair that file, then repeat the command",
    details: { path: file.shown },
  });
}
