/** Python, from a file to the name that imports it. */
import { pythonProjects } from "./python-projects.ts";
import { pythonModules } from "./python.ts";
import {
  directoriesAbove,
  directoryOf,
  joinPath,
  relativePath,
  type ModuleSystem,
  type ModuleTarget,
  type ProjectFiles,
} from "./system.ts";

/** `a/b` for `a/b.py`, `a/b/__init__.py` and their stubs. */
export function modulePathOf(file: string): string {
  return file.replace(/(?:(?:^|\/)__init__)?\.pyi?$/, "");
}

function pathOf(target: ModuleTarget | undefined): string | undefined {
  if (typeof target !== "object" || "namespace" in target) return undefined;
  return "file" in target ? target.file : target.directory;
}

export class PythonSpelling {
  readonly #files: ProjectFiles;
  readonly #modules: ModuleSystem;
  #sourceRoots: ReadonlySet<string> | undefined;

  constructor(files: ProjectFiles) {
    this.#files = files;
    this.#modules = pythonModules(files);
  }

  isPackage(folder: string): boolean {
    return this.#files.has(joinPath(folder, "__init__.py"));
  }

  /** The file or folder that an import means. */
  resolve(specifier: string, from: string): string | undefined {
    return pathOf(this.#modules.resolve(specifier, from));
  }

  /** Whether an import may mean one of the project's modules, though only a run can tell. */
  isOpen(specifier: string, from: string): boolean {
    return (this.#modules.resolve(specifier, from) ?? "undeclared") === "undeclared";
  }

  /** Whether a manifest says that modules are found in a folder. */
  isSourceRoot(folder: string): boolean {
    return (this.#sourceRoots ??= pythonProjects(this.#files).sourceRoots).has(folder);
  }

  /** The submodule of this name, of a file or folder that `resolve` gave. */
  child(module: string, name: string): string | undefined {
    return pathOf(this.#modules.child?.(this.#files.has(module) ? { file: module } : { directory: module }, name));
  }

  /** The `__init__.py` of each package that holds a file, or that it is. */
  packagesAbove(file: string): string[] {
    return directoriesAbove(file)
      .filter((folder) => this.isPackage(folder))
      .map((folder) => joinPath(folder, "__init__.py"));
  }

  /** The outermost regular package that holds a module, or is it. */
  topPackage(module: string): string | undefined {
    return directoriesAbove(`${modulePathOf(module)}/`).findLast((folder) => folder !== "" && this.isPackage(folder));
  }

  /** `root` is a folder that is known to be searched. Without one, or outside it, the module's own layout tells. */
  absolute(module: string, root?: string): string {
    const path = modulePathOf(module);
    const top = this.topPackage(module);
    const below = root === undefined ? ".." : relativePath(root, path);
    // `src` holds packages and is none.
    const isBelow =
      !below.startsWith("..") &&
      !(/^(?:src|lib)\//.test(below) && !this.isPackage(joinPath(root ?? "", below.slice(0, 3))));
    const own = top === undefined ? (/^(?:.*\/)?src(?=\/)/.exec(path)?.[0] ?? "") : directoryOf(top);
    const isInsideTop = top !== undefined && root !== undefined && `${root}/`.startsWith(`${top}/`);
    return (isBelow && (!isInsideTop || this.isPackage(root ?? "")) ? below : relativePath(own, path)).replaceAll(
      "/",
      ".",
    );
  }

  /** `undefined` where the dots would climb out of the package. */
  relative(from: string, module: string): string | undefined {
    const [folder, path] = [directoryOf(from), modulePathOf(module)];
    const top = this.topPackage(from) ?? (this.isPackage("") ? "" : folder);
    if (top === "" ? !this.isPackage("") : !`${path}/`.startsWith(`${top}/`)) return undefined;
    const parts = relativePath(folder, path).split("/").filter(Boolean);
    const names = parts.filter((part) => part !== "..");
    return ".".repeat(1 + parts.length - names.length) + names.join(".");
  }
}
