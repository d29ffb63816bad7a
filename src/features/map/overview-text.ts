/** The data of a project's overview, and its text form. */
import * as v from "valibot";
import { nameOf } from "../../languages/modules/system.ts";
import { formatPath } from "../../model/address.ts";
import { counted } from "../../text/strings.ts";

/** Each list has the most important first. */
export interface Overview {
  languages: { name: string; files: number }[];
  /** Folders with a manifest, where there are several. `uses` are the packages that its production code depends on. */
  packages: { directory: string; name: string | null; files: number; uses: string[] }[];
  /** Where the source code is, in a project of one package. */
  folders: FolderCount[];
  /** Commands that a manifest installs, then the files that a package exports or that declare routes, commands or `main`. */
  entrypoints: string[];
  tests: FolderCount[];
  /** How many more each list has. */
  omitted: Record<OverviewList, number>;
}

export interface FolderCount {
  directory: string;
  files: number;
}

const LISTS = ["languages", "packages", "folders", "entrypoints", "tests"] as const;
type OverviewList = (typeof LISTS)[number];

export function overviewSchema(): v.GenericSchema<Overview> {
  const [text, count] = [v.string(), v.number()];
  const folders = v.array(v.object({ directory: text, files: count }));
  return v.object({
    languages: v.array(v.object({ name: text, files: count })),
    packages: v.array(v.object({ directory: text, name: v.nullable(text), files: count, uses: v.array(text) })),
    folders,
    entrypoints: v.array(text),
    tests: folders,
    omitted: v.object({ languages: count, packages: count, folders: count, entrypoints: count, tests: count }),
  });
}

/** At most `most` of each list, and twice as many packages and folders. */
export function shortOverview(whole: Omit<Overview, "omitted">, most: number): Overview {
  const limit = (list: OverviewList): number => (list === "packages" || list === "folders" ? 2 * most : most);
  const over = (list: OverviewList): number => Math.max(0, whole[list].length - limit(list));
  return {
    languages: whole.languages.slice(0, limit("languages")),
    packages: whole.packages.slice(0, limit("packages")),
    folders: whole.folders.slice(0, limit("folders")),
    entrypoints: whole.entrypoints.slice(0, limit("entrypoints")),
    tests: whole.tests.slice(0, limit("tests")),
    omitted: Object.fromEntries(LISTS.map((list) => [list, over(list)])) as Overview["omitted"],
  };
}

export function overviewLines({ languages, packages, folders, entrypoints, tests, omitted }: Overview): string[] {
  const line = (list: OverviewList, items: string[]): string[] =>
    items.length > 0 ? [`${list}: ${[...items, ...(omitted[list] ? [`${omitted[list]} more`] : [])].join(", ")}`] : [];
  const folder = ({ directory, files }: FolderCount): string => `${formatPath(directory)} ${files}`;
  const packageLine = ({ directory, name, files, uses }: Overview["packages"][number]): string => {
    const named = name === null || name === nameOf(directory) ? "" : `${formatPath(name)}, `;
    const used = uses.length > 0 ? ` uses ${uses.map(formatPath).join(", ")}` : "";
    return `  ${formatPath(directory)} (${named}${counted(files, "file")})${used}`;
  };
  return [
    ...line(
      "languages",
      languages.map(({ name, files }, index) => `${name} ${index === 0 ? counted(files, "file") : files}`),
    ),
    ...(packages.length > 0 ? ["packages:", ...packages.map(packageLine)] : []),
    ...(omitted.packages > 0 ? [`  … ${omitted.packages} more`] : []),
    ...line("folders", folders.map(folder)),
    ...line("entrypoints", entrypoints.map(formatPath)),
    ...line("tests", tests.map(folder)),
  ];
}
