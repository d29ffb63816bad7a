/** What both forms of write input are read into. */
import { KerfError } from "../../model/errors.ts";
import type { LineRange } from "../../text/ranges.ts";

export type EditTarget =
  | { kind: "lines"; range: LineRange }
  | { kind: "symbol"; text: string }
  /** The definition at a line. */
  | { kind: "block"; line: number };

export interface ReplaceAll {
  kind: "replace-all";
  old: string;
  new: string;
  /** Only whole words. */
  word: boolean;
  within?: EditTarget;
}

/** In a `body`, one last newline is optional, and `""` is no lines. */
export type Operation =
  | { kind: "replace" | "insert-before" | "insert-after"; target: EditTarget; body: string }
  | { kind: "prepend" | "append" | "create"; body: string }
  | { kind: "replace-text"; old: string; new: string }
  | ReplaceAll
  | { kind: "delete-file" }
  | { kind: "move"; destination: string };

export interface FileEdits {
  path: string;
  /** Absent for a new file. */
  tag: string | undefined;
  operations: Operation[];
}

export interface RewriteRequest {
  kind: "rewrite";
  pattern: string;
  replacement: string;
  paths: string[];
}

export interface RenameRequest {
  kind: "rename";
  address: string;
  name: string;
  /** Places of the possible uses to rename too, or `all`. */
  also: string[];
  sureOnly: boolean;
  /** Also in comments and docs. */
  text: boolean;
}

export interface MoveRequest {
  kind: "move";
  /** Files and folders, or definitions of one file. */
  sources: string[];
  destination: string;
}

/** `path` is a file, a folder or a glob. */
export type ReplaceAllRequest = ReplaceAll & { path: string };

/** A change that needs no tag, as it is worked out from the files as they are. */
export type RefactorRequest = RenameRequest | MoveRequest | RewriteRequest | ReplaceAllRequest;

export interface WriteInput {
  files: FileEdits[];
  refactorings: RefactorRequest[];
}

export function invalidEdit(message: string, hint = "See the forms with: kerf write --help"): KerfError {
  return new KerfError("invalid_edit", message, { hint });
}
