/** `kerf write`: applies edits against tagged snapshots, all or nothing. */
import * as v from "valibot";
import { parseEdits } from "../features/write/input.ts";
import { invalidEdit, type WriteInput } from "../features/write/operations.ts";
import { readExactInputText } from "../host/fs/files.ts";
import type { Workspace } from "../host/fs/workspace.ts";
import { isTerminal } from "../host/process/output.ts";
import { BUDGET, document, DRY_RUN, positional, toggle } from "./arguments.ts";
import { defineCommand } from "./command.ts";
import { runWrite, STRICT, WRITE_REPORT } from "./writing.ts";

const STDIN = 0;

async function readEdits({ root, cwd }: Workspace, edits: string | object | undefined): Promise<WriteInput> {
  if (edits !== undefined && edits !== "-") return parseEdits(edits, root);
  if (isTerminal(STDIN)) {
    throw invalidEdit("no edits were given", "Give them as one argument, or in a heredoc: kerf write <<'EOF'");
  }
  return parseEdits(await readExactInputText(cwd, "-"), root);
}

export const command = defineCommand({
  help: `Edits come as one argument or on standard input. Name each file by the [path#TAG] line that read,
search or an earlier write printed; the file's name will do for its path. All line numbers and symbols mean
the file as it was under that tag, so one read serves many edits. If the file has changed since, the edits
are merged, or refused with the current lines and a fresh tag. One call is all or nothing.

  @@ [src/auth.ts#b2c4]
  @@ replace 44-45          N, N-M or #symbol; the new lines follow, without line numbers
  @@ insert-after #verify   insert-before too
  @@ delete 90-92
  @@ prepend                append too
  @@ replace-text           old text that occurs once, then "@@ with", then the new text
  @@ replace-all word       the same for every occurrence; word, N-M and #symbol narrow it
  @@ move src/login.ts      or: @@ delete-file
  @@ [src/new.ts]           no tag for a new file
  @@ create

These need no tag, and run after the edits above, in order:

  @@ [src]                  a file, a folder or a glob
  @@ replace-all            old text, "@@ with", new text
  @@ rename Auth.ok check   with the flags of kerf rename
  @@ move a.ts -> lib/      as kerf move does: the imports are mended
  @@ rewrite src            a pattern, "@@ with", its replacement

Every other line is literal. Put a backslash before a line of content that starts with "@@ ".
A symbol includes its doc comment, decorators and export.

JSON form: [{"path","tag","ops":[{"op":"replace","start":44,"end":45,"content":"…"}]}], with
delete{start,end}, insert_before|insert_after{line,content}, prepend|append|create{content},
replace_block|insert_after_block{at,content}, delete_block{at} (at: a line or "#symbol"),
replace_text{old,new}, replace_all{old,new,word,at}, move_file{dest} and delete_file.
Beside the files: {"op":"rename","address","name","also","sure_only","text"} and
{"op":"move","sources","destination"}, {"op":"rewrite","pattern","replacement","paths"}.`,
  arguments: {
    edits: positional("[edits]", v.optional(document(v.union([v.string(), v.array(v.unknown()), v.looseObject({})])))),
    dry_run: DRY_RUN,
    strict: STRICT,
    force: toggle("Allow replacing lines that were never shown, or code by a placeholder comment", { short: "f" }),
    budget: BUDGET,
  },
  examples: [
    "kerf write <<'EOF'\n@@ [src/auth.ts#b2c4]\n@@ replace 45\n  const token = bearer(req);\n@@ delete #oldHelper\nEOF",
    `kerf write --dry-run '[{"path":"a.py","tag":"0f3a","ops":[{"op":"replace_text","old":"n=1","new":"n=2"}]}]'`,
  ],
  run: ({ edits, ...flags }, context) => runWrite(context, () => readEdits(context, edits), flags),
  ...WRITE_REPORT,
});
