/** Finds the files that may state a fact for a framework, and parses no others. */
import type { RuleNeeds } from "../index/rule-needs.ts";
import type { Sources } from "../index/sources.ts";
import { language } from "../languages/registry.ts";
import type { ParsedFile } from "../resolve/parsed-file.ts";
import { compareText } from "../text/strings.ts";
import { holdsWord } from "../text/words.ts";
import type { Loader } from "./loader.ts";

export class FrameworkFiles {
  readonly #loader: Loader;
  readonly #sources: Sources;
  readonly #needs: RuleNeeds;
  /** By kind and path, whether a rule may match. */
  readonly #verdicts = new Map<string, Map<string, boolean>>();
  readonly #conventional = new Map<string, string[]>();
  #kept = { round: -1, results: new Map<unknown, Map<string, unknown>>() };

  constructor(loader: Loader, sources: Sources, needs: RuleNeeds) {
    this.#loader = loader;
    this.#sources = sources;
    this.#needs = needs;
  }

  get paths(): readonly string[] {
    return this.#sources.paths;
  }

  holding(word: string): readonly string[] {
    return this.#loader.holders.of(word);
  }

  /** Those of `holding` that have the word in some other way than as a called member, as in `.word(`. */
  notOnlyCalling(word: string): string[] {
    const written = RegExp.escape(word);
    const pattern = new RegExp(`(?<![\\w.]|->)${written}(?!\\w)|(?<!\\w)${written}(?![\\w(])`);
    return this.#sources.matching([pattern], this.holding(word));
  }

  isCommon(word: string): boolean {
    return this.#loader.holders.isCommon(word);
  }

  hasRules(kind: string, file: ParsedFile): boolean {
    return this.#needs.hasRules(kind, file.language.name);
  }

  holds({ path }: ParsedFile, word: string): boolean {
    return holdsWord(this.#sources.file(path)?.text ?? "", word);
  }

  #inFamily(paths: readonly string[], like: ParsedFile | undefined): string[] {
    const isKin = (path: string): boolean => {
      const name = this.#sources.languageOf(path);
      return name !== undefined && (!like || language(name).family === like.language.family);
    };
    return [...new Set(paths)].filter(isKin).sort(compareText);
  }

  parsed(paths: readonly string[], like: ParsedFile): ParsedFile[] {
    return this.#loader.files(this.#inFamily(paths, like));
  }

  /** Those of these files in which a rule of this kind may match, each once; with `like`, only those of its family. */
  stating(kind: string, paths: readonly string[], like?: ParsedFile): ParsedFile[] {
    const verdicts = this.#verdicts.getOrInsertComputed(kind, () => new Map());
    const kin = this.#inFamily(paths, like);
    const patternsFor = (path: string): RegExp[] =>
      this.#needs.patternsFor(kind, this.#sources.languageOf(path) ?? "", path);
    // Files that must match the same patterns are asked about together, so that the tree can remember the answers.
    const unjudged = kin.filter((path) => !verdicts.has(path));
    for (const alike of Map.groupBy(unjudged, (path) => patternsFor(path).join(" ")).values()) {
      const matching = new Set(this.#sources.matching(patternsFor(alike[0] ?? ""), alike));
      for (const path of alike) verdicts.set(path, matching.has(path));
    }
    return this.#loader.files(kin.filter((path) => verdicts.get(path)));
  }

  /** The files where a framework expects facts of this kind, as Rails does its routes in `config/routes.rb`. */
  conventional(kind: string, { language: { name } }: ParsedFile): readonly string[] {
    return this.#conventional.getOrInsertComputed(`${kind} ${name}`, () =>
      this.paths.filter(
        (path) => this.#sources.languageOf(path) === name && this.#needs.isConventional(kind, name, path),
      ),
    );
  }

  /** Keeps a result until more files are parsed, since it may have lacked one, or until facts are released. */
  kept<T>(subject: unknown, question: string, answer: () => T): T {
    if (this.#kept.round !== this.#loader.round) this.#kept = { round: this.#loader.round, results: new Map() };
    return this.#kept.results.getOrInsertComputed(subject, () => new Map()).getOrInsertComputed(question, answer) as T;
  }
}
