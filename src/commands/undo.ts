/** `kerf undo`: takes a write back by the same merge that applied it. */
import { effectOf, renderReport, reportOf, reportSchema } from "../features/write/report.ts";
import { undo } from "../features/write/undo.ts";
import { budgetOf, printerOf } from "../text/budget.ts";
import { BUDGET, DRY_RUN, OPTIONAL_TEXT, positional } from "./arguments.ts";
import { defineCommand } from "./command.ts";

export const command = defineCommand({
  help: `Takes back the write with this id. Without one it takes your last write, unless that has been committed;
repeat it to go further back. KERF_SESSION says which writes are yours.
Changes made since are kept. If they touch the same lines, nothing is written and the current lines are shown.
An undo prints an id of its own: undo that to do the write again.`,
  arguments: { id: positional("[id]", OPTIONAL_TEXT), dry_run: DRY_RUN, budget: BUDGET },
  examples: ["kerf undo 3fa9c1  # the id that write printed", "kerf undo"],
  output: reportSchema,
  async run({ id, dry_run: dryRun, budget }, context) {
    const options = { dryRun, budget: budgetOf(budget) };
    const done = await undo(context, id, options);
    return reportOf(context, done, { ...options, print: printerOf(context.json, renderReport) });
  },
  render: renderReport,
  effect: effectOf,
});
