/** Reads the words that narrow a change: paths, globs, `!GLOB`, and addresses of symbols or lines. */
import {
  expandAddresses,
  locateAmong,
  tryLocateAddress,
  tryLocateName,
  type Located,
} from "../../host/fs/addresses.ts";
import { exists, isWithin, locatePath, type Workspace } from "../../host/fs/workspace.ts";
import type { RawChange } from "../../host/git/changes.ts";
import { parsePath, type Selector } from "../../model/address.ts";
import { KerfError } from "../../model/errors.ts";

export interface Scopes {
  /** Whether a path is asked for, in whole or in part. */
  holds(path: string): boolean;
  /** The parts of a file that are asked for; none when it is asked for whole. */
  partsOf(paths: readonly string[]): Selector[];
}

async function definitionNamed(workspace: Workspace, word: string): Promise<Located | undefined> {
  const { openProject } = await import("../../graph/project.ts");
  try {
    const { file, definition } = await openProject(workspace.root).find(workspace, word);
    return { path: file, selector: definition && { kind: "symbol", text: definition.symbol } };
  } catch (error) {
    if (error instanceof KerfError && /^(symbol|file)_not_found$/.test(error.code)) return undefined;
    throw error;
  }
}

/** A path that exists is taken literally, and a deleted one exists among `changes`. `unknown` makes the error for any other word. */
export async function scopesOf(
  workspace: Workspace,
  words: readonly string[],
  changes: readonly RawChange[],
  unknown: (word: string) => KerfError,
): Promise<Scopes> {
  const { root } = workspace;
  const changed = changes.flatMap(({ path, before }) => [path, before?.path ?? path]);
  const places: Located[] = [];
  const globs: string[] = [];
  for (const word of expandAddresses(workspace, words)) {
    const literal = locatePath(workspace, parsePath(word));
    const isLiteral = exists(`${root}/${literal}`) || changed.some((path) => isWithin(literal, path));
    const inChange = locateAmong(workspace, word, changed);
    if (!isLiteral && !inChange && /^!|^[^#]*(?:[*?]|\{.*,)/.test(word)) {
      globs.push(word);
      continue;
    }
    const place =
      (isLiteral ? { path: literal } : inChange) ??
      tryLocateAddress(workspace, word) ??
      tryLocateName(workspace, word) ??
      (word.includes("/") ? undefined : await definitionNamed(workspace, word));
    if (!place) throw unknown(word);
    places.push(place);
  }
  const { pathMatcher } = globs.length > 0 ? await import("../../model/path-patterns.ts") : {};
  const wanted = globs.filter((glob) => !glob.startsWith("!"));
  const isGlobbed = wanted.length > 0 ? pathMatcher?.(wanted) : undefined;
  const isKept = pathMatcher?.(globs.filter((glob) => glob.startsWith("!")));
  const isWhole = (path: string): boolean =>
    places.length + wanted.length === 0 ||
    isGlobbed?.(path) === true ||
    places.some((place) => !place.selector && (place.path === "." || isWithin(place.path, path)));
  return {
    holds: (path) => isKept?.(path) !== false && (isWhole(path) || places.some((place) => place.path === path)),
    partsOf: (paths) =>
      paths.some(isWhole) ? [] : places.flatMap(({ path, selector }) => (paths.includes(path) && selector) || []),
  };
}
