/** `kerf rewrite`: replaces code by ast-grep pattern, as one write. */
import * as v from "valibot";
import { BUDGET, DRY_RUN, positional, TEXTS } from "./arguments.ts";
import { defineCommand } from "./command.ts";
import { runRefactoring, STRICT, WRITE_REPORT } from "./writing.ts";

export const command = defineCommand({
  help: `The pattern is code in which $NAME stands for one node and $$$NAME for any number; the replacement uses the same
names. Strings and comments that only look like the pattern are left alone. Paths are files, folders or globs, and
default to the whole project. It needs no tag, and kerf undo takes it back.`,
  arguments: {
    pattern: positional("<pattern>", v.string()),
    replacement: positional("<replacement>", v.string()),
    paths: positional("[path...]", TEXTS),
    dry_run: DRY_RUN,
    strict: STRICT,
    budget: BUDGET,
  },
  examples: ["kerf rewrite 'log($MSG)' 'log.info($MSG)' src", "kerf rewrite 'console.debug($$$ARGS);' '' --dry-run"],
  run: ({ pattern, replacement, paths, ...flags }, context) =>
    runRefactoring(context, { kind: "rewrite", pattern, replacement, paths }, flags),
  ...WRITE_REPORT,
});
