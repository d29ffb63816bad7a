/** What `package.json` and `tsconfig.json` files say about module names. They are the project's own, so any shape may come. */
import { directoriesAbove, directoryOf, joinPath, nameOf, readManifest, type ProjectFiles } from "./system.ts";

export interface Package {
  name: string;
  directory: string;
  mains: string[];
  /** Patterns and their targets, with all conditions flattened. */
  exports: Map<string, string[]>;
  imports: Map<string, string[]>;
  /** The names of its dependencies, of every kind. */
  dependencies: Set<string>;
}

interface Config {
  /** Targets are relative to the root. */
  paths: Map<string, string[]>;
  baseUrl?: string;
}

/** One file's options, as it writes them. */
interface Layer {
  directory: string;
  paths: Map<string, string[]>;
  baseUrl?: string;
}

const DEPENDENCY_KEYS = ["dependencies", "devDependencies", "peerDependencies", "optionalDependencies"];
const MAX_EXTENDS = 8;
const CONFIG_FOLDER = "${configDir}";

function table(value: unknown): Record<string, unknown> {
  return typeof value === "object" && value !== null ? (value as Record<string, unknown>) : {};
}

function strings(value: unknown): string[] {
  return typeof value === "string" ? [value] : Object.values(table(value)).flatMap(strings);
}

function patterns(value: unknown): Map<string, string[]> {
  return new Map(Object.entries(table(value)).map(([key, targets]) => [key, strings(targets)]));
}

export class NodeManifests {
  readonly #files: ProjectFiles;
  readonly #packages = new Map<string, Package | undefined>();
  readonly #configs = new Map<string, Config>();
  #every: Package[] | undefined;
  #byName: Map<string, Package[]> | undefined;

  constructor(files: ProjectFiles) {
    this.#files = files;
  }

  #read(path: string): Record<string, unknown> {
    return table(readManifest(this.#files, path, Bun.JSONC.parse));
  }

  packageAt(directory: string): Package | undefined {
    const path = joinPath(directory, "package.json");
    if (!this.#files.has(path)) return undefined;
    return this.#packages.getOrInsertComputed(directory, () => {
      const manifest = this.#read(path);
      const { name, source, types, module, main, exports, imports } = manifest;
      const bySubpath = Object.keys(table(exports)).some((key) => key.startsWith("."));
      return {
        name: typeof name === "string" ? name : "",
        directory,
        mains: strings([source, module, main, types]),
        exports: patterns(bySubpath ? exports : { ".": exports }),
        imports: patterns(imports),
        dependencies: new Set(DEPENDENCY_KEYS.flatMap((key) => Object.keys(table(manifest[key])))),
      };
    });
  }

  packageOf(path: string): Package | undefined {
    return directoriesAbove(path)
      .values()
      .map((directory) => this.packageAt(directory))
      .find(Boolean);
  }

  get #all(): Package[] {
    return (this.#every ??= this.#files.all.flatMap(
      (path) => (nameOf(path) === "package.json" && this.packageAt(directoryOf(path))) || [],
    ));
  }

  /** Whether any of the project's packages depends on this one, or on its types. A workspace shares what is installed. */
  isDependency(name: string): boolean {
    const types = `@types/${name.replace(/^@(.*)\//, "$1__")}`;
    return this.#all.some(({ dependencies }) => dependencies.has(name) || dependencies.has(types));
  }

  named(name: string): Package[] {
    this.#byName ??= Map.groupBy(this.#all, (found) => found.name);
    return name ? (this.#byName.get(name) ?? []) : [];
  }

  /** The file that `extends` names: by a path, or in one of the project's own packages. */
  #extended(name: string, directory: string): string {
    const [, packageName = "", subpath = ""] = /^((?:@[^/]+\/)?[^./][^/]*)(\/.*)?$/.exec(name) ?? [];
    const [found] = this.named(packageName);
    const path = found
      ? joinPath(found.directory, found.exports.get(`.${subpath}`)?.[0] ?? `.${subpath || "/tsconfig"}`)
      : joinPath(directory, name);
    return path.endsWith(".json") ? path : `${path}.json`;
  }

  /** A config and those that it takes options from, the weakest first. */
  #layers(path: string, depth: number): Layer[] {
    const directory = directoryOf(path);
    const { extends: parents, references, compilerOptions } = this.#read(path);
    // A solution file keeps its options in the configs that it refers to.
    const referred = depth === 0 ? strings(references).filter((other) => other.endsWith(".json")) : [];
    const inherited = (depth < MAX_EXTENDS ? [...referred, ...strings(parents)] : []).flatMap((other) =>
      this.#layers(this.#extended(other, directory), depth + 1),
    );
    const { baseUrl, paths } = table(compilerOptions);
    return [...inherited, { directory, paths: patterns(paths), baseUrl: strings(baseUrl)[0] }];
  }

  /** Inherited `paths` start at the `baseUrl` that holds in the end, wherever that was set. */
  #config(path: string): Config {
    const layers = this.#layers(path, 0);
    const rooted = (start: string, target: string): string =>
      target.startsWith(CONFIG_FOLDER)
        ? joinPath(directoryOf(path), `.${target.slice(CONFIG_FOLDER.length)}`)
        : joinPath(start, target);
    const based = layers.findLast(({ baseUrl }) => baseUrl !== undefined);
    const baseUrl = based && rooted(based.directory, based.baseUrl ?? "");
    const { directory = "", paths = [] } = layers.findLast((layer) => layer.paths.size > 0) ?? {};
    const aliases = [...paths].map(
      ([key, targets]) => [key, targets.map((target) => rooted(baseUrl ?? directory, target))] as const,
    );
    return { baseUrl, paths: new Map(aliases) };
  }

  configOf(path: string): Config {
    return this.#configs.getOrInsertComputed(directoryOf(path), () => {
      const candidates = directoriesAbove(path).flatMap((directory) => [
        joinPath(directory, "tsconfig.json"),
        joinPath(directory, "jsconfig.json"),
      ]);
      const found = candidates.find((candidate) => this.#files.has(candidate));
      return found === undefined
        ? { paths: new Map() }
        : this.#configs.getOrInsertComputed(`/${found}`, () => this.#config(found));
    });
  }
}
