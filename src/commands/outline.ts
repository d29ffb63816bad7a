import * as v from "valibot";
import { budgetOf } from "../core/budget.ts";
import { batchEntries, readBatch, renderBatch } from "../view/batch.ts";
import { BUDGET_FLAG, budgetInput, defineCommand } from "./command.ts";

export const command = defineCommand({
  help: `For a file: one line per definition, [START-END] signature, with members indented. Read one with
kerf read PATH#NAME. The tag lets kerf write insert beside a symbol. A range or a symbol outlines that part alone.`,
  positionals: [{ key: "paths", usage: "[path...]" }],
  flags: { budget: BUDGET_FLAG },
  examples: ["kerf outline src/auth.ts src/db.ts", "kerf outline src/auth.ts#Auth"],
  input: v.object({ paths: v.optional(v.array(v.string()), []), budget: budgetInput }),
  output: () => v.object(batchEntries()),
  run: ({ paths, budget }, context) =>
    readBatch(context, paths.length > 0 ? paths : ["."], {
      mode: "outline",
      budget: budgetOf(budget),
      json: context.json,
    }),
  render: renderBatch,
});
