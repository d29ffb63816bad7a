/** What both forms of write input are read into. */
import { KerfError } from "../../model/errors.ts";
import type { LineRange } from "../../text/ranges.ts";

export type EditTarget =
  | { kind: "lines"; range: LineRange }
  | { kind: "symbol"; text: string }
  /** The definition at a line. */
  | { kind: "block"; line: number };

/** In a `body`, one last newline is optional, and `""` is no lines. */
export type Operation =
  | { kind: "replace" | "insert-before" | "insert-after"; target: EditTarget; body: string }
  | { kind: "prepend" | "append" | "create"; body: string }
  | { kind: "replace-text"; old: string; new: string }
  | { kind: "delete-file" }
  | { kind: "move"; destination: string };

export interface FileEdits {
  path: string;
  /** Absent for a new file. */
  tag: string | undefined;
  operations: Operation[];
}

export function invalidEdit(message: string, hint = "See the forms with: kerf write --help"): KerfError {
  return new KerfError("invalid_edit", message, { hint });
}
