/** `kerf diff`: a change by file, definition and hunk, within a budget. */
import { analyse } from "../features/diff/analysis.ts";
import { compare } from "../features/diff/comparison.ts";
import { fitReport } from "../features/diff/fit.ts";
import { reportText } from "../features/diff/report-text.ts";
import { reportSchema } from "../features/diff/report.ts";
import { budgetOf, printerOf } from "../text/budget.ts";
import { BUDGET, OPTIONAL_TEXT, positional, TEXTS, toggle } from "./arguments.ts";
import { defineCommand } from "./command.ts";

export const command = defineCommand({
  help: `Prints the changed files; the definitions added, removed, renamed, moved or changed in signature, body or formatting;
the call sites that the change left behind; the tests that reach it; then the hunks, which share the budget.
The sides are those of git diff: with no revision the unstaged changes, with REV the work tree against it.
A..B, A...B and REV^! compare commits. Paths narrow the change, and give the hunks that were left out.`,
  arguments: {
    revision: positional("[revision]", OPTIONAL_TEXT),
    paths: positional("[paths...]", TEXTS),
    staged: toggle("Compare the index with HEAD, or with the revision", { alias: "cached" }),
    budget: BUDGET,
  },
  examples: [
    "kerf diff --staged",
    "kerf diff HEAD  # all that is not committed",
    "kerf diff main...HEAD src/auth.ts",
    "kerf diff 'HEAD^!'  # the last commit",
  ],
  output: reportSchema,
  async run({ revision, paths, staged, budget }, context) {
    const comparison = await compare(context, staged, revision, paths);
    return fitReport(
      await analyse(comparison, { findTests: true }),
      budgetOf(budget),
      printerOf(context.json, reportText),
    );
  },
  render: reportText,
});
