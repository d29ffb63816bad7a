/**
 * Python: dotted modules, searched from the folders that could be on `sys.path`.
 *
 * Only a run knows that path. Manifests declare some of it, and the rest is guessed from the layout. A guessed folder
 * never takes the name of a standard module or of a dependency, since it may as well be a namespace package.
 */
import { startingWith } from "../../text/sorted.ts";
import { providedModules } from "./python-distributions.ts";
import { distributionOf, pythonProjects, type PythonProjects } from "./python-projects.ts";
import { isInternalModule, PRELOADED_MODULES, STANDARD_MODULES } from "./python-standard.ts";
import {
  directoriesAbove,
  directoryOf,
  joinPath,
  nameOf,
  nearest,
  relativePath,
  stemOf,
  type ModuleSystem,
  type ModuleTarget,
  type ProjectFiles,
} from "./system.ts";

const SUFFIXES = ["/__init__.py", ".py", "/__init__.pyi", ".pyi"];
/** How a package that has an `__init__.py` lets other folders add to it. */
const EXTENDS_PATH = /\b(?:extend_path|declare_namespace)\(/;

type Module = { file: string } | { directory: string };

class PythonModules implements ModuleSystem {
  readonly #files: ProjectFiles;
  readonly #absolutes = new Map<string, ModuleTarget | undefined>();
  readonly #holdersByName = new Map<string, string[]>();
  readonly #roots = new Map<string, string[]>();
  readonly #packages = new Map<string, boolean>();
  readonly #folders = new Map<string, boolean>();
  #knownProjects: PythonProjects | undefined;
  #byName: Map<string, string[]> | undefined;
  #isProvided: ((name: string) => boolean) | undefined;

  constructor(files: ProjectFiles) {
    this.#files = files;
  }

  get #projects(): PythonProjects {
    return (this.#knownProjects ??= pythonProjects(this.#files));
  }

  /** In the folder or below. */
  #hasModules(folder: string): boolean {
    return this.#folders.getOrInsertComputed(folder, () =>
      startingWith(this.#files.all, folder && `${folder}/`).some((file) => file.endsWith(".py")),
    );
  }

  #isPackage(directory: string): boolean {
    return this.#packages.getOrInsertComputed(directory, () => this.#files.has(joinPath(directory, "__init__.py")));
  }

  /** The folders that hold a module or a folder of this name. */
  #allHolders(name: string): string[] {
    if (!this.#byName) {
      const modules = this.#files.all.filter((file) => file.endsWith(".py")).map((file) => file.slice(0, -3));
      const folders = [...new Set(modules.map(directoryOf))].flatMap((folder) => directoriesAbove(`${folder}/x`));
      this.#byName = Map.groupBy([...new Set(folders), ...modules], nameOf);
    }
    return [...new Set(this.#byName.get(name)?.map(directoryOf))];
  }

  /** Those of them that are no packages. */
  #holders(name: string): string[] {
    return this.#holdersByName.getOrInsertComputed(name, () =>
      this.#allHolders(name).filter((folder) => !this.#isPackage(folder)),
    );
  }

  /** A package's folder is searched too where its file is run as a script, or where code puts it on the path. */
  #mayBeInPackage(name: string, from: string): boolean {
    const holders = this.#allHolders(name).filter((folder) => joinPath(folder, `${name}.py`) !== from);
    if (holders.length === 0 || holders.includes(directoryOf(from))) return holders.length > 0;
    const settings = directoriesAbove(from).map((folder) => joinPath(folder, "conftest.py"));
    return [from, ...settings].some((path) => this.#files.has(path) && this.#files.text(path)?.includes("sys.path"));
  }

  #fileAt(path: string): Module | undefined {
    for (const suffix of SUFFIXES) {
      const file = path === "" ? suffix.replace(/^\//, "") : path + suffix;
      if (this.#files.has(file)) return { file };
    }
    return undefined;
  }

  #firstFileOf(paths: readonly string[]): Module | undefined {
    return paths
      .values()
      .map((path) => this.#fileAt(path))
      .find(Boolean);
  }

  /** A file anywhere comes before a namespace package. */
  #firstOf(paths: readonly string[]): Module | undefined {
    const file = this.#firstFileOf(paths);
    const directory = file ? undefined : paths.find((path) => this.#hasModules(path));
    return directory === undefined ? file : { directory };
  }

  /** The source roots of the tree's projects that hold this name, the nearest first. */
  #declaredRoots(name: string, from: string): string[] {
    const roots = this.#holders(name).filter((folder) => this.#projects.sourceRoots.has(folder));
    return [...new Set([...nearest(roots, (root) => `${root}/`, from), ...roots])];
  }

  /** The module at a path, or at the same place in another portion of its namespace package. */
  #moduleAt(path: string): Module | undefined {
    const own = this.#fileAt(path);
    if (own) return own;
    const root = directoriesAbove(path).find((folder) => this.#projects.sourceRoots.has(folder));
    const parts = relativePath(root ?? path, path).split("/");
    const opener = joinPath(directoryOf(path), "__init__.py");
    const isOpen = parts.length > 1 && (!this.#files.has(opener) || EXTENDS_PATH.test(this.#files.text(opener) ?? ""));
    const others = isOpen ? this.#declaredRoots(parts[0] ?? "", path) : [];
    return this.#firstOf([path, ...others.map((other) => joinPath(other, ...parts))]);
  }

  /** Where `package-dir` puts a module. */
  #mapped(parts: readonly string[]): string[] {
    return parts
      .flatMap((_, index) => {
        const folder = this.#projects.packageFolders.get(parts.slice(0, index + 1).join("."));
        return folder === undefined ? [] : joinPath(folder, ...parts.slice(index + 1));
      })
      .reverse();
  }

  /** The folders above a file from which it may be run, and the usual homes of their sources. */
  #rootsAbove(from: string): string[] {
    return this.#roots.getOrInsertComputed(directoryOf(from), () =>
      directoriesAbove(from)
        .filter((directory) => directory === "" || !this.#isPackage(directory))
        .flatMap((directory) => [directory, joinPath(directory, "src"), joinPath(directory, "lib")]),
    );
  }

  #isRunFrom(folder: string): boolean {
    return (folder === "" || this.#projects.homes.has(folder)) && !this.#isPackage(folder);
  }

  /** The project may be the standard library itself. */
  #isLibrary(folder: string): boolean {
    return ["os.py", "site.py"].every((landmark) => this.#files.has(joinPath(folder, landmark)));
  }

  /** A name that the standard library or a dependency has is the project's only where Python would surely look first. */
  #contested(parts: readonly string[], from: string): ModuleTarget | undefined {
    const [first = ""] = parts;
    const rivals = this.#rootsAbove(from).filter((root) => this.#fileAt(joinPath(root, first)));
    const canYield = !PRELOADED_MODULES.has(first);
    const sure = rivals.find((root) => this.#isLibrary(root) || (canYield && this.#isRunFrom(root)));
    if (sure !== undefined) return this.#firstOf([joinPath(sure, ...parts)]);
    // Beside the importer it wins if that is run as a script, and in a source root if that is on `PYTHONPATH`.
    const { sourceRoots } = this.#projects;
    const mayWin = (root: string): boolean =>
      !this.#isPackage(root) && (root === directoryOf(from) || sourceRoots.has(root));
    return canYield && rivals.some(mayWin) ? undefined : "external";
  }

  #absolute(parts: readonly string[], from: string): ModuleTarget | undefined {
    const [first = ""] = parts;
    if (PRELOADED_MODULES.has(first) || STANDARD_MODULES.has(first)) return this.#contested(parts, from);
    const above = this.#rootsAbove(from);
    const isInstalled = this.#projects.dependencies.has(distributionOf(first));
    const placesIn = (roots: string[]): string[] => [
      ...this.#mapped(parts),
      ...roots.map((root) => joinPath(root, ...parts)),
    ];
    // Most imports end here, and need no index of the whole tree.
    const near = isInstalled ? undefined : this.#firstFileOf(placesIn(above));
    if (near) return near;
    const holders = this.#holders(first);
    const declared = this.#declaredRoots(first, from);
    // A package that no other package holds, wherever it lies, has a source root for its parent.
    const tops = holders.filter((folder) => this.#isPackage(joinPath(folder, first)));
    const roots = isInstalled
      ? above.filter((root) => this.#isRunFrom(root) || this.#projects.sourceRoots.has(root))
      : [...above, ...declared, ...nearest(tops, (folder) => `${folder}/`, from)];
    const found = this.#firstOf(placesIn(roots));
    if (found && (!isInstalled || "file" in found)) return found;
    if (isInstalled) return this.#contested(parts, from);
    // The root may be the package itself, whose name is then not part of any path.
    const inside = this.#isPackage("") && parts.length > 1 ? this.#fileAt(joinPath(...parts.slice(1))) : undefined;
    if (inside || holders.length > 0) return inside;
    this.#isProvided ??= providedModules(this.#files, this.#projects);
    return isInternalModule(first) || this.#isProvided(first) ? "external" : "undeclared";
  }

  listsDependencies(): boolean {
    return this.#projects.dependencies.size > 0;
  }

  resolve(specifier: string, from: string): ModuleTarget | undefined {
    const dots = /^\.*/.exec(specifier)?.[0].length ?? 0;
    const parts = specifier.slice(dots).split(".").filter(Boolean);
    if (dots === 0) {
      const key = `${directoryOf(from)} ${specifier}`;
      const target = this.#absolutes.getOrInsertComputed(key, () => this.#absolute(parts, from));
      // Beside a list of dependencies, an undeclared package is in doubt already.
      const isTakenForOutside = target === "undeclared" && !this.listsDependencies();
      return isTakenForOutside && this.#mayBeInPackage(parts[0] ?? "", from) ? undefined : target;
    }
    const start = joinPath(directoryOf(from), ...Array.from({ length: dots - 1 }, () => ".."));
    const [next, ...rest] = parts;
    if (next === undefined) return this.#firstOf([start]);
    return (
      this.#fileAt(joinPath(start, ...parts)) ??
      rest.reduce((of, name) => of && this.child(of, name), this.#moduleAt(joinPath(start, next)))
    );
  }

  publicFiles(path: string): string[] {
    const top = directoriesAbove(path).findLast((directory) => this.#isPackage(directory));
    return top === undefined ? [] : [joinPath(top, "__init__.py")];
  }

  child(of: Module, name: string): Module | undefined {
    if ("directory" in of) return this.#moduleAt(joinPath(of.directory, name));
    return nameOf(of.file).startsWith("__init__.") ? this.#moduleAt(joinPath(directoryOf(of.file), name)) : undefined;
  }

  mentions(path: string): string[] {
    const mapped = [...this.#projects.packageFolders].filter(([, folder]) => folder === directoryOf(path));
    return [stemOf(path), nameOf(directoryOf(path)), ...mapped.map(([name]) => name)];
  }
}

export function pythonModules(files: ProjectFiles): ModuleSystem {
  return new PythonModules(files);
}
