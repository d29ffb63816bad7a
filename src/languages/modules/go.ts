/** Go: a package is a directory, found through the module paths of the project's `go.mod` files. */
import {
  directoriesAbove,
  directoryOf,
  joinPath,
  nameOf,
  nearest,
  relativePath,
  type ModuleSystem,
  type ProjectFiles,
} from "./system.ts";

export function goModuleName(manifest: string): string | undefined {
  return /^[ \t]*module\s+"?([^\s"]+)/m.exec(manifest)?.[1];
}

/** A module's own path, and those that it replaces with a folder. */
function modulesIn(manifest: string, text: string): { directory: string; name: string }[] {
  const directory = directoryOf(manifest);
  const own = goModuleName(text);
  const replaced = [...text.matchAll(/^[ \t]*(?:replace[ \t]+)?([\w.~/-]+)(?: v\S+)?[ \t]+=>[ \t]+(\.\S*)/gm)].map(
    ([, name = "", folder = ""]) => ({ directory: joinPath(directory, folder), name }),
  );
  return own === undefined ? replaced : [{ directory, name: own }, ...replaced];
}

/** The path that imports a folder, by the nearest `go.mod`. */
export function goImportPath(files: ProjectFiles, folder: string): string | undefined {
  const manifest = directoriesAbove(`${folder}/`)
    .map((each) => joinPath(each, "go.mod"))
    .find((path) => files.has(path));
  const [module] = manifest === undefined ? [] : modulesIn(manifest, files.text(manifest) ?? "");
  return module && joinPath(module.name, relativePath(module.directory, folder));
}

export function goModules(files: ProjectFiles): ModuleSystem {
  const packages = Map.groupBy(
    files.all.filter((path) => path.endsWith(".go")),
    directoryOf,
  );
  const modules = files.all
    .filter((path) => nameOf(path) === "go.mod" || nameOf(path) === "go.work")
    .flatMap((path) => modulesIn(path, files.text(path) ?? ""));
  const names = new Map<string, string | undefined>();
  /** A folder may also hold external tests and programs kept out of the build, which nothing can import. */
  const packageIn = (directory: string): string | undefined =>
    names.getOrInsertComputed(directory, () =>
      packages
        .get(directory)
        ?.values()
        .filter((path) => !path.endsWith("_test.go"))
        .map((path) => /^package (\w+)[ \t\r]*(?:$|\/[/*]|;)/m.exec(files.text(path) ?? "")?.[1])
        .find((name) => name !== undefined && name !== "main"),
    );
  const places = (specifier: string): string[] => {
    const inModules = modules
      .filter(({ name }) => `${specifier}/`.startsWith(`${name}/`))
      .map(({ directory, name }) => joinPath(directory, specifier.slice(name.length)));
    const vendored = modules.map(({ directory }) => joinPath(directory, "vendor", specifier));
    // With no go.mod in sight, the root is some folder of a module, so any tail of the path may be the directory.
    const tails = specifier.split("/").map((_, index, parts) => parts.slice(index).join("/"));
    return [...inModules, ...vendored, ...(modules.length === 0 && specifier.includes("/") ? tails.slice(0, -1) : [])];
  };
  const directoryFor = (specifier: string, from: string): string | undefined => {
    const found = specifier.startsWith(".") ? [joinPath(directoryOf(from), specifier)] : places(specifier);
    return nearest(
      found.filter((directory) => packages.has(directory)),
      (directory) => `${directory}/`,
      from,
    )[0];
  };
  return {
    directoryNamespaces: true,
    packageIn,
    resolve(specifier, from) {
      const namespace = directoryFor(specifier, from);
      if (namespace !== undefined) return { namespace };
      // A package that is missing from the project's own module may be generated, and may pass on anything.
      return modules.some(({ name }) => specifier.startsWith(`${name}/`)) ? undefined : "external";
    },
    ownName(specifier, from) {
      const directory = directoryFor(specifier, from);
      const written = directory === undefined ? undefined : packageIn(directory);
      return written ?? nameOf(specifier.replace(/[/.]v\d+$/, "")).replace(/^go-|[-.]go$/, "");
    },
    mentions: (path) => [nameOf(directoryOf(path)), ...modules.map(({ name }) => nameOf(name))],
  };
}
