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

interface Subject {
  file: { text: string };
  language: string;
}

type Answers = Map<Subject, PatternAnswer | { skipped: string }>;

export class PatternSearch {
  readonly #pattern: string;
  readonly #deadline: number;
  /** Of the files so far. */
  readonly #languages = new Set<string>();
  #fault: string | undefined;
  #mayBeValid = false;

  /** No parse is begun after `deadline`, which is a time of `performance.now()`. */
  constructor(pattern: string, deadline = Infinity) {
    this.#pattern = pattern;
    this.#deadline = deadline;
  }

  async #run(subjects: readonly Subject[], deadline?: number): Promise<Answers> {
    const answers: Answers = new Map();
    await withProgress("parsing", subjects.length, (step) => {
      const tasks = subjects.map((subject): Task => ({
        language: subject.language,
        level: { pattern: this.#pattern },
        text: subject.file.text,
        done(answer) {
          answers.set(subject, "skipped" in answer ? answer : (JSON.parse(answer.toString()) as PatternAnswer));
          step();
        },
      }));
      return runTasks(tasks, [], deadline);
    });
    for (const answer of answers.values())
      if ("invalid" in answer) this.#fault ??= answer.invalid;
      else this.#mayBeValid = true;
    return answers;
  }

  /** Files of a language without a grammar, or in which the pattern is not valid, have no matches. */
  async among<File extends SourceText>(files: readonly File[]): Promise<PatternResults<File>> {
    const words = wordsOf(this.#pattern);
    const candidates = files.flatMap((file) => {
      const name = languageOf(file.path, () => file.text);
      if (name === undefined || !language(name).grammar) return [];
      this.#languages.add(name);
      return words.every((word) => file.text.includes(word)) ? [{ file, language: name }] : [];
    });
    const parsed = candidates.filter(({ file }) => file.text.length <= MAX_PARSED_CHARACTERS);
    const answers = await this.#run(parsed, this.#deadline);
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

  /** Throws `invalid_pattern` if the pattern is valid in none of the languages of the files so far. */
  async check(): Promise<void> {
    const languages = [...this.#languages].sort();
    if (!this.#mayBeValid) await this.#run(languages.map((name) => ({ file: { text: "" }, language: name })));
    if (this.#mayBeValid || this.#fault === undefined) return;
    throw new KerfError("invalid_pattern", `the pattern does not parse as ${languages.join(", ")}: ${this.#fault}`, {
      hint: "Write it as code, with $NAME for one node and $$$NAME for several, in single quotes: 'log($MSG, $$$REST)'",
    });
  }
}
