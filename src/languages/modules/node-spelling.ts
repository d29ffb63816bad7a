/**
 * TypeScript and JavaScript, from a file to its specifier.
 *
 * Spellings are tried from the most like a model specifier to the least, and the first that resolves to the file wins.
 * So whatever is written is right by the same rules that read it.
 */
import { NodeManifests } from "./node-manifests.ts";
import { bestMatch, nodeModules, RELATIVE, SOURCE_EXTENSION } from "./node.ts";
import { directoryOf, joinPath, nameOf, relativePath, type ModuleSystem, type ProjectFiles } from "./system.ts";
import { stringsIn } from "./manifest-values.ts";
import { TsConfigs } from "./tsconfig.ts";

/** A specifier that shows how the new one should look, with the file that it means. */
export interface SpecifierModel {
  specifier: string;
  file: string;
}

export function relativeSpecifier(from: string, path: string): string {
  const relative = relativePath(directoryOf(from), path) || ".";
  return RELATIVE.test(relative) ? relative : `./${relative}`;
}

/** What an import calls a TypeScript file when it has to name the output. */
function emitted(file: string): string {
  return file.replace(/(?:\.d)?\.([cm]?)tsx?$/, ".$1js");
}

/** The paths by which a file may be named, in the model's manner: with its extension, without, or by its folder. */
function endingsOf(file: string, model: SpecifierModel): string[] {
  const written = nameOf(model.specifier);
  const stem = file.replace(SOURCE_EXTENSION, "");
  if (SOURCE_EXTENSION.test(written) && SOURCE_EXTENSION.test(model.file)) {
    const keepsTypes = /\.[cm]?tsx?$/.test(written) || (written.endsWith("x") && !file.endsWith(".tsx"));
    return [keepsTypes ? file : written.endsWith("x") ? `${stem}.jsx` : emitted(file)];
  }
  if (stem === file)
    return written === nameOf(model.file) || SOURCE_EXTENSION.test(model.file)
      ? [file]
      : [file.replace(/\.\w+$/, ""), file];
  if (/\.[cm][jt]s$/.test(file)) return [emitted(file)];
  return [...(nameOf(stem) === "index" && written !== "index" ? [directoryOf(stem)] : []), stem, emitted(file)];
}

/** What `@/` and `src/` are to each other, when `@/ui/Button` means `src/ui/Button.tsx`. The widest reading comes first. */
function prefixesOf(model: SpecifierModel): { alias: string; folder: string }[] {
  const written = model.specifier.split("/");
  const ending = endingsOf(model.file, model).find((path) => nameOf(path) === written.at(-1));
  const parts = ending?.split("/") ?? [];
  const found: { alias: string; folder: string }[] = [];
  while (written.length > 0 && written.at(-1) === parts.at(-1)) {
    written.pop();
    parts.pop();
    found.unshift({ alias: written.join("/"), folder: parts.join("/") });
  }
  return found;
}

export class NodeSpelling {
  readonly #modules: ModuleSystem;
  readonly #manifests: NodeManifests;
  readonly #configs: TsConfigs;

  constructor(files: ProjectFiles) {
    this.#modules = nodeModules(files);
    this.#manifests = new NodeManifests(files);
    this.#configs = new TsConfigs(files, this.#manifests);
  }

  fileOf(specifier: string, from: string): string | undefined {
    const found = this.#modules.resolve(specifier, from);
    return typeof found === "object" && "file" in found ? found.file : undefined;
  }

  /** Whether a relative path between two files would leave a named package. */
  crossesPackages(from: string, file: string): boolean {
    const [own, other] = [this.#manifests.packageOf(from), this.#manifests.packageOf(file)];
    return own !== other && Boolean(own?.name && other?.name);
  }

  /** The subpaths that a file's package publishes, and the files that they mean. */
  published(path: string): Map<string, string | undefined> {
    const own = this.#manifests.packageOf(path);
    const subpaths = [...(own?.exports ?? [])].filter(
      ([key, targets]) => !key.includes("*") && stringsIn([targets, own?.mains]).length > 0,
    );
    const specifiers = own?.name ? subpaths.map(([key]) => own.name + key.slice(1)) : [];
    return new Map(specifiers.map((specifier) => [specifier, this.fileOf(specifier, path)]));
  }

  /** The specifier that a pattern in its package's `exports`, such as `./utils/*`, gives a file. */
  publishedByPattern(file: string): { specifier: string; pattern: string; manifest: string } | undefined {
    const own = this.#manifests.packageOf(file);
    if (!own?.name) return undefined;
    const paths = [file.replace(SOURCE_EXTENSION, ""), emitted(file)].map((path) => path.split("/"));
    const tails = paths.flatMap((parts) => parts.map((_, index) => parts.slice(index).join("/")));
    const patterns = [...own.exports].filter(([key, targets]) => key.includes("*") && stringsIn(targets).length > 0);
    const manifest = joinPath(own.directory, "package.json");
    return patterns
      .flatMap(([pattern]) =>
        tails.map((tail) => ({ specifier: own.name + pattern.slice(1).replace("*", () => tail), pattern, manifest })),
      )
      .sort((a, b) => a.specifier.length - b.specifier.length)
      .find(({ specifier }) => this.fileOf(specifier, file) === file);
  }

  /** Whether a specifier names a subpath that the `exports` of a file's package do not have. */
  #isUnpublished(specifier: string, file: string): boolean {
    const own = this.#manifests.packageOf(file);
    if (!own?.name || own.exports.size === 0 || !specifier.startsWith(`${own.name}/`)) return false;
    return !bestMatch(own.exports, `.${specifier.slice(own.name.length)}`);
  }

  /** Whether a file's imports may be read by Node's rules for ES modules. */
  #isNodeModule(path: string): boolean {
    const followsNode = /\.m?js$/.test(path) || this.#configs.of(path).followsNode;
    return followsNode && (/\.m[jt]s$/.test(path) || this.#manifests.packageOf(path)?.isModule === true);
  }

  #aliased(from: string, path: string): string[] {
    const { paths, baseUrl } = this.#configs.of(from);
    const patterns = [...paths].flatMap(([pattern, targets]) =>
      targets.flatMap((target) => {
        const [head = "", tail] = target.split("*");
        if (tail === undefined) return [pattern];
        return path.startsWith(head) ? [pattern.replace("*", () => path.slice(head.length))] : [];
      }),
    );
    const based = baseUrl === undefined ? [] : [relativePath(baseUrl, path)];
    return [...patterns, ...based].filter((specifier) => specifier !== "" && !RELATIVE.test(specifier));
  }

  /** `isKnown` is false for an alias that only a bundler's settings define, which can be carried over but not checked. */
  specifier(from: string, file: string, model: SpecifierModel, isKnown = true): string {
    const endings = endingsOf(file, model);
    const isRelative = RELATIVE.test(model.specifier);
    // Node wants the extension in a relative path, which a name such as `#lib/a` or `core/a` does not show.
    const isForNode = model.specifier.startsWith("#") || (!isRelative && this.#isNodeModule(from));
    const relative = (isForNode ? endings.slice(-1) : endings).map((path) => relativeSpecifier(from, path));
    const carried = (isRelative ? [] : prefixesOf(model)).flatMap(({ alias, folder }) =>
      endings.flatMap((path) =>
        folder === "" || path.startsWith(`${folder}/`) ? [joinPath(alias, path.slice(folder.length))] : [],
      ),
    );
    if (!isKnown && carried[0] !== undefined) return carried[0];
    const crosses = this.crossesPackages(from, file);
    const heedsExports = !this.#isUnpublished(model.specifier, model.file);
    const named = [
      ...carried.filter((specifier) => !(heedsExports && this.#isUnpublished(specifier, file))),
      ...endings.flatMap((path) => this.#aliased(from, path)),
      ...(crosses ? [...this.published(file).keys(), this.publishedByPattern(file)?.specifier ?? []].flat() : []),
    ];
    const candidates = isRelative && !crosses ? relative : [...named, ...relative];
    return candidates.find((specifier) => this.fileOf(specifier, from) === file) ?? relativeSpecifier(from, file);
  }
}
