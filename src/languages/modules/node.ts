/** TypeScript and JavaScript: relative paths, `tsconfig` paths, and the project's own packages with their `exports`. */
import { builtinModules } from "node:module";
import { NodeManifests, PACKAGE_NAME, type Package } from "./node-manifests.ts";
import {
  directoriesAbove,
  directoryOf,
  joinPath,
  nameOf,
  relativePath,
  stemOf,
  type ModuleSystem,
  type ModuleTarget,
  type ProjectFiles,
} from "./system.ts";
import { stringsIn, tableOf } from "./manifest-values.ts";
import { TsConfigs } from "./tsconfig.ts";

const EXTENSIONS = [".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs", ".vue", ".svelte", ".d.ts"];
export const SOURCE_EXTENSION = /(?:\.d)?\.[cm]?[jt]sx?$/;
export const RELATIVE = /^\.\.?(?:\/|$)/;
const TYPED = /\.[cm]?tsx?$/;
const SCRIPT = /\.[cm]?jsx?$/;
/** A manifest names built files, which a checkout seldom holds; their sources usually mirror them. */
const BUILT_FOLDER = /^(?:\.\/)?(?:dist|build|lib|out|esm|cjs|types)(?:\/(?:src|esm|cjs|es|dts|types|node))?\//;
/** SvelteKit writes this alias into a generated `tsconfig`, which a checkout does not hold. */
const SVELTEKIT_LIBRARY = /^\$lib(?:\/|$)/;
/** How the rules spell the module that `exports` stands for. */
const OWN_MODULE = ":self";
/** What a runtime supplies or downloads, as against a bundler's `virtual:` modules. */
const RUNTIME_SCHEME = /^(?:node|bun|npm|jsr|https?|cloudflare):/;
/** Bun, which runs kerf, has built in two packages that Node has not. */
const BUILT_IN = new Set(builtinModules.filter((name) => name !== "ws" && name !== "undici"));
/** Conditions that Node does not meet. Any other unknown one, such as `source`, mostly leads to what a checkout holds. */
const OTHER_PLATFORMS = "browser react-native react-server deno bun worker workerd edge-light electron".split(" ");

const NO_PACKAGE: Package = {
  name: "",
  directory: "",
  isModule: false,
  mains: {},
  exports: new Map(),
  imports: new Map(),
  dependencies: new Map(),
};

/** What the `*` of a pattern stands for in a specifier. */
function starOf(pattern: string, specifier: string): string | undefined {
  const [head = "", tail] = pattern.split("*");
  if (tail === undefined) return pattern === specifier ? "" : undefined;
  const fits = specifier.length >= head.length + tail.length && specifier.startsWith(head) && specifier.endsWith(tail);
  return fits ? specifier.slice(head.length, specifier.length - tail.length) : undefined;
}

/** Only one pattern counts: the one that is the specifier, or else the one with the most before its `*`. */
export function bestMatch<T>(
  table: ReadonlyMap<string, T>,
  specifier: string,
  breakTie: (a: string, b: string) => number = () => 0,
): { pattern: string; star: string; value: T } | undefined {
  const fitting = [...table].flatMap(([pattern, value]) => {
    const star = starOf(pattern, specifier);
    return star === undefined ? [] : [{ pattern, star, value }];
  });
  const rank = (pattern: string): number => (pattern.includes("*") ? pattern.indexOf("*") : pattern.length + 1);
  return fitting.sort((a, b) => rank(b.pattern) - rank(a.pattern) || breakTie(a.pattern, b.pattern))[0];
}

function filled(targets: readonly string[], star: string): string[] {
  return targets.map((target) => target.replaceAll("*", () => star));
}

/** The targets that a table of `exports` or `imports` gives, those under an `unmet` condition last. */
function targetsOf(table: ReadonlyMap<string, unknown>, specifier: string, unmet: readonly string[]): string[] {
  const met = (value: unknown): string[] =>
    typeof value === "string"
      ? [value]
      : Object.entries(tableOf(value)).flatMap(([condition, inner]) => (unmet.includes(condition) ? [] : met(inner)));
  const { value, star = "" } = bestMatch(table, specifier, (a, b) => b.length - a.length) ?? {};
  return filled([...new Set([...met(value), ...stringsIn(value)])], star);
}

function asTarget(file: string | undefined): ModuleTarget | undefined {
  return file === undefined ? undefined : { file };
}

class NodeModules implements ModuleSystem {
  readonly #files: ProjectFiles;
  readonly #manifests: NodeManifests;
  readonly #configs: TsConfigs;
  readonly #publicFiles = new Map<Package, string[]>();
  /** The names of the project's files and folders, without extensions. */
  #stems: Set<string> | undefined;
  /** The patterns of every config's `paths` that have no `*`, with their targets. */
  #exactAliases: (readonly [string, unknown])[] | undefined;

  constructor(files: ProjectFiles) {
    this.#files = files;
    this.#manifests = new NodeManifests(files);
    this.#configs = new TsConfigs(files, this.#manifests);
  }

  /** Where a script and a typed source share a name, each kind of file means its own kind. */
  #withExtension(path: string, from = ""): string | undefined {
    const stem = path.replace(SOURCE_EXTENSION, "");
    const own = /\.([cm]?)[jt]s$/.exec(path)?.[1] ?? "";
    const sources = stem === path ? [] : [`${stem}.${own}ts`, `${stem}.tsx`];
    const spellings = [
      ...(path.endsWith(".d.ts") || (TYPED.test(from) && !TYPED.test(path)) ? sources : []),
      path,
      ...(SCRIPT.test(from) && stem === path ? [`${stem}.js`] : []),
      ...sources,
      ...EXTENSIONS.map((extension) => stem + extension),
    ];
    return spellings.find((spelling) => this.#files.has(spelling));
  }

  #fileAt(path: string): string | undefined {
    return this.#withExtension(path) ?? this.#withExtension(joinPath(path, "index"));
  }

  #sourceOf({ directory }: Package, targets: readonly string[]): string | undefined {
    const guesses = targets.flatMap((target) => [
      target.replace(BUILT_FOLDER, "src/"),
      target,
      target.replace(BUILT_FOLDER, ""),
    ]);
    return guesses
      .values()
      .map((guess) => this.#fileAt(joinPath(directory, guess)))
      .find(Boolean);
  }

  #inPackage(found: Package, subpath: string, unmet: readonly string[]): string | undefined {
    const { source, module, main, types } = found.mains;
    const mains = stringsIn(unmet.includes("import") ? [source, main, module, types] : [source, module, main, types]);
    return this.#sourceOf(found, [
      ...targetsOf(found.exports, `.${subpath}`, unmet),
      ...(subpath ? [`.${subpath}`, `src${subpath}`] : [...mains, "src/index", "index"]),
    ]);
  }

  /** The conditions that do not hold for an import. TypeScript may turn an import statement into a `require`. */
  #unmet(from: string, loader: string | undefined): string[] {
    const { followsNode, customConditions } = this.#configs.of(from);
    const isCommonJs = (): boolean =>
      /\.c[jt]s$/.test(from) || (followsNode && /\.tsx?$/.test(from) && !this.#manifests.packageOf(from)?.isModule);
    const requires = loader === undefined ? isCommonJs() : loader === "require";
    return [
      ...(requires ? ["import", "module"] : ["require"]),
      ...OTHER_PLATFORMS.filter((condition) => !customConditions.includes(condition)),
    ];
  }

  #aliased(specifier: string, from: string): ModuleTarget | undefined {
    const { paths, baseUrl } = this.#configs.of(from);
    const match = bestMatch(paths, specifier);
    const based = baseUrl === undefined ? [] : [joinPath(baseUrl, specifier)];
    const places = match ? filled(match.value, match.star) : based;
    return asTarget(places.map((path) => this.#fileAt(path)).find(Boolean));
  }

  /** Node, and tsc with Node's types, never look further. A bundler does, so without those types a rival leaves doubt. */
  #builtIn(specifier: string, from: string): ModuleTarget | undefined {
    const rival = this.#aliased(specifier, from);
    if (!rival || this.#manifests.isDependency("@types/node")) return "external";
    return this.#configs.of(from).paths.has(specifier) ? rival : undefined;
  }

  #bare(specifier: string, from: string, loader: string | undefined): ModuleTarget | undefined {
    if (BUILT_IN.has(specifier)) return this.#builtIn(specifier, from);
    const aliased = this.#aliased(specifier, from);
    if (aliased) return aliased;
    const own = this.#manifests.packageOf(from);
    const unmet = this.#unmet(from, loader);
    if (own && specifier.startsWith("#")) {
      const targets = targetsOf(own.imports, specifier, unmet);
      const [first = ""] = targets;
      return PACKAGE_NAME.test(first) ? this.#bare(first, from, loader) : asTarget(this.#sourceOf(own, targets));
    }
    if (own && SVELTEKIT_LIBRARY.test(specifier))
      return asTarget(this.#fileAt(joinPath(own.directory, specifier.replace("$", "src/"))));
    const name = PACKAGE_NAME.exec(specifier)?.[0];
    const linked = name === undefined ? undefined : this.#manifests.linked(name, from);
    if (linked) return asTarget(this.#inPackage(linked, specifier.slice(name?.length), unmet));
    return this.#outside(specifier, name, from);
  }

  /** Any other bare specifier may be an alias that a bundler sets up. */
  #outside(specifier: string, name: string | undefined, from: string): ModuleTarget | undefined {
    if (RUNTIME_SCHEME.test(specifier)) return "external";
    if (name === undefined) return undefined;
    if (this.#manifests.isDependency(name)) return "external";
    if (this.#manifests.denoImports(name, from).some((target) => RUNTIME_SCHEME.test(target))) return "external";
    if (this.#manifests.packageOf(from)) return undefined;
    // Without a manifest nothing is declared, but an alias would still have to end in one of the project's names.
    this.#stems ??= new Set(this.#files.all.flatMap((path) => path.split("/").map(stemOf)));
    return this.#stems.has(stemOf(specifier)) ? undefined : "undeclared";
  }

  #relative(specifier: string, from: string, loader: string | undefined): string | undefined {
    const path = joinPath(directoryOf(from), specifier.replace(/\?.*/, ""));
    const folderOnly = /(^|\/)\.{0,2}$/.test(specifier);
    const fileAt = (place: string): string | undefined => {
      const inner = this.#manifests.packageAt(place);
      return (
        (folderOnly ? undefined : this.#withExtension(place, from)) ??
        (inner && this.#inPackage(inner, "", this.#unmet(from, loader))) ??
        this.#withExtension(joinPath(place, "index"), from)
      );
    };
    const direct = fileAt(path);
    if (direct !== undefined) return direct;
    const { rootDirs } = this.#configs.of(from);
    const home = directoriesAbove(path).find((directory) => rootDirs.includes(directory));
    return rootDirs
      .map((root) => (home === undefined ? undefined : fileAt(joinPath(root, relativePath(home, path)))))
      .find(Boolean);
  }

  resolve(specifier: string, from: string, loader?: string): ModuleTarget | undefined {
    if (specifier === OWN_MODULE) return { file: from };
    return RELATIVE.test(specifier)
      ? asTarget(this.#relative(specifier, from, loader))
      : this.#bare(specifier, from, loader);
  }

  mentions(path: string): string[] {
    const own = this.#manifests.packageOf(path);
    const stem = nameOf(path).replace(/(?:\.d)?\.\w+$/, "");
    const words = stem === "index" ? [stem, nameOf(directoryOf(path))] : [stem];
    const isExact = ([pattern]: readonly [string, unknown]): boolean => !pattern.includes("*");
    this.#exactAliases ??= this.#configs.all.flatMap(({ paths }) => [...paths].filter(isExact));
    const aliases = [
      ...this.#exactAliases.filter(([, targets]) => stringsIn(targets).some((each) => this.#fileAt(each) === path)),
      ...[...(own?.imports ?? [])]
        .filter(isExact)
        .filter(([, targets]) => stringsIn(targets).some((target) => words.some((word) => target.includes(word)))),
    ];
    return [
      ...words,
      ...new Set(aliases.map(([pattern]) => pattern)),
      ...(own && this.publicFiles(path).includes(path) ? [...this.#manifests.namesOf(own), nameOf(own.directory)] : []),
    ];
  }

  publicFiles(path: string): string[] {
    const own = this.#manifests.packageOf(path) ?? NO_PACKAGE;
    return this.#publicFiles.getOrInsertComputed(own, () => {
      const subpaths = [...own.exports.keys()].filter((key) => !key.includes("*")).map((key) => key.slice(1));
      const filesOf = (subpath: string): string[] =>
        ["require", "import"].flatMap((other) => this.#inPackage(own, subpath, [other, ...OTHER_PLATFORMS]) ?? []);
      return [...new Set(["", ...subpaths].flatMap(filesOf))];
    });
  }
}

export function nodeModules(files: ProjectFiles): ModuleSystem {
  return new NodeModules(files);
}
