/** `kerf diff`: a change by file, definition and hunk, within a budget. */
import * as v from "valibot";
import { analyse } from "../features/diff/analysis.ts";
import { compare } from "../features/diff/comparison.ts";
import { fitReport } from "../features/diff/fit.ts";
import { listedSites, reportText } from "../features/diff/report-text.ts";
import { reportSchema } from "../features/diff/report.ts";
import { formatPath } from "../model/address.ts";
import { budgetOf, printerOf } from "../text/budget.ts";
import { shellQuote } from "../text/shell.ts";
import { BUDGET, option, OPTIONAL_TEXT, positional, TEXTS, toggle, wholeNumber } from "./arguments.ts";
import { defineCommand } from "./command.ts";

export const command = defineCommand({
  help: `Prints each changed file with the definitions that were added, removed, renamed, moved or changed, and its hunks;
then the call sites that the change left behind, and the tests that reach it. Imports and snapshots get the budget last.
The sides are those of git diff: with no revision the unstaged changes, with REV the work tree against it.
A..B, A...B and REV^! compare commits. Untracked files count as added. A path, a glob, !GLOB or an address narrows the change.`,
  arguments: {
    revision: positional("[revision]", OPTIONAL_TEXT),
    paths: positional("[paths...]", TEXTS),
    staged: toggle("Compare the index with HEAD, or with the revision", { alias: "cached" }),
    stat: toggle("Leave out the hunks and the tests"),
    page: option("N", "Show what the pages before this one left out", v.optional(wholeNumber(1), 1)),
    budget: BUDGET,
  },
  examples: [
    "kerf diff --staged",
    "kerf diff HEAD  # all that is not committed",
    "kerf diff main...HEAD '!*.test.ts'",
    "kerf diff main src/auth.ts#Auth.verify",
    "kerf diff 'HEAD^!' --stat  # the last commit",
  ],
  output: reportSchema,
  async run({ revision, paths, staged, stat, page, budget }, context) {
    const comparison = await compare(context, staged, revision, paths);
    const typed = comparison.paths.map((path) => shellQuote(path.startsWith("-") ? `./${path}` : formatPath(path)));
    const flags = [stat && "--stat", budget && `--budget ${budget}`, context.json && "--json"].filter(Boolean);
    const pageCommand = (next: number): string => [comparison.command, ...typed, ...flags, `--page ${next}`].join(" ");
    const analysis = await analyse(comparison, { findTests: !stat, tagsFor: context });
    const report = fitReport(analysis, budgetOf(budget), printerOf(context.json, reportText), {
      page,
      stat,
      pageCommand,
    });
    analysis.lines?.remember(context.json ? report.left_behind : listedSites(report.left_behind));
    return report;
  },
  render: reportText,
});
