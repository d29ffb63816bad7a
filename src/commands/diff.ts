/** `kerf diff`: a change by file, definition and hunk, within a budget. */
import * as v from "valibot";
import { analyse, type TestFinder } from "../features/diff/analysis.ts";
import { compare } from "../features/diff/comparison.ts";
import { fitReport } from "../features/diff/fit.ts";
import { reportText } from "../features/diff/report-text.ts";
import { reportSchema } from "../features/diff/report.ts";
import { budgetOf } from "../text/budget.ts";
import { BUDGET_FLAG, budgetInput, defineCommand, jsonText } from "./command.ts";

const findTests: TestFinder = async (graph, changed) => {
  const { reachOf } = await import("../features/deps/deps-reach.ts");
  const code = changed.filter(({ test }) => !test);
  return reachOf(graph, code, await graph.incoming(code), 1);
};

export const command = defineCommand({
  help: `Prints the changed files; the definitions added, removed, renamed, moved or changed in signature, body or formatting;
the call sites that the change left behind; the tests that reach it; then the hunks, which share the budget.
The sides are those of git diff: with no revision the unstaged changes, with REV the work tree against it.
A..B, A...B and REV^! compare commits. Paths narrow the change, and give the hunks that were left out.`,
  positionals: [
    { key: "revision", usage: "[revision]" },
    { key: "paths", usage: "[paths...]" },
  ],
  flags: {
    staged: { alias: "cached", help: "Compare the index with HEAD, or with the revision" },
    budget: BUDGET_FLAG,
  },
  examples: [
    "kerf diff --staged",
    "kerf diff HEAD  # all that is not committed",
    "kerf diff main...HEAD src/auth.ts",
    "kerf diff 'HEAD^!'  # the last commit",
  ],
  input: v.object({
    revision: v.optional(v.string()),
    paths: v.optional(v.array(v.string()), []),
    staged: v.optional(v.boolean(), false),
    budget: budgetInput,
  }),
  output: reportSchema,
  async run({ revision, paths, staged, budget }, context) {
    const comparison = await compare(context, staged, revision, paths);
    return fitReport(await analyse(comparison, findTests), budgetOf(budget), context.json ? jsonText : reportText);
  },
  render: reportText,
});
