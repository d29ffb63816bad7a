/** `replace-all` without a tag: on a file, a folder or a glob as it is now. */
import { layoutOf } from "../../edit/layout.ts";
import type { TextEdit } from "../../text/text-edits.ts";
import { outlinesOf } from "../../index/outlines.ts";
import { counted, firstFew } from "../../text/strings.ts";
import { isName, isWholeWord, wordAround } from "../../text/words.ts";
import { invalidEdit, type ReplaceAllRequest } from "../write/operations.ts";
import { noOccurrence, occurrences } from "../write/occurrences.ts";
import { linesOfTarget } from "../write/targets.ts";
import type { Planning, Refactoring } from "./refactoring.ts";
import { textsIn } from "./scope.ts";

const MAX_NAMED = 6;

/** The longer names that a name was found in, which the writer may not have meant. */
function longerNames(text: string, edits: readonly TextEdit[]): string[] {
  return edits.flatMap(({ start, end }) => (isWholeWord(text, start, end) ? [] : wordAround(text, start, end)));
}

export async function planReplaceAll(planning: Planning, request: ReplaceAllRequest): Promise<Refactoring> {
  const { files, notes } = textsIn(planning, [request.path]);
  const { within } = request;
  if (within && files.length > 1) throw invalidEdit("replace-all takes lines or a symbol only in one file");
  const edits = new Map<string, TextEdit[]>();
  const longer = new Set<string>();
  for (const { path, text } of files) {
    const layout = within && layoutOf(Buffer.from(text));
    const [outline] = within && within.kind !== "lines" ? await outlinesOf(planning.workspace.root, files) : [];
    const own = occurrences(text, request, layout && linesOfTarget({ path, layout, outline }, within));
    if (own.length > 0) edits.set(path, own);
    for (const name of isName(request.old) ? longerNames(text, own) : []) longer.add(name);
  }
  if (edits.size === 0) throw noOccurrence(request.path, request);
  const count = [...edits.values()].reduce((sum, own) => sum + own.length, 0);
  const names = longer.size > 0 ? `, also within ${firstFew([...longer], MAX_NAMED)}` : "";
  return {
    edits,
    summary: `replaced ${counted(count, "occurrence")} in ${counted(edits.size, "file")}${names}`,
    notes,
  };
}
