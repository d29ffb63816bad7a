import * as v from "valibot";
import { batchEntries, readBatch, renderBatch } from "../features/read/batch.ts";
import { MODES } from "../features/read/target.ts";
import { KerfError } from "../model/errors.ts";
import { budgetOf } from "../text/budget.ts";
import { BUDGET, oneOf, option, OPTIONAL_TEXT, positional, toggle } from "./arguments.ts";
import { defineCommand } from "./command.ts";

export const command = defineCommand({
  help: `An address is PATH, PATH#44-89, PATH#80-, PATH#Class.method, PATH#a,b, a bare Class.method, or a place as a tool
prints it, such as f.py:371:12. Give several at once: they share the budget.
Lines come as NUMBER:text under a tag such as [src/auth.ts#b2c4]; give that tag to kerf write to edit them.
A line that starts with … is kerf's own, and says what was left out and how to get it.

Modes:
  auto      the whole file up to 6,000 tokens, else its outline; only a header for a binary or generated file
  full      the lines, as many as the budget holds
  outline   one line per definition, with its range
  stripped  without plain comments and debug logging; it has no tag, so it cannot be edited from`,
  arguments: {
    addresses: positional("<address...>", v.pipe(v.array(v.string()), v.minLength(1, "give at least one address"))),
    mode: option("MODE", "What to show; auto by default", v.optional(oneOf(MODES), "auto"), { short: "m" }),
    since: option("TAG", "Show only the lines that changed since the read that gave this tag", OPTIONAL_TEXT),
    session: option(
      "ID",
      "Leave out lines already shown under this id and unchanged (or set KERF_SESSION)",
      OPTIONAL_TEXT,
    ),
    again: toggle("Show lines even if the session has seen them"),
    budget: BUDGET,
  },
  examples: [
    "kerf read src/auth.ts",
    "kerf read src/auth.ts#Auth.verify src/db.ts#10-40 README.md#Install",
    "kerf read src/auth.ts --mode stripped",
    "kerf read src/auth.ts --since b2c4  # what changed, under a new tag",
  ],
  output: () => v.object(batchEntries()),
  async run({ addresses, mode, since, session = process.env.KERF_SESSION, again, budget }, context) {
    if (since !== undefined && (mode === "outline" || mode === "stripped")) {
      throw new KerfError("invalid_argument", `--since shows changed lines, so it cannot go with --mode ${mode}`, {
        hint: "Leave out one of the two",
      });
    }
    const memory = session
      ? (await import("../host/state/sessions.ts")).sessionMemory(context.root, session)
      : undefined;
    return readBatch(context, addresses, { mode, since, memory, again, budget: budgetOf(budget), json: context.json });
  },
  render: renderBatch,
});
