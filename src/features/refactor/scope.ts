/** The text files that some paths, folders and globs name. */
import { writablePath } from "../../host/fs/entries.ts";
import { isDirectory } from "../../host/fs/files.ts";
import { fileNotFound, locatePath } from "../../host/fs/workspace.ts";
import type { SourceText } from "../../index/outlines.ts";
import { formatPath } from "../../model/address.ts";
import { pathMatcher } from "../../model/path-patterns.ts";
import { decodeText } from "../../text/decoding.ts";
import { counted, firstFew } from "../../text/strings.ts";
import type { Planning } from "./refactoring.ts";

const GLOB = /^!|[*?{]/;

/** `a.ts, b.ts, c.ts and 2 more`. */
export function someOf(paths: readonly string[]): string {
  return firstFew(paths.map(formatPath));
}

/** With no paths, the whole project. Globs narrow what the others name. A file that is named counts even if it is ignored. */
export function textsIn(
  { workspace, draft }: Planning,
  typed: readonly string[],
): { files: SourceText[]; notes: string[] } {
  const tree = draft.tree();
  const globs = typed.filter((each) => GLOB.test(each) && !draft.has(locatePath(workspace, each)));
  const places = typed.filter((each) => !globs.includes(each)).map((each) => locatePath(workspace, each));
  const named = (places.length > 0 ? places : ["."]).flatMap((place) => {
    const inside = place === "." ? tree.files : tree.files.filter((path) => path.startsWith(`${place}/`));
    if (inside.length > 0 || isDirectory(tree.root, place)) return inside;
    if (!draft.has(place)) throw fileNotFound(place);
    return [writablePath(tree.root, place).content];
  });
  const paths = [...new Set(named)].filter(pathMatcher(globs));
  const contents = tree.read(paths);
  const unread = paths.filter((_, index) => !contents[index]);
  return {
    files: paths.flatMap((path, index) => {
      const text = contents[index] && decodeText(contents[index])?.text;
      return text === undefined ? [] : [{ path, text }];
    }),
    notes: unread.length > 0 ? [`${counted(unread.length, "file")} could not be read: ${someOf(unread)}`] : [],
  };
}
