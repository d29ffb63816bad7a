/** `kerf move`: moves files, folders or definitions, and mends what names them, as one write. */
import * as v from "valibot";
import { KerfError } from "../model/errors.ts";
import { BUDGET, DRY_RUN, positional } from "./arguments.ts";
import { defineCommand } from "./command.ts";
import { runRefactoring, WRITE_REPORT } from "./writing.ts";

export const command = defineCommand({
  help: `The last path is the destination, as for mv. Every import of what moved is rewritten in the style that it was
written in, with package lines and module declarations. What cannot be done rightly is refused with the reason.
It needs no tag, and kerf undo takes it back.

Files and folders: TypeScript, JavaScript, Vue, Svelte, Python, Go, Java, Kotlin, Rust, PHP, C and C++.
Top-level definitions, as FILE#SYMBOL or FILE#A,B: TypeScript, JavaScript, Python and Go. They take their
comments and the imports that they need, and the destination is a file, new or not.`,
  arguments: { paths: positional("<path...>", v.array(v.string())), dry_run: DRY_RUN, budget: BUDGET },
  examples: [
    "kerf move src/util/time.ts src/lib/",
    "kerf move app/billing app/payments --dry-run",
    "kerf move src/util.ts#parse,format src/text.ts",
  ],
  run({ paths, ...flags }, context) {
    const [sources, destination] = [paths.slice(0, -1), paths.at(-1)];
    if (sources.length === 0 || !destination)
      throw new KerfError("invalid_argument", "the destination is missing", {
        hint: "For example: kerf move src/a.ts src/lib/",
      });
    return runRefactoring(context, { kind: "move", sources, destination }, flags);
  },
  ...WRITE_REPORT,
});
