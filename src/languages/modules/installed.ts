/** Where each package manager installs what an import names. Paths are relative to the root. */
import { joinPath } from "./system.ts";

export interface Installation {
  /** A folder, or the file of a module that has only one. */
  path: string;
  /** A file that would import the package from there. It need not exist, and its extension gives the language. */
  importer: string;
}

/** The names in a folder; none when it does not exist. */
type NamesIn = (folder: string) => string[];

const NODE_PACKAGE = /^(?:@[\w.-]+\/)?\w[\w.-]*(?=\/|$)/;
const PYTHON_MODULE = /^[A-Za-z_]\w*(?=(?:\.\w+)*$)/;
/** The usual folders of a Python project's virtual environment. */
export const ENVIRONMENTS = [".venv", "venv", "env"];

function nodeInstallations(specifier: string, home: string): Installation[] {
  const name = NODE_PACKAGE.exec(specifier)?.[0];
  return name ? [{ path: joinPath(home, "node_modules", name), importer: joinPath(home, "importer.ts") }] : [];
}

function pythonInstallations(specifier: string, home: string, namesIn: NamesIn): Installation[] {
  const name = PYTHON_MODULE.exec(specifier)?.[0];
  if (!name) return [];
  return ENVIRONMENTS.map((environment) => joinPath(home, environment, "lib"))
    .flatMap((lib) => namesIn(lib).map((version) => joinPath(lib, version, "site-packages")))
    .flatMap((site) =>
      [name, `${name}.py`].map((own) => ({ path: `${site}/${own}`, importer: `${site}/importer.py` })),
    );
}

/** The places to try, in order, for code that lies in one of `homes`. */
export function installationsOf(specifier: string, homes: readonly string[], namesIn: NamesIn): Installation[] {
  return homes.flatMap((home) => [
    ...nodeInstallations(specifier, home),
    ...pythonInstallations(specifier, home, namesIn),
  ]);
}

/** It gives the types of code that lies elsewhere. */
export function isDeclarationFile(path: string): boolean {
  return /\.d\.[cm]?ts$|\.pyi$/.test(path);
}

/** Of a path inside a package: it belongs to another package that is installed there. */
export function isNestedPackage(path: string): boolean {
  return /(?:^|\/)node_modules\//.test(path);
}
