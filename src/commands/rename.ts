/** `kerf rename`: renames a symbol and every use of it, as one write. */
import * as v from "valibot";
import { KerfError } from "../model/errors.ts";
import { BUDGET, DRY_RUN, option, positional, TEXTS, toggle } from "./arguments.ts";
import { defineCommand } from "./command.ts";
import { runRefactoring, WRITE_REPORT } from "./writing.ts";

export const command = defineCommand({
  help: `Renames a function, method, type, field, variable, enum member, parameter or local, with its overrides, its overloads
and every sure use. FILE#LINE:COLUMN means the name that stands there. If possible uses remain, nothing is written and
they are listed; repeat the command with --also or --sure-only. A name that is taken, or would change what another means,
is refused. It needs no tag, and kerf undo takes it back.`,
  arguments: {
    address: positional("<address>", v.string()),
    name: positional("<new-name>", v.string()),
    places: positional("[place...]", TEXTS),
    also: option("PLACE", "Rename the possible uses at FILE#LINE,… or in FILE, or all, and leave the rest", TEXTS),
    sure_only: toggle("Leave every possible use"),
    text: toggle("Rename mentions in comments and docs too"),
    dry_run: DRY_RUN,
    budget: BUDGET,
  },
  examples: [
    "kerf rename Auth.verify check",
    "kerf rename src/auth.ts#12:9 token --dry-run",
    "kerf rename User.name title --also views/me.ejs#4,9 --text",
  ],
  run({ address, name, places, also, sure_only: sureOnly, text, ...flags }, context) {
    if (places.length > 0 && also.length === 0) {
      throw new KerfError("invalid_argument", `${JSON.stringify(places[0])} is one word too many`, {
        hint: "Give one address and one new name; places come after --also",
      });
    }
    return runRefactoring(
      context,
      { kind: "rename", address, name, also: [...also, ...places], sureOnly, text },
      flags,
    );
  },
  ...WRITE_REPORT,
});
