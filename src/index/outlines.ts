/** What one file defines, from its text alone. Parsing happens in child processes, and results are cached by content. */
import { languageIndex, languageOf } from "../languages/registry.ts";
import { asKerfError } from "../model/errors.ts";
import { occurrencesOf, type Occurrence } from "../model/occurrences.ts";
import type { Outline, Span } from "../model/outline.ts";
import { Analyser, type ParseInput, type Results } from "./analyser.ts";

export interface SourceText extends Pick<ParseInput, "utf8"> {
  /** Chooses the language; the file need not exist. */
  path: string;
  /** `TextFile.text`. */
  text: string;
}

function subjectOf({ path, text, utf8 }: SourceText): ParseInput | undefined {
  const language = languageOf(path, () => text);
  return language === undefined ? undefined : { language, text, utf8 };
}

async function analysed<L extends keyof Results>(
  root: string,
  files: readonly SourceText[],
  level: L,
): Promise<(Results[L] | undefined)[]> {
  const subjects = files.map(subjectOf);
  const known = subjects.filter((subject) => subject !== undefined);
  const results = known.length > 0 ? (await new Analyser(root).analyse(known, level)).values() : undefined;
  return subjects.map((subject) => subject && results?.next().value);
}

/** One result per file, in order: `undefined` where no language claims it. `root` supplies the project's own rules. */
export function outlinesOf(root: string, files: readonly SourceText[]): Promise<(Outline | undefined)[]> {
  return analysed(root, files, "outline");
}

/** The same from a full parse, which is slower, but spares the graph one of its own. */
export async function outlinesForGraph(root: string, files: readonly SourceText[]): Promise<(Outline | undefined)[]> {
  return (await analysed(root, files, "full")).map((facts) => facts?.outline);
}

/** What `stripped` mode leaves out, in order and never overlapping; `undefined` when the file has no rules or was skipped. */
export async function noiseOf(root: string, file: SourceText): Promise<Span[] | undefined> {
  return (await analysed(root, [file], "noise"))[0];
}

/** The occurrences in each file of its `words`. A file that is no code, or that no parser can read here, has none. */
export async function occurrencesIn(
  root: string,
  files: readonly (SourceText & { words: readonly string[] })[],
): Promise<Occurrence[][]> {
  const analyser = new Analyser(root);
  const subjects = files
    .map(subjectOf)
    .map((each) => (each && languageIndex().graph[each.language] ? each : undefined));
  const tables = subjects.map((subject) => subject && analyser.cached(subject, "occurrences"));
  const unparsed = subjects.flatMap((each, index) => (each && !tables[index] ? [each] : []));
  const parsed = await analyser.occurrences(unparsed).catch((error: unknown) => {
    if (asKerfError(error).code !== "io_error") throw error;
  });
  return subjects.map((subject, index) => {
    const table = tables[index] ?? (subject && parsed?.get(subject)?.table);
    return table ? (files[index]?.words ?? []).flatMap((word) => occurrencesOf(table, word)) : [];
  });
}
