/** What a module system must answer: which file an import means. Paths are relative to the root, whose own is empty. */
import { firstFrom } from "../../text/sorted.ts";

/** The project as a module system sees it. */
export interface ProjectFiles {
  /** Every file, of any kind, sorted. */
  all: readonly string[];
  has(path: string): boolean;
  /** On disk, this reads a file that git ignores too. */
  text(path: string): string | undefined;
}

/**
 * `external` needs proof that the import leaves the project. `undeclared` is a package that is not built in and that no
 * manifest lists, while nothing in the project has its name either. With less than that, the answer is `undefined`.
 */
export type ModuleTarget = { file: string } | { directory: string } | { namespace: string } | "external" | "undeclared";

export interface ModuleSystem {
  /** `loader` is the function that imports it, such as `require`, where it is not a statement that does. */
  resolve(specifier: string, from: string, loader?: string): ModuleTarget | undefined;
  /** A module inside another, which can be named as its member. */
  child?(of: { file: string } | { directory: string }, name: string): ModuleTarget | undefined;
  /** The module that holds a file's own. */
  parent?(path: string): ModuleTarget | undefined;
  /** What a name means that nothing in the file declares or imports. */
  root?(name: string, from: string): ModuleTarget | undefined;
  /** The name that an import binds when it gives none. */
  ownName?(specifier: string, from: string): string;
  /** Where the files of a directory may be of several packages: the one that importing it gives. */
  packageIn?(directory: string): string | undefined;
  /** The optional parts of a file's package that its default build has. */
  defaultFeatures?(path: string): ReadonlySet<string> | undefined;
  /** Whether the project lists its dependencies, so that an `undeclared` package may be its own under another name. */
  listsDependencies?(): boolean;
  /** Set when a file's namespace is its directory. */
  directoryNamespaces?: boolean;
  /** Words, one of which every import of this file holds, apart from relative imports in its directory and below. */
  mentions?(path: string): string[];
  /** The files whose exports are a package's public interface, for a file of that package. */
  publicFiles?(path: string): string[];
}

export function directoryOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** A file's name without any of its extensions. */
export function stemOf(path: string): string {
  return nameOf(path).replace(/\..*/, "");
}

/** A file's name without its last extension, which is that of the class that it stands for. */
export function classNameOf(path: string): string {
  return nameOf(path).replace(/\.\w+$/, "");
}

/** Joins and normalises. A result outside the root starts with `..`. */
export function joinPath(...parts: string[]): string {
  const plain = parts[0] === "" ? parts.slice(1).join("/") : parts.join("/");
  if (!/(?:^|\/)\.{0,2}(?:\/|$)/.test(plain)) return plain;
  const kept: string[] = [];
  for (const part of parts.join("/").split("/")) {
    if (part === ".." && kept.length > 0 && kept.at(-1) !== "..") kept.pop();
    else if (part !== "" && part !== ".") kept.push(part);
  }
  return kept.join("/");
}

/** The way from a directory to a path, with `..` where it climbs. Empty when they are the same. */
export function relativePath(directory: string, path: string): string {
  const [from = [], to = []] = [directory, path].map((each) => each.split("/").filter(Boolean));
  let shared = 0;
  while (shared < from.length && from[shared] === to[shared]) shared++;
  return [...from.slice(shared).map(() => ".."), ...to.slice(shared)].join("/");
}

/** The directories that hold a file, nearest first, ending with the root. */
export function directoriesAbove(path: string): string[] {
  const directories = [directoryOf(path)];
  while (directories.at(-1) !== "") directories.push(directoryOf(directories.at(-1) ?? ""));
  return directories;
}

/** How many leading folders two paths share; one more when they are the same file. */
export function closeness(a: string, b: string): number {
  let shared = 0;
  for (let at = 0; at < a.length && a[at] === b[at]; at++) if (a[at] === "/") shared++;
  return a === b ? shared + 1 : shared;
}

/** The `closeness` of the nearest of some sorted paths. */
export function closenessTo(sorted: readonly string[], from: string): number {
  const place = firstFrom(sorted, from);
  return Math.max(closeness(sorted[place - 1] ?? "", from), closeness(sorted[place] ?? "", from));
}

/** Sorted paths, from the nearest outwards. Taking the first few costs little however many there are. */
export function* outwards(sorted: readonly string[], from: string): Generator<string> {
  let start = firstFrom(sorted, from);
  let end = start;
  if (sorted[start] === from) yield sorted[end++] as string;
  for (const directory of directoriesAbove(from)) {
    // `0` is the character after the slash.
    const [low, high] =
      directory === "" ? [0, sorted.length] : [firstFrom(sorted, `${directory}/`), firstFrom(sorted, `${directory}0`)];
    for (let index = low; index < start; index++) yield sorted[index] as string;
    for (let index = end; index < high; index++) yield sorted[index] as string;
    [start, end] = [low, high];
  }
}

/** A path if it is among these sorted ones, or else the innermost folder around it that holds one. `outwards` depends on no more. */
export function nearestPlace(sorted: readonly string[], from: string): string {
  return from.split("/", closenessTo(sorted, from)).join("/");
}

/** Those that lie nearest to a file; several when they tie. */
export function nearest<T>(items: readonly T[], pathOf: (item: T) => string, from: string): T[] {
  const scores = items.map((item) => closeness(pathOf(item), from));
  const best = scores.reduce((a, b) => Math.max(a, b), 0);
  return items.filter((_, index) => scores[index] === best);
}
