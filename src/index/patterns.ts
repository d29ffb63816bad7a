/** Finds an ast-grep pattern in files. The parser processes do the work, and nothing is cached. */
import type { PatternAnswer, PatternMatch } from "../extract/search-pattern.ts";
import { withProgress } from "../host/process/progress.ts";
import { language, languageOf } from "../languages/registry.ts";
import { KerfError } from "../model/errors.ts";
import { MAX_PARSED_CHARACTERS } from "./analyser.ts";
import type { SourceText } from "./outlines.ts";
import { runTasks, type Task } from "./pool.ts";

export type { PatternMatch };

export interface PatternResults<File> {
  /** The files with a match, in the order given. Matches are in order of their start, and one may lie inside another. */
  found: { file: File; matches: PatternMatch[] }[];
  /** Files in which a match may have been missed, each with a phrase that says why. */
  unsearched: { file: File; reason: string }[];
}

/** Every match holds these, so a file that lacks one is not parsed. */
function wordsOf(pattern: string): string[] {
  return pattern.replace(/\$+[A-Z_][A-Z0-9_]*/g, " ").match(/\w+/g) ?? [];
}

/**
 * Files of a language without a grammar, or in which the pattern is not valid, have no matches. A pattern that is valid
 * in none of the files' languages is `invalid_pattern`.
 */
export async function findPattern<File extends SourceText>(
  pattern: string,
  files: readonly File[],
): Promise<PatternResults<File>> {
  const words = wordsOf(pattern);
  const subjects = files.flatMap((file) => {
    const name = languageOf(file.path, () => file.text);
    return name !== undefined && language(name).grammar ? [{ file, language: name }] : [];
  });
  const candidates = subjects.filter(({ file }) => words.every((word) => file.text.includes(word)));
  const answers = new Map<object, PatternAnswer | { skipped: string }>();
  const run = (parsed: readonly { file: { text: string }; language: string }[]): Promise<void> =>
    withProgress("parsing", parsed.length, (step) => {
      const tasks = parsed.map((subject): Task => ({
        language: subject.language,
        level: { pattern },
        text: subject.file.text,
        done(answer) {
          answers.set(subject, "skipped" in answer ? answer : (JSON.parse(answer.toString()) as PatternAnswer));
          step();
        },
      }));
      return runTasks(tasks, []);
    });
  await run(candidates.filter(({ file }) => file.text.length <= MAX_PARSED_CHARACTERS));
  const faults = (): string[] => [...answers.values()].flatMap((each) => ("invalid" in each ? [each.invalid] : []));
  if (faults().length === answers.size) {
    const languages = [...new Set(subjects.map((subject) => subject.language))].sort();
    await run(languages.map((name) => ({ file: { text: "" }, language: name })));
    if (answers.size > 0 && faults().length === answers.size) {
      throw new KerfError("invalid_pattern", `the pattern does not parse as ${languages.join(", ")}: ${faults()[0]}`, {
        hint: "Write it as code, with $NAME for one node and $$$NAME for several, in single quotes: 'log($MSG, $$$REST)'",
      });
    }
  }

  const results: PatternResults<File> = { found: [], unsearched: [] };
  for (const subject of candidates) {
    const { file } = subject;
    const answer = answers.get(subject) ?? { skipped: "it is too large to parse" };
    if ("skipped" in answer) results.unsearched.push({ file, reason: answer.skipped });
    if (!("matches" in answer)) continue;
    if (answer.matches.length > 0) results.found.push({ file, matches: answer.matches });
    if (answer.hasErrors) results.unsearched.push({ file, reason: "it has syntax errors" });
  }
  return results;
}
