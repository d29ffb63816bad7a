/** Dart's imports: a path beside the importer, or `package:name/path`, which lies in the `lib` folder of that package. */
import {
  directoryOf,
  joinPath,
  nameOf,
  nearest,
  type ModuleSystem,
  type ModuleTarget,
  type ProjectFiles,
} from "./system.ts";

export function dartModules(files: ProjectFiles): ModuleSystem {
  let manifests: Map<string | undefined, string[]> | undefined;
  const packageName = (path: string): string | undefined => /^name:\s*["']?(\w+)/m.exec(files.text(path) ?? "")?.[1];
  const existing = (file: string): ModuleTarget | undefined => (files.has(file) ? { file } : undefined);
  return {
    resolve(specifier, from) {
      if (specifier.startsWith("dart:")) return "external";
      const [, name, path = ""] = /^package:(\w+)\/(.*)/.exec(specifier) ?? [];
      if (name === undefined) return existing(joinPath(directoryOf(from), specifier));
      manifests ??= Map.groupBy(
        files.all.filter((file) => nameOf(file) === "pubspec.yaml"),
        packageName,
      );
      const [manifest, rival] = nearest(manifests.get(name) ?? [], (each) => each, from);
      if (manifest === undefined) return manifests.size > 0 ? "external" : undefined;
      return rival ? undefined : existing(joinPath(directoryOf(manifest), "lib", path));
    },
  };
}
