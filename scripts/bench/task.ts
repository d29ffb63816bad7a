/**
 * A task of the benchmark, and the shell commands with which kerf, or rg and sed, do it.
 *
 * A step uses only what the task says and what earlier steps printed. So `sed` takes a round window from a line that
 * `rg` found, never a function's exact end. Where the task has a word to search for, both sides search for that word.
 */

export interface Task {
  title: string;
  /** All that the user knows, where that is more than the title. */
  told?: string;
  /** A corpus, or a project's commit: the task runs on its parent, or with `review` on the commit itself. */
  on: { corpus: string } | { project: string; commit: string; review?: true };
  /** What the output must hold. For an edit, these are the lines that have to be read first. */
  shown: string[];
  /** What `git diff` must hold afterwards. */
  changed?: string[];
  /** What no file may hold afterwards. */
  gone?: string[];
  /** One string for each call. `TAG(a.ts)` is `[a.ts#TAG]`, with the last tag printed for the file whose path ends so. */
  kerf: string[];
  shell: string[];
}

/** A call of `kerf write` with these lines as its input. */
export function write(...lines: string[]): string {
  return ["kerf write <<'END'", ...lines, "END"].join("\n");
}
