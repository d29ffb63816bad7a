/** Where imports are textual: which files' text ends up together. No file is parsed for this. */
import type { Sources } from "../index/sources.ts";
import { includesIn, isCompiledAlone, mayInclude } from "../languages/modules/preprocessor.ts";
import { nameOf, type ModuleSystem } from "../languages/modules/system.ts";
import { COMMON_FILES } from "../text/words.ts";

export class Inclusion {
  readonly #sources: Sources;
  readonly #modules: ModuleSystem;
  readonly #included = new Map<string, string[]>();

  constructor(sources: Sources, modules: ModuleSystem) {
    this.#sources = sources;
    this.#modules = modules;
  }

  #includedBy(path: string): string[] {
    return this.#included.getOrInsertComputed(path, () => {
      return includesIn(this.#sources.textOf(path) ?? "").flatMap((specifier) => {
        const target = this.#modules.resolve(specifier, path);
        return typeof target === "object" && "file" in target ? target.file : [];
      });
    });
  }

  /** These files and all whose text they take in, however indirectly. */
  sightOf(paths: Iterable<string>): Set<string> {
    const sight = new Set(paths);
    for (const path of sight) for (const other of this.#includedBy(path)) sight.add(other);
    return sight;
  }

  /** The files that are compiled together with a source file; `undefined` if one may take it in unseen, as any may a header. */
  unitsOf(path: string): Set<string> | undefined {
    const includers = new Set([path]);
    for (const each of includers) {
      const name = nameOf(each);
      if (!isCompiledAlone(each) || this.#sources.isHeldByOver(name, COMMON_FILES)) return undefined;
      for (const other of [...this.#sources.holding(name), ...this.#sources.othersHolding(name)]) {
        const namesakes = this.#includedBy(other).filter((included) => nameOf(included) === name);
        if (namesakes.includes(each)) includers.add(other);
        else if (namesakes.length === 0 && mayInclude(this.#sources.textOf(other) ?? "", name)) return undefined;
      }
    }
    return this.sightOf(includers);
  }
}
