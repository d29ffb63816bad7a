/**
 * Which files may declare a name, before any of them is parsed.
 *
 * With limits, a name that many files hold is sought more narrowly, at the risk of missing an oddly written declaration.
 * The files that the question is about are never ruled out.
 */
import type { Sources } from "../index/sources.ts";
import type { DeclaresPosition } from "../languages/descriptor.ts";
import { directoryOf, type ModuleSystem } from "../languages/modules/system.ts";
import { language } from "../languages/registry.ts";
import type { Binding, ParsedFile } from "../resolve/parsed-file.ts";
import type { Position } from "../resolve/resolver.ts";
import { isMember } from "../resolve/symbols.ts";
import type { Holders, OutOfReach } from "./holders.ts";
import { Inclusion } from "./inclusion.ts";
import { NameIndex } from "./name-index.ts";

/** A file's text does not tell one kind of member from another. */
function inText(position: Position): DeclaresPosition | "linked" {
  return position === "method" || position === "owned" ? "member" : position;
}

export class Declarers {
  readonly #sources: Sources;
  readonly #holders: Holders;
  readonly #inclusions = new Map<ModuleSystem, Inclusion>();
  readonly #byDirectory = new Map<string, string[]>();
  readonly #units = new Map<string, ReadonlySet<string> | undefined>();
  #ambient: ReadonlySet<string> | undefined;
  #nearSight: { count: number; paths: ReadonlySet<string> } | undefined;
  /** Once every file is loaded, this stands in for searching their text, so no pattern can change the whole graph. */
  #byName: NameIndex | undefined;

  constructor(sources: Sources, holders: Holders) {
    this.#sources = sources;
    this.#holders = holders;
  }

  /** `files` are all of the graph's, sorted. */
  async learn(files: AsyncIterable<ParsedFile>): Promise<void> {
    const byName = new NameIndex();
    for await (const file of files) byName.add(file);
    this.#byName = byName;
  }

  inFamily(paths: readonly string[], from: ParsedFile): string[] {
    return paths.filter((path) => language(this.#sources.languageOf(path) ?? "").family === from.language.family);
  }

  inDirectory(directory: string): readonly string[] {
    return this.#byDirectory.getOrInsertComputed(directory, () =>
      this.#sources.below(directory).filter((path) => directoryOf(path) === directory),
    );
  }

  inclusionFor({ modules }: ParsedFile): Inclusion {
    return this.#inclusions.getOrInsertComputed(modules, () => new Inclusion(this.#sources, modules));
  }

  #passing(paths: readonly string[], name: string, position: DeclaresPosition, from: ParsedFile): string[] {
    const own = this.inFamily(paths, from);
    const skipsLocals =
      position === "top" && from.language.declares.functionBody !== undefined && this.#holders.isFrequent(name);
    const passing = new Set(this.#sources.mayDeclare(own, name, position, skipsLocals));
    const isNear = (path: string): boolean =>
      this.#holders.near.has(path) && this.#sources.count(name, [path])[0] !== 0;
    return own.filter((path) => passing.has(path) || isNear(path));
  }

  /** Where text is included, thousands of files may declare a name that none of them offers to another. */
  isNarrowed(name: string, from: ParsedFile): boolean {
    return !this.#byName && from.language.traits.textualImports && this.#holders.isCommon(name);
  }

  #sightOfNear(from: ParsedFile): ReadonlySet<string> {
    const { near } = this.#holders;
    if (this.#nearSight?.count !== near.size)
      this.#nearSight = { count: near.size, paths: this.inclusionFor(from).sightOf(near) };
    return this.#nearSight.paths;
  }

  /** Positions that give the same one here have the same declarers. */
  searched(position: Position): Position {
    return this.#byName ? position : inText(position);
  }

  /** Sorted, and of the language family of `from`. */
  of(name: string, asked: Position, from: ParsedFile, directory?: string): string[] {
    const isInDirectory = (path: string): boolean => directory === undefined || directoryOf(path) === directory;
    if (this.#byName) return this.inFamily(this.#byName.declaring(name, asked).filter(isInDirectory), from);
    const position = inText(asked);
    if (position === "linked") return this.#passing(this.#sources.candidates(name), name, "top", from);
    if (directory !== undefined) return this.#passing(this.inDirectory(directory), name, position, from);
    const among =
      position === "ambient"
        ? (this.#ambient ??= new Set(this.#sources.ambient()))
        : this.isNarrowed(name, from)
          ? this.#sightOfNear(from)
          : undefined;
    return this.#passing(this.#sources.candidates(name, among), name, position, from);
  }

  /** The other cases in which a name may be declared, sorted. */
  otherCases(name: string): string[] {
    return this.#byName?.otherCases(name) ?? [...this.#sources.otherCases(name).keys()].sort();
  }

  /** Those that may declare a name at their top, among some files. */
  among(sight: ReadonlySet<string>, name: string, from: ParsedFile): string[] {
    if (!this.#byName) return this.#passing(this.#sources.candidates(name, sight), name, "top", from);
    return this.inFamily(
      this.#byName.declaring(name, "top").filter((path) => sight.has(path)),
      from,
    );
  }

  /** Those that may define a member away from its owner, which they then name. */
  ofOwner(owner: string, name: string, from: ParsedFile): string[] {
    const paths = this.#sources.candidates(name, new Set(this.#sources.holding(owner)));
    return this.#sources.mayDeclare(this.inFamily(paths, from), name, "member", true);
  }

  /** A `static` function can be named only in the text that is compiled with it. For a rare name that is not worth finding out. */
  outOfReachOf(symbols: readonly Binding[]): OutOfReach | undefined {
    const [first] = symbols;
    const isLinkedInside = (binding: Binding): boolean =>
      binding.file === first?.file && binding.private === true && !isMember(binding);
    if (!first?.file.language.traits.textualImports || !symbols.every(isLinkedInside)) return undefined;
    if (!this.#holders.isFrequent(first.name)) return undefined;
    const { file } = first;
    const units = this.#units.getOrInsertComputed(file.path, () => this.inclusionFor(file).unitsOf(file.path));
    return units && ((path) => !units.has(path) && this.inFamily([path], file).length > 0);
  }
}
