/**
 * The source files of a tree, and which of them hold a word or may declare a name.
 *
 * The tree's index rules out most files, and the text of the others decides. That is what lets a question about one
 * name skip reading and parsing the rest.
 */
import { DIGESTS, SCRIPT_MARK } from "../host/fs/digests.ts";
import type { SourceTree } from "../host/fs/tree.ts";
import { Shelf } from "../host/state/shelf.ts";
import type { DeclaresPosition } from "../languages/descriptor.ts";
import { language, languageIndex, languageOf } from "../languages/registry.ts";
import { withoutSetterSign } from "../model/occurrences.ts";
import { hasKeys, wordKeys } from "../text/bloom.ts";
import { placeIn, startingWith } from "../text/sorted.ts";
import { decodeBytes, decodeText, isPlainText, utf8Of } from "../text/decoding.ts";
import { holdsWord, otherCasesIn } from "../text/words.ts";
import { DeclaresTest } from "./declares.ts";
import { WordCounts } from "./word-counts.ts";

/** Many a file is wanted only for its cached facts, and is never decoded. */
export class SourceFile {
  readonly path: string;
  readonly language: string;
  readonly bytes: Uint8Array;
  /** The same bytes, if they are the UTF-8 of the text. */
  readonly utf8: Uint8Array | undefined;
  #text: string | undefined;

  private constructor(path: string, name: string, bytes: Buffer) {
    this.path = path;
    this.language = name;
    this.bytes = bytes;
    this.utf8 = isPlainText(bytes) ? bytes : undefined;
    this.#text = this.utf8 ? undefined : decodeText(bytes)?.text;
  }

  /** `undefined` for one that is not text. */
  static of(path: string, name: string, bytes: Buffer): SourceFile | undefined {
    const file = new SourceFile(path, name, bytes);
    return file.utf8 || file.#text !== undefined ? file : undefined;
  }

  /** `TextFile.text` of its bytes. */
  get text(): string {
    return (this.#text ??= decodeBytes(this.bytes, "utf-8"));
  }
}

interface Survey {
  paths: string[];
  languages: string[];
}

const NO_TEXT = Buffer.alloc(0);
/** A search that may end early looks at this many files at a time. */
const STRIDE = 256;
/** Making a file's filter costs as much as searching it for this many words. */
const WORDS_BEFORE_FILTERS = 16;
const MIN_FILTERED_FILES = 100;

export class Sources {
  readonly #tree: SourceTree;
  readonly #only: readonly string[] | undefined;
  readonly #languages = new Map<string, string | undefined>();
  readonly #bytes = new Map<string, Buffer | undefined>();
  /** The bytes of other files that have been read. */
  readonly #shelved = new Shelf();
  readonly #searchable = new Map<string, Buffer>();
  readonly #files = new Map<string, SourceFile | undefined>();
  readonly #candidates = new Map<string, readonly string[]>();
  readonly #measures = new Map<string, Map<string, number>>();
  readonly #holders = new Map<string, string[]>();
  readonly #otherCases = new Map<string, Map<string, string[]>>();
  readonly #tests = new Map<string, DeclaresTest>();
  readonly #wordCounts = new WordCounts();
  #filters: Map<string, Uint8Array | undefined> | undefined;
  #surveyed: Survey | undefined;
  #ambient: string[] | undefined;

  constructor(tree: SourceTree, only: readonly string[] | undefined) {
    this.#tree = tree;
    this.#only = only;
  }

  #read(paths: readonly string[]): (Buffer | undefined)[] {
    for (const path of paths)
      if (this.#shelved.has(path) && !this.#bytes.has(path)) this.#bytes.set(path, this.#shelved.get(path));
    const unread = paths.filter((path) => !this.#bytes.has(path));
    if (unread.length > 0)
      for (const [index, bytes] of this.#tree.read(unread).entries()) this.#bytes.set(unread[index] ?? "", bytes);
    return paths.map((path) => this.#bytes.get(path));
  }

  #mayHold(word: string): readonly string[] {
    return this.#candidates.getOrInsertComputed(word, () => {
      const paths = this.#tree.index?.mayHold(word) ?? this.#tree.files;
      if (this.#candidates.size < WORDS_BEFORE_FILTERS) return paths;
      const [filters, keys] = [(this.#filters ??= this.#looseFilters()), wordKeys(word)];
      const mayHave = (filter: Uint8Array | undefined): boolean => !filter || hasKeys(filter, keys);
      return filters.size === 0 ? paths : paths.filter((path) => mayHave(filters.get(path)));
    });
  }

  /** For the source files that the tree's index knows nothing of, such as those of an old revision. */
  #looseFilters(): Map<string, Uint8Array | undefined> {
    const paths = (this.#tree.index?.loose() ?? this.#tree.files).filter((path) => languageOf(path, () => ""));
    if (paths.length < MIN_FILTERED_FILES) return new Map();
    return new Map(this.#read(paths).map((bytes, index) => [paths[index] ?? "", bytes && DIGESTS.words(bytes).filter]));
  }

  /** Of a file of the tree, whether or not that language was chosen. */
  #anyLanguageOf(path: string): string | undefined {
    return languageOf(path, () =>
      placeIn(this.#mayHold(SCRIPT_MARK), path) < 0
        ? ""
        : new TextDecoder().decode(this.bytesOf(path)?.subarray(0, 200)),
    );
  }

  #isChosen(name: string | undefined): boolean {
    return name === undefined || !this.#only || this.#only.includes(name);
  }

  #takesPart(name: string | undefined): name is string {
    return name !== undefined && languageIndex().graph[name] === true && this.#isChosen(name);
  }

  #isInGraph(path: string): boolean {
    return this.#takesPart(this.#anyLanguageOf(path));
  }

  #survey(): Survey {
    if (this.#surveyed) return this.#surveyed;
    const [paths, names] = [[] as string[], new Set<string>()];
    for (const path of this.#tree.files) {
      const name = this.#anyLanguageOf(path);
      if (!this.#takesPart(name)) continue;
      paths.push(path);
      names.add(name);
    }
    return (this.#surveyed = { paths, languages: [...names].sort() });
  }

  /** The files that take part in the graph, sorted. */
  get paths(): readonly string[] {
    return this.#survey().paths;
  }

  /** The languages of `paths`, sorted. */
  get languages(): readonly string[] {
    return this.#survey().languages;
  }

  /** How many `paths` there are, counted no further than `most`. */
  countPaths(most: number): number {
    if (this.#surveyed) return Math.min(this.#surveyed.paths.length, most);
    let count = 0;
    for (const path of this.#tree.files) if (this.#isInGraph(path) && ++count >= most) break;
    return count;
  }

  /** Those of `paths` that lie in a folder, at any depth. The root is the empty folder. */
  below(folder: string): readonly string[] {
    return folder === ""
      ? this.paths
      : startingWith(this.#tree.files, `${folder}/`).filter((path) => this.#isInGraph(path));
  }

  languageOf(path: string): string | undefined {
    return this.#languages.getOrInsertComputed(path, () => {
      const name = placeIn(this.#tree.files, path) < 0 ? undefined : this.#anyLanguageOf(path);
      return this.#isChosen(name) ? name : undefined;
    });
  }

  bytesOf(path: string): Buffer | undefined {
    return this.#bytes.get(path) ?? this.#read([path])[0];
  }

  /** Any file of the tree as text, such as a manifest. */
  textOf(path: string): string | undefined {
    const bytes = this.bytesOf(path);
    return this.#files.get(path)?.text ?? (bytes && decodeText(bytes)?.text);
  }

  /** Reads files in one go, which a tree inside git does far faster than one by one. Gives their bytes in all. */
  fetch(paths: readonly string[]): number {
    return this.#read(paths).reduce((sum, bytes) => sum + (bytes?.length ?? 0), 0);
  }

  /** `undefined` for a file without a language, or one that is unreadable or not text. */
  file(path: string): SourceFile | undefined {
    return this.#files.getOrInsertComputed(path, () => {
      const name = this.languageOf(path);
      const bytes = name === undefined ? undefined : this.bytesOf(path);
      return name && bytes ? SourceFile.of(path, name, bytes) : undefined;
    });
  }

  /** The files' bytes stay, so that every answer is about one content. */
  forgetTexts(): void {
    this.#files.clear();
  }

  /** Like `forgetTexts`, and moves those bytes out of memory. */
  shelve(): void {
    this.forgetTexts();
    this.#searchable.clear();
    for (const [path, bytes] of this.#bytes) {
      if (!bytes) continue;
      this.#shelved.put(path, bytes);
      this.#bytes.delete(path);
    }
  }

  /** The graph's files that no search can see into. */
  unreadable(): string[] {
    const paths = this.#tree.index?.loose().filter((path) => this.#isInGraph(path)) ?? this.paths;
    const bytes = this.#read(paths);
    return paths.filter((_, index) => bytes[index] === undefined);
  }

  #searchableText(path: string): Buffer {
    return this.#searchable.getOrInsertComputed(path, () => utf8Of(this.bytesOf(path) ?? NO_TEXT) ?? NO_TEXT);
  }

  /** A number for the UTF-8 text of each file. The tree may remember it under `question`, which must say all that `measure` does. */
  #measure(
    question: string,
    paths: readonly string[],
    measure: (text: Buffer, path: string) => number,
    given?: ReadonlyMap<string, number>,
  ): number[] {
    const known = this.#measures.getOrInsertComputed(question, () => new Map());
    for (const [path, value] of given ?? []) known.set(path, value);
    const unknown = paths.filter((path) => !known.has(path));
    const recalled = this.#tree.index?.recall(`${languageIndex().version} ${question}`, unknown, (bytes, path) =>
      measure(utf8Of(bytes) ?? NO_TEXT, path),
    );
    this.#read(unknown.filter((path) => !recalled?.has(path)));
    for (const path of unknown) known.set(path, recalled?.get(path) ?? measure(this.#searchableText(path), path));
    return paths.map((path) => known.get(path) ?? 0);
  }

  #passing(question: string, paths: readonly string[], test: (text: Buffer, path: string) => boolean): string[] {
    const passes = this.#measure(question, paths, (text, path) => Number(test(text, path)));
    return paths.filter((_, index) => passes[index]);
  }

  /** Those of these files whose text matches one of these patterns. */
  matching(patterns: readonly RegExp[], paths: readonly string[]): string[] {
    if (patterns.length === 0) return [];
    return this.#passing(`matches ${patterns.join(" ")}`, paths, (bytes) => {
      const text = decodeText(bytes)?.text ?? "";
      return patterns.some((pattern) => pattern.test(text));
    });
  }

  /** In bytes of UTF-8. */
  sizes(paths: readonly string[]): number[] {
    return this.#measure("size", paths, ({ length }) => length);
  }

  /** How often a whole word stands in each of these files. */
  count(word: string, paths: readonly string[]): number[] {
    const known = this.#wordCounts.known(word, paths);
    return this.#measure(`count ${word}`, paths, (text, path) => this.#wordCounts.search(word, text, path), known);
  }

  #search(word: string, paths: readonly string[]): string[] {
    const counts = this.count(word, paths);
    return paths.filter((_, index) => counts[index]);
  }

  /** The graph's files that `holding` has to look into, sorted; with `among`, only those. */
  candidates(name: string, among?: ReadonlySet<string>): string[] {
    const all = this.#mayHold(withoutSetterSign(name));
    if (!among && all === this.#tree.files) return [...this.paths];
    const some = !among
      ? all
      : among.size * 8 < all.length
        ? [...among].filter((path) => placeIn(all, path) >= 0).sort()
        : all.filter((path) => among.has(path));
    return some.filter((path) => this.#isInGraph(path));
  }

  /** Those of these files whose text may declare a name in that position. */
  mayDeclare(paths: readonly string[], name: string, position: DeclaresPosition, skipsLocals = false): string[] {
    const word = withoutSetterSign(name);
    return this.#passing(`declares ${position} ${skipsLocals} ${word}`, paths, (text, path) => {
      const of = this.#anyLanguageOf(path) ?? "";
      const { declares } = language(of);
      if (declares.keywords.includes(word) || declares[position] === undefined) return holdsWord(text, word);
      return this.#tests
        .getOrInsertComputed(
          `${of} ${position} ${skipsLocals}`,
          () => new DeclaresTest(declares, position, skipsLocals),
        )
        .matches(text, word);
    });
  }

  /** The graph's files that may declare a name for all files, sorted. They are few, and such names are asked for often. */
  ambient(): readonly string[] {
    return (this.#ambient ??= [...Map.groupBy(this.paths, (path) => this.#anyLanguageOf(path) ?? "")]
      .flatMap(([name, paths]) => {
        const files = language(name).declares.ambientFiles;
        if (!files) return [];
        const [byPath, byText] = [new RegExp(files.path), new RegExp(files.text)];
        const others = paths.filter((path) => !byPath.test(path) && placeIn(this.#mayHold(files.word), path) >= 0);
        return [
          ...paths.filter((path) => byPath.test(path)),
          ...this.#passing(
            "ambient",
            others,
            (text) => text.includes(files.word) && byText.test(text.toString("latin1")),
          ),
        ];
      })
      .sort());
  }

  /** The graph's files that may define a name outside a function, sorted. */
  mayDefine(name: string, among?: ReadonlySet<string>): string[] {
    const positions = ["top", "member"] as const;
    const candidates = this.candidates(name, among);
    return [...new Set(positions.flatMap((position) => this.mayDeclare(candidates, name, position, true)))].sort();
  }

  /** The graph's files that hold a whole word, sorted. */
  holding(name: string): readonly string[] {
    const word = withoutSetterSign(name);
    return word === "" ? [] : this.#holders.getOrInsertComputed(word, () => this.#search(word, this.candidates(word)));
  }

  /** The other cases in which a word is written where case does not matter, each with its files, sorted. */
  otherCases(word: string): ReadonlyMap<string, readonly string[]> {
    return this.#otherCases.getOrInsertComputed(word, () => {
      const paths = (this.#tree.index?.mayHold(word, true) ?? this.#tree.files).filter(
        (path) => this.#isInGraph(path) && language(this.#anyLanguageOf(path) ?? "").traits.ignoresCase,
      );
      const holders = this.#passing(`other cases ${word}`, paths, (text) => otherCasesIn(text, word).length > 0);
      this.fetch(holders);
      const found = new Map<string, string[]>();
      for (const path of holders)
        for (const each of otherCasesIn(this.#searchableText(path), word)) found.getOrInsert(each, []).push(path);
      return found;
    });
  }

  /** Whether more than so many of the graph's files hold a whole word. It stops looking when it knows. */
  isHeldByOver(name: string, most: number): boolean {
    const word = withoutSetterSign(name);
    const all = this.#mayHold(word);
    for (let [from, found] = [0, 0]; found + all.length - from > most && from < all.length; from += STRIDE) {
      const some = all.slice(from, from + STRIDE).filter((path) => this.#isInGraph(path));
      if ((found += this.#search(word, some).length) > most) return true;
    }
    return false;
  }

  /** The files outside the graph that hold a whole word, sorted. */
  othersHolding(word: string): string[] {
    const isOther = (path: string): boolean => !this.#isInGraph(path) && this.#isChosen(this.#anyLanguageOf(path));
    return this.#search(word, this.#mayHold(word).filter(isOther));
  }
}
