/**
 * `#include`: a path that the compiler looks for in folders that only the build knows.
 *
 * A quoted path is tried beside the file, then from each folder above it, then as
 * the ending of the one nearest file. `<time.h>` is the system's unless the project
 * keeps one where headers are published, so a private `util/time.h` never takes its place.
 */
import { directoriesAbove, joinPath, nameOf, nearest, type ModuleSystem, type ProjectFiles } from "./system.ts";

const PUBLISHED = /^(?:src\/|(?:.*\/)?(?:include|inc|public)\/)?[^/]+$/;

export function includeModules(files: ProjectFiles): ModuleSystem {
  let byName: Map<string, string[]> | undefined;
  return {
    resolve(specifier, from) {
      // A bare word is the first name of a `using`.
      if (/^\w+$/.test(specifier)) return { namespace: specifier };
      const angled = specifier.startsWith("<");
      const written = angled ? specifier.slice(1, -1) : specifier;
      const above = angled ? [] : directoriesAbove(from).map((directory) => joinPath(directory, written));
      const near = above.find((path) => files.has(path));
      if (near) return { file: near };
      const path = joinPath(written);
      const endings = ((byName ??= Map.groupBy(files.all, nameOf)).get(nameOf(path)) ?? []).filter(
        (file) =>
          file !== from && `/${file}`.endsWith(`/${path}`) && (!angled || path.includes("/") || PUBLISHED.test(file)),
      );
      const [file, rival] = nearest(endings, (each) => each, from);
      if (file) return rival ? undefined : { file };
      return angled ? "external" : undefined;
    },
    mentions: (path) => [nameOf(path)],
  };
}
