/**
 * Imports that name a file by a path, searched for in folders that only the build knows.
 *
 * The file beside the importer wins; else the one file, or the one nearest file,
 * whose path ends that way. A specifier with `=` in front names a namespace, so
 * a rule reaches the outermost one with the type text `import("=")`.
 */
import type { Language } from "../registry.ts";
import { directoryOf, joinPath, nameOf, nearest, type ModuleSystem, type ProjectFiles } from "./system.ts";

export function pathModules(files: ProjectFiles, { modulePaths, traits }: Language): ModuleSystem {
  const { separator, suffixes = [], strip } = modulePaths ?? {};
  let byName: Map<string, string[]> | undefined;
  return {
    resolve(specifier, from) {
      if (traits.visibility === "namespace" && specifier.startsWith("=")) return { namespace: specifier.slice(1) };
      const bare = strip ? specifier.replace(new RegExp(strip, "g"), "") : specifier;
      const spellings = [...suffixes, ""].map(
        (suffix) => (separator ? bare.replaceAll(separator, "/") : bare) + suffix,
      );
      const beside = spellings.map((path) => joinPath(directoryOf(from), path)).find((path) => files.has(path));
      if (beside) return { file: beside };
      byName ??= Map.groupBy(files.all, nameOf);
      for (const path of spellings.map((spelling) => joinPath(spelling))) {
        const endings = (byName.get(nameOf(path)) ?? []).filter((file) => `/${file}`.endsWith(`/${path}`));
        const [file, rival] = nearest(endings, (each) => each, from);
        if (file) return rival ? undefined : { file };
      }
      return bare.startsWith(".") ? undefined : "external";
    },
  };
}
