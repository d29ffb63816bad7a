/** Whole syntax trees, from the parser processes. Nothing is cached. */
import { restoredTree, type StoredTree } from "../extract/syntax/stored-tree.ts";
import type { SyntaxTree } from "../extract/syntax/syntax.ts";
import { withProgress } from "../host/process/progress.ts";
import { MAX_PARSED_CHARACTERS, type ParseInput } from "./analyser.ts";
import { runTasks, type Task } from "./pool.ts";

/** One result per subject, in order: its tree, or a phrase that says why it has none. */
export async function treesOf(subjects: readonly ParseInput[]): Promise<(SyntaxTree | { skipped: string })[]> {
  const results: (SyntaxTree | { skipped: string })[] = subjects.map(() => ({ skipped: "it is too large to parse" }));
  await withProgress("parsing", subjects.length, (step) => {
    const tasks = subjects.map(({ language, text }, index): Task => ({
      language,
      text,
      level: "tree",
      done(answer) {
        results[index] = "skipped" in answer ? answer : restoredTree(JSON.parse(answer.toString()) as StoredTree, text);
        step();
      },
    }));
    return runTasks(
      tasks.filter(({ text }) => text.length <= MAX_PARSED_CHARACTERS),
      [],
    );
  });
  return results;
}
