/** Which `tsconfig.json` holds for a file, and what it says about module names. */
import { PACKAGE_NAME, type NodeManifests } from "./node-manifests.ts";
import { directoriesAbove, directoryOf, joinPath, nameOf, type ProjectFiles } from "./system.ts";
import { globMatcher, readManifest, stringsIn, tableOf } from "./manifest-values.ts";

/** Paths are relative to the root. */
export interface TsConfig {
  paths: Map<string, string[]>;
  baseUrl?: string;
  /** Folders that relative imports treat as one. */
  rootDirs: string[];
  customConditions: string[];
  /** Set where a file's imports become `require` unless its package says `"type": "module"`. */
  followsNode: boolean;
  includes(path: string): boolean;
  /** The configs of the projects that it refers to. */
  references: string[];
}

/** One file's settings, with its compiler options among them. */
interface Layer {
  directory: string;
  settings: Record<string, unknown>;
}

const CONFIG_NAMES = ["tsconfig.json", "jsconfig.json"];
const ANY_CONFIG = /^[jt]sconfig(?:\..+)?\.json$/;
const MAX_EXTENDS = 8;
const CONFIG_FOLDER = "${configDir}";

const NO_CONFIG: TsConfig = {
  paths: new Map(),
  rootDirs: [],
  customConditions: [],
  followsNode: false,
  includes: () => false,
  references: [],
};

/** Only `*` and `?` are wildcards there, and a pattern may name a folder. */
function fileMatcher(patterns: readonly string[]): (path: string) => boolean {
  const globs = patterns.map((pattern) => pattern.replace(/[()[\]{}!+@|]/g, "\\$&"));
  return globMatcher(globs.flatMap((glob) => [glob, joinPath(glob, "**")]));
}

export class TsConfigs {
  readonly #files: ProjectFiles;
  readonly #manifests: NodeManifests;
  readonly #texts = new Map<string, Record<string, unknown>>();
  readonly #configs = new Map<string, TsConfig>();
  readonly #candidates = new Map<string, TsConfig[]>();
  readonly #chosen = new Map<string, TsConfig>();
  #every: TsConfig[] | undefined;

  constructor(files: ProjectFiles, manifests: NodeManifests) {
    this.#files = files;
    this.#manifests = manifests;
  }

  #read(path: string): Record<string, unknown> {
    return this.#texts.getOrInsertComputed(path, () => tableOf(readManifest(this.#files, path, Bun.JSONC.parse)));
  }

  /** The file that `extends` names: by a path, or in one of the project's own packages. */
  #extended(specifier: string, from: string): string {
    const name = PACKAGE_NAME.exec(specifier)?.[0];
    const found = name === undefined ? undefined : this.#manifests.linked(name, from);
    const subpath = specifier.slice(name?.length);
    const path = found
      ? joinPath(found.directory, stringsIn(found.exports.get(`.${subpath}`))[0] ?? `.${subpath || "/tsconfig"}`)
      : joinPath(directoryOf(from), specifier);
    return path.endsWith(".json") ? path : `${path}.json`;
  }

  /** A config and those that it takes settings from, the weakest first. */
  #layers(path: string, heirs: readonly string[] = []): Layer[] {
    if (heirs.length > MAX_EXTENDS || heirs.includes(path)) return [];
    const settings = this.#read(path);
    return [
      ...stringsIn(settings.extends).flatMap((parent) => this.#layers(this.#extended(parent, path), [...heirs, path])),
      { directory: directoryOf(path), settings: { ...settings, ...tableOf(settings.compilerOptions) } },
    ];
  }

  #load(path: string): TsConfig {
    const home = directoryOf(path);
    const layers = this.#layers(path);
    const setter = (key: string): Layer | undefined => layers.findLast(({ settings }) => key in settings);
    const setting = (key: string): string[] => stringsIn(setter(key)?.settings[key]);
    const rooted = (start: string, target: string): string =>
      target.startsWith(CONFIG_FOLDER)
        ? joinPath(home, `.${target.slice(CONFIG_FOLDER.length)}`)
        : joinPath(start, target);
    const places = (key: string): string[] => setting(key).map((place) => rooted(setter(key)?.directory ?? "", place));
    const [baseUrl] = places("baseUrl");
    // Inherited `paths` start at the `baseUrl` that holds in the end, wherever that was set.
    const start = baseUrl ?? setter("paths")?.directory ?? "";
    const paths = Object.entries(tableOf(setter("paths")?.settings.paths)).map(
      ([pattern, targets]) => [pattern, stringsIn(targets).map((target) => rooted(start, target))] as const,
    );
    const listed = new Set(places("files"));
    const isIncluded = fileMatcher(setter("include") || setter("files") ? places("include") : [joinPath(home, "**")]);
    const isExcluded = fileMatcher(places("exclude"));
    const references = Object.values(tableOf(this.#read(path).references)).flatMap((each) =>
      stringsIn(tableOf(each).path),
    );
    return {
      paths: new Map(paths),
      baseUrl,
      rootDirs: places("rootDirs"),
      customConditions: setting("customConditions"),
      followsNode: /^node(?:\d+|next)$/i.test(setting("module")[0] ?? ""),
      includes: (file) => listed.has(file) || (isIncluded(file) && !isExcluded(file)),
      references: references.map((other) => joinPath(home, other, other.endsWith(".json") ? "" : "tsconfig.json")),
    };
  }

  #at(path: string): TsConfig {
    return this.#configs.getOrInsertComputed(path, () => this.#load(path));
  }

  /** A config's projects, as far as they refer to each other, and then itself: a file belongs to what is referred to. */
  #projects(path: string): TsConfig[] {
    return this.#candidates.getOrInsertComputed(path, () => {
      const found = new Set([path]);
      for (const each of found) for (const other of this.#at(each).references) found.add(other);
      return [...[...found].slice(1), path].map((each) => this.#at(each));
    });
  }

  #choose(path: string): TsConfig {
    const above = directoriesAbove(path)
      .flatMap((directory) => CONFIG_NAMES.map((name) => joinPath(directory, name)))
      .filter((candidate) => this.#files.has(candidate));
    const [closest] = above;
    if (closest === undefined) return NO_CONFIG;
    const own = this.#at(closest);
    const isBeside = (other: string): boolean => directoryOf(other) === directoryOf(closest);
    const siblings = own.references.filter(isBeside).map((other) => this.#at(other));
    const including = [...siblings, own].find((config) => config.includes(path));
    if (including) return including;
    // A test or a script that no project includes is mostly run with the aliases of the nearest.
    return (
      this.#projects(closest).find((config) => config.includes(path)) ??
      [own, ...siblings].find(({ paths, baseUrl }) => paths.size > 0 || baseUrl !== undefined) ??
      above.flatMap((each) => this.#projects(each)).find((config) => config.includes(path)) ??
      own
    );
  }

  of(path: string): TsConfig {
    return this.#chosen.getOrInsertComputed(path, () => this.#choose(path));
  }

  get all(): TsConfig[] {
    return (this.#every ??= this.#files.all
      .filter((path) => ANY_CONFIG.test(nameOf(path)))
      .map((path) => this.#at(path)));
  }
}
