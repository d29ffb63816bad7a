/** Go: a package is a directory, found through the module paths of the project's `go.mod` files. */
import { directoryOf, joinPath, nameOf, nearest, type ModuleSystem, type ProjectFiles } from "./system.ts";

export function goModules(files: ProjectFiles): ModuleSystem {
  const packages = new Set(files.all.filter((path) => path.endsWith(".go")).map(directoryOf));
  const modules = files.all
    .filter((path) => nameOf(path) === "go.mod")
    .map((path) => ({ path, name: /^\s*module\s+"?([^\s"]+)/m.exec(files.text(path) ?? "")?.[1] ?? "" }));
  const places = (specifier: string): string[] => {
    const inModules = modules
      .filter(({ name }) => name && `${specifier}/`.startsWith(`${name}/`))
      .map(({ path, name }) => joinPath(directoryOf(path), specifier.slice(name.length)));
    const vendored = modules.map(({ path }) => joinPath(directoryOf(path), "vendor", specifier));
    // With no go.mod in sight, the root is some folder of a module, so any tail of the path may be the directory.
    const tails = specifier.split("/").map((_, index, parts) => parts.slice(index).join("/"));
    return [...inModules, ...vendored, ...(modules.length === 0 && specifier.includes("/") ? tails.slice(0, -1) : [])];
  };
  return {
    directoryNamespaces: true,
    resolve(specifier, from) {
      const found = specifier.startsWith(".") ? [joinPath(directoryOf(from), specifier)] : places(specifier);
      const [namespace] = nearest(
        found.filter((directory) => packages.has(directory)),
        (directory) => `${directory}/`,
        from,
      );
      return namespace === undefined ? "external" : { namespace };
    },
    ownName: (specifier) => nameOf(specifier.replace(/[/.]v\d+$/, "")).replace(/^go-|[-.]go$/, ""),
    mentions: (path) => [nameOf(directoryOf(path)), ...modules.map(({ name }) => nameOf(name))],
  };
}
