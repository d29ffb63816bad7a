/**
 * Whether a top module comes with one of a project's dependencies.
 *
 * A manifest names distributions, and only an installation says which modules each has. Without one, the names are
 * compared. That is loose, so it is asked only about a module that nothing in the project could be.
 */
import { ownValue } from "../registry.ts";
import { ENVIRONMENTS } from "./installed.ts";
import { distributionOf, type PythonProjects } from "./python-projects.ts";
import { joinPath, type ProjectFiles } from "./system.ts";

/** They list what the dependencies bring with them too. */
const LOCK_FILES = ["uv.lock", "poetry.lock", "pdm.lock", "pylock.toml", "Pipfile.lock"];
const LOCKED_NAME = /^name = "(.+)"|^ {8}"(.+)": \{/gm;

/** Common modules whose name cannot be told from that of their distribution. */
const DISTRIBUTIONS: Readonly<Record<string, string>> = {
  _pytest: "pytest",
  attr: "attrs",
  bs4: "beautifulsoup4",
  bson: "pymongo",
  crypto: "pycryptodome",
  cv2: "opencv",
  fitz: "pymupdf",
  google: "protobuf",
  grpc: "grpcio",
  mpl_toolkits: "matplotlib",
  mysqldb: "mysqlclient",
  pil: "pillow",
  pkg_resources: "setuptools",
  rest_framework: "djangorestframework",
  skimage: "scikit_image",
  sklearn: "scikit_learn",
};

/** Each run of a name's words, joined with and without `_`: `python_dateutil` gives `dateutil`, and `pyyaml` gives `yaml`. */
function likelyModules(distribution: string): string[] {
  const words = distribution.split("_", 6);
  return words
    .flatMap((_, start) => words.slice(start).map((_, length) => words.slice(start, start + length + 1)))
    .flatMap((run) => [run.join("_"), run.join("")])
    .flatMap((name) => [name, name.replace(/^py(?:thon)?|py(?:thon)?$/, "")]);
}

function sitePackages(files: ProjectFiles, environment: string): string[] {
  const settings = files.text(joinPath(environment, "pyvenv.cfg")) ?? "";
  const version = /^version(?:_info)? *= *(\d+\.\d+)/m.exec(settings)?.[1];
  return version ? [joinPath(environment, `lib/python${version}/site-packages`)] : [];
}

/** Lock files and environments are read only for a module that the manifests do not account for. */
export function providedModules(files: ProjectFiles, projects: PythonProjects): (name: string) => boolean {
  const inHomes = (names: readonly string[]): string[] =>
    [...new Set(["", ...projects.homes])].flatMap((home) => names.map((name) => joinPath(home, name)));
  const lockedIn = (path: string): string[] =>
    [...(files.text(path) ?? "").matchAll(LOCKED_NAME)].map(([, toml, json]) => distributionOf(toml ?? json ?? ""));
  const listed = new Set([...projects.dependencies].flatMap(likelyModules));
  let locked: Set<string> | undefined;
  let sites: string[] | undefined;
  const isProvided = (name: string): boolean => {
    const spellings = [name.toLowerCase(), ownValue(DISTRIBUTIONS, name.toLowerCase()) ?? name];
    if (spellings.some((each) => listed.has(each))) return true;
    locked ??= new Set(
      inHomes(LOCK_FILES)
        .filter((path) => files.has(path))
        .flatMap(lockedIn)
        .flatMap(likelyModules),
    );
    if (spellings.some((each) => locked?.has(each))) return true;
    sites ??= inHomes(ENVIRONMENTS).flatMap((environment) => sitePackages(files, environment));
    return sites.some((site) =>
      ["/__init__.py", ".py"].some((end) => files.text(`${site}/${name}${end}`) !== undefined),
    );
  };
  const known = new Map<string, boolean>();
  return (name) => known.getOrInsertComputed(name, isProvided);
}
