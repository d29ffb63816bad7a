/** Gets what the rules say about texts: from the cache when it can, and from parser processes when it must. */
import type { Extracted } from "../extract/extract.ts";
import type { Level } from "../extract/rules/rule-set.ts";
import type { RuleSpec } from "../extract/rules/schema.ts";
import { readProjectRules, type RuleFile } from "../host/fs/project-rules.ts";
import { FactCache } from "../host/state/cache.ts";
import { language, languageIndex } from "../languages/registry.ts";
import { emptyFacts, type Facts } from "../model/facts.ts";
import type { Outline } from "../model/outline.ts";
import { contentHash } from "../text/hash.ts";

export interface ParseInput {
  language: string;
  text: string;
}

/** A parse takes about 100 bytes of memory for each character. */
export const MAX_PARSED_CHARACTERS = 8 * 2 ** 20;

type Results = { outline: Extracted["outline"]; full: Extracted["full"]; noise: Extracted["noise"] | undefined };

function withoutParser<L extends Level>(outline: Outline, level: L): Results[L] {
  const results: Results = { outline, full: emptyFacts(outline), noise: undefined };
  return results[level];
}

async function scanned<L extends Level>(scanner: string, subject: ParseInput, level: L): Promise<Results[L]> {
  const { scannedNoise, scannedOutline } = await import("../extract/scanned.ts");
  if (level === "noise") return (await scannedNoise(scanner, subject.text)) as Results[L];
  return withoutParser(await scannedOutline(scanner, subject.language, subject.text), level);
}

export class Analyser {
  readonly #cache = new FactCache();
  readonly #ruleFiles: RuleFile[];
  readonly #salt: string;
  #rules: Promise<RuleSpec[]> | undefined;

  constructor(root: string) {
    this.#ruleFiles = readProjectRules(root);
    this.#salt = languageIndex().version + JSON.stringify(this.#ruleFiles);
  }

  #key({ language: name, text }: ParseInput, level: Level): string {
    return contentHash(`${this.#salt} ${name} ${level} ${contentHash(text)}`);
  }

  /** The result as JSON, if it is in the cache. */
  cached(subject: ParseInput, level: Level): Buffer | undefined {
    return this.#cache.get(this.#key(subject, level));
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
      done: (answer: Buffer | { skipped: string }): void =>
        void ("skipped" in answer || answers.set(this.#key(subject, "outline"), answer)),
    }));
    await (await import("./pool.ts")).runTasks(tasks, rules);
    for (const [key, answer] of answers) this.#cache.put(key, answer);
    return rules;
  }

  /** One result per subject, in order. Equal texts are parsed once. */
  async analyse<L extends Level>(subjects: readonly ParseInput[], level: L): Promise<Results[L][]> {
    const results: Results[L][] = [];
    const skip = ({ language: name }: ParseInput, skipped: string): Results[L] =>
      withoutParser({ language: name, definitions: [], errorLines: [], skipped }, level);
    const wanted = new Map<string, { subject: ParseInput; places: number[] }>();
    for (const [place, subject] of subjects.entries()) {
      const key = this.#key(subject, level);
      const json = wanted.has(key) ? undefined : this.#cache.get(key);
      const scanner = json === undefined ? language(subject.language).scanner : undefined;
      if (json !== undefined) results[place] = JSON.parse(json.toString()) as Results[L];
      else if (subject.text.length > MAX_PARSED_CHARACTERS) {
        results[place] = skip(subject, `it is over the ${MAX_PARSED_CHARACTERS / 2 ** 20} MB limit for parsing`);
      } else if (scanner) results[place] = await scanned(scanner, subject, level);
      else wanted.get(key)?.places.push(place) ?? wanted.set(key, { subject, places: [place] });
    }
    if (wanted.size === 0) return results;
    const [{ runTasks }, { withProgress }] = await Promise.all([
      import("./pool.ts"),
      import("../host/process/progress.ts"),
    ]);
    const rules = await (this.#rules ??= this.#projectRules());
    await withProgress("parsing", wanted.size, (step) => {
      const tasks = [...wanted].map(([key, { subject, places }]) => ({
        ...subject,
        level,
        done: (answer: Buffer | { skipped: string }): void => {
          if (!("skipped" in answer)) this.#cache.put(key, answer);
          // Each place gets its own copy, since the resolver ties facts to their file.
          for (const place of places) {
            results[place] =
              "skipped" in answer ? skip(subject, answer.skipped) : (JSON.parse(answer.toString()) as Results[L]);
          }
          step();
        },
      }));
      return runTasks(tasks, rules);
    });
    return results;
  }
}

export function readFacts(json: Buffer): Facts {
  return JSON.parse(json.toString()) as Facts;
}

/**
 * `false` only if no binding, site or export of the file has this name, since facts quote every name that their code uses.
 * Reading facts in is most of a warm answer's time, and many files hold a name only in a comment or a string.
 */
export function mayName(json: Buffer, name: string): boolean {
  return json.includes(JSON.stringify(name));
}

/** Only a file that was parsed is stored, so this means that it has no gap. Inside a string these quotes would be escaped. */
export function parsedCleanly(json: Buffer): boolean {
  return json.includes('"errorLines":[]');
}
