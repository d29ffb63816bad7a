/** `kerf read`: files, lines and symbols, under tags that let them be edited. */
import * as v from "valibot";
import { batchEntries, readBatch, renderBatch } from "../features/read/batch.ts";
import { MODES } from "../features/read/target.ts";
import { KerfError } from "../model/errors.ts";
import { budgetOf } from "../text/budget.ts";
import { BUDGET, oneOf, option, OPTIONAL_TEXT, positional, toggle, wholeNumber } from "./arguments.ts";
import { defineCommand } from "./command.ts";

export const command = defineCommand({
  help: `An address is PATH, PATH#44-89, PATH#80-, PATH#Class.method, PATH#a,b, a bare Class.method, or a place as a tool
prints it, such as f.py:371:12. Give several at once: they share the budget.
PACKAGE#NAME reads from an installed package.
Lines come as NUMBER:text under a tag such as [src/auth.ts#b2c4]; give that tag to kerf write to edit them.
A line that starts with … is kerf's own, and says what was left out and how to get it.

Modes:
  auto      the whole file up to 6,000 tokens, else its outline; only a header for a binary or generated file,
            and only the summary of a very long doc in a definition
  full      the lines, as many as the budget holds
  outline   one line per definition, with its range
  stripped  without plain comments and debug logging; it has no tag, so it cannot be edited from`,
  arguments: {
    addresses: positional("<address...>", v.pipe(v.array(v.string()), v.minLength(1, "give at least one address"))),
    mode: option("MODE", "What to show; auto by default", v.optional(oneOf(MODES), "auto"), { short: "m" }),
    context: option("N", "Add N lines above and below each range or symbol", v.optional(wholeNumber(0)), {
      short: "C",
    }),
    enclosing: toggle("Give the whole definition around each line"),
    rev: option("REV", "Read the files as they are in this git revision, without a tag", OPTIONAL_TEXT),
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
    "kerf read src/auth.ts:71:12 --enclosing  # the function around a line of a traceback",
    "kerf read Auth.verify --rev main",
    "kerf read jotai#useAtomValue",
    "kerf read src/auth.ts --since b2c4  # what changed, under a new tag",
  ],
  output: () => v.object(batchEntries()),
  async run({ addresses, rev, session = process.env.KERF_SESSION, budget, ...options }, context) {
    const { mode, since } = options;
    const rival =
      rev !== undefined ? "--rev" : mode === "outline" || mode === "stripped" ? `--mode ${mode}` : undefined;
    if (since !== undefined && rival) {
      throw new KerfError("invalid_argument", `--since shows changed lines, so it cannot go with ${rival}`, {
        hint: "Leave out one of the two",
      });
    }
    const { root, json } = context;
    const memory = session ? (await import("../host/state/sessions.ts")).sessionMemory(root, session) : undefined;
    const revision =
      rev === undefined ? undefined : (await import("../features/read/revision.ts")).openRevision(root, rev);
    return readBatch(context, addresses, {
      ...options,
      memory,
      revision,
      budget: budgetOf(budget),
      json,
      brief: budget === undefined && !json,
    });
  },
  render: renderBatch,
});
