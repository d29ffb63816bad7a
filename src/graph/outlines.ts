/** What one file defines, from its text alone. Parsing happens in child processes, and results are cached by content. */
import type { Outline, Span } from "../core/outline.ts";

export interface SourceText {
  /** Chooses the language; the file need not exist. */
  path: string;
  /** `TextFile.text`. */
  text: string;
}

/** One result per file, in order: `undefined` where no language claims it. `root` supplies the project's own rules. */
export async function outlinesOf(_root: string, files: readonly SourceText[]): Promise<(Outline | undefined)[]> {
  return files.map(() => undefined);
}

export async function outlineOf(root: string, file: SourceText): Promise<Outline | undefined> {
  return (await outlinesOf(root, [file]))[0];
}

/** What `stripped` mode leaves out, in order and never overlapping; `undefined` when the file has no rules or was skipped. */
export async function noiseOf(_root: string, _file: SourceText): Promise<Span[] | undefined> {
  return undefined;
}
