/** TypeScript and JavaScript: relative paths, `tsconfig` paths, and the project's own packages with their `exports`. */
import { builtinModules } from "node:module";
import { NodeManifests, type Package } from "./node-manifests.ts";
import {
  directoryOf,
  joinPath,
  nameOf,
  nearest,
  type ModuleSystem,
  type ModuleTarget,
  type ProjectFiles,
} from "./system.ts";

const EXTENSIONS = [".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs", ".vue", ".svelte", ".d.ts"];
const EMITTED = /(?:\.d)?\.[cm]?[jt]sx?$/;
const TYPED = /\.[cm]?tsx?$/;
const SCRIPT = /\.[cm]?jsx?$/;
/** A manifest names built files, which a checkout seldom holds; their sources usually mirror them. */
const BUILT_FOLDER = /^(?:\.\/)?(?:dist|build|lib|out|esm|cjs|types)(?:\/(?:src|esm|cjs|es|dts|types|node))?\//;
/** SvelteKit writes this alias into a generated `tsconfig`, which a checkout does not hold. */
const SVELTEKIT_LIBRARY = /^\$lib(?:\/|$)/;
/** How the rules spell the module that `exports` stands for. */
const OWN_MODULE = ":self";
const PACKAGE_NAME = /^(?:[a-z]+:|@[\w.-]+\/)?[\w][\w.-]*/;
/** What a runtime supplies or downloads, as against a bundler's `virtual:` modules. */
const RUNTIME_SCHEME = /^(?:node|bun|npm|jsr|https?|cloudflare):/;

const NO_PACKAGE: Package = {
  name: "",
  directory: "",
  mains: [],
  exports: new Map(),
  imports: new Map(),
  dependencies: new Set(),
};

/** What the `*` of a pattern stands for in a specifier. */
function starOf(pattern: string, specifier: string): string | undefined {
  const [head = "", tail] = pattern.split("*");
  if (tail === undefined) return pattern === specifier ? "" : undefined;
  const fits = specifier.length >= head.length + tail.length && specifier.startsWith(head) && specifier.endsWith(tail);
  return fits ? specifier.slice(head.length, specifier.length - tail.length) : undefined;
}

/** The targets of every pattern that fits, most specific first. */
function substitutions(table: ReadonlyMap<string, string[]>, specifier: string): string[] {
  const fitting = [...table].flatMap(([pattern, targets]) => {
    const star = starOf(pattern, specifier);
    return star === undefined ? [] : [{ star, targets }];
  });
  return fitting
    .sort((a, b) => a.star.length - b.star.length)
    .flatMap(({ star, targets }) => targets.map((target) => target.replaceAll("*", () => star)));
}

class NodeModules implements ModuleSystem {
  readonly #files: ProjectFiles;
  readonly #manifests: NodeManifests;
  readonly #publicFiles = new Map<Package, string[]>();
  /** The names of the project's files and folders, without extensions. */
  #stems: Set<string> | undefined;

  constructor(files: ProjectFiles) {
    this.#files = files;
    this.#manifests = new NodeManifests(files);
  }

  /** Where a script and a typed source share a name, each kind of file means its own kind. */
  #withExtension(path: string, from = ""): string | undefined {
    const stem = path.replace(EMITTED, "");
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

  #inPackage(found: Package, subpath: string): string | undefined {
    const declared = substitutions(found.exports, `.${subpath}`);
    return this.#sourceOf(found, [
      ...declared,
      ...(subpath ? [`.${subpath}`, `src${subpath}`] : [...found.mains, "src/index", "index"]),
    ]);
  }

  #bare(specifier: string, from: string): ModuleTarget | undefined {
    const { paths, baseUrl } = this.#manifests.configOf(from);
    const aliased = [
      ...substitutions(paths, specifier),
      ...(baseUrl === undefined ? [] : [joinPath(baseUrl, specifier)]),
    ];
    const own = this.#manifests.packageOf(from);
    const name = PACKAGE_NAME.exec(specifier)?.[0];
    const [named] = nearest(this.#manifests.named(name ?? ""), ({ directory }) => `${directory}/`, from);
    const file =
      aliased
        .values()
        .map((path) => this.#fileAt(path))
        .find(Boolean) ??
      (own && specifier.startsWith("#") ? this.#sourceOf(own, substitutions(own.imports, specifier)) : undefined) ??
      (own && SVELTEKIT_LIBRARY.test(specifier)
        ? this.#fileAt(joinPath(own.directory, specifier.replace("$", "src/")))
        : undefined) ??
      (named && this.#inPackage(named, specifier.slice(name?.length)));
    if (file !== undefined) return { file };
    return !named && this.#isOutside(specifier, name, own) ? "external" : undefined;
  }

  /** Any other bare specifier may be an alias that a bundler sets up. */
  #isOutside(specifier: string, name: string | undefined, own: Package | undefined): boolean {
    if (RUNTIME_SCHEME.test(specifier)) return true;
    if (name === undefined) return false;
    if (builtinModules.includes(specifier) || this.#manifests.isDependency(name)) return true;
    if (own) return false;
    // Without a manifest nothing is declared, but an alias would still have to end in one of the project's names.
    this.#stems ??= new Set(this.#files.all.flatMap((path) => path.split("/").map((part) => part.replace(/\..*/, ""))));
    return !this.#stems.has(nameOf(specifier).replace(/\..*/, ""));
  }

  resolve(specifier: string, from: string): ModuleTarget | undefined {
    if (specifier === OWN_MODULE) return { file: from };
    if (!/^\.\.?(\/|$)/.test(specifier)) return this.#bare(specifier, from);
    const path = joinPath(directoryOf(from), specifier.replace(/\?.*/, ""));
    const folderOnly = /(^|\/)\.{0,2}$/.test(specifier);
    const inner = this.#manifests.packageAt(path);
    const file =
      (folderOnly ? undefined : this.#withExtension(path, from)) ??
      (inner && this.#inPackage(inner, "")) ??
      this.#withExtension(joinPath(path, "index"), from);
    return file === undefined ? undefined : { file };
  }

  mentions(path: string): string[] {
    const own = this.#manifests.packageOf(path);
    const stem = nameOf(path).replace(/(?:\.d)?\.\w+$/, "");
    const words = stem === "index" ? [stem, nameOf(directoryOf(path))] : [stem];
    const aliases = [...this.#manifests.configOf(path).paths, ...(own?.imports ?? [])]
      .filter(
        ([pattern, targets]) =>
          !pattern.includes("*") && targets.some((target) => words.some((word) => target.includes(word))),
      )
      .map(([pattern]) => pattern);
    return [
      ...words,
      ...aliases,
      ...(own && this.publicFiles(path).includes(path) ? [own.name, nameOf(own.directory)] : []),
    ];
  }

  publicFiles(path: string): string[] {
    const own = this.#manifests.packageOf(path) ?? NO_PACKAGE;
    return this.#publicFiles.getOrInsertComputed(own, () => {
      const subpaths = [...own.exports.keys()].filter((key) => !key.includes("*")).map((key) => key.slice(1));
      return [...new Set(["", ...subpaths].flatMap((subpath) => this.#inPackage(own, subpath) ?? []))];
    });
  }
}

export function nodeModules(files: ProjectFiles): ModuleSystem {
  return new NodeModules(files);
}
