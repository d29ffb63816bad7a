/** Gets what the rules say about texts: from the cache when it can, and from parser processes when it must. */
import type { Extracted } from "../extract/extract.ts";
import type { Level } from "../extract/rules/rule-set.ts";
import type { RuleSpec } from "../extract/rules/schema.ts";
import { readProjectRules, type RuleFile } from "../host/fs/project-rules.ts";
import { cachedEntry, cacheEntry } from "../host/state/cache.ts";
import { language, languageIndex } from "../languages/registry.ts";
import { emptyFacts, type Facts } from "../model/facts.ts";
import type { Outline } from "../model/outline.ts";
import { sectionsOf, unpackFacts } from "../model/packed-facts.ts";
import { contentHash, fingerprint } from "../text/hash.ts";
import type { Task } from "./pool.ts";

export interface ParseInput {
  language: string;
  text: string;
  /** The text as UTF-8, if that is at hand. A cached result is then found without reading `text`. */
  utf8?: Uint8Array;
}

/** A parse takes about 100 bytes of memory for each character. */
export const MAX_PARSED_CHARACTERS = 8 * 2 ** 20;

export type Results = { outline: Extracted["outline"]; full: Extracted["full"]; noise: Extracted["noise"] | undefined };

/** A file's facts, and the table of its occurrences unless it was skipped. */
export interface FactsWithTable {
  facts: Facts;
  table?: Buffer;
}

/** A result as it is stored, or the reason why there is none. */
type Answer = Buffer | { skipped: string };

function isTooLarge(subject: ParseInput): boolean {
  return (subject.utf8?.length ?? Infinity) > MAX_PARSED_CHARACTERS && subject.text.length > MAX_PARSED_CHARACTERS;
}

function skippedOutline({ language: name }: ParseInput, skipped: string): Outline {
  return { language: name, definitions: [], errorLines: [], skipped };
}

function withoutParser<L extends keyof Results>(outline: Outline, level: L): Results[L] {
  const results: Results = { outline, full: emptyFacts(outline), noise: undefined };
  return results[level];
}

function unpacked<L extends keyof Results>(stored: Buffer, level: L): Results[L] {
  return (level === "full" ? unpackFacts(stored) : JSON.parse(stored.toString())) as Results[L];
}

async function scanned<L extends keyof Results>(scanner: string, subject: ParseInput, level: L): Promise<Results[L]> {
  const { scannedNoise, scannedOutline } = await import("../extract/scanned.ts");
  if (level === "noise") return (await scannedNoise(scanner, subject.text)) as Results[L];
  return withoutParser(await scannedOutline(scanner, subject.language, subject.text), level);
}

export class Analyser {
  readonly #ruleFiles: RuleFile[];
  readonly #salt: string;
  readonly #deadline: number;
  readonly #hashes = new WeakMap<ParseInput, string>();
  readonly #queued: Task[] = [];
  #batch: Promise<void> | undefined;
  #rules: Promise<RuleSpec[]> | undefined;

  /** No parse is begun after `deadline`, which is a time of `performance.now()`. */
  constructor(root: string, deadline = Infinity) {
    this.#deadline = deadline;
    this.#ruleFiles = readProjectRules(root);
    this.#salt = languageIndex().version + JSON.stringify(this.#ruleFiles);
  }

  #key(subject: ParseInput, level: Level, names?: readonly string[]): string {
    const hash = this.#hashes.getOrInsertComputed(subject, () => fingerprint(subject.utf8 ?? subject.text));
    return contentHash(`${this.#salt} ${subject.language} ${level} ${hash}${names ? JSON.stringify(names) : ""}`);
  }

  /** The result as it is stored, or for occurrences their table, if it is in the cache. */
  cached(subject: ParseInput, level: Level, names?: readonly string[]): Buffer | undefined {
    return isTooLarge(subject) ? undefined : cachedEntry(this.#key(subject, level, names));
  }

  /**
   * Every rule is tried on an empty text before anything else is parsed. So a bad one is reported whichever files are
   * asked about, and no fact is ever cached under it.
   */
  async #projectRules(): Promise<RuleSpec[]> {
    if (this.#ruleFiles.length === 0) return [];
    const rules = (await import("../extract/rules/project-rules.ts")).parseProjectRules(this.#ruleFiles);
    const untried = [...new Set(rules.map((rule) => rule.language))]
      .map((name) => ({ language: name, text: "" }))
      .filter((subject) => !this.cached(subject, "outline"));
    if (untried.length === 0) return rules;
    const answers = new Map<string, Buffer>();
    const tasks = untried.map((subject) => ({
      ...subject,
      level: "outline" as const,
      done: (answer: Answer): void => void ("skipped" in answer || answers.set(this.#key(subject, "outline"), answer)),
    }));
    await (await import("./pool.ts")).runTasks(tasks, rules);
    for (const [key, answer] of answers) cacheEntry(key, answer);
    return rules;
  }

  /** Equal texts are parsed once, and `done` hears of them together. */
  async #parse<Subject extends ParseInput>(
    subjects: readonly Subject[],
    level: Level,
    done: (answer: Answer, same: [Subject, ...Subject[]]) => void,
    names?: readonly string[],
  ): Promise<void> {
    const { large = [], small = [] } = Object.groupBy(subjects, (subject) => (isTooLarge(subject) ? "large" : "small"));
    for (const subject of large)
      done({ skipped: `it is over the ${MAX_PARSED_CHARACTERS / 2 ** 20} MB limit for parsing` }, [subject]);
    const wanted = [...Map.groupBy(small, (subject) => this.#key(subject, level)).values()] as [
      Subject,
      ...Subject[],
    ][];
    for (const same of wanted)
      this.#queued.push({
        language: same[0].language,
        text: same[0].text,
        level,
        names,
        done: (answer) => done(answer, same),
      });
    if (wanted.length > 0) await (this.#batch ??= this.#runQueued());
  }

  /** What is asked for together is one batch, whatever its levels, so that no process waits between them. */
  async #runQueued(): Promise<void> {
    const [{ runTasks }, { withProgress }] = await Promise.all([
      import("./pool.ts"),
      import("../host/process/progress.ts"),
    ]);
    const queued = this.#queued.splice(0);
    this.#batch = undefined;
    const rules = await (this.#rules ??= this.#projectRules());
    await withProgress("parsing", queued.length, (step) => {
      const tasks = queued.map((task) => ({
        ...task,
        done: (answer: Answer): void => {
          task.done(answer);
          step();
        },
      }));
      return runTasks(tasks, rules, this.#deadline);
    });
  }

  /** One result per subject, in order. Each gets its own copy, since the resolver ties facts to their file. */
  async analyse<L extends keyof Results>(subjects: readonly ParseInput[], level: L): Promise<Results[L][]> {
    const results: Results[L][] = [];
    const unparsed: (ParseInput & { place: number })[] = [];
    for (const [place, subject] of subjects.entries()) {
      const stored = this.cached(subject, level);
      const scanner = stored === undefined ? language(subject.language).scanner : undefined;
      if (stored !== undefined) results[place] = unpacked(stored, level);
      else if (scanner && !isTooLarge(subject)) results[place] = await scanned(scanner, subject, level);
      else unparsed.push({ language: subject.language, text: subject.text, place });
    }
    await this.#parse(unparsed, level, (answer, same) => {
      if (!("skipped" in answer)) cacheEntry(this.#key(same[0], level), answer);
      for (const subject of same) {
        results[subject.place] =
          "skipped" in answer ? withoutParser(skippedOutline(subject, answer.skipped), level) : unpacked(answer, level);
      }
    });
    return results;
  }

  /** Parses each subject for its occurrences, or those of some names. Its facts come of the same parse, and are stored apart. */
  async occurrences<Subject extends ParseInput>(
    subjects: readonly Subject[],
    names?: readonly string[],
  ): Promise<Map<Subject, FactsWithTable>> {
    const results = new Map<Subject, FactsWithTable>();
    const done = (answer: Answer, same: readonly Subject[]): void => {
      for (const subject of same) {
        if ("skipped" in answer) {
          results.set(subject, { facts: emptyFacts(skippedOutline(subject, answer.skipped)) });
          continue;
        }
        const [facts, table] = sectionsOf(answer, 0, 2) as [Buffer, Buffer];
        cacheEntry(this.#key(subject, "full"), facts);
        cacheEntry(this.#key(subject, "occurrences", names), table);
        results.set(subject, { facts: unpackFacts(facts), table });
      }
    };
    await this.#parse(subjects, "occurrences", done, names);
    return results;
  }
}
