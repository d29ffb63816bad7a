/** The names under which files may reach a definition: its own, and any that an import, an export or an alias gives it. */
import type { Sources } from "../index/sources.ts";
import { directoryOf, nameOf, stemOf } from "../languages/modules/system.ts";
import { indexIn, lastName, opOf, type Expr } from "../model/expr.ts";
import type { Export } from "../model/facts.ts";
import { isType } from "../model/outline.ts";
import { LazyIndex } from "../resolve/lazy-index.ts";
import { ignoresCase, isLocal, type Binding, type ParsedFile } from "../resolve/parsed-file.ts";
import type { Resolver } from "../resolve/resolver.ts";
import { WHOLE_MODULE } from "../resolve/sites.ts";
import { isDefaultExport } from "../resolve/symbols.ts";
import { isAlias } from "../resolve/targets.ts";
import { declared, placeAt, type Value } from "../resolve/values.ts";
import type { Loader } from "./loader.ts";

/** Another name that a file gives to something. */
interface Alias {
  name: string;
  /** Other files can use it too. */
  shared: boolean;
  meaning(): Value;
}

/** An alias for the enclosing type, like a call of `super`, has the empty key. */
function aliasKey(expr: Expr | undefined, file: ParsedFile): string {
  const bound = indexIn(expr, "binding") ?? file.scopes.get(indexIn(expr, "scope"))?.binding;
  if (bound !== undefined) return file.bindings.get(bound)?.name ?? "";
  return lastName(expr) ?? (opOf(expr) === "module" ? WHOLE_MODULE : "");
}

/** A file's aliases by their keys. */
interface Aliases {
  bindings: LazyIndex<string, Binding>;
  exports: Map<string, Export[]>;
}

function aliasesIn(file: ParsedFile): Aliases {
  const keyOf = ({ value, position }: Binding): string | undefined =>
    isAlias(value) && position === undefined ? aliasKey(value, file) : undefined;
  // A value that is a binding, the enclosing type or a module does not spell its key, and is found by its op.
  const search = (key: string): readonly Binding[] =>
    file.bindings.mentioning([key, "binding", "selftype", ...(key === WHOLE_MODULE ? ["module"] : [])], ["value"]);
  const exports = file.facts.exports.filter(({ name }) => name !== "*");
  return {
    bindings: new LazyIndex(file.bindings, keyOf, search),
    exports: Map.groupBy(exports, ({ expr }) => aliasKey(expr, file)),
  };
}

export class Leads {
  readonly #resolver: Resolver;
  readonly #loader: Loader;
  readonly #sources: Sources;
  readonly #aliases = new WeakMap<ParsedFile, Aliases>();

  constructor(resolver: Resolver, loader: Loader, sources: Sources) {
    this.#resolver = resolver;
    this.#loader = loader;
    this.#sources = sources;
  }

  #aliasesOf(file: ParsedFile, name: string): Alias[] {
    const { bindings, exports } = this.#aliases.getOrInsertComputed(file, aliasesIn);
    const sealed = file.language.traits.visibility !== "file";
    return [...bindings.get(name), ...(exports.get(name) ?? [])].map((each) =>
      "expr" in each
        ? {
            name: each.name,
            shared: true,
            meaning: () => this.#resolver.reference(each.expr, placeAt(file, each.at), "value"),
          }
        : {
            name: each.name,
            shared: !isLocal(each) && !(sealed && each.scope === 0 && each.definition === undefined),
            meaning: () => declared([each]),
          },
    );
  }

  /** The files that may import this one. */
  importers(file: ParsedFile): string[] {
    const { path, modules, language } = file;
    const stem = stemOf(path);
    const directory = directoryOf(path);
    const own =
      language.traits.visibility === "namespace" && !modules.directoryNamespaces && !language.traits.textualImports
        ? file.nodes
            .filter((node) => node.parent?.kind === "file" || node.parent?.kind === "namespace")
            .map(({ name }) => name)
        : [];
    const words = [...(modules.mentions?.(path) ?? [stem, nameOf(directory)]), ...own];
    const standsForFolder = modules.resolve(".", path);
    const below = typeof standsForFolder === "object" && "file" in standsForFolder && standsForFolder.file === path;
    const nearby = below
      ? this.#sources.below(directory).filter((other) => /\.["'/ ]/.test(this.#sources.file(other)?.text ?? ""))
      : [];
    return [...new Set([...words.flatMap((word) => this.#loader.holders.of(word)), ...nearby])];
  }

  /** For each file, the names that might lead to some bindings. `leadsThere` says whether the value of an alias does. */
  toward(
    bindings: readonly Binding[],
    home: ParsedFile,
    leadsThere: (value: Value) => boolean,
  ): Map<ParsedFile, Set<string>> {
    const types = bindings.some(({ kind }) => isType(kind));
    const isOutOfReach = this.#loader.declarers.outOfReachOf(bindings);
    const visited = new Map<ParsedFile, Set<string>>();
    const searched = new Set<string>();
    // A chain of aliases may be longer than the stack is deep.
    const pending: [ParsedFile, string][] = [];
    const visit = (file: ParsedFile, name: string): void => {
      if (visited.get(file)?.has(name) || file.language.family !== home.language.family) return;
      visited.getOrInsertComputed(file, () => new Set()).add(name);
      for (const alias of this.#aliasesOf(file, name)) {
        const byModule =
          alias.shared &&
          file.language.traits.visibility === "exports" &&
          (alias.name === "default" || alias.name === WHOLE_MODULE);
        if ((!byModule && searched.has(alias.name)) || !leadsThere(alias.meaning())) continue;
        if (byModule)
          for (const importer of this.#loader.files(this.importers(file)))
            for (const key of ["default", WHOLE_MODULE]) pending.push([importer, key]);
        else if (alias.shared) search(alias.name);
        else pending.push([file, alias.name]);
      }
      if (types) pending.push([file, ""]);
    };
    const search = (name: string): void => {
      searched.add(name);
      for (const file of this.#loader.naming(name, isOutOfReach)) pending.push([file, name]);
      for (const [written, paths] of bindings.some(ignoresCase) ? this.#sources.otherCases(name) : [])
        for (const file of this.#loader.files(paths)) pending.push([file, written]);
    };
    for (const binding of bindings) {
      // A local function leaves its file only under an alias, and the default export only through its module.
      const confined = (isLocal(binding) && binding.kind !== "method") || isDefaultExport(binding);
      if (!confined && !searched.has(binding.name)) search(binding.name);
      pending.push([binding.file, binding.name]);
    }
    for (const [file, name] of pending) visit(file, name);
    return visited;
  }
}
