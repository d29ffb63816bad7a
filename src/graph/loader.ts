/**
 * Gives the resolver its files, parsing only those that it asks for.
 *
 * The resolver cannot wait for a parse. So a file that is not cached is noted and
 * reported as absent, and the question is asked again once all that were noted
 * have been parsed, side by side.
 */
import type { SourceTree } from "../host/fs/tree.ts";
import { TIME_SHARES, timeLimitMs } from "../host/process/time-limit.ts";
import { Shelf } from "../host/state/shelf.ts";
import { Analyser } from "../index/analyser.ts";
import type { SourceFile, Sources } from "../index/sources.ts";
import { inTestFolder, isBundle, isTestFile } from "../languages/classify.ts";
import { hooksOf } from "../languages/hooks/index.ts";
import { moduleSystem } from "../languages/modules/index.ts";
import { nearestPlace, outwards, type ModuleSystem, type ProjectFiles } from "../languages/modules/system.ts";
import { language, wholeLanguage } from "../languages/registry.ts";
import { emptyFacts, type Facts } from "../model/facts.ts";
import type { GraphNode } from "../model/graph.ts";
import { covers, firstWordOf, occurrencesOf, type Occurrence } from "../model/occurrences.ts";
import { OUT_OF_TIME, type Span } from "../model/outline.ts";
import { mayName, packFacts, parsedCleanly, unpackFacts, type UnpackedFacts } from "../model/packed-facts.ts";
import { Memo } from "../resolve/memo.ts";
import { ParsedFile } from "../resolve/parsed-file.ts";
import type { Position, Project } from "../resolve/resolver.ts";
import { placeIn } from "../text/sorted.ts";
import { holdsWord, wordOffsets } from "../text/words.ts";
import { Declarers } from "./declarers.ts";
import { Holders, type GraphLimits, type OutOfReach } from "./holders.ts";

/** Compressed facts are about so many times smaller than their source. */
const COMPRESSED_TIMES = 4;
/** So much is parsed in the time that a second parser takes to start. */
const START_CHARACTERS = 30_000;
/** The first steps are taken however late it is, so that a small question always has its answer. */
const SURE_STEPS = 100;

/** The files that may declare a name, and once all of them are loaded, those that do. */
interface Declaring {
  paths: string[];
  files?: ParsedFile[];
}

export class Loader implements Project {
  readonly memo = new Memo();
  readonly holders: Holders;
  readonly declarers: Declarers;
  /** It grows whenever a file has been parsed or released, so an answer from an earlier round does not hold. */
  round = 0;
  /** No parse is begun after this time of `performance.now()`. */
  readonly deadline: number;
  /** The files that were wanted when the time had run out. */
  readonly late = new Set<string>();
  /** The files in which a step was left out, since it was later still. */
  readonly unfollowed = new Set<string>();
  readonly #lastStep: number;
  #stepCount = 0;
  readonly #focus: readonly string[];
  readonly #sources: Sources;
  readonly #analyser: Analyser;
  readonly #files: ProjectFiles;
  readonly #loaded = new Map<string, ParsedFile | undefined>();
  /** The facts of those of `#loaded` that were parsed, which are the ones worth releasing. */
  readonly #unpacked = new Map<string, UnpackedFacts>();
  /** The facts of released files. The cache may lose an entry, and the file may be edited meanwhile. */
  readonly #released = new Shelf();
  readonly #stored = new Map<string, Buffer | undefined>();
  readonly #wanted = new Set<string>();
  /** Tables of occurrences. A file that was skipped has none. */
  readonly #tables = new Map<string, Buffer | undefined>();
  readonly #wantedTables = new Set<SourceFile>();
  /** How often the question in hand has been asked before. */
  #passes = 0;
  #parsing: Promise<void> | undefined;
  readonly #modules = new Map<string, ModuleSystem>();
  readonly #declaring = new Map<string, Map<string, Declaring>>();

  /** A file that holds a name in `focus` gives a table of that name with its first parse, which costs next to nothing. */
  constructor(tree: SourceTree, sources: Sources, limits?: GraphLimits, focus: readonly string[] = []) {
    this.#focus = focus;
    this.holders = new Holders(sources, limits);
    this.declarers = new Declarers(sources, this.holders);
    this.#sources = sources;
    const [now, allowed] = [performance.now(), limits ? timeLimitMs() : Infinity];
    this.deadline = now + allowed * TIME_SHARES.reading;
    this.#lastStep = now + allowed * TIME_SHARES.following;
    this.#analyser = new Analyser(tree.root, this.deadline);
    this.#files = {
      all: tree.files,
      has: (path) => placeIn(tree.files, path) >= 0,
      text: (path) => sources.textOf(path),
    };
  }

  #receive(path: string, facts: Facts): void {
    if (facts.outline.skipped === OUT_OF_TIME) this.late.add(path);
    if (!this.#loaded.has(path)) this.#add(path, facts);
    this.#wanted.delete(path);
    this.round++;
  }

  #add(path: string, given: Facts | UnpackedFacts): ParsedFile {
    const text = (): string => this.#sources.textOf(path) ?? "";
    const facts = "packed" in given ? given : unpackFacts(packFacts(given, text()));
    const of = wholeLanguage(this.#sources.languageOf(path) ?? "");
    const file = new ParsedFile(
      {
        path,
        language: of,
        modules: this.#modules.getOrInsertComputed(of.family, () => moduleSystem(of, this.#files)),
        hooks: hooksOf(of),
        isBundle: () => isBundle(text, of.name),
        isTest: () => isTestFile(path, of.name),
      },
      facts,
    );
    this.#loaded.set(path, file);
    if (facts === given) this.#unpacked.set(path, facts);
    return file;
  }

  /**
   * Whether there is time for one more of many steps, such as seeking the callers of a symbol in this file. Work that goes
   * over the same symbols again numbers its own steps, so that they do not count twice.
   */
  hasTimeFor(path: string, step = this.#stepCount++): boolean {
    if (step < SURE_STEPS || performance.now() <= this.#lastStep) return true;
    this.unfollowed.add(path);
    return false;
  }

  /** Unlike `file`, this asks for nothing to be parsed. */
  loaded(path: string): ParsedFile | undefined {
    return this.#loaded.get(path);
  }

  file(path: string): ParsedFile | undefined {
    const known = this.#loaded.get(path);
    if (known) return known;
    const released = this.#released.get(path);
    if (released) return this.#add(path, unpackFacts(released));
    const name = this.#sources.languageOf(path);
    if (name === undefined) return undefined;
    const file = this.#sources.file(path);
    if (!file)
      return this.#add(
        path,
        emptyFacts({ language: name, definitions: [], errorLines: [], skipped: "it cannot be read as text" }),
      );
    const stored = this.#storedFacts(path);
    this.#stored.delete(path);
    if (stored) return this.#add(path, unpackFacts(stored));
    this.#wanted.add(path);
    this.memo.markProvisional();
    return undefined;
  }

  #isInFocus({ text, language: own }: SourceFile): boolean {
    return !language(own).scanner && this.#focus.some((name) => holdsWord(text, firstWordOf(name)));
  }

  #storedTable(file: SourceFile): Buffer | undefined {
    const whole = this.#analyser.cached(file, "occurrences");
    return whole ?? (this.#focus.length > 0 ? this.#analyser.cached(file, "occurrences", this.#focus) : undefined);
  }

  /** The occurrences of a word in a file, or at least those in a span; `undefined` if it is still to be parsed, or cannot be. */
  occurrences(path: string, word: string, span?: Span): Occurrence[] | undefined {
    const file = this.#sources.file(path);
    if (!file || language(file.language).scanner || this.#wantedTables.has(file)) return undefined;
    const table = this.#tables.has(path) ? this.#tables.get(path) : this.#storedTable(file);
    if (table) {
      this.#tables.set(path, table);
      const places = wordOffsets(file.text, word).map((start) => ({ start, end: start + 1 }));
      if (covers(table, span ? [span].values() : places)) return occurrencesOf(table, word);
    } else {
      const isFocused = this.#focus.some((name) => firstWordOf(name) === word) && this.#isInFocus(file);
      if (this.#tables.has(path) || (isFocused && !this.file(path))) return undefined;
    }
    this.#wantedTables.add(file);
    return undefined;
  }

  #isKnown(path: string): boolean {
    return this.#loaded.has(path) || this.#released.has(path);
  }

  /** `undefined` once the file has been loaded, or when it has to be parsed. */
  #storedFacts(path: string): Buffer | undefined {
    const file = this.#isKnown(path) || this.#wanted.has(path) ? undefined : this.#sources.file(path);
    return file && this.#stored.getOrInsertComputed(path, () => this.#analyser.cached(file, "full"));
  }

  /** Leaves out files whose stored facts show that they are of no interest. */
  #unless(paths: readonly string[], isIdle: (stored: Buffer) => boolean): string[] {
    return paths.filter((path) => {
      const stored = this.#storedFacts(path);
      return !stored || !isIdle(stored);
    });
  }

  /** The files whose code uses a name, and perhaps others that hold it. */
  naming(name: string, isOutOfReach?: OutOfReach): ParsedFile[] {
    return this.files(this.#unless(this.holders.of(name, isOutOfReach), (stored) => !mayName(stored, name)));
  }

  /** Those of these files that have syntax errors or were skipped, and perhaps others. */
  loadFaulty(paths: readonly string[]): Promise<ParsedFile[]> {
    this.#sources.fetch(paths);
    return this.load(this.#unless(paths, parsedCleanly));
  }

  files(paths: readonly string[]): ParsedFile[] {
    return paths.flatMap((path) => this.file(path) ?? []);
  }

  filesIn(directory: string, from: ParsedFile): readonly ParsedFile[] {
    return this.files(
      this.declarers
        .inFamily(this.declarers.inDirectory(directory), from)
        .filter((path) => !isTestFile(path, from.language.name) || inTestFolder(path)),
    );
  }

  holding(words: string, from: ParsedFile): readonly ParsedFile[] {
    return this.files(this.declarers.inFamily(this.#sources.holding(words), from));
  }

  assigning(name: string, from: ParsedFile): readonly ParsedFile[] {
    const word = firstWordOf(name);
    // What follows a bracket or a comma is the keyword of an argument.
    const assignment = new RegExp(`(?<![\\w(]|, )${RegExp.escape(word)} *(?::[^=\\n]{1,200}|[|?]{0,2})=(?![=>~])`);
    const holders = this.declarers.inFamily(this.#sources.holding(word), from);
    return this.files(this.holders.afford(this.#sources.matching([assignment], holders)));
  }

  otherCases(name: string, from: ParsedFile): readonly string[] {
    return from.language.traits.ignoresCase ? this.declarers.otherCases(name) : [];
  }

  /** The files that hold a name, those that look as if they declare it first. */
  likelyDeclarers(name: string): string[] {
    const holders = this.#sources.holding(name);
    return [...new Set([...this.#sources.mayDeclare(holders, name, "member"), ...holders])];
  }

  #declarersOf(name: string, position: Position, from: ParsedFile, directory?: string): Declaring {
    return this.#declaring
      .getOrInsertComputed(`${from.language.family} ${this.declarers.searched(position)} ${directory}`, () => new Map())
      .getOrInsertComputed(name, () => ({ paths: this.declarers.of(name, position, from, directory) }));
  }

  *declaringOutwards(name: string, position: Position, from: ParsedFile, likely: number): Generator<ParsedFile> {
    let missing = 0;
    for (const path of outwards(this.#declarersOf(name, position, from).paths, from.path)) {
      const file = this.file(path);
      if (file?.declared.has(name)) yield file;
      // The question is asked again once these are parsed, and each time it may go further.
      else if (!file && ++missing > likely * 2 ** this.#passes) return;
    }
  }

  nearestDeclarers(name: string, position: Position, from: ParsedFile): string {
    return nearestPlace(this.#declarersOf(name, position, from).paths, from.path);
  }

  declaring(name: string, position: Position, from: ParsedFile, directory?: string): readonly ParsedFile[] {
    const found = this.#declarersOf(name, position, from, directory);
    if (found.files) return found.files;
    const files = this.files(found.paths);
    const declaring = files.filter((file) => (position === "extension" ? file.extensions : file.declared).has(name));
    if (files.length === found.paths.length) found.files = declaring;
    return declaring;
  }

  definingMember(owner: string, name: string, from: ParsedFile): readonly ParsedFile[] {
    const files = this.declaring(name, "owned", from);
    if (!this.declarers.isNarrowed(name, from)) return files;
    return [...new Set([...files, ...this.files(this.declarers.ofOwner(owner, name, from))])];
  }

  /** Says what the question is about. What was worked out without knowing that is forgotten. */
  favour({ file, parent }: GraphNode): void {
    if (!this.holders.favour(file, parent?.definition?.name)) return;
    this.#declaring.clear();
    this.memo.forget();
    this.round++;
  }

  sightOf(from: ParsedFile): ReadonlySet<string> {
    return this.memo.get("sight", from, new Set(), () => this.declarers.inclusionFor(from).sightOf([from.path]));
  }

  declaringInSight(name: string, from: ParsedFile): readonly ParsedFile[] | undefined {
    const paths = this.declarers.among(this.sightOf(from), name, from);
    const files = this.files(paths);
    return files.length === paths.length ? files : undefined;
  }

  async #parseWanted(): Promise<void> {
    // Questions that are asked together have their say first.
    await new Promise(setImmediate);
    const wanted = [...this.#wanted].flatMap((path) => this.#sources.file(path) ?? []);
    const { focused = [], plain = [] } = Object.groupBy(
      wanted.filter((file) => !this.#wantedTables.has(file)),
      (file) => (this.#isInFocus(file) ? "focused" : "plain"),
    );
    const [whole, partial, results] = await Promise.all([
      this.#analyser.occurrences([...this.#wantedTables]),
      this.#analyser.occurrences(focused, this.#focus),
      this.#analyser.analyse(plain, "full"),
    ]);
    for (const [file, { facts, table }] of [...whole, ...partial]) {
      this.#receive(file.path, facts);
      this.#tables.set(file.path, table);
    }
    for (const file of whole.keys()) this.#wantedTables.delete(file);
    for (const [index, { path }] of plain.entries()) this.#receive(path, results[index] as Facts);
  }

  /**
   * Where one file has to be parsed, those that it leads to are likely to follow. So a second parser is started, and
   * meanwhile puts in the cache as many of the files in focus as it has time for.
   */
  async expectMore(): Promise<void> {
    if (!this.#parsing || !(await import("../index/pool.ts")).startSpareParser()) return;
    const [first, other] = this.#wanted;
    let spare = first && !other ? (this.#sources.file(first)?.text.length ?? 0) - START_CHARACTERS : 0;
    if (spare <= 0) return;
    const paths = [...new Set(this.#focus.flatMap((name) => this.#sources.holding(name)))];
    const sizes = this.#sources.sizes(paths);
    const largestFirst = [...paths.keys()].sort((a, b) => (sizes[b] ?? 0) - (sizes[a] ?? 0));
    for (const index of largestFirst) {
      const [path = "", size = 0] = [paths[index], sizes[index]];
      if (!this.#parsing) return;
      const file = size <= spare && path !== first ? this.#sources.file(path) : undefined;
      if (!file || this.#analyser.cached(file, "full")) continue;
      spare -= size;
      await this.#analyser.occurrences([file], this.#focus);
    }
  }

  /** Asks a question until it has had every file that it wanted. Questions that wait together share their parses. */
  async settle<T>(question: () => T): Promise<T> {
    for (let passes = 0; ; passes++) {
      this.#passes = passes;
      const answer = question();
      if (this.#wanted.size + this.#wantedTables.size === 0) return answer;
      await (this.#parsing ??= this.#parseWanted().finally(() => (this.#parsing = undefined)));
    }
  }

  /** Reads those of these files that have never been loaded, and gives the bytes that all will take, roughly. */
  fetch(paths: readonly string[]): number {
    const released = paths.reduce((sum, path) => sum + this.#released.sizeOf(path), 0);
    return this.#sources.fetch(paths.filter((path) => !this.#isKnown(path))) + released * COMPRESSED_TIMES;
  }

  load(paths: readonly string[]): Promise<ParsedFile[]> {
    this.fetch(paths);
    return this.settle(() => this.files(paths));
  }

  /** About the bytes that a file's facts take at present. */
  weightOf(path: string): number {
    return this.#unpacked.get(path)?.weight ?? 0;
  }

  /** Frees what only the work on single files needs, and gives the weight that is left. Like `release`, only between questions. */
  shed(): number {
    this.memo.forgetLocal();
    let weight = 0;
    for (const facts of this.#unpacked.values()) {
      facts.shedSites();
      weight += facts.weight;
    }
    return weight;
  }

  /** Frees the facts too. A file that is asked for again is a new object, with new nodes. */
  release(): void {
    this.#sources.shelve();
    for (const [path, { packed }] of this.#unpacked) {
      this.#released.put(path, packed);
      this.#loaded.delete(path);
    }
    for (const kept of [this.#unpacked, this.#stored, this.#declaring]) kept.clear();
    this.memo.forget();
    this.round++;
  }
}
