/** The module systems that a descriptor can name. */
import type { Language } from "../registry.ts";
import { cargoModules } from "./cargo.ts";
import { dartModules } from "./dart.ts";
import { goModules } from "./go.ts";
import { includeModules } from "./includes.ts";
import { nodeModules } from "./node.ts";
import { pathModules } from "./paths.ts";
import { phpModules } from "./php.ts";
import { pythonModules } from "./python.ts";
import { scalaModules } from "./scala.ts";
import type { ModuleSystem, ProjectFiles } from "./system.ts";

const SYSTEMS: Readonly<Record<string, (files: ProjectFiles, language: Language) => ModuleSystem>> = {
  namespaces: () => ({ resolve: (specifier) => ({ namespace: specifier }) }),
  paths: pathModules,
  includes: includeModules,
  node: nodeModules,
  python: pythonModules,
  go: goModules,
  dart: dartModules,
  scala: scalaModules,
  php: phpModules,
  cargo: cargoModules,
};

export function moduleSystem(language: Language, files: ProjectFiles): ModuleSystem {
  const create = SYSTEMS[language.modules];
  if (!create) throw new Error(`${language.name} names no known module system`);
  return create(files, language);
}
