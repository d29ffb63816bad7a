/**
 * PHP imports names from namespaces, which need no autoloader's map because every file declares its own.
 * Only `require` and `include` name files, and a file's name is told from a namespace's by its dot.
 */
import type { Language } from "../registry.ts";
import { pathModules } from "./paths.ts";
import type { ModuleSystem, ProjectFiles } from "./system.ts";

export function phpModules(files: ProjectFiles, language: Language): ModuleSystem {
  const paths = pathModules(files, language);
  return {
    resolve: (specifier, from) => (specifier.includes(".") ? paths.resolve(specifier, from) : { namespace: specifier }),
  };
}
