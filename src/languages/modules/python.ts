/** Python: dotted modules, searched from the folders that could be on `sys.path`. */
import {
  directoriesAbove,
  directoryOf,
  joinPath,
  nameOf,
  nearest,
  type ModuleSystem,
  type ModuleTarget,
  type ProjectFiles,
} from "./system.ts";

const SUFFIXES = ["/__init__.py", ".py", "/__init__.pyi", ".pyi"];

export function pythonModules(files: ProjectFiles): ModuleSystem {
  let directories: Set<string> | undefined;
  let topPackages: Map<string, string[]> | undefined;
  const absolutes = new Map<string, ModuleTarget | undefined>();
  const isPackage = (directory: string): boolean => files.has(joinPath(directory, "__init__.py"));

  const fileAt = (path: string): ModuleTarget | undefined => {
    const file = SUFFIXES.map((suffix) => (path + suffix).replace(/^\//, "")).find((candidate) => files.has(candidate));
    return file === undefined ? undefined : { file };
  };
  const moduleAt = (path: string): ModuleTarget | undefined => {
    const found = fileAt(path);
    if (found) return found;
    directories ??= new Set(
      [...new Set(files.all.filter((file) => file.endsWith(".py")).map(directoryOf))].flatMap((folder) =>
        directoriesAbove(`${folder}/x`),
      ),
    );
    return directories.has(path) ? { directory: path } : undefined;
  };

  /** Packages that no other package holds, wherever they lie: each one's parent is a source root. */
  const rootsHolding = (name: string): string[] => {
    topPackages ??= Map.groupBy(
      files.all
        .filter((file) => file.endsWith("/__init__.py"))
        .map(directoryOf)
        .filter((folder) => !isPackage(directoryOf(folder))),
      nameOf,
    );
    return topPackages.get(name) ?? [];
  };

  const resolveAbsolute = (parts: readonly string[], from: string): ModuleTarget | undefined => {
    const [first = ""] = parts;
    const above = directoriesAbove(from).filter((directory) => directory === "" || !isPackage(directory));
    const roots = [
      ...above.flatMap((directory) => [directory, joinPath(directory, "src"), joinPath(directory, "lib")]),
      ...nearest(rootsHolding(first), (folder) => `${folder}/`, from).map(directoryOf),
    ];
    for (const find of [fileAt, moduleAt]) {
      const found = roots
        .values()
        .map((root) => find(joinPath(root, ...parts)))
        .find(Boolean);
      if (found) return found;
    }
    // The root may be the package itself, whose name is then not part of any path.
    const inside = isPackage("") && parts.length > 1 ? fileAt(joinPath(...parts.slice(1))) : undefined;
    return inside ?? (roots.some((root) => fileAt(joinPath(root, first))) ? undefined : "external");
  };

  return {
    resolve(specifier, from) {
      const dots = /^\.*/.exec(specifier)?.[0].length ?? 0;
      const parts = specifier.slice(dots).split(".").filter(Boolean);
      if (dots === 0)
        return absolutes.getOrInsertComputed(`${directoryOf(from)} ${specifier}`, () => resolveAbsolute(parts, from));
      return moduleAt(joinPath(directoryOf(from), ...Array.from({ length: dots - 1 }, () => ".."), ...parts));
    },
    publicFiles(path) {
      const top = directoriesAbove(path).findLast(isPackage);
      return top === undefined ? [] : [joinPath(top, "__init__.py")];
    },
    child(of, name) {
      if ("directory" in of) return moduleAt(joinPath(of.directory, name));
      return nameOf(of.file).startsWith("__init__.") ? moduleAt(joinPath(directoryOf(of.file), name)) : undefined;
    },
  };
}
