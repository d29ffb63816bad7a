/**
 * Gives the resolver its files, parsing only those that it asks for.
 *
 * The resolver cannot wait for a parse. So a file that is not cached is noted and
 * reported as absent, and the question is asked again once all that were noted
 * have been parsed, side by side.
 */
import type { SourceTree } from "../host/fs/tree.ts";
import { Analyser } from "../index/analyser.ts";
import type { Sources } from "../index/sources.ts";
import { mayName, parsedCleanly, readFacts } from "../index/stored-facts.ts";
import { inTestFolder, isMinified } from "../languages/classify.ts";
import { hooksOf } from "../languages/hooks/index.ts";
import { moduleSystem } from "../languages/modules/index.ts";
import { directoryOf, type ModuleSystem, type ProjectFiles } from "../languages/modules/system.ts";
import { language, type Language } from "../languages/registry.ts";
import { emptyFacts, type Facts } from "../model/facts.ts";
import { Memo } from "../resolve/memo.ts";
import type { Position, Project } from "../resolve/resolver.ts";
import { Unit } from "../resolve/unit.ts";

function countLines(text: string): number {
  let count = text.endsWith("\n") ? 0 : 1;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) count++;
  return count;
}

export class Units implements Project {
  readonly memo = new Memo();
  /** How often missing files have been parsed. An answer from an earlier round may have lacked one. */
  round = 0;
  readonly #sources: Sources;
  readonly #analyser: Analyser;
  readonly #files: ProjectFiles;
  readonly #loaded = new Map<string, Unit | undefined>();
  readonly #stored = new Map<string, Buffer | undefined>();
  readonly #wanted = new Set<string>();
  readonly #modules = new Map<string, ModuleSystem>();
  readonly #testGlobs = new Map<Language, Bun.Glob[]>();
  /** `units` is there once all of `paths` are loaded. */
  readonly #declaring = new Map<string, Map<string, { paths: string[]; units?: Unit[] }>>();
  #byDirectory: Map<string, string[]> | undefined;
  /** Once every file is loaded, this stands in for searching their text. */
  #byName: Map<string, string[]> | undefined;

  constructor(tree: SourceTree, sources: Sources) {
    this.#sources = sources;
    this.#analyser = new Analyser(tree.root);
    let present: Set<string> | undefined;
    this.#files = {
      all: tree.files,
      has: (path) => (present ??= new Set(tree.files)).has(path),
      text: (path) => sources.textOf(path),
    };
  }

  #isTest(path: string, of: Language): boolean {
    const globs = this.#testGlobs.getOrInsertComputed(of, () => of.testFiles.map((glob) => new Bun.Glob(glob)));
    return inTestFolder(path) || globs.some((glob) => glob.match(path));
  }

  #add(path: string, facts: Facts): Unit {
    const of = language(facts.outline.language);
    const unit = new Unit(
      {
        path,
        language: of,
        modules: this.#modules.getOrInsertComputed(of.family, () => moduleSystem(of, this.#files)),
        hooks: hooksOf(of),
        lineCount: () => countLines(this.#sources.file(path)?.text ?? ""),
        isMinified: () => isMinified(this.#sources.file(path)?.text ?? ""),
        isTest: () => this.#isTest(path, of),
      },
      facts,
    );
    this.#loaded.set(path, unit);
    return unit;
  }

  unit(path: string): Unit | undefined {
    const known = this.#loaded.get(path);
    if (known) return known;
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
    if (stored) return this.#add(path, readFacts(stored));
    this.#wanted.add(path);
    this.memo.doubt();
    return undefined;
  }

  /** `undefined` once the file is loaded, or when it has to be parsed. */
  #storedFacts(path: string): Buffer | undefined {
    const file = this.#loaded.has(path) || this.#wanted.has(path) ? undefined : this.#sources.file(path);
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
  naming(name: string): Unit[] {
    return this.units(this.#unless(this.#sources.holding(name), (stored) => !mayName(stored, name)));
  }

  /** Those of these files that have syntax errors or were skipped, and perhaps others. */
  loadFaulty(paths: readonly string[]): Promise<Unit[]> {
    this.#sources.fetch(paths);
    return this.load(this.#unless(paths, parsedCleanly));
  }

  units(paths: readonly string[]): Unit[] {
    return paths.flatMap((path) => this.unit(path) ?? []);
  }

  #inFamily(paths: readonly string[], from: Unit): string[] {
    return paths.filter((path) => language(this.#sources.languageOf(path) ?? "").family === from.language.family);
  }

  #inDirectory(directory: string): readonly string[] {
    return (this.#byDirectory ??= Map.groupBy(this.#sources.paths, directoryOf)).get(directory) ?? [];
  }

  unitsIn(directory: string, from: Unit): readonly Unit[] {
    return this.units(
      this.#inFamily(this.#inDirectory(directory), from).filter(
        (path) => !this.#isTest(path, from.language) || inTestFolder(path),
      ),
    );
  }

  holding(words: string, from: Unit): readonly Unit[] {
    return this.units(this.#inFamily(this.#sources.holding(words), from));
  }

  /** The pattern is part of what "declares" means, so it applies whether or not the files are loaded. */
  #matching(paths: readonly string[], name: string, position: Position): string[] {
    return this.#sources.holdingAs(
      paths,
      name,
      (path) => language(this.#sources.languageOf(path) ?? "").declares[position],
    );
  }

  /** The files that hold a name, those that look as if they declare it first. */
  likelyDeclarers(name: string): string[] {
    const holders = this.#sources.holding(name);
    return [...new Set([...this.#matching(holders, name, "member"), ...holders])];
  }

  declaring(name: string, position: Position, from: Unit, directory?: string): readonly Unit[] {
    const { family } = from.language;
    const byName = this.#declaring.getOrInsertComputed(`${family} ${position} ${directory}`, () => new Map());
    let found = byName.get(name);
    if (!found) {
      const near = directory === undefined ? undefined : this.#inDirectory(directory);
      const holders = this.#byName
        ? (this.#byName.get(name) ?? []).filter((path) => !near || directoryOf(path) === directory)
        : (near ?? this.#sources.holding(name));
      byName.set(name, (found = { paths: this.#matching(this.#inFamily(holders, from), name, position) }));
    }
    if (found.units) return found.units;
    const units = this.units(found.paths);
    const declaring = units.filter((unit) => (position === "extension" ? unit.extensions : unit.declared).has(name));
    if (units.length === found.paths.length) found.units = declaring;
    return declaring;
  }

  /** Asks a question until it has had every file that it wanted. */
  async settle<T>(question: () => T): Promise<T> {
    for (;;) {
      const answer = question();
      if (this.#wanted.size === 0) return answer;
      const files = [...this.#wanted].flatMap((path) => this.#sources.file(path) ?? []);
      const results = await this.#analyser.analyse(files, "full");
      for (const [index, { path }] of files.entries()) {
        if (!this.#loaded.has(path)) this.#add(path, results[index] as Facts);
        this.#wanted.delete(path);
      }
      this.round++;
    }
  }

  load(paths: readonly string[]): Promise<Unit[]> {
    this.#sources.fetch(paths);
    return this.settle(() => this.units(paths));
  }

  async loadAll(): Promise<Unit[]> {
    const units = await this.load(this.#sources.paths);
    if (this.#byName) return units;
    this.#byName = new Map();
    for (const unit of units) {
      for (const name of new Set([...unit.declared.keys(), ...unit.extensions.keys()]))
        this.#byName.getOrInsert(name ?? "", []).push(unit.path);
    }
    return units;
  }
}
