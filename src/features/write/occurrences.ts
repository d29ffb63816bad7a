/** Finds the old text of `replace-text` and `replace-all`. */
import type { TextEdit } from "../../text/text-edits.ts";
import { formatPath } from "../../model/address.ts";
import { KerfError } from "../../model/errors.ts";
import { LineIndex } from "../../text/line-index.ts";
import type { LineRange } from "../../text/ranges.ts";
import { offsetsOf, wordOffsets } from "../../text/words.ts";
import type { ReplaceAll } from "./operations.ts";

/** Text that looks the same can be stored in two ways, as `é` or as `e` and an accent. Gives the way that the file has. */
export function spelledAsIn(text: string, wanted: string): string {
  if (text.includes(wanted) || /^[\0-\x7f]*$/.test(wanted)) return wanted;
  const eitherForm = (character: string): string =>
    `(?:${RegExp.escape(character)}|${RegExp.escape(character.normalize("NFD"))})`;
  const pattern = wanted.normalize("NFC").replace(/[\0-\x7f]+|[^]/gu, eitherForm);
  const spellings = new Set(text.match(new RegExp(pattern, "g")));
  return spellings.size === 1 ? ([...spellings][0] ?? wanted) : wanted;
}

/** An edit for each occurrence, from the left, that does not overlap the one before. */
export function occurrences(text: string, operation: ReplaceAll, lines?: LineRange): TextEdit[] {
  const old = spelledAsIn(text, operation.old.replaceAll("\r\n", "\n"));
  const index = lines && new LineIndex(text);
  const edits: TextEdit[] = [];
  for (const start of operation.word ? wordOffsets(text, old) : offsetsOf(text, old)) {
    const end = start + old.length;
    if (index && (index.lineAt(start) < lines.start || index.lineAt(end - 1) > lines.end)) continue;
    if (start >= (edits.at(-1)?.end ?? 0)) edits.push({ start, end, text: operation.new.replaceAll("\r\n", "\n") });
  }
  return edits;
}

export function noOccurrence(path: string, { old, word, within }: ReplaceAll): KerfError {
  if (old === "") return new KerfError("invalid_edit", "the old text is empty", { hint: 'Put it above "@@ with"' });
  const place = `${within ? "that part of " : ""}${formatPath(path)}`;
  return new KerfError("no_match", `the old text is not in ${place}${word ? " as a whole word" : ""}`, {
    hint: "Copy it exactly, white space included and without line numbers",
  });
}
