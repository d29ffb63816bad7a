/** What Python's manifests and requirements files say: where packages lie, and which distributions they need. */
import { directoryOf, joinPath, nameOf, type ProjectFiles } from "./system.ts";
import { readManifest, stringsIn, tableOf } from "./manifest-values.ts";

export interface PythonProjects {
  /** The folders that hold a manifest. */
  homes: Set<string>;
  /** The folders whose packages are installed, or that tests put on `sys.path`. */
  sourceRoots: Set<string>;
  /** Packages whose folder has another name, by their dotted names. */
  packageFolders: Map<string, string>;
  /** The distributions that are required and are none of the projects in the tree, as `distributionOf` spells them. */
  dependencies: Set<string>;
}

/** Folders are relative to the manifest. */
interface Settings {
  name?: string;
  roots: string[];
  /** The package `""` stands for all. */
  packageDir: [name: string, folder: string][];
  requirements: string[];
}

const REQUIREMENTS = /(?:^|\/)(?:[\w.-]*requirements[\w.-]*|requirements\/[^/]+)\.(?:txt|in)$/;

function at(value: unknown, path: string): unknown {
  return path.split(".").reduce((table, key) => tableOf(table)[key], value);
}

function ofPyproject(text: string): Settings {
  const manifest = Bun.TOML.parse(text);
  const strings = (...paths: string[]): string[] => stringsIn(paths.map((path) => at(manifest, path)));
  const values = (path: string): unknown[] => Object.values(tableOf(at(manifest, path)));
  const poetryGroups = [at(manifest, "tool.poetry"), ...values("tool.poetry.group")];
  return {
    name: strings("project.name", "tool.poetry.name")[0],
    roots: [
      ...strings("tool.setuptools.packages.find.where", "tool.pdm.build.package-dir", "tool.maturin.python-source"),
      ...strings("tool.uv.build-backend.module-root", "tool.pytest.ini_options.pythonpath", "tool.pytest.pythonpath"),
      ...strings("tool.hatch.build.targets.wheel.packages").map(directoryOf),
      ...stringsIn(values("tool.poetry.packages").map((each) => at(each, "from"))),
    ],
    packageDir: Object.entries(tableOf(at(manifest, "tool.setuptools.package-dir"))).map(([name, folder]) => [
      name,
      String(folder),
    ]),
    requirements: [
      ...strings("project.dependencies", "project.optional-dependencies", "dependency-groups"),
      ...strings("build-system.requires", "tool.uv.dev-dependencies", "tool.pdm.dev-dependencies"),
      ...stringsIn(values("tool.hatch.envs").map((each) => at(each, "dependencies"))),
      ...Object.keys(tableOf(at(manifest, "tool.poetry.dev-dependencies"))),
      ...poetryGroups.flatMap((group) => Object.keys(tableOf(at(group, "dependencies")))),
    ],
  };
}

function ofSetupCfg(text: string): Settings {
  // A value goes on over the indented lines below it.
  const lines = (key: string): string[] =>
    (new RegExp(`^${key}[ \\t]*[=:](.*(?:\\n[ \\t].*)*)`, "m").exec(text)?.[1] ?? "")
      .split("\n")
      .map((line) => line.trim())
      .filter(Boolean);
  const extras = /^\[options\.extras_require\]([^]*?)(?=^\[|$(?![^]))/m.exec(text)?.[1] ?? "";
  return {
    name: lines("name")[0],
    roots: lines("where"),
    packageDir: lines("package_dir").map((line) => {
      const [name = "", folder = ""] = line.split(/\s*=\s*/);
      return [name, folder];
    }),
    requirements: [...lines("install_requires"), ...lines("tests_require"), ...extras.split(/\n(?:[\w.-]+ *=)?/)],
  };
}

/** It is a program, so only the literals that are usual in one are read. */
function ofSetupPy(text: string): Settings {
  const literals = (pattern: RegExp, literal = /(["'])(.*?)\1/g): string[] =>
    [...(pattern.exec(text)?.[1] ?? "").matchAll(literal)].map((found) => found[2] ?? "");
  const pairs = literals(/\bpackage_dir\s*=\s*\{((?:\s*["'][\w.]*["']\s*:\s*["'][^"'\n]*["']\s*,?)*)\s*\}/);
  return {
    name: literals(/\bname\s*=\s*(\S+)/)[0],
    roots: [],
    packageDir: pairs.flatMap((name, index) => (index % 2 ? [] : [[name, pairs[index + 1] ?? ""]])),
    requirements: [
      ...literals(/\binstall_requires\s*=\s*\[((?:"[^"\n]*"|'[^'\n]*'|[^\]"'])*)\]/),
      ...literals(/\btests_require\s*=\s*\[((?:"[^"\n]*"|'[^'\n]*'|[^\]"'])*)\]/),
      ...literals(/\bextras_require\s*=\s*\{([^}]*)\}/, /(["'])([^"'\n]*)\1(?=\s*[,\]])/g),
    ],
  };
}

function ofPipfile(text: string): Settings {
  const manifest = Bun.TOML.parse(text);
  const tables = ["packages", "dev-packages"].map((key) => tableOf(at(manifest, key)));
  return { roots: [], packageDir: [], requirements: tables.flatMap(Object.keys) };
}

const READERS = new Map([
  ["pyproject.toml", ofPyproject],
  ["setup.cfg", ofSetupCfg],
  ["setup.py", ofSetupPy],
  ["Pipfile", ofPipfile],
]);

/** `Flask-Login>=1` is imported as `flask_login`. */
export function distributionOf(requirement: string): string {
  return (/^\s*(\w[\w.-]*)/.exec(requirement)?.[1] ?? "").toLowerCase().replace(/[.-]/g, "_");
}

export function pythonProjects(files: ProjectFiles): PythonProjects {
  const [homes, sourceRoots, own, required] = [new Set<string>(), new Set<string>(), new Set([""]), new Set<string>()];
  const packageFolders = new Map<string, string>();
  for (const path of files.all) {
    if (path.includes("requirements") && REQUIREMENTS.test(path))
      for (const line of files.text(path)?.split("\n") ?? []) required.add(distributionOf(line));
    const reader = READERS.get(nameOf(path));
    const home = directoryOf(path);
    // A package may have a module of its own called `setup`.
    if (!reader || (path.endsWith(".py") && files.has(joinPath(home, "__init__.py")))) continue;
    const { name = "", roots = [], packageDir = [], requirements = [] } = readManifest(files, path, reader) ?? {};
    homes.add(home);
    own.add(distributionOf(name));
    for (const root of [...roots, "src", "."]) sourceRoots.add(joinPath(home, root));
    for (const [dotted, folder] of packageDir) {
      if (dotted === "") sourceRoots.add(joinPath(home, folder));
      else packageFolders.set(dotted, joinPath(home, folder));
    }
    for (const requirement of requirements) required.add(distributionOf(requirement));
  }
  return {
    homes,
    sourceRoots,
    packageFolders,
    dependencies: required.difference(own),
  };
}
