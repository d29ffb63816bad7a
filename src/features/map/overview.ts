/** What a project is made of: its languages, packages or folders, entrypoints and tests. It opens the map of the root. */
import { openGraph, type Graph } from "../../graph/graph.ts";
import { listFiles } from "../../host/fs/listing.ts";
import { regularFiles, treeOfFiles } from "../../host/fs/tree.ts";
import { isAside, isTestFile } from "../../languages/classify.ts";
import { moduleSystem } from "../../languages/modules/index.ts";
import { isManifest, packageSummary } from "../../languages/modules/manifests.ts";
import { directoriesAbove, directoryOf, nameOf, type ProjectFiles } from "../../languages/modules/system.ts";
import { language, languageOf } from "../../languages/registry.ts";
import type { Facts } from "../../model/facts.ts";
import { placeIn } from "../../text/sorted.ts";
import { compareText } from "../../text/strings.ts";
import type { FolderCount, Overview } from "./overview-text.ts";

const MAIN_NAME = /^_*(?:main|cli|app|server|index|program)[_.]/i;
/** A folder that holds more of the code than this is shown by the folders inside it. */
const MAX_FOLDER_SHARE = 0.5;

function asideLast(a: string, b: string): number {
  return Number(isAside(a)) - Number(isAside(b));
}

function countBy(paths: readonly string[], keyOf: (path: string) => string): FolderCount[] {
  return [...Map.groupBy(paths, keyOf)]
    .map(([directory, own]) => ({ directory: directory || ".", files: own.length }))
    .sort((a, b) => b.files - a.files || compareText(a.directory, b.directory));
}

function foldersOf(paths: readonly string[]): FolderCount[] {
  const sizes = new Map<string, number>();
  for (const folder of paths.flatMap(directoriesAbove)) sizes.set(folder, (sizes.get(folder) ?? 0) + 1);
  const isSmall = (folder: string): boolean => (sizes.get(folder) ?? 0) <= paths.length * MAX_FOLDER_SHARE;
  return countBy(paths, (path) => directoriesAbove(path).findLast(isSmall) ?? directoryOf(path)).sort((a, b) =>
    asideLast(`${a.directory}/`, `${b.directory}/`),
  );
}

/** The outermost test folder, or for a test that lies beside its code, the first folder of its package. */
function testFolderOf(path: string, home: string): string {
  const inside = directoriesAbove(path).filter((folder) => folder.length > home.length);
  return inside.findLast((folder) => isTestFile(`${folder}/file`)) ?? inside.at(-1) ?? home;
}

/** How many entrypoints a file's code declares. */
export function entryCount(path: string, { marks, uses }: Facts): number {
  if (isTestFile(path)) return 0;
  const applies = (globs: true | string[] = true): boolean =>
    globs === true || globs.some((glob) => new Bun.Glob(glob).match(path));
  const declared = marks.filter(({ as, files }) => as === "entry" && applies(files));
  return declared.length + uses.filter(({ entry }) => entry && applies(entry)).length;
}

/** `paths` are all the regular files, sorted. `dependents` gives the production files that depend on a file. */
export function overviewOf(
  graph: Graph,
  paths: readonly string[],
  dependents: (path: string) => ReadonlySet<string>,
  entryCounts: ReadonlyMap<string, number>,
): Omit<Overview, "omitted"> {
  const has = (path: string): boolean => placeIn(paths, path) >= 0;
  const files: ProjectFiles = { all: paths, has, text: (path) => (has(path) ? graph.text(path) : undefined) };
  const { tests = [], code = [] } = Object.groupBy(graph.files, (path) => (isTestFile(path) ? "tests" : "code"));
  const languageAt = (path: string): string => languageOf(path, () => files.text(path)) ?? "";
  const manifests = Map.groupBy(
    files.all.filter((path) => isManifest(path) && !isTestFile(path)),
    directoryOf,
  );
  const homeOf = (path: string): string => directoriesAbove(path).find((folder) => manifests.has(folder)) ?? "";
  const homes = [...Map.groupBy(code, homeOf)]
    .map(([home, own]) => ({
      home,
      own,
      summaries: manifests.get(home)?.map((path) => packageSummary(files, path)) ?? [],
    }))
    .sort((a, b) => asideLast(`${a.home}/`, `${b.home}/`) || b.own.length - a.own.length);
  const central = homes.filter(({ home }) => !isAside(`${home}/`));
  const usersOf = new Map(
    homes.map(({ home, own }) => [home, new Set(own.flatMap((path) => [...dependents(path)].map(homeOf)))]),
  );
  const packages = homes.map(({ home, own, summaries }) => ({
    directory: home || ".",
    name: summaries.map(({ name }) => name).find(Boolean) ?? null,
    files: own.length,
    uses: [...usersOf].flatMap(([other, users]) => (other !== home && users.has(home) ? [other || "."] : [])),
  }));

  const mostUsed = (own: readonly string[]): string =>
    own.reduce((best, path) => (dependents(path).size > dependents(best).size ? path : best));
  const exported = central
    .map(({ own }) => mostUsed(own))
    .flatMap(
      (path) =>
        moduleSystem(language(languageAt(path)), files)
          .publicFiles?.(path)
          .slice(0, 1) ?? [],
    );
  const declaring = [...entryCounts]
    .filter(([, count]) => count > 0)
    .map(([path, count]) => ({ path, count, named: Number(MAIN_NAME.test(nameOf(path))) }))
    .sort((a, b) => asideLast(a.path, b.path) || b.named - a.named || b.count - a.count);
  const { leading = [], others = [] } = Object.groupBy(declaring, ({ path, named }) =>
    named && !isAside(path) ? "leading" : "others",
  );
  const programs = central.flatMap(({ summaries }) => summaries.flatMap((summary) => summary.programs));
  return {
    languages: countBy(graph.files, languageAt).map(({ directory: name, files }) => ({ name, files })),
    packages: central.length > 1 ? packages : [],
    folders: central.length > 1 ? [] : foldersOf(code),
    entrypoints: [
      ...new Set([...programs, ...leading.map(({ path }) => path), ...exported, ...others.map(({ path }) => path)]),
    ],
    tests: countBy(tests, (path) => testFolderOf(path, homeOf(path))),
  };
}

/** As much as the names of files and the manifests tell: no package's `uses`, and no entrypoint that only code declares. */
export function unparsedOverview(root: string): Omit<Overview, "omitted"> {
  const tree = treeOfFiles(root, regularFiles(listFiles(root)));
  return overviewOf(openGraph(tree), tree.files, () => new Set(), new Map());
}
