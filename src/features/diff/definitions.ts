/** Compares the definitions of as many of a change's files as is affordable, and says which were left out. */
import { addOutlines, versionsOf, wasParsed, type ChangedFile } from "../../analysis/changed-file.ts";
import { compareDefinitions, type DefinitionChange } from "../../analysis/definition-changes.ts";
import { languageOf } from "../../languages/registry.ts";
import { aboutFiles } from "../../model/address.ts";
import type { FileChange } from "./files.ts";

const MAX_FILES = 400;
const MAX_FILE_CHARACTERS = 2 ** 20;
const MAX_CHARACTERS = 6 * 2 ** 20;

function hasLanguage(file: FileChange): boolean {
  return versionsOf(file).some(({ path, text }) => languageOf(path, () => text) !== undefined);
}

function warning(files: readonly FileChange[], sentence: string): string[] {
  return aboutFiles(
    files.map(({ path }) => path),
    sentence,
  );
}

/** `files` come in order of importance. Their versions gain outlines. */
export async function definitionChanges(
  root: string,
  files: readonly FileChange[],
): Promise<{ changes: DefinitionChange[]; warnings: string[] }> {
  const changed = files
    .filter(({ before, after, oldPath }) => before?.text !== after?.text || oldPath)
    .filter(hasLanguage);
  let [count, characters] = [0, 0];
  const affordable = (file: FileChange): boolean => {
    const sizes = versionsOf(file).map(({ text }) => text.length);
    if (Math.max(...sizes) > MAX_FILE_CHARACTERS) return false;
    for (const size of sizes) characters += size;
    return ++count <= MAX_FILES && characters <= MAX_CHARACTERS;
  };
  const { parsed = [], passed = [] } = Object.groupBy(changed, (file) => (affordable(file) ? "parsed" : "passed"));
  await addOutlines(root, parsed);
  const sound = parsed.filter(wasParsed);
  const broken = sound.filter((file) => versionsOf(file).some(({ outline }) => outline?.errorLines.length));
  const ranks = new Map<ChangedFile | undefined, number>(sound.map((file) => [file, file.rank]));
  const rankOf = ({ before, after }: DefinitionChange): number => ranks.get((after ?? before)?.file) ?? 0;
  return {
    changes: compareDefinitions(sound).sort((a, b) => rankOf(a) - rankOf(b)),
    warnings: [
      ...warning(passed, "definitions not compared, being past the size limits"),
      ...warning(
        parsed.filter((file) => !wasParsed(file)),
        "definitions not compared, as the parser gave up",
      ),
      ...warning(broken, "syntax errors may hide definitions"),
    ],
  };
}
