/** The code that may read a file which nothing imports: data, a template, a manifest. */
import { isProse, isTestFile } from "../../languages/classify.ts";
import { isManifest } from "../../languages/modules/manifests.ts";
import { directoriesAbove, nameOf } from "../../languages/modules/system.ts";
import { language, languageOf } from "../../languages/registry.ts";
import type { GraphNode } from "../../model/graph.ts";
import type { Users } from "./users.ts";

export interface Readers {
  /** Files that are read by the same code share one list. */
  nodes: readonly GraphNode[];
  /** No code names the file, and it is no manifest. */
  guessed: boolean;
}

/** The nodes that name a file in a string, with its extension or without. */
export function loadersOf(users: Users, path: string): GraphNode[] {
  const name = nameOf(path);
  const whole = users.quoting(name);
  return (whole.length > 0 ? whole : users.quoting(name.replace(/(?<=.)\..*/, ""))).filter(({ file }) => file !== path);
}

/** A template that no code imports: it is rendered by its name or by a convention. */
export function isView(path: string): boolean {
  const name = languageOf(path, () => undefined);
  return (
    name !== undefined && language(name).syntax.template !== undefined && language(name).traits.visibility !== "exports"
  );
}

/** A file that no code names may be read by any code around it, as a manifest or a configuration is. `files` are the graph's. */
export function readerFinder(files: readonly string[], users: Users): (path: string) => Readers {
  let codeUnder: Map<string, string[]> | undefined;
  const nodesUnder = new Map<string, GraphNode[]>();
  const codeAround = (path: string): GraphNode[] => {
    const code = (codeUnder ??= byFolder(files.filter((file) => !isView(file))));
    const folder = directoriesAbove(path).find((each) => code.has(each)) ?? "";
    return nodesUnder.getOrInsertComputed(folder, () => code.get(folder)?.flatMap((file) => users.nodesIn(file)) ?? []);
  };
  const known = new Map<string, Readers>();
  return (path) =>
    known.getOrInsertComputed(path, () => {
      const named = isManifest(path) ? [] : loadersOf(users, path);
      if (named.length > 0 || (isProse(path) && !isTestFile(path))) return { nodes: named, guessed: false };
      return { nodes: codeAround(path), guessed: !isManifest(path) };
    });
}

/** Each path under every folder above it. */
export function byFolder(paths: Iterable<string>): Map<string, string[]> {
  const under = new Map<string, string[]>();
  for (const path of paths) for (const folder of directoriesAbove(path)) under.getOrInsert(folder, []).push(path);
  return under;
}
